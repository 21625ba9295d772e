//! A unit's own file, its chassis and its movement, as they are written.

use lancesim_rules::{ByLocation, Location, Metres, Named, Tons, UnitKind, WeightClass, limits};

use super::defaults::{CategoryDefaults, Fitting};
use super::field::{Field, holds_any, is_any};
use crate::bounds::{AMOUNT, METRES, SIGNED};
use crate::{Place, Result, Warnings, suggest};

/// Marks of CustomUnits' keys for looks, terrain and turning, none of which a duel has.
const COSMETIC_PARTS: &str = "customparts animation readout typename height movecost firingarc \
    fakevehicle override representation rotate point";

/// An id, and where a file names it.
#[derive(Clone)]
pub(super) struct Reference {
    pub(super) id: String,
    pub(super) place: Place,
}

impl Reference {
    pub(super) fn read(field: Field) -> Result<Self> {
        Ok(Self { id: field.text()?.to_owned(), place: field.place() })
    }
}

pub(super) struct Design {
    pub(super) kind: UnitKind,
    pub(super) chassis: Reference,
    pub(super) tags: Vec<String>,
    pub(super) armor: ByLocation<f64>,
    pub(super) rear_armor: ByLocation<f64>,
    /// Where the file gives none, the chassis' counts.
    pub(super) structure: ByLocation<Option<f64>>,
    pub(super) inventory: Vec<Fitting>,
    pub(super) unmodelled: Vec<String>,
}

impl Design {
    pub(super) fn read(root: Field, kind: UnitKind) -> Result<Self> {
        let mut design = Self {
            kind,
            chassis: Reference::read(root.need("ChassisID")?)?,
            tags: root.names(&format!("{kind}Tags.items"))?,
            armor: ByLocation::default(),
            rear_armor: ByLocation::default(),
            structure: ByLocation::default(),
            inventory: fittings(root.need("inventory")?.items(), kind)?,
            unmodelled: Vec::new(),
        };
        let blocks = if kind == UnitKind::Turret { root } else { root.need("Locations")? };
        for block in blocks.items() {
            let location = location(block, "Location", kind)?;
            let armor =
                block.get("AssignedArmor").map_or_else(|| block.need("CurrentArmor"), Ok)?;
            // The game writes -1 for a facing that is not there.
            design.armor[location] = armor.number(-1.0..=limits::AMOUNT)?.max(0.0);
            let rear = block.get("AssignedRearArmor").or(block.get("CurrentRearArmor"));
            if let Some(rear) = rear.filter(|_| location.is_torso()) {
                design.rear_armor[location] = rear.number(-1.0..=limits::AMOUNT)?.max(0.0);
            }
            design.structure[location] = block.maybe_number("CurrentInternalStructure", AMOUNT)?;
        }
        for item in root.list("inventory") {
            if item.name("DamageLevel")?.is_some_and(|level| !is_any(level, &["Functional"])) {
                design.unmodelled = vec!["equipment that starts damaged".to_owned()];
            }
        }
        Ok(design)
    }
}

pub(super) struct Chassis {
    pub(super) variant: Option<String>,
    pub(super) tons: Tons,
    pub(super) class: WeightClass,
    pub(super) stability: f64,
    pub(super) dissipation: f64,
    pub(super) punches_with_left_arm: bool,
    pub(super) movement: Option<Reference>,
    pub(super) structure: ByLocation<f64>,
    pub(super) tags: Vec<String>,
    pub(super) fixed: Vec<Fitting>,
    pub(super) defaults: Vec<CategoryDefaults>,
    /// Of faulty defaults.
    pub(super) warnings: Warnings,
    pub(super) is_flying: bool,
    pub(super) unmodelled: Vec<String>,
}

impl Chassis {
    pub(super) fn read(root: Field, kind: UnitKind) -> Result<Self> {
        let tons = Tons(root.need("Tonnage")?.number(0.01..=limits::TONS)?);
        let class = match root.get("weightClass") {
            None => WeightClass::of(tons),
            Some(class) => WeightClass::named(class.text()?).ok_or_else(|| {
                class.must_be(&suggest::either(WeightClass::ALL.iter().map(|it| it.name())))
            })?,
        };
        let mut structure = ByLocation::default();
        if kind == UnitKind::Turret {
            structure[Location::Structure] = root.number_or("MaxInternalStructure", 0.0, AMOUNT)?;
        }
        for block in root.list("Locations").filter(|_| kind != UnitKind::Turret) {
            let location = location(block, "Location", kind)?;
            structure[location] = block.number_or("InternalStructure", 0.0, AMOUNT)?;
        }
        let parts =
            root.list("CustomParts").filter(|it| it.node.is_object()).flat_map(Field::children);
        let parts = parts.filter(|it| it.is_set() && !holds_any(it.key, COSMETIC_PARTS));
        let mut unmodelled: Vec<_> = parts.map(|it| format!("CustomParts.{}", it.key)).collect();
        let modifiers = ["MeleeToHitModifier", "DFAToHitModifier"].into_iter();
        let modifiers = modifiers.filter(|key| root.get(key).is_some_and(Field::is_set));
        unmodelled.extend(modifiers.map(|key| format!("chassis' {key}")));
        let mut warnings = Warnings::default();
        Ok(Self {
            variant: root.name("VariantName")?.map(String::from),
            tons,
            class,
            stability: root.number_or("Stability", class.stability(), AMOUNT)?.max(1.0),
            dissipation: root.number_or("Heatsinks", 0.0, SIGNED)?,
            punches_with_left_arm: root.flag_or("PunchesWithLeftArm", false)?,
            movement: root.get("MovementCapDefID").map(Reference::read).transpose()?,
            structure,
            tags: root.names("ChassisTags.items")?,
            fixed: fittings(root.list("FixedEquipment"), kind)?,
            defaults: CategoryDefaults::read_all(
                root.list("Custom.ChassisDefaults"),
                &mut warnings,
            ),
            warnings,
            is_flying: root.flag_or("CustomParts.Unaffected.Pathing", false)?,
            unmodelled,
        })
    }
}

pub(super) struct Movement {
    pub(super) walk: Metres,
    pub(super) sprint: Metres,
}

impl Movement {
    pub(super) fn read(root: Field) -> Result<Self> {
        let metres = |key| root.need(key)?.number(METRES).map(Metres);
        Ok(Self { walk: metres("MaxWalkDistance")?, sprint: metres("MaxSprintDistance")? })
    }
}

fn fittings<'a>(items: impl Iterator<Item = Field<'a>>, kind: UnitKind) -> Result<Vec<Fitting>> {
    let read = |it: Field| {
        let is_nowhere = || it.get("MountedLocation").is_none_or(|at| at.location() == Ok(None));
        let location = location(it, "MountedLocation", kind)
            .map(Some)
            .or_else(|error| if is_nowhere() { Ok(None) } else { Err(error) })?;
        Fitting::read(location, it.need("ComponentDefID")?)
    };
    items.map(read).collect()
}

fn location(block: Field, key: &str, kind: UnitKind) -> Result<Location> {
    if kind == UnitKind::Turret {
        return Ok(Location::Structure);
    }
    let field = block.need(key)?;
    // Nearly every file spells it as the game does, and a pack has 100,000 of these.
    let name = field.text()?;
    let own = kind.locations().iter().copied();
    let found =
        own.clone().find(|it| it.game_name() == name).or_else(|| Location::from_any_name(name));
    found
        .filter(|location| kind.locations().contains(location))
        .ok_or_else(|| field.must_be(&suggest::either(own.map(Location::game_name))))
}
