//! The rows of `rounds.csv`.

use lancesim_sim::tally::{Row, Tally};

/// One lance in one round. Unless it says otherwise, a figure is a mean over the duels running.
#[derive(Clone, Debug, PartialEq)]
pub struct RoundRow<'a> {
    pub lance: &'a str,
    pub round: usize,
    /// The duels that reached this round.
    pub duels_running: u64,
    /// As the round ends.
    pub units_alive: f64,
    /// Units alive over all duels, those that are over counting as they ended: the survival curve.
    pub units_surviving: f64,
    /// Of a living mech as the round ends, if there was one.
    pub mean_heat: Option<f64>,
    pub shutdowns: f64,
    pub ammo_explosions: f64,
    pub knockdowns: f64,
    pub deaths: f64,
}

/// Every round of the first lance, then of the second, and so on.
pub fn round_rows(tally: &Tally) -> Vec<RoundRow<'_>> {
    let mut rows = Vec::new();
    for (index, lance) in tally.lances().filter_map(Row::lance).enumerate() {
        let (mut duels_running, mut survivors) = (tally.duels(), 0.0);
        let rounds = tally.rounds().iter().filter_map(|lances| lances.get(index));
        for (round, (sums, length)) in (1..).zip(rounds.zip(tally.lengths())) {
            let mean = |sum: u64| sum as f64 / duels_running as f64;
            rows.push(RoundRow {
                lance,
                round,
                duels_running,
                units_alive: mean(sums.units_alive),
                units_surviving: (sums.units_alive as f64 + survivors) / tally.duels() as f64,
                mean_heat: (sums.mechs_alive > 0)
                    .then(|| sums.heat as f64 / sums.mechs_alive as f64),
                shutdowns: mean(sums.shutdowns),
                ammo_explosions: mean(sums.ammo_explosions),
                knockdowns: mean(sums.knockdowns),
                deaths: mean(sums.deaths),
            });
            duels_running = duels_running.saturating_sub(length.duels);
            survivors += sums.survivors as f64;
        }
    }
    rows
}
