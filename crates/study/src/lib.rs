//! Turns tallies into estimates and answers.
