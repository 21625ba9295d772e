//! The order of a round: phases from the lowest, with the teams alternating in each.

use std::hint::select_unpredictable;

use lancesim_rules::{Stat, UnitKind, initiative};

use super::{Duel, NOBODY_ACTS};
use crate::UnitId;
use crate::dice::Purpose;
use crate::set::UnitSet;

/// How far one round has got.
pub(crate) struct TurnOrder {
    waiting: UnitSet,
    in_phase: UnitSet,
    /// The team that opens each phase, and the one whose turn is next.
    opener: usize,
    team: usize,
}

impl Duel<'_> {
    /// Keys the dice of whatever happens before the round's first activation.
    pub(crate) fn begin_round(&mut self) {
        self.dice.begin_turn(self.round, NOBODY_ACTS);
        self.restore_anti_missiles();
        self.settle_gear();
        if self.settings.skill_initiative.enabled {
            self.roll_initiative();
        }
    }

    /// The dead roll too, so that each unit keeps its luck in every variant.
    #[inline(never)]
    fn roll_initiative(&mut self) {
        for unit in &mut self.units {
            let ([die, of_injuries], profile) =
                (self.dice.pair(Purpose::Initiative), &unit.profile);
            let mut phases = die.within(initiative::roll(profile.piloting))
                + initiative::handicap(
                    self.settings,
                    profile.piloting,
                    [unit.prone, unit.shut_down, unit.parts.lost_leg],
                );
            if unit.injuries > 0 && unit.delay == 0 {
                phases +=
                    (of_injuries.within(initiative::after_injury(profile.guts, unit.injuries)) + 1)
                        / 2;
            }
            unit.rolled_delay =
                initiative::within_rolled_phases(profile.phase + phases) - profile.phase;
        }
    }

    /// Under SkillBasedInit, a mech that has acted pays for its fall in the next round's roll.
    pub(super) fn delay_for_fall(&mut self, id: UnitId) {
        let unit = &mut self.units[id.index()];
        if self.settings.skill_initiative.enabled {
            unit.rolled_delay +=
                initiative::handicap(self.settings, unit.profile.piloting, [true, false, false]);
        } else {
            unit.delay += 1;
        }
    }

    pub(super) fn delay_for_injury(&mut self, id: UnitId) {
        if self.settings.skill_initiative.enabled {
            let (die, unit) = (self.dice.roll(Purpose::Initiative), &mut self.units[id.index()]);
            unit.delay += die.within(initiative::after_injury(unit.profile.guts, unit.injuries));
        }
    }

    pub(super) fn delay_for_blow(&mut self, id: UnitId, target: UnitId) {
        let [attacker, victim] =
            [id, target].map(|it| (self.unit(it).unit_type.unit.tons, self.unit(it).profile.guts));
        let of_weight = i32::from(self.settings.skill_initiative.enabled)
            * initiative::after_blow(attacker, victim);
        self.unit_mut(target).delay +=
            self.unit(id).profile.stats.whole(Stat::BlowDelay).max(0) + of_weight;
    }

    /// Keys the dice of whatever happens after its last.
    pub(crate) fn end_round(&mut self) {
        self.dice.begin_turn(self.round, NOBODY_ACTS - 1);
        self.age_statuses_by_round();
        self.age_switches();
        self.field.put_out_fires(self.round);
    }

    pub(crate) fn turn_order(&self) -> TurnOrder {
        // The teams that have a fight on their hands take turns to open.
        let teams = self.teams[..self.matchup.teams.len()].iter().enumerate();
        let mut fighting = teams.filter(|(_, team)| team.fighters > 0 && !team.foes.is_empty());
        let turn = (self.opener + self.round - 1) % (fighting.clone().count() as u32).max(1);
        let opener = fighting.nth(turn as usize).map_or(0, |(number, _)| number);
        let waiting = self.alive.filter(|&id| self.unit(id).kind != UnitKind::Building).collect();
        TurnOrder { waiting, in_phase: UnitSet::NONE, opener, team: opener }
    }

    /// Begins the lowest phase in which somebody is waiting. Returns false if nobody is.
    #[inline]
    pub(crate) fn begin_phase(&mut self, order: &mut TurnOrder) -> bool {
        let (mut lowest, mut in_phase) = (i32::MAX, UnitSet::NONE);
        for id in order.waiting & self.alive {
            let phase = self.unit(id).phase();
            let with_it = select_unpredictable(phase < lowest, UnitSet::NONE, in_phase);
            in_phase = select_unpredictable(phase <= lowest, with_it | UnitSet::of(id), in_phase);
            lowest = lowest.min(phase);
        }
        (order.in_phase, order.team) = (in_phase, order.opener);
        if !in_phase.is_empty() {
            self.phase = lowest;
        }
        !in_phase.is_empty()
    }

    /// The next unit of this phase.
    #[inline]
    pub(crate) fn next_to_act(&self, order: &mut TurnOrder) -> Option<UnitId> {
        let teams = self.matchup.teams.len();
        let after = |team: usize| select_unpredictable(team + 1 == teams, 0, team + 1);
        while !(order.in_phase & self.alive).is_empty() {
            let of = |team: usize| order.in_phase & self.teams[team].units;
            // One of two teams has somebody, so this spares them a turn of the loop.
            order.team =
                select_unpredictable(of(order.team).is_empty(), after(order.team), order.team);
            let Some(id) = of(order.team).next() else { continue };
            order.in_phase.remove(id);
            // A fall since the phase began has put it into a later one, and its team goes again.
            if self.unit(id).phase() <= self.phase {
                order.waiting.remove(id);
                order.team = after(order.team);
                return Some(id);
            }
        }
        None
    }

    /// Replaces its phase until it has acted.
    pub(crate) fn force_phase(&mut self, id: UnitId, phase: i32) {
        self.unit_mut(id).forced_phase = Some(phase);
    }
}
