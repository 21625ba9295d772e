//! What every study does with a scenario: play its baseline, and variants of it.

use lancesim_input::{Diagnostic, Override, Scenario, Severity};
use lancesim_rules::Matchup;
use lancesim_sim::tally::Detail;

use crate::{BASELINE, NamedMatchup, Request, Setup};

/// A scenario's baseline, which makes the requests for itself and for its variants.
pub(super) struct Baseline<'a> {
    /// Of its scenario.
    pub(super) index: usize,
    pub(super) setup: &'a Setup,
    matchup: NamedMatchup<'a>,
    fixed_ai: bool,
    detail: Detail,
}

impl<'a> Baseline<'a> {
    /// One for each scenario. The setups give their seeds and duels.
    pub(super) fn all(
        scenarios: &[Scenario],
        setups: &'a [Setup],
        fixed_ai: bool,
        detail: Detail,
    ) -> Vec<Self> {
        let baseline = |(index, (scenario, setup)): (usize, (&Scenario, &'a Setup))| {
            let matchup =
                NamedMatchup::new(name(setup, BASELINE), scenario.baseline().matchup.clone());
            Self { index, setup, matchup, fixed_ai, detail }
        };
        scenarios.iter().zip(setups).enumerate().map(baseline).collect()
    }

    pub(super) fn request(&self) -> Request<'a> {
        self.request_for(self.matchup.clone())
    }

    /// No other variant of the scenario may have the same name.
    pub(super) fn variant(
        &self,
        variant: &str,
        matchup: impl Fn() -> Matchup + Send + Sync + 'a,
    ) -> Request<'a> {
        let ai = self.fixed_ai.then(|| self.matchup.clone());
        Request { ai, ..self.request_for(NamedMatchup::lazy(name(self.setup, variant), matchup)) }
    }

    /// Has the variant's differences from the baseline taken duel by duel.
    pub(super) fn paired(&self, variant: Request<'a>) -> Request<'a> {
        Request { baseline: Some(self.matchup.clone()), ..variant }
    }

    /// What `replay` needs to show a variant's duels, from the options that make the variant.
    pub(super) fn replay(&self, arguments: Option<Vec<String>>) -> Option<Vec<String>> {
        let fixed_ai = self.fixed_ai.then(|| "--fixed-ai".to_owned());
        Some(arguments?.into_iter().chain(fixed_ai).collect())
    }

    fn request_for(&self, subject: NamedMatchup<'a>) -> Request<'a> {
        Request { detail: self.detail, ..Request::new(subject, self.setup.seed, self.setup.duels) }
    }
}

/// The most that can be kept of this many variants of each scenario.
pub(super) fn fullest(setups: &[Setup], variants: usize) -> Detail {
    let rows = setups.iter().map(Setup::drawn_units).sum::<usize>().saturating_mul(variants);
    if setups.iter().all(|it| rows as u64 <= it.unit_rows) { Detail::Full } else { Detail::Listed }
}

fn name(setup: &Setup, variant: &str) -> String {
    format!("{:?} {variant}", setup.name)
}

/// Equal for two variants of a scenario only if they play the same duels.
pub(super) fn fingerprint(scenario: &Scenario, matchup: &Matchup, fixed_ai: bool) -> u64 {
    lancesim_sim::fingerprint(
        matchup,
        if fixed_ai { &scenario.baseline().matchup } else { matchup },
    )
}

/// The warning for a change whose [`fingerprint`] is the same with it and without.
pub(super) fn unused(change: &str, fixed_ai: bool) -> Diagnostic {
    let or_hidden = if fixed_ai { ", or only the AI would, and --fixed-ai hides it" } else { "" };
    Diagnostic::warning(format!(
        "{change} changes nothing: no fielded unit uses the change{or_hidden}"
    ))
    .help("field a unit that it acts on, or make it larger, since many rules go in steps")
}

/// Whether a variant has a warning of its own, which then tells better why it changes nothing.
pub(super) fn has_own_warning(scenario: &Scenario, warnings: &[Diagnostic]) -> bool {
    let is_own = |warning: &Diagnostic| {
        scenario.baseline().warnings.iter().all(|old| old.message() != warning.message())
    };
    warnings.iter().any(|warning| warning.severity() == Severity::Warning && is_own(warning))
}

/// The `--vs` options that give these overrides. One that reads a file has lost its folder.
pub(super) fn set_options(overrides: &[Override]) -> Option<Vec<String>> {
    let words = overrides.iter().flat_map(|set| ["--vs".to_owned(), set.to_string()]);
    Some(words.collect::<Vec<_>>()).filter(|words| !words.iter().any(|word| word.contains("=@")))
}
