//! The manual of Size Matters.

use lancesim_rules::{Heat, Pilot, Stat, Tons, Unit, UnitKind, heat, outfit, size};

use crate::{assert_close, documented};

fn modifier(changes: &str, attacker: f64, target: f64) -> i32 {
    size::modifier(&documented(changes), Tons(attacker), Tons(target))
}

#[test]
fn the_modifier_rounds_toward_zero() {
    assert_eq!(modifier("SizeMatters.TonnageDivisor=10", 20.0, 157.0), -13);
    assert_eq!(modifier("SizeMatters.TonnageDivisor=10", 169.0, 20.0), 14);
}

#[test]
fn the_difference_is_divided_and_then_multiplied() {
    assert_eq!([20.0, 85.0, 86.0, 100.0].map(|target| modifier("", 100.0, target)), [5, 1, 0, 0]);
    assert_eq!(
        modifier("SizeMatters.TonnageDivisor=5 SizeMatters.TonnageMulti=0.5", 25.0, 100.0),
        -7
    );
}

#[test]
fn turrets_and_buildings_have_virtual_tonnage() {
    let tonnage = |kind, tag: &str| {
        let unit = Unit { tags: vec![tag.to_owned()], ..Unit::new("unit", kind, Tons(33.0)) };
        size::tonnage(&documented(""), &unit).0
    };
    let tags = ["unit_light", "unit_medium", "unit_heavy", "unit_assault"];
    assert_eq!(tags.map(|tag| tonnage(UnitKind::Turret, tag)), [40.0, 60.0, 80.0, 100.0]);
    assert_eq!(tags.map(|tag| tonnage(UnitKind::Building, tag)), [60.0; 4]);
    assert_eq!(tags.map(|tag| tonnage(UnitKind::Vehicle, tag)), [33.0; 4]);
}

#[test]
fn buildings_skip_the_tonnage_caps() {
    let settings = documented("SizeMatters.TonnageCapMax=50");
    let tonnage = |kind| size::tonnage(&settings, &Unit::new("unit", kind, Tons(90.0))).0;
    assert_eq!(
        [UnitKind::Mech, UnitKind::Turret, UnitKind::Building].map(tonnage),
        [50.0, 50.0, 60.0]
    );
}

#[test]
fn only_mechs_take_less_heat_for_their_weight() {
    let stats = |kind, tons| {
        outfit::stats(&documented(""), &Unit::new("unit", kind, Tons(tons)), &Pilot::default())
    };
    assert_close(stats(UnitKind::Mech, 100.0)[Stat::IncomingHeat], 0.75);
    assert_close(stats(UnitKind::Mech, 20.0)[Stat::IncomingHeat], 0.95);
    assert_eq!(heat::of_hits(&documented(""), &stats(UnitKind::Mech, 100.0), Heat(0), 40.0), 30.0);
    for kind in [UnitKind::Vehicle, UnitKind::Turret, UnitKind::Building] {
        assert_eq!(stats(kind, 100.0)[Stat::IncomingHeat], 1.0);
    }
}
