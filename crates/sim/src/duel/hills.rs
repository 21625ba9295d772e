//! The vector kernel that finds how near a line of fire passes to hills.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use lancesim_rules::sight::{BLOCKING_RADIUS, HILL_RADIUS, LineOfFire};

use crate::Point;
use crate::lanes::{Lanes, with_baseline_lanes};

/// Stands for no hill.
const FAR_AWAY: f32 = 1e7;

type Points<L> = [f32x8<L>; 2];

/// The middles of a duel's hills, eight at a time: their x, then their y.
#[derive(Default)]
pub(crate) struct Hills {
    eights: Vec<[[f32; 8]; 2]>,
    count: usize,
}

/// The squares of how far the nearest hill's middle is from a line, and from where it starts.
pub(crate) struct Clearance<T> {
    pub(crate) of_line: T,
    pub(crate) of_start: T,
}

#[inline(always)]
fn splat<L: Lanes>(lanes: L, point: Point) -> Points<L> {
    [lanes.splat(point.x), lanes.splat(point.y)]
}

#[inline(always)]
fn clearance<L: Lanes>([x, y]: Points<L>, to: Points<L>, hill: Points<L>) -> Clearance<f32x8<L>> {
    let ([line_x, line_y], [x, y]) = ([to[0] - x, to[1] - y], [hill[0] - x, hill[1] - y]);
    let along = (x * line_x + y * line_y) / (line_x * line_x + line_y * line_y + 0.001);
    let along = along.max(0.0).min(1.0);
    let (off_x, off_y) = (x - along * line_x, y - along * line_y);
    Clearance { of_line: off_x * off_x + off_y * off_y, of_start: x * x + y * y }
}

impl Hills {
    pub(super) fn clear(&mut self) {
        self.eights.clear();
        self.count = 0;
    }

    pub(crate) fn add(&mut self, middle: Point) {
        if self.count.is_multiple_of(8) {
            self.eights.push([[FAR_AWAY; 8]; 2]);
        }
        let ([x, y], lane) = (&mut self.eights[self.count / 8], self.count % 8);
        (x[lane], y[lane], self.count) = (middle.x, middle.y, self.count + 1);
    }

    #[inline]
    pub(crate) fn middles(&self) -> impl Iterator<Item = Point> {
        let point = |hill: usize| self.eights[hill / 8].map(|along| along[hill % 8]);
        (0..self.count).map(point).map(|[x, y]| Point { x, y })
    }

    #[inline]
    pub(super) fn is_under(&self, place: Point) -> bool {
        self.middles().any(|middle| middle.squared_distance(place) < HILL_RADIUS * HILL_RADIUS)
    }

    /// Between two places that are not on hills.
    #[inline]
    pub(super) fn line(&self, from: Point, to: Point) -> LineOfFire {
        let (mut obstructed, mut blocked) = (0, 0);
        for &[x, y] in &self.eights {
            with_baseline_lanes!(lanes => {
                let hills = [lanes.floats(x), lanes.floats(y)];
                let near = clearance(splat(lanes, from), splat(lanes, to), hills).of_line;
                obstructed |= near.simd_lt(HILL_RADIUS * HILL_RADIUS).to_bitmask();
                blocked |= near.simd_lt(BLOCKING_RADIUS * BLOCKING_RADIUS).to_bitmask();
            });
        }
        LineOfFire::ALL[usize::from(obstructed != 0) + usize::from(blocked != 0)]
    }

    /// Of the lines from eight places to one.
    #[inline(always)]
    pub(crate) fn clearances<L: Lanes>(
        &self,
        lanes: L,
        from: Points<L>,
        to: Point,
    ) -> Clearance<f32x8<L>> {
        let (mut of_line, mut of_start) = (lanes.splat(f32::MAX), lanes.splat(f32::MAX));
        for middle in self.middles() {
            let own = clearance(from, splat(lanes, to), splat(lanes, middle));
            (of_line, of_start) = (of_line.min(own.of_line), of_start.min(own.of_start));
        }
        Clearance { of_line, of_start }
    }
}
