//! Each switch, turned on alone, against the answer with all of them off.
//!
//! `restart_rolls_shutdown` and `shutdown_falls` act only in a duel, and are tested with the engine.

use std::fmt::Debug;

use lancesim_rules::critical::Actuators;
use lancesim_rules::heat::{self, AmmoRisk};
use lancesim_rules::hit_location::{self, Table};
use lancesim_rules::melee::{Attack, Limb, Weight};
use lancesim_rules::settings::{Key, Owner, Value};
use lancesim_rules::{
    Chance, Heat, Location, Metres, Ruleset, Settings, Side, Tons, Unit, UnitKind, check, movement,
    size, stability,
};

use crate::{Melee, PLAIN, documented, guts, piloting, stats};

#[track_caller]
fn flips<T: PartialEq + Debug>(quirk: &str, off: T, on: T, answer: impl Fn(&Settings) -> T) {
    assert_eq!(answer(&documented("")), off);
    assert_eq!(answer(&documented(&format!("Quirks.{quirk}=true"))), on);
}

fn percent(chance: Chance) -> f64 {
    (chance.0 * 1000.0).round() / 10.0
}

#[test]
fn shipped_turns_on_all_but_two() {
    let on = |ruleset| {
        let quirks = Key::all().filter(|key| key.owner() == Owner::Quirks);
        quirks.filter(|key| key.get(&Settings::new(ruleset)) == Value::Bool(true)).count()
    };
    assert_eq!([Ruleset::Documented, Ruleset::Shipped].map(on), [0, 26]);
    let quirks = Settings::new(Ruleset::Shipped).quirks;
    assert!(!quirks.shutdown_falls && !quirks.no_check_when_hit);
}

#[test]
fn skill_table() {
    flips("skill_table", 40.0, 50.0, |settings| {
        let bonus = check::guts_bonus(settings, guts(settings, 4));
        percent(heat::Hazard::Shutdown.check(settings, Heat(66), bonus).failure())
    });
}

#[test]
fn stability_bonus_per_point() {
    flips("stability_bonus_per_point", 17.5, 5.0, |settings| {
        percent(check::stability(settings, piloting(settings, 5)).failure())
    });
}

#[test]
fn stability_check_every_weapon() {
    flips("stability_check_every_weapon", false, true, |s| stability::forces_check(s, 0.0));
}

#[test]
fn aim_needs_overheat() {
    flips("aim_needs_overheat", [1, 2, 2], [0, 0, 2], |settings| {
        [24, 42, 43].map(|level| heat::aim_penalty(settings, Heat(level)))
    });
}

#[test]
fn ai_heat_row_start() {
    flips("ai_heat_row_start", [77, 41], [66, 150], |settings| {
        [0.6, 0.05].map(|risk| heat::ai_limit(settings, 0.0, Chance(risk), AmmoRisk::None).0)
    });
}

#[test]
fn size_rounds_down() {
    flips("size_rounds_down", [-1, 1], [-2, 1], |settings| {
        [(50.0, 70.0), (70.0, 50.0)].map(|(a, t)| size::modifier(settings, Tons(a), Tons(t)))
    });
}

#[test]
fn melee_rounds_twice() {
    let attacker_stats = "CBTBE_Punch_Target_Damage_Multi=1.5";
    // Half of 55 t is 27.5: times 1.5 it is 41.25, but rounded up first it gives 42 exactly.
    // Half of 45 t is 22.5: 33.75, against 34.5.
    flips("melee_rounds_twice", [42.0, 34.0], [42.0, 35.0], |settings| {
        [55.0, 45.0].map(|tons| {
            Melee { tons: [tons, 50.0], attacker_stats, ..PLAIN }.blow(settings, Attack::Punch)[0]
        })
    });
}

#[test]
fn punch_hand_uses_arm_malus() {
    let limb = Limb { broken_actuators: 0, broken_end: true };
    flips("punch_hand_uses_arm_malus", 1, 2, |settings| limb.modifier(settings, Attack::Punch));
}

#[test]
fn kick_favours_near_leg() {
    flips("kick_favours_near_leg", [50; 3], [60, 40, 50], |settings| {
        [Side::Left, Side::Right, Side::Front]
            .map(|side| hit_location::mech(settings, Table::Kick, side)[Location::LeftLeg])
    });
}

#[test]
fn turrets_weigh_light() {
    let tags = vec!["unit_heavy".to_owned()];
    let turret = Unit { tags, ..Unit::new("turret", UnitKind::Turret, Tons(1.0)) };
    flips("turrets_weigh_light", (75.0, 75.0), (25.0, 0.0), |settings| {
        let weight = Weight::of(settings, &turret);
        (weight.tons.0, weight.unbalancing_tons.0)
    });
}

#[test]
fn prone_only_stomped() {
    use Attack::*;
    let (off, on) = ([false, true, true, true, true], [false, true, true, false, false]);
    flips("prone_only_stomped", off, on, |settings| {
        [Charge, Dfa, Kick, Punch, PhysicalWeapon].map(|attack| attack.reaches_prone(settings))
    });
}

#[test]
fn any_arm_punches() {
    let (mech, lost) = (Unit::new("mech", UnitKind::Mech, Tons(50.0)), Location::RightArm);
    flips("any_arm_punches", false, true, |settings| {
        Limb::best(settings, Attack::Punch, (&mech, &Default::default()), Actuators::limb(lost))
            .is_some()
    });
}

#[test]
fn move_unrounded() {
    flips("move_unrounded", (144.0, 216.0), (140.0, 210.0), |settings| {
        let speeds = movement::mech(settings, &stats("WalkSpeed=140"), Metres(0.0));
        (speeds.walk.0, speeds.run.0)
    });
}

#[test]
fn legged_minimum_move() {
    flips("legged_minimum_move", Metres(24.0), Metres(40.0), movement::one_legged);
}
