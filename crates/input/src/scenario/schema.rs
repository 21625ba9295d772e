//! The JSON Schema of a scenario, derived from the types that it is read into.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::sync::LazyLock;

use lancesim_rules::Named;
use lancesim_rules::settings::Kind;
use schemars::generate::SchemaSettings;
use schemars::transform::transform_subschemas;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value as Json, json};

use super::format::{Conditions, ScenarioTable};
use crate::encounter;
use crate::keys::{self, Shape};

/// Who fights, where, and under which rules.
#[derive(JsonSchema)]
#[schemars(title = "lancesim scenario")]
#[expect(dead_code, reason = "each part is read by itself")]
struct Root {
    #[serde(flatten)]
    own: ScenarioTable,
    #[serde(flatten)]
    conditions: Conditions,
    #[serde(flatten)]
    encounter: encounter::Tables,
}

/// With no references to follow, and as serde sees the types.
pub(crate) static INLINED: LazyLock<Json> = LazyLock::new(|| {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().subschema_for::<Root>().into()
});

/// For editors to complete and check scenarios with. It knows the usual spelling of each name,
/// where the reader takes any case.
pub fn schema() -> String {
    let mut settings = SchemaSettings::draft07();
    settings.transforms.insert(0, Box::new(as_written));
    let mut schema = settings.into_generator().into_root_schema_for::<Root>();
    schema
        .insert("oneOf".into(), json!([{ "required": ["lance"] }, { "required": ["population"] }]));
    format!("{:#}\n", schema.as_value())
}

/// From what serde takes to what a scenario may write.
fn as_written(schema: &mut Schema) {
    // In a table that serde reads by itself, an `Option` is left out. A key sets one to "none".
    if schema.get("additionalProperties") == Some(&json!(false)) {
        let members = schema.get_mut("properties").and_then(Json::as_object_mut);
        members.into_iter().flat_map(Map::values_mut).for_each(drop_null);
    } else if schema.get("properties").is_some() && schema.get("patternProperties").is_none() {
        schema.remove("required");
        schema.ensure_object().entry("additionalProperties").or_insert(json!(false));
    }
    transform_subschemas(&mut as_written, schema);

    let original = schema.as_value().clone();
    let (shape, mut own) = (Shape(&original), original.clone());
    drop_null(&mut own);
    let Some(members) = own.as_object_mut() else { return };
    members.retain(|key, value| !["format", "allOrNone"].contains(&&**key) && !value.is_null());
    if (shape.is("number") || shape.is("integer")) && !shape.is("string") {
        members.entry("minimum").or_insert(json!(shape.bounds().start()));
        members.entry("maximum").or_insert(json!(shape.bounds().end()));
    }
    let item = &original["items"];
    let takes_one = shape.is_range() || original.get("minItems").is_none();
    let short_forms = [
        (takes_one && item.get("type").is_some() && !Shape(item).is("object"), item.clone()),
        (shape.is_all_or_none(), json!({ "type": "boolean" })),
        (
            shape.is("null") && (!shape.is("string") || original.get("enum").is_some()),
            json!({ "const": "none" }),
        ),
    ];
    let mut forms: Vec<_> = short_forms.into_iter().filter(|it| it.0).map(|it| it.1).collect();
    if !forms.is_empty() {
        let notes = ["description", "default"].map(|key| Some((key, members.shift_remove(key)?)));
        forms.push(own);
        own = notes.into_iter().flatten().chain([("anyOf", forms.into())]).collect();
    }
    *schema = own.try_into().expect("it is still an object");
}

/// TOML has no `null`.
fn drop_null(schema: &mut Json) {
    for key in ["type", "enum", "anyOf"] {
        if let Some(Json::Array(list)) = schema.get_mut(key) {
            list.retain(|it| !(it.is_null() || it == "null" || it["type"] == "null"));
        }
    }
}

/// A value with two forms.
#[derive(JsonSchema)]
#[serde(untagged)]
#[schemars(inline, description = "")]
#[expect(dead_code, reason = "only its schema is used")]
pub(crate) enum Or<A, B> {
    Short(A),
    Full(B),
}

/// A table with a `V` for any of the names of `K`.
pub(crate) struct ByName<K, V>(PhantomData<(K, V)>);

impl<K: Named + JsonSchema, V: JsonSchema> JsonSchema for ByName<K, V> {
    fn schema_name() -> Cow<'static, str> {
        format!("{}_by_{}", V::schema_name(), K::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let names: Map<_, _> = K::ALL.iter().map(|key| (key.name().into(), json!({}))).collect();
        json_schema!({
            "title": K::schema_name().to_uppercase(),
            "type": "object",
            "properties": names,
            "patternProperties": { "": generator.subschema_for::<V>() },
        })
    }
}

/// A `set` table. It takes any key, and offers the settings.
pub(super) struct SetTable;

impl JsonSchema for SetTable {
    fn schema_name() -> Cow<'static, str> {
        "SetTable".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let described = |key: keys::Listed| {
            // Any setting can be text, as "@FILE".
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
        let fixed = keys::settings().into_iter().filter(|key| !key.name.ends_with(".HEAT"));
        json_schema!({
            "description": "Keys and their values; `lancesim list keys` names them.",
            "type": "object",
            "properties": fixed.map(described).collect::<Map<_, _>>(),
            "additionalProperties": true,
        })
    }
}

/// A table with a `V` for any name that the user chooses. `Title` says what the names are.
pub(crate) struct ByLabel<Title, V>(PhantomData<(Title, V)>);

impl<Title: JsonSchema, V: JsonSchema> JsonSchema for ByLabel<Title, V> {
    fn schema_name() -> Cow<'static, str> {
        format!("{}_by_{}", V::schema_name(), Title::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "title": Title::schema_name().to_uppercase(),
            "type": "object",
            "patternProperties": { "": generator.subschema_for::<V>() },
        })
    }
}
