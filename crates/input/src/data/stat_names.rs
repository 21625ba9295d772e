//! Which stat names exist, and which of them bear on a duel.

use lancesim_rules::{Named, Stat};

use super::field::{holds_any, is_any};
use crate::{Diagnostic, Place};

const PREFIX: &str = "CBTBE_";
/// The mod defines these, but they are not simulated.
const OTHER_CBTBE_STATS: [&str; 8] = [
    "CBTBE_Physical_Weapon_Ignore_Actuators",
    "CBTBE_Ammo_Check_Mod",
    "CBTBE_Injury_Check_Mod",
    "CBTBE_SystemFailure_Check_Mod",
    "CBTBE_HullBreachImmunity",
    "CBTBE_NonBiped_Physical_Weapon",
    "CBTBE_MovePenalty",
    "CBTBE_FirePenalty",
];
/// Marks of stats for sensors, morale, transport, looks, the mech bay and the campaign, and for
/// orders that no duel gives.
const OUTSIDE_A_DUEL: &str = "sensor signature morale resolve bleeding eject recovery salvage \
    battlearmor firingports torsomount representation animation jumpjetcount precisionstrike \
    multitarget tohitindirect";

pub(super) fn bears_on_a_duel(name: &str) -> bool {
    !holds_any(name, OUTSIDE_A_DUEL)
}

/// The stat that the manual spells with `_Mult`, where the mod's code has `_Multi`.
pub(crate) fn as_the_manual_spells(name: &str) -> Option<Stat> {
    name.to_ascii_lowercase().ends_with("_mult").then(|| Stat::named(&format!("{name}i")))?
}

/// A `CBTBE_` name that the mod does not define.
pub(super) fn is_misspelt(name: &str) -> bool {
    name.get(..PREFIX.len()).is_some_and(|start| start.eq_ignore_ascii_case(PREFIX))
        && Stat::named(name).is_none()
        && !is_any(name, &OTHER_CBTBE_STATS)
}

pub(super) fn misspelt(name: &str, place: impl Fn() -> Place) -> Option<Diagnostic> {
    is_misspelt(name).then(|| {
        let message = format!("the mod has no stat `{name}`, so in the game this does nothing");
        let known = Stat::ALL.iter().map(|stat| stat.name()).chain(OTHER_CBTBE_STATS);
        place().warning(message).suggest(name, known.filter(|it| it.starts_with(PREFIX)))
    })
}
