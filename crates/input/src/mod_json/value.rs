//! From a JSON value to a setting's.

use lancesim_rules::Settings;
use lancesim_rules::settings::{Key, Kind, Value, ValueError};

use super::{Entry, names};
use crate::tree::Node;
use crate::{Diagnostic, Result, Source};

const DROPS_ALL: &str =
    "in the game, one value of the wrong type makes the mod drop all its settings";

/// The value in the shape that the key takes. [`set`] checks its bounds.
pub(super) fn convert(source: &Source, key: &Key, node: &Node) -> Result<Value> {
    let wrong = |found: &Node, expected: &str| {
        let message = format!("`{}` {expected}, not {}", names::path(key.name()), found.describe());
        source.error(found.span(), message).help(DROPS_ALL)
    };
    let wrong_kind = |kind: Kind| wrong(node, &format!("must be {kind}"));
    let text = |node: &Node| node.as_str().map(str::to_owned);
    let value = match key.kind() {
        Kind::Bool => node.as_bool().map(Value::Bool),
        // The mods have no way to write "none".
        Kind::Integer | Kind::OptionalInteger => {
            let whole = node.as_whole::<i64>().ok_or_else(|| wrong_kind(Kind::Integer))?;
            Some(Value::Number(whole as f64))
        }
        Kind::Number | Kind::OptionalNumber => {
            Some(Value::Number(node.as_f64().ok_or_else(|| wrong_kind(Kind::Number))?))
        }
        Kind::Text => text(node).map(Value::Text),
        Kind::Texts if node.is_array() => {
            let name = |item| text(item).ok_or_else(|| wrong(item, "must hold names"));
            Some(Value::Texts(node.items().iter().map(name).collect::<Result<_>>()?))
        }
        Kind::Texts => text(node).map(|name| Value::Texts(vec![name])),
        Kind::HeatChances | Kind::HeatSteps | Kind::Table if node.is_object() => {
            let mut rows = Vec::new();
            for row in node.members() {
                let number = match key.kind() {
                    Kind::HeatSteps => {
                        row.as_whole::<i64>().map(|n| n as f64).ok_or("whole numbers")
                    }
                    _ => row.as_f64().ok_or("numbers"),
                };
                let number = number.map_err(|kind| wrong(row, &format!("must hold {kind}")));
                rows.push((row.name().to_string(), number?));
            }
            Some(Value::Table(rows))
        }
        _ => None,
    };
    value.ok_or_else(|| wrong_kind(key.kind()))
}

pub(super) fn set(entry: &Entry, settings: &mut Settings) -> Result<()> {
    entry.key.set(settings, &entry.value).map_err(|cause| refusal(entry, &cause))
}

fn refusal(entry: &Entry, cause: &ValueError) -> Diagnostic {
    let error = entry.place.error(format!("`{}` {cause}", names::path(entry.key.name())));
    match cause {
        ValueError::Threshold(row) if row.trim().parse::<i32>().is_err() => error.help(DROPS_ALL),
        _ => error.help(format!("correct the value. {}", entry.key.help().trim_end_matches('.'))),
    }
}
