//! Sinking, the five heat checks, and restarting.

use lancesim_rules::Heat;
use lancesim_rules::heat::Hazard::{self, *};

use super::{A, LOW, PLAIN, Story, each};
use crate::dice::Purpose;
use crate::{Cause, Counter, Event, ExplosionCause, Knockdown, Test};

/// A mech that sinks 30, with a Guts bonus of 0.25, about to end an activation at this heat.
fn ending_at(heat: i32, equipment: &str, more: &str) -> Story {
    let more = format!(
        r#"{more}
        [item.inferno]
        base = "SRM ammo"
        volatile = true
        [unit.own]
        base = "dummy"
        equipment = {{ {equipment} }}
        {PLAIN}"#
    );
    let mut story = Story::shooting("own", "dummy", 100, &more);
    story.unit_mut(A).heat = Heat(heat + 30);
    story
}

fn checks(events: &[Event]) -> Vec<Test> {
    each!(events, Event::Checked { test, .. } => test)
}

fn fails(story: &mut Story, hazard: Hazard, roll: f64) -> Vec<Event> {
    story.rolls(Purpose::Heat(hazard), &[roll]).activate(A)
}

#[test]
fn heat_is_clamped_between_zero_and_the_last_shutdown_threshold() {
    let kept = |heat| {
        each!(ending_at(heat, "", "").activate(A), Event::SankHeat { after, .. } => after.0)[0]
    };
    assert_eq!([-10, 20, 400].map(kept), [0, 20, 150]);
}

#[test]
fn a_biome_scales_the_sinking() {
    let sunk = |biome| {
        let mut story = ending_at(0, "", &format!("set = {{ \"field.biome\" = \"{biome}\" }}"));
        each!(story.activate(A), Event::SankHeat { sinking, .. } => sinking.0)[0]
    };
    assert_eq!(["lunar", "lowlands", "polar"].map(sunk), [19, 30, 36]);
}

#[test]
fn a_shutdown_needs_roll_plus_guts_below_the_threshold_and_clears_evasion() {
    let shuts_down = |roll| {
        let mut story = ending_at(66, "", "");
        fails(&mut story, Shutdown, roll);
        story.unit(A).shut_down
    };
    assert_eq!([0.349, 0.351].map(shuts_down), [true, false]);

    let mut story = Story::duel("dummy", r#"movement = "close""#, "dummy", 600, PLAIN);
    story.unit_mut(A).heat = Heat(30);
    story.activate(A);
    assert!(story.unit(A).pips > 0);
    story.unit_mut(A).heat = Heat(400);
    story.activate(A);
    assert_eq!(
        (story.unit(A).shut_down, story.unit(A).pips),
        (true, 0),
        "nothing passes a row of -1"
    );
}

#[test]
fn the_checks_come_in_order_and_those_for_ammunition_need_a_bin() {
    let order = |equipment| checks(&ending_at(120, equipment, "").activate(A));
    assert_eq!(order(""), [PilotInjury, SystemFailure, Shutdown].map(Test::Heat));
    assert_eq!(
        order(r#"left_leg = ["SRM ammo"]"#),
        [PilotInjury, SystemFailure, Explosion, Shutdown].map(Test::Heat)
    );
    let all = [PilotInjury, SystemFailure, Explosion, VolatileExplosion, Shutdown];
    assert_eq!(order(r#"left_leg = ["inferno"]"#), all.map(Test::Heat));
}

#[test]
fn heat_sets_off_the_most_damaging_bin_and_the_most_damaging_volatile_one() {
    let bins = r#"left_torso = ["AC20 ammo", "CASE II"], right_torso = ["AC2 ammo", "CASE II"], center_torso = ["CASE II", "inferno"]"#;
    let blasts = |hazard, bins: &str| each!(fails(&mut ending_at(84, bins, ""), hazard, LOW), Event::Exploded { damage, set_off_by, .. } => (damage, set_off_by));
    assert_eq!(
        blasts(Explosion, &bins.replace("inferno", "MediumLaser")),
        [(625.0, ExplosionCause::Heat)]
    );
    assert_eq!(blasts(VolatileExplosion, bins), [(800.0, ExplosionCause::Heat)]);
}

#[test]
fn a_death_by_its_own_heat_is_nobodys_kill() {
    let events = fails(&mut ending_at(84, r#"left_torso = ["AC20 ammo"]"#, ""), Explosion, LOW);
    assert_eq!(
        each!(events, Event::Died { cause, killer, .. } => (cause, killer)),
        [(Cause::HeatExplosion, None)]
    );
}

#[test]
fn heat_injures_the_pilot_and_breaks_a_part() {
    let mut story = ending_at(108, "", "");
    story.rolls(Purpose::Heat(PilotInjury), &[0.049]).rolls(Purpose::FailedPart, &[0.99]);
    let events = fails(&mut story, SystemFailure, 0.049);
    assert_eq!(
        [Counter::PilotInjuries, Counter::SystemFailures].map(|counter| story.count(A, counter)),
        [1, 1]
    );
    assert_eq!(each!(events, Event::PartHit { destroyed, .. } => destroyed), [true]);
    assert_eq!(each!(events, Event::Damaged { .. } => ()), [], "heat never damages structure");
}

#[test]
fn restarting_takes_the_activation_and_rolls_shutdown_as_the_settings_say() {
    let restart = |set: &str, roll| {
        let mut story = ending_at(70, r#"head = ["gun"]"#, &format!("set = {{ {set} }}"));
        story.unit_mut(A).shut_down = true;
        let events = story.rolls(Purpose::Restart, &[roll]).activate(A);
        assert_eq!(story.count(A, Counter::Shots) + story.count(A, Counter::Shutdowns), 0);
        (checks(&events), story.unit(A).shut_down)
    };
    assert_eq!(restart("", LOW), (vec![], false));
    assert_eq!(
        restart(r#""CBTBE.Features.StartupChecks" = true"#, LOW),
        (vec![Test::Restart], true)
    );
    assert_eq!(
        restart(r#""CBTBE.Features.StartupChecks" = true"#, 0.9),
        (vec![Test::Restart], false)
    );
    assert_eq!(
        restart(r#""Quirks.restart_rolls_shutdown" = true"#, 0.9),
        (vec![Test::Restart, Test::Heat(Shutdown)], false)
    );
}

#[test]
fn with_the_switch_a_shutdown_ends_in_a_fall_or_unsteadiness() {
    let after = |roll| {
        let mut story = ending_at(150, "", r#"set = { "Quirks.shutdown_falls" = true }"#);
        story.rolls(Purpose::Footing, &[roll]).activate(A);
        (story.count(A, Counter::Knockdowns(Knockdown::Shutdown)), story.unit(A).unsteady)
    };
    // 0.75, less 5 x 0.05.
    assert_eq!([0.49, 0.51].map(after), [(1, false), (0, true)]);
}
