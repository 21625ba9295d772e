//! Dice that a test writes in advance.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use crate::dice::{Die, Purpose, ShotDice};

const HIGH: Die = Die(u32::MAX);

fn die(roll: f64) -> Die {
    Die((roll * Die::SIDES) as u32)
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Script {
    rolls: Vec<(Purpose, Die)>,
    shots: ScriptedShots,
}

impl Script {
    pub(super) fn push(&mut self, purpose: Purpose, rolls: &[f64]) {
        self.rolls.extend(rolls.iter().map(|&roll| (purpose, die(roll))));
    }

    pub(super) fn push_shots(&mut self, shots: &[(f64, f64)]) {
        self.shots.0.borrow_mut().extend(
            shots
                .iter()
                .map(|&(hit, location)| ShotDice { hit: die(hit), location: die(location) }),
        );
    }

    pub(crate) fn roll(&mut self, purpose: Purpose) -> Die {
        let next = self.rolls.iter().position(|roll| roll.0 == purpose);
        next.map_or(HIGH, |next| self.rolls.remove(next).1)
    }

    pub(crate) fn shots(&self) -> ScriptedShots {
        self.shots.clone()
    }
}

/// One queue, which every attack draws from.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScriptedShots(Rc<RefCell<VecDeque<ShotDice>>>);

impl ScriptedShots {
    pub(crate) fn peek(&self) -> ShotDice {
        self.0.borrow().front().copied().unwrap_or(ShotDice { hit: HIGH, location: HIGH })
    }

    pub(crate) fn next(&self) -> ShotDice {
        let next = self.peek();
        self.0.borrow_mut().pop_front();
        next
    }
}
