//! When a message is raised and the conditions hold, a trigger runs its script.

use super::{DelayId, ObjectId, ScriptId, State, Status, Tags};
use crate::named_enum;

named_enum! {
    pub enum Message {
        BeforeSceneManipulation = "BeforeSceneManipulation",
        PlayerLanceSpawned = "OnPlayerLanceSpawned",
        EncounterBegin = "OnEncounterBegin",
        EncounterIntroComplete = "OnEncounterIntroComplete",
        FirstContact = "OnFirstContact",
        RoundBegin = "OnRoundBegin",
        RoundEnd = "OnRoundEnd",
        PhaseBegin = "OnPhaseBegin",
        ObjectiveUpdated = "OnObjectiveUpdated",
        StateChanged = "OnEncounterStateChanged",
        ChunkActivated = "OnChunkActivated",
        DialogueComplete = "OnDialogueComplete",
        LanceSpawned = "OnLanceSpawned",
        LanceDestroyed = "OnLanceDestroyed",
        UnitDestroyed = "OnUnitDestroyed",
        Shutdown = "OnShutdown",
        Knockdown = "OnKnockdown",
        AmmoExplosion = "OnAmmoExplosion",
    }
}

/// It fires at most once in a duel.
#[derive(Clone, Debug, PartialEq)]
pub struct Trigger {
    /// Its name in results, which no other has. One that a chunk or node implies has none.
    pub name: Option<String>,
    /// With none, it hears nothing.
    pub on: Option<Message>,
    /// One condition is enough, rather than all.
    pub needs_any: bool,
    pub conditions: Vec<Condition>,
    pub script: ScriptId,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Always,
    /// Stands for one that names nothing.
    Never,
    Objective(ObjectId, Progress),
    /// Each entry has been true at some time when the trigger heard its message.
    ObjectivesHaveBeen(Vec<(ObjectId, Progress)>),
    /// The message is about this object taking this state.
    StateChange(ObjectId, State),
    /// The object is in this state now.
    InState(ObjectId, State),
    /// The message is about this dialogue.
    Dialogue(ObjectId),
    /// The message is about the death of a unit with these tags.
    Died(Tags),
    /// The message is about a unit with these tags.
    Unit(Tags),
    /// Compares the number of living units that have these tags.
    Alive(Tags, Comparison, u32),
    Round(Comparison, u32),
}

named_enum! {
    /// What a condition asks of an objective.
    pub enum Progress {
        Success = "Success",
        Failed = "Failed",
        InProgress = "InProgress",
        NotInProgress = "NotInProgress",
        Complete = "Complete",
    }
}

impl Progress {
    #[inline]
    pub fn fits(self, status: Status) -> bool {
        match self {
            Self::Success => status == Status::Succeeded,
            Self::Failed => status == Status::Failed,
            Self::InProgress => status == Status::Active,
            Self::NotInProgress => status != Status::Active,
            Self::Complete => matches!(status, Status::Succeeded | Status::Failed),
        }
    }
}

named_enum! {
    pub enum Comparison {
        Equal = "Equals",
        NotEqual = "NotEquals",
        Less = "LessThan",
        Greater = "GreaterThan",
        AtMost = "LessThanOrEqualsTo",
        AtLeast = "GreaterThanOrEqualsTo",
    }
}

impl Comparison {
    #[inline]
    pub fn holds(self, found: u32, wanted: u32) -> bool {
        match self {
            Self::Equal => found == wanted,
            Self::NotEqual => found != wanted,
            Self::Less => found < wanted,
            Self::Greater => found > wanted,
            Self::AtMost => found <= wanted,
            Self::AtLeast => found >= wanted,
        }
    }
}

/// What Mission Control calls a result.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Presentation, or a result that names nothing. It can still be picked at random.
    Nothing,
    SetState(ObjectId, State),
    /// Runs one action of a script, each as likely as another.
    OneOf(ScriptId),
    StartDelay(DelayId),
    SkipDelay(DelayId),
    /// Forces an objective's outcome.
    Settle(ObjectId, Status),
    /// These chunks finish, and their objectives are ignored.
    Ignore(Vec<ObjectId>),
    /// The objectives of these chunks stop being primary.
    Demote(Vec<ObjectId>),
    SetLanceTeam {
        spawner: ObjectId,
        team: usize,
        add: Tags,
    },
    /// Units with `tags` gain `add`, and the buildings among them change team.
    SetBuildingTeam {
        tags: Tags,
        team: usize,
        add: Tags,
    },
    SetPips(Tags, i32),
    AddPips(Tags, i32),
    /// For one round.
    SetPhase(Tags, i32),
    PlayDialogue(ObjectId),
    /// Runs a chunk's `on_active` script again.
    Execute(ObjectId),
    /// Puts up `count` buildings. With 0, it takes those in the region, or else puts up one.
    TagBuildings {
        region: ObjectId,
        count: u32,
        /// The team that they all join, if any.
        team: Option<usize>,
        /// The team that new ones start in.
        owner: usize,
        add: Tags,
    },
    /// The mission ends in failure.
    Retreat,
}

/// It completes once, when the first of its clocks runs out or when it is skipped.
#[derive(Clone, Debug, PartialEq)]
pub struct Delay {
    /// A wait in real time, which ends with the current cascade of triggers.
    pub brief: bool,
    /// Beginnings of rounds to wait for.
    pub rounds: Option<u32>,
    pub phases: Option<u32>,
    pub then: ScriptId,
    pub if_skipped: ScriptId,
}
