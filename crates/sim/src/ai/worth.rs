//! What one firing option is worth against a target, in points of damage.
//!
//! The game's AI counts what it expects to deal, less its harm to friends. A veteran also minds
//! armour, critical hits, the effects of a hit, jams and its last rounds.

use lancesim_rules::to_hit::RangedOdds;
use lancesim_rules::{
    Area, Location, Metres, Special, Style, WeaponCategory, area, firing, hit, jam,
};

use super::effects::USUAL_CHANCE;
use super::{Mind, Target};
use crate::UnitId;
use crate::compiled::{Amounts, FiringOption, Hit, OptionId, Profile, UNLIMITED_BIN};
use crate::set::GunSet;

/// The volleys that a gun has yet to fire in a fight, as a guess.
const VOLLEYS_TO_COME: f32 = 6.0;
/// What harm to a foe that is not its target counts for.
const OFF_TARGET: f32 = 0.6;
/// What a veteran counts area damage for, since it is spread over every location.
const SPREAD_THIN: f32 = 0.8;
/// The damage of a hit that is neither big nor small.
const USUAL_HIT: f32 = 25.0;

/// The share of its activations in which a gun can fire, if it always fires this option. `rest` is
/// the share of lost activations that count.
pub(super) fn uptime(
    profile: &Profile,
    special: &Special,
    option: &FiringOption,
    rest: f32,
) -> f32 {
    let is_final =
        [special.jam_lasts, special.jam_damages, special.jam_destroys].contains(&Some(true));
    let clearing = jam::clearing(profile.ratings.gunnery).0 as f32 * f32::from(!is_final);
    let of_jam = (1.0 / clearing).min(VOLLEYS_TO_COME);
    let lost =
        option.jam.chance(&profile.stats).0 as f32 * of_jam + special.cooldown.max(0.0) as f32;
    1.0 / (1.0 + lost * rest)
}

