//! What is asked of a unit's parts, whether a scenario or the game's data defines it.

use lancesim_rules::{Part, Unit, Weapon, firing, limits};

use crate::{Diagnostic, Result};

/// Whether it is one of a mech's systems or actuators, which no load-out replaces.
pub(crate) fn is_internal(part: &Part) -> bool {
    part.system.is_some() || !part.actuators.is_empty()
}

/// Whether a weapon needs no ammunition, or has some of its own or in the unit's bins.
pub(crate) fn is_fed(unit: &Unit, weapon: &Weapon) -> bool {
    !firing::loadings_on(unit, weapon).is_empty()
}

/// Refuses a unit with more on it than the engine has room for.
pub(crate) fn check_size(unit: &Unit) -> Result<()> {
    let weapons = || unit.parts.iter().filter_map(|mounted| mounted.part.weapon.as_ref());
    let bins = unit.parts.iter().filter(|mounted| mounted.part.ammo.is_some()).count()
        + weapons()
            .map(|it| usize::from(it.internal_ammo > 0) + it.internal_bins.len())
            .sum::<usize>();
    check_part_count(unit, unit.parts.len())?;
    at_most(limits::WEAPONS, weapons().count(), "weapons", unit)?;
    at_most(limits::AMMO_BINS, bins, "ammunition bins", unit)?;
    at_most(limits::FIRING_OPTIONS, weapons().map(|it| it.modes.len()).sum(), "modes", unit)?;
    let options = weapons().map(|weapon| firing::loadings_on(unit, weapon).len());
    at_most(limits::FIRING_OPTIONS, options.sum(), "pairs of a mode and ammunition", unit)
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
