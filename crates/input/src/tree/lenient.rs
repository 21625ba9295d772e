//! For other people's formats, which hold keys that are not read and faults that must not stop the rest.

use std::borrow::Cow;
use std::cell::RefCell;

use serde::de::{self, DeserializeOwned, Visitor};

use super::{Content, Node};
use crate::{Diagnostic, Place, Result, Warnings};

/// Each costs another reading of the whole.
const MOST_FAULTS: usize = 100;
/// Shorter keys differ by one letter by chance, as `IsAMS` and `IsAAMS` do.
const SHORTEST_MISSPELT: usize = 6;

thread_local!(static MISSPELT: RefCell<Option<Vec<Diagnostic>>> = const { RefCell::new(None) });

/// Also gives a warning for each misspelt key in the structs that `read` reads.
pub(crate) fn noting_misspelt<T>(read: impl FnOnce() -> T) -> (T, Vec<Diagnostic>) {
    let outer = MISSPELT.replace(Some(Vec::new()));
    (read(), MISSPELT.replace(outer).unwrap_or_default())
}

impl Node {
    pub(super) fn note_if_misspelt(&self, fields: &[&str]) {
        if let Some(warning) = self.misspelt(fields.iter().copied()) {
            MISSPELT.with_borrow_mut(|noted| noted.as_mut().map(|noted| noted.push(warning)));
        }
    }

    /// A warning, if its key is one letter or one swap away from one of the `known`.
    pub(crate) fn misspelt<'k>(
        &self,
        mut known: impl Iterator<Item = &'k str>,
    ) -> Option<Diagnostic> {
        let key = self.name();
        let meant = known.find(|known| {
            // The cheap tests come first, as a pack has a million keys that are not read.
            known.len() >= SHORTEST_MISSPELT
                && known.len().abs_diff(key.len()) <= 1
                && shared(known.bytes(), key.bytes())
                    + shared(known.bytes().rev(), key.bytes().rev())
                    + 2
                    >= key.len()
                && strsim::osa_distance(&known.to_lowercase(), &key.to_lowercase()) == 1
        })?;
        let message = format!("the game has no key `{key}`, so this does nothing");
        Some(self.name_place().warning(message).help(format!("did you mean `{meant}`?")))
    }

    /// Leaves out each value that is at fault, with a warning. Fails only if the whole is.
    pub(crate) fn read_leniently<T: DeserializeOwned>(&self, warnings: &mut Warnings) -> Result<T> {
        let (mut kept, mut faults, mut holder) = (Cow::Borrowed(self), Vec::new(), None::<Place>);
        let outcome = loop {
            let fault = match kept.read() {
                Ok(value) => break Ok(value),
                Err(fault) => fault,
            };
            // A block that cannot do without what was just left out goes too, with no second warning.
            let follows = holder.is_some_and(|it| fault.points_at(&it))
                && fault.message().ends_with("missing");
            faults.extend((!follows).then(|| fault.clone()));
            holder = kept.to_mut().blank_out(&fault);
            if holder.is_none() || faults.len() > MOST_FAULTS {
                break Err(faults.pop().unwrap_or(fault));
            }
        };
        for fault in faults {
            warnings.recover::<()>(Err(fault), "until then, this is left out");
        }
        outcome
    }

    /// Makes `null` of the value inside that a fault points at, and gives the place of what holds it.
    fn blank_out(&mut self, fault: &Diagnostic) -> Option<Place> {
        let own = self.place();
        let (Content::Array(inner) | Content::Object(inner)) = &mut self.content else {
            return None;
        };
        inner.iter_mut().filter(|node| !node.is_null()).find_map(|node| {
            if !fault.points_at(&node.place()) {
                return node.blank_out(fault);
            }
            node.content = Content::Null;
            Some(own.clone())
        })
    }
}

/// How many bytes two names start with alike, whatever their case.
fn shared(a: impl Iterator<Item = u8>, b: impl Iterator<Item = u8>) -> usize {
    a.zip(b).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count()
}

/// The keys that a struct reads.
pub(crate) fn keys_of<T: DeserializeOwned>() -> &'static [&'static str] {
    let mut keys: &[&str] = &[];
    _ = T::deserialize(KeyProbe(&mut keys));
    keys
}

/// Serde names a struct's fields only to a deserializer.
struct KeyProbe<'a>(&'a mut &'static [&'static str]);

impl<'de> de::Deserializer<'de> for KeyProbe<'_> {
    type Error = de::value::Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
        Err(de::Error::custom("there is no value"))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        *self.0 = keys;
        self.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}
