//! Drawing rounds from a unit's bins.

use lancesim_rules::{Location, Settings};

use super::{Duel, Unit};
use crate::compiled::UNLIMITED_BIN;
use crate::set::{BinId, BinSet};
use crate::{Event, UnitId};

impl Unit<'_> {
    /// Takes up to `wanted` rounds from these bins, and returns how many there were.
    #[inline]
    pub(super) fn draw_rounds(&mut self, settings: &Settings, bins: BinSet, wanted: u32) -> u32 {
        let loaded = bins & self.parts.loaded_bins;
        let mut opened = loaded & self.parts.opened_bins;
        match opened.next().map(|first| &mut self.parts.rounds[first.index()]) {
            Some(rounds) if *rounds > wanted => {
                *rounds -= wanted;
                wanted
            }
            _ => self.open_bins(settings, bins, wanted),
        }
    }

    /// The same, where the bin in use does not do.
    #[inline(never)]
    fn open_bins(&mut self, settings: &Settings, bins: BinSet, wanted: u32) -> u32 {
        if bins.contains(UNLIMITED_BIN) {
            return wanted;
        }
        let mut drawn = 0;
        while drawn < wanted
            && let Some(bin) = self.next_bin(settings, bins & self.parts.loaded_bins)
        {
            let rounds = &mut self.parts.rounds[bin.index()];
            let taken = (wanted - drawn).min(*rounds);
            *rounds -= taken;
            drawn += taken;
            if *rounds == 0 {
                self.parts.loaded_bins -= BinSet::of(bin);
                self.revisions.any += 1;
            }
            self.parts.opened_bins |= BinSet::of(bin);
        }
        drawn
    }

    /// A gun's own rounds, then the bin in use, and then under CustomAmmoCategories the worst protected.
    fn next_bin(&self, settings: &Settings, loaded: BinSet) -> Option<BinId> {
        let parts = &self.unit_type.parts;
        let armor = |&bin: &BinId| {
            let at = self.unit_type.unit.parts[parts.bins.part(bin).index()].location;
            let [front, rear] = self.armor.map(|side| side[at.index()]);
            match at {
                _ if !settings.custom_ammo.enabled => 0.0,
                Location::Head => 0.0,
                _ if at.is_torso() => front.min(rear),
                _ => front,
            }
        };
        let in_use =
            (loaded - parts.shared_bins).next().or((loaded & self.parts.opened_bins).next());
        in_use.or_else(|| loaded.min_by(|a, b| armor(a).total_cmp(&armor(b))))
    }
}

impl Duel<'_> {
    /// `loaded` is the unit's bins as they were before it fired.
    pub(super) fn tell_empty_bins(&mut self, id: UnitId, loaded: BinSet) {
        let bins = &self.unit(id).unit_type.parts.bins;
        for bin in loaded - self.unit(id).parts.loaded_bins {
            self.tell(|_| Event::OutOfAmmo { unit: id, part: bins.part(bin).index() });
        }
    }
}
