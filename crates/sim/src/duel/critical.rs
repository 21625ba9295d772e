//! Critical hits, broken parts and explosions.

use lancesim_rules::critical::{self, FATAL_ENGINE_HITS};
use lancesim_rules::{Case, Explosion, Heat, Location, System};

use super::pending_damage::PendingDamage;
use super::{Duel, Occurrence, Unit};
use crate::compiled::{Duration, Stale, Status};
use crate::dice::Purpose;
use crate::set::{LocationId, PartId};
use crate::{Cause, Counter, Event, ExplosionCause, Failure, UnitId};

impl Unit<'_> {
    /// What the part would do if it went off now.
    #[inline]
    pub(super) fn explosion_of(&self, id: PartId) -> Explosion {
        let parts = &self.unit_type.parts;
        let loss = &parts.losses[id.index()];
        if !loss.can_explode {
            return Explosion::default();
        }
        let part = &self.unit_type.unit.parts[id.index()].part;
        let own = part.explosion;
        if let Some(ammo) = &part.ammo {
            let (rounds, each) = (f64::from(self.parts.rounds_in(loss.bins)), ammo.per_round);
            let scale = f64::from(rounds > 0.0);
            return Explosion {
                damage: own.damage * scale + rounds * each.damage,
                heat: own.heat * scale + rounds * each.heat,
                instability: own.instability * scale + rounds * each.instability,
            };
        }
        // A gun's capacitors are only charged while it has something to fire.
        let mut feeds = loss.guns.map(|gun| parts.guns[gun.index()].bins);
        if feeds.all(|bins| self.parts.can_feed(bins)) { own } else { Explosion::default() }
    }

    /// The best working CASE that protects a location.
    fn case_for(&self, location: Location) -> Option<Case> {
        let working = self.unit_type.parts.cases.iter().filter(|&&part| self.parts.works(part));
        let parts = working.map(|part| &self.unit_type.unit.parts[part.index()]);
        let cases = parts.filter_map(|mounted| {
            mounted.part.case.filter(|case| case.all_locations || mounted.location == location)
        });
        cases.min_by(|a, b| {
            a.max_damage.unwrap_or(f64::MAX).total_cmp(&b.max_damage.unwrap_or(f64::MAX))
        })
    }

    /// Notes hits on a part with rules of its own.
    fn hit_system(
        &mut self,
        pending: &mut PendingDamage,
        system: Option<System>,
        hits: u8,
        destroyed: bool,
    ) -> Stale {
        let parts = &mut self.parts;
        match system {
            Some(System::Engine) => {
                parts.engine_hits = parts.engine_hits.saturating_add(hits);
                if parts.engine_hits >= FATAL_ENGINE_HITS {
                    pending.kill(Failure::Engine);
                }
                return Stale::HEAT;
            }
            Some(System::Gyro) => {
                parts.gyro_hits = if destroyed { 2 } else { parts.gyro_hits.max(1) };
                return Stale::BALANCE;
            }
            Some(System::Cockpit) if destroyed => pending.kill(Failure::Head),
            Some(System::LifeSupport) => parts.lost_life_support |= destroyed,
            Some(System::Cockpit | System::Sensors) | None => {}
        }
        Stale::default()
    }

    /// Takes away a working part.
    #[inline]
    fn lose_part(&mut self, pending: &mut PendingDamage, id: PartId) -> Stale {
        let (unit_type, parts) = (self.unit_type, &mut self.parts);
        let loss = &unit_type.parts.losses[id.index()];
        let hits = std::mem::take(&mut parts.crits_left[id.index()]);
        parts.lost_dissipation += loss.dissipation;
        parts.jump_jets -= loss.jump_jets;
        parts.lost_guns |= loss.guns;
        parts.loaded_bins -= loss.bins;
        parts.destroyed_actuators = parts.destroyed_actuators.with(loss.actuators);
        let mut stale = loss.stale | self.hit_system(pending, loss.system, hits, true);
        if loss.has_effects {
            let is_its = |status: &&Status| status.duration == Duration::WhileWorking(id);
            unit_type.statuses.iter().filter(is_its).for_each(|it| stale |= self.restate(it));
        }
        stale
    }
}

