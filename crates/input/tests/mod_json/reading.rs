use lancesim_input::mod_json::{Origin, is_simulated_mod};
use lancesim_input::{Source, data::GameData};
use lancesim_rules::Ruleset::{Documented, Shipped};
use lancesim_rules::{Actuator, Heat, Named};

use crate::{cbtbe, load, shipped, size_matters};

#[test]
fn a_key_left_out_takes_the_fallback_only_under_shipped() {
    let text = size_matters(r#""modifiercap": "3""#);
    let size = |ruleset| load(&text, ruleset).unwrap().settings.size;
    assert_eq!((size(Shipped).tonnage_divisor, size(Shipped).modifier_cap), (5.0, Some(3)));
    assert_eq!((size(Documented).tonnage_divisor, size(Documented).modifier_cap), (15.0, Some(3)));
    assert_eq!(shipped(&text).settings.cbtbe.to_hit_self_jumped, 2, "the other mod is untouched");
}

#[test]
fn a_table_replaces_the_whole_table() {
    let loaded = shipped(&cbtbe(r#""Heat": {"Explosion": {"90": 0.6, "60": 0.4}}"#));
    assert_eq!(loaded.settings.heat.explosion.rows(), [(Heat(60), 0.4), (Heat(90), 0.6)]);
    assert!(loaded.warnings.is_empty());
}

#[test]
fn an_empty_table_is_refilled_as_the_mod_does() {
    let loaded = shipped(&cbtbe(r#""Heat": {"PilotInjury": {}}"#));
    assert_eq!(loaded.settings.heat.pilot_injury.at(Heat(84)), 0.3);
    assert!(loaded.warning("PilotInjury").contains("one row with a value of 0"));
}

#[test]
fn the_manuals_names_work_under_documented_and_warn_under_shipped() {
    let text = cbtbe(
        r#""Move": {"MetersPerHex": 30, "SkillMulti": 0.02}, "Piloting": {"SkillMulti": 0.01}"#,
    );
    let read = |ruleset| {
        let loaded = load(&text, ruleset).unwrap();
        let (bonuses, hex) = (&loaded.settings.cbtbe, loaded.settings.movement.metres_per_hex);
        (hex, bonuses.bonus_per_piloting, bonuses.bonus_per_guts, loaded.warnings.len())
    };
    assert_eq!(read(Documented), (30.0, 0.02, 0.01, 0));
    assert_eq!(read(Shipped), (24.0, 0.05, 0.05, 3));

    let text = size_matters(r#""TonnageMulti": 0.5, "StatisticsToReducePerTon": {"Guts": 0.01}"#);
    let size = load(&text, Documented).unwrap().settings.size;
    assert_eq!((size.tonnage_multiplier, size.stats_per_ton[0].1), (0.5, 0.01));
    let size = shipped(&text).settings.size;
    assert_eq!((size.tonnage_multiplier, size.stats_per_ton.len()), (1.0, 0));
}

#[test]
fn the_mods_own_name_beats_the_manuals() {
    let text = cbtbe(r#""Move": {"MPMetersPerHex": 28, "MetersPerHex": 30}"#);
    let loaded = load(&text, Documented).unwrap();
    assert_eq!(loaded.settings.movement.metres_per_hex, 28.0);
    assert!(loaded.warning("manual's name").contains("MPMetersPerHex"));
}

#[test]
fn a_wrong_type_is_an_error_that_says_what_the_game_would_do() {
    for settings in [
        r#""ToHitSelfJumped": 2.5"#,
        r#""ToHitSelfJumped": null"#,
        r#""Debug": "yes""#,
        r#""Heat": 3"#,
        r#""Heat": {"Shutdown": [0.1]}"#,
        r#""Heat": {"Shutdown": {"hot": 0.1}}"#,
        r#""Heat": {"Firing": {"24": 0.5}}"#,
        r#""Move": {"RunMulti": NaN}"#,
        r#""CustomCategories": {"HipActuatorCategoryId": [1]}"#,
    ] {
        let error = load(&cbtbe(&format!("\n{settings}")), Shipped).err().expect(settings);
        assert!(error.to_string().contains("drop all its settings"), "{error}");
        assert_eq!(error.line(), Some(2));
    }
}

#[test]
fn a_lone_category_is_read_with_a_warning() {
    let loaded = shipped(&cbtbe(r#""CustomCategories": {"HipActuatorCategoryId": "Hip"}"#));
    assert_eq!(loaded.settings.categories.hip, ["Hip"]);
    assert!(loaded.warning("HipActuatorCategoryId").contains("square brackets"));
}

#[test]
fn a_divisor_of_zero_and_a_foreign_mod_are_refused() {
    let error = |text: &str| load(text, Shipped).err().unwrap().message().to_owned();
    assert!(
        error(&size_matters(r#""TonnageDivisor": 0"#)).contains("TonnageDivisor` must be from")
    );
    assert!(error(r#"{"Name": "MechEngineer"}"#).contains("MechEngineer"));
    assert!(error("[]").contains("no `Name`"));
}

#[test]
fn values_in_effect_say_where_they_come_from() {
    let file = shipped(&size_matters("\n\"ModifierCap\": 3")).file;
    let values = file.values_in_effect(Shipped).unwrap();
    let find = |leaf| {
        let found = values.iter().find(|row| row.key.name().ends_with(leaf));
        found.map(|row| (row.value.to_string(), row.origin))
    };
    assert_eq!(find("ModifierCap"), Some(("3".to_owned(), Origin::Line(2))));
    assert_eq!(find("TonnageDivisor"), Some(("5".to_owned(), Origin::Fallback)));
    assert_eq!(find("TonnageMulti"), None);
}

#[test]
fn each_category_key_makes_a_part_its_actuator() {
    let gear = r#"{"Description": {"Id": "gear"}, "Custom": {"Category": {"CategoryID": "Ours"}}}"#;
    let names = ["Shoulder", "UpperArm", "LowerArm", "Hand", "Hip", "UpperLeg", "LowerLeg", "Foot"];
    for (name, &actuator) in names.into_iter().zip(Actuator::ALL) {
        let text =
            cbtbe(&format!(r#""CustomCategories": {{"{name}ActuatorCategoryId": ["Ours"]}}"#));
        let files = [Source::from_text("upgrades/gear.json", gear)];
        let data = GameData::from_sources(files, &shipped(&text).settings);
        assert_eq!(data.catalogue.part("gear").unwrap().actuators, [actuator]);
    }
}

#[test]
fn a_simulated_mod_is_told_by_the_name_in_its_file() {
    let folder = tempfile::tempdir().unwrap();
    assert!(!is_simulated_mod(folder.path()));
    for (name, expected) in [("sizematters", true), ("MechEngineer", false)] {
        std::fs::write(folder.path().join("mod.json"), format!(r#"{{"Name": "{name}"}}"#)).unwrap();
        assert_eq!(is_simulated_mod(folder.path()), expected, "{name}");
    }
}
