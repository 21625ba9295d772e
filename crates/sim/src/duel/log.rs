//! The events of a duel that is being replayed. A run plays the same code, with no log.

use super::{Circle, Duel, Unit};
use crate::{Event, Step};

#[derive(Default)]
pub(crate) struct Log {
    pub(crate) steps: Vec<Step>,
    /// Those of the step that has not ended yet.
    pub(crate) events: Vec<Event>,
}

impl Duel<'_> {
    #[inline]
    pub(crate) fn is_logged(&self) -> bool {
        self.log.is_some()
    }

    /// The event is built only if there is a log.
    #[inline]
    pub(crate) fn tell(&mut self, event: impl FnOnce(&Self) -> Event) {
        if self.is_logged() {
            std::hint::cold_path();
            let event = event(self);
            self.write(event);
        }
    }

    #[inline(never)]
    fn write(&mut self, event: Event) {
        self.log.iter_mut().for_each(|log| log.events.push(event.clone()));
    }

    /// Ends a step of the story, with the state that it led to.
    #[inline]
    pub(crate) fn end_step(&mut self) {
        if let Some(log) = &mut self.log {
            log.end_step(self.round, &self.units, &self.field.regions);
        }
    }
}

impl Log {
    #[cold]
    fn end_step(&mut self, round: u32, units: &[Unit], regions: &[Circle]) {
        if !self.events.is_empty() {
            let (events, units) = (std::mem::take(&mut self.events), units.iter());
            let regions = regions.iter().map(|it| (it.centre, it.radius)).collect();
            self.steps.push(Step {
                round,
                events,
                regions,
                units: units.map(Unit::snapshot).collect(),
            });
        }
    }
}
