//! `lancesim compare`.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use clap::ValueHint;
use lancesim_input::{Changes, Override};
use lancesim_report::WHY_NOTHING_DIFFERS;
use lancesim_study::{ComparePlan, Findings, Precision, Proposal};

use crate::console::Console;
use crate::failure::Result;
use crate::globs;
use crate::options::{FixedAiOption, PlayOptions, PrecisionOption};
use crate::session::{self, portable};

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
        let sources = plan.sources(self.ai.fixed_ai);
        session::play(console, &self.play, &scenarios, &sources, |runner, results| {
            plan.play(runner, &precision, self.ai.fixed_ai, results);
            let Some(Findings::Compare(found)) = &results.findings else { return };
            let alike = found.contrasts.iter().filter(|it| it.played_alike() && !it.same_rules);
            let alike: Vec<_> = alike.map(|contrast| contrast.variant.as_str()).collect();
            if !alike.is_empty() && !self.vs_quirks && !runner.interrupted() {
                // It depends on the dice, so it is not for `--strict` to judge.
                let names = alike.join("`, `");
                console.note(format!("warning: `{names}` changed no duel: {WHY_NOTHING_DIFFERS}"));
            }
        })
    }

    fn proposals(&self) -> Result<Vec<Proposal>> {
        let mut proposals = Vec::new();
        for text in &self.vs {
            proposals.push(Proposal::setting(Override::parse(text, "--vs")?));
        }
        let (files, in_baseline) =
            (globs::expand(&self.vs_mod)?, globs::expand(&self.play.rules.mods)?);
        for path in &files {
            let changes = Changes { mods: vec![path.clone()], ..Changes::default() };
            let mut proposal = Proposal::new("--vs-mod", portable(path), changes);
            if let Some(pack) = pack_of(path, files.iter().chain(&in_baseline)) {
                proposal.name += &format!(" of {pack}");
            }
            proposals.push(proposal);
        }
        for path in globs::expand(&self.vs_data)? {
            let (name, changes) =
                (portable(&path), Changes { data: vec![path], ..Changes::default() });
            proposals.push(Proposal::new("--vs-data", name, changes));
        }
        Ok(proposals)
    }
}

/// The folder that tells a file from the others that results would give the same name.
fn pack_of<'a>(path: &Path, others: impl Iterator<Item = &'a PathBuf>) -> Option<String> {
    let namesakes =
        Vec::from_iter(others.filter(|it| *it != path && portable(it) == portable(path)));
    let is_own = |(depth, folder): &(usize, &OsStr)| {
        namesakes.iter().all(|it| it.iter().nth_back(*depth) != Some(folder))
    };
    let (_, folder) =
        path.iter().rev().enumerate().find(is_own).filter(|_| !namesakes.is_empty())?;
    Some(folder.display().to_string())
}
