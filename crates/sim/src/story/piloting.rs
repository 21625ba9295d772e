//! The stability bar, the check while unsteady, falls and standing up.

use lancesim_rules::Location::*;
use lancesim_rules::hit_location::Table;
use lancesim_rules::{Location, Side};

use super::{A, B, LOW, PLAIN, Story, each};
use crate::dice::Purpose;
use crate::{Cause, Counter, Event, Knockdown, Means, Test};

/// The target's bar holds 130, and it is unsteady from 79.3.
fn shoved(instability: u32, weapons: &str) -> Story {
    let more = format!(
        r#"[weapon.shove]
        base = "gun"
        instability = {instability}
        [unit.own]
        base = "dummy"
        equipment = {{ center_torso = [{weapons}] }}
        {PLAIN}"#
    );
    Story::shooting("own", "dummy", 100, &more)
}

fn unsteady(mut story: Story) -> Story {
    (story.unit_mut(B).instability, story.unit_mut(B).unsteady) = (80.0, true);
    story
}

fn falls(events: &[Event]) -> Vec<Knockdown> {
    each!(events, Event::Fell { reason, .. } => reason)
}

#[test]
fn a_steady_mech_needs_two_attacks_to_fall() {
    let mut story = shoved(500, r#""shove""#);
    story.unit_mut(B).pips = 2;
    assert_eq!(falls(&story.hits(&[LeftArm]).activate(A)), []);
    assert_eq!((story.unit(B).unsteady, story.unit(B).pips), (true, 0));
    assert_eq!(falls(&story.hits(&[LeftArm]).activate(A)), [Knockdown::StabilityBar]);
}

#[test]
fn bracing_halves_instability_on_top_of_its_guard() {
    let mut story = shoved(50, r#""shove""#);
    story.unit_mut(B).braced = true;
    story.hits(&[LeftArm]).activate(A);
    assert_eq!(story.unit(B).instability, 20.0);
}

#[test]
fn an_unsteady_mech_falls_on_a_roll_under_30_percent_less_piloting_over_40() {
    let fell = |roll| {
        falls(
            &unsteady(shoved(1, r#""shove""#))
                .hits(&[LeftArm])
                .rolls(Purpose::Stability, &[roll])
                .activate(A),
        )
    };
    assert_eq!([0.174, 0.176].map(fell), [vec![Knockdown::PilotingCheck], vec![]]);
}

#[test]
fn it_checks_once_for_each_weapon_that_hit_with_instability() {
    let mut story = unsteady(shoved(1, r#""shove", "gun", "SRM2", "SRM ammo", "shove""#));
    let events = story.hits(&[LeftArm; 4]).activate(A);
    assert_eq!(
        each!(events, Event::Checked { test, .. } => test),
        [Test::Piloting(Knockdown::PilotingCheck); 2]
    );
}

#[test]
fn a_fall_injures_the_pilot_and_lands_in_clusters_on_the_front_table() {
    let mut story = unsteady(shoved(100, r#""shove""#));
    let rolls = [LeftLeg, RightTorso]
        .map(|location| story.roll_for(Table::Standard, Side::Front, location));
    let events = story.hits(&[LeftArm]).rolls(Purpose::Location, &rolls).activate(A);
    // 50 tons, less floor(50 x 0.25).
    let lost: Vec<(Location, f32)> =
        each!(events, Event::Damaged { location, armor, .. } => (location, armor));
    assert_eq!(lost, [(LeftArm, 10.0), (LeftLeg, 25.0), (RightTorso, 13.0)]);
    assert_eq!((story.unit(B).prone, story.unit(B).injuries), (true, 1));
}

#[test]
fn a_fatal_fall_counts_for_the_attack_that_caused_it() {
    let mut story = unsteady(shoved(100, r#""shove""#));
    story.unit_mut(B).injuries = 3;
    story.hits(&[LeftArm]).activate(A);
    assert_eq!(
        [
            story.count(B, Counter::KilledBy(Cause::Fall)),
            story.count(A, Counter::Kills(Means::Weapon))
        ],
        [1, 1]
    );
}

#[test]
fn recovery_rounds_down_to_a_level_and_staying_takes_two_more() {
    let mut story = unsteady(shoved(0, ""));
    story.unit_mut(B).instability = 125.0;
    story.activate(B);
    assert_eq!((story.unit(B).instability, story.unit(B).unsteady), (52.0, false));
}

#[test]
fn standing_up_clears_the_bar_and_spoils_that_rounds_aim() {
    let mut story = shoved(0, r#""gun""#);
    (story.unit_mut(A).prone, story.unit_mut(A).instability) = (true, 130.0);
    let penalties = [0; 2].map(|_| {
        each!(story.activate(A), Event::Volley { modifiers, .. } => modifiers.stood_up)[0]
    });
    assert_eq!((penalties, story.unit(A).prone, story.unit(A).instability), ([4, 0], false, 0.0));
}

#[test]
fn running_on_a_damaged_leg_risks_a_fall_that_ends_the_activation() {
    let run = |roll| {
        let more = format!(
            "[unit.own]\nbase = \"gunner\"\nstats = {{ CBTBE_ActuatorDamage_Malus = -1 }}\n{PLAIN}"
        );
        let mut story = Story::duel("own", r#"movement = "close""#, "dummy", 300, &more);
        let events = story.rolls(Purpose::Footing, &[roll]).activate(A);
        (falls(&events), story.count(A, Counter::Shots))
    };
    // 0.3, less (5 - 1) x 0.05.
    assert_eq!([0.099, 0.101].map(run), [(vec![Knockdown::Run], 0), (vec![], 1)]);
}

#[test]
fn a_destroyed_leg_actuator_makes_a_jump_a_risk() {
    let mut story = Story::new(&format!(
        r#"field.distance = 100
        set = {{ "CBTBE.Melee.DFA.TargetDamagePerAttackerTon" = 20 }}
        lance = [
            {{ name = "A", units = ["gunner"], doctrine = {{ movement = "hold" }} }},
            {{ name = "B", units = ["GRF-1N"], doctrine = {{ melee = ["dfa"] }} }},
        ]
        {PLAIN}"#
    ));
    story.strip_armor(B).hits(&[LeftLeg]).crits(B, LeftLeg, "foot").activate(A);
    assert_eq!(falls(&story.rolls(Purpose::Footing, &[LOW]).activate(B)), [Knockdown::Jump]);
}
