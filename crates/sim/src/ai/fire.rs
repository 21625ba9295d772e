//! Which guns to fire: the most damaging set within the heat limit.

use arrayvec::ArrayVec;
use lancesim_rules::melee::Attack;
use lancesim_rules::{FireDoctrine, limits};

use super::{Mind, Target};
use crate::compiled::FiringOption;
use crate::duel::Salvo;
use crate::set::{GunId, GunSet};

/// Instability and heat damage only break ties between equally damaging sets.
const TIE_BREAK: f32 = 0.001;

/// The search settles for the best set so far after this many steps. Up to 13 guns never need as many.
const MOST_STEPS: u32 = 1 << 14;

/// Guns of equal heat and worth, of which any number can be held back.
#[derive(Clone, Copy, Debug)]
struct Alike {
    guns: GunSet,
    heat: i32,
    worth: f32,
}

/// Finds the guns to hold back that shed enough heat and lose the least.
struct Search {
    least_lost: f32,
    held: GunSet,
    steps: u32,
}

impl Search {
    fn run(groups: &[Alike], excess: i32) -> GunSet {
        // If nothing sheds enough, every gun that makes heat is held.
        let all = groups.iter().fold(GunSet::NONE, |all, group| all | group.guns);
        let mut search = Self { least_lost: f32::MAX, held: all, steps: 0 };
        search.hold_back(groups, excess, 0.0, GunSet::NONE);
        search.held
    }

    fn hold_back(&mut self, groups: &[Alike], excess: i32, lost: f32, held: GunSet) {
        for (index, group) in groups.iter().enumerate() {
            let (mut excess, mut lost, mut held) = (excess, lost, held);
            for gun in group.guns {
                (excess, lost, held) =
                    (excess - group.heat, lost + group.worth, held | GunSet::of(gun));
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

impl Mind<'_> {
    #[inline]
    pub(super) fn choose_salvo(&self, target: &Target, after: Option<Attack>, salvo: &mut Salvo) {
        let heat = self.list_options(target, after, salvo);
        let excess = heat - (self.own.summary.heat_room - self.unit.heat.0).max(0);
        if excess > 0 {
            let held = Search::run(&self.score_options(target, salvo), excess);
            salvo.retain(|&mut id| !held.contains(self.unit.profile.option(id).gun));
        }
    }

    /// Adds every option that can fire, on its own or `after` a blow. Returns their heat.
    #[inline]
    fn list_options(&self, target: &Target, after: Option<Attack>, salvo: &mut Salvo) -> i32 {
        let (parts, mut heat) = (&self.unit.unit_type.parts, 0);
        let is_free = |attack: Attack, gun: GunId| {
            attack.lets_fire(self.duel.settings, parts.guns[gun.index()].location)
        };
        let allowed = match after {
            _ if self.tactics.doctrine.fire == FireDoctrine::None => GunSet::NONE,
            Some(attack) => parts.support_guns.filter(|&gun| is_free(attack, gun)).collect(),
            None => GunSet::ALL,
        };
        for (id, option) in self.unit.profile.usable_options(&self.unit.parts) {
            if (option.reach > target.range) & allowed.contains(option.gun) {
                salvo.push(id);
                heat += option.heat;
            }
        }
        heat
    }

    /// Those of the options that make heat.
    #[inline(never)]
    fn score_options(
        &self,
        target: &Target,
        salvo: &Salvo,
    ) -> ArrayVec<Alike, { limits::WEAPONS }> {
        let odds = self.ranged_odds(target, self.unit.gait);
        let mut groups = ArrayVec::<Alike, _>::new();
        for option in salvo.iter().map(|&id| self.unit.profile.option(id)).filter(|it| it.heat > 0)
        {
            let FiringOption { hit, shots, heat, gun, category, .. } = *option;
            let damage = hit.damage * target.unit.profile.defence.damage_taken[category as usize];
            let per_shot = damage + TIE_BREAK * (hit.instability + hit.heat);
            let worth = per_shot * shots as f32 * self.shot_chance(&odds, option, target.range);
            match groups.iter_mut().find(|group| (group.heat, group.worth) == (heat, worth)) {
                Some(group) => group.guns |= GunSet::of(gun),
                None => groups.push(Alike { guns: GunSet::of(gun), heat, worth }),
            }
        }
        groups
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
                    guns: GunSet(((1 << (1 + below(3))) - 1) << (3 * group)),
                    heat: 1 + below(30) as i32,
                    worth: below(50) as f32,
                })
                .collect();
            let totals = |held: GunSet| {
                let count = |group: &Alike| (group.guns & held).count() as i32;
                groups.iter().fold((0, 0.0), |(heat, lost), group| {
                    (heat + count(group) * group.heat, lost + count(group) as f32 * group.worth)
                })
            };
            let excess = 1 + below(totals(GunSet::ALL).0 as u32) as i32;
            let least = (0..1 << 12)
                .map(GunSet)
                .map(totals)
                .filter(|set| set.0 >= excess)
                .map(|set| set.1)
                .fold(f32::MAX, f32::min);
            let (shed, lost) = totals(Search::run(&groups, excess));
            assert!(shed >= excess && lost == least, "{groups:?} to shed {excess}");
        }
    }
}
