//! `checkpoint.json`, from which a run can go on.

use serde::{Deserialize, Serialize};

use super::json::{read_versioned, write_versioned};
use super::{Input, ReadError};
use crate::Journal;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Checkpoint {
    /// Whether every duel was played and every result written.
    pub finished: bool,
    /// The most that was asked of any variant.
    pub duels: u64,
    /// The journal is only true of these.
    pub inputs: Vec<Input>,
    pub journal: Journal,
}

impl Checkpoint {
    /// Of a run that is not finished.
    pub fn new(duels: u64, inputs: Vec<Input>, journal: Journal) -> Self {
        Self { finished: false, duels, inputs, journal }
    }

    pub fn to_json(&self) -> String {
        write_versioned(self)
    }

    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        read_versioned(text)
    }
}
