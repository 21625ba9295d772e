//! Which files are read, and how they are laid over one another.

use lancesim_input::catalogue::Catalogue;
use lancesim_input::data::GameData;
use lancesim_input::{Changes, Rulebook, starter};
use lancesim_rules::{Location, Ruleset, Tons, Weapon};

use crate::{folder, load, pack, pack_with, settings};

const PPC: &str = "StreamingAssets/data/weapon/Weapon_PPC_PPC_0-STOCK.json";

fn weapon(data: &GameData, name: &str) -> Weapon {
    data.catalogue.part(name).unwrap().weapon.clone().unwrap()
}

fn messages(data: &GameData) -> String {
    data.report().findings.iter().map(|warning| warning.message()).collect::<Vec<_>>().join("\n")
}

#[test]
fn mods_load_in_dependency_order_and_only_if_enabled() {
    let mods = folder(&[
        ("a/mod.json", r#"{"Name": "A", "DependsOn": ["B", "Art"]}"#),
        (&format!("a/{PPC}"), r#"{"Damage": 1}"#),
        ("core/b/mod.json", r#"{"Name": "B"}"#),
        (&format!("core/b/{PPC}"), r#"{"Damage": 2, "HeatGenerated": 2}"#),
        ("c/mod.json", r#"{"Name": "C", "Enabled": false, "DependsOn": ["A"]}"#),
        (&format!("c/{PPC}"), r#"{"Damage": 3}"#),
        ("d/mod.json", r#"{"Name": "D", "DependsOn": ["A"], "ConflictsWith": ["B"]}"#),
        (&format!("d/{PPC}"), r#"{"Damage": 4}"#),
        (".modtek/Cache/mod.json", "not read"),
    ]);
    let data = load(&[mods.path()]);
    let ppc = weapon(&data, "PPC");
    assert_eq!((ppc.damage, ppc.heat), (1.0, 2.0));
    assert!(messages(&data).contains("absent: Art"));
    assert!(messages(&data).contains("`D` conflicts with `B`"));
    let book = Rulebook::load(&Changes { data: vec![mods.path().into()], ..Changes::default() });
    assert_eq!(book.unwrap().settings.ruleset, Ruleset::Shipped);
}

#[test]
fn mods_that_wait_on_each_other_are_read_with_a_warning() {
    let mods = folder(&[
        ("a/mod.json", r#"{"Name": "A", "DependsOn": ["B"]}"#),
        ("b/mod.json", r#"{"Name": "B", "DependsOn": ["A"]}"#),
        (&format!("b/{PPC}"), r#"{"Damage": 2}"#),
    ]);
    let data = load(&[mods.path()]);
    assert_eq!(weapon(&data, "PPC").damage, 2.0);
    assert!(messages(&data).contains("depend on one another"));
}

#[test]
fn a_manifest_entry_replaces_unless_it_should_merge() {
    for (merges, instability) in [(true, 10.0), (false, 0.0)] {
        let manifest = format!(
            r#"{{"Name": "M", "Manifest": [{{"Type": "WeaponDef", "Path": "MY FILES\\Guns", "ShouldMergeJSON": {merges}}}]}}"#
        );
        let cannon = r#"{"Damage": 50, "MaxRange": 90}"#;
        let patch = folder(&[("mod.json", &manifest), ("My Files/guns/twin_cannon.json", cannon)]);
        let cannon = weapon(&load(&[&pack(), patch.path()]), "twin_cannon");
        assert_eq!((cannon.damage, cannon.instability), (50.0, instability));
    }
}

#[test]
fn a_patch_with_no_base_falls_on_the_built_in_catalogue() {
    let patches = folder(&[
        (PPC, r#"{"Damage": 60}"#),
        ("chassisdef_awesome_AWS-8Q.json", r#"{"Tonnage": 85}"#),
    ]);
    let data = load(&[patches.path()]);
    let stock = Catalogue::stock().part("PPC").unwrap().weapon.clone().unwrap();
    assert_eq!(weapon(&data, "PPC"), Weapon { damage: 60.0, ..stock });
    let awesome = data.catalogue.unit("AWS-8Q").unwrap();
    let damage: f64 = awesome.parts.iter().flat_map(|it| &it.part.weapon).map(|it| it.damage).sum();
    assert_eq!((awesome.tons, damage), (Tons(85.0), 3.0 * 60.0 + 20.0));
    assert!(messages(&data).contains("built-in catalogue stands in"));
}

#[test]
fn data_that_changes_nothing_leaves_the_built_in_units_as_they_are() {
    let data = load(&[folder(&[("CombatGameConstants.json", "{}")]).path()]);
    assert_eq!(data.catalogue.units().count(), Catalogue::stock().units().count());
    for (unit, stock) in data.catalogue.units().zip(Catalogue::stock().units()) {
        assert_eq!(unit, stock);
    }
}

fn merged(instructions: &str) -> GameData {
    let merge =
        format!(r#"{{"TargetID": "mechdef_heron_HRN-1", "Instructions": [{instructions}]}}"#);
    let manifest = r#"{"Name": "M", "Manifest": [{"Type": "AdvancedJSONMerge", "Path": "edits"}]}"#;
    pack_with(&[("mod.json", manifest), ("edits/heron.json", &merge)])
}

#[test]
fn advanced_merges_edit_lists_in_place() {
    let sink = r#"{"MountedLocation": "Head", "ComponentDefID": "double_sink"}"#;
    let data = merged(&format!(
        r#"{{"JSONPath": "inventory[?(@.ComponentDefID == 'Gear_JumpJet_Generic_Standard')]", "Action": "Remove"}},
        {{"JSONPath": "inventory", "Action": "ArrayAdd", "Value": {sink}}},
        {{"JSONPath": "inventory", "Action": "ArrayConcat", "Value": [{sink}, {sink}]}},
        {{"JSONPath": "inventory[0]", "Action": "ArrayAddBefore", "Value": {sink}}},
        {{"JSONPath": "inventory[1]", "Action": "ArrayAddAfter", "Value": {sink}}},
        {{"JSONPath": "Locations[0].AssignedArmor", "Action": "Replace", "Value": 10}},
        {{"JSONPath": "Locations[-1:]", "Action": "ObjectMerge", "Value": {{"AssignedRearArmor": 2}}}}"#
    ));
    let heron = data.catalogue.unit("HRN-1").unwrap();
    let ids: Vec<_> = heron.parts.iter().map(|mounted| mounted.part.id.as_str()).collect();
    assert_eq!(ids[..3], ["double_sink", "core_200", "double_sink"]);
    assert_eq!(ids.iter().filter(|id| **id == "double_sink").count(), 6);
    assert!(!ids.contains(&"Gear_JumpJet_Generic_Standard"));
    assert_eq!([heron.armor[Location::Head], heron.rear_armor[Location::CenterTorso]], [15.0, 3.0]);
}

#[test]
fn a_merge_that_goes_wrong_is_blamed_on_its_own_file() {
    let faults = [
        r#"{"JSONPath": "Locations[0].AssignedArmor", "Action": "Replace", "Value": "thick"}"#,
        r#"{"JSONPath": "ChassisID", "Action": "ArrayAdd", "Value": 1}"#,
        r#"{"JSONPath": "inventory[", "Action": "Remove"}"#,
        &[r#"{"JSONPath": "$..[0]", "Action": "ArrayAddAfter", "Value": [[[[[[[[0]]]]]]]]}"#; 9]
            .join(","),
    ];
    for fault in faults {
        let error = merged(fault).catalogue.unit("mechdef_heron_HRN-1").unwrap_err();
        let error = lancesim_input::Diagnostic::from(error);
        assert!(error.brief().starts_with("heron.json:"), "{error}");
    }
    let idle = merged(r#"{"JSONPath": "nothing", "Action": "Remove"}"#).report();
    assert!(idle.findings.iter().any(|it| it.message().contains("selects nothing")));
}

#[test]
fn the_base_games_constants_yield_to_what_cbtbe_patches() {
    let base = r#"{"Phase": {}, "PilotingConstants": {}, "Heat": {"SprintHeat": 5, "WalkHeat": 2},
        "ToHit": {"ToHitBaseFloor": 0.5, "ToHitLight": 3},
        "HitTables": {"HitMechLocationFromBack": [{"k": "CenterTorsoRear", "v": 9}]}}"#;
    let game = folder(&[("constants/CombatGameConstants.json", base)]);
    let settings = settings(&load(&[game.path(), &pack()]));
    assert_eq!([settings.game_heat.run, settings.game_heat.walk], [6.0, 2.0]);
    assert_eq!((settings.to_hit.base_floor, settings.to_hit.light), (0.8, 3));
    assert_eq!(settings.hit_tables.mech_rear, [(Location::CenterTorso, 9)]);
}

#[test]
fn a_variant_that_two_mechs_share_is_an_error_that_lists_both() {
    let twin =
        std::fs::read_to_string(pack().join("Heron Pack/units/mechdef_heron_HRN-1.json")).unwrap();
    let catalogue = pack_with(&[("mechdef_twin.json", &twin)]).catalogue;
    let error = catalogue.unit("HRN-1").unwrap_err().to_string();
    assert!(error.contains("`mechdef_heron_HRN-1` or `mechdef_twin`"), "{error}");
    assert_eq!(catalogue.unit("mechdef_twin").unwrap().name, "mechdef_twin");
}

#[test]
fn the_ordinary_unit_keeps_its_name_beside_a_copy_for_a_story_or_a_test() {
    let twin =
        std::fs::read_to_string(pack().join("Heron Pack/units/mechdef_heron_HRN-1.json")).unwrap();
    for (id, tag) in [
        ("mechdef_twin", "BLACKLISTED"),
        ("mechdef_twin", "test"),
        ("mechdef_fp_twin", "unit_mech"),
    ] {
        let (file, patch) =
            (format!("{id}.json"), format!(r#"{{"MechTags": {{"items": ["{tag}"]}}}}"#));
        let catalogue = pack_with(&[(&file, &twin), (&format!("tags/{file}"), &patch)]).catalogue;
        let heron = catalogue.unit("HRN-1").unwrap();
        assert_eq!([&heron.id, &heron.name], ["mechdef_heron_HRN-1", "HRN-1"]);
        assert_eq!(catalogue.unit(id).unwrap().name, id);
    }
}

#[test]
fn an_installation_is_found_from_its_root_or_its_mods() {
    let game = folder(&[
        (&format!("BattleTech_Data/{PPC}"), r#"{"Damage": 1}"#),
        ("Mods/a/mod.json", r#"{"Name": "A"}"#),
        ("Saves/note.json", "{}"),
    ]);
    let root = game.path();
    let expected = [root.join("BattleTech_Data/StreamingAssets/data"), root.join("Mods")];
    for given in [root, &root.join("Mods")] {
        let scenario: toml::Table = starter::for_game(given, root).unwrap().parse().unwrap();
        let found = scenario["rules"]["data"].as_array().unwrap().iter();
        assert_eq!(Vec::from_iter(found.map(|path| root.join(path.as_str().unwrap()))), expected);
    }
    assert_eq!(load(&[root]).digest, load(&[&expected[0], &expected[1]]).digest);
    assert!(starter::for_game(&root.join("Saves"), root).is_err());
}
