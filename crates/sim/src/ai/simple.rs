//! The doctrines that score no moves: holding, closing in, and going to a post.

use lancesim_rules::movement::Gait;

use super::lanes::{Lanes, with_lanes};
use super::target::Target;
use super::{Action, Decision, Mind};
use crate::Point;
use crate::duel::Move;

impl Mind<'_> {
    /// For a unit that has no foe, or whose doctrine weighs no moves.
    #[inline(always)]
    pub(super) fn decide_simply(&self, lanes: impl Lanes) -> Decision {
        let Some(target) = self.choose_target(lanes) else {
            return Decision { step: self.go_to_post(), action: Action::Fire };
        };
        if self.temper.holds() { self.hold(target) } else { self.close_in(target) }
    }

    /// Stays, and strikes a target that is already within arm's reach if that beats shooting it.
    fn hold(&self, target: Target) -> Decision {
        let (to, range) = (self.unit.position, target.range);
        let step = self.step(Gait::Stay, to, 0.0, target.id, range);
        with_lanes!(self.plan.level, lanes => {
            let by_shooting = self.view.outlook.threat_at(lanes, range * range, 0.0) * self.temper.chance(target.modifier);
            match self.best_blow(lanes, target, [0.0; 4]) {
                Some(blow) if blow.worth > by_shooting => blow.decision,
                _ => Decision { step, action: Action::Fire },
            }
        })
    }

    /// Runs straight at the target until it can walk into melee. A vehicle can only charge.
    fn close_in(&self, target: Target) -> Decision {
        let melee_distance = self.plan.melee_distance;
        if (target.range <= self.stride.walk.max(melee_distance + 1.0) || !self.unit.is_mech())
            && let Some(blow) =
                with_lanes!(self.plan.level, lanes => self.best_blow(lanes, target, self.reach()))
        {
            return blow.decision;
        }
        let Move { gait, to, length, .. } = self.straight(target.unit.position, melee_distance);
        let step = self.step(gait, to, length, target.id, target.range - length);
        Decision { step, action: Action::Fire }
    }

    /// The move of a unit that has nobody to fight.
    fn go_to_post(&self) -> Move {
        match self.orders.post.filter(|_| !self.temper.holds()) {
            Some(post) => self.straight(post.centre, post.radius / 2.0),
            None => self.straight(self.unit.position, 0.0),
        }
    }

    /// Goes straight toward a place and stops short of it, running only if a walk would not do.
    fn straight(&self, toward: Point, short_by: f32) -> Move {
        let (from, toward) = (self.unit.position, toward.within(self.corner));
        let distance = from.distance(toward);
        let length = (distance - short_by).min(self.stride.walk.max(self.stride.run));
        let gait = if length > self.stride.walk { Gait::Run } else { Gait::Walk };
        let (gait, length) = if length < 1.0 { (Gait::Stay, 0.0) } else { (gait, length) };
        let to = from + from.toward(toward, distance, Point::default()) * length;
        let facing = from.toward(to, length, self.unit.facing);
        Move { gait, to, length, facing, target: None, onto_target: false }
    }
}
