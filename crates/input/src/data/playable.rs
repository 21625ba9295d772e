//! Refuses a unit that the engine cannot play.

use lancesim_rules::{Location, Unit, limits};

use crate::loadout::check_size;
use crate::{Diagnostic, Result};

pub(super) fn check(unit: &Unit) -> Result<()> {
    check_size(unit)?;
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
