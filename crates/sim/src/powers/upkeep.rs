//! What using a power costs, and the ways that one stops.

use lancesim_rules::power::{Droppable, PowerType, Seconds, Strength};

use super::Play;
use super::apply::whole_heat;
use super::plan::PowerPlan;
use super::state::{Held, NEVER, Order};
use crate::UnitId;

impl Play<'_, '_> {
    /// Turns it off, or cancels its wind-up.
    pub(super) fn stop(&mut self, unit: UnitId, place: usize) {
        let Held { plan, on, windup, serial, .. } = self.state[unit].held[place];
        if windup.is_some() {
            self.state[unit].held[place].windup = None;
            self.tell(unit, |_| format!("is interrupted before {} takes effect", plan.title));
        } else if on {
            let ready = self.now() + self.recharge(unit, plan);
            let held = &mut self.state[unit].held[place];
            (held.on, held.moments, held.ready) = (false, plan.starts, held.ready.max(ready));
            self.state[unit].note_moments();
            if self.duel.unit(unit).alive {
                self.tell(unit, |_| format!("turns off {}", plan.title));
            }
            self.end_sustained_effects(unit, serial, |_| true);
        } else {
            return;
        }
        self.discard_if_spent(unit, place);
    }

    pub(super) fn stop_all(&mut self, unit: UnitId, is_spared: impl Fn(&Held) -> bool) {
        for place in 0..self.state[unit].held.len() {
            let held = &self.state[unit].held[place];
            if (held.on || held.windup.is_some()) && !is_spared(held) {
                self.stop(unit, place);
            }
        }
    }

    /// Stops a power so that it stays off for the rest of the round.
    fn force_off(&mut self, unit: UnitId, place: usize) {
        self.stop(unit, place);
        let next = self.now() + 1;
        let held = &mut self.state[unit].held[place];
        held.ready = held.ready.max(next);
    }

    pub(super) fn displace_rivals(&mut self, unit: UnitId, plan: &PowerPlan) {
        let is_rival = |held: &Held| held.on && held.plan.groups.meets(plan.groups);
        while let Some(place) = self.state[unit].held.iter().position(is_rival) {
            self.force_off(unit, place);
        }
    }

    pub(super) fn drop_toggles(&mut self, unit: UnitId, mut count: u32) {
        loop {
            let toggles = self.state[unit].held.iter().enumerate();
            let toggles =
                toggles.filter(|(_, held)| held.on && held.plan.kind == PowerType::Toggle);
            match toggles.map(|(place, held)| (held.plan.droppable, place)).min() {
                Some((Droppable::Always, place)) => self.force_off(unit, place),
                Some((order, place)) if order != Droppable::Never && count > 0 => {
                    count -= 1;
                    self.force_off(unit, place);
                }
                _ => return,
            }
        }
    }

    pub(super) fn recharge(&self, unit: UnitId, plan: &PowerPlan) -> u32 {
        if plan.recharge.0 == 0.0 {
            return 0;
        }
        Seconds(plan.recharge.0 * self.strength(unit, plan, Strength::RechargeTime)).rounds()
    }

    pub(super) fn pay_heat(&mut self, unit: UnitId, plan: &PowerPlan) {
        if plan.heat_cost != 0.0 {
            let cost = plan.heat_cost * self.strength(unit, plan, Strength::EnduranceCost);
            self.duel.add_heat(unit, whole_heat(cost));
        }
    }

    pub(super) fn pay_for_round(&mut self, unit: UnitId, place: usize) {
        let now = self.now();
        let held = &mut self.state[unit].held[place];
        let plan = held.plan;
        if std::mem::replace(&mut held.paid, now) < now {
            held.time_left -= u32::from(held.time_left != NEVER);
            if plan.kind == PowerType::Toggle {
                self.pay_heat(unit, plan);
            }
        }
    }

    pub(super) fn spend_charge(&mut self, unit: UnitId, place: usize) {
        let held = &mut self.state[unit].held[place];
        held.charges = held.charges.saturating_sub(u32::from(held.charges != NEVER));
    }

    pub(super) fn discard_if_spent(&mut self, unit: UnitId, place: usize) {
        let held = &self.state[unit].held[place];
        if held.plan.usage.destroy_on_limit && (held.charges == 0 || held.time_left == 0) {
            self.state.orders.push((unit, Order::Discard { serial: held.serial }));
        }
    }

    pub(super) fn count_use(&mut self, unit: UnitId, plan: &PowerPlan) {
        self.state[unit].uses[plan.slot] += 1;
        if let Some([all_uses, its_own]) = plan.metrics[self.duel.unit(unit).lance] {
            self.duel.record.extras[all_uses] += 1;
            self.duel.record.extras[its_own] += 1;
        }
    }
}
