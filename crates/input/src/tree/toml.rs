//! Turns TOML and command-line text into nodes, and names the usual causes of a syntax error.

use std::collections::HashSet;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Content, Dialect, Extent, Node, Storage, Text};
use crate::words::{CURLY_QUOTES, MINUS_SIGNS};
use crate::{Diagnostic, Result, Source, Span, limits};

pub(super) const USE_A_POINT: &str =
    "write numbers with a decimal point and no comma, as in 0.25 or 1_000_000";
pub(super) const NO_GROUPS: &str =
    "only `_` separates thousands, as in 100_000; a point starts the decimals";
pub(super) const BACKSLASH: &str =
    "in double quotes, a backslash in a Windows path starts an escape";
pub(super) const USE_SINGLE_QUOTES: &str =
    r"put the path in single quotes, as in 'C:\Games\Mods', or use forward slashes";

impl Node {
    /// A whole TOML file, as a table.
    pub(crate) fn toml(source: &Source) -> Result<Self> {
        let table = DeTable::parse(source.text()).map_err(|error| explain(source, 0, &error))?;
        let value = Spanned::new(0..0, DeValue::Table(table.into_inner()));
        Reader { source, offset: 0 }.node(&"scenario".into(), 0..0, &value, 0)
    }

    /// As [`Node::argument`], for text that has yet to be split at its `=`.
    pub(crate) fn assignment(text: &str, origin: &str) -> Result<Self> {
        let (key, value) = text.split_once('=').ok_or_else(|| {
            Diagnostic::error(format!("{origin} needs KEY=VALUE, not `{text}`"))
                .help("put `=` and a value after the key, with no spaces around it")
        })?;
        Self::argument(key, value, origin)
    }

    /// One `KEY=VALUE` of the command line. Errors name `origin` where they would name a file.
    pub(crate) fn argument(key: &str, value: &str, origin: &str) -> Result<Self> {
        let (key, value) = (key.trim(), value.trim());
        let source = Source::from_text(origin, format!("{key}={value}"));
        let (name, offset) = (key.into(), key.len() + 1);
        if value.starts_with(['[', '{', '"', '\'']) {
            match DeValue::parse(value) {
                Ok(parsed) => {
                    return Reader { source: &source, offset }.node(
                        &name,
                        0..key.len(),
                        &parsed,
                        0,
                    );
                }
                // A shell takes the quotes out of ["a", "b"], which leaves a list of bare words.
                Err(_) if is_bare_list(value) => {}
                Err(error) => return Err(explain(&source, offset, &error)),
            }
        }
        let span = offset..offset + value.len();
        if value.starts_with(CURLY_QUOTES) {
            let error = source.error(span, "these are typographic quotes");
            return Err(error.help("use straight quotes"));
        }
        let (name_extent, extent) = (Extent::of(0..key.len()), Extent::of(span));
        let content = Content::Text(Text(Storage::InSource(extent)));
        Ok(Self { content, dialect: Dialect::Bare, name, name_extent, extent, source })
    }

    /// Splits bare text at commas or, if it has none, at spaces.
    pub(super) fn words(&self) -> Vec<Self> {
        let text = self.written();
        let numeric = !text.contains(char::is_alphabetic);
        let at_spaces = numeric || !text.contains(',');
        let mut start = 0;
        let mut words = Vec::new();
        for piece in text.split([',', '[', ']', if at_spaces { ' ' } else { ',' }]) {
            let (word, indent) = (piece.trim(), piece.len() - piece.trim_start().len());
            if !word.is_empty() {
                words.push(self.bare_part(start + indent..start + indent + word.len()));
            }
            start += piece.len() + 1;
        }
        words
    }

