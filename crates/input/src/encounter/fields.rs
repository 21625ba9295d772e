//! Reads the blocks of an encounter, each as strictly as its file calls for.
//!
//! A build is read as Mission Control reads it: spelling is exact, and what it skips is only a
//! warning. In files written for lancesim, case and underscores are free and every slip is an error.

use std::cell::RefCell;

use lancesim_rules::Named;

use crate::suggest::{self, is_slip};
use crate::tree::{Dialect, Node};
use crate::{Result, Warnings};

/// The spellings of one key, parted by `|`. Mission Control's is first, and a build may use no
/// other. The last is the one that the manual gives for TOML.
pub(super) type Key = &'static str;

const MOST_FAULTS: usize = 500;

/// Whether two names differ only in case and underscores, as `TriggerOn` and `trigger_on` do.
pub(super) fn loosely_equal(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}

impl Node {
    pub(super) fn in_build(&self) -> bool {
        self.dialect == Dialect::Build
    }

    /// The items of a list. Outside a build, a lone value is a list of one.
    pub(super) fn each(&self) -> Result<&[Self]> {
        match self.is_array() {
            true => Ok(self.items()),
            false if self.in_build() => Err(self.must_be("a list")),
            false => Ok(std::slice::from_ref(self)),
        }
    }

    pub(super) fn fields(&self) -> Result<Fields<'_>> {
        self.table().map(|_| Fields { value: self, asked: RefCell::default() })
    }

    /// Whether this is text that spells `name`, as exactly as its file must.
    pub(super) fn spells(&self, name: &str) -> bool {
        let same = |text| if self.in_build() { text == name } else { loosely_equal(text, name) };
        self.as_str().is_some_and(same)
    }

    pub(super) fn find<T: Copy>(&self, choices: &[(&str, T)]) -> Option<T> {
        choices.iter().find(|(name, _)| self.spells(name)).map(|&(_, choice)| choice)
    }

    pub(super) fn one_of<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let names = choices.iter().map(|(name, _)| name);
        self.find(choices).ok_or_else(|| self.must_be(suggest::either(names)))
    }

    pub(super) fn named<T: Named>(&self) -> Result<T> {
        self.one_of(&choices_of())
    }
}

pub(super) fn choices_of<T: Named>() -> Vec<(&'static str, T)> {
    T::ALL.iter().map(|&value| (value.name(), value)).collect()
}

/// A block that remembers which keys were asked for, so that it can report the rest.
pub(super) struct Fields<'a> {
    pub(super) value: &'a Node,
    asked: RefCell<Vec<Key>>,
}

impl<'a> Fields<'a> {
    fn is(&self, member: &Node, key: Key) -> bool {
        let mut spellings = key.split('|');
        if member.in_build() {
            return spellings.next() == Some(member.name());
        }
        spellings.any(|spelling| loosely_equal(spelling, member.name()))
    }

    /// A value of `null` counts as none.
    pub(super) fn get(&self, key: Key) -> Option<&'a Node> {
        self.asked.borrow_mut().push(key);
        let member = self.value.written_members().iter().rfind(|member| self.is(member, key));
        member.filter(|member| !member.is_null())
    }

    /// A key of ours, which a build cannot use.
    pub(super) fn get_own(&self, key: Key) -> Option<&'a Node> {
        if self.value.in_build() { None } else { self.get(key) }
    }

    pub(super) fn need(&self, key: Key) -> Result<&'a Node> {
        self.get(key).ok_or_else(|| {
            let wanted = self.spelling(key);
            let error = self.value.error(format!("`{wanted}` is missing"));
            let written = self.value.written_members().iter().map(Node::name);
            match written.filter(|it| !self.was_asked(it)).find(|it| is_slip(it, wanted)) {
                Some(slip) => error.help(format!("is `{slip}` meant to be `{wanted}`?")),
                None => error.help("add it to this block"),
            }
        })
    }

    pub(super) fn list(&self, key: Key) -> Result<&'a [Node]> {
        self.get(key).map_or(Ok(&[]), Node::each)
    }

    pub(super) fn flag(&self, key: Key, default: bool) -> Result<bool> {
        self.get(key).map_or(Ok(default), Node::boolean)
    }

    /// A number of units, rounds or phases. One below 0 means what 0 does.
    pub(super) fn count(&self, key: Key, default: u32) -> Result<u32> {
        let count = |value: &Node| Ok(value.whole(-1_000_000..=1_000_000)?.max(0) as u32);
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
        let toml = self.value.source().path().extension().is_none_or(|end| end == "toml");
        let mut spellings = key.split('|');
        let spelling = if toml { spellings.next_back() } else { spellings.next() };
        spelling.unwrap_or(key)
    }

    /// Reports the keys that nothing asked for. The game ignores those in a build, and builds use
    /// that for notes, so there only a likely slip is reported.
    pub(super) fn finish(&self, warnings: &mut Warnings) -> Result<()> {
        let asked = self.asked.borrow();
        let members = self.value.written_members();
        for (index, member) in members.iter().enumerate() {
            let (written, place) = (member.name(), member.name_place());
            let in_build = member.in_build();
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
pub(super) fn within_limit(warnings: &Warnings, latest: &Node) -> Result<()> {
    if warnings.len() > MOST_FAULTS {
        let error = latest.error(format!("there are more than {MOST_FAULTS} faults up to here"));
        return Err(error.help(format!("the first is {}", warnings[0].brief())));
    }
    Ok(())
}

fn is_note(key: &str) -> bool {
    key.starts_with("Comment") || key.ends_with("Hint") || loosely_equal(key, "Description")
}

fn slip_for(member: &Node, asked: &[Key]) -> Option<&'static str> {
    let says_nothing = member.is_array() && member.items().is_empty();
    if says_nothing || is_note(member.name()) {
        return None;
    }
    let mut known = asked.iter().filter_map(|key| key.split('|').next());
    known.find(|key| is_slip(member.name(), key))
}
