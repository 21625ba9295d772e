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
    worthwhile: [i32; 32],
}

/// What one pilot risks by keeping some heat.
pub(super) struct HeatRisk {
    heat: Heat,
    kept: f32,
    shutdown: f32,
    explosion: f32,
    /// Of an injury, and of a system's failure.
    breakdown: f32,
    aim_penalty: f32,
    lost_metres: f32,
}

impl HeatRisk {
    /// For each row of a table of costs, up to the hottest that the rules tell apart.
    pub(super) fn all(plan: &Plan, guts_bonus: f64) -> Vec<Self> {
        let odds = &plan.odds;
        let heats = (0..=u8::MAX).map(|row| Heat((f32::from(row) / plan.heat_scale).ceil() as i32));
        let risk = |heat: Heat| {
            let kept = heat.min(odds.heat_ceiling);
            let chance = |hazard| odds.hazards(kept).check(hazard, guts_bonus).failure().0 as f32;
            Self {
                heat,
                kept: kept.0 as f32,
                shutdown: chance(Hazard::Shutdown),
                explosion: chance(Hazard::Explosion),
                breakdown: chance(Hazard::PilotInjury) + chance(Hazard::SystemFailure),
                aim_penalty: odds.heat(kept).aim_penalty as f32,
                lost_metres: movement::heat_penalty(&odds.settings, kept).0 as f32,
            }
        };
        heats.take_while(|&heat| heat <= odds.hottest()).map(risk).collect()
    }
}

impl HeatPrice {
    /// Heat costs a well-armed unit more.
    pub(super) fn new(
        risks: &[HeatRisk],
        weights: &AiWeights,
        summary: &UnitSummary,
        carries_ammo: bool,
    ) -> Self {
        let firepower = summary.firepower;
        let (mut costs, mut worthwhile, mut most) = ([0.0; 256], [0; _], [0.0; 32]);
        for row in 0..costs.len() {
            let Some(risk @ &HeatRisk { heat, .. }) = risks.get(row) else {
                costs[row] = costs[row - 1];
                continue;
            };
            costs[row] = risk.shutdown * (weights.shutdown + firepower * weights.lost_attack)
                + risk.explosion * weights.explosion * f32::from(carries_ammo)
                + risk.breakdown * weights.breakdown
                + risk.aim_penalty * weights.spoilt_aim * firepower
                + risk.lost_metres * weights.slowing
                + risk.kept * weights.kept_heat * f32::from(summary.runs_hot);
            for step in 0..most.len() {
                let gain = (step as f32 + 0.5) / STEPS_PER_DAMAGE * heat.0 as f32 - costs[row];
                // Past the first risk of a shutdown the tables flatten, which no one attack can use.
                let is_better =
                    (gain > most[step]) & (heat.0 <= worthwhile[step] + summary.volley_heat);
                most[step] = if is_better { gain } else { most[step] };
                worthwhile[step] = if is_better { heat.0 } else { worthwhile[step] };
            }
        }
        Self { costs, worthwhile }
    }

    /// The most heat that it pays to keep, for guns that do this much for each point.
    #[inline]
    pub(super) fn worthwhile(&self, damage_for_heat: f32) -> i32 {
        let step = (damage_for_heat * STEPS_PER_DAMAGE) as u8;
        self.worthwhile[usize::from(step).min(self.worthwhile.len() - 1)]
    }
}
