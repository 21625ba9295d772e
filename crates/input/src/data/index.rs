//! The definitions of some kinds, read in parallel and found by id.

use std::collections::HashMap;

use rayon::prelude::*;

use super::Kind;
use super::findings::Findings;
use super::format::Reference;
use super::library::{Base, Library, Provenance, Stack};
use super::mods::cbtbe;
use crate::tree::Node;
use crate::{Diagnostic, Place, Result, Severity};

/// Misnamed files of one kind that are offered the nearest id, which is slow to find.
const MOST_SUGGESTIONS: usize = 20;

pub(super) struct Index<'a, T> {
    pub(super) entries: Vec<(&'a Stack, Base, Result<T>)>,
    /// By id in lower case.
    places: HashMap<String, usize>,
}

impl<'a, T: Send> Index<'a, T> {
    pub(super) fn read(
        library: &'a Library,
        kinds: &[Kind],
        findings: &mut Findings,
        read: impl Fn(&Node, &Stack, &mut Provenance) -> Result<T> + Sync,
    ) -> Self {
        let stacks: Vec<_> = library.stacks().filter(|stack| kinds.contains(&stack.kind)).collect();
        let read = |stack: &&Stack| {
            let mut own_id = None;
            let (value, from) = stack.read(|root, from| {
                own_id = root.at("Description.Id").and_then(|id| id.read::<Reference>().ok());
                if stack.kind.unit().is_none() {
                    cbtbe::check_stat_names(root, &mut from.warnings);
                }
                read(root, stack, from)
            });
            (value, from, own_id)
        };
        let readings: Vec<_> = stacks.par_iter().map(read).collect();
        let mut index = Self { entries: Vec::new(), places: HashMap::new() };
        let mut suggestions = 0..MOST_SUGGESTIONS;
        for (&stack, (value, mut from, own_id)) in stacks.iter().zip(readings) {
            let is_named =
                own_id.as_ref().is_some_and(|id| id.value.eq_ignore_ascii_case(&stack.id));
            if let Some(Reference { value: id, place }) =
                own_id.filter(|id| !is_named && library.has(&id.value, stack.kind))
            {
                let message = format!(
                    "this file is named `{}`, so it does not replace `{id}`, whose `Id` it has",
                    stack.id
                );
                let help = "the game goes by the file's name; rename the file, or give it an `Id` of its own";
                findings.about(&id).warnings.push(place.warning(message).help(help));
            }
            let is_new = is_named && stack.starts_loose();
            let base = from.base;
            if base == Base::Missing && !is_new && !stack.kind.has_no_hallmarks() {
                let warning = patches_nothing(stack, &from, value.as_ref().err());
                if stack.starts_loose() && suggestions.next().is_some() {
                    let others = stacks.iter().map(|it| &it.id).filter(|id| **id != stack.id);
                    findings.general.push(warning.suggest(&stack.id, others));
                } else {
                    from.warnings.push(warning);
                }
                if value.is_err() {
                    findings.record(stack, from);
                    continue;
                }
            }
            if stack.has_files() {
                let fault = value.as_ref().err().cloned();
                from.warnings.extend(fault.map(|fault| fault.with_severity(Severity::Warning)));
                from.warnings.extend((base == Base::BuiltIn).then(|| stands_in(stack, &from)));
                findings.record(stack, from);
            }
            index.places.insert(stack.id.to_ascii_lowercase(), index.entries.len());
            index.entries.push((stack, base, value));
        }
        index
    }
}

/// Packs patch many a file of an expansion that the user may not have.
fn patches_nothing(stack: &Stack, from: &Provenance, fault: Option<&Diagnostic>) -> Diagnostic {
    let warning =
        Diagnostic::warning(format!("this file patches nothing: the data has no `{}`", stack.id));
    warning
        .in_file(&from.files[0])
        .help("check its name, or first give the folder that defines it")
        .help(match fault {
            Some(fault) => {
                format!("it is left out, being no whole definition: {}", fault.message())
            }
            None => "until then, it is read as a whole definition".to_owned(),
        })
}

fn stands_in(stack: &Stack, from: &Provenance) -> Diagnostic {
    let message = format!(
        "the data only patches `{}`, so the built-in catalogue stands in for its file",
        stack.id
    );
    let help = "to use your own game's numbers, give its data folder first";
    Diagnostic::warning(message).in_file(&from.files[0]).help(help)
}

impl<T> Index<'_, T> {
    pub(super) fn get(&self, id: &str) -> Option<&Result<T>> {
        self.places.get(&id.to_ascii_lowercase()).map(|&place| &self.entries[place].2)
    }

    /// Those that load, with their ids.
    pub(super) fn sound(&self) -> impl Iterator<Item = (&str, &T)> {
        self.entries.iter().filter_map(|(stack, _, value)| Some((&*stack.id, value.as_ref().ok()?)))
    }

    pub(super) fn need(&self, named: &Reference) -> Result<&T> {
        let found = self.get(&named.value).ok_or_else(|| lacks(&[&named.value], &named.place))?;
        found.as_ref().map_err(Diagnostic::clone)
    }
}

pub(super) fn lacks(ids: &[&str], place: &Place) -> Diagnostic {
    place
        .error(format!("the data lacks `{}`", ids.join("`, `")))
        .help("check the id, or add the folder that defines it")
}
