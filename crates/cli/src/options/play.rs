//! Options of every command that plays duels and writes results.

use std::path::PathBuf;

use clap::ValueHint;
use lancesim_input::{Changes, Scenario, Source};
use lancesim_study::{Setup, Shard};
use rayon::prelude::*;

use super::{FormatOption, RulesOptions, parse_count};
use crate::failure::{Failure, Result};
use crate::globs;
use crate::output::Overwrite;

const MOST_THREADS: i64 = 1_024;

#[derive(Debug, clap::Args)]
pub(crate) struct PlayOptions {
    /// Scenario files, or patterns such as scenarios/*.toml
    #[arg(required = true, value_name = "SCENARIO", value_hint = ValueHint::FilePath)]
    pub(crate) scenarios: Vec<PathBuf>,
    /// Duels for each variant: 1000000, 1_000_000, 1e6, 100k or 1M [default: the scenario's]
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    pub(crate) duels: Option<u64>,
    /// Chooses the dice [default: the scenario's, or 1]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// Results never depend on this [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
    /// Folder for the results [default: results/<scenario>/<command>-<hash of the inputs>]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub(crate) out: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) overwrite: Overwrite,
    /// Play only part I of N, counting from 1; `lancesim merge` joins the parts
    #[arg(long, value_name = "I/N")]
    pub(crate) shard: Option<Shard>,
    /// Go on with the run in --out, or add duels to it
    #[arg(long)]
    pub(crate) resume: bool,
    /// Keep up to this many rows for the units of drawn lances, over all variants; past it, none are kept
    #[arg(long, value_name = "N", value_parser = parse_count, default_value_t = Setup::UNIT_ROWS)]
    pub(crate) unit_rows: u64,
    /// Show the report in a browser when the run ends
    #[arg(long)]
    pub(crate) open: bool,
    #[command(flatten)]
    pub(crate) output: FormatOption,
    #[command(flatten)]
    pub(crate) rules: RulesOptions,
}

impl PlayOptions {
    /// Starts the threads and loads the scenarios. The variants to come have a say in the default
    /// ruleset.
    pub(crate) fn load(&self, variants: &[Changes]) -> Result<Vec<Scenario>> {
        self.load_under(&self.rules.changes()?, variants)
    }

    /// As [`load`](Self::load), with `changes` in place of those of the rules' options.
    pub(crate) fn load_under(
        &self,
        changes: &Changes,
        variants: &[Changes],
    ) -> Result<Vec<Scenario>> {
        self.start_threads()?;
        Ok(Scenario::load(&globs::expand(&self.scenarios)?, changes, variants)?)
    }

    /// For a command that has a scenario of its own: one under each of these changes.
    pub(crate) fn load_built_in<const N: usize>(
        &self,
        text: &str,
        changes: &[Changes; N],
    ) -> Result<[Scenario; N]> {
        if let Some(path) = self.scenarios.first() {
            let path = path.display();
            return Err(Failure::bad_input(format!(
                "this command takes no scenario\nhelp: if {path} is a game or Mods folder, put --data before it"
            )));
        }
        self.start_threads()?;
        let source = [Source::from_text("the built-in scenario", text)];
        let load = |own: &Changes| Ok(Scenario::from_sources(&source, own, changes)?.remove(0));
        let scenarios = changes.par_iter().map(load).collect::<Result<Vec<_>>>()?;
        Ok(scenarios.try_into().expect("there is one for each"))
    }

    fn start_threads(&self) -> Result {
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into());
        threads.build_global().map_err(|error| {
            Failure::failed(format!("cannot start the threads: {error}\nhelp: try fewer --threads"))
        })
    }
}

/// Hides an option that a command has no use for.
pub(crate) fn hidden(option: clap::Arg) -> clap::Arg {
    option.required(false).hide(true)
}
