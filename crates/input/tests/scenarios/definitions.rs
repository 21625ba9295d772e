//! `[weapon]`, `[item]` and `[unit]`.

use lancesim_rules::{Location, Metres, Stat, Unit, WeightClass, critical};

use crate::*;

fn weapon_heats(unit: &Unit) -> Vec<f64> {
    unit.parts.iter().flat_map(|mounted| &mounted.part.weapon).map(|weapon| weapon.heat).collect()
}

#[test]
fn equipment_replaces_the_load_out_but_not_the_internals() {
    let oven = load(FORMAT_1).baseline().armoury().unit("OVEN").unwrap();
    let internals = critical::standard_internals();
    let (kept, own): (Vec<_>, Vec<_>) =
        oven.parts.iter().partition(|mounted| internals.contains(mounted));
    assert_eq!(kept.len(), internals.len());
    let own: Vec<_> = own.iter().map(|mounted| mounted.part.name.as_str()).collect();
    assert_eq!(own, ["heater", "popgun", "inferno-bin", "CASE", "spurs"]);
    assert_eq!((oven.dissipation, oven.tons.0), (Some(30.0), 50.0));
    assert_eq!((oven.armor[Location::Head], oven.rear_armor[Location::CenterTorso]), (50.0, 60.0));
    assert_eq!(oven.stats, [(Stat::KickDamageMulti, 1.5)]);
}

#[test]
fn a_derived_part_keeps_what_it_does_not_change() {
    let scenario = load(FORMAT_1);
    let part = |name| scenario.baseline().armoury().part(name).unwrap();
    let (heater, laser) =
        (part("heater").weapon.clone().unwrap(), part("MediumLaser").weapon.clone().unwrap());
    assert_eq!(heater, lancesim_rules::Weapon { damage: 0.0, heat: 55.0, ..laser });
    let (inferno, plain) =
        (part("inferno-bin").ammo.clone().unwrap(), part("SRM ammo").ammo.clone().unwrap());
    assert_eq!(inferno, lancesim_rules::AmmoBin { volatile: true, ..plain });
}

#[test]
fn a_change_to_a_stock_weapon_reaches_all_that_carry_or_derive_from_it() {
    let derived = "[weapon.twin]\nbase = 'PPC'\n[unit.mine]\nbase = 'AWS-8Q'\nextra_equipment = { head = 'twin' }\n";
    let by_key = under(&duel_and(derived), &["weapon.ppc.heat=7"]);
    let by_table = duel_and(&format!("{derived}[weapon.PPC]\nheat = 7"));
    assert_eq!(by_key.matchup, by_table.baseline().matchup);
    let sevens = |unit: &Unit| weapon_heats(unit).iter().filter(|&&heat| heat == 7.0).count();
    assert_eq!(sevens(&by_key.matchup.lances[1].members[0].unit), 3);
    assert_eq!(sevens(&by_key.armoury().unit("mine").unwrap()), 4);
}

#[test]
fn a_variant_leaves_the_baseline_alone() {
    let scenario = duel_and("");
    let before = scenario.baseline().matchup.clone();
    assert_ne!(under(&scenario, &["unit.HBK-4P.walk=10", "weapon.PPC.damage=1"]).matchup, before);
    assert_eq!(under(&scenario, &[]).matchup, before);
}

#[test]
fn a_key_replaces_the_equipment_of_one_location() {
    let resolved = under(&duel_and(""), &["unit.AWS-8Q.equipment.right_arm=AC20 ammo"]);
    assert_eq!(shown(&resolved, "unit.AWS-8Q.equipment.right_arm"), "AC20 ammo");
    assert_eq!(shown(&resolved, "unit.AWS-8Q.equipment").matches("PPC").count(), 2);
}

#[test]
fn tons_set_the_class_unless_it_is_given() {
    let class = |fields: &str| {
        duel_and(&format!("[unit.x]\nbase = 'JR7-D'\n{fields}"))
            .baseline()
            .armoury()
            .unit("x")
            .unwrap()
            .class
    };
    assert_eq!(class("tons = 80"), WeightClass::Assault);
    assert_eq!(class("class = 'medium'\ntons = 80"), WeightClass::Medium);
}

#[test]
fn a_unit_can_be_made_from_nothing() {
    let tank = load(FORMAT_1).baseline().armoury().unit("tank").unwrap();
    assert_eq!((tank.walk, tank.sprint, tank.parts.len()), (Metres(120.0), Metres(180.0), 1));
    assert!(
        Location::VEHICLE.iter().all(|&at| (tank.armor[at], tank.structure[at]) == (60.0, 25.0))
    );
}

#[test]
fn the_manuals_spelling_of_a_stat_only_works_under_its_ruleset() {
    let scenario = duel_and("[unit.HBK-4P]\nstats = { CBTBE_Kick_Target_Damage_Mult = 2 }");
    let stats = |resolved: &Resolved| resolved.matchup.lances[0].members[0].unit.stats.clone();
    assert_eq!(stats(scenario.baseline()), [(Stat::KickDamageMulti, 2.0)]);
    let shipped = Changes { ruleset: Some(lancesim_rules::Ruleset::Shipped), ..Changes::default() };
    let shipped = scenario.resolve(&shipped).unwrap();
    assert_eq!(stats(&shipped), []);
    assert!(messages(&shipped)[0].contains("the game ignores it"));
}

#[test]
fn changes_that_cannot_act_are_warned_of() {
    let idle = under(&duel_and(""), &["weapon.AC20.heat=1"]);
    assert_eq!(messages(&idle), ["no lance has `AC20`, so changing it changes nothing"]);
    let unfed = duel_and("[unit.HBK-4P]\nequipment = { head = ['AC20'] }");
    assert_eq!(
        messages(unfed.baseline()),
        ["`HBK-4P` has no AC20 ammunition, so its AC20 never fires"]
    );
}

#[test]
fn a_vehicle_sprints_at_least_its_walk_and_warns_if_told_otherwise() {
    let scenario = duel_and("[unit.cart]\nkind = 'vehicle'\ntons = 5\nstructure = 9\nwalk = 120");
    let slower = under(&scenario, &["unit.cart.sprint=90", "lance.A.units=cart"]);
    assert_eq!(messages(scenario.baseline()), [""; 0]);
    assert_eq!(messages(&slower), ["`sprint` is below `walk`, so it is raised to 120"]);
    assert_eq!(shown(&slower, "unit.cart.sprint"), "120");
}

#[test]
fn ranges_that_are_set_one_by_one_must_end_up_in_order() {
    let gun = "weapon.gun.ranges = [0, 100, 200, 300, 400]";
    let scenario = duel_and(gun);
    for (set, ranges) in
        [("short=250", "250, 200, 300 and 400"), ("MAX=50", "100, 200, 300 and 50")]
    {
        let set = changes(&[&format!("weapon.gun.ranges.{set}")]).unwrap();
        assert_says(&scenario.resolve(&set).unwrap_err(), &["must rise", ranges]);
    }
    let both = under(&scenario, &["weapon.gun.ranges.short=250", "weapon.gun.ranges.medium=260"]);
    assert_eq!(shown(&both, "weapon.gun.ranges.short"), "250");
    under(&scenario, &["weapon.gun.ranges.min=150"]);
    let table = format!("{DUEL}weapon.gun.ranges = {{ short = 90, max = 270 }}");
    assert_says(&matchup(&table).unwrap_err(), &["90, 0, 0 and 270"]);
}
