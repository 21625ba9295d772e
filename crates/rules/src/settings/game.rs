//! The base game's constants, named by their path in `CombatGameConstants.json`.

use super::key::{Bounds, FACTOR, HEAT, METRES, MODIFIER, PIPS, POSITIVE, SHARE};
use crate::Location::{self, *};

const PHASE: Bounds = -1000.0..=1000.0;
const LEVELS: Bounds = -100.0..=100.0;
const WEIGHT: Bounds = 0.0..=200.0;
const CLUSTERING: Bounds = 0.0..=20.0;
const TOUGHNESS: Bounds = 0.001..=1000.0;

type ByLocation = Vec<(Location, i32)>;

fn skill_modifiers() -> Vec<i32> {
    vec![0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 6, 6, 6, 6, 7, 7, 7, 7, 8, 8]
}

/// Head, arms, legs, side torsos and centre torso; left before right.
fn mech(numbers: [i32; 8]) -> ByLocation {
    Location::MECH.into_iter().zip(numbers).filter(|row| row.1 > 0).collect()
}

settings_group! {
    /// What the game keeps in its code or in other files.
    Game at game as "Game" {
        /// Bends attack rolls so that good chances are better, and poor ones worse, than shown.
        roll_correction "RollCorrection": bool = true;
        /// Each miss at good odds helps the team's next shot.
        streak_breaker "StreakBreaker": bool = true;
        /// The most evasion pips, before the pilot's traits.
        max_pips "MaxEvasivePips": i32 = 6, in PIPS;
        /// Evasion pips that melee ignores.
        melee_pips_ignored "MeleeEvasivePipsIgnored": i32 = 4, in PIPS;
        /// Evasion pips that death from above ignores.
        dfa_pips_ignored "DFAEvasivePipsIgnored": i32 = 3, in PIPS;
        /// Hit chances round to a multiple of this many percent, ties up.
        hit_chance_step "HitChanceStep": i32 = 5, in 1.0..=50.0;
        /// Where shots at a prone or shut-down mech are aimed.
        called_shot_location "CalledShotLocation": Location = CenterTorso;
        /// Critical slots of each location. A location grows to fit its equipment.
        crit_slots "CritSlots": ByLocation = mech([6, 12, 12, 6, 6, 12, 12, 12]), in WEIGHT;
        /// Critical hits that destroy a weapon.
        weapon_crits "WeaponCrits": i32 = 2, in 1.0..=100.0;
        /// An explosion moves inward from a location that it destroys, unless CASE stops it.
        explosions_transfer "ExplosionsTransfer": bool = true;
        /// Skill ratings bring the game's traits: health, steadiness, pips, refire and called shots.
        pilot_traits "PilotTraits": bool = true;
        /// The modifier of each Guts rating from 1 up, with Quirks.skill_table.
        guts_modifiers "SkillModifiers.Guts": Vec<i32> = skill_modifiers(), in MODIFIER;
        /// The modifier of each Piloting rating from 1 up, with Quirks.skill_table.
        piloting_modifiers "SkillModifiers.Piloting": Vec<i32> = skill_modifiers(), in MODIFIER;
    }
}

settings_group! {
    /// When each class acts; lowest first.
    Phases at phases as "Game.Phase" {
        /// Phase of light mechs.
        light "PhaseLight": i32 = 2, in PHASE;
        /// Phase of medium mechs.
        medium "PhaseMedium": i32 = 3, in PHASE;
        /// Phase of heavy mechs.
        heavy "PhaseHeavy": i32 = 4, in PHASE;
        /// Phase of assault mechs.
        assault "PhaseAssault": i32 = 5, in PHASE;
        /// Phase of light vehicles.
        light_vehicle "PhaseLightVehicle": i32 = 3, in PHASE;
        /// Phase of medium vehicles.
        medium_vehicle "PhaseMediumVehicle": i32 = 4, in PHASE;
        /// Phase of heavy vehicles.
        heavy_vehicle "PhaseHeavyVehicle": i32 = 5, in PHASE;
        /// Phase of assault vehicles.
        assault_vehicle "PhaseAssaultVehicle": i32 = 5, in PHASE;
        /// Phase of light turrets.
        light_turret "PhaseLightTurret": i32 = 5, in PHASE;
        /// Phase of medium turrets.
        medium_turret "PhaseMediumTurret": i32 = 5, in PHASE;
        /// Phase of heavy turrets.
        heavy_turret "PhaseHeavyTurret": i32 = 5, in PHASE;
        /// Phase of assault turrets.
        assault_turret "PhaseAssaultTurret": i32 = 5, in PHASE;
    }
}

