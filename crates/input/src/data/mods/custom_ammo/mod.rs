//! CustomAmmoCategories: the keys that it adds to a weapon, to each of its `Modes` and to ammunition.

pub(in crate::data) mod addon;

use std::collections::BTreeMap;

use lancesim_rules::{
    Area, ByPips, Curve, Factors, Metres, RangeShift, Ruleset, Special, ThroughArmor, Variation,
    limits,
};

use crate::bounds::SIGNED;
use crate::data::format::holds_any;
use crate::data::game::effects::Effects;
use crate::data::key_reader::KeyReader;
use crate::tree::Node;
use crate::{Result, Warnings};

/// Marks of keys for looks, sounds, shops and the mech bay. Those from `middlerange` on are read by
/// no rule, or only by one for squads, a missile's path or where on it a shell bursts.
pub(in crate::data) const IDLE: &str = "description component bonusvalue prefab battlevalue tonnage locations custom \
    vfx sfx color colour recoil projectilespeed projectilescale firedelay missilevolley \
    missilefiring volleydivisor improvedballistic indirectvisuals \
    additionaldata audio sound version canexplode ammunitiontypeid \
    middlerange criticaldamagemodifier aihitchancecap forbiddenrangeenable troopersquaddamage \
    unguided maxshellsdistance";
pub(in crate::data) const AMMUNITION: &str = "ammunition";
/// The metres of a cell of the game's map.
const CELL: f64 = 4.0;

/// A mode or ammunition, and what of it is not modelled.
#[derive(Clone)]
pub(in crate::data) struct Layer {
    pub variation: Variation,
    pub unmodelled: Vec<String>,
    pub is_barred_from_melee: bool,
}

