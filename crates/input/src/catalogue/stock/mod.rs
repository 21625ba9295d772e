//! Builds the built-in units and parts from the tables beside this file.

use std::collections::BTreeMap;
use std::sync::Arc;

use lancesim_rules::{
    Drive, Location, Metres, Mounted, Part, Ruleset, Tons, Unit, UnitKind, Variation, Weapon,
    WeightClass, critical,
};
use serde::Deserialize;

use super::Catalogue;
use crate::tree::Node;
use crate::{Result, Source, Warnings, armoury};

const WELL_FORMED: &str = "the built-in tables are well formed";
/// Each with whether it holds weapons.
const PARTS: [(bool, &str); 2] =
    [(true, include_str!("weapons.toml")), (false, include_str!("gear.toml"))];
const UNITS: [(UnitKind, &str); 4] = [
    (UnitKind::Mech, include_str!("mechs.toml")),
    (UnitKind::Vehicle, include_str!("vehicles.toml")),
    (UnitKind::Turret, include_str!("turrets.toml")),
    (UnitKind::Building, include_str!("buildings.toml")),
];

pub(super) fn catalogue() -> Catalogue {
    let mut catalogue = Catalogue::empty();
    for (is_weapon, table) in PARTS {
        for row in Node::toml(&Source::from_text("", table)).expect(WELL_FORMED).written_members() {
            catalogue.add_part(Arc::new(part(row, is_weapon).expect(WELL_FORMED)));
        }
    }
    let internals = critical::standard_internals();
    for (kind, table) in UNITS {
        for (name, row) in toml::from_str::<BTreeMap<String, UnitRow>>(table).expect(WELL_FORMED) {
            let mut unit = row.into_unit(name, kind, &catalogue);
            if kind == UnitKind::Mech {
                unit.parts.extend_from_slice(&internals);
            }
            catalogue.add_unit(Arc::new(unit));
        }
    }
    catalogue
}

/// A scenario's definition, with the game's `id` and what is `unmodelled`.
fn part(row: &Node, is_weapon: bool) -> Result<Part> {
    let mut part = Part::new(row.name());
    let subtype = row.name().trim_end_matches('+').into();
    part.weapon = is_weapon.then(|| Weapon { subtype, ..Weapon::default() });
    for field in row.written_members().iter().flat_map(Node::leaves) {
        match field.name() {
            "id" => part.id = field.read()?,
            "unmodelled" => part.unmodelled = field.read()?,
            _ => armoury::part::set(&mut part, &field, Ruleset::Shipped, &mut Warnings::default())?,
        }
    }
    let plain = |category: &String| Variation {
        name: category.clone(),
        ..Variation::named(format!("Ammunition_{category}"))
    };
    if let Some(weapon) = part.weapon.as_mut().filter(|it| it.internal_ammo > 0) {
        weapon.internal_kind = weapon.ammo.as_ref().map(plain).unwrap_or_default();
    }
    if let Some(bin) = &mut part.ammo {
        bin.ammunition = plain(&bin.category);
    }
    Ok(part)
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct UnitRow {
    id: String,
    tons: f64,
    class: Option<WeightClass>,
    drive: Option<Drive>,
    walk: f64,
    sprint: f64,
    tags: String,
    armor: Vec<f64>,
    rear_armor: Vec<f64>,
    structure: Vec<f64>,
    punches_with_left_arm: bool,
    unmodelled: Vec<String>,
    equipment: BTreeMap<String, Vec<String>>,
}

/// `Hunchback` for `mechdef_hunchback_HBK-4P`. Other kinds of unit have names that are words.
fn family(id: &str) -> String {
    const SPELLINGS: [&str; 7] = [
        "BattleMaster",
        "Black Knight",
        "JagerMech",
        "King Crab",
        "Phoenix Hawk",
        "Shadow Hawk",
        "UrbanMech",
    ];
    let word = id.strip_prefix("mechdef_").and_then(|it| it.split('_').next()).unwrap_or_default();
    let (first, rest) = word.split_at(word.len().min(1));
    let spelt = SPELLINGS.into_iter().find(|it| it.replace(' ', "").eq_ignore_ascii_case(word));
    spelt.map_or_else(|| first.to_uppercase() + rest, str::to_owned)
}

impl UnitRow {
    fn into_unit(self, name: String, kind: UnitKind, catalogue: &Catalogue) -> Unit {
        let mut parts = Vec::new();
        for (location, entries) in &self.equipment {
            let location = Location::from_any_name(location).expect(WELL_FORMED);
            for entry in entries {
                let (count, name) = entry.split_once(" x ").unwrap_or(("1", entry));
                let count = count.parse().expect("a count is a number");
                let part = catalogue.part(name).expect("built-in units mount built-in parts");
                parts.extend(std::iter::repeat_n(Mounted { location, part }, count));
            }
        }
        let locations = kind.locations().iter().copied();
        let torsos = locations.clone().filter(|location| Location::is_torso(*location));
        let class = self.class.unwrap_or(WeightClass::of(Tons(self.tons)));
        let plain = Unit::new(self.id, kind, Tons(self.tons));
        Unit {
            name,
            family: family(&plain.id),
            drive: self.drive.unwrap_or(plain.drive),
            class,
            stability: class.stability(),
            tags: self.tags.split_whitespace().map(String::from).collect(),
            walk: Metres(self.walk),
            sprint: Metres(self.sprint),
            armor: locations.clone().zip(self.armor).collect(),
            rear_armor: torsos.zip(self.rear_armor).collect(),
            structure: locations.zip(self.structure).collect(),
            punches_with_left_arm: self.punches_with_left_arm,
            parts,
            unmodelled: self.unmodelled,
            ..plain
        }
    }
}
