//! One set of names for `[set]`, `--set`, `--vs`, `--vary` and `sensitivity`.

mod registry;
pub(crate) mod settings;
mod shape;

use std::ops::RangeInclusive;

use lancesim_rules::Named;
use lancesim_rules::settings::{Key, Kind, Value};

pub use registry::{Listed, listing};
pub(crate) use registry::{Owner, settings};
use settings::Setting;
pub(crate) use shape::Shape;

use crate::armoury::Section;
use crate::tree::unknown_name;
use crate::{Diagnostic, Result, encounter, limits};

/// What a key takes, and what it holds now.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyValue {
    /// The key as the documentation spells it.
    pub name: String,
    pub kind: Kind,
    /// What the number, or each number of a list or table, must lie within.
    pub bounds: RangeInclusive<f64>,
    pub value: Value,
}

impl KeyValue {
    pub(crate) fn new(name: &str, kind: Kind, bounds: RangeInclusive<f64>, value: Value) -> Self {
        Self { name: name.to_owned(), kind, bounds, value }
    }
}

/// A key that two sets of rules give different values.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub key: String,
    pub from: Value,
    pub to: Value,
}

/// What a key names.
#[derive(Clone, Debug)]
pub(crate) enum Target {
    Setting(Setting),
    /// `max_rounds`, the field or one of its values, or a value of the population.
    Conditions,
    /// The name `*` stands for every lance.
    Lance {
        name: String,
        field: String,
    },
    Defined {
        section: Section,
        name: String,
        field: String,
    },
    Power,
    Encounter(Vec<String>),
}

impl Target {
    pub(crate) fn parse(key: &str) -> Result<Self> {
        let parts: Vec<&str> = key.split('.').collect();
        if parts.len() > limits::NESTING {
            return Err(Diagnostic::error(format!("this key has over {} parts", limits::NESTING)));
        }
        let first = parts[0].to_ascii_lowercase();
        if let Some(setting) = Setting::parse(key)? {
            Ok(Self::Setting(setting))
        } else if Owner::Scenario.find(key).is_some() || key.eq_ignore_ascii_case("field") {
            Ok(Self::Conditions)
        } else if first == "power" {
            Ok(Self::Power)
        } else if first == "lance" {
            let (name, field) = name_and_field(&parts, &Owner::Lance.field_names())?;
            let mut whole = vec![first, name.clone()];
            whole.extend(field.split('.').map(str::to_owned));
            Ok(if encounter::owns_key(&whole) {
                Self::Encounter(whole)
            } else {
                Self::Lance { name, field }
            })
        } else if let Some(section) = Section::named(&first) {
            let (name, field) = name_and_field(&parts, &Owner::Defined(section).field_names())?;
            Ok(Self::Defined { section, name, field })
        } else if encounter::owns_key(&parts) {
            Ok(Self::Encounter(parts.into_iter().map(str::to_owned).collect()))
        } else {
            Err(unknown_key(key))
        }
    }

    /// The name of the one setting that it changes, in whole or in part.
    pub(crate) fn setting_key(&self) -> Option<&'static str> {
        let Self::Setting(setting) = self else { return None };
        setting.key().map(Key::name)
    }

    pub(crate) fn is_setting(&self) -> bool {
        matches!(self, Self::Setting(_))
    }
}

/// A dotted name up to its first dot.
pub(crate) fn head(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

/// A dotted name after its first dot, if it has one.
pub(crate) fn tail(name: &str) -> Option<&str> {
    name.split_once('.').map(|(_, tail)| tail)
}

/// Splits `lance.NAME.pilot.guts`. A name may hold dots, so it ends where a field begins.
fn name_and_field(parts: &[&str], fields: &[&str]) -> Result<(String, String)> {
    let begins_field =
        |part: &&str| fields.iter().any(|field| head(field).eq_ignore_ascii_case(part));
    let (key, section) = (parts.join("."), parts[0]);
    let Some(after_name) = parts.get(2..).filter(|rest| !rest.is_empty()) else {
        let error = Diagnostic::error(format!("`{key}` needs both a name and a field"));
        return Err(error
            .help(format!("write `{section}.NAME.FIELD`; `lancesim list keys` has the fields")));
    };
    match after_name.iter().position(begins_field) {
        Some(at) => Ok((
            parts[1..at + 2].join(".").trim_matches('"').to_owned(),
            after_name[at..].join("."),
        )),
        None => {
            let field = after_name.join(".");
            Err(unknown_name(
                Diagnostic::error(format!("a {section} has no field `{field}`")),
                &field,
                fields,
            ))
        }
    }
}

fn unknown_key(key: &str) -> Diagnostic {
    let error = Diagnostic::error(format!("unknown key `{key}`"));
    if ["duels", "seed", "ruleset"].iter().any(|option| option.eq_ignore_ascii_case(key)) {
        return error.help(format!("it is not a rule; use --{key}, or the scenario's own `{key}`"));
    }
    let fixed = listing().into_iter().map(|listed| listed.name);
    error.suggest(key, fixed).help("`lancesim list keys` names every key")
}

/// The settings whose values differ.
pub(crate) fn differences(
    from: &lancesim_rules::Settings,
    to: &lancesim_rules::Settings,
) -> Vec<Difference> {
    let both =
        |key: &Key| Difference { key: key.name().to_owned(), from: key.get(from), to: key.get(to) };
    Key::all().map(both).filter(|difference| difference.from != difference.to).collect()
}
