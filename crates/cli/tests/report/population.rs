//! Scenarios with a `[population]`, on a pack small enough to work its draws out by hand.

use crate::desk::{Desk, Record, number};

/// At difficulty 1 a lone scout: a Locust with three extra copies, or a Spider. At 2 an Atlas.
fn desk() -> Desk {
    let desk = Desk::with("duels = 2000\nrules.data = 'Mods'\n[population]\nbouts = false");
    let manifest = r#"[{ "Type": "LanceDef", "Path": "lances" },
        { "Type": "MechDef", "Path": "mechs", "ShouldMergeJSON": true }]"#;
    desk.write("Mods/Pack/mod.json", &format!(r#"{{ "Name": "Pack", "Manifest": {manifest} }}"#));
    for (id, tags) in [("locust_LCT-1V", r#""scout", "common""#), ("spider_SDR-5V", r#""scout""#)] {
        let text = format!(r#"{{ "MechTags": {{ "items": [{tags}] }} }}"#);
        desk.write(&format!("Mods/Pack/mechs/mechdef_{id}.json"), &text);
    }
    let scout = r#""unitId": "Tagged", "unitTagSet": { "items": ["scout"] }"#;
    for (level, slot) in [(1, scout), (2, r#""unitId": "mechdef_atlas_AS7-D""#)] {
        let text = format!(
            r#"{{ "Difficulty": {level}, "LanceUnits": [{{ "unitType": "Mech", {slot} }}],
            "LanceTags": {{ "items": ["lance_type_dynamic", "lance_type_battle"] }} }}"#
        );
        desk.write(&format!("Mods/Pack/lances/lancedef_{level}.json"), &text);
    }
    desk.write("Mods/Rarity/mod.json", r#"{ "Name": "RarityTiedSpawner" }"#);
    desk.write("Mods/Rarity/settings.json", r#"{ "moreCommonTags": { "common": 3 } }"#);
    desk
}

fn row(records: &[Record], [lance, unit, metric]: [&str; 3]) -> Option<Record> {
    let is_it = |it: &&Record| [&it["lance"], &it["unit"], &it["metric"]] == [lance, unit, metric];
    records.iter().find(is_it).cloned()
}

#[test]
fn units_are_drawn_by_difficulty_and_rarity() {
    let desk = desk();
    desk.run("run duel.toml --out out");
    let metrics = desk.csv("out/metrics.csv");
    for (unit, share) in [("AS7-D", 0.5), ("LCT-1V", 0.5 * 0.8), ("SDR-5V", 0.5 * 0.2)] {
        let drawn = number(&row(&metrics, ["A", unit, "deaths"]).unwrap(), "duels") / 2000.0;
        assert!((drawn - share).abs() < 0.04, "{unit}: {drawn}");
    }
    // Both sides have one difficulty, so the Atlases are the whole of that group and of their class.
    let estimate = |metric| row(&metrics, ["", "", metric]).unwrap()["estimate"].clone();
    assert_eq!(estimate("difficulty_2.knockdowns"), estimate("assault.knockdowns"));
    assert_ne!(estimate("difficulty_1.knockdowns"), estimate("assault.knockdowns"));

    desk.run(
        "run duel.toml --set population.difficulty=1 --set population.except=common --out one",
    );
    let metrics = desk.csv("one/metrics.csv");
    assert_eq!(row(&metrics, ["B", "SDR-5V", "deaths"]).unwrap()["duels"], "2000");
    assert_eq!(row(&metrics, ["B", "LCT-1V", "deaths"]), None);
}

#[test]
fn every_study_takes_a_population_and_a_goal_can_name_classes() {
    let desk = Desk::with("duels = 240\n[population]");
    let divisor = "SizeMatters.TonnageDivisor";
    for (command, words) in [
        ("run duel.toml".to_owned(), "Lights against assaults"),
        (format!("compare duel.toml --vs {divisor}=3"), "Change by weight class"),
        (format!("sweep duel.toml --vary {divisor}=3,30"), "Score of lights against mediums"),
        (format!("sensitivity duel.toml --keys {divisor}"), divisor),
        ("replay duel.toml --duel 2".to_owned(), "Deployment"),
    ] {
        let printed = desk.run(&command);
        assert!(printed.contains(words) && !printed.contains("NaN"), "{command}: {printed}");
    }
    // A small divisor makes the lighter mechs far harder to hit.
    let goals = "--goal heavy_vs_assault.score=0.9..1 --goal light.knockdowns=0..9";
    desk.run(&format!("tune duel.toml --vary {divisor}=2,1000 {goals} --duels 1200 --out tuned"));
    assert_eq!(desk.csv("tuned/tuned.csv")[0]["value"], "2");
}

#[test]
fn rows_of_drawn_units_are_kept_only_within_their_budget() {
    let desk = Desk::with(
        "duels = 50\nlance = [{ name = 'A', draw.count = 2 }, { name = 'B', units = 'AS7-D' }]",
    );
    for (budget, keeps) in [("1000", true), ("10", false)] {
        let printed = desk.run(&format!("run duel.toml --unit-rows {budget} --out {budget}"));
        let metrics = desk.csv(&format!("{budget}/metrics.csv"));
        assert_eq!(metrics.iter().any(|it| it["lance"] == "A" && !it["unit"].is_empty()), keeps);
        assert_eq!(printed.contains("--unit-rows"), !keeps, "{printed}");
        assert!(row(&metrics, ["B", "AS7-D", "deaths"]).is_some());
    }
    assert_eq!(desk.read("10/summary.csv"), desk.read("1000/summary.csv"));
}
