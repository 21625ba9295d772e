//! The stats of a defined unit, and the effects of a defined part.

use lancesim_rules::settings::{Kind, Value};
use lancesim_rules::{Effect, EffectTarget, Named, Operation, Ruleset, Stat, Stats, WeaponFilter};

use super::format::WeaponEffect;
use crate::bounds::SIGNED;
use crate::data::as_the_manual_spells;
use crate::keys::{head, tail};
use crate::tree::{Node, unknown_name};
use crate::{KeyValue, Result, Warnings};

const WEAPON_EFFECTS: &str = "weapon_effects";
const TABLES: [(&str, Operation); 3] =
    [("stats", Operation::Set), ("add", Operation::Add), ("multiply", Operation::Multiply)];

/// What the table of this name does to the stats in it.
pub(super) fn operation(table: &str) -> Option<Operation> {
    TABLES
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(table))
        .map(|&(_, operation)| operation)
}

/// Reads a leaf such as `stats.WalkSpeed`. A name that the ruleset ignores gives a warning and nothing.
pub(super) fn stat(
    node: &Node,
    ruleset: Ruleset,
    warnings: &mut Warnings,
) -> Result<Option<(Stat, f64)>> {
    let name = tail(node.name()).ok_or_else(|| node.must_be("a table of stats and numbers"))?;
    let Some(stat) = Stat::named(name).or_else(|| as_the_manual_spells(name)) else {
        let error = node.name_place().error(format!("`{name}` is no stat that is modelled"));
        return Err(unknown_name(
            error,
            name,
            &Vec::from_iter(Stat::ALL.iter().map(|stat| stat.name())),
        ));
    };
    if ruleset == Ruleset::Shipped && Stat::named(name).is_none() {
        let message = format!("only the manual has `{name}`, so the game ignores it");
        warnings.push(node.name_place().warning(message).help(format!("the mod reads `{stat}`")));
        return Ok(None);
    }
    let word = node.as_str().and_then(|word| stat.word(word));
    let value = match word.or_else(|| node.boolean().ok().map(f64::from)) {
        Some(value) => value,
        None if stat == Stat::WeaponTable => {
            return Err(node.must_be("`standard`, `punch` or `kick`"));
        }
        None => node.number(SIGNED)?,
    };
    Ok(Some((stat, value)))
}

/// Reads `NAME=VALUE` from the option `origin`. A name that the ruleset ignores gives a warning
/// and nothing.
pub fn parse_stat(
    assignment: &str,
    origin: &str,
    ruleset: Ruleset,
    warnings: &mut Warnings,
) -> Result<Option<(Stat, f64)>> {
    let node = Node::assignment(assignment, origin)?;
    stat(&node.renamed(&format!("stats.{}", node.name())), ruleset, warnings)
}

/// Whether a field of this name gives effects.
pub(super) fn is_field(name: &str) -> bool {
    operation(head(name)).is_some() || name.eq_ignore_ascii_case(WEAPON_EFFECTS)
}

/// Sets such a field in some lists. It replaces the effect of the same kind on the same stat, or
/// else adds one to the first list.
pub(super) fn set(
    lists: &mut [&mut Vec<Effect>],
    node: &Node,
    ruleset: Ruleset,
    warnings: &mut Warnings,
) -> Result<()> {
    let Some(operation) = operation(head(node.name())) else {
        lists
            .iter_mut()
            .for_each(|list| list.retain(|it| matches!(it.target, EffectTarget::Unit(_))));
        lists[0].extend(node.list().iter().map(on_weapons).collect::<Result<Vec<_>>>()?);
        return Ok(());
    };
    if let Some((stat, value)) = stat(node, ruleset, warnings)? {
        let effect = Effect::on(stat, operation, value);
        match lists.iter_mut().flat_map(|list| list.iter_mut()).find(|own| is_alike(own, &effect)) {
            Some(own) => *own = effect,
            None => lists[0].push(effect),
        }
    }
    Ok(())
}

/// Subtracting is adding, to a key.
fn is_alike(one: &Effect, other: &Effect) -> bool {
    one.target == other.target
        && (one.operation == other.operation || one.operation.is_sum() && other.operation.is_sum())
}

pub(super) fn read<'e>(
    mut effects: impl Iterator<Item = &'e Effect>,
    field: &str,
) -> Option<KeyValue> {
    let (operation, stat) = (operation(head(field))?, Stat::named(tail(field)?)?);
    let unchanged = match operation {
        Operation::Add | Operation::Subtract => 0.0,
        Operation::Multiply | Operation::Divide => 1.0,
        Operation::Set => Stats::default()[stat],
    };
    let found = effects.find(|own| is_alike(own, &Effect::on(stat, operation, 0.0)));
    let value = found.map_or(unchanged, |effect| effect.operation.apply(unchanged, effect.value));
    let name = format!("{}.{stat}", head(field).to_ascii_lowercase());
    Some(KeyValue::new(&name, Kind::Number, SIGNED, Value::Number(value)))
}

fn on_weapons(node: &Node) -> Result<Effect> {
    let WeaponEffect { stat, add, multiply, set, category, family, subtype, ammo, location } =
        node.read()?;
    let target =
        EffectTarget::Weapons(WeaponFilter { category, family, subtype, ammo, location }, stat);
    let (operation, value) = match (add, multiply, set) {
        (Some(value), None, None) => (Operation::Add, value.0),
        (None, Some(value), None) => (Operation::Multiply, value.0),
        (None, None, Some(value)) => (Operation::Set, value.0),
        _ => return Err(node.error("an effect needs exactly one of `add`, `multiply` and `set`")),
    };
    Ok(Effect { target, operation, value })
}
