//! Instability, piloting checks, falls and standing up.

use lancesim_rules::check::{self, Check};
use lancesim_rules::hit_location::Table;
use lancesim_rules::stability::{Recovery, Respite};
use lancesim_rules::{Side, fall};

use super::harm::{Credit, Harm};
use super::{Duel, Occurrence, Unit};
use crate::dice::{Dice, Purpose};
use crate::observer::Observer;
use crate::{Cause, Counter, Event, Knockdown, Test, UnitId};

impl Unit<'_> {
    /// Returns whether it is now to become unsteady.
    #[inline(always)]
    pub(super) fn recover(&mut self, respite: Respite) -> bool {
        if !self.is_mech() {
            return false;
        }
        self.instability = self.condition.bar.recover(self.instability, respite);
        self.unsteady &= self.instability >= self.condition.bar.unsteady;
        self.totters()
    }

    #[inline(always)]
    fn totters(&self) -> bool {
        // A number, so that the compiler cannot branch on each half.
        u8::from(self.instability >= self.condition.bar.unsteady) > u8::from(self.unsteady)
    }
}

impl<D: Dice, O: Observer> Duel<'_, D, O> {
    #[inline(always)]
    pub(super) fn recover(&mut self, id: UnitId, recovery: Recovery) {
        let respite = recovery.respite(&self.arena.rules.settings);
        if self.unit_mut(id).recover(respite) {
            self.make_unsteady(id);
        }
    }

    /// For a standing mech.
    pub(super) fn make_unsteady(&mut self, id: UnitId) {
        let clears_evasion = self.arena.rules.settings.resolution.unsteady_clears_evasion;
        let unit = self.unit_mut(id);
        let bar = unit.condition.bar;
        unit.instability = unit.instability.max(bar.unsteady.min(bar.full));
        if clears_evasion {
            unit.pips = 0;
        }
        if !std::mem::replace(&mut unit.unsteady, true) {
            self.tell(|_| Event::BecameUnsteady { unit: id });
        }
    }

    /// What an attack does to the balance of a standing mech.
    #[inline(always)]
    pub(super) fn shake(&mut self, harm: &Harm) {
        let id = harm.victim;
        let unit = self.unit_mut(id);
        let bar = unit.condition.bar;
        let total = bar.clamp(unit.instability + harm.instability);
        unit.instability = total;
        if O::LISTENS && harm.instability > 0.0 {
            self.tell(|_| Event::Instability {
                unit: id,
                added: harm.instability,
                total,
                full: bar.full,
            });
        }
        if harm.lost_leg | harm.was_unsteady | harm.unsteadies {
            if let Some(reason) = self.reason_to_fall(harm) {
                return self.fall(id, reason, harm.credit);
            }
            if harm.unsteadies {
                self.make_unsteady(id);
            }
        }
        if self.unit(id).totters() {
            self.make_unsteady(id);
        }
    }

    #[inline(never)]
    fn reason_to_fall(&mut self, harm: &Harm) -> Option<Knockdown> {
        let unit = self.unit(harm.victim);
        if harm.lost_leg {
            return Some(Knockdown::LegLoss);
        }
        if !harm.was_unsteady {
            return None;
        }
        if harm.instability > 0.0 && unit.instability >= unit.condition.bar.full {
            return Some(Knockdown::StabilityBar);
        }
        let check = check::stability(&self.arena.rules.settings, unit.condition.piloting);
        let stays_up = (0..harm.stability_checks)
            .all(|_| self.passes_piloting(harm.victim, check, Knockdown::PilotingCheck));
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
        self.tell(|_| Event::Checked { unit: id, test, check, roll: die.into(), passed });
        passed
    }

    /// `credit` is for the attack that caused it.
    #[inline(never)]
    pub(super) fn fall(&mut self, id: UnitId, reason: Knockdown, credit: Option<Credit>) {
        let settings = &self.arena.rules.settings;
        let unit = self.unit_mut(id);
        (unit.prone, unit.delayed, unit.unsteady, unit.braced, unit.pips) =
            (true, true, false, false, 0);
        unit.counts[Counter::Knockdowns(reason)] += 1;
        let (tons, piloting) = (unit.blueprint.unit.tons, unit.condition.piloting);
        self.note_phase(id);
        self.note(id, Occurrence::Knockdown);
        self.tell(|_| Event::Fell {
            unit: id,
            reason,
            damage: fall::damage(settings, tons, piloting) as f32,
        });

        let mut harm = self.begin_harm(id, Cause::Fall, credit);
        self.injure(&mut harm);
        self.scatter(
            &mut harm,
            Table::Standard,
            Side::Front,
            fall::clusters(settings, tons, piloting),
            1.0,
        );
        self.settle(&mut harm);
    }

    #[cold]
    pub(super) fn stand_up(&mut self, id: UnitId) {
        let unit = self.unit_mut(id);
        (unit.prone, unit.stood_up) = (false, true);
        self.tell(|_| Event::StoodUp { unit: id });
        self.recover(id, Recovery::StoodUp);
    }
}