settings_group! {
    GameHeat at game_heat as "Game.Heat" {
        /// Heat of walking.
        walk "WalkHeat": f64 = 0.0, in HEAT;
        /// Heat of running.
        run "SprintHeat": f64 = 6.0, in HEAT;
        /// Metres of a jump that cost JumpHeatPerUnit.
        jump_unit "JumpHeatUnitSize": f64 = 6.0, in POSITIVE;
        /// Heat for each JumpHeatUnitSize jumped.
        jump_per_unit "JumpHeatPerUnit": f64 = 1.0, in HEAT;
        /// Least heat of a jump.
        jump_min "JumpHeatMin": f64 = 5.0, in HEAT;
        /// Heat sinks that every mech has built in.
        internal_sinks "InternalHeatSinkCount": f64 = 10.0, in HEAT;
        /// Heat that each built-in sink removes.
        internal_sink_capacity "DefaultHeatSinkDissipationCapacity": f64 = 3.0, in HEAT;
        /// Multiplies the heat of firing and moving.
        increase_multiplier "GlobalHeatIncreaseMultiplier": f64 = 1.0, in FACTOR;
        /// Multiplies all heat sinking.
        sink_multiplier "GlobalHeatSinkMultiplier": f64 = 1.0, in FACTOR;
        /// The share of the most heat above which weapons and gear take a mech to be overheated.
        overheat_level "OverheatLevel": f64 = 0.6, in FACTOR;
        /// Shutting down injures the pilot.
        shutdown_injures "ShutdownCausesInjury": bool = false;
    }
}

