//! The part of the scoring kernel that weighs what a unit can do to its target.

use fearless_simd::prelude::*;
use lancesim_rules::Style;
use lancesim_rules::movement::Gait;
use lancesim_rules::sight::{self, BLOCKING_RADIUS, HILL_RADIUS};
use lancesim_rules::to_hit::{self, Between, RangedOdds};

use super::{Candidates, Places};
use crate::ai::batteries::with_alternatives;
use crate::ai::{Mind, Target};
use crate::compiled::FiringOption;
use crate::lanes::{Floats, Lanes, Mask};

/// How each place stands to the target.
pub(super) struct Vantage<L: Lanes> {
    pub(super) range: Floats<L>,
    /// That of the nearest friend on its C3 network.
    friends_range: f32,
    /// What being there adds to the modifiers of a clear, level shot after staying on open ground.
    modifier: Floats<L>,
    pub(super) is_blocked: Mask<L>,
    /// Its team sees the target.
    pub(super) is_spotted: Mask<L>,
    is_ahead: Mask<L>,
    is_behind: Mask<L>,
}

impl<L: Lanes> Vantage<L> {
    /// For each place, the value for the target's [`Side`](lancesim_rules::Side) that it sees.
    #[inline(always)]
    pub(super) fn by_side(&self, lanes: L, [front, flank, _, rear]: [f32; 4]) -> Floats<L> {
        let aside = self.is_behind.select(lanes.splat(rear), lanes.splat(flank));
        self.is_ahead.select(lanes.splat(front), aside)
    }
}

