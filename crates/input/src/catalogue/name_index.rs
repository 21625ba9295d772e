//! Finds things of one sort by id or by short name.

use std::collections::BTreeMap;

use crate::{Diagnostic, suggest};

/// Why a name leads to nothing that can be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{diagnostic}")]
pub struct LookupError {
    unknown: bool,
    diagnostic: Diagnostic,
}

impl LookupError {
    /// Nothing has that name. Otherwise it is ambiguous, or its definition is broken.
    pub fn is_unknown(&self) -> bool {
        self.unknown
    }

    pub(super) fn broken(why: &Diagnostic) -> Self {
        Self { unknown: false, diagnostic: why.clone() }
    }
}

/// Only a broken definition has a place of its own.
impl From<LookupError> for Diagnostic {
    fn from(error: LookupError) -> Self {
        error.diagnostic
    }
}

/// An entry's claim to its short name and to a place in lists, the strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Precedence {
    First,
    /// It gives up its short name to an entry that comes first.
    Yielding,
    /// It gives way to all above.
    Special,
    /// It also stays out of lists and draws.
    Unlisted,
}

#[derive(Clone, Debug)]
pub(crate) struct NameIndex<T> {
    sort: &'static str,
    /// By id in lower case.
    entries: BTreeMap<String, Entry<T>>,
}

#[derive(Clone, Debug)]
struct Entry<T> {
    id: String,
    name: Option<String>,
    precedence: Precedence,
    value: Result<T, Diagnostic>,
}

impl<T> NameIndex<T> {
    pub(crate) fn new(sort: &'static str) -> Self {
        Self { sort, entries: BTreeMap::new() }
    }

    /// Replaces whatever has that id.
    pub(crate) fn put(
        &mut self,
        id: &str,
        name: Option<&str>,
        precedence: Precedence,
        value: Result<T, Diagnostic>,
    ) {
        let entry = Entry { id: id.into(), name: name.map(String::from), precedence, value };
        self.entries.insert(id.to_ascii_lowercase(), entry);
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        self.listed().map(|(_, value)| value)
    }

    /// All that load and are not unlisted, with their ids.
    pub(crate) fn listed(&self) -> impl Iterator<Item = (&str, &T)> {
        let listed = self.entries.values().filter(|entry| entry.precedence != Precedence::Unlisted);
        listed.filter_map(|entry| Some((entry.id.as_str(), entry.value.as_ref().ok()?)))
    }

    /// By id alone, and only if it loads.
    pub(crate) fn get(&self, id: &str) -> Option<&T> {
        self.entries.get(&id.to_ascii_lowercase())?.value.as_ref().ok()
    }

    /// The entries of the highest precedence that have this short name.
    pub(crate) fn namesakes(&self, name: &str) -> impl Iterator<Item = &T> {
        self.claimants(name).into_iter().filter_map(|entry| entry.value.as_ref().ok())
    }

    fn claimants(&self, name: &str) -> Vec<&Entry<T>> {
        let fits = |entry: &&Entry<T>| {
            entry.name.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(name))
        };
        let mut found: Vec<_> = self.entries.values().filter(fits).collect();
        let strongest = found.iter().map(|entry| entry.precedence).min();
        found.retain(|entry| Some(entry.precedence) == strongest);
        found
    }

    pub(crate) fn find(&self, name: &str) -> Result<&T, LookupError> {
        let name = name.trim();
        let entry = match self.entries.get(&name.to_ascii_lowercase()) {
            Some(entry) => entry,
            None => self.named(name)?,
        };
        entry.value.as_ref().map_err(LookupError::broken)
    }

    fn named(&self, name: &str) -> Result<&Entry<T>, LookupError> {
        let found = self.claimants(name);
        let diagnostic = match found[..] {
            [entry] => return Ok(entry),
            [] => {
                let names = self.entries.values().flat_map(|entry| &entry.name);
                let ids = self.entries.values().map(|entry| &entry.id);
                Diagnostic::error(format!("there is no {} called `{name}`", self.sort))
                    .suggest(name, names.chain(ids))
            }
            _ => {
                let ids = suggest::either(found.iter().map(|entry| &entry.id));
                Diagnostic::error(format!("`{name}` could be {ids}")).help("name it by its id")
            }
        };
        Err(LookupError { unknown: found.is_empty(), diagnostic })
    }
}
