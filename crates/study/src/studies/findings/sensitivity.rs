//! What nudging each setting did.

use serde::{Deserialize, Serialize};

use super::{Contrast, DifferenceRow};
use crate::Change;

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
