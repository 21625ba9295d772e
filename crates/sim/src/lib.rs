//! Plays duels.

mod event;
mod record;
pub mod tally;

pub use event::{Event, Point, Replay, ReplayUnit, Roll, Snapshot, Step, Test, UnitId};
pub use record::{
    Cause, Counter, Counts, DuelRecord, ExtraKind, ExtraMetric, Failure, Knockdown, Means, Outcome,
    RoundRecord, Spark, UnitRecord,
};
