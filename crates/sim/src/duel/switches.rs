//! Gear that is switched on and off, and its failures.

use std::borrow::Cow;

use lancesim_rules::{Chance, Heat, Location, Switch};

use super::damage::Damage;
use super::pending_damage::PendingDamage;
use super::{Duel, Unit};
use crate::compiled::Duration;
use crate::dice::Purpose;
use crate::set::PartId;
use crate::{Cause, Event, ExplosionCause, Luck, UnitId};

/// The critical hits that a failure gives each location that it damages, if it gives any.
const CRITS_OF_A_FAILURE: usize = 2;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SwitchState {
    pub(crate) is_on: bool,
    pub(crate) rounds_on: u32,
    /// The chance of a failure that it has built up.
    stored: f64,
    uses: u32,
}

impl<'a> Unit<'a> {
    /// Its switches whose parts work, each with its place among them all.
    pub(crate) fn switches(&self) -> impl Iterator<Item = (usize, &'a Switch)> {
        let all = self.unit_type.gear.switches.iter().enumerate();
        all.filter(|it| self.parts.works(it.1.part)).map(|(place, it)| (place, &it.switch))
    }

    /// A part with no switch is always on.
    pub(super) fn is_switched_on(&self, part: PartId) -> bool {
        let mut switches = self.unit_type.gear.switches.iter().zip(&self.gear.switches);
        switches.find(|it| it.0.part == part).is_none_or(|it| it.1.is_on)
    }

    pub(crate) fn can_switch_on(&self, place: usize) -> bool {
        let (switch, state) =
            (&self.unit_type.gear.switches[place].switch, self.gear.switches[place]);
        !state.is_on && switch.charges.is_none_or(|charges| state.uses < charges)
    }

    /// That of its next roll.
    pub(crate) fn chance_of_failure(&self, place: usize) -> Chance {
        let switch = &self.unit_type.gear.switches[place].switch;
        switch.failure(self.gear.switches[place].stored, self.profile.ratings.piloting)
    }
}

impl<'a> Duel<'a> {
    #[cold]
    pub(super) fn start_switches(&mut self, id: UnitId) {
        self.carriers.switches.insert(id);
        for (place, own) in self.unit(id).unit_type.gear.switches.iter().enumerate() {
            let is_on = own.switch.starts_on && own.switch.charges.is_none();
            self.unit_mut(id).gear.switches.push(SwitchState { is_on, ..SwitchState::default() });
            self.follow_switch(id, place);
        }
    }

    /// Gives a unit the statuses that go with the state of one of its switches, and of its part.
    fn follow_switch(&mut self, id: UnitId, place: usize) {
        let unit = self.unit(id);
        let own = &unit.unit_type.gear.switches[place];
        let statuses = match unit.gear.switches[place].is_on {
            _ if !unit.parts.works(own.part) => &[],
            true => &own.on[..],
            false => std::slice::from_ref(&own.off),
        };
        self.replace_statuses(id, Duration::Switched(own.part), statuses.iter().map(Cow::Borrowed));
    }

    /// Follows the loss of some of a unit's parts.
    #[cold]
    pub(super) fn lose_switches(&mut self, id: UnitId) {
        for (place, own) in self.unit(id).unit_type.gear.switches.iter().enumerate() {
            if !self.unit(id).parts.works(own.part) {
                self.follow_switch(id, place);
            }
        }
    }

    /// The pilot's doing, which risks a failure if it is to come on.
    pub(crate) fn throw_switch(&mut self, id: UnitId, place: usize, is_on: bool) {
        if !(is_on && self.gear_fails(id, place)) {
            self.set_switch(id, place, is_on);
        }
        self.settle_gear();
    }

    fn set_switch(&mut self, id: UnitId, place: usize, is_on: bool) {
        let unit = self.unit_mut(id);
        let own = &unit.unit_type.gear.switches[place];
        if !(if is_on { unit.can_switch_on(place) } else { unit.gear.switches[place].is_on }) {
            return;
        }
        unit.changes += 1;
        let state = &mut unit.gear.switches[place];
        (state.is_on, state.rounds_on) = (is_on && own.switch.charges.is_none(), 0);
        if is_on {
            (state.uses, state.stored) =
                (state.uses + 1, own.switch.stored_after_use(state.stored));
        }
        self.tell(|_| Event::Switched { unit: id, part: own.part.index(), is_on });
        match own.switch.charges {
            Some(_) => own.on.iter().for_each(|status| self.give(id, Cow::Borrowed(status), id)),
            None => self.follow_switch(id, place),
        }
    }

