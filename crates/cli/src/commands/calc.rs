//! `lancesim calc`.

use crate::console::Console;
use crate::failure::{Failure, Result};

/// Work out exact odds or damage
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lancesim calc heat")]
pub(crate) struct Args {}

impl Args {
    pub(crate) fn execute(self, _console: &Console) -> Result {
        Err(Failure::failed("`calc` is not built yet"))
    }
}
