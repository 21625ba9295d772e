//! The vector kernel that scores a unit's candidates, in points of damage.

use fearless_simd::prelude::*;
use lancesim_rules::to_hit::RangedOdds;
use lancesim_rules::{Ground, Named, Style};

use super::danger::Danger;
use super::list::distances;
use super::{BESIDE_TARGET, Candidates, Choice, ILLEGAL, Places, Scores, choose};
use crate::Point;
use crate::ai::{Mind, Orders, Target};
use crate::lanes::{Floats, LANES, Lanes, Mask, with_lanes};

/// For each metre outside its post. It outweighs all else, as an order should.
const PULL_OF_POST: f32 = 2.0;

/// What is the same for all of a unit's candidates.
struct Situation<'s> {
    target: &'s Target<'s>,
    orders: &'s Orders,
    candidates: &'s Candidates<'s>,
    odds: RangedOdds<'s>,
    danger: Danger<'s>,
    /// The middle of its allies, if it has any.
    allies: Option<Point>,
    /// By [`Ground`]: the share of damage that it would take there.
    exposure: [f32; Ground::ALL.len()],
}

/// What being at each place comes to, whatever the unit does there.
struct Standing {
    /// If every shot at it hits, weighted.
    threat: [f32; LANES],
    cost: [f32; LANES],
    /// After sinking, if it adds none. It can be below 0.
    heat_kept: [f32; LANES],
    /// Of firing from there, before any cost.
    worth: [f32; LANES],
}

