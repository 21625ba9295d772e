//! The pairings of a matrix, and the ratings that follow.

use serde::{Deserialize, Serialize};

use crate::{Estimate, Trend};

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
