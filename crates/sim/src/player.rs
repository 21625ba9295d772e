//! Plays single duels of an arena.

use crate::dice::KeyedDice;
use crate::duel::Duel;
use crate::hooks::Scripts;
use crate::observer::{Nobody, Recorder};
use crate::{Arena, DuelRecord, Replay, ReplayUnit};

/// One worker's state, reused from duel to duel so that playing does not allocate.
pub struct Player<'a> {
    duel: Duel<'a, KeyedDice, Nobody>,
    scripts: Scripts<'a>,
}

impl<'a> Player<'a> {
    pub fn new(arena: &'a Arena) -> Self {
        Self { duel: Duel::new(arena, KeyedDice::default(), Nobody), scripts: Scripts::new(arena) }
    }

    /// The result depends on the arena, the seed and the duel's number, and on nothing else.
    pub fn play(&mut self, seed: u64, duel: u64) -> &DuelRecord {
        self.duel.dice = KeyedDice::new(seed, duel);
        if self.scripts.is_empty() {
            self.duel.play(&mut ());
        } else {
            self.duel.play(&mut self.scripts);
        }
        &self.duel.record
    }
}

/// The duel that [`Player::play`] plays, with everything that happened in it.
pub fn replay(arena: &Arena, seed: u64, duel: u64) -> Replay {
    let mut duel = Duel::new(arena, KeyedDice::new(seed, duel), Recorder::default());
    duel.play(&mut Scripts::new(arena));
    let units = duel.units.iter().map(|unit| ReplayUnit {
        lance: unit.blueprint.lance,
        member: unit.blueprint.member,
        plating: unit.blueprint.plating,
    });
    Replay {
        corner: duel.corner,
        units: units.collect(),
        steps: duel.observer.steps,
        record: duel.record,
    }
}
