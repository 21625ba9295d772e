//! Everything that could happen in an encounter, on some roll of the dice.
//!
//! It ignores the order of events, so it can only overstate what is possible.

use lancesim_rules::Named;
use lancesim_rules::encounter::{
    Action, Condition, Encounter, Goal, Kind, Message, ObjectId, Progress, ScriptId, State, Status,
    Trigger,
};

/// Why a trigger can never fire.
#[derive(Clone, Copy)]
pub(super) enum Obstacle {
    NeverRaised(Message),
    NeedsMessage(Message),
    NeedsUnit,
    NamesNothing,
    TwoSubjects,
    Objective(ObjectId, Progress),
    State(ObjectId, State),
    Dialogue(ObjectId),
}

impl Obstacle {
    pub(super) fn text(self, encounter: &Encounter) -> String {
        let name = |id: ObjectId| &encounter[id].name;
        match self {
            Self::NeverRaised(message) => format!("nothing raises `{message}`"),
            Self::NeedsMessage(message) => format!("a conditional passes only on `{message}`"),
            Self::NeedsUnit => "a conditional asks about a unit, and its message has none".into(),
            Self::NamesNothing => "a conditional names nothing".into(),
            Self::TwoSubjects => "its conditionals ask two things of one message".into(),
            Self::Objective(id, progress) => format!("`{}` never reaches `{progress}`", name(id)),
            Self::State(id, state) => format!("nothing sets `{}` to `{state}`", name(id)),
            Self::Dialogue(id) => format!("nothing plays `{}`", name(id)),
        }
    }
}

#[derive(Clone, Default)]
struct Possible {
    /// By [`State`], the states that something sets.
    set_to: [bool; State::ALL.len()],
    /// By [`Status`].
    status: [bool; Status::ALL.len()],
    woken: bool,
    played: bool,
    demoted: bool,
}

pub(super) struct Reach<'a> {
    encounter: &'a Encounter,
    objects: Vec<Possible>,
    raised: [bool; Message::ALL.len()],
    ran: Vec<bool>,
    to_run: Vec<ScriptId>,
}

impl<'a> Reach<'a> {
    pub(super) fn of(encounter: &'a Encounter) -> Self {
        use Message::{ChunkActivated, DialogueComplete, ObjectiveUpdated, StateChanged};
        let scripted = [ChunkActivated, DialogueComplete, ObjectiveUpdated, StateChanged];
        let mut reach = Self {
            encounter,
            objects: vec![Possible::default(); encounter.objects.len()],
            raised: std::array::from_fn(|index| !scripted.contains(&Message::ALL[index])),
            ran: vec![false; encounter.scripts.len()],
            to_run: Vec::new(),
        };
        encounter
            .ids()
            .filter(|&id| encounter[id].start == State::Active)
            .for_each(|id| reach.wake(id));
        let mut waiting: Vec<_> = encounter.triggers.iter().collect();
        loop {
            let before = waiting.len();
            waiting.retain(|trigger| {
                reach.run_all();
                let fires = reach.obstacle(trigger).is_none();
                reach.to_run.extend(fires.then_some(trigger.script));
                !fires
            });
            if waiting.len() == before {
                reach.run_all();
                return reach;
            }
        }
    }

    pub(super) fn can_wake(&self, id: ObjectId) -> bool {
        self.objects[id.0].woken
    }

    /// Whether an objective can stop standing in the way of victory.
    pub(super) fn can_be_done(&self, id: ObjectId) -> bool {
        let Possible { status, demoted, .. } = self.objects[id.0];
        demoted || status[Status::Succeeded as usize] || status[Status::Ignored as usize]
    }

    pub(super) fn obstacle(&self, trigger: &Trigger) -> Option<Obstacle> {
        let Some(on) = trigger.on else { return Some(Obstacle::NamesNothing) };
        let mut obstacles = trigger.conditions.iter().map(|condition| self.against(condition, on));
        let mut subjects = (trigger.conditions.iter())
            .filter(|it| matches!(it, Condition::StateChange(..) | Condition::Dialogue(_)));
        let obstacle = if trigger.needs_any {
            obstacles.reduce(|first, other| other.and(first)).flatten()
        } else if subjects.next().is_some_and(|first| subjects.any(|other| other != first)) {
            Some(Obstacle::TwoSubjects)
        } else {
            obstacles.find_map(|obstacle| obstacle)
        };
        obstacle.or((!self.raised[on as usize]).then_some(Obstacle::NeverRaised(on)))
    }

