//! What each sort of definition becomes.

use lancesim_input::data::{self, GameData};
use lancesim_rules::Location::*;
use lancesim_rules::{
    Actuator, Case, Effect, EffectTarget, Heat, Location, Metres, Operation, Part, Ruleset,
    Settings, Stat, System, Unit, WeaponCategory, WeaponFilter, WeaponStat, firing, movement,
};

use crate::{folder, load, pack, pack_with, settings, stats};

fn part<'a>(unit: &'a Unit, id: &str) -> &'a Part {
    &unit.parts.iter().find(|mounted| mounted.part.id == id).unwrap().part
}

fn actuators(unit: &Unit, limb: Location) -> Vec<Actuator> {
    let parts = unit.parts.iter().filter(|mounted| mounted.location == limb);
    let mut actuators: Vec<_> = parts.flat_map(|mounted| mounted.part.actuators.clone()).collect();
    actuators.sort();
    actuators
}

#[test]
fn an_engine_gives_speed_cooling_and_side_torso_slots() {
    let data = load(&[&pack()]);
    let heron = data.catalogue.unit("HRN-1").unwrap();
    let stats = stats(&data, &heron);
    assert_eq!(stats[Stat::WalkSpeed], 200.0 / 50.0 * 30.0 * 0.75);
    // Eight sinks in the engine and one outside, with none of the base game's.
    assert_eq!(stats[Stat::HeatSinkCapacity], 9.0 * 7.0);
    let engine = heron.parts.iter().filter(|it| it.part.system == Some(System::Engine));
    let slots: Vec<_> = engine.map(|it| (it.location, it.part.slots)).collect();
    assert_eq!(slots, [(CenterTorso, 1), (CenterTorso, 5), (LeftTorso, 3), (RightTorso, 3)]);
    assert_eq!(part(&heron, "double_kit").slots, 0);
}

#[test]
fn an_engine_rating_reads_in_all_three_shapes() {
    for rating in ["300", r#""300""#, r#"{"Rating": "300"}"#] {
        let core = format!(r#"{{"Custom": {{"EngineCore": {rating}, "EngineHeatBlock": 2}}}}"#);
        let data = pack_with(&[("heatsinks/core_200.json", &core)]);
        let heron = data.catalogue.unit("HRN-1").unwrap();
        assert_eq!((heron.walk, heron.chassis_dissipation), (Metres(180.0), 12.0 * 7.0));
    }
}

#[test]
fn jumps_follow_mechengineer() {
    let jump = |data: &GameData| {
        let heron = data.catalogue.unit("HRN-1").unwrap();
        let (settings, stats) = (settings(data), stats(data, &heron));
        let distance = movement::jump(&settings, &heron, &stats, 2, 2);
        (distance, movement::heat(&settings, &stats, movement::Gait::Jump, distance))
    };
    assert_eq!(jump(&load(&[&pack()])), (Metres(60.0), Heat(9)));
    let jet = r#"{"JumpCapacity": 2.5, "statusEffects": [
        {"statisticData": {"statName": "JumpHeat", "operation": "Float_Add", "modValue": "15"}}]}"#;
    let data = pack_with(&[("jumpjets/Gear_JumpJet_Generic_Standard.json", jet)]);
    assert_eq!(jump(&data), (Metres(150.0), Heat(30)));
}

#[test]
fn actuators_come_from_categories_and_the_packs_defaults() {
    let heron = load(&[&pack()]).catalogue.unit("HRN-1").unwrap();
    assert_eq!(actuators(&heron, RightArm), Actuator::ARM);
    assert_eq!(actuators(&heron, LeftArm), [Actuator::Shoulder, Actuator::UpperArm]);
    assert_eq!(actuators(&heron, LeftLeg), Actuator::LEG);
}

#[test]
fn the_packs_own_settings_name_the_actuator_categories() {
    let cbtbe = r#"{"Name": "CBTBehaviorsEnhanced",
        "Settings": {"CustomCategories": {"HandActuatorCategoryId": ["CASE"]}}}"#;
    let data = pack_with(&[("cbt/mod.json", cbtbe)]);
    assert_eq!(data.mod_files.len(), 1);
    assert_eq!(data.catalogue.part("blow_off_panel").unwrap().actuators, [Actuator::Hand]);
}

#[test]
fn armour_takes_the_factor_and_then_local_effects() {
    let heron = load(&[&pack()]).catalogue.unit("HRN-1").unwrap();
    assert_eq!([heron.armor[CenterTorso], heron.armor[Head]], [120.0 * 1.5 + 10.0, 60.0]);
    assert_eq!([heron.rear_armor[CenterTorso], heron.structure[CenterTorso]], [45.0, 80.0]);
}

