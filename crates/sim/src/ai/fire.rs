//! Which guns to fire: the set that is worth most, less what its heat costs, within the heat limit.

use arrayvec::ArrayVec;
use lancesim_rules::melee::Attack;
use lancesim_rules::sight::LineOfFire;
use lancesim_rules::{FireDoctrine, Style, limits};

use super::summary::Hits;
use super::{Mind, Target};
use crate::compiled::{FiringOption, OptionId};
use crate::duel::Salvo;
use crate::set::GunSet;

/// The search settles for the best set so far after this many steps. Up to 13 guns never need as many.
const MOST_STEPS: u32 = 1 << 14;
/// For each point of heat over the limit. It is more than any salvo is worth.
const OVER_THE_LIMIT: f32 = 1e12;

/// Guns that the search holds back together, or one by one.
#[derive(Clone, Copy, Debug)]
struct Group {
    guns: GunSet,
    /// Of each gun or, if they go together, of all.
    heat: i32,
    worth: f32,
    together: bool,
}

/// Finds the guns to hold back that lose the least, with the cost of the heat that is then left.
struct Search<F> {
    cost_of: F,
    least: f32,
    held: GunSet,
    steps: u32,
}

impl<F: Fn(i32) -> f32> Search<F> {
    /// `heat` is that if all of them fire.
    fn run(groups: &[Group], heat: i32, cost_of: F) -> GunSet {
        let mut search = Self { least: cost_of(heat), cost_of, held: GunSet::NONE, steps: 0 };
        search.hold_back(groups, heat, 0.0, GunSet::NONE);
        search.held
    }

    fn hold_back(&mut self, groups: &[Group], heat: i32, lost: f32, held: GunSet) {
        for (index, group) in groups.iter().enumerate() {
            let (mut heat, mut lost, mut held) = (heat, lost, held);
            for gun in group.guns.take(if group.together { 1 } else { usize::MAX }) {
                (heat, lost) = (heat - group.heat, lost + group.worth);
                held |= if group.together { group.guns } else { GunSet::of(gun) };
                self.steps += 1;
                // It goes on past its steps until it has some set within the limit.
                if lost >= self.least || (self.steps > MOST_STEPS && self.least < OVER_THE_LIMIT) {
                    break;
                }
                let cost = (self.cost_of)(heat);
                if lost + cost < self.least {
                    (self.least, self.held) = (lost + cost, held);
                }
                if cost == 0.0 {
                    break;
                }
                self.hold_back(&groups[index + 1..], heat, lost, held);
            }
        }
    }
}

