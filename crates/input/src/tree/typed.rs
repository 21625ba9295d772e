//! Reads a node as one type, or says what it should have been.

use std::borrow::Cow;
use std::fmt;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use lancesim_rules::settings::{Kind, Value};

use super::toml::{
    BACKSLASH, NO_GROUPS, USE_A_POINT, USE_SINGLE_QUOTES, decimal_comma, is_grouped,
};
use super::{Content, Dialect, Node};
use crate::words::MINUS_SIGNS;
use crate::{Diagnostic, Result, limits, suggest};

/// Past this many, a list of the valid names is more noise than help.
const MOST_LISTED: usize = 24;

impl Node {
    pub(super) fn is_json(&self) -> bool {
        matches!(self.dialect, Dialect::Json | Dialect::Build)
    }

    /// A few words for what was found, to end a message such as "must be a number, not ...".
    pub(crate) fn describe(&self) -> String {
        match (&self.content, self.as_str().filter(|_| self.is_json())) {
            (Content::Array(_), _) if self.is_json() => "a list".to_owned(),
            (Content::Array(_), _) => "this list".to_owned(),
            (Content::Object(_), _) if self.is_json() => "a block in braces".to_owned(),
            (Content::Object(_), _) => "a table".to_owned(),
            (_, Some(text)) if text.len() <= 60 => format!("the text {text:?}"),
            (_, Some(_)) => "text".to_owned(),
            _ if self.written().is_empty() => "nothing".to_owned(),
            _ => format!("`{}`", self.written()),
        }
    }

    /// "`NAME` must be `expected`, not ...".
    pub(crate) fn must_be(&self, expected: impl fmt::Display) -> Diagnostic {
        let what =
            if self.name().is_empty() { "this".into() } else { format!("`{}`", self.name()) };
        self.error(format!("{what} must be {expected}, not {}", self.describe()))
    }

    /// The error for a member that its table does not have.
    pub(crate) fn unknown(&self, known: &[impl AsRef<str>]) -> Diagnostic {
        let error = self.name_place().error(format!("unknown key `{}`", self.name()));
        unknown_name(error, self.name(), known)
    }

    /// Text that may stand for a number or a truth value.
    fn loose_text(&self) -> Option<&str> {
        self.as_str().filter(|_| self.dialect != Dialect::Toml).map(str::trim)
    }

    /// A finite number.
    pub(crate) fn as_f64(&self) -> Option<f64> {
        let number = match self.content {
            Content::Number(number) => number,
            _ if self.dialect == Dialect::Bare => {
                self.loose_text()?.replace('_', "").replace(MINUS_SIGNS, "-").parse().ok()?
            }
            _ => self.loose_text()?.parse().ok()?,
        };
        // Adding zero turns -0 into 0, which would otherwise show in results.
        number.is_finite().then_some(number + 0.0)
    }

    /// A whole number, which may be written `3.0` or `1e6`.
    pub(crate) fn as_whole<N: TryFrom<i128>>(&self) -> Option<N> {
        let rounded = || self.as_f64().filter(|number| number.fract() == 0.0).map(|n| n as i128);
        self.loose_text().and_then(|text| text.parse().ok()).or_else(rounded)?.try_into().ok()
    }

    pub(crate) fn as_bool(&self) -> Option<bool> {
        if let Content::Bool(value) = self.content {
            return Some(value);
        }
        let text = self.loose_text()?;
        [false, true]
            .into_iter()
            .find(|&it| text.eq_ignore_ascii_case(["false", "true"][it as usize]))
    }

    /// Whether it is the word that switches an optional value off.
    pub(crate) fn is_none(&self) -> bool {
        self.as_str().is_some_and(|text| text.eq_ignore_ascii_case("none"))
    }

    /// Whether it is a table that a dotted key of TOML, such as `a.b = 1`, implies.
    pub(crate) fn is_dotted(&self) -> bool {
        self.is_object() && !self.written().starts_with(['{', '['])
    }

    pub(crate) fn text(&self) -> Result<&str> {
        self.as_str().ok_or_else(|| self.must_be("text in quotes"))
    }