impl Layer {
    /// `owner` is what notes call it, and `ignored` are keys that the mod does not read of it.
    pub(in crate::data) fn read(
        block: &Node,
        (owner, ignored): (&str, &[&'static str]),
        ruleset: Ruleset,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let keys = KeyReader::new(block)?;
        keys.skip(ignored);
        let named = |key| {
            keys.text(key).map(|it| it.or_else(|| block.get("Description")?.get(key)?.as_str()))
        };
        let id = named("Id")?.unwrap_or_default();
        let names = [named("UIName")?, named("Name")?];
        let effects =
            Effects::of_hits(keys.node("statusEffects"), owner == AMMUNITION, ruleset, warnings)?;
        let mut unmodelled = effects.unmodelled;
        let variation = Variation {
            id: id.to_owned(),
            name: names.into_iter().flatten().find(|it| !it.is_empty()).unwrap_or(id).to_owned(),
            is_base: keys.is_on("isBaseMode")?,
            damage: keys.sum("DamagePerShot")? + keys.sum("Damage")?,
            shots: keys.sum("ShotsWhenFired")?,
            projectiles: keys.sum("ProjectilesPerShot")?,
            heat: keys.sum("HeatGenerated")?,
            instability: keys.sum("Instability")?,
            heat_damage: keys.sum("HeatDamagePerShot")? + keys.sum("HeatDamage")?,
            accuracy: keys.sum("AccuracyModifier")?,
            refire: keys.sum("RefireModifier")?,
            crit_multiplier: keys.sum("CriticalChanceMultiplier")?,
            pips_ignored: keys.sum("EvasivePipsIgnored")?,
            ranges: RangeShift {
                min: keys.sum("MinRange")?,
                short: keys.sum("ShortRange")?,
                medium: keys.sum("MediumRange")?,
                long: keys.sum("LongRange")?,
                max: keys.sum("MaxRange")?,
            },
            multiply: Factors {
                damage: keys.factor("DamageMultiplier")?,
                piercing: keys.factor("APDamageMultiplier")?,
                heat_damage: keys.factor("HeatMultiplier")?,
                instability: keys.factor("InstabilityMultiplier")?,
                shots: keys.factor("ShotsWhenFiredMod")?,
                heat: keys.factor("HeatGeneratedModifier")?,
            },
            through_armor: through_armor(&keys)?,
            ammo: category(&keys)?,
            clusters: clusters(&keys)?,
            indirect: keys.flag("IndirectFireCapable")?,
            special: Special { on_hit: effects.on_hit, ..special(&keys, &mut unmodelled)? },
        };
        let is_barred_from_melee = keys.is_on("NotUseInMelee")?;
        unmodelled.extend(keys.unread(IDLE, owner));
        Ok(Self { variation, unmodelled, is_barred_from_melee })
    }

    /// Those of a list of modes.
    pub(in crate::data) fn modes(
        list: &[Node],
        ruleset: Ruleset,
        warnings: &mut Warnings,
    ) -> Result<Vec<Self>> {
        let modes = list.iter().filter(|it| !it.is_null());
        modes.map(|block| Self::read(block, ("mode", &[]), ruleset, warnings)).collect()
    }
}

/// Of the bins that feed a weapon or a mode.
pub(in crate::data) fn category(keys: &KeyReader) -> Result<Option<String>> {
    let [newer, older] = [keys.text("ammoCategoryID")?, keys.text("AmmoCategory")?];
    Ok(newer.or(older).map(String::from))
}

pub(in crate::data) fn clusters(keys: &KeyReader) -> Result<Option<bool>> {
    Ok(generator(keys)?.map(|it| it != "Individual"))
}

fn generator(keys: &KeyReader) -> Result<Option<&'static str>> {
    const GENERATORS: [&str; 3] = ["Individual", "Cluster", "Streak"];
    keys.node("HitGenerator").map(|it| Ok(GENERATORS[it.choice(&GENERATORS)?])).transpose()
}

pub(in crate::data) fn through_armor(keys: &KeyReader) -> Result<ThroughArmor> {
    Ok(ThroughArmor {
        multiplier: keys.sum("APCriticalChanceMultiplier")?,
        shards: keys.sum("APArmorShardsMod")?,
        thickness: keys.sum("APMaxArmorThickness")?,
    })
}

/// All but the effects of a hit.
pub(in crate::data) fn special(keys: &KeyReader, unmodelled: &mut Vec<String>) -> Result<Special> {
    let metres = |key| keys.positive(key).map(|it| it.map(|it| Metres(it.min(limits::METRES))));
    Ok(Special {
        direct_accuracy: keys.sum("DirectFireModifier")?,
        forbidden_range: keys.sum("ForbiddenRange")?,
        piercing: keys.number("APDamage")?.or(keys.number("StructureDamage")?).unwrap_or(0.0),
        clustering: keys.sum("ClusteringModifier")?,
        spread: keys.sum("SpreadRange")?,
        variance: keys.sum("DamageVariance")?,
        falloff: keys.sum("DistantVariance")?,
        cooldown: keys.sum("Cooldown")?,
        ams_damage: keys.sum("AMSDamage")?,
        missile_health: keys.sum("MissileHealth")?,
        missile_priority: keys.sum("AMSAttractiveness")?,
        least_miss: keys.sum("MinMissRadius")?,
        most_miss: keys.sum("MaxMissRadius")?,
        fire_heat: keys.sum("FireTerrainStrength")?,
        fire_rounds: keys.sum("FireDurationWithoutForest")?,
        fire_radius: keys.sum("FireTerrainCellRadius")? * CELL,
        jam_chance: keys.sum("FlatJammingChance")?,
        jam_per_gunnery: keys.sum("GunneryJammingMult")?,
        ams_chance: keys.sum("AMSHitChance")?,
        fire_chance: keys.sum("FireTerrainChance")?,
        armor_multiplier: keys.factor("ArmorDamageModifier")?,
        structure_multiplier: keys.factor("ISDamageModifier")?,
        shots_per_round: keys.positive("ShotsPerAmmo")?.unwrap_or(1.0),
        harmful_jams: keys.factor("UnsafeJamChance")?,
        missile_exposure: keys.factor("AMSHitChanceMult")?,
        unburst_share: keys.factor("UnseparatedDamageMult")?,
        pellets: keys.flag("BallisticDamagePerPallet")?,
        whole_pellets: keys.flag("DamageNotDivided")?,
        projectiles_roll: keys.flag("DisableClustering")?.map(|is_disabled| !is_disabled),
        one_roll: generator(keys)?.map(|it| it == "Streak"),
        streak: keys.flag("Streak")?,
        shells: keys.flag("HasShells")?,
        burst_after: metres("MinShellsDistance")?,
        burst_radius: metres("ShellsRadius")?,
        falloff_reversed: keys.flag("DistantVarianceReversed")?,
        falloff_curve: keys.choice::<Curve>("RangedDmgFalloffType")?,
        falloff_start: metres("DamageFalloffStartDistance")?,
        falloff_end: metres("DamageFalloffEndDistance")?,
        varies_damage: keys.flag("isDamageVariation")?,
        varies_heat: keys.flag("isHeatVariation")?,
        varies_instability: keys.flag("isStabilityVariation")?,
        ignores_cover: keys.flag("IgnoreCover")?,
        spares_fliers: keys.flag("CantHitUnaffecedByPathing")?,
        jam_damages: keys.flag("DamageOnJamming")?,
        jam_destroys: keys.flag("DestroyOnJamming")?,
        jam_lasts: keys.flag("PersistentJamming")?,
        ams: keys.flag("IsAMS")?,
        guards_friends: keys.flag("IsAAMS")?,
        ams_every_attack: keys.flag("AMSShootsEveryAttack")?,
        is_missile: keys.text("WeaponEffectID")?.map(|it| holds_any(it, "lrm srm")),
        ams_immune: keys.flag("AMSImmune")?,
        fire_on_hit: keys.flag("FireOnSuccessHit")?,
        area: area(keys)?,
        jam_gunnery: keys.positive("GunneryJammingBase")?,
        spares: keys.text("IFFDef")?.map(String::from),
        by_pips: by_pips(keys, unmodelled)?,
        accuracy_by_tag: accuracy_by_tag(keys)?,
        on_hit: Vec::new(),
    })
}

fn area(keys: &KeyReader) -> Result<Option<Area>> {
    // The mod reads `AOEHeatDamage`, and never this.
    keys.skip(&["AOEHeat"]);
    let area = Area {
        range: Metres(keys.sum("AOERange")?.clamp(0.0, limits::METRES)),
        damage: keys.sum("AOEDamage")?.max(0.0),
        heat: keys.sum("AOEHeatDamage")?.max(0.0),
        instability: keys.sum("AOEInstability")?.max(0.0),
        curve: keys.choice("AoEDmgFalloffType")?,
    };
    Ok(keys.flag("AOECapable")?.map(|is_capable| if is_capable { area } else { Area::default() }))
}

fn by_pips(keys: &KeyReader, unmodelled: &mut Vec<String>) -> Result<ByPips> {
    let Some(block) = keys.node("evasivePipsMods") else { return Ok(ByPips::default()) };
    let keys = KeyReader::new(block)?;
    let powers = ByPips {
        damage: keys.sum("Damage")?,
        heat: keys.sum("GeneratedHeat")?,
        heat_damage: keys.sum("Heat")?,
        instability: keys.sum("Instablility")? + keys.sum("Instability")?,
    };
    unmodelled.extend(keys.unread("", "evasivePipsMods"));
    Ok(powers)
}

fn accuracy_by_tag(keys: &KeyReader) -> Result<BTreeMap<String, f64>> {
    let mut all = BTreeMap::new();
    for table in ["ChassisTagsAccuracyModifiers", "TagsAccuracyModifiers"].map(|key| keys.node(key))
    {
        for row in table.map(Node::table).transpose()?.unwrap_or_default() {
            *all.entry(row.name().to_ascii_lowercase()).or_default() += row.number(SIGNED)?;
        }
    }
    Ok(all)
}
