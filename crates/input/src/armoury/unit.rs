//! `[unit.NAME]`.

use lancesim_rules::settings::{Kind, Value};
use lancesim_rules::{
    ByLocation, Location, Metres, Mounted, Named, Pilot, Settings, Stat, Tons, Unit, UnitKind,
    WeightClass, critical, limits, outfit,
};

use super::format::PlainUnit;
use super::{Armoury, Definition, Section, effects};
use crate::bounds::{AMOUNT, SIGNED};
use crate::keys::{Owner, head, tail};
use crate::loadout::{check_size, is_internal};
use crate::tree::{Node, unknown_name};
use crate::{Diagnostic, KeyValue, Result, Warnings};

const OWNER: Owner = Owner::Defined(Section::Unit);

pub(super) fn make(
    definition: &Definition,
    base: Option<&Unit>,
    armoury: &Armoury,
    warnings: &mut Warnings,
) -> Result<Unit> {
    let lacks = |what: &str, help: &str| {
        definition.place.error(format!("`{}` has no {what}", definition.name)).help(help)
    };
    let gives = |name: &str| definition.edits.iter().any(|edit| edit.is_named(name));
    let mut unit = match base {
        Some(base) => base.clone(),
        None if gives("tons") => Unit {
            parts: critical::standard_internals(),
            ..Unit::new(&definition.name, UnitKind::Mech, Tons(0.0))
        },
        None => {
            let known = armoury.catalogue().units().map(|unit| &unit.name);
            let error = lacks(
                "`tons`, and no unit of that name is in the catalogue",
                "give it a `base`, or `tons` and `structure`",
            );
            return Err(error.suggest(&definition.name, known));
        }
    };
    if definition.is_new {
        (unit.id, unit.name) = (definition.name.clone(), definition.name.clone());
    }
    // Other fields depend on these, wherever they are written.
    let order = |edit: &&Node| match edit.name().to_ascii_lowercase().as_str() {
        "kind" => 0,
        "tons" => 1,
        name if head(name) == "extra_equipment" => 3,
        _ => 2,
    };
    let mut edits: Vec<_> = definition.edits.iter().collect();
    edits.sort_by_key(order);
    for edit in edits {
        if edit.is_named("equipment") {
            edit.table()?;
            unit.parts.retain(|mounted| is_internal(&mounted.part));
        }
        for leaf in edit.leaves() {
            set(&mut unit, &leaf, armoury, warnings)?;
        }
    }
    if unit.kind == UnitKind::Vehicle && unit.sprint < unit.walk {
        unit.sprint = unit.walk;
        if let Some(given) = definition.edits.iter().rfind(|edit| edit.is_named("sprint")) {
            let message = format!("`sprint` is below `walk`, so it is raised to {}", unit.walk);
            warnings.push(given.warning(message));
        }
    }
    let is_hollow = |&&location: &&Location| {
        let carries = || unit.parts.iter().any(|mounted| mounted.location == location);
        unit.structure[location] <= 0.0 && (location != Location::Turret || carries())
    };
    if let Some(location) = unit.kind.locations().iter().find(is_hollow) {
        let help = "give `structure` above 0, as one number or for each location, and `armor` too";
        return Err(lacks(&format!("structure in `{location}`"), help));
    }
    check_size(&unit).map_err(|error| error.at(&definition.place))?;
    Ok(unit)
}

fn set(unit: &mut Unit, node: &Node, armoury: &Armoury, warnings: &mut Warnings) -> Result<()> {
    let (kind, class) = (unit.kind, unit.class);
    match head(node.name()).to_ascii_lowercase().as_str() {
        "armor" | "rear_armor" | "structure" => set_plating(unit, node)?,
        "equipment" | "extra_equipment" => mount(unit, node, armoury)?,
        "stats" => {
            if let Some((stat, value)) = effects::stat(node, armoury.ruleset, warnings)? {
                unit.stats.retain(|own| own.0 != stat);
                unit.stats.push((stat, value));
            }
        }
        _ => {
            let mut plain = PlainUnit::of(unit);
            OWNER.field_of(node)?.set(&mut plain, node)?;
            plain.store(unit);
        }
    }
    if node.is_named("tons") {
        unit.class = WeightClass::of(unit.tons);
        if unit.stability == class.stability() {
            unit.stability = unit.class.stability();
        }
    }
    if kind.locations() != unit.kind.locations() {
        rebuild(unit);
    }
    let idle = match (node.name().to_ascii_lowercase().as_str(), unit.kind) {
        ("sprint", UnitKind::Mech) => Some("its run comes from `walk`"),
        ("walk" | "sprint" | "jump" | "drive", UnitKind::Turret | UnitKind::Building) => {
            Some("it cannot move")
        }
        ("dissipation" | "stability", kind) if kind != UnitKind::Mech => {
            Some("only mechs have heat and stability")
        }
        _ => None,
    };
    let is_zero = node.finite().is_ok_and(|number| number == 0.0);
    if let Some(reason) = idle.filter(|_| !is_zero) {
        warnings.push(node.warning(format!(
            "`{}` does nothing on a {}: {reason}",
            node.name(),
            unit.kind
        )));
    }
    Ok(())
}

