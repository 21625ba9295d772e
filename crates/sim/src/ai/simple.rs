//! The doctrines that score no moves: holding, closing in, and going to a post.

use lancesim_rules::movement::Gait;

use super::blows::IN_PLACE;
use super::{Action, Decision, Mind, Orders, Target};
use crate::Point;
use crate::duel::Move;

impl Mind<'_> {
    /// Stays, and strikes a target that is already within arm's reach if that beats shooting it.
    #[cold]
    pub(super) fn hold(&self, target: &Target) -> Decision {
        let by_shooting = self.own.summary.threat_at(target.range) * self.usual_chance(target);
        self.best_blow(target, [0.0; 4], by_shooting).unwrap_or_else(|| Decision {
            step: self.step(Gait::Stay, self.unit.position, 0.0, target),
            action: Action::Fire,
        })
    }

    /// Runs straight at the target until it can walk into melee. A vehicle can only charge.
    #[cold]
    pub(super) fn close_in(&self, target: &Target) -> Decision {
        let (melee_distance, walk) = (self.plan.melee_distance, self.reach()[Gait::Walk as usize]);
        let may_strike =
            target.range <= walk.max(melee_distance + IN_PLACE) || !self.unit.is_mech();
        let blow = may_strike.then(|| self.best_blow(target, self.reach(), 0.0));
        blow.flatten().unwrap_or_else(|| {
            let Move { gait, to, length, .. } = self.straight(target.unit.position, melee_distance);
            Decision { step: self.step(gait, to, length, target), action: Action::Fire }
        })
    }

    /// The blow that is worth most, if any is worth more than `least`.
    fn best_blow(&self, target: &Target, reach: [f32; 4], least: f32) -> Option<Decision> {
        let blows = self.list_blows(target, reach);
        let values = blows.iter().zip(self.value_blows(target, &blows));
        let worths = values.filter_map(|(blow, value)| Some((blow, value?.worth)));
        let (blow, _) = worths.filter(|it| it.1 > least).min_by(|a, b| b.1.total_cmp(&a.1))?;
        Some(self.strike(target, blow))
    }

    /// The move of a unit that has nobody to fight.
    #[cold]
    pub(super) fn go_to_post(&self, orders: &Orders) -> Move {
        match orders.post.filter(|_| !self.tactics.holds()) {
            Some(post) => self.straight(post.centre, post.radius / 2.0),
            None => self.straight(self.unit.position, 0.0),
        }
    }

    /// Goes straight toward a place and stops short of it, running only if a walk would not do.
    fn straight(&self, toward: Point, short_by: f32) -> Move {
        let (from, toward) = (self.unit.position, toward.within(self.duel.field.corner));
        let (distance, reach) = (from.distance(toward), self.reach());
        let ahead = from.toward(toward, distance, Point::default());
        let [walk, run] = [Gait::Walk, Gait::Run].map(|gait| {
            let planned = reach[gait as usize];
            planned * self.paces(from + ahead * planned.min(distance))[gait as usize]
        });
        let length = (distance - short_by).min(walk.max(run));
        let gait = if length > walk { Gait::Run } else { Gait::Walk };
        let (gait, length) = if length < 1.0 { (Gait::Stay, 0.0) } else { (gait, length) };
        let to = from + ahead * length;
        let facing = from.toward(to, length, self.unit.facing);
        Move { gait, to, length, facing, target: None, onto_target: false }
    }
}
