//! `lancesim compare`.

use crate::console::Console;
use crate::failure::{Failure, Result};
use crate::options::PlayOptions;

/// Measure what a change does
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  lancesim compare scenario.toml --vs SizeMatters.TonnageDivisor=20"
)]
pub(crate) struct Args {
    #[command(flatten)]
    play: PlayOptions,
}

impl Args {
    pub(crate) fn execute(self, _console: &Console) -> Result {
        Err(Failure::failed("`compare` is not built yet"))
    }
}
