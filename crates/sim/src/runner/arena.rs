//! A matchup that is ready to play.

use lancesim_rules::{Matchup, StyleDoctrine};

use super::population::Groups;
use crate::ai::{AiWeights, Plan};
use crate::compiled::{CompiledMatchup, UnitTypes};
use crate::{ExtraMetric, encounter, powers};

/// Everything that is worked out before the first duel. Workers share it.
pub struct Arena {
    pub(crate) compiled: CompiledMatchup,
    pub(crate) plan: Plan,
    pub(super) encounter: Option<encounter::Compiled>,
    pub(super) powers: Option<powers::Compiled>,
    pub(super) groups: Option<Groups>,
    extras: Vec<ExtraMetric>,
}

impl Arena {
    /// The matchup must keep within [`lancesim_rules::limits`], as those from a scenario do.
    pub fn new(matchup: &Matchup) -> Self {
        Self::with_fixed_ai(matchup, matchup)
    }

    /// An arena whose AI plans with the rules and heat limits of `baseline`.
    pub fn with_fixed_ai(matchup: &Matchup, baseline: &Matchup) -> Self {
        Self::sharing(&mut UnitTypes::default(), matchup, baseline)
    }

    /// [`Self::with_fixed_ai`], which compiles only the unit types that `types` lacks.
    pub fn sharing(types: &mut UnitTypes, matchup: &Matchup, baseline: &Matchup) -> Self {
        Self::build(types, matchup, baseline, &[])
    }

    /// An arena whose lances play by these weights, for the tool that tunes them.
    pub fn with_weights(types: &mut UnitTypes, matchup: &Matchup, by_lance: &[AiWeights]) -> Self {
        Self::build(types, matchup, matchup, by_lance)
    }

    fn build(
        types: &mut UnitTypes,
        matchup: &Matchup,
        baseline: &Matchup,
        weights: &[AiWeights],
    ) -> Self {
        let (compiled, believed) = CompiledMatchup::new(matchup, &baseline.settings, types);
        let mut extras = Vec::new();
        Self {
            plan: Plan::new(believed, &compiled, baseline, weights),
            encounter: matchup
                .encounter
                .as_ref()
                .map(|_| encounter::Compiled::new(matchup, &mut extras)),
            powers: matchup.powers.as_ref().map(|_| powers::Compiled::new(matchup, &mut extras)),
            groups: Groups::new(matchup, &mut extras),
            compiled,
            extras,
        }
    }

    pub fn matchup(&self) -> &Matchup {
        &self.compiled.matchup
    }

    /// What [`DuelRecord::extras`](crate::DuelRecord::extras) counts.
    pub fn extra_metrics(&self) -> &[ExtraMetric] {
        &self.extras
    }

    /// What its duels count for. None if the units keep to different styles.
    pub fn style(&self) -> Option<StyleDoctrine> {
        self.plan.style
    }
}
