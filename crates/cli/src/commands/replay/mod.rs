//! `lancesim replay`.

mod search;
mod variant;

use std::path::PathBuf;

use clap::ValueHint;
use lancesim_input::{Diagnostic, Scenario};
use lancesim_report::{DuelName, File, Story};
use lancesim_sim::{Arena, replay};

use self::search::Search;
use self::variant::VariantOptions;
use crate::console::Console;
use crate::failure::{Failure, Result};
use crate::globs;
use crate::options::{FormatOption, RulesOptions, idle, parse_count};
use crate::output::{Folder, Overwrite};

const PAGE: &str = "replay.html";

/// Show one duel, roll by roll
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  lancesim replay scenario.toml --duel 7
  lancesim replay scenario.toml --find ammo_explosions.heat --out watch")]
pub(crate) struct Args {
    /// The scenario file
    #[arg(value_hint = ValueHint::FilePath)]
    scenario: PathBuf,
    /// The duel's number in a run, counting from 1; with --find, where the search starts
    #[arg(long, value_name = "N", value_parser = parse_count, default_value = "1", allow_negative_numbers = true)]
    duel: u64,
    /// Show the first duel in which this is above 0; `lancesim list metrics` names them
    #[arg(long, value_name = "[LANCE.]METRIC")]
    find: Option<String>,
    /// How many duels --find looks through [default: the scenario's]
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    duels: Option<u64>,
    /// Chooses the dice [default: the scenario's, or 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Also write replay.html, to watch in a browser, into this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    output: FormatOption,
    #[command(flatten)]
    variant: VariantOptions,
    #[command(flatten)]
    rules: RulesOptions,
}

impl Args {
    pub(crate) fn execute(self, console: &Console) -> Result {
        let paths = globs::expand(std::slice::from_ref(&self.scenario))?;
        let typed = self.variant.changes()?;
        let scenarios = Scenario::load(&paths, &self.rules.changes()?, typed.as_slice())?;
        let [scenario] = &scenarios[..] else {
            let (pattern, count) = (self.scenario.display(), scenarios.len());
            return Err(Failure::bad_input(format!(
                "{pattern} matches {count} scenarios\nhelp: name the one to replay"
            )));
        };
        let (variant, changes) = self.variant.choose(scenario, typed)?;
        let changed = changes.map(|changes| scenario.resolve(&changes)).transpose()?;
        let resolved = changed.as_ref().unwrap_or(scenario.baseline());
        let arena = if self.variant.fixed_ai {
            Arena::with_fixed_ai(&resolved.matchup, &scenario.baseline().matchup)
        } else {
            Arena::new(&resolved.matchup)
        };
        let search = self.find.as_deref().map(|wanted| Search::new(&arena, wanted)).transpose()?;
        let unchanged = (self.variant.fixed_ai && changed.is_none())
            .then(|| idle("--fixed-ai", "it acts on a variant; choose one with --variant or --vs"));
        let unsought = (self.duels.is_some() && search.is_none()).then(|| {
            Diagnostic::warning("--duels changes nothing without --find")
                .help("to choose a duel, give --duel N")
        });
        console.warn(resolved.warnings.iter().chain(&unsought).chain(&unchanged))?;

        let inputs = || {
            scenario
                .baseline()
                .inputs
                .iter()
                .chain(&resolved.inputs)
                .flat_map(|it| it.paths.clone())
        };
        let claim = |out: &PathBuf| Folder::claim(console, out, self.overwrite, inputs());
        // A search can be long, and one that finds nothing leaves no folder behind.
        self.out.iter().filter(|out| out.exists()).try_for_each(|out| claim(out)?.check([PAGE]))?;

        let seed = self.seed.unwrap_or(scenario.seed());
        let duel = match search {
            Some(search) => {
                search.first(console, seed, self.duel, self.duels.unwrap_or(scenario.duels()))?
            }
            None => self.duel,
        };
        let played = replay(&arena, seed, duel);
        let story = Story::new(
            DuelName { scenario: scenario.name(), variant: &variant, seed, duel },
            &resolved.matchup,
            &played,
        );
        if let Some(out) = &self.out {
            claim(out)?.check_and_write(&[File::new(PAGE, story.html())])?;
        }
        console.print(story.render(self.output.format))?;
        if let Some(out) = &self.out {
            console.status(format_args!("To watch it, open {}", out.join(PAGE).display()));
        }
        Ok(())
    }
}
