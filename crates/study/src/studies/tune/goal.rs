//! `--goal SCENARIO:LANCE.METRIC=VALUE`.

use lancesim_input::{Diagnostic, Result, Scenario};
use lancesim_sim::tally::Tally;

use super::band::GoalBand;
use super::target::Target;
use crate::studies::measure::{Measure, in_option};
use crate::{Estimate, Estimates, GoalFlaw, GoalOutcome, mostly_timed_out};

pub(super) struct Goal {
    pub(super) measure: Measure,
    target: Target,
    label: String,
}

impl Goal {
    /// One that names no scenario is a goal in each that has its lance.
    pub(super) fn parse(text: &str, scenarios: &[Scenario]) -> Result<Vec<Self>> {
        let goals = || {
            let (name, target) = text.rsplit_once('=').ok_or_else(|| {
                Diagnostic::error("there is no `=`")
                    .help("write LANCE.METRIC=VALUE, as in Lights.score=0.5 or '*.shutdowns=0.5x'")
            })?;
            if name.trim_end().ends_with(['<', '>']) {
                return Err(Diagnostic::error("a goal is a value or a band")
                    .help("for at most 0.1, write =0..0.1; for a rate of at least 0.6, =0.6..1"));
            }
            let goal = |measure: Measure| {
                let target = Target::parse(target, measure.share)?;
                Ok(Self {
                    label: format!("{}={target}", measure.label(scenarios)),
                    measure,
                    target,
                })
            };
            Measure::find(name, scenarios)?.into_iter().map(goal).collect()
        };
        goals().map_err(in_option("--goal", text))
    }

    /// For a goal that no values could meet, because of how it is written.
    pub(super) fn warning(&self) -> Option<Diagnostic> {
        let above_one = self.measure.share && self.goal_band(0.0).band[0] > 1.0;
        above_one.then(|| {
            Diagnostic::warning(format!(
                "`{}` cannot be met, as no rate or score is over 1",
                self.label
            ))
            .help("for a percentage, add its sign: 55%")
        })
    }

    pub(super) fn is_relative(&self) -> bool {
        self.target.is_relative()
    }

    pub(super) fn goal_band(&self, baseline: f64) -> GoalBand {
        self.target.goal_band(baseline, self.measure.share)
    }

    /// From a tally of its scenario. A ratio whose base never came up, such as hits for each shot
    /// with none fired, counts as 0.
    pub(super) fn estimate(&self, tally: &Tally) -> Estimate {
        let row = self.measure.row(tally);
        row.and_then(|row| row.estimate(&self.measure.metric)).unwrap_or_default()
    }

    /// As [`estimate`](Self::estimate), but a score that is mostly time-outs gives way to that of
    /// the other duels, or to 0 if there are none. Otherwise a stalemate would pass for an even fight.
    pub(super) fn decisive_estimate(&self, tally: &Tally) -> Estimate {
        let estimate = self.estimate(tally);
        match mostly_timed_out(tally).filter(|_| self.measure.metric == "score") {
            None => estimate,
            Some(1.0..) => Estimate::default(),
            Some(share) => {
                let score = ((estimate.value - share / 2.0) / (1.0 - share)).clamp(0.0, 1.0);
                Estimate::wilson(score, (1.0 - share) * tally.duels() as f64)
            }
        }
    }

    /// `decisive` is the [`decisive_estimate`](Self::decisive_estimate) of the duels of `tuned`.
    pub(super) fn outcome(
        &self,
        scenario: &str,
        baseline: Estimate,
        tuned: Estimate,
        decisive: Estimate,
    ) -> GoalOutcome {
        let goal_band = self.goal_band(baseline.value);
        let mut outcome = GoalOutcome {
            goal: self.label.clone(),
            scenario: scenario.to_owned(),
            lance: self.measure.lance.clone(),
            metric: self.measure.metric.clone(),
            target: goal_band.target,
            band: goal_band.band,
            baseline,
            estimate: tuned,
            met: goal_band.is_met(tuned.value),
            flaw: None,
        };
        let is_too_rare = (self.is_relative() && baseline.is_of_few_events())
            || (outcome.met && outcome.is_in_doubt() && tuned.is_of_few_events());
        if is_too_rare {
            outcome.flaw = Some(GoalFlaw::TooRare);
        } else if outcome.met && !goal_band.is_met(decisive.value) {
            outcome.flaw = Some(GoalFlaw::TimedOut);
        }
        outcome.met &= outcome.flaw.is_none();
        outcome
    }
}
