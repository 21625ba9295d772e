//! Auras, C3, probes and switches.

use lancesim_rules::Location::*;
use lancesim_rules::{Heat, Stat};

use super::{A, B, C, LOW, Story, each};
use crate::dice::Purpose;
use crate::{Event, Luck, UnitId};

const GEAR: &str = r#"
[item.c3]
add.ADD_ENCOUNTER_TAG_C3_Network = 1
[item.guardian]
aura = { range = 150, includes_carrier = true, add.ToHitThisActorMissile = 2 }
[item.jammer]
aura = { range = 120, includes_carrier = true, add.ADD_ENCOUNTER_TAG_C3_Network = -2 }
[item.master]
aura = { range = 150, needs = ["ADD_ENCOUNTER_TAG_C3_Network"], add.AccuracyModifier = -1 }
[unit.linked]
base = "gunner"
extra_equipment.head = ["c3"]
[unit.screen]
base = "dummy"
equipment.head = ["guardian", "jammer", "master"]
"#;

fn beside_first(story: &mut Story, id: UnitId, metres: f32) {
    story.unit_mut(id).position = story.unit(A).position + crate::Point { x: 0.0, y: metres };
}

#[test]
fn two_guardians_are_one_and_jam_their_friends_network_only_close_by() {
    let mut story = Story::armed(600, "lance.A.units = ['linked', 'screen', 'screen']", GEAR);
    for (metres, to_missiles, is_linked, aim) in
        [(100.0, 2.0, false, 0.0), (140.0, 2.0, true, -1.0), (160.0, 0.0, true, 0.0)]
    {
        [B, C].into_iter().for_each(|id| beside_first(&mut story, id, metres));
        story.activate(A);
        let profile = &story.unit(A).profile;
        let found = (
            profile.stats[Stat::ToHitThisUnitMissile],
            profile.networks != 0,
            profile.stats[Stat::Accuracy],
        );
        assert_eq!(found, (to_missiles, is_linked, aim), "{metres}");
    }
}

#[test]
fn an_aura_ends_with_a_shutdown_and_one_for_the_lance_has_no_range() {
    let keys = "lance.A.units = ['gunner', 'screen']\nitem.guardian.aura = { reaches = 'lance', range = 0 }";
    let mut story = Story::armed(600, keys, GEAR);
    let guarded = [false, true].map(|is_down| {
        story.unit_mut(B).shut_down = is_down;
        story.activate(A);
        [A, C].map(|id| story.unit(id).profile.stats[Stat::ToHitThisUnitMissile])
    });
    assert_eq!(guarded, [[2.0, 0.0], [0.0, 0.0]]);
}

#[test]
fn a_friend_on_the_network_lends_its_range_band() {
    let keys = "weapon.gun.ranges = [180, 210, 420, 630, 630]\n'Game.ToHit.ToHitMediumRange' = 2\n'Game.ToHit.ToHitLongRange' = 4";
    for (friend, range) in [("linked", 2), ("dummy", 4)] {
        let mut story =
            Story::armed(600, &format!("{keys}\nlance.A.units = ['linked', '{friend}']"), GEAR);
        story.unit_mut(B).position = (story.unit(A).position + story.unit(C).position) * 0.5;
        assert_eq!(
            each!(story.activate(A), Event::Volley { modifiers, .. } => modifiers.range),
            [range]
        );
    }
}

#[test]
fn a_ping_strips_pips_and_spoils_aim_and_must_then_wait() {
    let keys = "unit.gunner.equipment.center_torso = ['probe']\nlance.B.units = ['HBK-4P']\nlance.A.doctrine.style = 'game'\nlance.B.doctrine.fire = 'all'";
    let mut story =
        Story::armed(45, keys, "[item.probe]\nprobe = { range = 50, heat = 10, cooldown = 4 }");
    story.unit_mut(B).pips = 3;
    assert_eq!(each!(story.activate(A), Event::Heated { added, .. } => added), [Heat(10)]);
    assert_eq!(story.unit(B).pips, 1);
    assert_eq!(
        each!(story.activate(B), Event::Volley { modifiers, .. } => modifiers.impaired)[0],
        1
    );
    let pings = (2..=5).filter(|&round| {
        story.duel.round = round;
        !each!(story.activate(A), Event::Pinged { .. } => ()).is_empty()
    });
    assert_eq!(Vec::from_iter(pings), [5]);
}

