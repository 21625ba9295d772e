//! Statuses that come and go in a duel, and keeping a unit's profile in step with them.

use std::borrow::Cow;
use std::ops::Range;

use lancesim_rules::{Effect, Settings};

use super::{Duel, Unit};
use crate::UnitId;
use crate::compiled::{ActiveStatus, Duration, Stacking, Stale, Status};

impl Unit<'_> {
    /// The parts of its profile that a status puts out of date by having come or gone.
    pub(super) fn restate(&mut self, settings: &Settings, status: &Status) -> Stale {
        let effects = status.effects.iter();
        self.profile.restate(settings, effects, self.unit_type, &self.parts, &self.statuses)
    }

    /// Follows the end of some statuses, and the start of those that it bears at these places.
    fn exchange(&mut self, settings: &Settings, ended: &[ActiveStatus], begun: Range<usize>) {
        let mut changes = Vec::with_capacity(16);
        ended.iter().for_each(|it| changes.extend(&it.status.effects));
        // Sums apply in any order, so one that only passes from an old status to a new one changes nothing.
        let mut lost = changes.len();
        for won in self.statuses[begun].iter().flat_map(|it| &it.status.effects) {
            match changes[..lost].iter().position(|it| won.operation.is_sum() && *it == won) {
                Some(passed) => (_, lost) = (changes.remove(passed), lost - 1),
                None => changes.push(won),
            }
        }
        let changes = changes.into_iter();
        let stale =
            self.profile.restate(settings, changes, self.unit_type, &self.parts, &self.statuses);
        self.refresh(settings, stale);
    }

    #[inline]
    pub(super) fn refresh(&mut self, settings: &Settings, stale: Stale) {
        if stale != Stale::default() {
            self.profile.refresh(stale, settings, self.unit_type, &self.parts, &self.statuses);
            // The bar can shrink with a part or a status.
            self.instability = self.instability.min(self.profile.bar.full);
            self.changes += 1;
            self.revisions.any += u32::from(stale.changes_abilities());
            self.revisions.blows += u32::from(stale.has(Stale::BLOWS));
        }
    }
}

impl<'a> Duel<'a> {
    #[inline]
    pub(crate) fn give_status(&mut self, id: UnitId, status: &'a Status) {
        self.give(id, Cow::Borrowed(status), id);
    }

    /// Gives effects that no unit type was compiled with. They replace any others of the same name.
    pub(super) fn give_effects<'e>(
        &mut self,
        id: UnitId,
        effects: impl IntoIterator<Item = &'e Effect>,
        duration: Duration,
        name: Option<&'static str>,
    ) {
        let unit_type = self.unit(id).unit_type;
        let effects = effects.into_iter().map(|effect| unit_type.fit(effect)).collect();
        let stacking = name.map(|name| Stacking { name: name.into(), limit: 1 });
        self.give(id, Cow::Owned(Status { effects, duration, stacking }), id);
    }

    pub(super) fn give(&mut self, id: UnitId, status: Cow<'a, Status>, giver: UnitId) {
        let (settings, unit) = (self.settings, &mut self.units[id.index()]);
        let mut replaced = None;
        if let Some(stacking) = &status.stacking {
            let is_alike = |other: &ActiveStatus| {
                stacking.takes_in(&other.status) && !matches!(other.left, Duration::Aura { .. })
            };
            if unit.statuses.iter().filter(|other| is_alike(other)).count() >= stacking.limit {
                replaced = unit
                    .statuses
                    .iter()
                    .position(is_alike)
                    .map(|oldest| unit.statuses.remove(oldest));
            }
        }
        let is_renewed = replaced.as_ref().is_some_and(|old| old.status.effects == status.effects);
        let active = unit.statuses.push_mut(ActiveStatus::new(status));
        if let Duration::ActivationsOf(whose, _) = &mut active.left {
            *whose = giver;
        }
        if let Duration::ActivationsOf(..) | Duration::Rounds(_) = active.left {
            self.carriers.timed_by_others.insert(id);
        }
        if !is_renewed {
            unit.exchange(
                settings,
                replaced.as_slice(),
                unit.statuses.len() - 1..unit.statuses.len(),
            );
        }
    }

    /// Takes away a unit's statuses of one duration, and gives it these with that duration instead.
    pub(super) fn replace_statuses(
        &mut self,
        id: UnitId,
        left: Duration,
        statuses: impl Iterator<Item = Cow<'a, Status>>,
    ) {
        let unit = &mut self.units[id.index()];
        let ended = Vec::from_iter(unit.statuses.extract_if(.., |it| it.left == left));
        let kept = unit.statuses.len();
        unit.statuses.extend(statuses.map(|status| ActiveStatus { status, left }));
        unit.exchange(self.settings, &ended, kept..unit.statuses.len());
    }

    /// The dead act no more, so what they gave ends too.
    pub(super) fn age_statuses_by_round(&mut self) {
        for id in self.carriers.timed_by_others & self.alive {
            self.age_statuses(id, Duration::Rounds(1));
            let is_orphan = |duel: &Self, left| matches!(left, Duration::ActivationsOf(giver, _) if !duel.unit(giver).alive);
            while let Some(left) =
                self.unit(id).statuses.iter().map(|it| it.left).find(|&it| is_orphan(self, it))
            {
                self.replace_statuses(id, left, std::iter::empty());
            }
        }
    }

    /// Replaces the statuses that powers hold on a unit. `held` is left with scraps.
    pub(crate) fn hold_statuses(&mut self, id: UnitId, held: &mut Vec<ActiveStatus<'a>>) {
        let unit = &mut self.units[id.index()];
        let others = unit.statuses.extract_if(.., |status| status.left != Duration::Held);
        let others: Vec<_> = others.collect();
        let kept = held.iter().zip(&unit.statuses).take_while(|(new, old)| new == old).count();
        let gained = kept..held.len();
        std::mem::swap(&mut unit.statuses, held);
        unit.statuses.extend(others);
        unit.exchange(self.settings, &held[kept..], gained);
    }

    /// Counts something that the unit has done against its statuses, and ends those that have run out.
    /// `passed` is a duration of that kind.
    #[inline]
    pub(super) fn age_statuses(&mut self, id: UnitId, passed: Duration) {
        let (unit, mut stale) = (&mut self.units[id.index()], Stale::default());
        for place in (0..unit.statuses.len()).rev() {
            let left = &mut unit.statuses[place].left;
            let counts = match (*left, passed) {
                (Duration::ActivationsOf(giver, _), Duration::ActivationsOf(actor, _)) => {
                    giver == actor
                }
                _ => std::mem::discriminant(left) == std::mem::discriminant(&passed),
            };
            if !counts {
                continue;
            }
            if let Duration::Activations(count @ 2..)
            | Duration::ActivationsOf(_, count @ 2..)
            | Duration::Rounds(count @ 2..)
            | Duration::Moves(count @ 2..) = left
            {
                *count -= 1;
            } else {
                let ended = unit.statuses.remove(place);
                stale |= unit.restate(self.settings, &ended.status);
            }
        }
        unit.refresh(self.settings, stale);
    }
}

