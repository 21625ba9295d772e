//! CustomAmmoCategories: a weapon's `Modes`, and the `WeaponAddonDef` files of attachments such as
//! Artemis IV, which a part names in `Custom.AddonReference`.

use std::sync::Arc;

use lancesim_rules::outfit::WeaponStats;
use lancesim_rules::{Location, Named, Unit, Weapon, WeaponStat};
use serde::Deserialize;

use crate::Result;
use crate::bounds::SIGNED;
use crate::data::format::{self, List, Name, Reference, Signed, holds_any, is_any, is_set};
use crate::data::game::gear::Gear;
use crate::data::index::Index;
use crate::loadout::is_fed;
use crate::tree::{Node, keys_of};

pub(in crate::data) const ANTI_MISSILE: &str = "anti-missile fire";
pub(in crate::data) const INDIRECT: &str = "IndirectFireCapable";
/// A mode's keys that are not the names of their stats.
const ALIASES: [(&str, WeaponStat); 3] = [
    ("Damage", WeaponStat::Damage),
    ("HeatDamage", WeaponStat::HeatDamage),
    ("DirectFireModifier", WeaponStat::Accuracy),
];
/// Marks of keys for looks, sounds, shops and the mech bay.
/// The last are read by no rule, or only by one for squads, a missile's path or a fire's start.
const IDLE: &str = "description component bonusvalue prefab battlevalue tonnage locations custom \
    vfx sfx color colour effectid recoil projectilespeed projectilescale firedelay missilevolley \
    missilefiring volleydivisor improvedballistic missradius missilehealth indirectvisuals \
    additionaldata audio sound version canexplode ammunitiontypeid \
    middlerange criticaldamagemodifier aihitchancecap forbiddenrangeenable troopersquaddamage \
    unguided fireterrainchance fireonsuccesshit";
/// These multiply, so 1 does nothing.
const FACTORS: &str = "damagemodifier heatgeneratedmodifier damagemultiplier heatmultiplier \
    instabilitymultiplier projectilespershot";

/// Names the keys of a weapon, a mode or ammunition that act in the game and are not `read`.
pub(in crate::data) fn unmodelled(block: &Node, read: &[&str], owner: &str) -> Vec<String> {
    let acts = |it: &&Node| it.as_f64() != Some(1.0) || !holds_any(it.name(), FACTORS);
    let unread = format::unread(block, read, IDLE).into_iter().filter(acts);
    unread.map(|it| format!("{owner}'s {}", it.name())).collect()
}

/// What a weapon, a mode or ammunition says of indirect fire, if anything.
pub(in crate::data) fn indirect(block: &Node) -> Result<Option<bool>> {
    let says = |it: &&Node| is_set(it) || it.as_bool().is_some();
    block.get(INDIRECT).filter(says).map(Node::boolean).transpose()
}

/// What a firing mode changes. A weapon has the same keys, but for the numbers that add to its own.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(in crate::data) struct Mode {
    pub id: Name,
    is_base_mode: Option<bool>,
    ammo_category_id: Name,
    ammo_category: Name,
    hit_generator: Name,
    not_use_in_melee: Option<Node>,
    #[serde(rename = "APCriticalChanceMultiplier")]
    through_multiplier: Signed,
    #[serde(rename = "APArmorShardsMod")]
    through_shards: Signed,
    #[serde(rename = "APMaxArmorThickness")]
    through_thickness: Signed,
    #[serde(skip)]
    pub is_anti_missile: bool,
    #[serde(skip)]
    pub indirect: Option<bool>,
    #[serde(skip)]
    added: Vec<(WeaponStat, f64)>,
    #[serde(skip)]
    unmodelled: Vec<String>,
}

