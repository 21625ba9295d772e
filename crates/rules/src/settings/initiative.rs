//! The settings of the two mods that replace the game's phases. The defaults are their code's.

use super::key::{MODIFIER, TONS};

settings_group! {
    ExpandedInitiative at expanded_initiative as "ExpandedInitiative" {
        /// Units act in ten phases, by tonnage.
        enabled "Enabled": bool = false;
        /// The phase of a turret tagged unit_light.
        light_turret "TurretPhases.UnitLight": i32 = 3, in 1.0..=10.0;
        /// The phase of a turret tagged unit_medium.
        medium_turret "TurretPhases.UnitMedium": i32 = 5, in 1.0..=10.0;
        /// The phase of a turret tagged unit_heavy.
        heavy_turret "TurretPhases.UnitHeavy": i32 = 7, in 1.0..=10.0;
        /// The phase of a turret with no class tag.
        other_turret "TurretPhases.UnitNone": i32 = 9, in 1.0..=10.0;
    }
}

settings_group! {
    SkillInitiative at skill_initiative as "SkillBasedInit" {
        /// Each round, every unit rolls one of thirty phases.
        enabled "Enabled": bool = false;
        /// What being prone adds to initiative, before Piloting eases it.
        prone "ProneModifier": i32 = -9, in MODIFIER;
        /// What being shut down adds to initiative, before Piloting eases it.
        shut_down "ShutdownModifier": i32 = -6, in MODIFIER;
        /// What a lost leg adds to initiative, before Piloting eases it.
        crippled "CrippledMovementModifier": i32 = -13, in MODIFIER;
        /// What being a vehicle adds to initiative.
        vehicle "VehicleROCModifier": i32 = -2, in MODIFIER;
        /// What being a turret adds to initiative.
        turret "TurretROCModifier": i32 = -4, in MODIFIER;
        /// Tonnage of a turret tagged unit_light.
        light_turret "TurretTonnageTagUnitLight": f64 = 60.0, in TONS;
        /// Tonnage of a turret tagged unit_medium.
        medium_turret "TurretTonnageTagUnitMedium": f64 = 80.0, in TONS;
        /// Tonnage of a turret tagged unit_heavy.
        heavy_turret "TurretTonnageTagUnitHeavy": f64 = 100.0, in TONS;
        /// Tonnage of a turret with no class tag.
        other_turret "TurretTonnageTagUnitNone": f64 = 120.0, in TONS;
        /// What each of a pilot's tags adds to initiative.
        by_tag "PilotTagModifiers": Vec<(String, f64)> =
            vec![("pilot_morale_high".to_owned(), 2.0), ("pilot_morale_low".to_owned(), -2.0)], in MODIFIER;
    }
}
