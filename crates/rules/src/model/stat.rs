//! A unit's statistics, by the names that the game and the mods give them.

use std::ops::{Index, IndexMut};

use crate::{Named, named_enum};

macro_rules! stats {
    ($($(#[$meta:meta])* $Stat:ident = $name:literal, $default:literal;)+) => {
        named_enum! {
            /// A switch is on when above 0.
            pub enum Stat { $($(#[$meta])* $Stat = $name,)+ }
        }

        impl Stats {
            pub const DEFAULT: Self = Self([$($default),+]);
        }
    };
}

stats! {
    /// Starts at the pilot's rating, as do the three below.
    Gunnery = "Gunnery", 0.0;
    Piloting = "Piloting", 0.0;
    Guts = "Guts", 0.0;
    Tactics = "Tactics", 0.0;
    /// Injuries that the pilot survives beyond the usual.
    BonusHealth = "BonusHealth", 0.0;
    /// Starts at the class's phase; lower acts sooner.
    Phase = "BaseInitiative", 0.0;
    /// Starts at the unit's walk, in metres.
    WalkSpeed = "WalkSpeed", 0.0;
    /// Starts at a vehicle's sprint. A mech's run comes from its walk instead.
    RunSpeed = "RunSpeed", 0.0;
    RunMultiMod = "CBTBE_RunMultiMod", 0.0;
    JumpDistanceMultiplier = "JumpDistanceMultiplier", 1.0;
    /// Multiplies the heat of a jump.
    JumpHeat = "JumpHeat", 1.0;
    /// Each destroyed leg actuator takes 1 more from this.
    ActuatorMalus = "CBTBE_ActuatorDamage_Malus", 0.0;
    /// Melee cannot reach a flying unit, and the ground does nothing to it.
    Flying = "CUPathingUnaffected", 0.0;
    /// Starts at the undamaged unit's dissipation.
    HeatSinkCapacity = "HeatSinkCapacity", 0.0;
    /// Heat gained in every activation.
    EndMoveHeat = "EndMoveHeat", 0.0;
    WalkHeatMod = "WalkHeatMod", 0.0;
    WalkHeatMult = "WalkHeatMult", 1.0;
    SprintHeatMod = "SprintHeatMod", 0.0;
    SprintHeatMult = "SprintHeatMult", 1.0;
    IncomingHeat = "CACIncomingHeatMult", 1.0;
    /// These three are added to the rolls of the heat checks in an attempt to restart.
    RestartExplosionBonus = "CBTBE_Ammo_Check_Mod", 0.0;
    RestartInjuryBonus = "CBTBE_Injury_Check_Mod", 0.0;
    RestartFailureBonus = "CBTBE_SystemFailure_Check_Mod", 0.0;
    /// Each activation that it ends overheated injures the pilot.
    OverheatingInjures = "InjureOnOverheat", 0.0;
    ShutdownInjures = "ReceiveShutdownInjury", 0.0;
    /// On a part it seals that part's location, and set outright all of them.
    BreachImmunity = "CBTBE_HullBreachImmunity", 0.0;
    BleedingRate = "BleedingRateMulti", 1.0;
    NeverBleeds = "DisablesBleeding", 0.0;
    /// Added to the chance of standing up, where that is rolled.
    Standing = "CAEStoodUpRollMod", 0.0;
    /// After a walk it takes instability as if braced.
    EntrenchedByWalking = "GainEntrenchedOnNormalMove", 0.0;
    /// Phases by which its blow delays the target.
    BlowDelay = "MeleeHitPushBackPhases", 0.0;
    /// These five are added to the modifiers of its range bands.
    MinimumRangeAim = "CACMinRangeAccuracyMod", 0.0;
    ShortRangeAim = "CACShortRangeAccuracyMod", 0.0;
    MediumRangeAim = "CACMediumRangeAccuracyMod", 0.0;
    LongRangeAim = "CACLongRangeAccuracyMod", 0.0;
    MaximumRangeAim = "CACExtraLongRangeAccuracyMod", 0.0;
    /// To-hit modifier of all the unit's attacks.
    Accuracy = "AccuracyModifier", 0.0;
    /// The to-hit modifier that a PPC's hit leaves, which replays show apart. The name is ours.
    Impairment = "SensorsImpaired", 0.0;
    ToHitThisUnit = "ToHitThisActor", 0.0;
    /// Against every shot but those over a hill.
    ToHitThisUnitDirect = "ToHitThisActorDirectFire", 0.0;
    ToHitThisUnitIndirect = "ToHitThisActorIndirectFire", 0.0;
    ToHitThisUnitMissile = "ToHitThisActorMissile", 0.0;
    ToHitThisUnitMelee = "ToHitThisActorMelee", 0.0;
    /// Added to the modifier of its own shots over a hill, which stays at 0 or more.
    IndirectAim = "ToHitIndirectModifier", 0.0;
    /// Multiplies how far it spots.
    SpotterMultiplier = "SpotterDistanceMultiplier", 1.0;
    /// Metres added to how far it spots.
    SpotterDistance = "SpotterDistanceAbsolute", 0.0;
    /// Multiplies how far away it is spotted.
    VisibilityMultiplier = "SpottingVisibilityMultiplier", 1.0;
    /// Metres added to how far away it is spotted.
    Visibility = "SpottingVisibilityAbsolute", 0.0;
    /// Pips added to those of any move.
    ExtraPips = "EvasivePipsGainedAdditional", 0.0;
    MaxPips = "MaxEvasivePips", 0.0;
    /// The pilot's factor on called shots.
    CalledShot = "CalledShotBonusMultiplier", 1.0;
    /// Guard levels that it has even in the open. The name is ours.
    Guard = "GuardLevel", 0.0;
    /// Guard levels on top of bracing or cover. The name is ours.
    ExtraGuard = "GuardLevelBonus", 0.0;
    MaxStability = "MaxStability", 0.0;
    /// In percent of the stability bar.
    UnsteadyThreshold = "UnsteadyThreshold", 0.0;
    InstabilityTaken = "ReceivedInstabilityMultiplier", 1.0;
    CritsTaken = "CriticalHitChanceReceivedMultiplier", 1.0;
    DamageTaken = "DamageReductionMultiplierAll", 1.0;
    BallisticDamageTaken = "DamageReductionMultiplierBallistic", 1.0;
    EnergyDamageTaken = "DamageReductionMultiplierEnergy", 1.0;
    MissileDamageTaken = "DamageReductionMultiplierMissile", 1.0;
    SupportDamageTaken = "DamageReductionMultiplierAntiPersonnel", 1.0;
    MeleeDamageTaken = "DamageReductionMultiplierMelee", 1.0;
    /// Degrees to either side of its facing that it can fire, if above 0.
    FiringArc = "CUFiringArc", 0.0;
    /// Added to the chance of each of its weapons to jam.
    JamChance = "CACFlatJammingChance", 0.0;
    /// No damage pierces it, and no hit that its armour stops is critical.
    PiercingProof = "CACAPProtection", 0.0;
    PiercingTaken = "CACAPDamageMult", 1.0;
    AreaDamageTaken = "CACAoEDamageMult", 1.0;
    /// No probe strips its evasion.
    ProbeProof = "EvasiveSafeFromSensorLock", 0.0;
    /// While one of these four is above 0, it has that encounter tag.
    C3Network = "ADD_ENCOUNTER_TAG_C3_Network", 0.0;
    C3Slave = "ADD_ENCOUNTER_TAG_C3_Slave", 0.0;
    C3iNetwork = "ADD_ENCOUNTER_TAG_C3i_Network", 0.0;
    DroneNetwork = "ADD_ENCOUNTER_TAG_Drone_Network", 0.0;
    /// LowVisibility's to-hit modifier of its own shots.
    EcmJammed = "LV_ECM_JAMMED", 0.0;
    /// LowVisibility's to-hit modifier of shots at it, less the two below.
    EcmShield = "LV_ECM_SHIELD", 0.0;
    ProbePing = "LV_PROBE_PING", 0.0;
    ProbeCarrier = "LV_PROBE_CARRIER", 0.0;
    /// These five replace the numbers of a blast.
    BlastChance = "EngineExplodeChance", 0.0;
    BlastRange = "EngineExplodeRange", 0.0;
    BlastDamage = "EngineExplodeDamage", 0.0;
    BlastHeat = "EngineExplodeHeat", 0.0;
    BlastInstability = "EngineExplodeStability", 0.0;
    ChargeAttackMod = "CBTBE_Charge_Attack_Mod", 0.0;
    ChargeOwnDamageMod = "CBTBE_Charge_Attacker_Damage_Mod", 0.0;
    ChargeOwnDamageMulti = "CBTBE_Charge_Attacker_Damage_Multi", 1.0;
    ChargeOwnInstabilityMod = "CBTBE_Charge_Attacker_Instability_Mod", 0.0;
    ChargeOwnInstabilityMulti = "CBTBE_Charge_Attacker_Instability_Multi", 1.0;
    ChargeDamageMod = "CBTBE_Charge_Target_Damage_Mod", 0.0;
    ChargeDamageMulti = "CBTBE_Charge_Target_Damage_Multi", 1.0;
    ChargeInstabilityMod = "CBTBE_Charge_Target_Instability_Mod", 0.0;
    ChargeInstabilityMulti = "CBTBE_Charge_Target_Instability_Multi", 1.0;
    ChargeDamageTaken = "CBTBE_Charge_Target_Damage_Reduction_Multi", 1.0;
    ChargeInstabilityTaken = "CBTBE_Charge_Target_Instability_Reduction_Multi", 1.0;
    DfaAttackMod = "CBTBE_DFA_Attack_Mod", 0.0;
    DfaOwnDamageMod = "CBTBE_DFA_Attacker_Damage_Mod", 0.0;
    DfaOwnDamageMulti = "CBTBE_DFA_Attacker_Damage_Multi", 1.0;
    DfaOwnInstabilityMod = "CBTBE_DFA_Attacker_Instability_Mod", 0.0;
    DfaOwnInstabilityMulti = "CBTBE_DFA_Attacker_Instability_Multi", 1.0;
    DfaDamageMod = "CBTBE_DFA_Target_Damage_Mod", 0.0;
    DfaDamageMulti = "CBTBE_DFA_Target_Damage_Multi", 1.0;
    DfaInstabilityMod = "CBTBE_DFA_Target_Instability_Mod", 0.0;
    DfaInstabilityMulti = "CBTBE_DFA_Target_Instability_Multi", 1.0;
    DfaDamageTaken = "CBTBE_DFA_Target_Damage_Reduction_Multi", 1.0;
    DfaInstabilityTaken = "CBTBE_DFA_Target_Instability_Reduction_Multi", 1.0;
    KickAttackMod = "CBTBE_Kick_Attack_Mod", 0.0;
    KickExtraHits = "CBTBE_Kick_Extra_Hits_Count", 0.0;
    KickDamageMod = "CBTBE_Kick_Target_Damage_Mod", 0.0;
    KickDamageMulti = "CBTBE_Kick_Target_Damage_Multi", 1.0;
    KickInstabilityMod = "CBTBE_Kick_Target_Instability_Mod", 0.0;
    KickInstabilityMulti = "CBTBE_Kick_Target_Instability_Multi", 1.0;
    KickDamageTaken = "CBTBE_Kick_Target_Damage_Reduction_Multi", 1.0;
    KickInstabilityTaken = "CBTBE_Kick_Target_Instability_Reduction_Multi", 1.0;
    PunchAttackMod = "CBTBE_Punch_Attack_Mod", 0.0;
    PunchExtraHits = "CBTBE_Punch_Extra_Hits_Count", 0.0;
    PunchDamagePerTon = "CBTBE_Punch_Target_Damage_Per_Attacker_Ton", 0.0;
    PunchDamageMod = "CBTBE_Punch_Target_Damage_Mod", 0.0;
    PunchDamageMulti = "CBTBE_Punch_Target_Damage_Multi", 1.0;
    PunchInstabilityPerTon = "CBTBE_Punch_Target_Instability_Per_Attacker_Ton", 0.0;
    PunchInstabilityMod = "CBTBE_Punch_Target_Instability_Mod", 0.0;
    PunchInstabilityMulti = "CBTBE_Punch_Target_Instability_Multi", 1.0;
    PunchDamageTaken = "CBTBE_Punch_Target_Damage_Reduction_Multi", 1.0;
    PunchInstabilityTaken = "CBTBE_Punch_Target_Instability_Reduction_Multi", 1.0;
    WeaponAttackMod = "CBTBE_Physical_Weapon_Attack_Mod", 0.0;
    WeaponExtraHits = "CBTBE_Physical_Weapon_Extra_Hits_Count", 0.0;
    WeaponDamagePerTon = "CBTBE_Physical_Weapon_Target_Damage_Per_Attacker_Ton", 0.0;
    WeaponDamageMod = "CBTBE_Physical_Weapon_Target_Damage_Mod", 0.0;
    WeaponDamageMulti = "CBTBE_Physical_Weapon_Target_Damage_Multi", 1.0;
    WeaponInstabilityPerTon = "CBTBE_Physical_Weapon_Target_Instability_Per_Attacker_Ton", 0.0;
    WeaponInstabilityMod = "CBTBE_Physical_Weapon_Target_Instability_Mod", 0.0;
    WeaponInstabilityMulti = "CBTBE_Physical_Weapon_Target_Instability_Multi", 1.0;
    WeaponDamageTaken = "CBTBE_Physical_Weapon_Target_Damage_Reduction_Multi", 1.0;
    WeaponInstabilityTaken = "CBTBE_Physical_Weapon_Target_Instability_Reduction_Multi", 1.0;
    HasPhysicalWeapon = "CBTBE_Punch_Is_Physical_Weapon", 0.0;
    WeaponIgnoresActuators = "CBTBE_Physical_Weapon_Ignore_Actuators", 0.0;
    /// See [`Stat::word`].
    WeaponTable = "CBTBE_Physical_Weapon_Location_Table", 0.0;
    /// Starts at the mod's default, as do the two below.
    WeaponUnsteadiesAttackerOnHit = "CBTBE_Physical_Weapon_Unsteady_Attacker_On_Hit", 0.0;
    WeaponUnsteadiesAttackerOnMiss = "CBTBE_Physical_Weapon_Unsteady_Attacker_On_Miss", 0.0;
    WeaponUnsteadiesTargetOnHit = "CBTBE_Physical_Weapon_Unsteady_Target_On_Hit", 0.0;
}

impl Stat {
    pub const ENCOUNTER_TAGS: [Self; 4] =
        [Self::C3Network, Self::C3Slave, Self::C3iNetwork, Self::DroneNetwork];

    /// The stat that gives a unit this encounter tag.
    pub fn of_encounter_tag(tag: &str) -> Option<Self> {
        let is_its = |it: &Self| it.name()["ADD_ENCOUNTER_TAG_".len()..].eq_ignore_ascii_case(tag);
        Self::ENCOUNTER_TAGS.into_iter().find(is_its)
    }

    /// The number that stands for a word that this stat can hold: `true`, `false`, or a hit table.
    pub fn word(self, word: &str) -> Option<f64> {
        let words: &[&str] = match self {
            Self::WeaponTable => &["standard", "punch", "kick"],
            _ => &["false", "true"],
        };
        let found = words.iter().position(|known| known.eq_ignore_ascii_case(word));
        found.map(|index| index as f64)
    }
}

/// The value of every stat of one unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stats([f64; Stat::ALL.len()]);

impl Stats {
    #[inline]
    pub fn is_on(&self, stat: Stat) -> bool {
        self[stat] > 0.0
    }

    /// The stat as the game's integer stats hold it.
    #[inline]
    pub fn whole(&self, stat: Stat) -> i32 {
        crate::rounding::nearest(self[stat].clamp(-1000.0, 1000.0)) as i32
    }

    /// A multiplier, which cannot be negative.
    #[inline]
    pub fn factor(&self, stat: Stat) -> f64 {
        self[stat].clamp(0.0, 1000.0)
    }
}

impl Default for Stats {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Index<Stat> for Stats {
    type Output = f64;

    #[inline]
    fn index(&self, stat: Stat) -> &f64 {
        &self.0[stat as usize]
    }
}

impl IndexMut<Stat> for Stats {
    #[inline]
    fn index_mut(&mut self, stat: Stat) -> &mut f64 {
        &mut self.0[stat as usize]
    }
}
