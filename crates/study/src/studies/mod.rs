//! The balance questions. Each study is a deterministic function of its inputs and the runner's
//! answers, so to resume one is to run it again.
//!
//! A study's plan checks all its input when it is made, before any duel is played.

mod baseline;
mod compare;
mod contrast;
mod findings;
mod holm;
mod matrix;
mod measure;
mod precision;
mod review;
mod run;
mod sensitivity;
mod separators;
mod solve;
mod sources;
mod survey;
mod sweep;
mod trend;
mod tune;
mod values;
mod varied;

pub use compare::{ComparePlan, Proposal};
pub use findings::*;
pub use matrix::MatrixPlan;
pub use precision::Precision;
pub use review::{Fate, Review, ReviewPlan, ReviewedEdit, ReviewedFile, ReviewedUnit};
pub use run::play_baselines;
pub use sensitivity::SensitivityPlan;
pub use sources::Sources;
pub use survey::{RatedUnit, Survey, SurveyPlan};
pub use sweep::SweepPlan;
pub use trend::Trend;
pub use tune::{TunePlan, narrow_bouts};
pub use varied::varied_files;
