//! The AI: whom a unit attacks, where it moves and what it fires.
//!
//! It knows what is legal from the duel's rules, but takes its odds from a [`Plan`], which can be
//! another matchup's. Its estimates are only estimates; nothing here decides what a roll does.

mod candidates;
mod fire;
mod melee;
mod moves;
mod outlook;
mod plan;
mod simple;
mod target;
mod temper;

use lancesim_rules::melee::Attack;
use lancesim_rules::movement::Gait;
use lancesim_rules::{MoveDoctrine, limits};

pub(crate) use melee::{Fists, MeleeGuesses};
pub(crate) use outlook::{Outlook, group_into_batteries};
pub(crate) use plan::Plan;
pub(crate) use temper::Temper;

use crate::arena::{Profile, Stride};
use crate::dice::Dice;
use crate::duel::{Duel, Move, Team, Unit};
use crate::lanes::Lanes;
use crate::observer::Observer;
use crate::{Arena, Point, UnitId};

/// What a unit does after its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub(crate) enum Action {
    Fire,
    Brace,
    Melee { attack: Attack, hexes: u32 },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Decision {
    pub(crate) step: Move,
    pub(crate) action: Action,
}

/// What one unit knows as it decides.
struct Mind<'d> {
    arena: &'d Arena,
    plan: &'d Plan,
    units: &'d [Unit<'d>],
    corner: Point,
    unit: &'d Unit<'d>,
    team: &'d Team,
    profile: &'d Profile,
    temper: &'d Temper,
    stride: Stride,
}

impl<D: Dice, O: Observer> Duel<'_, D, O> {
    #[inline(always)]
    pub(crate) fn decide(&self, lanes: impl Lanes, id: UnitId) -> Decision {
        let mind = self.mind(id);
        if mind.temper.doctrine.movement == MoveDoctrine::Auto
            && let Some(target) = mind.choose_target(lanes)
        {
            return mind.best_move(lanes, target);
        }
        std::hint::cold_path();
        let (step, action) = lanes.apart(
            #[inline(always)]
            move || self.mind(id).decide_simply(lanes),
        );
        Decision { step, action }
    }

    /// Sharing one with a function that is not inlined would keep it out of the registers.
    #[inline(always)]
    fn mind(&self, id: UnitId) -> Mind<'_> {
        let unit = self.unit(id);
        Mind {
            arena: self.arena,
            plan: &self.arena.plan,
            units: &self.units,
            corner: self.corner,
            unit,
            team: &self.teams[unit.team % limits::TEAMS],
            profile: &unit.profile,
            temper: &unit.blueprint.temper,
            stride: self.stride(id),
        }
    }
}

impl Mind<'_> {
    /// How far it can go by each gait.
    #[inline(always)]
    fn reach(&self) -> [f32; 4] {
        [
            0.0,
            self.stride.walk,
            self.stride.run,
            if self.unit.stood_up { 0.0 } else { self.unit.condition.jump },
        ]
    }
}

impl Unit<'_> {
    /// A unit with nothing to fire loses nothing by bracing, but it cannot after a run.
    #[inline]
    pub(crate) fn braces_when_idle(&self) -> bool {
        self.is_mech() && self.gait != Gait::Run && !self.blueprint.temper.holds()
    }
}
