//! The keys that CustomAmmoCategories and CustomActivatableEquipment add to weapons and gear.

use std::sync::Arc;

use lancesim_rules::{
    Area, Chance, Clock, Curve, GearUse, Heat, Location, Metres, Part, Probe, Reach, Stat, When,
    firing,
};

use crate::pack_with;

fn read(folder: &str, json: &str, others: &[(&str, &str)]) -> Arc<Part> {
    let path = format!("{folder}/it.json");
    pack_with(&[&[(&*path, json)], others].concat()).catalogue.part("it").unwrap()
}

fn effect(id: &str, stat: &str, targeting: &str, duration: &str) -> String {
    format!(
        r#"{{"Description": {{"Id": "{id}"}}, "targetingData": {{{targeting}}}, "durationData": {{{duration}}},
        "statisticData": {{"statName": "{stat}", "operation": "Float_Add", "modValue": "2"}}}}"#
    )
}

#[test]
fn a_mode_comes_before_ammunition_and_that_before_the_weapon() {
    let weapon = r#"{"Damage": 10, "MaxRange": 500, "AmmoCategory": "Shell", "InternalAmmo": {"shell": 4},
        "Streak": true, "GunneryJammingBase": 3, "ISDamageModifier": 2, "AOECapable": true, "AOERange": 10,
        "Modes": [{"Id": "a", "isBaseMode": true, "Streak": "NotSet", "IsAMS": "True", "GunneryJammingBase": 9},
                  {"Id": "b", "Streak": true, "AOECapable": false, "RangedDmgFalloffType": "SquareRoot"}]}"#;
    let shell = r#"{"Category": "Shell", "Streak": false, "ISDamageModifier": 1.5, "AOECapable": true, "AOERange": 60,
        "AOEDamage": 5, "AOEHeat": 99}"#;
    let part = read("weapon", weapon, &[("ammunition/shell.json", shell)]);
    let loadings = firing::loadings(part.weapon.as_ref().unwrap(), [].into_iter());
    let [a, b] = [0, 1].map(|place| loadings[place].special());
    let area = Area { range: Metres(60.0), damage: 5.0, ..Area::default() };
    assert_eq!(
        (a.streak, a.is_ams(), a.jam_gunnery, a.structure_multiplier, a.bursts_over()),
        (Some(false), true, Some(3.0), 3.0, Some(area))
    );
    assert_eq!(
        (b.streak, b.bursts_over(), b.falloff_curve),
        (Some(true), None, Some(Curve::SquareRoot))
    );
    assert_eq!((loadings.len(), &part.unmodelled), (2, &Vec::new()));
}

