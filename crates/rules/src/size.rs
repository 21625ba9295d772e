//! Size Matters: lighter attackers hit heavier targets more easily.

use crate::{Named, Settings, Stat, Tons, Unit, UnitKind, Weapon, WeightClass, rounding};

/// The to-hit modifier of a ranged attack between mechs or vehicles of these weights.
pub fn modifier(settings: &Settings, attacker: Tons, target: Tons) -> i32 {
    between(settings, capped(settings, attacker), capped(settings, target))
}

/// The modifier between two results of [`tonnage`].
pub fn between(settings: &Settings, attacker: Tons, target: Tons) -> i32 {
    let size = &settings.size;
    let raw = (attacker.0 - target.0) / size.tonnage_divisor * size.tonnage_multiplier;
    let rounded = if settings.quirks.size_rounds_down {
        rounding::down(raw)
    } else {
        rounding::toward_zero(raw)
    };
    let cap = size.modifier_cap.unwrap_or(i32::MAX);
    (rounded as i32).clamp(-cap, cap)
}

/// What a unit weighs to the mod, with virtual tonnage and the caps applied.
pub fn tonnage(settings: &Settings, unit: &Unit) -> Tons {
    let size = &settings.size;
    let tons = match (unit.kind, unit.tagged_class()) {
        (UnitKind::Building, _) => return Tons(size.building),
        (UnitKind::Turret, Some(WeightClass::Light)) => size.light_turret,
        (UnitKind::Turret, Some(WeightClass::Medium)) => size.medium_turret,
        (UnitKind::Turret, Some(WeightClass::Heavy)) => size.heavy_turret,
        (UnitKind::Turret, _) => size.default_turret,
        _ => unit.tons.0,
    };
    capped(settings, Tons(tons))
}

fn capped(settings: &Settings, Tons(tons): Tons) -> Tons {
    let tons = settings.size.max_tons.map_or(tons, |most| tons.min(most));
    Tons(settings.size.min_tons.map_or(tons, |least| tons.max(least)))
}

pub fn applies_to(settings: &Settings, weapon: &Weapon) -> bool {
    !weapon.tags.contains(&settings.size.ignore_tag)
}

/// The stats that a mech of this weight starts with. Readers warn of names that are no stat.
pub(crate) fn stats_per_ton(settings: &Settings, tons: Tons) -> impl Iterator<Item = (Stat, f64)> {
    let Tons(tons) = capped(settings, tons);
    let rows = settings.size.stats_per_ton.iter();
    rows.filter_map(move |(name, per_ton)| Some((Stat::named(name)?, 1.0 + tons * per_ton)))
}
