//! ModTek's `AdvancedJSONMerge`: edits to another file, each at a JSONPath.

use lancesim_rules::{Named, named_enum};
use serde::Deserialize;

use super::json_path::JsonPath;
use crate::data::Kind;
use crate::data::format::{List, Name, Reference};
use crate::limits::NESTING;
use crate::tree::{Content, Node};
use crate::{Result, Source, Warnings};

/// Values in a definition after a merge. A mech has about a thousand.
const MOST_VALUES: usize = 200_000;

named_enum! {
    enum Action {
        ArrayAdd = "ArrayAdd",
        ArrayAddAfter = "ArrayAddAfter",
        ArrayAddBefore = "ArrayAddBefore",
        ArrayConcat = "ArrayConcat",
        ObjectMerge = "ObjectMerge",
        Remove = "Remove",
        Replace = "Replace",
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(in crate::data) struct Merge {
    target_id: List<String>,
    target_ids: List<String>,
    target_type: Name,
    /// A fault in one counts only if a target is one of the definitions that are read.
    instructions: List<Node>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Instruction {
    #[serde(rename = "JSONPath")]
    path: Reference,
    action: Action,
    auto_create_property: Option<bool>,
}

impl Merge {
    pub(crate) fn read(source: &Source) -> Result<Self> {
        let root = Node::json(source)?;
        let merge: Self = root.read()?;
        if merge.targets().next().is_none() {
            return Err(root.error("`TargetID` is missing").help("name the file to change"));
        }
        Ok(merge)
    }

    pub(crate) fn targets(&self) -> impl Iterator<Item = &String> {
        self.target_id.iter().chain(self.target_ids.iter())
    }

    pub(crate) fn fits(&self, kind: Kind) -> bool {
        self.target_type.get().is_none_or(|name| Kind::named(name) == Some(kind))
    }

    pub(crate) fn apply(&self, root: &mut Node, warnings: &mut Warnings) -> Result<()> {
        for written in self.instructions.iter() {
            let instruction: Instruction = written.read()?;
            let value = if instruction.action == Action::Remove {
                written
            } else {
                written.require("Value")?
            };
            if !instruction.apply(root, value)? {
                warnings
                    .push(instruction.path.place.warning("this path selects nothing to change"));
            }
        }
        Ok(())
    }
}

impl Instruction {
    /// Whether it found anything to change.
    fn apply(&self, root: &mut Node, value: &Node) -> Result<bool> {
        let place = &self.path.place;
        let path = JsonPath::parse(&self.path.value).ok_or_else(|| {
            let help = "check its brackets and quotes; a pattern cannot look ahead, behind or back";
            place.error("this JSONPath cannot be followed").help(help)
        })?;
        if self.auto_create_property == Some(true)
            && let Some((holders, key)) = path.holders(root)
        {
            let empty = match self.action {
                Action::ArrayAdd | Action::ArrayConcat => Content::Array(Vec::new()),
                _ => Content::Object(Vec::new()),
            };
            for route in holders {
                if let Some(holder) = follow(root, &route).filter(|it| it.get(key).is_none()) {
                    holder.set(key, value.with(empty.clone()));
                }
            }
        }
        let routes =
            path.select(root).ok_or_else(|| place.error("this path takes too long to follow"))?;
        let (values, depth) = measure(value);
        let deepest = routes.iter().map(Vec::len).max().unwrap_or_default();
        if measure(root).0 + routes.len() * values > MOST_VALUES || deepest + depth > NESTING {
            return Err(place.error(format!(
                "this would grow the definition past {MOST_VALUES} values or {NESTING} levels"
            )));
        }
        // From the last, so that no change moves a value that is still to be changed.
        for route in routes.iter().rev() {
            self.change(root, route, value.clone()).ok_or_else(|| {
                let message = format!("{} cannot be done to what this path selects", self.action);
                place.error(message).help("check the action, the path and the value")
            })?;
        }
        Ok(!routes.is_empty())
    }

    fn change(&self, root: &mut Node, route: &[usize], value: Node) -> Option<()> {
        if let Action::Remove | Action::ArrayAddAfter | Action::ArrayAddBefore = self.action {
            let (&place, parent) = route.split_last()?;
            match (self.action, &mut follow(root, parent)?.content) {
                (Action::Remove, Content::Object(members)) => drop(members.remove(place)),
                (Action::Remove, Content::Array(items)) => drop(items.remove(place)),
                (Action::ArrayAddAfter, Content::Array(items)) => items.insert(place + 1, value),
                (Action::ArrayAddBefore, Content::Array(items)) => items.insert(place, value),
                _ => return None,
            }
            return Some(());
        }
        let target = follow(root, route)?;
        match (self.action, &mut target.content) {
            (Action::Replace, _) => target.replace(value),
            (Action::ArrayAdd, Content::Array(items)) => items.push(value),
            (Action::ArrayConcat, Content::Array(items)) if value.is_array() => {
                items.extend_from_slice(value.items());
            }
            (Action::ObjectMerge, Content::Object(_)) if value.is_object() => target.merge(value),
            _ => return None,
        }
        Some(())
    }
}

pub(crate) fn follow<'n>(root: &'n mut Node, route: &[usize]) -> Option<&'n mut Node> {
    route.iter().try_fold(root, |node, &place| match &mut node.content {
        Content::Object(members) => members.get_mut(place),
        Content::Array(items) => items.get_mut(place),
        _ => None,
    })
}

/// The number of values in a tree, and its depth.
fn measure(node: &Node) -> (usize, usize) {
    let children = node.written_members().iter().chain(node.items());
    children
        .map(measure)
        .fold((1, 1), |(values, depth), inner| (values + inner.0, depth.max(inner.1 + 1)))
}
