//! A unit's own file, its chassis and its movement, as they are written.

use lancesim_rules::{Drive, Location, Named, Stat, Tons, Unit, UnitKind, WeightClass, limits};
use serde::Deserialize;

use crate::data::built_in;
use crate::data::format::{
    self, Amount, Distance, Fitting, List, MOST, Maybe, Mount, Name, Reference, Signed, Tags,
};
use crate::data::mods::custom_components::{self, CategoryDefaults};
use crate::tree::{Node, Number, Placed};
use crate::{Result, Warnings, suggest};

/// Marks of CustomUnits' keys for looks and the mech bay.
const COSMETIC_PARTS: &str = "customparts animation readout typename height fakevehicle \
    override representation rotate point";

/// A `MechDef`, `VehicleDef` or `TurretDef`.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(in crate::data) struct Design {
    #[serde(rename = "ChassisID")]
    pub chassis: Reference,
    #[serde(rename = "inventory")]
    pub inventory: Vec<Fitting>,
    #[serde(skip)]
    tags: Tags,
    #[serde(default)]
    locations: Vec<Plating>,
}

/// One location, in a unit's own file or in its chassis. A turret's file is its one location.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Plating {
    location: Option<Placed<Mount>>,
    // The game writes -1 for a facing that is not there.
    assigned_armor: Maybe<-1, MOST>,
    current_armor: Maybe<-1, MOST>,
    assigned_rear_armor: Maybe<-1, MOST>,
    current_rear_armor: Maybe<-1, MOST>,
    current_internal_structure: Amount,
    internal_structure: Amount,
}

impl Plating {
    fn location(&self, kind: UnitKind) -> Result<Location> {
        let Some(Placed { value, place }) = &self.location else { return Ok(Location::Structure) };
        value.0.filter(|it| kind.locations().contains(it)).ok_or_else(|| {
            let own = suggest::either(kind.locations().iter().map(|it| it.game_name()));
            place.error(format!("`Location` must be {own}"))
        })
    }
}

impl Design {
    pub(crate) fn read(root: &Node, kind: UnitKind) -> Result<Self> {
        let mut design: Self = root.read()?;
        design.tags =
            root.get(&format!("{kind}Tags")).map_or(Ok(None), Node::read)?.unwrap_or_default();
        let blocks = if kind == UnitKind::Turret { root } else { root.require("Locations")? };
        for block in blocks.list().iter().filter(|it| !it.is_null()) {
            block.require("AssignedArmor").or_else(|_| block.require("CurrentArmor"))?;
            if kind == UnitKind::Turret {
                design.locations = vec![root.read()?];
            } else {
                block.require("Location")?;
            }
        }
        Ok(design)
    }