    /// Text that can stand as a name in tables and on the command line.
    pub(crate) fn label(&self) -> Result<&str> {
        let text = self.text()?.trim();
        if text.is_empty() || text.len() > limits::NAME_BYTES || text.contains(char::is_control) {
            let most = limits::NAME_BYTES;
            return Err(self.must_be(format!("a name on one line, of up to {most} bytes")));
        }
        Ok(text)
    }

    pub(crate) fn boolean(&self) -> Result<bool> {
        self.as_bool().ok_or_else(|| self.must_be("true or false"))
    }

    pub(crate) fn finite(&self) -> Result<f64> {
        self.as_f64().ok_or_else(|| {
            self.must_be("a number").help(match self.as_str() {
                Some(text) if decimal_comma(text).is_some() => USE_A_POINT,
                Some(text) if is_grouped(text) => NO_GROUPS,
                Some(text) if text.parse().is_ok_and(f64::is_finite) => "remove the quotes",
                _ => "write a number such as 15 or 0.25",
            })
        })
    }

    pub(crate) fn number(&self, bounds: RangeInclusive<f64>) -> Result<f64> {
        let number = self.finite()?;
        if !bounds.contains(&number) {
            return Err(self.must_be(format!("from {} to {}", bounds.start(), bounds.end())));
        }
        Ok(number)
    }

    /// Refuses `100.000`, which in much of Europe is a hundred thousand, where a fraction would
    /// make no sense. In JSON it is what the game takes it for.
    pub(crate) fn ungrouped(&self) -> Result<&Self> {
        if !self.is_json() && is_grouped(self.written()) {
            let message = format!("`{}` seems to have a thousands separator", self.written());
            return Err(self.error(message).help(NO_GROUPS));
        }
        Ok(self)
    }

    pub(crate) fn whole<N>(&self, bounds: RangeInclusive<N>) -> Result<N>
    where
        N: TryFrom<i128> + PartialOrd + fmt::Display,
    {
        self.ungrouped()?.finite()?;
        self.as_whole().filter(|whole| bounds.contains(whole)).ok_or_else(|| {
            self.must_be(format!("a whole number from {} to {}", bounds.start(), bounds.end()))
        })
    }

    /// The place among `names` of the one that it spells, in any case.
    pub(crate) fn choice(&self, names: &[impl AsRef<str>]) -> Result<usize> {
        let text = self.as_str().unwrap_or_default().trim();
        let place = names.iter().position(|name| name.as_ref().eq_ignore_ascii_case(text));
        place.ok_or_else(|| self.must_be(suggest::either(names)))
    }

    /// The folder of the file that holds it.
    pub(crate) fn folder(&self) -> &Path {
        self.source.path().parent().unwrap_or(Path::new(""))
    }

    /// A path with either slash, taken from the folder of the file that holds it.
    pub(crate) fn path(&self) -> Result<PathBuf> {
        Ok(self.folder().join(self.relative_path(self.text()?)?))
    }

    /// A path with either slash, from all or part of this node's text.
    pub(crate) fn relative_path(&self, text: &str) -> Result<PathBuf> {
        // In "mods\new", `\n` is a valid escape, so the file parses and the path is wrong.
        if text.contains(char::is_control) {
            let help = if self.is_json() { "use forward slashes" } else { USE_SINGLE_QUOTES };
            return Err(self.error(BACKSLASH).help(help));
        }
        Ok(text.replace('\\', "/").into())
    }

    /// The path that this node gave, if there is anything there.
    pub(crate) fn existing(&self, path: PathBuf) -> Result<PathBuf> {
        if path.exists() {
            return Ok(path);
        }
        let error = self.error(format!("there is nothing at `{}`", path.display()));
        Err(error.help("check the path; in a scenario, it starts from the scenario's folder"))
    }

