//! Which guns to fire, and how: the set of options that is worth most, less what its heat costs, within the heat limit.

use lancesim_rules::melee::Attack;
use lancesim_rules::sight::LineOfFire;
use lancesim_rules::{FireDoctrine, Style};

use super::cuts::{Group, Groups, OVER_THE_LIMIT, Search};
use super::{Mind, Target};
use crate::compiled::{FiringOption, OptionId};
use crate::duel::Salvo;
use crate::set::GunSet;

impl Mind<'_> {
    #[inline]
    pub(super) fn choose_salvo(&self, target: &Target, after: Option<Attack>, salvo: &mut Salvo) {
        let Some(line) = self.line_to(target) else { return };
        let unfired = self.unit.heat.0 - self.own.summary.cooling[self.unit.ground.kind as usize];
        let mut groups = Groups::new();
        match self.tactics.weighs_options {
            true => self.choose_options(target, (line, after), salvo, &mut groups),
            false => salvo.extend(self.list_options(target, line, after).map(|it| it.0)),
        }
        let heat = unfired + salvo.iter().map(|&id| self.unit.profile.option(id).heat).sum::<i32>();
        // Guns that make no heat fire even when it is over its limit.
        let (limit, weight) = (self.heat_limit().max(unfired), self.weight_of_salvos_heat());
        let least = self.cost_of_heat(unfired as f32);
        let cost_of = |heat: i32| {
            (heat - limit).max(0) as f32 * OVER_THE_LIMIT
                + (self.cost_of_heat(heat as f32) - least).max(0.0) * weight
        };
        if cost_of(heat) > 0.0 {
            self.score_guns(target, line, salvo, &mut groups);
            let cuts = Search::run(&groups, heat, cost_of);
            salvo.retain(|id| {
                let gun = self.unit.profile.option(*id).gun;
                let mut switched =
                    groups.iter().zip(0..u64::BITS).filter(|it| cuts.switched >> it.1 & 1 == 1);
                let instead =
                    switched.find(|it| it.0.guns.contains(gun)).and_then(|it| it.0.instead);
                *id = instead.unwrap_or(*id);
                instead.is_some() || !cuts.guns.contains(gun)
            });
        }
    }

    /// Puts each gun's best option in the salvo, and notes its cooler ones.
    #[inline(never)]
    fn choose_options(
        &self,
        target: &Target,
        (line, after): (LineOfFire, Option<Attack>),
        salvo: &mut Salvo,
        cooler: &mut Groups,
    ) {
        let (odds, side) =
            (self.ranged_odds(target, self.unit.gait, line), self.worth_of_side(target));
        let fires_all = self.tactics.doctrine.fire == FireDoctrine::All;
        let mut scored = Vec::with_capacity(self.unit.profile.options.len());
        self.list_options(target, line, after).for_each(|(id, option)| {
            scored.push((id, option, side * self.worth_of_option(target, &odds, id)));
        });
        for ways in scored.chunk_by(|a, b| a.1.gun == b.1.gun) {
            let (best, option, most) = ways.iter().fold(ways[0], |best, &it| {
                if (it.2, -it.1.heat) > (best.2, -best.1.heat) { it } else { best }
            });
            let is_anti_missile = self.unit.unit_type.parts.anti_missile_guns.contains(option.gun);
            let least = is_anti_missile
                .then(|| self.choose_anti_missile(option.gun))
                .flatten()
                .map_or(0.0, |it| it.1);
            if most < least && !fires_all {
                continue;
            }
            salvo.push(best);
            for &(id, way, worth) in
                ways.iter().filter(|it| it.1.heat < option.heat && it.2 > least)
            {
                let (guns, heat, worth) =
                    (GunSet::of(way.gun), option.heat - way.heat, most - worth);
                let alike = self.unit.unit_type.parts.guns[way.gun.index()].alike - guns;
                let twin = cooler.iter().rposition(|it| {
                    (it.heat, it.worth) == (heat, worth) && !(it.guns & alike).is_empty()
                });
                if cooler.len() < u64::BITS as usize {
                    cooler.push(Group {
                        guns,
                        heat,
                        worth,
                        together: false,
                        instead: Some(id),
                        twin,
                    });
                }
            }
        }
    }

    #[inline]
    fn worth_of_side(&self, target: &Target) -> f32 {
        self.worth_by_side(target)[target.unit.side_facing(self.unit.position) as usize]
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
        (option.band_ends[0] * f32::from(self.follows_clever_girl())).max(option.forbidden_range)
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
        let (range, flies) = (target.range, target.unit.profile.defence.flying);
        allowed -= self.unit.parts.resting_guns;
        self.unit.profile.usable_options(&self.unit.parts).filter(move |(id, option)| {
            let has_line = option.indirect | (line != LineOfFire::Blocked);
            (range < option.reach)
                & (range >= self.least_range(option))
                & has_line
                & allowed.contains(option.gun)
                & option.attacks
                & !(option.spares_fliers & flies)
                && !self.own.manner.barred.contains(id)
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
            .filter(|it| self.shot_chance(&odds, it, target) < least as f32);
        poor.map(|option| option.gun).collect::<GunSet>() & self.unit.unit_type.parts.one_shot_guns
    }

    /// Adds those of the salvo's guns that make heat. To the game's AI, weapons of one kind go together.
    #[inline(never)]
    fn score_guns(&self, target: &Target, line: LineOfFire, salvo: &Salvo, groups: &mut Groups) {
        let (odds, side) =
            (self.ranged_odds(target, self.unit.gait, line), self.worth_of_side(target));
        let together = self.follows_clever_girl() && !self.tactics.behaviour.splits_groups;
        let first = groups.len();
        for (id, option) in
            salvo.iter().map(|&id| (id, self.unit.profile.option(id))).filter(|it| it.1.heat > 0)
        {
            let (guns, heat) = (GunSet::of(option.gun), option.heat);
            let worth = self.worth_of_option(target, &odds, id) * side;
            let alike = self.unit.unit_type.parts.guns[option.gun.index()].alike;
            let is_its = |group: &&mut Group| {
                if together {
                    !(group.guns & alike).is_empty()
                } else {
                    (group.heat, group.worth) == (heat, worth)
                }
            };
            match groups[first..].iter_mut().find(is_its) {
                Some(group) if together => {
                    *group = Group {
                        guns: group.guns | guns,
                        heat: group.heat + heat,
                        worth: group.worth + worth,
                        ..*group
                    }
                }
                Some(group) => group.guns |= guns,
                None => {
                    groups.push(Group { guns, heat, worth, together, instead: None, twin: None })
                }
            }
        }
    }
}