#[test]
fn projectiles_are_for_show_unless_a_key_or_a_tag_makes_them_roll() {
    for (keys, rolls, damage) in [
        ("", 1, 60.0),
        (r#""BallisticDamagePerPallet": true,"#, 3, 60.0),
        (r#""BallisticDamagePerPallet": true, "DamageNotDivided": true,"#, 3, 180.0),
        (
            r#""BallisticDamagePerPallet": true, "DamageNotDivided": true, "DisableClustering": true,"#,
            1,
            60.0,
        ),
        (r#""DisableClustering": false,"#, 3, 180.0),
        (r#""ComponentTags": {"items": ["wr-clustered_shots"]},"#, 3, 180.0),
    ] {
        let part = read(
            "weapon",
            &format!(r#"{{{keys} "Damage": 60, "MaxRange": 500, "ProjectilesPerShot": 3}}"#),
            &[],
        );
        let weapon = part.weapon.as_ref().unwrap();
        let (settings, own) = (
            lancesim_rules::Settings::new(lancesim_rules::Ruleset::Shipped),
            lancesim_rules::outfit::WeaponStats::new(weapon),
        );
        let volley =
            firing::Volley::new(&settings, &firing::loadings(weapon, [].into_iter())[0], &own);
        assert_eq!((volley.rolls(), volley.damage()), (rolls, damage), "{keys}");
    }
}

#[test]
fn an_effect_of_a_hit_has_its_clock_and_its_limit() {
    for (duration, clock, stacks) in [
        (
            r#""duration": 2, "ticksOnActivations": true, "useActivationsOfTarget": true, "stackLimit": 4"#,
            Clock::Activations,
            4,
        ),
        (
            r#""duration": 2, "ticksOnActivations": true, "stackLimit": -1"#,
            Clock::AttackersActivations,
            0,
        ),
        (r#""duration": 2, "ticksOnEndOfRound": true"#, Clock::Rounds, 0),
        (r#""duration": 2, "ticksOnMovements": true"#, Clock::Moves, 0),
        (r#""duration": -1, "ticksOnActivations": true"#, Clock::None, 0),
    ] {
        let effect = effect("mark", "ToHitThisActor", r#""effectTriggerType": "OnHit""#, duration);
        let part = read(
            "weapon",
            &format!(r#"{{"Damage": 1, "MaxRange": 90, "statusEffects": [{effect}]}}"#),
            &[],
        );
        let [left] = &part.weapon.as_ref().unwrap().special.on_hit[..] else {
            panic!("one effect")
        };
        assert_eq!((&*left.name, left.clock, left.stacks), ("mark", clock, stacks));
    }
}

#[test]
fn gear_that_is_always_on_is_passive_and_its_aura_takes_its_range_from_a_stat() {
    let own = effect("", "Bubble", "", "");
    let jam = effect(
        "jam",
        "LV_ECM_JAMMED",
        r#""effectTargetType": "EnemiesWithinRange""#,
        r#""stackLimit": 1"#,
    );
    let link = effect("", "ADD_ENCOUNTER_TAG_C3_Network", "", "");
    let json = format!(
        r#"{{"statusEffects": [{own}], "Custom": {{"ActivatableComponent": {{"ActiveByDefault": true, "statusEffects": [{link}]}}}},
        "Auras": [{{"Range": 100, "RangeStatistic": "Bubble", "State": "Online", "neededOwnerTags": ["C3_Network"], "statusEffects": [{jam}]}}]}}"#
    );
    let part = read("upgrades", &json, &[]);
    let [aura] = &part.auras[..] else { panic!("one aura") };
    assert_eq!(
        (aura.range, aura.reaches, aura.when, &aura.carrier_needs[..]),
        (Metres(102.0), Reach::Foes, When::Always, &[Stat::C3Network][..])
    );
    assert_eq!((part.effects.len(), &part.switch, &part.unmodelled), (1, &None, &Vec::new()));
}

#[test]
fn a_switch_has_its_failures_and_its_blast_and_names_what_is_left() {
    let json = format!(
        r#"{{"ComponentTags": {{"items": ["cae_ai_speed"]}}, "Custom": {{"ActivatableComponent": {{
        "CanNotBeActivatedManualy": false, "FailFlatChance": 0.1, "FailDamageLocations": ["LeftLeg"], "FailISDamage": 10,
        "AutoActivateOnHeat": 30, "ExplodeOnDamage": true, "Explosion": {{"Range": 100, "Damage": 200, "Chance": 0.5}},
        "Repair": {{"Armor": 10}}, "statusEffects": [{}]}}}}}}"#,
        effect("", "WalkSpeed", "", "")
    );
    let part = read("upgrades", &json, &[]);
    let (switch, blast) = (part.switch.as_ref().unwrap(), part.blast.unwrap());
    assert_eq!(
        (switch.fail_chance, &switch.fail_locations[..], switch.on_at_heat),
        (Chance(0.1), &[Location::LeftLeg][..], Some(Heat(30)))
    );
    assert_eq!(
        (&switch.game_uses[..], switch.on.len(), blast.chance, blast.area.damage),
        (&[GearUse::Speed][..], 1, Chance(0.5), 200.0)
    );
    assert_eq!(part.unmodelled, ["switch's Repair"]);
}

#[test]
fn a_probe_comes_from_its_ability_and_any_other_ability_is_named() {
    let gear = |id| {
        format!(
            r#"{{"statusEffects": [{{"effectType": "ActiveAbility", "activeAbilityEffectData": {{"abilityName": "{id}"}}}}]}}"#
        )
    };
    let ping = r#"{"Targeting": "ActiveProbe", "FloatParam1": 50, "FloatParam2": 10, "ActivationCooldown": 4}"#;
    let probe = read("upgrades", &gear("AbilityDefPing"), &[("AbilityDefPing.json", ping)]).probe;
    assert_eq!(probe, Some(Probe { range: Metres(50.0), heat: Heat(10), cooldown: 4 }));
    assert_eq!(read("upgrades", &gear("Strike"), &[]).unmodelled, ["the ability Strike"]);
}

#[test]
fn an_attachment_goes_to_the_weapon_that_it_names() {
    let item =
        |id, keys| format!(r#"{{"MountedLocation": "Turret", "ComponentDefID": "{id}", {keys}}}"#);
    let inventory = [
        item("beam", r#""LocalGUID": "a""#),
        item("beam", r#""LocalGUID": "b""#),
        item("cap", r#""TargetComponentGUID": "b""#),
    ];
    let data = pack_with(&[
        (
            "weaponAddons/charge.json",
            r#"{"targetComponentTags": [], "modes": [{"Id": "charged", "DamagePerShot": 25}]}"#,
        ),
        ("upgrades/cap.json", r#"{"Custom": {"AddonReference": {"WeaponAddonId": "charge"}}}"#),
        ("weapon/beam.json", r#"{"Damage": 4, "MaxRange": 600}"#),
        ("vehicledef_BULLDOG.json", &format!(r#"{{"inventory": [{}]}}"#, inventory.join(","))),
    ]);
    let tank = data.catalogue.unit("BULLDOG").unwrap();
    let ways = tank
        .parts
        .iter()
        .flat_map(|it| &it.part.weapon)
        .map(|it| firing::loadings_on(&tank, it).len());
    assert_eq!(Vec::from_iter(ways), [1, 2]);
}
