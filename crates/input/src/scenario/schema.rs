//! The JSON Schema of a scenario, from the tables that the reader itself uses.

use lancesim_rules::settings::Kind;
use lancesim_rules::{Location, Ruleset, Stat, WeaponCategory, WeaponStat};
use serde_json::{Map, Value, json};

use super::file::{DUELS, FORMAT, SEED};
use crate::bounds::{AMOUNT, Bounds, SIGNED};
use crate::fields::{BIN, CASE, CREW, DRAW, Fields, PART, Shape, UNIT, VENUE, WEAPON, names};
use crate::{encounter, keys, limits};

/// For editors to complete and check scenarios with. It knows the usual spelling of each name,
/// where the reader takes any case.
pub fn schema() -> String {
    let encounter = encounter::schema();
    let mut root = table(&VENUE);
    add(
        &mut root,
        json!({
            "format": about("The version of the scenario format.", json!({ "type": "integer", "minimum": 1, "maximum": FORMAT })),
            "name": text("Its name in results. Default: the file's."),
            "duels": about("Duels of each variant.", json!({ "type": "integer", "minimum": 1, "maximum": limits::DUELS, "default": DUELS })),
            "seed": about("Decides the dice.", json!({ "type": "integer", "minimum": 0, "default": SEED })),
            "rules": about("Where the rules come from.", with(rules(), json!({ "powers": texts("Powers files.") }))),
            "set": link("set"),
            "lance": list(with(lance(), encounter["lance"].clone())),
            "variant": list(with(rules(), json!({ "name": text("Its name in results."), "set": link("set") }))),
            "weapon": by_name("Weapons to define, or to change everywhere.", weapon()),
            "item": by_name("Ammunition, heat sinks, CASE and other gear.", item()),
            "unit": by_name("Units to define, or to change everywhere.", unit()),
        }),
    );
    add(&mut root, encounter["scenario"].clone());
    let mut crew = table(&CREW)["properties"].take();
    add(&mut crew["pilot"], json!({ "base": text("The id of a pilot in the game's data.") }));
    let mut schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "lancesim scenario",
        "required": ["lance"],
    });
    extend(&mut schema, root);
    schema["definitions"] = json!({
        "pilot": about("Skills, or the id of a pilot in the game's data.", any_of([crew["pilot"].take(), json!({ "type": "string" })])),
        "doctrine": about("How the AI plays.", crew["doctrine"].take()),
        "stats": stats(),
        "set": set(),
    });
    format!("{schema:#}\n")
}

fn extend(object: &mut Value, more: Value) {
    if let (Value::Object(object), Value::Object(more)) = (object, more) {
        object.extend(more);
    }
}

fn add(table: &mut Value, properties: Value) {
    extend(&mut table["properties"], properties);
}

fn with(mut table: Value, properties: Value) -> Value {
    add(&mut table, properties);
    table
}

fn about(description: &str, mut schema: Value) -> Value {
    schema["description"] = description.into();
    schema
}

fn closed(properties: Value) -> Value {
    json!({ "type": "object", "additionalProperties": false, "properties": properties })
}

fn link(definition: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{definition}") })
}

fn any_of<const N: usize>(schemas: [Value; N]) -> Value {
    json!({ "anyOf": schemas.to_vec() })
}

fn list(item: Value) -> Value {
    json!({ "type": "array", "items": item })
}

fn by_name(description: &str, each: Value) -> Value {
    about(description, json!({ "type": "object", "additionalProperties": each }))
}

fn text(description: &str) -> Value {
    about(description, of_shape(&Shape::Text))
}

fn texts(description: &str) -> Value {
    about(description, of_shape(&Shape::Texts))
}

fn of_shape(shape: &Shape) -> Value {
    let number = |kind: &str, bounds: &Bounds| json!({ "type": kind, "minimum": bounds.start(), "maximum": bounds.end() });
    let word = || json!({ "enum": shape.choices() });
    match shape {
        Shape::Bool => json!({ "type": "boolean" }),
        Shape::Whole(bounds) => number("integer", bounds),
        Shape::Number(bounds) => number("number", bounds),
        Shape::Range(bounds) => {
            let end = number("number", bounds);
            any_of([
                end.clone(),
                json!({ "type": "array", "items": end, "minItems": 1, "maxItems": 2 }),
            ])
        }
        Shape::Text => json!({ "type": "string" }),
        Shape::Texts => json!({ "type": ["array", "string"], "items": { "type": "string" } }),
        Shape::Choice(_) => word(),
        Shape::Choices(_) => any_of([word(), list(word())]),
        Shape::Switches(_) => any_of([json!({ "type": "boolean" }), word(), list(word())]),
        Shape::Optional(inner) => any_of([of_shape(inner), json!({ "const": "none" })]),
    }
}

/// A name with a dot becomes a table within the table.
fn table<T>(fields: &Fields<T>) -> Value {
    let mut properties = Map::new();
    for field in fields.0 {
        let schema = about(field.help, of_shape(&(field.shape)()));
        match field.name.split_once('.') {
            Some((group, name)) => {
                properties.entry(group).or_insert_with(|| closed(json!({})))["properties"][name] =
                    schema
            }
            None => drop(properties.insert(field.name.to_owned(), schema)),
        }
    }
    closed(properties.into())
}

