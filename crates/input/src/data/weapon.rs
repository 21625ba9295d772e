//! Weapon and ammunition definitions.

use lancesim_rules::{Metres, Named, Ranges, Weapon, WeaponCategory, limits};

use super::field::{AMOUNT, Bounds, Field, METRES, SIGNED, holds_any, is_any};
use crate::Result;

/// Keys of a weapon or its mode that are read, here or as those of any part.
const READ: &str = "Category weaponCategoryID Type WeaponSubType Damage DamagePerShot \
    ShotsWhenFired HeatGenerated Instability HeatDamage HeatDamagePerShot AccuracyModifier \
    DirectFireModifier RefireModifier CriticalChanceMultiplier EvasivePipsIgnored MinRange \
    RangeSplit ShortRange MediumRange MiddleRange LongRange MaxRange AmmoCategory ammoCategoryID \
    StartingAmmoCapacity NotUseInMelee Modes isBaseMode InventorySize Custom Id Name UIName";
/// Marks of keys for looks, sounds, shops and the mech bay. Indirect fire has no use in the open.
const COSMETIC: &str = "description component bonusvalue prefab battlevalue tonnage locations \
    vfx sfx color colour effectid recoil projectilespeed projectilescale firedelay missilevolley \
    missilefiring volleydivisor improvedballistic missradius missilehealth indirect additionaldata \
    audio sound version canexplode ammunitiontypeid";
/// These multiply, so 1 does nothing.
const FACTORS: &str = "damagemodifier heatgeneratedmodifier damagemultiplier heatmultiplier \
    instabilitymultiplier projectilespershot";

pub(super) fn category(name: &str) -> Option<WeaponCategory> {
    WeaponCategory::named(if is_any(name, &["AntiPersonnel"]) { "support" } else { name })
}

/// The keys that do something in the game and are not among those `read`.
fn unread<'a>(block: Field<'a>, read: &'a str) -> impl Iterator<Item = &'a str> {
    let acts = move |field: &Field| {
        let is_neutral = field.node.as_f64() == Some(1.0) && holds_any(field.key, FACTORS);
        field.is_set()
            && !read.split_ascii_whitespace().any(|key| key.eq_ignore_ascii_case(field.key))
            && !holds_any(field.key, COSMETIC)
            && !is_neutral
    };
    block.children().filter(acts).map(|field| field.key)
}

/// A weapon with its base mode, whose numbers add to its own.
struct Moded<'a> {
    weapon: Field<'a>,
    mode: Option<Field<'a>>,
}

impl<'a> Moded<'a> {
    fn new(weapon: Field<'a>) -> Result<Self> {
        let mut mode = weapon.list("Modes").next();
        for other in weapon.list("Modes") {
            if other.flag_or("isBaseMode", false)? {
                mode = Some(other);
                break;
            }
        }
        Ok(Self { weapon, mode })
    }

    /// `own` with what the mode adds under any of these keys.
    fn plus(&self, own: f64, keys: &[&str], bounds: Bounds) -> Result<f64> {
        let added = self.mode.and_then(|mode| keys.iter().find_map(|key| mode.get(key)));
        let sum = own + added.map_or(Ok(0.0), |added| added.number(SIGNED))?;
        Ok(sum.clamp(*bounds.start(), *bounds.end()))
    }

    /// The weapon has the first of the keys.
    fn number(&self, keys: &[&str], default: f64, bounds: Bounds) -> Result<f64> {
        self.plus(self.weapon.number_or(keys[0], default, bounds.clone())?, keys, bounds)
    }

    fn blocks(&self) -> impl Iterator<Item = Field<'a>> {
        self.mode.into_iter().chain([self.weapon])
    }

    /// The first of these keys that the mode gives a name, or else the weapon.
    fn name(&self, keys: &[&str]) -> Result<Option<&'a str>> {
        let names = self.blocks().flat_map(|block| keys.iter().map(move |key| block.name(key)));
        names.filter_map(Result::transpose).next().transpose()
    }

    fn ranges(&self) -> Result<Ranges> {
        let max = self.weapon.need("MaxRange")?.number(METRES)?;
        let splits: Vec<_> =
            self.weapon.list("RangeSplit").map(|it| it.number(METRES)).collect::<Result<_>>()?;
        let split = |index, keys| self.plus(*splits.get(index).unwrap_or(&max), keys, METRES);
        Ok(Ranges {
            min: Metres(self.number(&["MinRange"], 0.0, METRES)?),
            short: Metres(split(0, &["ShortRange"])?),
            medium: Metres(split(1, &["MediumRange", "MiddleRange"])?),
            long: Metres(split(2, &["LongRange"])?),
            max: Metres(self.plus(max, &["MaxRange"], METRES)?),
        })
    }
}

