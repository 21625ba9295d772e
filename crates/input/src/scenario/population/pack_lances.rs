//! The lances that a pack's contracts draw: by difficulty, for each faction, with units by rarity
//! and pilots by tag.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use lancesim_rules::{Difficulty, Lances, Unit, Weighted};

use super::PopulationTable;
use super::census::Roll;
use crate::catalogue::Catalogue;
use crate::data::{LanceQuery, Slot};
use crate::words::some_of;
use crate::{Diagnostic, Result, Warnings};

/// A contract draws only lances with this tag.
const DYNAMIC: &str = "lance_type_dynamic";

fn has_tag(lance: &LanceQuery, tag: &str) -> bool {
    lance.tags.iter().any(|own| own.eq_ignore_ascii_case(tag))
}

fn drawable(catalogue: &Catalogue) -> impl Iterator<Item = &Arc<LanceQuery>> {
    catalogue.lances.values().filter(|it| it.difficulty > 0 && has_tag(it, DYNAMIC))
}

pub(super) fn are_in(catalogue: &Catalogue) -> bool {
    drawable(catalogue).next().is_some()
}

/// Each with its weight. Without any, a lone `None` stands for every faction.
fn factions<'a>(
    table: &'a PopulationTable,
    catalogue: &'a Catalogue,
) -> Result<Vec<(Option<&'a str>, f64)>> {
    let has_units = |name: &str| catalogue.drawable().any(|unit| unit.has_tag(name));
    if let Some(name) = table.factions.iter().find(|name| !has_units(name)) {
        let error = Diagnostic::error(format!("no unit has the tag of the faction `{name}`"));
        return Err(error.suggest(name, catalogue.world.owners.keys()));
    }
    let mut all = Vec::from_iter(table.factions.iter().map(|name| (Some(name.as_str()), 1.0)));
    if all.is_empty() {
        let owners = catalogue.world.owners.iter().filter(|(name, _)| has_units(name));
        all.extend(owners.map(|(name, systems)| (Some(name.as_str()), *systems)));
    }
    all.extend(all.is_empty().then_some((None, 1.0)));
    Ok(all)
}

/// A unit keeps one pilot of a pool, whoever else is drawn: every pair of the two would be too many
/// to compile.
fn pilot_for<'a>(unit: &Unit, pilots: &[&'a str]) -> Option<&'a str> {
    let hash =
        unit.id.bytes().fold(0_u32, |hash, it| hash.wrapping_mul(31).wrapping_add(it.into()));
    pilots.get((hash as usize).checked_rem(pilots.len())?).copied()
}

pub(super) fn read(
    table: &PopulationTable,
    catalogue: &Catalogue,
    is_wanted: &dyn Fn(&Unit) -> bool,
    roll: &mut Roll,
    warnings: &mut Warnings,
) -> Result<Lances> {
    let (factions, mut pools) = (factions(table, catalogue)?, Vec::new());
    // By faction: the slot's pool.
    let mut pools_of = |slot: &Slot| -> Option<Vec<usize>> {
        let (units, pilots) = (slot.units(catalogue).ok()?, slot.pilots(catalogue));
        let units = units.iter().filter(|unit| is_wanted(unit));
        let units = Vec::from_iter(units.map(|unit| (unit, catalogue.world.weight_of(unit))));
        let mut add = |faction: Option<&str>| {
            let own = units.iter().filter(|(unit, _)| faction.is_none_or(|it| unit.has_tag(it)));
            let members = own.map(|&(unit, it)| (roll.member(unit, pilot_for(unit, &pilots)), it));
            pools.push(Weighted::new(members)?);
            Some(pools.len() - 1)
        };
        // A faction with no unit for the slot takes anyone's.
        let mut of_anyone = None;
        let pool = |&(faction, _): &(Option<&str>, f64)| {
            let own = faction.filter(|_| slot.asks_for_faction()).and_then(|it| add(Some(it)));
            own.or_else(|| *of_anyone.get_or_insert_with(|| add(None)))
        };
        factions.iter().map(pool).collect()
    };
    let [low, high] = table.difficulty.unwrap_or([0, u32::MAX]);
    let chosen = drawable(catalogue).filter(|lance| {
        (low..=high).contains(&lance.difficulty)
            && table.lance_tags.iter().any(|it| has_tag(lance, it))
    });
    let (mut known, mut by_level, mut unfilled) =
        (HashMap::new(), BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for lance in chosen {
        let slots = lance.slots.iter();
        let slots =
            slots.map(|slot| known.entry(slot.query()).or_insert_with(|| pools_of(slot)).clone());
        let slots = slots.collect::<Option<Vec<_>>>();
        let Some(slots) = slots.filter(|it| it.len() <= lancesim_rules::limits::UNITS / 2) else {
            unfilled.push(format!("`{}`", lance.id));
            continue;
        };
        let of_faction = |(index, &(_, weight)): (usize, &(_, f64))| {
            (Vec::from_iter(slots.iter().map(|by_faction| by_faction[index])), weight)
        };
        by_level
            .entry(lance.difficulty)
            .or_default()
            .extend(factions.iter().enumerate().map(of_faction));
    }
    if !unfilled.is_empty() {
        let message =
            format!("some lances cannot be filled, and are not drawn: {}", some_of(&unfilled, 3));
        warnings.push(
            Diagnostic::warning(message)
                .help("each has a slot that no unit fits, or too many slots"),
        );
    }
    let difficulty = |(level, lances)| Some(Difficulty { level, lances: Weighted::new(lances)? });
    let difficulties = Vec::from_iter(by_level.into_iter().filter_map(difficulty));
    if difficulties.is_empty() {
        let help = "loosen its `difficulty`, `lance_tags`, `kinds` or `except`, or give it lances = \"equal_tons\"";
        return Err(Diagnostic::error("none of the pack's lances fits this population").help(help));
    }
    Ok(Lances::Pack { difficulties, pools })
}
