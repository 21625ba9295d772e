//! The ping of an active probe.

use crate::{Effect, Lasting, Operation, Stat};

/// What a ping leaves on each foe: the game's `SensorsImpairedEffect`, by its id there.
pub fn impairment() -> Lasting {
    let effects = vec![Effect::on(Stat::Impairment, Operation::Add, 1.0)];
    Lasting { name: "AbilityDefPPC".into(), effects, stacks: 2, ..Lasting::default() }
}
