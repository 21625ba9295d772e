//! Equipment definitions: a [`Part`], with what only a whole unit can make sense of.

use std::sync::{Arc, OnceLock};

use lancesim_rules::{
    AmmoBin, Effect, EffectTarget, Location, Named, Part, Stat, WeaponFilter, WeaponStat, limits,
};

use super::Kind;
use super::customs::Customs;
use super::effects::{Effects, LocalStat};
use super::field::Field;
use super::index::Index;
use super::library::{Base, Stack};
use super::pack::Pack;
use super::weapon::{self, Ammo};
use crate::Result;
use crate::bounds::{AMOUNT, SIGNED};
use crate::catalogue::Catalogue;
use crate::loadout::is_internal;

pub(super) struct Gear {
    pub(super) part: Arc<Part>,
    pub(super) customs: Customs,
    pub(super) effects: Effects,
    /// The id of a weapon's base mode.
    pub(super) mode: Option<String>,
    /// The id of the ammunition in a bin.
    pub(super) ammo_id: Option<String>,
    /// The part as it is at each location, for those whose effects depend on that.
    mounted: [OnceLock<Arc<Part>>; Location::ALL.len()],
}

impl Gear {
    pub(super) fn read(
        root: Field,
        (stack, base): (&Stack, Base),
        pack: &Pack,
        ammo: &Index<Ammo>,
    ) -> Result<Self> {
        let stock = Catalogue::stock().parts.get(&stack.id);
        let mut customs = root.get("Custom").map(Customs::read).transpose()?.unwrap_or_default();
        for category in customs.categories.clone() {
            if let Some(of_category) = pack.category_customs.get(&category.to_ascii_lowercase()) {
                customs.inherit(of_category);
            }
        }
        let mut effects = Effects::read(root, pack.ruleset)?;
        let mut part = Part::new(&stack.id);
        let own_name = root.name("Description.UIName")?.or(root.name("Description.Name")?);
        part.name = stock.map(|it| it.name.as_str()).or(own_name).unwrap_or(&stack.id).to_owned();
        part.slots = root.number_or("InventorySize", 1.0, 0.0..=limits::SLOTS.into())? as u16;
        part.system = customs.system();
        part.actuators = pack.actuators(&customs.categories);
        part.case = customs.case;
        part.effects = std::mem::take(&mut effects.general);
        part.unmodelled = [&*effects.unmodelled, &customs.unmodelled].concat();
        part.dissipation = root.number_or("DissipationCapacity", 0.0, SIGNED)?;
        if stack.kind == Kind::JumpJet {
            effects.jump_capacity += root.number_or("JumpCapacity", 1.0, 0.0..=100.0)?;
        }
        part.jump_jets = u8::from(effects.jump_capacity > 0.0);
        if stack.kind == Kind::Weapon {
            part.weapon = weapon::read(root, &mut part.unmodelled)?;
        } else if root.get("Auras").is_some_and(Field::is_set) {
            part.unmodelled.push("Auras".to_owned());
        }
        if stack.kind == Kind::AmmoBox {
            part.ammo = Some(bin(root, &customs, ammo, &mut part.unmodelled)?);
        }
        if let Some(stock) = stock.filter(|_| base == Base::BuiltIn) {
            part.case = part.case.or(stock.case);
            if root.get("statusEffects").is_none() {
                part.effects.clone_from(&stock.effects);
                part.unmodelled.extend_from_slice(&stock.unmodelled);
                effects.impairs = stock.weapon.as_ref().map_or(0.0, |it| it.impairs.into());
            }
        }
        if let Some(weapon) = &mut part.weapon {
            weapon.impairs = effects.impairs.clamp(-100.0, 100.0).round() as i32;
        }
        match customs.explosion {
            Some([own, _]) => part.explosion = own,
            None if root.get("Custom").is_none() => explode_as_stock(&mut part),
            None => {}
        }
        if customs.ignores_damage {
            part.slots = 0;
        } else if !is_internal(&part) {
            part.crits = pack.engineer.crits(stack.kind, part.slots);
        }
        part.unmodelled.sort();
        part.unmodelled.dedup();
        let mode = weapon::base_mode(root).map(|mode| mode.name("Id")).transpose()?;
        let mode = mode.map(|id| id.unwrap_or_default().to_owned());
        let ammo_id = root.name("AmmoID")?.map(String::from);
        Ok(Self {
            part: Arc::new(part),
            customs,
            effects,
            mode,
            ammo_id,
            mounted: Default::default(),
        })
    }

    /// The part for a scenario to mount, which cannot have what needs a unit's definition.
    pub(super) fn loose(&self) -> Arc<Part> {
        let Customs { engine_rating, cooling, armor_factor, structure_factor, .. } = &self.customs;
        let needs_unit =
            [engine_rating, armor_factor, structure_factor].iter().any(|it| it.is_some())
                || cooling.is_some()
                || !self.customs.addons.is_empty()
                || !self.effects.local.is_empty()
                || !self.effects.on_vehicles.is_empty();
        let mut part = Arc::clone(&self.part);
        if needs_unit {
            let note = "what it does to the engine, a weapon or a location, unless a unit's own file mounts it";
            Arc::make_mut(&mut part).unmodelled.push(note.to_owned());
        }
        part
    }

    pub(super) fn mounted_at(&self, mount: Location) -> Arc<Part> {
        let Effects { local, on_vehicles, .. } = &self.effects;
        let aim = local.iter().filter(|effect| effect.stat == LocalStat::Accuracy);
        let drives = Location::VEHICLE.contains(&mount) && !on_vehicles.is_empty();
        if !drives && aim.clone().next().is_none() {
            return Arc::clone(&self.part);
        }
        let place = || {
            let mut part = Part::clone(&self.part);
            if drives {
                // Packs give such a part a mech's speed stats too, which a vehicle does not have.
                let speeds = [Stat::WalkSpeed, Stat::RunSpeed].map(EffectTarget::Unit);
                part.effects.retain(|effect| !speeds.contains(&effect.target));
                part.effects.extend_from_slice(on_vehicles);
            }
            part.effects.extend(aim.map(|effect| {
                let location = effect.location.or(Some(mount));
                let filter = WeaponFilter { location, ..WeaponFilter::default() };
                let target = EffectTarget::Weapons(filter, WeaponStat::Accuracy);
                Effect { target, operation: effect.operation, value: effect.value }
            }));
            Arc::new(part)
        };
        Arc::clone(self.mounted[mount as usize].get_or_init(place))
    }
}

fn bin(
    root: Field,
    customs: &Customs,
    ammo: &Index<Ammo>,
    unmodelled: &mut Vec<String>,
) -> Result<AmmoBin> {
    let id = root.need("AmmoID")?;
    let ammo = ammo.need(id.text()?, &id.place())?;
    unmodelled.extend_from_slice(&ammo.unmodelled);
    Ok(AmmoBin {
        category: ammo.category.clone(),
        rounds: root.need("Capacity")?.number(AMOUNT)? as u32,
        per_round: customs.explosion.unwrap_or_default()[1],
        volatile: customs.volatile_weight.is_some(),
        volatile_weight: customs.volatile_weight.unwrap_or(1.0),
    })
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
