//! Each built-in power does what its description says.

use lancesim_rules::Location::*;
use lancesim_rules::movement::Gait;
use lancesim_rules::{Heat, Stat};

use super::{FIRING, IDLE, flasks, story, story_of};
use crate::dice::Purpose;
use crate::story::{A, B, LOW, Story, each};
use crate::{Event, UnitId};

/// A unit with one power, under this doctrine, against an idle one.
fn carrying(power: &str, unit: &str, doctrine: &str, foe: &str) -> Story {
    let own = format!("units = [\"{unit}\"], powers = [\"{power}\"], {doctrine}");
    story_of("", [&own, &format!("units = [\"{foe}\"], {IDLE}")])
}

const CLOSING: &str = r#"doctrine = { movement = "close", melee = ["kick"] }"#;

#[test]
fn coolant_vent_sheds_fifty_gives_back_three_eights_and_recharges_in_four_rounds() {
    let mut story = story("", &["Coolant_Vent"]);
    story.unit_mut(A).heat = Heat(80);
    assert_eq!(story.heat_by_round(A), [30, 38, 46, 54, 4, 12]);
    assert_eq!([story.metric("power_uses"), story.metric("power_uses.Coolant_Vent")], [2, 2]);
}

#[test]
fn coolant_vent_is_told_in_the_replay() {
    let mut story = story("", &["Coolant_Vent"]);
    story.unit_mut(A).heat = Heat(80);
    assert_eq!(each!(story.round(), Event::Note { text, .. } => text), ["uses Coolant Vent"]);
}

#[test]
fn bulwark_turns_a_fifth_off_in_cover_into_two_fifths_and_does_nothing_in_the_open() {
    let damage = |powers: &[&str], in_cover| {
        let mut story =
            story_of("", [&format!("units = [\"gunner\"], {FIRING}"), &flasks(1, powers)]);
        story.unit_mut(B).in_cover = in_cover;
        each!(story.hits(&[CenterTorso]).activate(A), Event::Damaged { armor, .. } => armor)[0]
    };
    assert_eq!([damage(&[], true), damage(&["Bulwark"], true)], [8.0, 6.0]);
    assert_eq!(damage(&["Bulwark"], false), 10.0);
}

#[test]
fn sure_footing_adds_a_pip_and_halves_instability_only_after_a_walk() {
    let after_moving = |power, distance: f32| {
        let mut story = carrying(power, "dummy", CLOSING, "AS7-D");
        story.place(&[(-distance / 2.0, 0.0), (distance / 2.0, 0.0)]).activate(A);
        let (gait, pips, before) =
            (story.unit(A).gait, story.unit(A).pips, story.unit(A).instability);
        story.duel.add_instability(A, 20.0, B);
        (gait, pips, story.unit(A).instability - before)
    };
    // The Atlas is there to be kicked; a missed kick rolls to stay up, and passes.
    for (distance, gait, instability) in [(100.0, Gait::Walk, 10.0), (700.0, Gait::Run, 20.0)] {
        let without = after_moving("Bulwark", distance);
        assert_eq!((without.0, without.2), (gait, 20.0));
        if gait == Gait::Run {
            assert_eq!(after_moving("Sure_Footing", distance).1, without.1 + 1);
        }
        assert_eq!(after_moving("Sure_Footing", distance).2, instability);
    }
}

#[test]
fn sensor_lock_strips_two_pips_in_place_of_the_attack() {
    let outcome = |distance: f32, heat| {
        let mut story = carrying("Sensor_Lock", "gunner", FIRING, "dummy");
        story.place(&[(-distance / 2.0, 0.0), (distance / 2.0, 0.0)]);
        (story.unit_mut(A).heat, story.unit_mut(B).pips) = (Heat(heat), 5);
        let volleys = each!(story.activate(A), Event::Volley { .. } => ()).len();
        (volleys, story.unit(B).pips)
    };
    assert_eq!(outcome(100.0, 0), (1, 5), "it would rather shoot");
    assert_eq!([outcome(600.0, 0), outcome(100.0, 60)], [(0, 3); 2]);
}

