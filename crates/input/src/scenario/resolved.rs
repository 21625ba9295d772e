//! One variant of a scenario, ready to play, with all that results must say about it.

use std::collections::HashSet;

use lancesim_rules::settings::{Kind, Value};
use lancesim_rules::{Matchup, Settings};

use super::field::FieldTable;
use super::format::Conditions;
use super::line_up::LineUp;
use crate::armoury::{Armoury, Section, part, unit};
use crate::bounds::SIGNED;
use crate::data::DataReport;
use crate::keys::{self, Owner, Target};
use crate::mod_json::ModFile;
use crate::powers::Library;
use crate::rulebook::Rules;
use crate::tree::unknown_name;
use crate::{Diagnostic, Difference, Digest, Input, KeyValue, Result, Rulebook, Warnings};

#[derive(Clone, Debug)]
pub struct Resolved {
    pub matchup: Matchup,
    /// A variant's include those of its baseline that still hold.
    pub warnings: Warnings,
    /// The scenario first.
    pub inputs: Vec<Input>,
    /// Each key that the scenario, the command line or the variant set, with its value, in order.
    pub overrides: Vec<(String, String)>,
    /// Nobody chose the ruleset.
    pub ruleset_is_default: bool,
    pub(super) rules: Rules,
    /// The warnings that do not depend on who fights.
    pub(super) rule_warnings: Warnings,
    pub(super) line_up: LineUp,
}

impl Resolved {
    /// Covers the ruleset, the inputs and the overrides, which decide the matchup.
    pub fn digest(&self) -> Digest {
        let inputs = self.inputs.iter().map(|input| input.digest.to_string());
        let overrides =
            self.overrides.iter().map(|(key, value)| format!("{}={value}", key.to_lowercase()));
        Digest::of(
            [self.matchup.settings.ruleset.to_string()].into_iter().chain(inputs).chain(overrides),
        )
    }

    /// The rules and units alone, with the warnings that do not depend on who fights.
    pub fn rulebook(&self) -> Rulebook {
        self.rules.book(
            self.matchup.settings.clone(),
            self.ruleset_is_default,
            self.rule_warnings.clone(),
        )
    }

    pub fn armoury(&self) -> &Armoury {
        &self.rules.armoury
    }

    pub fn powers(&self) -> &Library {
        &self.rules.powers
    }

    /// The `mod.json` files in force, one for each mod at most.
    pub fn mod_files(&self) -> &[ModFile] {
        &self.rules.file_rules.mod_files
    }

    /// What loads of the data folders, if there are any.
    pub fn data_report(&self) -> Option<DataReport> {
        self.rules.file_rules.data_report()
    }

    /// What a key takes, and what it holds here. A heat table and its rows read as they are before
    /// `shift` and `scale`.
    pub fn key(&self, name: &str) -> Result<KeyValue> {
        let name = name.trim();
        let unreadable = |field: &str, owner: Owner| {
            unknown_name(
                Diagnostic::error(format!("`{name}` is no key with a value of its own")),
                field,
                &owner.field_names(),
            )
        };
        let within = |owner: String, reading: KeyValue| KeyValue {
            name: format!("{owner}.{}", reading.name),
            ..reading
        };
        match Target::parse(name)? {
            Target::Setting(setting) => Ok(self.rules.layered.read(&setting)),
            Target::Conditions => {
                let field = FieldTable::of(&self.matchup.field);
                let population = self.line_up.conditions.population.clone();
                let conditions =
                    Conditions { max_rounds: self.matchup.max_rounds, field, population };
                let value = Owner::Scenario.find(name).and_then(|field| field.get(&conditions));
                value.ok_or_else(|| unreadable(name, Owner::Scenario))
            }
            Target::Lance { name, field } => {
                let lance = &self.line_up.lances[self.line_up.named(&name)?.start];
                let reading = lance.reading(&field, self.armoury().catalogue());
                let owner = format!("lance.{}", if name == "*" { &name } else { &lance.name });
                Ok(within(owner, reading.ok_or_else(|| unreadable(&field, Owner::Lance))?))
            }
            Target::Defined { section: Section::Unit, name, field } => {
                let found = self.armoury().unit(&name)?;
                let reading = unit::read(&found, &field, &self.matchup.settings);
                let reading =
                    reading.ok_or_else(|| unreadable(&field, Owner::Defined(Section::Unit)))?;
                Ok(within(format!("unit.{}", spelling(&name, &found.name, &found.id)), reading))
            }
            Target::Defined { section, name, field } => {
                let found = self.armoury().part(&name)?;
                let reading = part::read(&found, &field)
                    .ok_or_else(|| unreadable(&field, Owner::Defined(section)))?;
                Ok(within(
                    format!("{section}.{}", spelling(&name, &found.name, &found.id)),
                    reading,
                ))
            }
            Target::Power => {
                let key = self.rules.powers.key(name)?;
                let kind = if key.whole { Kind::Integer } else { Kind::Number };
                let value = key.value.map_or(Value::None, Value::Number);
                Ok(KeyValue::new(&key.name, kind, key.bounds, value))
            }
            Target::Encounter(parts) => Ok(self.encounter_key(name, &parts)),
        }
    }

