//! `run`: each scenario as it stands.

use lancesim_input::Scenario;

use super::precision::Cohort;
use crate::{Case, Precision, Request, Results, Runner, Setup, Subject};

/// Fills in a case for each scenario. The results' scenarios give the seeds and duels.
pub fn play_baselines(
    scenarios: &[Scenario],
    runner: &Runner,
    precision: &Precision,
    results: &mut Results,
) {
    let cohort = |(index, (scenario, setup)): (usize, (&Scenario, &Setup))| {
        let subject = Subject::new(scenario.name(), scenario.baseline().matchup.clone());
        Cohort { scenario: index, requests: vec![Request::new(subject, setup.seed, setup.duels)] }
    };
    let cohorts = scenarios.iter().zip(&results.scenarios).enumerate().map(cohort).collect();
    let (tallies, stop) = precision.play(runner, cohorts);
    let cases = results.scenarios.iter().zip(tallies);
    results.cases = cases.map(|(setup, tally)| Case::baseline(setup, tally)).collect();
    results.stop = stop;
}
