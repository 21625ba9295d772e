//! Which guns to fire: the most damaging set within the heat limit.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use lancesim_rules::{FireDoctrine, limits};

use crate::UnitId;
use crate::arena::Gun;
use crate::dice::Dice;
use crate::duel::{Aim, ByGun, Duel};
use crate::lanes::{Lanes, with_lanes};
use crate::observer::Observer;
use crate::set::bits;

/// Instability and heat damage only break ties between equally damaging sets.
const TIE_BREAK: f32 = 0.001;

/// The search settles for the best set so far after this many steps. Up to 13 guns never need as many.
const MOST_STEPS: u32 = 1 << 14;

/// Guns of equal heat and worth, of which any number can be held back.
#[derive(Clone, Copy, Debug)]
struct Alike {
    guns: u64,
    heat: i32,
    worth: f32,
}

/// Finds the guns to hold back that shed enough heat and lose the least.
struct Search {
    least_lost: f32,
    held: u64,
    steps: u32,
}

impl Search {
    fn run(groups: &[Alike], excess: i32) -> u64 {
        // If nothing sheds enough, every gun that makes heat is held.
        let all = groups.iter().fold(0, |all, group| all | group.guns);
        let mut search = Self { least_lost: f32::MAX, held: all, steps: 0 };
        search.hold_back(groups, excess, 0.0, 0);
        search.held
    }

    fn hold_back(&mut self, groups: &[Alike], excess: i32, lost: f32, held: u64) {
        for (index, group) in groups.iter().enumerate() {
            let (mut excess, mut lost, mut held) = (excess, lost, held);
            for gun in bits(group.guns) {
                (excess, lost, held) = (excess - group.heat, lost + group.worth, held | 1 << gun);
                self.steps += 1;
                if lost >= self.least_lost || self.steps > MOST_STEPS {
                    break;
                }
                if excess <= 0 {
                    (self.least_lost, self.held) = (lost, held);
                    break;
                }
                if index + 1 < groups.len() {
                    self.hold_back(&groups[index + 1..], excess, lost, held);
                }
            }
        }
    }
}

impl<D: Dice, O: Observer> Duel<'_, D, O> {
    /// Of the guns in `allowed`, those to fire.
    #[inline(always)]
    pub(crate) fn choose_guns(
        &self,
        lanes: impl Lanes,
        id: UnitId,
        target: UnitId,
        range: f32,
        allowed: u64,
    ) -> u64 {
        let unit = self.unit(id);
        let usable = if unit.blueprint.temper.doctrine.fire == FireDoctrine::None {
            0
        } else {
            unit.condition.guns & allowed
        };
        let (mut guns, mut heat) = (0, 0);
        for (rack, first) in unit.profile.racks.iter().zip((0..64).step_by(8)) {
            let firing = lanes.floats(rack.reach).simd_gt(range) & lanes.mask(usable >> first);
            guns |= firing.to_bitmask() << first;
            heat += (firing.to_vector() & lanes.ints(rack.heat)).reduce_sum();
        }
        let excess = heat - (unit.condition.outlook.heat_room - unit.heat.0).max(0);
        if excess <= 0 { guns } else { guns & !self.guns_to_hold(id, target, range, guns, excess) }
    }

    #[cold]
    #[inline(never)]
    fn guns_to_hold(&self, id: UnitId, target: UnitId, range: f32, guns: u64, excess: i32) -> u64 {
        let (attacker, target, tables) = (self.unit(id), self.unit(target), &self.arena.plan.odds);
        let odds = [attacker, target].map(|unit| &unit.blueprint.temper.odds);
        let aim = Aim { tables, odds, attacker, target, range };
        let (shown_chances, mut totals) =
            (&tables.ranged[attacker.profile.gunnery], ByGun::default());
        with_lanes!(self.arena.level, lanes => aim.add_up(lanes, guns, &mut totals));
        let mut groups = ArrayVec::<Alike, { limits::WEAPONS }>::new();
        for number in bits(guns) {
            let Gun { payload, shots, heat, .. } = attacker.profile.guns[number];
            let per_shot = payload.damage + TIE_BREAK * (payload.instability + payload.heat);
            let worth =
                per_shot * shots as f32 * tables.real_chance(shown_chances.within(totals[number]));
            match groups.iter_mut().find(|group| (group.heat, group.worth) == (heat, worth)) {
                Some(group) => group.guns |= 1 << number,
                None if heat > 0 => groups.push(Alike { guns: 1 << number, heat, worth }),
                None => {}
            }
        }
        Search::run(&groups, excess)
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn the_guns_held_back_lose_no_more_than_any_other_set_that_sheds_enough() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..500 {
            let mut below = |limit: u32| random.next_u32() % limit;
            let groups: Vec<_> = (0..4)
                .map(|group| Alike {
                    guns: ((1 << (1 + below(3))) - 1) << (3 * group),
                    heat: 1 + below(30) as i32,
                    worth: below(50) as f32,
                })
                .collect();
            let totals = |held: u64| {
                let count = |group: &Alike| (group.guns & held).count_ones() as i32;
                groups.iter().fold((0, 0.0), |(heat, lost), group| {
                    (heat + count(group) * group.heat, lost + count(group) as f32 * group.worth)
                })
            };
            let excess = 1 + below(totals(u64::MAX).0 as u32) as i32;
            let least = (0..1 << 12)
                .map(totals)
                .filter(|set| set.0 >= excess)
                .map(|set| set.1)
                .fold(f32::MAX, f32::min);
            let (shed, lost) = totals(Search::run(&groups, excess));
            assert!(shed >= excess && lost == least, "{groups:?} to shed {excess}");
        }
    }
}
