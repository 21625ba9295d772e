//! Drawing rounds from a unit's bins.

use super::Unit;
use crate::compiled::UNLIMITED_BIN;
use crate::set::BinSet;

impl Unit<'_> {
    /// Takes up to `wanted` rounds from these bins, and returns how many there were.
    #[inline]
    pub(super) fn draw_rounds(&mut self, bins: BinSet, wanted: u32) -> u32 {
        let loaded = bins & self.parts.loaded_bins;
        match { loaded }.next().map(|first| &mut self.parts.rounds[first.index()]) {
            Some(rounds) if *rounds > wanted => {
                *rounds -= wanted;
                wanted
            }
            _ => self.draw_last_rounds(loaded, wanted),
        }
    }

    #[cold]
    fn draw_last_rounds(&mut self, bins: BinSet, wanted: u32) -> u32 {
        if bins.contains(UNLIMITED_BIN) {
            return wanted;
        }
        let mut drawn = 0;
        for bin in bins {
            let rounds = &mut self.parts.rounds[bin.index()];
            let taken = (wanted - drawn).min(*rounds);
            *rounds -= taken;
            drawn += taken;
            if *rounds == 0 {
                self.parts.loaded_bins -= BinSet::of(bin);
                self.revisions.any += 1;
            }
        }
        drawn
    }
}
