//! Scripted encounters: late lances, regions, objectives and triggers.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Encounter {}
