//! `tune`: searches for the values that meet some goals, then confirms them on fresh dice.

mod aim;
mod goal;
mod ledger;
mod nearby;
mod search;
mod space;
mod target;

use lancesim_input::{Diagnostic, Override, Result, Scenario};
use lancesim_rules::Ruleset;
use lancesim_sim::tally::{Detail, Tally};

use super::stage::{Stage, fingerprint};
use super::values::Values;
use super::varied::{Checked, Varied};
use crate::{
    Case, Confirmation, Estimate, Findings, GoalOutcome, Request, Results, Runner, Trial, TunedKey,
    Tuning,
};
use goal::Goal;
use ledger::Ledger;
use search::{Candidate, search};
use space::{Point, Rules, Space};

const MOST_KEYS: usize = 6;
/// While a verdict is in doubt, the confirmation goes on to these multiples of the duels.
const CONFIRMATION: [u64; 3] = [1, 2, 4];
/// About how many times the duels of one candidate a whole search plays for each key.
const EFFORT: u64 = 6;

/// Checked keys and goals, ready to search.
pub struct TunePlan<'a> {
    varied: Varied<'a>,
    goals: Vec<Goal>,
    fixed_ai: bool,
    checked: Checked,
}

impl<'a> TunePlan<'a> {
    /// From options that read `KEY=LOW..HIGH` and `[SCENARIO:]LANCE.METRIC=VALUE`.
    pub fn new(
        scenarios: &'a [Scenario],
        vary: &[String],
        goals: &[String],
        fixed_ai: bool,
    ) -> Result<Self> {
        if !(1..=MOST_KEYS).contains(&vary.len()) || goals.is_empty() {
            let message = format!("tune needs a goal, and from 1 to {MOST_KEYS} keys to vary");
            return Err(Diagnostic::error(message)
                .help("`lancesim sensitivity` shows which keys matter most"));
        }
        let varied = Varied::new(vary, scenarios, Values::fine_steps)?;
        let goals = goals.iter().map(|text| Goal::parse(text, scenarios));
        let goals: Vec<_> = goals.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        let mut checked = varied.check()?;
        checked.warnings.extend(goals.iter().filter_map(Goal::warning));
        checked.warnings.extend(not_for_the_game(scenarios));
        let plan = Self { varied, goals, fixed_ai, checked };
        let mut space = plan.space();
        if space.first_points().0.iter().all(|point| space.rules(point).is_none()) {
            // The ends of the ranges are among those points.
            (0..scenarios.len())
                .try_for_each(|s| plan.varied.matchup(s, &vec![0; vary.len()]).map(drop))?;
        }
        drop(space);
        Ok(plan)
    }

    pub fn checked(&self) -> &Checked {
        &self.checked
    }

    /// Each key at its first value, for trying an export before there is an answer.
    pub fn example(&self) -> Result<Vec<Override>> {
        self.varied.overrides(&vec![0; self.varied.axes.len()])
    }

    /// Fills in the cases and findings, and gives the answer if it was confirmed, whether met or
    /// not. The results' scenarios give the seeds, and the most duels for one candidate.
    pub fn play(&self, runner: &Runner, results: &mut Results) -> Option<Vec<Override>> {
        let setups = results.scenarios.clone();
        let stages = |detail| Stage::all(self.varied.scenarios, &setups, self.fixed_ai, detail);
        let detail = self.goals.iter().map(|goal| goal.measure.detail()).max()?;
        let duels = results.scenarios.iter().map(|setup| setup.duels).max()?;
        let scenarios = results.scenarios.len() as u64;
        runner.expect(duels * scenarios * (EFFORT * self.varied.axes.len() as u64 + 2));

        let searching = stages(detail);
        let mut ledger = Ledger::new(self, runner, &searching);
        let relative = self.goals.iter().any(Goal::is_relative);
        let baseline = ledger.baseline(if relative { duels } else { duels.div_ceil(64) })?;
        let aims = self.goals.iter().zip(&baseline).map(|(goal, was)| goal.aim(was.value));
        let (aims, mut space) = (aims.collect::<Vec<_>>(), self.space());
        let found =
            search(&mut space, &aims, duels, &mut |points, duels| ledger.measure(points, duels));
        let best = found.candidates.first()?;
        let mut tuning = Tuning {
            fixed_ai: self.fixed_ai,
            keys: self.tuned_keys(&mut space, &best.point),
            goals: self.outcomes(&baseline, &best.estimates),
            trials: self.trials(&found.candidates),
            exhaustive: found.exhaustive,
            search_duels: ledger.duels(),
            confirmation: None,
            exported: Vec::new(),
        };

        runner.expect(ledger.duels() + 2 * duels * scenarios);
        let cases = self.confirm(runner, &stages(Detail::Full), &best.point, duels, &mut tuning);
        let answer = tuning.confirmation.and_then(|_| self.varied.overrides(&best.point).ok());
        results.cases = cases;
        results.findings = Some(Findings::Tune(tuning));
        answer
    }

