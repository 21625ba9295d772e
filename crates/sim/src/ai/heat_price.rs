//! What keeping heat costs one unit in one style, and how much is worth taking for damage.

use lancesim_rules::heat::Hazard;
use lancesim_rules::{Heat, movement};

use super::Plan;
use super::summary::UnitSummary;
use super::weights::AiWeights;

/// The steps of damage for a point of heat that the table of `worthwhile` heats tells apart.
const STEPS_PER_DAMAGE: f32 = 4.0;

pub(super) struct HeatPrice {
    /// By the heat kept after sinking, in the plan's scale.
    pub(super) costs: [f32; 256],
    /// By the damage that a point of heat buys: the heat at which that gains most over its cost.
    worthwhile: [i16; 32],
}

impl HeatPrice {
    /// Heat costs a well-armed unit more.
    pub(super) fn new(
        plan: &Plan,
        weights: &AiWeights,
        summary: &UnitSummary,
        guts_bonus: f64,
        carries_ammo: bool,
    ) -> Self {
        let (odds, firepower) = (&plan.odds, summary.firepower);
        let (mut costs, mut worthwhile, mut most) = ([0.0; 256], [0; _], [0.0; 32]);
        for row in 0..costs.len() {
            let heat = Heat((row as f32 / plan.heat_scale).ceil() as i32);
            if heat > odds.hottest() {
                costs[row] = costs[row - 1];
                continue;
            }
            let kept = heat.min(odds.heat_ceiling);
            let chance = |hazard| odds.hazards(kept).check(hazard, guts_bonus).failure().0 as f32;
            costs[row] = chance(Hazard::Shutdown)
                * (weights.shutdown + firepower * weights.lost_attack)
                + chance(Hazard::Explosion) * weights.explosion * f32::from(carries_ammo)
                + (chance(Hazard::PilotInjury) + chance(Hazard::SystemFailure)) * weights.breakdown
                + odds.heat(kept).aim_penalty as f32 * weights.spoilt_aim * firepower
                + movement::heat_penalty(&odds.settings, kept).0 as f32 * weights.slowing
                + kept.0 as f32 * weights.kept_heat * f32::from(summary.runs_hot);
            for step in 0..most.len() {
                let gain = (step as f32 + 0.5) / STEPS_PER_DAMAGE * heat.0 as f32 - costs[row];
                // Past the first risk of a shutdown the tables flatten, which no one attack can use.
                if gain > most[step] && heat.0 <= i32::from(worthwhile[step]) + summary.volley_heat
                {
                    (most[step], worthwhile[step]) = (gain, heat.0 as i16);
                }
            }
        }
        Self { costs, worthwhile }
    }

    /// The most heat that it pays to keep, for guns that do this much for each point.
    #[inline]
    pub(super) fn worthwhile(&self, damage_for_heat: f32) -> i32 {
        let step = (damage_for_heat * STEPS_PER_DAMAGE) as u8;
        self.worthwhile[usize::from(step).min(self.worthwhile.len() - 1)].into()
    }
}
