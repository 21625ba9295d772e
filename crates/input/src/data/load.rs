//! Reads a library of definitions into a catalogue.

use std::collections::HashMap;
use std::sync::Arc;

use lancesim_rules::{Settings, Unit, UnitKind};
use rayon::prelude::*;

use super::addon::Addon;
use super::assembly::Workshop;
use super::constants::Constants;
use super::design::{Chassis, Design, Movement};
use super::effects::Coverage;
use super::field::Field;
use super::gear::Gear;
use super::index::{Index, Ledger};
use super::lance::LanceQuery;
use super::library::{Base, Library, Stack};
use super::modtek::Mod;
use super::pack::Pack;
use super::report::{Failure, Survey};
use super::weapon::Ammo;
use super::{GameData, Kind, built_in};
use crate::catalogue::{Catalogue, Standing};
use crate::{Diagnostic, Digest, Result, Warnings};

const GEAR: [Kind; 5] = [Kind::Weapon, Kind::AmmoBox, Kind::HeatSink, Kind::JumpJet, Kind::Upgrade];
const STAT_CARRIERS: [Kind; 4] =
    [Kind::Ability, Kind::CriticalEffects, Kind::Affinities, Kind::DesignMask];

pub(super) fn load(
    library: &Library,
    mods: &[Mod],
    settings: &Settings,
    mut warnings: Warnings,
) -> Result<GameData> {
    let mut pack = Pack::read(mods, library, settings)?;
    let ledger = &mut Ledger { digests: std::mem::take(&mut pack.digests), ..Ledger::default() };
    ledger.findings.extend(mods.iter().flat_map(|it| it.findings.iter().cloned()));
    let ammo = Index::read(library, &[Kind::Ammo], ledger, |root, _| Ammo::read(root));
    let gear = Index::read(library, &GEAR, ledger, |root, it| Gear::read(root, it, &pack, &ammo));
    let sound_gear = || gear.entries.iter().filter_map(|(_, _, gear)| gear.as_ref().ok());
    let has_engines = sound_gear().any(|gear| gear.customs.engine_rating.is_some());

    let mut constants = Constants::default();
    let read = |root: Field, (_, base): (&Stack, Base)| Constants::read(root, base, has_engines);
    for (_, _, read) in Index::read(library, &[Kind::Constants], ledger, read).entries {
        constants.extend(read?);
    }
    Index::read(library, &STAT_CARRIERS, ledger, |_, _| Ok(()));

    let mut catalogue = Catalogue::empty();
    let mut survey = Survey { mods: mods.len(), ..Survey::default() };
    survey.by_definition =
        sound_gear().map(|it| it.effects.coverage).fold(Coverage::default(), Coverage::plus);
    survey.unread_constants = std::mem::take(&mut constants.unread);
    shelve_gear(&gear, &mut catalogue);
    let addons = Index::read(library, &[Kind::WeaponAddon], ledger, |root, _| Addon::read(root));
    let movement = Index::read(library, &[Kind::Movement], ledger, |root, _| Movement::read(root));
    let chassis = [Kind::Chassis, Kind::VehicleChassis, Kind::TurretChassis].map(|kind| {
        Index::read(library, &[kind], ledger, |root, _| Chassis::read(root, unit_kind(kind)))
    });
    let kinds = [Kind::Mech, Kind::Vehicle, Kind::Turret];
    let designs = Index::read(library, &kinds, ledger, |root, (it, _)| {
        Design::read(root, unit_kind(it.kind))
    });
    let chassis = chassis.each_ref();
    let workshop = Workshop {
        pack: &pack,
        has_engines,
        gear: &gear,
        addons: &addons,
        chassis,
        movement: &movement,
    };
    shelve_units(designs, &workshop, &mut catalogue, &mut survey);

    let pilots = Index::read(library, &[Kind::Pilot], ledger, |root, _| pack.skills.pilot(root));
    for (stack, _, pilot) in pilots.entries {
        catalogue.pilots.put(&stack.id, None, Standing::Full, pilot);
    }
    let lances = Index::read(library, &[Kind::Lance], ledger, |root, (it, _)| {
        LanceQuery::read(root, &it.id)
    });
    for (stack, _, lance) in lances.entries {
        catalogue.lances.put(&stack.id, None, Standing::Full, lance.map(Arc::new));
    }

    let digest = Digest::of(&ledger.digests);
    survey.ledger = std::mem::take(ledger);
    survey.of_folders = warnings.to_vec();
    warnings.extend(survey.summary());
    Ok(GameData {
        catalogue,
        mod_files: mods.iter().filter(|it| it.has_rules()).map(|it| it.source.clone()).collect(),
        digest,
        warnings,
        constants,
        engineer: has_engines.then_some(pack.engineer),
        skills: pack.skills,
        survey,
    })
}

