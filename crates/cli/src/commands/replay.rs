//! `lancesim replay`.

use crate::console::Console;
use crate::failure::{Failure, Result};

/// Show one duel, roll by roll
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lancesim replay scenario.toml --duel 7")]
pub(crate) struct Args {}

impl Args {
    pub(crate) fn execute(self, _console: &Console) -> Result {
        Err(Failure::failed("`replay` is not built yet"))
    }
}
