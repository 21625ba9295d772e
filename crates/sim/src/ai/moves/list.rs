//! The vector kernel that finds where a unit's moves can end.
//!
//! | Stay | Walk | Run | Jump |
//! |---|---|---|---|
//! | here | to best range | to best range | to best range |
//! | beside the target | to long range | behind the target | behind the target |
//! | | to best range, the other way round | the same | the same, as short as will do |
//! | | close in | away | to best range, for one pip less |

use fearless_simd::prelude::*;
use lancesim_rules::movement::Gait;
use lancesim_rules::{FireDoctrine, Ground};

use super::{BESIDE_TARGET, Candidates, GAITS, Places};
use crate::Point;
use crate::ai::{Mind, Orders, Target};
use crate::lanes::{Floats, LANES, Lanes, Mask, with_lanes};

/// How near a unit passes when it goes round behind its target.
const FLANKING_RANGE: f32 = 60.0;
/// Far enough to mean straight away.
const AWAY: f32 = 1e6;
/// How far inside its sight of the target a unit aims to stand, when no ally spots for it.
const SIGHT_MARGIN: f32 = 50.0;
/// The share of a move that goes toward its goal when it veers off, to try other ground.
const VEERING: f32 = 0.8;

#[inline(always)]
pub(super) fn distances<L: Lanes>([x, y]: [Floats<L>; 2], to: Point) -> Floats<L> {
    let (x, y) = (x - to.x, y - to.y);
    (x * x + y * y).sqrt()
}

/// Moves that end as near to their ranges from some place as they can. Whatever length that leaves
/// is spent sideways, since distance moved is evasion.
#[derive(Clone, Copy)]
struct Courses {
    lengths: [f32; LANES],
    ranges: [f32; LANES],
    /// 1 to pass on the left, and -1 on the right.
    sides: [f32; LANES],
    /// The most of each length that may go straight toward the place.
    directness: [f32; LANES],
}

impl Courses {
    /// Where they end, for a place that lies `distance` along `ahead`.
    #[inline(always)]
    fn ends<L: Lanes>(&self, lanes: L, from: Point, ahead: Point, distance: f32) -> [Floats<L>; 2] {
        let (lengths, ranges) = (lanes.floats(self.lengths), lanes.floats(self.ranges));
        let squared = lengths * lengths;
        let along = (squared - ranges * ranges + distance * distance) * (0.5 / (distance + 0.01));
        let along = along.min(lengths * lanes.floats(self.directness)).max(-lengths);
        let across = (squared - along * along).sqrt() * lanes.floats(self.sides);
        [along * ahead.x - across * ahead.y + from.x, along * ahead.y + across * ahead.x + from.y]
    }
}

