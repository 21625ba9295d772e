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
struct Changes {
    /// The blueprint's effects that have gone with their parts, by number.
    lost: Vec<usize>,
    /// Those that apply after the effects of its parts.
    extra: Vec<FittedEffect>,
}

impl PartialEq for Changes {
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
    changes: Changes,
    /// The extra effects that bear on a unit's condition.
    bearing: Vec<FittedEffect>,
    profile: Arc<Profile>,
}

/// The profiles of whoever has one place among a duel's units.
pub(super) struct Refit<'a> {
    blueprint: &'a Blueprint,
    /// As they are now, as is the next.
    changes: Changes,
    bearing: Vec<FittedEffect>,
    /// The first `valid` are of this blueprint. The rest only keep their room.
    known: Vec<Known>,
    valid: usize,
}

impl<'a> Refit<'a> {
    pub(super) fn new(blueprint: &'a Blueprint) -> Self {
        Self {
            blueprint,
            changes: Changes::default(),
            bearing: Vec::new(),
            known: Vec::new(),
            valid: 0,
        }
    }

    /// Readies it for a unit that has just arrived.
    pub(super) fn begin(&mut self, blueprint: &'a Blueprint) {
        self.changes.lost.clear();
        self.changes.extra.clear();
        self.bearing.clear();
        if !std::ptr::eq(self.blueprint, blueprint) {
            (self.blueprint, self.valid) = (blueprint, 0);
        }
    }

    /// Works out the profile for the present changes, and returns its place.
    #[cold]
    fn learn(&mut self, arena: &crate::Arena, crits_left: &[u8; 256]) -> usize {
        // The first ones found are the commonest, so only the last is ever replaced.
        self.valid = (self.valid + 1).min(MOST_KEPT);
        if self.known.len() < self.valid {
            self.known.push(Known::default());
        }
        let (known, Changes { lost, extra }) = (&mut self.known[self.valid - 1], &self.changes);
        known.changes.lost.clone_from(lost);
        known.changes.extra.clone_from(extra);
        known.bearing.clear();
        known.bearing.extend(extra.iter().filter(|effect| effect.bears_on_condition()));
        Arc::make_mut(&mut known.profile).derive(arena, self.blueprint, crits_left, extra);
        self.valid - 1
    }
}

/// A unit's profile as it is now.
pub(crate) struct Fit<'a> {
    undamaged: &'a Profile,
    changed: Option<Arc<Profile>>,
}

impl<'a> Fit<'a> {
    #[inline]
    pub(super) fn new(blueprint: &'a Blueprint) -> Self {
        Self { undamaged: &blueprint.profile, changed: None }
    }
}

impl Deref for Fit<'_> {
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
        let extra = &mut self.refits[id.index()].changes.extra;
        if extra != effects {
            std::mem::swap(extra, effects);
            self.change_profile(id, false);
        }
    }

    /// Follows the loss of a part that had effects.
    #[inline(never)]
    pub(super) fn lose_effects(&mut self, id: UnitId) {
        let (unit, lost) = (&self.units[id.index()], &mut self.refits[id.index()].changes.lost);
        let effects = unit.blueprint.effects_holding(&unit.crits_left).enumerate();
        lost.clear();
        lost.extend(effects.filter_map(|(number, (_, holds))| (!holds).then_some(number)));
        self.change_profile(id, true);
    }

    fn change_profile(&mut self, id: UnitId, lost_part: bool) {
        let (unit, refit) = (&mut self.units[id.index()], &mut self.refits[id.index()]);
        // Letting go of the old one first lets its room be reused.
        unit.profile.changed = None;
        let found = refit.known[..refit.valid].iter().position(|it| it.changes == refit.changes);
        let place = found.unwrap_or_else(|| refit.learn(self.arena, &unit.crits_left));
        let Known { bearing, profile, .. } = &refit.known[place];
        (unit.phase, unit.defence) = (profile.phase, profile.defence);
        unit.condition.outlook.note_strides(self.arena, unit.blueprint, profile, &unit.wear);
        unit.profile.changed = Some(Arc::clone(profile));
        if lost_part || refit.bearing != *bearing {
            refit.bearing.clone_from(bearing);
            unit.wear.is_new = true;
            self.reassess_balance(id);
        }
        self.note_phase(id);
    }
}
