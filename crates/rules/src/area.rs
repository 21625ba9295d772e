//! Damage around the place where a projectile lands, or where a part blows up.

use crate::hit_location::{self, Table};
use crate::{
    Area, Blast, ByLocation, Chance, Curve, Location, Metres, Settings, Side, Special, Stat, Stats,
    Unit, UnitKind,
};

/// A miss lands at least this far off, which is about the size of a mech.
const LEAST_MISS: f64 = 8.0;
/// How many times its least a miss can be off, where a weapon does not say.
const MOST_MISS: f64 = 3.0;
/// The patch of ground that a fire burns, before its weapon's radius.
const BURNING_PATCH: f64 = 12.0;

/// The share of each of an area's amounts that a unit takes at this distance from its middle.
pub fn share(settings: &Settings, area: &Area, kind: UnitKind, distance: Metres) -> f64 {
    let by = &settings.area_damage;
    let (reach, factor) = match kind {
        UnitKind::Mech => (by.mech_range, by.mech_damage),
        UnitKind::Vehicle => (by.vehicle_range, by.vehicle_damage),
        UnitKind::Turret => (by.turret_range, by.turret_damage),
        UnitKind::Building => (by.building_range, by.building_damage),
    };
    let nearness = 1.0 - distance.0 / (reach * area.range.0).max(0.001);
    area.curve.unwrap_or(Curve::Linear).of(nearness.max(0.0)) * factor
}

/// How damage from that side is shared among a unit's locations. The shares add up to 1.
pub fn spread(settings: &Settings, unit: &Unit, side: Side) -> ByLocation<f32> {
    let table = match unit.kind {
        UnitKind::Mech => hit_location::mech(settings, Table::Standard, side),
        _ => hit_location::other(settings, unit, Table::Standard, side),
    };
    let weight = |at: Location| match at {
        _ if table[at] == 0 => 0.0,
        Location::Head => 0.0,
        Location::Turret => 80.0,
        _ if at.is_arm() || at.is_leg() => 50.0,
        _ => 100.0,
    };
    let locations = unit.kind.locations().iter().copied();
    let total = locations.clone().map(weight).sum::<f32>().max(1.0);
    locations.map(|at| (at, weight(at) / total)).collect()
}

/// Where a miss lands from its target, given two rolls from 0 to 1.
pub fn miss(special: &Special, [far, turn]: [f64; 2]) -> [f64; 2] {
    let [least, most] = miss_bounds(special);
    let (sine, cosine) = libm::sincos(std::f64::consts::TAU * turn);
    [cosine, sine].map(|part| part * (least + far * (most - least)))
}

/// The least and the most metres by which a miss is off.
pub fn miss_bounds(special: &Special) -> [f64; 2] {
    let least = special.least_miss.max(LEAST_MISS);
    [least, if special.most_miss > least { special.most_miss } else { least * MOST_MISS }]
}

/// How far from where a projectile lands the ground burns.
pub fn fire_radius(special: &Special) -> Metres {
    Metres(BURNING_PATCH + special.fire_radius.max(0.0))
}

/// The chance and the area of a part's blast, on a unit with these stats.
pub fn of_blast(blast: &Blast, stats: &Stats) -> (Chance, Area) {
    let either = |stat, own| if blast.by_stats && stats.is_on(stat) { stats[stat] } else { own };
    let area = Area {
        range: Metres(either(Stat::BlastRange, blast.area.range.0)),
        damage: either(Stat::BlastDamage, blast.area.damage),
        heat: either(Stat::BlastHeat, blast.area.heat),
        instability: either(Stat::BlastInstability, blast.area.instability),
        ..blast.area
    };
    (Chance(either(Stat::BlastChance, blast.chance.0).min(1.0)), area)
}
