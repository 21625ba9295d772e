//! Weapon and ammunition definitions.

use lancesim_rules::{Metres, Named, Ranges, Weapon, WeaponCategory, limits};
use serde::Deserialize;

use super::weapon_categories::WeaponCategories;
use crate::Result;
use crate::data::format::{
    Amount, Distance, List, MOST, Maybe, Name, Signed, Tags, holds_any, is_any,
};
use crate::data::mods::custom_ammo::{self, Mode};
use crate::tree::{Node, Number, keys_of};

/// A key that is neither here nor idle is listed as not modelled.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct WeaponDef {
    category: Name,
    weapon_category_id: Name,
    r#type: Name,
    weapon_sub_type: Name,
    #[serde(default)]
    component_tags: Tags,
    damage: Number<{ -MOST }, MOST>,
    shots_when_fired: Maybe<0, { limits::SHOTS as i64 }>,
    heat_generated: Signed,
    instability: Signed,
    heat_damage: Signed,
    accuracy_modifier: Signed,
    direct_fire_modifier: Signed,
    refire_modifier: Signed,
    critical_chance_multiplier: Signed,
    evasive_pips_ignored: Signed,
    min_range: Option<Distance>,
    range_split: List<Distance>,
    max_range: Distance,
    starting_ammo_capacity: Amount,
}

pub(super) fn category(name: &str) -> Option<WeaponCategory> {
    WeaponCategory::named(if is_any(name, &["AntiPersonnel"]) { "support" } else { name })
}

/// Nothing for a weapon that makes no ranged attack: an anti-missile system, or a club.
///
/// `stock` is the built-in weapon that the file patches, whose fields hold where none is read.
pub(super) fn read(
    root: &Node,
    mode: Option<&Mode>,
    stock: Option<&Weapon>,
    categories: &WeaponCategories,
    unmodelled: &mut Vec<String>,
) -> Result<Option<Weapon>> {
    let own = Mode::of_weapon(root, keys_of::<WeaponDef>())?;
    if own.is_anti_missile || mode.is_some_and(|mode| mode.is_anti_missile) {
        unmodelled.push(custom_ammo::ANTI_MISSILE.to_owned());
        return Ok(None);
    }
    let def: WeaponDef = root.read()?;
    let family = def.r#type.get().unwrap_or_default();
    let written = def.weapon_category_id.get().or(def.category.get()).unwrap_or_default();
    let is_melee = holds_any(written, "melee");
    // Packs add categories of their own, such as artillery.
    let category = category(written).unwrap_or(match family.to_ascii_lowercase().as_str() {
        _ if is_melee => WeaponCategory::Support,
        "lrm" | "srm" => WeaponCategory::Missile,
        "laser" | "ppc" | "flamer" | "coil" => WeaponCategory::Energy,
        _ => WeaponCategory::Ballistic,
    });
    let split = |band: usize| Metres(def.range_split.get(band).unwrap_or(&def.max_range).0);
    let mut weapon = Weapon {
        category,
        family: family.to_owned(),
        subtype: def.weapon_sub_type.get().unwrap_or_default().to_owned(),
        tags: def.component_tags.items.to_vec(),
        damage: def.damage.0,
        shots: def.shots_when_fired.or(1.0) as u32,
        heat: def.heat_generated.or(0.0),
        instability: def.instability.or(0.0),
        heat_damage: def.heat_damage.or(0.0),
        accuracy: def.accuracy_modifier.or(0.0) + def.direct_fire_modifier.or(0.0),
        refire: def.refire_modifier.or(0.0),
        crit_multiplier: def.critical_chance_multiplier.or(1.0),
        pips_ignored: def.evasive_pips_ignored.or(0.0),
        ranges: Ranges {
            min: Metres(def.min_range.unwrap_or_default().0),
            short: split(0),
            medium: split(1),
            long: split(2),
            max: Metres(def.max_range.0),
        },
        ammo: None,
        internal_ammo: def.starting_ammo_capacity.or(0.0) as u32,
        clusters: def.r#type.is("LRM"),
        fires_in_melee: categories
            .fires_in_melee(written)
            .unwrap_or(category == WeaponCategory::Support),
        ..stock.cloned().unwrap_or_default()
    };
    own.lay_over(mode, &mut weapon, unmodelled);
    if root.get("Modes").is_some_and(|modes| modes.items().len() > 1) {
        unmodelled.push("modes other than the base mode".to_owned());
    }
    if def.r#type.is("COIL") {
        unmodelled.push("COIL damage and heat that grow with evasion pips".to_owned());
    }
    let is_harmless = weapon.damage + weapon.instability + weapon.heat_damage == 0.0;
    Ok((weapon.shots > 0 && !(is_melee && is_harmless)).then_some(weapon))
}

/// An `AmmunitionDef`.
pub(in crate::data) struct Ammo {
    pub category: String,
    pub indirect: Option<bool>,
    pub unmodelled: Vec<String>,
}

impl Ammo {
    pub(crate) fn read(root: &Node) -> Result<Self> {
        let newer = root.get("ammoCategoryID").map(Node::read::<Name>).transpose()?;
        let category = match newer.unwrap_or_default().0 {
            Some(category) => category,
            None => root.require("Category")?.read()?,
        };
        // CustomAmmoCategories reads the last two only of a weapon.
        let read = [
            "Type",
            "Category",
            "ammoCategoryID",
            custom_ammo::INDIRECT,
            "AOEHeat",
            "OverheatedDamageMultiplier",
        ];
        let unmodelled = custom_ammo::unmodelled(root, &read, "ammunition");
        Ok(Self { category, indirect: custom_ammo::indirect(root)?, unmodelled })
    }
}
