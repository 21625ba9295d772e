//! Ammunition: using it up, and its explosions with and without CASE.

use lancesim_rules::Location::*;

use super::{A, B, PLAIN, Story, each};
use crate::{Cause, Counter, Event, ExplosionCause, Failure, Means};

/// Crits a full bin of five AC/20 rounds in a bare Hunchback's left torso, which has 60 structure.
fn explode(beside: &str) -> (Story, Vec<Event>) {
    let more = format!(
        "[unit.target]\nbase = \"dummy\"\nequipment = {{ left_torso = [\"AC20 ammo\", {beside}] }}\n{PLAIN}"
    );
    let mut story = Story::shooting("gunner", "target", 100, &more);
    story.unit_mut(B).armor[0][LeftTorso.index()] = 0.0;
    let events = story.hits(&[LeftTorso]).crits(B, LeftTorso, "ammo").activate(A);
    (story, events)
}

#[test]
fn a_bin_explodes_for_its_rounds_and_the_blast_moves_inward_past_armour() {
    let (story, events) = explode("");
    assert_eq!(
        each!(events, Event::Exploded { damage, set_off_by, .. } => (damage, set_off_by)),
        [(500.0, ExplosionCause::Crit)]
    );
    assert_eq!(
        each!(events, Event::Died { failure, cause, .. } => (failure, cause)),
        [(Failure::CenterTorso, Cause::CritExplosion)]
    );
    assert_eq!(story.count(A, Counter::Kills(Means::Weapon)), 1);
}

#[test]
fn case_loses_the_torso_and_saves_the_mech() {
    let (story, _) = explode(r#""CASE""#);
    assert_eq!([story.left(B, LeftTorso).1, story.left(B, CenterTorso).1], [0.0, 80.0]);
    assert_eq!((story.unit(B).alive, story.unit(B).injuries), (true, 1));
}

#[test]
fn case_two_lets_three_points_in_and_blows_out_the_rear_armour() {
    let (story, _) = explode(r#""CASE II""#);
    assert_eq!(story.left(B, LeftTorso).1, 60.0 - 10.0 - 3.0);
    assert_eq!(story.unit(B).armor[1][LeftTorso.index()], 0.0);
}

#[test]
fn a_destroyed_location_does_not_set_off_its_ammunition() {
    let more = format!(
        "[unit.target]\nbase = \"dummy\"\nequipment = {{ left_torso = [\"AC20 ammo\"] }}\n{PLAIN}"
    );
    let mut story = Story::shooting("gunner", "target", 100, &more);
    story.strip_armor(B).unit_mut(B).structure[LeftTorso] = 10.0;
    story.hits(&[LeftTorso]).activate(A);
    assert_eq!(
        (story.left(B, LeftTorso).1, story.count(B, Counter::AmmoExplosions(ExplosionCause::Crit))),
        (0.0, 0)
    );
}

#[test]
fn the_last_volley_is_as_large_as_the_rounds_left() {
    let more = format!(
        "[unit.own]\nbase = \"dummy\"\nequipment = {{ left_torso = [\"SRM6\", \"SRM ammo\"] }}\n{PLAIN}"
    );
    let mut story = Story::shooting("own", "dummy", 100, &more);
    story.unit_mut(B).armor = [[9999.0; 8]; 2];
    let volleys: Vec<_> = (0..20)
        .flat_map(|_| each!(story.activate(A), Event::Volley { shots, .. } => shots))
        .collect();
    // A bin holds 100.
    assert_eq!(volleys, [[6; 16].as_slice(), &[4]].concat());
}

#[test]
fn a_flamer_carries_four_shots_and_heats_a_lighter_mech_more() {
    let more = format!(
        "[unit.own]\nbase = \"dummy\"\nequipment = {{ left_torso = [\"Flamer\", \"Flamer\"] }}\n{PLAIN}"
    );
    let heats = |target| {
        let mut story = Story::shooting("own", target, 50, &more);
        (0..5).flat_map(|_| each!(story.hits(&[CenterTorso; 2]).activate(A), Event::Heated { added, .. } => added.0)).collect::<Vec<_>>()
    };
    // 20 heat x (1 - tons x 0.0025)
    assert_eq!([heats("AS7-D"), heats("LCT-1V")], [[15; 4], [19; 4]]);
}
