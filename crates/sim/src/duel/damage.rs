//! Armour, structure, and damage that moves inward.

use lancesim_rules::fall::Clusters;
use lancesim_rules::hit_location::Table;
use lancesim_rules::injury::Harm;
use lancesim_rules::{Location, Settings, Side, critical};

use super::Duel;
use super::armour::{self, Impact};
use super::pending_damage::PendingDamage;
use crate::compiled::{Crits, LocationTable, Stale};
use crate::dice::Purpose;
use crate::set::{LocationId, LocationSet};
use crate::{Event, Failure, UnitId};

/// The damage of one weapon, blow or fall.
#[derive(Clone, Copy)]
pub(super) struct Damage<'c> {
    pub(super) by_location: [f32; 8],
    /// Of one hit.
    pub(super) each: f32,
    pub(super) from_behind: bool,
    /// None if it causes no critical hit.
    pub(super) crits: Option<&'c Crits>,
}

/// Which of the hits of a blow or a fall can be critical.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CanCrit {
    All,
    First,
    None,
}

impl CanCrit {
    /// This under the mod's code, and all by its manual.
    pub(super) fn if_quirk(self, settings: &Settings) -> Self {
        if settings.quirks.only_first_cluster_crits { self } else { Self::All }
    }
}

impl<'a> Duel<'a> {
    /// The table for hits on a unit, and whether they come from behind.
    #[inline]
    pub(super) fn location_table(
        &self,
        id: UnitId,
        table: Table,
        side: Side,
    ) -> (&'a LocationTable, bool) {
        match self.unit(id).unit_type.hit_tables.get(table as usize) {
            Some(own) => (&own[side as usize], false),
            None => {
                let from_behind = (side == Side::Rear) & (table != Table::Prone);
                (self.compiled.mech_tables.first(table, side), from_behind)
            }
        }
    }

    /// Deals the hits of one blow or fall, each to a location of its own.
    pub(super) fn scatter(
        &mut self,
        pending: &mut PendingDamage,
        (table, side): (Table, Side),
        hits: Clusters,
        share: f32,
        can_crit: CanCrit,
    ) {
        let (table, from_behind) = self.location_table(pending.victim, table, side);
        let (is_by_hit, mut together) = (critical::is_by_hit(self.settings), [0.0; 8]);
        for (number, hit) in hits.enumerate() {
            let (at, each) = (table.roll(self.dice.roll(Purpose::Location)), hit as f32 * share);
            if can_crit == CanCrit::All && is_by_hit || can_crit == CanCrit::First && number == 0 {
                self.deal_one(pending, at, each, from_behind);
            } else {
                together[at.index()] += each;
            }
        }
        if pending.death.is_none() {
            pending.removed += together.iter().sum::<f32>();
            let crits = (can_crit == CanCrit::All).then_some(Crits::default());
            self.deal(
                pending,
                &Damage { by_location: together, each: 0.0, from_behind, crits: crits.as_ref() },
            );
        }
    }

    /// One hit that can be critical, unless the victim is dead already.
    pub(super) fn deal_one(
        &mut self,
        pending: &mut PendingDamage,
        at: LocationId,
        each: f32,
        from_behind: bool,
    ) {
        if pending.death.is_none() {
            let mut by_location = [0.0; 8];
            by_location[at.index()] = each;
            pending.removed += each;
            self.deal(
                pending,
                &Damage { by_location, each, from_behind, crits: Some(&Crits::default()) },
            );
        }
    }

    /// The caller has added the damage to `pending.removed`.
    #[inline]
    pub(super) fn deal(&mut self, pending: &mut PendingDamage, damage: &Damage) {
        let unit = self.unit_mut(pending.victim);
        let impact = armour::wear(&mut unit.armor, &damage.by_location, damage.from_behind);
        let on_head = impact.struck & LocationSet::of(Location::Head.into());
        let pierces = damage.crits.is_some_and(|it| it.pierces);
        if !(impact.exposed | on_head).is_empty() | pierces | self.is_logged() {
            self.deal_past_armour(pending, damage, &impact);
        }
    }