fn unit_kind(kind: Kind) -> UnitKind {
    kind.unit().expect("only units and their chassis are asked")
}

/// A stock part keeps its short name, whatever a pack calls its others.
fn shelve_gear(gear: &Index<Gear>, catalogue: &mut Catalogue) {
    for (stack, _, gear) in &gear.entries {
        let part = gear.as_ref().map(Gear::loose).map_err(Diagnostic::clone);
        let stock = Catalogue::stock().parts.get(&stack.id);
        let name = stock.or(part.as_ref().ok()).map(|part| part.name.clone());
        let standing = if stock.is_some() { Standing::Full } else { Standing::Yielding };
        catalogue.parts.put(&stack.id, name.as_deref(), standing, part);
    }
}

fn shelve_units(
    designs: Index<Design>,
    workshop: &Workshop,
    catalogue: &mut Catalogue,
    survey: &mut Survey,
) {
    let stock = Catalogue::stock();
    let in_stock = |stack: &Stack| stock.units.get(&stack.id);
    // Once the data has the base game's units, the built-in ones of another version must not mix in.
    let has_stock_units = designs
        .entries
        .iter()
        .any(|(stack, base, _)| *base == Base::File && in_stock(stack).is_some());
    let assemble = |(stack, _, design): (_, _, Result<Design>)| {
        let stack: &Stack = stack;
        let variant = design.as_ref().ok().and_then(|design| workshop.variant(design));
        (stack, variant, design.and_then(|design| workshop.assemble(&stack.id, &design)))
    };
    let built: Vec<_> = designs.entries.into_par_iter().map(assemble).collect();
    let mut namesakes = HashMap::<_, usize>::new();
    for (_, _, built) in built.iter().filter(|(stack, ..)| stack.has_files()) {
        if let Ok((unit, _)) = built {
            *namesakes.entry(unit.name.to_ascii_lowercase()).or_default() += 1;
        }
    }
    for building in stock.units().filter(|unit| unit.kind == UnitKind::Building) {
        catalogue.add_unit(Arc::clone(building));
    }
    for (stack, variant, built) in built {
        let own_name = built.as_ref().ok().map(|(unit, _)| unit.name.clone()).or(variant);
        let name = own_name.unwrap_or_else(|| name_in(stack).to_owned());
        let sharers = namesakes.get(&name.to_ascii_lowercase()).copied().unwrap_or_default();
        let unit = built.map(|(mut unit, coverage): (Unit, _)| {
            // Results tell units apart by name.
            if sharers > usize::from(stack.has_files()) {
                unit.name.clone_from(&unit.id);
            }
            if stack.has_files() {
                survey.by_mount = survey.by_mount.plus(coverage);
            } else if let Some(stock) = in_stock(stack) {
                unit.unmodelled.extend_from_slice(&stock.unmodelled);
            }
            Arc::new(unit)
        });
        let standing = match (stack.has_files(), has_stock_units) {
            (true, _) => Standing::Full,
            (false, false) => Standing::Yielding,
            (false, true) => Standing::Unlisted,
        };
        match &unit {
            Ok(unit) if stack.has_files() => survey.units.push(Arc::clone(unit)),
            Err(why) if standing != Standing::Unlisted => {
                let (id, kind) = (stack.id.clone(), unit_kind(stack.kind));
                survey.failures.push(Failure { id, kind, why: why.clone() });
            }
            _ => {}
        }
        catalogue.units.put(&stack.id, Some(&name), standing, unit);
    }
}

/// What a unit whose files do not load is likely to be called: `AS7-D` in `mechdef_atlas_AS7-D`.
fn name_in(stack: &Stack) -> &str {
    let suffix = built_in::suffix(&stack.id);
    suffix.rsplit('_').next().filter(|_| stack.kind == Kind::Mech).unwrap_or(suffix)
}
