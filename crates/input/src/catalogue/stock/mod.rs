//! Builds the built-in units and parts from the tables beside this file.

use std::collections::BTreeMap;
use std::sync::Arc;

use lancesim_rules::{
    AmmoBin, Case, Effect, EffectTarget, Explosion, Location, Metres, Mounted, Named, Operation,
    Part, Ranges, Tons, Unit, UnitKind, Weapon, WeaponCategory, WeaponFilter, WeightClass,
    critical,
};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Catalogue;

const PARTS: [&str; 2] = [include_str!("weapons.toml"), include_str!("gear.toml")];
const UNITS: [(UnitKind, &str); 4] = [
    (UnitKind::Mech, include_str!("mechs.toml")),
    (UnitKind::Vehicle, include_str!("vehicles.toml")),
    (UnitKind::Turret, include_str!("turrets.toml")),
    (UnitKind::Building, include_str!("buildings.toml")),
];

pub(super) fn catalogue() -> Catalogue {
    let mut catalogue = Catalogue::empty();
    for (name, row) in PARTS.into_iter().flat_map(rows::<PartRow>) {
        catalogue.add_part(Arc::new(row.into_part(name)));
    }
    let internals = critical::standard_internals();
    for (kind, table) in UNITS {
        for (name, row) in rows::<UnitRow>(table) {
            let mut unit = row.into_unit(name, kind, &catalogue);
            if kind == UnitKind::Mech {
                unit.parts.extend_from_slice(&internals);
            }
            catalogue.add_unit(Arc::new(unit));
        }
    }
    catalogue
}

fn rows<Row: DeserializeOwned>(table: &str) -> BTreeMap<String, Row> {
    toml::from_str(table).expect("the built-in tables are well formed")
}

fn named<T: Named>(name: &str) -> T {
    T::named(name).expect("the built-in tables use known names")
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PartRow {
    id: String,
    slots: Option<u16>,
    weapon: Option<WeaponRow>,
    ammo: Option<AmmoRow>,
    dissipation: f64,
    jump_jets: u8,
    case: Option<CaseRow>,
    explosion: f64,
    effects: Vec<EffectRow>,
    unmodelled: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WeaponRow {
    category: String,
    family: String,
    damage: f64,
    shots: Option<u32>,
    heat: f64,
    instability: f64,
    heat_damage: f64,
    accuracy: f64,
    refire: f64,
    crit_multiplier: Option<f64>,
    ammo: Option<String>,
    internal_ammo: u32,
    ranges: [f64; 5],
}

#[derive(Deserialize)]
struct AmmoRow {
    category: String,
    rounds: u32,
    per_round: f64,
}

#[derive(Deserialize)]
struct CaseRow {
    max_damage: Option<f64>,
}

#[derive(Deserialize)]
struct EffectRow {
    stat: String,
    weapons: Option<FilterRow>,
    by: Change,
}

#[derive(Deserialize)]
struct FilterRow {
    category: Option<String>,
    family: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Change {
    Add(f64),
    Multiply(f64),
    Set(f64),
}

impl PartRow {
    fn into_part(self, name: String) -> Part {
        let blast = |damage| Explosion { damage, ..Explosion::default() };
        Part {
            slots: self.slots.unwrap_or(1),
            weapon: self.weapon.map(|row| row.into_weapon(name.trim_end_matches('+'))),
            ammo: self.ammo.map(|row| AmmoBin {
                category: row.category,
                rounds: row.rounds,
                per_round: blast(row.per_round),
                volatile: false,
                volatile_weight: 1.0,
            }),
            dissipation: self.dissipation,
            jump_jets: self.jump_jets,
            case: self.case.map(|row| Case { max_damage: row.max_damage, all_locations: false }),
            explosion: blast(self.explosion),
            effects: self.effects.into_iter().map(EffectRow::into_effect).collect(),
            unmodelled: self.unmodelled,
            name,
            ..Part::new(self.id)
        }
    }
}

impl WeaponRow {
    fn into_weapon(self, subtype: &str) -> Weapon {
        let [min, short, medium, long, max] = self.ranges.map(Metres);
        let category = named(&self.category);
        Weapon {
            category,
            subtype: subtype.into(),
            damage: self.damage,
            shots: self.shots.unwrap_or(1),
            heat: self.heat,
            instability: self.instability,
            heat_damage: self.heat_damage,
            accuracy: self.accuracy,
            refire: self.refire,
            crit_multiplier: self.crit_multiplier.unwrap_or(1.0),
            ranges: Ranges { min, short, medium, long, max },
            ammo: self.ammo,
            internal_ammo: self.internal_ammo,
            clusters: self.family == "LRM",
            fires_in_melee: category == WeaponCategory::Support,
            impairs: i32::from(self.family == "PPC"),
            family: self.family,
            ..Weapon::default()
        }
    }
}

impl EffectRow {
    fn into_effect(self) -> Effect {
        let target = match self.weapons {
            None => EffectTarget::Unit(named(&self.stat)),
            Some(FilterRow { category, family }) => {
                let category = category.as_deref().map(named);
                let filter = WeaponFilter { category, family, ..WeaponFilter::default() };
                EffectTarget::Weapons(filter, named(&self.stat))
            }
        };
        let (operation, value) = match self.by {
            Change::Add(value) => (Operation::Add, value),
            Change::Multiply(value) => (Operation::Multiply, value),
            Change::Set(value) => (Operation::Set, value),
        };
        Effect { target, operation, value }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct UnitRow {
    id: String,
    tons: f64,
    class: Option<String>,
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

impl UnitRow {
    fn into_unit(self, name: String, kind: UnitKind, catalogue: &Catalogue) -> Unit {
        let mut parts = Vec::new();
        for (location, entries) in &self.equipment {
            let location = named(location);
            for entry in entries {
                let (count, name) = entry.split_once(" x ").unwrap_or(("1", entry));
                let count = count.parse().expect("a count is a number");
                let part = catalogue.part(name).expect("built-in units mount built-in parts");
                parts.extend(std::iter::repeat_n(Mounted { location, part }, count));
            }
        }
        let locations = kind.locations().iter().copied();
        let torsos = locations.clone().filter(|location| Location::is_torso(*location));
        let class = self.class.as_deref().map_or(WeightClass::of(Tons(self.tons)), named);
        Unit {
            name,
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
            ..Unit::new(self.id, kind, Tons(self.tons))
        }
    }
}
