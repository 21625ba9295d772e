//! Reads files into checked matchups.
//!
//! Every reader starts from a [`Source`] and reports through [`Diagnostic`]s, so that all faults
//! reach the user in one form: the file, the line, and what to do.

mod armoury;
mod bounds;
pub mod catalogue;
mod changes;
pub mod data;
mod diagnostic;
mod digest;
pub mod encounter;
pub mod keys;
mod limits;
mod loadout;
pub mod mod_json;
pub mod powers;
mod rulebook;
mod scenario;
mod source;
pub mod starter;
pub mod suggest;
mod tree;
mod walk;
mod warnings;
mod wildcard;
mod words;

pub use armoury::{Armoury, parse_stat};
pub use changes::{Changes, Override, Variant};
pub use diagnostic::{Diagnostic, Result, Severity};
pub use digest::Digest;
pub use keys::{Difference, KeyValue};
pub use rulebook::{Input, Rulebook};
pub use scenario::{EditedFile, Effect, PackChange, Resolved, Scenario, matchup, schema};
pub use source::Source;
pub(crate) use source::{Place, Span};
pub use warnings::Warnings;
pub use wildcard::Wildcard;
