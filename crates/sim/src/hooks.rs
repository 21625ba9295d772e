//! Where encounters and powers join a duel. Without them, the calls compile away.

use crate::dice::Dice;
use crate::duel::Duel;
use crate::observer::Observer;
use crate::{Arena, Outcome, UnitId, encounter, powers};

/// In the order of their calls. The engine asks for a verdict between activations.
pub(crate) trait Hooks<D: Dice, O: Observer> {
    const CAN_CHANGE_DUEL: bool = true;

    /// Puts the first units on the field, or returns false to have the teams line up.
    fn deploy(&mut self, _: &mut Duel<D, O>) -> bool {
        false
    }

    fn duel_begins(&mut self, _: &mut Duel<D, O>) {}

    fn round_begins(&mut self, _: &mut Duel<D, O>) {}

    /// Only phases in which somebody acts begin.
    fn phase_begins(&mut self, _: &mut Duel<D, O>) {}

    /// Before the unit restarts, stands up or moves.
    fn activation_begins(&mut self, _: &mut Duel<D, O>, _: UnitId) {}

    /// After the move of a unit that has power and is on its feet. True takes its attack.
    fn takes_attack(&mut self, _: &mut Duel<D, O>, _: UnitId, _target: Option<UnitId>) -> bool {
        false
    }

    /// After the attack, before heat sinks, if the unit lives.
    fn before_sinking(&mut self, _: &mut Duel<D, O>, _: UnitId) {}

    /// Even if the unit died.
    fn activation_ends(&mut self, _: &mut Duel<D, O>, _: UnitId) {}

    fn round_ends(&mut self, _: &mut Duel<D, O>) {}

    /// The outcome, once there is one.
    fn verdict(&self, duel: &Duel<D, O>) -> Option<Outcome> {
        duel.last_standing()
    }
}

impl<D: Dice, O: Observer> Hooks<D, O> for () {
    const CAN_CHANGE_DUEL: bool = false;
}

/// Whichever of an encounter and powers a matchup has.
pub(crate) struct Scripts<'a> {
    encounter: Option<encounter::Runtime<'a>>,
    powers: Option<powers::Runtime<'a>>,
}

impl<'a> Scripts<'a> {
    pub(crate) fn new(arena: &'a Arena) -> Self {
        Self {
            encounter: arena
                .encounter
                .as_ref()
                .map(|compiled| encounter::Runtime::new(arena, compiled)),
            powers: arena.powers.as_ref().map(powers::Runtime::new),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.encounter.is_none() && self.powers.is_none()
    }
}

/// Powers go first, so that the encounter hears of what they did.
macro_rules! call_both {
    ($($hook:ident($($unit:ident)?),)+) => {$(
        #[inline(always)]
        fn $hook(&mut self, duel: &mut Duel<D, O> $(, $unit: UnitId)?) {
            if let Some(powers) = &mut self.powers {
                powers.$hook(duel $(, $unit)?);
            }
            if let Some(encounter) = &mut self.encounter {
                encounter.$hook(duel $(, $unit)?);
            }
        }
    )+};
}

impl<D: Dice, O: Observer> Hooks<D, O> for Scripts<'_> {
    call_both! {
        duel_begins(),
        round_begins(),
        phase_begins(),
        activation_begins(unit),
        before_sinking(unit),
        activation_ends(unit),
        round_ends(),
    }

    fn deploy(&mut self, duel: &mut Duel<D, O>) -> bool {
        self.encounter.as_mut().is_some_and(|encounter| encounter.deploy(duel))
    }

    #[inline(always)]
    fn takes_attack(
        &mut self,
        duel: &mut Duel<D, O>,
        unit: UnitId,
        target: Option<UnitId>,
    ) -> bool {
        let Some(powers) = &mut self.powers else { return false };
        powers.takes_attack(duel, unit, target)
    }

    #[inline(always)]
    fn verdict(&self, duel: &Duel<D, O>) -> Option<Outcome> {
        self.encounter
            .as_ref()
            .map_or_else(|| duel.last_standing(), |encounter| encounter.verdict(duel))
    }
}
