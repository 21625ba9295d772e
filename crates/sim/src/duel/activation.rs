//! The beginning and the end of one unit's turn. Its move and its attack come between.

use lancesim_rules::movement::Gait;

use super::{Duel, Salvo, Unit};
use crate::compiled::Duration;
use crate::set::{GunSet, UnitSet};
use crate::{Counter, Event, Point, UnitId};

/// What the rules remember of the turn that is being played.
#[derive(Clone, Default)]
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
    /// Those of the options fired that can jam or must cool down.
    pub(super) strained: Salvo,
    /// The guns that were jammed or cooling down as it began.
    resting: GunSet,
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
        self.activation = Activation {
            was_braced: unit.braced,
            resting: unit.parts.resting_guns,
            ..Activation::default()
        };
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
        self.settle_gear();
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
        self.age_statuses(id, Duration::Activations(1));
        for bearer in self.carriers.timed_by_others & self.alive {
            self.age_statuses(bearer, Duration::ActivationsOf(id, 1));
        }
        if !self.activation.resting.is_empty() && self.unit(id).alive {
            self.wake_guns(id, self.activation.resting);
        }
        self.strain_gear(id, true);
        if self.has_switches(id) {
            self.switch_by_heat(id);
        }
        self.settle_gear();
    }
}
