//! `[weapon.NAME]` and `[item.NAME]`.

use lancesim_rules::settings::{Kind, Value};
use lancesim_rules::{AmmoBin, Metres, Part, Ranges, Ruleset, Stat, Weapon};

use super::format::PlainPart;
use super::inner::{self, Field};
use super::{Definition, Section};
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
        if edit.is_object() && edit.is_named("case") {
            part.case.get_or_insert_default();
        } else if edit.is_object() && edit.is_named("probe") {
            part.probe.get_or_insert_default();
        }
        for leaf in edit.leaves() {
            set(&mut part, &leaf, ruleset, warnings)?;
        }
    }
    if let Some(bin) = &mut part.ammo
        && base
            .and_then(|it| it.ammo.as_ref())
            .map_or(!bin.ammunition.is_plain(), |old| old.ammunition != bin.ammunition)
        && definition.is_new
    {
        let kept = base.and_then(|it| it.ammo.as_ref()).map_or("", |old| &old.ammunition.name);
        bin.ammunition.id.clone_from(&definition.name);
        if bin.ammunition.name == kept {
            bin.ammunition.name.clone_from(&definition.name);
        }
    }
    if let Some((old, new)) = base.and_then(|it| it.weapon.as_ref()).zip(part.weapon.as_ref())
        && let Some(added) =
            new.modes.get(old.modes.len()).filter(|_| !old.modes.is_empty() && !definition.is_new)
    {
        let ids = Vec::from_iter(old.modes.iter().map(|mode| mode.id.as_str()));
        let message = format!("`{}` has no mode `{}`, so one is added", definition.name, added.id);
        let place = definition.changed_at.as_ref().unwrap_or(&definition.place);
        warnings.push(place.warning(message).help(format!("its own are {}", ids.join(", "))));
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
    let (name, owner) = (in_full(node.name()), owner(part));
    if node.is_named("impairs") {
        owner.field_of(node)?.set(&mut serde_json::json!({ "impairs": 0 }), node)?;
    }
    if let Some(field) = Field::find(part, &name) {
        field.set(owner, node, ruleset, warnings)?;
        inner::name_statuses(part);
        return Ok(());
    }
    match (name.to_ascii_lowercase().as_str(), &mut part.weapon) {
        ("case", _) => part.case = node.boolean()?.then(|| part.case.unwrap_or_default()),
        ("probe", _) => part.probe = node.boolean()?.then(|| part.probe.unwrap_or_default()),
        ("blast", _) => part.blast = node.boolean()?.then(|| part.blast.unwrap_or_default()),
        ("switch", _) => {
            part.switch = node.boolean()?.then(|| part.switch.take().unwrap_or_default())
        }
        ("aura", _) => part.auras.truncate(if node.boolean()? { usize::MAX } else { 0 }),
        ("ranges", Some(weapon)) => weapon.ranges = ranges(node)?,
        _ => {
            let node = &node.renamed(&name.to_ascii_lowercase());
            let (field, mut plain) = (owner.field_of(node)?, PlainPart::of(part));
            match (field.set(&mut plain, node)?, &mut part.weapon) {
                (true, _) => plain.store(part),
                (_, Some(weapon)) => {
                    field.set(weapon, node)?;
                    weapon
                        .special
                        .pellets
                        .take_if(|are_real| !*are_real && node.is_named("projectiles"));
                }
                (_, None) => _ = field.set(part.ammo.get_or_insert_with(empty_bin), node)?,
            }
        }
    }
    Ok(())
}

fn owner(part: &Part) -> Owner {
    Owner::Defined(if part.weapon.is_some() { Section::Weapon } else { Section::Item })
}

/// What a short name stands for. An explosion given as one number is its damage.
fn in_full(field: &str) -> String {
    if field.eq_ignore_ascii_case("impairs") {
        return format!("on_hit.add.{}", Stat::Impairment);
    }
    let is_short = ["explosion", "per_round"].iter().any(|name| name.eq_ignore_ascii_case(field));
    format!("{field}{}", if is_short { ".damage" } else { "" })
}

fn empty_bin() -> AmmoBin {
    AmmoBin::new("", 0)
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
    let flags = [
        ("case", part.case.is_some()),
        ("probe", part.probe.is_some()),
        ("blast", part.blast.is_some()),
        ("switch", part.switch.is_some()),
        ("aura", !part.auras.is_empty()),
    ];
    if let Some((name, has_it)) = flags.into_iter().find(|it| name.eq_ignore_ascii_case(it.0)) {
        return Some(KeyValue::new(name, Kind::Bool, AMOUNT, Value::Bool(has_it)));
    }
    let (full, mut whole) = (in_full(name), part.clone());
    if let Some(field) = Field::find(&mut whole, &full) {
        let reading = field.read(owner(part), &full)?;
        return match owner(part).find(name).filter(|it| it.name == "impairs") {
            Some(short) => short.get(
                &serde_json::json!({ "impairs": reading.value.to_string().parse::<f64>().ok() }),
            ),
            None => Some(reading),
        };
    }
    let field = owner(part).find(&full)?;
    whole.case.get_or_insert_default();
    whole.probe.get_or_insert_default();
    whole.blast.get_or_insert_default();
    field.get(&PlainPart::of(&whole)).or_else(|| match &part.weapon {
        Some(Weapon { ranges, .. }) if field.name == "ranges" => {
            let metres = [ranges.min, ranges.short, ranges.medium, ranges.long, ranges.max];
            let metres = Value::Numbers(metres.map(|range| range.0).into());
            Some(KeyValue::new("ranges", Kind::Numbers, METRES, metres))
        }
        Some(weapon) => field.get(weapon),
        None => field.get(&part.ammo.clone().unwrap_or_else(empty_bin)),
    })
}