    /// The members of a table, which the command line may also give as `42:0.1 54:0.3`.
    pub(crate) fn rows(&self) -> Result<Vec<Self>> {
        if self.dialect != Dialect::Bare {
            return self.table().map(|_| self.members().cloned().collect());
        }
        let row = |word: &Self| match word.written().split_once(':') {
            Some((name, _)) => {
                Ok(word.bare_part(name.len() + 1..word.written().len()).renamed(name))
            }
            None if decimal_comma(self.written()).is_some() => {
                Err(self.must_be("rows such as 42:0.1 54:0.3").help(USE_A_POINT))
            }
            None => Err(self.must_be("rows such as 42:0.1 54:0.3")),
        };
        self.words().iter().map(row).collect()
    }

    fn bare_part(&self, within: Span) -> Self {
        let start = self.span().start;
        let extent = Extent::of(start + within.start..start + within.end);
        Self { extent, ..self.with(Content::Text(Text(Storage::InSource(extent)))) }
    }
}

fn is_bare_list(text: &str) -> bool {
    let inner = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    inner.is_some_and(|inner| !inner.contains(['[', ']', '{', '"', '\'']))
}

struct Reader<'a> {
    source: &'a Source,
    /// Where the parsed text starts in the source.
    offset: usize,
}

impl Reader<'_> {
    fn span(&self, span: Span) -> Span {
        span.start + self.offset..span.end + self.offset
    }

    fn node(
        &self,
        name: &Text,
        name_span: Span,
        value: &Spanned<DeValue>,
        depth: usize,
    ) -> Result<Node> {
        let mut node = Node {
            content: Content::Null,
            dialect: Dialect::Toml,
            name: name.clone(),
            name_extent: Extent::of(name_span.clone()),
            extent: Extent::of(self.span(value.span())),
            source: self.source.clone(),
        };
        if depth > limits::NESTING {
            return Err(too_deep().at(&node.place()));
        }
        let too_large = node.place();
        let too_large = || too_large.error("this number is too large");
        node.content = match value.get_ref() {
            DeValue::Boolean(value) => Content::Bool(*value),
            DeValue::String(text) => Content::Text(text.as_ref().into()),
            DeValue::Integer(whole) => match i128::from_str_radix(whole.as_str(), whole.radix()) {
                Ok(whole) if whole.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS => {
                    Content::Number(whole as f64)
                }
                // A seed can have more digits than a float keeps.
                Ok(whole) => {
                    node.dialect = Dialect::Bare;
                    Content::Text(whole.to_string().as_str().into())
                }
                Err(_) => return Err(too_large()),
            },
            DeValue::Float(number) => {
                Content::Number(number.as_str().parse().map_err(|_| too_large())?)
            }
            DeValue::Datetime(_) => {
                return Err(node.error("this reads as a date or a time").help("put it in quotes"));
            }
            DeValue::Array(items) if items.len() > limits::ITEMS => {
                let message = format!("`{}` has over {} items", node.name(), limits::ITEMS);
                return Err(node.error(message).help("give fewer"));
            }
            DeValue::Array(items) => {
                let item = |item| self.node(name, name_span.clone(), item, depth + 1);
                Content::Array(items.iter().map(item).collect::<Result<_>>()?)
            }
            DeValue::Table(table) => Content::Object(self.fields(table, depth + 1)?),
        };
        Ok(node)
    }

    fn fields(&self, table: &DeTable, depth: usize) -> Result<Vec<Node>> {
        if let Some(extra) = table.keys().nth(limits::ITEMS) {
            let message = format!("this table has over {} keys", limits::ITEMS);
            return Err(self.source.error(self.span(extra.span()), message).help("give fewer"));
        }
        let mut seen = HashSet::new();
        let field = |(name, value): (&Spanned<toml::de::DeString>, _)| {
            let (span, name) = (self.span(name.span()), name.get_ref().as_ref());
            if name.len() > limits::NAME_BYTES {
                let message = format!("this key is over {} bytes long", limits::NAME_BYTES);
                return Err(self.source.error(span, message).help("shorten it"));
            }
            if !seen.insert(name.to_lowercase()) {
                let error = self.source.error(span, format!("`{name}` is given twice"));
                return Err(error.help("case is ignored, so remove one or spell both alike"));
            }
            self.node(&name.into(), span, value, depth)
        };
        table.iter().map(field).collect()
    }
}

