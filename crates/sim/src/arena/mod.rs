//! A matchup compiled to flat tables, so that a duel looks nothing up by name.

mod blueprint;
mod effect;
mod fingerprint;
mod locations;
mod profile;
mod tables;

use lancesim_rules::{Matchup, size};

pub(crate) use blueprint::{Blueprint, UNLIMITED_BIN};
pub(crate) use effect::FittedEffect;
pub(crate) use locations::{LocationTable, MechTables, Spot, Void};
pub(crate) use profile::{Defence, Gun, Profile, Stride};
pub(crate) use tables::{Shown, Tables, UnitOdds};

use crate::ai::Plan;
use crate::{ExtraMetric, encounter, powers};

/// A matchup that is ready to play. Workers share it.
pub struct Arena {
    matchup: Matchup,
    /// The vector instructions that this processor has.
    pub(crate) level: fearless_simd::Level,
    /// The odds that decide what happens.
    pub(crate) rules: Tables,
    /// The odds that the AI believes in, and what it makes of them.
    pub(crate) plan: Plan,
    pub(crate) mech_tables: MechTables,
    /// By lance, then member.
    pub(crate) blueprints: Vec<Vec<Blueprint>>,
    pub(crate) encounter: Option<encounter::Compiled>,
    pub(crate) powers: Option<powers::Compiled>,
    extras: Vec<ExtraMetric>,
}

impl Arena {
    /// The matchup must keep within [`lancesim_rules::limits`], as those from a scenario do.
    pub fn new(matchup: &Matchup) -> Self {
        Self::with_fixed_ai(matchup, matchup)
    }

    /// An arena whose AI plans with the rules and heat limits of `baseline`.
    pub fn with_fixed_ai(matchup: &Matchup, baseline: &Matchup) -> Self {
        let (settings, believed) = (&matchup.settings, &baseline.settings);
        // Units that weigh the same share a row and a column of the size tables.
        let mut sizes = Vec::new();
        let mut size_class = |unit| {
            let weights = (size::tonnage(settings, unit), size::tonnage(believed, unit));
            sizes.iter().position(|known| *known == weights).unwrap_or_else(|| {
                sizes.push(weights);
                sizes.len() - 1
            })
        };
        let members = matchup.lances.iter().flat_map(|lance| &lance.members);
        let size_classes: Vec<_> = members.map(|member| size_class(&member.unit) as u32).collect();
        let (tons, believed_tons): (Vec<_>, Vec<_>) = sizes.into_iter().unzip();

        let rules = Tables::new(settings, &tons);
        let same_rules = settings == believed;
        let odds = if same_rules { rules.clone() } else { Tables::new(believed, &believed_tons) };
        let mut arena = Self {
            matchup: matchup.clone(),
            plan: Plan::new(odds, matchup),
            level: fearless_simd::Level::new(),
            rules,
            mech_tables: MechTables::new(settings),
            blueprints: Vec::new(),
            encounter: None,
            powers: None,
            extras: Vec::new(),
        };
        let mut size_classes = size_classes.into_iter();
        for (lance, listed) in matchup.lances.iter().enumerate() {
            let compiled = size_classes.by_ref().take(listed.members.len()).enumerate().map(
                |(member, size_class)| {
                    let in_baseline =
                        baseline.lances.get(lance).and_then(|lance| lance.members.get(member));
                    Blueprint::new(&arena, lance, member, size_class, in_baseline)
                },
            );
            arena.blueprints.push(compiled.collect());
        }

        let mut extras = Vec::new();
        arena.encounter =
            matchup.encounter.as_ref().map(|_| encounter::Compiled::new(&arena, &mut extras));
        arena.powers = matchup.powers.as_ref().map(|_| powers::Compiled::new(&arena, &mut extras));
        arena.extras = extras;
        arena
    }

    pub fn matchup(&self) -> &Matchup {
        &self.matchup
    }

    /// What [`DuelRecord::extras`](crate::DuelRecord::extras) counts.
    pub fn extra_metrics(&self) -> &[ExtraMetric] {
        &self.extras
    }
}
