//! ModTek's `AdvancedJSONMerge`: edits to another file, each at a JSONPath.

use lancesim_rules::{Named, named_enum};

use super::Kind;
use super::field::{self, Field};
use super::json_path::JsonPath;
use crate::limits::NESTING;
use crate::tree::{Content, Node};
use crate::{Diagnostic, Place, Result, Source, Warnings, suggest};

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

pub(super) struct Merge {
    pub(super) source: Source,
    pub(super) targets: Vec<String>,
    target_type: Option<String>,
    /// An error counts only if a target is one of the definitions that are read.
    instructions: Result<Vec<Instruction>>,
}

struct Instruction {
    path: JsonPath,
    place: Place,
    action: Action,
    value: Node,
    creates_key: bool,
}

impl Merge {
    pub(super) fn read(source: Source) -> Result<Self> {
        field::with_file(&source, |root| {
            let targets = [root.names("TargetID")?, root.names("TargetIDs")?].concat();
            if targets.is_empty() {
                return Err(root.error("`TargetID` is missing").help("name the file to change"));
            }
            Ok(Self {
                source: source.clone(),
                targets,
                target_type: root.name("TargetType")?.map(String::from),
                instructions: root.list("Instructions").map(Instruction::read).collect(),
            })
        })
    }

    pub(super) fn fits(&self, kind: Kind) -> bool {
        self.target_type.as_ref().is_none_or(|name| Kind::named(name) == Some(kind))
    }

    pub(super) fn apply(&self, root: &mut Node, warnings: &mut Warnings) -> Result<()> {
        for instruction in self.instructions.as_ref().map_err(Diagnostic::clone)? {
            if !instruction.apply(root)? {
                warnings.push(instruction.place.warning("this path selects nothing to change"));
            }
        }
        Ok(())
    }
}

impl Instruction {
    fn read(field: Field) -> Result<Self> {
        let (path, action) = (field.need("JSONPath")?, field.need("Action")?);
        let actions = || suggest::either(Action::ALL.iter().map(|action| action.name()));
        let action = Action::named(action.text()?).ok_or_else(|| action.must_be(&actions()))?;
        let value = match field.node.get("Value") {
            Some(value) => value.clone(),
            None if action == Action::Remove => field.node.with(Content::Null),
            None => return Err(field.error("`Value` is missing").help("add it")),
        };
        Ok(Self {
            path: JsonPath::parse(path.text()?).ok_or_else(|| {
                path.error("this JSONPath cannot be followed").help(
                    "check its brackets and quotes; a pattern cannot look ahead, behind or back",
                )
            })?,
            place: path.place(),
            action,
            value,
            creates_key: field.flag_or("AutoCreateProperty", false)?,
        })
    }

    /// Whether it found anything to change.
    fn apply(&self, root: &mut Node) -> Result<bool> {
        let value = &self.value;
        if self.creates_key
            && let Some((holders, key)) = self.path.holders(root)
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
        let routes = self
            .path
            .select(root)
            .ok_or_else(|| self.place.error("this path takes too long to follow"))?;
        let (values, depth) = measure(value);
        let deepest = routes.iter().map(Vec::len).max().unwrap_or_default();
        if measure(root).0 + routes.len() * values > MOST_VALUES || deepest + depth > NESTING {
            return Err(self.place.error(format!(
                "this would grow the definition past {MOST_VALUES} values or {NESTING} levels"
            )));
        }
        // From the last, so that no change moves a value that is still to be changed.
        for route in routes.iter().rev() {
            self.change(root, route, value.clone()).ok_or_else(|| {
                let message = format!("{} cannot be done to what this path selects", self.action);
                self.place.error(message).help("check the action, the path and the value")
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

fn follow<'n>(root: &'n mut Node, route: &[usize]) -> Option<&'n mut Node> {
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
