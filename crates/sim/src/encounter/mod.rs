//! Runs a matchup's encounter.
//!
//! Every call from the runner raises its messages and then lets them play out to the end, so that the engine
//! only ever sees an encounter at rest.

mod actions;
mod briefing;
mod cascade;
mod compiled;
mod conditions;
mod forces;
mod objectives;
mod orders;
mod verdict;

use std::collections::VecDeque;

use lancesim_rules::encounter::{
    Clock, DelayId, Encounter, Kind, Message, ObjectId, Pose, State, Status,
};
use lancesim_rules::{Matchup, initiative};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use self::cascade::{News, Step};
pub(crate) use self::compiled::Compiled;
use self::forces::Forces;
use crate::ai::Orders;
use crate::dice::Purpose;
use crate::duel::Duel;
use crate::set::UnitSet;
use crate::{Event, Outcome, UnitId};

/// One object in the state of a duel. Most fields serve one kind.
#[derive(Clone, Copy)]
struct ObjectState {
    state: State,
    pose: Option<Pose>,
    /// It has done what it does only once: brought its lance, been played, or run its activators.
    spent: bool,
    /// Those that a spawner brought.
    units: UnitSet,
    /// A spawner's, which can change before its lance arrives.
    team: usize,
    status: Status,
    primary: bool,
    /// Rounds or phases that count toward an objective.
    elapsed: u32,
    /// The figure that an objective last reported.
    progress: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wait {
    NotStarted,
    /// With the beginnings seen since.
    Running {
        rounds: u32,
        phases: u32,
    },
    Done,
}

/// What a duel starts afresh, besides the lists.
#[derive(Default)]
struct EncounterState {
    /// The last that began in this round.
    phase: i32,
    /// Keys this duel's random picks.
    luck: u32,
    made_contact: bool,
    retreated: bool,
    /// Something has happened that bears on the verdict or on the units' orders.
    changed: bool,
    outcome: Option<Outcome>,
}

/// One worker's state, reused from duel to duel.
pub(crate) struct Runtime<'a> {
    matchup: &'a Matchup,
    encounter: &'a Encounter,
    compiled: &'a Compiled,
    objects: Vec<ObjectState>,
    fired: Vec<bool>,
    /// The entries of every `ObjectivesHaveBeen` that have been true.
    latches: Vec<bool>,
    delays: Vec<Wait>,
    /// How often each script has been picked from.
    picks: Vec<u32>,
    /// What is under way, innermost last. It stands in for recursion, which input could make deep.
    stack: Vec<Step>,
    /// What waits for the stack to empty.
    queue: VecDeque<Step>,
    forces: Forces,
    /// By unit, for those that have been given any.
    orders: Vec<Orders>,
    state: EncounterState,
}

impl<'a> Runtime<'a> {
    pub(crate) fn new(matchup: &'a Matchup, compiled: &'a Compiled) -> Self {
        let encounter = &*compiled.encounter;
        let steps = 4 * (encounter.objects.len() + encounter.scripts.len()) + 16;
        Self {
            matchup,
            encounter,
            compiled,
            objects: compiled.start.clone(),
            fired: vec![false; encounter.triggers.len()],
            latches: vec![false; compiled.latch_count],
            delays: vec![Wait::NotStarted; encounter.delays.len()],
            picks: vec![0; encounter.scripts.len()],
            stack: Vec::with_capacity(steps),
            queue: VecDeque::with_capacity(steps),
            forces: Forces::new(),
            orders: Vec::new(),
            state: EncounterState::default(),
        }
    }

    fn reset(&mut self, luck: u32) {
        self.objects.copy_from_slice(&self.compiled.start);
        self.fired.fill(false);
        self.latches.fill(false);
        self.delays.fill(Wait::NotStarted);
        self.picks.fill(0);
        self.forces.clear();
        self.orders.clear();
        self.state = EncounterState { luck, changed: true, ..EncounterState::default() };
    }

    /// Random numbers keyed by what they are for rather than by their moment, so that two
    /// variants take the same branch even if they reach it in different rounds.
    fn luck(&self, purpose: usize, turn: u32) -> Xoshiro256PlusPlus {
        let key = u64::from(self.state.luck) << 32 | (purpose as u64) << 16;
        Xoshiro256PlusPlus::seed_from_u64(key ^ u64::from(turn))
    }

    fn make_allies(&self, duel: &mut Duel) {
        for team in 0..self.encounter.teams.len() {
            for other in (0..team).filter(|&other| !self.encounter.hostile(team, other)) {
                duel.set_hostile(team, other, false);
            }
        }
    }

