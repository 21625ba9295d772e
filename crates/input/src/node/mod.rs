//! A value from a scenario or the command line, which knows its name and where it was written.

mod parse;

use std::borrow::Cow;
use std::fmt;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lancesim_rules::Named;

use crate::words::MINUS_SIGNS;
use crate::{Diagnostic, Place, Result, Span, limits, suggest};

/// Past this many, a list of the valid names is more noise than help.
const MOST_LISTED: usize = 24;

#[derive(Clone, Debug)]
pub struct Node {
    /// The key that it was given for. The items of a list have the list's name.
    pub(crate) name: Arc<str>,
    pub content: Content,
    /// Where the value is.
    pub(crate) place: Place,
    name_span: Span,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Content {
    Bool(bool),
    Integer(i128),
    Float(f64),
    Text(Arc<str>),
    /// Unquoted text from the command line, which reads as whatever its key takes.
    Bare(Arc<str>),
    List(Arc<[Node]>),
    /// No two names differ only in case.
    Table(Arc<[Node]>),
}

impl Node {
    /// An error that points at the value.
    pub(crate) fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.place.error(message)
    }

    pub(crate) fn warning(&self, message: impl Into<String>) -> Diagnostic {
        self.place.warning(message)
    }

    /// Where the key is.
    pub(crate) fn name_place(&self) -> Place {
        self.place.source.at(self.name_span.clone())
    }

