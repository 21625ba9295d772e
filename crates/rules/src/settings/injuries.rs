//! The settings of TisButAScratch. The defaults are its code's.

use super::key::{FACTOR, MODIFIER};

settings_group! {
    Injuries at injuries as "TisButAScratch" {
        /// Each injury is a wound from the mod's list, with a severity and effects.
        enabled "Enabled": bool = false;
        /// A pilot is out once the severities of all wounds come to this. Below 1 is off.
        severity_limit "missionKillSeverityThreshold": i32 = 20, in -1.0..=10_000.0;
        /// A pilot is also out once the wounds of one part of the body reach their limit.
        part_limit_counts "debilIncapacitates": bool = false;
        /// That limit. Below 1 is off.
        part_limit "debilSeverityThreshold": i32 = -1, in -1.0..=10_000.0;
        /// A pilot's blood follows Guts, and not health.
        blood_by_guts "UseGutsForBloodBank": bool = true;
        /// Blood for each point of that.
        blood_per_point "factorBloodBankMult": f64 = 1.5, in FACTOR;
        /// Blood on top.
        extra_blood "baseBloodBankAdd": f64 = 0.0, in MODIFIER;
        /// The least blood that a pilot starts with.
        least_blood "minBloodBank": f64 = 1.0, in FACTOR;
        /// A further bleeding wound raises the rate by this share or, if it is below 0, by this much.
        further_bleeding "additiveBleedingFactor": f64 = 0.0, in MODIFIER;
        /// Losing blood has the effects in the mod's list.
        blood_loss_has_effects "UseBleedingEffects": bool = true;
    }
}
