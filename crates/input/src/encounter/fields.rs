//! Typed access to a tree, with errors that point into its file.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use lancesim_rules::Named;

use super::document::{Dialect, Documents, Tree, loosely_equal};
use crate::json::{Json, Member};
use crate::{Diagnostic, Place, Result, Warnings, suggest};

/// The spellings of one key, parted by `|`. Mission Control's is first, and a build may use no
/// other. The last is the one that the manual gives for TOML.
pub(super) type Key = &'static str;

/// How alike an unknown key must be to a real one to be taken for a slip.
const SLIP: f64 = 0.75;
const MOST_FAULTS: usize = 500;

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    documents: &'a Documents,
    pub(super) node: &'a Tree,
    /// As written, for messages.
    pub(super) key: &'a str,
}

impl<'a> Value<'a> {
    pub(super) fn new(documents: &'a Documents, node: &'a Tree, key: &'a str) -> Self {
        Self { documents, node, key }
    }

    pub(super) fn place(self) -> Place {
        self.documents.place(self.node.span)
    }

    pub(super) fn error(self, message: impl Into<String>) -> Diagnostic {
        self.place().error(message)
    }

    pub(super) fn in_build(self) -> bool {
        self.documents.dialect(self.node.span) == Dialect::Game
    }

    pub(super) fn must_be(self, what: &str) -> Diagnostic {
        self.error(format!("`{}` must be {what}, not {}", self.key, self.node.describe()))
    }

    pub(super) fn text(self) -> Result<&'a str> {
        self.node.as_str().ok_or_else(|| self.must_be("text in quotes"))
    }

    /// A path with either slash, as written.
    pub(super) fn path(self) -> Result<PathBuf> {
        let text = self.text()?;
        if text.contains(char::is_control) {
            let error = self.error("in double quotes, a backslash in a path starts an escape");
            return Err(error.help("use forward slashes"));
        }
        Ok(text.replace('\\', "/").into())
    }

    /// The folder of the file that holds this value.
    pub(super) fn folder(self) -> PathBuf {
        self.place().source.path().parent().map(PathBuf::from).unwrap_or_default()
    }

    pub(super) fn flag(self) -> Result<bool> {
        self.node.as_bool().ok_or_else(|| self.must_be("true or false"))
    }

    pub(super) fn number(self, range: RangeInclusive<f64>) -> Result<f64> {
        let wanted = || format!("a number from {} to {}", range.start(), range.end());
        let number = self.node.as_f64().filter(|number| range.contains(number));
        number.ok_or_else(|| self.must_be(&wanted()))
    }

    pub(super) fn whole(self, range: RangeInclusive<i32>) -> Result<i32> {
        let wanted = || format!("a whole number from {} to {}", range.start(), range.end());
        let number = self.node.as_i64().and_then(|number| i32::try_from(number).ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| self.must_be(&wanted()))
    }

    /// The items of a list. Outside a build, a lone value is a list of one.
    pub(super) fn items(self) -> Result<Vec<Self>> {
        match &self.node.value {
            Json::Array(items) => Ok(items.iter().map(|node| Self { node, ..self }).collect()),
            _ if self.in_build() => Err(self.must_be("a list")),
            _ => Ok(vec![self]),
        }
    }

    pub(super) fn fields(self) -> Result<Fields<'a>> {
        if !self.node.is_object() {
            return Err(self.must_be("a block of keys and values"));
        }
        Ok(Fields { value: self, asked: RefCell::default() })
    }

    /// The values of a block whose keys are the user's own.
    pub(super) fn entries(self) -> Result<Vec<Self>> {
        self.fields()?;
        Ok(self.node.written_members().iter().map(|member| self.of(member)).collect())
    }

    fn of(self, member: &'a Member<'static>) -> Self {
        Self { node: &member.node, key: &member.key, ..self }
    }

    /// Whether this is text that spells `name`, as exactly as its file must.
    pub(super) fn spells(self, name: &str) -> bool {
        let same = |text| if self.in_build() { text == name } else { loosely_equal(text, name) };
        self.node.as_str().is_some_and(same)
    }

    pub(super) fn find<T: Copy>(self, choices: &[(&str, T)]) -> Option<T> {
        choices.iter().find(|(name, _)| self.spells(name)).map(|&(_, choice)| choice)
    }

    pub(super) fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Result<T> {
        let names = choices.iter().map(|(name, _)| name);
        self.find(choices).ok_or_else(|| self.must_be(&suggest::either(names)))
    }

    pub(super) fn named<T: Named>(self) -> Result<T> {
        self.choice(&choices_of())
    }
}

pub(super) fn choices_of<T: Named>() -> Vec<(&'static str, T)> {
    T::ALL.iter().map(|&value| (value.name(), value)).collect()
}

/// A block that remembers which keys were asked for, so that it can report the rest.
pub(super) struct Fields<'a> {
    pub(super) value: Value<'a>,
    asked: RefCell<Vec<Key>>,
}

