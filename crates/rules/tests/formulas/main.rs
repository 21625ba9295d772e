//! The formulas against values that come from elsewhere: the two manuals, what the mods' own code
//! returns, and arithmetic.

mod base_game;
mod defaults;
mod manual_heat;
mod manual_melee;
mod manual_movement;
mod manual_size;
mod other_mods;
mod quirks;
mod vectors;
mod weapons;

use std::collections::HashMap;

use lancesim_rules::check::Skill;
use lancesim_rules::melee::{Attack, Blow, Limb, Spec};
use lancesim_rules::settings::{Key, Value};
use lancesim_rules::{Named, Pilot, Ruleset, Settings, Stat, Stats, Tons};

type Row = HashMap<String, String>;

fn rows(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

fn pairs(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split_whitespace().map(|pair| pair.split_once('=').unwrap())
}

/// A ruleset under `KEY=VALUE` pairs separated by spaces.
fn settings(ruleset: Ruleset, changes: &str) -> Settings {
    let mut settings = Settings::new(ruleset);
    for (key, text) in pairs(changes) {
        let value = text.parse().map_or_else(|_| Value::Number(text.parse().unwrap()), Value::Bool);
        Key::named(key).expect(key).set(&mut settings, &value).unwrap();
    }
    settings
}

fn documented(changes: &str) -> Settings {
    settings(Ruleset::Documented, changes)
}

fn stats(changes: &str) -> Stats {
    let mut stats = Stats::default();
    for (name, text) in pairs(changes) {
        let stat = Stat::named(name).expect(name);
        stats[stat] = stat.word(text).unwrap_or_else(|| text.parse().unwrap());
    }
    stats
}

fn guts(settings: &Settings, rating: i32) -> Skill {
    Skill::guts(settings, &Pilot::default(), &stats(&format!("Guts={rating}")))
}

fn piloting(settings: &Settings, rating: i32) -> Skill {
    Skill::piloting(settings, &Pilot::default(), &stats(&format!("Piloting={rating}")))
}

/// One melee attack. By default 50 t strikes 70 t from one hex away, with no stats or damage.
#[derive(Clone, Copy)]
struct Melee<'a> {
    tons: [f64; 2],
    hexes: u32,
    broken_actuators: u8,
    attacker_stats: &'a str,
    target_stats: &'a str,
}

const PLAIN: Melee = Melee {
    tons: [50.0, 70.0],
    hexes: 1,
    broken_actuators: 0,
    attacker_stats: "",
    target_stats: "",
};

impl Melee<'_> {
    /// The target's damage and instability, then the attacker's.
    fn blow(self, settings: &Settings, attack: Attack) -> [f64; 4] {
        let (own, theirs) = (stats(self.attacker_stats), stats(self.target_stats));
        let (attacker, target) = ((Tons(self.tons[0]), &own), (Tons(self.tons[1]).into(), &theirs));
        let limb = Limb { broken_actuators: self.broken_actuators, broken_end: false };
        let Blow { target_damage, target_instability, attacker_damage, attacker_instability } =
            Spec::new(settings, attack, &own).blow(settings, attacker, target, limb, self.hexes);
        [target_damage, target_instability, attacker_damage, attacker_instability]
    }
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}
