//! The beginning and the end of one unit's turn. Its move and its attack come between.

use lancesim_rules::movement::Gait;

use super::{Duel, Unit};
use crate::compiled::Duration;
use crate::set::{GunSet, UnitSet};
use crate::{Counter, Event, Point, UnitId};

/// What the rules remember of the turn that is being played.
#[derive(Clone, Copy, Default)]
pub(super) struct Activation {
    /// Where the unit's move began.
    pub(super) from: Point,
    /// Before its move.
    pub(super) was_unsteady: bool,
    pub(super) instability: f32,
    pub(super) was_braced: bool,
    /// Whom it has damaged or heated, and who has fallen.
    pub(super) harmed: UnitSet,
    pub(super) fallen: UnitSet,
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
        self.activation = Activation { was_braced: unit.braced, ..Activation::default() };
        (unit.braced, unit.stood_up, unit.gait) = (false, false, Gait::Stay);
        (unit.delay, unit.forced_phase) = (0, None);
        self.age_statuses(id, Duration::UntilItActs);
    }

    /// Stands a prone mech up. Returns false if the unit is dead, shut down or still prone, and so cannot act.
    #[inline]
    pub(crate) fn get_ready(&mut self, id: UnitId) -> bool {
        let &Unit { alive, shut_down, prone, .. } = self.unit(id);
        self.activation.restarts = shut_down;
        alive && !shut_down && (!prone || self.stand_up(id))
    }

    /// Follows its attack, or whatever took the place of that.
    #[inline]
    pub(crate) fn end_actions(&mut self, id: UnitId) {
        self.unit_mut(id).fired = self.activation.fired;
        self.age_statuses(id, Duration::Activations(1));
    }

    /// Follows its heat.
    #[inline]
    pub(crate) fn end_activation(&mut self, id: UnitId) {
        if self.settings.injuries.enabled && self.unit(id).alive && self.unit(id).bleeding() > 0.0 {
            self.bleed(id);
        }
        if self.settings.panic.enabled {
            self.test_nerves(id);
        }
    }
}
