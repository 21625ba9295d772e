//! Finds keys and stat names that are a slip away from ones that are read.

use super::field::Field;
use super::stat_names;
use crate::{Diagnostic, Warnings};

const KEYS: &str = "Damage DamagePerShot ShotsWhenFired HeatGenerated Instability HeatDamage \
    AccuracyModifier RefireModifier CriticalChanceMultiplier EvasivePipsIgnored MinRange MaxRange \
    RangeSplit AmmoCategory StartingAmmoCapacity InventorySize DissipationCapacity JumpCapacity \
    Capacity statusEffects modValue Tonnage Stability Heatsinks Locations inventory AssignedArmor \
    AssignedRearArmor InternalStructure MaxWalkDistance MaxSprintDistance Custom";

/// Warns of every slip anywhere in a definition.
pub(super) fn check(field: Field, warnings: &mut Warnings) {
    if let Some(name) = field.node.as_str().filter(|_| field.key.eq_ignore_ascii_case("statName")) {
        warnings.extend(stat_names::misspelt(name, || field.place()));
    }
    for child in field.children() {
        warnings.extend(field.node.is_object().then(|| slip(child, KEYS.split(' '))).flatten());
        check(child, warnings);
    }
}

/// A warning, if the key is one letter or swap away from one of the `known`.
pub(super) fn slip<'k>(
    field: Field,
    mut known: impl Iterator<Item = &'k str>,
) -> Option<Diagnostic> {
    let is_near = |known: &&str| {
        let (a, b) = (known.as_bytes(), field.key.as_bytes());
        a.len().abs_diff(b.len()) <= 1
            && (a.first() == b.first() || a.last() == b.last())
            && strsim::osa_distance(&known.to_lowercase(), &field.key.to_lowercase()) == 1
    };
    let meant = known.find(is_near).filter(|_| field.key != "Location")?;
    let warning =
        field.place().warning(format!("the game has no key `{}`, so this does nothing", field.key));
    Some(warning.help(format!("did you mean `{meant}`?")))
}
