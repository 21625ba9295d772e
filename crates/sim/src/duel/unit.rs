//! The state of one unit in a duel.

use lancesim_rules::critical::Actuators;
use lancesim_rules::movement::Gait;
use lancesim_rules::outfit::Plating;
use lancesim_rules::{ByLocation, Heat, Location, Side, UnitKind, hit_location};

use super::{Condition, CurrentProfile};
use crate::arena::{Blueprint, Defence, UNLIMITED_BIN};
use crate::set::{UnitSet, bits};
use crate::{Counter, Counts, Point, Snapshot, UnitRecord};

/// A circle to go to and stay in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Post {
    pub(crate) centre: Point,
    pub(crate) radius: f32,
}

/// What an encounter tells the AI.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Orders {
    pub(crate) post: Option<Post>,
    /// While any of these is a living foe, it attacks only those.
    pub(crate) preferred_targets: UnitSet,
}

/// What is left of a unit's parts, summed up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wear {
    pub(crate) lost_dissipation: f64,
    pub(crate) jump_jets: u32,
    /// As bits, like the two below.
    pub(crate) guns: u64,
    pub(crate) damaged_guns: u64,
    /// Those that hold a round.
    pub(crate) bins: u64,
    pub(crate) destroyed_actuators: Actuators,
    pub(crate) engine_hits: u8,
    pub(crate) gyro_hits: u8,
    pub(crate) lost_life_support: bool,
    pub(crate) lost_leg: bool,
    /// The unit's condition has yet to take it in.
    pub(super) unassessed: bool,
}

impl Wear {
    pub(crate) fn none(blueprint: &Blueprint) -> Self {
        Self {
            jump_jets: blueprint.jump_jets,
            guns: u64::MAX,
            bins: blueprint.all_bins(),
            ..Self::default()
        }
    }
}

/// The fields keep this order, in which what an activation reads together shares a cache line.
#[repr(C, align(64))]
pub(crate) struct Unit<'a> {
    /// Front, then rear. Only a mech's torsos use the rear.
    pub(crate) armor: [[f32; 8]; 2],
    pub(crate) structure: ByLocation<f32>,
    pub(crate) position: Point,
    pub(crate) facing: Point,
    pub(crate) heat: Heat,
    pub(crate) instability: f32,
    pub(crate) pips: i32,
    pub(crate) injuries: i32,

    pub(crate) blueprint: &'a Blueprint,
    pub(crate) profile: CurrentProfile<'a>,
    pub(crate) team: usize,
    /// The guns that it fired in its last activation.
    pub(crate) fired: u64,
    /// Its lance and its place there, which variants share even where their lances differ.
    pub(super) dice_key: u32,
    /// The to-hit modifier that hits have put on its next activation.
    pub(crate) impaired: i32,
    /// Of its last move.
    pub(crate) gait: Gait,
    pub(crate) kind: UnitKind,

    pub(crate) alive: bool,
    pub(crate) prone: bool,
    pub(crate) shut_down: bool,
    pub(crate) unsteady: bool,
    pub(crate) braced: bool,
    pub(crate) in_cover: bool,
    /// In this activation.
    pub(crate) stood_up: bool,
    /// A fall has cost it a phase.
    pub(super) delayed: bool,

    pub(crate) defence: Defence,
    /// Replaces its phase until it has acted.
    pub(super) forced_phase: Option<i32>,
    pub(super) phase: i32,
    pub(crate) orders: Orders,
    pub(crate) wear: Wear,
    pub(super) damage_dealt: f32,
    pub(super) damage_taken: f32,
    pub(crate) counts: Counts,
    pub(crate) condition: Condition,
    /// By bin.
    pub(crate) rounds: [u32; 64],
    /// By part: the critical hits that it can still take. A destroyed part has none.
    pub(crate) crits_left: [u8; 256],
}

