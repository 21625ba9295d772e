//! All that a command found: what `run.json` stores, and what every other output is made from.

mod checkpoint;
mod identity;
mod json;
mod merge;
mod rounds;
mod setup;

use lancesim_rules::Ruleset;
use lancesim_sim::tally::Tally;
use serde::{Deserialize, Serialize};

use crate::{Findings, Shard, Stop};

pub use checkpoint::Checkpoint;
pub use identity::Input;
pub use merge::merge;
pub use rounds::{RoundRow, round_rows};
pub use setup::{Change, LanceSetup, Setup};

/// The name of the unchanged variant.
pub const BASELINE: &str = "baseline";

/// It holds no time, duration or absolute path, so the same inputs give the same bytes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Results {
    /// Of the program that played the duels.
    pub version: String,
    /// `run`, `compare` and so on.
    pub command: String,
    /// What follows `lancesim COMMAND` to play the same duels again, not quoted for any shell.
    pub arguments: Vec<String>,
    /// Whether it was stopped before all its duels were played.
    pub partial: bool,
    /// The part of the duels that it holds, if not all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    pub inputs: Vec<Input>,
    pub warnings: Vec<String>,
    /// The other files that were written with it.
    #[serde(default)]
    pub files: Vec<String>,
    pub scenarios: Vec<Setup>,
    pub cases: Vec<Case>,
    /// Why a run with `--precision` ended.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stop: Option<Stop>,
    /// Of a study.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub findings: Option<Findings>,
}

/// One variant of one scenario, with its duels. In a partial run it may have none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Case {
    pub scenario: String,
    pub variant: String,
    #[serde(with = "json::by_name")]
    pub ruleset: Ruleset,
    /// From the scenario's baseline.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
    /// What `replay` needs besides [`Setup::replay`], if it can show this variant's duels.
    pub replay: Option<Vec<String>>,
    pub tally: Tally,
}

impl Case {
    pub(crate) fn baseline(scenario: &Setup, tally: Tally) -> Self {
        Self { replay: Some(Vec::new()), ..Self::variant(scenario, BASELINE, tally) }
    }

    /// With the scenario's ruleset, no changes and no way to replay it, until those are set.
    pub(crate) fn variant(scenario: &Setup, name: impl Into<String>, tally: Tally) -> Self {
        Self {
            scenario: scenario.name.clone(),
            variant: name.into(),
            ruleset: scenario.ruleset,
            changes: Vec::new(),
            replay: None,
            tally,
        }
    }
}

impl Results {
    /// Of this version of the program, with nothing in them yet.
    pub fn new(command: impl Into<String>) -> Self {
        let version = env!("CARGO_PKG_VERSION").to_owned();
        Self { version, command: command.into(), ..Self::default() }
    }

    /// The most that any variant or pairing has played.
    pub fn most_duels(&self) -> u64 {
        let pairings = match &self.findings {
            Some(Findings::Matrix(matrix)) => &matrix.pairings[..],
            _ => &[],
        };
        let reviewed = match &self.findings {
            Some(Findings::Review(review)) => &review.units[..],
            _ => &[],
        };
        let cases = self.cases.iter().map(|case| case.tally.duels());
        let cases = cases.chain(reviewed.iter().filter_map(|unit| Some(unit.score()?.duels)));
        cases.chain(pairings.iter().map(|pairing| pairing.duels)).max().unwrap_or(0)
    }

    pub(crate) fn scenario(&self, name: &str) -> Option<&Setup> {
        self.scenarios.iter().find(|scenario| scenario.name == name)
    }

    /// What follows `lancesim replay` to show one of a case's duels.
    pub fn replay_arguments(&self, case: &Case, duel: u64) -> Option<Vec<String>> {
        let words = self.scenario(&case.scenario)?.replay.iter().chain(case.replay.as_ref()?);
        Some(words.cloned().chain(["--duel".to_owned(), duel.to_string()]).collect())
    }
}
