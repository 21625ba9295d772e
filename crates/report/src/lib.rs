//! Writes results for people and programs.
