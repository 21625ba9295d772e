//! Weapon and ammunition definitions.

use lancesim_rules::outfit::WeaponStats;
use lancesim_rules::{Metres, Named, Ranges, Weapon, WeaponCategory, WeaponStat, limits};

use super::field::{Field, holds_any, is_any};
use crate::Result;
use crate::bounds::{AMOUNT, METRES, SIGNED};

/// Keys of a weapon or its mode that are read, here or as those of any part.
const READ: &str = "Category weaponCategoryID Type WeaponSubType Damage DamagePerShot \
    ShotsWhenFired HeatGenerated Instability HeatDamage HeatDamagePerShot AccuracyModifier \
    DirectFireModifier RefireModifier CriticalChanceMultiplier EvasivePipsIgnored MinRange \
    RangeSplit ShortRange MediumRange LongRange MaxRange AmmoCategory ammoCategoryID \
    StartingAmmoCapacity NotUseInMelee Modes isBaseMode InventorySize Custom Id Name UIName \
    HitGenerator ProjectilesPerShot statusEffects";
/// A mode's keys that are not the names of their stats.
const ALIASES: [(&str, WeaponStat); 3] = [
    ("Damage", WeaponStat::Damage),
    ("HeatDamage", WeaponStat::HeatDamage),
    ("DirectFireModifier", WeaponStat::Accuracy),
];
/// Marks of keys for looks, sounds, shops and the mech bay. Indirect fire has no use in the open.
const COSMETIC: &str = "description component bonusvalue prefab battlevalue tonnage locations \
    vfx sfx color colour effectid recoil projectilespeed projectilescale firedelay missilevolley \
    missilefiring volleydivisor improvedballistic missradius missilehealth indirect additionaldata \
    audio sound version canexplode ammunitiontypeid";
/// Keys that no rule of the mod reads, or only one for squads, a missile's path or a fire's start.
const IDLE: [&str; 8] = [
    "MiddleRange",
    "CriticalDamageModifier",
    "AIHitChanceCap",
    "forbiddenRangeEnable",
    "TrooperSquadDamageModifier",
    "Unguided",
    "FireTerrainChance",
    "FireOnSuccessHit",
];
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
            && !is_any(field.key, &IDLE)
            && !is_neutral
    };
    block.children().filter(acts).map(|field| field.key)
}

/// What a firing mode of CustomAmmoCategories changes. Its numbers add to the weapon's.
pub(super) struct Mode {
    pub(super) id: String,
    pub(super) is_base: bool,
    added: Vec<(WeaponStat, f64)>,
    ammo: Option<String>,
    clusters: Option<bool>,
    pub(super) unmodelled: Vec<String>,
}

impl Mode {
    pub(super) fn read(block: Field) -> Result<Self> {
        let mut added = Vec::new();
        for (key, stat) in WeaponStat::ALL.iter().map(|&stat| (stat.name(), stat)).chain(ALIASES) {
            added.extend(block.maybe_number(key, SIGNED)?.map(|number| (stat, number)));
        }
        let mut unmodelled = unread_of_weapon(block)?;
        if block.get("statusEffects").is_some_and(Field::is_set) {
            unmodelled.push("statusEffects of a mode".to_owned());
        }
        Ok(Self {
            id: block.name("Id")?.unwrap_or_default().to_owned(),
            is_base: block.flag_or("isBaseMode", false)?,
            added,
            ammo: ammo_category(block)?,
            clusters: clusters(block)?,
            unmodelled,
        })
    }

    pub(super) fn apply(&self, weapon: &mut Weapon) {
        use WeaponStat::*;
        let mut stats = WeaponStats::new(weapon);
        self.added.iter().for_each(|&(stat, added)| stats[stat] += added);
        let signed = |stat| stats[stat].clamp(*SIGNED.start(), *SIGNED.end());
        *weapon = Weapon {
            damage: stats.amount(Damage),
            shots: stats.whole(Shots).max(0) as u32,
            heat: stats.amount(Heat),
            instability: stats.amount(Instability),
            heat_damage: stats.amount(HeatDamage),
            accuracy: signed(Accuracy),
            refire: signed(Refire),
            crit_multiplier: stats.amount(CritMultiplier),
            pips_ignored: signed(PipsIgnored),
            ranges: stats.ranges(),
            ammo: self.ammo.clone().or(weapon.ammo.take()),
            clusters: self.clusters.unwrap_or(weapon.clusters),
            ..std::mem::take(weapon)
        };
    }
}

