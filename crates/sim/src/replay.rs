//! One duel, step by step.

use lancesim_rules::outfit::Plating;
use lancesim_rules::{Field, Ground, Heat};

use crate::{DuelRecord, Event, Point};

/// One duel as it can be told and drawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Replay {
    pub field: Field,
    /// The field's corner furthest along both axes. Its middle is at 0, 0.
    pub corner: Point,
    /// The field in equal cells: rows from south to north, each from west to east.
    pub ground: Vec<Vec<Ground>>,
    /// The middle of each.
    pub hills: Vec<Point>,
    /// By [`UnitId`](crate::UnitId).
    pub units: Vec<ReplayUnit>,
    /// The deployment, in round 0, then a step for each activation and for whatever happens between two.
    pub steps: Vec<Step>,
    pub record: DuelRecord,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ReplayUnit {
    pub lance: usize,
    pub member: usize,
    /// Undamaged.
    pub plating: Plating,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    pub round: u32,
    pub events: Vec<Event>,
    /// The middle and the radius of each of an encounter's active regions.
    pub regions: Vec<(Point, f32)>,
    /// Every unit that has arrived, after those events.
    pub units: Vec<Snapshot>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub team: usize,
    pub position: Point,
    pub facing: Point,
    pub plating: Plating,
    pub heat: Heat,
    pub instability: f32,
    pub full_instability: f32,
    pub pips: i32,
    pub injuries: i32,
    /// Rounds left in all its bins.
    pub ammo: u32,
    pub alive: bool,
    pub prone: bool,
    pub shut_down: bool,
    pub unsteady: bool,
    pub braced: bool,
    pub in_cover: bool,
}
