//! What loaded, what did not, and what is not modelled.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt;
use std::sync::Arc;

use lancesim_rules::{Named, Unit, UnitKind};

use super::findings::Findings;
use super::game::effects::Coverage;
use super::mods::combat::{CombatMod, Extent};
use crate::catalogue::Catalogue;
use crate::words::{counted, plural, some_of};
use crate::{Diagnostic, Severity, Warnings};

/// A unit that does not load.
#[derive(Clone, Debug)]
pub struct Failure {
    pub id: String,
    pub kind: UnitKind,
    pub why: Diagnostic,
}

impl DataReport {
    pub(super) fn warn_of_failures(&self, findings: &mut Findings) {
        findings.unrelated.extend(self.failures.iter().map(|failure| as_warning(&failure.why)));
        let ids = Vec::from_iter(self.failures.iter().map(|it| &it.id));
        let message = format!("these units do not load, so no draw has them: {}", some_of(&ids, 3));
        findings.undrawn = (!ids.is_empty()).then(|| Diagnostic::warning(message));
    }

    pub(super) fn mods_left_out(&self) -> Option<Diagnostic> {
        let unread = self.combat_mods.iter().filter(|it| it.extent == Extent::NotRead);
        let names = Vec::from_iter(unread.map(|it| it.name.as_str()));
        let message =
            format!("these mods can change a fight, and are left out: {}", names.join(", "));
        (!names.is_empty()).then(|| Diagnostic::warning(message).with_severity(Severity::Note))
    }

    /// Adds what is too slow to find out for every command.
    pub(super) fn completed(&self, catalogue: &Catalogue) -> Self {
        let mut findings = Warnings::from_iter(catalogue.findings.all().cloned());
        let lances = catalogue.lances.values().map(|lance| lance.resolve(catalogue));
        let (sound, broken): (Vec<_>, Vec<_>) = lances.partition(|lance| lance.is_ok());
        findings.extend(
            broken.iter().filter_map(|lance| lance.as_ref().err()).map(|why| {
                as_warning(why).help("a scenario cannot name the lance that needs this")
            }),
        );
        let loaded = [UnitKind::Mech, UnitKind::Vehicle, UnitKind::Turret]
            .map(|kind| (kind, self.units.iter().filter(|unit| unit.kind == kind).count()));
        let (pilots, lances) = (catalogue.pilots.values().count(), sound.len());
        let (of_masks, findings) = (catalogue.masks.unmodelled(None), findings.to_vec());
        Self { loaded: loaded.into(), pilots, lances, of_masks, findings, ..self.clone() }
    }
}

fn as_warning(error: &Diagnostic) -> Diagnostic {
    error.clone().with_severity(Severity::Warning)
}

/// What `lancesim check --data` finds. It displays as a page of text, without the findings.
#[derive(Clone, Debug, Default)]
pub struct DataReport {
    pub mods: usize,
    /// How many of the data's units of each kind load.
    pub loaded: Vec<(UnitKind, usize)>,
    pilots: usize,
    lances: usize,
    pub failures: Vec<Failure>,
    /// Those of the data that load.
    pub(super) units: Vec<Arc<Unit>>,
    /// Stat effects, counted once for each use in an equipment file.
    pub by_definition: Coverage,
    /// Stat effects, counted once for each time that a unit mounts them.
    pub by_mount: Coverage,
    /// What is not modelled of the ground and the biomes.
    of_masks: Vec<String>,
    /// Combat constants that mods set, but which no key reads.
    pub unread_constants: Vec<String>,
    pub(super) squads: usize,
    pub(super) combat_mods: Vec<CombatMod>,
    pub(crate) unread_settings: BTreeMap<String, Vec<String>>,
    /// Warnings, each with its file and line.
    pub findings: Vec<Diagnostic>,
}

