//! CustomComponents: a part's `Custom` block, and the categories, defaults and unit types of its
//! `CCCategories`, `CCDefaults` and `CCUnitTypes` files or, in older packs, its `mod.json`.

use std::collections::HashMap;

use lancesim_rules::{Location, System};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::critical_effects::CriticalBlock;
use super::custom_ammo::addon::AddonReference;
use super::mech_engineer::{self, ArmorStructureChanges, CaseBlock, ComponentExplosion, Cooling};
use crate::data::Kind;
use crate::data::format::{self, Amount, Fitting, IsDamaged, List, Mount, Name, Reference, is_any};
use crate::tree::{Node, keys_of};
use crate::{Result, Warnings};

const LEFT_OUT: &str = "until then, this entry is left out";
/// Marks of the blocks that matter only in the mech bay and the shops, or are read with the effects.
const IDLE: &str = "category flags case explosion volatile enginecore cooling engineheat linked \
    criticaleffects activatable heatsink actuator bonus cost weight color repair slots lootable \
    sorter widget configuration message tonnage animator tag restrict hardpoint allowed required \
    replace salvage";

/// Any block may be a list of them, of which the mods ask for the first.
#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(in crate::data) struct Custom {
    category: List<Node>,
    flags: Option<Node>,
    mech_configuration: Option<Node>,
    engine_core: List<Node>,
    engine_heat_block: List<Node>,
    pub linked: List<Linked>,
    #[serde(rename = "CASE")]
    pub case: List<CaseBlock>,
    pub component_explosion: List<ComponentExplosion>,
    pub volatile_ammo: List<VolatileAmmo>,
    cooling: List<Cooling>,
    pub armor_structure_changes: List<ArmorStructureChanges>,
    mech_critical_effects: List<CriticalBlock>,
    vehicle_critical_effects: List<CriticalBlock>,
    turret_critical_effects: List<CriticalBlock>,
    critical_effects: List<CriticalBlock>,
    pub addon_reference: List<AddonReference>,
    #[serde(skip)]
    pub derived: Derived,
}

/// What takes more than one key, or one of several shapes, to know.
#[derive(Default)]
pub(in crate::data) struct Derived {
    pub categories: Vec<String>,
    /// No critical hit or failure can reach it.
    pub ignores_damage: bool,
    pub engine_rating: Option<f64>,
    /// Heat sinks that it adds to the engine.
    pub heat_block: f64,
    pub system: Option<System>,
    pub unmodelled: Vec<String>,
}

/// Parts that come with it, as an XL engine's side pieces do.
#[derive(Deserialize)]
pub(in crate::data) struct Linked {
    pub links: List<Fitting>,
}

/// A block of CBT Behaviors Enhanced.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::data) struct VolatileAmmo {
    pub damage_weighting: Amount,
}

/// A value that packs write bare, or under `inner` in a block.
fn bare_or<T: DeserializeOwned + Default>(node: Option<&Node>, inner: &str) -> Result<T> {
    match node {
        Some(block) if block.is_object() && format::is_set(block) => block.require(inner)?.read(),
        Some(bare) if !bare.is_object() => bare.read(),
        _ => Ok(T::default()),
    }
}

impl Custom {
    fn read(block: &Node) -> Result<Self> {
        let mut custom: Self = block.read()?;
        let categories = custom.category.iter().map(|it| bare_or(Some(it), "CategoryID"));
        let flags: Vec<String> = bare_or(custom.flags.as_ref(), "flags")?;
        let unknown = format::unread(block, keys_of::<Self>(), IDLE).into_iter();
        custom.derived = Derived {
            categories: categories.collect::<Result<_>>()?,
            ignores_damage: is_any("ignore_damage", &flags) || custom.mech_configuration.is_some(),
            engine_rating: bare_or::<Amount>(custom.engine_core.first(), "Rating")?
                .get()
                .filter(|&it| it > 0.0),
            heat_block: bare_or::<Amount>(custom.engine_heat_block.first(), "HeatSinkCount")?
                .or(0.0),
            system: custom.critical_block(Location::CenterTorso).and_then(CriticalBlock::system),
            unmodelled: unknown.map(|it| format!("Custom.{}", it.name())).collect(),
        };
        Ok(custom)
    }

