//! The settings of Size Matters.

use super::key::{MODIFIER, POSITIVE, TONS};

settings_group! {
    SizeMatters at size as "SizeMatters" {
        /// Writes a fuller log.
        debug "Debug": bool = true, fallback false, role NoEffect;
        /// Writes the fullest log.
        trace "Trace": bool = false, role NoEffect;
        /// Tons of difference between attacker and target for each point of to-hit modifier.
        tonnage_divisor "TonnageDivisor": f64 = 15.0, fallback 5.0, in POSITIVE;
        /// The largest size modifier, either way.
        modifier_cap "ModifierCap": Option<i32> = None, shipped Some(5), in 0.0..=1000.0;
        /// A lighter unit counts as this heavy.
        min_tons "TonnageCapMin": Option<f64> = None, shipped Some(20.0), in TONS;
        /// A heavier unit counts as this heavy.
        max_tons "TonnageCapMax": Option<f64> = None, shipped Some(150.0), in TONS;
        /// Tonnage of a turret tagged unit_light.
        light_turret "VirtualTonnage.LightTurret": f64 = 40.0, in TONS;
        /// Tonnage of a turret tagged unit_medium.
        medium_turret "VirtualTonnage.MediumTurret": f64 = 60.0, in TONS;
        /// Tonnage of a turret tagged unit_heavy.
        heavy_turret "VirtualTonnage.HeavyTurret": f64 = 80.0, in TONS;
        /// Tonnage of a turret with no class tag.
        default_turret "VirtualTonnage.DefaultTurret": f64 = 100.0, in TONS;
        /// Tonnage of a building.
        building "VirtualTonnage.Building": f64 = 60.0, in TONS;
        /// Sets each named stat of a mech to 1 + its tons x this number.
        stats_per_ton "StatisticsToAddPerTon": Vec<(String, f64)> =
            vec![("CACIncomingHeatMult".to_owned(), -0.0025)], fallback Vec::new(), in MODIFIER;
        /// Weapons with this tag take no size modifier.
        ignore_tag "IgnoreSizeModifierTag": String = "IgnoreSizeMatters".to_owned();
        /// Multiplies the size modifier before rounding. Only the manual has it.
        tonnage_multiplier "TonnageMulti": f64 = 1.0, in MODIFIER;
    }
}
