//! `lancesim sensitivity`.

use lancesim_study::SensitivityPlan;

use crate::console::Console;
use crate::failure::Result;
use crate::options::{FixedAiOption, PlayOptions};
use crate::session;

/// Rank the settings by how much they matter
///
/// Nudges each numeric or boolean setting alone, far enough to change a rule.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  lancesim sensitivity scenario.toml --duels 10k
  lancesim sensitivity scenario.toml --keys \"CBTBE.Heat.*\" --keys \"lance.*.pilot.guts\"")]
pub(crate) struct Args {
    /// Nudge only the keys that match; repeat for several [default: every setting and quirk]
    #[arg(long, value_name = "GLOB")]
    keys: Vec<String>,
    /// The first nudge to try, as a share of the value; it grows until a rule changes
    #[arg(long, value_name = "SHARE", default_value = "10%", allow_negative_numbers = true)]
    step: String,
    #[command(flatten)]
    ai: FixedAiOption,
    #[command(flatten)]
    play: PlayOptions,
}

impl Args {
    pub(crate) fn execute(self, console: &Console) -> Result {
        let scenarios = self.play.load(&[])?;
        let plan = SensitivityPlan::new(&scenarios, &self.keys, &self.step, self.ai.fixed_ai)?;
        session::play(console, &self.play, &scenarios, &plan.sources, |runner, results| {
            plan.play(runner, results);
        })
    }
}
