//! JSON as the game and its mods write it.
//!
//! Comments, stray and missing commas, numbers such as `0.` and text after the root are all read.
//! Keys match whatever their case, and of two equal keys the later counts.

mod node;
mod parse;
#[cfg(test)]
mod tests;

pub(crate) use node::{Json, Member, Node, Span};
pub(crate) use parse::parse;
use parse::parse_from;

use crate::{Result, Source};

/// Parses a file. Every span carries `origin`, the caller's number for that file.
pub(crate) fn read(source: &Source, origin: u32) -> Result<Node<'_>> {
    parse_from(source.text(), origin)
        .map_err(|error| source.error(error.span.range(), error.message).help(error.help))
}
