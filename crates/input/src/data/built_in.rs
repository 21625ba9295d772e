//! The built-in catalogue in the game's format, to stand in for base-game files that are not given.

use lancesim_rules::{
    DesignMasks, Drive, EffectTarget, Location, Named, Part, Unit, UnitKind, WeaponCategory,
    WeightClass,
};
use serde_json::{Value, json};

use super::Kind;
use super::game::masks::{MASKS, Subject, cost_key};
use crate::Source;
use crate::catalogue::Catalogue;
use crate::loadout::is_internal;

/// What an engine holds when no kit says otherwise.
pub(super) const STANDARD_SINK: &str = "Gear_HeatSink_Generic_Standard";
const AMMO: &str = "Ammunition_";
const MOVEMENT: &str = "movedef_";

/// The kinds and id prefixes of a unit's own file and of its chassis.
fn files_of(kind: UnitKind) -> Option<[(Kind, &'static str); 2]> {
    match kind {
        UnitKind::Mech => Some([(Kind::Mech, "mechdef_"), (Kind::Chassis, "chassisdef_")]),
        UnitKind::Vehicle => {
            Some([(Kind::Vehicle, "vehicledef_"), (Kind::VehicleChassis, "vehiclechassisdef_")])
        }
        UnitKind::Turret => {
            Some([(Kind::Turret, "turretdef_"), (Kind::TurretChassis, "turretchassisdef_")])
        }
        UnitKind::Building => None,
    }
}

/// What follows the prefix, as `atlas_AS7-D` does in each of that mech's files.
pub(super) fn suffix(id: &str) -> &str {
    id.split_once("def_").map_or(id, |(_, suffix)| suffix)
}

pub(super) fn ids() -> impl Iterator<Item = (Kind, String)> {
    let stock = Catalogue::stock();
    let units = stock.units().filter_map(|unit| Some((unit, files_of(unit.kind)?)));
    let units = units.flat_map(|(unit, [own, chassis])| {
        let files = [own, chassis, (Kind::Movement, MOVEMENT)];
        files.map(|(kind, prefix)| (kind, format!("{prefix}{}", suffix(&unit.id))))
    });
    let parts = stock.parts().map(|part| (kind_of(part), part.id.clone()));
    let bins = stock.parts().filter_map(|part| part.ammo.as_ref());
    let ammo = bins.map(|bin| (Kind::Ammo, format!("{AMMO}{}", bin.category)));
    let masks = MASKS.map(|(id, _)| (Kind::DesignMask, id.to_owned()));
    units
        .chain(parts)
        .chain(ammo)
        .chain(masks)
        .chain([(Kind::Constants, Kind::Constants.to_string())])
}

fn kind_of(part: &Part) -> Kind {
    match part {
        Part { weapon: Some(_), .. } => Kind::Weapon,
        Part { ammo: Some(_), .. } => Kind::AmmoBox,
        Part { jump_jets: 1.., .. } => Kind::JumpJet,
        _ if part.dissipation > 0.0 => Kind::HeatSink,
        _ => Kind::Upgrade,
    }
}

/// The file for one of [`ids`].
pub(super) fn source(kind: Kind, id: &str) -> Source {
    let stock = Catalogue::stock();
    let unit = |kind| stock.units.get(&format!("{}{}", files_of(kind)?[0].1, suffix(id)));
    let value = match kind {
        Kind::Constants => Some(json!({})),
        Kind::DesignMask => Subject::of(id).map(mask),
        Kind::Ammo => Some(json!({ "Category": id.trim_start_matches(AMMO) })),
        Kind::Movement => UnitKind::ALL.iter().find_map(|&kind| unit(kind)).map(
            |unit| json!({ "MaxWalkDistance": unit.walk.0, "MaxSprintDistance": unit.sprint.0 }),
        ),
        Kind::Mech | Kind::Vehicle | Kind::Turret => {
            kind.unit().and_then(unit).map(|it| design(it))
        }
        _ => match kind.unit() {
            Some(kind) => unit(kind).map(|unit| chassis(unit)),
            None => stock.parts.get(id).map(|it| part(it)),
        },
    };
    let value = value.expect("the catalogue has each of its own ids");
    Source::from_text(format!("built-in/{id}.json"), value.to_string())
}

fn design(unit: &Unit) -> Value {
    let plating = |location: Location| {
        json!({
            "Location": location.game_name(),
            "AssignedArmor": unit.armor[location],
            "AssignedRearArmor": unit.rear_armor[location],
            "CurrentInternalStructure": unit.structure[location],
        })
    };
    let fitted = unit.parts.iter().filter(|it| !is_internal(&it.part));
    let inventory: Vec<_> = fitted
        .map(|it| json!({ "MountedLocation": it.location.game_name(), "ComponentDefID": it.part.id }))
        .collect();
    let mut value = match unit.kind {
        UnitKind::Turret => plating(Location::Structure),
        kind => {
            json!({ "Locations": Vec::from_iter(kind.locations().iter().copied().map(plating)) })
        }
    };
    let prefix = files_of(unit.kind).map_or("", |files| files[1].1);
    value["ChassisID"] = format!("{prefix}{}", suffix(&unit.id)).into();
    value[format!("{}Tags", unit.kind)] = json!({ "items": unit.tags });
    value["inventory"] = inventory.into();
    value
}

fn chassis(unit: &Unit) -> Value {
    json!({
        "VariantName": unit.name,
        "Description": { "Name": unit.family },
        "Tonnage": unit.tons.0,
        "weightClass": unit.class.name(),
        "Stability": unit.stability,
        "movementType": unit.drive.name(),
        "PunchesWithLeftArm": unit.punches_with_left_arm,
        "MovementCapDefID": format!("{MOVEMENT}{}", suffix(&unit.id)),
    })
}

/// Only the keys in which the base game's masks differ from open ground.
fn mask(subject: Subject) -> Value {
    let masks = DesignMasks::default();
    let mask = match subject {
        Subject::Biome(it) => {
            return json!({ "heatSinkMultiplier": masks.biome_sinking[it as usize] });
        }
        Subject::Ground(ground) => &masks[ground],
        Subject::Weather => &masks.grounds[0],
    };
    let mut value = json!({
        "moveCostSprintMultiplier": mask.run_cost,
        "grantsGuarded": mask.cover,
        "meleeTargetabilityModifier": mask.against_blows,
        "heatSinkMultiplier": mask.sinking,
        "visibilityMultiplier": mask.sight_cost,
    });
    for (&drive, costs) in Drive::ALL.iter().zip(mask.move_cost) {
        for (&class, cost) in WeightClass::ALL.iter().zip(costs) {
            value[cost_key(drive, class)] = cost.into();
        }
    }
    if let Some(sticky) = &mask.sticky
        && let [effect] = &sticky.effects[..]
        && let EffectTarget::Unit(stat) = effect.target
    {
        value["stickyEffect"] = json!({
            "durationData": { "duration": sticky.moves, "ticksOnMovements": true, "stackLimit": 1 },
            "statisticData":
                { "statName": stat.name(), "operation": "Float_Multiply", "modValue": effect.value },
        });
    }
    value
}

/// Its effects are not written out: the reader takes them from the catalogue.
fn part(part: &Part) -> Value {
    let mut value = match (&part.weapon, &part.ammo) {
        (Some(weapon), _) => json!({
            "Category": match weapon.category {
                WeaponCategory::Support => "AntiPersonnel",
                other => other.name(),
            },
            "Type": weapon.family,
            "WeaponSubType": weapon.subtype,
            "Damage": weapon.damage,
            "ShotsWhenFired": weapon.shots,
            "HeatGenerated": weapon.heat,
            "Instability": weapon.instability,
            "HeatDamage": weapon.heat_damage,
            "AccuracyModifier": weapon.accuracy,
            "RefireModifier": weapon.refire,
            "CriticalChanceMultiplier": weapon.crit_multiplier,
            "MinRange": weapon.ranges.min.0,
            "RangeSplit": [weapon.ranges.short.0, weapon.ranges.medium.0, weapon.ranges.long.0],
            "MaxRange": weapon.ranges.max.0,
            "AmmoCategory": weapon.ammo,
            "StartingAmmoCapacity": weapon.internal_ammo,
        }),
        (_, Some(bin)) => {
            json!({ "AmmoID": format!("{AMMO}{}", bin.category), "Capacity": bin.rounds })
        }
        _ => json!({ "DissipationCapacity": part.dissipation, "JumpCapacity": part.jump_jets }),
    };
    value["InventorySize"] = part.slots.into();
    value
}
