//! Where a hit lands.

use crate::Location::{self, *};
use crate::{ByLocation, Settings, Side, Unit, UnitKind};

/// How likely each location is, relative to the others.
pub type Weights = ByLocation<i32>;

/// The table that a hit is rolled on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    Standard,
    Punch,
    Kick,
    /// From any side.
    Prone,
}

impl Table {
    pub const ALL: [Self; 4] = [Self::Standard, Self::Punch, Self::Kick, Self::Prone];
}

/// The side of a target that an attacker stands on, given how far it is ahead of the target and to its left.
#[inline]
pub fn side(ahead: f32, to_left: f32) -> Side {
    let along = [Side::Front, Side::Rear][usize::from(ahead < 0.0)];
    let across = [Side::Right, Side::Left][usize::from(to_left > 0.0)];
    [across, along][usize::from(ahead.abs() >= to_left.abs())]
}

pub fn mech(settings: &Settings, table: Table, side: Side) -> Weights {
    let tables = &settings.hit_tables;
    let near_leg = if settings.quirks.kick_favours_near_leg { 60 } else { 50 };
    let rows: &[(Location, i32)] = match (table, side) {
        (Table::Prone, _) => &tables.mech_prone,
        (Table::Standard, Side::Front) => &tables.mech_front,
        (Table::Standard, Side::Left) => &tables.mech_left,
        (Table::Standard, Side::Right) => &tables.mech_right,
        (Table::Standard, Side::Rear) => &tables.mech_rear,
        (Table::Kick, Side::Left) => &[(LeftLeg, near_leg), (RightLeg, 100 - near_leg)],
        (Table::Kick, Side::Right) => &[(RightLeg, near_leg), (LeftLeg, 100 - near_leg)],
        (Table::Kick, _) => &[(LeftLeg, 50), (RightLeg, 50)],
        (Table::Punch, Side::Left) => {
            &[(LeftArm, 34), (LeftTorso, 34), (CenterTorso, 16), (Head, 16)]
        }
        (Table::Punch, Side::Right) => {
            &[(RightArm, 34), (RightTorso, 34), (CenterTorso, 16), (Head, 16)]
        }
        (Table::Punch, _) => &[
            (LeftArm, 17),
            (LeftTorso, 17),
            (CenterTorso, 16),
            (RightTorso, 17),
            (RightArm, 17),
            (Head, 16),
        ],
    };
    rows.iter().copied().collect()
}

/// The table of a unit that is not a mech. A hit cannot land on a turret that a vehicle lacks.
pub fn other(settings: &Settings, unit: &Unit, table: Table, side: Side) -> Weights {
    let tables = &settings.hit_tables;
    let rows =
        [&tables.vehicle_front, &tables.vehicle_left, &tables.vehicle_right, &tables.vehicle_rear];
    let (facing, neighbours) = match side {
        Side::Front => (Front, [Left, Right]),
        Side::Rear => (Rear, [Left, Right]),
        Side::Left => (Left, [Front, Rear]),
        Side::Right => (Right, [Front, Rear]),
    };
    let in_melee =
        |turret| [(Turret, turret), (facing, 40), (neighbours[0], 8), (neighbours[1], 8)];
    let rows: &[(Location, i32)] = match table {
        Table::Punch => &in_melee(40),
        Table::Kick => &in_melee(4),
        Table::Standard | Table::Prone => rows[side as usize],
    };
    let exists =
        |row: &(Location, i32)| unit.kind == UnitKind::Vehicle && unit.structure[row.0] > 0.0;
    let mut weights: Weights = rows.iter().copied().filter(exists).collect();
    if weights == Weights::default() {
        weights[Structure] = 1;
    }
    weights
}

/// The table for the rest of a volley whose first hit on a mech landed on `first`.
pub fn clustered(settings: &Settings, weights: Weights, first: Location, side: Side) -> Weights {
    let to_hit = &settings.to_hit;
    let multiplier = |location: Location| match location {
        Head if to_hit.cluster_never_hits_head && first != Head => 0,
        Head if to_hit.cluster_never_multiplies_head => 1,
        _ if location == first => to_hit.cluster_same,
        _ if neighbours(first, side).contains(&location) => to_hit.cluster_adjacent,
        _ => to_hit.cluster_other,
    };
    Location::MECH
        .into_iter()
        .map(|location| (location, weights[location] * multiplier(location)))
        .collect()
}

/// The weight of the first hit's location in that table, under a weapon's `clustering`.
pub fn gathered(weight: i32, clustering: f64) -> f64 {
    crate::rounding::down(f64::from(weight) * (1.0 + clustering.clamp(0.0, 1000.0)))
}

fn neighbours(location: Location, side: Side) -> &'static [Location] {
    match location {
        _ if side == Side::Rear && location.is_torso() => &[LeftTorso, RightTorso, CenterTorso],
        Head => &[LeftTorso, RightTorso, CenterTorso],
        CenterTorso => &[Head, LeftTorso, RightTorso],
        LeftTorso => &[CenterTorso, LeftArm],
        RightTorso => &[CenterTorso, RightArm],
        LeftArm | LeftLeg => &[LeftTorso],
        _ => &[RightTorso],
    }
}

/// A called shot's multiplier after one more hit of the same weapon.
#[inline]
pub fn decay_called_shot(settings: &Settings, multiplier: f64) -> f64 {
    multiplier + (1.0 - multiplier) * settings.hit_tables.called_shot_decay
}
