//! What is asked of a unit's parts, whether a scenario or the game's data defines it.

use lancesim_rules::{Part, Unit, Weapon, limits};

use crate::{Diagnostic, Result};

/// Whether it is one of a mech's systems or actuators, which no load-out replaces.
pub(crate) fn is_internal(part: &Part) -> bool {
    part.system.is_some() || !part.actuators.is_empty()
}

/// Whether a weapon needs no ammunition, or has some of its own or in the unit's bins.
pub(crate) fn is_fed(unit: &Unit, weapon: &Weapon) -> bool {
    let mut bins = unit.parts.iter().filter_map(|mounted| mounted.part.ammo.as_ref());
    let has_bin = |ammo: &String| bins.any(|bin| bin.category.eq_ignore_ascii_case(ammo));
    weapon.internal_ammo > 0 || weapon.ammo.as_ref().is_none_or(has_bin)
}

/// Refuses a unit with more on it than the engine has room for.
pub(crate) fn check_size(unit: &Unit) -> Result<()> {
    let weapons = || unit.parts.iter().filter_map(|mounted| mounted.part.weapon.as_ref());
    let bins = unit.parts.iter().filter(|mounted| mounted.part.ammo.is_some()).count()
        + weapons().filter(|weapon| weapon.internal_ammo > 0).count();
    check_part_count(unit, unit.parts.len())?;
    at_most(limits::WEAPONS, weapons().count(), "weapons", unit)?;
    at_most(limits::AMMO_BINS, bins, "ammunition bins", unit)
}

/// Refuses too many parts for a unit, before the work of mounting them.
pub(crate) fn check_part_count(unit: &Unit, parts: usize) -> Result<()> {
    at_most(limits::PARTS, parts, "parts", unit)
}

fn at_most(most: usize, count: usize, what: &str, unit: &Unit) -> Result<()> {
    if count > most {
        let message = format!("`{}` has over {most} {what}", unit.name);
        return Err(Diagnostic::error(message).help("mount fewer"));
    }
    Ok(())
}
