//! The keys of `--vary`, checked against the scenarios. A point is an index into each one's values.

use std::collections::BTreeSet;
use std::path::Path;

use lancesim_input::{Changes, Diagnostic, Override, Result, Scenario, Warnings};
use lancesim_rules::Matchup;
use lancesim_rules::settings::Kind;
use lancesim_sim::tally::Tally;

use super::baseline::{Baseline, fingerprint, has_own_warning, set_options, unused};
use super::measure::in_option;
use super::separators::stray_separator;
use super::values::Values;
use crate::{Axis, Case, Change, Request, Sources};

const OPTION: &str = "--vary";
/// An axis with more values is a range, and its ends stand for the rest.
const CHECKED_ONE_BY_ONE: usize = 50;

/// The values of `--vary` that come from a `mod.json`, which has a say in the default ruleset.
/// A mistake is left for the study's plan to report.
pub fn varied_files(options: &[String]) -> Vec<Changes> {
    let files = |text: &String| {
        let (key, values) = text.split_once('=')?;
        let Ok(Values::List(values)) = Values::parse(values) else { return None };
        let files = values.iter().filter(|value| value.starts_with('@'));
        Some(Changes::setting(files.filter_map(|file| Override::new(key, file, OPTION).ok())))
    };
    options.iter().filter_map(files).collect()
}

pub(super) struct Varied<'a> {
    pub(super) scenarios: &'a [Scenario],
    /// With the values as results show them.
    pub(super) axes: Vec<Axis>,
    typed: Vec<Vec<String>>,
    /// For each scenario, the value of each key in its baseline.
    pub(super) before: Vec<Vec<String>>,
    /// About how the values were typed.
    warnings: Warnings,
}

impl<'a> Varied<'a> {
    /// `steps` lists the values typed for a key, given whether it takes only whole numbers.
    pub(super) fn new(
        options: &[String],
        scenarios: &'a [Scenario],
        steps: fn(&Values, bool) -> Result<Vec<String>>,
    ) -> Result<Self> {
        let before = vec![Vec::new(); scenarios.len()];
        let mut varied = Self {
            scenarios,
            axes: Vec::new(),
            typed: Vec::new(),
            before,
            warnings: Warnings::default(),
        };
        for text in options {
            varied.add(text, steps).map_err(in_option(OPTION, text))?;
        }
        Ok(varied)
    }

    fn add(&mut self, text: &str, steps: fn(&Values, bool) -> Result<Vec<String>>) -> Result<()> {
        let (key, values) = text.split_once('=').ok_or_else(|| {
            Diagnostic::error("there is no `=`")
                .help("write KEY=LOW..HIGH, KEY=LOW..HIGH:STEP or KEY=a,b,c")
        })?;
        let (mut key, mut whole) = (key.trim().to_owned(), false);
        for (scenario, before) in self.scenarios.iter().zip(&mut self.before) {
            let reading = scenario.baseline().key(&key)?;
            whole = matches!(reading.kind, Kind::Integer | Kind::OptionalInteger);
            before.push(reading.value.to_string());
            key = reading.name;
        }
        if self.axes.iter().any(|other| other.key == key) {
            return Err(Diagnostic::error("that key is varied twice")
                .help("give all its values in one list, as in 5,10,20"));
        }
        let values = Values::parse(values)?;
        let typed = steps(&values, whole)?;
        if let Values::List(list) = &values {
            let before = self.before.first().and_then(|before| before.last()?.parse().ok());
            self.warnings.extend(stray_separator(&key, list, whole, before));
        }
        self.axes.push(Axis { key, values: typed.iter().enumerate().map(shown).collect() });
        self.typed.push(typed);
        Ok(())
    }

    /// Tries each key's values alone, to find a mistake before a whole grid is built.
    pub(super) fn check(&self, fixed_ai: bool) -> Result<Sources> {
        let mut sources = Sources::of_baselines(self.scenarios);
        sources.warnings.extend(self.warnings.iter().cloned());
        for (key, axis) in self.axes.iter().enumerate() {
            let mut is_explained = false;
            for value in self.samples(key).into_iter().map(|index| &self.typed[key][index]) {
                let changes = Changes::setting([Override::new(&axis.key, value, OPTION)?]);
                for scenario in self.scenarios {
                    let resolved = scenario.resolve(&changes)?;
                    is_explained |= has_own_warning(scenario, &resolved.warnings);
                    if value.starts_with('@') {
                        sources.files.extend(resolved.inputs);
                    }
                    sources.add_new(resolved.warnings);
                }
            }
            if axis.values.len() > 1 && !is_explained && !self.changes_a_rule(key, fixed_ai) {
                sources.warnings.push(unused(&format!("varying `{}`", axis.key), fixed_ai));
            }
        }
        Ok(sources)
    }

