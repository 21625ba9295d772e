//! Refuses a unit that the engine cannot play.

use lancesim_rules::{Location, Unit, limits};

use crate::{Diagnostic, Result};

pub(super) fn within_limit(count: usize, most: usize, what: &str) -> Result<()> {
    if count > most {
        return Err(Diagnostic::error(format!(
            "this unit has {count} {what}; the limit is {most}"
        )));
    }
    Ok(())
}

pub(super) fn check(unit: &Unit) -> Result<()> {
    let parts = || unit.parts.iter().map(|mounted| &mounted.part);
    let weapons = || parts().filter_map(|part| part.weapon.as_ref());
    let bins = parts().filter(|part| part.ammo.is_some()).count()
        + weapons().filter(|weapon| weapon.internal_ammo > 0).count();
    within_limit(unit.parts.len(), limits::PARTS, "parts")?;
    within_limit(weapons().count(), limits::WEAPONS, "weapons")?;
    within_limit(bins, limits::AMMO_BINS, "ammunition bins")?;

    let own = unit.kind.locations();

    let problem = if let Some(at) =
        own.iter().find(|&&at| unit.structure[at] <= 0.0 && at != Location::Turret)
    {
        format!("has no structure in `{}`", at.game_name())
    } else if let Some(stray) = unit.parts.iter().find(|it| !own.contains(&it.location)) {
        format!("has no `{}` for `{}`", stray.location.game_name(), stray.part.id)
    } else if ![unit.armor, unit.rear_armor, unit.structure]
        .iter()
        .flat_map(|it| it.0)
        .all(|it| it <= limits::AMOUNT)
    {
        format!("has over {} points of armour or structure in a location", limits::AMOUNT)
    } else if unit.sprint.0.max(unit.walk.0) > limits::METRES {
        format!("moves over {} metres", limits::METRES)
    } else {
        return Ok(());
    };
    Err(Diagnostic::error(format!("this unit {problem}")))
}
