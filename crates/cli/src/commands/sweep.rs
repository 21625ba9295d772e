//! `lancesim sweep`.

use crate::console::Console;
use crate::failure::{Failure, Result};
use crate::options::PlayOptions;

/// Play every value of a range, or a grid of them
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  lancesim sweep scenario.toml --vary SizeMatters.TonnageDivisor=5..40:5"
)]
pub(crate) struct Args {
    #[command(flatten)]
    play: PlayOptions,
}

impl Args {
    pub(crate) fn execute(self, _console: &Console) -> Result {
        Err(Failure::failed("`sweep` is not built yet"))
    }
}
