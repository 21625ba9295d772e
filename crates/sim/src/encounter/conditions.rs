//! Whether a trigger's conditions pass.

use lancesim_rules::encounter::{Condition, Message};

use super::Runtime;
use super::cascade::{News, Topic};
use super::compiled::latches;
use crate::duel::Duel;

impl Runtime<'_> {
    /// Tests every condition, even once the answer is known, so that none misses a latch.
    pub(super) fn passes(&mut self, duel: &Duel, index: usize, news: News) -> bool {
        let trigger = &self.encounter.triggers[index];
        let (mut latch, mut passed) = (self.compiled.first_latch[index], 0);
        for condition in &trigger.conditions {
            passed += usize::from(self.holds(duel, condition, news, latch));
            latch += latches(condition);
        }
        if trigger.needs_any { passed > 0 } else { passed == trigger.conditions.len() }
    }

    fn holds(
        &mut self,
        duel: &Duel,
        condition: &Condition,
        news: News,
        first_latch: usize,
    ) -> bool {
        let concerns =
            |tags| matches!(news.topic, Topic::Unit(unit) if self.forces.tags(unit).has_all(tags));
        match *condition {
            Condition::Always => true,
            Condition::Never => false,
            Condition::Objective(id, progress) => progress.fits(self.objects[id.0].status),
            Condition::ObjectivesHaveBeen(ref entries) => {
                let latches = &mut self.latches[first_latch..][..entries.len()];
                for (latch, (id, progress)) in latches.iter_mut().zip(entries) {
                    *latch |= progress.fits(self.objects[id.0].status);
                }
                !latches.contains(&false)
            }
            Condition::StateChange(id, state) => news.topic == Topic::State(id, state),
            Condition::InState(id, state) => self.objects[id.0].state == state,
            Condition::Dialogue(id) => news.topic == Topic::Dialogue(id),
            Condition::Died(tags) => {
                matches!(news.message, Message::UnitDestroyed | Message::LanceDestroyed)
                    && concerns(tags)
            }
            Condition::Unit(tags) => concerns(tags),
            Condition::Alive(tags, comparison, count) => {
                comparison.holds((self.forces.with(tags) & duel.alive).count() as u32, count)
            }
            Condition::Round(comparison, round) => comparison.holds(duel.round, round),
        }
    }
}
