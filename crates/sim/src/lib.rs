//! Plays duels.
