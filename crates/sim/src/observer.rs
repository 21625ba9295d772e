//! Who hears a duel's events. With nobody listening, they compile away.

use crate::{Event, Snapshot, Step};

pub(crate) trait Observer {
    const LISTENS: bool;

    fn hear(&mut self, event: Event);

    /// Ends a step of the story, with the state that it led to.
    fn end_step(&mut self, round: u32, units: impl Iterator<Item = Snapshot>);
}

pub(crate) struct Nobody;

impl Observer for Nobody {
    const LISTENS: bool = false;

    #[inline]
    fn hear(&mut self, _: Event) {}

    #[inline]
    fn end_step(&mut self, _: u32, _: impl Iterator<Item = Snapshot>) {}
}

#[derive(Default)]
pub(crate) struct Recorder {
    pub(crate) steps: Vec<Step>,
    /// Those of the step that has not ended yet.
    pub(crate) events: Vec<Event>,
}

impl Observer for Recorder {
    const LISTENS: bool = true;

    fn hear(&mut self, event: Event) {
        self.events.push(event);
    }

    fn end_step(&mut self, round: u32, units: impl Iterator<Item = Snapshot>) {
        if !self.events.is_empty() {
            let events = std::mem::take(&mut self.events);
            self.steps.push(Step { round, events, units: units.collect() });
        }
    }
}
