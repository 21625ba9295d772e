//! `lancesim review`.

mod git;
mod versions;

use std::path::PathBuf;

use clap::ValueHint;
use lancesim_input::Changes;
use lancesim_study::{Findings, ReviewPlan};

use crate::console::Console;
use crate::failure::{Failure, Result};
use crate::options::{PlayOptions, hidden};
use crate::{globs, session};
use versions::Versions;

/// Find every unit that a change to a pack's files touches, and measure who gains and who loses
///
/// Each unit plays before and after among its peers, on the same dice. A change of settings gives
/// a table by class. It needs no scenario, and its summary.md is ready for a pull request.
#[derive(Debug, clap::Args)]
#[command(
    group = clap::ArgGroup::new("change").required(true),
    mut_arg("scenarios", hidden),
    mut_arg("shard", hidden),
    mut_arg("unit_rows", hidden),
    mut_arg("duels", |arg| arg.help("The most for one unit; all together get 12 times this [default: 16k]")),
    mut_arg("seed", |arg| arg.help("Chooses the dice [default: 1]")),
    after_help = "\
Examples:
  lancesim review --data \"C:/Games/BATTLETECH\" --vs-data my-patch
  lancesim review --data game --data Mods --against origin/main --fail-above 3"
)]
pub(crate) struct Args {
    /// The change: a folder that patches the data, or a changed copy of one of its folders
    #[arg(long, group = "change", value_name = "DIR", value_hint = ValueHint::DirPath)]
    vs_data: Vec<PathBuf>,
    /// The change is from this branch, tag or commit to the files as they are now
    #[arg(long, group = "change", value_name = "GIT_REVISION")]
    against: Option<String>,
    /// Exit with 3 if a score measurably moves by more than this many points
    #[arg(long, value_name = "POINTS", value_parser = points, allow_negative_numbers = true)]
    fail_above: Option<f64>,
    #[command(flatten)]
    play: PlayOptions,
}

fn points(text: &str) -> Result<f64, &'static str> {
    let points = text.trim().parse().ok().filter(|it| (0.0..=100.0).contains(it));
    points.ok_or("expected points of score from 0 to 100, such as 2.5")
}

impl Args {
    pub(crate) fn execute(self, console: &Console) -> Result {
        if self.play.shard.is_some() {
            return Err(Failure::bad_input(
                "`review` cannot be split with --shard, as each step depends on the last",
            ));
        }
        let options = self.play.rules.changes()?;
        let versions = match &self.against {
            Some(revision) => Versions::of_revision(&options.data, revision)?,
            None => Versions::of_folders(console, &options.data, &globs::expand(&self.vs_data)?)?,
        };
        let changes = versions.folders.clone().map(|data| Changes { data, ..options.clone() });
        let scenarios = self.play.load_built_in(ReviewPlan::SCENARIO, &changes)?;
        let plan = ReviewPlan::new(scenarios.each_ref(), &versions.files)?;
        drop(versions);

        let mut largest = 0.0;
        session::play(console, &self.play, &scenarios[..1], &plan.sources, |runner, results| {
            plan.play(runner, results);
            if let Some(Findings::Review(review)) = &results.findings {
                largest = 100.0 * review.largest_change();
            }
        })?;
        let Some(limit) = self.fail_above.filter(|&limit| largest > limit) else { return Ok(()) };
        console.note(format_args!(
            "A score moves by {largest:.1} points, which is over --fail-above {limit}."
        ));
        Err(Failure::GoalMissed)
    }
}
