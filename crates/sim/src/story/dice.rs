//! Dice that a test writes in advance.

use std::collections::VecDeque;

use crate::dice::{Die, Purpose, ShotDice};

const HIGH: Die = Die(u32::MAX);

fn die(roll: f64) -> Die {
    Die((roll * Die::SIDES) as u32)
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Script {
    rolls: Vec<(Purpose, Die)>,
    shots: VecDeque<ShotDice>,
}

impl Script {
    pub(super) fn push(&mut self, purpose: Purpose, rolls: &[f64]) {
        self.rolls.extend(rolls.iter().map(|&roll| (purpose, die(roll))));
    }

    pub(super) fn push_shots(&mut self, shots: &[(f64, f64)]) {
        self.shots.extend(
            shots
                .iter()
                .map(|&(hit, location)| ShotDice { hit: die(hit), location: die(location) }),
        );
    }

    pub(crate) fn roll(&mut self, purpose: Purpose) -> Die {
        let next = self.rolls.iter().position(|roll| roll.0 == purpose);
        next.map_or(HIGH, |next| self.rolls.remove(next).1)
    }

    pub(crate) fn shot(&mut self) -> ShotDice {
        self.shots.pop_front().unwrap_or(ShotDice { hit: HIGH, location: HIGH })
    }
}
