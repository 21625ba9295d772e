//! The game's own formats, a file for each.

pub(super) mod behaviour;
pub(super) mod constants;
pub(super) mod effects;
pub(super) mod gear;
pub(super) mod lance;
pub(super) mod masks;
pub(super) mod pilot;
pub(super) mod statistic;
pub(super) mod unit;
pub(super) mod weapon;
pub(super) mod weapon_categories;
