//! Reads powers files, putting what each `Include` names in its place.

use std::path::{Path, PathBuf};

use super::lines::{self, Line, Word};
use crate::{Diagnostic, Result, Source, limits};

const FILE_BYTES: u64 = 4 << 20;
/// Text read in all, a file counting each time that it is included.
const TOTAL_BYTES: usize = 16 << 20;
const MOST_INCLUDES: usize = 10_000;
/// These hold animations.
const EFFECTS_EXTENSIONS: [&str; 2] = ["pfx", "fx"];

#[derive(Default)]
pub(super) struct Reader {
    /// Every file read, once each.
    pub(super) sources: Vec<Source>,
    real_paths: Vec<PathBuf>,
    /// Files whose definitions are already in, so that two files can include a third.
    defined: Vec<PathBuf>,
    /// The chain of files being read. The first fixes the folder tree.
    reading: Vec<PathBuf>,
    bytes: usize,
    includes: usize,
}

impl Reader {
    pub(super) fn file(&mut self, path: &Path) -> Result<Vec<Line>> {
        let source = Source::read_up_to(path, FILE_BYTES)?;
        // A pipe has no real path, and no folder to include from.
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        self.enter(source, real, true)
    }

    /// Text from no folder, which can therefore include nothing but effects files.
    pub(super) fn text(&mut self, source: &Source) -> Result<Vec<Line>> {
        self.expand(lines::parse(source)?, true)
    }

    fn enter(&mut self, source: Source, real: PathBuf, at_top: bool) -> Result<Vec<Line>> {
        if at_top {
            if self.defined.contains(&real) {
                return Ok(Vec::new());
            }
            self.defined.push(real.clone());
        }
        self.bytes += source.text().len();
        if self.bytes > TOTAL_BYTES {
            let message = format!("the powers files are over {} MiB in all", TOTAL_BYTES >> 20);
            return Err(Diagnostic::error(message).in_file(source.path()));
        }
        let lines = lines::parse(&source)?;
        if !self.real_paths.contains(&real) {
            self.real_paths.push(real.clone());
            self.sources.push(source);
        }
        self.reading.push(real);
        let expanded = self.expand(lines, at_top);
        self.reading.pop();
        expanded
    }

    fn expand(&mut self, lines: Vec<Line>, at_top: bool) -> Result<Vec<Line>> {
        let mut expanded = Vec::with_capacity(lines.len());
        for mut line in lines {
            if let Some(block) = line.block.take() {
                line.block = Some(self.expand(block, false)?);
            } else if line.key.is("Include") {
                expanded.extend(self.include(line.value()?, at_top)?);
                continue;
            }
            expanded.push(line);
        }
        Ok(expanded)
    }

    fn include(&mut self, name: &Word, at_top: bool) -> Result<Vec<Line>> {
        let relative = PathBuf::from(name.text().replace('\\', "/"));
        let extension = relative.extension().unwrap_or_default();
        if EFFECTS_EXTENSIONS.iter().any(|effects| extension.eq_ignore_ascii_case(effects)) {
            return Ok(Vec::new());
        }
        let Some(tree) = self.reading.first().and_then(|first| first.parent()) else {
            return Err(name.error("cannot be included from text that is not in a file"));
        };
        let outside = || {
            let error = name.error("is outside the folder of the powers file that was named");
            error.help("move it into that folder, or list it under `powers` in `[rules]`")
        };
        if relative.has_root() {
            return Err(outside());
        }
        let path = name.place.source.path().with_file_name(&relative);
        let real = path.canonicalize().ok().filter(|real| real.is_file()).ok_or_else(|| {
            name.error("is not a file that can be read")
                .help("the path starts from the folder of the file that it is written in")
        })?;
        if !real.starts_with(tree) {
            return Err(outside());
        }
        if self.reading.contains(&real) {
            let error = name.error("is already being read, so the includes form a cycle");
            return Err(error.help("remove one `Include` from the cycle"));
        }
        self.includes += 1;
        if self.includes > MOST_INCLUDES || self.reading.len() > limits::NESTING / 4 {
            let deepest = limits::NESTING / 4;
            let rest = format!("is over the limit of {MOST_INCLUDES} includes, {deepest} deep");
            return Err(name.error(rest));
        }
        let source = Source::read_up_to(&path, FILE_BYTES)?;
        self.enter(source, real, at_top)
    }
}
