//! Drawing rounds from a unit's bins.

use super::Wear;
use crate::arena::{Gun, UNLIMITED_BIN};
use crate::set::bits;

impl Wear {
    /// Whether a gun that these bins feed has a round to fire.
    #[inline(always)]
    pub(crate) fn can_feed(&self, bins: u64) -> bool {
        bins & self.bins != 0
    }
}

/// Takes a volley's rounds from the gun's bins, and returns how many there were.
#[inline(always)]
pub(super) fn draw_rounds(rounds: &mut [u32; 64], wear: &mut Wear, gun: &Gun) -> u32 {
    let feeds = gun.mount.bins & wear.bins;
    let first = &mut rounds[feeds.trailing_zeros() as usize % 64];
    if feeds != 0 && *first > gun.shots {
        *first -= gun.shots;
        return gun.shots;
    }
    draw_last_rounds(rounds, wear, feeds, gun.shots)
}

#[cold]
fn draw_last_rounds(rounds: &mut [u32; 64], wear: &mut Wear, feeds: u64, wanted: u32) -> u32 {
    let mut drawn = 0;
    for bin in bits(feeds).filter(|&bin| bin != UNLIMITED_BIN) {
        let taken = rounds[bin].min(wanted - drawn);
        rounds[bin] -= taken;
        drawn += taken;
        if rounds[bin] == 0 {
            wear.bins &= !(1 << bin);
            wear.unassessed = true;
        }
    }
    drawn
}
