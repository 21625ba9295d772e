//! Critical hits, broken parts and explosions.

use lancesim_rules::critical::{self, FATAL_ENGINE_HITS};
use lancesim_rules::{Case, Explosion, Heat, Location, System};

use super::harm::Harm;
use super::{Duel, Occurrence, Unit};
use crate::dice::{Dice, Purpose};
use crate::observer::Observer;
use crate::{Cause, Counter, Event, Failure, Spark, UnitId};

impl Unit<'_> {
    /// What the part would do if it went off now.
    #[inline]
    pub(super) fn explosion_of(&self, part: u8) -> Explosion {
        if !self.blueprint.losses[usize::from(part)].can_explode {
            return Explosion::default();
        }
        let mounted = &self.blueprint.unit.parts[usize::from(part)].part;
        let own = mounted.explosion;
        if let Some(ammo) = &mounted.ammo {
            let (rounds, each) =
                (f64::from(self.blueprint.rounds_in(part, &self.rounds)), ammo.per_round);
            let scale = f64::from(rounds > 0.0);
            return Explosion {
                damage: own.damage * scale + rounds * each.damage,
                heat: own.heat * scale + rounds * each.heat,
                instability: own.instability * scale + rounds * each.instability,
            };
        }
        // A gun's capacitors are only charged while it has something to fire.
        let guns = crate::set::bits(self.blueprint.losses[usize::from(part)].guns);
        let mut feeds = guns.map(|gun| self.blueprint.profile.guns[gun].mount.bins);
        if feeds.all(|bins| self.wear.can_feed(bins)) { own } else { Explosion::default() }
    }

    /// The best working CASE that protects a location.
    fn case_for(&self, location: Location) -> Option<Case> {
        let working = self.blueprint.case_parts.iter().filter(|&&part| self.crits_left[part] > 0);
        let parts = working.map(|&part| &self.blueprint.unit.parts[part]);
        let cases = parts.filter_map(|mounted| {
            mounted.part.case.filter(|case| case.all_locations || mounted.location == location)
        });
        cases.min_by(|a, b| {
            a.max_damage.unwrap_or(f64::MAX).total_cmp(&b.max_damage.unwrap_or(f64::MAX))
        })
    }
}

