//! The vector kernel that finds how near a line of fire passes to hills.

use fearless_simd::f32x4;
use fearless_simd::prelude::*;
use lancesim_rules::sight::{BLOCKING_RADIUS, HILL_RADIUS, LineOfFire};

use crate::Point;
use crate::lanes::{Floats, Lanes, Mask, with_baseline_lanes};

/// Stands for no hill.
const FAR_AWAY: f32 = 1e7;

/// The middles of a duel's hills, four at a time: their x, then their y.
#[derive(Default)]
pub(crate) struct Hills {
    fours: Vec<[[f32; 4]; 2]>,
    count: usize,
}

#[inline(always)]
fn splat<L: Lanes, V: SimdFloat<L, Element = f32>>(lanes: L, point: Point) -> [V; 2] {
    [V::splat(lanes, point.x), V::splat(lanes, point.y)]
}

/// The square of how far a hill's middle is from a line.
#[inline(always)]
fn clearance<L: Lanes, V: SimdFloat<L, Element = f32>>(
    [x, y]: [V; 2],
    to: [V; 2],
    hill: [V; 2],
) -> V {
    let ([line_x, line_y], [x, y]) = ([to[0] - x, to[1] - y], [hill[0] - x, hill[1] - y]);
    let along = (x * line_x + y * line_y) / (line_x * line_x + line_y * line_y + 0.001);
    let along = along.max(0.0).min(1.0);
    let (off_x, off_y) = (x - along * line_x, y - along * line_y);
    off_x * off_x + off_y * off_y
}

#[inline(always)]
fn is_on<L: Lanes, V: SimdFloat<L, Element = f32>>([x, y]: [V; 2], hill: [V; 2]) -> V::Mask {
    let (x, y) = (hill[0] - x, hill[1] - y);
    (x * x + y * y).simd_lt(HILL_RADIUS * HILL_RADIUS)
}

impl Hills {
    pub(super) fn clear(&mut self) {
        self.fours.clear();
        self.count = 0;
    }

    pub(crate) fn add(&mut self, middle: Point) {
        if self.count.is_multiple_of(4) {
            self.fours.push([[FAR_AWAY; 4]; 2]);
        }
        let ([x, y], lane) = (&mut self.fours[self.count / 4], self.count % 4);
        (x[lane], y[lane], self.count) = (middle.x, middle.y, self.count + 1);
    }

    #[inline]
    pub(crate) fn middles(&self) -> impl Iterator<Item = Point> {
        let point = |hill: usize| self.fours[hill / 4].map(|along| along[hill % 4]);
        (0..self.count).map(point).map(|[x, y]| Point { x, y })
    }

    #[inline]
    pub(super) fn is_under(&self, place: Point) -> bool {
        self.fours.iter().fold(false, |any, four| {
            any | with_baseline_lanes!(lanes => {
                is_on(splat(lanes, place), four.map(|it| f32x4::simd_from(lanes, it))).any_true()
            })
        })
    }

    #[inline(always)]
    pub(crate) fn are_under<L: Lanes>(&self, lanes: L, places: [Floats<L>; 2]) -> Mask<L> {
        let mut any = Mask::splat(lanes, false);
        for middle in self.middles() {
            any |= is_on(places, splat(lanes, middle));
        }
        any
    }

    /// Between two places that are not on hills.
    #[inline]
    pub(super) fn line(&self, from: Point, to: Point) -> LineOfFire {
        let (mut obstructed, mut blocked) = (false, false);
        for four in &self.fours {
            with_baseline_lanes!(lanes => {
                let hills = four.map(|it| f32x4::simd_from(lanes, it));
                let near = clearance(splat(lanes, from), splat(lanes, to), hills);
                obstructed |= near.simd_lt(HILL_RADIUS * HILL_RADIUS).any_true();
                blocked |= near.simd_lt(BLOCKING_RADIUS * BLOCKING_RADIUS).any_true();
            });
        }
        LineOfFire::ALL[usize::from(obstructed) + usize::from(blocked)]
    }

    /// For the lines from many places to one: the square of how far the nearest hill's middle is.
    #[inline(always)]
    pub(crate) fn clearances<L: Lanes>(
        &self,
        lanes: L,
        from: [Floats<L>; 2],
        to: Point,
    ) -> Floats<L> {
        let mut least = lanes.splat(f32::MAX);
        for middle in self.middles() {
            least = least.min(clearance(from, splat(lanes, to), splat(lanes, middle)));
        }
        least
    }
}
