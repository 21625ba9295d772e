//! The settings of CBT Behaviors Enhanced, apart from melee.

use super::HeatTable;
use super::key::{CLUSTER, FACTOR, METRES, MODIFIER, SHARE, THRESHOLD};

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

settings_group! {
    Cbtbe at cbtbe as "CBTBE" {
        /// Writes a fuller log.
        debug "Debug": bool = false, role NoEffect;
        /// Writes the fullest log.
        trace "Trace": bool = false, role NoEffect;
        /// To-hit modifier for jumping, on top of the one for any move.
        to_hit_self_jumped "ToHitSelfJumped": i32 = 2, fallback 3, in MODIFIER;
        /// A switch for testing the mod.
        force_fall_after_jump "Developer.ForceFallAfterJump": bool = false, role NoEffect;
        /// A switch for testing the mod.
        force_invalid_melee "Developer.ForceInvalidateAllMeleeAttacks": bool = false, role NoEffect;
        /// Heat added by a debugging key.
        debug_heat "Developer.DebugHeatToAdd": i32 = 150, fallback 250, role NoEffect;
        /// Hull breaches on lunar and martian maps.
        biome_breaches "Features.BiomeBreaches": bool = false, fallback true;
        /// Being attacked does not strip an evasion pip.
        permanent_evasion "Features.PermanentEvasion": bool = true;
        /// A restart must pass the shutdown table.
        startup_checks "Features.StartupChecks": bool = false, fallback true;
        /// Bonus to a piloting check for each point of skill.
        bonus_per_piloting "SkillChecks.ModPerPointOfPiloting": f64 = 0.05, in SHARE;
        /// Bonus to a heat check for each point of Guts.
        bonus_per_guts "SkillChecks.ModPerPointOfGuts": f64 = 0.05, in SHARE;
        /// Chance of a hull breach in vacuum.
        vacuum_breach "Breaches.VacuumCheck": f64 = 0.17, in SHARE;
        /// Chance of a hull breach in thin air.
        thin_air_breach "Breaches.ThinAtmoCheck": f64 = 0.03, in SHARE;
    }
}

settings_group! {
    /// The categories that mark a modpack's parts as actuators.
    Categories at categories as "CBTBE.CustomCategories" {
        /// Categories of a modpack's hips.
        hip "HipActuatorCategoryId": Vec<String> = names(&["LegHip"]);
        /// Categories of a modpack's upper leg actuators.
        upper_leg "UpperLegActuatorCategoryId": Vec<String> = names(&["LegUpperActuator"]);
        /// Categories of a modpack's lower leg actuators.
        lower_leg "LowerLegActuatorCategoryId": Vec<String> = names(&["LegLowerActuator"]);
        /// Categories of a modpack's feet.
        foot "FootActuatorCategoryId": Vec<String> = names(&["LegFootActuator"]);
        /// Categories of a modpack's shoulders.
        shoulder "ShoulderActuatorCategoryId": Vec<String> = names(&["ArmShoulder"]);
        /// Categories of a modpack's upper arm actuators.
        upper_arm "UpperArmActuatorCategoryId": Vec<String> = names(&["ArmUpperActuator"]);
        /// Categories of a modpack's lower arm actuators.
        lower_arm "LowerArmActuatorCategoryId": Vec<String> =
            names(&["ArmLowerActuator", "OmniLowerActuator"]), fallback names(&["ArmLowerActuator"]);
        /// Categories of a modpack's hands.
        hand "HandActuatorCategoryId": Vec<String> =
            names(&["ArmHandActuator", "OmniHandActuator"]), fallback names(&["ArmHandActuator"]);
    }
}

