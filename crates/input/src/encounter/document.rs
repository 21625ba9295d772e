//! Builds, trigger files and scenarios as one kind of tree, each value knowing its file.

use crate::json::{self, Json, Member, Node, Span};
use crate::node::{self, Content};
use crate::{Place, Result, Source};

pub(super) type Tree = Node<'static>;

/// Whose file it is, which decides how strictly it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    /// Read as Mission Control reads it: spelling is exact, and what it skips is only a warning.
    Game,
    /// Written for lancesim: case and underscores are free, and every slip is an error.
    Own,
}

#[derive(Default)]
pub(super) struct Documents {
    /// By [`Span::origin`].
    files: Vec<(Source, Dialect)>,
}

impl Documents {
    pub(super) fn place(&self, span: Span) -> Place {
        self.files[span.origin as usize].0.at(span.range())
    }

    pub(super) fn dialect(&self, span: Span) -> Dialect {
        self.files[span.origin as usize].1
    }

    fn add(&mut self, source: &Source, dialect: Dialect) -> u32 {
        self.files.push((source.clone(), dialect));
        self.files.len() as u32 - 1
    }

    pub(super) fn json(&mut self, source: &Source, dialect: Dialect) -> Result<Tree> {
        json::read(source, self.add(source, dialect)).map(Node::into_owned)
    }

    /// A scenario, or a value from the command line.
    pub(super) fn toml(&mut self, node: &node::Node) -> Tree {
        convert(node, self.add(&node.place.source, Dialect::Own))
    }
}

fn convert(node: &node::Node, origin: u32) -> Tree {
    let span = |at: &Place| Span { origin, start: at.span.start as u32, end: at.span.end as u32 };
    let member = |field: &node::Node| Member {
        key: field.name.to_string().into(),
        key_span: span(&field.name_place()),
        node: convert(field, origin),
    };
    let value = match &node.content {
        Content::Bool(flag) => Json::Bool(*flag),
        Content::Integer(whole) => Json::Number(*whole as f64),
        Content::Float(number) => Json::Number(*number),
        Content::Text(text) => Json::Text(text.to_string().into()),
        Content::Bare(text) if !text.contains([',', '[']) => Json::Text(text.to_string().into()),
        Content::Bare(_) | Content::List(_) => {
            Json::Array(node.list().iter().map(|item| convert(item, origin)).collect())
        }
        Content::Table(fields) => Json::Object(fields.iter().map(member).collect()),
    };
    Node { value, span: span(&node.place) }
}

/// Whether two names differ only in case and underscores, as `TriggerOn` and `trigger_on` do.
pub(super) fn loosely_equal(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}
