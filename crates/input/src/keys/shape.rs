//! Reads and sets one field of a struct by its dotted name. The field's schema says what it takes,
//! and serde reaches it, so a field needs no code of its own.

use lancesim_rules::limits;
use lancesim_rules::settings::{Kind, Value};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use super::registry::FieldKey;
use crate::bounds::Bounds;
use crate::tree::Node;
use crate::{KeyValue, Result};

impl FieldKey {
    /// Gives `target` the node's value. Whether it has this field.
    pub(crate) fn set<T>(&self, target: &mut T, node: &Node) -> Result<bool>
    where
        T: Serialize + DeserializeOwned,
    {
        let mut whole = json!(target);
        if whole.get(super::head(&self.name)).is_none() {
            return Ok(false);
        }
        let slot = self.name.split('.').fold(&mut whole, |table, name| {
            // The table was switched off, or given in a short form.
            if !table.is_object() {
                *table = json!({});
            }
            &mut table[name]
        });
        *slot = self.shape.read(node)?;
        *target = serde_json::from_value(whole).map_err(|cause| node.error(cause.to_string()))?;
        Ok(true)
    }

    /// What it holds in `owner`, if that has this field.
    pub(crate) fn get(&self, owner: &impl Serialize) -> Option<KeyValue> {
        let whole = json!(owner);
        whole.get(super::head(&self.name))?;
        let value = self.shape.value(self.name.split('.').fold(&whole, |table, name| &table[name]));
        let kind = match value {
            Value::Numbers(_) => Kind::Numbers,
            Value::Bool(_) => Kind::Bool,
            _ => self.shape.kind(),
        };
        Some(KeyValue { name: self.name.clone(), kind, bounds: self.shape.item().bounds(), value })
    }
}

/// The JSON Schema of one value, as `schemars` derives it.
#[derive(Clone, Copy)]
pub(crate) struct Shape<'a>(pub(crate) &'a Json);

impl<'a> Shape<'a> {
    /// An `Option` is both of its inner type and `null`, and is written `"none"`.
    pub(crate) fn is(self, kind: &str) -> bool {
        self.0["type"] == kind
            || self.0["type"].as_array().is_some_and(|all| all.contains(&json!(kind)))
    }

    /// Whether it is `[low, high]`, for which one number can stand.
    pub(crate) fn is_range(self) -> bool {
        self.0["minItems"] == 2 && self.0["maxItems"] == 2
    }

    /// Whether it is a list of choices, for which `true` and `false` can stand.
    pub(crate) fn is_all_or_none(self) -> bool {
        self.0["allOrNone"] == true
    }

    /// Of each item of a list, or else its own.
    fn item(self) -> Self {
        self.0.get("items").map_or(self, Self)
    }

    /// A number with no bounds of its own is an amount.
    pub(crate) fn bounds(self) -> Bounds {
        let bound = |name: &str| self.0[name].as_f64();
        bound("minimum").unwrap_or(0.0)..=bound("maximum").unwrap_or(limits::AMOUNT)
    }

