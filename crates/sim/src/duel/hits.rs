//! What the hits of one volley do to the unit that they strike.

use lancesim_rules::{Location, Stat, heat, hit};

use super::Duel;
use super::area::Bursts;
use super::damage::Damage;
use super::pending_damage::{Credit, PendingDamage};
use super::shooting::{Attack, Fired};
use super::volley::Hits;
use crate::compiled::{Crits, Hit, OptionId};
use crate::set::LocationId;
use crate::{Cause, Event, UnitId};

/// Everyone whom one attack harms.
pub(super) struct Victims<'p> {
    pub(super) target: &'p mut PendingDamage,
    others: Vec<PendingDamage>,
    /// These come after all its hits.
    pub(super) bursts: Vec<Bursts>,
}

impl<'p> Victims<'p> {
    #[inline]
    pub(super) fn new(target: &'p mut PendingDamage) -> Self {
        Self { target, others: Vec::new(), bursts: Vec::new() }
    }

    pub(super) fn pending(
        &mut self,
        duel: &Duel,
        attacker: UnitId,
        victim: UnitId,
    ) -> &mut PendingDamage {
        if victim == self.target.victim {
            return self.target;
        }
        match self.others.iter().position(|it| it.victim == victim) {
            Some(place) => &mut self.others[place],
            None => self.others.push_mut(duel.begin_damage(
                victim,
                Cause::Weapon,
                Some(Credit::weapon(attacker)),
            )),
        }
    }
}

impl Duel<'_> {
    /// Deals an attack's area damage, and settles with all but its target.
    #[inline]
    pub(super) fn end_bystanders(&mut self, id: UnitId, mut victims: Victims) {
        for bursts in std::mem::take(&mut victims.bursts) {
            for (victim, caught) in self.caught_in(id, &bursts) {
                let pending = victims.pending(self, id, victim);
                self.deal_area(pending, &caught);
                let option = bursts.option.filter(|_| !bursts.struck.contains(victim));
                option.into_iter().for_each(|it| self.leave_statuses(id, it, victim, 1));
            }
        }
        victims.others.iter_mut().for_each(|pending| self.end_damage(id, pending));
    }

    /// Deals their damage, and leaves the option's statuses. `hit` is what each does.
    #[inline]
    pub(super) fn land_hits(
        &mut self,
        attack: &Attack,
        (which, option): Fired,
        hit: &Hit,
        hits: Hits,
        pending: &mut PendingDamage,
    ) {
        if pending.death.is_some() {
            return;
        }
        let (victim, count) = (self.unit(attack.target), hits.count() as f32);
        let share = attack.damage_shares[usize::from(hit.ignores_cover)]
            * victim.profile.defence.damage_taken[option.category as usize];
        let each = hit.damage * share + hit.heat * attack.heat_as_damage;
        pending.instability += count * hit.instability * attack.instability_share;
        if hit.heat > 0.0 {
            let carried = f64::from(count * hit.heat);
            pending.heat +=
                heat::of_hits(self.settings, &victim.profile.stats, victim.heat, carried) as f32;
        }
        pending.stability_checks += u32::from(hit.forces_check & (hits.count() > 0));
        if hit.minds_armor {
            self.deal_by_armor(
                attack,
                which,
                ([each, hit.piercing * share], &hit.crits),
                hits,
                pending,
            );
        } else {
            pending.removed += count * each;
            let (from_behind, crits) = (attack.from_behind, Some(&hit.crits));
            self.deal(pending, &Damage { by_location: hits.times(each), each, from_behind, crits });
        }
        if hit.leaves_status && hits.count() > 0 {
            self.leave_statuses(attack.id, which, attack.target, hits.count());
        }
    }

    /// Hit by hit, since each meets what the last one left.
    #[inline(never)]
    fn deal_by_armor(
        &mut self,
        attack: &Attack,
        which: OptionId,
        ([damage, piercing], crits): ([f32; 2], &Crits),
        hits: Hits,
        pending: &mut PendingDamage,
    ) {
        let (special, from_behind) =
            (self.unit(attack.id).unit_type.special(which), attack.from_behind);
        let profile = &self.unit(attack.target).profile;
        let taken = profile.stats.factor(Stat::PiercingTaken) * special.structure_multiplier;
        let piercing = piercing * taken as f32 * f32::from(!profile.defence.piercing_proof);
        for struck in hits.each() {
            if pending.death.is_some() {
                return;
            }
            let at = self.first_standing(attack.target, struck);
            let is_rear = from_behind && Location::MECH[at.index()].is_torso();
            let armor = self.unit(attack.target).armor[usize::from(is_rear)][at.index()];
            let (each, mut by_location) = (hit::against_armor(special, damage, armor), [0.0; 8]);
            by_location[at.index()] = each;
            pending.removed += each;
            self.deal(pending, &Damage { by_location, each, from_behind, crits: Some(crits) });
            if piercing > 0.0 && pending.death.is_none() {
                let at = self.first_standing(attack.target, at);
                pending.removed += self.wear_structure(pending, at, from_behind, 0.0, piercing);
            }
        }
    }

    /// This location, or the first inward of it that is not destroyed.
    fn first_standing(&self, id: UnitId, at: LocationId) -> LocationId {
        let unit = self.unit(id);
        let inward = |at: &Location| at.inward().filter(|_| unit.is_mech());
        let mut chain = std::iter::successors(Some(Location::MECH[at.index()]), inward);
        chain.find(|&at| unit.structure[at] > 0.0).map_or(at, Into::into)
    }

    /// For so many hits of one of the attacker's options.
    #[inline(never)]
    fn leave_statuses(&mut self, id: UnitId, option: OptionId, victim: UnitId, hits: u32) {
        let (of, victims_type) = (self.unit(id).unit_type, self.unit(victim).unit_type);
        let load = of.load(option);
        for _ in 0..if of.weapon(load.gun).effects_per_hit { hits } else { 1 } {
            load.on_hit.iter().for_each(|it| self.give(victim, it.fitted_to(victims_type), id));
        }
        if !load.on_hit.is_empty() {
            let effects = of.special(option).on_hit.iter().flat_map(|it| &it.effects);
            self.tell(|_| Event::Affected { unit: victim, effects: effects.cloned().collect() });
        }
    }
}
