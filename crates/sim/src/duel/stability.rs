//! Instability, piloting checks, falls and standing up.

use lancesim_rules::check::{self, Check};
use lancesim_rules::hit_location::Table;
use lancesim_rules::injury::Harm;
use lancesim_rules::stability::{self, Recoil, Recovery, StabilityRecovery};
use lancesim_rules::{Chance, Location, Side, fall};

use super::damage::CanCrit;
use super::pending_damage::{Credit, PendingDamage};
use super::{Duel, Occurrence, Unit};
use crate::dice::Purpose;
use crate::{Cause, Counter, Event, Knockdown, Luck, Test, UnitId};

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
        let (settings, unit) = (self.settings, &mut self.units[id.index()]);
        let bar = unit.profile.bar;
        if !settings.quirks.unsteadying_keeps_bar {
            unit.instability = unit.instability.max(bar.unsteady.min(bar.full));
        }
        if settings.resolution.unsteady_clears_evasion {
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
        if pending.lost_leg | pending.was_unsteady | pending.unsteadies | pending.fells_at_once {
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
        let can_topple = pending.fells_at_once || pending.was_unsteady && pending.instability > 0.0;
        if can_topple && unit.instability >= unit.profile.bar.full {
            return Some(Knockdown::StabilityBar);
        }
        if !pending.was_unsteady {
            return None;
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

    /// `credit` is for the attack that caused it.
    #[inline(never)]
    pub(super) fn fall(&mut self, id: UnitId, reason: Knockdown, credit: Option<Credit>) {
        let settings = self.settings;
        let unit = self.unit_mut(id);
        (unit.prone, unit.unsteady, unit.braced, unit.pips) = (true, false, false, 0);
        unit.counts[Counter::Knockdowns(reason)] += 1;
        let (tons, piloting) = (unit.unit_type.unit.tons, unit.profile.piloting);
        self.delay_for_fall(id);
        if self.has_switches(id) {
            self.switch_by_fall(id);
        }
        self.activation.fallen.insert(id);
        self.note(id, Occurrence::Knockdown);
        self.tell(move |_| Event::Fell {
            unit: id,
            reason,
            damage: fall::damage(settings, tons, piloting) as f32,
        });

        let mut pending = self.begin_damage(id, Cause::Fall, credit);
        self.injure(&mut pending, Harm::Fall);
        let (hits, can_crit) =
            (fall::clusters(settings, tons, piloting), CanCrit::None.if_quirk(settings));
        self.scatter(&mut pending, (Table::Standard, Side::Front), hits, 1.0, can_crit);
        self.settle(&mut pending);
    }

    /// Returns whether it got up.
    #[cold]
    pub(super) fn stand_up(&mut self, id: UnitId) -> bool {
        let unit = self.unit(id);
        let lost_arms =
            [Location::LeftArm, Location::RightArm].map(|arm| u8::from(unit.structure[arm] <= 0.0));
        let chance = stability::standing(
            self.settings,
            &unit.profile.stats,
            lost_arms.iter().sum(),
            unit.parts.lost_leg,
        );
        if chance.is_some_and(|chance| !self.happens(id, Luck::Standing, chance)) {
            return false;
        }
        let unit = self.unit_mut(id);
        (unit.prone, unit.stood_up) = (false, true);
        self.tell(move |_| Event::StoodUp { unit: id });
        self.recover(id, Recovery::StoodUp);
        true
    }

    /// Follows an attack, for what the guns that it fired do to its own balance.
    #[inline]
    pub(super) fn feel_own_fire(&mut self, id: UnitId) {
        /// A mech that has braced stays set for a move of up to so many metres.
        const SHUFFLE: f32 = 20.0;
        let unit = self.unit(id);
        let guns = self.activation.fired & unit.unit_type.parts.recoiling_guns;
        if guns.is_empty() || !unit.is_mech() || !unit.alive || unit.prone {
            return;
        }
        let recoil =
            guns.map(|gun| unit.unit_type.weapon(gun)).fold(Recoil::default(), |sum, it| Recoil {
                fall: sum.fall + it.self_knockdown,
                instability: sum.instability + it.self_instability,
            });
        let is_set =
            self.activation.was_braced && self.activation.from.distance(unit.position) <= SHUFFLE;
        let felt =
            recoil.felt(self.settings, &unit.unit_type.unit, unit.profile.ratings.piloting, is_set);
        let mut pending = self.begin_damage(id, Cause::Fall, None);
        (pending.instability, pending.fells_at_once) =
            (felt.instability as f32, felt.instability > 0.0);
        self.settle(&mut pending);
        if !self.unit(id).prone && self.happens(id, Luck::OwnFire, Chance(felt.fall.min(1.0))) {
            self.fall(id, Knockdown::OwnFire, None);
        }
    }
}