impl Mind<'_> {
    /// `odds` are those of the unit's shots at the target.
    #[inline]
    pub(super) fn worth_of_option(&self, target: &Target, odds: &RangedOdds, id: OptionId) -> f32 {
        let option = self.unit.profile.option(id);
        if self.tactics.weighs_options {
            return self.weigh_option(target, odds, id);
        }
        let hits =
            Amounts::default().and((option.shots * option.rolls) as f32, option.hit.amounts());
        self.worth_of_hits(target, &hits, option.category) * self.shot_chance(odds, option, target)
    }

    #[inline(never)]
    fn weigh_option(&self, target: &Target, odds: &RangedOdds, id: OptionId) -> f32 {
        let (unit, special) = (self.unit, self.unit.unit_type.special(id));
        let option = match unit.profile.option(id) {
            it if it.adapts => &it.adapted(special, unit.pips, &target.unit.unit_type.unit),
            it => it,
        };
        let rounds = unit.parts.rounds_in(option.bins & unit.parts.loaded_bins);
        let (rolls, hit) = option.split_at(special, target.range);
        let rolls = (rolls * firing::shots_from(special, rounds, option.shots)) as f32;
        let multiplier = unit.unit_type.load(id).weapon().overheated_multiplier;
        let factor = hit::falloff(special, option.ranges(), Metres(target.range.into()))
            * hit::overheating(self.duel.settings, multiplier, unit.heat, target.unit.heat);
        let (hit, chance) =
            (hit.scaled(hit::factors(special, factor)), self.shot_chance(odds, option, target));
        let (direct, of_area) = match special.bursts_over() {
            Some(area) => {
                let (direct, around) = hit.and_area(self.duel.settings, &area);
                (direct, self.worth_of_burst(target, special, (&area, around), chance))
            }
            None => (Some(hit), 0.0),
        };
        let of_hit = direct.map_or(0.0, |hit| self.worth_of_hit(target, special, option, hit))
            * self.worth_of_spread(target, special);
        let worth = rolls * (chance * of_hit + of_area);
        if self.own.manner.style == Style::Game {
            let harms = special.jam_damages == Some(true);
            return worth
                * (1.0 - option.jam.chance(&unit.profile.stats).0 as f32 * f32::from(harms));
        }
        let landed = if special.one_roll == Some(true) { chance } else { any_of(rolls, chance) };
        let of_effects = self.worth_of_effects(target, id) * landed;
        let of_rounds =
            self.scarcity(option, special, rounds) * rolls * USUAL_CHANCE * of_hit.max(0.0);
        (worth + of_effects) * uptime(&unit.profile, special, option, self.weights.rest)
            - (self.weights.thrift * of_rounds).min(worth * 0.9).max(0.0)
    }

    fn worth_of_hit(
        &self,
        target: &Target,
        special: &Special,
        option: &FiringOption,
        hit: Hit,
    ) -> f32 {
        if self.own.manner.style == Style::Game {
            return self.worth_of_hits(target, &hit.amounts(), option.category);
        }
        let (victim, weights) = (target.unit, self.weights);
        let [armor, structure] =
            [victim.armor[0], victim.structure.0].map(|all| all[Location::CenterTorso.index()]);
        let [on_armor, on_structure] = [special.armor_multiplier, special.structure_multiplier]
            .map(|it| (it as f32).max(0.01));
        // What it takes to get through the middle, against what it would take an ordinary gun.
        let through =
            (armor + structure + 0.01) / (armor / on_armor + (structure + 0.01) / on_structure);
        let size = 1.0 + weights.big_hits * (hit.damage.min(4.0 * USUAL_HIT) - USUAL_HIT) * 0.01;
        let piercing =
            hit.piercing * on_structure * f32::from(!victim.profile.defence.piercing_proof);
        let damage =
            hit.damage * through * size + piercing * (1.0 + armor / (armor + structure + 0.01));
        let standing = victim.armor[0].iter().zip(victim.structure.0).filter(|it| it.1 > 0.0);
        let bare = standing.clone().filter(|it| *it.0 <= hit.damage).count() as f32
            / standing.count().max(1) as f32;
        self.worth_of_hits(target, &Amounts { damage, ..hit.amounts() }, option.category)
            + weights.critical_hit * bare * hit.crits.multiplier * f32::from(hit.damage > 0.0)
    }

    /// What harm to a unit counts for, against the same harm to the target.
    fn regard(&self, target: &Target, id: UnitId) -> f32 {
        match self.duel.teams[self.unit.team].foes.contains(id) {
            true if id == target.id || self.own.manner.style == Style::Game => 1.0,
            true => OFF_TARGET,
            false => -self.weights.harm_to_friends,
        }
    }

    /// What a projectile counts for, given whom it may pick.
    fn worth_of_spread(&self, target: &Target, special: &Special) -> f32 {
        let radius = FiringOption::spread_at(special, target.range);
        if radius <= 0.0 {
            return 1.0;
        }
        let strays = self.duel.strays(self.id, target.id, radius);
        strays.clone().map(|(id, weight)| weight * self.regard(target, id)).sum::<f32>()
            / strays.map(|it| it.1).sum::<f32>()
    }

    /// Of one projectile's burst, to everyone near the target.
    fn worth_of_burst(
        &self,
        target: &Target,
        special: &Special,
        (area, amounts): (&Area, Amounts),
        chance: f32,
    ) -> f32 {
        let off = area::miss_bounds(special).iter().sum::<f64>() as f32 / 2.0;
        let of_unit = |id: UnitId| {
            let caught = self.target(id);
            let distance = caught.unit.position.distance(target.unit.position);
            let [by_hit, by_miss] = [distance, (distance * distance + off * off).sqrt()]
                .map(|distance| self.duel.share_of_area(area, caught.unit, distance));
            let of_extras = self.worth_of_hits(
                &caught,
                &Amounts { damage: 0.0, ..amounts },
                WeaponCategory::Ballistic,
            );
            (chance * by_hit + (1.0 - chance) * by_miss)
                * self.regard(target, id)
                * (amounts.damage + of_extras)
        };
        let worth: f32 =
            (self.duel.alive - self.duel.spared_by(self.id, special)).map(of_unit).sum();
        worth * if self.own.manner.style == Style::Game { 1.0 } else { SPREAD_THIN }
    }

    /// Of the statuses that a hit leaves.
    fn worth_of_effects(&self, target: &Target, id: OptionId) -> f32 {
        let statuses = &self.unit.unit_type.load(id).on_hit;
        if statuses.is_empty() {
            return 0.0;
        }
        let stakes = self.stakes_of_target(target.id);
        self.weights.effects
            * statuses.iter().map(|it| self.worth_of_status(&stakes, &it.status)).sum::<f32>()
    }

    /// From 0, if its rounds will last the fight at this option's rate, to 1.
    fn scarcity(&self, option: &FiringOption, special: &Special, rounds: u32) -> f32 {
        let guns = &self.unit.unit_type.parts.guns;
        let is_fed_alike = |other: &&FiringOption| other.bins == option.bins;
        // Other kinds of rounds take over when these run out, so saving them gains nothing.
        if option.bins.contains(UNLIMITED_BIN)
            || self.unit.parts.can_feed(guns[option.gun.index()].bins - option.bins)
        {
            return 0.0;
        }
        let sharing = self.unit.profile.options.iter().filter(is_fed_alike).map(|it| it.gun);
        let sharing = (sharing.collect::<GunSet>() - self.unit.parts.lost_guns).count();
        let needed =
            firing::rounds_for(special, option.shots) as f32 * sharing as f32 * VOLLEYS_TO_COME;
        (1.0 - rounds as f32 / needed.max(1.0)).max(0.0)
    }
}

/// About the chance that one of so many tries comes up.
fn any_of(tries: f32, chance: f32) -> f32 {
    1.0 - (0..tries.min(8.0) as u32).fold(1.0, |none, _| none * (1.0 - chance))
}

#[cfg(test)]
mod tests {
    use lancesim_rules::movement::Gait;
    use lancesim_rules::sight::LineOfFire;

    use super::*;
    use crate::story::Story;

    #[test]
    fn to_the_games_ai_an_ultra_is_worth_its_damage_less_a_harmful_jam() {
        for (harms, worths) in [(false, [24.0, 48.0]), (true, [24.0, 45.6])] {
            let keys = format!(
                "weapon.gun = {{ damage = 40, accuracy = 5, jam_damages = {harms}, mode.x2 = {{ shots = 1, jam_chance = 0.05 }} }}
                lance.A = {{ doctrine.style = 'game', pilot.gunnery = 4 }}
                'AIM.RollCorrectionStrength' = 0
                'Game.PilotTraits' = false"
            );
            let found = Story::armed(100, &keys, "").in_mind(|mind, target| {
                let odds = mind.ranged_odds(target, Gait::Stay, LineOfFire::Clear);
                [0, 1].map(|id| {
                    (mind.worth_of_option(target, &odds, OptionId(id)) * 10.0).round() / 10.0
                })
            });
            assert_eq!(found, worths);
        }
    }
}
