//! Where the mods' code goes another way than their manuals, in the course of a duel.

use lancesim_rules::Location::*;
use lancesim_rules::heat::Hazard;
use lancesim_rules::melee::Attack;
use lancesim_rules::{Heat, Side};

use super::{A, B, LOW, MODS, PLAIN, Story, each};
use crate::dice::Purpose;
use crate::{Event, Point, Test};

/// The same story without the quirk, and with it.
fn both_ways<T>(quirk: &str, keys: &str, tell: impl Fn(&mut Story) -> T) -> [T; 2] {
    [false, true].map(|on| {
        let more = format!("set = {{ 'Quirks.{quirk}' = {on}, {keys} }}\n{PLAIN}");
        tell(&mut Story::shooting("dummy", "dummy", 15, &more))
    })
}

fn strike(story: &mut Story, attack: Attack) -> Vec<Event> {
    story.shots(&[(LOW, LOW)]).tell(|story| story.duel.strike(A, B, attack, &[]))
}

#[test]
fn one_kick_can_fell_a_steady_mech() {
    let hard = "'CBTBE.Melee.Kick.TargetInstabilityPerAttackerTon' = 3";
    let falls =
        |story: &mut Story| each!(strike(story, Attack::Kick), Event::Fell { unit, .. } => unit);
    assert_eq!(both_ways("one_blow_fells", hard, falls), [vec![], vec![B]]);
}

#[test]
fn being_made_unsteady_leaves_the_bar_alone() {
    let soft = "'CBTBE.Melee.Kick.TargetInstabilityPerAttackerTon' = 0.1";
    let [raised, kept] = both_ways("unsteadying_keeps_bar", soft, |story| {
        strike(story, Attack::Kick);
        (story.unit(B).unsteady, story.unit(B).instability.round())
    });
    // The threshold is 61 % of 130.
    assert_eq!([raised, kept], [(true, 79.0), (true, 5.0)]);
}

#[test]
fn bracing_does_not_lessen_a_blows_instability() {
    let added = both_ways(
        "melee_instability_absolute",
        "'CBTBE.Melee.Kick.TargetInstabilityPerAttackerTon' = 1",
        |story| {
            story.duel.brace(B);
            each!(strike(story, Attack::Kick), Event::Instability { added, .. } => added)
        },
    );
    assert_eq!(added, [[25.0], [50.0]]);
}

#[test]
fn only_the_first_hit_of_a_blow_is_critical_and_none_of_the_attackers_own() {
    let rolled = both_ways(
        "only_first_cluster_crits",
        "'CBTBE.Melee.Charge.TargetDamagePerAttackerTon' = 1, 'CBTBE.Melee.Charge.AttackerDamagePerTargetTon' = 0.5",
        |story| {
            story.strip_armor(A).strip_armor(B).rolls(Purpose::Location, &[0.2, 0.5]);
            let events = strike(story, Attack::Charge);
            [B, A].map(|id| {
                each!(events, Event::CritRoll { unit, .. } => unit)
                    .iter()
                    .filter(|&&it| it == id)
                    .count()
                    .min(2)
            })
        },
    );
    assert_eq!(rolled, [[2, 1], [1, 0]]);
}

#[test]
fn a_jump_onto_a_prone_mech_does_not_hit_its_back() {
    let on_back = both_ways("dfa_ignores_prone", "", |story| {
        story.unit_mut(B).prone = true;
        each!(strike(story, Attack::Dfa), Event::Damaged { unit: B, rear, .. } => rear)[0]
    });
    assert_eq!(on_back, [true, false]);
}

#[test]
fn heat_spoils_a_blow() {
    let penalties = both_ways("heat_spoils_blows", "", |story| {
        story.unit_mut(A).heat = Heat(51);
        each!(strike(story, Attack::Punch), Event::Blow { modifiers, .. } => modifiers.heat)
    });
    assert_eq!(penalties, [[0], [3]]);
}

