//! Equipment definitions: a [`Part`], with what only a whole unit can make sense of.

use std::sync::{Arc, OnceLock};

use lancesim_rules::{AfterBlow, AmmoBin, Location, Named, Part, Probe, Weapon, limits};

use serde::Deserialize;

use super::effects::Effects;
use super::pilot::Ability;
use super::weapon::{self, Ammo};
use crate::bounds::AMOUNT;
use crate::catalogue::Catalogue;
use crate::data::Kind;
use crate::data::format::{self, Amount, Maybe, Name, Reference, Signed};
use crate::data::index::Index;
use crate::data::library::{Base, Provenance, Stack};
use crate::data::mods::custom_components::Custom;
use crate::data::mods::{Pack, activatable};
use crate::loadout::is_internal;
use crate::tree::Node;
use crate::{Result, Warnings};

/// The keys of any part, a weapon's own aside.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct GearDef {
    #[serde(default)]
    description: Description,
    inventory_size: Maybe<0, { limits::SLOTS as i64 }>,
    dissipation_capacity: Signed,
    jump_capacity: Maybe<0, 100>,
    #[serde(rename = "AmmoID")]
    ammo: Option<Reference>,
    capacity: Amount,
}

#[derive(Default, Deserialize)]
struct Description {
    uiname: Name,
    name: Name,
}

pub(in crate::data) struct Gear {
    pub part: Arc<Part>,
    pub custom: Custom,
    pub effects: Effects,
    /// What a bin holds.
    pub ammo: Option<Reference>,
    /// The part as it is at each location, for those whose effects depend on that.
    mounted: [OnceLock<Arc<Part>>; Location::ALL.len()],
}

impl Gear {
    pub(crate) fn read(
        root: &Node,
        stack: &Stack,
        from: &mut Provenance,
        pack: &Pack,
        (ammo, abilities): (&Index<Ammo>, &Index<Ability>),
    ) -> Result<Self> {
        let stock = Catalogue::stock().parts.get(&stack.id);
        let stand_in = stock.filter(|_| from.base == Base::BuiltIn);
        let (def, custom): (GearDef, _) = (root.read()?, pack.components.custom_of(root)?);
        let mut effects =
            Effects::read(root, pack.ruleset, &pack.recoil_stats, &mut from.warnings)?;
        let own_name = def.description.uiname.get().or(def.description.name.get());
        if stack.kind == Kind::JumpJet {
            effects.jump_capacity += def.jump_capacity.or(1.0);
        }
        let mut part = Part {
            name: stock.map(|it| it.name.as_str()).or(own_name).unwrap_or(&stack.id).to_owned(),
            slots: def.inventory_size.or(1.0) as u16,
            system: custom.derived.system,
            actuators: pack.actuators.of(&custom.derived.categories),
            case: custom.case.first().map(|it| it.case()),
            effects: std::mem::take(&mut effects.general),
            auras: std::mem::take(&mut effects.auras),
            unmodelled: [&*effects.unmodelled, &custom.derived.unmodelled].concat(),
            dissipation: def.dissipation_capacity.or(0.0),
            jump_jets: u8::from(effects.jump_capacity > 0.0),
            ..Part::new(&stack.id)
        };
        if stack.kind == Kind::Weapon {
            let stock = stand_in.and_then(|it| it.weapon.as_ref());
            part.weapon =
                weapon::read(root, stock, (pack, ammo), &mut part.unmodelled, &mut from.warnings)?;
        } else if !effects.on_hit.is_empty() {
            part.unmodelled.push("effects of a hit, on a part that is no weapon".to_owned());
        }
        activatable::read(root, &mut part, &mut effects, pack.ruleset, &mut from.warnings)?;
        for named in &effects.abilities {
            add_ability(&mut part, named, abilities, &mut from.warnings)?;
        }
        let explosion = custom.component_explosion.first().map(|it| it.own_and_per_round());
        if stack.kind == Kind::AmmoBox {
            let ammo = ammo.need(&root.require("AmmoID")?.read()?)?;
            part.unmodelled.extend_from_slice(&ammo.layer.unmodelled);
            let capacity =
                def.capacity.get().map_or_else(|| root.require("Capacity")?.number(AMOUNT), Ok)?;
            let volatile = custom.volatile_ammo.first();
            part.ammo = Some(AmmoBin {
                per_round: explosion.unwrap_or_default()[1],
                volatile: volatile.is_some(),
                volatile_weight: volatile.map_or(1.0, |it| it.damage_weighting.or(1.0)),
                ..ammo.bin(capacity as u32)
            });
        }
        if let Some(stock) = stand_in {
            part.case = part.case.or(stock.case);
            if root.get("statusEffects").is_none() {
                part.effects.clone_from(&stock.effects);
                part.unmodelled.extend_from_slice(&stock.unmodelled);
                effects.on_hit =
                    stock.weapon.iter().flat_map(|it| it.special.on_hit.clone()).collect();
                part.probe = stock.probe;
                part.auras.extend_from_slice(&stock.auras);
            }
        }
        if let Some(weapon) = &mut part.weapon {
            weapon.special.on_hit = std::mem::take(&mut effects.on_hit);
            [weapon.self_knockdown, weapon.self_instability] =
                effects.recoil.map(|it| it.clamp(0.0, limits::AMOUNT));
            weapon.self_knockdown = weapon.self_knockdown.min(100.0);
            weapon.per_round = explosion.unwrap_or_default()[1];
            set_melee_use(weapon, &custom.derived.categories);
        }
        match explosion {
            Some([own, _]) => part.explosion = own,
            None if root.get("Custom").is_none() => explode_as_stock(&mut part),
            None => {}
        }
        if custom.derived.ignores_damage {
            part.slots = 0;
        } else if !is_internal(&part) {
            part.crits = pack.engineer.crits(stack.kind, part.slots);
        }
        part.unmodelled.sort();
        part.unmodelled.dedup();
        Ok(Self {
            part: Arc::new(part),
            custom,
            effects,
            ammo: def.ammo,
            mounted: Default::default(),
        })
    }

