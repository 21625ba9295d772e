//! Which guns to fire: the most damaging set within the heat limit.

use arrayvec::ArrayVec;
use lancesim_rules::heat::AmmoRisk;
use lancesim_rules::{Heat, limits};

use crate::UnitId;
use crate::dice::Dice;
use crate::duel::{Duel, Unit};
use crate::observer::Observer;
use crate::set::bits;

/// Instability and heat damage only break ties between equally damaging sets.
const TIE_BREAK: f32 = 0.001;

/// The search settles for the best set so far after this many steps. Up to 13 guns never need as many.
const MOST_STEPS: u32 = 1 << 14;

impl Unit<'_> {
    #[inline]
    pub(super) fn ammo_risk(&self) -> AmmoRisk {
        let carries = |bins: u64| usize::from(bins & self.wear.bins != 0);
        [AmmoRisk::None, AmmoRisk::Regular, AmmoRisk::Volatile]
            [carries(self.blueprint.explosive_bins) + carries(self.blueprint.volatile_bins)]
    }
}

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
    /// The heat that it can still add in this activation and end within its limit.
    #[inline]
    pub(super) fn heat_to_spare(&self, id: UnitId) -> Heat {
        let unit = self.unit(id);
        let limit = unit.blueprint.temper.heat_limits[unit.ammo_risk() as usize];
        Heat(limit.0 + unit.condition.sinking.0 - unit.heat.0 - self.profile(id).idle_heat.0)
    }

    /// Of the guns in `allowed`, those to fire.
    #[inline]
    pub(crate) fn choose_guns(&self, id: UnitId, target: UnitId, range: f32, allowed: u64) -> u64 {
        let guns = if self.attacks(id) { self.guns_in_range(id, range) & allowed } else { 0 };
        let all = self.profile(id).guns.iter().enumerate();
        let heat: i32 = all.map(|(number, gun)| (guns >> number & 1) as i32 * gun.heat).sum();
        let excess = heat - self.heat_to_spare(id).0.max(0);
        if excess <= 0 { guns } else { guns & !self.guns_to_hold(id, target, range, guns, excess) }
    }

    #[inline(never)]
    fn guns_to_hold(&self, id: UnitId, target: UnitId, range: f32, guns: u64, excess: i32) -> u64 {
        let (unit, plan) = (self.unit(id), &self.arena.plan.odds);
        let odds = [unit, self.unit(target)].map(|unit| &unit.blueprint.temper.odds);
        let aim = self.aim(plan, odds, id, target, range);
        let mut groups = ArrayVec::<Alike, { limits::WEAPONS }>::new();
        for number in bits(guns) {
            let gun = &self.profile(id).guns[number];
            let per_shot = gun.damage + TIE_BREAK * (gun.instability + gun.heat_damage);
            let worth =
                per_shot * gun.shots as f32 * plan.real_chance(aim.percent(unit, number, gun));
            match groups.iter_mut().find(|group| (group.heat, group.worth) == (gun.heat, worth)) {
                Some(group) => group.guns |= 1 << number,
                None if gun.heat > 0 => {
                    groups.push(Alike { guns: 1 << number, heat: gun.heat, worth })
                }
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