settings_group! {
    HeatSettings at heat as "CBTBE.Heat" {
        /// The WalkHeat and SprintHeat stats change the heat of moving.
        movement_heat_stats "EnableHeatMovementMods": bool = true;
        /// Steps of walking distance lost, by heat. Each costs Move.HeatMovePenalty.
        movement "Movement": HeatTable<i32> =
            HeatTable::new(&[(15, -1), (30, -2), (42, -3), (60, -4), (75, -5), (90, -6), (102, -7), (129, -8), (147, -9)]),
            shipped HeatTable::new(&[(15, 0), (30, -1), (45, -1), (60, -2), (75, -2), (93, -3), (111, -3), (129, -4), (147, -4)]),
            fallback HeatTable::new(&[(15, -1), (30, -2), (45, -3), (60, -4), (75, -5), (93, -6), (111, -7), (129, -8), (147, -9)]),
            in MODIFIER;
        /// To-hit modifier of ranged attacks, by heat.
        firing "Firing": HeatTable<i32> =
            HeatTable::new(&[(24, 1), (39, 2), (51, 3), (72, 4), (99, 5), (123, 6), (144, 7)]), in MODIFIER;
        /// Chance of a shutdown before the Guts bonus, by heat; -1 is certain.
        shutdown "Shutdown": HeatTable<f64> = HeatTable::new(&[
            (42, 0.1), (54, 0.3), (66, 0.6), (78, 0.8), (90, 0.9),
            (102, 1.0), (114, 1.1), (126, 1.2), (138, 1.3), (150, -1.0),
        ]), in THRESHOLD;
        /// Chance of an ammo explosion before the Guts bonus, by heat; -1 is certain.
        explosion "Explosion": HeatTable<f64> =
            HeatTable::new(&[(57, 0.1), (69, 0.3), (84, 0.5), (105, 0.8), (120, 0.95), (135, -1.0)]), in THRESHOLD;
        /// Chance of a pilot injury before the Guts bonus, by heat; -1 is certain.
        pilot_injury "PilotInjury": HeatTable<f64> =
            HeatTable::new(&[(84, 0.3), (117, 0.6), (141, 0.8)]), in THRESHOLD;
        /// Chance that a component fails before the Guts bonus, by heat; -1 is certain.
        system_failures "SystemFailures": HeatTable<f64> = HeatTable::new(&[(108, 0.3), (132, 0.6)]), in THRESHOLD;
        /// Heat at which a mech starts to glow.
        low_animation "ShowLowOverheatAnim": i32 = 42, role NoEffect;
        /// Heat at which a mech glows brightly.
        extreme_animation "ShowExtremeOverheatAnim": i32 = 90, role NoEffect;
        /// What a piloting check must reach on shutting down, with Quirks.shutdown_falls.
        shutdown_fall_threshold "ShutdownFallThreshold": f64 = 0.75, in THRESHOLD;
        /// The most heat that the AI ever plans to keep.
        max_heat "MaxHeat": i32 = 150, in 1.0..=crate::limits::HEAT as f64;
        /// Heat at which the display warns.
        warn_at_heat "WarnAtHeat": i32 = 42, role NoEffect;
    }
}

settings_group! {
    Movement at movement as "CBTBE.Move" {
        /// Metres that heat never slows a walk below.
        minimum_move "MinimumMove": f64 = 40.0, in METRES;
        /// Metres for each step of Heat.Movement. Negative, as the steps are, to slow a mech.
        heat_move_penalty "HeatMovePenalty": f64 = -30.0, shipped -24.0, in -1000.0..=1000.0;
        /// A run as a multiple of a walk.
        run_multiplier "RunMulti": f64 = 1.5, in FACTOR;
        /// What a piloting check must reach after running on damaged legs.
        fall_after_run "FallAfterRunChance": f64 = 0.3, in THRESHOLD;
        /// What a piloting check must reach after jumping on damaged legs.
        fall_after_jump "FallAfterJumpChance": f64 = 0.3, in THRESHOLD;
        /// Metres in a movement point, and in a hex of a charge.
        metres_per_hex "MPMetersPerHex": f64 = 24.0, in 1.0..=1000.0;
    }
}

settings_group! {
    Piloting at piloting as "CBTBE.Piloting" {
        /// What a piloting check must reach when an unsteady mech is hit.
        stability_check "StabilityCheck": f64 = 0.3, in THRESHOLD;
        /// The mod never reads this.
        dfa_reduction "DFAReductionMulti": f64 = 0.05, role NoEffect;
        /// Damage of a fall for each ton.
        fall_damage_per_ton "FallDamagePerTon": f64 = 1.0, in FACTOR;
        /// Share of a fall's damage that each point of Piloting avoids.
        fall_reduction "FallDamageReductionMulti": f64 = 0.05, in SHARE;
        /// The most damage in one hit of a fall.
        fall_cluster "FallDamageClusterDivisor": f64 = 25.0, in CLUSTER;
    }
}
