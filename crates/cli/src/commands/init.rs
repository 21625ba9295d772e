//! `lancesim init`.

use crate::console::Console;
use crate::failure::{Failure, Result};

/// Write a commented scenario to start from
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lancesim init")]
pub(crate) struct Args {}

impl Args {
    pub(crate) fn execute(self, _console: &Console) -> Result {
        Err(Failure::failed("`init` is not built yet"))
    }
}
