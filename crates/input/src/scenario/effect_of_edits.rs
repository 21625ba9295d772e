//! What a change to a pack's files comes to: the units that it touches, and what of it is played.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lancesim_rules::settings::{Key, Role};
use lancesim_rules::{Matchup, Member, Unit, UnitKind};
use serde::{Deserialize, Serialize};

use super::{Scenario, caveats};
use crate::data::{self, ChangedFile, Edit, FileEdits};
use crate::{Diagnostic, Difference, Result, Warnings, keys};

/// Between two scenarios that differ only in their data.
pub struct PackChange {
    /// In the order of their ids: each unit that fights otherwise, before and after. A new unit has
    /// no before, and one that is gone or no longer loads has no after.
    pub units: Vec<[Option<Member>; 2]>,
    /// Those that bear on a duel.
    pub settings: Vec<Difference>,
    /// Whether the settings, the ground, the pilots, the AI or the pack's lances differ.
    pub changes_the_rules: bool,
    pub files: Vec<EditedFile>,
    /// What units gain or lose in the game but not here.
    pub unmodelled: Vec<String>,
    /// Those that bear on the touched units, or are about the changed files.
    pub warnings: Warnings,
}

#[derive(Clone, Debug, PartialEq)]
pub struct EditedFile {
    pub file: String,
    pub edits: Vec<(Edit, Effect)>,
}

/// Of one edit, as far as its file tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    /// The file's edits change a duel here.
    Played,
    /// It acts in the game, but not here.
    NotModelled,
    /// The file is read, and no duel here differs for it.
    NoEffect,
    NotRead,
}

impl PackChange {
    /// Both scenarios must have a population.
    pub fn new(scenarios: [&Scenario; 2], files: &[ChangedFile]) -> Result<Self> {
        let [old, new] = scenarios.map(|it| {
            let units = it.baseline.armoury().units().into_iter();
            BTreeMap::from_iter(
                units.filter(|it| it.kind != UnitKind::Building).map(|it| (it.id.clone(), it)),
            )
        });
        let pairs = BTreeSet::from_iter(old.keys().chain(new.keys())).into_iter();
        let pairs =
            Vec::from_iter(pairs.map(|id| [old.get(id), new.get(id)]).filter(|[a, b]| a != b));
        let played = |unit: &Option<&Arc<Unit>>| unit.map(|it| it.as_played());
        let touched = Vec::from_iter(pairs.iter().filter(|[a, b]| played(a) != played(b)));
        let crewed = |side: usize| {
            let units = touched.iter().filter_map(|pair| pair[side].cloned());
            scenarios[side].crewed(units.collect()).map(Vec::into_iter)
        };
        let mut members = [crewed(0)?, crewed(1)?];
        let units = touched
            .iter()
            .map(|pair| [0, 1].map(|side| pair[side].and_then(|_| members[side].next())));

        let [before, after] = scenarios.map(|it| &it.baseline.matchup);
        let mut settings = keys::differences(&before.settings, &after.settings);
        settings.retain(|it| Key::named(&it.key).is_none_or(|key| key.role() != Role::NoEffect));
        let notes = |side: usize| {
            BTreeSet::from_iter(data::unmodelled(
                pairs.iter().filter_map(|it| it[side]).map(Arc::as_ref),
            ))
        };
        let mut change = Self {
            units: units.collect(),
            changes_the_rules: rules_differ(
                before,
                after,
                touched.iter().any(|it| it.contains(&None)),
            ),
            settings,
            files: Vec::new(),
            unmodelled: notes(0).symmetric_difference(&notes(1)).cloned().collect(),
            warnings: Warnings::default(),
        };
        let data = scenarios.map(|it| it.baseline.rules.file_rules.game_data());
        let judge = Judge::new(scenarios, &change);
        let files = FileEdits::all(files, data).into_iter().map(|it| judge.judged(it)).collect();
        change.files = files;
        change.warnings = change.warnings(scenarios);
        Ok(change)
    }

    fn warnings(&self, [before, after]: [&Scenario; 2]) -> Warnings {
        let (old, new) = (&before.baseline, &after.baseline);
        let mut warnings =
            if self.changes_the_rules { new.warnings.clone() } else { new.rule_warnings.clone() };
        if !self.units.is_empty() {
            let touched = self.units.iter().filter_map(|pair| pair[1].as_ref());
            caveats::warn(&new.matchup, touched, new.armoury(), &mut warnings);
        }
        // A fault that the change brings is the reviewer's concern, whatever it bears on.
        let known = old.data_report().map(|report| report.findings).unwrap_or_default();
        let known = BTreeSet::from_iter(known.iter().map(Diagnostic::message));
        let found = new.data_report().into_iter().flat_map(|report| report.findings);
        warnings.extend(
            found.filter(|it| !known.contains(it.message())).map(|it| it.in_background(false)),
        );
        warnings
    }
}

