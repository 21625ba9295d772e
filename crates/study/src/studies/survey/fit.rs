//! What each unit adds to its lance's score, by least squares over duels of mixed lances.
//!
//! A duel's score, less a half, is taken as the sum of one lance's ratings less the other's. The
//! fit needs only who met whom and each unit's total, so it works from tallies that were merged.

use crate::Estimate;
use crate::estimate::Z;
use crate::studies::solve::{dot, solve};

/// Too faint to move a rating. It settles that the ratings' mean is 0, which no duel can tell.
const RIDGE: f64 = 1e-6;

/// The units of both lances, by number.
pub(super) type Meeting = [[u32; lancesim_rules::LANCE_SIZE]; 2];

/// `surplus` is for each unit the sum of its lance's score less a half, and `squares` the sum over
/// duels of the square of that. A unit has no rating until there are more duels than units to spare.
pub(super) fn ratings(
    meetings: &[Meeting],
    surplus: &[f64],
    squares: f64,
) -> Vec<Option<Estimate>> {
    let (duels, units) = (meetings.len() as f64, surplus.len() as f64);
    if duels < 2.0 * units + 10.0 {
        return vec![None; surplus.len()];
    }
    let signed = |[ours, theirs]: &Meeting| {
        let side = |units: [u32; _], sign: f64| units.map(|unit| (unit as usize, sign));
        side(*ours, 1.0).into_iter().chain(side(*theirs, -1.0))
    };
    let multiply = |ratings: &[f64]| {
        let mut sums = Vec::from_iter(ratings.iter().map(|rating| RIDGE * rating));
        for meeting in meetings {
            let lead: f64 = signed(meeting).map(|(unit, sign)| sign * ratings[unit]).sum();
            signed(meeting).for_each(|(unit, sign)| sums[unit] += sign * lead);
        }
        sums
    };
    let ratings = solve(multiply, surplus);

    // A unit that is on both sides of a duel cancels out, and one that is twice on a side counts double.
    let mut information = vec![0.0; surplus.len()];
    for meeting in meetings {
        for (unit, sign) in signed(meeting) {
            information[unit] +=
                sign * signed(meeting).filter(|it| it.0 == unit).map(|it| it.1).sum::<f64>();
        }
    }
    // One duel's worth is added for a surprise that was not seen.
    let noise = ((squares - dot(&ratings, surplus)).max(0.0) + 0.25) / (duels - units);
    // Lances are drawn independently, so not knowing the others' ratings costs every unit the same.
    let variance = noise * (1.0 - 1.0 / units).powi(2) * duels / (duels - units);
    let estimate = |(value, information): (f64, f64)| {
        let margin = Z * (variance / information).sqrt();
        (information > 0.0).then_some(Estimate { value, low: value - margin, high: value + margin })
    };
    ratings.into_iter().zip(information).map(estimate).collect()
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    /// The share of intervals that hold the truth, where a lance wins with a chance of a half plus its lead.
    fn coverage(units: u32, duels: usize, surveys: u64) -> f64 {
        let truth = |unit: u32| 0.12 * (f64::from(unit) / f64::from(units - 1) - 0.5);
        let mut covered = 0;
        for seed in 0..surveys {
            let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
            let (mut meetings, mut surplus) = (Vec::new(), vec![0.0; units as usize]);
            for _ in 0..duels {
                let meeting: Meeting =
                    [[(); _]; 2].map(|side| side.map(|()| dice.random_range(0..units)));
                let [ours, theirs] = meeting.map(|side| side.map(truth).iter().sum::<f64>());
                let won = if dice.random::<f64>() < 0.5 + ours - theirs { 0.5 } else { -0.5 };
                for (side, sign) in meeting.iter().zip([1.0, -1.0]) {
                    side.iter().for_each(|&unit| surplus[unit as usize] += sign * won);
                }
                meetings.push(meeting);
            }
            let fitted = ratings(&meetings, &surplus, 0.25 * duels as f64);
            let holds = |(rating, unit): &(Option<Estimate>, u32)| {
                rating.is_some_and(|it| (it.low..=it.high).contains(&truth(*unit)))
            };
            covered += fitted.into_iter().zip(0..).filter(holds).count();
        }
        covered as f64 / (f64::from(units) * surveys as f64)
    }

    #[test]
    fn intervals_cover_true_ratings_with_few_units_with_many_and_with_few_duels() {
        // Each has 1,500 intervals, so 95 % is known to within about 1.1.
        for (units, duels, surveys) in [(5, 300, 300), (500, 10_000, 3), (500, 1_500, 3)] {
            let coverage = coverage(units, duels, surveys);
            assert!((0.93..0.97).contains(&coverage), "{units} units, {duels} duels: {coverage}");
        }
    }

    #[test]
    fn too_few_duels_rate_nobody() {
        assert_eq!(ratings(&[[[0; _], [1; _]]], &[2.0, -2.0], 0.25), [None, None]);
    }
}
