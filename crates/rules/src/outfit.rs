//! A unit's numbers once its pilot, its size and its gear have had their say.

use std::ops::{Index, IndexMut};

use crate::movement::{self, Speeds};
use crate::{
    ByLocation, Effect, EffectTarget, Location, Metres, Named, Operation, Pilot, Ranges, Settings,
    Stat, Stats, Unit, UnitKind, Weapon, WeaponStat, initiative, limits, rounding, size,
};

/// The stats before any trait or part changes them.
pub fn bare_stats(settings: &Settings, unit: &Unit, pilot: &Pilot) -> Stats {
    let mut stats = Stats::default();
    let weapon = &settings.physical_weapon;
    let starts = [
        (Stat::Gunnery, pilot.gunnery.into()),
        (Stat::Piloting, pilot.piloting.into()),
        (Stat::Guts, pilot.guts.into()),
        (Stat::Tactics, pilot.tactics.into()),
        (Stat::Phase, initiative::first_phase(settings, unit, pilot).into()),
        (Stat::WalkSpeed, unit.walk.0),
        (Stat::RunSpeed, unit.sprint.0),
        (Stat::HeatSinkCapacity, dissipation(settings, unit)),
        (Stat::MaxPips, settings.game.max_pips.into()),
        (Stat::MaxStability, unit.stability),
        (Stat::UnsteadyThreshold, settings.resolution.unsteady_threshold),
        (Stat::WeaponUnsteadiesAttackerOnHit, weapon.unsteady_attacker_on_hit.into()),
        (Stat::WeaponUnsteadiesAttackerOnMiss, weapon.unsteady_attacker_on_miss.into()),
        (Stat::WeaponUnsteadiesTargetOnHit, weapon.unsteady_target_on_hit.into()),
    ];
    let per_ton = size::stats_per_ton(settings, unit.tons).filter(|_| unit.kind == UnitKind::Mech);
    for (stat, value) in starts.into_iter().chain(per_ton).chain(unit.stats.iter().copied()) {
        stats[stat] = value;
    }
    stats
}

/// The pilot's effects, which come before those of the parts.
pub fn traits(settings: &Settings, pilot: &Pilot) -> Vec<Effect> {
    if settings.game.pilot_traits { pilot.traits() } else { Vec::new() }
}

/// The stats of an undamaged unit.
pub fn stats(settings: &Settings, unit: &Unit, pilot: &Pilot) -> Stats {
    let bare = bare_stats(settings, unit, pilot);
    with_effects(settings, bare, traits(settings, pilot).iter().chain(effects_of_parts(unit)))
}

/// The stats of an undamaged unit with its gear, before any pilot's traits.
pub fn geared_stats(settings: &Settings, unit: &Unit) -> Stats {
    with_effects(settings, bare_stats(settings, unit, &Pilot::default()), effects_of_parts(unit))
}

/// The numbers of one of its weapons, likewise.
pub fn geared_weapon(
    settings: &Settings,
    unit: &Unit,
    weapon: &Weapon,
    location: Location,
) -> WeaponStats {
    let changes = effects_of_parts(unit).filter_map(|effect| match &effect.target {
        EffectTarget::Weapons(filter, stat) if filter.matches(weapon, location) => {
            Some((*stat, effect.operation, effect.value))
        }
        _ => None,
    });
    changed(WeaponStats::new(weapon), changes, &settings.lists.ordered_weapon_stats)
}

fn effects_of_parts(unit: &Unit) -> impl Iterator<Item = &Effect> + Clone {
    unit.parts.iter().flat_map(|mounted| &mounted.part.effects)
}

fn with_effects<'a>(
    settings: &Settings,
    bare: Stats,
    effects: impl Iterator<Item = &'a Effect> + Clone,
) -> Stats {
    let changes = effects.filter_map(|effect| match effect.target {
        EffectTarget::Unit(stat) => Some((stat, effect.operation, effect.value)),
        EffectTarget::Weapons(..) => None,
    });
    changed(bare, changes, &settings.lists.ordered_stats)
}

/// A unit's or a weapon's stats after these changes, of which those to the `ordered` stats are sorted.
pub fn changed<S: Copy + PartialEq, All: Copy + IndexMut<S, Output = f64>>(
    bare: All,
    changes: impl Iterator<Item = (S, Operation, f64)> + Clone,
    ordered: &[S],
) -> All {
    let mut stats = bare;
    for (stat, operation, value) in changes.clone() {
        stats[stat] = if ordered.contains(&stat) {
            let own = changes.clone().filter(|it| it.0 == stat);
            Operation::fold(bare[stat], own.map(|it| (it.1, it.2)), true)
        } else {
            Operation::fold(stats[stat], std::iter::once((operation, value)), false)
        };
    }
    stats
}

