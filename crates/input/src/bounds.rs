//! The ranges that most numbers must lie within, in any kind of file.

use std::ops::RangeInclusive;

use lancesim_rules::limits;

pub(crate) type Bounds = RangeInclusive<f64>;

pub(crate) const AMOUNT: Bounds = 0.0..=limits::AMOUNT;
pub(crate) const SIGNED: Bounds = -limits::AMOUNT..=limits::AMOUNT;
pub(crate) const METRES: Bounds = 0.0..=limits::METRES;
