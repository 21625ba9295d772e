//! One gun in one mode with one kind of ammunition: what of it no effect can change.

use std::sync::Arc;

use lancesim_rules::firing::{self, Loading};
use lancesim_rules::{Part, Special, Unit, Variation, Weapon};

use super::Portable;
use super::bins::Bins;
use super::parts::weapons;
use crate::set::{BinId, BinSet, GunId};

/// A unit's loads are in the order of its guns, and each has the firing option of the same number.
pub(crate) struct Load {
    pub(crate) gun: GunId,
    /// The gun itself, which all units that carry it share.
    part: Arc<Part>,
    /// Its place among its weapon's modes.
    mode: Option<usize>,
    /// One of the bins that hold its kind of rounds, if it needs any.
    sample: Option<BinId>,
    pub(crate) bins: BinSet,
    /// None where its mode and its ammunition add nothing to its weapon's.
    special: Option<Box<Special>>,
    pub(crate) on_hit: Vec<Portable>,
    pub(crate) can_be_shot_down: bool,
    /// Its mode is the one that its weapon starts in.
    pub(crate) is_base: bool,
}

impl Load {
    pub(super) fn all(unit: &Unit, bins: &Bins) -> Vec<Self> {
        let mut loads = Vec::new();
        for (gun, part, _, weapon) in weapons(unit) {
            let base = weapon.modes.iter().rposition(|mode| mode.is_base);
            for loading in firing::loadings_on(unit, weapon) {
                let (special, feeding) = (loading.special(), bins.feeding(unit, part, &loading));
                let is_its =
                    |mode: &Variation| loading.mode.is_some_and(|it| std::ptr::eq(it, mode));
                let mode = weapon.modes.iter().position(is_its);
                loads.push(Self {
                    gun,
                    part: Arc::clone(&unit.parts[part.index()].part),
                    mode,
                    sample: loading.ammunition.and({ feeding }.next()),
                    bins: feeding,
                    on_hit: special.on_hit.iter().filter_map(Portable::lasting).collect(),
                    can_be_shot_down: loading.can_be_shot_down(&special),
                    is_base: mode == base,
                    special: (special != weapon.special).then(|| Box::new(special)),
                });
            }
        }
        loads
    }

    #[inline]
    pub(crate) fn weapon(&self) -> &Weapon {
        self.part.weapon.as_ref().expect("a gun is a part with a weapon")
    }

    #[inline]
    pub(super) fn special(&self) -> &Special {
        self.special.as_deref().unwrap_or_else(|| &self.weapon().special)
    }

    pub(super) fn loading<'u>(&'u self, unit: &'u Unit, bins: &Bins) -> Loading<'u> {
        let (weapon, ammunition) =
            (self.weapon(), self.sample.and_then(|bin| bins.kind(unit, bin)));
        Loading { weapon, mode: self.mode.map(|mode| &weapon.modes[mode]), ammunition }
    }
}
