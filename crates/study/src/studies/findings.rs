//! What each study found, as plain data that `run.json` stores and reports are made from.

use std::collections::BTreeMap;

use lancesim_rules::{Bout, Named, Style};
use serde::{Deserialize, Serialize};

use crate::estimate::{Z, p_value};
use crate::{Change, Estimate, Review, Survey, Trend};

pub(super) const SIGNIFICANCE: f64 = 0.05;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Findings {
    Compare(Comparison),
    Sweep(Sweep),
    Sensitivity(Sensitivity),
    Tune(Tuning),
    Matrix(Matrix),
    Survey(Survey),
    Review(Box<Review>),
}

/// The bout whose score a metric is.
pub fn bout_of(metric: &str) -> Option<Bout> {
    Bout::named(metric.strip_suffix(".score")?)
}

/// One metric in a variant, less the same in the baseline, duel by duel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DifferenceRow {
    /// None for the whole duel.
    pub lance: Option<String>,
    pub unit: Option<String>,
    pub metric: String,
    /// Of a unit in a drawn lance, those in which it took the field.
    pub duels: u64,
    pub baseline: f64,
    pub difference: Estimate,
    /// Holm's, over the lances' `score`, `shutdowns`, `ammo_explosions` and `knockdowns` in
    /// every variant. No other metric has one.
    pub p_adjusted: Option<f64>,
}

impl DifferenceRow {
    /// Whether luck is an unlikely cause: by the adjusted p-value, or else by the interval.
    pub fn is_measurable(&self) -> bool {
        let Estimate { low, high, .. } = self.difference;
        self.p_adjusted.map_or(low > 0.0 || high < 0.0, |p| p < SIGNIFICANCE)
    }

    /// As [`Self::is_measurable`], where a row without a p-value is one of this many.
    pub fn is_measurable_among(&self, tests: usize) -> bool {
        let p = || p_value(self.difference.value, self.difference.margin() / Z) * tests as f64;
        self.p_adjusted.unwrap_or_else(p) < SIGNIFICANCE
    }

    /// If its interval leaves out 0 and yet it is not measurable among this many tests: the duels
    /// that would show a difference of its size four times in five, to two digits.
    pub fn duels_to_settle(&self, tests: usize) -> Option<u64> {
        /// The point of the normal distribution that a fifth of it lies above.
        const FOUR_IN_FIVE: f64 = 0.841_6;
        let Estimate { value, low, high } = self.difference;
        let errors = Z * value.abs() / self.difference.margin();
        let is_enough = |times: &f64| {
            p_value(errors * times.sqrt() - FOUR_IN_FIVE, 1.0) * (tests as f64) < SIGNIFICANCE
        };
        let mut multiples = (10..1000).map(|tenths| f64::from(tenths) / 10.0);
        let times = multiples
            .find(is_enough)
            .filter(|_| (low > 0.0 || high < 0.0) && !self.is_measurable())?;
        let duels = (self.duels as f64 * times) as u64;
        Some(duels.next_multiple_of(10_u64.pow(duels.max(10).ilog10() - 1)))
    }

    /// Whether the event could have doubled or vanished without that being measurable.
    pub fn is_too_rare(&self) -> bool {
        !self.is_measurable() && self.difference.margin() >= self.baseline
    }
}

/// One variant against its scenario's baseline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contrast {
    pub scenario: String,
    pub variant: String,
    pub changes: Vec<Change>,
    /// The changes alter no rule that this matchup uses, so every difference is exactly 0.
    pub same_rules: bool,
    pub duels: u64,
    /// How many times more duels two independent runs would need to measure the difference in the
    /// `win_rate` as well, for the first lance in whose wins that difference varied, if any did.
    pub pairing_gain: Option<f64>,
    pub differences: Vec<DifferenceRow>,
}