settings_group! {
    ToHit at to_hit as "Game.ToHit" {
        /// Degrees to either side of its facing that a unit can fire.
        firing_arc "FiringArcDegrees": f64 = 60.0, in 0.0..=360.0;
        /// The evasion pips that a probe's ping strips.
        pips_pinged "SensorLockPipsStripped": i32 = 2, in 0.0..=100.0;
        /// Modifier of a shot that grazes a hill.
        obstructed "ToHitCoverObstructed": i32 = 2, in MODIFIER;
        /// Modifier of a shot over a hill.
        indirect "ToHitIndirect": i32 = 3, in MODIFIER;
        /// Share of its damage that a shot does when it grazes a hill.
        obstructed_damage "DamageResistanceObstructed": f64 = 1.0, in FACTOR;
        /// Share of its damage that a shot over a hill does.
        indirect_damage "DamageResistanceIndirectFire": f64 = 1.0, in FACTOR;
        /// Metres in a level of height. A hill is 30 m high.
        level_height "ToHitElevationLevelHeight": f64 = 15.0, in POSITIVE;
        /// What a level above the target takes off the modifier.
        per_level "ToHitElevationModifierPerLevel": i32 = 1, in MODIFIER;
        /// Every level counts, not only the first.
        several_levels "ToHitElevationUseMultipleLevels": bool = false;
        /// Levels below the target add to the modifier.
        height_penalties "ToHitElevationApplyPenalties": bool = false;
        /// Ranged hit chance at Gunnery 0.
        base_floor "ToHitBaseFloor": f64 = 0.75, in 0.0..=10.0;
        /// Gunnery divided by this adds to the hit chance.
        gunnery_divisor "ToHitGunneryDivisor": f64 = 40.0, in 0.1..=1e6;
        /// Modifier totals above which each of ToHitStepValues applies.
        step_thresholds "ToHitStepThresholds": Vec<i32> = vec![0, 10], in MODIFIER;
        /// Hit chance lost for each point of modifier.
        step_values "ToHitStepValues": Vec<f64> = vec![0.05, 0.025], in SHARE;
        /// Modifier against light mechs.
        light "ToHitLight": i32 = 0, in MODIFIER;
        /// Modifier against medium mechs.
        medium "ToHitMedium": i32 = 0, in MODIFIER;
        /// Modifier against heavy mechs.
        heavy "ToHitHeavy": i32 = 0, in MODIFIER;
        /// Modifier against assault mechs.
        assault "ToHitAssault": i32 = 0, in MODIFIER;
        /// Modifier against light vehicles.
        light_vehicle "ToHitVehicleLight": i32 = 0, in MODIFIER;
        /// Modifier against medium vehicles.
        medium_vehicle "ToHitVehicleMedium": i32 = 0, in MODIFIER;
        /// Modifier against heavy vehicles.
        heavy_vehicle "ToHitVehicleHeavy": i32 = 0, in MODIFIER;
        /// Modifier against assault vehicles.
        assault_vehicle "ToHitVehicleAssault": i32 = 0, in MODIFIER;
        /// Modifier against light turrets.
        light_turret "ToHitTurretLight": i32 = -4, in MODIFIER;
        /// Modifier against medium turrets.
        medium_turret "ToHitTurretMedium": i32 = -4, in MODIFIER;
        /// Modifier against heavy turrets.
        heavy_turret "ToHitTurretHeavy": i32 = -4, in MODIFIER;
        /// Modifier against assault turrets.
        assault_turret "ToHitTurretAssault": i32 = -4, in MODIFIER;
        /// Modifier inside a weapon's minimum range.
        minimum_range "ToHitMinimumRange": i32 = 8, in MODIFIER;
        /// Modifier at short range.
        short_range "ToHitShortRange": i32 = 0, in MODIFIER;
        /// Modifier at medium range.
        medium_range "ToHitMediumRange": i32 = 0, in MODIFIER;
        /// Modifier at long range.
        long_range "ToHitLongRange": i32 = 4, in MODIFIER;
        /// Modifier beyond long range.
        maximum_range "ToHitMaximumRange": i32 = 4, in MODIFIER;
        /// Weight of the location that a cluster's first missile hit.
        cluster_same "ClusterChanceOriginalLocationMultiplier": i32 = 8, in 1.0..=20.0;
        /// Weight of that location's neighbours.
        cluster_adjacent "ClusterChanceAdjacentMultiplier": i32 = 4, in CLUSTERING;
        /// Weight of the other locations.
        cluster_other "ClusterChanceNonadjacentMultiplier": i32 = 1, in CLUSTERING;
        /// Clustering never multiplies the head's weight.
        cluster_never_multiplies_head "ClusterChanceNeverMultiplyHead": bool = true;
        /// A cluster cannot hit the head unless its first missile did.
        cluster_never_hits_head "ClusterChanceNeverClusterHead": bool = true;
        /// Ranged modifier against a shut-down mech.
        shut_down "ToHitShutdownTargetBonus": i32 = -4, in MODIFIER;
        /// Melee modifier against a shut-down mech.
        shut_down_melee "ToHitShutdownTargetBonusMelee": i32 = -10, in MODIFIER;
        /// Ranged modifier against a prone mech.
        prone "ToHitProneTargetBonus": i32 = 0, in MODIFIER;
        /// Melee modifier against a prone mech.
        prone_melee "ToHitProneTargetBonusMelee": i32 = -10, in MODIFIER;
        /// Modifier for running, on top of the one for any move.
        ran "ToHitSelfSprinted": i32 = 1, in MODIFIER;
        /// Modifier for a light mech that moved.
        light_moved "ToHitSelfWalkLight": i32 = 1, in MODIFIER;
        /// Modifier for a medium mech that moved.
        medium_moved "ToHitSelfWalkMedium": i32 = 1, in MODIFIER;
        /// Modifier for a heavy mech that moved.
        heavy_moved "ToHitSelfWalkHeavy": i32 = 1, in MODIFIER;
        /// Modifier for an assault mech that moved.
        assault_moved "ToHitSelfWalkAssault": i32 = 1, in MODIFIER;
        /// Modifier for a vehicle that moved.
        vehicle_moved "ToHitSelfWalkVehicle": i32 = 1, in MODIFIER;
        /// Modifier for a mech that stood up this round.
        stood_up "ToHitSelfStoodUp": i32 = 4, in MODIFIER;
        /// Modifier of a weapon in an arm.
        arm_mounted "ToHitSelfArmMountedWeapon": i32 = -1, in MODIFIER;
        /// Modifier of a weapon that has taken a critical hit.
        weapon_damaged "ToHitSelfWeaponDamaged": i32 = 2, in MODIFIER;
        /// Moving further than each of these gives the matching EvasivePipsMovingTarget.
        pip_distances "ToHitMovingTargetDistances": Vec<f64> =
            vec![70.0, 100.0, 130.0, 160.0, 190.0, 220.0], in METRES;
        /// Evasion pips for each of ToHitMovingTargetDistances.
        pips "EvasivePipsMovingTarget": Vec<i32> = vec![1, 2, 3, 4, 5, 6], in PIPS;
        /// Modifier against one evasion pip, two, and so on.
        pip_modifiers "ToHitMovingPipUMs": Vec<i32> = vec![2, 4, 6, 8, 10, 12], in MODIFIER;
    }
}