fn switched(switch: &str, keys: &str) -> Story {
    Story::armed(
        200,
        &format!("unit.gunner.extra_equipment.head = ['gear']\n{keys}"),
        &format!("[item.gear.switch]\n{switch}"),
    )
}

#[test]
fn heat_switches_tsm_after_sinking() {
    let mut story =
        switched("manual = false\non_at_heat = 30\noff_below_heat = 20\non.add.WalkSpeed = 30", "");
    let walks = [29, 30, 20, 19].map(|kept| {
        story.unit_mut(A).heat = Heat(kept + 30);
        story.activate(A);
        story.unit(A).profile.stats[Stat::WalkSpeed]
    });
    assert_eq!(walks, [120.0, 150.0, 150.0, 120.0]);
}

#[test]
fn a_veteran_uses_a_coolant_pod_once_when_hot_and_the_games_ai_only_by_its_tag() {
    for (style, uses, sinking) in [
        ("veteran", "[]", [30, 60, 30]),
        ("game", "[]", [30; 3]),
        ("game", "['cool']", [30, 60, 30]),
    ] {
        let pod = format!("charges = 1\ngame_uses = {uses}\non.add.HeatSinkCapacity = 30");
        let mut story = switched(&pod, &format!("lance.A.doctrine.style = '{style}'"));
        let sunk = [0, 90, 90].map(|heat| {
            story.unit_mut(A).heat = Heat(heat);
            each!(story.activate(A), Event::SankHeat { sinking, .. } => sinking.0)[0]
        });
        assert_eq!(sunk, sinking, "{style} {uses}");
    }
}

const MASC: &str = "on.multiply.WalkSpeed = 2\nfail_chance = 0.1\nfail_per_round = 0.1\nfail_per_piloting = 0.02\nsafe_rounds = 1
    fail_locations = ['left_leg']\nfail_structure = 10\ngame_uses = ['offence']";

fn risks(events: &[Event]) -> Vec<f64> {
    each!(events, Event::Chanced { luck: Luck::GearFailure(_), chance, .. } => (chance.0 * 100.0).round())
}

#[test]
fn masc_is_rolled_as_it_comes_on_and_after_each_later_move_until_the_ai_fears_it() {
    let mut story = switched(MASC, "lance.A = { doctrine.style = 'game', pilot.piloting = 7 }");
    assert_eq!(
        [0; 5].map(|_| risks(&story.round())),
        [vec![6.0], vec![16.0], vec![26.0], vec![36.0], vec![]]
    );
}

#[test]
fn a_failure_does_its_harm_and_leaves_it_off() {
    let mut story = switched(MASC, "lance.A.doctrine.style = 'game'");
    let before = story.left(A, LeftLeg);
    story.rolls(Purpose::Gear, &[LOW]).activate(A);
    assert_eq!(
        (story.left(A, LeftLeg), story.unit(A).profile.stats[Stat::WalkSpeed]),
        ((before.0, before.1 - 10.0), 120.0)
    );
}

#[test]
fn a_switch_loses_its_effects_with_its_part() {
    let mut story = switched(
        "starts_on = true\non.add.WalkSpeed = 30",
        "lance.B = { units = ['HBK-4G'], doctrine.fire = 'all' }",
    );
    assert_eq!(story.unit(A).profile.stats[Stat::WalkSpeed], 150.0);
    story.unit_mut(A).armor[0][Head.index()] = 0.0;
    story.unit_mut(A).structure[Head] = 1000.0;
    story.hits(&[Head]).crits(A, Head, "gear").activate(B);
    assert_eq!(story.unit(A).profile.stats[Stat::WalkSpeed], 120.0);
}
