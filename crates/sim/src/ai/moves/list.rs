//! The vector kernel that finds where a unit's moves can end.
//!
//! | Stay | Walk | Run | Jump |
//! |---|---|---|---|
//! | here | to best range | to best range | to best range |
//! | beside the target | to long range | behind the target, or away to cool | behind the target |

use std::hint::select_unpredictable;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use lancesim_rules::FireDoctrine;
use lancesim_rules::movement::Gait;

use super::{BESIDE_TARGET, Candidates, GAITS, Places};
use crate::Point;
use crate::ai::{Mind, Orders, Target};
use crate::lanes::{Lanes, with_lanes};

/// How near a unit passes when it goes round behind its target.
const FLANKING_RANGE: f32 = 60.0;
/// Far enough to mean straight away.
const AWAY: f32 = 1e6;

#[inline(always)]
pub(super) fn distances<L: Lanes>([x, y]: [f32x8<L>; 2], to: Point) -> f32x8<L> {
    let (x, y) = (x - to.x, y - to.y);
    (x * x + y * y).sqrt()
}

/// Moves that end as near to their ranges from some place as they can. Whatever length that leaves
/// is spent sideways, since distance moved is evasion.
struct Courses<L: Lanes> {
    lengths: f32x8<L>,
    ranges: f32x8<L>,
    /// 1 to pass on the left, and -1 on the right.
    sides: f32x8<L>,
}

impl<L: Lanes> Courses<L> {
    /// Where they end, for a place that lies `distance` along `ahead`.
    #[inline(always)]
    fn ends(&self, from: Point, ahead: Point, distance: f32) -> [f32x8<L>; 2] {
        let Self { lengths, ranges, sides } = *self;
        let squared = lengths * lengths;
        let along = (squared - ranges * ranges + distance * distance) * (0.5 / (distance + 0.01));
        let along = along.min(lengths).max(-lengths);
        let across = (squared - along * along).sqrt() * sides;
        [along * ahead.x - across * ahead.y + from.x, along * ahead.y + across * ahead.x + from.y]
    }
}

impl<'d> Mind<'d> {
    #[inline]
    pub(in crate::ai) fn list_moves(&self, target: &Target, orders: &Orders) -> Candidates<'d> {
        let reach = self.reach();
        Candidates {
            places: with_lanes!(self.plan.level, lanes => self.list_places(lanes, target, orders, reach)),
            reach,
            may_brace: self.unit.is_mech() & (self.tactics.doctrine.fire != FireDoctrine::All),
            blows: self.list_blows(target, reach),
        }
    }

    #[inline(always)]
    fn list_places(
        &self,
        lanes: impl Lanes,
        target: &Target,
        orders: &Orders,
        reach: [f32; 4],
    ) -> Places {
        let (unit, summary, corner) = (self.unit, &self.own.summary, self.duel.field.corner);
        let (from, [_, walk, run, jump]) = (unit.position, reach);
        let ahead = from.toward(target.unit.position, target.range, unit.facing);
        // It sidesteps toward the target's rear unless a wall is near, and backs off toward the middle.
        let inward = -ahead.left().dot(from);
        let to_rear = 1f32.copysign(0.5 * inward - ahead.left().dot(target.unit.facing) * corner.x);
        let to_middle = 1f32.copysign(inward);
        let cools = (unit.heat >= self.plan.odds.risky_heat) | (target.range > run);
        let (run_to, run_side) =
            select_unpredictable(cools, (AWAY, to_middle), (FLANKING_RANGE, to_rear));
        let (best, far) =
            (summary.best_range, summary.long_range.max(summary.best_range + FLANKING_RANGE));
        let into_melee = (target.range - self.plan.melee_distance).max(0.0);
        let courses = Courses {
            lengths: lanes.floats([0.0, walk, run, jump, into_melee, walk, run, jump]),
            ranges: lanes.floats([best, best, best, best, 0.0, far, run_to, FLANKING_RANGE]),
            sides: lanes.floats([
                to_rear, to_rear, to_rear, to_rear, to_rear, to_middle, run_side, to_rear,
            ]),
        };
        let [mut x, mut y] = courses.ends(from, ahead, target.range);

        if let Some(post) = orders.post {
            let (distance, inside) = (from.distance(post.centre), post.radius / 2.0);
            // Stopping short is better than overshooting a small post.
            let lengths = courses.lengths.min(distance + inside);
            let to_post = Courses { lengths, ranges: lanes.splat(inside), ..courses };
            let [post_x, post_y] =
                to_post.ends(from, from.toward(post.centre, distance, ahead), distance);
            let goes_there = lanes.floats([1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0]).simd_gt(0.0);
            (x, y) = (goes_there.select(post_x, x), goes_there.select(post_y, y));
        }

        let (x, y) = (x.min(corner.x).max(-corner.x), y.min(corner.y).max(-corner.y));
        let (moved, range) = (distances([x, y], from), distances([x, y], target.unit.position));
        // Rounding must not cost a full move its last pip, or give it one more.
        let length = moved.simd_gt(courses.lengths - 0.01).select(courses.lengths, moved);
        let is_move = moved.simd_ge(1.0) & range.simd_ge(self.plan.melee_distance - 0.5);
        let legal = (is_move.to_bitmask() as u8 | 1) & !(1 << BESIDE_TARGET);
        let length = length.to_array();
        let mut heat = GAITS.map(|gait| unit.profile.move_heat[gait as usize].0);
        for place in (0..GAITS.len()).filter(|&place| GAITS[place] == Gait::Jump) {
            heat[place] = unit.heat_of_move(self.duel.settings, Gait::Jump, length[place]).0;
        }
        Places { heat, x: x.to_array(), y: y.to_array(), length, range: range.to_array(), legal }
    }
}
