//! `lancesim matrix`.

use lancesim_input::{Changes, Scenario};
use lancesim_rules::UnitKind;
use lancesim_study::MatrixPlan;

use crate::console::Console;
use crate::failure::{Failure, Result};
use crate::globs;
use crate::options::{ExceptOption, PlayOptions, by_name, hidden, idle, parse_count};
use crate::session;

/// Rate units or lances in a round robin
///
/// Units fight one against one on the scenario's field, with its first lance's pilot and doctrine.
/// With several scenarios, each pairing meets in all of them.
#[derive(Debug, clap::Args)]
#[command(
    mut_arg("duels", |arg| arg.help(
        "Duels for each pairing [default: the scenario's, cut to about 2M in all but not below 200]"
    )),
    mut_arg("shard", hidden),
    mut_arg("unit_rows", hidden),
    after_help = "\
Examples:
  lancesim matrix scenario.toml --units \"*\" --duels 200
  lancesim matrix scenario.toml --units \"HBK-*\" --units CN9-A"
)]
pub(crate) struct Args {
    /// The units that enter; repeat for several [default: the scenario's lances enter]
    #[arg(long, value_name = "GLOB")]
    units: Vec<String>,
    /// What a pattern of --units may match; repeat for several [default: mech]
    #[arg(long, value_parser = by_name::<UnitKind>(), ignore_case = true)]
    kind: Vec<UnitKind>,
    #[command(flatten)]
    except: ExceptOption,
    /// Past this many pairings, play a sample of them
    #[arg(long, value_name = "N", value_parser = parse_count, default_value_t = 5_000)]
    pairings: u64,
    /// Have the AI plan with the settings as they are without --set
    #[arg(long)]
    fixed_ai: bool,
    #[command(flatten)]
    play: PlayOptions,
}

impl Args {
    pub(crate) fn execute(mut self, console: &Console) -> Result {
        if self.play.shard.is_some() {
            return Err(Failure::bad_input("`matrix` cannot be split with --shard"));
        }
        let mut changes = self.play.rules.changes()?;
        changes.round_robin = true;
        let scenarios = self.play.load_under(&changes, &[])?;
        let kinds = if self.kind.is_empty() { &[UnitKind::Mech][..] } else { &self.kind };
        let pairings = usize::try_from(self.pairings).unwrap_or(usize::MAX);
        let mut plan =
            MatrixPlan::new(&scenarios, &self.units, kinds, &self.except.except, pairings)?;
        let most = scenarios.iter().map(Scenario::duels).fold(plan.usual_duels(), u64::min);
        self.play.duels.get_or_insert(most);

        let warnings = &mut plan.sources.warnings;
        if !self.kind.is_empty() && !self.units.iter().any(|units| units.contains(['*', '?'])) {
            warnings.push(idle("--kind", "it narrows a pattern of --units, such as '*'"));
        }
        if !self.except.except.is_empty() && self.units.is_empty() {
            warnings.push(idle("--except", "it leaves out some of the units that --units names"));
        }
        let unchanged = self.fixed_ai.then(|| self.without_set(changes)).transpose()?;
        let is_same = |(one, other): (&Scenario, &Scenario)| {
            one.baseline().matchup.settings == other.baseline().matchup.settings
        };
        if unchanged.as_ref().is_some_and(|it| it.iter().zip(&scenarios).all(is_same)) {
            let why = "in a matrix, it hides from the AI the settings that --set changes";
            warnings.push(idle("--fixed-ai", why));
        }
        session::play(console, &self.play, &scenarios, &plan.sources, |runner, results| {
            if let count @ 1.. = plan.left_out() {
                console.status(format_args!("Left out for their kind (see --kind): {count}"));
            }
            plan.play(runner, unchanged.as_deref(), results);
        })
    }

    fn without_set(&self, mut changes: Changes) -> Result<Vec<Scenario>> {
        // A value from a mod.json still has its say in the default ruleset.
        let set = [Changes::setting(std::mem::take(&mut changes.set))];
        let paths = globs::expand(&self.play.scenarios)?;
        Ok(Scenario::load(&paths, &changes, &set)?)
    }
}
