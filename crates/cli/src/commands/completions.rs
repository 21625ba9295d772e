//! `lancesim completions`.

use crate::console::Console;
use crate::failure::{Failure, Result};

/// Print a completion script for a shell
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lancesim completions bash")]
pub(crate) struct Args {}

impl Args {
    pub(crate) fn execute(self, _console: &Console) -> Result {
        Err(Failure::failed("`completions` is not built yet"))
    }
}
