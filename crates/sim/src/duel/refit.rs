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

/// A profile, with what it was worked out from.
#[derive(Default)]
struct Known {
    /// By the blueprint's effects: whether each still holds.
    own_effects: Vec<bool>,
    extra_effects: Vec<FittedEffect>,
    profile: Arc<Profile>,
}

/// The profiles of whoever has one place among a duel's units.
pub(super) struct Refit<'a> {
    blueprint: &'a Blueprint,
    /// Those that apply after the effects of its parts.
    extra_effects: Vec<FittedEffect>,
    /// The first `valid` are of this blueprint. The rest only keep their room.
    known: Vec<Known>,
    valid: usize,
}

impl<'a> Refit<'a> {
    pub(super) fn new(blueprint: &'a Blueprint) -> Self {
        Self { blueprint, extra_effects: Vec::new(), known: Vec::new(), valid: 0 }
    }

    /// Readies it for a unit that has just arrived.
    pub(super) fn begin(&mut self, blueprint: &'a Blueprint) {
        self.extra_effects.clear();
        if !std::ptr::eq(self.blueprint, blueprint) {
            (self.blueprint, self.valid) = (blueprint, 0);
        }
    }

    fn find(&mut self, arena: &crate::Arena, crits_left: &[u8; 256]) -> Arc<Profile> {
        let holding = self.blueprint.effects_holding(crits_left).map(|(_, holds)| holds);
        let fits = |known: &Known| {
            known.extra_effects == self.extra_effects
                && known.own_effects.iter().copied().eq(holding.clone())
        };
        if let Some(found) = self.known[..self.valid].iter().position(fits) {
            return Arc::clone(&self.known[found].profile);
        }
        // The first ones found are the commonest, so only the last is ever replaced.
        self.valid = (self.valid + 1).min(MOST_KEPT);
        if self.known.len() < self.valid {
            self.known.push(Known::default());
        }
        let known = &mut self.known[self.valid - 1];
        known.own_effects.clear();
        known.own_effects.extend(holding);
        known.extra_effects.clone_from(&self.extra_effects);
        Arc::make_mut(&mut known.profile).derive(
            arena,
            self.blueprint,
            crits_left,
            &self.extra_effects,
        );
        Arc::clone(&known.profile)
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
    /// Replaces the effects that apply after those of the unit's parts.
    pub(crate) fn set_effects(&mut self, id: UnitId, effects: &[FittedEffect]) {
        let extra = &mut self.refits[id.index()].extra_effects;
        if extra != effects {
            let bearing = |effect: &&FittedEffect| effect.bears_on_condition();
            let same_condition = extra.iter().filter(bearing).eq(effects.iter().filter(bearing));
            extra.clear();
            extra.extend_from_slice(effects);
            if same_condition { self.change_profile(id) } else { self.refit(id) }
        }
    }

    #[inline(never)]
    pub(super) fn refit(&mut self, id: UnitId) {
        self.change_profile(id);
        self.unit_mut(id).wear.is_new = true;
        self.reassess_balance(id);
    }

    fn change_profile(&mut self, id: UnitId) {
        let (unit, refit) = (&mut self.units[id.index()], &mut self.refits[id.index()]);
        // Letting go of the old one first lets its room be reused.
        unit.profile.changed = None;
        let profile = refit.find(self.arena, &unit.crits_left);
        (unit.phase, unit.defence) = (profile.phase, profile.defence);
        unit.profile.changed = Some(profile);
        self.note_phase(id);
    }
}
