//! `sensitivity`: each setting nudged alone, against the baseline on the same dice.

mod keys;
mod nudge;

use lancesim_input::{
    Changes, Diagnostic, KeyValue, Override, Result, Scenario, Warnings, Wildcard,
};
use lancesim_rules::Matchup;
use lancesim_rules::settings::{Key, Role, Value};
use lancesim_sim::tally::Detail;
use rayon::prelude::*;

use super::baseline::{Baseline, fingerprint, set_options, unused};
use super::contrast::ranked_contrasts;
use super::measure::in_option;
use super::sources::Sources;
use crate::{Case, Change, Findings, Results, Runner, Sensitivity, SkipReason, Skipped};

/// A nudge for each setting that one can change a rule with, ready to play.
pub struct SensitivityPlan<'a> {
    scenarios: &'a [Scenario],
    fixed_ai: bool,
    /// For each scenario.
    nudges: Vec<Vec<(Override, Change)>>,
    skipped: Vec<Skipped>,
    pub sources: Sources,
}

impl<'a> SensitivityPlan<'a> {
    /// With no `patterns`, every setting of the mods and the game, and every quirk. `step` is the
    /// first nudge to try, such as `10%`.
    pub fn new(
        scenarios: &'a [Scenario],
        patterns: &[String],
        step: &str,
        fixed_ai: bool,
    ) -> Result<Self> {
        let step = nudge::step(step).map_err(in_option("--step", step))?;
        let (nudges, skipped, sources) = (Vec::new(), Vec::new(), Sources::of_baselines(scenarios));
        let known = sources.warnings.len();
        let mut plan = Self { scenarios, fixed_ai, nudges, skipped, sources };
        for (scenario, keys) in scenarios.iter().zip(keys::chosen(scenarios, patterns)?) {
            let baseline = fingerprint(scenario, &scenario.baseline().matchup, fixed_ai);
            let changes_a_rule =
                |matchup: &Matchup| fingerprint(scenario, matchup, fixed_ai) != baseline;
            let outcomes = keys.par_iter().map(|reading| {
                let mut warnings = Warnings::default();
                (first_nudge(scenario, reading, step, changes_a_rule, &mut warnings), warnings)
            });
            let mut nudges = Vec::new();
            for (reading, (outcome, warnings)) in keys.iter().zip(outcomes.collect::<Vec<_>>()) {
                plan.sources.add_new(warnings);
                match outcome {
                    Ok(nudge) => nudges.push(nudge),
                    Err(reason) => {
                        let (scenario, key) = (scenario.name().to_owned(), reading.name.clone());
                        plan.skipped.push(Skipped { scenario, key, reason });
                    }
                }
            }
            plan.nudges.push(nudges);
        }
        // Of the many settings that a wide pattern takes in, some always have no bearing.
        let is_explained = plan.sources.warnings.len() > known;
        for pattern in patterns.iter().filter(|_| !is_explained) {
            let keys = Wildcard::new(pattern);
            let is_idle = |it: &Skipped| it.reason == SkipReason::SameRules && keys.fits(&it.key);
            let is_played = plan.nudges.iter().flatten().any(|(_, change)| keys.fits(&change.key));
            if !is_played && plan.skipped.iter().any(is_idle) {
                plan.sources.warnings.push(unused(&format!("nudging `{pattern}`"), fixed_ai));
            }
        }
        Ok(plan)
    }

    /// Fills in the cases and findings. The results' scenarios give the seeds and duels.
    pub fn play(&self, runner: &Runner, results: &mut Results) {
        let baselines =
            Baseline::all(self.scenarios, &results.scenarios, self.fixed_ai, Detail::Summary);
        let mut requests = Vec::new();
        for (baseline, nudges) in baselines.iter().zip(&self.nudges) {
            let scenario = &self.scenarios[baseline.index];
            requests.push(baseline.request());
            results.cases.push(Case::baseline(baseline.setup, Default::default()));
            for (set, change) in nudges {
                let (name, set) = (set.to_string(), std::slice::from_ref(set));
                let matchup = || scenario.matchup(set).expect("it was checked");
                requests.push(baseline.paired(baseline.variant(&name, matchup)));
                results.cases.push(Case {
                    changes: vec![change.clone()],
                    replay: baseline.replay(set_options(set)),
                    ..Case::variant(baseline.setup, name, Default::default())
                });
            }
        }
        let tallies = runner.play(&requests);
        results.cases.iter_mut().zip(tallies).for_each(|(case, tally)| case.tally = tally);
        results.findings = Some(Findings::Sensitivity(Sensitivity {
            fixed_ai: self.fixed_ai,
            nudges: ranked_contrasts(&results.cases),
            skipped: self.skipped.clone(),
        }));
    }
}

/// The smallest nudge that changes a rule. The warnings are its own, or else those of the smallest
/// that the scenario takes, since they may tell why none does.
fn first_nudge(
    scenario: &Scenario,
    reading: &KeyValue,
    step: f64,
    changes_a_rule: impl Fn(&Matchup) -> bool,
    warnings: &mut Warnings,
) -> Result<(Override, Change), SkipReason> {
    if Key::named(&reading.name).is_some_and(|key| key.role() == Role::NotModelled) {
        return Err(SkipReason::NotModelled);
    }
    if reading.value == Value::None {
        return Err(SkipReason::Unset);
    }
    let mut hear = |set: &Override| {
        let resolved = scenario.resolve(&Changes::setting([set.clone()]));
        warnings.extend(resolved.into_iter().flat_map(|resolved| resolved.warnings));
    };
    let (mut idle, mut refusal) = (None, None);
    for to in nudge::values(reading, step) {
        let tried = Override::new(&reading.name, &to, "--keys")
            .and_then(|set| Ok((scenario.matchup(std::slice::from_ref(&set))?, set)));
        match tried {
            Ok((matchup, set)) if changes_a_rule(&matchup) => {
                hear(&set);
                let (key, from) = (reading.name.clone(), reading.value.to_string());
                return Ok((set, Change { key, from, to }));
            }
            Ok((_, set)) => idle = idle.or(Some(set)),
            Err(error) => refusal = refusal.or(Some(error)),
        }
    }
    match (idle, refusal) {
        (Some(set), _) => hear(&set),
        (None, Some(error)) => {
            let message = format!("`{}` cannot be nudged: {}", reading.name, error.message());
            warnings
                .push(Diagnostic::warning(message).help("it may matter, though it is not played"));
        }
        (None, None) => {}
    }
    Err(SkipReason::SameRules)
}
