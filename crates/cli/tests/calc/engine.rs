//! `calc` gives the chances that the engine rolls against.

use lancesim_rules::Side;
use lancesim_rules::movement::Gait;
use lancesim_sim::{Arena, Event, replay};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::csv_lines;

const SET: [&str; 4] = [
    "CBTBE.Melee.AI.EvasionPipLostUtility = 0",
    "Game.RollCorrection = false",
    "Game.PilotingConstants.PilotingBaseFloor = 0.5",
    "Game.ToHit.ToHitLight = 1",
];

/// An unarmed 55 t mech that may make one kind of attack, and a 20 t one that waits for it.
fn scenario(attack: &str) -> String {
    format!(
        r#"max_rounds = 1
        field.terrain = "open"
        field.distance = 130
        unit.attacker = {{ base = "GRF-1N", jump = 150, equipment.right_arm = ["Hatchet"], stats.AccuracyModifier = 1 }}
        unit.target = {{ base = "LCT-1V", stats.ToHitThisActorMelee = -2 }}
        [set]
        {}
        [[lance]]
        units = ["attacker"]
        pilot.piloting = 7
        doctrine = {{ melee = ["{attack}"], caution = 0 }}
        [[lance]]
        units = ["target"]
        pilot.piloting = 4
        doctrine = {{ movement = "hold", fire = "none" }}"#,
        SET.join("\n")
    )
}

#[test]
fn the_engine_rolls_against_the_chance_that_calc_gives() {
    let set = SET.map(|pair| pair.replace(' ', "")).join(" --set ");
    let lines = csv_lines(&format!(
        "melee --attacker-tons 55 --target-tons 20 --piloting 7 --target-piloting 4 --set {set} \
         --attacker-stat AccuracyModifier=1 --target-stat ToHitThisActorMelee=-2"
    ));
    assert_eq!(lines.len(), 6);
    for row in lines[1..].iter().map(|line| line.split(',').collect::<Vec<_>>()) {
        let arena = Arena::new(&lancesim_input::matchup(&scenario(row[0])).unwrap());
        let mut events = replay(&arena, 1, 1).steps.into_iter().flat_map(|step| step.events);
        let shown = events.find_map(|event| match event {
            Event::Blow { shown, .. } => Some(shown.to_string()),
            _ => None,
        });
        assert_eq!(shown.as_deref(), Some(row[5]), "{}", row[0]);
    }
}

/// Every shot and blow of two rounds: the row of `calc` that it should match, and its shown chance,
/// with the attacker's heat after its move, the target's pips, what to add to its gear, and the side.
fn attacks_of(scenario: &str) -> Vec<(String, f64, [i32; 3], Side)> {
    let arena = Arena::new(&lancesim_input::matchup(scenario).unwrap());
    let (mut attacks, steps) = (Vec::new(), replay(&arena, 1, 1).steps);
    for (before, step) in steps.iter().zip(&steps[1..]) {
        let (mut heat, pips) = (before.units[0].heat.0, before.units[1].pips);
        let (mut gait, mut band, mut from) = (String::new(), "", Side::Front);
        for event in &step.events {
            match *event {
                Event::Activated { unit, .. } if unit.index() != 0 => break,
                Event::Moved { gait: moved, heat: added, range, .. } => {
                    (gait, heat) = (moved.to_string(), heat + added.0);
                    band = if range.0 < 180.0 { "medium" } else { "long" };
                }
                Event::OpenedFire { side, .. } => from = side,
                Event::Volley { shown, .. } => {
                    attacks.push((format!("{band},{gait},"), shown.0, [heat, pips, 0], from))
                }
                Event::Blow { attack, shown, side, .. } => {
                    // `calc` has the attacker walk in, at +1.
                    let unmoved = -i32::from(gait == "stay" && attack.gait() == Gait::Walk);
                    attacks.push((format!("{attack},"), shown.0, [heat, pips, unmoved], side));
                    break;
                }
                _ => {}
            }
        }
    }
    attacks
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 30, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn calc_agrees_with_the_engine_whatever_the_gear_heat_and_impairment(
        [gear, impaired, all, in_melee] in prop::array::uniform4(-2..=3i32),
        skill in 1..=9,
        idle_heat in 0..40,
        distance in 60..400,
        melee in prop::sample::select(vec!["false", "'kick'", "'punch'", "'dfa'", "'charge'"]),
        ruleset in prop::sample::select(vec!["documented", "shipped"]),
    ) {
        let scenario = format!(
            r#"max_rounds = 2
            rules.ruleset = "{ruleset}"
            field.terrain = "open"
            field.distance = {distance}
            weapon.gun = {{ base = "MediumLaser", damage = 8, heat = 0, accuracy = 1 }}
            unit.attacker = {{ base = "GRF-1N", jump = 150, dissipation = 0, equipment.center_torso = ["gun"], stats = {{ AccuracyModifier = {gear}, SensorsImpaired = {impaired}, EndMoveHeat = {idle_heat} }} }}
            unit.target = {{ base = "LCT-1V", armor = 900, stability = 9000, stats = {{ ToHitThisActor = {all}, ToHitThisActorMelee = {in_melee} }} }}
            [set]
            {}
            [[lance]]
            units = ["attacker"]
            pilot = {{ gunnery = {skill}, piloting = {skill}, guts = 20 }}
            doctrine = {{ melee = {melee}, pull = 1, heat_caution = 0 }}
            [[lance]]
            units = ["target"]
            doctrine = {{ movement = "close", fire = "none" }}"#,
            SET.join("\n")
        );
        let (set, attacks) = (SET.map(|pair| pair.replace(' ', "")).join(" --set "), attacks_of(&scenario));
        prop_assert!(!attacks.is_empty());
        for (row, shown, [heat, pips, added], side) in attacks {
            let gear = gear + added;
            let (topic, column) = match row.matches(',').count() {
                1 => (format!("melee --piloting {skill} --target-piloting 5"), 5),
                _ => (format!("shot --gunnery {skill} --accuracy 1"), 4),
            };
            let lines = csv_lines(&format!(
                "{topic} --ruleset {ruleset} --attacker-tons 55 --target-tons 20 --heat {heat} --evasion {pips} --from {side} --set {set} \
                 --attacker-stat AccuracyModifier={gear} SensorsImpaired={impaired} \
                 --target-stat ToHitThisActor={all} ToHitThisActorMelee={in_melee}"
            ));
            let line = lines.iter().find(|line| line.starts_with(&row)).unwrap();
            prop_assert_eq!(line.split(',').nth(column).unwrap().parse::<f64>().unwrap(), shown, "{}", line);
        }
    }
}
