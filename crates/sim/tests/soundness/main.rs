//! The engine from outside: it agrees with arithmetic, uses every setting and keeps its invariants.

mod arithmetic;
mod every_setting;
mod floors;
mod invariants;
mod proving_grounds;
mod weapon_odds;

use lancesim_input::{Changes, Override, Scenario};
use lancesim_rules::Matchup;

const SEED: u64 = 1;
/// A small pack of our own, with IRTweaks, TisButAScratch, a pilot and a mech with critical effects.
const MODS: &str = concat!("rules.data = ['", env!("CARGO_MANIFEST_DIR"), "/tests/Mods']");

const ARSENAL: &str = include_str!("arsenal.toml");
const ARMED: [&str; 5] = ["gunner", "archer", "bombard", "scout", "tank"];

/// A scenario under `KEY=VALUE` pairs separated by spaces.
fn matchup(scenario: &str, changes: &str) -> Matchup {
    let set = changes.split_whitespace().map(|pair| Override::parse(pair, "--set").unwrap());
    Scenario::from_text(scenario, &Changes::setting(set)).unwrap().baseline().matchup.clone()
}
