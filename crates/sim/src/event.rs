//! What happens in a duel, roll by roll.

use lancesim_rules::check::Check;
use lancesim_rules::heat::Hazard;
use lancesim_rules::melee::Attack;
use lancesim_rules::movement::Gait;
use lancesim_rules::to_hit::Modifiers;
use lancesim_rules::{Chance, Heat, Location, Metres, Side};

use crate::{Cause, Failure, Knockdown, Spark};

/// A unit's place among those of its duel, in order of arrival.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitId(pub(crate) u8);

impl UnitId {
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A roll from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Roll(pub f64);

/// What a skill check decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Test {
    Heat(Hazard),
    /// The shutdown table, rolled to start up again.
    Restart,
    /// Failing it is a fall for this reason.
    Piloting(Knockdown),
}

/// A `part` is an index into the unit's [`parts`](lancesim_rules::Unit::parts).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    #[non_exhaustive]
    Arrived { unit: UnitId },
    /// Its activation begins.
    #[non_exhaustive]
    Activated { unit: UnitId, phase: i32 },
    #[non_exhaustive]
    Restarted { unit: UnitId },
    #[non_exhaustive]
    StoodUp { unit: UnitId },
    /// Also for staying. `range` is to its target, from where it ends.
    #[non_exhaustive]
    Moved {
        unit: UnitId,
        gait: Gait,
        distance: Metres,
        target: Option<UnitId>,
        range: Metres,
        pips: i32,
        in_cover: bool,
        heat: Heat,
    },
    #[non_exhaustive]
    Braced { unit: UnitId },
    /// Volleys follow. `guard` is the level that counts against them.
    #[non_exhaustive]
    OpenedFire {
        unit: UnitId,
        target: UnitId,
        range: Metres,
        side: Side,
        guard: usize,
        called_shot: bool,
    },
    /// A [`Event::Shot`] follows for each of `shots`.
    #[non_exhaustive]
    Volley {
        unit: UnitId,
        part: usize,
        shots: u32,
        base: Chance,
        modifiers: Modifiers,
        shown: Chance,
        heat: Heat,
    },
    /// One [`Event::Shot`] follows, with no location.
    #[non_exhaustive]
    Blow {
        unit: UnitId,
        target: UnitId,
        attack: Attack,
        side: Side,
        hexes: u32,
        base: Chance,
        modifiers: Modifiers,
        shown: Chance,
    },
    /// It hits when `roll`, which the game has already corrected, less `streak` is under the shown chance.
    #[non_exhaustive]
    Shot { roll: Roll, streak: f64, hit: bool, location: Option<Location> },
    /// What one location lost to a volley's hits on it, to a blow, or to damage moving inward.
    #[non_exhaustive]
    Damaged {
        unit: UnitId,
        location: Location,
        rear: bool,
        armor: f32,
        structure: f32,
        armor_left: f32,
        structure_left: f32,
    },
    #[non_exhaustive]
    LocationDestroyed { unit: UnitId, location: Location },
    /// It is a critical hit when `roll` is under `chance`. With no `part`, it was wasted or failed.
    #[non_exhaustive]
    CritRoll { unit: UnitId, location: Location, chance: Chance, roll: Roll, part: Option<usize> },
    /// By a critical hit or a system failure.
    #[non_exhaustive]
    PartHit { unit: UnitId, part: usize, destroyed: bool },
    #[non_exhaustive]
    Exploded { unit: UnitId, part: usize, damage: f32, spark: Spark },
    /// CASE in this location stopped the explosion.
    #[non_exhaustive]
    Contained { unit: UnitId, location: Location },
    /// The part fired its last round.
    #[non_exhaustive]
    OutOfAmmo { unit: UnitId, part: usize },
    #[non_exhaustive]
    Instability { unit: UnitId, added: f32, total: f32, full: f32 },
    #[non_exhaustive]
    BecameUnsteady { unit: UnitId },
    #[non_exhaustive]
    EvasionStripped { unit: UnitId, pips_left: i32 },
    #[non_exhaustive]
    Checked { unit: UnitId, test: Test, check: Check, roll: Roll, passed: bool },
    #[non_exhaustive]
    Fell { unit: UnitId, reason: Knockdown, damage: f32 },
    /// The pilot dies when `injuries` reach `health`.
    #[non_exhaustive]
    Injured { unit: UnitId, injuries: i32, health: i32 },
    /// By an attack, an explosion or a power; negative for cooling.
    #[non_exhaustive]
    Heated { unit: UnitId, added: Heat, total: Heat },
    #[non_exhaustive]
    SankHeat { unit: UnitId, before: Heat, sinking: Heat, after: Heat },
    #[non_exhaustive]
    ShutDown { unit: UnitId },
    #[non_exhaustive]
    Died { unit: UnitId, failure: Failure, cause: Cause, killer: Option<UnitId> },
    /// What a trigger, an objective or a power did. With a unit, the text reads on from its name.
    #[non_exhaustive]
    Note { unit: Option<UnitId>, text: String },
}
