//! `--goal SCENARIO:LANCE.METRIC@STYLE=VALUE`.

use lancesim_input::suggest::either;
use lancesim_input::{Diagnostic, Result, Scenario};
use lancesim_rules::{Named, Style};
use lancesim_sim::Arena;
use lancesim_sim::tally::{Detail, Metric, Tally};

use super::band::GoalBand;
use super::target::Target;
use crate::studies::measure::{Measure, in_option};
use crate::{Estimate, Estimates, GoalFlaw, GoalOutcome, mostly_timed_out};

#[derive(Clone)]
pub(super) struct Goal {
    pub(super) measure: Measure,
    /// The style whose duels count, if not all do.
    pub(super) style: Option<Style>,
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
            let (measures, style) = find(name, scenarios)?;
            let of_style = style.map(|style| format!("@{style}")).unwrap_or_default();
            let goal = |measure: Measure| {
                style.map_or(Ok(()), |style| check_played(style, &scenarios[measure.scenario]))?;
                let target = Target::parse(target, measure.share)?;
                Ok(Self {
                    label: format!("{}{of_style}={target}", measure.label(scenarios)),
                    measure,
                    style,
                    target,
                })
            };
            measures.into_iter().map(goal).collect()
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

    /// The least that a tally must keep to judge it.
    pub(super) fn detail(&self) -> Detail {
        match self.style {
            None => self.measure.detail(),
            Some(_) if Metric::BY_STYLE.contains(&self.measure.metric.as_str()) => Detail::Lances,
            Some(_) => Detail::Listed,
        }
    }

    pub(super) fn is_relative(&self) -> bool {
        self.target.is_relative()
    }

    pub(super) fn goal_band(&self, baseline: f64) -> GoalBand {
        self.target.goal_band(baseline, self.measure.share)
    }

    /// From a tally of its scenario. A ratio whose base never came up, such as hits for each shot
    /// with none fired, counts as 0.
    fn estimate(&self, tally: &Tally) -> Estimate {
        let row = tally.of_style(self.style).and_then(|tally| self.measure.row(tally));
        row.and_then(|row| row.estimate(&self.measure.metric)).unwrap_or_default()
    }

    /// As [`estimate`](Self::estimate), but a score that is mostly time-outs gives way to that of
    /// the other duels, or to 0 if there are none. Otherwise a stalemate would pass for an even fight.
    pub(super) fn decisive_estimate(&self, tally: &Tally) -> Estimate {
        let estimate = self.estimate(tally);
        let Some(tally) = tally.of_style(self.style) else { return estimate };
        match mostly_timed_out(tally).filter(|_| self.measure.metric == "score") {
            None => estimate,
            Some(1.0..) => Estimate::default(),
            Some(share) => {
                let score = ((estimate.value - share / 2.0) / (1.0 - share)).clamp(0.0, 1.0);
                Estimate::wilson(score, (1.0 - share) * tally.duels() as f64)
            }
        }
    }

    /// From the tallies of the baseline and of the answer.
    pub(super) fn judge(&self, scenario: &str, was: &Tally, is: &Tally) -> GoalOutcome {
        let under = |style| {
            let goal = Self { style, ..self.clone() };
            goal.outcome(
                scenario,
                goal.estimate(was),
                goal.estimate(is),
                goal.decisive_estimate(is),
            )
        };
        let styles = is.styles().map(|(style, _)| Some(style));
        let by_style = styles.filter(|&style| was.of_style(style).is_some()).map(under).collect();
        let outcome = GoalOutcome { by_style, ..under(self.style) };
        match is.of_style(self.style) {
            Some(_) => outcome,
            None => GoalOutcome { met: false, flaw: Some(GoalFlaw::TooRare), ..outcome },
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
            style: self.style,
            target: goal_band.target,
            band: goal_band.band,
            baseline,
            estimate: tuned,
            met: goal_band.is_met(tuned.value),
            flaw: None,
            by_style: Vec::new(),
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

/// Reads what stands before the `=`. An `@` can also be part of a scenario's, a lance's or an
/// objective's name.
fn find(text: &str, scenarios: &[Scenario]) -> Result<(Vec<Measure>, Option<Style>)> {
    match (Measure::find(text, scenarios), text.rsplit_once('@')) {
        (Err(_), Some((name, style))) if !style.contains(['.', ':']) => {
            let unknown = || {
                Diagnostic::error(format!("`{style}` is not a style that a duel is played in"))
                    .help(format!(
                        "name {}, or leave the `@` out for all duels",
                        either(Style::ALL.iter().map(|style| style.name()))
                    ))
            };
            let style = Style::named(style.trim()).ok_or_else(unknown)?;
            Ok((Measure::find(name, scenarios)?, Some(style)))
        }
        (found, _) => Ok((found?, None)),
    }
}

fn check_played(style: Style, scenario: &Scenario) -> Result<()> {
    let cause = match Arena::new(&scenario.baseline().matchup).style() {
        Some(all) if all.fixed().is_none_or(|only| only == style) => return Ok(()),
        Some(only) => format!("every unit's doctrine.style is {only}"),
        None => "each unit keeps to its own doctrine.style, and they differ".to_owned(),
    };
    let name = scenario.name();
    Err(Diagnostic::error(format!("`{name}` plays no duel in the {style} style: {cause}"))
        .help(format!("leave out `@{style}`, or add --set \"lance.*.doctrine.style=mixed\"")))
}
