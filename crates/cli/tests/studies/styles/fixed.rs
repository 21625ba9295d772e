//! Units that keep to one style.

use super::row;
use crate::Folder;
use crate::verdicts::headline;

const VETERANS: &str = "--set lance.*.doctrine.style=veteran";
const ONE_OF_EACH: &str = "--set lance.A.doctrine.style=veteran --set lance.B.doctrine.style=game";

#[test]
fn one_style_is_named_and_has_no_table() {
    let folder = Folder::new();
    let said = folder.run(&format!("run fight.toml {VETERANS} --out out"), 0);
    assert!(said.contains("veteran style, 40 duels") && !said.contains("style of play"), "{said}");
    assert!(
        folder
            .rows("out/styles.csv")
            .iter()
            .all(|row| row["style"] != "game" && row["duels"] == "40")
    );
    for study in [
        "compare fight.toml --vs field.distance=100",
        "sweep fight.toml --vary lance.B.units=LCT-1V,AS7-D",
        "tune fight.toml --vary field.distance=100,300 --goal A.score=0..1",
    ] {
        let said = folder.run(&format!("{study} {VETERANS}"), 0);
        assert!(headline(&said).starts_with("Only the veteran style was played"), "{said}");
    }
    let said = folder.run(&format!("run fight.toml {ONE_OF_EACH} --out apart"), 0);
    assert!(!said.contains(" style") && !folder.path("apart/styles.csv").exists(), "{said}");
}

#[test]
fn a_variant_that_changes_the_style_has_a_difference_in_total_only() {
    let folder = Folder::new();
    let vs = "lance.*.doctrine.style=game";
    let said = folder.run(&format!("compare fight.toml --vs {vs} --out out"), 0);
    assert!(headline(&said).contains("cannot be checked under each style"), "{said}");
    let rows = folder.rows("out/styles.csv");
    let score = |variant, style, column| &row(&rows, [variant, style, "A", "score"])[column];
    assert_eq!([score(vs, "game", "duels"), score(vs, "game", "difference")], ["40", ""]);
    let [before, after, difference] =
        [("baseline", "estimate"), (vs, "estimate"), (vs, "difference")]
            .map(|(variant, column)| score(variant, "all", column).parse::<f64>().unwrap());
    assert!((after - before - difference).abs() < 1e-9);

    // Where the duel draws veteran, a lance of veterans is nothing new.
    let vs = "lance.A.doctrine.style=veteran";
    folder.run(&format!("compare fight.toml --vs {vs} --out one"), 0);
    let rows = folder.rows("one/styles.csv");
    let same = rows.iter().filter(|row| row["variant"] == vs && row["style"] == "veteran");
    assert_eq!(same.map(|row| row["difference"].as_str()).collect::<Vec<_>>(), ["0"; 11]);
}

#[test]
fn a_goal_in_a_style_that_is_not_played_is_refused() {
    let folder = Folder::new();
    for (options, cause) in [
        (VETERANS, "no duel in the game style: every unit's doctrine.style is veteran"),
        (ONE_OF_EACH, "each unit keeps to its own doctrine.style"),
        ("--vary lance.*.doctrine.style=veteran,game", "varies the style of play"),
    ] {
        let tune = "tune fight.toml --vary field.distance=100,300 --goal A.score@game=0.5";
        let said = folder.run(&format!("{tune} {options}"), 2);
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn a_replay_names_its_style_and_its_ground() {
    let folder = Folder::new();
    let header = |options: &str| {
        folder.run(&format!("replay fight.toml {options}"), 0).lines().next().unwrap().to_owned()
    };
    assert!(header(&format!("--duel 1 {VETERANS}")).ends_with("with terrain, veteran style)"));
    let open = header(&format!("--duel 1 {ONE_OF_EACH} --set field.terrain=open"));
    assert!(open.ends_with("open field, A in veteran style and B in game style)"), "{open}");

    folder.run("run fight.toml --duels 10 --out out", 0);
    let games = (1..=10)
        .filter(|duel| header(&format!("--duel {duel}")).ends_with(", game style)"))
        .count();
    let rows = folder.rows("out/styles.csv");
    let counted = rows.iter().find(|row| row["style"] == "game").map_or("0", |row| &row["duels"]);
    assert_eq!(games.to_string(), counted);
}
