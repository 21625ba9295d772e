//! The search for the guns to hold back, or to fire in a cooler way, that loses least.

use arrayvec::ArrayVec;
use lancesim_rules::limits;

use crate::compiled::OptionId;
use crate::set::GunSet;

/// The search settles for the best set so far after this many steps. Up to 13 guns never need as many.
const MOST_STEPS: u32 = 1 << 14;
/// For each point of heat over the limit. It is more than any salvo is worth.
pub(super) const OVER_THE_LIMIT: f32 = 1e12;

/// Guns that the search holds back together or one by one, or one gun that it fires in a cooler way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Group {
    pub(super) guns: GunSet,
    /// Saved by each gun or, if they go together, by all. The same holds for the worth that is lost.
    pub(super) heat: i32,
    pub(super) worth: f32,
    pub(super) together: bool,
    /// What the gun then fires.
    pub(super) instead: Option<OptionId>,
    /// The last group before it that changes an equal gun in the same way.
    pub(super) twin: Option<usize>,
}

/// Those that fire a gun in another way come first, and fit the bits of [`Cuts::switched`].
pub(super) type Groups = ArrayVec<Group, { 2 * limits::WEAPONS }>;

/// What is changed in the hottest salvo.
#[derive(Clone, Copy, Default)]
pub(super) struct Cuts {
    pub(super) guns: GunSet,
    /// As bits: the groups whose other way is taken. The rest of the guns are held back.
    pub(super) switched: u64,
}

/// Finds the cuts that lose the least, with the cost of the heat that is then left.
pub(super) struct Search<'g, F> {
    groups: &'g [Group],
    cost_of: F,
    least: f32,
    best: Cuts,
    steps: u32,
}

impl<'g, F: Fn(i32) -> f32> Search<'g, F> {
    /// `heat` is that with no cuts.
    pub(super) fn run(groups: &'g [Group], heat: i32, cost_of: F) -> Cuts {
        let mut search =
            Self { groups, least: cost_of(heat), cost_of, best: Cuts::default(), steps: 0 };
        search.cut(0, heat, 0.0, Cuts::default());
        search.best
    }

    fn cut(&mut self, first: usize, heat: i32, lost: f32, cuts: Cuts) {
        for (index, group) in self.groups.iter().enumerate().skip(first) {
            // Of equal guns it does not matter which is changed, so it is always the first that is free.
            let is_free = |twin: usize| (self.groups[twin].guns & cuts.guns).is_empty();
            if group.twin.is_some_and(|twin| twin >= first && is_free(twin)) {
                continue;
            }
            let (mut heat, mut lost, mut cuts) = (heat, lost, cuts);
            let left = group.guns - cuts.guns;
            let most = if group.together { usize::from(left == group.guns) } else { usize::MAX };
            for gun in left.take(most) {
                (heat, lost) = (heat - group.heat, lost + group.worth);
                cuts.guns |= if group.together { group.guns } else { GunSet::of(gun) };
                cuts.switched |= group.instead.map_or(0, |_| 1 << index);
                self.steps += 1;
                // It goes on past its steps until it has some set within the limit.
                if lost >= self.least || (self.steps > MOST_STEPS && self.least < OVER_THE_LIMIT) {
                    break;
                }
                let cost = (self.cost_of)(heat);
                if lost + cost < self.least {
                    (self.least, self.best) = (lost + cost, cuts);
                }
                // Past its steps it tries no other ways, of which there can be too many to get through.
                if cost == 0.0 || self.steps > MOST_STEPS && group.instead.is_some() {
                    break;
                }
                self.cut(index + 1, heat, lost, cuts);
            }
        }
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
                .map(|group| Group {
                    guns: GunSet(((1 << (1 + below(3))) - 1) << (3 * group)),
                    heat: 1 + below(30) as i32,
                    worth: below(50) as f32,
                    together: false,
                    instead: None,
                    twin: None,
                })
                .collect();
            let totals = |held: GunSet| {
                let count = |group: &Group| (group.guns & held).count() as i32;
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
            let (shed, lost) = totals(
                Search::run(&groups, excess, |heat| heat.max(0) as f32 * OVER_THE_LIMIT).guns,
            );
            assert!(shed >= excess && lost == least, "{groups:?} to shed {excess}");
        }
    }

    #[test]
    fn equal_guns_with_cooler_ways_lose_no_more_for_being_taken_in_order() {
        // Each of four guns can save 10 heat for 3, 14 for 8, or all its 20 for 12.
        let way = |gun: u8, way: usize| Group {
            guns: GunSet(1 << gun),
            heat: [10, 14][way],
            worth: [3.0, 8.0][way],
            together: false,
            instead: Some(OptionId(0)),
            twin: gun.checked_sub(1).map(|before| 2 * usize::from(before) + way),
        };
        let held =
            Group { guns: GunSet(0b1111), heat: 20, worth: 12.0, instead: None, ..way(0, 0) };
        let groups =
            Vec::from_iter((0..4).flat_map(|gun| [way(gun, 0), way(gun, 1)]).chain([held]));
        let lost = |excess| {
            let cuts = Search::run(&groups, excess, |heat| heat.max(0) as f32 * OVER_THE_LIMIT);
            let switched = (0..8).filter(|it| cuts.switched >> it & 1 == 1);
            let held = cuts.guns.count() - switched.clone().count();
            switched.map(|it| groups[it].worth).sum::<f32>() + 12.0 * held as f32
        };
        assert_eq!([30, 40, 44, 50, 54, 80].map(lost), [9.0, 12.0, 17.0, 21.0, 26.0, 48.0]);
    }
}
