//! The five melee attacks in play.

use lancesim_rules::Location::{self, *};
use lancesim_rules::melee::Attack;
use lancesim_rules::to_hit::Modifiers;

use super::{A, B, LOW, PLAIN, Story, each};
use crate::dice::Purpose;
use crate::{Cause, Counter, Event, UnitId};

/// A 50-ton mech with a hatchet and jets, which would rather make this attack than anything else.
fn brawler(attack: &str, target: &str, distance: u32, more: &str) -> Story {
    let more = format!(
        r#"{more}
        [unit.own]
        base = "dummy"
        equipment = {{ right_arm = ["Hatchet"], left_torso = ["JumpJet", "JumpJet", "JumpJet"] }}
        {PLAIN}"#
    );
    let doctrine = format!(r#"melee = ["{attack}"], caution = 0, heat_caution = 0"#);
    Story::duel("own", &doctrine, target, distance, &more)
}

fn damage_to(id: UnitId, events: &[Event]) -> Vec<(Location, f32)> {
    let all = each!(events, Event::Damaged { unit, location, armor, structure, .. } => (unit, location, armor + structure));
    all.into_iter().filter(|hit| hit.0 == id).map(|hit| (hit.1, hit.2)).collect()
}

fn attacks(story: &mut Story) -> Vec<Attack> {
    each!(story.activate(A), Event::Blow { attack, .. } => attack)
}

const HIT: &[(f64, f64)] = &[(LOW, LOW)];

#[test]
fn a_kick_hits_a_leg_for_its_tons_and_unsteadies_the_target() {
    let mut story = brawler("kick", "dummy", 100, "");
    story.unit_mut(B).pips = 5;
    let events = story.shots(HIT).activate(A);
    let expected = Modifiers { attack: -2, movement: 1, evasion: 2, ..Modifiers::default() };
    assert_eq!(each!(events, Event::Blow { modifiers, .. } => modifiers), [expected]);
    assert_eq!(damage_to(B, &events), [(RightLeg, 50.0)]);
    assert_eq!(
        (story.unit(B).unsteady, story.unit(B).pips, story.unit(A).unsteady),
        (true, 0, false)
    );
    assert_eq!(story.unit(A).position.distance(story.unit(B).position), 15.0);
}

#[test]
fn a_missed_kick_unsteadies_the_attacker() {
    let mut story = brawler("kick", "dummy", 100, "");
    story.activate(A);
    assert_eq!(
        (story.unit(A).unsteady, story.unit(A).pips, story.unit(B).unsteady),
        (true, 0, false)
    );
}

#[test]
fn a_punch_uses_its_own_table_and_ignores_guard() {
    let mut story = brawler("punch", "dummy", 100, "");
    story.unit_mut(B).in_cover = true;
    // The head has the first 16 of the punch table's 100, and 1 of the standard table's 81.
    let events = story.shots(HIT).rolls(Purpose::Location, &[0.15]).activate(A);
    assert_eq!(damage_to(B, &events), [(Head, 25.0)]);
    assert_eq!(story.unit(B).instability, 25.0);
}

#[test]
fn a_physical_weapon_takes_its_numbers_from_stats() {
    let stats = r#"set = { "unit.own.stats.CBTBE_Physical_Weapon_Extra_Hits_Count" = 1.9 }"#;
    let mut story = brawler("physical_weapon", "AS7-D", 100, stats);
    let events = story.shots(HIT).rolls(Purpose::Location, &[0.3]).activate(A);
    let hits = damage_to(B, &events);
    assert!(hits.len() == 2 && hits[0].1 == hits[1].1, "{hits:?}");
}

#[test]
fn a_charge_grows_with_hexes_and_costs_the_attacker_damage_only_on_a_hit() {
    let charge = |shots| {
        let mut story = brawler("charge", "LCT-1V", 150, "");
        story.unit_mut(B).armor = [[500.0; 8]; 2];
        let events = story.shots(shots).activate(A);
        (
            damage_to(B, &events),
            damage_to(A, &events),
            each!(events, Event::Instability { unit: A, added, .. } => added),
        )
    };
    // 7 hexes: 0.5 x 50 x 7 to the target; 2 x 20 and 0.25 x 20 x 7 to the attacker.
    assert_eq!(charge(HIT), (vec![(CenterTorso, 175.0)], vec![(CenterTorso, 40.0)], vec![35.0]));
    assert_eq!(charge(&[]), (vec![], vec![], vec![35.0]));
}

#[test]
fn death_from_above_lands_on_the_punch_table_and_the_attackers_legs() {
    let mut story = brawler(
        "dfa",
        "LCT-1V",
        60,
        r#"set = { "CBTBE.Melee.AI.EvasionPipLostUtility" = 0, "lance.B.pilot.piloting" = 8 }"#,
    );
    story.unit_mut(B).armor = [[500.0; 8]; 2];
    let events =
        story.shots(HIT).rolls(Purpose::Location, &[LOW, 0.2, 0.99, 0.99, LOW]).activate(A);
    assert_eq!(
        each!(events, Event::Blow { modifiers, .. } => (modifiers.movement, modifiers.piloting)),
        [(3, 3)]
    );
    assert_eq!(damage_to(B, &events), [(Head, 25.0), (LeftArm, 25.0), (CenterTorso, 50.0)]);
    assert_eq!(damage_to(A, &events), [(LeftLeg, 25.0), (RightLeg, 5.0)]);
    assert!(story.unit(A).unsteady && story.unit(B).unsteady);
}

#[test]
fn a_charge_can_kill_the_one_who_makes_it() {
    let mut story = brawler(
        "charge",
        "LCT-1V",
        150,
        r#"set = { "CBTBE.Melee.Charge.SelfCTKillVirtDamageMulti" = 1 }"#,
    );
    story.strip_armor(A).unit_mut(A).structure[CenterTorso] = 10.0;
    story.shots(HIT).activate(A);
    assert_eq!(story.count(A, Counter::KilledBy(Cause::OwnCharge)), 1);

    let mut careful = brawler("charge", "LCT-1V", 150, "");
    careful.strip_armor(A).unit_mut(A).structure[CenterTorso] = 10.0;
    assert_eq!(attacks(&mut careful), []);
}

#[test]
fn each_attack_has_its_reach() {
    let made = |attack, distance| {
        !attacks(&mut brawler(
            attack,
            "LCT-1V",
            distance,
            r#"set = { "CBTBE.Melee.AI.EvasionPipLostUtility" = 0 }"#,
        ))
        .is_empty()
    };
    for (attack, reach) in
        [("kick", 120), ("punch", 120), ("physical_weapon", 120), ("charge", 192), ("dfa", 120)]
    {
        assert_eq!([made(attack, reach), made(attack, reach + 1)], [true, false], "{attack}");
    }
}

#[test]
fn an_attack_that_fails_a_validation_is_not_made() {
    let mut stood_up = brawler("kick", "dummy", 15, "");
    stood_up.unit_mut(A).prone = true;
    let mut unsteady = brawler("charge", "LCT-1V", 100, "");
    unsteady.unit_mut(A).unsteady = true;
    let mut at_prone = brawler("charge", "LCT-1V", 150, "");
    at_prone.unit_mut(B).prone = true;
    let flying = brawler(
        "kick",
        "BULLDOG",
        100,
        r#"set = { "unit.BULLDOG.stats.CUPathingUnaffected" = true }"#,
    );
    let no_weapon = Story::duel("dummy", r#"melee = ["physical_weapon"]"#, "dummy", 100, PLAIN);
    for mut story in [stood_up, unsteady, at_prone, flying, no_weapon] {
        assert_eq!(attacks(&mut story), []);
    }
}

#[test]
fn broken_actuators_weaken_a_kick_only_when_the_better_leg_has_them() {
    let kick = |broken: &[(Location, &str)]| {
        let mut story = Story::new(&format!(
            r#"field.distance = 15
            lance = [
                {{ name = "A", units = ["dummy"], doctrine = {{ movement = "hold", melee = ["kick"] }} }},
                {{ name = "B", units = ["gunner"], doctrine = {{ movement = "hold", melee = false }} }},
            ]
            {PLAIN}"#
        ));
        for &(leg, actuator) in broken {
            story.strip_armor(A).hits(&[leg]).crits(A, leg, actuator).activate(B);
        }
        let events = story.shots(HIT).activate(A);
        (each!(events, Event::Blow { modifiers, .. } => modifiers.actuators), damage_to(B, &events))
    };
    assert_eq!(kick(&[(LeftLeg, "upper")]), (vec![0], vec![(RightLeg, 50.0)]));
    assert_eq!(
        kick(&[(LeftLeg, "upper"), (RightLeg, "lower"), (LeftLeg, "lower"), (RightLeg, "foot")]),
        (vec![3], vec![(RightLeg, 25.0)])
    );
    assert_eq!(kick(&[(LeftLeg, "hip")]), (vec![], vec![]));
}

#[test]
fn support_weapons_follow_a_blow_but_not_from_the_limbs_that_struck() {
    let volleys = |attack| {
        let more = format!(
            "[unit.own]\nbase = \"dummy\"\nequipment = {{ right_arm = [\"SmallLaser\"], head = [\"SmallLaser\", \"gun\"] }}\n{PLAIN}"
        );
        let mut story = Story::duel(
            "own",
            &format!(r#"movement = "close", melee = ["{attack}"]"#),
            "dummy",
            100,
            &more,
        );
        each!(story.activate(A), Event::Volley { .. } => ()).len()
    };
    assert_eq!(["kick", "punch"].map(volleys), [2, 1]);
}

#[test]
fn a_kick_does_double_damage_to_a_vehicle_and_strips_its_pips() {
    let mut story = brawler("kick", "BULLDOG", 100, "");
    (story.unit_mut(B).pips, story.unit_mut(B).armor) = (5, [[500.0; 8]; 2]);
    let events = story.shots(HIT).activate(A);
    assert_eq!((damage_to(B, &events), story.unit(B).pips), (vec![(Front, 100.0)], 1));
}
