//! Scripted encounters: late lances, regions, objectives and triggers.
//!
//! This is Mission Control's model of a contract, with every name resolved to an index.

mod object;
mod place;
mod trigger;

use std::ops::{BitOr, Index};

pub use object::{Clock, Duration, Goal, Kind, Object, Objective, Order, Spawner, State, Status};
pub use place::{Offset, Pose};
pub use trigger::{Action, Comparison, Condition, Delay, Message, Progress, Trigger};

use crate::{Member, Metres};

/// Triggers in one encounter, those that chunks and delays imply included.
pub const MOST_TRIGGERS: usize = 5_000;
/// Chunks and their nodes in one encounter.
pub const MOST_OBJECTS: usize = 2_000;
/// Results and conditionals in one encounter, with each object that they list.
pub const MOST_STEPS: usize = 20_000;
pub const MOST_TAGS: usize = u128::BITS as usize;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Encounter {
    /// The team whose mission it is.
    pub player: usize,
    /// One for each of the matchup's teams.
    pub teams: Vec<Team>,
    /// Width and length, in place of the matchup's square field.
    pub bounds: Option<[Metres; 2]>,
    /// The names of the bits of [`Tags`].
    pub tags: Vec<String>,
    pub objects: Vec<Object>,
    /// In the order that they hear a message.
    pub triggers: Vec<Trigger>,
    pub scripts: Vec<Vec<Action>>,
    pub delays: Vec<Delay>,
    /// The lance whose first member is what [`Action::TagBuildings`] puts up.
    pub buildings: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Team {
    /// The team that stands for it and its allies in results. A neutral team has none.
    pub side: Option<usize>,
    /// What its units carry while they belong to it.
    pub tags: Tags,
}

impl Encounter {
    #[inline]
    pub fn hostile(&self, a: usize, b: usize) -> bool {
        matches!((self.teams[a].side, self.teams[b].side), (Some(a), Some(b)) if a != b)
    }

    /// Whether a team is the player's or an ally of it.
    #[inline]
    pub fn friendly(&self, team: usize) -> bool {
        self.teams[team].side == Some(self.player)
    }

    /// Those of `names` that the encounter uses as tags, whatever their case.
    pub fn tags_among<S: AsRef<str>>(&self, names: impl IntoIterator<Item = S>) -> Tags {
        let bit =
            |name: S| self.tags.iter().position(|tag| tag.eq_ignore_ascii_case(name.as_ref()));
        names.into_iter().filter_map(bit).map(Tags::single).fold(Tags::NONE, Tags::bitor)
    }

    /// What a member carries wherever it plays: its unit's own tags, and its names.
    pub fn tags_of(&self, member: &Member) -> Tags {
        self.tags_among(member.unit.tags.iter().chain([&member.label, &member.unit.name]))
    }

    pub fn ids(&self) -> impl Iterator<Item = ObjectId> + use<> {
        (0..self.objects.len()).map(ObjectId)
    }

    /// The members of a chunk. Other objects have none.
    pub fn children(&self, id: ObjectId) -> &[ObjectId] {
        match &self[id].kind {
            Kind::Chunk { children, .. } => children,
            _ => &[],
        }
    }

    pub fn objectives(&self) -> impl Iterator<Item = (ObjectId, &Objective)> {
        self.ids().filter_map(|id| match &self[id].kind {
            Kind::Objective(objective) => Some((id, objective)),
            _ => None,
        })
    }

    pub fn spawners(&self) -> impl Iterator<Item = (ObjectId, &Spawner)> {
        self.ids().filter_map(|id| match &self[id].kind {
            Kind::Spawner(spawner) => Some((id, spawner)),
            _ => None,
        })
    }
}

/// An index into [`Encounter::objects`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(pub usize);

/// An index into [`Encounter::scripts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScriptId(pub usize);

/// An index into [`Encounter::delays`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DelayId(pub usize);

impl Index<ObjectId> for Encounter {
    type Output = Object;

    #[inline]
    fn index(&self, id: ObjectId) -> &Object {
        &self.objects[id.0]
    }
}

impl Index<ScriptId> for Encounter {
    type Output = [Action];

    #[inline]
    fn index(&self, id: ScriptId) -> &[Action] {
        &self.scripts[id.0]
    }
}

impl Index<DelayId> for Encounter {
    type Output = Delay;

    #[inline]
    fn index(&self, id: DelayId) -> &Delay {
        &self.delays[id.0]
    }
}

/// A set of the encounter's tags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tags(u128);

impl Tags {
    pub const NONE: Self = Self(0);

    /// The tag with this index into [`Encounter::tags`].
    pub fn single(index: usize) -> Self {
        Self(1 << index)
    }

    #[inline]
    pub fn has_all(self, wanted: Self) -> bool {
        self.0 & wanted.0 == wanted.0
    }

    #[inline]
    pub fn has_any(self, wanted: Self) -> bool {
        self.0 & wanted.0 != 0
    }
}

impl BitOr for Tags {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