#[test]
fn a_failed_restart_rolls_the_heat_checks_twice_and_only_the_attempt_has_the_stats_bonus() {
    let keys =
        "'Quirks.restart_rolls_shutdown' = true, 'unit.dummy.stats.CBTBE_Injury_Check_Mod' = 0.25";
    let bonuses = both_ways("restart_repeats_checks", keys, |story| {
        (story.unit_mut(A).shut_down, story.unit_mut(A).heat) = (true, Heat(150));
        let events = story.rolls(Purpose::Restart, &[LOW]).activate(A);
        each!(events, Event::Checked { test: Test::Heat(Hazard::PilotInjury), check, .. } => check.bonus)
    });
    assert_eq!(bonuses, [vec![0.25], vec![0.25, 0.5]]);
}

#[test]
fn a_system_failure_is_one_critical_hit() {
    let destroyed = both_ways(
        "system_failure_is_crit",
        "'CBTBE.Heat.SystemFailures' = { 1 = -1 }",
        |story| {
            story.unit_mut(A).heat = Heat(40);
            let parts = &story.unit(A).unit_type.unit.parts;
            let engine = parts.iter().position(|it| it.part.name == "engine").unwrap() as f64;
            let roll = (engine + 0.5) / parts.len() as f64;
            each!(story.rolls(Purpose::FailedPart, &[roll]).activate(A), Event::PartHit { destroyed, .. } => destroyed)
        },
    );
    assert_eq!(destroyed, [[true], [false]]);
}

#[test]
fn heat_counts_a_bins_heat_too_when_it_picks_one() {
    let damages = [false, true].map(|on| {
        let more = format!(
            "set = {{ 'Quirks.cook_off_sums_all' = {on}, 'CBTBE.Heat.Explosion' = {{ 1 = -1 }} }}
            item.hot = {{ base = 'AC20 ammo', per_round = {{ damage = 1, heat = 200 }} }}
            unit.oven = {{ base = 'dummy', equipment.left_torso = ['hot', 'AC20 ammo'] }}\n{PLAIN}"
        );
        let mut story = Story::shooting("oven", "dummy", 100, &more);
        story.unit_mut(A).heat = Heat(40);
        each!(story.activate(A), Event::Exploded { damage, .. } => damage)
    });
    assert_eq!(damages, [[500.0], [5.0]]);
}

#[test]
fn a_flank_is_easier_to_hit_unless_the_mech_is_prone() {
    let flank = |facing, prone| {
        let mut story = Story::shooting("gunner", "dummy", 100, &format!("{MODS}\n{PLAIN}"));
        (story.unit_mut(B).facing, story.unit_mut(B).prone) = (facing, prone);
        let events = story.activate(A);
        (
            each!(events, Event::OpenedFire { side, .. } => side)[0],
            each!(events, Event::Volley { modifiers, .. } => modifiers.flank)[0],
        )
    };
    let (away, aside) = (Point { x: 1.0, y: 0.0 }, Point { x: 0.0, y: 1.0 });
    assert_eq!(
        [flank(away, false), flank(aside, false), flank(away, true)],
        [(Side::Rear, -2), (Side::Left, -1), (Side::Rear, 0)]
    );
}

#[test]
fn the_packs_categories_say_which_weapons_follow_a_blow() {
    let mut story = Story::duel(
        "HBK-4G",
        "movement = 'close', melee = ['kick']",
        "dummy",
        15,
        &format!("{MODS}\n{PLAIN}"),
    );
    let events = story.activate(A);
    let parts = &story.unit(A).unit_type.unit.parts;
    assert_eq!(each!(events, Event::Blow { attack, .. } => attack), [Attack::Kick]);
    assert_eq!(
        each!(events, Event::Volley { part, .. } => parts[part].part.id.clone()),
        ["mortar"]
    );
}

#[test]
fn a_locations_own_case_comes_before_one_for_the_whole_unit() {
    let more = format!(
        "item.wide = {{ case = {{ max_damage = 1, all_locations = true }} }}
        unit.target = {{ base = 'dummy', equipment = {{ left_torso = ['AC20 ammo', 'CASE'], head = ['wide'] }} }}\n{PLAIN}"
    );
    let mut story = Story::shooting("gunner", "target", 100, &more);
    story.strip_armor(B).hits(&[LeftTorso]).crits(B, LeftTorso, "ammo").activate(A);
    assert_eq!(story.left(B, LeftTorso).1, 0.0);
}