    /// That for the kind of unit which has this location. Of a mech's, it is the first that asks for
    /// no more than an ordinary mech is.
    pub(crate) fn critical_block(&self, mount: Location) -> Option<&CriticalBlock> {
        let of_kind = match mount {
            Location::Structure => &self.turret_critical_effects,
            _ if Location::VEHICLE.contains(&mount) => &self.vehicle_critical_effects,
            _ => &self.mech_critical_effects,
        };
        let fits = |it: &&CriticalBlock| it.unit_types.iter().all(|it| is_any(it, &["Mech"]));
        of_kind.iter().find(fits).or(self.critical_effects.first())
    }

    /// The type of the engine's heat sinks.
    pub(crate) fn cooling(&self) -> Option<&Reference> {
        self.cooling.first()?.heat_sink_def_id.as_ref()
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Category {
    name: String,
    default_customs: Option<Node>,
}

/// The default parts of one category. In older packs an entry is one default, perhaps for a tag.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(in crate::data) struct CategoryDefaults {
    #[serde(rename = "CategoryID")]
    category: String,
    #[serde(default)]
    defaults: Vec<Fitting>,
    /// The first that fits is used in place of `defaults`.
    #[serde(default)]
    unit_types: Vec<TypeDefaults>,
    tag: Name,
    #[serde(rename = "DefID")]
    id: Option<Reference>,
    location: Mount,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct TypeDefaults {
    unit_type: String,
    #[serde(default)]
    defaults: Vec<Fitting>,
}

/// Gathers the entries of each category into one.
fn by_category(entries: impl IntoIterator<Item = CategoryDefaults>) -> Vec<CategoryDefaults> {
    let mut all: Vec<CategoryDefaults> = Vec::new();
    for mut entry in entries {
        let (location, damage_level) = (entry.location, IsDamaged(false));
        entry.defaults.extend(entry.id.take().map(|id| Fitting {
            local_guid: Default::default(),
            target_component_guid: Default::default(),
            id,
            location,
            damage_level,
        }));
        if let Some(unit_type) = entry.tag.0.take() {
            entry
                .unit_types
                .push(TypeDefaults { unit_type, defaults: std::mem::take(&mut entry.defaults) });
        }
        match all.iter_mut().find(|it| it.category.eq_ignore_ascii_case(&entry.category)) {
            Some(first) => {
                first.defaults.append(&mut entry.defaults);
                first.unit_types.append(&mut entry.unit_types);
            }
            None => all.push(entry),
        }
    }
    all
}

pub(in crate::data) fn chassis_defaults(
    chassis: &Node,
    warnings: &mut Warnings,
) -> Vec<CategoryDefaults> {
    by_category(entries(chassis.at("Custom.ChassisDefaults"), warnings))
}

/// The sound entries of a list.
fn entries<T: DeserializeOwned>(list: Option<&Node>, warnings: &mut Warnings) -> Vec<T> {
    let list = list.filter(|it| format::is_set(it)).map(Node::list).unwrap_or_default();
    let read = |entry: &Node| {
        let read = entry.read_leniently(warnings);
        warnings.recover(read, LEFT_OUT)
    };
    list.iter().filter(|it| !it.is_null()).filter_map(read).collect()
}

/// The tags that make a unit of some type.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct UnitType {
    name: String,
    required_tags: List<String>,
    any_tags: List<String>,
    forbidden_tags: List<String>,
}

#[derive(Default)]
pub(in crate::data) struct Components {
    /// What every part of a category has, by the category's name in lower case.
    categories: HashMap<String, Custom>,
    defaults: Vec<CategoryDefaults>,
    unit_types: Vec<UnitType>,
}

impl Components {
    /// Adds lists of one kind. A category's later defaults replace its earlier ones.
    pub(super) fn add(&mut self, kind: Kind, lists: &[Option<&Node>], warnings: &mut Warnings) {
        let lists = lists.iter().copied();
        if kind == Kind::Categories {
            for Category { name, default_customs } in
                Vec::from_iter(lists.flat_map(|list| entries(list, warnings)))
            {
                let custom =
                    default_customs.and_then(|it| warnings.recover(Custom::read(&it), LEFT_OUT));
                self.categories.extend(custom.map(|custom| (name.to_ascii_lowercase(), custom)));
            }
        } else if kind == Kind::UnitTypes {
            self.unit_types.extend(lists.flat_map(|list| entries::<UnitType>(list, warnings)));
        } else {
            let new = by_category(lists.flat_map(|list| entries(list, warnings)));
            self.defaults.retain(|old| {
                !new.iter().any(|it| it.category.eq_ignore_ascii_case(&old.category))
            });
            self.defaults.extend(new);
        }
    }

