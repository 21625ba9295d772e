//! The state of one unit in a duel.

use lancesim_rules::movement::Gait;
use lancesim_rules::outfit::Plating;
use lancesim_rules::to_hit::{Attacker, Defender};
use lancesim_rules::{ByLocation, Heat, Location, Side, UnitKind, hit_location};

use super::gear::GearState;
use super::injury::Wounds;
use super::panic::Fright;
use super::pending_damage::Credit;
use crate::compiled::{
    ActiveStatus, CompiledGround, CompiledMember, PartDamage, Profile, Tables, UNLIMITED_BIN,
    UnitOdds, UnitType,
};
use crate::set::{BinSet, GunSet, LocationSet};
use crate::{Cause, Counter, Counts, Point, Snapshot, UnitRecord};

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

    pub(crate) unit_type: &'a UnitType,
    pub(crate) ground: &'a CompiledGround,
    pub(crate) team: usize,
    /// The guns that it fired in its last activation.
    pub(crate) fired: GunSet,
    pub(crate) size_class: u32,
    pub(crate) revisions: Revisions,
    /// Counts the changes to its stats, its parts and its switches.
    pub(super) changes: u32,
    /// Its lance and its place there, which variants share even where their lances differ.
    pub(super) dice_key: u32,
    /// Replaces its phase until it has acted.
    pub(super) forced_phase: Option<i32>,
    /// Of its last move.
    pub(crate) gait: Gait,
    pub(crate) kind: UnitKind,
    pub(crate) alive: bool,
    pub(crate) prone: bool,
    pub(crate) shut_down: bool,
    pub(crate) unsteady: bool,
    pub(crate) braced: bool,
    pub(crate) in_cover: bool,
    pub(crate) on_hill: bool,
    /// In this activation.
    pub(crate) stood_up: bool,
    /// The phases that falls, blows and injuries have cost it since it last acted.
    pub(super) delay: i32,
    /// The phases that this round's roll of initiative costs it.
    pub(super) rolled_delay: i32,

    pub(crate) profile: Profile<'a>,
    /// Those that it has gained in this duel, oldest first.
    pub(crate) statuses: Vec<ActiveStatus<'a>>,
    pub(crate) lance: usize,
    pub(crate) member: usize,
    pub(super) damage_dealt: f32,
    pub(crate) damage_taken: f32,
    pub(crate) counts: Counts,
    pub(crate) parts: PartDamage,
    /// What it could have sunk on top, as it last acted.
    pub(super) unused_sinking: Heat,
    pub(super) breached: LocationSet,
    /// What last hurt it, and who last did. They count if its pilot leaves the fight.
    pub(super) last_harm: (Cause, Option<Credit>),
    pub(super) wounds: Wounds,
    pub(super) fright: Fright,
    pub(crate) gear: GearState<'a>,
}

// A duel's units should stay in the processor's first cache, of 32 kB.
const _: () = assert!(size_of::<Unit>() <= 3_072);

/// Counts of the changes to what a unit can do, for whoever keeps a summary of that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Revisions {
    pub(crate) any: u32,
    /// Those that bear on its melee attacks.
    pub(crate) blows: u32,
}

/// Who arrives, and where.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pub(crate) lance: usize,
    pub(crate) member: usize,
    pub(crate) team: usize,
    pub(crate) position: Point,
    pub(crate) facing: Point,
}

impl<'a> Unit<'a> {
    #[inline]
    pub(super) fn new(
        compiled: &'a CompiledMember,
        arrival: Arrival,
        dice_key: u32,
        ground: &'a CompiledGround,
    ) -> Self {
        let Arrival { lance, member, team, position, facing } = arrival;
        let unit_type = &*compiled.unit_type;
        Self {
            armor: [unit_type.plating.armor.0, unit_type.plating.rear_armor.0],
            structure: unit_type.plating.structure,
            position,
            facing,
            heat: Heat(0),
            instability: 0.0,
            pips: 0,
            injuries: 0,
            unit_type,
            team,
            fired: GunSet::NONE,
            size_class: compiled.size_class,
            revisions: Revisions::default(),
            changes: 0,
            dice_key,
            forced_phase: None,
            gait: Gait::Stay,
            kind: unit_type.unit.kind,
            alive: true,
            prone: false,
            shut_down: false,
            unsteady: false,
            braced: false,
            in_cover: false,
            on_hill: false,
            ground,
            stood_up: false,
            delay: 0,
            rolled_delay: 0,
            unused_sinking: Heat(0),
            breached: LocationSet::NONE,
            last_harm: (Cause::Weapon, None),
            wounds: Wounds::default(),
            fright: Fright::default(),
            gear: GearState::default(),
            profile: unit_type.profile.borrowed(),
            statuses: Vec::new(),
            lance,
            member,
            damage_dealt: 0.0,
            damage_taken: 0.0,
            counts: Counts::default(),
            parts: unit_type.parts.undamaged.clone(),
        }
    }

