//! The ruleset's defaults, then `mod.json`, then `set`.

use lancesim_input::Rulebook;
use lancesim_rules::Ruleset::{Documented, Shipped};

use crate::*;

fn with_mod(path: &Path) -> Changes {
    Changes { mods: vec![path.to_owned()], ..Changes::default() }
}

#[test]
fn each_layer_lies_over_the_one_before() {
    let folder = tempfile::tempdir().unwrap();
    write(
        folder.path(),
        "mods/size/mod.json",
        size_matters(r#""ModifierCap": 2, "TonnageCapMin": 30"#),
    );
    let other = write(folder.path(), "other.json", size_matters(r#""ModifierCap": 3"#));
    let rules = "[rules]\nmods = ['mods\\size\\mod.json']\n[set]\n'SizeMatters.TonnageCapMax' = 90";
    let path = [write(folder.path(), "s.toml", format!("{DUEL}{rules}"))];
    let size = |options: &Changes| {
        let size = Scenario::load(&path, options, &[]).unwrap()[0]
            .baseline()
            .matchup
            .settings
            .size
            .clone();
        (
            size.tonnage_divisor,
            size.modifier_cap.unwrap(),
            size.min_tons.unwrap(),
            size.max_tons.unwrap(),
        )
    };
    // The file leaves out the divisor, which is 5 in the mod's code and 15 in its manual.
    assert_eq!(size(&Changes::default()), (5.0, 2, 30.0, 90.0));
    assert_eq!(
        size(&Changes { ruleset: Some(Documented), ..Changes::default() }),
        (15.0, 2, 30.0, 90.0)
    );
    assert_eq!(size(&with_mod(&other)), (5.0, 3, 20.0, 90.0));
    assert_eq!(size(&changes(&["SizeMatters.TonnageCapMax=80"]).unwrap()), (5.0, 2, 30.0, 80.0));
}

#[test]
fn a_real_file_anywhere_in_the_command_makes_the_default_shipped() {
    let folder = tempfile::tempdir().unwrap();
    let file = write(folder.path(), "mod.json", size_matters(""));
    let scenario = |name, more| write(folder.path(), name, format!("{DUEL}{more}"));
    let plain = scenario("plain.toml", "");
    let first = |paths: &[PathBuf], options: &Changes, later: &[Changes]| {
        Scenario::load(paths, options, later).unwrap()[0].baseline().matchup.settings.ruleset
    };
    let (none, alone) = (Changes::default(), std::slice::from_ref(&plain));
    assert_eq!(first(alone, &none, &[]), Documented);
    assert_eq!(first(alone, &with_mod(&file), &[]), Shipped);
    assert_eq!(first(alone, &none, &[with_mod(&file)]), Shipped);
    assert_eq!(
        first(alone, &Changes { data: vec![data_folder()], ..Changes::default() }, &[]),
        Shipped
    );
    let with_variant = scenario("variant.toml", "[[variant]]\nmods = ['mod.json']");
    assert_eq!(first(&[plain.clone(), with_variant], &none, &[]), Shipped);
    let chosen = scenario("chosen.toml", "[rules]\nruleset = 'documented'");
    assert_eq!(first(&[chosen], &with_mod(&file), &[]), Documented);
}

#[test]
fn a_value_can_come_from_a_mod_json_which_is_read_once() {
    let folder = tempfile::tempdir().unwrap();
    let settings = r#"{ "Name": "CBTBehaviorsEnhanced", "Settings": { "Heat": { "Shutdown": { "9": 0.5 }, "MaxHeat": 99 } } }"#;
    let file = write(folder.path(), "mod.json", settings);
    let scenario = duel_and("");
    let set = |key: &str| changes(&[&format!("{key}=@{}", file.display())]).unwrap();
    let resolved = scenario.resolve(&set("CBTBE.Heat.Shutdown")).unwrap();
    assert_eq!(
        (shown(&resolved, "CBTBE.Heat.Shutdown"), resolved.changed_settings().len()),
        ("9:0.5".into(), 1)
    );
    assert_eq!(resolved.overrides[0].1, "@mod.json");
    std::fs::write(&file, "no longer JSON").unwrap();
    assert_eq!(
        shown(&scenario.resolve(&set("CBTBE.Heat.MaxHeat")).unwrap(), "CBTBE.Heat.MaxHeat"),
        "99"
    );
    assert_says(
        &scenario.resolve(&set("SizeMatters.ModifierCap")).unwrap_err(),
        &["mod.json of CBTBehaviorsEnhanced"],
    );
}

#[test]
fn a_name_from_the_manual_works_under_documented_and_warns_under_shipped() {
    let book = |ruleset| {
        Rulebook::load(&Changes {
            ruleset: Some(ruleset),
            ..changes(&["CBTBE.Move.MetersPerHex=30"]).unwrap()
        })
        .unwrap()
    };
    let (documented, shipped) = (book(Documented), book(Shipped));
    assert_eq!((documented.settings.movement.metres_per_hex, documented.warnings.len()), (30.0, 0));
    assert_eq!(shipped.settings.movement.metres_per_hex, 24.0);
    assert_says(&shipped.warnings[0], &["the game ignores it", "CBTBE.Move.MPMetersPerHex"]);
}

#[test]
fn two_files_of_one_mod_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let mods =
        ["a.json", "b.json"].map(|name| write(folder.path(), name, size_matters(""))).to_vec();
    assert_says(
        &Rulebook::load(&Changes { mods, ..Changes::default() }).unwrap_err(),
        &["second mod.json", "--vs-mod"],
    );
}

#[test]
fn the_digest_follows_the_contents_and_not_the_folder() {
    let digest = |divisor: u32, set: &[&str]| {
        let folder = tempfile::tempdir().unwrap();
        let file = write(
            folder.path(),
            "mod.json",
            size_matters(&format!("\"TonnageDivisor\": {divisor}")),
        );
        let options = Changes { mods: vec![file], ..changes(set).unwrap() };
        let baseline = Scenario::from_text(DUEL, &options).unwrap().baseline().clone();
        let names: Vec<_> = baseline.inputs.iter().map(|input| &input.name).collect();
        assert_eq!(names, ["scenario.toml", "SizeMatters/mod.json"]);
        baseline.digest()
    };
    assert_eq!(digest(10, &[]), digest(10, &[]));
    assert_ne!(digest(10, &[]), digest(11, &[]));
    assert_ne!(digest(10, &[]), digest(10, &["field.cover=0.5"]));
}
