//! Plays duels: asks the AI for orders, gives them to the duel, and lets powers and an encounter act between.
//!
//! Powers go before the encounter, so that it hears of what they did.

mod activation;
mod arena;
mod digest;
mod fingerprint;
mod population;

pub use arena::Arena;
pub use fingerprint::fingerprint;
pub use population::{ALL_MECHS, GROUP_METRICS, difficulty_group, drawn_lances};

use lancesim_rules::{Chance, Style};

use crate::ai::Ai;
use crate::dice::Purpose;
use crate::duel::Duel;
use crate::{DuelRecord, Outcome, Replay, ReplayUnit, encounter, powers};

/// One worker's state, reused from duel to duel so that playing seldom allocates.
pub struct DuelRunner<'a> {
    pub(crate) duel: Duel<'a>,
    pub(crate) ai: Ai<'a>,
    encounter: Option<encounter::Runtime<'a>>,
    powers: Option<powers::Runtime<'a>>,
    groups: Option<&'a population::Groups>,
}

impl<'a> DuelRunner<'a> {
    pub fn new(arena: &'a Arena) -> Self {
        let encounter = arena.additions.encounter.as_ref();
        Self {
            duel: Duel::new(&arena.compiled, arena.extra_metrics().len()),
            ai: Ai::new(&arena.plan),
            encounter: encounter.map(|it| encounter::Runtime::new(arena.matchup(), it)),
            powers: arena.additions.powers.as_ref().map(powers::Runtime::new),
            groups: arena.additions.groups.as_ref(),
        }
    }

    /// The result depends on the arena, the seed and the duel's number, and on nothing else.
    pub fn play(&mut self, seed: u64, duel: u64) -> &DuelRecord {
        match self.groups {
            Some(groups) => self.play_population(groups, seed, duel),
            None => self.fight(seed, duel),
        }
        &self.duel.record
    }

    fn fight(&mut self, seed: u64, duel: u64) {
        self.duel.dice.begin_duel(seed, duel);
        self.deploy();
        let (mut outcome, last_round) = (self.verdict(), self.duel.matchup.max_rounds);
        // Even a duel that is over at once has a round, so that its units are counted.
        while self.duel.round == 0 || (outcome.is_none() && self.duel.round < last_round) {
            self.duel.round += 1;
            outcome = outcome.or_else(|| self.play_round());
            self.duel.close_round();
        }
        self.duel.end(outcome.unwrap_or(Outcome::Timeout));
    }

    pub(crate) fn deploy(&mut self) {
        self.duel.begin();
        let is_game = self.duel.dice.roll(Purpose::Style).is_under(Chance(0.5));
        self.duel.record.style =
            self.ai.begin_duel(if is_game { Style::Game } else { Style::Veteran });
        match &mut self.encounter {
            Some(encounter) => encounter.deploy(&mut self.duel),
            None => self.duel.line_up(),
        }
        self.powers.iter_mut().for_each(|powers| powers.duel_begins(&mut self.duel));
        self.duel.end_step();
    }

    /// Stops early with the outcome, if there is one.
    pub(crate) fn play_round(&mut self) -> Option<Outcome> {
        self.duel.begin_round();
        self.powers.iter_mut().for_each(|powers| powers.round_begins(&mut self.duel));
        self.encounter.iter_mut().for_each(|encounter| encounter.round_begins(&mut self.duel));
        let mut order = self.duel.turn_order();
        while self.verdict().is_none() && self.duel.begin_phase(&mut order) {
            self.encounter.iter_mut().for_each(|encounter| encounter.phase_begins(&mut self.duel));
            while self.verdict().is_none()
                && let Some(id) = self.duel.next_to_act(&mut order)
            {
                self.activate(id);
            }
        }
        self.verdict().or_else(|| {
            self.duel.end_round();
            self.powers.iter_mut().for_each(|powers| powers.round_ends(&mut self.duel));
            self.encounter.iter_mut().for_each(|encounter| encounter.round_ends(&mut self.duel));
            self.duel.end_step();
            self.verdict()
        })
    }

    /// The outcome, once there is one.
    #[inline]
    fn verdict(&self) -> Option<Outcome> {
        self.encounter.as_ref().map_or_else(|| self.duel.last_standing(), |it| it.outcome())
    }
}

/// The duel that [`DuelRunner::play`] plays, with everything that happened in it.
pub fn replay(arena: &Arena, seed: u64, duel: u64) -> Replay {
    let mut runner = DuelRunner::new(arena);
    runner.duel.log = Some(Box::default());
    runner.play(seed, duel);
    let Duel { units, field, log, record, .. } = runner.duel;
    let units = units.iter().map(|unit| ReplayUnit {
        lance: unit.lance,
        member: unit.member,
        plating: unit.unit_type.plating,
    });
    let steps = log.unwrap_or_default().steps;
    Replay {
        field: field.conditions.clone(),
        ground: field.in_cells(),
        hills: field.hills.middles().collect(),
        corner: field.corner,
        units: units.collect(),
        steps,
        record,
    }
}
