//! Who acts when.

use super::{Story, each};
use crate::Event;

fn lances(first: &str, second: &str) -> Story {
    Story::new(&format!(
        r#"lance = [
            {{ name = "A", units = [{first}], doctrine = {{ movement = "hold", fire = "all" }} }},
            {{ name = "B", units = [{second}], doctrine = {{ movement = "hold", fire = "none" }} }},
        ]"#
    ))
}

fn order(story: &mut Story) -> Vec<usize> {
    each!(story.round(), Event::Activated { unit, .. } => unit.index())
}

#[test]
fn lighter_classes_act_first_and_a_building_never() {
    let mut story = lances(r#""AS7-D", "LCT-1V", "Light_Building""#, r#""TDR-5S", "HBK-4P""#);
    assert_eq!(order(&mut story), [1, 4, 3, 0]);
}

#[test]
fn teams_alternate_within_a_phase_and_take_turns_to_open() {
    let mut story = lances(r#""LCT-1V", "LCT-1V", "LCT-1V""#, r#""LCT-1V""#);
    // The unscripted roll for the opener is high, so the last team opens.
    assert_eq!([order(&mut story), order(&mut story)], [[3, 0, 1, 2], [0, 3, 1, 2]]);
}

#[test]
fn a_fall_costs_a_phase_for_one_turn() {
    let mut story = lances(r#""PNT-9R""#, r#""HBK-4P", "HBK-4P""#);
    for id in [1, 2].map(crate::UnitId) {
        (story.unit_mut(id).unsteady, story.unit_mut(id).instability) = (true, 130.0);
    }
    story.shots(&[(0.0, 0.99)]);
    let phases = [0; 2].map(|_| each!(story.round(), Event::Activated { phase, .. } => phase));
    assert_eq!(phases, [[2, 3, 4], [2, 3, 3]]);
}

#[test]
fn phases_hold_past_the_first_sixty_four_units() {
    let many = |count: usize| format!(r#"{}"LCT-1V""#, r#""AS7-D", "#.repeat(count - 1));
    let order = order(&mut lances(&many(60), &many(10)));
    assert_eq!((&order[..4], order.len()), (&[69, 59, 60, 0][..], 70));
}