    /// The objects that start active do their work, and raise no message about their state.
    fn open(&mut self, duel: &mut Duel) {
        let encounter = self.encounter;
        let active = || encounter.ids().filter(|&id| encounter[id].start == State::Active);
        let is_spawner = |id: &ObjectId| matches!(encounter[*id].kind, Kind::Spawner(_));
        // Places are swapped before anyone stands in them.
        active().filter(|id| !is_spawner(id)).for_each(|id| self.take_effect(duel, id));
        self.stack.push(Step::raise(News::of(Message::BeforeSceneManipulation)));
        self.run_stack(duel);
        for id in active().filter(is_spawner) {
            if self.objects[id.0].state == State::Active {
                self.take_effect(duel, id);
            }
        }
        for message in
            [Message::EncounterIntroComplete, Message::EncounterBegin, Message::PlayerLanceSpawned]
        {
            self.stack.push(Step::raise(News::of(message)));
        }
    }

    /// Counts a beginning for each running delay, and then raises its message.
    fn begin(&mut self, clock: Clock) {
        for (index, wait) in self.delays.iter_mut().enumerate() {
            let Wait::Running { rounds, phases } = wait else { continue };
            let delay = &self.encounter.delays[index];
            let (seen, wanted) = match clock {
                Clock::Rounds => (rounds, delay.rounds),
                Clock::Phases => (phases, delay.phases),
            };
            *seen += 1;
            if wanted == Some(*seen) {
                self.queue.push_back(Step::EndDelay(DelayId(index)));
            }
        }
        self.announce(News::of(match clock {
            Clock::Rounds => Message::RoundBegin,
            Clock::Phases => Message::PhaseBegin,
        }));
    }

    /// Ends and begins phases until this one has begun. Past the last, it only ends that.
    fn reach_phase(&mut self, duel: &mut Duel, phase: i32) {
        while self.compiled.counts_phases && self.state.phase < phase {
            if self.state.phase > 0 && self.state.outcome.is_none() {
                self.count_end(Clock::Phases);
                self.come_to_rest(duel);
            }
            self.state.phase += 1;
            if self.state.phase <= initiative::phases(duel.settings) && self.state.outcome.is_none()
            {
                self.begin(Clock::Phases);
                self.come_to_rest(duel);
            }
        }
    }

    /// Plays out all that has happened, and all that follows from it.
    pub(crate) fn come_to_rest(&mut self, duel: &mut Duel) {
        self.hear_happenings(duel);
        loop {
            self.run_stack(duel);
            if let Some(step) = self.queue.pop_front() {
                self.stack.push(step);
            } else if !self.notice_contact(duel) && !self.review_objectives(duel) {
                break;
            }
        }
        if std::mem::take(&mut self.state.changed) {
            self.state.outcome = self.state.outcome.or(self.decide(duel));
            self.give_orders(duel);
            let regions = self.compiled.regions.iter();
            let active = regions.filter(|id| self.objects[id.0].state == State::Active);
            duel.field.regions.clear();
            duel.field.regions.extend(active.map(|&id| self.circle(id)));
        }
    }
}

impl Duel<'_> {
    /// A line for the replay. The text is built only if somebody listens.
    fn remark(&mut self, unit: Option<UnitId>, text: impl FnOnce() -> String) {
        self.tell(|_| Event::Note { unit, text: text() });
    }
}

impl Runtime<'_> {
    pub(crate) fn deploy(&mut self, duel: &mut Duel) {
        self.reset(duel.dice.roll(Purpose::Trigger).0);
        self.make_allies(duel);
        self.open(duel);
        self.come_to_rest(duel);
        for &id in &self.compiled.objectives {
            // One whose status has changed by now was stated then.
            let is_unchanged = self.objects[id.0].status == self.compiled.start[id.0].status;
            if is_unchanged && !self.encounter[id].disabled {
                duel.remark(None, || self.status_in_words(id));
            }
        }
    }

    pub(crate) fn round_begins(&mut self, duel: &mut Duel) {
        self.state.phase = 0;
        // Guards keep their distance by where the enemy is now.
        self.state.changed = true;
        self.begin(Clock::Rounds);
        self.come_to_rest(duel);
    }

    pub(crate) fn phase_begins(&mut self, duel: &mut Duel) {
        self.reach_phase(duel, duel.phase.clamp(1, initiative::phases(duel.settings)));
    }

    pub(crate) fn round_ends(&mut self, duel: &mut Duel) {
        self.reach_phase(duel, initiative::phases(duel.settings) + 1);
        if self.state.outcome.is_none() {
            self.count_end(Clock::Rounds);
            self.state.changed = true;
            self.announce(News::of(Message::RoundEnd));
            self.come_to_rest(duel);
        }
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.state.outcome
    }
}
