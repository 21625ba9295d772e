//! Design masks, drives, sight and indirect fire.

use lancesim_rules::{
    Biome, DesignMasks, Drive, Effect, Ground, Operation, Stat, StickyEffect, WeightClass,
};

use crate::{folder, pack_with, played, said, settings, stats};

const DUEL: &str = "lance = [{ units = ['JR7-D'] }, { units = ['CPLT-C1'] }]\n";

#[test]
fn a_patch_to_a_mask_changes_only_what_it_names() {
    let data = folder(&[
        ("DesignMaskForest.json", r#"{"moveCostWheeledHeavy": 4, "toHitFromModifier": 1}"#),
        ("DesignMaskRough.json", r#"{"stickyEffect": {"statisticData": {"modValue": "2"}}}"#),
        ("DesignMaskBiomePolarFrozen.json", r#"{"heatSinkMultiplier": 1.4}"#),
    ]);
    let mut expected = DesignMasks::default();
    let [_, forest, _, rough, _] = &mut expected.grounds;
    forest.move_cost[Drive::Wheeled as usize][WeightClass::Heavy as usize] = 4.0;
    forest.aim = 1;
    let effects = vec![Effect::on(Stat::InstabilityTaken, Operation::Multiply, 2.0)];
    rough.sticky = Some(StickyEffect { effects, moves: 2 });
    expected.biome_sinking[Biome::Polar as usize] = 1.4;
    assert_eq!(*played(DUEL, &[data.path()]).matchup.field.masks, expected);
}

#[test]
fn what_a_mask_does_not_do_here_is_said_where_the_field_has_it() {
    let water = r#"{"grantsEvasive": true, "energyDamageDealtMultiplier": 0,
        "ballisticDamageDealtMultiplier": 1, "audioSwitchSurfaceType": "mud",
        "stickyEffect": {"durationData": {"duration": -1}, "statisticData":
            {"statName": "WalkSpeed", "operation": "Float_Add", "modValue": "5"}}}"#;
    let data = folder(&[
        ("DesignMaskWater.json", water),
        ("DesignMaskBiomeDesertParched.json", r#"{"heatPerTurn": 5}"#),
    ]);
    let notes = |field: &str| {
        let mut all = said(&played(&format!("{DUEL}{field}"), &[data.path()]));
        all.retain(|it| it.starts_with("not modelled"));
        all
    };
    assert_eq!(
        notes(""),
        ["WalkSpeed from a mask", "mask's energyDamageDealtMultiplier", "mask's grantsEvasive"]
            .map(|note| format!("not modelled: {note} (DesignMaskWater)"))
    );
    assert_eq!(
        notes("field = { biome = 'desert', terrain.water = 0 }"),
        ["not modelled: mask's heatPerTurn (DesignMaskBiomeDesertParched)"]
    );
}

#[test]
fn a_broken_mask_leaves_the_base_games_with_a_warning() {
    for text in [r#"{"heatSinkMultiplier": -1}"#, r#"{"heatSinkMultiplier": "#] {
        let data = folder(&[("DesignMaskWater.json", text)]);
        let duel = played(DUEL, &[data.path()]);
        assert_eq!(duel.matchup.field.masks[Ground::Water].sinking, 1.5);
        let mut help = duel.warnings.iter().flat_map(|it| it.help_lines());
        assert!(help.any(|line| line.contains("the base game's mask holds")), "{text}");
    }
}

#[test]
fn a_vehicle_has_the_drive_of_its_chassis_or_of_the_scenario() {
    let data = folder(&[("vehiclechassisdef_BULLDOG.json", r#"{"movementType": "Wheeled"}"#)]);
    let text =
        "lance = [{ units = ['BULLDOG', 'STRIKER', 'SCHREK', 'car'] }, { units = ['JR7-D'] }]
        unit.car = { base = 'SCHREK', drive = 'wheeled' }";
    let duel = played(text, &[data.path()]).matchup;
    let drives = duel.lances.iter().flat_map(|it| &it.members).map(|it| it.unit.drive);
    let [wheeled, tracked, legs] = [Drive::Wheeled, Drive::Tracked, Drive::Legs];
    assert_eq!(Vec::from_iter(drives), [wheeled, wheeled, tracked, wheeled, legs]);
}

#[test]
fn a_mode_decides_on_indirect_fire_before_ammunition_and_that_before_the_weapon() {
    let (no, yes) = (r#"{"IndirectFireCapable": false}"#, r#"{"IndirectFireCapable": true}"#);
    let mode = r#"{"Modes": [{"isBaseMode": true, "IndirectFireCapable": true}]}"#;
    for (weapon, ammo, expected) in [
        ("{}", "{}", true),
        (no, "{}", false),
        ("{}", no, false),
        (no, yes, true),
        (mode, no, true),
    ] {
        let data =
            pack_with(&[("Weapon_LRM_LRM15_0-STOCK.json", weapon), ("Ammunition_LRM.json", ammo)]);
        let catapult = data.catalogue.unit("CPLT-C1").unwrap();
        let weapons = catapult.parts.iter().flat_map(|it| &it.part.weapon);
        let indirect = Vec::from_iter(
            weapons
                .filter(|it| lancesim_rules::firing::loadings_on(&catapult, it)[0].is_indirect())
                .map(|it| &*it.family),
        );
        assert_eq!(indirect, vec!["LRM"; 2 * usize::from(expected)], "{weapon} {ammo}");
    }
}

#[test]
fn sight_comes_from_the_constants_and_from_gear_within_the_limit() {
    let sink = r#"{"statusEffects": [{"statisticData":
        {"statName": "SpotterDistanceAbsolute", "operation": "Set", "modValue": "99999999"}}]}"#;
    let data = pack_with(&[
        ("CombatGameConstants.json", r#"{"Visibility": {"BaseSpotterDistance": 375}}"#),
        ("Gear_HeatSink_Generic_Standard.json", sink),
    ]);
    assert_eq!(settings(&data).visibility.spotter_distance, 375.0);
    assert_eq!(stats(&data, &data.catalogue.unit("HBK-4P").unwrap())[Stat::SpotterDistance], 1e6);
    let findings = data.report().findings;
    let clamped = "this `modValue` is past the limit, so it is read as 1000000";
    assert!(findings.iter().any(|it| it.message() == clamped), "{findings:?}");
}