impl Contrast {
    /// Whether the duels gave the baseline's very figures, so that nothing was measured.
    pub fn played_alike(&self) -> bool {
        self.duels > 0 && self.differences.iter().all(|row| row.difference.value == 0.0)
    }

    /// The difference in a metric of a lance, or of the whole duel.
    pub fn difference(&self, lance: Option<&str>, metric: &str) -> Option<&DifferenceRow> {
        self.differences
            .iter()
            .find(|row| row.lance.as_deref() == lance && row.unit.is_none() && row.metric == metric)
    }

    /// The difference in the first lance's score. A population's lances are alike, so there it is
    /// the largest difference in a bout.
    pub fn score(&self) -> Option<&DifferenceRow> {
        let size = |row: &DifferenceRow| row.difference.value.abs();
        let bouts = self.differences.iter().filter(|row| bout_of(&row.metric).is_some());
        let largest = bouts.min_by(|a, b| size(b).total_cmp(&size(a)));
        largest.or_else(|| self.differences.iter().find(|row| row.metric == "score"))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub fixed_ai: bool,
    pub contrasts: Vec<Contrast>,
}

/// The grid of a sweep. The results have a case for each point of each scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sweep {
    pub fixed_ai: bool,
    pub axes: Vec<Axis>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    pub key: String,
    pub values: Vec<String>,
}

impl Sweep {
    /// Points in each scenario.
    pub fn points(&self) -> usize {
        self.axes.iter().map(|axis| axis.values.len()).product()
    }

    /// The value of each key in the case with this index. Cases run through one scenario's points
    /// before the next one's, and the last key changes fastest.
    pub fn values(&self, case: usize) -> Vec<&str> {
        let indices = self.axes.iter().zip(self.indices(case));
        indices.map(|(axis, index)| axis.values[index].as_str()).collect()
    }

