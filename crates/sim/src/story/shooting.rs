//! To-hit, range, evasion, size, hit tables, clustering, called shots and guard.

use lancesim_rules::Location::*;
use lancesim_rules::to_hit::Modifiers;
use lancesim_rules::{Heat, Location, Side};

use super::{A, B, LOW, PLAIN, Story, each};
use crate::{Event, Point};

fn gunner(distance: u32, more: &str) -> Story {
    Story::shooting("gunner", "dummy", distance, &format!("{more}\n{PLAIN}"))
}

fn armed_with(weapons: &str, distance: u32) -> Story {
    Story::shooting(
        "own",
        "dummy",
        distance,
        &format!("[unit.own]\nbase = \"dummy\"\nequipment = {{ {weapons} }}\n{PLAIN}"),
    )
}

/// The modifiers and shown percent of each volley.
fn volleys(story: &mut Story) -> Vec<(Modifiers, f64)> {
    each!(story.activate(A), Event::Volley { modifiers, shown, .. } => (modifiers, (shown.0 * 100.0).round()))
}

fn landings(events: &[Event]) -> Vec<Location> {
    each!(events, Event::Shot { location: Some(location), .. } => location)
}

#[test]
fn gunnery_five_is_87_and_a_half_percent_which_rounds_up() {
    assert_eq!(volleys(&mut gunner(100, "")), [(Modifiers::default(), 90.0)]);
}

#[test]
fn a_band_ends_just_short_of_its_distance() {
    let range = |distance| volleys(&mut gunner(distance, "")).first().map(|volley| volley.0.range);
    assert_eq!([179, 180, 269, 270].map(range), [Some(0), Some(4), Some(4), None]);
}

