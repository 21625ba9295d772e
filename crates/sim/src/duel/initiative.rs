//! The order of a round: phases from the lowest, with the teams alternating in each.

use lancesim_rules::UnitKind;

use super::{Duel, NOBODY_ACTS};
use crate::Outcome;
use crate::dice::Dice;
use crate::hooks::Hooks;
use crate::observer::Observer;
use crate::set::{UnitSet, bits, bits_where};

impl<D: Dice, O: Observer> Duel<'_, D, O> {
    /// Stops early with the outcome, if there is one.
    pub(crate) fn play_round(&mut self, hooks: &mut impl Hooks<D, O>) -> Option<Outcome> {
        self.dice.begin_turn(self.round, NOBODY_ACTS);
        hooks.round_begins(self);
        let teams = self.arena.matchup().teams.len();
        let opener = self.opening_team(teams);
        let mut waiting = self.alive;
        loop {
            if let Some(outcome) = hooks.verdict(self) {
                return Some(outcome);
            }
            let Some((phase, mut in_phase)) = self.next_phase(waiting & self.alive) else { break };
            self.phase = phase;
            hooks.phase_begins(self);
            let mut team = opener;
            while !in_phase.is_empty() {
                if let Some(outcome) = hooks.verdict(self) {
                    return Some(outcome);
                }
                let next = (in_phase & self.teams[team].units).next();
                if let Some(id) = next {
                    in_phase.remove(id);
                    // A fall since the phase began has put it into a later one, and its team goes again.
                    if self.unit(id).phase() > phase {
                        continue;
                    }
                    waiting.remove(id);
                    self.activate(id, hooks);
                }
                in_phase = in_phase & self.alive;
                team = if team + 1 == teams { 0 } else { team + 1 };
            }
        }
        self.dice.begin_turn(self.round, NOBODY_ACTS - 1);
        hooks.round_ends(self);
        self.end_step();
        hooks.verdict(self)
    }

    /// The teams that have a fight on their hands take turns.
    fn opening_team(&self, teams: usize) -> usize {
        let fighting = bits_where(
            self.teams[..teams].iter().map(|team| team.fighters > 0 && !team.foes.is_empty()),
        );
        let turn = (self.opener + self.round - 1) % fighting.count_ones().max(1);
        bits(fighting).nth(turn as usize).unwrap_or_default()
    }

    /// The lowest phase in which any of these acts, and those that act in it.
    #[inline]
    fn next_phase(&self, waiting: UnitSet) -> Option<(i32, UnitSet)> {
        let (mut lowest, mut in_phase) = (i32::MAX, UnitSet::default());
        for id in waiting {
            let unit = self.unit(id);
            let phase =
                if unit.blueprint.kind == UnitKind::Building { i32::MAX } else { unit.phase() };
            let earlier =
                std::hint::select_unpredictable(phase < lowest, UnitSet::default(), in_phase);
            in_phase = std::hint::select_unpredictable(
                phase <= lowest,
                earlier | UnitSet::of(id),
                earlier,
            );
            lowest = lowest.min(phase);
        }
        (lowest < i32::MAX).then_some((lowest, in_phase))
    }
}
