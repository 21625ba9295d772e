//! Where to go. Eight moves are scored at once, four to a vector, with a lane for each gait.

use std::hint::select_unpredictable;

use lancesim_rules::movement::Gait;
use lancesim_rules::{FireDoctrine, Named, Side};
use wide::{f32x4, i32x4};

use super::outlook::BATTERIES;
use super::{Action, Decision};
use crate::arena::Stride;
use crate::dice::Dice;
use crate::duel::{Duel, Move, Unit};
use crate::observer::Observer;
use crate::{Point, UnitId};

/// How near a unit passes when it goes round behind its target.
const FLANKING_RANGE: f32 = 60.0;
/// Far enough to mean straight away.
const AWAY: f32 = 1e6;
/// What a metre outside its post costs a unit that has one.
const PULL_OF_POST: f32 = 2.0;
/// What an unsteady mech gains by bracing, besides the guard.
const WORTH_OF_STEADYING: f32 = 15.0;

/// Four places, one for each gait.
#[derive(Clone, Copy)]
struct Places {
    x: f32x4,
    y: f32x4,
}

impl Places {
    #[inline]
    fn squared_distance(self, to: Point) -> f32x4 {
        let (x, y) = (self.x - to.x, self.y - to.y);
        x * x + y * y
    }

    #[inline]
    fn at(self, lane: usize) -> Point {
        Point { x: self.x.as_array()[lane], y: self.y.as_array()[lane] }
    }
}

/// The line from a unit to what it moves around.
#[derive(Clone, Copy)]
struct Bearing {
    from: Point,
    ahead: Point,
    distance: f32,
}

impl Bearing {
    /// Where moves of these lengths end if they finish as near to these ranges as they can.
    /// Whatever length that leaves is spent sideways, since distance moved is evasion.
    #[inline]
    fn places(self, lengths: f32x4, ranges: f32x4, sideways: f32x4, corner: Point) -> Places {
        let spare = lengths * lengths + self.distance * self.distance - ranges * ranges;
        let along = (spare * (0.5 / self.distance.max(0.01))).fast_min(lengths).fast_max(-lengths);
        let across = (lengths * lengths - along * along).fast_max(f32x4::ZERO).sqrt() * sideways;
        let within = |value: f32x4, edge: f32| value.fast_min(edge.into()).fast_max((-edge).into());
        Places {
            x: within(along * self.ahead.x - across * self.ahead.y + self.from.x, corner.x),
            y: within(along * self.ahead.y + across * self.ahead.x + self.from.y, corner.y),
        }
    }
}

/// What each of four moves comes to.
struct Scored {
    score: f32x4,
    range: f32x4,
    moved_squared: f32x4,
    /// What enemies' fire costs there, before evasion and guard.
    danger: f32x4,
    /// What being there costs, wherever the enemies aim.
    distance_cost: f32x4,
}

#[inline]
fn sign(value: f32) -> f32 {
    1f32.copysign(value)
}

