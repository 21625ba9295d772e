//! What each study found, as plain data that `run.json` stores and reports are made from.

mod comparison;
mod matrix;
mod sensitivity;
mod sweep;
mod tuning;

use serde::{Deserialize, Serialize};

pub use self::comparison::*;
pub use self::matrix::*;
pub use self::sensitivity::*;
pub use self::sweep::*;
pub use self::tuning::*;
use crate::{Review, Survey};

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