    /// Which of a key's values are tried before the duels.
    fn samples(&self, key: usize) -> Vec<usize> {
        match self.typed[key].len() {
            count @ ..=CHECKED_ONE_BY_ONE => (0..count).collect(),
            count => vec![0, 1, count / 2, count - 1],
        }
    }

    /// One key can bring another to bear, as a lance's units do a weapon's damage, so it is tried
    /// with each value of the others.
    fn changes_a_rule(&self, key: usize, fixed_ai: bool) -> bool {
        let differs = |other: usize, at: usize, (index, scenario): (usize, &Scenario)| {
            let mut rules = self.samples(key).into_iter().map(|value| {
                let mut point = vec![0; self.axes.len()];
                (point[other], point[key]) = (at, value);
                Some(fingerprint(scenario, &self.matchup(index, &point).ok()?, fixed_ai))
            });
            let first = rules.next().flatten();
            first.is_none() || rules.any(|next| next != first)
        };
        (0..self.axes.len()).any(|other| {
            let places = if other == key { vec![0] } else { self.samples(other) };
            let mut scenarios = self.scenarios.iter().enumerate();
            scenarios.any(|scenario| places.iter().any(|&at| differs(other, at, scenario)))
        })
    }

    /// A key that has a value under which the scenario's units play other styles than in its baseline.
    pub(super) fn key_of_style(&self, scenario: usize) -> Option<&str> {
        let styles = |matchup: &Matchup| -> Vec<BTreeSet<_>> {
            let lances = matchup.lances.iter();
            lances.map(|lance| lance.members.iter().map(|it| it.doctrine.style).collect()).collect()
        };
        let own = styles(&self.scenarios[scenario].baseline().matchup);
        let differs = |key: usize, value: usize| {
            let set = Override::new(&self.axes[key].key, &self.typed[key][value], OPTION);
            set.and_then(|set| self.scenarios[scenario].matchup(&[set]))
                .is_ok_and(|it| styles(&it) != own)
        };
        let mut keys = 0..self.axes.len();
        let key =
            keys.find(|&key| self.samples(key).into_iter().any(|value| differs(key, value)))?;
        Some(&self.axes[key].key)
    }

    pub(super) fn overrides(&self, point: &[usize]) -> Result<Vec<Override>> {
        let set = |(key, &index): (usize, &usize)| {
            Override::new(&self.axes[key].key, &self.typed[key][index], OPTION)
        };
        point.iter().enumerate().map(set).collect()
    }

    pub(super) fn matchup(&self, scenario: usize, point: &[usize]) -> Result<Matchup> {
        self.scenarios[scenario].matchup(&self.overrides(point)?)
    }

    pub(super) fn values(&self, point: &[usize]) -> Vec<String> {
        self.axes.iter().zip(point).map(|(axis, &index)| axis.values[index].clone()).collect()
    }

    /// For a point whose [`matchup`](Self::matchup) is known to be sound.
    pub(super) fn request<'s>(&'s self, baseline: &Baseline<'s>, point: &[usize]) -> Request<'s> {
        let (scenario, name, point) = (baseline.index, self.name(point), point.to_vec());
        baseline.variant(&name, move || self.matchup(scenario, &point).expect("it was checked"))
    }

    pub(super) fn case(&self, baseline: &Baseline, point: &[usize], tally: Tally) -> Case {
        let keys = self.axes.iter().zip(&self.before[baseline.index]).zip(self.values(point));
        let change = |((axis, from), to): ((&Axis, &String), String)| Change {
            key: axis.key.clone(),
            from: from.clone(),
            to,
        };
        Case {
            changes: keys.map(change).collect(),
            replay: baseline.replay(self.overrides(point).ok().and_then(|set| set_options(&set))),
            ..Case::variant(baseline.setup, self.name(point), tally)
        }
    }

    fn name(&self, point: &[usize]) -> String {
        let set = |(axis, value): (&Axis, String)| format!("{}={value}", axis.key);
        self.axes.iter().zip(self.values(point)).map(set).collect::<Vec<_>>().join(", ")
    }
}

/// Results hold no absolute path, so such a file is known by its name and its place in the list.
fn shown((place, value): (usize, &String)) -> String {
    match value.strip_prefix('@').map(Path::new) {
        Some(path) if path.is_absolute() => {
            format!("@{} ({})", path.file_name().unwrap_or_default().display(), place + 1)
        }
        _ => value.clone(),
    }
}
