//! What an attack, a fall or an explosion leads to once its damage is dealt: injury, death or a stagger.

use lancesim_rules::heat;
use lancesim_rules::injury::Harm;

use super::{Duel, Occurrence};
use crate::set::LocationSet;
use crate::{Cause, Counter, Event, Failure, Means, UnitId};

/// Whose kill a death would be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Credit {
    pub(super) attacker: UnitId,
    pub(super) means: Means,
}

impl Credit {
    /// For gunfire, and for a power, which counts as it.
    #[inline]
    pub(super) fn weapon(attacker: UnitId) -> Self {
        Self { attacker, means: Means::Weapon }
    }
}

/// One attack, fall or explosion on one unit. Its consequences gather here until it is settled.
#[derive(Clone, Copy, Debug)]
pub(super) struct PendingDamage {
    pub(super) victim: UnitId,
    /// Of the damage that is being dealt now.
    pub(super) cause: Cause,
    /// For the damage that is being dealt now.
    pub(super) credit: Option<Credit>,
    /// Before the attack began.
    pub(super) was_unsteady: bool,
    /// The armour and structure that hits have removed, without what explosions did.
    pub(super) removed: f32,
    pub(super) instability: f32,
    pub(super) heat: f32,
    pub(super) stability_checks: u32,
    pub(super) unsteadies: bool,
    /// A full bar fells it, though it was steady.
    pub(super) fells_at_once: bool,
    pub(super) lost_leg: bool,
    pub(super) lost_structure: LocationSet,
    /// The victim's total, before the attack began.
    damage_taken: f32,
    /// However many things hurt the pilot, one attack is one injury.
    pub(super) injury: Option<(Cause, Harm)>,
    pub(super) death: Option<(Failure, Cause, Option<Credit>)>,
}

impl PendingDamage {
    #[inline]
    pub(super) fn kill(&mut self, failure: Failure) {
        self.death = self.death.or(Some((failure, self.cause, self.credit)));
    }

    #[inline]
    pub(super) fn hurt_pilot(&mut self, harm: Harm) {
        self.injury = self.injury.or(Some((self.cause, harm)));
    }
}

impl Duel<'_> {
    #[inline]
    pub(super) fn begin_damage(
        &self,
        victim: UnitId,
        cause: Cause,
        credit: Option<Credit>,
    ) -> PendingDamage {
        PendingDamage {
            victim,
            cause,
            credit,
            was_unsteady: self.unit(victim).unsteady,
            removed: 0.0,
            instability: 0.0,
            heat: 0.0,
            stability_checks: 0,
            unsteadies: false,
            fells_at_once: false,
            lost_leg: false,
            lost_structure: LocationSet::NONE,
            damage_taken: self.unit(victim).damage_taken,
            injury: None,
            death: None,
        }
    }

    /// The injury, then death, or else heat and loss of balance.
    #[inline]
    pub(super) fn settle(&mut self, pending: &mut PendingDamage) {
        let id = pending.victim;
        // An attacker can have died of its own area damage or jam.
        if !self.unit(id).alive {
            return;
        }
        self.unit_mut(id).damage_taken += pending.removed;
        if (self.unit(id).damage_taken > pending.damage_taken) | (pending.heat > 0.0) {
            let last = &mut self.unit_mut(id).last_harm;
            *last = (pending.cause, pending.credit.or(last.1));
            self.activation.harmed.insert(id);
        }
        if let Some((cause, harm)) = pending.injury.take() {
            pending.cause = cause;
            self.injure(pending, harm);
        }
        if let Some((failure, cause, credit)) = pending.death {
            return self.die(id, failure, cause, credit);
        }
        if pending.heat > 0.0 {
            let unit = &mut self.units[id.index()];
            let added =
                heat::inflicted(self.settings, unit.heat, unit.unused_sinking, pending.heat.into());
            unit.fright.heat_taken += f64::from(added.0);
            self.add_heat(id, added);
            if self.has_switches(id) {
                self.switch_by_incoming_heat(id, added);
            }
        }
        if self.unit(id).is_mech() & !self.unit(id).prone {
            self.shake(pending);
        }
    }

    /// For a unit whose pilot leaves the fight. It counts as killed by what last hurt it.
    pub(super) fn give_up(&mut self, id: UnitId, failure: Failure) {
        let (cause, credit) = self.unit(id).last_harm;
        self.die(id, failure, cause, credit);
    }

    #[cold]
    #[inline(never)]
    fn die(&mut self, id: UnitId, failure: Failure, cause: Cause, credit: Option<Credit>) {
        self.unit_mut(id).alive = false;
        self.discharge(id);
        self.count(id, Counter::Deaths(failure));
        self.count(id, Counter::KilledBy(cause));
        let credit = credit.filter(|credit| self.unit(credit.attacker).team != self.unit(id).team);
        if let Some(Credit { attacker, means }) = credit {
            self.count(attacker, Counter::Kills(means));
        }
        let killer = credit.map(|credit| credit.attacker);
        self.note(id, Occurrence::Death { killer });
        self.tell(move |_| Event::Died { unit: id, failure, cause, killer });
    }
}
