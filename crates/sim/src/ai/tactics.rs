//! How one member of a lance is played: its doctrine, worked out against the plan.

use lancesim_rules::check::{self, Skill};
use lancesim_rules::heat::{self, AmmoRisk, Hazard};
use lancesim_rules::{
    Doctrine, FireDoctrine, Heat, Matchup, Member, MoveDoctrine, Named, movement, outfit,
};

use super::Plan;
use super::blows::BlowEstimate;
use super::summary::{Limbs, UnitSummary, limbs};
use super::weights::AiWeights;
use crate::compiled::{UnitOdds, UnitType};

/// By heat after sinking, in the plan's scale: what keeping that much costs.
pub(super) type HeatCosts = [f32; 256];

pub(super) struct Tactics {
    pub(super) doctrine: Doctrine,
    pub(super) weights: AiWeights,
    /// By the plan's rules.
    pub(super) odds: UnitOdds,
    /// By [`AmmoRisk`].
    pub(super) heat_limits: [Heat; AmmoRisk::ALL.len()],
    /// Without ammunition, and with it.
    pub(super) heat_costs: Box<[HeatCosts; 2]>,
    /// Of the undamaged unit.
    pub(super) summary: UnitSummary<'static>,
    /// The melee attacks of the undamaged unit.
    pub(super) blows: Vec<BlowEstimate>,
    /// Those that strike while it is undamaged.
    pub(super) limbs: Limbs,
}

impl Tactics {
    /// It keeps to the heat limits of the member `limited`.
    pub(super) fn new(
        plan: &Plan,
        matchup: &Matchup,
        member: &Member,
        of: &UnitType,
        limited: &Member,
    ) -> Self {
        let (settings, doctrine) = (&plan.odds.settings, &member.doctrine);
        let stats = outfit::stats(settings, &limited.unit, &limited.pilot);
        let guts = check::guts_bonus(settings, Skill::guts(settings, &limited.pilot, &stats));
        let Doctrine { heat_limit, acceptable_heat, .. } = limited.doctrine;
        let heat_limit = |ammo| match doctrine.fire {
            FireDoctrine::All => Heat(i32::MAX / 2),
            _ => {
                heat_limit.unwrap_or_else(|| heat::ai_limit(settings, guts, acceptable_heat, ammo))
            }
        };
        let state = (of, &of.profile, &of.parts.undamaged);
        let mut tactics = Self {
            doctrine: doctrine.clone(),
            weights: AiWeights::new(doctrine),
            odds: UnitOdds::new(settings, &member.unit),
            heat_limits: std::array::from_fn(|ammo| heat_limit(AmmoRisk::ALL[ammo])),
            heat_costs: Box::new([[0.0; 256]; 2]),
            summary: UnitSummary::default(),
            blows: BlowEstimate::all(plan, &matchup.settings, doctrine, state).collect(),
            limbs: limbs(&matchup.settings, state),
        };
        let sinking =
            heat::sunk(&matchup.settings, matchup.field.heat_sinking(), of.profile.dissipation);
        tactics.summary = UnitSummary::new(plan, &tactics, state, sinking, Vec::new());
        *tactics.heat_costs = [false, true].map(|ammo| tactics.price_heat(plan, guts, ammo));
        tactics
    }

    /// Heat costs a well-armed unit more.
    fn price_heat(&self, plan: &Plan, guts_bonus: f64, carries_ammo: bool) -> HeatCosts {
        let (weights, firepower) = (&self.weights, self.summary.firepower);
        std::array::from_fn(|row| {
            let heat = Heat((row as f32 / plan.heat_scale).ceil() as i32);
            let kept = heat.min(plan.odds.heat_ceiling);
            let hazards = plan.odds.hazards(kept);
            let chance = |hazard| hazards.check(hazard, guts_bonus).failure().0 as f32;
            let cost = chance(Hazard::Shutdown)
                * (weights.shutdown + firepower * weights.lost_attack)
                + chance(Hazard::Explosion) * weights.explosion * f32::from(carries_ammo)
                + (chance(Hazard::PilotInjury) + chance(Hazard::SystemFailure)) * weights.breakdown
                + plan.odds.heat(kept).aim_penalty as f32 * weights.spoilt_aim * firepower
                + movement::heat_penalty(&plan.odds.settings, heat).0 as f32 * weights.slowing;
            cost * weights.heat_caution
        })
    }

    #[inline]
    pub(super) fn holds(&self) -> bool {
        self.doctrine.movement == MoveDoctrine::Hold
    }
}
