//! The ground, and the style of play.

use lancesim_rules::{Biome, Chance, Field, Metres, StyleDoctrine, Terrain};

use crate::*;

fn field(text: &str, set: &[&str]) -> Field {
    under(&duel_and(text), set).matchup.field
}

fn refusal(text: &str, set: &[&str]) -> Diagnostic {
    Scenario::from_text(&format!("{DUEL}{text}"), &changes(set).unwrap()).unwrap_err()
}

#[test]
fn a_share_that_is_not_given_is_the_biomes() {
    assert_eq!(field("", &[]).terrain, Some(Biome::Lowlands.terrain()));
    assert_eq!(
        field("field.terrain = { water = 0.3 }", &["field.biome=desert", "field.terrain.hills=0"])
            .terrain,
        Some(Terrain { water: 0.3, hills: 0.0, ..Biome::Desert.terrain() })
    );
}

#[test]
fn the_biomes_shares_shrink_to_fit_and_given_ones_do_not() {
    // The lowlands' other shares are 0.08, 0.08 and 0.04, and half of that is left.
    let Terrain { forest, water, rough, road, .. } =
        field("field.cover = 0.9", &[]).terrain.unwrap();
    for (found, expected) in [(forest, 0.9), (water, 0.04), (rough, 0.04), (road, 0.02)] {
        assert!((found - expected).abs() < 1e-12, "{found} is not {expected}");
    }
    let full = "field.terrain = { forest = 0.34, water = 0.56, rough = 0.1 }";
    assert_eq!(field(full, &[]).terrain.unwrap().road, 0.0);
    let error = refusal("field.cover = 0.7", &["field.terrain.road=0.4"]);
    assert_says(&error, &["`field.cover` = 0.7 and `field.terrain.road` = 0.4"]);
    assert_says(&refusal("field.terrain.hills = 0.6", &[]), &["from 0 to 0.5"]);
    assert_says(&refusal("field.terrain = 'flat'", &[]), &["open", "table of shares"]);
    assert_says(&refusal("field.terrain.forrest = 0.6", &[]), &["`field.terrain.forest`"]);
}

#[test]
fn cover_is_the_share_of_forest_and_the_later_layer_wins() {
    let forest = |text, set| field(text, set).terrain.unwrap().forest;
    assert_eq!(forest("field.cover = 0", &[]), 0.0);
    assert_eq!(forest("field.cover = 0.1", &["field.terrain.forest=0.4"]), 0.4);
    assert_eq!(forest("field.terrain.forest = 0.4", &["field.cover=0.1"]), 0.1);
    assert_eq!(forest("field = { cover = 0.4, terrain.forest = 0.4 }", &[]), 0.4);
    let both = ["`field.cover`", "`field.terrain.forest`"];
    assert_says(&refusal("field = { cover = 0.1, terrain.forest = 0.4 }", &[]), &both);
    assert_says(&refusal("", &["field.terrain.forest=0.4", "field.cover=0.1"]), &both);
}

#[test]
fn an_open_field_has_no_terrain_until_a_key_gives_it_some() {
    let open = "field.terrain = 'open'";
    assert_eq!(field(open, &[]), Field::default());
    assert_eq!(field("field.terrain.forest = 0.4", &["field.terrain=open"]), Field::default());
    let covered = field(open, &["field.cover=0.3"]);
    assert_eq!((covered.terrain, covered.cover), (None, Chance(0.3)));
    let usual = Biome::Lowlands.terrain();
    assert_eq!(
        field(open, &["field.terrain.road=0"]).terrain,
        Some(Terrain { road: 0.0, ..usual })
    );
    for set in ["field.terrain=biome", "field.terrain={}"] {
        assert_eq!(field(open, &[set]).terrain, Some(usual), "{set}");
    }
}

#[test]
fn the_default_distance_fits_the_field() {
    let distance = |set| field("", set).distance.map(|Metres(end)| end);
    assert_eq!(distance(&[]), [400.0, 600.0]);
    assert_eq!(distance(&["field.terrain=open"]), [500.0; 2]);
    assert_eq!(distance(&["field.size=450"]), [400.0, 450.0]);
    assert_eq!(distance(&["field.size=300", "field.terrain=open"]), [300.0; 2]);
    assert_says(&refusal("field.size = 300", &["field.distance=400"]), &["400 m apart"]);
}

#[test]
fn terrain_and_style_take_their_own_values_back_as_they_are_shown() {
    let keys = ["field.terrain", "lance.*.doctrine.style", "lance.*.doctrine.acceptable_heat"];
    for terrain in ["field.terrain=open", "field.terrain.water=0.3"] {
        let set = [terrain, "lance.*.doctrine.style=game", "lance.*.doctrine.acceptable_heat=2.5"];
        let first = under(&duel_and(""), &set);
        let doctrine = &first.matchup.lances[1].members[0].doctrine;
        assert_eq!((doctrine.style, doctrine.acceptable_heat), (StyleDoctrine::Game, Chance(2.5)));
        let again = keys.map(|key| format!("{key}={}", shown(&first, key)));
        let again = under(&duel_and(""), &again.each_ref().map(String::as_str));
        assert_eq!(again.matchup, first.matchup);
    }
}
