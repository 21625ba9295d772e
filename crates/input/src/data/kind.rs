//! The sorts of definition that are read, and how a file's sort is told.

use std::path::Path;

use lancesim_rules::{UnitKind, named_enum};

use super::format::is_any;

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
        StarSystem = "StarSystemDef",
        DesignMask = "DesignMaskDef",
        Behaviour = "BehaviorVariableScope",
        Constants = "CombatGameConstants",
        Categories = "CCCategories",
        Defaults = "CCDefaults",
        UnitTypes = "CCUnitTypes",
        Merge = "AdvancedJSONMerge",
        Ability = "AbilityDef",
        CriticalEffects = "MEStatusEffects",
        /// Read only for its stat names.
        Affinities = "AffinitiesDef",
    }
}

use Kind::*;

/// The game's folder for each kind, and how the names of its files start. The first that fits counts.
const LAYOUT: [(Kind, &str, &[&str]); 21] = [
    (Mech, "mech", &["mechdef_"]),
    (Vehicle, "vehicle", &["vehicledef_"]),
    (Turret, "turret", &["turretdef_"]),
    (Chassis, "chassis", &["chassisdef_"]),
    (VehicleChassis, "vehicleChassis", &["vehiclechassisdef_"]),
    (TurretChassis, "turretChassis", &["turretchassisdef_"]),
    (Movement, "movement", &["movedef_"]),
    (Weapon, "weapon", &["weapon_"]),
    (AmmoBox, "ammunitionBox", &["ammo_"]),
    (HeatSink, "heatsink", &["gear_heatsink_"]),
    (JumpJet, "jumpjet", &["gear_jumpjet_"]),
    (Upgrade, "upgrade", &["gear_", "emod_"]),
    (Ammo, "ammunition", &["ammunition_"]),
    (WeaponAddon, "weaponAddon", &[]),
    (Pilot, "pilot", &["pilot_"]),
    (Lance, "lance", &["lancedef_"]),
    (StarSystem, "starsystem", &["starsystemdef_"]),
    (DesignMask, "designMask", &["designmask"]),
    (Behaviour, "behaviorVariable", &[]),
    (Ability, "abilities", &["abilitydef"]),
    (Merge, "AdvancedJSONMerge", &[]),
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
            LAYOUT.iter().find(|(_, name, _)| is_any(name, &spellings))
        });
        let by_prefix = LAYOUT.iter().find(|it| it.2.iter().any(|start| stem.starts_with(start)));
        // `chassisdef_` is certain wherever it lies, whereas `gear_` is only a guess.
        let certain = by_prefix.filter(|it| it.2[0].ends_with("def_"));
        certain.or(by_folder).or(by_prefix).map(|it| it.0)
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

    /// Whether it bears on a duel only through the units that are built from it.
    pub(super) fn is_of_units(self) -> bool {
        !self.is_settings()
            && ![Pilot, Lance, StarSystem, DesignMask, Behaviour, Ability, CriticalEffects]
                .contains(&self)
    }

    /// Whether a file of it can be whole without looking so.
    pub(super) fn has_no_hallmarks(self) -> bool {
        matches!(self, Ability | CriticalEffects | Affinities | StarSystem)
    }

    pub(super) fn unit(self) -> Option<UnitKind> {
        match self {
            Mech | Chassis => Some(UnitKind::Mech),
            Vehicle | VehicleChassis => Some(UnitKind::Vehicle),
            Turret | TurretChassis => Some(UnitKind::Turret),
            _ => None,
        }
    }

    /// Keys that a whole definition has, and a patch hardly ever has together. `|` means "or".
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
            DesignMask => {
                &["Description.Id", "Description.Details", "heatSinkMultiplier|moveCostMechLight"]
            }
            // Its one list is replaced by a patch too.
            Behaviour => &[],
            Constants => &["Phase", "Heat", "ToHit", "HitTables", "PilotingConstants"],
            _ => &["Description.Id"],
        }
    }
}
