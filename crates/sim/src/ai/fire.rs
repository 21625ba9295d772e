//! Which guns to fire: the most damaging set within the heat limit.

use arrayvec::ArrayVec;
use lancesim_rules::melee::Attack;
use lancesim_rules::to_hit::{self, Shot};
use lancesim_rules::{FireDoctrine, limits};

use super::{Ai, bits};
use crate::UnitId;
use crate::compiled::FiringOption;
use crate::duel::{Duel, Salvo};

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

impl Ai<'_> {
    /// What to fire, on its own or `after` a blow.
    pub(crate) fn choose_salvo(
        &mut self,
        duel: &Duel,
        id: UnitId,
        target: UnitId,
        after: Option<Attack>,
        salvo: &mut Salvo,
    ) {
        self.observe(duel, id);
        let (unit, view) = (duel.unit(id), &self.views[id.index()]);
        let (range, parts) =
            (unit.position.distance(duel.unit(target).position), &unit.unit_type.parts);
        let can_fire = |option: &FiringOption| {
            let is_free = |attack: Attack| {
                attack.lets_fire(duel.settings, parts.guns[option.gun.index()].location)
            };
            option.reach > range
                && view.temper.doctrine.fire != FireDoctrine::None
                && after
                    .is_none_or(|attack| parts.support_guns.contains(option.gun) && is_free(attack))
        };
        salvo.extend(
            unit.profile.usable_options(&unit.parts).filter(|it| can_fire(it.1)).map(|it| it.0),
        );
        let heat: i32 = salvo.iter().map(|&id| unit.profile.option(id).heat).sum();
        let excess = heat - (view.outlook.heat_room - unit.heat.0).max(0);
        if excess > 0 {
            let held = self.guns_to_hold(duel, id, target, salvo, excess);
            salvo.retain(|id| held >> id.0 & 1 == 0);
        }
    }

    fn guns_to_hold(
        &self,
        duel: &Duel,
        id: UnitId,
        target: UnitId,
        salvo: &Salvo,
        excess: i32,
    ) -> u64 {
        let (unit, victim, tables) = (duel.unit(id), duel.unit(target), &self.plan.odds);
        let attacker = unit.as_attacker(tables, &self.views[id.index()].temper.odds, unit.gait);
        let defender = victim.as_defender(&self.views[target.index()].temper.odds);
        let (range, size) = (
            unit.position.distance(victim.position),
            tables.size(unit.size_class, victim.size_class),
        );
        let mut groups = ArrayVec::<Alike, { limits::WEAPONS }>::new();
        for &id in salvo {
            let (number, option @ &FiringOption { hit, shots, heat, .. }) =
                (id.0, unit.profile.option(id));
            let shot = Shot {
                range: tables.range_modifiers[option.band(range)],
                size,
                refires: unit.fired.contains(option.gun),
            };
            let total =
                to_hit::of_shot(&tables.settings, &attacker, &defender, &option.aim, shot).total();
            let per_shot = hit.damage + TIE_BREAK * (hit.instability + hit.heat);
            let worth = per_shot
                * shots as f32
                * tables.real_chance(tables.ranged[attacker.ratings.gunnery as usize].at(total));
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