    fn against(&self, condition: &Condition, on: Message) -> Option<Obstacle> {
        use Message::*;
        let needs = |message| (on != message).then_some(Obstacle::NeedsMessage(message));
        let progress = |&(id, progress): &(ObjectId, Progress)| {
            let possible = |&status: &Status| {
                status == Status::Waiting || self.objects[id.0].status[status as usize]
            };
            let fits = Status::ALL.iter().any(|status| possible(status) && progress.fits(*status));
            (!fits).then_some(Obstacle::Objective(id, progress))
        };
        match *condition {
            Condition::Never => Some(Obstacle::NamesNothing),
            Condition::Objective(id, wanted) => progress(&(id, wanted)),
            Condition::ObjectivesHaveBeen(ref entries) => entries.iter().find_map(progress),
            Condition::StateChange(id, state) if on == ChunkActivated && state == State::Active => {
                (!self.can_wake(id)).then_some(Obstacle::State(id, state))
            }
            Condition::StateChange(id, state) => needs(StateChanged)
                .or((!self.objects[id.0].set_to[state as usize])
                    .then_some(Obstacle::State(id, state))),
            Condition::Dialogue(id) => needs(DialogueComplete)
                .or((!self.objects[id.0].played).then_some(Obstacle::Dialogue(id))),
            Condition::Died(_) => needs(LanceDestroyed).and(needs(UnitDestroyed)),
            Condition::Unit(_) => {
                let of_a_unit = [UnitDestroyed, Shutdown, Knockdown, AmmoExplosion];
                let of_a_lance = [LanceSpawned, LanceDestroyed];
                (!of_a_unit.contains(&on) && !of_a_lance.contains(&on))
                    .then_some(Obstacle::NeedsUnit)
            }
            _ => None,
        }
    }

    fn run_all(&mut self) {
        while let Some(script) = self.to_run.pop() {
            if !std::mem::replace(&mut self.ran[script.0], true) {
                self.encounter[script].iter().for_each(|action| self.run(action));
            }
        }
    }

    fn run(&mut self, action: &Action) {
        let encounter = self.encounter;
        match *action {
            Action::SetState(id, state) => self.set(id, state),
            Action::OneOf(script) => self.to_run.push(script),
            Action::StartDelay(id) => {
                let delay = &encounter[id];
                let ends = delay.brief || delay.rounds.or(delay.phases).is_some();
                self.to_run.extend(ends.then_some(delay.then));
            }
            Action::SkipDelay(id) => self.to_run.push(encounter[id].if_skipped),
            Action::Settle(id, status) if !encounter[id].disabled => self.settle(id, status),
            Action::Ignore(ref chunks) => {
                chunks.iter().for_each(|&id| self.set(id, State::Finished))
            }
            Action::Demote(ref chunks) => {
                let members = chunks.iter().flat_map(|&chunk| encounter.children(chunk));
                members.for_each(|id| self.objects[id.0].demoted = true);
            }
            Action::PlayDialogue(id) => {
                self.objects[id.0].played = true;
                self.raised[Message::DialogueComplete as usize] = true;
            }
            Action::Execute(id) => {
                if let Kind::Chunk { on_active, .. } = encounter[id].kind {
                    self.to_run.push(on_active);
                }
            }
            _ => {}
        }
    }

    fn set(&mut self, id: ObjectId, state: State) {
        let object = &self.encounter[id];
        if object.disabled
            || std::mem::replace(&mut self.objects[id.0].set_to[state as usize], true)
        {
            return;
        }
        self.raised[Message::StateChanged as usize] = true;
        match (state, &object.kind) {
            (State::Active, _) => self.wake(id),
            (State::Finished, Kind::Objective(_)) => self.settle(id, Status::Ignored),
            _ => {}
        }
        self.encounter.children(id).iter().for_each(|&child| self.set(child, state));
    }

    fn wake(&mut self, id: ObjectId) {
        self.objects[id.0].woken = true;
        match &self.encounter[id].kind {
            Kind::Chunk { on_active, .. } => {
                self.raised[Message::ChunkActivated as usize] = true;
                self.to_run.push(*on_active);
            }
            Kind::Objective(objective) => {
                let outcomes: &[Status] = match &objective.goal {
                    Goal::Scripted => &[],
                    Goal::Defend { duration: None, .. } => &[Status::Failed],
                    Goal::Defend { .. } | Goal::Occupy { .. } => {
                        &[Status::Succeeded, Status::Failed]
                    }
                    Goal::Timer { then, .. } => std::slice::from_ref(then),
                    _ => &[Status::Succeeded],
                };
                outcomes
                    .iter()
                    .chain(&[Status::Active])
                    .for_each(|&status| self.settle(id, status));
            }
            _ => {}
        }
    }

    fn settle(&mut self, id: ObjectId, status: Status) {
        let possible = &mut self.objects[id.0];
        possible.status[status as usize] = true;
        possible.set_to[State::Finished as usize] |= status.is_settled();
        self.raised[Message::ObjectiveUpdated as usize] = true;
        self.raised[Message::StateChanged as usize] |= status.is_settled();
    }
}
