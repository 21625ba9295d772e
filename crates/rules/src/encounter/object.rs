//! The things that an encounter is made of, and that triggers switch on and off.

use super::{ObjectId, Offset, Pose, ScriptId, Tags};
use crate::{Metres, named_enum};

named_enum! {
    /// Only an active object does anything.
    pub enum State {
        Active = "Active",
        Inactive = "Inactive",
        Finished = "Finished",
        ControlledByContract = "ControlledByContract",
        Nothing = "Nothing",
    }
}

named_enum! {
    /// How an objective stands, which is apart from its [`State`].
    pub enum Status {
        Waiting = "waiting",
        Active = "active",
        Succeeded = "succeeded",
        Failed = "failed",
        Ignored = "ignored",
    }
}

impl Status {
    /// Whether it has come to an end, after which it never changes.
    #[inline]
    pub fn is_settled(self) -> bool {
        !matches!(self, Self::Waiting | Self::Active)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// Its name in results, which no other object of its kind has.
    pub name: String,
    pub start: State,
    /// Switched off by the contract: it is finished, and nothing changes that.
    pub disabled: bool,
    /// Without one, a spawner uses its side's usual line and a region the field's middle.
    pub pose: Option<Pose>,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// A group whose members take its state. `on_active` runs when it is first found active.
    Chunk {
        children: Vec<ObjectId>,
        on_active: ScriptId,
    },
    Spawner(Spawner),
    Objective(Objective),
    Region {
        radius: Metres,
    },
    Dialogue {
        only_once: bool,
    },
    /// Exchanges two objects' poses.
    Swap([ObjectId; 2]),
    DisableInjuries,
    /// Has a state, and no bearing on a fight.
    Inert,
}

/// Brings in a lance when it first turns active.
#[derive(Clone, Debug, PartialEq)]
pub struct Spawner {
    pub lance: usize,
    pub team: usize,
    /// It brings at most one unit for each, placed from its pose.
    pub points: Vec<Offset>,
    pub tags: Tags,
    pub orders: Vec<Order>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    StayInside(ObjectId),
    /// Attack units with these tags first. Of several such orders, the highest priority counts.
    Prioritise {
        tags: Tags,
        must_match_all: bool,
        priority: i32,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Objective {
    /// The mission is won when every primary objective is done, and lost when one fails.
    pub primary: bool,
    pub goal: Goal,
}

/// A unit fits a set of [`Tags`] when it has them all.
#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    DestroyLance {
        spawner: ObjectId,
    },
    DestroyUnits {
        tags: Tags,
        count: u32,
    },
    Occupy {
        region: ObjectId,
        tags: Tags,
        /// Any unit that fits these keeps the region from being held. With none, no unit does.
        opposing: Tags,
        /// All the survivors, if 0 or more than there are.
        count: u32,
        duration: Option<Duration>,
        /// The units inside leave the field on success.
        dropship: bool,
    },
    /// With no duration, only a trigger makes it succeed.
    Defend {
        tags: Tags,
        count: u32,
        duration: Option<Duration>,
    },
    Timer {
        lap: Duration,
        laps: u32,
        then: Status,
    },
    /// Only a trigger settles it.
    Scripted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Duration {
    pub clock: Clock,
    /// Above 0.
    pub count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    Rounds,
    Phases,
}
