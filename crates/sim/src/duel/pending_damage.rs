//! What an attack, a fall or an explosion leads to once its damage is dealt: injury, death or a stagger.

use lancesim_rules::heat;

use super::{Duel, Occurrence};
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
    pub(super) lost_leg: bool,
    /// However many things hurt the pilot, one attack is one injury.
    pub(super) injury: Option<Cause>,
    pub(super) death: Option<(Failure, Cause, Option<Credit>)>,
}

impl PendingDamage {
    #[inline]
    pub(super) fn kill(&mut self, failure: Failure) {
        self.death = self.death.or(Some((failure, self.cause, self.credit)));
    }

    #[inline]
    pub(super) fn hurt_pilot(&mut self) {
        self.injury = self.injury.or(Some(self.cause));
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
            lost_leg: false,
            injury: None,
            death: None,
        }
    }

    /// Injures the pilot now, apart from any injury that is still to be settled.
    #[cold]
    pub(super) fn injure(&mut self, pending: &mut PendingDamage) {
        if self.injuries_disabled || pending.death.is_some() {
            return;
        }
        let (id, health) = (pending.victim, self.unit(pending.victim).profile.defence.health);
        let unit = self.unit_mut(id);
        unit.injuries += 1;
        unit.counts[Counter::PilotInjuries] += 1;
        let injuries = unit.injuries;
        self.tell(move |_| Event::Injured { unit: id, injuries, health });
        if injuries >= health {
            pending.kill(Failure::Pilot);
        }
    }

    /// The injury, then death, or else heat and loss of balance.
    #[inline]
    pub(super) fn settle(&mut self, pending: &mut PendingDamage) {
        let id = pending.victim;
        self.unit_mut(id).damage_taken += pending.removed;
        if let Some(cause) = pending.injury.take() {
            pending.cause = cause;
            self.injure(pending);
        }
        if let Some((failure, cause, credit)) = pending.death {
            return self.die(id, failure, cause, credit);
        }
        if pending.heat > 0.0 {
            self.add_heat(id, heat::inflicted(&self.unit(id).profile.stats, pending.heat.into()));
        }
        if self.unit(id).is_mech() & !self.unit(id).prone {
            self.shake(pending);
        }
    }

    #[cold]
    #[inline(never)]
    fn die(&mut self, id: UnitId, failure: Failure, cause: Cause, credit: Option<Credit>) {
        self.unit_mut(id).alive = false;
        self.discharge(id);
        self.count(id, Counter::Deaths(failure));
        self.count(id, Counter::KilledBy(cause));
        let credit = credit.filter(|credit| credit.attacker != id);
        if let Some(Credit { attacker, means }) = credit {
            self.count(attacker, Counter::Kills(means));
        }
        let killer = credit.map(|credit| credit.attacker);
        self.note(id, Occurrence::Death { killer });
        self.tell(move |_| Event::Died { unit: id, failure, cause, killer });
    }
}