impl<'d> Mind<'d> {
    #[inline]
    pub(in crate::ai) fn list_moves(&self, target: &Target, orders: &Orders) -> Candidates<'d> {
        let (reach, summary, allies) = (self.reach(), &self.own.summary, self.allies());
        let is_spotted = self.duel.is_spotted_by(allies, target.unit);
        let sight = if is_spotted { f32::INFINITY } else { self.unit.spots_within(target.unit) };
        let furthest = (sight - SIGHT_MARGIN).max(self.plan.melee_distance);
        let ranges = [summary.best_range, summary.long_range].map(|range| range.min(furthest));
        let courses = self.courses(target, reach, ranges);
        Candidates {
            places: with_lanes!(self.plan.level, lanes => self.list_places(lanes, target, orders, &courses)),
            sight,
            best_range: ranges[0],
            may_brace: self.unit.is_mech() & (self.tactics.doctrine.fire != FireDoctrine::All),
            blows: if self.may_strike(target) {
                self.list_blows(target, reach)
            } else {
                Default::default()
            },
        }
    }

    #[inline]
    fn courses(
        &self,
        target: &Target,
        [_, walk, run, jump]: [f32; 4],
        [best, long]: [f32; 2],
    ) -> Courses {
        let (from, corner) = (self.unit.position, self.duel.field.corner);
        let left = from.toward(target.unit.position, target.range, self.unit.facing).left();
        // It sidesteps toward the target's rear unless a wall is near, and backs off toward the middle.
        let inward = -left.dot(from);
        let rear = 1f32.copysign(0.5 * inward - left.dot(target.unit.facing) * corner.x);
        let middle = 1f32.copysign(inward);
        let (near, far) = (FLANKING_RANGE, long.max(best + FLANKING_RANGE));
        let into_melee = (target.range - self.plan.melee_distance).max(0.0);
        let needed = (target.range - best).abs();
        let [short_jump, cooler_jump, pips_jump] =
            if jump > 0.0 { self.shorter_jumps(jump, needed) } else { [0.0; 3] };
        // A jump's heat grows with its length, so it goes past its pips only to get somewhere.
        let [to_best, behind] = [needed, target.range + near].map(|it| it.max(pips_jump).min(jump));
        #[rustfmt::skip]
        let courses = Courses {
            lengths: [
                0.0,        walk, run, to_best,
                into_melee, walk, run, behind,
                0.0,        walk, run, short_jump,
                0.0,        walk, run, cooler_jump,
            ],
            ranges: [
                best, best, best, best,
                0.0,  far,  near, near,
                best, best, best, best,
                0.0,  near, AWAY, best,
            ],
            sides: [
                rear,  rear,   rear,   rear,
                rear,  middle, rear,   rear,
                -rear, -rear,  -rear,  -rear,
                rear,  rear,   middle, middle,
            ],
            directness: [
                1.0, 1.0,     1.0,     1.0,
                1.0, 1.0,     1.0,     1.0,
                1.0, VEERING, VEERING, 1.0,
                1.0, VEERING, 1.0,     1.0,
            ],
        };
        courses
    }

    /// Of the jumps that only just earn a pip: the shortest that covers `needed`, the longest that
    /// earns fewer than the whole `jump` does, and the shortest that earns as many.
    #[inline]
    fn shorter_jumps(&self, jump: f32, needed: f32) -> [f32; 3] {
        let pips = |length| self.unit.pips_for(self.duel.rules, Gait::Jump, length);
        let (mut shortest, mut cooler, mut evasive, most) = (jump, 0.0, jump, pips(jump));
        let lengths = self.duel.rules.first_pip_distances.iter().map(|distance| distance + 1.0);
        for length in lengths.take_while(|&length| length < jump) {
            shortest = if (length >= needed) & (length < shortest) { length } else { shortest };
            if pips(length) == most {
                evasive = length;
                break;
            }
            cooler = length;
        }
        [shortest, cooler, evasive]
    }

    #[inline(always)]
    fn list_places(
        &self,
        lanes: impl Lanes,
        target: &Target,
        orders: &Orders,
        courses: &Courses,
    ) -> Places {
        let (unit, field, from) = (self.unit, &self.duel.field, self.unit.position);
        let ahead = from.toward(target.unit.position, target.range, unit.facing);
        let ([mut x, mut y], mut lengths) =
            (courses.ends(lanes, from, ahead, target.range), lanes.floats(courses.lengths));
        if let Some(post) = orders.post {
            let (distance, inside) = (from.distance(post.centre), post.radius / 2.0);
            // Stopping short is better than overshooting a small post.
            let to_post = Courses {
                lengths: lengths.min(distance + inside).to_array(),
                ranges: [inside; LANES],
                ..*courses
            };
            let [post_x, post_y] =
                to_post.ends(lanes, from, from.toward(post.centre, distance, ahead), distance);
            let goes_there = Mask::from_bitmask(lanes, 0b1111);
            (x, y) = (goes_there.select(post_x, x), goes_there.select(post_y, y));
        }
        if !field.is_open() {
            let halfway = field.grounds_at(lanes, [(x + from.x) * 0.5, (y + from.y) * 0.5]);
            let mut paces = [1.0; LANES];
            for place in [1, 2, 5, 6, 9, 10, 13, 14] {
                paces[place] = field.pace(unit, GAITS[place], halfway[place]);
            }
            let paces = lanes.floats(paces);
            (x, y, lengths) =
                ((x - from.x) * paces + from.x, (y - from.y) * paces + from.y, lengths * paces);
        }

        let corner = field.corner;
        let (x, y) = (x.min(corner.x).max(-corner.x), y.min(corner.y).max(-corner.y));
        let (moved, range) = (distances([x, y], from), distances([x, y], target.unit.position));
        // Rounding must not cost a full move its last pip, or give it one more.
        let length = moved.simd_gt(lengths - 0.01).select(lengths, moved).to_array();
        let is_move = moved.simd_ge(1.0) & range.simd_ge(self.plan.melee_distance - 0.5);
        let legal = (is_move.to_bitmask() as u16 | 1) & !(1 << BESIDE_TARGET);
        let mut heat = [0; LANES];
        heat.as_chunks_mut().0.fill(unit.profile.move_heat.map(|it| it.0));
        for place in [3, 7, 11, 15] {
            heat[place] = unit.heat_of_move(self.duel.settings, Gait::Jump, length[place]).0;
        }
        let mut ground = match unit.profile.defence.flying {
            true => [Ground::Open; LANES],
            false => field.grounds_at(lanes, [x, y]),
        };
        let (x, y) = (x.to_array(), y.to_array());
        ground[0] = unit.ground.kind;
        if field.is_burning() {
            for place in 0..LANES {
                heat[place] += field.heat_at(unit, Point { x: x[place], y: y[place] }).0;
            }
        }
        Places { x, y, length, heat, range: range.to_array(), ground, legal }
    }
}
