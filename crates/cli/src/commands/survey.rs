//! `lancesim survey`.

use lancesim_input::Override;
use lancesim_rules::{Named, UnitKind};
use lancesim_study::SurveyPlan;

use crate::console::Console;
use crate::failure::Result;
use crate::options::{ExceptOption, PlayOptions, by_name, hidden};
use crate::session;

/// Rate every unit of a pack, and its classes against each other
///
/// Lances of four are drawn from all the units, in every biome and weather. It needs no scenario.
#[derive(Debug, clap::Args)]
#[command(
    mut_arg("scenarios", hidden),
    mut_arg("unit_rows", hidden),
    mut_arg("duels", |arg| arg.help("Duels in all [default: 80 for each unit, and 20k at least]")),
    mut_arg("seed", |arg| arg.help("Chooses the dice [default: 1]")),
    after_help = "\
Examples:
  lancesim survey --data \"C:/Games/BATTLETECH\" --open
  lancesim survey --data game --data Mods --kind mech --except unit_unique --except \"UM-*\""
)]
pub(crate) struct Args {
    /// The kinds of unit to rate; repeat for several [default: mech and vehicle]
    #[arg(long, value_parser = by_name::<UnitKind>(), ignore_case = true)]
    kind: Vec<UnitKind>,
    #[command(flatten)]
    except: ExceptOption,
    #[command(flatten)]
    play: PlayOptions,
}

impl Args {
    pub(crate) fn execute(mut self, console: &Console) -> Result {
        let mut changes = self.play.rules.changes()?;
        let kinds = self.kind.iter().map(|kind| kind.name().to_owned()).collect();
        for (key, option, values) in
            [("kinds", "--kind", &kinds), ("except", "--except", &self.except.except)]
        {
            if !values.is_empty() {
                let list = serde_json::json!(values).to_string();
                changes.set.push(Override::new(&format!("population.{key}"), &list, option)?);
            }
        }
        let scenarios = self.play.load_built_in(SurveyPlan::SCENARIO, &[changes])?;
        let plan = SurveyPlan::new(&scenarios[0])?;
        self.play.duels.get_or_insert(plan.usual_duels());
        session::play(console, &self.play, &scenarios, &plan.sources, |runner, results| {
            plan.play(runner, results)
        })
    }
}
