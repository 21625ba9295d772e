//! Types for the fields of a format that need more than a value: its bounds or its place.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Deserialize, Deserializer, IgnoredAny, Unexpected};

use super::{Content, Node};
use crate::{Place, Result};

/// A number from `LOW` to `HIGH`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Number<const LOW: i64, const HIGH: i64>(pub(crate) f64);

/// A whole number from `LOW` to `HIGH`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Whole<const LOW: i64, const HIGH: i64>(pub(crate) i64);

impl<'de, const LOW: i64, const HIGH: i64> Deserialize<'de> for Number<LOW, HIGH> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        within(number, "", LOW, HIGH).map(|()| Self(number))
    }
}

impl<'de, const LOW: i64, const HIGH: i64> Deserialize<'de> for Whole<LOW, HIGH> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let whole = i64::deserialize(deserializer)?;
        within(whole as f64, "a whole number ", LOW, HIGH).map(|()| Self(whole))
    }
}

macro_rules! bounded_schema {
    ($Type:ident, $kind:literal) => {
        impl<const LOW: i64, const HIGH: i64> JsonSchema for $Type<LOW, HIGH> {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                $kind.into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({ "type": $kind, "minimum": LOW, "maximum": HIGH })
            }
        }
    };
}

bounded_schema!(Number, "number");
bounded_schema!(Whole, "integer");

fn within<E: de::Error>(number: f64, what: &str, low: i64, high: i64) -> Result<(), E> {
    if (low as f64..=high as f64).contains(&number) {
        return Ok(());
    }
    Err(E::invalid_value(Unexpected::Float(number), &&*format!("{what}from {low} to {high}")))
}

/// A value with its place, for a check that comes later.
#[derive(Clone, Debug)]
pub(crate) struct Placed<T> {
    pub(crate) value: T,
    pub(crate) place: Place,
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Placed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (node, value) = deserializer.deserialize_newtype_struct(PLACE, Taker(PhantomData))?;
        Ok(Self { value, place: node.place() })
    }
}

/// A field of this type takes the value as it stands, to be read later or by its shape.
impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(deserializer.deserialize_newtype_struct(NODE, Taker::<IgnoredAny>(PhantomData))?.0)
    }
}

// Serde's data model has no room for a node. So a type asks for one as a newtype struct of one of
// these names, and the deserializer leaves it in `OFFERED` just before it calls the visitor.
const NODE: &str = "$node";
const PLACE: &str = "$place";

thread_local!(static OFFERED: Cell<Option<Node>> = const { Cell::new(None) });

pub(super) fn offer(name: &str, node: &Node) {
    match name {
        NODE => OFFERED.set(Some(node.clone())),
        PLACE => OFFERED.set(Some(node.with(Content::Null))),
        _ => {}
    }
}

struct Taker<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Taker<T> {
    type Value = (Node, T);

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<(Node, T), D::Error> {
        let node = OFFERED.take().ok_or_else(|| de::Error::custom("this value has no place"))?;
        Ok((node, T::deserialize(inner)?))
    }
}
