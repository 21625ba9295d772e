//! Finds things of one sort by id or by short name.

use std::collections::BTreeMap;

use crate::Diagnostic;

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
}

/// Only a broken definition has a place of its own; [`Diagnostic::or_at`] gives the others one.
impl From<LookupError> for Diagnostic {
    fn from(error: LookupError) -> Self {
        error.diagnostic
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Shelf<T> {
    sort: &'static str,
    /// By id in lower case.
    entries: BTreeMap<String, Entry<T>>,
}

#[derive(Clone, Debug)]
struct Entry<T> {
    id: String,
    name: Option<String>,
    value: Result<T, Diagnostic>,
}

impl<T> Shelf<T> {
    pub(crate) fn new(sort: &'static str) -> Self {
        Self { sort, entries: BTreeMap::new() }
    }

    /// Replaces whatever has that id.
    pub(crate) fn put(&mut self, id: &str, name: Option<&str>, value: Result<T, Diagnostic>) {
        let entry = Entry { id: id.into(), name: name.map(String::from), value };
        self.entries.insert(id.to_ascii_lowercase(), entry);
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        self.entries.values().filter_map(|entry| entry.value.as_ref().ok())
    }

    pub(crate) fn find(&self, name: &str) -> Result<&T, LookupError> {
        let name = name.trim();
        let entry = match self.entries.get(&name.to_ascii_lowercase()) {
            Some(entry) => entry,
            None => self.named(name)?,
        };
        let broken = |why: &Diagnostic| LookupError { unknown: false, diagnostic: why.clone() };
        entry.value.as_ref().map_err(broken)
    }

    fn named(&self, name: &str) -> Result<&Entry<T>, LookupError> {
        let fits = |own: &String| own.eq_ignore_ascii_case(name);
        let found: Vec<_> =
            self.entries.values().filter(|entry| entry.name.as_ref().is_some_and(fits)).collect();
        let diagnostic = match found[..] {
            [entry] => return Ok(entry),
            [] => {
                let names = self.entries.values().flat_map(|entry| &entry.name);
                let ids = self.entries.values().map(|entry| &entry.id);
                Diagnostic::error(format!("there is no {} called `{name}`", self.sort))
                    .suggest(name, names.chain(ids))
            }
            _ => {
                let ids: Vec<_> = found.iter().map(|entry| format!("`{}`", entry.id)).collect();
                Diagnostic::error(format!("`{name}` could be {}", ids.join(" or ")))
                    .help("name it by its id")
            }
        };
        Err(LookupError { unknown: found.is_empty(), diagnostic })
    }
}
