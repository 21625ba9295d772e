//! `lancesim run`.

use lancesim_input::Scenario;
use lancesim_study::{Case, Request, Subject};

use crate::console::Console;
use crate::failure::Result;
use crate::options::PlayOptions;
use crate::session::{Session, Sources};

/// Play duels and write their statistics
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  lancesim run scenario.toml --duels 1M
  lancesim run scenarios/*.toml --mod Mods/CBTBehaviorsEnhanced/mod.json --mod Mods/SizeMatters/mod.json
  lancesim run scenario.toml --set CBTBE.Heat.Shutdown.shift=10 --out results/cooler")]
pub(crate) struct Args {
    #[command(flatten)]
    play: PlayOptions,
}

impl Args {
    pub(crate) fn execute(self, console: &Console) -> Result {
        let scenarios = self.play.load(&[])?;
        let sources = Sources::of(scenarios.iter().map(Scenario::baseline));
        let session = Session::open(console, &self.play, &scenarios, sources)?;
        let mut results = session.results();
        let requests: Vec<_> = (scenarios.iter().zip(&results.scenarios))
            .map(|(scenario, setup)| {
                let subject = Subject::new(scenario.name(), scenario.baseline().matchup.clone());
                Request::new(subject, setup.seed, setup.duels)
            })
            .collect();
        let tallies = session.runner().play(&requests);
        let cases = results.scenarios.iter().zip(tallies);
        results.cases = cases.map(|(setup, tally)| Case::baseline(setup, tally)).collect();
        session.finish(results)
    }
}
