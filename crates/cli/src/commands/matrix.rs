//! `lancesim matrix`.

use crate::console::Console;
use crate::failure::{Failure, Result};
use crate::options::PlayOptions;

/// Rate units against each other in a round robin
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lancesim matrix scenario.toml")]
pub(crate) struct Args {
    #[command(flatten)]
    play: PlayOptions,
}

impl Args {
    pub(crate) fn execute(self, _console: &Console) -> Result {
        Err(Failure::failed("`matrix` is not built yet"))
    }
}
