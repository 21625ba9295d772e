//! The `Custom` block, in which CustomComponents and MechEngineer describe a part.

use lancesim_rules::{Case, Explosion, System};

use super::defaults::Fitting;
use super::design::Reference;
use super::field::{Field, holds_any, is_any};
use crate::Result;
use crate::bounds::AMOUNT;

/// Marks of blocks that are read here, or that matter only in the mech bay and the shops.
const KNOWN: &str = "category flags case explosion volatile enginecore cooling engineheat linked \
    armorstructurechanges criticaleffects activatable heatsink actuator bonus cost weight color \
    repair slots lootable sorter widget configuration message tonnage animator tag restrict \
    hardpoint allowed required replace salvage addonreference";

#[derive(Clone, Default)]
pub(super) struct Customs {
    pub(super) categories: Vec<String>,
    /// No critical hit or failure can reach it.
    pub(super) ignores_damage: bool,
    /// The system whose count of critical hits it shares.
    pub(super) system: Option<System>,
    pub(super) case: Option<Case>,
    /// What it does itself, and what each round in it adds.
    pub(super) explosion: Option<[Explosion; 2]>,
    pub(super) volatile_weight: Option<f64>,
    pub(super) engine_rating: Option<f64>,
    /// The type of the engine's heat sinks.
    pub(super) cooling: Option<Reference>,
    /// Heat sinks that it adds to the engine.
    pub(super) heat_block: f64,
    /// Parts that come with it, as an XL engine's side pieces do.
    pub(super) links: Vec<Fitting>,
    /// It attaches to one weapon that any of these fits.
    pub(super) addons: Vec<Reference>,
    pub(super) addons_stay_local: bool,
    pub(super) armor_factor: Option<f64>,
    pub(super) structure_factor: Option<f64>,
    pub(super) unmodelled: Vec<String>,
}

impl Customs {
    pub(super) fn read(block: Field) -> Result<Self> {
        let category = |it: Field| it.get("CategoryID").unwrap_or(it).text().map(String::from);
        let link =
            |it: Field| Fitting::read(it.need("Location")?.location()?, it.need("ComponentDefId")?);
        let weight = |it: Field| it.number_or("damageWeighting", 1.0, AMOUNT);
        // Any block may be a list of them, of which the mods ask for the first.
        let first = |key| block.list(key).next();
        let within =
            |key, inner| first(key).map(|it| it.find(inner)).transpose().map(Option::flatten);
        let factor = |key| {
            within("ArmorStructureChanges", key)?.map(|it| it.number(0.0..=1000.0)).transpose()
        };
        let mut customs = Self {
            categories: block.list("Category").map(category).collect::<Result<_>>()?,
            ignores_damage: is_any("ignore_damage", &flags(block)?)
                || block.get("MechConfiguration").is_some(),
            system: None,
            case: first("CASE").map(case).transpose()?,
            explosion: first("ComponentExplosion").map(explosion).transpose()?,
            volatile_weight: first("VolatileAmmo").map(weight).transpose()?,
            engine_rating: count(block, "EngineCore", "Rating")?.filter(|&rating| rating > 0.0),
            cooling: within("Cooling", "HeatSinkDefId")?.map(Reference::read).transpose()?,
            heat_block: count(block, "EngineHeatBlock", "HeatSinkCount")?.unwrap_or_default(),
            links: within("Linked", "Links")?
                .into_iter()
                .flat_map(Field::items)
                .map(link)
                .collect::<Result<_>>()?,
            addons: within("AddonReference", "WeaponAddonIds")?
                .into_iter()
                .flat_map(Field::items)
                .map(Reference::read)
                .collect::<Result<_>>()?,
            addons_stay_local: first("AddonReference")
                .map_or(Ok(true), |it| it.flag_or("installedLocationOnly", true))?,
            armor_factor: factor("ArmorFactor")?,
            structure_factor: factor("StructureFactor")?,
            unmodelled: Vec::new(),
        };
        // The first entry that asks for no more than an ordinary mech is.
        let fits = |it: &Field| {
            it.list("UnitTypes").all(|it| it.text().is_ok_and(|it| is_any(it, &["Mech"])))
        };
        if let Some(effects) =
            block.list("MechCriticalEffects").find(fits).or(first("CriticalEffects"))
        {
            let death = effects.name("DeathMethod")?;
            customs.system = match effects.name("LinkedStatisticName")? {
                Some(name) if holds_any(name, "engine") || death == Some("EngineDestroyed") => {
                    Some(System::Engine)
                }
                Some(name) if holds_any(name, "lifesupport") => Some(System::LifeSupport),
                Some(name) if holds_any(name, "sensors") => Some(System::Sensors),
                _ => None,
            };
        }
        if first("MechCriticalEffects").or(first("CriticalEffects")).is_some() {
            customs.unmodelled.push("a part's own CriticalEffects".to_owned());
        }
        if block.get("VehicleCriticalEffects").is_some() {
            customs.unmodelled.push("critical hits on vehicles".to_owned());
        }
        if block.get("ActivatableComponent.ButtonName").is_some() {
            customs.unmodelled.push("equipment that is switched on and off".to_owned());
        }
        let unknown = block.children().filter(|it| !holds_any(it.key, KNOWN) && it.is_set());
        customs.unmodelled.extend(unknown.map(|it| format!("Custom.{}", it.key)));
        Ok(customs)
    }