/// Gives a unit the locations of its new kind. Its equipment moves to the main body.
fn rebuild(unit: &mut Unit) {
    (unit.armor, unit.rear_armor, unit.structure) = Default::default();
    unit.parts.retain(|mounted| !is_internal(&mounted.part));
    unit.drive = Unit::new("", unit.kind, unit.tons).drive;
    let body = match unit.kind {
        UnitKind::Mech => Location::CenterTorso,
        UnitKind::Vehicle => Location::Front,
        UnitKind::Turret | UnitKind::Building => Location::Structure,
    };
    unit.parts.iter_mut().for_each(|mounted| mounted.location = body);
    match unit.kind {
        UnitKind::Mech => unit.parts.extend(critical::standard_internals()),
        UnitKind::Vehicle => {}
        UnitKind::Turret | UnitKind::Building => {
            (unit.walk, unit.sprint) = (Metres(0.0), Metres(0.0))
        }
    }
}

fn location(unit: &Unit, name: &str) -> Result<Location> {
    let own = unit.kind.locations();
    Location::from_any_name(name).filter(|location| own.contains(location)).ok_or_else(|| {
        let error = Diagnostic::error(format!("a {} has no location `{name}`", unit.kind));
        unknown_name(error, name, &own.iter().map(|location| location.name()).collect::<Vec<_>>())
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Armor,
    RearArmor,
    Structure,
}

/// What a field such as `armor.head` covers. With no location, it covers all that have the layer.
fn plating(unit: &Unit, field: &str) -> Result<(Layer, Vec<Location>)> {
    let field = field.to_ascii_lowercase();
    let names_rear = field.replace('_', "").ends_with("torsorear");
    let layer = match head(&field) {
        "structure" => Layer::Structure,
        "armor" if !names_rear => Layer::Armor,
        _ => Layer::RearArmor,
    };
    let mut locations = match tail(&field) {
        Some(name) => vec![location(unit, name)?],
        None => unit.kind.locations().to_vec(),
    };
    locations.retain(|location| layer != Layer::RearArmor || location.is_torso());
    if locations.is_empty() || (names_rear && layer == Layer::Structure) {
        return Err(Diagnostic::error("only the armour of a mech's torsos has a rear"));
    }
    Ok((layer, locations))
}

fn set_plating(unit: &mut Unit, node: &Node) -> Result<()> {
    let (layer, locations) =
        plating(unit, node.name()).map_err(|error| error.at(&node.name_place()))?;
    let points: &mut ByLocation<f64> = match layer {
        Layer::Armor => &mut unit.armor,
        Layer::RearArmor => &mut unit.rear_armor,
        Layer::Structure => &mut unit.structure,
    };
    let amount = node.number(AMOUNT)?;
    locations.into_iter().for_each(|location| points[location] = amount);
    Ok(())
}

fn mount(unit: &mut Unit, node: &Node, armoury: &Armoury) -> Result<()> {
    let name =
        tail(node.name()).ok_or_else(|| node.must_be("a table of locations, each with a list"))?;
    let location = location(unit, name).map_err(|error| error.at(&node.name_place()))?;
    if head(node.name()).eq_ignore_ascii_case("equipment") {
        unit.parts.retain(|mounted| mounted.location != location || is_internal(&mounted.part));
    }
    // On the command line, "AC20 ammo" is one part and not two.
    let whole = node.as_str().and_then(|name| armoury.part(name).ok());
    if let Some(part) = whole {
        unit.parts.push(Mounted { location, part });
        return Ok(());
    }
    for item in node.list().iter().take(limits::PARTS + 1) {
        let part = armoury.part(item.text()?).map_err(|error| error.or_at(&item.place()))?;
        unit.parts.push(Mounted { location, part });
    }
    Ok(())
}

pub(crate) fn read(unit: &Unit, field: &str, settings: &Settings) -> Option<KeyValue> {
    let number = |name: &str, bounds, number| {
        KeyValue::new(name, Kind::Number, bounds, Value::Number(number))
    };
    let stats = || outfit::bare_stats(settings, unit, &Pilot::default());
    let name = field.to_ascii_lowercase();
    match head(&name) {
        "dissipation" => Some(number(&name, AMOUNT, stats()[Stat::HeatSinkCapacity])),
        "stats" => Stat::named(tail(field)?)
            .map(|stat| number(&format!("stats.{stat}"), SIGNED, stats()[stat])),
        "armor" | "rear_armor" | "structure" => {
            let (layer, locations) = plating(unit, field).ok()?;
            let points = [unit.armor, unit.rear_armor, unit.structure][layer as usize];
            let total: f64 = locations.iter().map(|&location| points[location]).sum();
            Some(number(&name, AMOUNT, total / locations.len() as f64))
        }
        "equipment" | "extra_equipment" => {
            let wanted = tail(field).map(|name| location(unit, name)).transpose().ok()?;
            let shown = |mounted: &&Mounted| {
                !is_internal(&mounted.part) && wanted.is_none_or(|at| at == mounted.location)
            };
            let parts = unit.parts.iter().filter(shown).map(|mounted| mounted.part.name.clone());
            Some(KeyValue::new(&name, Kind::Texts, SIGNED, Value::Texts(parts.collect())))
        }
        _ => OWNER.find(field)?.get(&PlainUnit::of(unit)),
    }
}
