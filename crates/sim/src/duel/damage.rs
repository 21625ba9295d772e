//! Armour, structure, and damage that moves inward.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use lancesim_rules::fall::Clusters;
use lancesim_rules::hit_location::Table;
use lancesim_rules::{Location, Side};

use super::Duel;
use super::harm::Harm;
use crate::arena::LocationTable;
use crate::dice::{Dice, Purpose};
use crate::lanes::{Lanes, with_lanes};
use crate::observer::Observer;
use crate::set::{bits, bits_where};
use crate::{Event, Failure, UnitId};

/// The locations on which a hit from behind meets rear armour, as bits.
const TORSOS: u64 = 0b1110_0000;
const HEAD: u64 = 1 << Location::Head.index();

/// One weapon's or blow's damage, by location. Sets of locations are bits.
struct Strikes {
    struck: u64,
    /// Those that it left with no armour.
    exposed: u64,
    damage: [f32; 8],
    /// The armour that it met.
    met: [f32; 8],
}

impl<'a, D: Dice, O: Observer> Duel<'a, D, O> {
    /// The table for hits on a unit, and whether they come from behind.
    #[inline]
    pub(super) fn location_table(
        &self,
        id: UnitId,
        table: Table,
        side: Side,
    ) -> (&'a LocationTable, bool) {
        match self.unit(id).blueprint.hit_tables.get(table as usize) {
            Some(own) => (&own[side as usize], false),
            None => (
                self.arena.mech_tables.first(table, side),
                side == Side::Rear && table != Table::Prone,
            ),
        }
    }

    /// Deals the hits of one blow or fall, each to a location of its own.
    pub(super) fn scatter(
        &mut self,
        harm: &mut Harm,
        table: Table,
        side: Side,
        hits: Clusters,
        share: f32,
    ) {
        let (table, from_behind) = self.location_table(harm.victim, table, side);
        let mut damage = [0.0; 8];
        with_lanes!(self.arena.level, lanes => for hit in hits {
            let spot = self.dice.roll(Purpose::Location).into();
            damage[table.location(lanes, spot)] += hit as f32 * share;
        });
        harm.removed += damage.iter().sum::<f32>();
        self.deal_apart(harm, damage, from_behind);
    }

    /// [`Self::deal`], for damage that is not a gun's.
    #[inline(never)]
    pub(super) fn deal_apart(&mut self, harm: &mut Harm, damage: [f32; 8], from_behind: bool) {
        with_lanes!(self.arena.level, lanes => self.deal(lanes, harm, lanes.floats(damage), from_behind, 1.0));
    }

    /// Deals one weapon's or blow's damage, by location. The caller has added it to `harm.removed`.
    ///
    /// Damage adds up, so the order of a volley's hits does not matter and all armour is worn down at once.
    #[inline(always)]
    pub(super) fn deal<L: Lanes>(
        &mut self,
        lanes: L,
        harm: &mut Harm,
        damage: f32x8<L>,
        from_behind: bool,
        crit_multiplier: f32,
    ) {
        let unit = &mut self.units[harm.victim.index()];
        let (front, rear) = (lanes.floats(unit.armor[0]), lanes.floats(unit.armor[1]));
        let at_rear = lanes.mask(TORSOS * u64::from(from_behind));
        let met = at_rear.select(rear, front);
        // Choosing lanes here instead would be compiled to masked stores, which some processors crawl through.
        let to_rear = lanes.only(at_rear, damage);
        unit.armor =
            [front - (damage - to_rear), rear - to_rear].map(|left| left.max(0.0).to_array());

        let struck = damage.simd_gt(0.0);
        let exposed = struck & damage.simd_ge(met);
        let (mut crits, on_head) = (exposed.to_bitmask(), struck.to_bitmask() & HEAD);
        if !O::LISTENS && crits | on_head == 0 {
            return;
        }
        let is_mech = unit.is_mech();
        if is_mech && on_head != 0 {
            harm.hurt_pilot();
        }
        let (structure, through) = (lanes.floats(unit.structure.0), damage - met);
        let destroys = (exposed & through.simd_ge(structure)).to_bitmask();
        if O::LISTENS || destroys != 0 {
            let hits = Strikes {
                struck: struck.to_bitmask(),
                exposed: crits,
                damage: damage.to_array(),
                met: met.to_array(),
            };
            crits = self.deal_one_by_one(harm, &hits, from_behind);
        } else {
            unit.structure.0 = (structure - lanes.only(exposed, through)).to_array();
        }
        for index in bits(if is_mech && harm.death.is_none() { crits } else { 0 }) {
            self.roll_crit(harm, index % 8, crit_multiplier);
        }
    }