#[test]
fn a_weapon_starts_in_its_base_mode() {
    let cannon = load(&[&pack()]).catalogue.part("twin cannon").unwrap();
    let weapon = cannon.weapon.as_ref().unwrap();
    let mode = weapon.each_mode().next().flatten().unwrap();
    assert_eq!((weapon.shots, weapon.heat, weapon.damage), (1, 8.0, 45.0));
    assert_eq!((mode.shots, mode.heat, weapon.modes.len()), (1.0, 8.0, 2));
    assert_eq!((&*weapon.tags[0], cannon.crits), ("ignores_size", Some(3)));
    assert_eq!(cannon.unmodelled, ["weapon's TargetMechLegsOnly"]);
}

#[test]
fn an_attachment_gives_one_weapon_its_mode() {
    let addon = r#"{"targetComponentTags": ["guidable"], "modes": [{"Id": "idle"},
        {"Id": "guided", "isBaseMode": true, "DirectFireModifier": -3, "AmmoCategory": "AC5"}]}"#;
    let item = |id| format!(r#"{{"MountedLocation": "Turret", "ComponentDefID": "{id}"}}"#);
    let inventory = ["rack", "rack", "guide", "hot_shells"].map(item).join(",");
    let data = pack_with(&[
        ("weaponAddons/guidance.json", addon),
        (
            "upgrades/guide.json",
            r#"{"Custom": {"AddonReference": {"WeaponAddonIds": ["guidance"]}}}"#,
        ),
        (
            "weapon/rack.json",
            r#"{"Damage": 4, "MaxRange": 600, "AmmoCategory": "LRM", "ComponentTags": {"items": ["guidable"]}}"#,
        ),
        ("vehicledef_BULLDOG.json", &format!(r#"{{"inventory": [{inventory}]}}"#)),
    ]);
    let tank = data.catalogue.unit("BULLDOG").unwrap();
    let racks = tank.parts.iter().flat_map(|mounted| &mounted.part.weapon);
    let ways = |rack| {
        firing::loadings_on(&tank, rack)
            .into_iter()
            .map(|it| (it.special().direct_accuracy, it.category()))
    };
    assert_eq!(
        Vec::from_iter(racks.map(|rack| Vec::from_iter(ways(rack)))),
        [vec![(-3.0, Some("AC5"))], vec![]]
    );
    assert!(
        data.report().findings.iter().any(|it| it.message().contains("no ammunition for `rack`"))
    );
}

#[test]
fn bins_and_case_follow_their_custom_blocks() {
    let heron = load(&[&pack()]).catalogue.unit("HRN-1").unwrap();
    let bin = part(&heron, "hot_shells").ammo.as_ref().unwrap();
    assert_eq!(
        (&*bin.category, bin.rounds, bin.volatile, bin.volatile_weight),
        ("AC5", 20, true, 1.5)
    );
    assert_eq!((bin.per_round.damage, bin.per_round.heat), (45.0, 2.0));
    assert_eq!(part(&heron, "blow_off_panel").case, Some(Case::default()));
}

#[test]
fn effects_belong_to_their_part_and_its_location() {
    let heron = load(&[&pack()]).catalogue.unit("HRN-1").unwrap();
    let in_arm = WeaponFilter { location: Some(RightArm), ..WeaponFilter::default() };
    let aim = EffectTarget::Weapons(in_arm, WeaponStat::Accuracy);
    let expected = [
        Effect::on(Stat::HasPhysicalWeapon, Operation::Set, 1.0),
        Effect::on(Stat::WeaponTable, Operation::Set, Stat::WeaponTable.word("punch").unwrap()),
        Effect { target: aim, operation: Operation::Subtract, value: 1.0 },
    ];
    assert_eq!(part(&heron, "beak").effects, expected);
}

#[test]
fn an_effect_goes_to_whom_its_targeting_says() {
    let effect = |targeting: &str, stat: &str| {
        format!(
            r#"{{"targetingData": {{{targeting}}}, "durationData": {{"duration": -1}},
            "statisticData": {{"operation": "Float_Divide", "modValue": "4", {stat}}}}}"#
        )
    };
    let heat = r#""statName": "HeatGenerated", "targetCollection": "Weapon""#;
    let effects = [
        effect("", &format!(r#"{heat}, "targetWeaponCategory": "AntiPersonnel""#)),
        effect(r#""effectTriggerType": "OnHit""#, heat),
        effect(r#""effectTargetType": "AlliesWithinRange""#, heat),
    ];
    let gear = format!(r#"{{"statusEffects": [{}]}}"#, effects.join(","));
    let part = pack_with(&[("upgrades/fan.json", &gear)]).catalogue.part("fan").unwrap();
    let support =
        WeaponFilter { category: Some(WeaponCategory::Support), ..WeaponFilter::default() };
    let target = EffectTarget::Weapons(support, WeaponStat::Heat);
    assert_eq!(part.effects, [Effect { target, operation: Operation::Divide, value: 4.0 }]);
    assert_eq!(part.unmodelled, ["effects of a hit, on a part that is no weapon"]);
    assert_eq!(
        Vec::from_iter(part.auras.iter().map(|it| it.reaches)),
        [lancesim_rules::Reach::Friends]
    );
}

#[test]
fn a_vehicle_takes_cruise_speed_in_place_of_walk_speed() {
    let effect = |stat| {
        format!(
            r#"{{"statisticData": {{"statName": "{stat}", "operation": "Float_Multiply", "modValue": 0.5}}}}"#
        )
    };
    let gear =
        format!(r#"{{"statusEffects": [{}, {}]}}"#, effect("WalkSpeed"), effect("CruiseSpeed"));
    let tank = r#"{"inventory": [{"MountedLocation": "Rear", "ComponentDefID": "anchor"}]}"#;
    let data = pack_with(&[("upgrades/anchor.json", &gear), ("vehicledef_BULLDOG.json", tank)]);
    assert_eq!(stats(&data, &data.catalogue.unit("BULLDOG").unwrap())[Stat::WalkSpeed], 60.0);
}

#[test]
fn the_manuals_spelling_works_only_as_documented_but_is_always_found() {
    for (ruleset, multiplier) in [(Ruleset::Documented, 1.2), (Ruleset::Shipped, 1.0)] {
        let data = GameData::load(&[pack()], &Settings::new(ruleset)).unwrap();
        let heron = data.catalogue.unit("HRN-1").unwrap();
        assert_eq!(stats(&data, &heron)[Stat::ChargeDamageMulti], multiplier);
        let [finding] = &data.report().findings[..] else { panic!("one finding") };
        assert!(finding.brief().starts_with("beak.json:"), "{finding}");
        assert!(finding.help_lines()[0].contains("`CBTBE_Charge_Target_Damage_Multi`"));
    }
}

#[test]
fn what_is_not_modelled_is_listed_once() {
    let data = load(&[&pack()]);
    let heron = data.catalogue.unit("HRN-1").unwrap();
    let lines = data::unmodelled([&*heron, &*heron]);
    assert_eq!(
        lines.iter().filter(|line| *line == "weapon's TargetMechLegsOnly (HRN-1)").count(),
        1
    );
    assert!(!lines.concat().contains("SensorSignatureModifier"), "it has no part in a duel");
    let report = data.report();
    let coverage = report.by_mount;
    assert_eq!([coverage.modelled, coverage.unmodelled, coverage.outside_a_duel], [5, 1, 1]);
    assert_eq!(report.unread_constants, ["ToHit.StrayShotsEnabled"]);
}

#[test]
fn pilots_and_lances_go_by_id() {
    let catalogue = load(&[&pack()]).catalogue;
    let pilot = catalogue.pilot("PILOT_wader").unwrap();
    assert_eq!([pilot.gunnery, pilot.piloting, pilot.guts, pilot.tactics], [5, 6, 8, 3]);
    assert_eq!([pilot.guts_ability_bonus, pilot.piloting_ability_bonus], [2, 0]);
    assert_eq!(catalogue.pilot_unmodelled("pilot_wader").len(), 2);
    let lance = catalogue.lance("lancedef_marsh").unwrap();
    assert_eq!([&lance.slots[0].pilot, &lance.slots[1].pilot], [&Some(pilot), &None]);
    assert_eq!(lance.slots[1].units, [catalogue.unit("HRN-1").unwrap()]);
}

#[test]
fn the_skill_table_comes_from_irbtmodutils() {
    let utils = r#"{"Name": "IRBTModUtils", "Settings": {"SkillsToModifiers": {"Guts":
        {"RatingToModifier": {"1": 3, "2": 4}, "BonusMultiplier": 0.3}}}}"#;
    let data = load(&[&pack(), folder(&[("mod.json", utils)]).path()]);
    let game = settings(&data).game;
    assert_eq!((&game.guts_modifiers[..3], game.piloting_modifiers[12]), (&[3, 4, 0][..], 8));
    assert_eq!(data.catalogue.pilot("pilot_wader").unwrap().guts_ability_bonus, 1);
}
