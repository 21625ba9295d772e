//! Puts a unit together from its design, its chassis and its equipment.

use std::sync::{Arc, LazyLock};

use lancesim_rules::{
    Actuator, Location, Metres, Mounted, Stat, System, Unit, UnitKind, critical, limits,
};

use super::built_in;
use super::format::{Fitting, is_any};
use super::game::effects::Coverage;
use super::game::gear::Gear;
use super::game::statistic::LocalStat;
use super::game::unit::{Chassis, Design, Movement};
use super::index::{self, Index};
use super::mods::Pack;
use super::mods::custom_ammo::addon::{self, Addon};
use crate::loadout::{check_part_count, check_size, is_fed};
use crate::{Diagnostic, Result, Warnings};

pub(super) struct Assembler<'a> {
    pub(super) pack: &'a Pack,
    /// Whether MechEngineer's rules are in force.
    pub(super) has_engines: bool,
    pub(super) gear: &'a Index<'a, Gear>,
    pub(super) addons: &'a Index<'a, Addon>,
    /// For mechs, vehicles and turrets.
    pub(super) chassis: [&'a Index<'a, Chassis>; 3],
    pub(super) movement: &'a Index<'a, Movement>,
}

type Loadout<'a> = Vec<(Location, &'a Gear)>;

pub(super) struct Assembled {
    pub(super) unit: Unit,
    /// Of the stat effects that it carries.
    pub(super) coverage: Coverage,
    pub(super) warnings: Warnings,
}

impl<'a> Assembler<'a> {
    pub(super) fn assemble(&self, id: &str, kind: UnitKind, design: &Design) -> Result<Assembled> {
        let place = &design.chassis.place;
        let chassis = self.chassis[kind as usize].need(&design.chassis)?;
        let mut unit = design.bare(id, kind, chassis)?;
        let fittings = design.inventory.iter().chain(chassis.fixed_equipment.iter());
        let mut loadout = self.fit(&mut unit, fittings.clone())?;
        check_part_count(&unit, loadout.len()).map_err(|error| error.at(place))?;
        if unit.kind == UnitKind::Vehicle && unit.structure[Location::Turret] == 0.0 {
            for (location, _) in loadout.iter_mut().filter(|(at, _)| *at == Location::Turret) {
                *location = Location::Front;
                unit.unmodelled.push("parts in a turret that it lacks, put in its front".into());
            }
        }
        let (mut has_default_limbs, mut warnings) = (false, Warnings::default());
        if unit.kind == UnitKind::Mech {
            has_default_limbs =
                self.add_defaults(&mut loadout, chassis, &mut unit, &mut warnings)?;
        }
        let mount = |&(location, gear): &(Location, &Gear)| Mounted {
            location,
            part: gear.mounted_at(location, self.pack),
        };
        unit.parts = loadout.iter().map(mount).collect();
        let listed = fittings.filter(|it| kind == UnitKind::Turret || it.location.0.is_some());
        addon::attach(&mut unit, &loadout, &Vec::from_iter(listed), self.addons)?;
        let unfed =
            unit.parts.iter().filter(|it| it.part.weapon.iter().any(|it| !is_fed(&unit, it)));
        warnings.extend(unfed.map(|it| {
            place.warning(format!(
                "this unit has no ammunition for `{}`, which never fires",
                it.part.id
            ))
        }));
        unit.engine_rating = engine_rating(&loadout);
        self.set_speed(&mut unit, chassis, &loadout).map_err(|error| error.or_at(place))?;
        if unit.kind == UnitKind::Mech {
            self.add_links(&mut unit, &loadout)?;
            self.set_cooling(&mut unit, &loadout)?;
            self.set_jump(&mut unit, &loadout);
            add_standard_internals(&mut unit, has_default_limbs);
        }
        set_plating(&mut unit, &loadout);
        unit.unmodelled.dedup();
        check_playable(&unit).map_err(|error| error.at(place))?;
        let coverage = loadout.iter().map(|(_, gear)| gear.effects.coverage);
        Ok(Assembled {
            unit,
            coverage: coverage.fold(Coverage::default(), Coverage::plus),
            warnings,
        })
    }

    /// A mech's variant, which is known even if its equipment is not.
    pub(super) fn variant(&self, design: &Design) -> Option<String> {
        let chassis = self.chassis[UnitKind::Mech as usize].get(&design.chassis.value)?;
        chassis.as_ref().ok()?.variant_name.0.clone()
    }

