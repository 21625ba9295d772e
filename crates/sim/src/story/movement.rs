//! Distances, evasion, cover, and what moving costs.

use lancesim_rules::Heat;
use lancesim_rules::movement::Gait;

use super::{A, LOW, PLAIN, Story, each};
use crate::Event;
use crate::dice::Purpose;

/// A mech that walks 120 m, running straight in from far away.
fn closing(more: &str) -> Story {
    Story::duel("gunner", r#"movement = "close""#, "dummy", 400, &format!("{more}\n{PLAIN}"))
}

/// The gait, metres, pips and heat of its move.
fn step(story: &mut Story) -> (Gait, f64, i32, i32) {
    each!(story.activate(A), Event::Moved { gait, distance, pips, heat, .. } => (gait, distance.0.round(), pips, heat.0))
        [0]
}

#[test]
fn five_movement_points_run_eight_and_can_still_fire() {
    let mut story = closing("");
    let events = story.activate(A);
    assert_eq!(
        each!(events, Event::Moved { gait, distance, pips, heat, .. } => (gait, distance.0, pips, heat.0)),
        [(Gait::Run, 192.0, 5, 6)]
    );
    assert_eq!(each!(events, Event::Volley { modifiers, .. } => modifiers.movement), [2]);
}

#[test]
fn heat_shortens_the_walk_that_the_run_comes_from() {
    let mut story = closing("");
    story.unit_mut(A).heat = Heat(30);
    // 120 - 60 rounds up to 3 points, and 4.5 to 5.
    assert_eq!(step(&mut story), (Gait::Run, 120.0, 2, 6));
}

#[test]
fn an_unsteady_mech_only_walks() {
    let mut story = closing("");
    (story.unit_mut(A).unsteady, story.unit_mut(A).instability) = (true, 100.0);
    assert_eq!(step(&mut story), (Gait::Walk, 120.0, 2, 0));
}

#[test]
fn one_leg_leaves_one_movement_point() {
    let mut story = closing("");
    story.unit_mut(A).parts.lost_leg = true;
    assert_eq!(step(&mut story), (Gait::Walk, 24.0, 0, 0));
}

#[test]
fn standing_up_leaves_a_quarter_and_piloting_over_forty_of_a_walk() {
    let mut story = closing("");
    story.unit_mut(A).prone = true;
    assert_eq!(step(&mut story), (Gait::Walk, 45.0, 0, 0));
}

#[test]
fn a_jump_earns_one_more_pip_and_a_heat_for_six_metres() {
    let set = r#"set = { "CBTBE.Melee.DFA.TargetDamagePerAttackerTon" = 20 }"#;
    let mut story = Story::duel("GRF-1N", r#"melee = ["dfa"]"#, "LCT-1V", 135, set);
    assert_eq!(step(&mut story), (Gait::Jump, 120.0, 3, 20));
}

#[test]
fn cover_is_rolled_after_a_move_and_kept_by_staying() {
    let mut story = closing(r#"set = { "field.cover" = 0.25 }"#);
    story.rolls(Purpose::Cover, &[0.24, 0.26]);
    let covers =
        [0; 2].map(|_| each!(story.activate(A), Event::Moved { in_cover, .. } => in_cover)[0]);
    assert_eq!(covers, [true, false]);

    let mut story = Story::shooting(
        "gunner",
        "dummy",
        100,
        &format!("set = {{ \"field.cover\" = 0.25 }}\n{PLAIN}"),
    );
    story.rolls(Purpose::Cover, &[LOW]).activate(A);
    assert!(!story.unit(A).in_cover);
    story.unit_mut(A).in_cover = true;
    story.activate(A);
    assert!(story.unit(A).in_cover);
}

#[test]
fn a_vehicle_gets_half_the_pips_and_no_heat() {
    let mut story = Story::duel("BULLDOG", r#"movement = "close""#, "dummy", 700, PLAIN);
    // Its sprint of 200 m would give a mech 5.
    assert_eq!(step(&mut story), (Gait::Run, 200.0, 2, 0));
}
