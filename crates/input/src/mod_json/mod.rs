//! The settings in a `mod.json`.
