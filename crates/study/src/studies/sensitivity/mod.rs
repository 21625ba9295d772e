//! `sensitivity`: each setting nudged alone, against the baseline on the same dice.

mod keys;
mod nudge;

use lancesim_input::{Override, Result, Scenario};
use lancesim_rules::settings::{Key, Role, Value};
use lancesim_sim::tally::Detail;
use rayon::prelude::*;

use super::contrast::ranked_contrasts;
use super::measure::in_option;
use super::stage::{Stage, fingerprint, set_options};
use crate::{Case, Change, Findings, Results, Runner, Sensitivity, SkipReason, Skipped};

/// A nudge for each setting that one can change a rule with, ready to play.
pub struct SensitivityPlan<'a> {
    scenarios: &'a [Scenario],
    fixed_ai: bool,
    /// For each scenario.
    nudges: Vec<Vec<(Override, Change)>>,
    skipped: Vec<Skipped>,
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
        let mut plan = Self { scenarios, fixed_ai, nudges: Vec::new(), skipped: Vec::new() };
        for (scenario, keys) in scenarios.iter().zip(keys::chosen(scenarios, patterns)?) {
            let baseline = fingerprint(scenario, &scenario.baseline().matchup, fixed_ai);
            let changes_a_rule = |set: &Override| {
                let matchup = scenario.matchup(std::slice::from_ref(set));
                matchup.is_ok_and(|matchup| fingerprint(scenario, &matchup, fixed_ai) != baseline)
            };
            let outcomes = keys.into_par_iter().map(|reading| {
                let skipped = |reason| {
                    let (scenario, key) = (scenario.name().to_owned(), reading.name.clone());
                    Skipped { scenario, key, reason }
                };
                if Key::named(&reading.name).is_some_and(|key| key.role() == Role::NotModelled) {
                    return Err(skipped(SkipReason::NotModelled));
                }
                if reading.value == Value::None {
                    return Err(skipped(SkipReason::Unset));
                }
                let nudged = nudge::values(&reading, step).into_iter().find_map(|to| {
                    let set = Override::new(&reading.name, &to, "--keys").ok();
                    let (key, from) = (reading.name.clone(), reading.value.to_string());
                    Some((set.filter(changes_a_rule)?, Change { key, from, to }))
                });
                nudged.ok_or_else(|| skipped(SkipReason::SameRules))
            });
            let mut nudges = Vec::new();
            for outcome in outcomes.collect::<Vec<_>>() {
                match outcome {
                    Ok(nudge) => nudges.push(nudge),
                    Err(skipped) => plan.skipped.push(skipped),
                }
            }
            plan.nudges.push(nudges);
        }
        Ok(plan)
    }

    /// Fills in the cases and findings. The results' scenarios give the seeds and duels.
    pub fn play(&self, runner: &Runner, results: &mut Results) {
        let stages = Stage::all(self.scenarios, &results.scenarios, self.fixed_ai, Detail::Summary);
        let mut requests = Vec::new();
        for (stage, nudges) in stages.iter().zip(&self.nudges) {
            let scenario = &self.scenarios[stage.index];
            requests.push(stage.baseline());
            results.cases.push(Case::baseline(stage.setup, Default::default()));
            for (set, change) in nudges {
                let (name, set) = (set.to_string(), std::slice::from_ref(set));
                let matchup = || scenario.matchup(set).expect("it was checked");
                requests.push(stage.paired(stage.variant(&name, matchup)));
                results.cases.push(Case {
                    changes: vec![change.clone()],
                    replay: stage.replay(set_options(set)),
                    ..Case::variant(stage.setup, name, Default::default())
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
