//! Evasion pips and guard: what makes a unit harder to hit or to hurt.

use crate::movement::Gait;
use crate::{Metres, Settings, Stat, Stats, UnitKind, rounding};

/// No table or stat gives more.
pub const MOST_PIPS: i32 = 63;

/// Each pip past the game's table adds this.
const MODIFIER_PAST_TABLE: i32 = 2;

/// The pips that a move earns.
pub fn pips(settings: &Settings, kind: UnitKind, stats: &Stats, gait: Gait, moved: Metres) -> i32 {
    let resolution = &settings.resolution;
    if gait == Gait::Stay || (kind == UnitKind::Vehicle && !resolution.vehicles_evade) {
        return 0;
    }
    let mut rows = settings.to_hit.pip_distances.iter().zip(&settings.to_hit.pips);
    let mut pips = rows.rfind(|&(&distance, _)| moved.0 > distance).map_or(0, |row| *row.1);
    pips += i32::from(gait == Gait::Jump) + stats.whole(Stat::ExtraPips);
    if kind == UnitKind::Vehicle {
        pips = rounding::down(f64::from(pips) * resolution.vehicle_pip_share) as i32;
    }
    pips.min(stats.whole(Stat::MaxPips)).clamp(0, MOST_PIPS)
}

/// The to-hit modifier against this many pips.
#[inline]
pub fn modifier(settings: &Settings, pips: i32) -> i32 {
    let table = &settings.to_hit.pip_modifiers;
    let row = pips.min(table.len() as i32).max(1);
    let listed = table.get(row as usize - 1).copied().unwrap_or_default();
    i32::from(pips > 0) * (listed + (pips - row) * MODIFIER_PAST_TABLE)
}

/// From 0 to 3. Melee and attacks from behind ignore it.
#[inline]
pub fn guard_level(kind: UnitKind, stats: &Stats, braced: bool, in_cover: bool) -> usize {
    let level = i32::from(braced) + i32::from(in_cover);
    let level = if level > 0 { level + stats.whole(Stat::ExtraGuard) } else { 0 };
    (level + stats.whole(Stat::Guard)).clamp(0, if kind == UnitKind::Mech { 3 } else { 1 }) as usize
}

/// The share of damage and instability taken at a guard level.
#[inline]
pub fn guard_share(settings: &Settings, level: usize) -> f64 {
    let resolution = &settings.resolution;
    [resolution.unguarded, resolution.guard_one, resolution.guard_two, resolution.guard_three]
        [level]
}
