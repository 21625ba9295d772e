//! Which stat names exist, and which of them bear on a duel.

use lancesim_rules::{Named, Stat};

use super::field::{Field, holds_any, is_any};
use crate::Diagnostic;

const PREFIX: &str = "CBTBE_";
/// The mod defines these, but they are not simulated.
const OTHER_CBTBE_STATS: [&str; 4] = [
    "CBTBE_HullBreachImmunity",
    "CBTBE_NonBiped_Physical_Weapon",
    "CBTBE_MovePenalty",
    "CBTBE_FirePenalty",
];
/// Marks of stats for sight, morale, transport, looks, the mech bay and the campaign, which no duel has.
const OUTSIDE_A_DUEL: &str = "sensor spotter spotting visibility signature morale resolve panic \
    bleeding eject recovery salvage battlearmor firingports representation animation \
    jumpjetcount";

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

/// Warns of every misspelt `statName` anywhere in a definition.
pub(super) fn find_misspelt(field: Field, findings: &mut Vec<Diagnostic>) {
    if let Some(name) = field.node.as_str()
        && field.key.eq_ignore_ascii_case("statName")
        && is_misspelt(name)
    {
        let message = format!("the mod has no stat `{name}`, so in the game this does nothing");
        let known = Stat::ALL.iter().map(|stat| stat.name()).chain(OTHER_CBTBE_STATS);
        let known = known.filter(|it| it.starts_with(PREFIX));
        findings.push(field.place().warning(message).suggest(name, known));
    }
    field.children().for_each(|child| find_misspelt(child, findings));
}
