//! The manual of CBT Behaviors Enhanced on movement.

use lancesim_rules::movement::{self, Gait};
use lancesim_rules::{Heat, Metres, Tons, Unit, UnitKind, check, to_hit};

use crate::{assert_close, documented, piloting, stats};

fn speeds(changes: &str, heat: i32) -> (f64, f64) {
    let settings = documented("");
    let speeds =
        movement::mech(&settings, &stats(changes), movement::heat_penalty(&settings, Heat(heat)));
    (speeds.walk.0, speeds.run.0)
}

#[test]
fn five_walking_points_make_eight_running() {
    assert_eq!(speeds("WalkSpeed=120", 0), (120.0, 192.0));
}

#[test]
fn a_run_multiplier_raised_by_0_6_makes_eleven() {
    assert_eq!(speeds("WalkSpeed=120 CBTBE_RunMultiMod=0.6", 0), (120.0, 264.0));
}

#[test]
fn heat_slows_a_walk_down_to_the_minimum_and_then_it_rounds_up() {
    // 90 m is 4 points, and the minimum of 40 m is 2.
    assert_eq!(speeds("WalkSpeed=120", 15), (96.0, 144.0));
    assert_eq!(speeds("WalkSpeed=120", 147), (48.0, 72.0));
}

#[test]
fn one_leg_leaves_one_point() {
    assert_eq!(movement::one_legged(&documented("")), Metres(24.0));
    assert_eq!(movement::one_legged(&documented("CBTBE.Move.MPMetersPerHex=40")), Metres(40.0));
}

#[test]
fn running_and_jumping_add_to_the_modifier_for_any_move() {
    let mech = Unit::new("mech", UnitKind::Mech, Tons(50.0));
    let modifier = |gait| to_hit::movement_modifier(&documented(""), &mech, gait);
    assert_eq!([Gait::Stay, Gait::Walk, Gait::Run, Gait::Jump].map(modifier), [0, 1, 2, 3]);
}

#[test]
fn a_run_or_jump_on_damaged_legs_fails_30_percent_less_piloting() {
    let settings = documented("");
    let skill = piloting(&settings, 5).with_malus(-1);
    for threshold in [settings.movement.fall_after_run, settings.movement.fall_after_jump] {
        assert_close(check::piloting(&settings, skill, threshold).failure().0, 0.3 - 4.0 * 0.05);
    }
}

#[test]
fn the_heat_of_a_move_follows_its_stats() {
    let own = stats("WalkHeatMod=3 WalkHeatMult=2 SprintHeatMod=4 SprintHeatMult=0.5");
    let heat = |changes| {
        [Gait::Walk, Gait::Run]
            .map(|gait| movement::heat(&documented(changes), &own, gait, Metres(99.0)).0)
    };
    assert_eq!(heat(""), [6, 5]);
    assert_eq!(heat("CBTBE.Heat.EnableHeatMovementMods=false"), [0, 6]);
}
