//! The order of a round: phases from the lowest, with the teams alternating in each.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use lancesim_rules::{UnitKind, limits};

use super::{Duel, NOBODY_ACTS};
use crate::dice::Dice;
use crate::hooks::Hooks;
use crate::lanes::{Lanes, with_lanes};
use crate::observer::Observer;
use crate::set::{UnitSet, bits, bits_where};
use crate::{Outcome, UnitId};

/// The phase of a unit that never acts.
const NO_PHASE: i32 = i32::MAX;

/// The phase of each unit, side by side so that eight are searched at once.
pub(super) struct Phases([i32; limits::UNITS]);

impl Default for Phases {
    fn default() -> Self {
        Self([NO_PHASE; limits::UNITS])
    }
}

impl Phases {
    /// The lowest phase of those waiting, who are among the first `units`, and those that act in it.
    #[inline(always)]
    fn next(&self, lanes: impl Lanes, units: usize, waiting: UnitSet) -> Option<(i32, UnitSet)> {
        let eights = &self.0.as_chunks::<8>().0[..units.div_ceil(8)];
        let mut lowest = lanes.ints([NO_PHASE; 8]);
        for (index, &phases) in eights.iter().enumerate() {
            let earlier = lowest.min(lanes.ints(phases));
            lowest = lanes.mask(waiting.eight(index)).select(earlier, lowest);
        }
        let (lowest, mut in_phase) = (lowest.reduce_min(), UnitSet::default());
        for (index, &phases) in eights.iter().enumerate() {
            let these = lanes.ints(phases).simd_eq(lowest).to_bitmask();
            in_phase = in_phase | UnitSet::of_eight(index, these);
        }
        (lowest != NO_PHASE).then_some((lowest, in_phase & waiting))
    }
}

impl<D: Dice, O: Observer> Duel<'_, D, O> {
    /// Stops early with the outcome, if there is one.
    pub(crate) fn play_round(&mut self, hooks: &mut impl Hooks<D, O>) -> Option<Outcome> {
        self.dice.begin_turn(self.round, NOBODY_ACTS);
        hooks.round_begins(self);
        let outcome = with_lanes!(self.arena.level, lanes => self.play_phases(lanes, hooks));
        outcome.or_else(|| {
            self.dice.begin_turn(self.round, NOBODY_ACTS - 1);
            hooks.round_ends(self);
            self.end_step();
            hooks.verdict(self)
        })
    }

    #[inline(always)]
    fn play_phases(&mut self, lanes: impl Lanes, hooks: &mut impl Hooks<D, O>) -> Option<Outcome> {
        let teams = self.arena.matchup().teams.len();
        let after = |team: usize| select_unpredictable(team + 1 == teams, 0, team + 1);
        let opener = self.opening_team(teams);
        let mut waiting = self.alive;
        loop {
            if let Some(outcome) = hooks.verdict(self) {
                return Some(outcome);
            }
            let mut in_phase;
            (self.phase, in_phase) =
                self.phases.next(lanes, self.units.len(), waiting & self.alive)?;
            hooks.phase_begins(self);
            let mut team = opener;
            while !in_phase.is_empty() {
                if let Some(outcome) = hooks.verdict(self) {
                    return Some(outcome);
                }
                // One of two teams has somebody, so this spares them the branch below.
                let of = |team: usize| in_phase & self.teams[team % limits::TEAMS].units;
                team = select_unpredictable(of(team).is_empty(), after(team), team);
                if let Some(id) = of(team).next() {
                    in_phase.remove(id);
                    // A fall since the phase began has put it into a later one, and its team goes again.
                    if self.phases.0[id.index()] > self.phase {
                        continue;
                    }
                    waiting.remove(id);
                    self.activate(lanes, id, hooks);
                }
                in_phase = in_phase & self.alive;
                team = after(team);
            }
        }
    }

    /// The teams that have a fight on their hands take turns.
    #[inline(always)]
    fn opening_team(&self, teams: usize) -> usize {
        let fighting = bits_where(
            self.teams[..teams].iter().map(|team| team.fighters > 0 && !team.foes.is_empty()),
        );
        let turn = (self.opener + self.round - 1) % fighting.count_ones().max(1);
        bits(fighting).nth(turn as usize).unwrap_or_default()
    }

    /// Follows every change to what a unit's phase is made from.
    #[inline(always)]
    pub(super) fn note_phase(&mut self, id: UnitId) {
        let unit = self.unit(id);
        self.phases.0[id.index()] =
            if unit.kind == UnitKind::Building { NO_PHASE } else { unit.phase() };
    }

    /// Replaces its phase until it has acted.
    pub(crate) fn force_phase(&mut self, id: UnitId, phase: i32) {
        self.unit_mut(id).forced_phase = Some(phase);
        self.note_phase(id);
    }
}
