//! Anti-missile fire.

use super::{A, B, C, LOW, Story, each};
use crate::dice::Purpose;
use crate::{Counter, Event};

/// The gun is a launcher of 20, and the dummy has an AMS with 100 rounds.
fn story(keys: &str) -> Story {
    let keys = format!(
        "'CAC.AMSDefaultInterceptedTrace' = 0\n'unit.guard.equipment.head' = ['ams']\n'lance.B.units' = ['guard']
        weapon.gun = {{ category = 'missile', shots = 20, damage = 1 }}\n{keys}"
    );
    let ams = "[weapon.ams]
        ranges = [0, 100, 100, 100, 100]
        ams = true
        shots = 20
        heat = 3
        ams_chance = 0.25
        internal_ammo = 100
        [unit.guard]
        base = 'dummy'";
    let mut story = Story::armed(200, &keys, ams);
    story.shots(&[(LOW, 0.5); 20]);
    story
}

fn fired(events: &[Event]) -> Vec<(u32, u32)> {
    each!(events, Event::Intercepted { shots, kills, .. } => (shots, kills))
}

#[test]
fn it_spends_its_shots_once_a_round_for_rounds_and_heat() {
    let mut story = story("");
    let events = story.rolls(Purpose::Interception, &[0.9, 0.24, 0.26, LOW]).activate(A);
    assert_eq!((fired(&events), story.unit(B).damage_taken), (vec![(20, 2)], 18.0));
    assert_eq!((story.unit(B).heat.0, story.unit(B).parts.rounds[1]), (3, 80));
    assert_eq!([story.count(B, Counter::MissilesShotDown), story.count(A, Counter::Hits)], [2, 18]);
    assert_eq!(fired(&story.activate(A)), []);
    assert_eq!(fired(&story.round()), [(20, 0)]);
}

#[test]
fn six_tough_missiles_take_eighteen_sure_shots() {
    let mut story = story(
        "'weapon.gun.shots' = 6\n'weapon.gun.missile_health' = 3\n'weapon.ams.ams_chance' = 1",
    );
    assert_eq!(fired(&story.activate(A)), [(18, 6)]);
    assert_eq!((story.unit(B).heat.0, story.unit(B).damage_taken), (2, 0.0));
}

#[test]
fn it_fires_once_for_each_ten_metres_of_its_reach() {
    assert_eq!(fired(&story("'weapon.gun.shots' = 1").activate(A)), [(10, 0)]);
}

#[test]
fn it_leaves_immune_missiles_and_does_nothing_while_shut_down() {
    assert_eq!(fired(&story("'weapon.gun.ams_immune' = true").activate(A)), []);
    let mut story = story("");
    story.unit_mut(B).shut_down = true;
    assert_eq!(fired(&story.activate(A)), []);
}

#[test]
fn overloaded_it_fires_at_each_attack_and_rolls_to_jam_as_the_next_round_begins() {
    let mut story = story("'weapon.ams.ams_every_attack' = true\n'weapon.ams.jam_chance' = 0.4");
    assert_eq!([0; 2].map(|_| fired(&story.activate(A))), [[(20, 0)]; 2]);
    assert_eq!(story.count(B, Counter::Jams), 0);
    assert_eq!(fired(&story.rolls(Purpose::Jam, &[LOW]).round()), []);
    assert_eq!(story.count(B, Counter::Jams), 1);
}

#[test]
fn it_guards_a_friend_only_if_it_is_made_to_and_the_missiles_pass_near() {
    for (guards, aside, shots) in [(true, 50.0, 1), (true, 150.0, 0), (false, 50.0, 0)] {
        let keys = format!(
            "lance.B.units = ['dummy', 'guard']\nlance.A.doctrine.target = 'nearest'\n'weapon.ams.guards_friends' = {guards}"
        );
        let mut story = story(&keys);
        story.put_near_second(A, -200.0, 0.0).put_near_second(C, 0.0, aside);
        assert_eq!(fired(&story.activate(A)).len(), shots);
    }
}

#[test]
fn the_toughest_missiles_are_taken_first() {
    let keys = "'weapon.ams.ams_chance' = 1\n'weapon.SRM2.missile_health' = 10
        'unit.gunner.extra_equipment.right_leg' = ['SRM2', 'SRM ammo']";
    assert_eq!(fired(&story(keys).activate(A)), [(20, 2)]);
}

#[test]
fn two_systems_share_the_last_rounds_of_one_bin() {
    let keys =
        "'weapon.ams.internal_ammo' = 0\n'weapon.ams.ammo' = 'MG'\n'item.MG ammo.rounds' = 25
        'unit.guard.extra_equipment.left_arm' = ['ams', 'MG ammo']";
    assert_eq!(fired(&story(keys).activate(A)), [(20, 0), (5, 0)]);
}
