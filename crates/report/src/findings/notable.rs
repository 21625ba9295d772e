//! Duels that are worth replaying.

use lancesim_sim::tally::{Metric, MetricKind, Tally};
use lancesim_study::{Case, Estimates, Results};

use super::metric_words::{in_words, is_of_population};
use crate::document::Block;
use crate::words::{command_line, counted, grouped};

/// An event is rare if it happens less often than this in a duel.
const RARE: f64 = 0.05;

/// How to replay the shortest, a typical one and the longest, then the first of each rare event.
pub(super) fn notable(results: &Results, case: &Case) -> Option<Block> {
    let duels = by_length(&case.tally).into_iter().flatten().chain(rare_events(&case.tally));
    let commands = duels.map(|(duel, why)| {
        let command = command_line("replay", &results.replay_arguments(case, duel)?);
        Some((format!("Duel {duel}: {why}"), command))
    });
    commands.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty()).map(Block::Commands)
}

/// A typical duel is the first of median length.
fn by_length(tally: &Tally) -> Option<Vec<(u64, String)>> {
    let seen = || (1..).zip(tally.lengths()).filter(|(_, length)| length.duels > 0);
    let mut so_far = 0;
    let median = seen().find(|(_, length)| {
        so_far += u128::from(length.duels);
        2 * so_far >= tally.duels().into()
    })?;
    let duels = [
        ("the shortest", seen().next()?),
        ("a typical one", median),
        ("the longest", seen().last()?),
    ];
    let duels = duels.into_iter().map(|(what, (rounds, length))| {
        Some((length.first_duel?, format!("{what}, {}", counted(rounds, "round"))))
    });
    duels.collect()
}

/// The rarest first.
fn rare_events(tally: &Tally) -> Vec<(u64, String)> {
    let Some(whole) = tally.whole() else { return Vec::new() };
    let has_parts = |name: &str| {
        let mut names = whole.cells().iter().map(|cell| cell.metric().name());
        names.any(|other| other.strip_prefix(name).is_some_and(|part| part.starts_with('.')))
    };
    // A total, its rate and its ratio would each name the same duel as one of its parts.
    let mut rare: Vec<_> = (whole.estimates())
        .filter(|(metric, estimate)| {
            let is_event = metric.kind() == MetricKind::Mean
                || metric.name().contains('.')
                || !metric.is_built_in();
            is_event
                && !is_of_population(metric.name())
                && estimate.value < RARE
                && !has_parts(metric.name())
        })
        .filter_map(|(metric, estimate)| {
            Some((metric, estimate.value, tally.first_duel(metric.name())?))
        })
        .collect();
    rare.sort_by(|a, b| a.1.total_cmp(&b.1));
    let first = |(metric, per_duel, duel): (&Metric, f64, _)| {
        let one_in = grouped(per_duel.recip().round() as u64);
        let words = in_words(metric.name());
        let event = match words.strip_prefix("duels ") {
            Some(which) => which.to_owned(),
            None => format!("with {}", words.trim_end_matches(" per duel")),
        };
        (duel, format!("the first {event}, 1 in {one_in} duels"))
    };
    rare.into_iter().map(first).collect()
}
