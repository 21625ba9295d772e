//! `lancesim merge`.

use crate::console::Console;
use crate::failure::{Failure, Result};

/// Join the shards of a run
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lancesim merge shards/* --out results/whole")]
pub(crate) struct Args {}

impl Args {
    pub(crate) fn execute(self, _console: &Console) -> Result {
        Err(Failure::failed("`merge` is not built yet"))
    }
}
