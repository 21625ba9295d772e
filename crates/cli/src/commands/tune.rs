//! `lancesim tune`.

use std::collections::BTreeSet;

use lancesim_input::mod_json::{self, Export, ExportedFile};
use lancesim_input::{Changes, Diagnostic, Override, Scenario};
use lancesim_study::{Findings, Results, Runner, TunePlan, narrow_bouts, varied_files};
use similar::{DiffTag, TextDiff};

use super::export::copies;
use crate::console::Console;
use crate::failure::{Failure, Result};
use crate::options::{FixedAiOption, PlayOptions, hidden};
use crate::session;

/// Find the values that give the balance you want
///
/// Searches the ranges, confirms the answer on fresh dice, and writes it into a copy of each
/// mod.json. The exit status is 3 if a goal is missed.
#[derive(Debug, clap::Args)]
#[command(
    mut_arg("duels", |arg| arg.help(
        "Duels for each of the best candidates; up to 16 times this after a near miss [default: the scenario's]"
    )),
    mut_arg("shard", hidden),
    after_help = "\
Examples:
  lancesim tune scenario.toml --vary SizeMatters.TonnageDivisor=5..40 --goal Lights.score=0.5
  lancesim tune pack.toml --vary SizeMatters.TonnageDivisor=5..40 --goal light_vs_assault.score=0.5
  lancesim tune scenarios/*.toml --mod mod.json --vary CBTBE.Heat.shift=0..30 --goal \"*.shutdowns=0.5x\""
)]
pub(crate) struct Args {
    /// A key with the values to search: LOW..HIGH, LOW..HIGH:STEP or a,b,c. Up to six
    #[arg(long, required = true, value_name = "KEY=LOW..HIGH")]
    vary: Vec<String>,
    /// What to reach: a value, a band LOW..HIGH, or 0.5x for half the baseline. The lance * is all
    /// of them together. @veteran or @game counts only the duels of that style. Repeat for several
    #[arg(long, required = true, value_name = "[SCENARIO:]LANCE.METRIC[@STYLE]=VALUE")]
    goal: Vec<String>,
    #[command(flatten)]
    ai: FixedAiOption,
    #[command(flatten)]
    play: PlayOptions,
}

impl Args {
    pub(crate) fn execute(self, console: &Console) -> Result {
        if self.play.shard.is_some() {
            return Err(Failure::bad_input(
                "`tune` cannot be split with --shard, as each step depends on the last",
            ));
        }
        let mut scenarios = self.play.load(&varied_files(&self.vary))?;
        narrow_bouts(&mut scenarios, &self.goal)?;
        let mut plan = TunePlan::new(&scenarios, &self.vary, &self.goal, self.ai.fixed_ai)?;
        // Whatever would go wrong with the export is found before the duels.
        let example = export(&scenarios, &plan.example()?)?;
        let names: Vec<_> = copies(&example).into_iter().map(|copy| copy.name).collect();
        plan.sources.warnings.extend(example.warnings);

        let mut met = false;
        let study = |runner: &Runner, results: &mut Results| {
            let answer = plan.play(runner, results);
            let exported = answer.map(|answer| export(&scenarios, &answer)).transpose()?;
            let files = exported.as_ref().map(copies).unwrap_or_default();
            if let Some(Findings::Tune(tuning)) = &mut results.findings {
                tuning.exported = files.iter().map(|file| file.name.clone()).collect();
                tuning.lines = exported
                    .iter()
                    .flat_map(|it| &it.files)
                    .map(|it| (it.path.clone(), changed_lines(it)))
                    .collect();
                met = tuning.is_met();
            }
            Ok(files)
        };
        session::play_and_export(console, &self.play, &scenarios, &plan.sources, &names, study)?;
        if met { Ok(()) } else { Err(Failure::GoalMissed) }
    }
}

/// Copies of the first scenario's `mod.json` files, with its own overrides and the answer.
fn export(scenarios: &[Scenario], answer: &[Override]) -> Result<Export> {
    let of = |scenario: &Scenario| {
        let resolved = scenario.resolve(&Changes::setting(answer.iter().cloned()))?;
        let files = resolved.mod_files();
        // A scenario's other overrides describe the fight, and nobody expects them in a mod.json.
        let is_a_mods = |key: &&str| {
            let owner = key.split('.').next().unwrap_or_default();
            files.iter().any(|file| file.owner().to_string().eq_ignore_ascii_case(owner))
        };
        let earlier = scenario.baseline().overrides.iter().map(|set| set.0.as_str());
        let tuned = answer.iter().map(Override::key).filter(|_| !files.is_empty());
        let keys: Vec<_> = earlier.filter(is_a_mods).chain(tuned).collect();
        let mut export = mod_json::export(files, &resolved.matchup.settings, &keys)?;
        export.files.retain(|file| file.is_named || file.owner.switch().is_none());
        Ok::<_, Failure>(export)
    };
    let mut first = of(&scenarios[0])?;
    for other in &scenarios[1..] {
        let texts = |export: &Export| -> Vec<_> {
            export.files.iter().map(|file| file.text.clone()).collect()
        };
        if texts(&of(other)?) != texts(&first) {
            let (first_name, other) = (scenarios[0].name(), other.name());
            let warning = format!("`{first_name}` and `{other}` give the mods different settings");
            first.warnings.push(
                Diagnostic::warning(warning).help(format!("the export follows `{first_name}`")),
            );
        }
    }
    Ok(first)
}

/// As they were and as they are, each run of them under the line that opens its block.
fn changed_lines(file: &ExportedFile) -> [Vec<String>; 2] {
    let diff = TextDiff::from_lines(&file.original, &file.text);
    let texts = [diff.old_slices(), diff.new_slices()];
    let mut shown = [BTreeSet::new(), BTreeSet::new()];
    for change in diff.ops().iter().filter(|it| it.tag() != DiffTag::Equal) {
        for ((lines, range), shown) in
            texts.iter().zip([change.old_range(), change.new_range()]).zip(&mut shown)
        {
            let indent = |line: &str| line.len() - line.trim_start().len();
            let depth = lines.get(range.start).map_or(0, |line| indent(line));
            let opens = |line: &&str| indent(line) < depth && line.contains('"');
            shown.extend(lines[..range.start].iter().rposition(opens).into_iter().chain(range));
        }
    }
    [0, 1].map(|side| {
        shown[side].iter().map(|&line| texts[side][line].trim_end().replace('\t', "  ")).collect()
    })
}
