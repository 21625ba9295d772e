//! One tree for TOML, JSON and values from the command line. Every value knows its key and where it
//! was written, so it can be merged into another file's tree and still be pointed at.
//!
//! A format is a struct that derives `Deserialize`, read with [`Node::read`].

mod deserialize;
mod json;
mod lenient;
#[cfg(test)]
mod tests;
mod toml;
mod typed;
mod wrappers;

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

pub(crate) use lenient::{keys_of, noting_misspelt};
pub(crate) use typed::unknown_name;
pub(crate) use wrappers::{Number, Placed, Whole};

use crate::{Diagnostic, Place, Source, Span};

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) content: Content,
    pub(crate) dialect: Dialect,
    /// The key that it was given for. The items of a list have the list's name.
    name: Text,
    name_extent: Extent,
    extent: Extent,
    source: Source,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Null,
    Bool(bool),
    Number(f64),
    /// Read it with [`Node::as_str`].
    Text(Text),
    Array(Vec<Node>),
    /// Every member as written. In JSON a key may be repeated, and the later counts.
    Object(Vec<Node>),
}

/// How a value was written, which decides how loosely it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// Text in quotes is never a number.
    Toml,
    /// Unquoted text from the command line, which reads as whatever its key takes.
    Bare,
    /// As the game reads it: a number or a truth value may stand in quotes.
    Json,
    /// JSON of a contract build, in which Mission Control takes only exact spellings.
    Build,
}

/// Most text stands in the source as it is, and a pack has millions of pieces, so it is not copied.
#[derive(Clone, Debug)]
pub(crate) struct Text(Storage);

#[derive(Clone, Debug)]
enum Storage {
    InSource(Extent),
    Own(Arc<str>),
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self(Storage::Own(text.into()))
    }
}

/// A [`Span`] in half the room. No source is near 4 GB.
#[derive(Clone, Copy, Debug, Default)]
struct Extent(u32, u32);

impl Extent {
    fn of(span: Span) -> Self {
        Self(span.start as u32, span.end as u32)
    }

    fn span(self) -> Span {
        self.0 as usize..self.1 as usize
    }
}

impl Node {
    fn resolve<'a>(&'a self, text: &'a Text) -> &'a str {
        match &text.0 {
            Storage::InSource(extent) => &self.source.text()[extent.span()],
            Storage::Own(text) => text,
        }
    }

    pub(crate) fn empty_object() -> Self {
        Self::json(&Source::from_text("", "{}")).expect("this is JSON")
    }

    pub(crate) fn name(&self) -> &str {
        self.resolve(&self.name)
    }

    /// Whatever the case.
    #[inline]
    pub(crate) fn is_named(&self, name: &str) -> bool {
        // Most keys that a search passes have another length, which needs no look at the source.
        !matches!(self.name.0, Storage::InSource(extent) if extent.span().len() != name.len())
            && self.name().eq_ignore_ascii_case(name)
    }

    pub(crate) fn source(&self) -> &Source {
        &self.source
    }

    /// Where the value is.
    pub(crate) fn span(&self) -> Span {
        self.extent.span()
    }

    pub(crate) fn place(&self) -> Place {
        self.source.at(self.span())
    }

    /// Where the key is.
    pub(crate) fn name_span(&self) -> Span {
        self.name_extent.span()
    }

    pub(crate) fn name_place(&self) -> Place {
        self.source.at(self.name_span())
    }

    /// The value as it was typed.
    pub(crate) fn written(&self) -> &str {
        self.source.text().get(self.span()).unwrap_or_default()
    }

