//! Plays duels: compiles a matchup to an [`Arena`], and runs it with a [`Player`] for each thread.

mod ai;
mod arena;
mod dice;
mod duel;
mod encounter;
mod event;
mod geometry;
mod hooks;
mod lanes;
mod observer;
mod player;
mod powers;
mod record;
mod replay;
mod set;
#[cfg(test)]
mod story;
pub mod tally;

pub use arena::Arena;
pub use event::{Event, Roll, Test, UnitId};
pub use geometry::Point;
pub use player::{Player, replay};
pub use record::{
    Cause, Counter, Counts, DuelRecord, ExtraKind, ExtraMetric, Failure, Knockdown, Means, Outcome,
    RoundRecord, Spark, UnitRecord,
};
pub use replay::{Replay, ReplayUnit, Snapshot, Step};
