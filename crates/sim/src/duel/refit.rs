//! The profile of a unit whose effects have changed, through lost parts or powers.

use super::{Duel, Unit};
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
    profile: Profile,
}

/// The profiles of whoever has one place among a duel's units.
pub(super) struct Refit<'a> {
    blueprint: &'a Blueprint,
    /// Those that apply after the effects of its parts.
    extra_effects: Vec<FittedEffect>,
    /// The first `valid` are of this blueprint. The rest only keep their room.
    known: Vec<Known>,
    valid: usize,
    current: usize,
}

impl<'a> Refit<'a> {
    pub(super) fn new(blueprint: &'a Blueprint) -> Self {
        Self { blueprint, extra_effects: Vec::new(), known: Vec::new(), valid: 0, current: 0 }
    }

    /// Readies it for a unit that has just arrived.
    pub(super) fn begin(&mut self, blueprint: &'a Blueprint) {
        self.extra_effects.clear();
        if !std::ptr::eq(self.blueprint, blueprint) {
            (self.blueprint, self.valid) = (blueprint, 0);
        }
    }

    fn update(&mut self, arena: &crate::Arena, crits_left: &[u8; 256]) {
        let holding = self.blueprint.effects_holding(crits_left).map(|(_, holds)| holds);
        let fits = |known: &Known| {
            known.extra_effects == self.extra_effects
                && known.own_effects.iter().copied().eq(holding.clone())
        };
        if let Some(found) = self.known[..self.valid].iter().position(fits) {
            self.current = found;
            return;
        }
        // The first ones found are the commonest, so only the last is ever replaced.
        self.valid = (self.valid + 1).min(MOST_KEPT);
        self.current = self.valid - 1;
        if self.known.len() < self.valid {
            self.known.push(Known::default());
        }
        let known = &mut self.known[self.current];
        known.own_effects.clear();
        known.own_effects.extend(holding);
        known.extra_effects.clone_from(&self.extra_effects);
        known.profile.derive(arena, self.blueprint, crits_left, &self.extra_effects);
    }
}

#[inline(always)]
pub(super) fn profile_of<'d, 'a: 'd>(
    unit: &Unit<'a>,
    refits: &'d [Refit],
    id: UnitId,
) -> &'d Profile {
    if unit.refitted {
        let refit = &refits[id.index()];
        return &refit.known[refit.current].profile;
    }
    &unit.blueprint.profile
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
        self.unit_mut(id).stale = true;
        self.reassess_balance(id);
    }

    fn change_profile(&mut self, id: UnitId) {
        let (unit, refit) = (&mut self.units[id.index()], &mut self.refits[id.index()]);
        refit.update(self.arena, &unit.crits_left);
        let profile = &refit.known[refit.current].profile;
        (unit.refitted, unit.phase, unit.defence) = (true, profile.phase, profile.defence);
        self.note_phase(id);
    }
}
