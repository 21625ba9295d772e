//! The melee settings of CBT Behaviors Enhanced.

use super::key::{CLUSTER, FACTOR, MODIFIER, PIPS, TONS};

settings_group! {
    Melee at melee as "CBTBE.Melee" {
        /// Extra hits share a blow's damage instead of repeating it.
        extra_hits_share_damage "ExtraHitsAverageAllDamage": bool = false;
        /// To-hit modifier of melee against a prone mech.
        prone_target_modifier "ProneTargetAttackModifier": i32 = -2, in MODIFIER;
        /// Support weapons stay silent after a charge or DFA, and in the limbs that struck.
        filter_support_weapons "FilterCanUseInMeleeWeaponsByAttack": bool = true, fallback false;
        /// Vehicles cannot charge.
        disable_for_vehicles "DisableMeleeForVehicles": bool = false;
        /// Damage that the AI thinks stripping one of the target's evasion pips is worth.
        pip_removed_utility "AI.EvasionPipRemovedUtility": f64 = 10.0;
        /// Damage that the AI thinks losing one of its own evasion pips costs.
        pip_lost_utility "AI.EvasionPipLostUtility": f64 = 40.0, fallback 5.0;
        /// What the AI thinks killing a pilot by knockdown is worth, in centre torsos.
        pilot_injury_utility "AI.PilotInjuryMultiUtility": f64 = 2.0, fallback 1.0;
        /// A limit of the game's own AI.
        max_shutdown_chance "AI.MaxModifiedShutdownChance": f64 = 0.7, role NoEffect;
        /// A limit of the game's own AI.
        max_explosion_damage "AI.MaxEVForAmmoExplosionDamage": f64 = 60.0, role NoEffect;
        /// Melee tonnage of a turret with no class tag.
        default_turret "Turrets.DefaultTonnage": f64 = 100.0, in TONS;
        /// Melee tonnage of a turret tagged unit_light.
        light_turret "Turrets.LightTonnage": f64 = 25.0, fallback 60.0, in TONS;
        /// Melee tonnage of a turret tagged unit_medium.
        medium_turret "Turrets.MediumTonnage": f64 = 50.0, fallback 80.0, in TONS;
        /// Melee tonnage of a turret tagged unit_heavy.
        heavy_turret "Turrets.HeavyTonnage": f64 = 75.0, fallback 100.0, in TONS;
    }
}

settings_group! {
    Charge at charge as "CBTBE.Melee.Charge" {
        /// Damage to the attacker for each ton of the target.
        attacker_damage "AttackerDamagePerTargetTon": f64 = 2.0, fallback 0.5, in FACTOR;
        /// Damage to the target for each ton of the attacker and each hex.
        target_damage "TargetDamagePerAttackerTon": f64 = 0.5, in FACTOR;
        /// Instability of the attacker for each ton of the target and each hex.
        attacker_instability "AttackerInstabilityPerTargetTon": f64 = 0.25, fallback 0.5, in FACTOR;
        /// Instability of the target for each ton of the attacker and each hex.
        target_instability "TargetInstabilityPerAttackerTon": f64 = 0.25, fallback 0.5, in FACTOR;
        /// The most damage in one hit of a charge.
        cluster "DamageClusterDivisor": f64 = 25.0, in CLUSTER;
        /// A charge that hits makes the attacker unsteady.
        unsteady_attacker_on_hit "UnsteadyAttackerOnHit": bool = false;
        /// A charge that misses makes the attacker unsteady.
        unsteady_attacker_on_miss "UnsteadyAttackerOnMiss": bool = true, fallback false;
        /// A charge that hits makes the target unsteady.
        unsteady_target_on_hit "UnsteadyTargetOnHit": bool = false;
        /// The target's Piloting less the attacker's is a to-hit modifier.
        use_piloting_delta "UsePilotingDelta": bool = true, shipped false, fallback true;
        /// Evasion pips that a charge strips from a vehicle.
        vehicle_pips_removed "TargetVehicleEvasionPipsRemoved": i32 = 4, in PIPS;
        /// The attacker's own damage also grows with the hexes charged.
        self_damage_by_hexes "MultiplyAttackerSelfDamageByHexesMoved": bool = false;
        /// Scales a charge's worth to the AI when it could destroy the attacker's centre torso.
        suicide_worth "SelfCTKillVirtDamageMulti": f64 = -1.0;
        /// The AI never charges.
        forbidden "ForceAlwaysInvalidForAI": bool = false;
    }
}