impl<'a> Unit<'a> {
    /// Adds an undamaged unit. In a function of its own the compiler can tell that the list and the
    /// blueprint do not overlap, and so builds the unit where it is to stay.
    #[inline(never)]
    pub(super) fn push(
        units: &mut Vec<Self>,
        blueprint: &'a Blueprint,
        team: usize,
        dice_key: u32,
        position: Point,
        facing: Point,
    ) {
        units.extend(std::iter::once_with(|| {
            Self::new(blueprint, team, dice_key, position, facing)
        }));
    }

    #[inline(always)]
    fn new(
        blueprint: &'a Blueprint,
        team: usize,
        dice_key: u32,
        position: Point,
        facing: Point,
    ) -> Self {
        Self {
            blueprint,
            profile: CurrentProfile::new(blueprint),
            kind: blueprint.kind,
            team,
            dice_key,
            position,
            facing,
            orders: Orders::default(),
            armor: [blueprint.plating.armor.0, blueprint.plating.rear_armor.0],
            structure: blueprint.plating.structure,
            heat: Heat(0),
            instability: 0.0,
            pips: 0,
            injuries: 0,
            impaired: 0,
            gait: Gait::Stay,
            fired: 0,
            forced_phase: None,
            phase: blueprint.profile.phase,
            alive: true,
            prone: false,
            shut_down: false,
            unsteady: false,
            braced: false,
            in_cover: false,
            stood_up: false,
            delayed: false,
            defence: blueprint.profile.defence,
            wear: Wear::none(blueprint),
            condition: blueprint.condition,
            damage_dealt: 0.0,
            damage_taken: 0.0,
            counts: Counts::default(),
            rounds: blueprint.rounds,
            crits_left: blueprint.crits_to_destroy,
        }
    }

    #[inline]
    pub(crate) fn is_mech(&self) -> bool {
        self.kind == UnitKind::Mech
    }

    #[inline]
    pub(crate) fn phase(&self) -> i32 {
        self.forced_phase.unwrap_or(self.phase + i32::from(self.delayed))
    }

    /// Its guard level against a shot from the front or a flank.
    #[inline]
    pub(crate) fn guard(&self) -> usize {
        self.defence.guard[usize::from(self.braced) + usize::from(self.in_cover)].into()
    }

    /// The side of it that an attack from there hits.
    #[inline]
    pub(crate) fn side_facing(&self, attacker: Point) -> Side {
        let offset = attacker - self.position;
        hit_location::side(offset.dot(self.facing), offset.dot(self.facing.left()))
    }

    /// The front armour and structure of its centre torso, or of its main body.
    #[inline]
    pub(crate) fn core(&self) -> f32 {
        self.armor[0][Location::CenterTorso.index()] + self.structure[Location::CenterTorso]
    }

    pub(super) fn record(&self) -> UnitRecord {
        let mut counts = self.counts;
        let whole = |damage: f32| (damage * Counts::PER_DAMAGE as f32 + 0.5) as u32;
        counts[Counter::DamageDealt] = whole(self.damage_dealt);
        counts[Counter::DamageTaken] = whole(self.damage_taken);
        UnitRecord { lance: self.blueprint.lance, member: self.blueprint.member, counts }
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        let [armor, rear_armor] = self.armor.map(ByLocation);
        let bins = bits(self.wear.bins).filter(|&bin| bin != UNLIMITED_BIN);
        Snapshot {
            team: self.team,
            position: self.position,
            facing: self.facing,
            plating: Plating { armor, rear_armor, structure: self.structure },
            heat: self.heat,
            instability: self.instability,
            full_instability: self.condition.bar.full,
            pips: self.pips,
            injuries: self.injuries,
            ammo: bins.fold(0, |total, bin| self.rounds[bin].saturating_add(total)),
            alive: self.alive,
            prone: self.prone,
            shut_down: self.shut_down,
            unsteady: self.unsteady,
            braced: self.braced,
            in_cover: self.in_cover,
        }
    }
}
