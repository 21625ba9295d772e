//! The units, weapons and items that a scenario can name.
