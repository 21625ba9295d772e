//! How each style picks a mode and ammunition.

use super::{A, C, Story, each};
use crate::Event;

fn fired(style: &str, distance: u32, keys: &str) -> Vec<String> {
    let keys =
        format!("'lance.A.doctrine.style' = '{style}'\n'lance.A.doctrine.fire' = 'auto'\n{keys}");
    each!(Story::armed(distance, &keys, "").activate(A), Event::Volley { loading, .. } => loading)
}

const ULTRA: &str = "weapon.gun = { damage = 40, heat = 8, mode = { x1.is_base = true, x2 = { shots = 1, heat = 8 } } }";

#[test]
fn both_fire_twice_until_heat_forbids_it() {
    for style in ["veteran", "game"] {
        assert_eq!(fired(style, 200, ULTRA), ["x2"]);
        let hot =
            format!("{ULTRA}\nunit.gunner.dissipation = 0\n'lance.A.doctrine.heat_limit' = 10");
        assert_eq!(fired(style, 200, &hot), ["x1"]);
    }
}

#[test]
fn only_a_veteran_minds_a_jam_that_does_no_harm() {
    let jams =
        format!("{ULTRA}\n'weapon.gun.mode.x2.jam_chance' = 0.99\n'lance.A.pilot.gunnery' = 2");
    assert_eq!(["veteran", "game"].map(|style| fired(style, 200, &jams)), [["x1"], ["x2"]]);
    assert_eq!(fired("game", 200, &format!("{jams}\n'weapon.gun.jam_damages' = true")), ["x1"]);
}

#[test]
fn only_a_veteran_saves_its_last_rounds_at_poor_odds() {
    let last = format!("{ULTRA}\n'weapon.gun.internal_ammo' = 6\n'weapon.gun.accuracy' = 30");
    assert_eq!(["veteran", "game"].map(|style| fired(style, 200, &last)), [["x1"], ["x2"]]);
}

#[test]
fn both_value_heat_dealt() {
    let keys = "weapon.gun.mode.burn = { damage = -2, heat_damage = 20 }";
    assert_eq!(["veteran", "game"].map(|style| fired(style, 200, keys)), [["burn"]; 2]);
}

#[test]
fn the_range_picks_the_mode_and_a_doctrine_overrules_it() {
    let keys = "weapon.gun.mode.short = { damage = 10, ranges = { medium = -120, long = -120, max = -120 } }";
    assert_eq!([100, 200].map(|range| fired("veteran", range, keys)), [["short"], [""]]);
    assert_eq!(fired("veteran", 100, &format!("{keys}\n'lance.A.doctrine.modes' = 'BASE'")), [""]);
}

#[test]
fn neither_bursts_over_a_friend() {
    for style in ["veteran", "game"] {
        let keys = format!(
            "weapon.gun.mode.burst.area = {{ range = 60, damage = 50 }}
            lance.A = {{ units = ['gunner', 'dummy'], doctrine = {{ style = '{style}', fire = 'auto' }} }}"
        );
        let modes = [200.0, 10.0].map(|aside| {
            let mut story = Story::armed(200, &keys, "");
            story.unit_mut(super::B).position =
                story.unit(C).position + crate::Point { x: 0.0, y: aside };
            each!(story.activate(A), Event::Volley { loading, .. } => loading)
        });
        assert_eq!(modes, [["burst"], [""]]);
    }
}
