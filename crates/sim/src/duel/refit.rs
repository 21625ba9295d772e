//! The profile of a unit whose effects have changed, through lost parts or powers.

use std::ops::Deref;
use std::sync::Arc;

use super::Duel;
use crate::UnitId;
use crate::arena::{Blueprint, FittedEffect, Profile};
use crate::dice::Dice;
use crate::observer::Observer;

/// Powers switch a unit back and forth between a few profiles, duel after duel, so this many are kept.
const MOST_KEPT: usize = 16;

/// What a profile is worked out from, besides its blueprint.
#[derive(Default)]
struct Inputs {
    /// The blueprint's effects that have gone with their parts, by number.
    lost: Vec<usize>,
    /// Those that apply after the effects of its parts.
    extra: Vec<FittedEffect>,
}

impl PartialEq for Inputs {
    /// Lengths tell most apart, and spare a call to compare two empty lists.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.lost.len(), self.extra.len()) == (other.lost.len(), other.extra.len())
            && self.lost.iter().eq(&other.lost)
            && self.extra == other.extra
    }
}

#[derive(Default)]
struct Known {
    inputs: Inputs,
    /// The extra effects that bear on a unit's condition.
    of_condition: Vec<FittedEffect>,
    profile: Arc<Profile>,
}

/// The profiles of whoever has one place among a duel's units.
pub(super) struct Refit<'a> {
    blueprint: &'a Blueprint,
    /// As they are now, as is the next.
    inputs: Inputs,
    of_condition: Vec<FittedEffect>,
    /// The first `valid` are of this blueprint. The rest only keep their room.
    known: Vec<Known>,
    valid: usize,
}

impl<'a> Refit<'a> {
    pub(super) fn new(blueprint: &'a Blueprint) -> Self {
        Self {
            blueprint,
            inputs: Inputs::default(),
            of_condition: Vec::new(),
            known: Vec::new(),
            valid: 0,
        }
    }

    /// Readies it for a unit that has just arrived.
    pub(super) fn begin(&mut self, blueprint: &'a Blueprint) {
        self.inputs.lost.clear();
        self.inputs.extra.clear();
        self.of_condition.clear();
        if !std::ptr::eq(self.blueprint, blueprint) {
            (self.blueprint, self.valid) = (blueprint, 0);
        }
    }

    /// Works out the profile for the present inputs, and returns its place.
    #[cold]
    fn learn(&mut self, arena: &crate::Arena, crits_left: &[u8; 256]) -> usize {
        // The first ones found are the commonest, so only the last is ever replaced.
        self.valid = (self.valid + 1).min(MOST_KEPT);
        if self.known.len() < self.valid {
            self.known.push(Known::default());
        }
        let (known, Inputs { lost, extra }) = (&mut self.known[self.valid - 1], &self.inputs);
        known.inputs.lost.clone_from(lost);
        known.inputs.extra.clone_from(extra);
        known.of_condition.clear();
        known.of_condition.extend(extra.iter().filter(|effect| effect.bears_on_condition()));
        Arc::make_mut(&mut known.profile).derive(arena, self.blueprint, crits_left, extra);
        self.valid - 1
    }
}

/// A unit's profile as it is now.
pub(crate) struct CurrentProfile<'a> {
    undamaged: &'a Profile,
    changed: Option<Arc<Profile>>,
}

impl<'a> CurrentProfile<'a> {
    #[inline]
    pub(super) fn new(blueprint: &'a Blueprint) -> Self {
        Self { undamaged: &blueprint.profile, changed: None }
    }
}

impl Deref for CurrentProfile<'_> {
    type Target = Profile;

    #[inline(always)]
    fn deref(&self) -> &Profile {
        self.changed.as_deref().unwrap_or(self.undamaged)
    }
}

impl<D: Dice, O: Observer> Duel<'_, D, O> {
    /// Replaces the effects that apply after those of the unit's parts, and hands back the old ones.
    #[inline]
    pub(crate) fn swap_effects(&mut self, id: UnitId, effects: &mut Vec<FittedEffect>) {
        let extra = &mut self.refits[id.index()].inputs.extra;
        if extra != effects {
            std::mem::swap(extra, effects);
            self.change_profile(id, false);
        }
    }

    /// Follows the loss of a part that had effects.
    #[inline(never)]
    pub(super) fn lose_effects(&mut self, id: UnitId) {
        let (unit, lost) = (&self.units[id.index()], &mut self.refits[id.index()].inputs.lost);
        let effects = unit.blueprint.effects_holding(&unit.crits_left).enumerate();
        lost.clear();
        lost.extend(effects.filter_map(|(number, (_, holds))| (!holds).then_some(number)));
        self.change_profile(id, true);
    }

    fn change_profile(&mut self, id: UnitId, lost_part: bool) {
        let (unit, refit) = (&mut self.units[id.index()], &mut self.refits[id.index()]);
        // Letting go of the old one first lets its room be reused.
        unit.profile.changed = None;
        let found = refit.known[..refit.valid].iter().position(|it| it.inputs == refit.inputs);
        let place = found.unwrap_or_else(|| refit.learn(self.arena, &unit.crits_left));
        let Known { of_condition, profile, .. } = &refit.known[place];
        (unit.phase, unit.defence) = (profile.phase, profile.defence);
        unit.condition.outlook.note_strides(self.arena, unit.blueprint, profile);
        unit.profile.changed = Some(Arc::clone(profile));
        if lost_part || refit.of_condition != *of_condition {
            refit.of_condition.clone_from(of_condition);
            unit.wear.unassessed = true;
            self.reassess_balance(id);
        }
        self.note_phase(id);
    }
}

#[cfg(test)]
mod tests {
    use lancesim_rules::{Effect, Operation, Stat};

    use super::*;
    use crate::story::Story;

    #[test]
    fn a_profile_keeps_nothing_of_the_unit_whose_room_it_takes() {
        let arena = Story::shooting("HBK-4P", "GALLEON", 200, "").duel.arena;
        let [mech, vehicle] = [0, 1].map(|lance| &arena.blueprints[lance][0]);
        let hot = FittedEffect::new(&Effect::on(Stat::EndMoveHeat, Operation::Add, 5.0), |_| 0);
        let mut profile = Profile::default();
        profile.derive(arena, mech, &mech.crits_to_destroy, &[hot]);
        profile.derive(arena, vehicle, &vehicle.crits_to_destroy, &[]);
        assert_eq!(format!("{profile:?}"), format!("{:?}", vehicle.profile));
    }
}
