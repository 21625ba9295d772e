//! `lancesim export`.

use crate::console::Console;
use crate::failure::{Failure, Result};

/// Write a copy of a mod.json with your changes
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  lancesim export --mod mod.json --set SizeMatters.TonnageDivisor=20 --out tuned"
)]
pub(crate) struct Args {}

impl Args {
    pub(crate) fn execute(self, _console: &Console) -> Result {
        Err(Failure::failed("`export` is not built yet"))
    }
}
