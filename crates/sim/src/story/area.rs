//! Area damage, blasts and burning ground.

use lancesim_rules::Location::*;

use super::{A, B, C, LOW, Story, each};
use crate::dice::Purpose;
use crate::{Cause, Counter, Event};

const ARROW: &str = "weapon.gun = { damage = 0, area = { range = 120, damage = 75, instability = 10 }, least_miss = 40, most_miss = 80 }";

fn taken(story: &Story) -> Vec<f32> {
    story.duel.units.iter().map(|unit| (unit.damage_taken * 100.0).round() / 100.0).collect()
}

#[test]
fn a_miss_bursts_where_it_lands_and_no_guard_helps() {
    let mut story = Story::armed(200, ARROW, "");
    let before = [LeftTorso, RightLeg, Head].map(|at| story.left(B, at).0);
    story.put_near_second(A, -200.0, 0.0).unit_mut(B).facing = crate::Point { x: -1.0, y: 0.0 };
    story.unit_mut(B).in_cover = true;
    story.rolls(Purpose::Stray, &[LOW, 0.5]).activate(A);
    let after = [LeftTorso, RightLeg, Head].map(|at| story.left(B, at).0);
    assert_eq!([0, 1, 2].map(|it| (before[it] - after[it]).round()), [10.0, 5.0, 0.0]);
    assert!((story.unit(B).instability - 6.67).abs() < 0.01);
}

#[test]
fn it_reaches_its_own_unit_and_friends_unless_it_spares_them() {
    for (spares, damage) in
        [("none", [37.5, 18.75, 75.0]), ("beacon", [0.0, 0.0, 75.0]), ("other", [0.0, 18.75, 75.0])]
    {
        let keys = format!(
            "{ARROW}\n'weapon.gun.spares' = '{spares}'\nlance.A.units = ['gunner', 'friend']"
        );
        let mut story = Story::armed(
            200,
            &keys,
            "[item.beacon]\n[unit.friend]\nbase = 'dummy'\nequipment.head = ['beacon']",
        );
        let target = story.unit(C).position;
        story.unit_mut(A).position = target + crate::Point { x: 60.0, y: 0.0 };
        story.unit_mut(B).position = target + crate::Point { x: 0.0, y: 90.0 };
        story.shots(&[(LOW, 0.5)]).activate(A);
        assert_eq!(taken(&story), damage, "{spares}");
    }
}

#[test]
fn without_amounts_of_its_own_the_area_takes_the_shots() {
    let mut story = Story::armed(200, "weapon.gun = { damage = 50, area.range = 60 }", "");
    let events = story.hits(&[Head]).activate(A);
    assert_eq!(each!(events, Event::CaughtInArea { damage, .. } => damage.round()), [50.0]);
    assert_eq!((taken(&story)[1], story.count(B, Counter::PilotInjuries)), (50.0, 0));
}

#[test]
fn a_reactor_blows_up_with_its_location_and_kills_nobodys_foe() {
    let keys = "weapon.gun.damage = 5000\nlance.B.units = ['bomb', 'GALLEON']\nlance.A.doctrine.target = 'nearest'\nunit.GALLEON = { armor = 0, structure = 1 }";
    let more = "[item.reactor]\nblast = { range = 100, damage = 200 }\n[unit.bomb]\nbase = 'dummy'\nequipment.center_torso = ['reactor']";
    let mut story = Story::armed(200, keys, more);
    story.put_near_second(A, -40.0, 0.0).put_near_second(C, 50.0, 0.0).unit_mut(B).facing =
        crate::Point { x: -1.0, y: 0.0 };
    story.hits(&[CenterTorso]).activate(A);
    assert_eq!(taken(&story)[0], 120.0);
    assert_eq!(
        [
            story.count(C, Counter::KilledBy(Cause::Surroundings)),
            story.unit(A).counts.total(Counter::Kills)
        ],
        [1, 1]
    );
}

#[test]
fn an_inferno_leaves_its_targets_place_burning_for_two_rounds() {
    for (on_hit, heats) in [(true, [vec![4], vec![4], vec![]]), (false, [vec![], vec![], vec![]])] {
        let keys = format!(
            "weapon.gun = {{ internal_ammo = 1, fire_chance = 1, fire_heat = 4, fire_rounds = 2, fire_on_hit = {on_hit} }}\n'unit.gunner.stats.BaseInitiative' = 1"
        );
        let mut story = Story::armed(200, &keys, "");
        story.hits(&[CenterTorso]);
        assert_eq!(
            [0; 3].map(|_| each!(story.round(), Event::Heated { added, .. } => added.0)),
            heats
        );
    }
}

#[test]
fn the_effects_of_a_hit_reach_everyone_in_the_area_once() {
    let keys = format!(
        "{ARROW}\n'weapon.gun.on_hit' = {{ add.ToHitThisActor = -1, stacks = 0 }}\nlance.B.units = ['dummy', 'dummy']"
    );
    let mut story = Story::armed(200, &keys, "");
    story.put_near_second(C, 0.0, 50.0).hits(&[CenterTorso]).activate(A);
    assert_eq!(
        [B, C].map(|id| story.unit(id).profile.stats[lancesim_rules::Stat::ToHitThisUnit]),
        [-1.0; 2]
    );
}
