//! The definitions of some kinds, read in parallel and found by id.

use std::collections::HashMap;

use rayon::prelude::*;

use super::Kind;
use super::field::Field;
use super::library::{Base, Library, Reading, Stack};
use crate::{Diagnostic, Digest, Place, Result};

/// What reading leaves behind, besides the definitions.
#[derive(Default)]
pub(super) struct Ledger {
    pub(super) digests: Vec<Digest>,
    pub(super) findings: Vec<Diagnostic>,
    /// The fault in each file that does not load.
    pub(super) broken: Vec<Diagnostic>,
    /// Ids that are only patched, so that the built-in catalogue stands in for their files.
    pub(super) on_built_in: Vec<String>,
}

pub(super) struct Index<'a, T> {
    pub(super) entries: Vec<(&'a Stack, Base, Result<T>)>,
    /// By id in lower case.
    places: HashMap<String, usize>,
}

impl<'a, T: Send> Index<'a, T> {
    pub(super) fn read(
        library: &'a Library,
        kinds: &[Kind],
        ledger: &mut Ledger,
        read: impl Fn(Field, (&Stack, Base)) -> Result<T> + Sync,
    ) -> Self {
        let stacks: Vec<_> = library.stacks().filter(|stack| kinds.contains(&stack.kind)).collect();
        let read = |stack: &&Stack| stack.read(|root, base| read(root, (stack, base)));
        let readings: Vec<_> = stacks.par_iter().map(read).collect();
        let mut index = Self { entries: Vec::new(), places: HashMap::new() };
        for (stack, Reading { value, base, digest, findings }) in stacks.into_iter().zip(readings) {
            if stack.has_files() {
                ledger.digests.push(digest);
                ledger.findings.extend(findings);
                // Packs patch many a file of an expansion that the user may not have.
                let faults =
                    if base == Base::Missing { &mut ledger.findings } else { &mut ledger.broken };
                faults.extend(value.as_ref().err().cloned());
                let stands_in = base == Base::BuiltIn && stack.kind != Kind::Constants;
                ledger.on_built_in.extend(stands_in.then(|| stack.id.clone()));
            }
            index.places.insert(stack.id.to_ascii_lowercase(), index.entries.len());
            index.entries.push((stack, base, value));
        }
        index
    }
}

impl<T> Index<'_, T> {
    pub(super) fn get(&self, id: &str) -> Option<&Result<T>> {
        self.places.get(&id.to_ascii_lowercase()).map(|&place| &self.entries[place].2)
    }

    /// The definition that a file names at that place.
    pub(super) fn need(&self, id: &str, place: &Place) -> Result<&T> {
        self.get(id).ok_or_else(|| lacks(&[id], place))?.as_ref().map_err(Diagnostic::clone)
    }
}

pub(super) fn lacks(ids: &[&str], place: &Place) -> Diagnostic {
    place
        .error(format!("the data lacks `{}`", ids.join("`, `")))
        .help("check the id, or add the folder that defines it")
}
