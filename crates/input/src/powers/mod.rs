//! Powers files.
