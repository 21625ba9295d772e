//! Objectives in words, for a replay: what each asks, how far it has come, and why it failed.

use lancesim_rules::encounter::{Clock, Duration, Goal, Kind, ObjectId, Status, Tags};

use super::Runtime;
use crate::duel::{Circle, Duel};

fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn length(Duration { clock, count }: Duration) -> String {
    counted(count, if clock == Clock::Rounds { "round" } else { "phase" })
}

impl Runtime<'_> {
    fn goal(&self, id: ObjectId) -> &Goal {
        match &self.encounter[id].kind {
            Kind::Objective(objective) => &objective.goal,
            _ => &Goal::Scripted,
        }
    }

    fn units_with(&self, tags: Tags) -> String {
        let names = self
            .encounter
            .tags
            .iter()
            .filter(|name| tags.has_any(self.encounter.tags_among([name])));
        match Vec::from_iter(names.map(String::as_str)).join(" and ") {
            none if none.is_empty() => "the units".to_owned(),
            names => format!("the units tagged {names}"),
        }
    }

    fn place(&self, region: ObjectId) -> String {
        let Circle { centre, radius } = self.circle(region);
        let along = |metres: f32, ways: [&str; 2]| {
            (metres.abs() >= 0.5)
                .then(|| format!("{:.0} m {}", metres.abs(), ways[usize::from(metres < 0.0)]))
        };
        let ways = [along(centre.x, ["east", "west"]), along(centre.y, ["north", "south"])];
        let at = match Vec::from_iter(ways.into_iter().flatten()).join(" and ") {
            middle if middle.is_empty() => "in the middle".to_owned(),
            off => off + " of the middle",
        };
        format!("{} (radius {radius:.0} m, {at})", self.encounter[region].name)
    }

    fn task(&self, id: ObjectId) -> String {
        let during =
            |it: Option<Duration>| it.map(|it| format!(" for {}", length(it))).unwrap_or_default();
        match *self.goal(id) {
            Goal::DestroyLance { spawner } => format!("destroy {}", self.encounter[spawner].name),
            Goal::DestroyUnits { tags, count } => {
                format!("destroy {count} of {}", self.units_with(tags))
            }
            Goal::Occupy { region, tags, opposing, count, duration, .. } => {
                let count = if count == 0 { "all".to_owned() } else { count.to_string() };
                let alone = (opposing != Tags::NONE)
                    .then(|| format!(", with none of {} there", self.units_with(opposing)));
                let (units, place) = (self.units_with(tags), self.place(region));
                format!(
                    "have {count} of {units} in {place}{}{}",
                    during(duration),
                    alone.unwrap_or_default()
                )
            }
            Goal::Defend { tags, count, duration } => {
                format!("keep {count} of {} alive{}", self.units_with(tags), during(duration))
            }
            Goal::Timer { lap, laps, then } => {
                format!(
                    "it will have {then} after {}",
                    length(Duration { count: lap.count.saturating_mul(laps), ..lap })
                )
            }
            Goal::Scripted => "a trigger settles it".to_owned(),
        }
    }

    /// With what it asks while that is ahead, and with the reason once it has failed.
    pub(super) fn status_in_words(&self, id: ObjectId) -> String {
        let (name, live) = (&self.encounter[id].name, &self.objects[id.0]);
        match live.status {
            Status::Waiting | Status::Active => {
                let rank = if live.primary { "Primary" } else { "Optional" };
                format!("Objective {name} is {}. {rank}: {}.", live.status, self.task(id))
            }
            Status::Failed => format!("Objective {name} has failed. {}.", self.why_it_failed(id)),
            Status::Succeeded => format!("Objective {name} has succeeded."),
            Status::Ignored => format!("Objective {name} is ignored."),
        }
    }

    fn why_it_failed(&self, id: ObjectId) -> String {
        let counts = |tags| {
            let all = self.forces.with(tags);
            [all, all - self.forces.dead].map(|units| units.count() as u32)
        };
        match *self.goal(id) {
            Goal::Occupy { tags, .. } if counts(tags)[0] > 0 && counts(tags)[1] == 0 => {
                format!("None of {} is left", self.units_with(tags))
            }
            Goal::Defend { tags, count, .. } if counts(tags)[1] < count.min(counts(tags)[0]) => {
                format!(
                    "It needed {count} of {}, and has {} left",
                    self.units_with(tags),
                    counts(tags)[1]
                )
            }
            Goal::Timer { lap, laps, .. } if self.objects[id.0].elapsed / lap.count >= laps => {
                "Its time ran out".to_owned()
            }
            _ => "A trigger, or the end of its chunk, failed it".to_owned(),
        }
    }

    pub(super) fn progress_in_words(&self, duel: &Duel, id: ObjectId) -> String {
        let (dead, elapsed) = (self.forces.dead, self.objects[id.0].elapsed);
        let so_far = |it: Option<Duration>| {
            it.map(|it| format!(", after {elapsed} of {}", length(it))).unwrap_or_default()
        };
        let progress = match *self.goal(id) {
            Goal::DestroyLance { spawner } => {
                let units = self.objects[spawner.0].units;
                format!("{} of {} destroyed", (units & dead).count(), units.count())
            }
            Goal::DestroyUnits { tags, count } => {
                format!("{} of {count} destroyed", (self.forces.with(tags) & dead).count())
            }
            Goal::Occupy { region, tags, opposing, duration, .. } => {
                let inside = |units| self.inside(duel, region, units).count() as u32;
                let rivals = Some(inside(self.opponents(opposing))).filter(|&it| it > 0);
                let rivals = rivals.map(|it| format!(", contested by {it}")).unwrap_or_default();
                format!(
                    "{} inside{rivals}{}",
                    counted(inside(self.forces.with(tags)), "unit"),
                    so_far(duration)
                )
            }
            Goal::Defend { tags, duration, .. } => {
                format!("{} alive{}", (self.forces.with(tags) - dead).count(), so_far(duration))
            }
            Goal::Timer { lap, laps, .. } => {
                format!("lap {} of {laps} is over", elapsed / lap.count)
            }
            Goal::Scripted => "it waits for a trigger".to_owned(),
        };
        format!("Objective {}: {progress}.", self.encounter[id].name)
    }
}
