//! The state of the gear that few units have, and who has it, so that its rules cost the others nothing.

use super::Duel;
use super::anti_missile::AntiMissile;
use super::jams::Rest;
use super::switches::SwitchState;
use crate::UnitId;
use crate::compiled::Portable;
use crate::set::{PartId, UnitSet};

#[derive(Default)]
pub(crate) struct GearState<'a> {
    /// One for each anti-missile system.
    pub(crate) anti_missiles: Vec<AntiMissile>,
    /// By its type's switches.
    pub(crate) switches: Vec<SwitchState>,
    pub(super) resting: Vec<Rest>,
    /// Those that reach it: first the ones that ask for no stat, then the others.
    pub(super) auras: [Vec<&'a Portable>; 2],
    /// The parts whose blasts have been rolled.
    pub(super) blown: Vec<PartId>,
    /// The first round in which it can ping again.
    pub(super) next_ping: u32,
}

/// The units that have each kind of gear, the dead included.
#[derive(Clone, Copy, Default)]
pub(super) struct Carriers {
    pub(super) anti_missiles: UnitSet,
    pub(super) switches: UnitSet,
    pub(super) blasts: UnitSet,
    /// Those that have been given a status which rounds, or another unit's activations, end.
    pub(super) timed_by_others: UnitSet,
}

impl Duel<'_> {
    /// For a unit that has just arrived.
    #[inline]
    pub(super) fn start_gear(&mut self, id: UnitId) {
        let gear = &self.unit(id).unit_type.gear;
        self.start_auras(id);
        if !gear.blasts.is_empty() {
            self.carriers.blasts.insert(id);
        }
        if !gear.switches.is_empty() {
            self.start_switches(id);
        }
        self.start_anti_missiles(id);
    }

    /// Follows anything that can have moved a unit, shut it down or destroyed a part.
    #[inline]
    pub(super) fn settle_gear(&mut self) {
        if !self.carriers.blasts.is_empty() {
            self.set_off_blasts();
        }
        if !self.auras.is_empty() {
            self.renew_auras();
        }
    }
}
