//! Spends a review's duels on the units whose answer is still unclear.

use lancesim_sim::tally::Tally;

use super::peers::SUBJECT;
use crate::estimate::Differences;
use crate::{Request, Runner};

/// All the units together get the duels of this many.
const BUDGET: u64 = 12;
/// The first look is at no more than this share of a unit's duels, and at no fewer than this many.
const FIRST_SHARE: u64 = 16;
const FEWEST: u64 = 100;
/// A difference in score that is known this closely needs no more duels.
const CLOSE_ENOUGH: f64 = 0.005;
/// Stopping on a difference takes this p-value, shared among the units. It is so much less than the
/// verdict's that the repeated looks add next to nothing to the chance of a false alarm.
const CERTAIN: f64 = 0.001;

/// A tally for each request, of `most` duels at most. Each look doubles the duels of the unclear
/// units, the widest intervals first if there are not enough for all.
pub(super) fn play(runner: &Runner, requests: &[Request], most: u64) -> Vec<Tally> {
    let count = requests.len() as u64;
    let mut budget = most.saturating_mul(BUDGET.min(count));
    let first = (budget / 2 / count.max(1)).min(most / FIRST_SHARE).max(FEWEST).min(most);
    let mut tallies = vec![Tally::default(); requests.len()];
    let mut next = Vec::from_iter((0..requests.len()).map(|unit| (unit, first)));
    while !next.is_empty() && !runner.interrupted() {
        let more = |&(unit, duels): &(usize, u64)| {
            let start = tallies[unit].duels() + 1;
            Request { duels: start..start + duels, ..requests[unit].clone() }
        };
        let answers = runner.play(&Vec::from_iter(next.iter().map(more)));
        for (&(unit, duels), answer) in next.iter().zip(&answers) {
            tallies[unit].merge(answer);
            budget = budget.saturating_sub(duels);
        }
        let unclear = tallies.iter().enumerate().filter(|(_, tally)| tally.duels() < most);
        let mut unclear =
            Vec::from_iter(unclear.filter_map(|(unit, it)| Some((unit, doubt(it, count)?))));
        unclear.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut left = budget;
        next = Vec::from_iter(unclear.into_iter().map_while(|(unit, _)| {
            let duels = tallies[unit].duels().min(most - tallies[unit].duels());
            left = left.checked_sub(duels)?;
            Some((unit, duels))
        }));
    }
    tallies
}

/// The margin of the difference in score, unless that is clear.
fn doubt(tally: &Tally, units: u64) -> Option<f64> {
    let difference = tally.lance(SUBJECT)?.difference("score")?;
    let margin = difference.estimate().margin();
    let is_certain =
        difference.p * (units as f64) < CERTAIN && margin < difference.value.abs() / 2.0;
    (margin > CLOSE_ENOUGH && !is_certain).then_some(margin)
}
