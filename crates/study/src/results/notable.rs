//! Duels that are worth replaying.

use lancesim_sim::tally::{Metric, MetricKind, Tally};

use crate::Estimates;

/// An event is rare if it happens less often than this in a duel.
const RARE: f64 = 0.05;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NotableDuel {
    pub duel: u64,
    pub why: Notable,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Notable {
    Shortest {
        rounds: usize,
    },
    /// The first of median length.
    Typical {
        rounds: usize,
    },
    Longest {
        rounds: usize,
    },
    /// The first with a rare event, which happens this often in a duel.
    First {
        metric: String,
        per_duel: f64,
    },
}

/// The shortest, a typical one and the longest, then the first of each rare event, rarest first.
pub fn notable_duels(tally: &Tally) -> Vec<NotableDuel> {
    let mut notable = by_length(tally).unwrap_or_default();
    notable.extend(rare_events(tally));
    notable
}

fn by_length(tally: &Tally) -> Option<Vec<NotableDuel>> {
    let seen = || (1..).zip(tally.lengths()).filter(|(_, length)| length.duels > 0);
    let mut so_far = 0;
    let median = seen().find(|(_, length)| {
        so_far += u128::from(length.duels);
        2 * so_far >= tally.duels().into()
    })?;
    let (shortest, longest) = (seen().next()?, seen().last()?);
    Some(vec![
        NotableDuel { duel: shortest.1.first_duel?, why: Notable::Shortest { rounds: shortest.0 } },
        NotableDuel { duel: median.1.first_duel?, why: Notable::Typical { rounds: median.0 } },
        NotableDuel { duel: longest.1.first_duel?, why: Notable::Longest { rounds: longest.0 } },
    ])
}

fn rare_events(tally: &Tally) -> Vec<NotableDuel> {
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
            is_event && estimate.value < RARE && !has_parts(metric.name())
        })
        .filter_map(|(metric, estimate)| {
            Some((metric, estimate.value, tally.first_duel(metric.name())?))
        })
        .collect();
    rare.sort_by(|a, b| a.1.total_cmp(&b.1));
    let first = |(metric, per_duel, duel): (&Metric, _, _)| NotableDuel {
        duel,
        why: Notable::First { metric: metric.to_string(), per_duel },
    };
    rare.into_iter().map(first).collect()
}