    /// The items of a list. A lone value is a list of one, and bare text is split into words.
    pub(crate) fn list(&self) -> Cow<'_, [Self]> {
        match &self.content {
            Content::Array(items) => Cow::Borrowed(items),
            Content::Text(_) if self.dialect == Dialect::Bare => Cow::Owned(self.words()),
            _ => Cow::Borrowed(std::slice::from_ref(self)),
        }
    }

    /// The items of a list that is to hold numbers, where `0,5, 1` could mean two or three.
    pub(crate) fn numeric_list(&self) -> Result<Cow<'_, [Self]>> {
        let items = self.list();
        let gaps = items.windows(2).map(|pair| pair[0].span().end..pair[1].span().start);
        let tight = gaps.filter(|gap| self.source.text().get(gap.clone()) == Some(",")).count();
        let has_bare_comma =
            self.dialect == Dialect::Bare && decimal_comma(self.written()).is_some();
        if tight > 0 && tight + 1 < items.len() || has_bare_comma {
            let error = self.error(format!("`{}` seems to hold a decimal comma", self.name()));
            return Err(error
                .help(USE_A_POINT)
                .help("or, between numbers, put a space after every comma"));
        }
        Ok(items)
    }

    /// The members of a table that may only have those named.
    pub(crate) fn only(&self, known: &[&str]) -> Result<&[Self]> {
        let fields = self.table()?;
        match fields.iter().find(|field| !known.iter().any(|name| field.is_named(name))) {
            Some(stranger) => Err(stranger.unknown(known)),
            None => Ok(fields),
        }
    }

    /// The value of a setting, in the shape that it takes. The setting checks its own bounds.
    pub(crate) fn setting(&self, kind: Kind) -> Result<Value> {
        let number = |node: &Self| match kind {
            Kind::Integer | Kind::OptionalInteger | Kind::Integers | Kind::HeatSteps => {
                let number = node.ungrouped()?.finite()?;
                node.as_whole::<i64>().map(|_| number).ok_or_else(|| node.must_be("a whole number"))
            }
            _ => node.finite(),
        };
        Ok(match kind {
            Kind::Bool => Value::Bool(self.boolean()?),
            // The mods have no way to write it.
            Kind::OptionalInteger | Kind::OptionalNumber if self.is_none() && !self.is_json() => {
                Value::None
            }
            Kind::Integer | Kind::Number | Kind::OptionalInteger | Kind::OptionalNumber => {
                Value::Number(number(self)?)
            }
            Kind::Text => Value::Text(self.text()?.to_owned()),
            Kind::Integers | Kind::Numbers => {
                let items = if self.is_json() { self.list() } else { self.numeric_list()? };
                Value::Numbers(items.iter().map(number).collect::<Result<_>>()?)
            }
            Kind::Texts => {
                let text = |item: &Self| item.text().map(str::to_owned);
                Value::Texts(self.list().iter().map(text).collect::<Result<_>>()?)
            }
            Kind::HeatChances | Kind::HeatSteps | Kind::Table => {
                let row = |row: &Self| Ok((row.name().to_owned(), number(&row.within(self))?));
                Value::Table(self.rows()?.iter().map(row).collect::<Result<_>>()?)
            }
        })
    }

    pub(crate) fn require(&self, name: &str) -> Result<&Self> {
        self.get(name).ok_or_else(|| self.error(format!("`{name}` is missing")).help("add it"))
    }

    /// The members of a table, as written.
    pub(crate) fn table(&self) -> Result<&[Self]> {
        match &self.content {
            Content::Object(members) => Ok(members),
            _ if self.is_json() => Err(self.must_be("a block in braces")),
            _ => Err(self.must_be("a table, such as { key = value }")),
        }
    }
}

/// Adds the nearest of the `known` names to an error, or else all of them.
pub(crate) fn unknown_name(
    error: Diagnostic,
    typed: &str,
    known: &[impl AsRef<str>],
) -> Diagnostic {
    match suggest::did_you_mean(typed, known) {
        Some(nearest) => error.help(nearest),
        None if (1..=MOST_LISTED).contains(&known.len()) => {
            error.help(format!("use {}", suggest::either(known)))
        }
        None => error.help("`lancesim list keys` names every key"),
    }
}
