//! Hull breaches, where the air is thin or there is none.

use crate::{Biome, Chance, Location, Settings};

/// For each location that loses structure to an attack.
#[inline]
pub fn chance(settings: &Settings, biome: Biome) -> Chance {
    Chance(match biome {
        _ if !settings.cbtbe.biome_breaches => 0.0,
        Biome::Lunar => settings.cbtbe.vacuum_breach,
        Biome::Martian => settings.cbtbe.thin_air_breach,
        _ => 0.0,
    })
}

pub fn can_open(settings: &Settings, location: Location) -> bool {
    !(settings.quirks.breach_spares_limbs && (location == Location::RightArm || location.is_leg()))
}
