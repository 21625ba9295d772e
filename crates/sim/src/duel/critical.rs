//! Critical hits, and the parts that they break.

use lancesim_rules::critical::{self, Actuators, FATAL_ENGINE_HITS};
use lancesim_rules::{Chance, Explosion, Location, Settings, System};

use super::armour::Impact;
use super::damage::Damage;
use super::pending_damage::PendingDamage;
use super::{Duel, Unit};
use crate::compiled::{Duration, Stale, Status};
use crate::dice::{Die, Purpose};
use crate::set::{LocationId, PartId};
use crate::{Event, ExplosionCause, Failure};

impl Unit<'_> {
    /// The working part that a critical hit on this location lands on, if any.
    #[inline]
    fn part_in_slot(&self, settings: &Settings, at: LocationId, die: Die) -> Option<PartId> {
        let (modded, mut location) = (&settings.custom_ammo, Location::MECH[at.index()]);
        let spares_wrecks = critical::is_by_hit(settings) & !modded.wrecks_take_crits;
        loop {
            let slots = &self.unit_type.parts.slots[location];
            let mut working = slots.iter().copied().filter(|&part| self.parts.works(part));
            let drawn = match spares_wrecks {
                true => working.nth(die.pick(working.clone().count())),
                false => slots.get(die.pick(slots.len())).copied(),
            };
            if drawn.is_some() {
                return drawn.filter(|&part| self.parts.works(part));
            }
            location = location.inward().filter(|_| modded.crits_pass_inward && self.is_mech())?;
        }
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
    fn lose_part(&mut self, settings: &Settings, pending: &mut PendingDamage, id: PartId) -> Stale {
        let (unit_type, parts) = (self.unit_type, &mut self.parts);
        let loss = &unit_type.parts.losses[id.index()];
        let hits = std::mem::take(&mut parts.crits_left[id.index()]);
        let is_idle =
            loss.guns.is_empty() && loss.bins.is_empty() && loss.actuators == Actuators::default();
        self.revisions.any += u32::from(!is_idle);
        parts.lost_dissipation += loss.dissipation;
        parts.jump_jets -= loss.jump_jets;
        parts.lost_guns |= loss.guns;
        parts.loaded_bins -= loss.bins;
        parts.destroyed_actuators = parts.destroyed_actuators.with(loss.actuators);
        if !loss.has_critical_effects {
            parts.hindering_actuators = parts.hindering_actuators.with(loss.actuators);
        }
        let mut stale = loss.stale | self.hit_system(pending, loss.system, hits, true);
        if loss.has_effects {
            let is_its = |status: &&Status| status.duration == Duration::WhileWorking(id);
            unit_type
                .statuses
                .iter()
                .filter(is_its)
                .for_each(|it| stale |= self.restate(settings, it));
        }
        stale
    }
}

impl Duel<'_> {
    /// For damage that has just been dealt, to locations that had this much structure.
    #[inline]
    pub(super) fn roll_crits(
        &mut self,
        pending: &mut PendingDamage,
        damage: &Damage,
        impact: &Impact,
        before: &[f32; 8],
    ) {
        let (Some(crits), settings) = (damage.crits, self.settings) else { return };
        let unit = self.unit(pending.victim);
        let (whole, after) = (&unit.unit_type.plating, unit.structure.0);
        let multiplier = f64::from(crits.multiplier * unit.profile.defence.crits_taken);
        if !critical::is_by_hit(settings) {
            let is_mech = unit.is_mech();
            for at in impact.exposed.filter(|_| is_mech) {
                let left = after[at.index()] / whole.structure.0[at.index()];
                self.roll_crit(pending, at, critical::chance(settings, left.into(), multiplier));
            }
            return;
        }
        let pierces = crits.pierces && !unit.profile.defence.piercing_proof;
        for at in if pierces { impact.struck } else { impact.exposed } {
            let (location, each) = (Location::MECH[at.index()], damage.each);
            let plates = if damage.from_behind && location.is_torso() {
                &whole.rear_armor
            } else {
                &whole.armor
            };
            let (mut armor, mut structure) = (impact.met[at.index()], before[at.index()]);
            for _ in 0..(damage.by_location[at.index()] / each + 0.5) as u32 {
                let left = f64::from(structure / whole.structure[location]);
                if armor <= 0.0 {
                    self.roll_crit(pending, at, critical::chance(settings, left, multiplier));
                } else if pierces || each > armor {
                    let armor = [armor, plates[location]].map(f64::from);
                    self.roll_crit(
                        pending,
                        at,
                        critical::chance_through_armor(settings, left, armor, &crits.through_armor),
                    );
                }
                (structure, armor) = (structure - (each - armor).max(0.0), (armor - each).max(0.0));
            }
        }
    }

    #[inline]
    pub(super) fn roll_crit(
        &mut self,
        pending: &mut PendingDamage,
        at: LocationId,
        chance: Chance,
    ) {
        let (id, unit) = (pending.victim, &self.units[pending.victim.index()]);
        // The damage, or an earlier crit of the same volley, can have killed it or blown the location off.
        if (unit.structure.0[at.index()] <= 0.0) | pending.death.is_some() | (chance.0 <= 0.0) {
            return;
        }
        let [die, slot] = self.dice.pair(Purpose::Crit);
        let part =
            die.is_under(chance).then(|| unit.part_in_slot(self.settings, at, slot)).flatten();
        self.tell(move |duel| Event::CritRoll {
            unit: id,
            location: duel.unit(id).unit_type.location(at),
            chance,
            roll: die.into(),
            part: part.map(PartId::index),
        });
        if let Some(part) = part {
            self.hit_part(pending, part, ExplosionCause::Crit);
        }
    }

    /// One critical hit on a working part.
    #[inline(never)]
    pub(super) fn hit_part(
        &mut self,
        pending: &mut PendingDamage,
        part: PartId,
        set_off_by: ExplosionCause,
    ) {
        let id = pending.victim;
        let unit = &mut self.units[id.index()];
        match (unit.parts.crits_left[part.index()], unit.hits_left_in_group(part)) {
            // Each of its slots has been hit.
            (1, Some(_)) => return,
            (1, None) | (_, Some(1)) => return self.wreck_part(pending, part, set_off_by),
            _ => {}
        }
        let loss = &unit.unit_type.parts.losses[part.index()];
        unit.parts.crits_left[part.index()] -= 1;
        unit.parts.damaged_guns |= loss.guns;
        let stale = unit.hit_system(pending, loss.system, 1, false);
        unit.refresh(self.settings, stale | Stale::GUN_DAMAGE.when(!loss.guns.is_empty()));
        self.tell(move |_| Event::PartHit { unit: id, part: part.index(), destroyed: false });
        if loss.has_critical_effects {
            self.renew_critical_effects(pending);
        }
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
        let mut has_critical_effects = false;
        for &part in parts {
            if unit.parts.works(part) {
                stale |= unit.lose_part(self.settings, pending, part);
                has_critical_effects |=
                    unit.unit_type.parts.losses[part.index()].has_critical_effects;
            }
        }
        unit.changes += 1;
        unit.refresh(self.settings, stale);
        if self.has_switches(pending.victim) {
            self.lose_switches(pending.victim);
        }
        if has_critical_effects {
            self.renew_critical_effects(pending);
        }
    }
}
