//! What happens in a duel, roll by roll.

use lancesim_rules::check::Check;
use lancesim_rules::heat::Hazard;
use lancesim_rules::melee::Attack;
use lancesim_rules::movement::Gait;
use lancesim_rules::panic::Nerve;
use lancesim_rules::to_hit::Modifiers;
use lancesim_rules::{Chance, Effect, Ground, Heat, Location, Metres, Side};

use crate::{Cause, ExplosionCause, Failure, Knockdown, UnitId};

/// A roll from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Roll(pub f64);

/// What a skill check decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Heat(Hazard),
    /// The shutdown table, rolled to start up again.
    Restart,
    /// Failing it is a fall for this reason.
    Piloting(Knockdown),
}

/// What a plain roll against a chance decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Luck {
    ResistInjury,
    Standing,
    /// A fall from its own fire.
    OwnFire,
    Breach(Location),
    Ejection,
    /// This and the rest are of a part, by its index.
    Jam(usize),
    Unjam(usize),
    GearFailure(usize),
    Blast(usize),
}

/// A `part` is an index into the unit's [`parts`](lancesim_rules::Unit::parts).
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Arrived {
        unit: UnitId,
    },
    /// Its activation begins.
    Activated {
        unit: UnitId,
        phase: i32,
    },
    Restarted {
        unit: UnitId,
    },
    StoodUp {
        unit: UnitId,
    },
    /// Also for staying. `range` is to its target, from where it ends.
    Moved {
        unit: UnitId,
        gait: Gait,
        distance: Metres,
        target: Option<UnitId>,
        range: Metres,
        pips: i32,
        in_cover: bool,
        ground: Ground,
        on_hill: bool,
        heat: Heat,
    },
    Braced {
        unit: UnitId,
    },
    /// Volleys follow. `guard` is the level that counts against them.
    OpenedFire {
        unit: UnitId,
        target: UnitId,
        range: Metres,
        side: Side,
        guard: usize,
        called_shot: bool,
    },
    /// A [`Event::Shot`] follows for each of `shots`, which are its projectiles.
    Volley {
        unit: UnitId,
        part: usize,
        /// Its mode and ammunition, where they need naming.
        loading: String,
        /// Whom they spread to, if not its target.
        stray: Option<UnitId>,
        shots: u32,
        base: Chance,
        modifiers: Modifiers,
        shown: Chance,
        heat: Heat,
    },
    /// A Streak kept the shots that would have missed.
    Withheld {
        unit: UnitId,
        part: usize,
        shots: u32,
    },
    /// An anti-missile system fired at one attack.
    Intercepted {
        unit: UnitId,
        part: usize,
        loading: String,
        shots: u32,
        kills: u32,
    },
    /// The area damage of one weapon or blast reached it.
    CaughtInArea {
        unit: UnitId,
        damage: f32,
    },
    /// A hit left these effects on it.
    Affected {
        unit: UnitId,
        effects: Vec<Effect>,
    },
    LitFire {
        unit: UnitId,
        part: usize,
    },
    /// It ended its move on burning ground.
    Burned {
        unit: UnitId,
    },
    /// A part with charges is only ever switched on.
    Switched {
        unit: UnitId,
        part: usize,
        is_on: bool,
    },
    Pinged {
        unit: UnitId,
        part: usize,
        foes: Vec<UnitId>,
    },
    /// One [`Event::Shot`] follows, with no location.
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
    Shot {
        roll: Roll,
        streak: f64,
        hit: bool,
        location: Option<Location>,
    },
    /// What one location lost to a volley's hits on it, to a blow, or to damage moving inward.
    Damaged {
        unit: UnitId,
        location: Location,
        rear: bool,
        armor: f32,
        structure: f32,
        armor_left: f32,
        structure_left: f32,
    },
    LocationDestroyed {
        unit: UnitId,
        location: Location,
    },
    /// It is a critical hit when `roll` is under `chance`. With no `part`, it was wasted or failed.
    CritRoll {
        unit: UnitId,
        location: Location,
        chance: Chance,
        roll: Roll,
        part: Option<usize>,
    },
    /// By a critical hit or a system failure.
    PartHit {
        unit: UnitId,
        part: usize,
        destroyed: bool,
    },
    Exploded {
        unit: UnitId,
        part: usize,
        damage: f32,
        set_off_by: ExplosionCause,
    },
    /// CASE in this location stopped the explosion.
    Contained {
        unit: UnitId,
        location: Location,
    },
    /// The part fired its last round.
    OutOfAmmo {
        unit: UnitId,
        part: usize,
    },
    Instability {
        unit: UnitId,
        added: f32,
        total: f32,
        full: f32,
    },
    BecameUnsteady {
        unit: UnitId,
    },
    EvasionStripped {
        unit: UnitId,
        pips_left: i32,
    },
    Checked {
        unit: UnitId,
        test: Test,
        check: Check,
        roll: Roll,
        passed: bool,
    },
    /// It happens when `roll` is under `chance`.
    Chanced {
        unit: UnitId,
        luck: Luck,
        chance: Chance,
        roll: Roll,
    },
    Wounded {
        unit: UnitId,
        wound: String,
        severity: i32,
        bleeds: bool,
    },
    /// `left` is the share of its pilot's blood.
    Bled {
        unit: UnitId,
        left: f64,
    },
    /// It fails when `roll` is under `needed`.
    TestedNerve {
        unit: UnitId,
        needed: i32,
        roll: i32,
    },
    NerveChanged {
        unit: UnitId,
        nerve: Nerve,
    },
    Fell {
        unit: UnitId,
        reason: Knockdown,
        damage: f32,
    },
    /// The pilot dies when `injuries` reach `health`.
    Injured {
        unit: UnitId,
        injuries: i32,
        health: i32,
    },
    /// By an attack, an explosion or a power; negative for cooling.
    Heated {
        unit: UnitId,
        added: Heat,
        total: Heat,
    },
    SankHeat {
        unit: UnitId,
        before: Heat,
        sinking: Heat,
        after: Heat,
    },
    ShutDown {
        unit: UnitId,
    },
    Died {
        unit: UnitId,
        failure: Failure,
        cause: Cause,
        killer: Option<UnitId>,
    },
    /// What a trigger, an objective or a power did. With a unit, the text reads on from its name.
    Note {
        unit: Option<UnitId>,
        text: String,
    },
}