impl<D: Dice, O: Observer> Duel<'_, D, O> {
    /// For a mech's location, by its index.
    #[inline(always)]
    pub(super) fn roll_crit(&mut self, harm: &mut Harm, index: usize, multiplier: f32) {
        let id = harm.victim;
        let [die, slot] = self.dice.pair(Purpose::Crit);
        let unit = self.unit(id);
        let left = unit.structure.0[index] / unit.blueprint.plating.structure.0[index];
        let multiplier = multiplier * unit.defence.crits_taken;
        let chance = critical::chance(&self.arena.rules.settings, left.into(), multiplier.into());
        let slots = &unit.blueprint.slots.0[index];
        let part = slots[slot.pick(slots.len())];
        // An earlier crit of the same volley can have killed it.
        let is_lost = (unit.crits_left[usize::from(part)] == 0) | harm.death.is_some();
        // As numbers they make one branch, which the processor guesses wrong less often than two.
        let lands = u8::from(die.is_under(chance)) > u8::from(is_lost);
        if O::LISTENS && left > 0.0 && harm.death.is_none() {
            let (location, part) = (Location::MECH[index], lands.then_some(part.into()));
            self.tell(|_| Event::CritRoll { unit: id, location, chance, roll: die.into(), part });
        }
        if lands {
            self.hit_part(harm, part);
        }
    }

    #[inline(never)]
    fn hit_part(&mut self, harm: &mut Harm, part: u8) {
        let id = harm.victim;
        let unit = self.unit_mut(id);
        if unit.crits_left[usize::from(part)] == 1 {
            return self.wreck_part(harm, part, Spark::Crit);
        }
        let loss = &unit.blueprint.losses[usize::from(part)];
        unit.crits_left[usize::from(part)] -= 1;
        unit.wear.damaged_guns |= loss.guns;
        unit.wear.unassessed = true;
        self.tell(|_| Event::PartHit { unit: id, part: part.into(), destroyed: false });
        if let Some(system) = loss.system {
            self.hit_system(harm, system, 1, false);
            self.reassess_balance(id);
        }
    }

    /// Destroys a working part with all its effects, an explosion included.
    pub(super) fn wreck_part(&mut self, harm: &mut Harm, part: u8, spark: Spark) {
        let id = harm.victim;
        let explosion = self.unit(id).explosion_of(part);
        self.tell(|_| Event::PartHit { unit: id, part: part.into(), destroyed: true });
        self.lose_parts(harm, &[part]);
        if explosion != Explosion::default() {
            self.explode(harm, part, explosion, spark);
        }
    }

    /// Takes away those of the parts that still work.
    pub(super) fn lose_parts(&mut self, harm: &mut Harm, parts: &[u8]) {
        let id = harm.victim;
        let losses = &self.unit(id).blueprint.losses;
        let (mut effects_changed, mut balance_changed) = (false, false);
        for part in parts.iter().copied().map(usize::from) {
            let (unit, loss) = (self.unit_mut(id), &losses[part]);
            let hits = std::mem::take(&mut unit.crits_left[part]);
            let (wear, worked) = (&mut unit.wear, hits > 0);
            wear.lost_dissipation += loss.dissipation * f64::from(worked);
            wear.jump_jets -= loss.jump_jets * u32::from(worked);
            wear.guns &= !loss.guns;
            wear.bins &= !loss.bins;
            wear.destroyed_actuators = wear.destroyed_actuators.with(loss.actuators);
            effects_changed |= loss.has_effects & worked;
            balance_changed |= loss.unbalances;
            if let Some(system) = loss.system.filter(|_| worked) {
                self.hit_system(harm, system, hits, true);
            }
        }
        self.unit_mut(id).wear.unassessed = true;
        if effects_changed {
            self.lose_effects(id);
        } else if balance_changed {
            self.reassess_balance(id);
        }
    }

    fn hit_system(&mut self, harm: &mut Harm, system: System, hits: u8, destroyed: bool) {
        let wear = &mut self.unit_mut(harm.victim).wear;
        match system {
            System::Engine => wear.engine_hits = wear.engine_hits.saturating_add(hits),
            System::Gyro => wear.gyro_hits = if destroyed { 2 } else { wear.gyro_hits.max(1) },
            System::Cockpit if destroyed => harm.kill(Failure::Head),
            System::LifeSupport => wear.lost_life_support |= destroyed,
            System::Cockpit | System::Sensors => {}
        }
        if wear.engine_hits >= FATAL_ENGINE_HITS {
            harm.kill(Failure::Engine);
        }
    }

    #[cold]
    fn explode(&mut self, harm: &mut Harm, part: u8, explosion: Explosion, spark: Spark) {
        let (id, settings) = (harm.victim, &self.arena.rules.settings);
        let mounted = &self.unit(id).blueprint.unit.parts[usize::from(part)];
        if mounted.part.ammo.is_some() {
            self.count(id, Counter::AmmoExplosions(spark));
            self.note(id, Occurrence::AmmoExplosion);
        }
        let mut damage = explosion.damage as f32;
        self.tell(|_| Event::Exploded { unit: id, part: part.into(), damage, spark });
        let cause = if spark == Spark::Heat { Cause::HeatExplosion } else { Cause::CritExplosion };
        let earlier_cause = std::mem::replace(&mut harm.cause, cause);
        if explosion.heat > 0.0 {
            self.add_heat(id, Heat(explosion.heat.round() as i32));
        }
        harm.instability += explosion.instability as f32;
        if damage > 0.0 && settings.game_piloting.explosion_injures {
            harm.hurt_pilot();
        }

        let mut reached = Some(mounted.location);
        while let Some(location) = reached.filter(|_| damage > 0.0 && harm.death.is_none()) {
            let case = self.unit(id).case_for(location);
            let let_in = case
                .and_then(|case| case.max_damage)
                .map_or(damage, |most| damage.min(most as f32));
            if case.is_some() {
                self.vent(id, location, damage - let_in);
            }
            let taken = self.wear_structure(harm, location.index(), false, 0.0, let_in);
            self.unit_mut(id).damage_taken += taken;
            damage -= taken;
            reached =
                location.inward().filter(|_| case.is_none() && settings.game.explosions_transfer);
        }
        harm.cause = earlier_cause;
    }

    /// What CASE II keeps from a torso's structure blows out its rear armour.
    fn vent(&mut self, id: UnitId, location: Location, excess: f32) {
        self.tell(|_| Event::Contained { unit: id, location });
        let unit = self.unit_mut(id);
        let stripped = unit.armor[1][location.index()].min(excess);
        if location.is_torso() && stripped > 0.0 {
            unit.armor[1][location.index()] -= stripped;
            unit.damage_taken += stripped;
            self.tell_damage(id, location.index(), true, stripped, 0.0);
        }
    }
}
