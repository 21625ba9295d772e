//! Explosions of ammunition and of other parts, and the CASE that stops them.

use lancesim_rules::injury::Harm;
use lancesim_rules::{Case, Explosion, Heat, Location};

use super::pending_damage::PendingDamage;
use super::{Duel, Occurrence, Unit};
use crate::compiled::UNLIMITED_BIN;
use crate::set::{BinSet, PartId};
use crate::{Cause, Counter, Event, ExplosionCause, UnitId};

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
        let (held, mut guns) = (self.parts.rounds_in(loss.bins), loss.guns);
        let (rounds, each) = match (&part.ammo, &part.weapon, guns.next()) {
            (Some(_), ..) if held == 0 => return Explosion::default(),
            (Some(ammo), ..) => (held, ammo.per_round),
            (_, Some(weapon), Some(gun)) => {
                let within_reach =
                    self.parts.rounds_in(parts.guns[gun.index()].bins - BinSet::of(UNLIMITED_BIN));
                (held.max(within_reach.min(weapon.shots)), weapon.per_round)
            }
            _ => (0, Explosion::default()),
        };
        let (own, rounds) = (part.explosion, f64::from(rounds));
        Explosion {
            damage: own.damage + rounds * each.damage,
            heat: own.heat + rounds * each.heat,
            instability: own.instability + rounds * each.instability,
        }
    }

    /// The working CASE that protects a location: its own before one for the whole unit, and then the best.
    fn case_for(&self, location: Location) -> Option<Case> {
        let working = self.unit_type.parts.cases.iter().filter(|&&part| self.parts.works(part));
        let parts = working.map(|part| &self.unit_type.unit.parts[part.index()]);
        let cases = parts.filter_map(|mounted| {
            mounted.part.case.filter(|case| case.all_locations || mounted.location == location)
        });
        let lets_in = |case: &Case| case.max_damage.unwrap_or(f64::MAX);
        cases.min_by(|a, b| {
            a.all_locations.cmp(&b.all_locations).then(lets_in(a).total_cmp(&lets_in(b)))
        })
    }
}

impl Duel<'_> {
    #[cold]
    pub(super) fn explode(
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
            let unit = self.unit(id);
            let bins = unit.unit_type.parts.losses[part.index()].bins;
            let was_full = mounted
                .part
                .ammo
                .as_ref()
                .is_some_and(|it| unit.parts.rounds_in(bins) == it.rounds);
            pending.hurt_pilot(Harm::Explosion { was_full });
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
