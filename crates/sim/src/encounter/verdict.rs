//! Who has won.

use lancesim_rules::encounter::{Condition, Goal, Status};

use super::{Runtime, Wait};
use crate::Outcome;
use crate::duel::Duel;

impl Runtime<'_> {
    pub(super) fn decide(&self, duel: &Duel) -> Option<Outcome> {
        let objectives = self.compiled.objectives.iter().map(|id| &self.objects[id.0]);
        let mut primaries = objectives.filter(|it| it.primary).map(|it| it.status);
        let player = self.encounter.player;
        if self.state.retreated || primaries.clone().any(|status| status == Status::Failed) {
            return Some(self.defeat(duel));
        }
        if primaries.clone().next().is_none() {
            return self.last_standing(duel);
        }
        let own = self.forces.of_teams(|team| team == player);
        let fighters = own - self.forces.buildings;
        let own = if fighters.is_empty() { own } else { fighters };
        if primaries.all(Status::is_settled) {
            let all_died = !own.is_empty() && (own - self.forces.dead).is_empty();
            return Some(if all_died { Outcome::Mutual } else { Outcome::Won(player) });
        }
        let is_gone =
            (own & duel.alive).is_empty() && !self.expects(duel.round, |team| team == player);
        is_gone.then(|| self.defeat(duel))
    }

    /// Whether a lance of such a team is yet to come, and may be only waiting for its time.
    fn expects(&self, round: u32, is_meant: impl Fn(usize) -> bool) -> bool {
        let is_due = |id: usize| {
            let (lance, object) = (&self.objects[id], &self.encounter.objects[id]);
            !lance.spent && !object.disabled && is_meant(lance.team)
        };
        self.compiled.spawners.iter().any(|id| is_due(id.0)) && self.is_counting(round)
    }

    /// Whether time alone can still set something off.
    fn is_counting(&self, round: u32) -> bool {
        let is_ahead = |condition: &Condition| {
            matches!(*condition, Condition::Round(comparison, wanted)
                if round <= wanted && !comparison.holds(round, wanted))
        };
        let triggers = self.encounter.triggers.iter().zip(&self.fired);
        let mut armed = triggers.filter(|(_, fired)| !**fired).flat_map(|(it, _)| &it.conditions);
        let mut goals = self.compiled.objectives.iter().filter_map(|&id| self.active_goal(id));
        round == 0
            || self.delays.iter().any(|wait| matches!(wait, Wait::Running { .. }))
            || goals.any(|goal| matches!(goal, Goal::Timer { .. }))
            || armed.any(is_ahead)
    }

    fn last_standing(&self, duel: &Duel) -> Option<Outcome> {
        let teams = &self.encounter.teams;
        let stands = |&side: &usize| {
            let is_on_side = |team: usize| teams[team].side == Some(side);
            !(self.forces.of_teams(is_on_side) & duel.alive).is_empty()
                || self.expects(duel.round, is_on_side)
        };
        let mut sides = (0..teams.len()).filter(stands);
        match (sides.next(), sides.next()) {
            (None, _) => Some(Outcome::Mutual),
            (Some(side), None) => Some(Outcome::Won(side)),
            _ => None,
        }
    }

    /// The win goes to the strongest other side among those that have a lance in the results.
    fn defeat(&self, duel: &Duel) -> Outcome {
        let teams = &self.encounter.teams;
        let strength = |&side: &usize| {
            (self.forces.of_teams(|team| teams[team].side == Some(side)) & duel.alive).count()
        };
        let sides = self.matchup.lances.iter().rev().map(|lance| lance.team);
        let is_rival = |&side: &usize| self.encounter.hostile(side, self.encounter.player);
        let strongest = sides.filter(is_rival).max_by_key(strength);
        strongest.or_else(|| (0..teams.len()).find(is_rival)).map_or(Outcome::Mutual, Outcome::Won)
    }
}
