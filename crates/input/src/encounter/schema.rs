//! What editors offer for an encounter's fields. They are offered and not enforced, since case is
//! free and Mission Control's names work too.
#![expect(dead_code, reason = "these types only give a schema")]

use std::collections::BTreeMap;

use lancesim_rules::encounter::{Comparison, Message, Progress, State};
use lancesim_rules::{Named, limits};
use schemars::JsonSchema;
use serde_json::{Value as Json, json};

use super::objectives::OBJECTIVE_TYPES;
use super::results::RESULT_TYPES;
use super::triggers::CONDITIONAL_TYPES;
use crate::scenario::schema::Or;

fn offer<'a>(words: impl IntoIterator<Item = &'a str>) -> Json {
    json!([{ "enum": Vec::from_iter(words) }, { "type": "string" }])
}

fn names<T: Named>() -> impl Iterator<Item = &'static str> {
    T::ALL.iter().map(|value| value.name())
}

/// A table that may have more keys than those of `T`.
#[derive(JsonSchema)]
#[schemars(inline, description = "", extend("additionalProperties" = true))]
struct Open<T> {
    #[serde(flatten)]
    known: T,
}

#[derive(JsonSchema)]
pub(crate) struct Tables {
    /// A Mission Control contract build to play.
    contract: Open<Contract>,
    /// Settings of the encounter as a whole.
    encounter: Open<Settings>,
    /// Runs its results once, when its message is raised and its conditionals pass.
    trigger: Vec<Open<Trigger>>,
    /// Something that the player must do.
    objective: Vec<Open<Object<Objective>>>,
    /// A circle on the field.
    region: Vec<Open<Object<Region>>>,
    /// Raises OnDialogueComplete when played.
    dialogue: Vec<Open<Object<()>>>,
    /// A group that is switched on and off as one.
    chunk: Vec<Open<Object<Chunk>>>,
    /// Brings in a copy of a lance.
    spawner: Vec<Open<Object<Spawner>>>,
}

#[derive(JsonSchema)]
struct Contract {
    /// The folder that holds common.jsonc.
    build: String,
    /// A map file of the build.
    map: String,
    /// A contract file, which switches chunks on.
    file: String,
    /// A lance's name for each spawner's name or GUID.
    spawners: BTreeMap<String, String>,
    /// true or false for each chunk's name or GUID.
    chunks: BTreeMap<String, bool>,
}

#[derive(JsonSchema)]
struct Settings {
    /// JSON files of triggers and objectives.
    file: Vec<String>,
    /// The team whose mission it is. Default: the first lance's.
    player: String,
    /// Lists of teams that do not fight each other.
    allies: Vec<Or<String, Vec<String>>>,
    /// Teams that fight no one.
    neutral: Vec<String>,
    /// The unit that results put up as a building.
    building: String,
}

#[derive(JsonSchema)]
struct Trigger {
    /// Its name in results.
    name: String,
    #[schemars(extend("anyOf" = offer(names::<Message>())))]
    on: String,
    #[schemars(extend("anyOf" = offer(["All", "Any"])))]
    succeed_on: String,
    /// What must hold.
    conditionals: Vec<Open<Conditional>>,
    /// What it does, in order.
    results: Vec<Open<TriggerResult>>,
}

#[derive(JsonSchema)]
struct Conditional {
    #[schemars(extend("anyOf" = offer(CONDITIONAL_TYPES.map(|it| it.0))))]
    r#type: String,
    #[schemars(extend("anyOf" = offer(names::<Progress>().chain(names::<State>()))))]
    status: String,
    #[schemars(extend("anyOf" = offer(names::<Comparison>())))]
    operation: String,
}

#[derive(JsonSchema)]
struct TriggerResult {
    #[schemars(extend("anyOf" = offer(RESULT_TYPES.map(|it| it.0))))]
    r#type: String,
    #[schemars(extend("anyOf" = offer(names::<State>())))]
    status: String,
}

#[derive(JsonSchema)]
struct Object<T> {
    /// What triggers and results call it.
    name: String,
    /// Another name, for triggers written for the game.
    guid: String,
    #[serde(flatten)]
    start: Start,
    #[serde(flatten)]
    own: T,
}

#[derive(JsonSchema)]
struct Start {
    /// It waits for a trigger to set it Active.
    late: bool,
    /// It waits for the start of this round.
    arrives: u32,
}

#[derive(JsonSchema)]
struct Objective {
    #[schemars(extend("anyOf" = offer(OBJECTIVE_TYPES.map(|it| it.0))))]
    r#type: String,
    /// Whether it decides the mission. Default: true.
    primary: bool,
    /// The lance to destroy, or to occupy the region.
    lance: String,
    /// The region to occupy.
    region: String,
    /// The units to destroy, defend or occupy with.
    tags: Vec<String>,
    /// The units that contest the region.
    opposing_tags: Vec<String>,
    /// How many units.
    count: u32,
    /// For how long.
    duration: u32,
    #[schemars(extend("anyOf" = offer(["Rounds", "Phases"])))]
    duration_type: String,
}

/// [x, y], in metres from the field's middle.
#[derive(JsonSchema)]
struct Position(#[schemars(length(min = 2), inner(range(min = -limits::METRES)))] Vec<f64>);

#[derive(JsonSchema)]
struct Region {
    position: Position,
    /// In metres. Default: 70.
    radius: f64,
}

#[derive(JsonSchema)]
struct Chunk {
    /// Its lances, objectives and regions, by name.
    children: Vec<Json>,
}

#[derive(JsonSchema)]
struct Spawner {
    /// The lance that it brings.
    lance: String,
    /// Default: the lance's team.
    team: String,
    #[serde(flatten)]
    rest: LanceTable,
}

/// What an encounter adds to a `[[lance]]`.
#[derive(JsonSchema)]
pub(crate) struct LanceTable {
    #[serde(flatten)]
    start: Start,
    /// Tags by which triggers and objectives can pick its units.
    tags: Vec<String>,
    position: Position,
    /// Orders for its AI.
    orders: Vec<Open<Order>>,
}

#[derive(JsonSchema)]
struct Order {
    #[schemars(extend("anyOf" = offer(["StayInsideRegion", "PrioritiseTaggedUnit"])))]
    r#type: String,
    /// The region to stay in.
    region: String,
    /// The units to attack first.
    tags: Vec<String>,
    /// Higher comes first.
    #[schemars(range(min = -limits::AMOUNT))]
    priority: i32,
}
