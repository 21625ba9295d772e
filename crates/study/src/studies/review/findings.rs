//! What a review found.

use lancesim_input::Effect;
use serde::{Deserialize, Serialize};

use crate::{Change, Contrast, DifferenceRow, bout_of};

/// Every difference is the changed pack's less the baseline's. One correction covers the units'
/// scores, their mean, the bouts and the mishaps of all mechs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Review {
    pub files: Vec<ReviewedFile>,
    pub settings: Vec<Change>,
    /// What units gain or lose in the game but not here.
    pub unmodelled: Vec<String>,
    /// Those that the change touches, the greatest gain first.
    pub units: Vec<ReviewedUnit>,
    /// The mean of their differences in score, if several were played.
    pub mean: Option<DifferenceRow>,
    /// The whole pack's fights, if the change is one of rules.
    pub classes: Option<Contrast>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReviewedFile {
    pub file: String,
    /// A long list is cut, but keeps the first of each effect.
    pub edits: Vec<ReviewedEdit>,
    /// Those that were cut.
    pub more: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReviewedEdit {
    pub key: String,
    /// Before and after. None where there is no such value.
    pub values: [Option<String>; 2],
    pub effect: Effect,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReviewedUnit {
    pub id: String,
    pub name: String,
    pub title: String,
    pub fate: Fate,
    /// How many things it does in the game but not here.
    pub unmodelled: usize,
    /// Its lance's score, then its own deaths and mishaps. None unless it was played.
    pub differences: Vec<DifferenceRow>,
}

lancesim_rules::named_enum! {
    pub enum Fate {
        Changed = "changed",
        Added = "added",
        /// It is gone, or no longer loads.
        Removed = "removed",
    }
}

impl ReviewedUnit {
    pub fn difference(&self, metric: &str) -> Option<&DifferenceRow> {
        self.differences.iter().find(|row| row.metric == metric)
    }

    pub fn score(&self) -> Option<&DifferenceRow> {
        self.difference("score")
    }
}

impl Review {
    /// The largest measurable difference in the score of a unit, of their mean or of a bout.
    pub fn largest_change(&self) -> f64 {
        let of_classes = self.classes.iter().flat_map(|it| &it.differences);
        let bouts = of_classes.filter(|row| bout_of(&row.metric).is_some());
        let scores =
            self.units.iter().filter_map(ReviewedUnit::score).chain(&self.mean).chain(bouts);
        scores
            .filter(|it| it.is_measurable())
            .map(|it| it.difference.value.abs())
            .fold(0.0, f64::max)
    }
}
