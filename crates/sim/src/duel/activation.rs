//! One unit's turn: restart or stand up, move, attack, sink heat, heat checks.

use std::hint::cold_path;

use lancesim_rules::movement::Gait;

use super::Duel;
use crate::ai::{Action, Decision};
use crate::dice::Dice;
use crate::hooks::Hooks;
use crate::lanes::Lanes;
use crate::observer::Observer;
use crate::{Counter, Event, UnitId};

impl<D: Dice, O: Observer> Duel<'_, D, O> {
    #[inline(always)]
    pub(crate) fn activate(&mut self, lanes: impl Lanes, id: UnitId, hooks: &mut impl Hooks<D, O>) {
        self.end_step();
        self.tell(|duel| Event::Activated { unit: id, phase: duel.unit(id).phase() });
        let unit = &mut self.units[id.index()];
        self.dice.begin_turn(self.round, unit.dice_key);
        unit.counts[Counter::Activations] += 1;
        (unit.braced, unit.stood_up, unit.gait) = (false, false, Gait::Stay);
        if unit.delayed | unit.forced_phase.is_some() {
            cold_path();
            (unit.delayed, unit.forced_phase) = (false, None);
            self.note_phase(id);
        }

        hooks.activation_begins(self, id);
        let mut fired = 0;
        let restarting = self.unit(id).shut_down;
        if self.unit(id).alive && !restarting {
            fired = self.act(lanes, id, hooks);
        }
        let unit = self.unit_mut(id);
        (unit.fired, unit.impaired) = (fired, 0);
        if unit.alive {
            hooks.before_sinking(self, id);
        }
        if self.unit(id).alive && self.unit(id).is_mech() {
            self.resolve_heat(id, restarting);
        }
        hooks.activation_ends(self, id);
        self.end_step();
    }

    /// Returns the guns that fired.
    #[inline(always)]
    fn act<H: Hooks<D, O>>(&mut self, lanes: impl Lanes, id: UnitId, hooks: &mut H) -> u64 {
        self.reassess(id);
        if self.unit(id).prone {
            self.stand_up(id);
        }
        let Decision { step, action } = self.decide(lanes, id);
        let was_unsteady = self.unit(id).unsteady;
        if !self.make_move(lanes, id, &step, action) || hooks.takes_attack(self, id, step.target) {
            return 0;
        }
        let mut target = step.target;
        // A power can have changed anything.
        if H::CAN_CHANGE_DUEL {
            target = target.filter(|&target| self.unit(target).alive && self.unit(id).alive);
            self.reassess(id);
        }
        match (action, target) {
            (Action::Melee { attack, hexes }, Some(target)) => {
                cold_path();
                lanes.apart(
                    #[inline(always)]
                    move || self.strike(lanes, id, target, attack, hexes, was_unsteady),
                )
            }
            (Action::Fire, Some(target)) => {
                let fired = self.shoot(lanes, id, target, step.range);
                if fired == 0 && self.unit(id).braces_when_idle() {
                    self.brace(id);
                }
                fired
            }
            (Action::Brace, _) => {
                self.brace(id);
                0
            }
            _ => 0,
        }
    }
}
