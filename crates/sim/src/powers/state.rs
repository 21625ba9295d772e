//! The powers that units hold and the effects that are on them. Lists keep their room between duels.

use std::ops::{Index, IndexMut};

use lancesim_rules::movement::Gait;
use lancesim_rules::power::{Flags, Ticks};

use super::aim::PowerAim;
use super::change::Change;
use super::plan::{Moments, PowerPlan};
use crate::UnitId;
use crate::compiled::ActiveStatus;
use crate::set::UnitSet;

/// A round that no duel reaches, and a count that never runs out.
pub(super) const NEVER: u32 = u32::MAX;

/// One unit's copy of a power.
#[derive(Clone, Copy)]
pub(super) struct Held<'a> {
    pub(super) plan: &'a PowerPlan,
    /// Tells it from the unit's other copies, past and present.
    pub(super) serial: u32,
    /// When it needs attention, as it is now.
    pub(super) moments: Moments,
    pub(super) on: bool,
    /// The first round in which it can start.
    pub(super) ready: u32,
    pub(super) next_pulse: u32,
    /// The last round that it has been paid for.
    pub(super) paid: u32,
    pub(super) charges: u32,
    /// Rounds that it can still be on for.
    pub(super) time_left: u32,
    /// The round in which it is lost.
    pub(super) expires: u32,
    /// Of its latest use.
    pub(super) aim: PowerAim,
    /// While a use waits to land: the caster's armour and structure when it began.
    pub(super) windup: Option<f32>,
}

impl Held<'_> {
    /// As far as its own recharge and limits go.
    #[inline]
    pub(super) fn can_start(&self, now: u32) -> bool {
        self.ready <= now && self.charges > 0 && self.time_left > 0 && self.windup.is_none()
    }
}

/// Whose use of which power an effect came from.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) caster: UnitId,
    pub(super) plan: &'a PowerPlan,
    /// The serial of the toggle or auto power that keeps its effects up.
    pub(super) keeper: Option<u32>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lifetime {
    /// A pulse marks it `lapsed`, and removes it unless it then applies again.
    WhileOn {
        lapsed: bool,
    },
    /// To the end of the activation in which it starts.
    Fleeting,
    Until(u32),
    /// A one-off change that is delayed or repeats.
    Ticking(Ticks),
}

#[derive(Clone, Copy)]
pub(super) struct Effect<'a> {
    pub(super) source: Source<'a>,
    pub(super) change: &'a Change,
    pub(super) magnitude: f64,
    /// The round in which its delay ends.
    pub(super) starts: u32,
    pub(super) lifetime: Lifetime,
    pub(super) started: bool,
    /// Its `Requires` held when last checked.
    pub(super) allowed: bool,
    /// That is checked again and again.
    pub(super) is_watched: bool,
}

impl Effect<'_> {
    #[inline]
    pub(super) fn is_in_force(&self) -> bool {
        self.started && self.allowed && !matches!(self.lifetime, Lifetime::Ticking(_))
    }

    #[inline]
    pub(super) fn is_over(&self, now: u32) -> bool {
        match self.lifetime {
            Lifetime::Until(round) => round <= now,
            Lifetime::Ticking(ticks) => ticks.done == ticks.count,
            Lifetime::WhileOn { .. } | Lifetime::Fleeting => false,
        }
    }

    /// Counts off the ticks that are due.
    #[inline]
    pub(super) fn take_ticks(&mut self, now: u32) -> u32 {
        let Lifetime::Ticking(ticks) = &mut self.lifetime else { return 0 };
        let before = ticks.done;
        while ticks.next(self.change.period).is_some_and(|rounds| self.starts + rounds <= now) {
            ticks.done += 1;
        }
        ticks.done - before
    }

    /// The next round in which the passing of time changes it.
    #[inline]
    pub(super) fn due(&self) -> u32 {
        match self.lifetime {
            Lifetime::Ticking(ticks) => {
                ticks.next(self.change.period).map_or(NEVER, |it| self.starts + it)
            }
            _ if !self.started => self.starts,
            Lifetime::Until(round) => round,
            Lifetime::WhileOn { .. } | Lifetime::Fleeting => NEVER,
        }
    }
}