    /// An error names every part that is lacking, not only the first.
    fn fit<'f>(
        &self,
        unit: &mut Unit,
        fittings: impl Iterator<Item = &'f Fitting>,
    ) -> Result<Loadout<'a>> {
        let (mut loadout, mut lacking) = (Vec::new(), Vec::new());
        for fitting in fittings {
            let only = (unit.kind == UnitKind::Turret).then_some(Location::Structure);
            let Some(location) = only.or_else(|| location_of(fitting, &mut unit.unmodelled)) else {
                continue;
            };
            match self.gear.get(&fitting.id.value) {
                Some(gear) => loadout.push((location, gear.as_ref().map_err(Diagnostic::clone)?)),
                None => lacking.push(fitting),
            }
        }
        let Some(first) = lacking.first() else { return Ok(loadout) };
        let mut ids: Vec<_> = lacking.iter().map(|fitting| fitting.id.value.as_str()).collect();
        ids.sort_unstable();
        ids.dedup();
        Err(index::lacks(&ids, &first.id.place))
    }

    /// Returns whether the pack has defaults for actuators.
    fn add_defaults(
        &self,
        loadout: &mut Loadout<'a>,
        chassis: &'a Chassis,
        unit: &mut Unit,
        warnings: &mut Warnings,
    ) -> Result<bool> {
        let mut has_default_limbs = false;
        for (category, fittings) in self.pack.components.defaults(&chassis.defaults, &unit.tags) {
            let serves_as = self.pack.actuators.of(&[category]);
            has_default_limbs |= !serves_as.is_empty();
            let for_arms = serves_as.iter().any(|actuator| Actuator::ARM.contains(actuator));
            let listed = loadout.len();
            for fitting in fittings {
                let Some(mount) = location_of(fitting, &mut unit.unmodelled) else { continue };
                let is_in_limb = mount.is_arm() || mount.is_leg();
                let takes_its_place = |&(location, gear): &(Location, &Gear)| {
                    // A four-legged mech has hips where its shoulders would be.
                    let is_leg = for_arms && gear.part.actuators.contains(&Actuator::Hip);
                    (location == mount || !is_in_limb)
                        && (is_any(category, &gear.custom.derived.categories) || is_leg)
                };
                if loadout[..listed].iter().any(takes_its_place) {
                    continue;
                }
                let gear = self.gear.need(&fitting.id);
                // CustomComponents skips a default that does not exist.
                match self.gear.get(&fitting.id.value) {
                    Some(_) => loadout.push((mount, gear?)),
                    None => _ = warnings.recover(gear, "until then, mechs go without this default"),
                }
            }
        }
        Ok(has_default_limbs)
    }

    /// Mounts the side pieces of an engine that the file leaves out, and makes them all engine.
    fn add_links(&self, unit: &mut Unit, loadout: &Loadout) -> Result<()> {
        let engines = loadout.iter().filter(|(_, gear)| gear.part.system == Some(System::Engine));
        for link in
            engines.flat_map(|(_, gear)| gear.custom.linked.first()).flat_map(|it| it.links.iter())
        {
            let Some(location) = location_of(link, &mut unit.unmodelled) else { continue };
            let is_it = |it: &Mounted| {
                it.location == location && it.part.id.eq_ignore_ascii_case(&link.id.value)
            };
            let place = unit.parts.iter().position(is_it).unwrap_or(unit.parts.len());
            if place == unit.parts.len() {
                let part = self.gear.need(&link.id)?.mounted_at(location, self.pack);
                unit.parts.push(Mounted { location, part });
            }
            let part = &mut unit.parts[place].part;
            if part.system.is_none() {
                Arc::make_mut(part).system = Some(System::Engine);
            }
        }
        Ok(())
    }

    /// A mech's engine comes before its movement file, and a vehicle's after.
    fn set_speed(&self, unit: &mut Unit, chassis: &Chassis, loadout: &Loadout) -> Result<()> {
        let has_file =
            chassis.movement.as_ref().is_some_and(|it| self.movement.get(&it.value).is_some());
        let by_engine = unit.kind == UnitKind::Mech || !has_file;
        match (engine_rating(loadout).filter(|_| by_engine), &chassis.movement) {
            _ if unit.kind == UnitKind::Turret => {}
            (Some(rating), _) => {
                [unit.walk, unit.sprint] = self.pack.engineer.engine.speeds(rating, unit.tons)
            }
            (None, Some(named)) => {
                let movement = self.movement.need(named)?;
                (unit.walk, unit.sprint) =
                    (Metres(movement.max_walk_distance.0), Metres(movement.max_sprint_distance.0));
            }
            (None, None) => {
                return Err(Diagnostic::error(
                    "this unit has neither an engine nor a `MovementCapDefID`",
                ));
            }
        }
        Ok(())
    }

    fn set_cooling(&self, unit: &mut Unit, loadout: &Loadout) -> Result<()> {
        let engine = &self.pack.engineer.engine;
        let Some(rating) = engine_rating(loadout) else {
            if self.has_engines {
                unit.chassis_dissipation += engine.fallback_dissipation();
                unit.unmodelled
                    .push("the engine that MechEngineer fits to a mech without one".into());
            }
            return Ok(());
        };
        // Some engine types name a sink too, but the kit that the design chose has no slots.
        let kits = loadout.iter().filter_map(|(_, it)| Some((it.part.slots, it.custom.cooling()?)));
        let each = match kits.min_by_key(|(slots, _)| *slots) {
            Some((_, sink)) => self.gear.need(sink)?.part.dissipation,
            None => match self.gear.get(built_in::STANDARD_SINK) {
                Some(sink) => sink.as_ref().map_err(Diagnostic::clone)?.part.dissipation,
                None => 0.0,
            },
        };
        let is_protomech = engine.proto_mech_engine_tag.get().is_some_and(|tag| unit.has_tag(tag));
        let free = if is_protomech { 0.0 } else { engine.internal_sinks(rating) };
        let added: f64 = loadout.iter().map(|(_, gear)| gear.custom.derived.heat_block).sum();
        unit.chassis_dissipation += each * (free + added);
        Ok(())
    }

    /// Standard jets follow the settings. Others need a distance and a heat of their own.
    fn set_jump(&self, unit: &mut Unit, loadout: &Loadout) {
        let engine = &self.pack.engineer.engine;
        let (mut jets, mut capacity, mut heat) = (0.0, 0.0, 0.0);
        for (_, gear) in loadout {
            let own = f64::from(gear.part.jump_jets);
            jets += own;
            capacity += gear.effects.jump_capacity;
            heat += gear.effects.jump_heat.unwrap_or(own * engine.jet_heat());
        }
        if !self.has_engines || capacity <= 0.0 {
            return;
        }
        unit.jump = (capacity != jets).then(|| engine.jump(capacity));
        let usual = capacity * engine.jet_heat();
        unit.stats
            .extend((heat != usual).then(|| (Stat::JumpHeat, (heat / usual).clamp(0.0, 1000.0))));
    }
}

