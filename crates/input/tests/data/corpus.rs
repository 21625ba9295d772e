//! The base game, its expansions and a whole modpack.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use lancesim_input::Resolved;
use lancesim_input::catalogue::Catalogue;
use lancesim_input::data::GameData;
use lancesim_rules::{
    Actuator, Behaviour, Biome, Case, DesignMask, DesignMasks, Effect, Ground, Location, Named,
    Operation, Ruleset, Settings, Stat, StickyEffect, System, UnitKind, firing, movement, outfit,
};

use crate::stock::{Sheets, facts};
use crate::{played, said, settings, stats};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/corpus")
}

fn corpus(second: &str, ruleset: Ruleset) -> GameData {
    let folders: [PathBuf; 2] = ["game-1.0", second].map(|name| root().join(name));
    GameData::load(&folders, &Settings::new(ruleset)).unwrap()
}

static GAME: LazyLock<GameData> = LazyLock::new(|| corpus("dlc-1.9", Ruleset::Shipped));
static PACK: LazyLock<GameData> = LazyLock::new(|| corpus("bta-light", Ruleset::Shipped));

#[test]
#[ignore = "needs the corpus"]
fn only_units_whose_parts_are_not_public_fail_to_load() {
    let failures = GAME.report().failures;
    let ids: Vec<_> = failures.iter().map(|it| it.id.split_once("def_").unwrap().1).collect();
    let released = [
        "archer_ARC-XO",
        "bullshark_BSK-MAZ",
        "cyclops_CP-10-HQ",
        "cyclops_CP-10-Z",
        "hatchetman_HCT-3F",
        "hatchetman_HCT-3X",
        "GALLANT",
    ];
    assert_eq!(ids, [&released[..], &["GALLEON_TAG", "HM_SLDFDroneHeavy"]].concat());
    assert!(failures.iter().all(|it| it.why.message().starts_with("the data lacks `")));
    assert!(failures[4].why.message().contains("Gear_Actuator_Prototype_Hatchet"));
}

#[test]
#[ignore = "needs the corpus"]
fn the_games_units_agree_with_the_facts() {
    let sheets = Sheets::read();
    let rows = [facts("mechs.csv"), facts("vehicles.csv"), facts("turrets.csv")].concat();
    // The facts take the other mechs from version 1.1.
    let same_version = rows.iter().filter(|row| row["source"] != "V11");
    let units: Vec<_> =
        same_version.filter_map(|row| GAME.catalogue.unit(&row["id"]).ok()).collect();
    assert!(units.len() > 60);
    units.iter().for_each(|unit| sheets.assert_agrees(unit));
    sheets.assert_agrees(&GAME.catalogue.unit("mechdef_atlas_AS7-D").unwrap());
}