    pub(crate) fn is_named(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// The value as it was typed.
    pub(crate) fn written(&self) -> &str {
        self.place.source.text().get(self.place.span.clone()).unwrap_or_default()
    }

    /// "`NAME` must be `expected`, not ...".
    pub(crate) fn expected(&self, expected: impl fmt::Display) -> Diagnostic {
        let found = match self.content {
            Content::List(_) => "this list".to_owned(),
            Content::Table(_) => "a table".to_owned(),
            _ if self.written().is_empty() => "nothing".to_owned(),
            _ => format!("`{}`", self.written()),
        };
        self.error(format!("`{}` must be {expected}, not {found}", self.name))
    }

    /// The error for a field that its table does not have.
    pub(crate) fn unknown(&self, known: &[&str]) -> Diagnostic {
        unknown_name(
            self.name_place().error(format!("unknown key `{}`", self.name)),
            &self.name,
            known,
        )
    }

    /// The text, if it is text.
    pub(crate) fn as_text(&self) -> Option<&str> {
        match &self.content {
            Content::Text(text) | Content::Bare(text) => Some(text),
            _ => None,
        }
    }

    /// Whether it is the word that switches an optional value off.
    pub(crate) fn is_none(&self) -> bool {
        self.as_text().is_some_and(|text| text.eq_ignore_ascii_case("none"))
    }

    pub(crate) fn is_table(&self) -> bool {
        matches!(self.content, Content::Table(_))
    }

    pub(crate) fn text(&self) -> Result<&str> {
        self.as_text().ok_or_else(|| self.expected("text in quotes"))
    }

    /// Text that can stand as a name in tables and on the command line.
    pub(crate) fn label(&self) -> Result<&str> {
        let text = self.text()?.trim();
        if text.is_empty() || text.len() > limits::NAME_BYTES || text.contains(char::is_control) {
            let most = limits::NAME_BYTES;
            return Err(self.expected(format!("a name on one line, of up to {most} bytes")));
        }
        Ok(text)
    }

    /// Whether it is unquoted text such as `1,5`, which could be one number or two.
    fn has_bare_comma(&self) -> bool {
        matches!(&self.content, Content::Bare(text) if parse::decimal_comma(text).is_some())
    }

    /// Whether it is a table that a dotted key such as `a.b = 1` implies.
    pub(crate) fn is_dotted(&self) -> bool {
        self.is_table() && !self.written().starts_with(['{', '['])
    }

    pub(crate) fn boolean(&self) -> Result<bool> {
        match &self.content {
            Content::Bool(value) => Some(*value),
            Content::Bare(text) => text.to_ascii_lowercase().parse().ok(),
            _ => None,
        }
        .ok_or_else(|| self.expected("true or false"))
    }

    /// Any finite number.
    pub(crate) fn finite(&self) -> Result<f64> {
        let number = match &self.content {
            Content::Integer(whole) => Some(*whole as f64),
            Content::Float(number) => Some(*number),
            Content::Bare(text) => text.replace('_', "").replace(MINUS_SIGNS, "-").parse().ok(),
            _ => None,
        };
        // Adding zero turns -0 into 0, which would otherwise show in results.
        number.filter(|number| number.is_finite()).map(|number| number + 0.0).ok_or_else(|| {
            let error = self.expected("a number");
            match self.as_text() {
                Some(text) if parse::decimal_comma(text).is_some() => {
                    error.help(parse::USE_A_POINT)
                }
                Some(text) if parse::is_grouped(text) => error.help(parse::NO_GROUPS),
                Some(text) if text.parse().is_ok_and(f64::is_finite) => {
                    error.help("remove the quotes")
                }
                _ => error.help("write a number such as 15 or 0.25"),
            }
        })
    }

    pub(crate) fn number(&self, bounds: RangeInclusive<f64>) -> Result<f64> {
        let number = self.finite()?;
        if !bounds.contains(&number) {
            return Err(self.expected(format!("from {} to {}", bounds.start(), bounds.end())));
        }
        Ok(number)
    }

    /// Refuses `100.000`, which in much of Europe is a hundred thousand, where a fraction would
    /// make no sense.
    pub(crate) fn ungrouped(&self) -> Result<&Self> {
        if parse::is_grouped(self.written()) && !self.written().contains(',') {
            let message = format!("`{}` seems to have a thousands separator", self.written());
            return Err(self.error(message).help(parse::NO_GROUPS));
        }
        Ok(self)
    }

    /// A whole number, which may be written `3.0` or `1e6`.
    pub(crate) fn whole<N>(&self, bounds: RangeInclusive<N>) -> Result<N>
    where
        N: TryFrom<i128> + PartialOrd + fmt::Display,
    {
        let whole = match self.ungrouped()?.content {
            Content::Integer(whole) => Some(whole),
            _ => Some(self.finite()?).filter(|number| number.fract() == 0.0).map(|n| n as i128),
        };
        let fitting = whole.and_then(|whole| N::try_from(whole).ok());
        fitting.filter(|whole| bounds.contains(whole)).ok_or_else(|| {
            self.expected(format!("a whole number from {} to {}", bounds.start(), bounds.end()))
        })
    }

    /// One of an enum's names.
    pub(crate) fn choice<T: Named>(&self) -> Result<T> {
        self.as_text()
            .and_then(T::named)
            .ok_or_else(|| self.expected(suggest::either(T::ALL.iter().map(|value| value.name()))))
    }

    /// A path with either slash, taken from the folder of the file that holds it.
    pub(crate) fn path(&self) -> Result<PathBuf> {
        self.path_from(self.text()?)
    }

    /// As [`Node::path`], for a part of this node's text.
    pub(crate) fn path_from(&self, text: &str) -> Result<PathBuf> {
        // In "mods\new", `\n` is a valid escape, so the file parses and the path is wrong.
        if text.contains(char::is_control) {
            return Err(self.error(parse::BACKSLASH).help(parse::USE_SINGLE_QUOTES));
        }
        let folder = self.place.source.path().parent().unwrap_or(Path::new(""));
        Ok(folder.join(text.replace('\\', "/")))
    }

    /// The path that this node gave, if there is anything there.
    pub(crate) fn existing(&self, path: PathBuf) -> Result<PathBuf> {
        if path.exists() {
            return Ok(path);
        }
        let error = self.error(format!("there is nothing at `{}`", path.display()));
        Err(error.help("check the path; in a scenario, it starts from the scenario's folder"))
    }

    /// A field of a table, or the item of a list that has this name or this place from 1.
    pub(crate) fn child(&self, name: &str) -> Option<&Node> {
        let Content::List(items) = &self.content else { return self.get(name) };
        let is_it = |item: &&Node| {
            item.get("name")
                .and_then(Node::as_text)
                .is_some_and(|own| own.eq_ignore_ascii_case(name))
        };
        items.iter().find(is_it).or_else(|| items.get(name.parse::<usize>().ok()?.checked_sub(1)?))
    }

    /// The items of a list. A lone value is a list of one, and bare text is split into words.
    pub(crate) fn list(&self) -> Cow<'_, [Node]> {
        match &self.content {
            Content::List(items) => Cow::Borrowed(items),
            Content::Bare(_) => Cow::Owned(self.words()),
            _ => Cow::Borrowed(std::slice::from_ref(self)),
        }
    }