    /// The part for a scenario to mount, which cannot have what needs a unit's definition.
    pub(crate) fn loose(&self) -> Arc<Part> {
        let Self { custom, effects, .. } = self;
        let needs_unit = custom.derived.engine_rating.is_some()
            || custom.cooling().is_some()
            || !custom.armor_structure_changes.is_empty()
            || !custom.addon_reference.is_empty()
            || !effects.local.is_empty()
            || !effects.on_vehicles.is_empty();
        let mut part = Arc::clone(&self.part);
        if needs_unit {
            let note = "what it does to the engine, a weapon or a location, unless a unit's own file mounts it";
            Arc::make_mut(&mut part).unmodelled.push(note.to_owned());
        }
        part
    }

    pub(crate) fn mounted_at(&self, mount: Location, pack: &Pack) -> Arc<Part> {
        let critical = self.custom.critical_block(mount);
        if critical.is_none()
            && self.effects.local.is_empty()
            && self.effects.on_vehicles.is_empty()
        {
            return Arc::clone(&self.part);
        }
        let place = || {
            let mut part = Part::clone(&self.part);
            part.effects = self.effects.mounted_at(&part.effects, mount);
            part.critical_effects = critical
                .and_then(|it| it.at(mount, &pack.critical_effects, &mut part.unmodelled))
                .map(Arc::new);
            Arc::new(part)
        };
        Arc::clone(self.mounted[mount as usize].get_or_init(place))
    }
}

/// Of the abilities that gear gives, only a probe's ping is played.
fn add_ability(
    part: &mut Part,
    named: &Reference,
    abilities: &Index<Ability>,
    warnings: &mut Warnings,
) -> Result<()> {
    /// The base game's own, which came with an expansion.
    const PING: &str = "AbilityDef_ActiveProbe_Ping";
    match abilities.get(&named.value) {
        Some(_) => part.probe = abilities.need(named)?.probe,
        None if named.value.eq_ignore_ascii_case(PING) => {
            let Probe { range, heat, cooldown } = *part.probe.insert(Probe::default());
            let message = format!(
                "the data lacks `{PING}`, so a ping of {range} m and {heat} heat every {cooldown} rounds stands in"
            );
            warnings.push(
                named
                    .place
                    .warning(message)
                    .help("to use your own game's numbers, give its data folder first"),
            );
        }
        None => {}
    }
    part.unmodelled.extend(part.probe.is_none().then(|| format!("the ability {}", named.value)));
    Ok(())
}

/// By the categories that CBT Behaviors Enhanced looks for.
fn set_melee_use(weapon: &mut Weapon, categories: &[String]) {
    let has = |mark| categories.iter().any(|it| format::holds_any(it, mark));
    let uses = [
        ("alwaysmelee", AfterBlow::Always),
        ("noarmmelee", AfterBlow::NotArms),
        ("alwaysarmmelee", AfterBlow::AlsoPunch),
    ];
    weapon.after_blow = uses.into_iter().find(|it| has(it.0)).map_or(weapon.after_blow, |it| it.1);
    weapon.fires_in_melee = !has("nevermelee") && (weapon.fires_in_melee || has("alwaysmelee"));
}

/// The base game's files say nothing of explosions. MechEngineer's patches to them do, and the
/// built-in catalogue has those numbers.
fn explode_as_stock(part: &mut Part) {
    let stock = Catalogue::stock();
    if let Some(own) = part.weapon.as_ref().and_then(|it| stock.parts.namesakes(&it.subtype).next())
    {
        part.explosion = own.explosion;
    }
    if let Some(bin) = &mut part.ammo {
        let mut bins = stock.parts().filter_map(|it| it.ammo.as_ref());
        match bins.find(|it| it.category.eq_ignore_ascii_case(&bin.category)) {
            Some(own) => bin.per_round = own.per_round,
            None => {
                part.unmodelled.push("explosion of a bin with no ComponentExplosion".to_owned())
            }
        }
    }
}
