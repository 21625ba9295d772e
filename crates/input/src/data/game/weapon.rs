//! Weapon and ammunition definitions.

use lancesim_rules::{
    AmmoBin, Carried, Metres, Named, Ranges, Ruleset, Special, Variation, Weapon, WeaponCategory,
    limits,
};
use serde::Deserialize;

use crate::bounds::AMOUNT;
use crate::data::format::{
    Amount, Distance, List, MOST, Maybe, Name, Reference, Signed, Tags, holds_any, is_any,
};
use crate::data::index::Index;
use crate::data::key_reader::KeyReader;
use crate::data::mods::Pack;
use crate::data::mods::custom_ammo::{self, Layer};
use crate::tree::{Node, Number, keys_of};
use crate::{Result, Warnings};

/// The base game's keys.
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
    projectiles_per_shot: Maybe<0, { limits::SHOTS as i64 }>,
    overheated_damage_multiplier: Maybe<-100, 100>,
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

/// Nothing for a weapon that never fires, such as a club. What a hit leaves is read with its other effects.
///
/// `stock` is the built-in weapon that the file patches, whose fields hold where none is read.
pub(super) fn read(
    root: &Node,
    stock: Option<&Weapon>,
    (pack, ammo): (&Pack, &Index<Ammo>),
    unmodelled: &mut Vec<String>,
    warnings: &mut Warnings,
) -> Result<Option<Weapon>> {
    let (def, keys, mut notes): (WeaponDef, _, _) =
        (root.read()?, KeyReader::new(root)?, Vec::new());
    keys.skip(keys_of::<WeaponDef>());
    keys.skip(&["InventorySize", "statusEffects", "Auras"]);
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
    let modes = Layer::modes(&keys.list("Modes"), pack.ruleset, warnings)?;
    let is_barred_from_melee = keys.is_on("NotUseInMelee")?
        || modes.iter().rfind(|it| it.variation.is_base).is_some_and(|it| it.is_barred_from_melee);
    let special = custom_ammo::special(&keys, &mut notes)?;
    let scaled = [
        (keys.is_on("AlternateDamageCalc")?, Carried::Damage),
        (keys.is_on("AlternateHeatDamageCalc")?, Carried::Heat),
        (keys.is_on("AlternateInstabilityCalc")?, Carried::Instability),
    ];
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
        accuracy: def.accuracy_modifier.or(0.0),
        projectiles: def.projectiles_per_shot.or(1.0).max(1.0) as u32,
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
        ammo: custom_ammo::category(&keys)?,
        internal_ammo: def.starting_ammo_capacity.or(0.0) as u32,
        barred_ammunition: keys.texts("RestrictedAmmo")?,
        clusters: custom_ammo::clusters(&keys)?.unwrap_or(def.r#type.is("LRM")),
        indirect: keys.flag("IndirectFireCapable")?.unwrap_or(stock.is_some_and(|it| it.indirect)),
        fires_in_melee: !is_barred_from_melee
            && pack
                .weapon_categories
                .fires_in_melee(written)
                .unwrap_or(category == WeaponCategory::Support),
        through_armor: custom_ammo::through_armor(&keys)?,
        overheated_multiplier: def
            .overheated_damage_multiplier
            .get()
            .filter(|&it| it != 0.0)
            .unwrap_or(1.0),
        gear_scales: scaled.into_iter().filter(|it| it.0).map(|it| it.1).collect(),
        effects_per_hit: keys.is_on("StatusEffectsPerHit")?,
        special: Special {
            // The base game's own autocannons have several projectiles, which are only for show.
            pellets: special
                .pellets
                .or((stock.is_none() || def.projectiles_per_shot.or(1.0) > 1.0).then_some(false)),
            ..special
        },
        modes: modes.iter().map(|it| it.variation.clone()).collect(),
        ..stock.cloned().unwrap_or_default()
    };
    let does_harm = |it: &Variation| it.damage + it.instability + it.heat_damage > 0.0;
    let is_harmless = weapon.damage + weapon.instability + weapon.heat_damage == 0.0
        && !weapon.modes.iter().any(does_harm);
    if weapon.shots == 0 && weapon.modes.is_empty() || is_melee && is_harmless {
        return Ok(None);
    }
    load_own_rounds(&mut weapon, &keys, ammo, &mut notes)?;
    notes.extend(
        def.r#type
            .is("COIL")
            .then(|| "COIL damage and heat that grow with evasion pips".to_owned()),
    );
    let below_zero = [
        ("HeatGenerated", weapon.heat),
        ("HeatDamage", weapon.heat_damage),
        ("Instability", weapon.instability),
    ];
    notes.extend(
        below_zero.iter().filter(|it| it.1 < 0.0).map(|it| format!("weapon's {} below 0", it.0)),
    );
    unmodelled.extend(notes.into_iter().chain(modes.into_iter().flat_map(|it| it.unmodelled)));
    unmodelled.extend(keys.unread(custom_ammo::IDLE, "weapon"));
    Ok(Some(weapon))
}

/// `StartingAmmoCapacity` is of the first ammunition of its category, and `InternalAmmo` names its own.
fn load_own_rounds(
    weapon: &mut Weapon,
    keys: &KeyReader,
    ammo: &Index<Ammo>,
    notes: &mut Vec<String>,
) -> Result<()> {
    let is_its = |it: &&Ammo| weapon.ammo.iter().any(|own| own.eq_ignore_ascii_case(&it.category));
    if let Some(first) =
        ammo.sound().map(|it| it.1).find(is_its).filter(|_| weapon.internal_ammo > 0)
    {
        weapon.internal_kind = first.layer.variation.clone();
        notes.extend_from_slice(&first.layer.unmodelled);
    }
    for row in keys.node("InternalAmmo").map(Node::table).transpose()?.unwrap_or_default() {
        let kind =
            ammo.need(&Reference { value: row.name().to_owned(), place: row.name_place() })?;
        weapon.internal_bins.push(kind.bin(row.number(AMOUNT)? as u32));
        notes.extend_from_slice(&kind.layer.unmodelled);
    }
    Ok(())
}

/// An `AmmunitionDef`.
pub(in crate::data) struct Ammo {
    category: String,
    pub layer: Layer,
}

impl Ammo {
    pub(crate) fn read(
        root: &Node,
        id: &str,
        ruleset: Ruleset,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        // CustomAmmoCategories reads the last only of a weapon.
        const IGNORED: [&str; 3] = ["Type", "Category", "OverheatedDamageMultiplier"];
        let mut layer = Layer::read(root, (custom_ammo::AMMUNITION, &IGNORED), ruleset, warnings)?;
        let own = &mut layer.variation;
        let category = match own.ammo.take() {
            Some(category) => category,
            None => root.require("Category")?.read()?,
        };
        own.id = id.to_owned();
        if own.name.is_empty() {
            own.name.clone_from(&category);
        }
        Ok(Self { category, layer })
    }

    pub(super) fn bin(&self, rounds: u32) -> AmmoBin {
        AmmoBin { ammunition: self.layer.variation.clone(), ..AmmoBin::new(&self.category, rounds) }
    }
}
