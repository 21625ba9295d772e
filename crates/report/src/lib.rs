//! Writes results for people and programs.

mod replay;
mod table;
mod text;
mod words;

pub use replay::{DuelName, Story};
pub use table::{Cell, Format, Table};