#[test]
#[ignore = "needs the corpus"]
fn the_built_in_gear_does_what_the_expansions_files_say() {
    let special = Catalogue::stock()
        .parts()
        .filter(|it| it.id.starts_with("Gear_") && !it.effects.is_empty());
    for stock in special {
        let read = GAME.catalogue.part(&stock.id).unwrap();
        let changes = |part: &lancesim_rules::Part| {
            let mut all = Vec::from_iter(part.effects.iter().map(|it| (it.operation, it.value)));
            all.sort_by(|a, b| a.1.total_cmp(&b.1));
            all
        };
        assert_eq!(changes(stock), changes(&read), "{}", stock.id);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_pack_loads_with_most_of_its_effects() {
    let report = PACK.report();
    assert_eq!(
        report.failures.iter().map(|it| &it.why).collect::<Vec<_>>(),
        [] as [&lancesim_input::Diagnostic; 0]
    );
    assert_eq!(report.loaded[0], (UnitKind::Mech, 1431));
    assert!(report.by_definition.share().unwrap() >= 0.8);
    assert!(report.by_mount.share().unwrap() >= 0.8);
    assert_eq!(PACK.mod_files.len(), 10);
    // Over a hundred carry only the ammunition of an attachment. The one is a test mech of the game.
    let mechs = PACK.catalogue.units().filter(|unit| unit.kind == UnitKind::Mech);
    let unfed = mechs.filter(|mech| {
        let mut weapons = mech.parts.iter().filter_map(|it| it.part.weapon.as_ref());
        weapons.any(|weapon| lancesim_rules::firing::loadings_on(mech, weapon).is_empty())
    });
    assert_eq!(Vec::from_iter(unfed.map(|mech| &mech.id)), ["mechdef_atlas_AS7-D_LazerBoat"]);
}

/// Walk is 28 m x rating / tons, rounded down. An engine holds a sink for each 25 of its rating, up
/// to 10, and then its heat block's. A single sink takes 4 heat and a double 6.
#[test]
#[ignore = "needs the corpus"]
fn ten_designs_have_the_numbers_of_their_files() {
    // Walk, dissipation, jump, and the centre torso's armour and structure.
    let designs = [
        ("hunchback_HBK-4G", [112.0, (8.0 + 5.0) * 4.0, 0.0, 130.0, 80.0]),
        ("atlas_AS7-D", [84.0, (10.0 + 2.0 + 8.0) * 4.0, 0.0, 235.0, 160.0]),
        ("locust_LCT-1V", [224.0, (6.0 + 4.0) * 4.0, 0.0, 50.0, 30.0]),
        ("hatchetman_HCT-3F", [112.0, (7.0 + 4.0) * 4.0 + 3.0, 112.0, 70.0, 70.0]),
        ("marauder_MAD-5D", [112.0, (10.0 + 2.0 + 4.0) * 6.0, 112.0, 175.0, 115.0]),
        ("warhammer_WHM-6R", [112.0, (10.0 + 8.0) * 4.0, 0.0, 110.0, 110.0 + 70.0]),
        ("spider_SDR-5V", [224.0, (9.0 + 1.0) * 4.0, 224.0 * 1.2, 40.0, 50.0]),
        ("goliath_GOL-1H", [112.0 * 1.1, (10.0 + 2.0 + 5.0) * 4.0, 0.0, 150.0, 125.0]),
        ("volkh_VKH-1", [140.0 * 0.8 * 1.4, (9.0 + 1.0) * 6.0 - 20.0, 0.0, 100.0 * 2.0, 70.0]),
        ("highlander_HGN-HM", [85.0, (10.0 + 1.0 + 1.0) * 6.0, 5.0 * 1.25 * 28.0, 200.0, 145.0]),
    ];
    for (name, expected) in designs {
        let unit = PACK.catalogue.unit(&format!("mechdef_{name}")).unwrap();
        let (stats, jets) = (stats(&PACK, &unit), outfit::jump_jets(&unit));
        let found = [
            stats[Stat::WalkSpeed],
            stats[Stat::HeatSinkCapacity],
            movement::jump(&settings(&PACK), &unit, &stats, jets, jets).0,
            unit.armor[Location::CenterTorso],
            unit.structure[Location::CenterTorso],
        ];
        let agrees =
            found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-9);
        assert!(agrees, "{name}: {found:?}, not {expected:?}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_packs_parts_are_told_by_their_custom_blocks() {
    let marauder = PACK.catalogue.unit("mechdef_marauder_MAD-5D").unwrap();
    let in_side = marauder.parts.iter().filter(|it| it.location == Location::LeftTorso);
    let engine = in_side.filter(|it| it.part.system == Some(System::Engine));
    assert_eq!(engine.map(|it| it.part.slots).sum::<u16>(), 3);
    assert!(!marauder.parts.iter().any(|it| it.part.actuators.contains(&Actuator::Hand)));
    let hatchetman = stats(&PACK, &PACK.catalogue.unit("mechdef_hatchetman_HCT-3F").unwrap());
    assert!(hatchetman.is_on(Stat::HasPhysicalWeapon));
    assert_eq!(hatchetman[Stat::WeaponInstabilityPerTon], 0.5);
    assert_eq!(PACK.catalogue.part("emod_case").unwrap().case, Some(Case::default()));
    let ultra = PACK.catalogue.part("UAC5").unwrap().weapon.clone().unwrap();
    // Its base mode adds a second shot, and that shot's heat.
    assert_eq!((ultra.shots, ultra.heat), (1, 8.0));
}

#[test]
#[ignore = "needs the corpus"]
fn four_stats_are_misspelt_under_either_ruleset() {
    for data in [&*PACK, &corpus("bta-light", Ruleset::Documented)] {
        let findings = data.report().findings;
        let misspelt =
            findings.iter().filter_map(|it| it.message().strip_prefix("the mod has no stat `"));
        let names: BTreeSet<_> = misspelt.map(|rest| rest.split('`').next().unwrap()).collect();
        let expected = [
            "CBTBE_Charge_Damage_Multi",
            "CBTBE_Charge_Instability_Multi",
            "CBTBE_Charge_Target_Damage_Mult",
            "CBTBE_Physical_Target_Instability_Multi",
        ];
        assert_eq!(names, expected.into());
    }
}

/// A Jenner against every mech that can be drawn.
fn all_mechs_under(second: &str) -> Resolved {
    let folders = ["game-1.0", second].map(|name| root().join(name));
    let text = "lance = [{ units = 'JR7-D' }, { draw = { count = 1 } }]";
    played(text, &folders.each_ref().map(PathBuf::as_path))
}

#[test]
#[ignore = "needs the corpus"]
fn the_built_in_masks_are_the_games() {
    let duel = all_mechs_under("dlc-1.9");
    assert_eq!(*duel.matchup.field.masks, DesignMasks::default());
    assert_eq!(Vec::from_iter(said(&duel).iter().filter(|it| it.contains("Mask"))), [""; 0]);
}

#[test]
#[ignore = "needs the corpus"]
fn the_pack_has_its_own_ground_sight_and_behaviour() {
    let duel = all_mechs_under("bta-light").matchup;
    let effects = vec![Effect::on(
        Stat::named("DamageReductionMultiplierAll").unwrap(),
        Operation::Multiply,
        0.9,
    )];
    let mut masks = DesignMasks::default();
    masks.grounds[Ground::Forest as usize] = DesignMask {
        move_cost: [[1.15; 4], [1.5; 4], [2.0; 4]],
        run_cost: 1.3,
        cover: true,
        against_shots: 2,
        aim: 1,
        instability: 0.8,
        sight_cost: 0.8,
        sticky: Some(StickyEffect { effects, moves: 2 }),
        ..DesignMask::default()
    };
    masks.biome_sinking[Biome::Tundra as usize] = 1.2;
    assert_eq!(*duel.field.masks, masks);
    let Settings { visibility, to_hit, .. } = &duel.settings;
    assert_eq!((visibility.spotter_distance, to_hit.level_height), (375.0, 20.0));

    let mechs = &duel.lances[1].members;
    assert!(mechs.iter().all(|it| it.behaviour.splits_groups && it.behaviour.heat_worth == 2.0));
    // Of the mechs whose first tag of that kind, or else whose first role, is this one.
    let values = |tag: &str, kind: &str, value: fn(&Behaviour) -> f64| {
        let mechs = mechs.iter().filter(|mech| {
            let first = |start| mech.unit.tags.iter().find(|it| it.starts_with(start));
            first(kind).or(first("unit_role_")).is_some_and(|it| it == tag)
        });
        let mut values = Vec::from_iter(mechs.map(|it| value(&it.behaviour)));
        values.dedup();
        values
    };
    for (tag, heat) in [
        ("unit_role_sniper", 0.65),
        ("ai_heat_low", 0.2),
        ("ai_heat_normal", 0.4),
        ("ai_heat_high", 0.6),
        ("unit_role_brawler", 0.6),
    ] {
        assert_eq!(values(tag, "ai_heat", |it| it.acceptable_heat.unwrap()), [heat], "{tag}");
    }
    for (tag, cap) in [
        ("unit_role_sniper", 1.5),
        ("unit_role_brawler", 20.0),
        ("unit_role_scout", 1.25),
        ("ai_melee_low", 2.0),
        ("ai_melee_normal", 1.1),
    ] {
        assert_eq!(values(tag, "ai_melee", |it| it.melee_ratio), [cap], "{tag}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn two_of_btas_wounds_end_a_fight_26_times_in_100_and_three_85() {
    use lancesim_rules::injury::{BodyPart, Wound};
    let file = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../target/corpus/bta-light/TisButAScratch/settings.json");
    let rules = lancesim_input::Rulebook::load(&lancesim_input::Changes {
        mods: vec![file],
        ..Default::default()
    })
    .unwrap();
    let wounds = &rules.settings.lists.wounds;
    let chance =
        |wound: &Wound| 1.0 / 6.0 / wounds.iter().filter(|it| it.part == wound.part).count() as f64;
    let mut totals = vec![(0, 1.0)];
    let ends = [1, 2, 3].map(|_| {
        totals = totals
            .iter()
            .flat_map(|&(sum, so_far)| {
                wounds.iter().map(move |it| (sum + it.severity, so_far * chance(it)))
            })
            .collect();
        let is_out = |sum: i32| lancesim_rules::injury::is_out(&rules.settings, &[sum]);
        (totals.iter().filter(|it| is_out(it.0)).map(|it| it.1).sum::<f64>() * 100.0).round()
    });
    assert_eq!(ends, [0.0, 26.0, 85.0]);
    assert_eq!(
        (wounds.iter().filter(|it| it.bleeds).map(chance).sum::<f64>() * 100.0).round(),
        29.0
    );
    assert!(wounds.iter().any(|it| it.part == BodyPart::LeftLeg && it.effects.len() == 2));
}

/// The figures are worked out from the pack's files, as each row's last column shows.
#[test]
#[ignore = "needs the corpus"]
fn ten_mechs_that_use_every_feature_have_these_volleys() {
    let (settings, mut expected) = (settings(&PACK), BTreeSet::new());
    let line = |cells: [&str; 4], rolls: u32, [damage, heat]: [f64; 2]| {
        format!("{cells:?} {rolls} {damage:.2} {heat:.2}")
    };
    let mut ids = BTreeSet::new();
    for row in include_str!("pinned_volleys.csv").lines().skip(1) {
        let cells = Vec::from_iter(row.split(','));
        let amounts = [5, 6].map(|column| cells[column].parse().unwrap());
        expected.insert(line(
            [cells[0], cells[1], cells[2], cells[3]],
            cells[4].parse().unwrap(),
            amounts,
        ));
        ids.insert(cells[0]);
    }
    let mut found = BTreeSet::new();
    for unit in ids.iter().map(|id| PACK.catalogue.unit(id).unwrap()) {
        for (mounted, weapon) in
            unit.parts.iter().filter_map(|it| Some((it, it.part.weapon.as_ref()?)))
        {
            let geared = outfit::geared_weapon(&settings, &unit, weapon, mounted.location);
            for loading in firing::loadings_on(&unit, weapon) {
                let volley = firing::Volley::new(&settings, &loading, &geared);
                let [mode, ammunition] =
                    [loading.mode, loading.ammunition].map(|it| it.map_or("", |it| &it.id));
                let amounts = [volley.damage(), volley.stats[lancesim_rules::WeaponStat::Heat]];
                found.insert(line(
                    [&unit.id, &mounted.part.name, mode, ammunition],
                    volley.rolls(),
                    amounts,
                ));
            }
        }
    }
    assert_eq!(
        (ids.len(), Vec::from_iter(found.symmetric_difference(&expected))),
        (10, Vec::new())
    );
}

#[test]
#[ignore = "needs the corpus"]
fn the_hyper_assault_gauss_rolls_33_times_and_each_lands_alone() {
    let parts = ["Weapon_Gauss_HAG30_CLAN"].map(|id| PACK.catalogue.part(id).unwrap());
    let weapon = parts[0].weapon.as_ref().unwrap();
    let loading = firing::loadings(
        weapon,
        PACK.catalogue.parts().filter_map(|it| it.ammo.as_ref()).collect::<Vec<_>>().into_iter(),
    )[0];
    let volley = firing::Volley::new(&settings(&PACK), &loading, &outfit::WeaponStats::new(weapon));
    assert_eq!((volley.rolls(), volley.damage(), loading.clusters()), (33, 33.0 * 5.0, false));
}

#[test]
#[ignore = "needs the corpus"]
fn nineteen_mechs_in_twenty_carry_nothing_that_is_not_modelled() {
    let mechs = Vec::from_iter(PACK.catalogue.units().filter(|it| it.kind == UnitKind::Mech));
    let whole =
        mechs.iter().filter(|it| lancesim_input::data::unmodelled([it.as_ref()]).is_empty());
    assert!(whole.count() * 100 >= mechs.len() * 95);
}