impl Mode {
    /// `also_read` are the keys of the block that another struct reads.
    pub(crate) fn of_weapon(block: &Node, also_read: &[&str]) -> Result<Self> {
        let mut mode: Self = block.read()?;
        mode.is_anti_missile = block.get("IsAMS").is_some_and(is_set);
        mode.indirect = indirect(block)?;
        let others = [
            INDIRECT,
            "Name",
            "UIName",
            "IsAMS",
            "Modes",
            "InventorySize",
            "ProjectilesPerShot",
            "statusEffects",
        ];
        mode.unmodelled =
            unmodelled(block, &[keys_of::<Self>(), also_read, &others].concat(), "weapon");
        mode.unmodelled.extend(mode.hit_generator.is("Streak").then(|| "weapon's Streak".into()));
        Ok(mode)
    }

    fn read(block: &Node) -> Result<Self> {
        let stats = WeaponStat::ALL.iter().map(|&stat| (stat.name(), stat)).chain(ALIASES);
        let mut mode = Self::of_weapon(block, &Vec::from_iter(stats.clone().map(|it| it.0)))?;
        for (key, stat) in stats {
            let number = block.get(key).filter(|it| !it.is_null()).map(|it| it.number(SIGNED));
            mode.added.extend(number.transpose()?.map(|number| (stat, number)));
        }
        let has_effects = block.get("statusEffects").is_some_and(is_set);
        mode.unmodelled.extend(has_effects.then(|| "statusEffects of a mode".to_owned()));
        mode.unmodelled.extend(mode.is_anti_missile.then(|| ANTI_MISSILE.to_owned()));
        Ok(mode)
    }

    /// Of a weapon's modes, the one that is marked, or else the first.
    pub(crate) fn base(weapon: &Node) -> Result<Option<Self>> {
        let modes =
            weapon.get("Modes").filter(|it| !it.is_null()).map(Node::list).unwrap_or_default();
        let marked = modes.iter().find(|mode| mode.get("isBaseMode").is_some_and(is_set));
        marked.or(modes.first()).map(Self::read).transpose()
    }

    /// Applies this and then `next`. Their numbers are summed before any is held to its bounds.
    pub(crate) fn lay_over(
        &self,
        next: Option<&Self>,
        weapon: &mut Weapon,
        unmodelled: &mut Vec<String>,
    ) {
        use WeaponStat::*;
        let mut stats = WeaponStats::new(weapon);
        for mode in [self].into_iter().chain(next) {
            mode.added.iter().for_each(|&(stat, added)| stats[stat] += added);
            let ammo = mode.ammo_category_id.get().or(mode.ammo_category.get());
            weapon.ammo = ammo.map(String::from).or(weapon.ammo.take());
            if mode.hit_generator.0.is_some() {
                weapon.clusters = mode.hit_generator.is("Cluster");
            }
            weapon.indirect = mode.indirect.unwrap_or(weapon.indirect);
            let through = &mut weapon.through_armor;
            through.multiplier =
                (through.multiplier + mode.through_multiplier.or(0.0)).clamp(0.0, 100.0);
            through.shards = (through.shards + mode.through_shards.or(0.0)).clamp(0.0, 100.0);
            through.thickness =
                (through.thickness + mode.through_thickness.or(0.0)).clamp(0.0, *SIGNED.end());
            weapon.fires_in_melee &= !mode.not_use_in_melee.as_ref().is_some_and(is_set);
            unmodelled.extend_from_slice(&mode.unmodelled);
        }
        let mut amount = |stat: WeaponStat| {
            unmodelled.extend((stats[stat] < 0.0).then(|| format!("weapon's {stat} below 0")));
            stats.amount(stat)
        };
        let signed = |stat| stats[stat].clamp(*SIGNED.start(), *SIGNED.end());
        *weapon = Weapon {
            damage: amount(Damage),
            shots: stats.whole(Shots).max(0) as u32,
            heat: amount(Heat),
            instability: amount(Instability),
            heat_damage: amount(HeatDamage),
            accuracy: signed(Accuracy),
            refire: signed(Refire),
            crit_multiplier: stats.amount(CritMultiplier),
            pips_ignored: signed(PipsIgnored),
            ranges: stats.ranges(),
            ..std::mem::take(weapon)
        };
    }
}