impl Duel<'_> {
    /// For a location of a mech that damage has left without armour.
    #[inline]
    pub(super) fn roll_crit(
        &mut self,
        pending: &mut PendingDamage,
        at: LocationId,
        multiplier: f32,
    ) {
        let (id, index) = (pending.victim, at.index());
        let unit = &self.units[id.index()];
        let [die, slot] = self.dice.pair(Purpose::Crit);
        let left = unit.structure.0[index] / unit.unit_type.plating.structure.0[index];
        let multiplier = multiplier * unit.profile.defence.crits_taken;
        let chance = critical::chance(self.settings, left.into(), multiplier.into());
        let slots = &unit.unit_type.parts.slots.0[index];
        let part = slots[slot.pick(slots.len())];
        // An earlier crit of the same volley can have killed it, or blown the location off.
        let is_there = (left > 0.0) & pending.death.is_none();
        let lands = die.is_under(chance) & unit.parts.works(part) & is_there;
        if self.is_logged() && is_there {
            let (location, part) = (Location::MECH[index], lands.then_some(part.index()));
            self.tell(move |_| Event::CritRoll {
                unit: id,
                location,
                chance,
                roll: die.into(),
                part,
            });
        }
        if lands {
            self.hit_part(pending, part);
        }
    }

    #[inline(never)]
    fn hit_part(&mut self, pending: &mut PendingDamage, part: PartId) {
        let id = pending.victim;
        let unit = &mut self.units[id.index()];
        if unit.parts.crits_left[part.index()] == 1 {
            return self.wreck_part(pending, part, ExplosionCause::Crit);
        }
        let loss = &unit.unit_type.parts.losses[part.index()];
        unit.parts.crits_left[part.index()] -= 1;
        unit.parts.damaged_guns |= loss.guns;
        let stale = unit.hit_system(pending, loss.system, 1, false);
        unit.refresh(self.settings, stale | Stale::GUN_DAMAGE.when(!loss.guns.is_empty()));
        self.tell(move |_| Event::PartHit { unit: id, part: part.index(), destroyed: false });
    }

    /// Destroys a working part with all its effects, an explosion included.
    pub(super) fn wreck_part(
        &mut self,
        pending: &mut PendingDamage,
        part: PartId,
        set_off_by: ExplosionCause,
    ) {
        let id = pending.victim;
        let explosion = self.unit(id).explosion_of(part);
        self.tell(move |_| Event::PartHit { unit: id, part: part.index(), destroyed: true });
        self.lose_parts(pending, &[part], Stale::default());
        if explosion != Explosion::default() {
            self.explode(pending, part, explosion, set_off_by);
        }
    }

    /// Takes away those of the parts that still work. `stale` is what else has changed with them.
    pub(super) fn lose_parts(
        &mut self,
        pending: &mut PendingDamage,
        parts: &[PartId],
        mut stale: Stale,
    ) {
        let unit = &mut self.units[pending.victim.index()];
        for &part in parts {
            if unit.parts.works(part) {
                stale |= unit.lose_part(pending, part);
            }
        }
        unit.revisions.any += 1;
        unit.refresh(self.settings, stale);
    }

    #[cold]
    fn explode(
        &mut self,
        pending: &mut PendingDamage,
        part: PartId,
        explosion: Explosion,
        set_off_by: ExplosionCause,
    ) {
        let (id, settings) = (pending.victim, self.settings);
        let mounted = &self.unit(id).unit_type.unit.parts[part.index()];
        if mounted.part.ammo.is_some() {
            self.count(id, Counter::AmmoExplosions(set_off_by));
            self.note(id, Occurrence::AmmoExplosion);
        }
        let mut damage = explosion.damage as f32;
        self.tell(move |_| Event::Exploded { unit: id, part: part.index(), damage, set_off_by });
        let cause = if set_off_by == ExplosionCause::Heat {
            Cause::HeatExplosion
        } else {
            Cause::CritExplosion
        };
        let earlier_cause = std::mem::replace(&mut pending.cause, cause);
        if explosion.heat > 0.0 {
            self.add_heat(id, Heat(explosion.heat.round() as i32));
        }
        pending.instability += explosion.instability as f32;
        if damage > 0.0 && settings.game_piloting.explosion_injures {
            pending.hurt_pilot();
        }

        let mut reached = Some(mounted.location);
        while let Some(location) = reached.filter(|_| damage > 0.0 && pending.death.is_none()) {
            let case = self.unit(id).case_for(location);
            let let_in = case
                .and_then(|case| case.max_damage)
                .map_or(damage, |most| damage.min(most as f32));
            if case.is_some() {
                self.vent(id, location, damage - let_in);
            }
            let taken = self.wear_structure(pending, location.into(), false, 0.0, let_in);
            self.unit_mut(id).damage_taken += taken;
            damage -= taken;
            reached =
                location.inward().filter(|_| case.is_none() && settings.game.explosions_transfer);
        }
        pending.cause = earlier_cause;
    }

    /// What CASE II keeps from a torso's structure blows out its rear armour.
    fn vent(&mut self, id: UnitId, location: Location, excess: f32) {
        self.tell(move |_| Event::Contained { unit: id, location });
        let unit = self.unit_mut(id);
        let stripped = unit.armor[1][location.index()].min(excess);
        if location.is_torso() && stripped > 0.0 {
            unit.armor[1][location.index()] -= stripped;
            unit.damage_taken += stripped;
            self.tell_damage(id, location.into(), true, stripped, 0.0);
        }
    }
}