/// The speeds of an undamaged, cool unit.
pub fn speeds(settings: &Settings, unit: &Unit, stats: &Stats) -> Speeds {
    match unit.kind {
        UnitKind::Mech => movement::mech(settings, stats, Metres(0.0)),
        UnitKind::Vehicle => movement::vehicle(stats),
        UnitKind::Turret | UnitKind::Building => Speeds::default(),
    }
}

pub fn jump_jets(unit: &Unit) -> u32 {
    unit.parts.iter().map(|mounted| u32::from(mounted.part.jump_jets)).sum()
}

fn dissipation(settings: &Settings, unit: &Unit) -> f64 {
    if unit.kind != UnitKind::Mech {
        return 0.0;
    }
    let built_in = settings.game_heat.internal_sinks * settings.game_heat.internal_sink_capacity;
    let of_parts: f64 = unit.parts.iter().map(|mounted| mounted.part.dissipation).sum();
    unit.dissipation.unwrap_or(built_in + unit.chassis_dissipation + of_parts)
}

/// The injuries that kill the pilot.
#[inline]
pub fn health(settings: &Settings, stats: &Stats) -> i32 {
    (settings.game_piloting.health + stats.whole(Stat::BonusHealth)).max(1)
}

/// Armour and structure after the game's multipliers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Plating {
    pub armor: ByLocation<f32>,
    pub rear_armor: ByLocation<f32>,
    pub structure: ByLocation<f32>,
}

impl Plating {
    pub fn new(settings: &Settings, unit: &Unit) -> Self {
        let by = &settings.multipliers;
        let mechs = [
            (by.light_armor, by.light_structure),
            (by.medium_armor, by.medium_structure),
            (by.heavy_armor, by.heavy_structure),
            (by.assault_armor, by.assault_structure),
        ];
        let (armor, structure) = match unit.kind {
            UnitKind::Mech => mechs[unit.class as usize],
            UnitKind::Vehicle | UnitKind::Turret => (by.vehicle_armor, by.vehicle_structure),
            UnitKind::Building => (1.0, 1.0),
        };
        let scaled = |points: ByLocation<f64>, factor: f64| {
            ByLocation(points.0.map(|points| (points * factor) as f32))
        };
        Self {
            armor: scaled(unit.armor, armor),
            rear_armor: scaled(unit.rear_armor, armor),
            structure: scaled(unit.structure, structure),
        }
    }
}

/// The numbers of a weapon that effects can change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WeaponStats([f64; WeaponStat::ALL.len()]);

impl WeaponStats {
    pub fn new(weapon: &Weapon) -> Self {
        Self(std::array::from_fn(|index| match WeaponStat::ALL[index] {
            WeaponStat::Damage => weapon.damage,
            WeaponStat::Shots => weapon.shots.into(),
            WeaponStat::Heat => weapon.heat,
            WeaponStat::Instability => weapon.instability,
            WeaponStat::HeatDamage => weapon.heat_damage,
            WeaponStat::Accuracy => weapon.accuracy,
            WeaponStat::Refire => weapon.refire,
            WeaponStat::CritMultiplier => weapon.crit_multiplier,
            WeaponStat::PipsIgnored => weapon.pips_ignored,
            WeaponStat::MinRange => weapon.ranges.min.0,
            WeaponStat::ShortRange => weapon.ranges.short.0,
            WeaponStat::MediumRange => weapon.ranges.medium.0,
            WeaponStat::LongRange => weapon.ranges.long.0,
            WeaponStat::MaxRange => weapon.ranges.max.0,
            WeaponStat::Projectiles => weapon.projectiles.into(),
            WeaponStat::Piercing => weapon.special.piercing,
            WeaponStat::Clustering => weapon.special.clustering,
            WeaponStat::JamChance => weapon.special.jam_chance,
            WeaponStat::JamFactor => 1.0,
        }))
    }

    /// An amount, which no effect takes below 0.
    #[inline]
    pub fn amount(&self, stat: WeaponStat) -> f64 {
        self[stat].clamp(0.0, limits::AMOUNT)
    }

    /// A modifier or a count.
    #[inline]
    pub fn whole(&self, stat: WeaponStat) -> i32 {
        rounding::nearest(self[stat].clamp(-1000.0, f64::from(limits::SHOTS))) as i32
    }

    #[inline]
    pub fn ranges(&self) -> Ranges {
        use WeaponStat::*;
        let [min, short, medium, long, max] =
            [MinRange, ShortRange, MediumRange, LongRange, MaxRange]
                .map(|stat| Metres(self.amount(stat)));
        Ranges { min, short, medium, long, max }
    }
}

impl Index<WeaponStat> for WeaponStats {
    type Output = f64;

    #[inline]
    fn index(&self, stat: WeaponStat) -> &f64 {
        &self.0[stat as usize]
    }
}

impl IndexMut<WeaponStat> for WeaponStats {
    #[inline]
    fn index_mut(&mut self, stat: WeaponStat) -> &mut f64 {
        &mut self.0[stat as usize]
    }
}