    /// An encounter's keys reach into the scenario as it is written, so that is what they read.
    fn encounter_key(&self, name: &str, parts: &[String]) -> KeyValue {
        let same = |other: &[String]| other.join(".").eq_ignore_ascii_case(&parts.join("."));
        let set = self.line_up.encounter_keys.iter().rfind(|set| same(&set.0)).map(|set| &set.1);
        let node = set.or_else(|| {
            parts
                .iter()
                .try_fold(&*self.line_up.root, |node, part| crate::encounter::child(node, part))
        });
        let (kind, value) = match node.map(|node| (node, node.boolean(), node.finite())) {
            Some((_, Ok(switch), _)) => (Kind::Bool, Value::Bool(switch)),
            Some((node, _, Ok(number))) if node.written().contains('.') => {
                (Kind::Number, Value::Number(number))
            }
            Some((_, _, Ok(number))) => (Kind::Integer, Value::Number(number)),
            Some((node, ..)) => (Kind::Text, Value::Text(node.to_string())),
            None => (Kind::OptionalNumber, Value::None),
        };
        KeyValue { name: name.to_owned(), kind, bounds: SIGNED, value }
    }

    /// The settings that differ in `other`, then the other keys that either sets and that differ.
    pub fn differences(&self, other: &Self) -> Vec<Difference> {
        let mut seen = HashSet::new();
        let set = self.overrides.iter().chain(&other.overrides).map(|(key, _)| key);
        let own = set.filter(|key| Target::parse(key).is_ok_and(|target| !target.is_setting()));
        let both = |key: &String| {
            let [from, to] = [self, other].map(|resolved| resolved.reading_or_text(key));
            Difference { key: from.0, from: from.1, to: to.1 }
        };
        let own =
            own.map(both).filter(|found| found.from != found.to && seen.insert(found.key.clone()));
        keys::differences(&self.matchup.settings, &other.matchup.settings)
            .into_iter()
            .chain(own)
            .collect()
    }

    fn reading_or_text(&self, key: &str) -> (String, Value) {
        self.key(key).map(|reading| (reading.name, reading.value)).unwrap_or_else(|_| {
            let set = self.overrides.iter().rfind(|set| set.0.eq_ignore_ascii_case(key));
            (key.to_owned(), set.map_or(Value::None, |set| Value::Text(set.1.clone())))
        })
    }

    /// The settings that differ from the ruleset's defaults.
    pub fn changed_settings(&self) -> Vec<Difference> {
        let settings = &self.matchup.settings;
        keys::differences(&Settings::new(settings.ruleset), settings)
    }
}

/// The name or the id, whichever was typed, in its own case.
fn spelling<'a>(typed: &str, name: &'a str, id: &'a str) -> &'a str {
    if typed.eq_ignore_ascii_case(name) { name } else { id }
}