    /// The unit before any part is mounted.
    pub(crate) fn bare(&self, id: &str, kind: UnitKind, chassis: &Chassis) -> Result<Unit> {
        let tons = Tons(chassis.tonnage.0);
        let class = chassis.weight_class.unwrap_or(WeightClass::of(tons));
        let variant = chassis.variant_name.get().filter(|_| kind == UnitKind::Mech);
        let mut unit = Unit {
            name: variant.unwrap_or(built_in::suffix(id)).to_owned(),
            family: chassis.family.clone(),
            class,
            tags: [&*self.tags.items, &chassis.chassis_tags.items].concat(),
            stability: chassis.stability.or(class.stability()).max(1.0),
            chassis_dissipation: chassis.heatsinks.or(0.0),
            punches_with_left_arm: chassis.punches_with_left_arm.unwrap_or(false),
            stats: chassis.stats(),
            unmodelled: chassis.unmodelled.clone(),
            is_squad: chassis.is_squad,
            ..Unit::new(id, kind, tons)
        };
        if let Some(name) = chassis.movement_type.get().filter(|_| kind == UnitKind::Vehicle) {
            match Drive::named(name) {
                Some(drive) => unit.drive = drive,
                None => {
                    unit.unmodelled.push(format!("movementType {name}, which moves as tracked"))
                }
            }
        }
        if kind == UnitKind::Turret {
            unit.structure[Location::Structure] = chassis.max_internal_structure.or(0.0);
        }
        for plating in chassis.locations.iter().filter(|_| kind != UnitKind::Turret) {
            unit.structure[plating.location(kind)?] = plating.internal_structure.or(0.0);
        }
        for plating in &self.locations {
            let at = plating.location(kind)?;
            unit.armor[at] = plating.assigned_armor.or(plating.current_armor.or(0.0)).max(0.0);
            let rear = plating.assigned_rear_armor.or(plating.current_rear_armor.or(0.0));
            unit.rear_armor[at] = if at.is_torso() { rear.max(0.0) } else { 0.0 };
            unit.structure[at] = plating.current_internal_structure.or(unit.structure[at]);
        }
        if self.inventory.iter().any(|it| it.damage_level.0) {
            unit.unmodelled.push("equipment that starts damaged".to_owned());
        }
        Ok(unit)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(in crate::data) struct Chassis {
    pub variant_name: Name,
    tonnage: Number<0, { limits::TONS as i64 }>,
    weight_class: Option<WeightClass>,
    movement_type: Name,
    stability: Amount,
    heatsinks: Signed,
    melee_to_hit_modifier: Signed,
    #[serde(rename = "DFAToHitModifier")]
    dfa_to_hit_modifier: Signed,
    punches_with_left_arm: Option<bool>,
    #[serde(rename = "MovementCapDefID")]
    pub movement: Option<Reference>,
    locations: List<Plating>,
    max_internal_structure: Amount,
    #[serde(default)]
    chassis_tags: Tags,
    pub fixed_equipment: List<Fitting>,
    #[serde(skip)]
    pub defaults: Vec<CategoryDefaults>,
    #[serde(skip)]
    family: String,
    #[serde(skip)]
    is_flying: bool,
    #[serde(skip)]
    firing_arc: Option<f64>,
    #[serde(skip)]
    is_squad: bool,
    #[serde(skip)]
    unmodelled: Vec<String>,
}

impl Chassis {
    fn stats(&self) -> Vec<(Stat, f64)> {
        use Stat::*;
        let on_foot = [KickAttackMod, PunchAttackMod, ChargeAttackMod, WeaponAttackMod];
        let of_blows = on_foot.map(|stat| (stat, self.melee_to_hit_modifier.or(0.0)));
        let others = [
            (Flying, f64::from(self.is_flying)),
            (FiringArc, self.firing_arc.unwrap_or(0.0)),
            (DfaAttackMod, self.dfa_to_hit_modifier.or(0.0)),
        ];
        others.into_iter().chain(of_blows).filter(|it| it.1 != 0.0).collect()
    }

    pub(crate) fn read(root: &Node, warnings: &mut Warnings) -> Result<Self> {
        root.require("Tonnage")?.number(0.01..=limits::TONS)?;
        let parts = root
            .get("CustomParts")
            .into_iter()
            .flat_map(|it| format::unread(it, &["FiringArc"], COSMETIC_PARTS));
        Ok(Self {
            defaults: custom_components::chassis_defaults(root, warnings),
            family: root.at("Description.Name").and_then(Node::as_str).unwrap_or("").trim().into(),
            is_squad: root
                .at("CustomParts.SquadInfo.Troopers")
                .and_then(Node::as_f64)
                .is_some_and(|it| it > 1.0),
            firing_arc: root
                .at("CustomParts.FiringArc")
                .and_then(Node::as_f64)
                .filter(|&it| it > 0.0),
            is_flying: root.at("CustomParts.Unaffected.Pathing").is_some_and(format::is_set),
            unmodelled: parts.map(|it| format!("CustomParts.{}", it.name())).collect(),
            ..root.read()?
        })
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(in crate::data) struct Movement {
    pub max_walk_distance: Distance,
    pub max_sprint_distance: Distance,
}