impl Mind<'_> {
    #[inline]
    pub(super) fn choose_salvo(&self, target: &Target, after: Option<Attack>, salvo: &mut Salvo) {
        let Some(line) = self.line_to(target) else { return };
        let unfired = self.unit.heat.0 - self.own.summary.cooling[self.unit.ground.kind as usize];
        let mut heat = unfired;
        for (id, option) in self.list_options(target, line, after) {
            salvo.push(id);
            heat += option.heat;
        }
        // Guns that make no heat fire even when it is over its limit.
        let (limit, weight) = (self.heat_limit().max(unfired), self.weight_of_salvos_heat());
        let least = self.cost_of_heat(unfired as f32);
        let cost_of = |heat: i32| {
            (heat - limit).max(0) as f32 * OVER_THE_LIMIT
                + (self.cost_of_heat(heat as f32) - least).max(0.0) * weight
        };
        if cost_of(heat) > 0.0 {
            let held = Search::run(&self.score_options(target, line, salvo), heat, cost_of);
            salvo.retain(|&mut id| !held.contains(self.unit.profile.option(id).gun));
        }
    }

    pub(super) fn has_shot(&self, target: &Target) -> bool {
        let is_in_reach = self.list_options(target, LineOfFire::Clear, None).next().is_some();
        is_in_reach
            && self
                .line_to(target)
                .is_some_and(|line| self.list_options(target, line, None).next().is_some())
    }

    /// None if nobody on its team sees the target.
    #[inline]
    fn line_to(&self, target: &Target) -> Option<LineOfFire> {
        let is_spotted =
            self.duel.is_spotted_by(self.duel.teams[self.unit.team].units, target.unit);
        is_spotted.then(|| self.duel.line_of_fire(self.unit, target.unit))
    }

    /// To the game's AI, any risk below its limit costs nothing.
    #[inline]
    fn weight_of_salvos_heat(&self) -> f32 {
        let minds = self.own.manner.style == Style::Veteran
            && self.tactics.doctrine.fire != FireDoctrine::All;
        if minds { self.heat_weight() } else { 0.0 }
    }

    /// CleverGirl's rules hold only where the doctrine leaves the choice to it.
    #[inline]
    fn follows_clever_girl(&self) -> bool {
        (self.own.manner.style == Style::Game) & (self.tactics.doctrine.fire == FireDoctrine::Auto)
    }

    /// The game's AI never fires inside minimum range.
    #[inline]
    pub(super) fn least_range(&self, option: &FiringOption) -> f32 {
        option.band_ends[0] * f32::from(self.follows_clever_girl())
    }

    /// Every option that can fire, on its own or `after` a blow.
    #[inline]
    fn list_options(
        &self,
        target: &Target,
        line: LineOfFire,
        after: Option<Attack>,
    ) -> impl Iterator<Item = (OptionId, &FiringOption)> {
        let parts = &self.unit.unit_type.parts;
        let mut allowed = match after {
            _ if self.tactics.doctrine.fire == FireDoctrine::None => GunSet::NONE,
            Some(attack) => parts.after_blow[attack as usize],
            None => GunSet::ALL,
        };
        if !parts.one_shot_guns.is_empty() && self.follows_clever_girl() {
            allowed -= self.saved_for_better_odds(target, line);
        }
        let range = target.range;
        self.unit.profile.usable_options(&self.unit.parts).filter(move |(_, option)| {
            let has_line = option.indirect | (line != LineOfFire::Blocked);
            (range < option.reach)
                & (range >= self.least_range(option))
                & has_line
                & allowed.contains(option.gun)
        })
    }

    #[cold]
    fn saved_for_better_odds(&self, target: &Target, line: LineOfFire) -> GunSet {
        let (odds, least) = (
            self.ranged_odds(target, self.unit.gait, line),
            self.tactics.behaviour.one_shot_chance,
        );
        let poor = self
            .unit
            .profile
            .options
            .iter()
            .filter(|it| self.shot_chance(&odds, it, target.range) < least as f32);
        poor.map(|option| option.gun).collect::<GunSet>() & self.unit.unit_type.parts.one_shot_guns
    }

    /// Those of the options that make heat. To the game's AI, weapons of one kind go together.
    #[inline(never)]
    fn score_options(
        &self,
        target: &Target,
        line: LineOfFire,
        salvo: &Salvo,
    ) -> ArrayVec<Group, { limits::WEAPONS }> {
        let (odds, mut groups) =
            (self.ranged_odds(target, self.unit.gait, line), ArrayVec::<Group, _>::new());
        let together = self.follows_clever_girl() && !self.tactics.behaviour.splits_groups;
        let side = self.worth_by_side(target)[target.unit.side_facing(self.unit.position) as usize];
        for option in salvo.iter().map(|&id| self.unit.profile.option(id)).filter(|it| it.heat > 0)
        {
            let (guns, heat) = (GunSet::of(option.gun), option.heat);
            let worth = self.worth_of_hits(target, &Hits::default().and(option), option.category)
                * self.shot_chance(&odds, option, target.range)
                * side;
            let alike = self.unit.unit_type.parts.guns[option.gun.index()].alike;
            let is_its = |group: &&mut Group| {
                if together {
                    !(group.guns & alike).is_empty()
                } else {
                    (group.heat, group.worth) == (heat, worth)
                }
            };
            match groups.iter_mut().find(is_its) {
                Some(group) if together => {
                    *group = Group {
                        guns: group.guns | guns,
                        heat: group.heat + heat,
                        worth: group.worth + worth,
                        together,
                    }
                }
                Some(group) => group.guns |= guns,
                None => groups.push(Group { guns, heat, worth, together }),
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
                .map(|group| Group {
                    guns: GunSet(((1 << (1 + below(3))) - 1) << (3 * group)),
                    heat: 1 + below(30) as i32,
                    worth: below(50) as f32,
                    together: false,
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
            let (shed, lost) =
                totals(Search::run(&groups, excess, |heat| heat.max(0) as f32 * OVER_THE_LIMIT));
            assert!(shed >= excess && lost == least, "{groups:?} to shed {excess}");
        }
    }
}
