//! Tables of the fields that a scenario can set. One row serves the file, the keys, the error
//! messages, `list keys` and the JSON Schema.

mod shape;
mod tables;

use lancesim_rules::settings::Value;

pub(crate) use shape::{Shape, Typed, names};
pub(crate) use tables::*;

use crate::tree::Node;
use crate::{Reading, Result};

/// One value within a `T`. A name with dots, such as `ranges.min`, lies in a nested table.
pub(crate) struct Field<T> {
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    pub(crate) shape: fn() -> Shape,
    get: fn(&T) -> Value,
    set: fn(&mut T, &Node) -> Result<()>,
}

pub(crate) struct Fields<T: 'static>(pub(crate) &'static [Field<T>]);

impl<T> Fields<T> {
    pub(crate) fn find(&self, name: &str) -> Option<&'static Field<T>> {
        self.0.iter().find(|field| field.name.eq_ignore_ascii_case(name))
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> + use<T> {
        self.0.iter().map(|field| field.name)
    }

    /// Sets the field that the node is named for, or says which there are.
    pub(crate) fn set(&self, target: &mut T, node: &Node) -> Result<()> {
        if let Some(field) = self.find(node.name()) {
            return field.set(target, node);
        }
        let is_group = |name: &str| head(name).eq_ignore_ascii_case(node.name());
        if self.names().any(is_group) {
            node.table()?;
        }
        Err(node.unknown(&self.names().collect::<Vec<_>>()))
    }

    pub(crate) fn read(&self, target: &T, name: &str) -> Option<Reading> {
        self.find(name).map(|field| (field.shape)().reading(field.name, (field.get)(target)))
    }
}

impl<T> Field<T> {
    pub(crate) fn set(&self, target: &mut T, node: &Node) -> Result<()> {
        (self.set)(target, node)
    }
}

/// A dotted name up to its first dot.
pub(crate) fn head(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

/// A dotted name after its first dot, if it has one.
pub(crate) fn tail(name: &str) -> Option<&str> {
    name.split_once('.').map(|(_, tail)| tail)
}
