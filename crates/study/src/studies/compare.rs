//! `compare`: variants against their baseline, on the same dice.

use std::collections::{BTreeMap, HashSet};

use lancesim_input::{Changes, Diagnostic, Override, Resolved, Result, Scenario};
use lancesim_rules::settings::{Key, Owner, Value};

use super::baseline::{Baseline, fingerprint, fullest, has_own_warning, set_options, unused};
use super::contrast::contrasts;
use super::precision::StopGroup;
use crate::{BASELINE, Case, Change, Comparison, Findings, Precision, Results, Runner, Sources};

/// A variant before it is laid over a scenario.
#[derive(Clone, Debug)]
pub struct Proposal {
    pub name: String,
    pub changes: Changes,
    /// What `replay` needs to show its duels, if it can.
    replay: Option<Vec<String>>,
    /// One of many that are tried to see which matter, so that it is no slip if it changes nothing.
    is_survey: bool,
}

impl Proposal {
    /// `replay` is the option that gives its changes, which takes its name.
    pub fn new(replay: &str, name: String, changes: Changes) -> Self {
        let replay = Some(vec![replay.to_owned(), name.clone()]);
        Self { name, changes, replay, is_survey: false }
    }

    /// Named for the key and its value.
    pub fn setting(set: Override) -> Self {
        let (name, replay) = (set.to_string(), set_options(std::slice::from_ref(&set)));
        Self { name, changes: Changes::setting([set]), replay, is_survey: false }
    }

    /// Each quirk flipped alone.
    fn quirks(scenario: &Scenario) -> Result<Vec<Self>> {
        let settings = &scenario.baseline().matchup.settings;
        let flipped = |key: &Key| {
            let value = (key.get(settings) == Value::Bool(false)).to_string();
            let set = Override::new(key.name(), &value, "--vs-quirks")?;
            Ok(Self { is_survey: true, ..Self::setting(set) })
        };
        Key::all().filter(|key| key.owner() == Owner::Quirks).map(flipped).collect()
    }
}

/// Checked variants, ready to play.
pub struct ComparePlan<'a> {
    scenarios: &'a [Scenario],
    /// For each scenario.
    variants: Vec<Vec<(Proposal, Resolved)>>,
}

impl<'a> ComparePlan<'a> {
    /// Each scenario gets its own variants, then the proposals, then each quirk flipped if asked.
    pub fn new(scenarios: &'a [Scenario], proposals: &[Proposal], quirks: bool) -> Result<Self> {
        let variants = scenarios.iter().map(|scenario| variants(scenario, proposals, quirks));
        Ok(Self { scenarios, variants: variants.collect::<Result<_>>()? })
    }

    pub fn variants(&self) -> impl Iterator<Item = &Resolved> {
        self.variants.iter().flatten().map(|variant| &variant.1)
    }

    pub fn sources(&self, fixed_ai: bool) -> Sources {
        let mut sources = Sources::of_baselines(self.scenarios);
        self.variants().for_each(|variant| sources.add(variant));
        sources.warnings.extend(self.idle_variants(fixed_ai));
        sources
    }

    /// A warning for each variant that has the baseline's rules in every scenario.
    fn idle_variants(&self, fixed_ai: bool) -> Vec<Diagnostic> {
        let mut warnings = BTreeMap::new();
        for (scenario, variants) in self.scenarios.iter().zip(&self.variants) {
            let baseline = scenario.baseline();
            let rules = fingerprint(scenario, &baseline.matchup, fixed_ai);
            for (proposal, resolved) in variants.iter().filter(|variant| !variant.0.is_survey) {
                let name = format!("the variant `{}`", proposal.name);
                let warning = if has_own_warning(scenario, &resolved.warnings)
                    || fingerprint(scenario, &resolved.matchup, fixed_ai) != rules
                {
                    warnings.insert(name, None);
                    continue;
                } else if proposal.changes.data.is_empty()
                    && baseline.differences(resolved).is_empty()
                {
                    Diagnostic::warning(format!(
                        "{name} changes nothing: the baseline has the same values"
                    ))
                } else {
                    unused(&name, fixed_ai)
                };
                warnings.entry(name).or_insert(Some(warning));
            }
        }
        warnings.into_values().flatten().collect()
    }

    /// Fills in the cases and findings. The results' scenarios give the seeds and duels.
    pub fn play(
        &self,
        runner: &Runner,
        precision: &Precision,
        fixed_ai: bool,
        results: &mut Results,
    ) {
        let most = self.variants.iter().map(Vec::len).max().unwrap_or(0);
        let detail = fullest(&results.scenarios, 1 + most);
        let baselines = Baseline::all(self.scenarios, &results.scenarios, fixed_ai, detail);
        let mut groups = Vec::new();
        for (index, baseline) in baselines.iter().enumerate() {
            let mut requests = vec![baseline.request()];
            results.cases.push(Case::baseline(baseline.setup, Default::default()));
            for (Proposal { name, replay, .. }, resolved) in &self.variants[index] {
                requests.push(baseline.paired(baseline.variant(name, || resolved.matchup.clone())));
                let changes = self.scenarios[index].baseline().differences(resolved);
                results.cases.push(Case {
                    ruleset: resolved.matchup.settings.ruleset,
                    changes: changes.into_iter().map(Change::from).collect(),
                    replay: baseline.replay(replay.clone()),
                    ..Case::variant(baseline.setup, name, Default::default())
                });
            }
            groups.push(StopGroup { scenario: index, requests });
        }
        let (tallies, stop) = precision.play(runner, groups);
        results.cases.iter_mut().zip(tallies).for_each(|(case, tally)| case.tally = tally);
        let contrasts = contrasts(&results.cases);
        results.findings = Some(Findings::Compare(Comparison { fixed_ai, contrasts }));
        results.stop = stop;
    }
}

fn variants(
    scenario: &Scenario,
    proposals: &[Proposal],
    quirks: bool,
) -> Result<Vec<(Proposal, Resolved)>> {
    let own = scenario.variants().iter();
    let own = own.map(|it| Proposal::new("--variant", it.name.clone(), it.changes.clone()));
    let quirks = if quirks { Proposal::quirks(scenario)? } else { Vec::new() };
    let all: Vec<_> = own.chain(proposals.iter().cloned()).chain(quirks).collect();
    if all.is_empty() {
        let message = format!("`{}` has nothing to compare with", scenario.name());
        let help = "add --vs KEY=VALUE, --vs-mod, --vs-data or --vs-quirks, or a [[variant]]";
        return Err(Diagnostic::error(message).help(help));
    }
    let most = Scenario::MOST_VARIANTS;
    if all.len() > most {
        let message = format!("there are {} variants, and the most is {most}", all.len());
        return Err(Diagnostic::error(message).help("`lancesim sweep` plays larger grids"));
    }
    // Two files can both be called mod.json.
    let mut taken = HashSet::from([BASELINE.to_owned()]);
    let resolve = |mut proposal: Proposal| {
        let (wanted, mut count) = (proposal.name.clone(), 1);
        while !taken.insert(proposal.name.clone()) {
            count += 1;
            proposal.name = format!("{wanted} ({count})");
        }
        scenario.resolve(&proposal.changes).map(|resolved| (proposal, resolved))
    };
    all.into_iter().map(resolve).collect()
}