/// Its part attaches to one weapon that any of the addons fits.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(in crate::data) struct AddonReference {
    pub weapon_addon_ids: List<Reference>,
    installed_location_only: Option<bool>,
}

pub(in crate::data) struct Addon {
    /// A weapon needs them all.
    tags: List<String>,
    modes: Vec<Mode>,
}

impl Addon {
    pub(crate) fn read(root: &Node) -> Result<Self> {
        let modes =
            root.get("modes").filter(|it| !it.is_null()).map(Node::list).unwrap_or_default();
        let tags = root.get("targetComponentTags").map(Node::read).transpose()?.unwrap_or_default();
        Ok(Self { tags, modes: modes.iter().map(Mode::read).collect::<Result<_>>()? })
    }

    /// A mode with the id of the weapon's own adds to that; otherwise the addon must bring a base mode.
    fn mode_for(&self, gear: &Gear) -> Option<&Mode> {
        let weapon = gear.part.weapon.as_ref()?;
        let own = gear.mode.as_deref();
        let mode = self.modes.iter().find(|it| it.id.is(own.unwrap_or("BASE")));
        mode.or(self.modes.iter().find(|it| it.is_base_mode == Some(true) && own.is_none()))
            .filter(|_| self.tags.iter().all(|tag| is_any(tag, &weapon.tags)))
    }
}

/// Gives each attachment's mode to one weapon, and each weapon what its ammunition says of
/// indirect fire. The unit's first parts are those of the load-out.
pub(in crate::data) fn attach(
    unit: &mut Unit,
    loadout: &[(Location, &Gear)],
    addons: &Index<Addon>,
) -> Result<()> {
    let mut is_taken = vec![false; loadout.len()];
    let mut mode_decides = Vec::from_iter(loadout.iter().map(|it| it.1.indirect.is_some()));
    for (mount, attachment) in loadout {
        let reference = attachment.custom.addon_reference.first();
        let Some(reference) = reference.filter(|it| !it.weapon_addon_ids.is_empty()) else {
            continue;
        };
        let mut fits = Vec::new();
        for named in reference.weapon_addon_ids.iter() {
            let addon = addons.need(named)?;
            for (place, (location, gear)) in loadout.iter().enumerate() {
                let in_reach =
                    location == mount || reference.installed_location_only == Some(false);
                let mode = addon.mode_for(gear).filter(|_| in_reach && !is_taken[place]);
                fits.extend(mode.map(|mode| (place, mode)));
            }
        }
        // A launcher that has only the attachment's ammunition is the one that was meant.
        let is_fed_as_it_is =
            |place: usize| unit.parts[place].part.weapon.iter().all(|it| is_fed(unit, it));
        let Some((place, mode)) =
            fits.into_iter().min_by_key(|&(place, _)| (is_fed_as_it_is(place), place))
        else {
            unit.unmodelled.push("an attachment that fits none of its weapons".into());
            continue;
        };
        is_taken[place] = true;
        mode_decides[place] |= mode.indirect.is_some();
        let part = Arc::make_mut(&mut unit.parts[place].part);
        part.weapon.iter_mut().for_each(|weapon| mode.lay_over(None, weapon, &mut part.unmodelled));
    }
    for (mounted, _) in unit.parts.iter_mut().zip(mode_decides).filter(|it| !it.1) {
        let Some(Weapon { ammo: Some(ammo), indirect: own, .. }) = &mounted.part.weapon else {
            continue;
        };
        let feeds = |gear: &&Gear| gear.part.ammo.iter().any(|it| is_any(&it.category, &[ammo]));
        let bins = loadout.iter().map(|it| it.1).filter(feeds);
        // The pilot would load whichever kind gets over a hill.
        if let Some(can) = bins.map(|bin| bin.indirect.unwrap_or(*own)).max().filter(|it| it != own)
        {
            Arc::make_mut(&mut mounted.part).weapon.iter_mut().for_each(|it| it.indirect = can);
        }
    }
    Ok(())
}
