//! Errors and warnings about input: what is wrong, where, and what to do.

use std::fmt;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::{Place, Span, suggest};

pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// Bytes of a line that are shown on each side of a fault. A minified file is all one line.
const CONTEXT: usize = 200;
/// Bytes of a message that are kept, since messages quote the input.
const LONGEST_MESSAGE: usize = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    Error,
    Warning,
    /// Something that is not modelled, which the user cannot put right.
    Note,
}

/// A fault in the input. It displays in full, with the line that it points at.
///
/// Messages and help start in lower case and end without a full stop. Names go in backticks:
/// warnings that differ only in those and in numbers are of one kind, and are shown together.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, PartialEq, Eq, Hash)]
struct Details {
    severity: Severity,
    message: String,
    path: Option<PathBuf>,
    excerpt: Option<Excerpt>,
    help: Vec<String>,
    is_background: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Excerpt {
    /// Of the fault, in the whole file.
    offset: usize,
    line: usize,
    text: String,
    marked: Span,
}

impl Excerpt {
    fn of(place: &Place) -> Self {
        let text = place.source.text();
        let start = text.floor_char_boundary(place.span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let from = text.floor_char_boundary(start.saturating_sub(CONTEXT)).max(line_start);
        let window = &text[start..text.floor_char_boundary(start + CONTEXT)];
        let to = start + window.find(['\r', '\n']).unwrap_or(window.len());
        let end = text.floor_char_boundary(place.span.end.clamp(start, to));
        let (line, text) = (place.source.line_of(start), text[from..to].to_owned());
        Self { offset: place.span.start, line, text, marked: start - from..end - from }
    }
}

impl Diagnostic {
    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message.into())
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message.into())
    }

    /// A note that the game does `what` and the simulator does not.
    pub(crate) fn not_modelled(what: impl fmt::Display) -> Self {
        Self::new(Severity::Note, format!("not modelled: {what}"))
    }

    fn new(severity: Severity, mut message: String) -> Self {
        if message.len() > LONGEST_MESSAGE {
            message.truncate(message.floor_char_boundary(LONGEST_MESSAGE));
            message.push_str("...");
        }
        let (path, excerpt, help) = (None, None, Vec::new());
        Self(Box::new(Details { severity, message, path, excerpt, help, is_background: false }))
    }

    /// Points at a place.
    pub(crate) fn at(mut self, place: &Place) -> Self {
        self.0.excerpt = Some(Excerpt::of(place));
        self.in_file(place.source.path())
    }

    /// Points at a place, unless it already names a file.
    pub(crate) fn or_at(self, place: &Place) -> Self {
        if self.0.path.is_some() { self } else { self.at(place) }
    }

    /// Names the file or folder, for a fault that has no line.
    pub fn in_file(mut self, path: impl Into<PathBuf>) -> Self {
        self.0.path = Some(path.into());
        self
    }

    /// Adds a line that says what to do.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help.push(help.into());
        self
    }

    /// Offers the nearest of the `known` names, if any is near.
    pub fn suggest<S: AsRef<str>>(self, typed: &str, known: impl IntoIterator<Item = S>) -> Self {
        suggest::did_you_mean(typed, known).into_iter().fold(self, Self::help)
    }

    pub(crate) fn with_severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    /// Marks it as about the pack that a command stands on, not about what the user wrote for it.
    pub(crate) fn in_background(mut self, is_background: bool) -> Self {
        self.0.is_background = is_background;
        self
    }

    pub(crate) fn is_background(&self) -> bool {
        self.0.is_background
    }

    /// Only this message, at the same severity.
    pub(crate) fn retitled(&self, message: String) -> Self {
        Self::new(self.severity(), message)
    }

    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub fn help_lines(&self) -> &[String] {
        &self.0.help
    }

    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    pub(crate) fn points_at(&self, place: &Place) -> bool {
        self.0.excerpt.as_ref().is_some_and(|it| it.offset == place.span.start)
            && self.path() == Some(place.source.path())
    }

    /// Counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.excerpt.as_ref().map(|excerpt| excerpt.line)
    }

    /// One line for stored results, which name the file but not its folder.
    pub fn brief(&self) -> String {
        self.in_one_line(self.path().and_then(Path::file_name).map(Path::new))
    }

    /// One line for a terminal, where a hundred mods each have a `mod.json`.
    pub(crate) fn with_path(&self) -> String {
        self.in_one_line(self.path())
    }

    fn in_one_line(&self, file: Option<&Path>) -> String {
        match (file.map(Path::display), self.line()) {
            (Some(file), Some(line)) => format!("{file}:{line}: {}", self.message()),
            (Some(file), None) => format!("{file}: {}", self.message()),
            (None, _) => self.message().to_owned(),
        }
    }

    /// As it displays, with terminal colours.
    pub fn styled(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = match self.severity() {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let mut group = Group::with_title(level.primary_title(self.message()));
        if let Some(path) = self.path().map(Path::to_string_lossy) {
            group = match &self.0.excerpt {
                Some(Excerpt { line, text, marked, .. }) => {
                    let snippet = Snippet::source(text).line_start(*line).path(path);
                    group.element(snippet.annotation(AnnotationKind::Primary.span(marked.clone())))
                }
                None => group.element(Origin::path(path)),
            };
        }
        renderer.render(&[group.elements(self.0.help.iter().map(|help| Level::HELP.message(help)))])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

/// As it displays, so that a failed `unwrap` can be read.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Diagnostic {}