    /// The rest of [`Self::deal`] where locations must be taken in turn. Returns those to roll crits on.
    #[inline(never)]
    fn deal_one_by_one(&mut self, harm: &mut Harm, hits: &Strikes, from_behind: bool) -> u64 {
        for index in bits(if O::LISTENS { hits.struck & !hits.exposed } else { 0 }) {
            self.tell_damage(harm.victim, index, from_behind, hits.damage[index], 0.0);
        }
        for index in bits(hits.exposed).map(|index| index % 8) {
            self.penetrate(
                harm,
                index,
                from_behind,
                hits.met[index],
                hits.damage[index] - hits.met[index],
            );
        }
        let standing = bits_where(self.unit(harm.victim).structure.0.map(|left| left > 0.0));
        hits.exposed & standing
    }

    /// Takes damage that has got through `stripped` armour to structure, and on inward.
    #[inline]
    fn penetrate(
        &mut self,
        harm: &mut Harm,
        mut index: usize,
        from_behind: bool,
        mut stripped: f32,
        mut damage: f32,
    ) {
        loop {
            damage -= self.wear_structure(harm, index, from_behind, stripped, damage);
            if damage <= 0.0 {
                return;
            }
            let inward = Location::MECH[index].inward().filter(|_| harm.death.is_none());
            let Some(next) = inward.filter(|_| self.unit(harm.victim).is_mech()) else {
                harm.removed -= damage;
                return;
            };
            index = next.index();
            let armor = &mut self.unit_mut(harm.victim).armor[usize::from(from_behind)][index];
            stripped = armor.min(damage);
            *armor -= stripped;
            damage -= stripped;
        }
    }

    /// Returns how much of the damage the location took.
    #[inline]
    pub(super) fn wear_structure(
        &mut self,
        harm: &mut Harm,
        index: usize,
        from_behind: bool,
        stripped: f32,
        damage: f32,
    ) -> f32 {
        let structure = &mut self.unit_mut(harm.victim).structure.0[index];
        let before = *structure;
        let taken = if damage < before { damage } else { before };
        *structure = before - taken;
        if O::LISTENS && stripped + taken > 0.0 {
            self.tell_damage(harm.victim, index, from_behind, stripped, taken);
        }
        if (before > 0.0) & (damage >= before) {
            self.destroy_location(harm, index);
        }
        taken
    }

    pub(super) fn tell_damage(
        &mut self,
        id: UnitId,
        index: usize,
        from_behind: bool,
        armor: f32,
        structure: f32,
    ) {
        self.tell(|duel| {
            let unit = duel.unit(id);
            let location = unit.blueprint.location(index);
            let rear = from_behind && location.is_torso();
            let (armor_left, structure_left) =
                (unit.armor[usize::from(rear)][index], unit.structure.0[index]);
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
    fn destroy_location(&mut self, harm: &mut Harm, index: usize) {
        let id = harm.victim;
        let unit = self.unit_mut(id);
        let (blueprint, location) = (unit.blueprint, unit.blueprint.location(index));
        (unit.armor[0][index], unit.armor[1][index], unit.structure.0[index]) = (0.0, 0.0, 0.0);
        let second_leg = location.is_leg() && std::mem::replace(&mut unit.wear.lost_leg, true);
        self.tell(|_| Event::LocationDestroyed { unit: id, location });
        match location {
            Location::Head => return harm.kill(Failure::Head),
            Location::CenterTorso => return harm.kill(Failure::CenterTorso),
            _ if second_leg => return harm.kill(Failure::Legs),
            _ if !self.unit(id).is_mech() => return harm.kill(Failure::Structure),
            _ => harm.lost_leg |= location.is_leg(),
        }
        self.lose_parts(harm, &blueprint.parts_in[location]);
        if location.is_leg() && blueprint.parts_in[location].is_empty() {
            self.reassess_balance(id);
        }
        if let Some(arm) = location.carried_arm() {
            if self.arena.rules.settings.game_piloting.side_torso_injures {
                harm.hurt_pilot();
            }
            if self.unit(id).structure[arm] > 0.0 {
                self.destroy_location(harm, arm.index());
            }
        }
    }
}
