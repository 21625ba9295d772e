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
    pub(super) additions: Additions,
}

/// What a matchup can have on top of a plain duel, with the metrics that those count.
pub(super) struct Additions {
    pub(super) encounter: Option<encounter::Compiled>,
    pub(super) powers: Option<powers::Compiled>,
    pub(super) groups: Option<Groups>,
    metrics: Vec<ExtraMetric>,
}

impl Additions {
    fn new(matchup: &Matchup) -> Self {
        let mut metrics = Vec::new();
        Self {
            encounter: (matchup.encounter.as_ref())
                .map(|_| encounter::Compiled::new(matchup, &mut metrics)),
            powers: matchup.powers.as_ref().map(|_| powers::Compiled::new(matchup, &mut metrics)),
            groups: Groups::new(matchup, &mut metrics),
            metrics,
        }
    }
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
        let plan = Plan::new(believed, &compiled, baseline, weights);
        Self { compiled, plan, additions: Additions::new(matchup) }
    }

    pub fn matchup(&self) -> &Matchup {
        &self.compiled.matchup
    }

    /// What [`DuelRecord::extras`](crate::DuelRecord::extras) counts.
    pub fn extra_metrics(&self) -> &[ExtraMetric] {
        &self.additions.metrics
    }

    /// The same, without the work of compiling every unit.
    pub fn extra_metrics_of(matchup: &Matchup) -> Vec<ExtraMetric> {
        Additions::new(matchup).metrics
    }

    /// What its duels count for. None if the units keep to different styles.
    pub fn style(&self) -> Option<StyleDoctrine> {
        self.plan.style
    }
}
