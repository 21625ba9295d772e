//! The settings of PanicSystem. The defaults are those of its own `mod.json`; its code has 0 for all.

use super::key::{Bounds, MODIFIER};

const POINTS: Bounds = 0.0..=10_000.0;

settings_group! {
    Panic at panic as "PanicSystem" {
        /// Pilots under fire lose their nerve, and eject.
        enabled "Enabled": bool = false;
        /// The crews of vehicles panic too.
        vehicles "VehiclesCanPanic": bool = false;
        /// A unit tests once it has lost over this percent of its points.
        least_percent "MinimumDamagePercentageRequired": f64 = 10.0, fallback 0.0, in POINTS;
        /// A mech also tests once it has lost this much structure.
        least_structure "MinimumMechStructureDamageRequired": f64 = 5.0, fallback 0.0, in POINTS;
        /// A vehicle also tests once it has lost this much structure.
        least_vehicle_structure "MinimumVehicleStructureDamageRequired": f64 = 0.0, in POINTS;
        /// What a wholly damaged centre torso adds to the score that a pilot must beat.
        center_torso "CenterTorsoMaxModifier": f64 = 100.0, fallback 0.0, in POINTS;
        /// What a wholly damaged side torso adds to the score.
        side_torso "SideTorsoMaxModifier": f64 = 25.0, fallback 0.0, in POINTS;
        /// What a wholly damaged head adds to the score.
        head "HeadMaxModifier": f64 = 25.0, fallback 0.0, in POINTS;
        /// What a wholly damaged leg adds to the score.
        leg "LeggedMaxModifier": f64 = 15.0, fallback 0.0, in POINTS;
        /// What each wholly damaged location of a vehicle adds to the score.
        vehicle_location "VehicleDamageFactor": f64 = 50.0, fallback 0.0, in POINTS;
        /// Times the share of health that an injured pilot has left, it adds to the score.
        health "PilotHealthMaxModifier": f64 = 25.0, fallback 0.0, in POINTS;
        /// What being unsteady adds to the score, and falling again.
        unsteady "UnsteadyModifier": f64 = 5.0, fallback 0.0, in POINTS;
        /// What having no working weapon adds to the score.
        weaponless "WeaponlessModifier": f64 = 15.0, fallback 0.0, in POINTS;
        /// Times the share of its allies that are lost, it adds to the score.
        alone "AloneModifier": f64 = 5.0, fallback 0.0, in POINTS;
        /// What each point of heat from the enemy adds to the score.
        per_heat "HeatDamageFactor": f64 = 0.0, in POINTS;
        /// What being overheated adds to the score.
        overheated "OverheatedModifier": f64 = 0.0, in POINTS;
        /// What being shut down adds to the score.
        shut_down "ShutdownModifier": f64 = 0.0, in POINTS;
        /// Times the rate of bleeding, it adds to the score. Above 0, a bleeding pilot tests after each activation.
        per_bleeding "BleedRateFactor": f64 = 0.0, in POINTS;
        /// Over the share of blood left, it adds to the score of a pilot who has lost some.
        lost_blood "BleedLevelFactor": f64 = 0.0, in POINTS;
        /// What each point of Guts takes from the score.
        per_guts "GutsEjectionResistPerPoint": f64 = 3.0, fallback 0.0, in POINTS;
        /// What each point of Tactics takes from the score.
        per_tactics "TacticsEjectionResistPerPoint": f64 = 0.0, in POINTS;
        /// The share of those two that counts for a vehicle.
        vehicle_skill "VehicleGutAndTacticsFactor": f64 = 0.0, in POINTS;
        /// Multiplies the score of an unsettled pilot.
        unsettled_factor "UnsettledPanicFactor": f64 = 1.0, fallback 0.0, in POINTS;
        /// Multiplies the score of a stressed pilot.
        stressed_factor "StressedPanicFactor": f64 = 0.66, fallback 0.0, in POINTS;
        /// Multiplies the score of a panicked pilot.
        panicked_factor "PanickedPanicFactor": f64 = 0.5, fallback 0.0, in POINTS;
        /// A pilot with at most this percent of the mech left can panic at once.
        critical_percent "MechHealthForCrit": f64 = 30.0, fallback 0.0, in POINTS;
        /// That takes failing the test by more than this.
        critical_margin "CritOver": f64 = 25.0, fallback 0.0, in POINTS;
        /// The chance that a mech's pilot ejects is the score less this, in percent.
        ejection_resist "BaseEjectionResist": f64 = 75.0, fallback 0.0, in POINTS;
        /// The chance that a crew bails out is the score less this, in percent.
        vehicle_ejection_resist "BaseVehicleEjectionResist": f64 = 0.0, in POINTS;
        /// The greatest chance of ejecting, in percent.
        most_ejection "MaxEjectChance": f64 = 100.0, fallback 0.0, in POINTS;
        /// The pilots' tags pilot_brave and pilot_dependable count.
        tags_count "QuirksEnabled": bool = true, fallback false;
        /// What pilot_brave takes from the score of a test.
        brave "BraveModifier": f64 = 5.0, fallback 0.0, in POINTS;
        /// What pilot_dependable takes from the chance of ejecting.
        dependable "DependableModifier": f64 = 5.0, fallback 0.0, in POINTS;
        /// To-hit modifier of an unsettled pilot's attacks.
        unsettled_aim "UnsettledAimModifier": i32 = 1, fallback 0, in MODIFIER;
        /// To-hit modifier of a stressed pilot's attacks.
        stressed_aim "StressedAimModifier": i32 = 1, fallback 0, in MODIFIER;
        /// To-hit modifier against a stressed pilot.
        against_stressed "StressedToHitModifier": i32 = -1, fallback 0, in MODIFIER;
        /// To-hit modifier of a panicked pilot's attacks.
        panicked_aim "PanickedAimModifier": i32 = 2, fallback 0, in MODIFIER;
        /// To-hit modifier against a panicked pilot.
        against_panicked "PanickedToHitModifier": i32 = -2, fallback 0, in MODIFIER;
    }
}
