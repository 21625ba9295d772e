//! Plays matchups, turns their tallies into estimates, and answers balance questions with them.

mod shard;
mod studies;

pub use shard::Shard;
#[allow(unused_imports, unreachable_pub)]
pub use studies::*;

/// The most duels that one variant can be asked for.
pub const MOST_DUELS: u64 = 1_000_000_000_000;