    /// Where each of [`values`](Self::values) stands in its axis.
    pub(crate) fn indices(&self, case: usize) -> impl Iterator<Item = usize> {
        self.axes.iter().scan(self.points(), move |stride, axis| {
            *stride /= axis.values.len();
            Some(case / *stride % axis.values.len())
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sensitivity {
    pub fixed_ai: bool,
    /// Each has one change, and differences for lances and the whole duel. Within a scenario, the
    /// largest effect on the score comes first.
    pub nudges: Vec<Contrast>,
    pub skipped: Vec<Skipped>,
}

/// A setting that was not played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skipped {
    pub scenario: String,
    pub key: String,
    pub reason: SkipReason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SkipReason {
    /// No nudge changed a rule that the matchup uses.
    SameRules,
    /// It is optional and off, so there is no value to nudge.
    Unset,
    /// It acts in the game, but not here.
    NotModelled,
}

impl Sensitivity {
    /// A scenario's nudges by their effect on the [score](Contrast::score) or on a metric of the
    /// whole duel, largest first.
    pub fn ranked(&self, scenario: &str, metric: &str) -> Vec<(&Change, &DifferenceRow)> {
        let nudges = self.nudges.iter().filter(|nudge| nudge.scenario == scenario);
        let mut ranked: Vec<_> = nudges
            .filter_map(|nudge| {
                let effect =
                    if metric == "score" { nudge.score() } else { nudge.difference(None, metric) };
                nudge.changes.first().zip(effect)
            })
            .collect();
        ranked.sort_by(|a, b| b.1.difference.value.abs().total_cmp(&a.1.difference.value.abs()));
        ranked
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    pub fixed_ai: bool,
    /// The answer, or the nearest that the search came.
    pub keys: Vec<TunedKey>,
    pub goals: Vec<GoalOutcome>,
    /// Each distinct set of rules that was played, in order of its values.
    pub trials: Vec<Trial>,
    /// Whether the trials are all the sets of rules that the ranges hold.
    pub exhaustive: bool,
    /// Duels that the search played, before the confirmation.
    pub search_duels: u64,
    /// None if the run was stopped before it.
    pub confirmation: Option<Confirmation>,
    /// Each `mod.json` that holds the answer, relative to the results' folder.
    pub exported: Vec<String>,
    /// By exported file: the lines that differ, as they were and as they are.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub lines: BTreeMap<String, [Vec<String>; 2]>,
}

impl Tuning {
    pub fn is_met(&self) -> bool {
        self.goals.iter().all(|goal| goal.met)
    }
}

/// The answer was played again on dice that the search never saw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Confirmation {
    pub seed: u64,
    pub duels: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TunedKey {
    pub key: String,
    /// Its value before tuning, in the first scenario.
    pub baseline: String,
    pub value: String,
    /// With the other keys at their answers, every searched value between these two gives the
    /// same rules.
    pub same_rules: [String; 2],
    /// The first and last of the values searched.
    pub searched: [String; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GoalOutcome {
    /// As it could be typed, such as `*.shutdowns=0.5x`; with its scenario if there are several.
    pub goal: String,
    pub scenario: String,
    /// None for all lances together.
    pub lance: Option<String>,
    pub metric: String,
    /// None for all duels.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub style: Option<Style>,
    /// The value asked for. None if a band was.
    pub target: Option<f64>,
    /// The lowest and highest estimates that meet the goal.
    pub band: [f64; 2],
    /// Before tuning.
    pub baseline: Estimate,
    pub estimate: Estimate,
    pub met: bool,
    /// Why it is not met, wherever its estimate lies.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub flaw: Option<GoalFlaw>,
    /// The same goal, judged on the confirming duels of each style that both the baseline and the
    /// answer played.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub by_style: Vec<GoalOutcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GoalFlaw {
    /// Too few events were seen to tell the goal from luck.
    TooRare,
    /// The score is in the band only because most duels timed out, and count half.
    TimedOut,
}

impl GoalOutcome {
    /// Whether the interval crosses an end of the band, so that more duels could change `met`.
    pub fn is_in_doubt(&self) -> bool {
        self.flaw == Some(GoalFlaw::TooRare)
            || self.band.iter().any(|&end| self.estimate.low < end && end < self.estimate.high)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    /// Of each key.
    pub values: Vec<String>,
    pub duels: u64,
    /// For each goal.
    pub estimates: Vec<Estimate>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Matrix {
    pub fixed_ai: bool,
    /// The highest first.
    pub ratings: Vec<Rating>,
    /// Each pairing once; `b` scores 1 less the score of `a`.
    pub pairings: Vec<Pairing>,
    /// Whether only some of the possible pairings were played.
    pub sampled: bool,
    /// The pairings in which most duels reached `max_rounds`.
    #[serde(default)]
    pub timed_out: usize,
    pub trend: Trend,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rating {
    pub name: String,
    /// What a page calls it, if it is one unit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Of a unit, or of a whole lance on average.
    pub tons: f64,
    /// Bradley-Terry, on Elo's scale: the mean is 0, and a lead of 400 is odds of 10 to 1.
    pub rating: Estimate,
    /// The rating, less the trend at its tonnage.
    pub above_trend: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pairing {
    /// An index into [`Matrix::ratings`], as `b` is.
    pub a: usize,
    pub b: usize,
    pub duels: u64,
    /// Of `a`.
    pub score: Estimate,
    /// The duels that nobody won, where that was stored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub draws: Option<u64>,
}

/// How a run with `--precision` ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stop {
    /// Whether every interval became narrow enough. If not, the duels ran out first.
    pub reached: bool,
    /// For each precision asked for, the interval that ended widest.
    pub widths: Vec<Width>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Width {
    /// `LANCE.METRIC`.
    pub metric: String,
    /// Whether the interval is that of a difference from the baseline.
    pub of_difference: bool,
    pub wanted: f64,
    /// From the estimate to the further end of its interval.
    pub got: f64,
    pub duels: u64,
}
