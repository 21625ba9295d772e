//! `[weapon.NAME]` and `[item.NAME]`.

use lancesim_rules::settings::Value;
use lancesim_rules::{AmmoBin, Explosion, Metres, Part, Ranges, Ruleset, Weapon};

use super::{Draft, Sort, effects};
use crate::bounds::METRES;
use crate::fields::{BIN, CASE, PART, Shape, WEAPON, head};
use crate::tree::Node;
use crate::{Reading, Result, Warnings};

/// The fields that are in no table of plain ones.
const OTHER_FIELDS: [&str; 6] = ["base", "case", "stats", "add", "multiply", "weapon_effects"];

pub(crate) fn field_names(sort: Sort) -> Vec<&'static str> {
    let own: Vec<_> =
        if sort == Sort::Weapon { WEAPON.names().collect() } else { BIN.names().collect() };
    own.into_iter().chain(PART.names()).chain(CASE.names()).chain(OTHER_FIELDS).collect()
}

pub(super) fn make(
    draft: &Draft,
    base: Option<&Part>,
    ruleset: Ruleset,
    warnings: &mut Warnings,
) -> Result<Part> {
    let mut part = base.cloned().unwrap_or_else(|| Part::new(&draft.name));
    if draft.is_new {
        (part.id, part.name) = (draft.name.clone(), draft.name.clone());
    }
    match (draft.sort, &part.weapon, base) {
        (Sort::Weapon, None, None) => {
            part.weapon = Some(Weapon { subtype: draft.name.clone(), ..Weapon::default() });
        }
        (Sort::Weapon, None, Some(base)) => return Err(misfiled(draft, base, "an item", "item")),
        (Sort::Item, Some(_), Some(base)) => {
            return Err(misfiled(draft, base, "a weapon", "weapon"));
        }
        _ => {}
    }
    for edit in &draft.edits {
        if edit.is_named("case") && edit.is_object() {
            part.case.get_or_insert_default();
        }
        for leaf in edit.leaves() {
            set(&mut part, &leaf, ruleset, warnings)?;
        }
    }
    let lacks = |what: &str, help: &str| {
        draft.place.error(format!("`{}` has no {what}", draft.name)).help(help)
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
pub(super) fn check_ranges(draft: &Draft, part: &Part) -> Result<()> {
    let is_ordered = |leaf: &Node| {
        head(leaf.name()).eq_ignore_ascii_case("ranges") && !leaf.is_named("ranges.min")
    };
    let last = draft.edits.iter().flat_map(Node::leaves).rfind(is_ordered);
    let (Some(last), Some(weapon)) = (last, &part.weapon) else { return Ok(()) };
    let Ranges { short, medium, long, max, .. } = weapon.ranges;
    let ends @ [short, medium, long, max] = [short.0, medium.0, long.0, max.0];
    if ends.is_sorted() {
        return Ok(());
    }
    let message = format!(
        "the ranges of `{}` must rise from short to max, but are {short}, {medium}, {long} and {max} m",
        draft.name
    );
    Err(last
        .error(message)
        .help("set the others too, or give `ranges = [min, short, medium, long, max]`"))
}

fn misfiled(draft: &Draft, base: &Part, it_is: &str, section: &str) -> crate::Diagnostic {
    let error = draft.place.error(format!("`{}` is {it_is}", base.name));
    error.help(format!("write `{section}.{}`", draft.name))
}

fn set(part: &mut Part, node: &Node, ruleset: Ruleset, warnings: &mut Warnings) -> Result<()> {
    let name = node.name().to_ascii_lowercase();
    // A lone number is the damage.
    if name == "explosion" || name == "per_round" {
        return set(part, &node.renamed(&format!("{name}.damage")), ruleset, warnings);
    }
    if let Some(field) = PART.find(&name) {
        return field.set(part, node);
    }
    if let Some(field) = CASE.find(&name) {
        return field.set(part.case.get_or_insert_default(), node);
    }
    if let Some(operation) = effects::operation(head(&name)) {
        return effects::set_on_part(part, operation, node, ruleset, warnings);
    }
    match (name.as_str(), &mut part.weapon) {
        ("case", _) => part.case = node.boolean()?.then(|| part.case.unwrap_or_default()),
        ("weapon_effects", _) => effects::replace_on_weapons(part, node)?,
        ("ranges", Some(weapon)) => weapon.ranges = ranges(node)?,
        (_, Some(weapon)) => {
            let field =
                WEAPON.find(&name).ok_or_else(|| node.unknown(&field_names(Sort::Weapon)))?;
            field.set(weapon, node)?;
        }
        (_, None) => {
            let field = BIN.find(&name).ok_or_else(|| node.unknown(&field_names(Sort::Item)))?;
            field.set(part.ammo.get_or_insert_with(empty_bin), node)?;
        }
    }
    Ok(())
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

pub(crate) fn read(part: &Part, field: &str) -> Option<Reading> {
    let plain = PART.read(part, field).or_else(|| CASE.read(&part.case.unwrap_or_default(), field));
    let own = || match &part.weapon {
        Some(weapon) => WEAPON.read(weapon, field),
        None => BIN.read(&part.ammo.clone().unwrap_or_else(empty_bin), field),
    };
    let case = || Shape::Bool.reading("case", Value::Bool(part.case.is_some()));
    let other = || field.eq_ignore_ascii_case("case").then(case);
    plain.or_else(own).or_else(other).or_else(|| effects::read_on_part(part, field))
}