impl<'a> Fields<'a> {
    fn is(&self, member: &Member, key: Key) -> bool {
        let mut spellings = key.split('|');
        match self.value.documents.dialect(member.key_span) {
            Dialect::Game => spellings.next() == Some(&member.key),
            Dialect::Own => spellings.any(|spelling| loosely_equal(spelling, &member.key)),
        }
    }

    /// A value of `null` counts as none.
    pub(super) fn get(&self, key: Key) -> Option<Value<'a>> {
        self.asked.borrow_mut().push(key);
        let member = self.value.node.written_members().iter().rfind(|member| self.is(member, key));
        member.filter(|member| !member.node.is_null()).map(|member| self.value.of(member))
    }

    /// A key of ours, which a build cannot use.
    pub(super) fn get_own(&self, key: Key) -> Option<Value<'a>> {
        if self.value.in_build() { None } else { self.get(key) }
    }

    pub(super) fn need(&self, key: Key) -> Result<Value<'a>> {
        self.get(key).ok_or_else(|| {
            let wanted = self.spelling(key);
            let error = self.value.error(format!("`{wanted}` is missing"));
            let written = self.value.node.written_members().iter().map(|member| &member.key);
            match written.filter(|it| !self.was_asked(it)).find(|it| is_slip(it, wanted)) {
                Some(slip) => error.help(format!("is `{slip}` meant to be `{wanted}`?")),
                None => error.help("add it to this block"),
            }
        })
    }

    pub(super) fn list(&self, key: Key) -> Result<Vec<Value<'a>>> {
        self.get(key).map_or(Ok(Vec::new()), Value::items)
    }

    pub(super) fn flag(&self, key: Key, default: bool) -> Result<bool> {
        self.get(key).map_or(Ok(default), Value::flag)
    }

    /// A number of units, rounds or phases. One below 0 means what 0 does.
    pub(super) fn count(&self, key: Key, default: u32) -> Result<u32> {
        let count = |value: Value| Ok(value.whole(-1_000_000..=1_000_000)?.max(0) as u32);
        self.get(key).map_or(Ok(default), count)
    }

    /// Keys that are in order here, and have no bearing on a fight.
    pub(super) fn accept(&self, keys: &[Key]) {
        self.asked.borrow_mut().extend(keys);
    }

    fn was_asked(&self, written: &str) -> bool {
        self.asked.borrow().iter().any(|key| key.split('|').any(|known| known == written))
    }

    fn spelling(&self, key: Key) -> &'static str {
        let toml = self.value.place().source.path().extension().is_none_or(|end| end == "toml");
        let mut spellings = key.split('|');
        let spelling = if toml { spellings.next_back() } else { spellings.next() };
        spelling.unwrap_or(key)
    }

    /// Reports the keys that nothing asked for. The game ignores those in a build, and builds use
    /// that for notes, so there only a likely slip is reported.
    pub(super) fn finish(&self, warnings: &mut Warnings) -> Result<()> {
        let asked = self.asked.borrow();
        let members = self.value.node.written_members();
        for (index, member) in members.iter().enumerate() {
            let (written, place) = (&member.key, self.value.documents.place(member.key_span));
            let in_build = self.value.documents.dialect(member.key_span) == Dialect::Game;
            if let Some(key) = asked.iter().find(|key| self.is(member, key)) {
                if !in_build && members[..index].iter().any(|earlier| self.is(earlier, key)) {
                    let message = format!("`{written}` sets what an earlier key of this block set");
                    return Err(place.error(message).help("keep one of the two"));
                }
            } else if in_build {
                if let Some(meant) = slip_for(member, &asked) {
                    let warning = place.warning(format!("Mission Control ignores `{written}`"));
                    warnings.push(warning.help(format!("did you mean `{meant}`?")));
                    within_limit(warnings, self.value)?;
                }
            } else if !is_note(written) {
                let known = asked.iter().map(|key| self.spelling(key));
                let error = place.error(format!("`{written}` is not a key here"));
                return Err(match suggest::did_you_mean(written, known.clone()) {
                    Some(nearest) => error.help(nearest),
                    None => error.help(format!("use {}", suggest::either(known))),
                });
            }
        }
        Ok(())
    }
}

/// Gives up on a file whose warnings nobody would read.
pub(super) fn within_limit(warnings: &Warnings, latest: Value) -> Result<()> {
    if warnings.len() > MOST_FAULTS {
        let error = latest.error(format!("there are more than {MOST_FAULTS} faults up to here"));
        return Err(error.help(format!("the first is {}", warnings[0].brief())));
    }
    Ok(())
}

fn is_note(key: &str) -> bool {
    key.starts_with("Comment") || key.ends_with("Hint") || loosely_equal(key, "Description")
}

fn slip_for(member: &Member, asked: &[Key]) -> Option<&'static str> {
    let says_nothing = member.node.is_array() && member.node.items().is_empty();
    if says_nothing || is_note(&member.key) {
        return None;
    }
    let mut known = asked.iter().filter_map(|key| key.split('|').next());
    known.find(|key| is_slip(&member.key, key))
}

fn is_slip(written: &str, key: &str) -> bool {
    written.len() <= 2 * key.len()
        && strsim::normalized_damerau_levenshtein(&written.to_lowercase(), &key.to_lowercase())
            >= SLIP
}
