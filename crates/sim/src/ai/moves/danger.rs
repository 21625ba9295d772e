//! The part of the scoring kernel that weighs what the foes can do to a unit.

use fearless_simd::prelude::*;

use super::Places;
use super::list::distances;
use crate::UnitId;
use crate::ai::batteries::Falloff;
use crate::ai::plan::Chances;
use crate::ai::{Mind, Target};
use crate::lanes::{Floats, Lanes};

/// Metres over which the danger fades, past where any foe could walk and see the unit.
const FADING: f32 = 120.0;

/// What the foes can do to the unit, wherever it goes.
pub(super) struct Danger<'d> {
    /// What a point of the damage that they threaten counts for.
    weight: f32,
    /// The share of a foe's firepower that it fears on top, where that foe can get behind it.
    fear_for_back: f32,
    /// Those of its nearest foe, with that foe's modifiers but for evasion and the ground.
    chances: &'d Chances,
    modifier: i32,
    /// Past this from every foe, it is out of their sight.
    unseen_beyond: f32,
}

impl Danger<'_> {
    /// That it is hit, with this modifier for its evasion and ground.
    #[inline]
    pub(super) fn chance(&self, modifier: i32) -> f32 {
        self.chances[usize::from((self.modifier + modifier).clamp(-128, 127) as u8)]
    }

    #[inline(always)]
    pub(super) fn chances<L: Lanes>(&self, lanes: L, modifiers: Floats<L>) -> Floats<L> {
        lanes.look_up(self.chances, (modifiers + self.modifier as f32).max(-128.0).min(127.0))
    }
}

#[inline(always)]
fn at<L: Lanes>(falloff: &Falloff, distance: Floats<L>) -> Floats<L> {
    ((-distance + falloff.end) * falloff.slope).max(0.0).min(falloff.whole)
}

impl<'d> Mind<'d> {
    #[inline]
    pub(super) fn danger(&self, target: &Target) -> Danger<'d> {
        let (team, weights) = (&self.duel.teams[self.unit.team], self.weights);
        // A number that is not negative orders as its bits do.
        let by_distance = |id: UnitId| {
            let squared = self.duel.unit(id).position.squared_distance(self.unit.position);
            u64::from(squared.to_bits()) << 8 | u64::from(id.0)
        };
        let nearest = UnitId(team.foes.map(by_distance).min().unwrap_or_default() as u8);
        let foe = self.duel.unit(nearest);
        // Damage to a unit is worth its firepower for each point that it has left.
        let worth =
            |id: UnitId| (self.known[id.index()].summary.firepower + 10.0) / self.points_left(id);
        let stakes = (worth(self.id) / worth(target.id)).clamp(0.25, 4.0);
        let sharing = 1.0 + weights.sharing * (team.fighters - 1) as f32;
        let walks = team.foes.map(|id| (self.duel.unit(id).profile.strides[0].walk, 1.0));
        let (walks, foes) = walks.fold((10.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        let lead =
            weights.outpacing * (self.unit.profile.strides[0].walk * foes / walks - 1.0).min(0.6);
        let sight = foe.spots_within(self.unit).max(self.unit.spots_within(foe))
            + foe.profile.strides[0].walk;
        Danger {
            weight: weights.caution
                * (1.0 + lead).max(0.7)
                * self.restraint
                * (1.0 + weights.stakes * stakes)
                / ((1.0 + weights.stakes) * sharing),
            fear_for_back: weights.fear_for_back * (0.5 + self.unit.weakness_of_back()),
            chances: &self.plan.chances[foe.profile.ratings.gunnery as usize],
            modifier: self.foes_modifier(nearest),
            unseen_beyond: if self.duel.field.is_open() { f32::MAX } else { sight + FADING },
        }
    }

    /// At each place: the damage that it fears if every shot hits, weighted. `open` is the share of
    /// its target's that no hill takes away.
    #[inline(always)]
    pub(super) fn threat<L: Lanes>(
        &self,
        lanes: L,
        danger: &Danger,
        target: &Target,
        places: &Places,
        open: Floats<L>,
    ) -> Floats<L> {
        let ([x, y], weights) = (
            [places.x, places.y].map(
                #[inline(always)]
                |it| lanes.floats(it),
            ),
            self.weights,
        );
        let per_range = lanes.splat(1.0) / (lanes.floats(places.range) + 0.01);
        let (ahead_x, ahead_y) =
            ((-x + target.unit.position.x) * per_range, (-y + target.unit.position.y) * per_range);
        let (mut total, mut nearest) = (lanes.splat(0.0), lanes.splat(f32::MAX));
        for id in self.duel.teams[self.unit.team].foes {
            let (foe, known) = (self.duel.unit(id), &self.known[id.index()]);
            let (distance, summary) = (distances([x, y], foe.position), &known.summary);
            let close = danger.fear_for_back * summary.firepower
                + weights.fear_of_blows * known.tactics.melee_damage;
            let threat = at(&summary.threat[0], distance)
                + at(&summary.threat[1], distance)
                + at(&summary.closeness, distance) * close;
            let cosine = ((-x + foe.position.x) * ahead_x + (-y + foe.position.y) * ahead_y)
                / (distance + 0.01);
            let share = (-cosine + 1.0) * (0.5 * weights.fear_of_crossfire) + 1.0;
            // A mech that is shut down makes no shot.
            total +=
                threat * if id == target.id { open } else { share } * f32::from(!foe.shut_down);
            nearest = nearest.min(distance);
        }
        total
            * ((-nearest + danger.unseen_beyond) * (1.0 / FADING)).max(0.0).min(1.0)
            * danger.weight
    }
}
