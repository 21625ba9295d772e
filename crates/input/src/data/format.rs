//! Types for the fields of the game's and the mods' formats. Each may be left out of a file.

use std::ops::Deref;

use lancesim_rules::{Location, limits};
use serde::Deserialize;
use serde::de::{self, Deserializer, Unexpected};

use crate::tree::{Content, Node, Number, Placed};

pub(super) const MOST: i64 = limits::AMOUNT as i64;
pub(super) type Amount = Maybe<0, MOST>;
pub(super) type Signed = Maybe<{ -MOST }, MOST>;
pub(super) type Distance = Number<0, { limits::METRES as i64 }>;
/// An id, and where a file names it.
pub(super) type Reference = Placed<String>;

/// A number from `LOW` to `HIGH`, or none.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(transparent)]
pub(super) struct Maybe<const LOW: i64, const HIGH: i64>(Option<Number<LOW, HIGH>>);

impl<const LOW: i64, const HIGH: i64> Maybe<LOW, HIGH> {
    pub(super) fn get(self) -> Option<f64> {
        self.0.map(|number| number.0)
    }

    pub(super) fn or(self, default: f64) -> f64 {
        self.get().unwrap_or(default)
    }
}

/// Text, unless it is empty or the game's `NotSet`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Option<&str>")]
pub(super) struct Name(pub(super) Option<String>);

impl From<Option<&str>> for Name {
    fn from(text: Option<&str>) -> Self {
        Self(text.filter(|text| !is_any(text, &["", "NotSet"])).map(String::from))
    }
}

impl Name {
    pub(super) fn get(&self) -> Option<&str> {
        self.0.as_deref()
    }

    /// Whatever its case.
    pub(super) fn is(&self, name: &str) -> bool {
        self.get().is_some_and(|own| own.eq_ignore_ascii_case(name))
    }
}

/// A list, a lone value or nothing.
#[derive(Clone, Debug, Deserialize)]
#[serde(transparent)]
pub(super) struct List<T>(Option<Vec<T>>);

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.0.as_deref().unwrap_or_default()
    }
}

#[derive(Debug, Default, Deserialize)]
pub(super) struct Tags {
    pub(super) items: List<String>,
}

/// Where a part is mounted. The game also takes `None`, and groups such as `Arms`.
#[derive(Clone, Copy)]
pub(super) struct Mount(pub(super) Option<Location>);

impl<'de> Deserialize<'de> for Mount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = Option::deserialize(deserializer)?.unwrap_or("None");
        // Nearly every file spells it as the game does, and a pack has 100,000 of these.
        let exact = Location::MECH.into_iter().find(|it| it.game_name() == name);
        let location = exact.or_else(|| Location::from_any_name(name));
        if location.is_none()
            && !is_any(name, &["None", "Invalid", "All", "Torso", "Arms", "Legs", "MainBody"])
        {
            let expected = &"a location such as `CenterTorso` or `Front`";
            return Err(de::Error::invalid_value(Unexpected::Str(name), expected));
        }
        Ok(Self(location))
    }
}

/// A part that an inventory, a default or a link puts at a location.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(super) struct Fitting {
    #[serde(rename = "ComponentDefID", alias = "DefID")]
    pub(super) id: Reference,
    #[serde(alias = "MountedLocation")]
    pub(super) location: Mount,
    pub(super) damage_level: IsDamaged,
    /// By these two an attachment names its weapon.
    #[serde(rename = "LocalGUID")]
    pub(super) local_guid: Name,
    #[serde(rename = "TargetComponentGUID")]
    pub(super) target_component_guid: Name,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(from = "Option<&str>")]
pub(super) struct IsDamaged(pub(super) bool);

impl From<Option<&str>> for IsDamaged {
    fn from(level: Option<&str>) -> Self {
        Self(level.is_some_and(|level| !is_any(level, &["Functional", "", "NotSet"])))
    }
}

/// Whether a value is anything but zero, false, empty or `NotSet`.
pub(super) fn is_set(node: &Node) -> bool {
    match &node.content {
        Content::Null => false,
        Content::Array(inner) | Content::Object(inner) => inner.iter().any(is_set),
        _ => {
            let is_blank = |text| is_any(text, &["", "NotSet", "None"]);
            node.as_f64() != Some(0.0)
                && node.as_bool() != Some(false)
                && !node.as_str().is_some_and(is_blank)
        }
    }
}

/// The members of a block that are set, but for those `read` and those whose keys hold one of the
/// `idle` words.
pub(super) fn unread<'a>(block: &'a Node, read: &[&str], idle: &str) -> Vec<&'a Node> {
    let acts = |it: &&Node| is_set(it) && !is_any(it.name(), read) && !holds_any(it.name(), idle);
    block.written_members().iter().filter(acts).collect()
}

/// Whether a name is one of these, whatever its case.
pub(super) fn is_any(name: &str, names: &[impl AsRef<str>]) -> bool {
    names.iter().any(|known| known.as_ref().eq_ignore_ascii_case(name))
}

/// Whether a name holds one of these words, which are in lower case and parted by spaces.
pub(super) fn holds_any(name: &str, words: &str) -> bool {
    let name = name.to_ascii_lowercase();
    words.split_ascii_whitespace().any(|word| name.contains(word))
}
