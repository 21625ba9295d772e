//! `lancesim sweep`.

use lancesim_study::{Precision, SweepPlan, varied_files};

use crate::console::Console;
use crate::failure::Result;
use crate::options::{FixedAiOption, PlayOptions, PrecisionOption};
use crate::session;

/// Play a curve or a grid of values
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  lancesim sweep scenario.toml --vary SizeMatters.TonnageDivisor=5..40:5
  lancesim sweep scenario.toml --vary CBTBE.Heat.shift=-10..20:5 --vary field.biome=lowlands,desert")]
pub(crate) struct Args {
    /// A key with its values: LOW..HIGH:STEP, both ends included, or a,b,c. Repeat for a grid
    #[arg(long, required = true, value_name = "KEY=VALUES")]
    vary: Vec<String>,
    #[command(flatten)]
    stop: PrecisionOption,
    #[command(flatten)]
    ai: FixedAiOption,
    #[command(flatten)]
    play: PlayOptions,
}

impl Args {
    pub(crate) fn execute(mut self, console: &Console) -> Result {
        self.stop.lift_cap(&mut self.play);
        let scenarios = self.play.load(&varied_files(&self.vary))?;
        let precision = Precision::new(&self.stop.precision, &scenarios)?;
        let plan = SweepPlan::new(&scenarios, &self.vary, self.ai.fixed_ai)?;
        session::play(console, &self.play, &scenarios, &plan.sources, |runner, results| {
            let most = SweepPlan::MOST_IN_FULL;
            if plan.cases() > most {
                console.status(format_args!(
                    "With over {most} points, the results describe lances, and not units or rounds."
                ));
            }
            plan.play(runner, &precision, results);
        })
    }
}
