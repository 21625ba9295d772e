//! `review`: each unit that a change touches, before and after, among its peers.

mod findings;
mod looks;
mod peers;

use lancesim_input::data::{self, ChangedFile};
use lancesim_input::{Changes, EditedFile, Override, PackChange, Result, Scenario};
use lancesim_rules::{Matchup, Member};
use lancesim_sim::tally::{Detail, Tally};

pub use findings::{Fate, Review, ReviewedEdit, ReviewedFile, ReviewedUnit};

use super::contrast::{adjust, contrast};
use crate::estimate::{Differences, Z, p_value};
use crate::{
    Case, Change, Contrast, DifferenceRow, Estimate, Findings, NamedMatchup, Request, Results,
    Runner, Setup, Sources,
};
use peers::{Peers, SUBJECT};

/// Of one file.
const MOST_EDITS: usize = 12;
/// The table by class plays this many times a unit's duels, since each bout has few of them.
const FOR_THE_CLASSES: u64 = 2;
const METRICS: [&str; 5] = ["score", "deaths", "shutdowns", "ammo_explosions", "knockdowns"];

pub struct ReviewPlan<'a> {
    /// Before and after.
    scenarios: [&'a Scenario; 2],
    change: PackChange,
    peers: Peers,
    pub sources: Sources,
}

impl<'a> ReviewPlan<'a> {
    /// The pack's own fights, and the most duels of one unit.
    pub const SCENARIO: &'static str = "name = \"pack\"\nduels = 16_000\n[population]\n";

    /// The two scenarios are [`Self::SCENARIO`] with the data before and after the `files` changed.
    pub fn new(scenarios: [&'a Scenario; 2], files: &[ChangedFile]) -> Result<Self> {
        let change = PackChange::new(scenarios, files)?;
        let everyone = Changes::setting([Override::new("population.lances", "any", "review")?]);
        let peers = Peers::new(&scenarios[0].resolve(&everyone)?.matchup);
        let files = scenarios.iter().flat_map(|it| it.baseline().inputs.clone()).collect();
        let sources = Sources { files, warnings: change.warnings.clone() };
        Ok(Self { scenarios, change, peers, sources })
    }

    /// Fills in the findings. The results' scenario gives the seed, and the most duels of a unit.
    pub fn play(&self, runner: &Runner, results: &mut Results) {
        let (setup, change) = (&results.scenarios[0], &self.change);
        let mut review = Review {
            files: change.files.iter().map(reviewed).collect(),
            settings: change.settings.iter().cloned().map(Change::from).collect(),
            unmodelled: change.unmodelled.clone(),
            units: self.units(runner, setup),
            classes: change.changes_the_rules.then(|| self.classes(runner, setup)),
            mean: None,
        };
        review.mean = mean(&Vec::from_iter(review.units.iter().filter_map(ReviewedUnit::score)));
        let of_units = review.units.iter_mut().flat_map(|unit| &mut unit.differences);
        let of_classes = review.classes.iter_mut().flat_map(|it| &mut it.differences);
        adjust(of_units.chain(&mut review.mean).chain(of_classes));
        let gain = |unit: &ReviewedUnit| unit.score().map_or(f64::MIN, |it| it.difference.value);
        review.units.sort_by(|a, b| gain(b).total_cmp(&gain(a)));
        results.findings = Some(Findings::Review(Box::new(review)));
    }

    /// Under the baseline's rules, so that each difference is that of the unit's own change.
    fn units(&self, runner: &Runner, setup: &Setup) -> Vec<ReviewedUnit> {
        let pairs =
            self.change.units.iter().filter_map(|[old, new]| old.as_ref().zip(new.as_ref()));
        let requests = pairs.zip(0_u64..).map(|((old, new), number)| {
            let [before, after] = [("before", old), ("after", new)].map(|(when, member)| {
                let name = format!("{} {when}", old.unit.id);
                NamedMatchup::lazy(name, move || self.peers.fight(&old.unit, member))
            });
            // Their mean counts on each unit having dice of its own.
            let alone = Request::new(after, setup.seed.wrapping_add(number << 32), setup.duels);
            Request { baseline: Some(before), detail: Detail::Totals, ..alone }
        });
        let mut tallies = looks::play(runner, &Vec::from_iter(requests), setup.duels).into_iter();
        let unit = |pair: &[Option<Member>; 2]| {
            let (fate, member) = match pair {
                [Some(_), Some(new)] => (Fate::Changed, new),
                [None, Some(new)] => (Fate::Added, new),
                [old, None] => (Fate::Removed, old.as_ref()?),
            };
            let tally = if fate == Fate::Changed { tallies.next()? } else { Tally::default() };
            Some(ReviewedUnit {
                id: member.unit.id.clone(),
                name: member.label.clone(),
                title: member.title(),
                fate,
                unmodelled: data::notes(&member.unit).len(),
                differences: METRICS
                    .iter()
                    .filter_map(|metric| difference(&tally, metric))
                    .collect(),
            })
        };
        self.change.units.iter().filter_map(unit).collect()
    }

    fn classes(&self, runner: &Runner, setup: &Setup) -> Contrast {
        let [before, after] = [(0, "before"), (1, "after")].map(|(side, name)| {
            NamedMatchup::new(name, Matchup::clone(&self.scenarios[side].baseline().matchup))
        });
        let alone = Request::new(after, setup.seed, setup.duels.saturating_mul(FOR_THE_CLASSES));
        let request = Request { baseline: Some(before), detail: Detail::Totals, ..alone };
        let mut found =
            contrast(&Case::variant(setup, "the change", runner.play(&[request]).remove(0)));
        // The two lances are drawn alike, so their scores say nothing.
        found.differences.retain(|row| row.lance.is_none());
        found
    }
}

/// Only the score has a p-value, which is not yet adjusted.
fn difference(tally: &Tally, metric: &str) -> Option<DifferenceRow> {
    let found = tally.lance(SUBJECT)?.difference(metric)?;
    Some(DifferenceRow {
        lance: None,
        unit: None,
        metric: metric.to_owned(),
        duels: tally.duels(),
        baseline: found.baseline,
        difference: found.estimate(),
        p_adjusted: (metric == "score").then_some(found.p),
    })
}

/// Of two rows or more, each with dice of its own.
fn mean(rows: &[&DifferenceRow]) -> Option<DifferenceRow> {
    let mean = |of: fn(&DifferenceRow) -> f64| {
        rows.iter().copied().map(of).sum::<f64>() / rows.len() as f64
    };
    let value = mean(|row| row.difference.value);
    let margin = (mean(|row| row.difference.margin().powi(2)) / rows.len() as f64).sqrt();
    Some(DifferenceRow {
        duels: rows.iter().map(|row| row.duels).sum(),
        baseline: mean(|row| row.baseline),
        difference: Estimate { value, low: value - margin, high: value + margin },
        p_adjusted: Some(p_value(value, margin / Z)),
        ..(*rows.get(1)?).clone()
    })
}

fn reviewed(EditedFile { file, edits }: &EditedFile) -> ReviewedFile {
    let mut kept = Vec::<ReviewedEdit>::new();
    for (edit, effect) in edits {
        if kept.len() < MOST_EDITS || kept.iter().all(|it| it.effect != *effect) {
            kept.push(ReviewedEdit {
                key: edit.key.clone(),
                values: edit.values.clone(),
                effect: *effect,
            });
        }
    }
    ReviewedFile { file: file.clone(), more: edits.len() - kept.len(), edits: kept }
}
