//! A key: what it takes, and what it holds.

use lancesim_input::keys::{self, Listed};
use lancesim_input::{Resolved, Result, Rulebook, Wildcard};
use lancesim_report::{Table, row};
use lancesim_rules::settings::{Key, Kind, Value};

use super::sheet::Sheet;

/// The parts of a listed key that stand for a word of the user's.
const PLACEHOLDERS: [&str; 5] = ["NAME", "LOCATION", "STAT", "MODE", "TAG"];

/// None if the name is no key. Only a `scenario` has values for those that are not settings.
pub(super) fn sheet(
    name: &str,
    book: &Rulebook,
    scenario: Option<&Resolved>,
) -> Result<Option<Sheet>> {
    let sheet = |name: &str, value: Option<Value>, kind: Kind, help: &str| {
        let (value, ruleset) = (value.map(|value| value.to_string()), book.settings.ruleset);
        let key = row![name, value, ruleset.to_string(), kind.to_string(), help];
        Sheet {
            records: vec![("key", Table::of("key,value,ruleset,takes,help", [key]))],
            tables: Vec::new(),
        }
    };
    if let Ok(key) = book.powers.key(name) {
        let kind = if key.whole { Kind::Integer } else { Kind::Number };
        return Ok(Some(sheet(&key.name, key.value.map(Value::Number), kind, key.help)));
    }
    let (listing, reading) = (keys::listing(), scenario.map(|scenario| scenario.key(name)));
    if let Some(key) = listing.iter().find(|key| key.name.eq_ignore_ascii_case(name)) {
        let setting = Key::named(name).map(|key| key.get(&book.settings));
        let value = setting.or_else(|| Some(reading?.ok()?.value));
        return Ok(Some(sheet(&key.name, value, key.kind, &key.help)));
    }
    // `weapon.PPC.explosion.heat` would also pass for the heat of a weapon called `PPC.explosion`.
    let general = listing.iter().filter(|key| covers(key, name)).max_by_key(|key| key.name.len());
    Ok(match (general, reading) {
        (Some(key), None) => Some(sheet(&key.name, None, key.kind, &key.help)),
        (Some(key), Some(reading)) => {
            let reading = reading?;
            Some(sheet(&reading.name, Some(reading.value), reading.kind, &key.help))
        }
        // An encounter's keys are in no list.
        (None, Some(Ok(reading))) if reading.value != Value::None => {
            Some(sheet(&reading.name, Some(reading.value), reading.kind, ""))
        }
        (None, _) => None,
    })
}

/// Whether `name` is the listed key with its capitals filled in.
fn covers(key: &Listed, name: &str) -> bool {
    if let Some(table) = key.name.strip_suffix(".HEAT") {
        let row = name.rsplit_once('.');
        return row.is_some_and(|(of, heat)| {
            of.eq_ignore_ascii_case(table) && heat.parse::<u32>().is_ok()
        });
    }
    let parts =
        key.name.split('.').map(|part| if PLACEHOLDERS.contains(&part) { "*" } else { part });
    Wildcard::new(&parts.collect::<Vec<_>>().join(".")).fits(name)
}