/// Nothing for a weapon that makes no ranged attack: an anti-missile system, or a club.
pub(super) fn read(root: Field, unmodelled: &mut Vec<String>) -> Result<Option<Weapon>> {
    let moded = Moded::new(root)?;
    let is_on = |key| moded.blocks().any(|block| block.get(key).is_some_and(Field::is_set));
    if is_on("IsAMS") {
        unmodelled.push("anti-missile fire".to_owned());
        return Ok(None);
    }
    let family = root.name("Type")?.unwrap_or_default();
    let written = moded.name(&["weaponCategoryID", "Category"])?.unwrap_or_default();
    let is_melee = holds_any(written, "melee");
    // Packs add categories of their own, such as artillery.
    let category = category(written).unwrap_or(match family.to_ascii_lowercase().as_str() {
        _ if is_melee => WeaponCategory::Support,
        "lrm" | "srm" => WeaponCategory::Missile,
        "laser" | "ppc" | "flamer" | "coil" => WeaponCategory::Energy,
        _ => WeaponCategory::Ballistic,
    });
    let generator = moded.name(&["HitGenerator"])?;
    let damage = root.need("Damage")?.number(AMOUNT)?;
    let weapon = Weapon {
        category,
        family: family.to_owned(),
        subtype: root.name("WeaponSubType")?.unwrap_or_default().to_owned(),
        tags: root.names("ComponentTags.items")?,
        damage: moded.plus(damage, &["DamagePerShot", "Damage"], AMOUNT)?,
        shots: moded.number(&["ShotsWhenFired"], 1.0, 0.0..=limits::SHOTS.into())? as u32,
        heat: moded.number(&["HeatGenerated"], 0.0, AMOUNT)?,
        instability: moded.number(&["Instability"], 0.0, AMOUNT)?,
        heat_damage: moded.number(&["HeatDamage", "HeatDamagePerShot"], 0.0, AMOUNT)?,
        accuracy: moded.number(&["AccuracyModifier"], 0.0, SIGNED)?
            + moded.number(&["DirectFireModifier"], 0.0, SIGNED)?,
        refire: moded.number(&["RefireModifier"], 0.0, SIGNED)?,
        crit_multiplier: moded.number(&["CriticalChanceMultiplier"], 1.0, AMOUNT)?,
        pips_ignored: moded.number(&["EvasivePipsIgnored"], 0.0, SIGNED)?,
        ranges: moded.ranges()?,
        ammo: moded.name(&["ammoCategoryID", "AmmoCategory"])?.map(String::from),
        internal_ammo: root.number_or("StartingAmmoCapacity", 0.0, AMOUNT)? as u32,
        clusters: generator.map_or(is_any(family, &["LRM"]), |it| is_any(it, &["Cluster"])),
        fires_in_melee: category == WeaponCategory::Support && !is_on("NotUseInMelee"),
        impairs: 0,
    };
    let is_read = |key: &&str| {
        // The game draws several projectiles for one shot; only CustomAmmoCategories rolls each.
        is_any(key, &["ProjectilesPerShot", "statusEffects"])
            || is_any(key, &["HitGenerator"])
                && !generator.is_some_and(|it| is_any(it, &["Streak"]))
    };
    let keys = moded.blocks().flat_map(|block| unread(block, READ)).filter(|key| !is_read(key));
    unmodelled.extend(keys.map(|key| format!("weapon's {key}")));
    if moded.mode.is_some_and(|mode| mode.get("statusEffects").is_some_and(Field::is_set)) {
        unmodelled.push("statusEffects of a mode".to_owned());
    }
    if root.list("Modes").nth(1).is_some() {
        unmodelled.push("modes other than the base mode".to_owned());
    }
    if is_any(family, &["COIL"]) {
        unmodelled.push("COIL damage and heat that grow with evasion pips".to_owned());
    }
    let is_harmless = weapon.damage + weapon.instability + weapon.heat_damage == 0.0;
    Ok((weapon.shots > 0 && !(is_melee && is_harmless)).then_some(weapon))
}

pub(super) struct Ammo {
    pub(super) category: String,
    pub(super) unmodelled: Vec<String>,
}

impl Ammo {
    pub(super) fn read(root: Field) -> Result<Self> {
        let category = match root.name("ammoCategoryID")? {
            Some(category) => category,
            None => root.need("Category")?.text()?,
        };
        let keys = unread(root, "Type Category ammoCategoryID Custom");
        let unmodelled = keys.map(|key| format!("ammunition's {key}")).collect();
        Ok(Self { category: category.to_owned(), unmodelled })
    }
}