impl<D: Dice, O: Observer> Duel<'_, D, O> {
    /// How far it can go by each gait.
    #[inline]
    fn reach(unit: &Unit, stride: Stride) -> [f32; 4] {
        [0.0, stride.walk, stride.run, unit.condition.jump * f32::from(!unit.stood_up)]
    }

    #[inline]
    pub(super) fn best_move(
        &self,
        id: UnitId,
        target: UnitId,
        range: f32,
        stride: Stride,
    ) -> Decision {
        let (unit, plan) = (self.unit(id), &self.arena.plan);
        let reach = Self::reach(unit, stride);
        let (lengths, places) = self.candidates(unit, self.unit(target), range, reach);
        let dangers = self.dangers(id, places);
        let exposure = f32x4::from(
            [0, stride.walk_pips, stride.run_pips, unit.condition.jump_pips]
                .map(|pips| plan.exposure(pips)),
        );
        let [near, far] = [0, 1].map(|half| {
            self.score(id, target, lengths[half], places[half], dangers[half], exposure)
        });

        // The second vector's first lane is where a melee attacker would stand.
        let scores =
            [near.score, f32x4::from([f32::MIN, f32::MAX, f32::MAX, f32::MAX]).fast_min(far.score)];
        let [a, b, c, d] = scores[0].fast_max(scores[1]).to_array();
        let greater = |one: f32, other: f32| if one > other { one } else { other };
        let mut top = greater(greater(a, c), greater(b, d));
        let [first, second] = scores.map(|score| score.simd_eq(top).to_bitmask());
        let chosen = (first | second << 4).trailing_zeros() as usize % 8;
        let (half, lane) = (chosen / 4, chosen % 4);
        let scored = select_unpredictable(half == 0, &near, &far);
        let moved = scored.moved_squared.as_array()[lane].sqrt();
        let step = Move {
            gait: Gait::ALL[lane],
            to: places[half].at(lane),
            // Rounding must not cost a full move its last pip, or give it one more.
            length: select_unpredictable(moved > reach[lane] - 0.01, reach[lane], moved),
            target: Some(target),
            range: scored.range.as_array()[lane],
        };
        let mut decision = Decision { step, action: Action::Fire };

        let bracing =
            self.score_bracing(id, near.danger.as_array()[0]) - near.distance_cost.as_array()[0];
        if bracing > top {
            let step = Move { gait: Gait::Stay, to: unit.position, length: 0.0, range, ..step };
            (top, decision) = (bracing, Decision { step, action: Action::Brace });
        }
        if let Some(blow) = self.best_blow(id, target, range, reach) {
            let step = &blow.decision.step;
            let danger =
                far.danger.as_array()[0] * plan.exposure(blow.pips) * plan.share_after_move;
            let heat = self.cost_of_heat(id, self.move_heat(id, step.gait, step.length).0);
            if blow.worth - danger - heat - far.distance_cost.as_array()[0] > top {
                decision = blow.decision;
            }
        }
        decision
    }

    /// The lengths and ends of the moves. First: stay, and each gait toward its best range. Then: into
    /// melee, a walk to long range, a run behind the target or away to cool, and a jump behind it.
    #[inline]
    fn candidates(
        &self,
        unit: &Unit,
        target: &Unit,
        range: f32,
        reach: [f32; 4],
    ) -> ([f32x4; 2], [Places; 2]) {
        let outlook = &unit.condition.outlook;
        let around = Bearing {
            from: unit.position,
            ahead: unit.position.toward(target.position, range, unit.facing),
            distance: range,
        };
        let left = around.ahead.left();
        let inward = -left.dot(unit.position) / self.corner.x;
        let (to_rear, to_middle) = (sign(0.5 * inward - left.dot(target.facing)), sign(inward));

        let cools =
            unit.heat >= self.arena.plan.odds.risky_heat || range > reach[Gait::Run as usize];
        let (run_range, run_side) =
            select_unpredictable(cools, (AWAY, to_middle), (FLANKING_RANGE, to_rear));
        let far_range = outlook.far_range.max(outlook.best_range + FLANKING_RANGE);
        let lengths =
            [reach, [(range - self.melee_distance()).max(0.0), reach[1], reach[2], reach[3]]]
                .map(f32x4::from);
        let mut first =
            around.places(lengths[0], outlook.best_range.into(), to_rear.into(), self.corner);
        let ranges = [0.0, far_range, run_range, FLANKING_RANGE];
        let second = around.places(
            lengths[1],
            ranges.into(),
            [0.0, to_middle, run_side, to_rear].into(),
            self.corner,
        );
        if let Some(post) = unit.orders.post {
            let distance = unit.position.distance(post.centre);
            let to_post = Bearing {
                ahead: unit.position.toward(post.centre, distance, unit.facing),
                distance,
                ..around
            };
            // Stopping short is better than overshooting a small post.
            let lengths = lengths[0].fast_min((distance + post.radius / 2.0).into());
            first =
                to_post.places(lengths, (post.radius / 2.0).into(), to_rear.into(), self.corner);
        }
        (lengths, [first, second])
    }

    /// The enemies' expected damage at each place, weighted by caution and shared among the allies.
    #[inline]
    fn dangers(&self, id: UnitId, places: [Places; 2]) -> [f32x4; 2] {
        let (unit, odds) = (self.unit(id), &self.arena.plan.odds);
        let (temper, team) = (&unit.blueprint.temper, &self.teams[unit.team]);
        let defence =
            temper.usual_modifier + temper.odds.as_target + self.profile(id).against_shots;
        let mut dangers = [f32x4::ZERO; 2];
        for foe in team.foes.map(|foe| self.unit(foe)) {
            let (theirs, outlook) = (&foe.blueprint.temper, &foe.condition.outlook);
            let chance =
                theirs.chance(defence + outlook.accuracy + odds.size(&theirs.odds, &temper.odds));
            let threat = outlook.threat * (chance * f32::from(!foe.shut_down));
            for (danger, places) in dangers.iter_mut().zip(places) {
                let squared = places.squared_distance(foe.position);
                for battery in 0..BATTERIES {
                    let reached = squared.simd_lt(outlook.threat_reach_squared.as_array()[battery]);
                    *danger += reached & f32x4::splat(threat.as_array()[battery]);
                }
            }
        }
        dangers.map(|danger| danger * (temper.caution / team.fighters as f32))
    }

    #[inline]
    fn score(
        &self,
        id: UnitId,
        target: UnitId,
        lengths: f32x4,
        places: Places,
        danger: f32x4,
        exposure: f32x4,
    ) -> Scored {
        let (unit, victim, plan) = (self.unit(id), self.unit(target), &self.arena.plan);
        let (temper, outlook, profile) =
            (&unit.blueprint.temper, &unit.condition.outlook, self.profile(id));
        let range = places.squared_distance(victim.position).sqrt();
        let moved_squared = places.squared_distance(unit.position);

        let modifier = self.guess_modifier(id, target);
        let to_hit = &plan.odds.settings.to_hit;
        let [too_close_chance, near_chance, far_chance] =
            [to_hit.minimum_range, to_hit.medium_range, to_hit.long_range]
                .map(|band| *temper.chances(modifier + band));
        let [reached, near, too_close, heat] = outlook.in_range(range);
        let expected = reached * far_chance
            + near * (near_chance - far_chance)
            + too_close * (too_close_chance - near_chance);

        let mut move_heat = profile.move_heat.map(|heat| heat.0);
        move_heat[Gait::Jump as usize] = unit.condition.jump_heat.0;
        let move_heat = i32x4::from(move_heat).round_float();
        let spare =
            (f32x4::splat(self.heat_to_spare(id).0 as f32) - move_heat).fast_max(f32x4::ZERO);
        let share_fired = ((spare + 0.001) / (heat + 0.001)).fast_min(f32x4::ONE);
        let heat_cost = self.cost_of_heats(id, move_heat + heat * share_fired);

        let ahead = (places.x - victim.position.x) * victim.facing.x
            + (places.y - victim.position.y) * victim.facing.y;
        let quadrant = range * std::f32::consts::FRAC_1_SQRT_2;
        let guard =
            self.profile(target).guard[usize::from(victim.braced) + usize::from(victim.in_cover)];
        let guarded = plan.odds.guard_shares[guard % 4];
        let by_side = |side| {
            f32x4::splat(match side {
                Side::Front => guarded,
                Side::Rear => 1.0 + temper.rear_bonus,
                _ => guarded * (1.0 + temper.flank_bonus),
            })
        };
        let worth = ahead.simd_lt(-quadrant).select(by_side(Side::Rear), by_side(Side::Left));
        let worth = ahead.simd_ge(quadrant).select(by_side(Side::Front), worth);

        // A move that a wall cuts short keeps only part of its evasion.
        let completed = (moved_squared + 1.0) / (lengths * lengths + 1.0);
        let still = f32x4::splat(plan.exposure(0));
        let staying = plan.odds.guard_shares[profile.guard[usize::from(unit.in_cover)] % 4];
        let shares = f32x4::from([
            staying,
            plan.share_after_move,
            plan.share_after_move,
            plan.share_after_move,
        ]);
        let taken = danger * (still + (exposure - still) * completed) * shares;

        let distance_cost = match unit.orders.post {
            Some(post) => {
                (places.squared_distance(post.centre).sqrt() - post.radius * 0.9)
                    .fast_max(f32x4::ZERO)
                    * PULL_OF_POST
            }
            None => (range - outlook.best_range).fast_max(f32x4::ZERO) * temper.pull,
        };
        let score =
            expected * share_fired * worth - taken - heat_cost - distance_cost - outlook.stumble;
        let stays = f32x4::from([1.0, 0.0, 0.0, 0.0]).simd_gt(f32x4::ZERO);
        let possible = stays
            | (moved_squared.simd_ge(f32x4::ONE) & range.simd_ge(self.melee_distance() - 0.5));
        Scored {
            score: possible.select(score, f32x4::splat(f32::MIN)),
            range,
            moved_squared,
            danger,
            distance_cost,
        }
    }

    #[inline]
    fn score_bracing(&self, id: UnitId, danger: f32) -> f32 {
        let (unit, plan) = (self.unit(id), &self.arena.plan);
        let share =
            plan.odds.guard_shares[self.profile(id).guard[1 + usize::from(unit.in_cover)] % 4];
        let score = f32::from(unit.unsteady) * WORTH_OF_STEADYING
            - danger * plan.exposure(0) * share
            - self.cost_of_heat(id, 0);
        let may = unit.is_mech() & (unit.blueprint.temper.doctrine.fire != FireDoctrine::All);
        select_unpredictable(may, score, f32::MIN)
    }

    /// The costs of heat, and the heat that it would keep if it added none.
    #[inline]
    fn heat_costs(&self, id: UnitId) -> (&[f32], i32) {
        let unit = self.unit(id);
        let costs = &unit.blueprint.temper.heat_costs
            [usize::from(unit.blueprint.explosive_bins & unit.wear.bins != 0)];
        (costs, unit.heat.0 + self.profile(id).idle_heat.0 - unit.condition.sinking.0)
    }

    #[inline]
    fn cost_of_heat(&self, id: UnitId, added: i32) -> f32 {
        let (costs, kept) = self.heat_costs(id);
        costs[((kept + added).max(0) as usize).min(costs.len() - 1)]
    }

    #[inline]
    fn cost_of_heats(&self, id: UnitId, added: f32x4) -> f32x4 {
        let (costs, kept) = self.heat_costs(id);
        let heats = (added + kept as f32)
            .fast_max(f32x4::ZERO)
            .fast_min(((costs.len() - 1) as i32 as f32).into());
        heats.fast_trunc_int().to_array().map(|heat| costs[heat as usize]).into()
    }

    /// Runs straight at the target until it can walk into melee.
    pub(super) fn close_in(
        &self,
        id: UnitId,
        target: UnitId,
        range: f32,
        stride: Stride,
    ) -> Decision {
        let unit = self.unit(id);
        let reach = Self::reach(unit, stride);
        let walks_in = range <= stride.walk.max(self.melee_distance() + 1.0);
        if let Some(blow) =
            self.best_blow(id, target, range, reach).filter(|_| walks_in || !unit.is_mech())
        {
            return blow.decision;
        }
        let mut step = self.straight(id, self.unit(target).position, self.melee_distance(), stride);
        (step.target, step.range) = (Some(target), range - step.length);
        Decision { step, action: Action::Fire }
    }

    /// The move of a unit that has nobody to fight.
    #[cold]
    pub(super) fn go_to_post(&self, id: UnitId, stride: Stride) -> Move {
        let unit = self.unit(id);
        match unit.orders.post.filter(|_| !unit.blueprint.temper.holds()) {
            Some(post) => self.straight(id, post.centre, post.radius / 2.0, stride),
            None => self.straight(id, unit.position, 0.0, stride),
        }
    }

    /// Goes straight toward a place and stops short of it, running only if a walk would not do.
    fn straight(&self, id: UnitId, toward: Point, short_by: f32, stride: Stride) -> Move {
        let from = self.unit(id).position;
        let toward = toward.within(self.corner);
        let distance = from.distance(toward);
        let length = (distance - short_by).min(stride.walk.max(stride.run));
        let gait = if length > stride.walk { Gait::Run } else { Gait::Walk };
        let (gait, length) = if length < 1.0 { (Gait::Stay, 0.0) } else { (gait, length) };
        Move {
            gait,
            to: from + from.toward(toward, distance, Point::default()) * length,
            length,
            target: None,
            range: 0.0,
        }
    }
}
