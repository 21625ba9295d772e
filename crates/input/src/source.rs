//! The text of one input file, and places within it.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{UTF_8, WINDOWS_1252};

use crate::{Diagnostic, Digest, Result, limits};

const SAVE_AS: &str = "save it as UTF-8; in Notepad, under Save As, Encoding";

/// Byte offsets into a [`Source`]'s text.
pub(crate) type Span = Range<usize>;

/// A file's text with its path. Clones share the text.
#[derive(Clone)]
pub struct Source(Arc<Contents>);

struct Contents {
    path: PathBuf,
    text: String,
    is_windows_1252: bool,
}

impl Source {
    /// Reads a file of the game or of a mod, of up to 16 MiB. The game takes any bytes, so what is
    /// not Unicode is read as Windows-1252, in which older Windows editors save.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let (path, bytes) = (path.as_ref(), &read_bytes(path.as_ref(), limits::FILE_BYTES)?);
        Self::from_bytes(path, bytes).or_else(|error| match WINDOWS_1252.decode(bytes) {
            (text, _, false) => Ok(Self::new(path, text, true)),
            _ => Err(error),
        })
    }

    /// Reads one of lancesim's own formats, as [`Source::from_bytes`] does.
    pub fn read_up_to(path: impl AsRef<Path>, most_bytes: u64) -> Result<Self> {
        Self::from_bytes(&path, &read_bytes(path.as_ref(), most_bytes)?)
    }

    /// Decodes UTF-8, or UTF-16 with a byte order mark. `path` only names the bytes.
    pub fn from_bytes(path: impl AsRef<Path>, bytes: &[u8]) -> Result<Self> {
        let (text, _, is_malformed) = UTF_8.decode(bytes);
        let source = Self::from_text(path.as_ref(), text);
        if is_malformed {
            let at = source.text().find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
            return Err(source.error(at..at, "this file is not UTF-8 text").help(SAVE_AS));
        }
        Ok(source)
    }

    /// Text that is already in memory. `path` only names it.
    pub fn from_text(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        Self::new(path, text, false)
    }

    fn new(path: impl Into<PathBuf>, text: impl Into<String>, is_windows_1252: bool) -> Self {
        Self(Arc::new(Contents { path: path.into(), text: text.into(), is_windows_1252 }))
    }

    /// Points at the first letter whose reading is a guess, if there is one.
    pub(crate) fn encoding_warning(&self) -> Option<Diagnostic> {
        let at = self.0.is_windows_1252.then(|| self.text().find(|it: char| !it.is_ascii()))??;
        let message = "this file is not UTF-8, so it is read as Windows-1252";
        Some(self.warning(at..at, message).help(SAVE_AS))
    }

    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// The text without its byte order mark. Line endings are as saved.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The same for any encoding and line ending of the same text.
    pub fn digest(&self) -> Digest {
        match self.text() {
            text if text.contains('\r') => Digest::of([text.replace('\r', "")]),
            text => Digest::of([text]),
        }
    }

    /// The line of a byte offset, counted from 1.
    pub(crate) fn line_of(&self, offset: usize) -> usize {
        1 + self.text().bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    /// Remembers a place, for a fault that may only show later.
    pub(crate) fn at(&self, span: Span) -> Place {
        Place { source: self.clone(), span }
    }

    pub(crate) fn error(&self, span: Span, message: impl Into<String>) -> Diagnostic {
        self.at(span).error(message)
    }

    pub(crate) fn warning(&self, span: Span, message: impl Into<String>) -> Diagnostic {
        self.at(span).warning(message)
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Source").field(&self.path()).finish()
    }
}

fn read_bytes(path: &Path, most_bytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // A pipe has no length to ask for, so the read itself is bounded.
    let read = File::open(path).and_then(|file| {
        bytes.reserve(file.metadata()?.len().min(most_bytes) as usize + 1);
        file.take(most_bytes + 1).read_to_end(&mut bytes)
    });
    if let Err(cause) = read {
        let error = match cause.kind() {
            io::ErrorKind::NotFound => Diagnostic::error("there is no such file"),
            _ if path.is_dir() => Diagnostic::error("this is a folder, where a file is needed"),
            _ => Diagnostic::error(format!("cannot read this file: {cause}")),
        };
        return Err(error.in_file(path).help("check the path"));
    }
    if bytes.len() as u64 > most_bytes {
        let message = format!("this file is over the limit of {} MiB", most_bytes >> 20);
        return Err(Diagnostic::error(message)
            .in_file(path)
            .help("check that it is the right file"));
    }
    Ok(bytes)
}

/// A stretch of a source.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub(crate) source: Source,
    pub(crate) span: Span,
}

impl Place {
    pub(crate) fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self)
    }

    pub(crate) fn warning(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::warning(message).at(self)
    }
}