    #[inline(never)]
    fn deal_past_armour(&mut self, pending: &mut PendingDamage, damage: &Damage, impact: &Impact) {
        let (id, from_behind) = (pending.victim, damage.from_behind);
        let (is_mech, &Impact { struck, exposed, .. }) = (self.unit(id).is_mech(), impact);
        if is_mech && struck.contains(Location::Head.into()) {
            let (damage, met) =
                (damage.by_location[Location::Head.index()], impact.met[Location::Head.index()]);
            pending.hurt_pilot(Harm::HeadHit { damage, armor_held: damage < met });
        }
        let structure_before = self.unit(id).structure.0;
        if self.is_logged() {
            for at in struck - exposed {
                self.tell_damage(id, at, from_behind, damage.by_location[at.index()], 0.0);
            }
        }
        for at in exposed {
            let met = impact.met[at.index()];
            self.penetrate(pending, at, from_behind, met, damage.by_location[at.index()] - met);
        }
        self.roll_crits(pending, damage, impact, &structure_before);
    }

    /// Takes damage that has got through `stripped` armour to structure, and on inward.
    #[inline]
    fn penetrate(
        &mut self,
        pending: &mut PendingDamage,
        mut at: LocationId,
        from_behind: bool,
        mut stripped: f32,
        mut damage: f32,
    ) {
        loop {
            damage -= self.wear_structure(pending, at, from_behind, stripped, damage);
            if damage <= 0.0 {
                return;
            }
            let inward = Location::MECH[at.index()].inward().filter(|_| pending.death.is_none());
            let Some(next) = inward.filter(|_| self.unit(pending.victim).is_mech()) else {
                pending.removed -= damage;
                return;
            };
            at = next.into();
            let armor = &mut self.unit_mut(pending.victim).armor[usize::from(from_behind)];
            stripped = armor[at.index()].min(damage);
            armor[at.index()] -= stripped;
            damage -= stripped;
        }
    }

    /// Returns how much of the damage the location took.
    #[inline]
    pub(super) fn wear_structure(
        &mut self,
        pending: &mut PendingDamage,
        at: LocationId,
        from_behind: bool,
        stripped: f32,
        damage: f32,
    ) -> f32 {
        let structure = &mut self.unit_mut(pending.victim).structure.0[at.index()];
        let before = *structure;
        let taken = if damage < before { damage } else { before };
        *structure = before - taken;
        pending.lost_structure |= LocationSet(u8::from(taken > 0.0) << at.0);
        if self.is_logged() && stripped + taken > 0.0 {
            self.tell_damage(pending.victim, at, from_behind, stripped, taken);
        }
        if (before > 0.0) & (damage >= before) {
            self.destroy_location(pending, at);
        }
        taken
    }

    #[cold]
    pub(super) fn tell_damage(
        &mut self,
        id: UnitId,
        at: LocationId,
        from_behind: bool,
        armor: f32,
        structure: f32,
    ) {
        self.tell(|duel| {
            let unit = duel.unit(id);
            let location = unit.unit_type.location(at);
            let rear = from_behind && location.is_torso();
            let armor_left = unit.armor[usize::from(rear)][at.index()];
            let structure_left = unit.structure.0[at.index()];
            Event::Damaged {
                unit: id,
                location,
                rear,
                armor,
                structure,
                armor_left,
                structure_left,
            }
        });
    }

    /// Its parts go with it, without exploding.
    #[inline(never)]
    fn destroy_location(&mut self, pending: &mut PendingDamage, at: LocationId) {
        let (id, index) = (pending.victim, at.index());
        let unit = self.unit_mut(id);
        let (unit_type, location) = (unit.unit_type, unit.unit_type.location(at));
        (unit.armor[0][index], unit.armor[1][index], unit.structure.0[index]) = (0.0, 0.0, 0.0);
        let second_leg = location.is_leg() && std::mem::replace(&mut unit.parts.lost_leg, true);
        self.tell(move |_| Event::LocationDestroyed { unit: id, location });
        match location {
            Location::Head => return pending.kill(Failure::Head),
            Location::CenterTorso => return pending.kill(Failure::CenterTorso),
            _ if second_leg => return pending.kill(Failure::Legs),
            _ if !self.unit(id).is_mech() => return pending.kill(Failure::Structure),
            _ => pending.lost_leg |= location.is_leg(),
        }
        let stale = Stale::BALANCE.when(location.is_leg());
        self.lose_parts(pending, &unit_type.parts.in_location[location], stale);
        if let Some(arm) = location.carried_arm() {
            if self.settings.game_piloting.side_torso_injures {
                pending.hurt_pilot(Harm::SideTorso);
            }
            if self.unit(id).structure[arm] > 0.0 {
                self.destroy_location(pending, arm.into());
            }
        }
    }
}
