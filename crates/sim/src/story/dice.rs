//! Dice that a test writes in advance.

use std::collections::VecDeque;

use crate::dice::{Dice, Die, Purpose, ShotDice};

const HIGH: Die = Die(u32::MAX);

fn die(roll: f64) -> Die {
    Die((roll * Die::SIDES) as u32)
}

#[derive(Default)]
pub(crate) struct ScriptedDice {
    rolls: Vec<(Purpose, Die)>,
    shots: VecDeque<ShotDice>,
}

impl ScriptedDice {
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
}

impl Dice for ScriptedDice {
    type Stream = ();

    fn begin_turn(&mut self, _: u32, _: u32) {}

    fn roll(&mut self, purpose: Purpose) -> Die {
        let next = self.rolls.iter().position(|roll| roll.0 == purpose);
        next.map_or(HIGH, |next| self.rolls.remove(next).1)
    }

    fn pair(&mut self, purpose: Purpose) -> [Die; 2] {
        [self.roll(purpose), self.roll(purpose)]
    }

    fn shots(&mut self) {}

    fn shot(&mut self, (): &mut ()) -> ShotDice {
        self.shots.pop_front().unwrap_or(ShotDice { hit: HIGH, location: HIGH })
    }
}