settings_group! {
    Visibility at visibility as "Game.Visibility" {
        /// Metres within which a unit spots a foe for its team.
        spotter_distance "BaseSpotterDistance": f64 = 300.0, in METRES;
        /// Multiplies that for a prone mech.
        prone "ProneSpottingDistanceMultiplier": f64 = 0.25, in FACTOR;
        /// Multiplies that for a mech that is shut down.
        shut_down "ShutdownSpottingDistanceMultiplier": f64 = 0.1, in FACTOR;
    }
}

settings_group! {
    Resolution at resolution as "Game.ResolutionConstants" {
        /// Multiplies melee damage to turrets.
        melee_against_turrets "MeleeDamageMultiplierTurret": f64 = 2.0, in FACTOR;
        /// Multiplies melee damage to vehicles.
        melee_against_vehicles "MeleeDamageMultiplierVehicle": f64 = 2.0, in FACTOR;
        /// Percent of the stability bar at which a mech is unsteady, before the pilot's traits.
        unsteady_threshold "DefaultUnsteadyThreshold": f64 = 41.0, in 0.0..=1000.0;
        /// Share of damage taken with no guard.
        unguarded "SolidBlowDamageMultiplier": f64 = 1.0, in FACTOR;
        /// Share of damage taken with one guard level.
        guard_one "NormalBlowDamageMultiplier": f64 = 0.8, in FACTOR;
        /// Share of damage taken with two guard levels.
        guard_two "GlancingBlowDamageMultiplier": f64 = 0.6, in FACTOR;
        /// Share of damage taken with three guard levels.
        guard_three "IneffectiveBlowDamageMultiplier": f64 = 0.4, in FACTOR;
        /// Multiplies the chance of a critical hit, for both sides.
        crit_multiplier "AICritChanceBaseMultiplier": f64 = 1.0, in FACTOR;
        /// Least chance of a critical hit on exposed structure.
        min_crit_chance "MinCritChance": f64 = 0.5, in FACTOR;
        /// A melee hit ends the target's brace.
        melee_ends_brace "MeleeCountersGuarded": bool = true;
        /// Becoming unsteady clears evasion.
        unsteady_clears_evasion "UnsteadyCountersEvasive": bool = true;
        /// Vehicles gain evasion pips.
        vehicles_evade "VehiclesGetEvasive": bool = true;
        /// A vehicle's share of the pips that a mech would gain.
        vehicle_pip_share "VehicleEvasiveResultMultiplier": f64 = 0.5, in FACTOR;
        /// Share of instability that a braced mech takes.
        braced_instability "EntrenchedMultiplier": f64 = 0.5, in FACTOR;
        /// Levels in the stability bar.
        stability_levels "StabilityLevels": i32 = 5, in 1.0..=100.0;
        /// Levels recovered by staying.
        recovery_staying "StabilityDumpStationary": f64 = 2.0, in LEVELS;
        /// Levels recovered by standing up.
        recovery_standing_up "StabilityDumpStoodUp": f64 = 5.0, in LEVELS;
        /// Levels recovered by walking.
        recovery_walking "StabilityDumpMoving": f64 = 1.0, in LEVELS;
        /// Levels recovered by jumping.
        recovery_jumping "StabilityDumpJumping": f64 = 0.0, in LEVELS;
        /// Levels recovered by bracing.
        recovery_bracing "StabilityDumpBracing": f64 = 5.0, in LEVELS;
        /// Levels recovered by death from above; negative adds instability.
        recovery_dfa "StabilityDumpDFA": f64 = -3.0, in LEVELS;
        /// A total of modifiers below 0 raises the hit chance.
        allow_negative_modifier "AllowTotalNegativeModifier": bool = true;
    }
}

settings_group! {
    Multipliers at multipliers as "Game.CombatValueMultipliers" {
        /// Multiplies the armour of light mechs.
        light_armor "ArmorMultiplierLight": f64 = 1.0, in TOUGHNESS;
        /// Multiplies the structure of light mechs.
        light_structure "StructureMultiplierLight": f64 = 1.0, in TOUGHNESS;
        /// Multiplies the armour of medium mechs.
        medium_armor "ArmorMultiplierMedium": f64 = 1.0, in TOUGHNESS;
        /// Multiplies the structure of medium mechs.
        medium_structure "StructureMultiplierMedium": f64 = 1.0, in TOUGHNESS;
        /// Multiplies the armour of heavy mechs.
        heavy_armor "ArmorMultiplierHeavy": f64 = 1.0, in TOUGHNESS;
        /// Multiplies the structure of heavy mechs.
        heavy_structure "StructureMultiplierHeavy": f64 = 1.0, in TOUGHNESS;
        /// Multiplies the armour of assault mechs.
        assault_armor "ArmorMultiplierAssault": f64 = 1.0, in TOUGHNESS;
        /// Multiplies the structure of assault mechs.
        assault_structure "StructureMultiplierAssault": f64 = 1.0, in TOUGHNESS;
        /// Multiplies the armour of vehicles and turrets.
        vehicle_armor "ArmorMultiplierVehicle": f64 = 0.75, in TOUGHNESS;
        /// Multiplies the structure of vehicles and turrets.
        vehicle_structure "StructureMultiplierVehicle": f64 = 0.75, in TOUGHNESS;
        /// Multiplies the damage of every attack.
        damage "GlobalDamageMultiplier": f64 = 1.0, in FACTOR;
    }
}