impl<'d> Mind<'d> {
    /// Of a clear, level shot after staying on open ground, with no heat and from no side in particular.
    #[inline]
    pub(super) fn bare_odds(&self, target: &Target) -> RangedOdds<'d> {
        let attacker = to_hit::Attacker { heat: 0, ground: 0, ..self.attacker(Gait::Stay) };
        let defender = to_hit::Defender { flank: 0, ..self.defender(target) };
        let size = self.plan.odds.size(self.unit.size_class, target.unit.size_class);
        let between = Between { size, ..Between::default() };
        RangedOdds::new(&self.plan.odds.settings, &attacker, &defender, between)
    }

    #[inline(always)]
    pub(super) fn vantage<L: Lanes>(
        &self,
        lanes: L,
        target: &Target,
        candidates: &Candidates,
        places: &Places,
    ) -> Vantage<L> {
        let (plan, field, victim) = (self.plan, &self.duel.field, target.unit);
        let heat = lanes.wholes(places.heat) + self.unit.heat.0 as f32;
        let range = lanes.floats(places.range);
        let mut modifier = lanes.repeat(self.tactics.odds.moving.map(|it| it as f32))
            + lanes.look_up(&plan.aim_penalties, (heat * plan.heat_scale).min(255.0))
            + lanes.by_ground(&places.ground, |it| self.grounds[it].aim);
        let at = [lanes.floats(places.x), lanes.floats(places.y)];
        let mut is_blocked = range.simd_lt(0.0);
        let mut is_spotted = !is_blocked;
        if !field.is_open() {
            let (on_hill, mut of_line) = (field.hills.are_under(lanes, at), lanes.splat(f32::MAX));
            if !victim.on_hill {
                of_line =
                    on_hill.select(of_line, field.hills.clearances(lanes, at, victim.position));
            }
            is_blocked = of_line.simd_lt(BLOCKING_RADIUS * BLOCKING_RADIUS);
            let ratings = [&self.unit.profile.ratings, &victim.profile.ratings];
            let [_, obstructed, indirect] =
                to_hit::line_modifiers(&plan.odds.settings, ratings[0], ratings[1])
                    .map(|it| it as f32);
            let grazing =
                lanes.only(of_line.simd_lt(HILL_RADIUS * HILL_RADIUS), lanes.splat(obstructed));
            let [below, above] =
                [false, true].map(|on_hill| plan.odds.height(on_hill, victim.on_hill) as f32);
            modifier += is_blocked.select(lanes.splat(indirect), grazing)
                + on_hill.select(lanes.splat(above), lanes.splat(below));
            if candidates.sight < f32::INFINITY {
                let (theirs, mut lengths) = (victim.ground.mask.sight_cost as f32, places.range);
                let ours = lanes.by_ground(&places.ground, |it| self.grounds[it].sight_cost);
                for (length, ours) in lengths.iter_mut().zip(ours.to_array()) {
                    *length = sight::length(*length, [ours, theirs]);
                }
                is_spotted = lanes.floats(lengths).simd_lt(candidates.sight) & !is_blocked;
            }
        }
        let ahead = (at[0] - victim.position.x) * victim.facing.x
            + (at[1] - victim.position.y) * victim.facing.y;
        let quarter = range * std::f32::consts::FRAC_1_SQRT_2;
        let (is_ahead, is_behind) = (ahead.simd_ge(quarter), ahead.simd_lt(-quarter));
        let mut vantage = Vantage {
            range,
            friends_range: target.friends_range,
            modifier,
            is_blocked,
            is_spotted,
            is_ahead,
            is_behind,
        };
        let flanks = self.known[target.id.index()].tactics.odds.flanks;
        vantage.modifier +=
            vantage.by_side(lanes, flanks.map(|it| it as f32 * f32::from(!victim.prone)));
        vantage
    }

    /// The places from which a gun can fire, and its chance to hit from each. `odds` are the bare ones.
    #[inline(always)]
    pub(super) fn chances_from<L: Lanes>(
        &self,
        lanes: L,
        odds: &RangedOdds,
        vantage: &Vantage<L>,
        option: &FiringOption,
    ) -> (Mask<L>, Floats<L>) {
        let bands: [f32; 5] =
            std::array::from_fn(|band| self.unit.range_modifier(&self.plan.odds, band) as f32);
        let range = vantage.range;
        let by_friend = lanes.splat(vantage.friends_range.max(option.band_ends[0]));
        let banded = range.simd_gt(vantage.friends_range).select(by_friend, range);
        let mut total = lanes.splat(bands[0]);
        for band in 0..4 {
            total =
                banded.simd_ge(option.band_ends[band]).select(lanes.splat(bands[band + 1]), total);
        }
        total += vantage.modifier
            - lanes.only(vantage.is_blocked, lanes.splat(option.aim.direct as f32))
            + odds.total(&option.aim, 0, self.unit.fired.contains(option.gun)) as f32;
        let has_line = if option.indirect {
            vantage.is_spotted
        } else {
            vantage.is_spotted & !vantage.is_blocked
        };
        let can_fire =
            has_line & range.simd_lt(option.reach) & range.simd_ge(self.least_range(option));
        let chances = &self.plan.chances[self.unit.profile.ratings.gunnery as usize];
        (can_fire, lanes.look_up(chances, total.max(-128.0).min(127.0)))
    }

    /// From each place: what it expects its fire to be worth, and the heat that it would then keep.
    /// `kept` is that if it does not fire.
    #[inline(always)]
    pub(super) fn fire_from<L: Lanes>(
        &self,
        lanes: L,
        target: &Target,
        odds: &RangedOdds,
        vantage: &Vantage<L>,
        mut kept: Floats<L>,
    ) -> (Floats<L>, Floats<L>) {
        let (mut worth, limit) = (lanes.splat(0.0), self.heat_limit());
        // What a point of damage comes to, against the cost of heat, after a walk at a good range.
        let for_heat = self.plan.chance(
            self.unit.profile.ratings.gunnery,
            odds.total(&self.own.summary.main_gun, 2, false),
        ) / (self.heat_weight() + 0.001);
        for ways in with_alternatives(&self.own.summary.batteries) {
            let (mut best, mut its_heat) = (lanes.splat(0.0), lanes.splat(0.0));
            for battery in ways {
                let option = self.unit.profile.option(battery.option);
                let (whole, per_heat) = (
                    self.worth_of_hits(target, &battery.hits, option.category),
                    1.0 / (battery.heat + 0.001),
                );
                let most = match self.own.manner.style {
                    Style::Veteran if limit < i32::MAX / 2 => {
                        limit.min(self.heat_price().worthwhile(whole * per_heat * for_heat))
                    }
                    _ => limit,
                };
                let (can_fire, chance) = self.chances_from(lanes, odds, vantage, option);
                // The small amounts let a gun that makes no heat fire whole.
                let share = (((-kept + most as f32).max(0.0) + 0.002) * per_heat).min(1.0);
                let share = lanes.only(can_fire, share);
                let own = share * whole * chance;
                its_heat = own.simd_gt(best).select(share * battery.heat, its_heat);
                best = best.max(own);
            }
            worth += best;
            kept += its_heat;
        }
        (worth, kept)
    }
}
