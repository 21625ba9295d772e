//! The settings of CustomAmmoCategories, and of the two mods that it holds. The defaults are their code's.

use super::key::{FACTOR, HEAT, MODIFIER, SHARE};

settings_group! {
    CustomAmmo at custom_ammo as "CAC" {
        /// The rules of CustomAmmoCategories apply, with the keys of AIM and WeaponRealizer.
        enabled "Enabled": bool = false, shipped true;
        /// Each hit that passes armour rolls for a critical hit, on filled slots, and on vehicles too.
        crits_by_hit "AdvancedCirtProcessing": bool = true;
        /// A critical hit can be wasted on a part that is already destroyed.
        wrecks_take_crits "DestroyedComponentsCritTrap": bool = true;
        /// A critical hit on a location with no parts passes inward.
        crits_pass_inward "CritLocationTransfer": bool = true;
        /// The least chance of a critical hit through armour, before the weapon's multipliers.
        least_crit_through_armor "APMinCritChance": f64 = 0.1, in FACTOR;
        /// A hit's heat is less the hotter its target is, and nothing at this heat. 0 is off.
        heat_scale "ScaleWeaponHeat": f64 = 150.0, in HEAT;
        /// Weapons cannot heat a mech past this. 0 is off.
        heat_cap "ExternalHeatLimit": i32 = 149, in HEAT;
        /// Anti-missile fire takes missiles by their priority and health, and wastes shots after a kill.
        ams_by_priority "AMSUseAttractiveness": bool = true;
        /// The shots that each anti-missile system in range wastes after a kill.
        ams_wasted_shots "AMSDefaultInterceptedTrace": i32 = 2, in 0.0..=1000.0;
        /// Area damage can cause critical hits.
        area_crits "AoECanCrit": bool = false;
    }
}

settings_group! {
    AreaDamage at area_damage as "CAC.DefaultAoEDamageMult" {
        /// Multiplies how far area damage reaches a mech.
        mech_range "Mech.Range": f64 = 1.0, in FACTOR;
        /// Multiplies area damage to a mech.
        mech_damage "Mech.Damage": f64 = 1.0, in FACTOR;
        /// Multiplies how far area damage reaches a vehicle.
        vehicle_range "Vehicle.Range": f64 = 1.0, in FACTOR;
        /// Multiplies area damage to a vehicle.
        vehicle_damage "Vehicle.Damage": f64 = 1.0, in FACTOR;
        /// Multiplies how far area damage reaches a turret.
        turret_range "Turret.Range": f64 = 1.0, in FACTOR;
        /// Multiplies area damage to a turret.
        turret_damage "Turret.Damage": f64 = 1.0, in FACTOR;
        /// Multiplies how far area damage reaches a building.
        building_range "Building.Range": f64 = 1.0, in FACTOR;
        /// Multiplies area damage to a building.
        building_damage "Building.Damage": f64 = 1.0, in FACTOR;
    }
}

settings_group! {
    /// Attack Improvement Mod.
    AttackMod at attack_mod as "AIM" {
        /// How far attack rolls are bent: 0 is not at all, and 1 is as in the base game.
        roll_correction "RollCorrectionStrength": f64 = 0.5, in 0.0..=2.0;
        /// A miss helps the team's next shot if its chance was above this.
        streak_threshold "MissStreakBreakerThreshold": f64 = 0.5, in SHARE;
        /// That help is the excess over this. 0 is no help, and below 0 it is a fixed amount.
        streak_divider "MissStreakBreakerDivider": f64 = 5.0, in MODIFIER;
        /// Hit chances round to a multiple of this. 0 is no rounding.
        chance_step "HitChanceStep": f64 = 0.0, in SHARE;
        /// The least chance to hit.
        least_chance "MinFinalHitChance": f64 = 0.05, in SHARE;
        /// The greatest chance to hit.
        most_chance "MaxFinalHitChance": f64 = 0.95, in SHARE;
        /// Added to the chance of every shot.
        shot_bonus "BaseHitChanceModifier": f64 = 0.0, in -10.0..=10.0;
        /// Added to the chance of every blow.
        blow_bonus "MeleeHitChanceModifier": f64 = 0.0, in -10.0..=10.0;
        /// To-hit modifier against the front of a standing mech.
        mech_front "ToHitMechFromFront": i32 = 0, in MODIFIER;
        /// To-hit modifier against the side of a standing mech.
        mech_side "ToHitMechFromSide": i32 = -1, in MODIFIER;
        /// To-hit modifier against the back of a standing mech.
        mech_rear "ToHitMechFromRear": i32 = -2, in MODIFIER;
        /// To-hit modifier against the front of a vehicle.
        vehicle_front "ToHitVehicleFromFront": i32 = 0, in MODIFIER;
        /// To-hit modifier against the side of a vehicle.
        vehicle_side "ToHitVehicleFromSide": i32 = -1, in MODIFIER;
        /// To-hit modifier against the back of a vehicle.
        vehicle_rear "ToHitVehicleFromRear": i32 = -2, in MODIFIER;
        /// The least chance of a critical hit on bare structure, in place of the game's MinCritChance.
        least_crit "CritChanceMin": f64 = 0.5, in FACTOR;
    }
}

