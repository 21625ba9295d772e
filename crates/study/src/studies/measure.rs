//! The `SCENARIO:LANCE.METRIC` of a goal or a precision.

use lancesim_input::suggest::either;
use lancesim_input::{Diagnostic, Result, Scenario};
use lancesim_rules::Matchup;
use lancesim_sim::tally::{Detail, Level, Metric, MetricKind, Row, Tally};
use lancesim_sim::{Arena, ExtraKind};

/// A metric of one lance, or of the whole duel, in one scenario.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Measure {
    /// An index into the study's scenarios.
    pub(super) scenario: usize,
    pub(super) lance: Option<String>,
    pub(super) metric: String,
    /// Whether it is a rate or a score.
    pub(super) share: bool,
}

impl Measure {
    /// The first lance's score.
    pub(super) fn score(scenario: usize, matchup: &Matchup) -> Self {
        let lance = matchup.lances.first().map(|lance| lance.name.clone());
        Self { scenario, lance, metric: "score".to_owned(), share: true }
    }

    /// In the scenario that the text names, or else in every one that has such a lance and metric.
    pub(super) fn find(text: &str, scenarios: &[Scenario]) -> Result<Vec<Self>> {
        let within = |index: usize, text: &str| {
            Self::within(index, &scenarios[index].baseline().matchup, text.trim())
        };
        let names = || scenarios.iter().map(Scenario::name);
        if let Some((index, rest)) = after_name(text.trim(), names(), ':') {
            return Ok(vec![within(index, rest)?]);
        }
        let attempts: Vec<_> = (0..scenarios.len()).map(|index| within(index, text)).collect();
        if attempts.iter().any(Result::is_ok) {
            return Ok(attempts.into_iter().flatten().collect());
        }
        match text.split_once(':') {
            Some((name, _)) => Err(Diagnostic::error(format!("no scenario is called `{name}`"))
                .help(format!("name {}", either(names())))),
            None => attempts.into_iter().collect(),
        }
    }

    fn within(scenario: usize, matchup: &Matchup, text: &str) -> Result<Self> {
        let lances = || matchup.lances.iter().map(|lance| lance.name.as_str());
        let mut extras = Arena::extra_metrics_of(matchup);
        extras.retain(|extra| extra.kind != ExtraKind::Base);
        let names = || {
            let built_in = Metric::built_in().map(|metric| metric.name().to_owned());
            built_in.chain(extras.iter().map(|extra| extra.name.clone()))
        };
        let is_metric = |text: &str| names().any(|name| name.eq_ignore_ascii_case(text));
        let (lance, name) = match (after_name(text, lances(), '.'), text.split_once('.')) {
            _ if is_metric(text) => (None, text),
            (Some((lance, name)), _) => (Some(lance), name),
            (None, Some(("*", name))) => (None, name),
            (None, Some(_)) if matchup.population.is_some() => (None, text),
            (None, Some((lance, _))) if !is_metric(lance) => {
                return Err(Diagnostic::error(format!("no lance is called `{lance}`"))
                    .help(format!("name {}, or `*` for all together", either(lances()))));
            }
            (None, _) => (None, text),
        };
        let extra = extras.iter().find(|e| e.name.eq_ignore_ascii_case(name) && e.lance == lance);
        let level = if lance.is_some() { Level::Lance } else { Level::Duel };
        let (metric, share) = match (Metric::named(name), extra) {
            (_, Some(extra)) => {
                (extra.name.clone(), matches!(extra.kind, ExtraKind::Rate | ExtraKind::Share(_)))
            }
            (Some(metric), _) if metric.levels().contains(&level) => {
                (metric.name().to_owned(), metric.kind() == MetricKind::Rate)
            }
            (Some(metric), _) if metric.levels() == [Level::Unit] => {
                return Err(Diagnostic::error(format!("only a unit has a `{metric}`"))
                    .help("name a metric of a lance, such as `deaths`"));
            }
            _ if is_metric(name) => {
                let owner = extras.iter().find(|extra| extra.name.eq_ignore_ascii_case(name));
                let owner = owner.map_or(lance.is_none().then_some(0), |extra| extra.lance);
                let owner = owner.map_or("*", |lance| &matchup.lances[lance].name);
                let asked = if lance.is_some() { "that lance" } else { "the whole duel" };
                return Err(Diagnostic::error(format!("{asked} has no `{name}`"))
                    .help(format!("write `{owner}.{name}`")));
            }
            _ => {
                return Err(Diagnostic::error(format!("no metric is called `{name}`"))
                    .suggest(name, names())
                    .help("`lancesim list metrics` names them"));
            }
        };
        let lance = lance.map(|lance| matchup.lances[lance].name.clone());
        Ok(Self { scenario, lance, metric, share })
    }

    pub(super) fn row<'a>(&self, tally: &'a Tally) -> Option<&'a Row> {
        tally.row(self.lance.as_deref())
    }

    /// The least that a tally must keep to have this metric.
    pub(super) fn detail(&self) -> Detail {
        if Metric::SUMMARY.contains(&self.metric.as_str()) {
            Detail::Summary
        } else {
            Detail::Lances
        }
    }

    /// As it could be typed.
    pub(super) fn label(&self, scenarios: &[Scenario]) -> String {
        let name = match &self.lance {
            Some(lance) => format!("{lance}.{}", self.metric),
            None if scenarios[self.scenario].baseline().matchup.population.is_some() => {
                self.metric.clone()
            }
            None => format!("*.{}", self.metric),
        };
        if scenarios.len() > 1 {
            format!("{}:{name}", scenarios[self.scenario].name())
        } else {
            name
        }
    }
}

/// The longest name that the text begins with, and what follows it and the separator. A name may
/// hold the separator itself.
fn after_name<'a, 'n>(
    text: &'a str,
    names: impl Iterator<Item = &'n str>,
    separator: char,
) -> Option<(usize, &'a str)> {
    let names: Vec<_> = names.map(str::to_lowercase).collect();
    text.rmatch_indices(separator).find_map(|(at, _)| {
        let typed = text[..at].to_lowercase();
        Some((names.iter().position(|name| *name == typed)?, &text[at + 1..]))
    })
}

/// Says which option a fault was in.
pub(super) fn in_option(option: &str, text: &str) -> impl Fn(Diagnostic) -> Diagnostic {
    move |error| {
        let named = Diagnostic::error(format!("{option} {text}: {}", error.message()));
        error.help_lines().iter().fold(named, Diagnostic::help)
    }
}