fn location_of(fitting: &Fitting, unmodelled: &mut Vec<String>) -> Option<Location> {
    if fitting.location.0.is_none() {
        unmodelled.push(format!("{}, which is mounted at no one location", fitting.id.value));
    }
    fitting.location.0
}

fn engine_rating(loadout: &Loadout) -> Option<f64> {
    loadout.iter().find_map(|(_, gear)| gear.custom.derived.engine_rating)
}

/// Refuses a unit that the engine cannot play.
fn check_playable(unit: &Unit) -> Result<()> {
    check_size(unit)?;
    let own = unit.kind.locations();
    let problem = if let Some(at) =
        own.iter().find(|&&at| unit.structure[at] <= 0.0 && at != Location::Turret)
    {
        format!("has no structure in `{}`", at.game_name())
    } else if let Some(stray) = unit.parts.iter().find(|it| !own.contains(&it.location)) {
        format!("has no `{}` for `{}`", stray.location.game_name(), stray.part.id)
    } else if ![unit.armor, unit.rear_armor, unit.structure]
        .iter()
        .flat_map(|it| it.0)
        .all(|it| it <= limits::AMOUNT)
    {
        format!("has over {} points of armour or structure in a location", limits::AMOUNT)
    } else if unit.sprint.0.max(unit.walk.0) > limits::METRES {
        format!("moves over {} metres", limits::METRES)
    } else {
        return Ok(());
    };
    Err(Diagnostic::error(format!("this unit {problem}")))
}

/// A system or an actuator that no file lists is not missing, unless the pack's defaults say so.
fn add_standard_internals(unit: &mut Unit, has_default_limbs: bool) {
    static STANDARD: LazyLock<Vec<Mounted>> = LazyLock::new(critical::standard_internals);
    let listed = unit.parts.len();
    for standard in STANDARD.iter() {
        let stands_for_it = |own: &Mounted| match standard.part.actuators.first() {
            Some(actuator) => {
                has_default_limbs
                    || own.location == standard.location && own.part.actuators.contains(actuator)
            }
            None => own.part.system == standard.part.system,
        };
        if !unit.parts[..listed].iter().any(stands_for_it) {
            unit.parts.push(standard.clone());
        }
    }
}

/// The factors of the whole unit come first, then what parts do to single locations.
fn set_plating(unit: &mut Unit, loadout: &Loadout) {
    let scale = |points: &mut [f64], factor: Option<f64>| {
        points.iter_mut().for_each(|points| *points *= factor.unwrap_or(1.0));
    };
    for changes in
        loadout.iter().filter_map(|(_, gear)| gear.custom.armor_structure_changes.first())
    {
        scale(&mut unit.armor.0, changes.armor_factor.get());
        scale(&mut unit.rear_armor.0, changes.armor_factor.get());
        scale(&mut unit.structure.0, changes.structure_factor.get());
    }
    for (mount, gear) in loadout {
        for effect in &gear.effects.local {
            let at = effect.location.unwrap_or(*mount);
            let points = match effect.stat {
                _ if !unit.kind.locations().contains(&at) || unit.structure[at] == 0.0 => continue,
                LocalStat::Armor => &mut unit.armor[at],
                LocalStat::RearArmor if at.is_torso() => &mut unit.rear_armor[at],
                LocalStat::Structure => &mut unit.structure[at],
                LocalStat::RearArmor | LocalStat::Accuracy => continue,
            };
            *points = effect.operation.apply(*points, effect.value).max(0.0);
        }
    }
}
