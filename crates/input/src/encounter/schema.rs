//! What editors offer for an encounter's fields.

use lancesim_rules::Named;
use lancesim_rules::encounter::{Comparison, Message, Progress, State};
use serde_json::{Value, json};

use super::objectives::AIMS;
use super::results::VERBS;
use super::triggers::TESTS;

fn field(kind: &str, description: &str) -> Value {
    json!({ "type": kind, "description": description })
}

fn names(description: &str) -> Value {
    json!({ "type": ["array", "string"], "items": { "type": "string" }, "description": description })
}

/// Offered rather than enforced, since case is free and old names work.
fn word<'a>(words: impl IntoIterator<Item = &'a str>) -> Value {
    json!({ "anyOf": [{ "enum": Vec::from_iter(words) }, { "type": "string" }] })
}

fn named<T: Named>() -> impl Iterator<Item = &'static str> {
    T::ALL.iter().map(|value| value.name())
}

fn table(description: &str, properties: Value) -> Value {
    json!({ "type": "object", "description": description, "properties": properties })
}

fn tables(description: &str, properties: Value) -> Value {
    json!({ "type": "array", "description": description, "items": table(description, properties) })
}

/// The properties that every object has, and its own.
fn objects(description: &str, mut properties: Value) -> Value {
    properties["name"] = field("string", "What triggers and results call it.");
    properties["guid"] = field("string", "Another name, for triggers written for the game.");
    properties["late"] = field("boolean", "It waits for a trigger to set it Active.");
    properties["arrives"] = field("integer", "It waits for the start of this round.");
    tables(description, properties)
}

fn lance() -> Value {
    json!({
        "late": field("boolean", "It waits for a trigger to set it Active."),
        "arrives": field("integer", "It arrives at the start of this round."),
        "tags": names("Tags by which triggers and objectives can pick its units."),
        "position": field("array", "[x, y], in metres from the field's middle."),
        "orders": tables("Orders for its AI.", json!({
            "type": word(["StayInsideRegion", "PrioritiseTaggedUnit"]),
            "region": field("string", "The region to stay in."),
            "tags": names("The units to attack first."),
            "priority": field("integer", "Higher comes first."),
        })),
    })
}

fn trigger() -> Value {
    let conditionals = json!({
        "type": word(TESTS.map(|(name, _)| name)),
        "status": word(named::<Progress>().chain(named::<State>())),
        "operation": word(named::<Comparison>()),
    });
    let results =
        json!({ "type": word(VERBS.map(|(name, _)| name)), "status": word(named::<State>()) });
    let properties = json!({
        "name": field("string", "Its name in results."),
        "on": word(named::<Message>()),
        "succeed_on": word(["All", "Any"]),
        "conditionals": tables("What must hold.", conditionals),
        "results": tables("What it does, in order.", results),
    });
    tables(
        "Runs its results once, when its message is raised and its conditionals pass.",
        properties,
    )
}

/// JSON Schemas by field: under `scenario` for [`FIELDS`](super::FIELDS), and under `lance` for
/// [`LANCE_FIELDS`](super::LANCE_FIELDS).
pub(crate) fn schema() -> Value {
    let mut spawner = lance();
    spawner["lance"] = field("string", "The lance that it brings.");
    spawner["team"] = field("string", "Default: the lance's team.");
    let scenario = json!({
        "contract": table("A Mission Control contract build to play.", json!({
            "build": field("string", "The folder that holds common.jsonc."),
            "map": field("string", "A map file of the build."),
            "file": field("string", "A contract file, which switches chunks on."),
            "spawners": field("object", "A lance's name for each spawner's name or GUID."),
            "chunks": field("object", "true or false for each chunk's name or GUID."),
        })),
        "encounter": table("Settings of the encounter as a whole.", json!({
            "file": names("JSON files of triggers and objectives."),
            "player": field("string", "The team whose mission it is. Default: the first lance's."),
            "allies": field("array", "Lists of teams that do not fight each other."),
            "neutral": names("Teams that fight no one."),
            "building": field("string", "The unit that results put up as a building."),
        })),
        "trigger": trigger(),
        "objective": objects("Something that the player must do.", json!({
            "type": word(AIMS.map(|(name, _)| name)),
            "primary": field("boolean", "Whether it decides the mission. Default: true."),
            "lance": field("string", "The lance to destroy, or to occupy the region."),
            "region": field("string", "The region to occupy."),
            "tags": names("The units to destroy, defend or occupy with."),
            "opposing_tags": names("The units that contest the region."),
            "count": field("integer", "How many units."),
            "duration": field("integer", "For how long."),
            "duration_type": word(["Rounds", "Phases"]),
        })),
        "region": objects("A circle on the field.", json!({
            "position": field("array", "[x, y], in metres from the field's middle."),
            "radius": field("number", "In metres. Default: 70."),
        })),
        "dialogue": objects("Raises OnDialogueComplete when played.", json!({})),
        "chunk": objects("A group that is switched on and off as one.", json!({
            "children": field("array", "Its lances, objectives and regions, by name."),
        })),
        "spawner": objects("Brings in a copy of a lance.", spawner),
    });
    json!({ "scenario": scenario, "lance": lance() })
}