#[cfg(test)]
mod tests {
    use lancesim_rules::{Effect, EffectTarget, Named, Operation, Stat, WeaponFilter, WeaponStat};

    use super::*;
    use crate::compiled::{FittedEffect, Profile};
    use crate::set::GunSet;
    use crate::story::{A, Story};

    fn status(
        duration: Duration,
        target: EffectTarget,
        operation: Operation,
        value: f64,
    ) -> Status {
        let effect = FittedEffect::new(&Effect { target, operation, value }, |_| GunSet::ALL);
        Status::new(duration, vec![effect])
    }

    fn held(target: EffectTarget, operation: Operation, value: f64) -> ActiveStatus<'static> {
        ActiveStatus::new(Cow::Owned(status(Duration::Held, target, operation, value)))
    }

    #[test]
    fn a_change_to_any_stat_leaves_no_part_of_a_profile_out_of_date() {
        let mut story = Story::shooting("JR7-D", "HBK-4P", 200, "");
        let of_guns = |&stat| EffectTarget::Weapons(WeaponFilter::default(), stat);
        let of_unit = Stat::ALL.iter().copied().map(EffectTarget::Unit);
        for target in of_unit.chain(WeaponStat::ALL.iter().map(of_guns)) {
            for mut statuses in [vec![held(target.clone(), Operation::Add, 2.0)], Vec::new()] {
                story.duel.hold_statuses(A, &mut statuses);
                let (unit, settings) = (story.unit(A), story.duel.settings);
                let fresh = Profile::new(settings, unit.unit_type, &unit.parts, &unit.statuses);
                assert_eq!(unit.profile, fresh, "{target:?}");
            }
            assert_eq!(story.unit(A).profile, story.unit(A).unit_type.profile);
        }
    }

    #[test]
    fn sums_go_before_products_whichever_came_first() {
        let mut story = Story::shooting("HBK-4P", "HBK-4P", 200, "");
        let walk = |operation, value| held(EffectTarget::Unit(Stat::WalkSpeed), operation, value);
        let mut statuses = vec![walk(Operation::Multiply, 2.0), walk(Operation::Add, 30.0)];
        story.duel.hold_statuses(A, &mut statuses);
        assert_eq!(story.unit(A).profile.stats[Stat::WalkSpeed], (120.0 + 30.0) * 2.0);
    }

    #[test]
    fn a_status_lasts_its_activations_and_outlives_those_that_powers_hold() {
        let mut story = Story::shooting("HBK-4P", "HBK-4P", 600, "");
        let aim = || EffectTarget::Unit(Stat::Accuracy);
        let timed = status(Duration::Activations(2), aim(), Operation::Add, 1.0);
        story.duel.give_status(A, Box::leak(Box::new(timed)));
        story.duel.hold_statuses(A, &mut vec![held(aim(), Operation::Add, 10.0)]);
        let mut seen = vec![story.unit(A).profile.stats[Stat::Accuracy]];
        story.duel.hold_statuses(A, &mut Vec::new());
        for _ in 0..2 {
            story.activate(A);
            seen.push(story.unit(A).profile.stats[Stat::Accuracy]);
        }
        assert_eq!(seen, [11.0, 1.0, 0.0]);
    }
}
