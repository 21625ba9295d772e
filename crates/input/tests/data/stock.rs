//! The built-in catalogue against the game's numbers.

use std::collections::HashMap;
use std::path::Path;

use lancesim_input::Diagnostic;
use lancesim_input::catalogue::Catalogue;
use lancesim_rules::{Location, Named, Unit, UnitKind};

pub(crate) type Row = HashMap<String, String>;

pub(crate) fn facts(file: &str) -> Vec<Row> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/facts/stock");
    let mut reader = csv::Reader::from_path(folder.join(file)).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

pub(crate) fn number(row: &Row, column: &str) -> f64 {
    row.get(column).map_or(0.0, |cell| cell.parse().unwrap())
}

/// The tables of each unit's armour, structure and equipment.
pub(crate) struct Sheets {
    locations: Vec<Row>,
    inventory: Vec<Row>,
}

impl Sheets {
    pub(crate) fn read() -> Self {
        let mut locations = [facts("mech_locations.csv"), facts("vehicle_locations.csv")].concat();
        for mut row in facts("turrets.csv") {
            row.insert("unit".into(), row["id"].clone());
            row.insert("location".into(), "Structure".into());
            locations.push(row);
        }
        let files = ["mech_inventory.csv", "vehicle_inventory.csv", "turret_inventory.csv"];
        Self { locations, inventory: files.map(facts).concat() }
    }

    pub(crate) fn assert_agrees(&self, unit: &Unit) {
        let own = |row: &&Row| row["unit"] == unit.id;
        let location = |row: &Row| Location::from_any_name(&row["location"]).unwrap();
        assert!(self.locations.iter().any(|row| own(&row)), "{}", unit.id);
        for row in self.locations.iter().filter(own) {
            let at = location(row);
            let expected = ["armor", "rear_armor", "structure"].map(|column| number(row, column));
            let found = [unit.armor[at], unit.rear_armor[at], unit.structure[at]];
            assert_eq!(found, expected, "{} {at}", unit.id);
        }
        let rows = self.inventory.iter().filter(own).filter(|row| !row["slots"].is_empty());
        let mut expected: Vec<_> = rows.map(|row| (location(row), &row["component"])).collect();
        let fitted = unit.parts.iter().filter(|m| m.part.system.is_none());
        let fitted = fitted.filter(|mounted| mounted.part.actuators.is_empty());
        let mut found: Vec<_> = fitted.map(|m| (m.location, &m.part.id)).collect();
        expected.sort();
        found.sort();
        assert_eq!(found, expected, "{}", unit.id);
    }
}

#[test]
fn names_ignore_case_and_a_slip_gets_a_suggestion() {
    let stock = Catalogue::stock();
    assert_eq!(stock.unit("as7-d"), stock.unit("MECHDEF_ATLAS_AS7-D"));
    assert_eq!(stock.part("ac20 AMMO").unwrap().ammo.as_ref().unwrap().rounds, 5);
    let error = stock.part("MediumLazer").unwrap_err();
    assert!(error.is_unknown());
    assert!(Diagnostic::from(error).help_lines()[0].contains("MediumLaser"));
}

#[test]
fn it_holds_every_kind_of_unit() {
    let count = |&kind| Catalogue::stock().units().filter(|unit| unit.kind == kind).count();
    assert_eq!(UnitKind::ALL.iter().map(count).collect::<Vec<_>>(), [77, 34, 12, 4]);
}

#[test]
#[ignore = "needs the corpus"]
fn units_agree_with_the_facts() {
    let sheets = Sheets::read();
    let rows = [facts("mechs.csv"), facts("vehicles.csv"), facts("turrets.csv")].concat();
    for unit in Catalogue::stock().units().filter(|unit| unit.kind != UnitKind::Building) {
        sheets.assert_agrees(unit);
        let row = rows.iter().find(|row| row["id"] == unit.id).unwrap();
        let expected = ["tons", "walk_m", "sprint_m"].map(|column| number(row, column));
        assert_eq!([unit.tons.0, unit.walk.0, unit.sprint.0], expected, "{}", unit.id);
        assert_eq!(unit.class.name(), row["weight_class"].to_lowercase(), "{}", unit.id);
        if let Some(movement) = row.get("movement").filter(|_| unit.kind == UnitKind::Vehicle) {
            assert_eq!(unit.drive.name(), movement.to_lowercase(), "{}", unit.id);
        }
        if unit.kind == UnitKind::Mech {
            assert_eq!(unit.stability, number(row, "stability_by_class"));
            let sinks: f64 = unit.parts.iter().map(|mounted| mounted.part.dissipation).sum();
            assert_eq!(30.0 + sinks, number(row, "dissipation"), "{}", unit.id);
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn weapons_and_ammunition_agree_with_the_facts() {
    for row in facts("weapons.csv").iter().filter(|row| row["stock"] == "1") {
        let part = Catalogue::stock().part(&row["subtype"]).unwrap();
        assert_eq!(part.id, row["id"]);
        let weapon = part.weapon.as_ref().unwrap();
        let found = [
            ("slots", part.slots.into()),
            ("damage", weapon.damage),
            ("shots", weapon.shots.into()),
            ("heat", weapon.heat),
            ("instability", weapon.instability),
            ("heat_damage", weapon.heat_damage),
            ("accuracy", weapon.accuracy),
            ("refire", weapon.refire),
            ("crit_mult", weapon.crit_multiplier),
            ("internal_ammo", weapon.internal_ammo.into()),
            ("indirect", weapon.indirect.into()),
            ("min_range", weapon.ranges.min.0),
            ("split_short", weapon.ranges.short.0),
            ("split_medium", weapon.ranges.medium.0),
            ("split_long", weapon.ranges.long.0),
            ("max_range", weapon.ranges.max.0),
        ];
        for (column, value) in found {
            assert_eq!(value, number(row, column), "{} {column}", part.id);
        }
    }
    for row in facts("ammo_boxes.csv").iter().filter(|row| row["id"].starts_with("Ammo_")) {
        let bin = Catalogue::stock().part(&row["id"]).unwrap().ammo.clone().unwrap();
        assert_eq!((&bin.category, bin.rounds.into()), (&row["category"], number(row, "capacity")));
    }
}
