use lancesim_input::mod_json::export;
use lancesim_rules::settings::Value;

use crate::{cbtbe, shipped, size_matters, table};

const FILE: &str = "{\r\n\t\"Name\": \"CBTBehaviorsEnhanced\",\r\n\t\"Settings\": {\r\n\
    \t\t\"Heat\": {\r\n\t\t\t\"Shutdown\": {\r\n\
    \t\t\t\t\"42\" : 0.10, // mild\r\n\t\t\t\t\"54\" : -1,\r\n\t\t\t}\r\n\t\t},\r\n\
    \t\t\"Move\": {\r\n\t\t\t\"MinimumMove\": 40.0 // metres\r\n\t\t}\r\n\t}\r\n}";

fn exported(text: &str, key: &str, value: Value) -> String {
    let mut loaded = shipped(text);
    loaded.set(key, value);
    export(&[loaded.file], &loaded.settings, &[key]).unwrap().files.remove(0).text
}

#[test]
fn only_the_value_changes() {
    let text = exported(FILE, "CBTBE.Move.MinimumMove", Value::Number(48.0));
    assert_eq!(text, FILE.replace("40.0", "48.0"));
    assert_eq!(exported(FILE, "CBTBE.Move.MinimumMove", Value::Number(40.0)), FILE);
}

#[test]
fn shifted_rows_are_renamed() {
    let text = exported(FILE, "CBTBE.Heat.Shutdown", table(&[(54, 0.1), (66, -1.0)]));
    assert_eq!(text, FILE.replace("\"54\"", "\"66\"").replace("\"42\"", "\"54\""));
}

#[test]
fn new_rows_go_in_order() {
    let rows = table(&[(42, 0.1), (48, 0.2), (54, -1.0), (60, -1.0)]);
    let expected =
        FILE.replace("\"54\" : -1", "\"48\": 0.2,\r\n\t\t\t\t\"54\" : -1,\r\n\t\t\t\t\"60\": -1");
    assert_eq!(exported(FILE, "CBTBE.Heat.Shutdown", rows), expected);
}

#[test]
fn a_shorter_table_is_written_afresh() {
    let text = exported(
        &cbtbe(r#""Heat": {"Firing": {"1": 1, "2": 2}}"#),
        "CBTBE.Heat.Firing",
        table(&[(9, 3.0)]),
    );
    assert_eq!(text, cbtbe("\"Heat\": {\"Firing\": {\n    \"9\": 3\n}}"));
}

#[test]
fn a_missing_key_is_added_even_at_its_default() {
    let text = exported(FILE, "CBTBE.Move.RunMulti", Value::Number(1.5));
    assert_eq!(text, FILE.replace("40.0 // metres", "40.0, // metres\r\n\t\t\t\"RunMulti\": 1.5"));
}

#[test]
fn missing_blocks_are_added_inside_settings() {
    let text = "{\n  \"Name\": \"CBTBehaviors\",\n  \"Piloting\": {\"FallDamagePerTon\": 0.5}\n}";
    let added =
        ",\n  \"Settings\": {\n    \"Piloting\": {\n      \"FallDamagePerTon\": 0.5\n    }\n  }\n}";
    let key = "CBTBE.Piloting.FallDamagePerTon";
    assert_eq!(exported(text, key, Value::Number(0.5)), text.replace("\n}", added));
}

#[test]
fn overrides_that_no_file_can_hold_are_named() {
    let mut loaded = shipped(&size_matters(r#""ModifierCap": 5"#));
    loaded.set("SizeMatters.ModifierCap", Value::None);
    loaded.set("SizeMatters.TonnageMulti", Value::Number(2.0));
    let overrides = [
        "SizeMatters.ModifierCap",
        "SizeMatters.TonnageMulti",
        "CBTBE.Heat.shift",
        "Quirks.skill_table",
        "Game.RollCorrection",
        "weapon.PPC.heat",
    ];
    let export = export(&[loaded.file], &loaded.settings, &overrides).unwrap();
    let named: Vec<_> = export.warnings.iter().map(|w| w.message().split('`').nth(1)).collect();
    assert_eq!(named, overrides.map(Some));
    assert!(export.files[0].changes.is_empty());
}
