//! The warnings about some data, and which of them bear on a run.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lancesim_rules::{Matchup, Unit};

use super::library::{Provenance, Stack};
use super::{Kind, folders};
use crate::mod_json::HOMES;
use crate::{Diagnostic, Digest, Severity, Warnings, walk};

#[derive(Debug, Default)]
pub(crate) struct Findings {
    /// These may bear on any unit.
    pub(super) general: Warnings,
    /// These bear on none that loads.
    pub(super) unrelated: Warnings,
    /// Names the units that do not load, which only a draw misses.
    pub(super) undrawn: Option<Diagnostic>,
    /// Names the mods that can change a fight, and are not read.
    pub(super) left_out: Option<Diagnostic>,
    /// By settings file: the combat keys that are not read.
    pub(super) unread_settings: BTreeMap<String, Vec<String>>,
    /// By id in lower case.
    definitions: BTreeMap<String, Definition>,
    /// Of each file that was read.
    pub(super) digests: Vec<Digest>,
}

#[derive(Debug, Default)]
pub(super) struct Definition {
    pub(super) warnings: Vec<Diagnostic>,
    /// The ids of other definitions that it is built from, a unit's parts aside.
    pub(super) needs: Vec<String>,
    files: Vec<(PathBuf, Kind)>,
}

impl Findings {
    pub(super) fn about(&mut self, id: &str) -> &mut Definition {
        self.definitions.entry(id.to_ascii_lowercase()).or_default()
    }

    pub(super) fn record(&mut self, stack: &Stack, mut from: Provenance) {
        self.digests.push(Digest::of(&from.digests));
        if stack.kind.is_settings() {
            self.general.extend(std::mem::take(&mut from.warnings));
        }
        let definition = self.about(&stack.id);
        definition.warnings.extend(from.warnings);
        definition.files.extend(from.files.into_iter().map(|file| (file, stack.kind)));
    }

    /// Makes a definition's warnings those of every run. `instead` is what holds if it is broken.
    pub(super) fn bear_on_all(&mut self, id: &str, instead: Option<&str>) {
        let warnings = std::mem::take(&mut self.about(id).warnings).into_iter();
        self.general.extend(warnings.map(|it| instead.into_iter().fold(it, Diagnostic::help)));
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Diagnostic> {
        let own = self.definitions.values().flat_map(|it| &it.warnings);
        self.general.iter().chain(own).chain(self.unrelated.iter())
    }

    /// What every command shows, whatever it fields.
    pub(super) fn for_any_command(&self) -> Warnings {
        let more =
            "only the data's warnings that bear on this are shown; `lancesim check` lists them all";
        let has_more = self.all().nth(self.general.len()).is_some();
        let more = has_more.then(|| Diagnostic::warning(more).with_severity(Severity::Note));
        self.general.iter().cloned().chain(more).map(|it| it.in_background(true)).collect()
    }

    /// The warnings about the files that these units are built from.
    pub(crate) fn for_units(&self, units: &[&Unit], are_drawn: bool) -> Vec<Diagnostic> {
        let used = self.used_by(units.iter().copied());
        let own = used.iter().flat_map(|&id| &self.definitions[id].warnings);
        let all = self.undrawn.iter().filter(|_| are_drawn).chain(own);
        all.map(|it| it.clone().in_background(true)).chain(self.left_out.clone()).collect()
    }

    /// The ids, in lower case, of the definitions that these units are built from.
    pub(crate) fn used_by<'a>(
        &'a self,
        units: impl Iterator<Item = &'a Unit>,
    ) -> BTreeSet<&'a str> {
        let ids = units.flat_map(|unit| unit.parts.iter().map(|it| &it.part.id).chain([&unit.id]));
        let mut waiting = Vec::from_iter(BTreeSet::from_iter(ids));
        let mut used = BTreeSet::new();
        while let Some(id) = waiting.pop() {
            if let Some((id, definition)) = self.definitions.get_key_value(&id.to_ascii_lowercase())
                && used.insert(id.as_str())
            {
                waiting.extend(&definition.needs);
            }
        }
        used
    }

    /// Brings forward every warning about a variant's own folders. If it plays as its baseline
    /// does, says of each file in them why.
    pub(crate) fn for_variant(
        &self,
        folders: &[PathBuf],
        [baseline, variant]: [&Matchup; 2],
        warnings: &mut Warnings,
    ) {
        if folders.is_empty() {
            return;
        }
        let is_own = |it: &&Diagnostic| {
            it.path().is_some_and(|path| folders.iter().any(|folder| path.starts_with(folder)))
        };
        let own: Vec<_> = warnings.iter().chain(self.all()).filter(is_own).cloned().collect();
        let changes_nothing = as_played(baseline) == as_played(variant);
        let members = variant.lances.iter().flat_map(|lance| &lance.members);
        let used = self.used_by(members.map(|member| &*member.unit));
        let mut is_used = HashMap::<&Path, bool>::new();
        for (id, definition) in &self.definitions {
            for (file, kind) in &definition.files {
                *is_used.entry(file).or_default() |=
                    used.contains(id.as_str()) || !kind.is_of_units();
            }
        }
        // A warning at a line of the file, or that it patches nothing, is reason enough.
        let faults = own.iter().filter(|it| it.line().is_some()).chain(self.general.iter());
        let at_fault = BTreeSet::from_iter(faults.filter_map(Diagnostic::path));
        let warned_of = BTreeSet::from_iter(own.iter().filter_map(Diagnostic::path));
        warnings.extend(own.iter().map(|it| it.clone().in_background(false)));
        for folder in folders {
            // Mods hold many files that are not read.
            let is_loose = !super::is_mods_folder(folder) && folders::installed(folder).is_empty();
            for file in walk::files(folder, usize::MAX, may_be_json).unwrap_or_default() {
                let (message, help) = match is_used.get(&*file) {
                    _ if at_fault.contains(&*file) => continue,
                    None if warned_of.contains(&*file) => continue,
                    None if is_loose => NOT_READ,
                    _ if !changes_nothing || file.ends_with("mod.json") => continue,
                    None if HOMES.iter().any(|home| file.ends_with(home.file)) => NO_EFFECT,
                    None => NOT_LOADED,
                    Some(false) => NOT_FIELDED,
                    Some(true) => NO_EFFECT,
                };
                warnings.push(Diagnostic::warning(message).in_file(file).help(help));
            }
        }
    }
}

const NOT_READ: (&str, &str) = (
    "this file is not read",
    "name it as the definition that it changes, ending in .json; of two whole definitions, the later counts",
);
const NOT_LOADED: (&str, &str) = (
    "this file changes no definition",
    "check that an enabled mod's `Manifest` lists it, and that no later mod replaces it",
);
const NOT_FIELDED: (&str, &str) =
    ("this file changes nothing, as no fielded unit uses it", "field a unit that does");
const NO_EFFECT: (&str, &str) = (
    "this file changes nothing that is played",
    "its values are the baseline's, are not modelled, or are hidden by a later file, `[set]` or --set",
);

/// Notepad saves `x.json` as `x.json.txt`.
fn may_be_json(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().contains(".json"))
}

/// Without what cannot change a duel.
fn as_played(matchup: &Matchup) -> Matchup {
    let mut bare = matchup.clone();
    for member in bare.lances.iter_mut().flat_map(|lance| &mut lance.members) {
        member.unit = Arc::new(member.unit.as_played());
    }
    bare
}
