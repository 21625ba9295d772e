//! Plays matchups, turns their tallies into estimates, and answers balance questions with them.

pub mod decimal;
mod estimate;
mod results;
mod runner;
mod shard;
mod studies;

pub use estimate::{Estimate, Estimates, mostly_timed_out};
pub use lancesim_input::Effect;
pub use results::{
    BASELINE, Case, Change, Checkpoint, Input, LanceSetup, Results, RoundRow, Setup, merge,
    round_rows,
};
pub use runner::{Journal, NamedMatchup, Progress, Request, Runner};
pub use shard::Shard;
pub use studies::*;
