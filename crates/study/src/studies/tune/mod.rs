//! `tune`: searches for the values that meet some goals, then confirms them on fresh dice.

mod band;
mod confirm;
mod goal;
mod nearby;
mod search;
mod space;
mod target;
mod trials;

use lancesim_input::{Diagnostic, Override, Result, Scenario};
use lancesim_rules::{Bout, Named, Ruleset};

use super::baseline::{Baseline, fingerprint, fullest};
use super::sources::Sources;
use super::values::Values;
use super::varied::Varied;
use crate::{Findings, Results, Runner, Trial, TunedKey, Tuning};
use confirm::{DuelSteps, confirm};
use goal::Goal;
use search::{Candidate, search};
use space::{Point, Rules, Space};
use trials::TrialTallies;

const MOST_KEYS: usize = 6;
/// A near miss may be the search's own noise, so it is made again with these multiples of the duels.
const ATTEMPTS: [u64; 3] = [1, 4, 16];
/// While a verdict is in doubt, the confirmation goes on to this many times the search's duels.
const DOUBT: u64 = 4;
/// About how many times the duels of one candidate a whole search plays for each key.
const EFFORT: u64 = 6;

/// Checked keys and goals, ready to search.
pub struct TunePlan<'a> {
    varied: Varied<'a>,
    goals: Vec<Goal>,
    fixed_ai: bool,
    pub sources: Sources,
}

impl<'a> TunePlan<'a> {
    /// From options that read `KEY=LOW..HIGH` and `[SCENARIO:]LANCE.METRIC[@STYLE]=VALUE`.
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
        let mut sources = varied.check(fixed_ai)?;
        let mut of_a_style = goals.iter().filter(|goal| goal.style.is_some());
        if let Some(key) = of_a_style.find_map(|goal| varied.key_of_style(goal.measure.scenario)) {
            let message =
                format!("a goal cannot name a style while `{key}` varies the style of play");
            return Err(Diagnostic::error(message)
                .help("leave the style out of the goal, or out of --vary"));
        }
        sources.warnings.extend(goals.iter().filter_map(Goal::warning));
        sources.warnings.extend(not_for_the_game(scenarios));
        let plan = Self { varied, goals, fixed_ai, sources };
        let mut space = plan.space(|| false);
        if space.first_points().0.iter().all(|point| space.rules(point).is_none()) {
            // The ends of the ranges are among those points.
            (0..scenarios.len())
                .try_for_each(|s| plan.varied.matchup(s, &vec![0; vary.len()]).map(drop))?;
        }
        drop(space);
        Ok(plan)
    }

    /// Each key at its first value, for trying an export before there is an answer.
    pub fn example(&self) -> Result<Vec<Override>> {
        self.varied.overrides(&vec![0; self.varied.axes.len()])
    }

    /// Fills in the cases and findings, and gives the answer if it was confirmed, whether met or
    /// not. The results' scenarios give the seeds, and the duels for a finalist of the search.
    pub fn play(&self, runner: &Runner, results: &mut Results) -> Option<Vec<Override>> {
        let setups = results.scenarios.clone();
        let baselines =
            |detail| Baseline::all(self.varied.scenarios, &setups, self.fixed_ai, detail);
        let searching = baselines(self.goals.iter().map(Goal::detail).max()?);
        let confirming = baselines(fullest(&setups, 2));
        let asked = setups.iter().map(|setup| setup.duels).max()?;
        let mut tallies = TrialTallies::new(self, runner, &searching);
        let mut space = self.space(|| runner.must_stop());
        let mut answer = None;
        for duels in ATTEMPTS.map(|times| times * asked) {
            let forecast = duels * setups.len() as u64 * (EFFORT * space.keys() as u64 + 2);
            runner.expect(runner.progress().played + runner.progress().recalled + forecast);
            let Some((point, mut tuning)) = self.search(&mut tallies, &mut space, duels) else {
                break;
            };
            let hopeful = tuning.goals.iter().all(|goal| goal.met || goal.is_in_doubt());
            let most = (DOUBT * duels).min(ATTEMPTS[ATTEMPTS.len() - 1] * asked);
            let steps = DuelSteps { first: asked, least: duels, most };
            results.cases = confirm(self, runner, &confirming, &point, steps, &mut tuning);
            answer = tuning.confirmation.map(|_| point);
            let is_final = tuning.is_met() || !hopeful || answer.is_none();
            results.findings = Some(Findings::Tune(tuning));
            if is_final {
                break;
            }
        }
        self.varied.overrides(&answer?).ok()
    }

    /// The best point, with what the search's own duels say. None if it was interrupted at once.
    fn search(
        &self,
        tallies: &mut TrialTallies,
        space: &mut Space,
        duels: u64,
    ) -> Option<(Point, Tuning)> {
        let relative = self.goals.iter().any(Goal::is_relative);
        let baseline = tallies.baseline(if relative { duels } else { duels.div_ceil(64) })?;
        let goals = self.goals.iter().zip(&baseline).map(|(goal, was)| goal.goal_band(was.value));
        let goals: Vec<_> = goals.collect();
        let found =
            search(space, &goals, duels, &mut |points, duels| tallies.measure(points, duels));
        let best = found.candidates.first()?;
        let goals = self.goals.iter().zip(baseline).zip(&best.estimates);
        let goals =
            goals.map(|((goal, was), &is)| goal.outcome(self.scenario_of(goal), was, is, is));
        let tuning = Tuning {
            fixed_ai: self.fixed_ai,
            keys: self.tuned_keys(space, &best.point),
            goals: goals.collect(),
            trials: self.trials(&found.candidates),
            exhaustive: found.exhaustive,
            search_duels: tallies.duels(),
            confirmation: None,
            exported: Vec::new(),
            lines: Default::default(),
        };
        Some((best.point.clone(), tuning))
    }

    /// Once it must stop, no point is worth the time that its rules take to tell.
    fn space<'s>(&'s self, must_stop: impl Fn() -> bool + 's) -> Space<'s> {
        let values = self.varied.axes.iter().map(|axis| axis.values.as_slice());
        Space::new(values, move |point| if must_stop() { None } else { self.rules(point) })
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

    fn scenario_of(&self, goal: &Goal) -> &str {
        self.varied.scenarios[goal.measure.scenario].name()
    }

    fn tuned_keys(&self, space: &mut Space, point: &Point) -> Vec<TunedKey> {
        let tuned = |key: usize| {
            let (axis, plateau) = (&self.varied.axes[key], space.same_rules(point, key));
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

/// Has each population play only the bouts that the goals name, if any, so that those get more.
pub fn narrow_bouts(scenarios: &mut [Scenario], goals: &[String]) -> Result<()> {
    let is_named = |bout: &&Bout| goals.iter().any(|it| it.to_lowercase().contains(bout.name()));
    let named = Vec::from_iter(Bout::ALL.iter().filter(is_named).map(|bout| bout.name()));
    let bouts = Override::new("population.bouts", &format!("{named:?}"), "--goal")?;
    let is_narrowed =
        |it: &&mut Scenario| !named.is_empty() && it.baseline().matchup.population.is_some();
    let mut populations = scenarios.iter_mut().filter(is_narrowed);
    populations.try_for_each(|scenario| scenario.set(vec![bouts.clone()]))
}
