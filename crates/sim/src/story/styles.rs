//! Where the two styles of play part.

use lancesim_rules::Heat;
use lancesim_rules::movement::Gait;

use super::{A, PLAIN, Story, each};
use crate::{Counter, Event};

/// Eight guns of 10 heat, on a mech that sinks 60.
const OVEN: &str = r#"
weapon.hot = { base = "gun", heat = 10 }
[unit.oven]
base = "dummy"
dissipation = 60
equipment = { left_torso = ["hot", "hot", "hot", "hot"], right_torso = ["hot", "hot", "hot", "hot"] }
"#;

fn guns_fired(style: &str, heat: i32) -> u32 {
    let doctrine =
        format!(r#"style = "{style}", movement = "hold", melee = false, heat_limit = 66"#);
    let mut story = Story::duel("oven", &doctrine, "dummy", 100, &format!("{OVEN}{PLAIN}"));
    story.unit_mut(A).heat = Heat(heat);
    story.activate(A);
    story.count(A, Counter::Shots)
}

#[test]
fn the_game_fires_a_group_whole_up_to_its_limit_or_not_at_all() {
    assert_eq!([46, 47].map(|heat| guns_fired("game", heat)), [8, 0]);
}

#[test]
fn a_veteran_holds_back_guns_that_are_not_worth_a_shutdown() {
    // Five guns leave 36 heat. The sixth would pass 42, where the shutdown table begins.
    assert!((1..=5).contains(&guns_fired("veteran", 46)), "{}", guns_fired("veteran", 46));
    // From cold, six leave no heat at all.
    assert!(guns_fired("veteran", 0) >= 6);
}

#[test]
fn the_game_never_fires_inside_minimum_range() {
    let shots = |style: &str| {
        let doctrine = format!(r#"style = "{style}", movement = "hold", melee = false"#);
        let launcher =
            r#"unit.launcher = { base = "dummy", equipment.head = ["LRM5", "LRM ammo"] }"#;
        let mut story =
            Story::duel("launcher", &doctrine, "dummy", 100, &format!("{launcher}{PLAIN}"));
        story.activate(A);
        story.count(A, Counter::Shots)
    };
    assert_eq!(["game", "veteran"].map(shots), [0, 5]);
}

#[test]
fn the_game_strikes_a_mech_only_if_it_hits_much_harder() {
    let strikes = |style: &str, target| {
        let mut story = Story::duel("gunner", &format!(r#"style = "{style}""#), target, 100, PLAIN);
        !each!(story.activate(A), Event::Blow { attack, .. } => attack).is_empty()
    };
    // Fifty tons against fifty, and against twenty.
    assert_eq!([strikes("game", "dummy"), strikes("game", "LCT-1V")], [false, true]);
    assert!(strikes("veteran", "dummy"));
}

#[test]
fn a_veteran_does_not_jump_into_a_shutdown() {
    let mut story = Story::duel("GRF-1N", "melee = false", "AS7-D", 250, PLAIN);
    story.unit_mut(A).heat = Heat(75);
    assert_ne!(each!(story.activate(A), Event::Moved { gait, .. } => gait), [Gait::Jump]);
}
