//! The AI: whom a unit attacks, where it moves and what it fires.
//!
//! It knows what is legal from the duel's rules, but takes its odds from a [`Plan`], which can be
//! another matchup's. Its estimates are only estimates; nothing here decides what a roll does.

mod fire;
mod melee;
mod moves;
mod outlook;
mod plan;
mod target;

use lancesim_rules::melee::Attack;
use lancesim_rules::movement::Gait;
use lancesim_rules::{FireDoctrine, MoveDoctrine};

pub(crate) use melee::MeleeGuesses;
pub(crate) use outlook::{Outlook, group_into_batteries};
pub(crate) use plan::{Plan, Temper};

use crate::UnitId;
use crate::dice::Dice;
use crate::duel::{Duel, Move};
use crate::observer::Observer;

/// What a unit does after its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

impl<D: Dice, O: Observer> Duel<'_, D, O> {
    #[inline]
    pub(crate) fn decide(&self, id: UnitId) -> Decision {
        let (unit, stride) = (self.unit(id), self.stride(id));
        let Some((target, range)) = self.choose_target(id, stride.walk) else {
            return Decision { step: self.go_to_post(id, stride), action: Action::Fire };
        };
        match unit.blueprint.temper.doctrine.movement {
            MoveDoctrine::Auto => self.best_move(id, target, range, stride),
            MoveDoctrine::Close => self.close_in(id, target, range, stride),
            MoveDoctrine::Hold => self.hold(id, target, range),
        }
    }

    /// Stays, and strikes a target that is already within arm's reach if that beats shooting it.
    fn hold(&self, id: UnitId, target: UnitId, range: f32) -> Decision {
        let unit = self.unit(id);
        let step =
            Move { gait: Gait::Stay, to: unit.position, length: 0.0, target: Some(target), range };
        let blow = self.best_blow(id, target, range, [0.0; 4]);
        let blow = blow.filter(|blow| blow.worth > self.guess_damage(id, target, range));
        blow.map_or(Decision { step, action: Action::Fire }, |blow| blow.decision)
    }

    /// A unit with nothing to fire loses nothing by bracing, but it cannot after a run.
    #[inline]
    pub(crate) fn braces_when_idle(&self, id: UnitId) -> bool {
        let unit = self.unit(id);
        unit.is_mech()
            && unit.gait != Gait::Run
            && unit.blueprint.temper.doctrine.movement != MoveDoctrine::Hold
    }

    #[inline]
    fn attacks(&self, id: UnitId) -> bool {
        self.unit(id).blueprint.temper.doctrine.fire != FireDoctrine::None
    }
}
