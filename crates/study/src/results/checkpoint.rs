//! `checkpoint.json`, from which a run can go on.

use lancesim_input::Digest;
use serde::{Deserialize, Serialize};

use super::Input;
use super::json::{read_versioned, write_versioned};
use crate::Journal;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checkpoint {
    /// Whether every duel was played and every result written.
    pub finished: bool,
    /// The most that was asked of any variant.
    pub duels: u64,
    /// The journal is only true of these.
    pub inputs: Vec<Input>,
    pub journal: Journal,
    /// Whether the text that it was read from no longer fits the hash that it was written with.
    #[serde(skip)]
    pub is_edited: bool,
}

/// Begins the field that holds the hash of all the other text.
const SEAL: &str = "\n\t\"sha256\": \"";

impl Checkpoint {
    /// Of a run that is not finished.
    pub fn new(duels: u64, inputs: Vec<Input>, journal: Journal) -> Self {
        Self { finished: false, duels, inputs, journal, is_edited: false }
    }

    pub fn to_json(&self) -> String {
        let text = write_versioned(self);
        let fields = &text[1..];
        format!("{{{SEAL}{}\",{fields}", Digest::of([fields]))
    }

    pub fn from_json(text: &str) -> Result<Self, String> {
        let text = text.replace('\r', "");
        let sealed = text.split_once(SEAL).and_then(|(_, rest)| rest.split_once("\","));
        let is_edited =
            sealed.is_some_and(|(hash, fields)| Digest::of([fields]).to_string() != hash);
        Ok(Self { is_edited, ..read_versioned(&text)? })
    }
}
