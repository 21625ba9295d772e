//! Reads files into checked matchups.
//!
//! Every reader starts from a [`Source`] and reports through [`Diagnostic`]s, so that all faults
//! reach the user in one form: the file, the line, and what to do.

pub mod catalogue;
pub mod data;
mod diagnostic;
pub mod encounter;
pub mod json;
pub mod limits;
pub mod mod_json;
pub mod node;
pub mod powers;
mod source;
pub mod suggest;

pub use diagnostic::{Diagnostic, Result, Severity, Warnings};
pub use source::{Digest, Place, Source, Span};
