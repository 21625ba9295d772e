//! Messages, the triggers that hear them, and the changes of state that raise more.
//!
//! A cascade always ends. Scripts are started only by triggers, delays and chunks, each of which
//! starts its own once, and by `Execute`, which cannot occur in the scripts that it starts.

use lancesim_rules::encounter::{DelayId, Kind, Message, ObjectId, ScriptId, State};

use super::compiled::status_in;
use super::{Runtime, Wait};
use crate::UnitId;
use crate::duel::Duel;

/// A message, and what it is about.
#[derive(Clone, Copy)]
pub(super) struct News {
    pub(super) message: Message,
    pub(super) topic: Topic,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Nothing,
    State(ObjectId, State),
    Dialogue(ObjectId),
    Unit(UnitId),
}

impl News {
    pub(super) fn of(message: Message) -> Self {
        Self { message, topic: Topic::Nothing }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Step {
    /// Offers a message to its listeners, from this one on.
    Raise(News, usize),
    /// Runs a script's actions from the first index up to the second.
    Run(ScriptId, usize, usize),
    /// Mission Control announces a state both before and after the object takes it.
    Set(ObjectId, State),
    Commit(ObjectId, State),
    /// Hands a chunk's new state to its children.
    Spread(ObjectId, State),
    Activators(ObjectId),
    EndDelay(DelayId),
}

impl Step {
    pub(super) fn raise(news: News) -> Self {
        Self::Raise(news, 0)
    }
}

impl Runtime<'_> {
    /// Raises a message once what is under way has finished.
    pub(super) fn announce(&mut self, news: News) {
        if !self.compiled.listeners[news.message as usize].is_empty() {
            self.queue.push_back(Step::raise(news));
        }
    }

    pub(super) fn start(&mut self, script: ScriptId) {
        self.stack.push(Step::Run(script, 0, self.encounter[script].len()));
    }

    /// Steps are pushed in the reverse of the order in which they are to happen.
    pub(super) fn run_stack(&mut self, duel: &mut Duel) {
        let encounter = self.encounter;
        while let Some(step) = self.stack.pop() {
            match step {
                Step::Raise(news, from) => self.offer(duel, news, from),
                Step::Run(script, next, end) if next < end => {
                    self.stack.push(Step::Run(script, next + 1, end));
                    self.state.changed = true;
                    self.act(duel, &encounter[script][next]);
                }
                Step::Set(id, state) if !encounter[id].disabled => self.set(duel, id, state),
                Step::Commit(id, state) => self.commit(duel, id, state),
                Step::Spread(id, state) if self.objects[id.0].state == state => {
                    let children = encounter.children(id).iter().rev();
                    self.stack.extend(children.map(|&child| Step::Set(child, state)));
                }
                Step::Activators(id) if self.objects[id.0].state == State::Active => {
                    let has_run = std::mem::replace(&mut self.objects[id.0].spent, true);
                    if !has_run {
                        self.execute(id);
                    }
                }
                Step::EndDelay(id) if self.delays[id.0] != Wait::Done => {
                    self.delays[id.0] = Wait::Done;
                    self.state.changed = true;
                    self.start(encounter[id].then);
                }
                _ => {}
            }
        }
    }

    pub(super) fn execute(&mut self, id: ObjectId) {
        if let Kind::Chunk { on_active, .. } = self.encounter[id].kind {
            self.start(on_active);
        }
    }

    /// Fires the first listener that passes, and leaves the rest until its script has run.
    fn offer(&mut self, duel: &mut Duel, news: News, from: usize) {
        let listeners = &self.compiled.listeners[news.message as usize];
        for (place, &index) in listeners.iter().enumerate().skip(from) {
            if self.fired[index] || !self.passes(duel, index, news) {
                continue;
            }
            self.fired[index] = true;
            let trigger = &self.encounter.triggers[index];
            if let (Some(name), Some(rate)) = (&trigger.name, self.compiled.trigger_metric[index]) {
                duel.record.extras[rate] = 1;
                duel.record.extras[rate + 1] = duel.round;
                duel.remark(None, || format!("Trigger {name} fires on {}.", news.message));
            }
            self.stack.push(Step::Raise(news, place + 1));
            return self.start(trigger.script);
        }
    }

    fn set(&mut self, duel: &mut Duel, id: ObjectId, state: State) {
        let object = &self.encounter[id];
        // The others tell of themselves, by arriving or by their status.
        let what = match object.kind {
            Kind::Chunk { .. } => Some("Chunk"),
            Kind::Region { .. } => Some("Region"),
            _ => None,
        };
        if let Some(what) = what.filter(|_| self.objects[id.0].state != state) {
            duel.remark(None, || format!("{what} {} is now {state}.", object.name));
        }
        self.stack.extend([Step::Commit(id, state), state_news(id, state)]);
    }

    fn commit(&mut self, duel: &mut Duel, id: ObjectId, state: State) {
        let object = &self.encounter[id];
        let changed = std::mem::replace(&mut self.objects[id.0].state, state) != state;
        if changed && matches!(object.kind, Kind::Chunk { .. }) {
            if state == State::Active {
                self.count(duel, id);
                let topic = Topic::State(id, state);
                self.stack.push(Step::raise(News { message: Message::ChunkActivated, topic }));
            }
            self.stack.push(Step::Spread(id, state));
        }
        if changed && matches!(object.kind, Kind::Objective(_)) {
            self.set_status(duel, id, status_in(state));
        }
        self.stack.push(state_news(id, state));
        if changed && state == State::Active {
            self.take_effect(duel, id);
        }
    }

    /// What an object does on turning active.
    pub(super) fn take_effect(&mut self, duel: &mut Duel, id: ObjectId) {
        match &self.encounter[id].kind {
            Kind::Chunk { on_active, .. } if !self.encounter[*on_active].is_empty() => {
                self.queue.push_back(Step::Activators(id));
            }
            Kind::Spawner(spawner) => self.bring_in(duel, id, spawner),
            Kind::Swap([a, b]) => {
                let poses = (self.objects[b.0].pose, self.objects[a.0].pose);
                (self.objects[a.0].pose, self.objects[b.0].pose) = poses;
            }
            Kind::DisableInjuries => duel.injuries_disabled = true,
            _ => {}
        }
    }

    /// Counts this duel toward an object's metric.
    pub(super) fn count(&self, duel: &mut Duel, id: ObjectId) {
        if let Some(metric) = self.compiled.object_metric[id.0] {
            duel.record.extras[metric] = 1;
        }
    }
}

fn state_news(id: ObjectId, state: State) -> Step {
    Step::raise(News { message: Message::StateChanged, topic: Topic::State(id, state) })
}