impl fmt::Display for DataReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mechs = Vec::from_iter(self.units.iter().filter(|unit| unit.kind == UnitKind::Mech));
        if !mechs.is_empty() {
            let whole = mechs.iter().filter(|unit| notes(unit).is_empty()).count();
            // Rounded down, so that 100 % means all.
            let share = (1000 * whole / mechs.len()) as f64 / 10.0;
            let all = counted(mechs.len(), "mech");
            writeln!(
                f,
                "{share:.1} % of mechs carry nothing that is not modelled: {whole} of {all}\n"
            )?;
        }
        writeln!(f, "Loaded")?;
        for &(kind, loaded) in &self.loaded {
            let failed = self.failures.iter().filter(|failure| failure.kind == kind).count();
            writeln!(f, "{loaded:>7} of {}", counted(loaded + failed, kind.name()))?;
        }
        for (count, what) in [(self.pilots, "pilot"), (self.lances, "lance"), (self.mods, "mod")] {
            writeln!(f, "{count:>7} {what}{}", plural(count))?;
        }
        if self.squads > 0 {
            writeln!(
                f,
                "{:>7} battle armour squad{}, left out of lists and draws",
                self.squads,
                plural(self.squads)
            )?;
        }
        if !self.combat_mods.is_empty() {
            writeln!(f, "\nMods that can change a fight")?;
        }
        for CombatMod { name, extent, left_out } in &self.combat_mods {
            let lacks = ["", ", without ", ": "][*extent as usize];
            writeln!(f, "  {:<16} {name}{lacks}{left_out}", extent.name())?;
        }
        if !self.failures.is_empty() {
            writeln!(f, "\nUnits that do not load")?;
        }
        for failure in &self.failures {
            writeln!(f, "  {}: {}", failure.id, failure.why.brief())?;
        }
        let counts = [(self.by_definition, "in equipment files"), (self.by_mount, "on units")];
        for (place, (coverage, scope)) in counts.into_iter().enumerate() {
            let Some(share) = coverage.share() else { continue };
            if place == 0 {
                writeln!(f, "\nCombat stat effects that are modelled")?;
            }
            writeln!(
                f,
                "{:>7.1} % of {} uses {scope}, besides {} with no part in a duel",
                share * 100.0,
                coverage.modelled + coverage.unmodelled,
                coverage.outside_a_duel
            )?;
        }
        let unmodelled = carriers(carried(self.units.iter().map(Arc::as_ref)));
        if !unmodelled.is_empty() {
            writeln!(f, "\nNot modelled, with the number of units that carry it")?;
        }
        for (effect, units) in &unmodelled {
            writeln!(f, "{:>7} {effect}", units.len())?;
        }
        if !self.of_masks.is_empty() {
            writeln!(f, "\nNot modelled of the ground and the biomes")?;
        }
        self.of_masks.iter().try_for_each(|note| writeln!(f, "  {note}"))?;
        for (file, keys) in self.unread_settings.iter().filter(|it| !it.1.is_empty()) {
            writeln!(f, "\nCombat keys of {file} that are not read")?;
            keys.iter().try_for_each(|key| writeln!(f, "  {key}"))?;
        }
        if !self.unread_constants.is_empty() {
            writeln!(f, "\nCombat constants that are patched, but not read")?;
        }
        self.unread_constants.iter().try_for_each(|name| writeln!(f, "  {name}"))
    }
}

/// What a unit and its parts do in the game but not here.
pub fn notes(unit: &Unit) -> BTreeSet<&str> {
    let of_parts = unit.parts.iter().flat_map(|mounted| &mounted.part.unmodelled);
    unit.unmodelled.iter().chain(of_parts).map(String::as_str).collect()
}

/// Each note of each unit, with the unit's name.
fn carried<'a>(
    units: impl IntoIterator<Item = &'a Unit>,
) -> impl Iterator<Item = (&'a str, &'a str)> {
    let all = units.into_iter().flat_map(|unit| notes(unit).into_iter().map(move |it| (it, unit)));
    let mut seen = HashSet::new();
    all.filter(move |&(note, unit)| seen.insert((note, &unit.id))).map(|it| (it.0, &*it.1.name))
}

/// The names that go with each note, the commonest note first.
fn carriers<'a>(notes: impl Iterator<Item = (&'a str, &'a str)>) -> Vec<(&'a str, Vec<&'a str>)> {
    let mut carriers = BTreeMap::<_, Vec<_>>::new();
    notes.for_each(|(note, name)| carriers.entry(note).or_default().push(name));
    let mut carriers = Vec::from_iter(carriers);
    carriers.sort_by_key(|(_, names)| std::cmp::Reverse(names.len()));
    carriers
}

/// Each effect on these units that is not modelled, once, with some of the units that carry it.
pub fn unmodelled<'a>(units: impl IntoIterator<Item = &'a Unit>) -> Vec<String> {
    grouped(carried(units))
}

/// Each note once, with some of the names that go with it.
pub(super) fn grouped<'a>(notes: impl Iterator<Item = (&'a str, &'a str)>) -> Vec<String> {
    let line = |(note, names): (&str, Vec<&str>)| {
        // A third name is no longer than "and 1 more".
        format!("{note} ({})", some_of(&names, if names.len() == 3 { 3 } else { 2 }))
    };
    carriers(notes).into_iter().map(line).collect()
}
