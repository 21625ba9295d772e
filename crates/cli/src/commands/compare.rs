//! `lancesim compare`.

use std::path::PathBuf;

use clap::ValueHint;
use lancesim_input::{Changes, Override, Scenario};
use lancesim_study::{ComparePlan, Precision, Proposal};

use crate::console::Console;
use crate::failure::Result;
use crate::globs;
use crate::options::{FixedAiOption, PlayOptions, PrecisionOption};
use crate::session::{Session, Sources, portable};

/// Measure what a change does
///
/// Each --vs, --vs-mod, --vs-data and [[variant]] of the scenario is one variant. Variants meet the
/// baseline's dice, and differences are taken duel by duel.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  lancesim compare scenario.toml --vs SizeMatters.TonnageDivisor=20
  lancesim compare scenarios/*.toml --mod old/mod.json --vs-mod new/mod.json --precision 0.2%
  lancesim compare scenario.toml --vs-quirks --fixed-ai")]
pub(crate) struct Args {
    /// A variant with this one setting changed
    #[arg(long, value_name = "KEY=VALUE")]
    vs: Vec<String>,
    /// A variant with this mod.json in place of the baseline's for the same mod
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    vs_mod: Vec<PathBuf>,
    /// A variant with this folder of game data patched over the baseline's
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    vs_data: Vec<PathBuf>,
    /// A variant for each quirk, flipped alone
    #[arg(long)]
    vs_quirks: bool,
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
        let proposals = self.proposals()?;
        let changes: Vec<_> = proposals.iter().map(|proposal| proposal.changes.clone()).collect();
        let scenarios = self.play.load(&changes)?;
        let plan = ComparePlan::new(&scenarios, &proposals, self.vs_quirks)?;
        let precision = Precision::new(&self.stop.precision, &scenarios)?;
        let mut sources =
            Sources::of(scenarios.iter().map(Scenario::baseline).chain(plan.variants()));
        sources.warnings.extend(plan.idle_variants(self.ai.fixed_ai));
        let session = Session::open(console, &self.play, &scenarios, sources)?;
        let mut results = session.results();
        plan.play(session.runner(), &precision, self.ai.fixed_ai, &mut results);
        let alike: Vec<_> = results.variants_played_alike().collect();
        if !alike.is_empty() && !self.vs_quirks {
            // It depends on the dice, so it is not for `--strict` to judge.
            console.note(format_args!(
                "warning: `{}` changed no duel: no fielded unit uses the change, or it acts too rarely to have come up",
                alike.join("`, `")
            ));
        }
        session.finish(results)
    }

    fn proposals(&self) -> Result<Vec<Proposal>> {
        let mut proposals = Vec::new();
        for text in &self.vs {
            proposals.push(Proposal::setting(Override::parse(text, "--vs")?));
        }
        let mut from_file = |option: &str, name: String, changes: Changes| {
            let mut proposal = Proposal::new(&name, changes);
            proposal.replay = Some(vec![option.to_owned(), name]);
            proposals.push(proposal);
        };
        for path in globs::expand(&self.vs_mod)? {
            from_file("--vs-mod", portable(&path), Changes::default().with_mods([path]));
        }
        for path in globs::expand(&self.vs_data)? {
            from_file("--vs-data", portable(&path), Changes::default().with_data([path]));
        }
        Ok(proposals)
    }
}
