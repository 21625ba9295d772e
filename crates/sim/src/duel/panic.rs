//! PanicSystem: the test after damage, ejection, and calming down.

use lancesim_rules::panic::{self, Nerve, Plight, Points};
use lancesim_rules::{UnitKind, heat};

use super::Duel;
use crate::compiled::Duration;
use crate::dice::Purpose;
use crate::{Event, Failure, Luck, UnitId};

/// What PanicSystem keeps of a unit.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fright {
    nerve: Nerve,
    /// What it had at its last failed test, if it has failed one.
    points: Option<Points>,
    /// From its foes, since then.
    pub(super) heat_taken: f64,
    /// Since it last acted.
    has_failed: bool,
}

impl Duel<'_> {
    /// Ends the activation of this unit: all that it has harmed test, and its own pilot may calm down.
    #[inline(never)]
    pub(super) fn test_nerves(&mut self, active: UnitId) {
        let settings = self.settings;
        let bleeds = settings.panic.per_bleeding * self.unit(active).bleeding() > 0.0;
        let mut tested = self.activation.harmed;
        if bleeds {
            tested.insert(active);
        }
        for id in tested & self.alive {
            let unit = self.unit(id);
            let before = unit
                .fright
                .points
                .unwrap_or_else(|| Points::of(unit.kind, &unit.unit_type.plating));
            let is_shaken = before.call_for_test(
                settings,
                unit.kind,
                Points::of(unit.kind, &unit.plating()),
                unit.fright.heat_taken,
            );
            if panic::applies_to(settings, unit.kind) && (is_shaken || bleeds && id == active) {
                self.test_nerve(id);
            }
        }
        let unit = &mut self.units[active.index()];
        let has_failed = std::mem::take(&mut unit.fright.has_failed);
        if unit.fright.nerve != Nerve::Confident
            && unit.alive
            && !has_failed
            && self.teams[unit.team].fighters > 1
        {
            let calmer = unit
                .fright
                .nerve
                .recovered(settings, panic::percent_left(&unit.plating(), &unit.unit_type.plating));
            self.set_nerve(active, calmer);
        }
    }

    fn test_nerve(&mut self, id: UnitId) {
        let (settings, roll) =
            (self.settings, 1 + self.dice.roll(Purpose::Panic).pick(panic::SIDES as usize) as i32);
        let (plight, unit) = (self.plight(id), self.unit(id));
        let (pilot, nerve, score) =
            (&unit.unit_type.pilot, unit.fright.nerve, plight.score(settings));
        let needed = panic::needed(settings, pilot, nerve, score);
        let worse = panic::after_failing(settings, &plight, nerve, [needed, roll]);
        let (points, ejection) = (
            Points::of(unit.kind, &plight.now),
            panic::ejection(settings, pilot, unit.kind, nerve, score),
        );
        if needed > 1 {
            self.tell(move |_| Event::TestedNerve { unit: id, needed, roll });
        }
        if roll < needed {
            self.unit_mut(id).fright =
                Fright { nerve, points: Some(points), heat_taken: 0.0, has_failed: true };
            self.set_nerve(id, worse);
            if self.happens(id, Luck::Ejection, ejection) {
                self.give_up(id, Failure::Ejection);
            }
        }
    }

    fn plight(&self, id: UnitId) -> Plight<'_> {
        let (settings, unit) = (self.settings, self.unit(id));
        let team =
            self.units.iter().filter(|it| it.team == unit.team && it.kind != UnitKind::Building);
        let (allies, lost) =
            team.fold((-1.0, 0.0), |(all, lost), it| (all + 1.0, lost + f64::from(!it.alive)));
        Plight {
            kind: unit.kind,
            now: unit.plating(),
            whole: &unit.unit_type.plating,
            stats: &unit.profile.stats,
            health: 1.0 - f64::from(unit.injuries) / f64::from(unit.profile.defence.health),
            blood: unit.blood_left(settings),
            bleeding: unit.bleeding(),
            unsteady: unit.unsteady,
            has_fallen: self.activation.fallen.contains(id),
            weaponless: unit.profile.usable_options(&unit.parts).next().is_none(),
            overheated: unit.heat > heat::overheat_level(settings),
            shut_down: unit.shut_down,
            heat_taken: unit.fright.heat_taken,
            allies_lost: lost / f64::max(allies, 1.0),
        }
    }

    fn set_nerve(&mut self, id: UnitId, nerve: Nerve) {
        if std::mem::replace(&mut self.unit_mut(id).fright.nerve, nerve) != nerve {
            self.tell(move |_| Event::NerveChanged { unit: id, nerve });
            self.give_effects(id, &nerve.effects(self.settings), Duration::Always, Some("panic"));
        }
    }
}
