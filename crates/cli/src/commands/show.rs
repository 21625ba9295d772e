//! `lancesim show`.

use crate::console::Console;
use crate::failure::{Failure, Result};

/// Describe a unit, weapon or key
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lancesim show HBK-4P")]
pub(crate) struct Args {}

impl Args {
    pub(crate) fn execute(self, _console: &Console) -> Result {
        Err(Failure::failed("`show` is not built yet"))
    }
}
