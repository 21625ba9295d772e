//! Metrics as a reader meets them.

use lancesim_sim::tally::{Metric, Row, Tally};
use lancesim_study::{DifferenceRow, Estimates, Results};

use crate::figure::{Figure, Scale};

/// An event that balance is argued about.
pub(super) struct Mishap {
    /// The metrics of its mean and of its rate.
    pub mean: &'static str,
    pub rate: &'static str,
    pub title: &'static str,
    pub one: &'static str,
}

pub(super) const MISHAPS: [Mishap; 3] = [
    Mishap { mean: "shutdowns", rate: "shutdown_rate", title: "Shutdowns", one: "a shutdown" },
    Mishap {
        mean: "ammo_explosions",
        rate: "ammo_explosion_rate",
        title: "Ammo explosions",
        one: "an ammo explosion",
    },
    Mishap { mean: "knockdowns", rate: "knockdown_rate", title: "Knockdowns", one: "a knockdown" },
];

pub(super) const WHAT_A_SCORE_IS: &str =
    "A score is the share of duels won, with a draw as half a win.";
pub(super) const WHAT_BRACKETS_ARE: &str = "Brackets hold 95 % intervals.";

pub(super) fn figure(row: &Row, metric: &str) -> Option<Figure> {
    Some(Figure::new(row.estimate(metric)?, Scale::of(row.cell(metric)?.metric())))
}

/// What encounters and powers add, for the whole duel and each lance.
pub(super) fn extras(tally: &Tally) -> impl Iterator<Item = (&Row, &Metric, Figure)> {
    tally.rows().iter().flat_map(|row| {
        let extras = row.estimates().filter(|(metric, _)| !metric.is_built_in());
        extras
            .map(move |(metric, estimate)| (row, metric, Figure::new(estimate, Scale::of(metric))))
    })
}

/// The scale of a metric that is known only by its name.
pub(super) fn scale(results: &Results, name: &str) -> Scale {
    let tallied =
        || results.cases.iter().flat_map(|case| case.tally.rows()).find_map(|row| row.cell(name));
    Metric::named(name)
        .or_else(|| Some(tallied()?.metric().clone()))
        .map_or(Scale::Plain, |metric| Scale::of(&metric))
}

pub(super) fn difference(results: &Results, row: &DifferenceRow) -> Figure {
    Figure::difference(row.difference, scale(results, &row.metric))
}

/// A metric's name as a file's.
pub(super) fn slug(metric: &str) -> String {
    metric.replace('_', "-")
}
