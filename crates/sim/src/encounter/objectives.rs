//! Follows each objective to its outcome.

use lancesim_rules::encounter::{
    Clock, Duration, Goal, Kind, Message, ObjectId, State, Status, Tags,
};

use super::Runtime;
use super::cascade::{News, Step};
use super::compiled::clock_of;
use crate::Event;
use crate::duel::Duel;
use crate::set::UnitSet;

/// How an active objective stands.
struct Standing {
    status: Status,
    /// Any figure that changes when the game would report progress.
    progress: u32,
}

fn standing(progress: u32, succeeded: bool, failed: bool) -> Standing {
    let going = if succeeded { Status::Succeeded } else { Status::Active };
    Standing { status: if failed { Status::Failed } else { going }, progress }
}

fn size(units: UnitSet) -> u32 {
    units.count() as u32
}

impl<'a> Runtime<'a> {
    /// The goal of an objective that is active.
    pub(super) fn active_goal(&self, id: ObjectId) -> Option<&'a Goal> {
        match &self.encounter[id].kind {
            Kind::Objective(it) if self.objects[id.0].status == Status::Active => Some(&it.goal),
            _ => None,
        }
    }

    /// Has no effect on an objective that is settled.
    pub(super) fn set_status(&mut self, duel: &mut Duel, id: ObjectId, status: Status) {
        let live = &mut self.objects[id.0];
        if live.status.is_settled() || live.status == status {
            return;
        }
        live.status = status;
        if status.is_settled() && live.state != State::Finished {
            self.stack.push(Step::Set(id, State::Finished));
        }
        if status == Status::Succeeded {
            self.count(duel, id);
        }
        duel.remark(None, || self.status_in_words(id));
        self.stack.push(Step::raise(News::of(Message::ObjectiveUpdated)));
        self.state.changed = true;
    }

    /// Counts the end of a round or phase. A review sets the count back if a region is not held.
    pub(super) fn count_end(&mut self, clock: Clock) {
        for &id in &self.compiled.objectives {
            if self.active_goal(id).and_then(clock_of) == Some(clock) {
                self.objects[id.0].elapsed += 1;
            }
        }
    }

    /// Acts on the first objective that has changed, and says whether there was one.
    pub(super) fn review_objectives(&mut self, duel: &mut Duel) -> bool {
        for &id in &self.compiled.objectives {
            let Some(goal) = self.active_goal(id) else { continue };
            let Standing { status, progress } = self.assess(duel, id, goal);
            if status != Status::Active {
                self.set_status(duel, id, status);
                if let Goal::Occupy { region, tags, dropship: true, .. } = *goal {
                    self.evacuate(duel, self.inside(duel, region, self.forces.with(tags)), status);
                }
                return true;
            }
            if std::mem::replace(&mut self.objects[id.0].progress, progress) != progress {
                duel.tell(|duel| Event::Note {
                    unit: None,
                    text: self.progress_in_words(duel, id),
                });
                self.announce(News::of(Message::ObjectiveUpdated));
                return true;
            }
        }
        false
    }

    fn evacuate(&mut self, duel: &mut Duel, units: UnitSet, status: Status) {
        for unit in units.filter(|_| status == Status::Succeeded) {
            duel.remark(Some(unit), || "leaves by dropship.".to_owned());
            duel.withdraw(unit);
        }
    }

    fn assess(&mut self, duel: &Duel, id: ObjectId, goal: &Goal) -> Standing {
        let (dead, elapsed) = (self.forces.dead, self.objects[id.0].elapsed);
        match *goal {
            Goal::DestroyLance { spawner } => {
                let lance = &self.objects[spawner.0];
                standing(
                    size(lance.units & dead),
                    lance.spent && (lance.units - dead).is_empty(),
                    false,
                )
            }
            Goal::DestroyUnits { tags, count } => {
                let destroyed = size(self.forces.with(tags) & dead);
                standing(destroyed, destroyed >= count, false)
            }
            Goal::Occupy { region, tags, opposing, count, duration, .. } => {
                let all = self.forces.with(tags);
                let (present, inside) =
                    (size(all & duel.alive), size(self.inside(duel, region, all)));
                let needed = if count == 0 { present } else { count.min(present) };
                let held = inside >= needed.max(1)
                    && self.inside(duel, region, self.opponents(opposing)).is_empty();
                let elapsed = if held { elapsed } else { 0 };
                self.objects[id.0].elapsed = elapsed;
                let lasted = duration.is_none_or(|duration| elapsed >= duration.count);
                let wiped_out = !all.is_empty() && (all - dead).is_empty();
                standing(inside + elapsed, held && lasted, wiped_out)
            }
            Goal::Defend { tags, count, duration } => {
                let all = self.forces.with(tags);
                let (lost, left) = (size(all & dead), size(all - dead));
                let lasted = duration.is_some_and(|duration| elapsed >= duration.count);
                standing(lost + elapsed, lasted, lost > 0 && left < count)
            }
            Goal::Timer { lap: Duration { count, .. }, laps, then } => {
                let progress = elapsed / count;
                Standing { status: if progress >= laps { then } else { Status::Active }, progress }
            }
            Goal::Scripted => standing(0, false, false),
        }
    }

    /// Those that contest a region. An empty list of tags picks none, where elsewhere it picks all.
    pub(super) fn opponents(&self, tags: Tags) -> UnitSet {
        if tags == Tags::NONE { UnitSet::NONE } else { self.forces.with(tags) }
    }
}
