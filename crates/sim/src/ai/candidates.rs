//! The eight moves that a unit considers, one to a lane.
//!
//! | Lanes | Stay | Walk | Run | Jump |
//! |---|---|---|---|---|
//! | 0 to 3 | here | to best range | to best range | to best range |
//! | 4 to 7 | where melee ends | to long range | behind the target, or away to cool | behind the target |

use std::hint::select_unpredictable;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use lancesim_rules::Named;
use lancesim_rules::movement::Gait;

use super::Mind;
use super::lanes::Lanes;
use super::target::Target;
use crate::Point;

/// The lane that is no move of its own, but gives the danger of standing in melee.
pub(super) const MELEE_LANE: usize = 4;

/// How near a unit passes when it goes round behind its target.
pub(super) const FLANKING_RANGE: f32 = 60.0;
/// Far enough to mean straight away.
const AWAY: f32 = 1e6;

#[inline(always)]
pub(super) fn gait_of(lane: usize) -> Gait {
    Gait::ALL[lane % Gait::ALL.len()]
}

#[derive(Clone, Copy)]
pub(super) struct Places<L: Lanes> {
    pub(super) x: f32x8<L>,
    pub(super) y: f32x8<L>,
}

impl<L: Lanes> Places<L> {
    #[inline(always)]
    pub(super) fn squared_distance(self, to: Point) -> f32x8<L> {
        let (x, y) = (self.x - to.x, self.y - to.y);
        x * x + y * y
    }
}

/// The line from a unit to what it moves around.
#[derive(Clone, Copy)]
struct Bearing {
    from: Point,
    ahead: Point,
    distance: f32,
    per_distance: f32,
}

impl Bearing {
    #[inline(always)]
    fn new(from: Point, to: Point, distance: f32, facing: Point) -> Self {
        let apart = distance > 0.01;
        let per_distance = 1.0 / if apart { distance } else { 0.01 };
        Self {
            from,
            ahead: if apart { (to - from) * per_distance } else { facing },
            distance,
            per_distance,
        }
    }

    /// Where moves of these lengths end if they finish as near to these ranges as they can.
    /// Whatever length that leaves is spent sideways, since distance moved is evasion.
    #[inline(always)]
    fn places<L: Lanes>(
        self,
        lengths: f32x8<L>,
        ranges: f32x8<L>,
        sideways: f32x8<L>,
        corner: Point,
    ) -> Places<L> {
        let squared = lengths * lengths;
        let along =
            (squared - ranges * ranges + self.distance * self.distance) * (0.5 * self.per_distance);
        let along = along.min(lengths).max(-lengths);
        let across = (squared - along * along).sqrt() * sideways;
        Places {
            x: (along * self.ahead.x - across * self.ahead.y + self.from.x)
                .min(corner.x)
                .max(-corner.x),
            y: (along * self.ahead.y + across * self.ahead.x + self.from.y)
                .min(corner.y)
                .max(-corner.y),
        }
    }
}

impl Mind<'_> {
    /// The lengths of the moves, and where they end.
    #[inline(always)]
    pub(super) fn candidates<L: Lanes>(&self, lanes: L, target: Target) -> (f32x8<L>, Places<L>) {
        let (unit, range) = (self.unit, target.range);
        let around = Bearing::new(unit.position, target.unit.position, range, unit.facing);
        // It sidesteps toward the target's rear unless a wall is near, and backs off toward the middle.
        let left = around.ahead.left();
        let inward = -left.dot(unit.position);
        let to_rear = 1f32.copysign(0.5 * inward - left.dot(target.unit.facing) * self.corner.x);
        let to_middle = 1f32.copysign(inward);

        let cools = (unit.heat >= self.plan.odds.risky_heat) | (range > self.stride.run);
        let leaving = select_unpredictable(cools, 0b0100_0000, 0);
        let ranges =
            lanes.mask(leaving).select(lanes.splat(AWAY), lanes.floats(self.view.outlook.ranges));
        let sideways =
            lanes.mask(leaving | 0b0010_0000).select(lanes.splat(to_middle), lanes.splat(to_rear));
        let into_melee = (lanes.splat(range) - self.plan.melee_distance).max(0.0);
        let lengths = lanes.mask(1 << MELEE_LANE).select(into_melee, lanes.twice(self.reach()));
        let mut places = around.places(lengths, ranges, sideways, self.corner);

        if let Some(post) = self.orders.post {
            std::hint::cold_path();
            let distance = unit.position.distance(post.centre);
            // Stopping short is better than overshooting a small post.
            let (short, inside) =
                (lengths.min(distance + post.radius / 2.0), lanes.splat(post.radius / 2.0));
            let to_post = Bearing::new(unit.position, post.centre, distance, unit.facing).places(
                short,
                inside,
                sideways,
                self.corner,
            );
            let first_half = lanes.mask(0b1111);
            places = Places {
                x: first_half.select(to_post.x, places.x),
                y: first_half.select(to_post.y, places.y),
            };
        }
        (lengths, places)
    }
}
