//! Where each count of one row in one duel is kept: the engine's counters, then what follows from them.

use crate::Counter;

pub(super) type Values = [u64; WIDTH];

pub(super) const ACTIVATIONS: usize = Counter::Activations.index();
pub(super) const SHOTS: usize = Counter::Shots.index();
pub(super) const HITS: usize = Counter::Hits.index();
pub(super) const PEAK_HEAT: usize = Counter::PeakHeat.index();
pub(super) const SHUTDOWNS: usize = Counter::Shutdowns.index();
pub(super) const RANGED_ATTACKS: usize = Counter::RangedAttacks.index();
pub(super) const RANGED_METRES: usize = Counter::RangedMetres.index();

pub(super) const EXPLOSIONS: usize = Counter::COUNT;
pub(super) const KNOCKDOWNS: usize = EXPLOSIONS + 1;
pub(super) const ATTACKS: usize = KNOCKDOWNS + 1;
pub(super) const MELEE_ATTACKS: usize = ATTACKS + 1;
pub(super) const KILLS: usize = MELEE_ATTACKS + 1;
pub(super) const DEATHS: usize = KILLS + 1;
pub(super) const ANY_SHUTDOWN: usize = DEATHS + 1;
pub(super) const ANY_EXPLOSION: usize = ANY_SHUTDOWN + 1;
pub(super) const ANY_KNOCKDOWN: usize = ANY_EXPLOSION + 1;
pub(super) const SURVIVED: usize = ANY_KNOCKDOWN + 1;
pub(super) const WON: usize = SURVIVED + 1;
/// Two for a win and one for a draw.
pub(super) const HALF_POINTS: usize = WON + 1;
pub(super) const ROUNDS: usize = HALF_POINTS + 1;
pub(super) const DRAWN: usize = ROUNDS + 1;
pub(super) const TIMED_OUT: usize = DRAWN + 1;
pub(super) const ALL_DIED: usize = TIMED_OUT + 1;
/// How often a unit took the field in the duel; 1 for a lance and for the whole duel.
pub(super) const APPEARANCES: usize = ALL_DIED + 1;
pub(super) const WIDTH: usize = APPEARANCES + 1;

/// The numerator and denominator of every built-in ratio.
pub(super) const RATIOS: [(usize, usize); 5] = [
    (HITS, SHOTS),
    (RANGED_METRES, RANGED_ATTACKS),
    (SHUTDOWNS, ACTIVATIONS),
    (EXPLOSIONS, ACTIVATIONS),
    (KNOCKDOWNS, ACTIVATIONS),
];
