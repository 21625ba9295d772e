//! What critical hits do to a part, where a pack says so through MechEngineer.

use crate::Effect;

/// These replace the built-in rules of an engine, a gyro, a cockpit or an actuator.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CriticalEffects {
    /// Parts with the same group share one count of hits, and are destroyed together.
    pub group: Option<String>,
    /// What holds after one hit, after two, and so on. One more hit than these destroys it.
    pub damaged: Vec<Vec<CriticalEffect>>,
    pub destroyed: Vec<CriticalEffect>,
    /// The ids of other parts' effects that its destruction ends.
    pub ends: Vec<String>,
    pub fatal: Option<Fatal>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CriticalEffect {
    pub id: String,
    pub effect: Effect,
}

/// What a unit dies of when the part is destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fatal {
    Engine,
    Pilot,
}

impl CriticalEffects {
    pub fn hits_to_destroy(&self) -> usize {
        self.damaged.len() + 1
    }

    /// Each step replaces the one before.
    pub fn after(&self, hits: usize) -> &[CriticalEffect] {
        match hits.checked_sub(1) {
            None => &[],
            Some(step) => self.damaged.get(step).unwrap_or(&self.destroyed),
        }
    }
}
