//! `[weapon.NAME]` and `[item.NAME]`.

use lancesim_rules::settings::{Kind, Value};
use lancesim_rules::{AmmoBin, Case, Explosion, Metres, Part, Ranges, Ruleset, Weapon};

use super::format::PlainPart;
use super::{Definition, Section, effects};
use crate::bounds::{AMOUNT, METRES};
use crate::keys::{Owner, head};
use crate::tree::Node;
use crate::{KeyValue, Result, Warnings};

pub(super) fn make(
    definition: &Definition,
    base: Option<&Part>,
    ruleset: Ruleset,
    warnings: &mut Warnings,
) -> Result<Part> {
    let mut part = base.cloned().unwrap_or_else(|| Part::new(&definition.name));
    if definition.is_new {
        (part.id, part.name) = (definition.name.clone(), definition.name.clone());
    }
    match (definition.section, &part.weapon, base) {
        (Section::Weapon, None, None) => {
            part.weapon = Some(Weapon { subtype: definition.name.clone(), ..Weapon::default() });
        }
        (Section::Weapon, None, Some(base)) => {
            return Err(misfiled(definition, base, "an item", "item"));
        }
        (Section::Item, Some(_), Some(base)) => {
            return Err(misfiled(definition, base, "a weapon", "weapon"));
        }
        _ => {}
    }
    for edit in &definition.edits {
        if edit.is_named("case") && edit.is_object() {
            part.case.get_or_insert_default();
        }
        for leaf in edit.leaves() {
            set(&mut part, &leaf, ruleset, warnings)?;
        }
    }
    let lacks = |what: &str, help: &str| {
        definition.place.error(format!("`{}` has no {what}", definition.name)).help(help)
    };
    match (&part.weapon, &part.ammo) {
        (Some(weapon), _) if base.is_none() && weapon.ranges.max == Metres(0.0) => Err(lacks(
            "range, and no weapon of that name is in the catalogue",
            "give it a `base`, or `ranges = [min, short, medium, long, max]`",
        )),
        (_, Some(bin)) if bin.category.is_empty() => Err(lacks(
            "`ammo`",
            "say what the bin feeds, as in ammo = \"SRM\", or give it a `base`",
        )),
        (_, Some(bin)) if bin.rounds == 0 && base.is_none() => {
            Err(lacks("`rounds`", "say how many the bin holds"))
        }
        _ => Ok(part),
    }
}

/// Ranges that are set one by one need only be in order once they all are set.
pub(super) fn check_ranges(definition: &Definition, part: &Part) -> Result<()> {
    let is_ordered = |leaf: &Node| {
        head(leaf.name()).eq_ignore_ascii_case("ranges") && !leaf.is_named("ranges.min")
    };
    let last = definition.edits.iter().flat_map(Node::leaves).rfind(is_ordered);
    let (Some(last), Some(weapon)) = (last, &part.weapon) else { return Ok(()) };
    let Ranges { short, medium, long, max, .. } = weapon.ranges;
    let ends @ [short, medium, long, max] = [short.0, medium.0, long.0, max.0];
    if ends.is_sorted() {
        return Ok(());
    }
    let message = format!(
        "the ranges of `{}` must rise from short to max, but are {short}, {medium}, {long} and {max} m",
        definition.name
    );
    Err(last
        .error(message)
        .help("set the others too, or give `ranges = [min, short, medium, long, max]`"))
}

fn misfiled(definition: &Definition, base: &Part, it_is: &str, section: &str) -> crate::Diagnostic {
    let error = definition.place.error(format!("`{}` is {it_is}", base.name));
    error.help(format!("write `{section}.{}`", definition.name))
}

pub(crate) fn set(
    part: &mut Part,
    node: &Node,
    ruleset: Ruleset,
    warnings: &mut Warnings,
) -> Result<()> {
    let name = node.name().to_ascii_lowercase();
    if let Some(operation) = effects::operation(head(&name)) {
        return effects::set_on_part(part, operation, node, ruleset, warnings);
    }
    match (name.as_str(), &mut part.weapon) {
        ("case", _) => part.case = node.boolean()?.then(|| part.case.unwrap_or_default()),
        ("weapon_effects", _) => effects::replace_on_weapons(part, node)?,
        ("ranges", Some(weapon)) => weapon.ranges = ranges(node)?,
        _ => {
            let node = &node.renamed(&in_full(&name));
            let (field, mut plain) = (owner(part).field_of(node)?, PlainPart::of(part));
            match (field.set(&mut plain, node)?, &mut part.weapon) {
                (true, _) => plain.store(part),
                (_, Some(weapon)) => _ = field.set(weapon, node)?,
                (_, None) => _ = field.set(part.ammo.get_or_insert_with(empty_bin), node)?,
            }
        }
    }
    Ok(())
}

fn owner(part: &Part) -> Owner {
    Owner::Defined(if part.weapon.is_some() { Section::Weapon } else { Section::Item })
}

/// An explosion given as one number is its damage.
fn in_full(field: &str) -> String {
    let is_short = ["explosion", "per_round"].iter().any(|name| name.eq_ignore_ascii_case(field));
    format!("{field}{}", if is_short { ".damage" } else { "" })
}

fn empty_bin() -> AmmoBin {
    let (category, per_round) = (String::new(), Explosion::default());
    AmmoBin { category, rounds: 0, per_round, volatile: false, volatile_weight: 1.0 }
}

fn ranges(node: &Node) -> Result<Ranges> {
    let metres = node.numeric_list()?;
    let metres = metres.iter().map(|range| range.number(METRES).map(Metres));
    match metres.collect::<Result<Vec<_>>>()?[..] {
        [min, short, medium, long, max] if [short, medium, long, max].is_sorted() => {
            Ok(Ranges { min, short, medium, long, max })
        }
        _ => {
            Err(node.must_be("[min, short, medium, long, max] in metres, rising from short to max"))
        }
    }
}

pub(crate) fn read(part: &Part, name: &str) -> Option<KeyValue> {
    if name.eq_ignore_ascii_case("case") {
        return Some(KeyValue::new("case", Kind::Bool, AMOUNT, Value::Bool(part.case.is_some())));
    }
    let Some(field) = owner(part).find(&in_full(name)) else {
        return effects::read_on_part(part, name);
    };
    let with_case = Part { case: part.case.or(Some(Case::default())), ..part.clone() };
    field.get(&PlainPart::of(&with_case)).or_else(|| match &part.weapon {
        Some(Weapon { ranges, .. }) if field.name == "ranges" => {
            let metres = [ranges.min, ranges.short, ranges.medium, ranges.long, ranges.max];
            let metres = Value::Numbers(metres.map(|range| range.0).into());
            Some(KeyValue::new("ranges", Kind::Numbers, METRES, metres))
        }
        Some(weapon) => field.get(weapon),
        None => field.get(&part.ammo.clone().unwrap_or_else(empty_bin)),
    })
}
