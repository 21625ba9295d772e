//! The values that `tune` chose, and how they meet its goals.

use std::collections::BTreeMap;

use lancesim_rules::Style;
use serde::{Deserialize, Serialize};

use crate::Estimate;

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
