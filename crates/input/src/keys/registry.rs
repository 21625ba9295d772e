//! Every key, with what it takes. The settings come from `rules`, and the rest from the scenario's
//! schema, so a field that a scenario can give is a key too.

use std::sync::LazyLock;

use lancesim_rules::Named;
use lancesim_rules::settings::{Key, Kind, Role};
use serde_json::Value as Json;

use super::settings::{ALL_SHIFT, heat_tables};
use super::shape::Shape;
use crate::Result;
use crate::armoury::Section;
use crate::scenario::schema::INLINED;
use crate::tree::Node;

/// One key. `NAME` stands for a lance, weapon, item or unit, and other capitals for what they say.
#[derive(Clone, Debug)]
pub struct Listed {
    pub name: String,
    pub kind: Kind,
    pub help: String,
}

/// The settings first, then the keys of a scenario.
pub fn listing() -> Vec<Listed> {
    let listed = |field: &FieldKey| Listed {
        name: match field.owner {
            Owner::Scenario => field.name.clone(),
            owner => format!("{}.NAME.{}", owner.name(), field.name),
        },
        kind: field.shape.kind(),
        help: match &field.shape.choices()[..] {
            [] => field.help.clone(),
            choices => format!("{} Of {}.", field.help, choices.join(", ")),
        },
    };
    let help = "A number of a power, such as RechargeTime.".into();
    let power = Listed { name: "power.NAME.FIELD".into(), kind: Kind::Number, help };
    settings().into_iter().chain(FIELDS.iter().map(listed)).chain([power]).collect()
}

/// Those of the mods, the game and the quirks.
pub(crate) fn settings() -> Vec<Listed> {
    let mut keys = Vec::new();
    let mut add =
        |name: String, kind, help: &str| keys.push(Listed { name, kind, help: help.into() });
    for key in Key::all() {
        let role = match key.role() {
            Role::Modelled => "",
            Role::NoEffect => " No effect on a duel.",
            Role::NotModelled => " Not modelled.",
        };
        add(key.name().into(), key.kind(), &format!("{}{role}", key.help()));
    }
    for table in heat_tables() {
        let part = |part: &str| format!("{}.{part}", table.name());
        add(part("HEAT"), Kind::OptionalNumber, "The row at that heat; none removes it.");
        add(part("shift"), Kind::Integer, "Moves the table's thresholds by this much heat.");
        if table.kind() == Kind::HeatChances {
            add(part("scale"), Kind::Number, "Multiplies the table's chances, leaving -1 alone.");
        }
    }
    add(ALL_SHIFT.into(), Kind::Integer, "Moves the thresholds of all six heat tables.");
    keys
}

/// What a field belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Scenario,
    Lance,
    Defined(Section),
}

/// One value that a scenario can give. A name with dots, such as `ranges.min`, lies in a table.
pub(crate) struct FieldKey {
    owner: Owner,
    pub(crate) name: String,
    help: String,
    pub(super) shape: Shape<'static>,
}

static FIELDS: LazyLock<Vec<FieldKey>> = LazyLock::new(|| {
    let (root, mut fields) = (&INLINED["properties"], Vec::new());
    for name in ["max_rounds", "field", "population"] {
        gather(Owner::Scenario, name, &root[name], "", &mut fields);
    }
    for &section in Section::ALL {
        let schema = &root[section.name()]["additionalProperties"];
        gather(Owner::Defined(section), "", schema, "", &mut fields);
    }
    gather(Owner::Lance, "", &root["lance"]["items"], "", &mut fields);
    // Keys find a lance by its name, so none changes it.
    fields.retain(|field| field.name != "name");
    fields
});

