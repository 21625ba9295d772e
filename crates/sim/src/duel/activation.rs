//! The beginning and the end of one unit's turn. Its move and its attack come between.

use lancesim_rules::movement::Gait;

use super::Duel;
use crate::compiled::Duration;
use crate::set::GunSet;
use crate::{Counter, Event, Point, UnitId};

/// What the rules remember of the turn that is being played.
#[derive(Clone, Copy, Default)]
pub(super) struct Activation {
    /// Where the unit's move began.
    pub(super) from: Point,
    /// Before its move.
    pub(super) was_unsteady: bool,
    pub(super) fired: GunSet,
    /// It was shut down when its time to act came.
    pub(super) restarts: bool,
}

impl Duel<'_> {
    #[inline]
    pub(crate) fn begin_activation(&mut self, id: UnitId) {
        self.end_step();
        self.tell(move |duel| Event::Activated { unit: id, phase: duel.unit(id).phase() });
        let unit = &mut self.units[id.index()];
        self.dice.begin_turn(self.round, unit.dice_key);
        unit.counts[Counter::Activations] += 1;
        (unit.braced, unit.stood_up, unit.gait) = (false, false, Gait::Stay);
        (unit.delayed, unit.forced_phase) = (false, None);
    }

    /// Stands a prone mech up. Returns false if the unit is dead or shut down, and so cannot act.
    #[inline]
    pub(crate) fn get_ready(&mut self, id: UnitId) -> bool {
        let unit = self.unit(id);
        let can_act = unit.alive && !unit.shut_down;
        self.activation = Activation { restarts: unit.shut_down, ..Activation::default() };
        if can_act && self.unit(id).prone {
            self.stand_up(id);
        }
        can_act
    }

    /// Follows its attack, or whatever took the place of that.
    #[inline]
    pub(crate) fn end_actions(&mut self, id: UnitId) {
        self.unit_mut(id).fired = self.activation.fired;
        self.age_statuses(id, Duration::Activations);
    }
}