settings_group! {
    WeaponRealizer at realizer as "WeaponRealizer" {
        /// The percentage for vehicles counts. Without it, they take heat as the same damage.
        scales_for_vehicles "heatDamageAppliesToVehicleAsNormalDamage": bool = true;
        /// The percent of a hit's heat that a vehicle takes as damage.
        vehicle_percent "heatDamagePercentApplicationToVehicle": f64 = 50.0, in 0.0..=10_000.0;
        /// The percentage for turrets counts. Without it, they take heat as the same damage.
        scales_for_turrets "heatDamageAppliesToTurretAsNormalDamage": bool = true;
        /// The percent of a hit's heat that a turret takes as damage.
        turret_percent "heatDamagePercentApplicationToTurret": f64 = 75.0, in 0.0..=10_000.0;
        /// The percentage for buildings counts. Without it, they take heat as the same damage.
        scales_for_buildings "heatDamageAppliesToBuildingAsNormalDamage": bool = true;
        /// The percent of a hit's heat that a building takes as damage.
        building_percent "heatDamagePercentApplicationToBuilding": f64 = 150.0, in 0.0..=10_000.0;
        /// The standard deviation of a varying damage, in percent of the most that it strays.
        deviation_percent "standardDeviationPercentOfSimpleVariance": f64 = 75.0, in 0.0..=10_000.0;
        /// A weapon's multiplier against an overheated mech counts.
        overheating "overheatModifier": bool = true;
    }
}

settings_group! {
    /// CustomActivatableEquipment.
    Activatable at activatable as "CAE" {
        /// The rules of CustomActivatableEquipment apply.
        enabled "Enabled": bool = false;
        /// A prone mech must roll to stand, and loses its activation if it fails.
        rolls_to_stand "StoodUpPilotingRoll": bool = false;
        /// The chance to stand for each point of Piloting.
        standing_per_piloting "StoodUpPilotingRollCoeff": f64 = 0.1, in SHARE;
        /// What each lost arm adds to that chance.
        standing_per_lost_arm "DefaultArmsAbsenceStoodUpMod": f64 = -0.1, in -1.0..=1.0;
        /// What a lost leg adds to that chance.
        standing_per_lost_leg "LegAbsenceStoodUpMod": f64 = -0.1, in -1.0..=1.0;
        /// Friends that share one of these encounter tags take the range band of whichever is nearest the target.
        networks "C3NetworkEncounterTags": Vec<String> = ["C3_Network", "C3_Slave", "C3i_Network", "Drone_Network"].map(String::from).into();
        /// The game's AI wants cooling gear above this share of the overheat level.
        cooling_wanted "AIHeatCoeffCoeff": f64 = 0.9, in FACTOR;
        /// The most chance of a harmful failure at which the game's AI uses gear.
        usual_risk "AIComponentUsefullModifyer": f64 = 0.4, in SHARE;
        /// The same in great need: overheated, or with structure exposed.
        utmost_risk "AIComponentExtreamlyUsefulModifyer": f64 = 0.6, in SHARE;
    }
}
