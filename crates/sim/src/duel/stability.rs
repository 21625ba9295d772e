//! Instability, piloting checks, falls and standing up.

use lancesim_rules::check::{self, Check};
use lancesim_rules::hit_location::Table;
use lancesim_rules::stability::{Recovery, StabilityRecovery};
use lancesim_rules::{Side, fall};

use super::pending_damage::{Credit, PendingDamage};
use super::{Duel, Occurrence, Unit};
use crate::dice::Purpose;
use crate::{Cause, Counter, Event, Knockdown, Test, UnitId};

impl Unit<'_> {
    /// Returns whether it is now to become unsteady.
    #[inline]
    pub(super) fn recover(&mut self, amount: StabilityRecovery) -> bool {
        if !self.is_mech() {
            return false;
        }
        self.instability = self.profile.bar.recover(self.instability, amount);
        self.unsteady &= self.instability >= self.profile.bar.unsteady;
        self.becomes_unsteady()
    }

    #[inline]
    fn becomes_unsteady(&self) -> bool {
        // A number, so that the compiler cannot branch on each half.
        u8::from(self.instability >= self.profile.bar.unsteady) > u8::from(self.unsteady)
    }
}

impl Duel<'_> {
    #[inline]
    pub(super) fn recover(&mut self, id: UnitId, recovery: Recovery) {
        let amount = recovery.amount(self.settings);
        if self.unit_mut(id).recover(amount) {
            self.make_unsteady(id);
        }
    }

    /// For a standing mech.
    pub(super) fn make_unsteady(&mut self, id: UnitId) {
        let clears_evasion = self.rules.settings.resolution.unsteady_clears_evasion;
        let unit = self.unit_mut(id);
        let bar = unit.profile.bar;
        unit.instability = unit.instability.max(bar.unsteady.min(bar.full));
        if clears_evasion {
            unit.pips = 0;
        }
        if !std::mem::replace(&mut unit.unsteady, true) {
            self.tell(move |_| Event::BecameUnsteady { unit: id });
        }
    }

    /// What an attack does to the balance of a standing mech.
    #[inline]
    pub(super) fn shake(&mut self, pending: &PendingDamage) {
        let id = pending.victim;
        let unit = self.unit_mut(id);
        let bar = unit.profile.bar;
        let total = bar.clamp(unit.instability + pending.instability);
        unit.instability = total;
        if self.is_logged() && pending.instability > 0.0 {
            self.tell(move |_| Event::Instability {
                unit: id,
                added: pending.instability,
                total,
                full: bar.full,
            });
        }
        if pending.lost_leg | pending.was_unsteady | pending.unsteadies {
            if let Some(reason) = self.reason_to_fall(pending) {
                return self.fall(id, reason, pending.credit);
            }
            if pending.unsteadies {
                self.make_unsteady(id);
            }
        }
        if self.unit(id).becomes_unsteady() {
            self.make_unsteady(id);
        }
    }

    #[inline(never)]
    fn reason_to_fall(&mut self, pending: &PendingDamage) -> Option<Knockdown> {
        let unit = self.unit(pending.victim);
        if pending.lost_leg {
            return Some(Knockdown::LegLoss);
        }
        if !pending.was_unsteady {
            return None;
        }
        if pending.instability > 0.0 && unit.instability >= unit.profile.bar.full {
            return Some(Knockdown::StabilityBar);
        }
        let check = check::stability(self.settings, unit.profile.piloting);
        let stays_up = (0..pending.stability_checks)
            .all(|_| self.passes_piloting(pending.victim, check, Knockdown::PilotingCheck));
        (!stays_up).then_some(Knockdown::PilotingCheck)
    }

    pub(super) fn passes_piloting(&mut self, id: UnitId, check: Check, risked: Knockdown) -> bool {
        let purpose =
            if risked == Knockdown::PilotingCheck { Purpose::Stability } else { Purpose::Footing };
        self.passes(id, check, purpose, Test::Piloting(risked))
    }

    /// A check that cannot fail is not rolled.
    #[inline]
    pub(super) fn passes(
        &mut self,
        id: UnitId,
        check: Check,
        purpose: Purpose,
        test: Test,
    ) -> bool {
        let failure = check.failure();
        if failure.0 <= 0.0 {
            return true;
        }
        let die = self.dice.roll(purpose);
        let passed = !die.is_under(failure);
        self.tell(move |_| Event::Checked { unit: id, test, check, roll: die.into(), passed });
        passed
    }

    /// `credit` is for the attack that caused it.
    #[inline(never)]
    pub(super) fn fall(&mut self, id: UnitId, reason: Knockdown, credit: Option<Credit>) {
        let settings = self.settings;
        let unit = self.unit_mut(id);
        (unit.prone, unit.delayed, unit.unsteady, unit.braced, unit.pips) =
            (true, true, false, false, 0);
        unit.counts[Counter::Knockdowns(reason)] += 1;
        let (tons, piloting) = (unit.unit_type.unit.tons, unit.profile.piloting);
        self.note(id, Occurrence::Knockdown);
        self.tell(move |_| Event::Fell {
            unit: id,
            reason,
            damage: fall::damage(settings, tons, piloting) as f32,
        });

        let mut pending = self.begin_damage(id, Cause::Fall, credit);
        self.injure(&mut pending);
        self.scatter(
            &mut pending,
            Table::Standard,
            Side::Front,
            fall::clusters(settings, tons, piloting),
            1.0,
        );
        self.settle(&mut pending);
    }

    #[cold]
    pub(super) fn stand_up(&mut self, id: UnitId) {
        let unit = self.unit_mut(id);
        (unit.prone, unit.stood_up) = (false, true);
        self.tell(move |_| Event::StoodUp { unit: id });
        self.recover(id, Recovery::StoodUp);
    }
}
