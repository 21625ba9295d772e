//! The AI's choice of powers, and the rules for using one and keeping it on.

use lancesim_rules::Stat;
use lancesim_rules::power::{Despite, Flags, PowerType};

use super::Play;
use super::aim::PowerAim;
use super::apply::Reach;
use super::plan::{Moments, PowerPlan};
use super::state::{Held, Source};
use crate::UnitId;

impl Play<'_, '_> {
    /// Lets a unit use its powers. Returns true if one took its attack.
    #[inline]
    pub(super) fn offer(&mut self, unit: UnitId, moments: Moments, foe: Option<UnitId>) -> bool {
        if !self.state[unit].moments.meet(moments) {
            return false;
        }
        let attacked = self.go_through(unit, moments, foe);
        self.settle();
        attacked
    }

    /// `foe` is the unit that it means to attack.
    pub(super) fn go_through(
        &mut self,
        unit: UnitId,
        moments: Moments,
        foe: Option<UnitId>,
    ) -> bool {
        if self.state[unit].has_conditions {
            self.check_conditions(unit);
        }
        let (now, mut attacked) = (self.now(), false);
        for place in 0..self.state[unit].held.len() {
            let held = &self.state[unit].held[place];
            let plan = held.plan;
            if !held.moments.meet(moments) {
                continue;
            }
            if held.on {
                self.keep_on(unit, place, moments);
            } else if held.can_start(now)
                && plan.gate.as_ref().is_none_or(|gate| self.holds(gate, plan, unit, unit))
                && !(plan.uses_attack && (attacked || !self.has_attack(unit, plan, moments)))
                && self.try_to_start(unit, place, foe)
            {
                attacked |= plan.uses_attack;
                if plan.kind == PowerType::Auto {
                    self.pulse_if_due(unit, place, moments);
                }
            }
            self.update_units();
        }
        attacked
    }

    /// A unit that restarts or falls has no attack to give, unless the power works in spite of that.
    fn has_attack(&self, unit: UnitId, plan: &PowerPlan, moments: Moments) -> bool {
        let unit = self.duel.unit(unit);
        !moments.meet(Moments::BEFORE_SINKING)
            || !unit.alive
            || unit.prone
            || plan.starts_despite.shutdown
    }

    /// Whether the rules allow it now, whatever it is aimed at.
    #[inline]
    fn is_allowed(&self, id: UnitId, plan: &PowerPlan, despite: Despite) -> bool {
        let unit = self.duel.unit(id);
        let is_able = if unit.alive {
            let is_stopped = (unit.shut_down & !despite.shutdown) | (unit.prone & !despite.prone);
            plan.kind == PowerType::Auto || !is_stopped
        } else {
            plan.after_death
        };
        is_able && !(plan.near_ground && self.duel.unit(id).profile.stats.is_on(Stat::Flying))
    }

    #[inline(never)]
    pub(super) fn try_to_start(&mut self, unit: UnitId, place: usize, foe: Option<UnitId>) -> bool {
        let (bearer, now) = (&self.state[unit], self.now());
        let held = &bearer.held[place];
        let plan = held.plan;
        let can = held.can_start(now)
            && plan.suits_modes(bearer.modes, Flags::default())
            && self.is_allowed(unit, plan, plan.starts_despite);
        let is_outranked = || {
            let rival = |other: &Held| other.on && other.plan.groups.meets(plan.groups);
            plan.kind != PowerType::Click && bearer.held[..place].iter().any(rival)
        };
        if !can || is_outranked() {
            return false;
        }
        let Some(aim) = self.aim(unit, plan, foe, true) else { return false };
        self.start(unit, place, aim);
        true
    }

    #[inline(never)]
    fn start(&mut self, unit: UnitId, place: usize, aim: PowerAim) {
        let plan = self.state[unit].held[place].plan;
        let winds_up = plan.winds_up() && plan.kind != PowerType::Auto;
        self.announce(unit, plan, aim, if winds_up { "begins" } else { verb(plan) });
        self.pay_to_start(unit, place, aim);
        if winds_up {
            let (plating, next) = (self.plating(unit), self.now() + 1);
            self.state[unit].held[place].windup = Some(plating);
            self.state[unit].wake_by(next);
        } else {
            self.land(unit, place, aim);
        }
    }

    fn pay_to_start(&mut self, unit: UnitId, place: usize, aim: PowerAim) {
        let (plan, now) = (self.state[unit].held[place].plan, self.now());
        self.displace_rivals(unit, plan);
        let wait = match plan.kind {
            PowerType::Click => self.recharge(unit, plan).max(plan.period_rounds),
            PowerType::Toggle => 1,
            PowerType::Auto => 0,
        };
        let held = &mut self.state[unit].held[place];
        (held.ready, held.aim) = (now + wait, aim);
        match plan.kind {
            PowerType::Click => self.pay_heat(unit, plan),
            _ => self.pay_for_round(unit, place),
        }
        if !plan.counts_pulses {
            self.spend_charge(unit, place);
        }
    }

