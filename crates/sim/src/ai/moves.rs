//! The `auto` doctrine: scores eight moves at once, then bracing and melee, in points of damage.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};
use lancesim_rules::movement::Gait;

use super::candidates::{MELEE_LANE, Places, gait_of};
use super::lanes::Lanes;
use super::outlook::BATTERIES;
use super::target::Target;
use super::{Action, Decision, Mind};
use crate::Point;

/// What a metre outside its post costs a unit that has one.
const PULL_OF_POST: f32 = 2.0;
/// What an unsteady mech gains by bracing, besides the guard.
const WORTH_OF_STEADYING: f32 = 15.0;

impl Mind<'_> {
    #[inline(always)]
    pub(super) fn best_move<L: Lanes>(&self, lanes: L, target: Target) -> Decision {
        let (unit, plan) = (self.unit, self.plan);
        let (lengths, places) = self.candidates(lanes, target);
        let range_squared = places.squared_distance(target.unit.position);
        let range = range_squared.sqrt();
        let moved_squared = places.squared_distance(unit.position);
        let danger = self.danger(lanes, places);
        let distance_cost = match self.orders.post {
            Some(post) => {
                (places.squared_distance(post.centre).sqrt() - post.radius * 0.9).max(0.0)
                    * PULL_OF_POST
            }
            None => (range - self.view.outlook.ranges[0]).max(0.0) * self.view.outlook.pull,
        };
        let (worth, heat_cost) = self.attack(lanes, target, places, range, range_squared);
        let risks = danger * self.exposure(lanes, lengths, moved_squared)
            + (distance_cost + lanes.twice(self.view.outlook.stumble));
        let possible = moved_squared.simd_ge(1.0) & range.simd_ge(plan.melee_distance - 0.5);
        let possible = (possible | lanes.mask(1)) & lanes.mask(!(1 << MELEE_LANE));
        // The cost of heat takes longest to find, so it comes in last.
        let score = possible.select(worth - risks, lanes.splat(f32::MIN)) - heat_cost;

        let mut top = score.reduce_max();
        let lane = score.simd_eq(top).to_bitmask().trailing_zeros() as usize % 8;
        // Rounding must not cost a full move its last pip, or give it one more.
        let moved = moved_squared.sqrt();
        let moved = moved.simd_gt(lengths - 0.01).select(lengths, moved);
        let to = Point { x: places.x.as_array()[lane], y: places.y.as_array()[lane] };
        let step =
            self.step(gait_of(lane), to, moved.as_array()[lane], target.id, range.as_array()[lane]);
        let mut decision = Decision { step, action: Action::Fire };

        let (danger, distance_cost) = (danger.to_array(), distance_cost.to_array());
        let bracing = self.bracing(danger[0]) - distance_cost[0];
        if bracing > top {
            let step = self.step(Gait::Stay, unit.position, 0.0, target.id, target.range);
            (top, decision) = (bracing, Decision { step, action: Action::Brace });
        }
        if let Some(blow) = self.best_blow(lanes, target, self.reach()) {
            let gait = blow.decision.step.gait as usize;
            let heat = self.view.outlook.move_heat[gait] * blow.decision.step.length
                / self.reach()[gait].max(1.0);
            let cost = danger[MELEE_LANE] * blow.exposure * plan.share_after_move
                + self.cost_of_heat(heat);
            if blow.worth - cost - distance_cost[MELEE_LANE] > top {
                decision = blow.decision;
            }
        }
        decision
    }

    /// The enemies' expected damage at each place, weighted by caution and shared among the allies.
    #[inline(always)]
    fn danger<L: Lanes>(&self, lanes: L, places: Places<L>) -> f32x8<L> {
        let (odds, temper) = (&self.plan.odds, self.temper);
        let defence = temper.usual_modifier + self.against_shots(self.unit);
        let mut danger = lanes.splat(0.0);
        for id in self.team.foes {
            let foe = &self.units[id.index()];
            let (theirs, outlook) =
                (self.views[id.index()].temper, &self.views[id.index()].outlook);
            let squared = places.squared_distance(foe.position);
            let mut threats = [danger; BATTERIES];
            for (battery, threat) in threats.iter_mut().enumerate() {
                *threat = lanes.only(
                    squared.simd_lt(outlook.threat_reach_squared[battery]),
                    lanes.splat(outlook.threat[battery]),
                );
            }
            // A mech that is shut down makes no shot.
            let modifier = defence
                + outlook.accuracy
                + odds.size(foe.size_class, self.unit.size_class)
                + i32::from(foe.shut_down) * 10_000;
            danger +=
                ((threats[0] + threats[1]) + (threats[2] + threats[3])) * theirs.chance(modifier);
        }
        danger * (temper.caution / self.team.fighters as i32 as f32)
    }

    /// The share of that danger that gets past its evasion and guard.
    #[inline(always)]
    fn exposure<L: Lanes>(&self, lanes: L, lengths: f32x8<L>, moved_squared: f32x8<L>) -> f32x8<L> {
        let (unit, plan, still) = (self.unit, self.plan, self.plan.exposure(0));
        let evading = lanes.twice([
            still,
            self.stride.walk_exposure,
            self.stride.run_exposure,
            self.view.outlook.jump_exposure,
        ]);
        // A move that a wall cuts short keeps only part of its evasion.
        let completed = (moved_squared + 1.0) / (lengths * lengths + 1.0);
        let staying = plan.odds.guard_shares
            [usize::from(unit.profile.defence.guard[usize::from(unit.in_cover)]) % 4];
        ((evading - still) * completed + still)
            * lanes.mask(1).select(lanes.splat(staying), lanes.splat(plan.share_after_move))
    }

    /// What firing from each place is worth, and what its heat costs.
    #[inline(always)]
    fn attack<L: Lanes>(
        &self,
        lanes: L,
        target: Target,
        places: Places<L>,
        range: f32x8<L>,
        range_squared: f32x8<L>,
    ) -> (f32x8<L>, f32x8<L>) {
        let (outlook, temper, victim) = (&self.view.outlook, self.temper, target.unit);
        let [too_close_chance, near_chance, far_chance] = temper.chances(target.modifier);
        let (too_close_chance, near_chance, far_chance) =
            (lanes.twice(*too_close_chance), lanes.twice(*near_chance), lanes.twice(*far_chance));
        let [reached, near, too_close, heat] = outlook.in_range(lanes, range_squared);
        let expected = reached * far_chance
            + near * (near_chance - far_chance)
            + too_close * (too_close_chance - near_chance);

        let move_heat = lanes.twice(outlook.move_heat);
        let spare =
            (lanes.splat((outlook.heat_room - self.unit.heat.0) as f32) - move_heat).max(0.0);
        let share_fired = ((spare + 0.001) / (heat + 0.001)).min(1.0);
        let (costs, kept) = self.heat_costs();
        let (scale, unfired) = (self.plan.heat_scale, move_heat + kept);
        let most = ((unfired + spare) * scale).min(255.0);
        let rows = ((unfired + heat) * scale).min(most).max(0.0).to_int::<i32x8<L>>();
        let rows = rows.to_array();
        let mut heat_cost = [0.0; 8];
        for lane in 0..8 {
            heat_cost[lane] = costs[usize::from(rows[lane] as u8)];
        }

        let ahead = (places.x - victim.position.x) * victim.facing.x
            + (places.y - victim.position.y) * victim.facing.y;
        let quadrant = range * std::f32::consts::FRAC_1_SQRT_2;
        let guarded = lanes.splat(self.plan.odds.guard_shares[victim.guard() % 4]);
        let worth = ahead
            .simd_lt(-quadrant)
            .select(lanes.splat(temper.from_rear), guarded * temper.from_flank);
        let worth = expected * ahead.simd_ge(quadrant).select(guarded, worth) * share_fired;
        (worth, lanes.floats(heat_cost))
    }

    #[inline(always)]
    fn bracing(&self, danger: f32) -> f32 {
        let (unit, plan) = (self.unit, self.plan);
        let share = plan.odds.guard_shares
            [usize::from(unit.profile.defence.guard[1 + usize::from(unit.in_cover)]) % 4];
        let score = f32::from(unit.unsteady) * WORTH_OF_STEADYING
            - danger * plan.exposure(0) * share
            - self.cost_of_heat(0.0);
        select_unpredictable(self.temper.may_brace, score, f32::MIN)
    }

    /// The costs of heat, and the heat that it would keep if it added none.
    #[inline(always)]
    fn heat_costs(&self) -> (&[f32; 256], f32) {
        let outlook = &self.view.outlook;
        (
            &self.temper.heat_costs[usize::from(outlook.carries_ammo)],
            (self.unit.heat.0 - outlook.cooling) as f32,
        )
    }

    #[inline(always)]
    fn cost_of_heat(&self, added: f32) -> f32 {
        let (costs, kept) = self.heat_costs();
        costs[usize::from(((kept + added) * self.plan.heat_scale) as u8)]
    }
}