    /// Sets each working switch of a unit as `wanted` says, given whether it is on.
    fn set_switches(&mut self, id: UnitId, wanted: impl Fn(&Switch, bool) -> bool) {
        for (place, switch) in Vec::from_iter(self.unit(id).switches()) {
            self.set_switch(id, place, wanted(switch, self.unit(id).gear.switches[place].is_on));
        }
    }

    #[inline]
    pub(super) fn has_switches(&self, id: UnitId) -> bool {
        self.carriers.switches.contains(id) && self.unit(id).alive
    }

    /// For a unit that has sunk its heat.
    pub(super) fn switch_by_heat(&mut self, id: UnitId) {
        let (settings, heat) = (self.settings, self.unit(id).heat);
        self.set_switches(id, |switch, is_on| switch.is_on_at(settings, heat, is_on));
    }

    pub(super) fn switch_by_incoming_heat(&mut self, id: UnitId, added: Heat) {
        self.set_switches(id, |it, is_on| {
            is_on || it.on_incoming_heat.is_some_and(|most| added > most)
        });
    }

    pub(super) fn switch_by_fall(&mut self, id: UnitId) {
        self.set_switches(id, |switch, is_on| is_on && !switch.off_on_fall);
    }

    /// Rolls for the gear that is on, after a move or `at_end` of an activation.
    #[inline]
    pub(crate) fn strain_gear(&mut self, id: UnitId, at_end: bool) {
        if !self.has_switches(id) {
            return;
        }
        for (place, switch) in Vec::from_iter(self.unit(id).switches()) {
            let state = self.unit(id).gear.switches[place];
            let is_due = state.rounds_on >= switch.safe_rounds && switch.fails_at_end == at_end;
            if state.is_on && is_due && self.unit(id).alive && self.gear_fails(id, place) {
                self.set_switch(id, place, false);
            }
        }
    }

    pub(super) fn age_switches(&mut self) {
        for id in self.carriers.switches & self.alive {
            let unit = self.unit_mut(id);
            for (own, state) in unit.unit_type.gear.switches.iter().zip(&mut unit.gear.switches) {
                state.stored = own.switch.stored_after_round(state.stored, state.is_on);
                state.rounds_on += u32::from(state.is_on);
            }
        }
    }

    /// Rolls, and does the harm of a failure.
    fn gear_fails(&mut self, id: UnitId, place: usize) -> bool {
        let own = &self.unit(id).unit_type.gear.switches[place];
        let chance = self.unit(id).chance_of_failure(place);
        let fails = self.happens(id, Luck::GearFailure(own.part.index()), chance);
        if fails && self.dice.roll(Purpose::Gear).is_under(own.switch.harmful_failures) {
            let mut pending = self.begin_damage(id, Cause::OwnGear, None);
            self.harm_by_failure(&mut pending, own.part, &own.switch);
            self.settle(&mut pending);
        }
        fails
    }

    fn harm_by_failure(&mut self, pending: &mut PendingDamage, part: PartId, switch: &Switch) {
        let of = self.unit(pending.victim).unit_type;
        let own = |all: &[Location]| {
            Vec::from_iter(all.iter().copied().filter(|at| of.unit.kind.locations().contains(at)))
        };
        for at in own(&switch.fail_locations) {
            let mut by_location = [0.0; 8];
            by_location[at.index()] = switch.fail_armor as f32;
            pending.removed += switch.fail_armor as f32;
            self.deal(pending, &Damage { by_location, each: 0.0, from_behind: false, crits: None });
            pending.removed +=
                self.wear_structure(pending, at.into(), false, 0.0, switch.fail_structure as f32);
            for _ in 0..CRITS_OF_A_FAILURE * usize::from(switch.fail_crits) {
                self.roll_crit(pending, at.into(), Chance(1.0));
            }
        }
        let among = own(&switch.fail_crit_among).into_iter().flat_map(|at| &of.parts.slots[at]);
        let working =
            Vec::from_iter(among.copied().filter(|&it| self.unit(pending.victim).parts.works(it)));
        let drawn = working.get(self.dice.roll(Purpose::FailedPart).pick(working.len())).copied();
        for hit in drawn.into_iter().chain(switch.fail_crits_itself.then_some(part)) {
            if pending.death.is_none() && self.unit(pending.victim).parts.works(hit) {
                self.hit_part(pending, hit, ExplosionCause::Crit);
            }
        }
        pending.instability += switch.fail_instability as f32;
    }
}
