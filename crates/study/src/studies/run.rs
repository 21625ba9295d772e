//! `run`: each scenario as it stands.

use lancesim_input::Scenario;

use super::baseline::fullest;
use super::precision::StopGroup;
use crate::{Case, NamedMatchup, Precision, Request, Results, Runner, Setup};

/// Fills in a case for each scenario. The results' scenarios give the seeds and duels.
pub fn play_baselines(
    scenarios: &[Scenario],
    runner: &Runner,
    precision: &Precision,
    results: &mut Results,
) {
    let detail = fullest(&results.scenarios, 1);
    let group = |(index, (scenario, setup)): (usize, (&Scenario, &Setup))| {
        let subject = NamedMatchup::new(scenario.name(), scenario.baseline().matchup.clone());
        StopGroup {
            scenario: index,
            requests: vec![Request { detail, ..Request::new(subject, setup.seed, setup.duels) }],
        }
    };
    let groups = scenarios.iter().zip(&results.scenarios).enumerate().map(group).collect();
    let (tallies, stop) = precision.play(runner, groups);
    let cases = results.scenarios.iter().zip(tallies);
    results.cases = cases.map(|(setup, tally)| Case::baseline(setup, tally)).collect();
    results.stop = stop;
}
