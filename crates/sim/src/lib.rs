//! Plays duels: compiles a matchup to an [`Arena`], and runs it with a [`DuelRunner`] for each thread.
//!
//! Each floor uses only those below it: `runner`; then `ai`, `encounter` and `powers`; then `duel`;
//! then `compiled`. The single files are types that all of them share.

mod ai;
mod compiled;
mod dice;
mod duel;
mod encounter;
mod event;
mod geometry;
mod lanes;
mod powers;
mod record;
mod replay;
mod runner;
mod set;
#[cfg(test)]
mod story;
pub mod tally;

pub use ai::AiWeights;
pub use compiled::UnitTypes;
pub use event::{Event, Luck, Roll, Test};
pub use geometry::Point;
pub use record::{
    Aspect, Cause, Counter, Counts, DuelRecord, ExplosionCause, ExtraKind, ExtraMetric, Failure,
    Knockdown, Means, Outcome, RoundRecord, UnitRecord,
};
pub use replay::{Replay, ReplayUnit, Snapshot, Step};
pub use runner::{
    ALL_MECHS, Arena, DuelRunner, GROUP_METRICS, difficulty_group, drawn_lances, fingerprint,
    replay,
};
pub use set::UnitId;