/// Who is drawn differs with every unit that is added or taken away, which is no change of rules.
fn rules_differ(before: &Matchup, after: &Matchup, has_other_units: bool) -> bool {
    let mut settings = after.settings.clone();
    let idle = Key::all().filter(|key| key.role() != Role::Modelled);
    idle.for_each(|key| key.copy(&before.settings, &mut settings));
    let [old, new] = [before, after].map(|it| {
        let crews = it.lances[0].members.iter().map(|it| (&it.unit.id, &it.pilot, it.behaviour));
        let population = it.population.as_ref();
        (
            population.map(|it| &it.fields),
            (!has_other_units).then(|| (population, Vec::from_iter(crews))),
        )
    });
    settings != before.settings || old != new
}

/// Tells the [`Effect`] of each edit.
struct Judge<'a> {
    scenarios: [&'a Scenario; 2],
    change: &'a PackChange,
    /// In lower case: the ids of all that the touched units are built from.
    used: BTreeSet<&'a str>,
    /// The last word of each key that is left unread in a settings file, by the file's mod.
    unread: BTreeMap<String, Vec<String>>,
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|it| !it.is_empty())
}

impl<'a> Judge<'a> {
    fn new(scenarios: [&'a Scenario; 2], change: &'a PackChange) -> Self {
        let (mut used, mut unread) = (BTreeSet::new(), BTreeMap::<_, Vec<_>>::new());
        for (side, scenario) in scenarios.into_iter().enumerate() {
            let units = change.units.iter().filter_map(|pair| Some(&*pair[side].as_ref()?.unit));
            used.extend(scenario.baseline.armoury().catalogue().findings.used_by(units));
            for (file, keys) in
                scenario.baseline.data_report().into_iter().flat_map(|it| it.unread_settings)
            {
                unread.entry(file.to_lowercase()).or_default().extend(keys);
            }
            for file in scenario.baseline.mod_files() {
                unread.entry(file.path_in_mods().to_lowercase()).or_default();
            }
        }
        Self { scenarios, change, used, unread }
    }

    fn judged(&self, FileEdits { file, id, is_of_units, edits }: FileEdits) -> EditedFile {
        let lower = file.to_lowercase();
        let settings = self
            .unread
            .iter()
            .find(|(name, _)| lower.ends_with(*name) || name.ends_with(&format!("/{lower}")));
        let changes_anything = self.change.changes_the_rules || !self.change.units.is_empty();
        let (is_played, mut notes) = match (&id, settings) {
            (Some(id), _) if is_of_units => {
                (self.used.contains(&*id.to_lowercase()), self.notes_of(id))
            }
            (Some(_), _) => (changes_anything, Vec::new()),
            (None, Some((_, unread))) => (changes_anything, unread.clone()),
            (None, None) if lower.ends_with("mod.json") && edits.iter().any(is_of_loading) => {
                (changes_anything, Vec::new())
            }
            (None, None) => {
                return EditedFile {
                    file,
                    edits: edits.into_iter().map(|it| (it, Effect::NotRead)).collect(),
                };
            }
        };
        let unplayed =
            self.change.settings.iter().filter(|it| {
                Key::named(&it.key).is_some_and(|key| key.role() == Role::NotModelled)
            });
        notes.extend(unplayed.filter(|_| !is_of_units).map(|it| it.key.clone()));
        let effect = |edit: &Edit| {
            // An effect is named by its stat, which its key has in brackets.
            let stat = edit.key.split(['[', ']']).skip(1).step_by(2).flat_map(words);
            let mut names = words(&edit.key).next_back().into_iter().chain(stat);
            if names.any(|name| {
                notes.iter().flat_map(|it| words(it)).any(|it| it.eq_ignore_ascii_case(name))
            }) {
                Effect::NotModelled
            } else if is_played && !words(&edit.key).any(|it| it == "Description") {
                Effect::Played
            } else {
                Effect::NoEffect
            }
        };
        EditedFile { file, edits: edits.into_iter().map(|it| (it.clone(), effect(&it))).collect() }
    }

    /// What is not modelled of the part or the unit with this id, in either version.
    fn notes_of(&self, id: &str) -> Vec<String> {
        let of = |scenario: &&Scenario| {
            let catalogue = scenario.baseline.armoury().catalogue();
            let of_part = catalogue.part(id).map(|part| part.unmodelled.clone());
            of_part
                .or_else(|_| catalogue.unit(id).map(|unit| unit.unmodelled.clone()))
                .unwrap_or_default()
        };
        self.scenarios.iter().flat_map(of).collect()
    }
}

/// Whether it is among the keys of a `mod.json` that say which files load.
fn is_of_loading(edit: &Edit) -> bool {
    ["Enabled", "Manifest", "DependsOn", "OptionallyDependsOn"]
        .iter()
        .any(|key| edit.key.starts_with(key))
}