    /// The search chose its answer for doing well on its own dice, so only other dice can judge it.
    /// Gives a case for the baseline and the answer in each scenario, unless interrupted.
    fn confirm(
        &self,
        runner: &Runner,
        stages: &[Stage],
        point: &Point,
        duels: u64,
        tuning: &mut Tuning,
    ) -> Vec<Case> {
        let seed = stages.iter().map(|stage| stage.setup.seed).max().unwrap_or(0).wrapping_add(1);
        let both = |stage| [Stage::baseline(stage), self.varied.request(stage, point)];
        let requests: Vec<_> = stages.iter().flat_map(both).collect();
        let mut tallies = vec![Tally::default(); requests.len()];
        let (mut played, mut goals) = (0, Vec::new());
        for total in CONFIRMATION.map(|times| times * duels) {
            let more = |all| Request { seed, duels: played + 1..total + 1, ..all };
            let answers = runner.play(&requests.iter().cloned().map(more).collect::<Vec<_>>());
            if runner.interrupted() {
                return Vec::new();
            }
            tallies.iter_mut().zip(answers).for_each(|(sum, more)| sum.merge(&more));
            played = total;
            let estimates = |side: usize| -> Vec<_> {
                let tally = |goal: &Goal| &tallies[2 * goal.measure.scenario + side];
                self.goals.iter().map(|goal| goal.estimate(tally(goal))).collect()
            };
            goals = self.outcomes(&estimates(0), &estimates(1));
            if !goals.iter().any(GoalOutcome::is_in_doubt) {
                break;
            }
        }
        tuning.goals = goals;
        tuning.confirmation = Some(Confirmation { seed, duels: played });
        let cases = stages.iter().zip(tallies.chunks(2)).flat_map(|(stage, tallies)| {
            let tuned = self.varied.case(stage, point, tallies[1].clone());
            let tuned = Case { variant: "tuned".to_owned(), ..tuned };
            // A replay would take the search's seed.
            [Case::baseline(stage.setup, tallies[0].clone()), tuned]
                .map(|case| Case { replay: None, ..case })
        });
        cases.collect()
    }

    fn space(&self) -> Space<'_> {
        let values = self.varied.axes.iter().map(|axis| axis.values.as_slice());
        Space::new(values, |point| self.rules(point))
    }

    /// None if the values cannot go together.
    fn rules(&self, point: &Point) -> Option<Rules> {
        let rules = |(index, scenario)| {
            Some(fingerprint(scenario, &self.varied.matchup(index, point).ok()?, self.fixed_ai))
        };
        self.varied.scenarios.iter().enumerate().map(rules).collect()
    }

    fn baseline_rules(&self) -> Rules {
        let rules = |one: &Scenario| fingerprint(one, &one.baseline().matchup, self.fixed_ai);
        self.varied.scenarios.iter().map(rules).collect()
    }

    fn has_goal(&self, scenario: usize) -> bool {
        self.goals.iter().any(|goal| goal.measure.scenario == scenario)
    }

    fn outcomes(&self, baseline: &[Estimate], tuned: &[Estimate]) -> Vec<GoalOutcome> {
        let outcome = |(index, goal): (usize, &Goal)| {
            let scenario = self.varied.scenarios[goal.measure.scenario].name();
            goal.outcome(scenario, baseline[index], tuned[index])
        };
        self.goals.iter().enumerate().map(outcome).collect()
    }

    fn tuned_keys(&self, space: &mut Space, point: &Point) -> Vec<TunedKey> {
        let tuned = |key: usize| {
            let (axis, plateau) = (&self.varied.axes[key], space.plateau(point, key));
            let value = |index: usize| axis.values[index].clone();
            TunedKey {
                key: axis.key.clone(),
                baseline: self.varied.before[0][key].clone(),
                value: value(point[key]),
                same_rules: [*plateau.start(), *plateau.end()].map(value),
                searched: [0, axis.values.len() - 1].map(value),
            }
        };
        (0..point.len()).map(tuned).collect()
    }

    fn trials(&self, candidates: &[Candidate]) -> Vec<Trial> {
        let mut candidates: Vec<_> = candidates.iter().collect();
        candidates.sort_by_key(|candidate| &candidate.point);
        let trial = |candidate: &Candidate| Trial {
            values: self.varied.values(&candidate.point),
            duels: candidate.duels,
            estimates: candidate.estimates.clone(),
        };
        candidates.into_iter().map(trial).collect()
    }
}

/// The manuals' rules are the default, and someone who tunes under them may not know it.
fn not_for_the_game(scenarios: &[Scenario]) -> Option<Diagnostic> {
    let by_default = scenarios.iter().map(Scenario::baseline).any(|baseline| {
        baseline.ruleset_is_default && baseline.matchup.settings.ruleset == Ruleset::Documented
    });
    by_default.then(|| {
        Diagnostic::warning("the answer is not for the game: it follows the mods' manuals")
            .help("the mods' code differs; give your mod.json with --mod, or --ruleset shipped")
    })
}