    /// Takes from a category's `DefaultCustoms` what the part does not say itself.
    pub(super) fn inherit(&mut self, category: &Self) {
        self.ignores_damage |= category.ignores_damage;
        self.system = self.system.or(category.system);
        self.case = self.case.or(category.case);
        self.explosion = self.explosion.or(category.explosion);
        self.volatile_weight = self.volatile_weight.or(category.volatile_weight);
    }

    pub(super) fn system(&self) -> Option<System> {
        let by_category = self.categories.iter().find_map(|name| {
            Some(match name.to_ascii_lowercase().as_str() {
                "enginepart" | "enginecore" | "engineshield" | "engineslots"
                | "engineheatblock" => System::Engine,
                "gyro" => System::Gyro,
                "cockpit" => System::Cockpit,
                "sensors" | "sensorsa" | "sensorsb" => System::Sensors,
                "lifesupport" | "lifesupporta" | "lifesupportb" => System::LifeSupport,
                _ => return None,
            })
        });
        self.engine_rating.map(|_| System::Engine).or(by_category).or(self.system)
    }
}

/// Packs write them as a list, or under `flags` in a block.
fn flags(block: Field) -> Result<Vec<String>> {
    match block.get("Flags") {
        Some(flags) if flags.node.is_object() => {
            if flags.is_set() {
                flags.need("flags")?;
            }
            flags.names("flags")
        }
        _ => block.names("Flags"),
    }
}

/// A number that packs write bare, or under `inner` in a block.
fn count(block: Field, key: &str, inner: &str) -> Result<Option<f64>> {
    match block.list(key).next() {
        Some(field) if field.node.is_object() => field.maybe_number(inner, AMOUNT),
        field => field.map(|field| field.number(AMOUNT)).transpose(),
    }
}

fn case(block: Field) -> Result<Case> {
    Ok(Case {
        max_damage: block.maybe_number("MaximumDamage", AMOUNT)?,
        all_locations: block.flag_or("AllLocations", false)?,
    })
}

fn explosion(block: Field) -> Result<[Explosion; 2]> {
    let read = |suffix: &str| -> Result<_> {
        let amount = |key| block.number_or(&format!("{key}{suffix}"), 0.0, AMOUNT);
        Ok(Explosion {
            damage: amount("ExplosionDamage")?,
            heat: amount("HeatDamage")?,
            instability: amount("StabilityDamage")?,
        })
    };
    Ok([read("")?, read("PerAmmo")?])
}