impl Mind<'_> {
    #[inline]
    pub(super) fn score_moves(
        &self,
        target: &Target,
        orders: &Orders,
        candidates: &Candidates,
    ) -> Scores {
        let (unit, plan, allies) = (self.unit, self.plan, self.allies());
        let (middle, count) = allies.fold((Point::default(), 0.0), |(sum, count), id| {
            (sum + self.duel.unit(id).position, count + 1.0)
        });
        let situation = Situation {
            target,
            orders,
            candidates,
            odds: self.bare_odds(target),
            danger: self.danger(target),
            allies: (count > 0.0).then(|| middle * (1.0 / count)),
            exposure: self.exposure(),
        };
        let mut scores = Scores([ILLEGAL; _]);
        let fire = &mut scores.0[..Scores::BRACE];
        let standing = with_lanes!(plan.level, lanes => self.score_places(lanes, &situation, fire));
        if candidates.may_brace {
            let ground = &self.grounds[unit.ground.kind as usize];
            let taken = self.guarded(1 + usize::from(unit.in_cover))
                * ground.damage_taken
                * plan.braced_damage;
            scores.0[Scores::BRACE] = f32::from(unit.unsteady) * self.weights.steadying
                - standing.threat[0] * situation.danger.chance(ground.against_shots as i32) * taken
                - standing.cost[0]
                - self.cost_of_heat(standing.heat_kept[0]) * self.heat_weight();
        }
        if !candidates.blows.is_empty() {
            self.score_blows(&situation, &standing, &mut scores);
        }
        scores
    }

    /// The share of damage that gets through its guard, from none, one or both of bracing and cover.
    #[inline]
    fn guarded(&self, sources: usize) -> f32 {
        self.plan.odds.guard_shares[usize::from(self.unit.profile.defence.guard[sources])]
    }

    #[inline]
    fn exposure(&self) -> [f32; Ground::ALL.len()] {
        let (guarded, mut shares) = ([self.guarded(0), self.guarded(1)], [0.0; _]);
        for (share, ground) in shares.iter_mut().zip(self.grounds) {
            *share = guarded[usize::from(ground.cover)] * ground.damage_taken;
        }
        shares
    }

    /// Writes the score of firing from each.
    #[inline(always)]
    fn score_places<L: Lanes>(
        &self,
        lanes: L,
        situation: &Situation,
        scores: &mut [f32],
    ) -> Standing {
        let places = &situation.candidates.places;
        let (Situation { target, danger, .. }, plan, summary) =
            (situation, self.plan, &self.own.summary);
        let vantage = self.vantage(lanes, target, situation.candidates, places);
        let heat_kept =
            lanes.by_ground(&places.ground, |it| (self.unit.heat.0 - summary.cooling[it]) as f32);
        let after_move = heat_kept + lanes.wholes(places.heat);
        let (worth, after_fire) =
            self.fire_from(lanes, target, &situation.odds, &vantage, after_move);
        let heat_cost = lanes
            .look_up(&self.heat_price().costs, (after_fire * plan.heat_scale).max(0.0).min(255.0));

        let open =
            vantage.is_blocked.select(lanes.splat(1.0 - self.weights.shelter), lanes.splat(1.0));
        let threat = self.threat(lanes, danger, target, places, open);
        let against = lanes.by_ground(&places.ground, |it| self.grounds[it].against_shots);
        let mut exposure = lanes.by_ground(&places.ground, |it| situation.exposure[it]);
        if plan.chance_of_cover > 0.0 {
            let covered = lanes.splat(situation.exposure[Ground::Forest as usize]);
            exposure +=
                (covered - exposure) * lanes.repeat([0.0, 1.0, 1.0, 1.0]) * plan.chance_of_cover;
        }
        let taken =
            threat * danger.chances(lanes, self.evasion_after(lanes, places) + against) * exposure;

        let cost = self.cost_of_position(
            lanes,
            situation,
            places,
            vantage.is_blocked | !vantage.is_spotted,
        );
        let stumble = lanes.repeat(summary.stumble) * (self.weights.fall + summary.fall_damage);
        let worth = worth * vantage.by_side(lanes, self.worth_by_side(target));
        let fire = worth - (taken + cost + stumble) - heat_cost * self.heat_weight();
        let is_legal = Mask::from_bitmask(lanes, places.legal.into());
        is_legal.select(fire, lanes.splat(ILLEGAL)).store_slice(scores);
        Standing {
            threat: threat.to_array(),
            cost: cost.to_array(),
            heat_kept: heat_kept.to_array(),
            worth: worth.to_array(),
        }
    }

    #[inline(never)]
    fn score_blows(&self, situation: &Situation, standing: &Standing, scores: &mut Scores) {
        let other = choose::best(scores);
        let (Situation { target, candidates, danger, .. }, beside) = (situation, BESIDE_TARGET);
        let ground = candidates.places.ground[beside] as usize;
        let (against, exposure) =
            (self.grounds[ground].against_shots as i32, situation.exposure[ground]);
        let values = candidates.blows.iter().zip(self.value_blows(target, &candidates.blows));
        let (fire, blows) = scores.0.split_at_mut(Scores::FIRST_BLOW);
        for (score, (blow, value)) in blows.iter_mut().zip(values) {
            let Some(value) = value else { continue };
            // To CleverGirl only damage counts: a blow wins if it does more than the best other choice.
            if self.own.manner.style == Style::Game && situation.orders.post.is_none() {
                let (of_other, shots) = match other {
                    Choice::Fire(place) => (fire[place], standing.worth[place]),
                    _ => (fire[Scores::BRACE], 0.0),
                };
                *score = of_other + value.worth - shots;
                continue;
            }
            let evading = danger.chance(self.plan.evasion[value.pips as usize] + against);
            let hit = evading + (danger.chance(against) - evading) * value.unsteadied;
            let heat = self.unit.heat_of_move(self.duel.settings, blow.gait, blow.length);
            *score = value.worth
                - standing.threat[beside] * hit * exposure
                - standing.cost[beside]
                - self.cost_of_heat(standing.heat_kept[beside] + heat.0 as f32)
                    * self.heat_weight();
        }
    }

    /// The modifier of the evasion that the move to each place earns.
    #[inline(always)]
    fn evasion_after<L: Lanes>(&self, lanes: L, places: &Places) -> Floats<L> {
        let (length, mut row) = (lanes.floats(places.length), lanes.repeat([0.0, 1.0, 1.0, 2.0]));
        for distance in self.duel.rules.first_pip_distances {
            row += lanes.only(length.simd_gt(distance), lanes.splat(3.0));
        }
        lanes.look_up(&self.own.summary.evasion, row)
    }

    /// For being outside its post or, with none, beyond its best range, apart from its allies, or
    /// with no line of fire.
    #[inline(always)]
    fn cost_of_position<L: Lanes>(
        &self,
        lanes: L,
        situation: &Situation,
        places: &Places,
        is_blind: Mask<L>,
    ) -> Floats<L> {
        let (weights, summary, at) =
            (self.weights, &self.own.summary, [lanes.floats(places.x), lanes.floats(places.y)]);
        if let Some(post) = situation.orders.post {
            return (distances(at, post.centre) - post.radius * 0.9).max(0.0) * PULL_OF_POST;
        }
        let must_close = !summary.is_armed && !self.blows().is_empty();
        let pull = weights.pull * if must_close { weights.pull_when_disarmed } else { 1.0 };
        // With no line of fire, nearer is always better.
        let best = lanes.only(!is_blind, lanes.splat(situation.candidates.best_range));
        let cost = (lanes.floats(places.range) - best).max(0.0) * pull
            + lanes.only(is_blind, lanes.splat(weights.blindness * summary.firepower));
        match situation.allies {
            Some(middle) => {
                cost + (distances(at, middle) - weights.leash).max(0.0)
                    * (weights.cohesion * self.wariness)
            }
            None => cost,
        }
    }
}