    /// The items of a list that is to hold numbers, where `0,5, 1` could mean two or three.
    pub(crate) fn numeric_list(&self) -> Result<Cow<'_, [Node]>> {
        let items = self.list();
        let gaps = items.windows(2).map(|pair| pair[0].place.span.end..pair[1].place.span.start);
        let tight =
            gaps.filter(|gap| self.place.source.text().get(gap.clone()) == Some(",")).count();
        if tight > 0 && tight + 1 < items.len() || self.has_bare_comma() {
            let error = self.error(format!("`{}` seems to hold a decimal comma", self.name));
            return Err(error
                .help(parse::USE_A_POINT)
                .help("or, between numbers, put a space after every comma"));
        }
        Ok(items)
    }

    /// The fields of a table, in the order written.
    pub(crate) fn table(&self) -> Result<&[Node]> {
        match &self.content {
            Content::Table(fields) => Ok(fields),
            _ => Err(self.expected("a table, such as { key = value }")),
        }
    }

    /// The fields of a table that may only have those named.
    pub(crate) fn only(&self, known: &[&str]) -> Result<&[Node]> {
        let fields = self.table()?;
        match fields.iter().find(|field| !known.iter().any(|name| field.is_named(name))) {
            Some(stranger) => Err(stranger.unknown(known)),
            None => Ok(fields),
        }
    }

    /// A field of a table, whatever its case.
    pub(crate) fn get(&self, name: &str) -> Option<&Node> {
        let Content::Table(fields) = &self.content else { return None };
        fields.iter().find(|field| field.is_named(name))
    }

    pub(crate) fn require(&self, name: &str) -> Result<&Node> {
        self.table()?;
        self.get(name).ok_or_else(|| {
            self.error(format!("this `{}` has no `{name}`", self.name))
                .help(format!("add `{name} = ...`"))
        })
    }

    /// The same value under another name.
    pub(crate) fn renamed(&self, name: &str) -> Self {
        Self { name: name.into(), ..self.clone() }
    }
}

/// Adds the nearest of the `known` names to an error, or else all of them.
pub(crate) fn unknown_name(error: Diagnostic, typed: &str, known: &[&str]) -> Diagnostic {
    match suggest::did_you_mean(typed, known) {
        Some(nearest) => error.help(nearest),
        None if (1..=MOST_LISTED).contains(&known.len()) => {
            error.help(format!("use {}", suggest::either(known)))
        }
        None => error.help("`lancesim list keys` names every key"),
    }
}

/// The value on one line, whatever its layout and comments were.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.content {
            Content::Bool(value) => value.fmt(f),
            Content::Integer(whole) => whole.fmt(f),
            Content::Float(number) => number.fmt(f),
            Content::Text(text) | Content::Bare(text) => text.fmt(f),
            Content::List(items) => {
                let items: Vec<_> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
            Content::Table(fields) => {
                let fields: Vec<_> =
                    fields.iter().map(|node| format!("{} = {node}", node.name)).collect();
                write!(f, "{{ {} }}", fields.join(", "))
            }
        }
    }
}
