//! `lancesim merge`.

use std::path::PathBuf;

use clap::ValueHint;

use crate::console::Console;
use crate::failure::{Failure, Result};
use crate::globs;
use crate::options::FormatOption;
use crate::output::{
    CHECKPOINT, Folder, Overwrite, check_results, publish, read_results, results_file,
};

/// Join the shards of a run
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  lancesim run scenario.toml --shard 1/2 --out shards/1
  lancesim run scenario.toml --shard 2/2 --out shards/2
  lancesim merge shards/* --out results/whole")]
pub(crate) struct Args {
    /// The folder of every shard, in any order
    #[arg(required = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
    shards: Vec<PathBuf>,
    /// Folder for the joined results
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    output: FormatOption,
}

impl Args {
    pub(crate) fn execute(self, console: &Console) -> Result {
        let shards = globs::expand(&self.shards)?;
        let read = |shard: &PathBuf| Ok((shard.display().to_string(), read_results(shard)?));
        let mut results = lancesim_study::merge(shards.iter().map(read))?;
        console.warn(lancesim_input::Warnings::from_stored(&results.warnings))?;

        let inputs = shards.iter().map(|shard| results_file(shard));
        let folder = Folder::claim(console, &self.out, self.overwrite, inputs)?;
        if self.out.join(CHECKPOINT).exists() {
            return Err(Failure::bad_input(format!(
                "{} holds a shard or a run of its own\nhelp: merge into another folder",
                self.out.display()
            )));
        }
        check_results(&folder, &results.command, &[])?;
        publish(&folder, &mut results, Vec::new()).map_err(Failure::Failed)?;
        console.print(lancesim_report::terminal(&results, self.output.format))?;
        console.status(format_args!("The results are in {}", self.out.display()));
        Ok(())
    }
}
