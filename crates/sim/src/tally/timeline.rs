//! How duels went round by round, and how long they lasted.

use serde::{Deserialize, Serialize};

use crate::DuelRecord;

/// The duels that lasted some number of rounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(u64, Option<u64>)", into = "(u64, Option<u64>)")]
pub struct Length {
    pub duels: u64,
    pub first_duel: Option<u64>,
}

/// One lance in one round, summed over the duels that reached that round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[u64; 8]", into = "[u64; 8]")]
pub struct RoundSums {
    /// As the round ends, as are the next two.
    pub units_alive: u64,
    pub mechs_alive: u64,
    pub heat: u64,
    pub shutdowns: u64,
    pub ammo_explosions: u64,
    pub knockdowns: u64,
    pub deaths: u64,
    /// The units alive in the duels that ended with this round.
    pub survivors: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Timeline {
    pub(super) lengths: Vec<Length>,
    pub(super) rounds: Vec<Vec<RoundSums>>,
}

impl Timeline {
    pub(super) fn is_empty(&self) -> bool {
        self.lengths.is_empty()
    }

    #[inline(always)]
    pub(super) fn add(&mut self, duel: u64, record: &DuelRecord, lances: usize) {
        // A record that was not played, such as the default one, has no rounds.
        let length = (record.rounds as usize).max(1);
        if self.lengths.len() < length {
            self.lengths.resize(length, Length::default());
            self.rounds.resize(length, vec![RoundSums::default(); lances]);
        }
        self.lengths[length - 1].merge(Length { duels: 1, first_duel: Some(duel) });
        let played = record.by_round.chunks(lances);
        for (round, (sums, played)) in (1..).zip(self.rounds.iter_mut().zip(played)) {
            for (sums, lance) in sums.iter_mut().zip(played) {
                sums.merge(RoundSums {
                    units_alive: lance.units_alive.into(),
                    mechs_alive: lance.mechs_alive.into(),
                    heat: lance.heat.into(),
                    shutdowns: lance.shutdowns.into(),
                    ammo_explosions: lance.ammo_explosions.into(),
                    knockdowns: lance.knockdowns.into(),
                    deaths: lance.deaths.into(),
                    survivors: if round == length { lance.units_alive.into() } else { 0 },
                });
            }
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        for (ours, theirs) in self.lengths.iter_mut().zip(&other.lengths) {
            ours.merge(*theirs);
        }
        for (ours, theirs) in self.rounds.iter_mut().zip(&other.rounds) {
            ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| ours.merge(*theirs));
        }
        self.lengths.extend(other.lengths.iter().skip(self.lengths.len()));
        self.rounds.extend(other.rounds.iter().skip(self.rounds.len()).cloned());
    }
}

impl Length {
    fn merge(&mut self, other: Self) {
        self.duels += other.duels;
        self.first_duel = self.first_duel.into_iter().chain(other.first_duel).min();
    }
}

impl RoundSums {
    #[inline]
    fn merge(&mut self, other: Self) {
        let (ours, theirs) = (<[u64; 8]>::from(*self), <[u64; 8]>::from(other));
        *self = std::array::from_fn(|index| ours[index] + theirs[index]).into();
    }
}

impl From<(u64, Option<u64>)> for Length {
    fn from((duels, first_duel): (u64, Option<u64>)) -> Self {
        Self { duels, first_duel }
    }
}

impl From<Length> for (u64, Option<u64>) {
    fn from(length: Length) -> Self {
        (length.duels, length.first_duel)
    }
}

macro_rules! as_array {
    ($($field:ident),+) => {
        impl From<[u64; 8]> for RoundSums {
            fn from([$($field),+]: [u64; 8]) -> Self {
                Self { $($field),+ }
            }
        }

        impl From<RoundSums> for [u64; 8] {
            fn from(sums: RoundSums) -> Self {
                [$(sums.$field),+]
            }
        }
    };
}

as_array!(
    units_alive,
    mechs_alive,
    heat,
    shutdowns,
    ammo_explosions,
    knockdowns,
    deaths,
    survivors
);