    /// A part's `Custom`, with what it does not say itself from its categories' `DefaultCustoms`.
    pub(crate) fn custom_of(&self, part: &Node) -> Result<Custom> {
        fn inherit<T: Clone>(own: &mut List<T>, general: &List<T>) {
            if own.is_empty() {
                own.clone_from(general);
            }
        }
        let block = part.get("Custom").filter(|it| !it.is_null());
        let mut custom = block.map(Custom::read).transpose()?.unwrap_or_default();
        let own = &mut custom.derived;
        for general in
            own.categories.iter().filter_map(|it| self.categories.get(&it.to_ascii_lowercase()))
        {
            // A part's own `Flags` replace those of its category, and do not add to them.
            own.ignores_damage |= general.derived.ignores_damage
                && (custom.flags.is_none() || general.mech_configuration.is_some());
            own.system = own.system.or(general.derived.system);
            inherit(&mut custom.case, &general.case);
            inherit(&mut custom.critical_effects, &general.critical_effects);
            inherit(&mut custom.mech_critical_effects, &general.mech_critical_effects);
            inherit(&mut custom.vehicle_critical_effects, &general.vehicle_critical_effects);
            inherit(&mut custom.turret_critical_effects, &general.turret_critical_effects);
            inherit(&mut custom.component_explosion, &general.component_explosion);
            inherit(&mut custom.volatile_ammo, &general.volatile_ammo);
        }
        let by_category = own.categories.iter().find_map(|it| mech_engineer::system_of(it));
        own.system = own.engine_rating.map(|_| System::Engine).or(by_category).or(own.system);
        Ok(custom)
    }

    /// Each category with its parts for a mech of these tags, whose chassis may have its `own`.
    pub(crate) fn defaults<'a>(
        &'a self,
        own: &'a [CategoryDefaults],
        tags: &'a [String],
    ) -> impl Iterator<Item = (&'a str, &'a [Fitting])> {
        let is_own =
            |category: &str| own.iter().any(|it| it.category.eq_ignore_ascii_case(category));
        let general = self.defaults.iter().filter(move |it| !is_own(&it.category));
        own.iter().chain(general).map(|entry| {
            let special = entry.unit_types.iter().find(|it| self.is_of_type(&it.unit_type, tags));
            (entry.category.as_str(), &**special.map_or(&entry.defaults, |it| &it.defaults))
        })
    }

    fn is_of_type(&self, name: &str, tags: &[String]) -> bool {
        let has = |tag: &String| is_any(tag, tags);
        match self.unit_types.iter().rfind(|it| it.name.eq_ignore_ascii_case(name)) {
            Some(UnitType { required_tags: all, any_tags: any, forbidden_tags: none, .. }) => {
                all.iter().all(has)
                    && (any.is_empty() || any.iter().any(has))
                    && !none.iter().any(has)
            }
            None => is_any(name, tags),
        }
    }
}
