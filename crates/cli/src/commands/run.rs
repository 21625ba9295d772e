//! `lancesim run`.

use crate::console::Console;
use crate::failure::{Failure, Result};
use crate::options::PlayOptions;

/// Play duels and write their statistics
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lancesim run scenario.toml --duels 1M")]
pub(crate) struct Args {
    #[command(flatten)]
    play: PlayOptions,
}

impl Args {
    pub(crate) fn execute(self, _console: &Console) -> Result {
        Err(Failure::failed("`run` is not built yet"))
    }
}