    /// Makes a use that has been paid for take effect.
    fn land(&mut self, unit: UnitId, place: usize, aim: PowerAim) {
        let now = self.now();
        let held = &mut self.state[unit].held[place];
        let plan = held.plan;
        if plan.kind == PowerType::Click {
            self.cast(Source { caster: unit, plan, keeper: None }, aim, Reach::Everything);
            self.count_use(unit, plan);
            self.discard_if_spent(unit, place);
            return self.chain(unit, plan, aim);
        }
        (held.on, held.moments) = (true, plan.checks);
        let source = Source { caster: unit, plan, keeper: Some(held.serial) };
        let is_toggle = plan.kind == PowerType::Toggle;
        if is_toggle {
            held.next_pulse = now + plan.period_rounds;
        }
        self.state[unit].note_moments();
        self.cast(source, aim, if is_toggle { Reach::Everything } else { Reach::Sustained });
        if !plan.counts_pulses {
            self.count_use(unit, plan);
        }
        if is_toggle {
            self.chain(unit, plan, aim);
        }
    }

    pub(super) fn finish_windup(&mut self, unit: UnitId, place: usize) {
        let Some(windup) = self.state[unit].held[place].windup else { return };
        if self.plating(unit) < windup {
            return self.stop(unit, place);
        }
        let held = &mut self.state[unit].held[place];
        let plan = held.plan;
        let aim = held.aim;
        held.windup = None;
        self.announce(unit, plan, aim, "completes");
        self.land(unit, place, aim);
    }

    /// The reader has refused chains that loop, and bounded the rest.
    fn chain(&mut self, unit: UnitId, from: &PowerPlan, aim: PowerAim) {
        let Some(plan) = from.chain.map(|next| self.compiled.plan(next)) else { return };
        self.update_units();
        let bearer = &self.state[unit];
        let place = bearer.held.iter().position(|held| held.plan.index == plan.index);
        let is_free = |held: &Held| !held.on && held.charges > 0 && held.time_left > 0;
        if !place.is_none_or(|place| is_free(&bearer.held[place]))
            || !plan.suits_modes(bearer.modes, Flags::default())
            || !self.is_allowed(unit, plan, plan.starts_despite)
        {
            return;
        }
        let Some(aim) = self.aim(unit, plan, aim.unit, false) else { return };
        self.announce(unit, plan, aim, "goes on to use");
        if let Some(place) = place {
            self.pay_to_start(unit, place, aim);
            return self.land(unit, place, aim);
        }
        self.displace_rivals(unit, plan);
        self.pay_heat(unit, plan);
        self.cast(Source { caster: unit, plan, keeper: None }, aim, Reach::Everything);
        self.count_use(unit, plan);
        self.chain(unit, plan, aim);
    }

    fn keep_on(&mut self, unit: UnitId, place: usize, moments: Moments) {
        let held = &self.state[unit].held[place];
        let plan = held.plan;
        let is_new_round = held.paid < self.now() && moments.meet(Moments::BEFORE_MOVE);
        let has_run_out = held.time_left == 0 || (plan.counts_pulses && held.charges == 0);
        let stays = self.is_allowed(unit, plan, plan.stays_despite)
            && if is_new_round {
                let aim = if has_run_out { None } else { self.aim(unit, plan, None, true) };
                aim.map(|aim| self.state[unit].held[place].aim = aim).is_some()
            } else {
                // Dice are rolled once a round, and a target is only known when aiming.
                let steady = plan.activate_requires.as_ref().filter(|it| !it.is_random());
                !plan.is_on_caster || steady.is_none_or(|it| self.holds(it, plan, unit, unit))
            };
        if !stays {
            return self.stop(unit, place);
        }
        if is_new_round {
            self.pay_for_round(unit, place);
        }
        self.pulse_if_due(unit, place, moments);
    }

    #[inline]
    fn pulse_if_due(&mut self, unit: UnitId, place: usize, moments: Moments) {
        let now = self.now();
        let held = &mut self.state[unit].held[place];
        let plan = held.plan;
        if !plan.pulses.meet(moments) || held.next_pulse > now || !held.on {
            return;
        }
        held.next_pulse = now + plan.period_rounds;
        let source = Source { caster: unit, plan, keeper: Some(held.serial) };
        let aim = held.aim;
        if plan.counts_pulses {
            self.announce(unit, plan, aim, "uses");
            self.pay_heat(unit, plan);
            self.spend_charge(unit, place);
        }
        self.pulse(source, aim);
        if plan.counts_pulses {
            self.count_use(unit, plan);
            self.chain(unit, plan, aim);
        }
    }

    #[inline]
    fn announce(&mut self, unit: UnitId, plan: &PowerPlan, aim: PowerAim, verb: &str) {
        if verb.is_empty() {
            return;
        }
        self.tell(unit, |play| match aim.unit.filter(|&target| target != unit) {
            Some(target) => format!("{verb} {} on {}", plan.title, play.label(target)),
            None => format!("{verb} {}", plan.title),
        });
    }
}

/// Nothing, for an auto power whose pulses are told instead.
fn verb(plan: &PowerPlan) -> &'static str {
    match plan.kind {
        PowerType::Click => "uses",
        _ if plan.counts_pulses => "",
        _ => "turns on",
    }
}