    /// The words that it takes, if it takes only some.
    pub(super) fn choices(self) -> Vec<&'a str> {
        self.item().0["enum"].as_array().into_iter().flatten().filter_map(Json::as_str).collect()
    }

    /// The members of a table. Where all are alike, its title stands for their names.
    pub(crate) fn members(self) -> Vec<(&'a str, &'a Json)> {
        if let Some((title, each)) =
            self.0["title"].as_str().zip(self.0["patternProperties"].get(""))
        {
            return vec![(title, each)];
        }
        let members = self.0["properties"].as_object().into_iter().flatten();
        members.map(|(name, schema)| (name.as_str(), schema)).collect()
    }

    pub(super) fn kind(self) -> Kind {
        let (item, is_list) = (self.item(), self.is("array") && !self.is_range());
        match self.is("null") {
            _ if is_list && item.is("number") => Kind::Numbers,
            _ if is_list => Kind::Texts,
            _ if item.is("boolean") => Kind::Bool,
            _ if item.is("string") => Kind::Text,
            true if item.is("integer") => Kind::OptionalInteger,
            false if item.is("integer") => Kind::Integer,
            true => Kind::OptionalNumber,
            false => Kind::Number,
        }
    }

    /// Checks a value, and gives it as serde is to read it.
    fn read(self, node: &Node) -> Result<Json> {
        let (bounds, choices) = (self.bounds(), self.choices());
        let each = |items: &[Node]| -> Result<Vec<Json>> {
            items.iter().map(|item| self.item().read(item)).collect()
        };
        Ok(if self.is("null") && node.is_none() {
            Json::Null
        } else if self.is_range() {
            match &each(&node.numeric_list()?)?[..] {
                [only] => json!([only, only]),
                [low, high] if low.as_f64() <= high.as_f64() => json!([low, high]),
                _ => Err(node
                    .must_be("one number, or [low, high] with the lower first")
                    .help("write a fraction with a decimal point, not a decimal comma"))?,
            }
        } else if self.is_all_or_none() {
            let given = match node.as_bool() {
                Some(_) => Vec::new(),
                None => each(&node.list()).map_err(|error| error.help("or give true or false"))?,
            };
            let is_on = |choice: &&str| node.as_bool().unwrap_or(given.contains(&json!(choice)));
            choices.into_iter().filter(is_on).collect()
        } else if self.is("array") {
            each(&if self.item().is("number") { node.numeric_list()? } else { node.list() })?.into()
        } else if self.is("object") {
            let (names, schemas): (Vec<_>, Vec<_>) = self.members().into_iter().unzip();
            let member = |member: &Node| {
                let place = names.iter().position(|name| member.is_named(name));
                let place = place.ok_or_else(|| member.unknown(&names))?;
                Ok((names[place], Self(schemas[place]).read(member)?))
            };
            node.table()?.iter().map(member).collect::<Result<_>>()?
        } else if self.is("boolean") {
            node.boolean()?.into()
        } else if self.is("integer") {
            node.whole(*bounds.start() as i64..=*bounds.end() as i64)?.into()
        } else if self.is("number") {
            // Nobody means one metre by `1.000`.
            let is_short = self.0["format"] == "metres" && node.finite()? < 10.0;
            if is_short { node.ungrouped()? } else { node }.number(bounds)?.into()
        } else if choices.is_empty() {
            node.label()?.into()
        } else {
            choices[node.choice(&choices)?].into()
        })
    }

    /// A value as results show it, and as a key takes it back.
    fn value(self, json: &Json) -> Value {
        let text = |json: &Json| json.as_str().map_or_else(|| json.to_string(), str::to_owned);
        match json {
            Json::Null => Value::None,
            Json::Bool(switch) => Value::Bool(*switch),
            Json::Number(number) => number.as_f64().map_or(Value::None, Value::Number),
            Json::String(text) => Value::Text(text.clone()),
            Json::Array(ends) if self.is_range() && ends[0] == ends[1] => self.value(&ends[0]),
            Json::Array(on) if self.is_all_or_none() && on.len() % self.choices().len() == 0 => {
                Value::Bool(!on.is_empty())
            }
            Json::Array(items) if self.item().is("number") => {
                Value::Numbers(items.iter().filter_map(Json::as_f64).collect())
            }
            Json::Array(items) => Value::Texts(items.iter().map(text).collect()),
            // A value that is either a word or a table.
            Json::Object(rows) if self.is("string") => {
                let rows: Vec<_> = rows.iter().map(|(name, it)| format!("{name} = {it}")).collect();
                Value::Text(format!("{{ {} }}", rows.join(", ")))
            }
            Json::Object(rows) => Value::Table(
                rows.iter().filter_map(|(name, n)| Some((name.clone(), n.as_f64()?))).collect(),
            ),
        }
    }
}
