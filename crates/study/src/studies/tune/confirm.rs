//! The search chose its answer for doing well on its own dice, so only other dice can judge it.

use lancesim_sim::tally::Tally;

use super::TunePlan;
use super::goal::Goal;
use super::space::Point;
use crate::studies::baseline::Baseline;
use crate::{Case, Confirmation, GoalOutcome, Request, Runner, Tuning};

/// The duels double from `first` to at least `least`, and on to `most` while a verdict is in doubt.
/// As every confirmation takes the same steps, a second one reuses the first one's duels.
#[derive(Clone, Copy)]
pub(super) struct DuelSteps {
    pub(super) first: u64,
    pub(super) least: u64,
    pub(super) most: u64,
}

/// Puts the verdict into `tuning`, and gives a case for the baseline and the answer in each
/// scenario. It does neither if it is interrupted.
pub(super) fn confirm(
    plan: &TunePlan,
    runner: &Runner,
    baselines: &[Baseline],
    point: &Point,
    steps: DuelSteps,
    tuning: &mut Tuning,
) -> Vec<Case> {
    let seed =
        baselines.iter().map(|baseline| baseline.setup.seed).max().unwrap_or(0).wrapping_add(1);
    let both = |baseline| [Baseline::request(baseline), plan.varied.request(baseline, point)];
    let requests: Vec<_> = baselines.iter().flat_map(both).collect();
    let mut tallies = vec![Tally::default(); requests.len()];
    let (mut played, mut goals) = (0, Vec::new());
    let in_doubt = |goals: &[GoalOutcome]| goals.iter().any(GoalOutcome::is_in_doubt);
    while played < steps.least || (played < steps.most && in_doubt(&goals)) {
        let total = (2 * played).max(steps.first);
        let more = |all| Request { seed, duels: played + 1..total + 1, ..all };
        // The search's forecast is spent; what is left is known.
        runner.expect(0);
        let answers = runner.play(&requests.iter().cloned().map(more).collect::<Vec<_>>());
        if runner.interrupted() {
            return Vec::new();
        }
        tallies.iter_mut().zip(answers).for_each(|(sum, more)| sum.merge(&more));
        played = total;
        let outcome = |goal: &Goal| {
            let [was, is] = [0, 1].map(|side| &tallies[2 * goal.measure.scenario + side]);
            goal.judge(plan.scenario_of(goal), was, is)
        };
        goals = plan.goals.iter().map(outcome).collect();
    }
    tuning.goals = goals;
    tuning.confirmation = Some(Confirmation { seed, duels: played });
    let cases = baselines.iter().zip(tallies.chunks(2)).flat_map(|(baseline, tallies)| {
        let tuned = plan.varied.case(baseline, point, tallies[1].clone());
        let tuned = Case { variant: "tuned".to_owned(), ..tuned };
        // A replay would take the search's seed.
        let cases = [Case::baseline(baseline.setup, tallies[0].clone()), tuned];
        cases.map(|case| Case { replay: None, ..case })
    });
    cases.collect()
}
