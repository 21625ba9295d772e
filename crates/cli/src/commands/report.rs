//! `lancesim report`.

use crate::console::Console;
use crate::failure::{Failure, Result};

/// Write a report again from its run.json
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lancesim report results/whole")]
pub(crate) struct Args {}

impl Args {
    pub(crate) fn execute(self, _console: &Console) -> Result {
        Err(Failure::failed("`report` is not built yet"))
    }
}