/// Adds a field for a plain value, and one for each value within a table. It may have both forms.
fn gather(owner: Owner, name: &str, schema: &'static Json, help: &str, fields: &mut Vec<FieldKey>) {
    let help = schema["description"].as_str().unwrap_or(help);
    let forms = schema["anyOf"].as_array().map_or(std::slice::from_ref(schema), Vec::as_slice);
    let (tables, plain): (Vec<_>, Vec<_>) = forms.iter().map(Shape).partition(|it| it.is("object"));
    if let Some(&shape) = plain.first() {
        fields.push(FieldKey {
            owner,
            name: name.to_owned(),
            help: help.replace('\n', " "),
            shape,
        });
    }
    for (member, schema) in tables.into_iter().flat_map(Shape::members) {
        gather(owner, format!("{name}.{member}").trim_start_matches('.'), schema, help, fields);
    }
}

impl Owner {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Scenario => "scenario",
            Self::Lance => "lance",
            Self::Defined(section) => section.name(),
        }
    }

    fn fields(self) -> impl Iterator<Item = &'static FieldKey> {
        FIELDS.iter().filter(move |field| field.owner == self)
    }

    pub(crate) fn field_names(self) -> Vec<&'static str> {
        self.fields().map(|field| field.name.as_str()).collect()
    }

    pub(crate) fn find(self, name: &str) -> Option<&'static FieldKey> {
        self.fields().find(|field| field.name.eq_ignore_ascii_case(name))
    }

    /// The fields of the table that is listed as `table`, named as they are within it.
    fn fields_in(self, table: &str) -> impl Iterator<Item = FieldKey> {
        self.fields().filter_map(move |field| {
            let name = field.name.strip_prefix(table)?.strip_prefix('.')?.to_owned();
            Some(FieldKey { name, help: String::new(), ..*field })
        })
    }

    pub(crate) fn find_in(self, table: &str, name: &str) -> Option<FieldKey> {
        self.fields_in(table).find(|field| field.name.eq_ignore_ascii_case(name))
    }

    /// [`Self::field_of`], within that table.
    pub(crate) fn field_in(self, table: &str, node: &Node) -> Result<FieldKey> {
        let names = || Vec::from_iter(self.fields_in(table).map(|field| field.name));
        self.find_in(table, node.name()).ok_or_else(|| node.unknown(&names()))
    }

    /// The field that the node is named for, or an error that says which there are.
    pub(crate) fn field_of(self, node: &Node) -> Result<&'static FieldKey> {
        if let Some(field) = self.find(node.name()) {
            return Ok(field);
        }
        if self.fields().any(|field| node.is_named(super::head(&field.name))) {
            node.table()?;
        }
        Err(node.unknown(&self.field_names()))
    }
}

#[cfg(test)]
mod tests {
    use schemars::JsonSchema;
    use schemars::generate::SchemaSettings;
    use serde::{Deserialize, Serialize};

    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
    #[serde(untagged)]
    enum Ground {
        Named(lancesim_rules::Biome),
        Shares { forest: lancesim_rules::Chance },
    }

    #[derive(Serialize, Deserialize, JsonSchema)]
    struct Map {
        ground: Ground,
    }

    #[test]
    fn a_value_that_is_a_word_or_a_table_has_keys_for_both() {
        let settings = SchemaSettings::draft07().with(|it| it.inline_subschemas = true);
        let schema = Box::new(settings.into_generator().subschema_for::<Map>().to_value());
        let mut fields = Vec::new();
        gather(Owner::Scenario, "", Box::leak(schema), "", &mut fields);
        let mut map = Map { ground: Ground::Named(lancesim_rules::Biome::Lunar) };
        let mut set = |key: &str, value| {
            let field = fields.iter().find(|field| field.name == key).unwrap();
            field.set(&mut map, &Node::argument(key, value, "--set")?)?;
            Result::<_>::Ok(field.get(&map).unwrap().value.to_string())
        };
        assert_eq!(set("ground.forest", "0.25").unwrap(), "0.25");
        assert!(set("ground.forest", "2").unwrap_err().message().contains("from 0 to 1"));
        assert_eq!(set("ground", "POLAR").unwrap(), "polar");
    }
}
