//! Pilot abilities and activatable gear.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Powers {}
