//! The modifiers that follow from range, side, movement and class.

use crate::movement::Gait;
use crate::{Metres, Ranges, Settings, Stat, Stats, Unit, UnitKind};

/// The modifiers inside minimum, short, medium, long and maximum range, before an attacker's own.
pub fn range_modifiers(settings: &Settings) -> [i32; 5] {
    let to_hit = &settings.to_hit;
    [
        to_hit.minimum_range,
        to_hit.short_range,
        to_hit.medium_range,
        to_hit.long_range,
        to_hit.maximum_range,
    ]
}

/// What an attacker with these stats adds to each of [`range_modifiers`].
pub fn own_range_modifiers(stats: &Stats) -> [i32; 5] {
    use Stat::*;
    [MinimumRangeAim, ShortRangeAim, MediumRangeAim, LongRangeAim, MaximumRangeAim]
        .map(|it| stats.whole(it))
}

/// As bits: the C3 networks that a unit with these stats is on.
pub fn networks(settings: &Settings, stats: &Stats) -> u8 {
    let is_network = |stat: Stat| {
        settings.activatable.networks.iter().any(|tag| Stat::of_encounter_tag(tag) == Some(stat))
    };
    let tags = Stat::ENCOUNTER_TAGS.into_iter().enumerate();
    tags.map(|(bit, stat)| u8::from(stats.is_on(stat) && is_network(stat)) << bit).sum()
}

/// The range whose band counts, where a friend on its network is at that distance from the target.
#[inline]
pub fn networked_range(own: f32, friends: f32, minimum: f32) -> f32 {
    if friends < own { friends.max(minimum) } else { own }
}

/// By [`Side`](crate::Side): the modifier of an attack from there.
pub fn flank_modifiers(settings: &Settings, target: UnitKind) -> [i32; 4] {
    let modded = &settings.attack_mod;
    let [front, side, rear] = match target {
        _ if !settings.custom_ammo.enabled => [0; 3],
        UnitKind::Mech => [modded.mech_front, modded.mech_side, modded.mech_rear],
        UnitKind::Vehicle => [modded.vehicle_front, modded.vehicle_side, modded.vehicle_rear],
        UnitKind::Turret | UnitKind::Building => [0; 3],
    };
    [front, side, side, rear]
}

/// Where each band of [`range_modifiers`] ends, never before the one before it.
#[inline]
pub fn band_ends(ranges: Ranges) -> [Metres; 5] {
    let mut reached = 0.0;
    [ranges.min, ranges.short, ranges.medium, ranges.long, ranges.max].map(|Metres(end)| {
        reached = end.max(reached);
        Metres(reached.min(ranges.max.0))
    })
}

/// The modifier for the attacker's own move.
pub fn movement_modifier(settings: &Settings, unit: &Unit, gait: Gait) -> i32 {
    let to_hit = &settings.to_hit;
    let any_move = match unit.kind {
        UnitKind::Mech => {
            [to_hit.light_moved, to_hit.medium_moved, to_hit.heavy_moved, to_hit.assault_moved]
                [unit.class as usize]
        }
        _ => to_hit.vehicle_moved,
    };
    match gait {
        Gait::Stay => 0,
        Gait::Walk => any_move,
        Gait::Run => any_move + to_hit.ran,
        Gait::Jump => any_move + settings.cbtbe.to_hit_self_jumped,
    }
}

/// The modifier for the target's kind and class.
pub fn class_modifier(settings: &Settings, target: &Unit) -> i32 {
    let to_hit = &settings.to_hit;
    let by_class = match target.kind {
        UnitKind::Mech => [to_hit.light, to_hit.medium, to_hit.heavy, to_hit.assault],
        UnitKind::Vehicle => [
            to_hit.light_vehicle,
            to_hit.medium_vehicle,
            to_hit.heavy_vehicle,
            to_hit.assault_vehicle,
        ],
        UnitKind::Turret => {
            [to_hit.light_turret, to_hit.medium_turret, to_hit.heavy_turret, to_hit.assault_turret]
        }
        UnitKind::Building => [0; 4],
    };
    by_class[target.class as usize]
}
