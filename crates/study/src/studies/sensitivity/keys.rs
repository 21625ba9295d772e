//! Which keys `sensitivity` nudges.

use lancesim_input::mod_json::manual_only;
use lancesim_input::{Diagnostic, KeyValue, Result, Scenario, Wildcard};
use lancesim_rules::Ruleset;
use lancesim_rules::settings::{Key, Kind, Role, Value};

use crate::studies::measure::in_option;

/// Nudged only when a pattern asks for them: they describe the fight, not the rules.
const FIELD: [&str; 3] = ["distance", "size", "cover"];
const LANCE: [&str; 11] = [
    "pilot.gunnery",
    "pilot.piloting",
    "pilot.guts",
    "pilot.tactics",
    "doctrine.acceptable_heat",
    "doctrine.heat_limit",
    "doctrine.caution",
    "doctrine.pull",
    "doctrine.heat_caution",
    "doctrine.flank_bonus",
    "doctrine.rear_bonus",
];

/// For each scenario, the keys that any of the patterns matches.
pub(super) fn chosen(scenarios: &[Scenario], patterns: &[String]) -> Result<Vec<Vec<KeyValue>>> {
    if patterns.is_empty() {
        return Ok(scenarios
            .iter()
            .map(|scenario| readings(scenario, settings(scenario)))
            .collect());
    }
    let mut chosen: Vec<Vec<KeyValue>> = scenarios.iter().map(|_| Vec::new()).collect();
    for pattern in patterns {
        let mut found: Vec<_> = scenarios.iter().map(|one| matching(one, pattern)).collect();
        // A lance's keys need only be in one scenario.
        if found.iter().all(Result::is_err) {
            found.swap_remove(0).map_err(in_option("--keys", pattern))?;
        }
        for (chosen, found) in chosen.iter_mut().zip(found) {
            for reading in found.into_iter().flatten() {
                if chosen.iter().all(|other| other.name != reading.name) {
                    chosen.push(reading);
                }
            }
        }
    }
    Ok(chosen)
}

fn matching(scenario: &Scenario, text: &str) -> Result<Vec<KeyValue>> {
    if !text.contains(['*', '?']) {
        let reading = scenario.baseline().key(text)?;
        if !can_be_nudged(&reading) {
            return Err(Diagnostic::error(format!("this is {}, not one number", reading.kind))
                .help("a heat table has `.shift`, and `lancesim compare` tries any other value"));
        }
        return Ok(vec![reading]);
    }
    let pattern = Wildcard::new(text);
    let lances = scenario.baseline().matchup.lances.iter();
    let lances = lances.flat_map(|lance| LANCE.map(|key| format!("lance.{}.{key}", lance.name)));
    let names = settings(scenario).chain(FIELD.map(|key| format!("field.{key}"))).chain(lances);
    let names = names.chain(scenario.baseline().powers().keys().into_iter().map(|key| key.name));
    let found = readings(scenario, names.filter(|name| pattern.fits(name)));
    if found.is_empty() {
        return Err(Diagnostic::error("no numeric or boolean setting matches")
            .suggest(text.trim_end_matches(['*', '.']), settings(scenario))
            .help("`lancesim list keys` names them; a unit's or weapon's key is given in full"));
    }
    Ok(found)
}

/// A heat table is nudged as a whole, and a switch for logging or a key that is not in force not at all.
fn settings(scenario: &Scenario) -> impl Iterator<Item = String> {
    let settings = &scenario.baseline().matchup.settings;
    let is_in_force = |key: &Key| {
        settings.overruling(key).is_none()
            && key.owner().switch().is_none_or(|it| it.get(settings) == Value::Bool(true))
    };
    Key::all().filter(move |key| key.role() != Role::NoEffect && is_in_force(key)).flat_map(|key| {
        let endings: &[_] = match key.kind() {
            Kind::HeatChances => &[".shift", ".scale"],
            Kind::HeatSteps => &[".shift"],
            _ => &[""],
        };
        endings.iter().map(|ending| format!("{}{ending}", key.name()))
    })
}

fn readings(scenario: &Scenario, names: impl Iterator<Item = String>) -> Vec<KeyValue> {
    // The mods' code has no such setting, so nobody could act on its effect.
    let shipped = scenario.baseline().matchup.settings.ruleset == Ruleset::Shipped;
    let names = names.filter(|name| !(shipped && manual_only(name)));
    names.filter_map(|name| scenario.baseline().key(&name).ok()).filter(can_be_nudged).collect()
}

fn can_be_nudged(reading: &KeyValue) -> bool {
    matches!(reading.value, Value::Bool(_) | Value::Number(_) | Value::None)
}
