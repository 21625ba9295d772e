//! One unit's turn: restart or stand up, move, attack, sink heat.

use super::DuelRunner;
use crate::UnitId;
use crate::ai::{Action, Decision, Orders};
use crate::duel::Salvo;

impl DuelRunner<'_> {
    #[inline]
    pub(crate) fn activate(&mut self, id: UnitId) {
        self.duel.begin_activation(id);
        self.powers.iter_mut().for_each(|powers| powers.activation_begins(&mut self.duel, id));
        if self.duel.get_ready(id) && self.throw_switches(id) {
            self.move_and_attack(id);
        }
        self.duel.end_actions(id);
        if !self.duel.unit(id).gear.anti_missiles.is_empty() && self.duel.unit(id).can_act() {
            self.set_anti_missiles(id);
        }
        if let Some(powers) = self.powers.as_mut().filter(|_| self.duel.unit(id).alive) {
            powers.before_sinking(&mut self.duel, id);
        }
        if self.duel.unit(id).alive && self.duel.unit(id).is_mech() {
            self.duel.resolve_heat(id);
        }
        self.duel.end_activation(id);
        self.powers.iter_mut().for_each(|powers| powers.activation_ends(&mut self.duel, id));
        self.encounter.iter_mut().for_each(|encounter| encounter.come_to_rest(&mut self.duel));
        self.duel.end_step();
    }

    /// Returns false if a failure has killed or felled the unit.
    #[inline]
    fn throw_switches(&mut self, id: UnitId) -> bool {
        if self.duel.unit(id).gear.switches.is_empty() {
            return true;
        }
        self.ai.choose_switches(&self.duel, id).into_iter().all(|(place, is_on)| {
            self.duel.throw_switch(id, place, is_on);
            self.duel.unit(id).can_act()
        })
    }

    /// A system that has fired as a gun guards no more until its unit next acts.
    #[inline(never)]
    fn set_anti_missiles(&mut self, id: UnitId) {
        for place in 0..self.duel.unit(id).gear.anti_missiles.len() {
            let (unit, gun) =
                (self.duel.unit(id), self.duel.unit(id).gear.anti_missiles[place].gun);
            let option = self
                .ai
                .choose_anti_missile(&self.duel, id, gun)
                .filter(|_| !unit.fired.contains(gun));
            self.duel.unit_mut(id).gear.anti_missiles[place].option = option;
        }
    }

    #[inline]
    fn move_and_attack(&mut self, id: UnitId) {
        let orders = self.encounter.as_ref().map_or_else(Orders::default, |it| it.orders_of(id));
        let Decision { step, action } = self.ai.decide(&self.duel, id, &orders);
        if !self.duel.make_move(id, &step) {
            return;
        }
        if !matches!(action, Action::Strike(_)) {
            self.duel.strain_gear(id, false);
        }
        if !self.duel.unit(id).can_act() {
            return;
        }
        // A blast on the way can have killed its target.
        let mut target = step.target.filter(|&it| self.duel.unit(it).alive);
        if let Some(powers) = &mut self.powers {
            if powers.takes_attack(&mut self.duel, id, target) {
                return;
            }
            // A power can have killed either.
            target = target.filter(|&it| self.duel.unit(it).alive && self.duel.unit(id).alive);
        }
        let mut salvo = Salvo::new();
        match (action, target) {
            (Action::Strike(attack), Some(target)) => {
                self.ai.choose_salvo(&self.duel, id, target, Some(attack), &mut salvo);
                self.duel.strike(id, target, attack, &salvo);
            }
            (Action::Fire, Some(mut target)) => {
                self.ai.choose_salvo(&self.duel, id, target, None, &mut salvo);
                if salvo.is_empty()
                    && let Some(other) = self.ai.choose_other_target(&self.duel, id, &orders)
                {
                    target = other;
                    self.ai.choose_salvo(&self.duel, id, target, None, &mut salvo);
                }
                if self.ai.pings(&self.duel, id, target, &salvo) {
                    self.duel.ping(id);
                } else if !salvo.is_empty() {
                    self.duel.shoot(id, target, &salvo);
                } else if self.ai.braces_when_idle(&self.duel, id) {
                    self.duel.brace(id);
                }
            }
            (Action::Brace, _) => self.duel.brace(id),
            (_, None) => {}
        }
    }
}