    /// An error that points at the value.
    pub(crate) fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.place().error(message)
    }

    pub(crate) fn warning(&self, message: impl Into<String>) -> Diagnostic {
        self.place().warning(message)
    }

    pub(crate) fn is_null(&self) -> bool {
        matches!(self.content, Content::Null)
    }

    pub(crate) fn is_object(&self) -> bool {
        matches!(self.content, Content::Object(_))
    }

    pub(crate) fn is_array(&self) -> bool {
        matches!(self.content, Content::Array(_))
    }

    pub(crate) fn as_str(&self) -> Option<&str> {
        let Content::Text(text) = &self.content else { return None };
        Some(self.resolve(text))
    }

    /// The items of an array. Other values have none.
    pub(crate) fn items(&self) -> &[Self] {
        if let Content::Array(items) = &self.content { items } else { &[] }
    }

    /// The members of an object as written, repeated keys included. Other values have none.
    pub(crate) fn written_members(&self) -> &[Self] {
        if let Content::Object(members) = &self.content { members } else { &[] }
    }

    /// The members that count, in the order of the file.
    pub(crate) fn members(&self) -> impl Iterator<Item = &Self> {
        let written = self.written_members();
        let last = last_places(written);
        let counts = move |place, member: &Self| last[&member.name().to_ascii_lowercase()] == place;
        written.iter().enumerate().filter(move |(place, m)| counts(*place, m)).map(|(_, m)| m)
    }

    /// A member of an object, whatever its case.
    pub(crate) fn get(&self, name: &str) -> Option<&Self> {
        self.written_members().iter().rfind(|member| member.is_named(name))
    }

    /// The value at a path of keys, such as `Description.Id`.
    pub(crate) fn at(&self, path: &str) -> Option<&Self> {
        path.split('.').try_fold(self, Self::get)
    }

    /// Another value that counts as written here, under the same name.
    pub(crate) fn with(&self, content: Content) -> Self {
        Self { content, name: self.name.clone(), source: self.source.clone(), ..*self }
    }

    /// The same value under another name.
    pub(crate) fn renamed(&self, name: &str) -> Self {
        Self { name: name.into(), ..self.clone() }
    }

    /// Takes another's value and place, and keeps its own name.
    pub(crate) fn replace(&mut self, other: Self) {
        *self = Self { name: self.name().into(), ..other };
    }

    /// Gives an object's key a value, adding the key if need be. Other values are left alone.
    pub(crate) fn set(&mut self, name: &str, node: Self) {
        let Content::Object(members) = &mut self.content else { return };
        match members.iter_mut().rfind(|member| member.is_named(name)) {
            Some(old) => old.replace(node),
            None => members.push(Self { name: name.into(), ..node }),
        }
    }

    /// Lays a patch over this value as ModTek does: objects merge key by key, `null` changes
    /// nothing, and any other value, a list too, replaces the old one.
    pub(crate) fn merge(&mut self, mut patch: Self) {
        match (&mut self.content, &mut patch.content) {
            (_, Content::Null) => {}
            (Content::Object(members), Content::Object(changes)) => {
                let (places, counting) = (last_places(members), last_places(changes));
                for (place, change) in changes.drain(..).enumerate() {
                    let name = change.name().to_ascii_lowercase();
                    match places.get(&name) {
                        _ if counting[&name] != place => {}
                        Some(&old) => members[old].merge(change),
                        None => members.push(change),
                    }
                }
            }
            _ => self.replace(patch),
        }
    }

    /// Lets any number or truth value within stand in quotes, as in JSON.
    pub(crate) fn allow_quoted_values(&mut self) {
        let as_json = |node: &Self| Self { dialect: Dialect::Json, ..node.clone() };
        match &mut self.content {
            Content::Array(nodes) | Content::Object(nodes) => {
                nodes.iter_mut().for_each(Self::allow_quoted_values)
            }
            _ if self.dialect == Dialect::Toml => {
                let loose = as_json(self);
                if self.as_str().is_some()
                    && (loose.as_f64().is_some() || loose.as_bool().is_some())
                {
                    *self = loose;
                }
            }
            _ => {}
        }
    }

    /// The values within, each under its dotted name, so that `pilot = { guts = 7 }` reads as the
    /// key `pilot.guts` does.
    pub(crate) fn leaves(&self) -> Vec<Self> {
        let Content::Object(members) = &self.content else { return vec![self.clone()] };
        members.iter().flat_map(|member| member.within(self).leaves()).collect()
    }

    /// This member under its dotted name.
    pub(crate) fn within(&self, table: &Self) -> Self {
        self.renamed(&format!("{}.{}", table.name(), self.name()))
    }
}

/// Where each key, in lower case, is last written.
fn last_places(members: &[Node]) -> HashMap<String, usize> {
    members.iter().enumerate().map(|(place, m)| (m.name().to_ascii_lowercase(), place)).collect()
}

/// The value on one line, whatever its layout and comments were.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.content {
            Content::Null => f.write_str("null"),
            Content::Bool(value) => value.fmt(f),
            Content::Number(number) => number.fmt(f),
            Content::Text(text) => self.resolve(text).fmt(f),
            Content::Array(items) => {
                let items: Vec<_> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
            Content::Object(members) => {
                let members: Vec<_> =
                    members.iter().map(|node| format!("{} = {node}", node.name())).collect();
                write!(f, "{{ {} }}", members.join(", "))
            }
        }
    }
}
