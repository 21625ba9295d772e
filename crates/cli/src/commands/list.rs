//! `lancesim list`.

use crate::console::Console;
use crate::failure::{Failure, Result};

/// List the units, weapons, keys, metrics or quirks
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lancesim list units")]
pub(crate) struct Args {}

impl Args {
    pub(crate) fn execute(self, _console: &Console) -> Result {
        Err(Failure::failed("`list` is not built yet"))
    }
}
