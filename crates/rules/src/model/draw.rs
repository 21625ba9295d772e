//! Picks a roster so that every one that fits is equally likely.

use std::collections::BTreeMap;

use crate::Tons;

/// Totals are counted in whole hundredths of a ton, so that they compare exactly.
type Weight = i64;

/// Bounds the work of counting rosters. Stock mechs in 128 slots need about half of it.
const MOST_TOTALS: usize = 4_000_000;

/// A member that a slot can hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    /// An index into [`Lance::members`](crate::Lance::members).
    pub member: usize,
    pub tons: Tons,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum DrawError {
    #[error("no unit fits")]
    NoCandidate,
    #[error(
        "no roster has that total tonnage; the units that fit add up to between {lightest} and {heaviest} tons"
    )]
    NoRoster { lightest: Tons, heaviest: Tons },
    #[error(
        "the units that fit add up to too many different totals; draw fewer, or leave out total_tons"
    )]
    TooManyTotals,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Draw {
    slots: Vec<Slot>,
}

#[derive(Clone, Debug, PartialEq)]
struct Slot {
    members_by_weight: BTreeMap<Weight, Vec<usize>>,
    /// For each weight of the roster up to and including this slot, the ways to finish it.
    completions: BTreeMap<Weight, f64>,
}

impl Slot {
    /// Each weight that this slot can take after `so_far`, with the rosters that follow from it.
    fn options(&self, so_far: Weight) -> impl Iterator<Item = (Weight, &[usize], f64)> {
        self.members_by_weight.iter().filter_map(move |(&weight, members)| {
            let completions =
                self.completions.get(&(so_far + weight)).filter(|&&ways| ways > 0.0)?;
            Some((weight, members.as_slice(), members.len() as f64 * completions))
        })
    }
}

fn weight(tons: Tons) -> Weight {
    (tons.0 * 100.0).round() as Weight
}

impl Draw {
    /// One unit from each slot's candidates, within a total tonnage if one is given.
    pub fn new(candidates: &[Vec<Candidate>], total: Option<[Tons; 2]>) -> Result<Self, DrawError> {
        if candidates.is_empty() || candidates.iter().any(Vec::is_empty) {
            return Err(DrawError::NoCandidate);
        }
        let mut slots = reachable_totals(candidates, total.is_some())?;
        let [low, high] = total.map_or([0, 0], |range| range.map(weight));
        let finished = &mut slots[candidates.len() - 1].completions;
        let tons = |total: Option<&Weight>| Tons(total.map_or(0.0, |&total| total as f64 / 100.0));
        let (lightest, heaviest) = (tons(finished.keys().next()), tons(finished.keys().last()));
        for (total, ways) in &mut *finished {
            *ways = f64::from((low..=high).contains(total));
        }
        if finished.values().all(|&ways| ways == 0.0) {
            return Err(DrawError::NoRoster { lightest, heaviest });
        }
        for index in (1..slots.len()).rev() {
            let (earlier, later) = slots.split_at_mut(index);
            // Only ratios matter, and plain counts would overflow for a large lance.
            let scale = candidates[index].len() as f64;
            for (&total, ways) in &mut earlier[index - 1].completions {
                *ways = later[0].options(total).map(|option| option.2).sum::<f64>() / scale;
            }
        }
        Ok(Self { slots })
    }

    pub fn size(&self) -> usize {
        self.slots.len()
    }

    /// The members of one roster, from numbers that are uniform in `0..1`.
    pub fn pick(&self, mut uniform: impl FnMut() -> f64) -> impl Iterator<Item = usize> {
        let mut so_far = 0;
        self.slots.iter().map(move |slot| {
            let mut left = uniform() * slot.options(so_far).map(|option| option.2).sum::<f64>();
            let mut chosen = (0, [].as_slice());
            for (weight, members, ways) in slot.options(so_far) {
                chosen = (weight, members);
                left -= ways;
                if left < 0.0 {
                    break;
                }
            }
            let (weight, members) = chosen;
            so_far += weight;
            members[(uniform() * members.len() as f64) as usize]
        })
    }
}

fn reachable_totals(candidates: &[Vec<Candidate>], weighed: bool) -> Result<Vec<Slot>, DrawError> {
    let mut slots: Vec<Slot> = Vec::new();
    let mut work = 0;
    for candidates in candidates {
        let mut members_by_weight = BTreeMap::<_, Vec<_>>::new();
        for candidate in candidates {
            let weight = if weighed { weight(candidate.tons) } else { 0 };
            members_by_weight.entry(weight).or_default().push(candidate.member);
        }
        let before =
            slots.last().map_or(vec![0], |slot| slot.completions.keys().copied().collect());
        work += before.len() * members_by_weight.len();
        if work > MOST_TOTALS {
            return Err(DrawError::TooManyTotals);
        }
        let totals = before
            .iter()
            .flat_map(|total| members_by_weight.keys().map(move |weight| total + weight));
        let completions = totals.map(|total| (total, 0.0)).collect();
        slots.push(Slot { members_by_weight, completions });
    }
    Ok(slots)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs(total: [f64; 2]) -> Result<Draw, DrawError> {
        let slot = [20.0, 20.0, 50.0, 80.0].into_iter().enumerate();
        let slot: Vec<_> =
            slot.map(|(member, tons)| Candidate { member, tons: Tons(tons) }).collect();
        Draw::new(&[slot.clone(), slot], Some(total.map(Tons)))
    }

    #[test]
    fn every_roster_within_the_total_is_equally_likely() {
        let draw = pairs([100.0, 100.0]).unwrap();
        let mut seen = BTreeMap::new();
        // An even grid over the four numbers that a pick uses.
        for point in 0..10_000 {
            let mut digits = [1, 10, 100, 1000]
                .into_iter()
                .map(|place| f64::from(point / place % 10) / 10.0 + 0.05);
            *seen.entry(draw.pick(|| digits.next().unwrap()).collect::<Vec<_>>()).or_insert(0) += 1;
        }
        let expected =
            [[0, 3], [1, 3], [2, 2], [3, 0], [3, 1]].map(|roster| (roster.to_vec(), 2_000));
        assert_eq!(seen, BTreeMap::from(expected));
    }

    #[test]
    fn a_total_that_nothing_fits_says_what_would() {
        let error = DrawError::NoRoster { lightest: Tons(40.0), heaviest: Tons(160.0) };
        assert_eq!(pairs([75.0, 95.0]), Err(error));
    }
}