#[test]
fn tactics_five_shortens_a_minimum_range_by_45_metres() {
    let range =
        |distance| volleys(&mut armed_with(r#"center_torso = ["PPC"]"#, distance))[0].0.range;
    assert_eq!([44, 45].map(range), [8, 0]);
}

#[test]
fn the_first_ten_points_cost_five_percent_each_and_the_rest_half_as_much() {
    let mut story = gunner(200, "");
    story.unit_mut(B).pips = 5;
    // 87.5 - 10 x 5 - 4 x 2.5 = 27.5
    assert_eq!(
        volleys(&mut story),
        [(Modifiers { range: 4, evasion: 10, ..Modifiers::default() }, 30.0)]
    );
}

#[test]
fn arms_heat_and_size_all_count() {
    let mut story = Story::shooting("AWS-8Q", "LCT-1V", 300, "");
    story.unit_mut(A).heat = Heat(39);
    let mut seen: Vec<_> =
        volleys(&mut story).iter().map(|(m, _)| (m.weapon, m.heat, m.size)).collect();
    seen.sort_unstable();
    // (80 - 20) / 15 = 4, and one PPC is in an arm.
    assert_eq!(seen, [(-1, 2, 4), (0, 2, 4), (0, 2, 4)]);
}

#[test]
fn an_autocannon_fired_twice_running_is_less_accurate() {
    let mut story = armed_with(r#"right_torso = ["AC20", "AC20 ammo"]"#, 100);
    // The AC/20's 2, less 1 for Guts 5.
    assert_eq!([0; 3].map(|_| volleys(&mut story)[0].0.refire), [0, 1, 1]);
}

#[test]
fn a_ppc_hit_spoils_the_targets_next_attack_only() {
    let mut story = Story::new(
        r#"field.distance = 200
        lance = [{ name = "A", units = ["PNT-9R"], doctrine = { movement = "hold" } }, { name = "B", units = ["PNT-9R"], doctrine = { movement = "hold" } }]"#,
    );
    story.hits(&[CenterTorso; 5]).activate(B);
    assert_eq!([0; 2].map(|_| volleys(&mut story)[0].0.impaired), [1, 0]);
}

#[test]
fn the_corrected_roll_decides_and_a_miss_helps_the_next_shot() {
    // Shown 90 %. A roll of 0.945 corrects to 0.903, and the first miss adds (0.9 - 0.5) / 5.
    let mut story = armed_with(r#"center_torso = ["gun", "gun", "gun"]"#, 100);
    let shots = each!(story.shots(&[(0.945, 0.5); 3]).activate(A), Event::Shot { hit, streak, .. } => (hit, (streak * 1e6).round() / 1e6));
    assert_eq!(shots, [(false, 0.0), (true, 0.08), (false, 0.0)]);

    let mut story = gunner(100, "");
    assert_eq!(landings(&story.shots(&[(0.94, 0.99)]).activate(A)), [CenterTorso]);
    let mut plain_dice = gunner(100, r#"set = { "Game.RollCorrection" = false }"#);
    assert_eq!(landings(&plain_dice.shots(&[(0.94, 0.99)]).activate(A)), []);
}

#[test]
fn the_targets_facing_decides_the_side() {
    // The attacker is at the target's -x.
    let side = |x, y| {
        let mut story = gunner(100, "");
        story.unit_mut(B).facing = Point { x, y };
        each!(story.activate(A), Event::OpenedFire { side, .. } => side)[0]
    };
    assert_eq!([side(-1.0, 0.0), side(1.0, 0.0)], [Side::Front, Side::Rear]);
    assert_eq!([side(0.0, 1.0), side(0.0, -1.0)], [Side::Left, Side::Right]);
    assert_eq!([side(-0.8, 0.6), side(-0.6, 0.8)], [Side::Front, Side::Left]);
}

#[test]
fn a_shot_from_behind_meets_rear_armour_and_ignores_guard() {
    let mut story = gunner(100, "");
    let before = story.unit(B).armor;
    (story.unit_mut(B).facing, story.unit_mut(B).braced) = (Point { x: 1.0, y: 0.0 }, true);
    story.shots(&[(LOW, 0.99)]).activate(A);
    assert_eq!(story.unit(B).armor[0], before[0]);
    assert_eq!(story.unit(B).armor[1][CenterTorso.index()], before[1][CenterTorso.index()] - 10.0);
}

#[test]
fn bracing_and_cover_each_take_a_fifth_off() {
    let damage = |braced, in_cover| {
        let mut story = gunner(100, "");
        (story.unit_mut(B).braced, story.unit_mut(B).in_cover) = (braced, in_cover);
        each!(story.hits(&[CenterTorso]).activate(A), Event::Damaged { armor, .. } => armor)[0]
    };
    assert_eq!(
        [damage(false, false), damage(true, false), damage(false, true), damage(true, true)],
        [10.0, 8.0, 8.0, 6.0]
    );
}

#[test]
fn lrms_gather_round_their_first_hit_and_srms_do_not() {
    // After a left arm hit the weights are arm 80, other arm 10, legs 16, left torso 56, the rest 30.
    let rolls = [(0.99, 0.05), (LOW, 0.05), (LOW, 79.5 / 192.0), (LOW, 80.5 / 192.0), (LOW, LOW)];
    let mut lrm = armed_with(r#"left_torso = ["LRM5", "LRM ammo"]"#, 250);
    assert_eq!(landings(&lrm.shots(&rolls).activate(A)), [LeftArm, LeftArm, RightArm, LeftArm]);
    let mut srm = armed_with(r#"left_torso = ["SRM6", "SRM ammo"]"#, 250);
    assert_eq!(landings(&srm.shots(&rolls).activate(A)), [LeftArm, RightLeg, RightLeg, Head]);
}

#[test]
fn a_called_shot_doubles_the_centre_torso_and_fades_with_each_hit() {
    let mut story = armed_with(r#"left_torso = ["SRM2", "SRM ammo"]"#, 100);
    story.unit_mut(B).prone = true;
    // Prone, the other locations weigh 65: of 97 + 32 at first, then of 97 + 16.
    let events = story.shots(&[(LOW, 65.5 / 129.0), (LOW, 65.5 / 129.0)]).activate(A);
    assert_eq!(landings(&events), [CenterTorso, RightTorso]);
}

#[test]
fn attacks_strip_a_pip_only_without_permanent_evasion() {
    let pips_left = |permanent| {
        let mut story =
            gunner(100, &format!(r#"set = {{ "CBTBE.Features.PermanentEvasion" = {permanent} }}"#));
        story.unit_mut(B).pips = 3;
        story.activate(A);
        story.unit(B).pips
    };
    assert_eq!([true, false].map(pips_left), [3, 2]);
}

#[test]
fn auto_fire_keeps_the_most_damage_within_the_limit() {
    let more = r#"[unit.own]
        base = "dummy"
        equipment = { center_torso = ["PPC", "MediumLaser", "MediumLaser", "LargeLaser"] }"#;
    let mut story = Story::duel(
        "own",
        r#"movement = "hold", heat_limit = 17"#,
        "dummy",
        100,
        &format!("{more}\n{PLAIN}"),
    );
    // Of 47 heat, three lasers (42) do 90 damage; the PPC and a medium laser (47) do 75.
    let mut heats = each!(story.activate(A), Event::Volley { heat, .. } => heat.0);
    heats.sort_unstable();
    assert_eq!(heats, [12, 12, 18]);
}