/// Lets a table of the schema be written in a shorter way too.
fn or_shorter(table: &mut Value, field: &str, description: &str, shorter: Value) {
    let full = &mut table["properties"][field];
    *full = about(description, any_of([shorter, full.take()]));
}

fn rules() -> Value {
    closed(json!({
        "ruleset": about("The mods' manuals or their code.", of_shape(&Shape::choice::<Ruleset>())),
        "mods": texts("The mod.json files of CBT Behaviors Enhanced and Size Matters."),
        "data": texts("Game and Mods folders; later ones patch earlier ones."),
    }))
}

fn set() -> Value {
    let described = |key: keys::Listed| {
        let kind = match key.kind {
            Kind::Bool => json!(["boolean", "string"]),
            Kind::Integer | Kind::OptionalInteger => json!(["integer", "string"]),
            Kind::Number | Kind::OptionalNumber => json!(["number", "string"]),
            Kind::Text => json!("string"),
            Kind::Integers | Kind::Numbers | Kind::Texts => json!(["array", "string"]),
            Kind::HeatChances | Kind::HeatSteps | Kind::Table => json!(["object", "string"]),
        };
        (key.name, json!({ "type": kind, "description": key.help }))
    };
    let is_fixed = |key: &keys::Listed| {
        !key.name.contains(".NAME.")
            && !key.name.ends_with(".HEAT")
            && !key.name.starts_with("field.")
    };
    let properties: Map<_, _> =
        keys::listing().into_iter().filter(is_fixed).map(described).collect();
    about(
        "Keys and their values; `lancesim list keys` names them.",
        json!({ "type": "object", "properties": properties }),
    )
}

fn lance() -> Value {
    let crew = json!({ "pilot": link("pilot"), "doctrine": link("doctrine"), "powers": texts("Powers, by name.") });
    let mut entry = with(
        closed(crew.clone()),
        json!({
            "unit": text("The unit's variant, id or name."),
            "name": text("Its name in results."),
            "count": about("How many of it.", json!({ "type": "integer", "minimum": 1 })),
        }),
    );
    entry["required"] = json!(["unit"]);
    with(
        with(table(&DRAW), crew),
        json!({
            "name": text("Its name in results and keys."),
            "team": text("Lances of one team are allies. Default: its own."),
            "units": about("The units that it fields.", list(any_of([json!({ "type": "string" }), entry]))),
            "lance": text("The id of a lance in the game's data, in place of units."),
        }),
    )
}

fn stats() -> Value {
    let properties: Map<_, _> =
        names::<Stat>().into_iter().map(|name| (name.to_owned(), json!({}))).collect();
    json!({ "type": "object", "properties": properties })
}

fn part(own: Value) -> Value {
    let number = || of_shape(&Shape::Number(SIGNED));
    let effect = closed(json!({
        "stat": of_shape(&Shape::choice::<WeaponStat>()),
        "add": number(), "multiply": number(), "set": number(),
        "category": of_shape(&Shape::choice::<WeaponCategory>()),
        "family": text("Only weapons of this Type."),
        "subtype": text("Only weapons of this WeaponSubType."),
        "ammo": text("Only weapons that fire this."),
        "location": of_shape(&Shape::choice::<Location>()),
    }));
    let mut part = with(
        own,
        json!({
            "base": text("What it starts as."),
            "stats": link("stats"), "add": link("stats"), "multiply": link("stats"),
            "weapon_effects": about("What it does to its unit's weapons.", list(effect)),
        }),
    );
    add(&mut part, table(&PART)["properties"].take());
    add(&mut part, table(&CASE)["properties"].take());
    or_shorter(&mut part, "case", "It stops an explosion at its location.", of_shape(&Shape::Bool));
    or_shorter(
        &mut part,
        "explosion",
        "What it does when destroyed.",
        of_shape(&Shape::Number(AMOUNT)),
    );
    part
}

fn weapon() -> Value {
    let mut weapon = part(table(&WEAPON));
    let five =
        json!({ "type": "array", "items": { "type": "number" }, "minItems": 5, "maxItems": 5 });
    or_shorter(&mut weapon, "ranges", "[min, short, medium, long, max], in metres.", five);
    weapon
}

fn item() -> Value {
    let mut item = part(table(&BIN));
    or_shorter(
        &mut item,
        "per_round",
        "What each round adds to an explosion.",
        of_shape(&Shape::Number(AMOUNT)),
    );
    item
}

fn unit() -> Value {
    let located = |each: Value| {
        let properties: Map<_, _> =
            names::<Location>().into_iter().map(|name| (name.to_owned(), json!({}))).collect();
        json!({ "type": "object", "properties": properties, "patternProperties": { "": each } })
    };
    let amount = || of_shape(&Shape::Number(AMOUNT));
    let points = |description| about(description, any_of([amount(), located(amount())]));
    let parts = |description| about(description, located(of_shape(&Shape::Texts)));
    with(
        table(&UNIT),
        json!({
            "base": text("The unit that it starts as."),
            "armor": points("Armour, for every location or by location."),
            "rear_armor": points("Rear armour, for every torso or by location."),
            "structure": points("Structure, for every location or by location."),
            "equipment": parts("Replaces the whole load-out. A mech keeps its internals."),
            "extra_equipment": parts("Adds to the load-out."),
            "stats": link("stats"),
        }),
    )
}
