//! Which powers a unit holds: those that it arrives with, and those granted and lost since.

use lancesim_rules::power::{MOST_HELD, PowerType};

use super::Play;
use super::aim::PowerAim;
use super::plan::{Moments, PowerPlan};
use super::state::{Held, NEVER, Order};
use crate::UnitId;

/// Adds to an amount up to a maximum, which never lowers it. What has no limit keeps none.
fn top_up(amount: u32, added: u32, most: Option<u32>) -> u32 {
    amount.saturating_add(added).min(most.unwrap_or(NEVER)).max(amount)
}

impl<'a> Play<'_, 'a> {
    pub(super) fn enrol_arrivals(&mut self) {
        while self.state.present < self.duel.units.len() {
            let id = self.state.enrol(self.compiled.in_play);
            let (unit, matchup) = (self.duel.unit(id), self.duel.matchup);
            let lance = &matchup.lances[unit.lance];
            for &index in &lance.members[unit.member].powers {
                let plan = self.compiled.plan(index);
                // The scenario's reader has checked all that needs no dice.
                let to_roll = plan.buy_requires.as_ref().filter(|requires| requires.is_random());
                if to_roll.is_none_or(|requires| self.holds(requires, plan, id, id)) {
                    self.give(id, plan, None);
                }
            }
            self.state.orders.push((id, Order::StartAutos));
        }
    }

    pub(super) fn carry_out_orders(&mut self) {
        let mut next = 0;
        while let Some(&(unit, order)) = self.state.orders.get(next) {
            next += 1;
            match order {
                Order::Grant { plan, rounds } => self.grant(unit, plan, rounds),
                Order::Revoke { index } => self.take_away(unit, |held| held.plan.index == index),
                Order::Discard { serial } => self.take_away(unit, |held| held.serial == serial),
                Order::StartAutos => {
                    for place in 0..self.state[unit].held.len() {
                        let held = &self.state[unit].held[place];
                        let starts_at_once = held.plan.starts == Moments::CHECKS;
                        if held.plan.kind == PowerType::Auto && starts_at_once && !held.on {
                            self.try_to_start(unit, place, None);
                        }
                    }
                }
            }
        }
        self.state.orders.clear();
    }

    fn grant(&mut self, unit: UnitId, plan: &'a PowerPlan, rounds: Option<u32>) {
        let may_carry =
            plan.buy_requires.as_ref().is_none_or(|it| self.holds(it, plan, unit, unit));
        if may_carry && self.give(unit, plan, rounds) {
            self.tell(unit, |_| format!("gains {}", plan.title));
            self.state.orders.push((unit, Order::StartAutos));
        }
    }

    /// Returns false if it already holds all the copies that it can.
    fn give(&mut self, unit: UnitId, plan: &'a PowerPlan, rounds: Option<u32>) -> bool {
        let (usage, now) = (&plan.usage, self.now());
        let charges = usage.charges.unwrap_or(NEVER);
        let time = usage.time.limit().unwrap_or(NEVER);
        let life = usage.life().unwrap_or(NEVER).min(rounds.unwrap_or(NEVER));
        let bearer = &mut self.state[unit];
        let is_copy = |held: &Held| held.plan.index == plan.index;
        if usage.stacks
            && let Some(held) = bearer.held.iter_mut().find(|held| is_copy(held))
        {
            held.charges =
                top_up(held.charges, charges, Some(usage.most_charges).filter(|&it| it > 0));
            held.time_left = top_up(held.time_left, time, usage.most_time.limit());
            held.expires = top_up(held.expires, life, usage.most_life().map(|most| now + most));
            return true;
        }
        if bearer.held.iter().filter(|held| is_copy(held)).count() >= usage.copies.max(1) as usize {
            return false;
        }
        if bearer.held.len() == MOST_HELD {
            self.overflow(unit, "powers that it can hold");
            return false;
        }
        let held = Held {
            plan,
            serial: bearer.serials,
            moments: plan.starts,
            on: false,
            ready: 0,
            next_pulse: 0,
            paid: 0,
            charges,
            time_left: time,
            expires: now.saturating_add(life),
            aim: PowerAim::default(),
            windup: None,
        };
        let place = bearer.held.partition_point(|other| other.plan.preference >= plan.preference);
        bearer.held.insert(place, held);
        bearer.serials += 1;
        bearer.wake_by(held.expires);
        bearer.note_moments();
        true
    }

    fn take_away(&mut self, unit: UnitId, goes: impl Fn(&Held) -> bool) {
        while let Some(place) = self.state[unit].held.iter().position(&goes) {
            self.stop(unit, place);
            let lost = self.state[unit].held.remove(place);
            self.state[unit].note_moments();
            self.tell(unit, |_| format!("loses {}", lost.plan.title));
        }
    }

    /// Ends what has had its time, among all that this unit has set going.
    #[inline]
    pub(super) fn keep_time(&mut self, unit: UnitId) {
        if self.state[unit].due <= self.now() {
            self.run_timers(unit);
        }
    }

    #[inline(never)]
    fn run_timers(&mut self, unit: UnitId) {
        let now = self.now();
        self.take_away(unit, |held| held.expires <= now);
        let bearer = &mut self.state[unit];
        if bearer.leaves <= now {
            bearer.leaves = NEVER;
            if self.duel.unit(unit).alive {
                self.tell(unit, |_| "leaves the field".into());
                self.stop_all(unit, |_| false);
                self.duel.withdraw(unit);
            }
        }
        let bearer = &mut self.state[unit];
        bearer.due = bearer.held.iter().map(|held| held.expires).fold(bearer.leaves, u32::min);
        self.age_effects(unit);
        for place in 0..self.state[unit].held.len() {
            self.finish_windup(unit, place);
        }
        self.settle();
    }
}
