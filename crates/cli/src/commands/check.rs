//! `lancesim check`.

use crate::console::Console;
use crate::failure::{Failure, Result};

/// Check scenarios, mod.json files, contract builds and powers
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lancesim check scenario.toml")]
pub(crate) struct Args {}

impl Args {
    pub(crate) fn execute(self, _console: &Console) -> Result {
        Err(Failure::failed("`check` is not built yet"))
    }
}