settings_group! {
    Dfa at dfa as "CBTBE.Melee.DFA" {
        /// To-hit modifier of death from above.
        modifier "BaseAttackBonus": i32 = 0, in MODIFIER;
        /// Damage to the attacker for each ton of the target.
        attacker_damage "AttackerDamagePerTargetTon": f64 = 1.5, fallback 0.5, in FACTOR;
        /// Damage to the target for each ton of the attacker.
        target_damage "TargetDamagePerAttackerTon": f64 = 2.0, fallback 1.5, in FACTOR;
        /// Instability of the attacker for each ton of the target.
        attacker_instability "AttackerInstabilityPerTargetTon": f64 = 1.0, fallback 0.5, in FACTOR;
        /// Instability of the target for each ton of the attacker.
        target_instability "TargetInstabilityPerAttackerTon": f64 = 1.0, fallback 0.5, in FACTOR;
        /// The most damage in one hit of death from above.
        cluster "DamageClusterDivisor": f64 = 25.0, in CLUSTER;
        /// A hit makes the attacker unsteady.
        unsteady_attacker_on_hit "UnsteadyAttackerOnHit": bool = true, fallback false;
        /// A miss makes the attacker unsteady.
        unsteady_attacker_on_miss "UnsteadyAttackerOnMiss": bool = false;
        /// A hit makes the target unsteady.
        unsteady_target_on_hit "UnsteadyTargetOnHit": bool = true, fallback false;
        /// The target's Piloting less the attacker's is a to-hit modifier.
        use_piloting_delta "UsePilotingDelta": bool = true, shipped false, fallback true;
        /// Evasion pips that death from above strips from a vehicle.
        vehicle_pips_removed "TargetVehicleEvasionPipsRemoved": i32 = 4, in PIPS;
        /// Battle armour squads may use death from above.
        troopers "EnableTrooperDFAButSeriouslyGetOnStratOpsAlready": bool = false, role NotModelled;
        /// The AI never uses death from above.
        forbidden "ForceAlwaysInvalidForAI": bool = false;
    }
}

settings_group! {
    Kick at kick as "CBTBE.Melee.Kick" {
        /// To-hit modifier of a kick.
        modifier "BaseAttackBonus": i32 = -2, in MODIFIER;
        /// To-hit modifier for each broken upper or lower leg actuator.
        leg_actuator_modifier "LegActuatorDamageMalus": i32 = 2, in MODIFIER;
        /// To-hit modifier for a broken foot.
        foot_modifier "FootActuatorDamageMalus": i32 = 1, in MODIFIER;
        /// Damage to the target for each ton of the attacker.
        target_damage "TargetDamagePerAttackerTon": f64 = 1.0, in FACTOR;
        /// Instability of the target for each ton of the attacker.
        target_instability "TargetInstabilityPerAttackerTon": f64 = 0.5, in FACTOR;
        /// Multiplies a kick for each broken upper or lower leg actuator.
        actuator_factor "LegActuatorDamageReduction": f64 = 0.5, in FACTOR;
        /// A kick that hits makes the attacker unsteady.
        unsteady_attacker_on_hit "UnsteadyAttackerOnHit": bool = false;
        /// A kick that misses makes the attacker unsteady.
        unsteady_attacker_on_miss "UnsteadyAttackerOnMiss": bool = true, fallback false;
        /// A kick that hits makes the target unsteady.
        unsteady_target_on_hit "UnsteadyTargetOnHit": bool = true, fallback false;
        /// Evasion pips that a kick strips from a vehicle.
        vehicle_pips_removed "TargetVehicleEvasionPipsRemoved": i32 = 4, in PIPS;
    }
}

settings_group! {
    PhysicalWeapon at physical_weapon as "CBTBE.Melee.PhysicalWeapon" {
        /// The mod reads Punch.ArmActuatorDamageMalus instead.
        arm_actuator_modifier "ArmActuatorDamageMalus": i32 = 2, role NoEffect;
        /// Damage to the target for each ton of the attacker, unless the weapon sets its own.
        target_damage "DefaultDamagePerAttackerTon": f64 = 2.0, in FACTOR;
        /// Instability of the target for each ton of the attacker, unless the weapon sets its own.
        target_instability "DefaultInstabilityPerAttackerTon": f64 = 1.0, in FACTOR;
        /// A hit makes the attacker unsteady, unless the weapon says otherwise.
        unsteady_attacker_on_hit "DefaultUnsteadyAttackerOnHit": bool = false;
        /// A miss makes the attacker unsteady, unless the weapon says otherwise.
        unsteady_attacker_on_miss "DefaultUnsteadyAttackerOnMiss": bool = false;
        /// A hit makes the target unsteady, unless the weapon says otherwise.
        unsteady_target_on_hit "DefaultUnsteadyTargetOnHit": bool = false;
        /// Evasion pips that a physical weapon strips from a vehicle.
        vehicle_pips_removed "TargetVehicleEvasionPipsRemoved": i32 = 0, in PIPS;
    }
}

settings_group! {
    Punch at punch as "CBTBE.Melee.Punch" {
        /// To-hit modifier of a punch or physical weapon for each broken upper or lower arm actuator.
        arm_actuator_modifier "ArmActuatorDamageMalus": i32 = 2, in MODIFIER;
        /// To-hit modifier for a broken hand.
        hand_modifier "HandActuatorDamageMalus": i32 = 1, in MODIFIER;
        /// Damage to the target for each ton of the attacker.
        target_damage "TargetDamagePerAttackerTon": f64 = 0.5, in FACTOR;
        /// Instability of the target for each ton of the attacker.
        target_instability "TargetInstabilityPerAttackerTon": f64 = 0.5, in FACTOR;
        /// Multiplies a punch for each broken upper or lower arm actuator.
        actuator_factor "ArmActuatorDamageReduction": f64 = 0.5, in FACTOR;
        /// A punch that hits makes the attacker unsteady.
        unsteady_attacker_on_hit "UnsteadyAttackerOnHit": bool = false;
        /// A punch that misses makes the attacker unsteady.
        unsteady_attacker_on_miss "UnsteadyAttackerOnMiss": bool = false;
        /// A punch that hits makes the target unsteady.
        unsteady_target_on_hit "UnsteadyTargetOnHit": bool = false;
        /// Evasion pips that a punch strips from a vehicle.
        vehicle_pips_removed "TargetVehicleEvasionPipsRemoved": i32 = 0, in PIPS;
    }
}