settings_group! {
    HitTables at hit_tables as "Game.HitTables" {
        /// Weights of a mech's locations, from the front.
        mech_front "HitMechLocationFromFront": ByLocation = mech([1, 10, 10, 8, 8, 14, 14, 16]), in WEIGHT;
        /// Weights of a mech's locations, from its left.
        mech_left "HitMechLocationFromLeft": ByLocation = mech([1, 28, 0, 28, 0, 28, 0, 4]), in WEIGHT;
        /// Weights of a mech's locations, from its right.
        mech_right "HitMechLocationFromRight": ByLocation = mech([1, 0, 28, 0, 28, 0, 28, 4]), in WEIGHT;
        /// Weights of a mech's locations, from behind. Torso hits meet rear armour.
        mech_rear "HitMechLocationFromBack": ByLocation = mech([0, 4, 4, 5, 5, 14, 14, 16]), in WEIGHT;
        /// Weights of a prone mech's locations, from any side.
        mech_prone "HitMechLocationProne": ByLocation = mech([1, 8, 8, 8, 8, 16, 16, 32]), in WEIGHT;
        /// Weights of a vehicle's locations, from the front.
        vehicle_front "HitVehicleLocationFromFront": ByLocation =
            vec![(Turret, 5), (Front, 20), (Left, 16), (Right, 16)], in WEIGHT;
        /// Weights of a vehicle's locations, from its left.
        vehicle_left "HitVehicleLocationFromLeft": ByLocation = vec![(Turret, 5), (Front, 20), (Left, 32)], in WEIGHT;
        /// Weights of a vehicle's locations, from its right.
        vehicle_right "HitVehicleLocationFromRight": ByLocation = vec![(Turret, 5), (Front, 20), (Right, 32)], in WEIGHT;
        /// Weights of a vehicle's locations, from behind.
        vehicle_rear "HitVehicleLocationFromBack": ByLocation =
            vec![(Turret, 5), (Left, 16), (Right, 16), (Rear, 20)], in WEIGHT;
        /// Multiplies the weight of a called shot's location.
        called_shot "CalledShotBonusMultiplier": f64 = 2.0, in 1.0..=1000.0;
        /// How far that multiplier falls toward 1 after each hit of a weapon.
        called_shot_decay "CalledShotBonusDegradeLerpFactor": f64 = 0.5, in SHARE;
    }
}

settings_group! {
    GamePiloting at game_piloting as "Game.PilotingConstants" {
        /// Melee hit chance at Piloting 0.
        base_floor "PilotingBaseFloor": f64 = 0.9, in 0.0..=10.0;
        /// Piloting divided by this adds to the melee hit chance and the stability check.
        divisor "PilotingDivisor": f64 = 40.0, in 0.1..=1e6;
        /// Share of the stability bar that never recovers once a leg is lost.
        lost_leg_instability "LocationDestroyedPermanentStabilityLoss": f64 = 0.2, in SHARE;
        /// Injuries that kill a pilot, before traits.
        health "DefaultMaxInjuries": i32 = 3, in 1.0..=1000.0;
        /// Losing a side torso injures the pilot.
        side_torso_injures "InjuryFromSideTorsoDestruction": bool = true;
        /// An explosion injures the pilot.
        explosion_injures "InjuryFromAmmoExplosion": bool = true;
    }
}

settings_group! {
    GameMovement at game_movement as "Game.MoveConstants" {
        /// Jump distance by working jets. The first entry is never used.
        jump_table "MoveTable": Vec<f64> = vec![
            30.0, 60.0, 90.0, 120.0, 150.0, 180.0, 210.0, 240.0, 255.0, 270.0, 280.0, 290.0, 295.0, 300.0,
        ], in METRES;
        /// Metres from its target at which a melee attacker stops.
        melee_distance "MeleeDistance": f64 = 15.0, in 1.0..=1000.0;
    }
}
