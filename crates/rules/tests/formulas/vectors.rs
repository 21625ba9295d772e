//! `shipped` gives what the mods' own code returns.

use lancesim_rules::heat::{self, AmmoRisk};
use lancesim_rules::melee::Attack;
use lancesim_rules::{Chance, Named, Ruleset, Settings, Tons, check, fall, size};

use crate::{Melee, Row, guts, number, piloting, rows, settings};

/// Compares `answer` with the named columns of every row, and lists all that differ.
fn reproduce(text: &str, count: usize, columns: &[&str], answer: fn(&Row, &Settings) -> String) {
    let rows = rows(text);
    assert_eq!(rows.len(), count);
    let differs = |row: &Row| {
        let found = answer(row, &settings(Ruleset::Shipped, row.get("set").map_or("", |set| set)));
        let expected: Vec<_> = columns.iter().map(|&column| row[column].as_str()).collect();
        (found != expected.join(",")).then(|| format!("{found} for {row:?}"))
    };
    let wrong: Vec<_> = rows.iter().filter_map(differs).collect();
    assert!(wrong.is_empty(), "{} rows differ:\n{}", wrong.len(), wrong.join("\n"));
}

#[test]
fn ai_heat() {
    reproduce(include_str!("vectors/ai-heat.csv"), 90, &["heat_limit"], |row, settings| {
        let bonus = check::guts_bonus(settings, guts(settings, number(row, "guts") as i32));
        let ammo = AmmoRisk::named(&row["ammo"]).unwrap();
        heat::ai_limit(settings, bonus, Chance(number(row, "acceptable")), ammo).to_string()
    });
}

#[test]
fn falls() {
    reproduce(include_str!("vectors/fall.csv"), 115, &["damage", "clusters"], |row, settings| {
        let skill = piloting(settings, number(row, "piloting") as i32);
        let (tons, skill) =
            (Tons(number(row, "tons")), skill.with_malus(number(row, "malus") as i32));
        let hits: Vec<_> =
            fall::clusters(settings, tons, skill).map(|hit| hit.to_string()).collect();
        format!("{},{}", fall::damage(settings, tons, skill), hits.join("+"))
    });
}

#[test]
fn melee() {
    let columns =
        ["target_damage", "target_instability", "attacker_damage", "attacker_instability"];
    reproduce(include_str!("vectors/melee.csv"), 349, &columns, |row, settings| {
        let melee = Melee {
            tons: [number(row, "attacker_tons"), number(row, "target_tons")],
            hexes: number(row, "hexes") as u32,
            broken_actuators: number(row, "damaged_actuators") as u8,
            attacker_stats: &row["attacker_stats"],
            target_stats: &row["target_stats"],
        };
        let blow = melee.blow(settings, Attack::named(&row["attack"]).unwrap());
        blow.map(|amount| amount.to_string()).join(",")
    });
}

#[test]
fn size() {
    reproduce(include_str!("vectors/size.csv"), 198, &["modifier"], |row, settings| {
        let tons = |column| Tons(number(row, column));
        size::modifier(settings, tons("attacker_tons"), tons("target_tons")).to_string()
    });
}