fn ammo_category(block: Field) -> Result<Option<String>> {
    Ok(block.name("ammoCategoryID")?.or(block.name("AmmoCategory")?).map(String::from))
}

fn clusters(block: Field) -> Result<Option<bool>> {
    Ok(block.name("HitGenerator")?.map(|generator| is_any(generator, &["Cluster"])))
}

fn unread_of_weapon(block: Field) -> Result<Vec<String>> {
    let streaks = block.name("HitGenerator")?.is_some_and(|it| is_any(it, &["Streak"]));
    let keys = unread(block, READ).chain(streaks.then_some("Streak"));
    Ok(keys.map(|key| format!("weapon's {key}")).collect())
}

fn ranges(root: Field) -> Result<Ranges> {
    let max = root.need("MaxRange")?.number(METRES)?;
    let splits: Vec<_> =
        root.list("RangeSplit").map(|it| it.number(METRES)).collect::<Result<_>>()?;
    let [short, medium, long] = [0, 1, 2].map(|index| Metres(*splits.get(index).unwrap_or(&max)));
    let min = Metres(root.number_or("MinRange", 0.0, METRES)?);
    Ok(Ranges { min, short, medium, long, max: Metres(max) })
}

/// The one that is marked, or else the first.
pub(super) fn base_mode<'a>(root: Field<'a>) -> Option<Field<'a>> {
    let is_marked = |mode: &Field| mode.get("isBaseMode").is_some_and(Field::is_set);
    root.list("Modes").find(is_marked).or(root.list("Modes").next())
}

/// Nothing for a weapon that makes no ranged attack: an anti-missile system, or a club.
pub(super) fn read(root: Field, unmodelled: &mut Vec<String>) -> Result<Option<Weapon>> {
    let mode = base_mode(root);
    let is_on = |key| mode.iter().chain([&root]).any(|it| it.get(key).is_some_and(Field::is_set));
    if is_on("IsAMS") {
        unmodelled.push("anti-missile fire".to_owned());
        return Ok(None);
    }
    let family = root.name("Type")?.unwrap_or_default();
    let written = root.name("weaponCategoryID")?.or(root.name("Category")?).unwrap_or_default();
    let is_melee = holds_any(written, "melee");
    // Packs add categories of their own, such as artillery.
    let category = category(written).unwrap_or(match family.to_ascii_lowercase().as_str() {
        _ if is_melee => WeaponCategory::Support,
        "lrm" | "srm" => WeaponCategory::Missile,
        "laser" | "ppc" | "flamer" | "coil" => WeaponCategory::Energy,
        _ => WeaponCategory::Ballistic,
    });
    let amount = |key| root.number_or(key, 0.0, AMOUNT);
    let modifier = |key| root.number_or(key, 0.0, SIGNED);
    let mut weapon = Weapon {
        category,
        family: family.to_owned(),
        subtype: root.name("WeaponSubType")?.unwrap_or_default().to_owned(),
        tags: root.names("ComponentTags.items")?,
        damage: root.need("Damage")?.number(AMOUNT)?,
        shots: root.number_or("ShotsWhenFired", 1.0, 0.0..=limits::SHOTS.into())? as u32,
        heat: amount("HeatGenerated")?,
        instability: amount("Instability")?,
        heat_damage: amount("HeatDamage")?,
        accuracy: modifier("AccuracyModifier")? + modifier("DirectFireModifier")?,
        refire: modifier("RefireModifier")?,
        crit_multiplier: root.number_or("CriticalChanceMultiplier", 1.0, AMOUNT)?,
        pips_ignored: modifier("EvasivePipsIgnored")?,
        ranges: ranges(root)?,
        ammo: ammo_category(root)?,
        internal_ammo: amount("StartingAmmoCapacity")? as u32,
        clusters: clusters(root)?.unwrap_or(is_any(family, &["LRM"])),
        fires_in_melee: category == WeaponCategory::Support && !is_on("NotUseInMelee"),
        impairs: 0,
    };
    unmodelled.extend(unread_of_weapon(root)?);
    if let Some(mode) = mode.map(Mode::read).transpose()? {
        mode.apply(&mut weapon);
        unmodelled.extend(mode.unmodelled);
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
        let keys =
            unread(root, "Type Category ammoCategoryID Custom AOEHeat OverheatedDamageMultiplier");
        let unmodelled = keys.map(|key| format!("ammunition's {key}")).collect();
        Ok(Self { category: category.to_owned(), unmodelled })
    }
}
