//! `lancesim tune`.

use crate::console::Console;
use crate::failure::{Failure, Result};
use crate::options::PlayOptions;

/// Find the values that give the balance you want
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  lancesim tune scenario.toml --vary SizeMatters.TonnageDivisor=5..40 --goal Lights.score=0.5"
)]
pub(crate) struct Args {
    #[command(flatten)]
    play: PlayOptions,
}

impl Args {
    pub(crate) fn execute(self, _console: &Console) -> Result {
        Err(Failure::failed("`tune` is not built yet"))
    }
}