    #[inline]
    pub(crate) fn is_mech(&self) -> bool {
        self.kind == UnitKind::Mech
    }

    #[inline]
    pub(crate) fn can_act(&self) -> bool {
        self.alive & !self.prone & !self.shut_down
    }

    #[inline]
    pub(crate) fn phase(&self) -> i32 {
        self.forced_phase.unwrap_or(self.profile.phase + self.delay + self.rolled_delay)
    }

    /// Itself after a move of this gait, under some rules and its odds by them.
    #[inline]
    pub(crate) fn as_attacker(&self, tables: &Tables, odds: &UnitOdds, gait: Gait) -> Attacker {
        Attacker {
            ratings: self.profile.ratings,
            movement: odds.moving[gait as usize],
            heat: tables.heat(self.heat).aim_penalty,
            stood_up: self.stood_up,
            ground: self.ground.mask.aim,
        }
    }

    /// Against an attack from this side, or from none in particular.
    #[inline]
    pub(crate) fn as_defender(&self, odds: &UnitOdds, side: Option<Side>) -> Defender {
        let Self { pips, prone, shut_down, .. } = *self;
        let ground = [self.ground.mask.against_shots, self.ground.mask.against_blows];
        Defender {
            ratings: self.profile.ratings,
            class: odds.as_target,
            flank: side.map_or(0, |side| odds.flanks[side as usize]),
            pips,
            prone,
            shut_down,
            ground,
        }
    }

    /// Its guard level against a shot from the front or a flank.
    #[inline]
    pub(crate) fn guard(&self) -> usize {
        self.profile.defence.guard[usize::from(self.braced) + usize::from(self.in_cover)].into()
    }

    /// The modifier of its shots in one of the range bands.
    #[inline]
    pub(crate) fn range_modifier(&self, tables: &Tables, band: usize) -> i32 {
        tables.range_modifiers[band] + self.profile.range_aim[band]
    }

    /// The share of instability that its stats and its stance let through.
    #[inline]
    pub(super) fn own_instability_share(&self) -> f32 {
        let defence = &self.profile.defence;
        let is_entrenched =
            self.braced | (defence.entrenched_by_walking & (self.gait == Gait::Walk));
        defence.instability_taken[usize::from(is_entrenched)]
    }

    /// The same, with its ground.
    #[inline]
    pub(super) fn instability_share(&self) -> f32 {
        self.own_instability_share() * self.ground.mask.instability as f32
    }

    /// What it has left.
    pub(super) fn plating(&self) -> Plating {
        let [armor, rear_armor] = self.armor.map(ByLocation);
        Plating { armor, rear_armor, structure: self.structure }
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

    /// How much more damage it takes to kill through its core from the front than from behind, as a
    /// share. It is 0 once its front is the weaker.
    #[inline]
    pub(crate) fn weakness_of_back(&self) -> f32 {
        let [centre, rear] = [Location::CenterTorso, Location::Rear].map(Location::index);
        let behind = match self.kind {
            UnitKind::Mech => self.armor[1][centre] + self.structure.0[centre],
            UnitKind::Vehicle => self.armor[0][rear] + self.structure.0[rear],
            _ => return 0.0,
        };
        (self.core() / (behind + 0.01) - 1.0).clamp(0.0, 2.0)
    }

    pub(super) fn record(&self) -> UnitRecord {
        let mut counts = self.counts;
        let whole = |damage: f32| (damage * Counts::PER_DAMAGE as f32 + 0.5) as u32;
        counts[Counter::DamageDealt] = whole(self.damage_dealt);
        counts[Counter::DamageTaken] = whole(self.damage_taken);
        UnitRecord { lance: self.lance, member: self.member, counts }
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        Snapshot {
            team: self.team,
            position: self.position,
            facing: self.facing,
            plating: self.plating(),
            heat: self.heat,
            instability: self.instability,
            full_instability: self.profile.bar.full,
            pips: self.pips,
            injuries: self.injuries,
            ammo: self.parts.rounds_in(self.parts.loaded_bins - BinSet::of(UNLIMITED_BIN)),
            alive: self.alive,
            prone: self.prone,
            shut_down: self.shut_down,
            unsteady: self.unsteady,
            braced: self.braced,
            in_cover: self.in_cover,
        }
    }
}
