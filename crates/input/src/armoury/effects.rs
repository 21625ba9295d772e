//! The stats of a defined unit, and the effects of a defined part.

use lancesim_rules::settings::{Kind, Value};
use lancesim_rules::{
    Effect, EffectTarget, Named, Operation, Part, Ruleset, Stat, Stats, WeaponFilter,
};

use super::format::WeaponEffect;
use crate::bounds::SIGNED;
use crate::data::as_the_manual_spells;
use crate::keys::{head, tail};
use crate::tree::{Node, unknown_name};
use crate::{KeyValue, Result, Warnings};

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

/// Replaces the part's effect of the same kind on the same stat, or adds one.
pub(super) fn set_on_part(
    part: &mut Part,
    operation: Operation,
    node: &Node,
    ruleset: Ruleset,
    warnings: &mut Warnings,
) -> Result<()> {
    if let Some((stat, value)) = stat(node, ruleset, warnings)? {
        let effect = Effect::on(stat, operation, value);
        match part
            .effects
            .iter_mut()
            .find(|own| own.target == effect.target && own.operation == operation)
        {
            Some(own) => *own = effect,
            None => part.effects.push(effect),
        }
    }
    Ok(())
}

pub(super) fn read_on_part(part: &Part, field: &str) -> Option<KeyValue> {
    let (operation, stat) = (operation(head(field))?, Stat::named(tail(field)?)?);
    let is_it =
        |own: &&Effect| own.target == EffectTarget::Unit(stat) && own.operation == operation;
    let value =
        part.effects.iter().find(is_it).map(|effect| effect.value).unwrap_or(match operation {
            Operation::Add | Operation::Subtract => 0.0,
            Operation::Multiply | Operation::Divide => 1.0,
            Operation::Set => Stats::default()[stat],
        });
    let name = format!("{}.{stat}", head(field).to_ascii_lowercase());
    Some(KeyValue::new(&name, Kind::Number, SIGNED, Value::Number(value)))
}

pub(super) fn replace_on_weapons(part: &mut Part, list: &Node) -> Result<()> {
    part.effects.retain(|effect| matches!(effect.target, EffectTarget::Unit(_)));
    for node in list.list().iter() {
        part.effects.push(on_weapons(node)?);
    }
    Ok(())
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
