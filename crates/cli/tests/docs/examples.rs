//! `results/examples` holds what the example scenarios give today, so a rule change shows as a diff.

use std::fs;

use crate::{blessing, lancesim, repository};

const EXAMPLES: [&str; 4] = ["lights-vs-heavies", "heat", "brawl", "case"];
const FILES: [&str; 3] = ["summary.csv", "metrics.csv", "rounds.csv"];

#[test]
fn the_stored_results_are_current() {
    for example in EXAMPLES {
        let out = tempfile::tempdir().unwrap();
        let arguments = [
            "run",
            &format!("scenarios/{example}.toml"),
            "--duels",
            "10k",
            "--out",
            out.path().to_str().unwrap(),
        ];
        let run = lancesim(&repository(), &arguments.map(String::from));
        assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
        let stored = repository().join("results/examples").join(example);
        for file in FILES {
            let fresh = fs::read(out.path().join(file)).unwrap();
            if blessing() {
                fs::create_dir_all(&stored).unwrap();
                fs::write(stored.join(file), &fresh).unwrap();
            }
            let is_current = fs::read(stored.join(file)).unwrap() == fresh;
            assert!(
                is_current,
                "{example}/{file} is stale. If the change is meant, run the tests with BLESS=1."
            );
        }
    }
    every_kind_of_event_occurs();
}

fn every_kind_of_event_occurs() {
    let mut seen = Vec::new();
    for example in EXAMPLES {
        let file = repository().join("results/examples").join(example).join("metrics.csv");
        for row in csv::Reader::from_path(file).unwrap().records().map(Result::unwrap) {
            if row[6].parse().is_ok_and(|estimate: f64| estimate > 0.0) {
                seen.push(row[4].to_owned());
            }
        }
    }
    let kinds: [(&str, &[&str]); 3] = [
        ("melee_attacks", &["charge", "dfa", "kick", "punch", "physical_weapon"]),
        ("ammo_explosions", &["heat", "crit"]),
        ("knockdowns", &["stability_bar", "piloting_check", "leg_loss", "run", "jump"]),
    ];
    for (metric, parts) in kinds {
        for part in parts {
            assert!(seen.contains(&format!("{metric}.{part}")), "no example has {metric}.{part}");
        }
    }
}