fn too_deep() -> Diagnostic {
    Diagnostic::error(format!("this is nested more than {} deep", limits::NESTING))
        .help("check for brackets that are never closed")
}

/// The offset of the first comma that stands between two digits.
pub(super) fn decimal_comma(text: &str) -> Option<usize> {
    let is_one =
        |three: &[u8]| three[0].is_ascii_digit() && three[1] == b',' && three[2].is_ascii_digit();
    text.as_bytes().windows(3).position(is_one).map(|before| before + 1)
}

/// Whether a number has its digits in threes, as in `100.000`, `1 000` or `1'000'000`.
pub(super) fn is_grouped(number: &str) -> bool {
    let mut groups = number.trim_start_matches('-').split(GROUP_SEPARATORS);
    let first = groups.next().unwrap_or_default();
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    (1..=3).contains(&first.len())
        && is_digits(first)
        && !first.starts_with('0')
        && number.contains(GROUP_SEPARATORS)
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

const GROUP_SEPARATORS: [char; 6] = ['.', ' ', '\'', '’', '\u{a0}', '\u{202f}'];

fn explain(source: &Source, offset: usize, error: &toml::de::Error) -> Diagnostic {
    let text = source.text();
    let span = error.span().unwrap_or_default();
    let start = text.floor_char_boundary(span.start + offset);
    let place = source.at(start..span.end + offset);
    let (before, after) = text.split_at(start);
    let before = before.rsplit('\n').next().unwrap_or_default();
    let after = after.lines().next().unwrap_or_default();
    // The parser stops on the comma, on the digits after it, or just past them.
    let number_start =
        before.trim_end().trim_end_matches(|c: char| c.is_ascii_digit() || c == ',').len();
    let line = &text[start - before.len()..start + after.len()];
    let number = line[number_start..].split(|c: char| !c.is_ascii_digit() && c != ',').next();
    let message = error.message();
    // The value that the parser stopped in or just after.
    let value_start = before.rfind(['=', '[', ',']).map_or(0, |sign| sign + 1);
    let value = line[value_start..].split([',', ']', '}', '#']).next().unwrap_or_default().trim();
    if message.contains("recurs") {
        too_deep().at(&place)
    } else if before.contains('"') && before.contains('\\') {
        place.error(BACKSLASH).help(USE_SINGLE_QUOTES)
    } else if number.and_then(decimal_comma).is_some() {
        place.error("this number has a decimal comma or a thousands separator").help(USE_A_POINT)
    } else if is_grouped(value) {
        place.error(format!("`{value}` has a thousands separator")).help(NO_GROUPS)
    } else if value.starts_with(MINUS_SIGNS) {
        place.error("this is a typographic minus or a dash").help("retype it as a plain `-`")
    } else if value.trim_start_matches(['-', '+']).starts_with('.') && value.parse::<f64>().is_ok()
    {
        let help = format!("write {}", value.replacen('.', "0.", 1));
        place.error("a number needs a digit before its decimal point").help(help)
    } else if value.ends_with('.') && value.parse::<f64>().is_ok() {
        place
            .error("a number needs a digit after its decimal point")
            .help(format!("write {value}0"))
    } else if line.split('#').next().is_some_and(|code| code.contains(CURLY_QUOTES)) {
        place.error("this line has typographic quotes").help("retype them as straight quotes: \"")
    } else if line.contains('\u{a0}') {
        place
            .error("this line has a no-break space, as text from a web page often does")
            .help("retype its spaces")
    } else {
        place.error(message).help("scenarios are TOML: `key = value`, with text in quotes")
    }
}
