//! Splits a powers file into lines of words, with blocks nested under the line that opens them.

use lancesim_rules::Named;

use crate::words::{CURLY_QUOTES, MINUS_SIGNS};
use crate::{Diagnostic, Place, Result, Source, limits, suggest};

/// A bare word or a quoted string, without its quotes.
#[derive(Clone, Debug)]
pub(super) struct Word {
    pub(super) place: Place,
    pub(super) quoted: bool,
}

impl Word {
    pub(super) fn text(&self) -> &str {
        &self.place.source.text()[self.place.span.clone()]
    }

    pub(super) fn is(&self, name: &str) -> bool {
        self.text().eq_ignore_ascii_case(name)
    }

    /// Whether it is this constant, with or without the `k` that the format puts before one.
    pub(super) fn means(&self, constant: &str) -> bool {
        fn bare(text: &str) -> &str {
            text.strip_prefix(['k', 'K']).unwrap_or(text)
        }
        self.is(constant)
            || self.is(bare(constant))
            || bare(self.text()).eq_ignore_ascii_case(constant)
    }

    /// An error whose message reads on from the word.
    pub(super) fn error(&self, rest: impl AsRef<str>) -> Diagnostic {
        self.place.error(format!("`{}` {}", self.text(), rest.as_ref()))
    }

    pub(super) fn warning(&self, rest: impl AsRef<str>) -> Diagnostic {
        self.place.warning(format!("`{}` {}", self.text(), rest.as_ref()))
    }

    /// As `file:line`.
    pub(super) fn location(&self) -> String {
        let Place { source, span } = &self.place;
        let file = source.path().file_name().unwrap_or_default().to_string_lossy();
        format!("{file}:{}", source.line_of(span.start))
    }

    pub(super) fn number(&self) -> Option<f64> {
        self.text().parse().ok().filter(|number: &f64| number.is_finite())
    }

    pub(super) fn constant<T: Named>(&self) -> Option<T> {
        T::ALL.iter().copied().find(|value| self.means(value.name()))
    }

    /// The constant that it names. `what` is the kind, with its article.
    pub(super) fn choice<T: Named>(&self, what: &str) -> Result<T> {
        self.constant().ok_or_else(|| {
            let names = T::ALL.iter().map(|value| value.name());
            let help = suggest::did_you_mean(self.text(), names.clone());
            let help = help.unwrap_or_else(|| format!("use {}", suggest::either(names)));
            self.error(format!("is not {what}")).help(help)
        })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub(super) key: Word,
    pub(super) values: Vec<Word>,
    pub(super) block: Option<Vec<Line>>,
}

impl Line {
    /// Its value, on a line that takes exactly one.
    pub(super) fn value(&self) -> Result<&Word> {
        match &self.values[..] {
            [only] => Ok(only),
            [] => Err(self.key.error("needs a value")),
            [first, extra, ..] => {
                let joined = first.place.span.end + 1 == extra.place.span.start
                    && first.place.source.text()[first.place.span.end..].starts_with(',');
                let help = if first.is("=") || first.is(":") {
                    "only a space goes between a key and its value"
                } else if joined && first.number().is_some() {
                    "write numbers with a decimal point and no commas"
                } else {
                    "give each key a line of its own, and put text with spaces in quotes"
                };
                let rest = format!("is one value too many for `{}`", self.key.text());
                Err(extra.error(rest).help(help))
            }
        }
    }

    pub(super) fn flag(&self) -> Result<bool> {
        let word = self.value()?;
        match (word.means("kTrue") || word.is("1"), word.means("kFalse") || word.is("0")) {
            (false, false) => Err(word.error("is neither `kTrue` nor `kFalse`")),
            (yes, _) => Ok(yes),
        }
    }

    /// The lines between its braces.
    pub(super) fn body(&self) -> Result<&[Line]> {
        self.block.as_deref().ok_or_else(|| self.key.error("needs a block in `{` and `}` after it"))
    }

    pub(super) fn write(&self, depth: usize, text: &mut String) {
        let indent = "    ".repeat(depth);
        *text += &indent;
        *text += self.key.text();
        for value in &self.values {
            let quote = if value.quoted { "\"" } else { "" };
            text.extend([" ", quote, value.text(), quote]);
        }
        if let Some(block) = &self.block {
            *text += " {\n";
            block.iter().for_each(|line| line.write(depth + 1, text));
            text.extend([&indent, "}"]);
        }
        text.push('\n');
    }
}

pub(super) fn parse(source: &Source) -> Result<Vec<Line>> {
    let text = source.text();
    let mut open: Vec<(Vec<Line>, usize)> = Vec::new();
    let mut lines: Vec<Line> = Vec::new();
    let (mut at, mut line_is_new) = (0, true);
    while let Some(next) = text[at..].chars().next() {
        let (start, rest) = (at, &text[at..]);
        at += next.len_utf8();
        let word = match next {
            '\n' | '\r' => None,
            '/' if rest.starts_with("//") => {
                at = start + rest.find(['\n', '\r']).unwrap_or(rest.len());
                None
            }
            '{' if lines.last().is_none_or(|line| line.block.is_some()) => {
                let error = source.error(start..at, "`{` has no key before it");
                return Err(
                    error.help("open a block with `Power Category.Set.Name` or `AttribMod`")
                );
            }
            '{' if open.len() == limits::NESTING => {
                let message = format!("`{{` is over the limit of {} nested blocks", open.len());
                return Err(source.error(start..at, message));
            }
            '{' => {
                open.push((std::mem::take(&mut lines), start));
                None
            }
            '}' => {
                let outer =
                    open.pop().ok_or_else(|| source.error(start..at, "`}` closes nothing"))?;
                let block = std::mem::replace(&mut lines, outer.0);
                lines.last_mut().expect("a block opens after a line").block = Some(block);
                None
            }
            '"' => {
                let end = text[at..].find(['"', '\n', '\r']).map(|length| at + length);
                let end = end.filter(|&end| text[end..].starts_with('"')).ok_or_else(|| {
                    source
                        .error(start..at, "`\"` is not closed before the end of the line")
                        .help("close it with a straight quote, not a typographic one")
                })?;
                at = end + 1;
                Some(Word { place: source.at(start + 1..end), quoted: true })
            }
            _ if CURLY_QUOTES.contains(&next) => {
                let error = source.error(start..at, "these are typographic quotes");
                return Err(error.help("retype them as straight quotes: \""));
            }
            _ if MINUS_SIGNS.contains(&next) => {
                let error = source.error(start..at, "this is a typographic minus or a dash");
                return Err(error.help("retype it as a plain `-`"));
            }
            _ if separates(next) => continue,
            _ => {
                at = start + word_length(rest);
                Some(Word { place: source.at(start..at), quoted: false })
            }
        };
        let ends_line = word.is_none();
        match (word, lines.last_mut()) {
            (Some(value), Some(line)) if !line_is_new => line.values.push(value),
            (Some(key), _) => lines.push(Line { key, values: Vec::new(), block: None }),
            (None, _) => {}
        }
        line_is_new = ends_line;
    }
    match open.last() {
        Some(&(_, brace)) => Err(source.error(brace..brace + 1, "`{` is never closed")),
        None => Ok(lines),
    }
}

/// A byte order mark turns up in mid-file where two files were joined.
fn separates(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | '\u{feff}')
}

fn word_length(text: &str) -> usize {
    let ends = |&(at, next): &(usize, char)| {
        separates(next) || matches!(next, '{' | '}' | '"') || text[at..].starts_with("//")
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}
