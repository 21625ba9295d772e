//! `lancesim sensitivity`.

use crate::console::Console;
use crate::failure::{Failure, Result};
use crate::options::PlayOptions;

/// Rank the settings by how much they matter
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lancesim sensitivity scenario.toml")]
pub(crate) struct Args {
    #[command(flatten)]
    play: PlayOptions,
}

impl Args {
    pub(crate) fn execute(self, _console: &Console) -> Result {
        Err(Failure::failed("`sensitivity` is not built yet"))
    }
}
