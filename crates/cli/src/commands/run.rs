//! `lancesim run`.

use lancesim_study::{Precision, Sources, play_baselines};

use crate::console::Console;
use crate::failure::Result;
use crate::options::{PlayOptions, PrecisionOption};
use crate::session;

/// Play duels and write their statistics
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  lancesim run scenario.toml --duels 1M
  lancesim run scenarios/*.toml --mod Mods/CBTBehaviorsEnhanced/mod.json --mod Mods/SizeMatters/mod.json
  lancesim run scenario.toml --set CBTBE.Heat.Shutdown.shift=10 --out results/cooler")]
pub(crate) struct Args {
    #[command(flatten)]
    stop: PrecisionOption,
    #[command(flatten)]
    play: PlayOptions,
}

impl Args {
    pub(crate) fn execute(mut self, console: &Console) -> Result {
        self.stop.lift_cap(&mut self.play);
        let scenarios = self.play.load(&[])?;
        let precision = Precision::new(&self.stop.precision, &scenarios)?;
        let sources = Sources::of_baselines(&scenarios);
        session::play(console, &self.play, &scenarios, &sources, |runner, results| {
            play_baselines(&scenarios, runner, &precision, results);
        })
    }
}