#[derive(Default)]
pub(super) struct Bearer<'a> {
    /// The AI's favourite first.
    pub(super) held: Vec<Held<'a>>,
    /// On this unit, from anyone.
    pub(super) effects: Vec<Effect<'a>>,
    /// By [`PowerPlan::slot`].
    pub(super) uses: Vec<u32>,
    pub(super) modes: Flags,
    /// The units that may bear its effects.
    pub(super) touched: UnitSet,
    /// When its powers, or the conditions of the effects on it, need attention.
    pub(super) moments: Moments,
    pub(super) has_conditions: bool,
    /// The next round in which one of its timers runs out.
    pub(super) due: u32,
    /// The round in which it leaves the field, for a pet.
    pub(super) leaves: u32,
    pub(super) creator: Option<UnitId>,
    /// Its latest move. The engine forgets this as an activation begins.
    pub(super) gait: Option<Gait>,
    pub(super) serials: u32,
}

/// A change to what a unit holds, which waits until nobody is going through its powers.
#[derive(Clone, Copy)]
pub(super) enum Order<'a> {
    Grant {
        plan: &'a PowerPlan,
        rounds: Option<u32>,
    },
    Revoke {
        index: usize,
    },
    Discard {
        serial: u32,
    },
    /// Turns on the auto powers that have just come to it.
    StartAutos,
}

#[derive(Default)]
pub(super) struct State<'a> {
    /// By unit, for the first `present`.
    pub(super) bearers: Vec<Bearer<'a>>,
    pub(super) present: usize,
    pub(super) enrolled: UnitSet,
    /// Destroyed, as against withdrawn.
    pub(super) dead: UnitSet,
    /// In this round.
    pub(super) acted: UnitSet,
    /// Those whose effects have changed since the engine was told.
    pub(super) changed: UnitSet,
    /// Those with an effect that ends with this activation.
    pub(super) fleeting: UnitSet,
    /// The unit that is acting got as far as its attack.
    pub(super) could_attack: bool,
    /// How many of the duel's happenings it has dealt with.
    pub(super) heard: usize,
    pub(super) orders: Vec<(UnitId, Order<'a>)>,
    /// Room to list a unit's statuses in.
    pub(super) statuses: Vec<ActiveStatus<'a>>,
    /// Room to list the ticks that are due in.
    pub(super) ticks: Vec<(UnitId, Effect<'a>, u32)>,
}

impl State<'_> {
    pub(super) fn reset(&mut self) {
        (self.present, self.heard) = (0, 0);
        [self.enrolled, self.dead, self.acted, self.changed, self.fleeting] = Default::default();
        self.orders.clear();
    }

    /// Makes room for the next unit, with nothing on it.
    pub(super) fn enrol(&mut self, powers_in_play: usize) -> UnitId {
        let id = UnitId(self.present as u8);
        if self.bearers.len() == self.present {
            self.bearers.push(Bearer::default());
        }
        self.present += 1;
        self.enrolled.insert(id);
        let Bearer { mut held, mut effects, mut uses, .. } = std::mem::take(&mut self[id]);
        held.clear();
        effects.clear();
        uses.clear();
        uses.resize(powers_in_play, 0);
        self[id] = Bearer { held, effects, uses, due: NEVER, leaves: NEVER, ..Bearer::default() };
        id
    }
}

impl Bearer<'_> {
    pub(super) fn note_moments(&mut self) {
        let conditions = Moments::CHECKS.when(self.has_conditions);
        self.moments = self.held.iter().fold(conditions, |all, held| all | held.moments);
    }

    #[inline]
    pub(super) fn wake_by(&mut self, round: u32) {
        self.due = self.due.min(round);
    }
}

impl<'a> Index<UnitId> for State<'a> {
    type Output = Bearer<'a>;

    #[inline]
    fn index(&self, unit: UnitId) -> &Bearer<'a> {
        &self.bearers[unit.index()]
    }
}

impl IndexMut<UnitId> for State<'_> {
    #[inline]
    fn index_mut(&mut self, unit: UnitId) -> &mut Self::Output {
        &mut self.bearers[unit.index()]
    }
}
