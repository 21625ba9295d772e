//! Each kind of ground, hills, and who sees whom. The numbers are those of the base game's design masks.

use lancesim_rules::melee::Attack;
use lancesim_rules::movement::Gait;
use lancesim_rules::to_hit::Modifiers;
use lancesim_rules::{Ground, Heat, Location};

use super::{A, B, PLAIN, Story, each};
use crate::duel::Move;
use crate::{Event, Point, UnitId};

const HOLDS: &str = r#"movement = "hold", fire = "all", melee = false"#;
const CLOSES: &str = r#"movement = "close""#;

/// On a field that is all one ground, `units` face a dummy from the middle, this far off along x.
fn on(ground: Ground, units: &str, doctrine: &str, distance: f32) -> Story {
    let kinds = [Ground::Forest, Ground::Water, Ground::Rough, Ground::Road];
    let [forest, water, rough, road] = kinds.map(|kind| u8::from(kind == ground));
    let mut story = Story::new(&format!(
        r#"field.size = 2000
        field.terrain = {{ forest = {forest}, water = {water}, rough = {rough}, road = {road}, hills = 0 }}
        lance = [
            {{ units = ["{units}"], doctrine = {{ {doctrine} }} }},
            {{ units = ["dummy"], doctrine = {{ movement = "hold", fire = "none" }} }},
        ]
        unit.launcher = {{ base = "dummy", equipment.center_torso = ["gun", "LRM5", "LRM ammo"] }}
        weapon.shove = {{ base = "gun", instability = 20 }}
        unit.shover = {{ base = "dummy", equipment.center_torso = ["shove"] }}
        {PLAIN}"#
    ));
    let target = UnitId(story.duel.units.len() as u8 - 1);
    story.unit_mut(A).position = Point::default();
    story.unit_mut(target).position = Point { x: distance, y: 0.0 };
    story
}

/// The metres of a move straight at a far foe.
fn closing(ground: Ground, unit: &str, is_unsteady: bool) -> f64 {
    let mut story = on(ground, unit, CLOSES, 900.0);
    (story.unit_mut(A).unsteady, story.unit_mut(A).instability) =
        (is_unsteady, 100.0 * f32::from(is_unsteady));
    each!(story.activate(A), Event::Moved { distance, .. } => distance.0.round())[0]
}

fn modifiers(story: &mut Story) -> Vec<Modifiers> {
    each!(story.activate(A), Event::Volley { modifiers, .. } => modifiers)
}

#[test]
fn forest_slows_a_run_more_than_a_walk_and_gives_cover() {
    // Over open ground it walks 120 m and runs 192.
    assert_eq!(closing(Ground::Forest, "gunner", true), 96.0);
    assert_eq!(closing(Ground::Forest, "gunner", false), (192.0 / 1.25 / 1.5_f64).round());
    let damage = |ground| {
        let mut story = on(ground, "gunner", HOLDS, 100.0);
        let events = story.hits(&[Location::CenterTorso]).activate(A);
        each!(events, Event::Damaged { armor, .. } => armor)
    };
    assert_eq!([Ground::Open, Ground::Forest].map(damage), [[10.0], [8.0]]);
}

#[test]
fn water_slows_and_sinks_half_as_much_again() {
    assert_eq!(closing(Ground::Water, "gunner", true), 80.0);
    let mut story = on(Ground::Water, "gunner", HOLDS, 100.0);
    story.unit_mut(A).heat = Heat(50);
    let sunk =
        each!(story.activate(A), Event::SankHeat { sinking, after, .. } => (sinking.0, after.0));
    assert_eq!(sunk, [(45, 5)]);
}

#[test]
fn a_hill_is_dry() {
    let mut story = on(Ground::Water, "gunner", HOLDS, 100.0);
    story.duel.field.hills.add(Point::default());
    let at = |x| story.duel.field.ground_at(Point { x, y: 0.0 });
    assert_eq!([69.0, 71.0].map(at), [Ground::Open, Ground::Water]);
}

#[test]
fn rough_slows_spoils_blows_and_unbalances_for_two_moves() {
    assert_eq!(closing(Ground::Rough, "gunner", true), 96.0);
    let mut story = on(Ground::Rough, "shover", HOLDS, 15.0);
    let kick = story.tell(|story| story.duel.strike(A, B, Attack::Kick, &[]));
    assert_eq!(each!(kick, Event::Blow { modifiers, .. } => modifiers.target_ground), [4]);

    let mut story = on(Ground::Open, "shover", HOLDS, 100.0);
    story.duel.stand_on(B, Ground::Rough);
    let shoves = [0; 3].map(|_| {
        let events = story.hits(&[Location::CenterTorso]).activate(A);
        let (to, facing) = (story.unit(B).position, story.unit(B).facing);
        let step =
            Move { gait: Gait::Walk, to, length: 1.0, facing, target: None, onto_target: false };
        story.duel.make_move(B, &step);
        each!(events, Event::Instability { added, .. } => added)[0]
    });
    assert_eq!(shoves, [30.0, 30.0, 20.0]);
}

#[test]
fn a_road_helps_wheels_most() {
    let gain = |unit| closing(Ground::Road, unit, false) / closing(Ground::Open, unit, false);
    for (unit, cost) in [("gunner", 0.95), ("BULLDOG", 0.75), ("STRIKER", 0.5)] {
        assert!((gain(unit) * cost - 1.0).abs() < 0.01, "{unit}: {}", gain(unit));
    }
}

#[test]
fn a_hill_blocks_direct_fire_obstructs_at_its_edge_and_helps_whoever_stands_on_it() {
    let past_hill = |x, y| {
        let mut story = on(Ground::Open, "gunner", HOLDS, 200.0);
        story.duel.field.hills.add(Point { x, y });
        story.duel.stand_on(A, Ground::Open);
        modifiers(&mut story).iter().map(|it| (it.line, it.height)).collect::<Vec<_>>()
    };
    assert_eq!(past_hill(100.0, 54.0), []);
    assert_eq!(past_hill(100.0, 56.0), [(2, 0)]);
    assert_eq!(past_hill(100.0, 71.0), [(0, 0)]);
    assert_eq!(past_hill(30.0, 0.0), [(0, -1)]);
}

#[test]
fn only_missiles_go_over_a_hill_and_only_while_an_ally_sees_the_target() {
    let with_ally_at = |y| {
        let mut story = on(Ground::Open, r#"launcher", "dummy"#, HOLDS, 200.0);
        story.duel.field.hills.add(Point { x: 100.0, y: 0.0 });
        story.unit_mut(UnitId(1)).position = Point { x: 200.0, y };
        each!(story.activate(A), Event::Volley { shots, modifiers, .. } => (shots, modifiers.line))
    };
    // The game's 3, less 1 for Tactics 4.
    assert_eq!(with_ally_at(299.0), [(5, 2)]);
    assert_eq!(with_ally_at(301.0), []);
}

#[test]
fn a_fight_opens_at_spotting_distance_which_forest_shortens() {
    let fires =
        |ground, distance| !modifiers(&mut on(ground, "launcher", HOLDS, distance)).is_empty();
    assert_eq!([299.0, 301.0].map(|distance| fires(Ground::Open, distance)), [true, false]);
    // The 45 m of forest at each end count double.
    assert_eq!([209.0, 211.0].map(|distance| fires(Ground::Forest, distance)), [true, false]);
}
