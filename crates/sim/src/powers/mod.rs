//! Runs a matchup's powers: when the AI uses one, whom it reaches, and what it does to them.

mod aim;
mod apply;
mod change;
mod effects;
mod facts;
mod holdings;
mod plan;
mod state;
#[cfg(test)]
mod tests;
mod turn;
mod upkeep;

use lancesim_rules::UnitKind;
use lancesim_rules::power::PowerType::Auto;

pub(crate) use self::plan::Compiled;
use self::plan::Moments;
use self::state::State;
use crate::duel::{Duel, Occurrence};
use crate::set::UnitSet;
use crate::{Event, UnitId};

/// One worker's state, reused from duel to duel.
pub(crate) struct Runtime<'a> {
    compiled: &'a Compiled,
    state: State<'a>,
}

/// The runtime together with its duel, for the length of one call from the runner. Each file here adds to it.
struct Play<'p, 'a> {
    compiled: &'a Compiled,
    state: &'p mut State<'a>,
    duel: &'p mut Duel<'a>,
}

impl<'a> Runtime<'a> {
    pub(crate) fn new(compiled: &'a Compiled) -> Self {
        Self { compiled, state: State::default() }
    }

    #[inline]
    fn with<'p>(&'p mut self, duel: &'p mut Duel<'a>) -> Play<'p, 'a> {
        let mut play = Play { compiled: self.compiled, state: &mut self.state, duel };
        // Every call leaves the powers settled, so only the duel can have news.
        if play.has_news() {
            play.catch_up();
        }
        play
    }
}

impl<'a> Runtime<'a> {
    pub(crate) fn duel_begins(&mut self, duel: &mut Duel<'a>) {
        self.state.reset();
        self.with(duel);
    }

    pub(crate) fn round_begins(&mut self, duel: &mut Duel<'a>) {
        self.state.acted = UnitSet::NONE;
        self.with(duel);
    }

    /// Before the unit restarts, stands up or moves.
    #[inline]
    pub(crate) fn activation_begins(&mut self, duel: &mut Duel<'a>, unit: UnitId) {
        let mut play = self.with(duel);
        play.state.acted.insert(unit);
        play.state.could_attack = false;
        play.keep_time(unit);
        play.offer(unit, Moments::BEFORE_MOVE, None);
    }

    /// After the move of a unit that has power and is on its feet. True takes its attack.
    #[inline]
    pub(crate) fn takes_attack(
        &mut self,
        duel: &mut Duel<'a>,
        unit: UnitId,
        target: Option<UnitId>,
    ) -> bool {
        let mut play = self.with(duel);
        play.state.could_attack = true;
        play.state[unit].gait = Some(play.duel.unit(unit).gait);
        play.offer(unit, Moments::BEFORE_ATTACK, target) || play.duel.unit(unit).prone
    }

    #[inline]
    pub(crate) fn before_sinking(&mut self, duel: &mut Duel<'a>, unit: UnitId) {
        let mut play = self.with(duel);
        let mut moments = Moments::BEFORE_SINKING;
        if !play.state.could_attack {
            // It is shut down or has fallen, which some powers work in spite of.
            play.state[unit].gait = Some(play.duel.unit(unit).gait);
            moments = moments | Moments::BEFORE_ATTACK;
        }
        play.offer(unit, moments, None);
    }

    #[inline]
    pub(crate) fn activation_ends(&mut self, duel: &mut Duel<'a>, unit: UnitId) {
        let mut play = self.with(duel);
        play.end_fleeting_effects();
        play.offer(unit, Moments::END, None);
        play.settle();
    }

    /// Time also passes for the units that had no activation.
    pub(crate) fn round_ends(&mut self, duel: &mut Duel<'a>) {
        let mut play = self.with(duel);
        for id in play.state.enrolled - play.state.acted {
            let bearer = &play.state[id];
            let is_idle = bearer.due > play.now() && bearer.moments == Moments::NONE;
            if is_idle && play.state.dead.contains(id) {
                continue;
            }
            play.keep_time(id);
            let unit = play.duel.unit(id);
            let is_building = unit.alive && unit.kind == UnitKind::Building;
            if is_building || play.state.dead.contains(id) {
                play.offer(id, Moments::BEFORE_MOVE | Moments::BEFORE_ATTACK, None);
            } else if !unit.alive {
                play.stop_all(id, |_| false);
            }
            play.end_fleeting_effects();
            play.settle();
        }
    }
}

impl Play<'_, '_> {
    /// Deployment counts as part of the first round.
    #[inline]
    fn now(&self) -> u32 {
        self.duel.round.max(1)
    }

    #[inline]
    fn has_news(&self) -> bool {
        (self.state.heard != self.duel.happenings.len())
            | (self.state.present != self.duel.units.len())
    }

    #[inline]
    fn is_settled(&self) -> bool {
        !self.has_news() & self.state.orders.is_empty() & self.state.changed.is_empty()
    }

    /// Catches up with the duel. Only this changes which powers a unit holds, so it is never
    /// called while they are being gone through.
    #[inline]
    fn settle(&mut self) {
        if !self.is_settled() {
            self.catch_up();
        }
    }

    #[inline(never)]
    fn catch_up(&mut self) {
        while !self.is_settled() {
            self.enrol_arrivals();
            while let Some(&happening) = self.duel.happenings.get(self.state.heard) {
                self.state.heard += 1;
                self.hear(happening.unit, happening.what);
            }
            self.carry_out_orders();
            self.update_units();
        }
    }

    fn hear(&mut self, unit: UnitId, what: Occurrence) {
        match what {
            Occurrence::Knockdown => self.stop_all(unit, |held| {
                held.windup.is_none() && (held.plan.kind == Auto || held.plan.stays_despite.prone)
            }),
            Occurrence::Shutdown => self.stop_all(unit, |held| match held.windup {
                Some(_) => held.plan.starts_despite.shutdown,
                None => held.plan.kind == Auto || held.plan.stays_despite.shutdown,
            }),
            Occurrence::Death { .. } => {
                self.state.dead.insert(unit);
                self.stop_all(unit, |held| held.plan.after_death);
                for held in self.state[unit].held.iter_mut().filter(|held| !held.plan.after_death) {
                    held.moments = Moments::NONE;
                }
                self.state[unit].note_moments();
                self.go_through(unit, Moments::ALL, None);
            }
            Occurrence::AmmoExplosion => {}
        }
    }

    /// The text reads on from the unit's name, and is built only for a replay.
    #[inline]
    fn tell(&mut self, unit: UnitId, text: impl FnOnce(&Self) -> String) {
        if self.duel.is_logged() {
            let text = text(self);
            self.duel.tell(|_| Event::Note { unit: Some(unit), text });
        }
    }

    fn label(&self, unit: UnitId) -> String {
        let unit = self.duel.unit(unit);
        let lance = &self.duel.matchup.lances[unit.lance];
        format!("{} {}", lance.name, lance.members[unit.member].label)
    }

    #[cold]
    fn overflow(&mut self, unit: UnitId, what: &str) {
        self.duel.record.extras[self.compiled.overflows] += 1;
        self.tell(unit, |_| format!("is at the limit of {what}"));
    }
}
