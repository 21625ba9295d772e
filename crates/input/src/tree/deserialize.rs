//! Reads a node into any type that derives `Deserialize`.
//!
//! Fields and enum variants match in any case, a lone value is a list of one, and `null` counts as
//! absent. `deny_unknown_fields` offers the nearest name. `flatten` and `untagged` make serde copy
//! the values, which loses all this and their places: take a [`Node`] and look at its shape instead.

use std::fmt;

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{self, Deserialize, DeserializeSeed, Expected, Unexpected, Visitor};

use super::{Content, Node, wrappers};
use crate::{Diagnostic, Result, suggest};

impl Node {
    pub(crate) fn read<'de, T: Deserialize<'de>>(&'de self) -> Result<T> {
        T::deserialize(self).map_err(|fault| fault.at(self))
    }

    fn feed<'de, S: DeserializeSeed<'de>>(&'de self, seed: S) -> Result<S::Value, Fault> {
        Ok(seed.deserialize(self).map_err(|fault| fault.at(self))?)
    }
}

/// Serde makes errors that know no place. Each gets that of the node being read.
#[derive(Debug, thiserror::Error)]
#[error("{self:?}")]
pub(crate) enum Fault {
    Placed(#[from] Diagnostic),
    Message(String),
    MustBe(String),
    Missing(&'static str),
    Unknown(&'static [&'static str]),
}

impl Fault {
    fn at(self, node: &Node) -> Diagnostic {
        match self {
            Self::Placed(error) => error,
            Self::Message(message) => node.error(message),
            Self::MustBe(expected) => node.must_be(expected),
            Self::Unknown(known) => node.unknown(known),
            Self::Missing(name) => {
                let written = node.written_members().iter().filter(|it| !it.is_null());
                let slip = written.map(Node::name).find(|key| suggest::is_slip(key, name));
                let help = slip.map(|slip| format!("is `{slip}` meant to be `{name}`?"));
                node.error(format!("`{name}` is missing")).help(help.unwrap_or("add it".into()))
            }
        }
    }
}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::Message(message.to_string())
    }

    fn invalid_type(_: Unexpected, expected: &dyn Expected) -> Self {
        Self::MustBe(expected.to_string())
    }

    fn invalid_value(_: Unexpected, expected: &dyn Expected) -> Self {
        Self::MustBe(expected.to_string())
    }

    fn unknown_variant(_: &str, known: &'static [&'static str]) -> Self {
        Self::MustBe(suggest::either(known))
    }

    fn unknown_field(_: &str, known: &'static [&'static str]) -> Self {
        Self::Unknown(known)
    }

    fn missing_field(name: &'static str) -> Self {
        Self::Missing(name)
    }
}

macro_rules! whole_numbers {
    ($($method:ident: $Type:ty => $visit:ident),+) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            visitor.$visit(self.whole(<$Type>::MIN..=<$Type>::MAX)?)
        }
    )+};
}

impl<'de> de::Deserializer<'de> for &'de Node {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.content {
            Content::Null => visitor.visit_unit(),
            Content::Bool(value) => visitor.visit_bool(value),
            Content::Number(number) => visitor.visit_f64(number),
            Content::Text(_) => self.deserialize_str(visitor),
            Content::Array(_) => self.deserialize_seq(visitor),
            Content::Object(_) => self.deserialize_map(visitor),
        }
    }

    serde::forward_to_deserialize_any!(i8 i16 u16 char bytes byte_buf unit unit_struct identifier);
    serde::forward_to_deserialize_any!(f32 tuple tuple_struct);

    whole_numbers!(deserialize_u8: u8 => visit_u8, deserialize_u32: u32 => visit_u32);
    whole_numbers!(deserialize_u64: u64 => visit_u64, deserialize_i32: i32 => visit_i32);

    /// For a type with bounds of its own to name.
    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.ungrouped()?.finite()?;
        visitor.visit_i64(self.as_whole().ok_or_else(|| self.must_be("a whole number"))?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_f64(self.finite()?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_bool(self.boolean()?)
    }

    /// Trimmed. The game's files hold any text, and ours only names.
    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_borrowed_str(if self.is_json() { self.text()?.trim() } else { self.label()? })
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        wrappers::offer(name, self);
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_enum(BorrowedStrDeserializer::new(variants[self.choice(variants)?]))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let items = if self.is_array() { self.items() } else { std::slice::from_ref(self) };
        visitor.visit_seq(Items(items.iter()))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.table()?;
        let named = self.members().map(|member| (member.name(), member));
        visitor.visit_map(Members { named, current: self })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        // Packs write `[]` for a block with nothing in it.
        let is_blank = self.is_json() && self.is_array() && self.items().is_empty();
        let members = if is_blank { &[] } else { self.table()? };
        let named = members.iter().enumerate().filter_map(|(place, member)| {
            match fields.iter().find(|field| member.is_named(field)) {
                Some(field) if members[place + 1..].iter().any(|it| it.is_named(field)) => None,
                Some(&field) => Some((field, member)),
                None => {
                    member.note_if_misspelt(fields);
                    Some((member.name(), member))
                }
            }
        });
        visitor.visit_map(Members { named, current: self })
    }
}

struct Items<'de>(std::slice::Iter<'de, Node>);

impl<'de> de::SeqAccess<'de> for Items<'de> {
    type Error = Fault;

    fn next_element_seed<S>(&mut self, seed: S) -> Result<Option<S::Value>, Fault>
    where
        S: DeserializeSeed<'de>,
    {
        self.0.find(|item| !item.is_null()).map(|item| item.feed(seed)).transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.0.len())
    }
}

struct Members<'de, I> {
    /// Each member, with its name as the type spells it.
    named: I,
    current: &'de Node,
}

impl<'de, I: Iterator<Item = (&'de str, &'de Node)>> de::MapAccess<'de> for Members<'de, I> {
    type Error = Fault;

    fn next_key_seed<S>(&mut self, seed: S) -> Result<Option<S::Value>, Fault>
    where
        S: DeserializeSeed<'de>,
    {
        let Some((name, member)) = self.named.find(|it| !it.1.is_null()) else { return Ok(None) };
        self.current = member;
        let key = seed.deserialize(BorrowedStrDeserializer::<Fault>::new(name));
        Ok(Some(key.map_err(|fault| fault.at(member))?))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        self.current.feed(seed)
    }
}