#[test]
fn master_tactician_puts_a_heavy_among_the_mediums() {
    let mut story = carrying("Master_Tactician", "TDR-5S", IDLE, "dummy");
    let phases = each!(story.round(), Event::Activated { phase, .. } => phase);
    assert_eq!(phases[0], phases[1]);
    let mut story = carrying("Bulwark", "TDR-5S", IDLE, "dummy");
    assert_eq!(each!(story.round(), Event::Activated { phase, .. } => phase)[1], phases[1] + 1);
}

#[test]
fn masc_runs_further_at_a_risk_that_grows_by_a_tenth_a_use() {
    let mut story = carrying("MASC", "dummy", CLOSING, "dummy");
    let (walk, armor) = (story.unit(A).reach(story.duel.rules)[1], story.left(A, LeftLeg).0);
    story.duel.round = 2;
    let lost = [0.11, 0.21, 0.29, LOW].map(|roll| {
        story.place(&[(-390.0, 0.0), (390.0, 0.0)]).rolls(Purpose::Power, &[roll]).round();
        let lost = [LeftLeg, RightLeg].map(|leg| armor - story.left(A, leg).0);
        ((story.unit(A).position.x + 390.0) / walk > 1.99, lost)
    });
    let (whole, hurt) = ([0.0; 2], [15.0; 2]);
    assert_eq!(lost, [(true, whole), (true, whole), (true, hurt), (false, hurt)]);
    assert_eq!(story.stat(A, Stat::RunMultiMod), 0.0);
}

#[test]
fn tsm_kicks_half_as_hard_again_and_walks_sixty_metres_more_from_27_heat() {
    let at_heat = |heat| {
        let mut story = carrying("TSM", "flask", CLOSING, "AS7-D");
        story.place(&[(0.0, 0.0), (15.0, 0.0)]).unit_mut(A).heat = Heat(heat);
        let events = story.shots(&[(LOW, LOW)]).activate(A);
        let kick = each!(events, Event::Damaged { unit: B, armor, .. } => armor)[0];
        (kick, story.stat(A, Stat::WalkSpeed))
    };
    // A kick does one point for each of its 50 tons.
    assert_eq!([at_heat(26), at_heat(27)], [(50.0, 120.0), (75.0, 180.0)]);
}

#[test]
fn a_coolant_pod_sinks_twenty_more_once() {
    let mut story = story("", &["Coolant_Pod"]);
    story.unit_mut(A).heat = Heat(60);
    assert_eq!(story.heat_by_round(A), [40, 40]);
}

#[test]
fn a_second_pod_is_spent_only_if_the_first_is_not_enough() {
    let left = |heat| {
        let mut story = story("", &["Coolant_Pod", "Coolant_Pod"]);
        story.unit_mut(A).heat = Heat(heat);
        story.heat_by_round(A)
    };
    assert_eq!([left(45), left(60)], [[25], [20]]);
}

#[test]
fn artillery_rolls_for_each_foe_in_its_sphere_and_spares_friends() {
    let mut story = story_of("", [&flasks(2, &["Artillery_Strike"]), &flasks(4, &[])]);
    story.place(&[
        (0.0, 0.0),
        (300.0, 10.0),
        (300.0, 0.0),
        (300.0, 40.0),
        (360.0, 0.0),
        (361.0, 0.0),
    ]);
    let events = story.rolls(Purpose::Power, &[0.79, 0.81, 0.79, LOW]).activate(A);
    let mut damage = [0.0; 6];
    for (unit, lost) in
        each!(events, Event::Damaged { unit, armor, structure, .. } => (unit, armor + structure))
    {
        damage[unit.index()] += lost;
    }
    assert_eq!(damage, [0.0, 0.0, 40.0, 0.0, 40.0, 0.0]);
    assert_eq!(story.unit(UnitId(2)).instability, 20.0);
    story.duel.round += 1;
    assert_eq!(story.after_rounds(|story| story.metric("power_uses")), [1, 1, 2, 2, 2, 2]);
}
