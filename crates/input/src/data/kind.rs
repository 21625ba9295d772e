//! The sorts of definition that are read, and how a file's sort is told.

use std::path::Path;

use lancesim_rules::{UnitKind, named_enum};

named_enum! {
    /// Named as in a mod's `Manifest`.
    pub(super) enum Kind {
        Mech = "MechDef",
        Vehicle = "VehicleDef",
        Turret = "TurretDef",
        Chassis = "ChassisDef",
        VehicleChassis = "VehicleChassisDef",
        TurretChassis = "TurretChassisDef",
        Movement = "MovementCapabilitiesDef",
        Weapon = "WeaponDef",
        AmmoBox = "AmmunitionBoxDef",
        HeatSink = "HeatSinkDef",
        JumpJet = "JumpJetDef",
        Upgrade = "UpgradeDef",
        Ammo = "AmmunitionDef",
        WeaponAddon = "WeaponAddonDef",
        Pilot = "PilotDef",
        Lance = "LanceDef",
        Constants = "CombatGameConstants",
        Categories = "CCCategories",
        Defaults = "CCDefaults",
        UnitTypes = "CCUnitTypes",
        Merge = "AdvancedJSONMerge",
        /// Read only for its stat names, as are those below.
        Ability = "AbilityDef",
        CriticalEffects = "MEStatusEffects",
        Affinities = "AffinitiesDef",
        DesignMask = "DesignMaskDef",
    }
}

use Kind::*;

const FOLDERS: [(&str, Kind); 18] = [
    ("weaponAddon", WeaponAddon),
    ("mech", Mech),
    ("vehicle", Vehicle),
    ("turret", Turret),
    ("chassis", Chassis),
    ("vehicleChassis", VehicleChassis),
    ("turretChassis", TurretChassis),
    ("movement", Movement),
    ("weapon", Weapon),
    ("ammunitionBox", AmmoBox),
    ("heatsink", HeatSink),
    ("jumpjet", JumpJet),
    ("upgrade", Upgrade),
    ("ammunition", Ammo),
    ("pilot", Pilot),
    ("lance", Lance),
    ("abilities", Ability),
    ("AdvancedJSONMerge", Merge),
];

const PREFIXES: [(&str, Kind); 17] = [
    ("mechdef_", Mech),
    ("vehicledef_", Vehicle),
    ("turretdef_", Turret),
    ("chassisdef_", Chassis),
    ("vehiclechassisdef_", VehicleChassis),
    ("turretchassisdef_", TurretChassis),
    ("movedef_", Movement),
    ("weapon_", Weapon),
    ("ammo_", AmmoBox),
    ("gear_heatsink_", HeatSink),
    ("gear_jumpjet_", JumpJet),
    ("gear_", Upgrade),
    ("emod_", Upgrade),
    ("ammunition_", Ammo),
    ("pilot_", Pilot),
    ("lancedef_", Lance),
    ("abilitydef", Ability),
];

impl Kind {
    /// Tells a file that no manifest lists: by the game's folder names, or else its file names.
    pub(super) fn of_path(path: &Path) -> Option<Self> {
        let stem = path.file_stem()?.to_str()?.to_ascii_lowercase();
        if stem == "combatgameconstants" {
            return Some(Constants);
        }
        if stem.ends_with("template") {
            return None;
        }
        let by_folder = path.parent()?.iter().rev().find_map(|folder| {
            let folder = folder.to_str()?;
            let spellings = [folder, folder.strip_suffix(['s', 'S']).unwrap_or(folder)];
            let fits = |name| spellings.iter().any(|own| own.eq_ignore_ascii_case(name));
            FOLDERS.iter().find(|(name, _)| fits(name))
        });
        let by_prefix = PREFIXES.iter().find(|(prefix, _)| stem.starts_with(prefix));
        // `chassisdef_` is certain wherever it lies, whereas `gear_` is only a guess.
        let certain = by_prefix.filter(|(prefix, _)| prefix.ends_with("def_"));
        certain.or(by_folder).or(by_prefix).map(|&(_, kind)| kind)
    }

    /// The kind whose ids it shares: an inventory names all equipment alike.
    pub(super) fn family(self) -> Self {
        match self {
            Weapon | AmmoBox | HeatSink | JumpJet => Upgrade,
            other => other,
        }
    }

    /// Whether it says how all other files are read or played.
    pub(super) fn is_settings(self) -> bool {
        matches!(self, Constants | Categories | Defaults | UnitTypes)
    }

    /// Whether it is only searched for misspelt stats.
    pub(super) fn is_only_searched(self) -> bool {
        matches!(self, Ability | CriticalEffects | Affinities | DesignMask)
    }

    pub(super) fn unit(self) -> Option<UnitKind> {
        match self {
            Mech | Chassis => Some(UnitKind::Mech),
            Vehicle | VehicleChassis => Some(UnitKind::Vehicle),
            Turret | TurretChassis => Some(UnitKind::Turret),
            _ => None,
        }
    }

    /// Keys that a whole definition has, and a patch hardly ever has together.
    pub(super) fn hallmarks(self) -> &'static [&'static str] {
        match self {
            Mech | Vehicle => &["ChassisID", "Locations", "inventory"],
            Turret => &["ChassisID", "AssignedArmor", "inventory"],
            Chassis => &["Description.Id", "Tonnage", "Locations", "MovementCapDefID"],
            VehicleChassis | TurretChassis => &["Description.Id", "Tonnage", "weightClass"],
            Movement => &["MaxWalkDistance", "MaxSprintDistance"],
            Weapon => &["Description.Id", "Damage", "MaxRange", "HeatGenerated", "InventorySize"],
            AmmoBox | HeatSink | JumpJet | Upgrade => {
                &["Description.Id", "ComponentType", "InventorySize"]
            }
            Ammo => &["Description.Id", "HeatGeneratedModifier"],
            Pilot => &["BaseGunnery", "BasePiloting", "BaseGuts", "BaseTactics", "abilityDefNames"],
            WeaponAddon => &["targetComponentTags", "modes"],
            Lance => &["Description.Id", "LanceUnits"],
            Constants => &["Phase", "Heat", "ToHit", "HitTables", "PilotingConstants"],
            _ => &["Description.Id"],
        }
    }
}
