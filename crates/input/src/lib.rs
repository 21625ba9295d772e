//! Reads files into checked matchups.
