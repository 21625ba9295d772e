//! What the command line or a variant lays over a scenario.

use std::fmt;
use std::path::PathBuf;

use lancesim_rules::Ruleset;
use lancesim_rules::settings::Key;

use crate::Result;
use crate::keys::Target;
use crate::tree::{Content, Node};

/// Changes to the rules. The default changes nothing.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    pub ruleset: Option<Ruleset>,
    /// Each replaces the `mod.json` of the same mod.
    pub mods: Vec<PathBuf>,
    /// A variant's folders patch the baseline's. Those of the command line replace the scenario's.
    pub data: Vec<PathBuf>,
    pub set: Vec<Override>,
    /// The lances meet two at a time, so the limits of one duel hold for each pair and not for all.
    pub round_robin: bool,
}

impl Changes {
    /// Changes that only set keys.
    pub fn setting(set: impl IntoIterator<Item = Override>) -> Self {
        Self { set: set.into_iter().collect(), ..Self::default() }
    }
}

/// A scenario's `[[variant]]`.
#[derive(Clone, Debug)]
pub struct Variant {
    pub name: String,
    pub changes: Changes,
}

/// One key with the value that it is to have.
#[derive(Clone, Debug)]
pub struct Override {
    pub(crate) target: Target,
    pub(crate) node: Node,
}

impl Override {
    /// `origin` is the option that errors point at, such as `--set`.
    pub fn new(key: &str, value: &str, origin: &str) -> Result<Self> {
        Self::from_node(Node::argument(key, value, origin)?)
    }

    /// Reads `KEY=VALUE`.
    pub fn parse(assignment: &str, origin: &str) -> Result<Self> {
        Self::from_node(Node::assignment(assignment, origin)?)
    }

    fn from_node(node: Node) -> Result<Self> {
        let target = Target::parse(node.name()).map_err(|error| error.at(&node.name_place()))?;
        Ok(Self { target, node })
    }

    /// The keys of a `set` table, whether or not their dots are in quotes.
    pub(crate) fn from_table(table: &Node) -> Result<Vec<Self>> {
        let mut nodes = Vec::new();
        table.table()?.iter().for_each(|field| gather(field, &mut nodes));
        if let Some(extra) = nodes.get(crate::limits::KEYS) {
            let message = format!("over {} keys are set here", crate::limits::KEYS);
            return Err(extra.error(message).help("set fewer"));
        }
        nodes.into_iter().map(Self::from_node).collect()
    }

    /// The key as it was typed.
    pub fn key(&self) -> &str {
        self.node.name()
    }

    /// The `mod.json` of a value written `@FILE`.
    pub(crate) fn file(&self) -> Option<Result<PathBuf>> {
        let path = self.node.as_str()?.strip_prefix('@').filter(|_| self.target.is_setting())?;
        Some(self.node.relative_path(path).map(|path| self.node.folder().join(path)))
    }

    /// The value on one line, with no folder in it.
    pub(crate) fn value(&self) -> String {
        match self.file() {
            Some(Ok(path)) => format!("@{}", path.file_name().unwrap_or_default().display()),
            _ => self.node.to_string(),
        }
    }
}

/// Descends through tables until their names add up to a key.
fn gather(node: &Node, nodes: &mut Vec<Node>) {
    let last = node.name().rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
    let takes_table =
        || Key::named(node.name()).is_some() || ["equipment", "draw"].contains(&&*last);
    match &node.content {
        Content::Object(fields) if !fields.is_empty() && (node.is_dotted() || !takes_table()) => {
            for field in fields.iter() {
                gather(&field.within(node), nodes);
            }
        }
        _ => nodes.push(node.clone()),
    }
}

impl fmt::Display for Override {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.key(), self.value())
    }
}
