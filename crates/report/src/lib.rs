//! Writes results for people and programs.

mod table;
mod text;

pub use table::{Cell, Format, Table};
