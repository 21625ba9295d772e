//! Reads a library of definitions into a catalogue.

use std::collections::HashMap;
use std::sync::Arc;

use lancesim_rules::{Settings, Unit, UnitKind};
use rayon::prelude::*;

use super::assembly::{Assembled, Assembler};
use super::findings::Findings;
use super::format::holds_any;
use super::game::behaviour::Behaviours;
use super::game::constants::Constants;
use super::game::effects::Coverage;
use super::game::gear::Gear;
use super::game::lance::LanceQuery;
use super::game::masks::Masks;
use super::game::pilot::{self, Ability};
use super::game::unit::{Chassis, Design};
use super::game::weapon::Ammo;
use super::index::Index;
use super::library::{Base, Library, Stack};
use super::mods::Pack;
use super::mods::combat::combat_mods;
use super::mods::custom_ammo::addon::Addon;
use super::mods::mod_utils::ModUtils;
use super::mods::modtek::Mod;
use super::report::{DataReport, Failure};
use super::{GameData, Kind, World, built_in};
use crate::catalogue::{Catalogue, Precedence};
use crate::mod_json::{Home, ModFile};
use crate::{Diagnostic, Digest, Result, Source, Warnings};

const GEAR: [Kind; 5] = [Kind::Weapon, Kind::AmmoBox, Kind::HeatSink, Kind::JumpJet, Kind::Upgrade];

pub(super) fn load(
    all_files: Library,
    mods: &[Mod],
    settings: &Settings,
    mut all_findings: Findings,
) -> GameData {
    let (library, findings) = (&all_files, &mut all_findings);
    let pack = Pack::read(mods, library, settings, findings);
    let ammo = Index::read(library, &[Kind::Ammo], findings, |root, it, from| {
        Ammo::read(root, &it.id, pack.ruleset, &mut from.warnings)
    });
    let abilities = Index::read(library, &[Kind::Ability], findings, |root, _, from| {
        Ability::read(root, pack.ruleset, &mut from.warnings)
    });
    let gear = Index::read(library, &GEAR, findings, |root, it, from| {
        Gear::read(root, it, from, &pack, (&ammo, &abilities))
    });
    let has_engines = gear.sound().any(|(_, gear)| gear.custom.derived.engine_rating.is_some());

    let mut constants = Constants::default();
    for stack in library.stacks().filter(|it| it.kind == Kind::Constants && it.has_files()) {
        let (_, from) = stack.read(|root, from| {
            constants.read(root, from, has_engines);
            Ok(())
        });
        findings.record(stack, from);
    }
    Index::read(library, &[Kind::Affinities], findings, |_, _, _| Ok(()));

    let mut catalogue = Catalogue::empty();
    catalogue.world = Arc::new(World::read(library, mods, findings));
    let moods = &catalogue.world.moods.with_masks;
    catalogue.masks = Arc::new(Masks::read(library, moods, pack.ruleset, findings));
    catalogue.behaviours = Arc::new(Behaviours::read(library, mods, findings));
    let mut report = DataReport::default();
    report.mods = mods.len();
    report.by_definition =
        gear.sound().map(|(_, it)| it.effects.coverage).fold(Coverage::default(), Coverage::plus);
    report.unread_constants = constants.unread.iter().cloned().collect();
    add_gear(&gear, &mut catalogue);
    let addons = Index::read(library, &[Kind::WeaponAddon], findings, |root, _, from| {
        Addon::read(root, pack.ruleset, &mut from.warnings)
    });
    let movement = Index::read(library, &[Kind::Movement], findings, |root, _, _| root.read());
    let chassis = [Kind::Chassis, Kind::VehicleChassis, Kind::TurretChassis].map(|kind| {
        Index::read(library, &[kind], findings, |root, _, from| {
            Chassis::read(root, &mut from.warnings)
        })
    });
    let kinds = [Kind::Mech, Kind::Vehicle, Kind::Turret];
    let designs = Index::read(library, &kinds, findings, |root, it, _| {
        Design::read(root, unit_kind(it.kind))
    });
    let chassis = chassis.each_ref();
    let assembler = Assembler {
        pack: &pack,
        has_engines,
        gear: &gear,
        addons: &addons,
        chassis,
        movement: &movement,
    };
    for (id, design) in designs.sound() {
        findings.about(id).needs.push(design.chassis.value.clone());
    }
    for (id, chassis) in chassis.iter().flat_map(|index| index.sound()) {
        findings.about(id).needs.extend(chassis.movement.iter().map(|it| it.value.clone()));
    }
    for (id, gear) in gear.sound() {
        let named = gear.custom.addon_reference.iter().flat_map(|it| it.addons());
        findings.about(id).needs.extend(
            named.chain(gear.custom.cooling()).chain(&gear.ammo).map(|it| it.value.clone()),
        );
    }
    add_units(designs, &assembler, &mut catalogue, &mut report, findings);
    report.warn_of_failures(findings);

    let pilots = Index::read(library, &[Kind::Pilot], findings, |root, _, _| {
        pilot::read(root, pack.utils.as_ref().unwrap_or(&ModUtils::default()), &abilities)
    });
    for (stack, _, pilot) in pilots.entries {
        catalogue.pilots.put(&stack.id, None, Precedence::First, pilot);
    }
    let lances = Index::read(library, &[Kind::Lance], findings, |root, it, _| {
        LanceQuery::read(root, &it.id)
    });
    for (stack, _, lance) in lances.entries {
        catalogue.lances.put(&stack.id, None, Precedence::First, lance.map(Arc::new));
    }

    let mod_files = settings_files(mods, findings);
    report.combat_mods = combat_mods(mods);
    report.unread_settings = std::mem::take(&mut findings.unread_settings);
    findings.left_out = report.mods_left_out();
    let (digest, warnings) = (Digest::of(&findings.digests), findings.for_any_command());
    catalogue.findings = Arc::new(all_findings);
    GameData {
        catalogue,
        mod_files,
        owners: mods.iter().flat_map(|it| Home::of_mod(&it.name)).map(|home| home.owner).collect(),
        digest,
        warnings,
        constants,
        engineer: has_engines.then_some(pack.engineer),
        utils: pack.utils,
        report,
        library: all_files,
    }
}

/// Their faults are reported when they are read for their keys.
fn settings_files(mods: &[Mod], findings: &mut Findings) -> Vec<(Home, Source)> {
    let mut files = Vec::new();
    for (one, home) in mods.iter().flat_map(|it| Home::of_mod(&it.name).map(move |home| (it, home)))
    {
        let Some(source) = one.settings_file(home, &mut findings.general) else { continue };
        if !home.is_required()
            && let Ok(file) = ModFile::of(home, &source, &mut Warnings::default())
        {
            findings.unread_settings.insert(file.path_in_mods(), file.unread().to_vec());
        }
        files.push((home, source));
    }
    files
}

fn unit_kind(kind: Kind) -> UnitKind {
    kind.unit().expect("only units and their chassis are asked")
}

/// A stock part keeps its short name, whatever a pack calls its others.
fn add_gear(gear: &Index<Gear>, catalogue: &mut Catalogue) {
    for (stack, _, gear) in &gear.entries {
        let part = gear.as_ref().map(Gear::loose).map_err(Diagnostic::clone);
        let stock = Catalogue::stock().parts.get(&stack.id);
        let name = stock.or(part.as_ref().ok()).map(|part| part.name.clone());
        let precedence = if stock.is_some() { Precedence::First } else { Precedence::Yielding };
        catalogue.parts.put(&stack.id, name.as_deref(), precedence, part);
    }
}

fn add_units(
    designs: Index<Design>,
    assembler: &Assembler,
    catalogue: &mut Catalogue,
    report: &mut DataReport,
    findings: &mut Findings,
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
        let variant = design.as_ref().ok().and_then(|design| assembler.variant(design));
        (
            stack,
            variant,
            design.and_then(|design| assembler.assemble(&stack.id, unit_kind(stack.kind), &design)),
        )
    };
    let built: Vec<_> = designs.entries.into_par_iter().map(assemble).collect();
    // A built-in unit gives way to the data's, and a copy made for a story or a test to the ordinary one.
    let precedence = |stack: &Stack, unit: Option<&Unit>| match (stack.has_files(), has_stock_units)
    {
        _ if unit.is_some_and(|unit| unit.is_squad) => Precedence::Unlisted,
        (true, _) if is_special(&stack.id, unit) => Precedence::Special,
        (true, _) => Precedence::First,
        (false, false) => Precedence::Yielding,
        (false, true) => Precedence::Unlisted,
    };
    let mut namesakes = HashMap::<_, Vec<_>>::new();
    for (stack, _, built) in &built {
        if let Ok(Assembled { unit, .. }) = built {
            namesakes
                .entry(unit.name.to_ascii_lowercase())
                .or_default()
                .push(precedence(stack, Some(unit)));
        }
    }
    for building in stock.units().filter(|unit| unit.kind == UnitKind::Building) {
        catalogue.add_unit(Arc::clone(building));
    }
    for (stack, variant, built) in built {
        let unit = built.as_ref().ok().map(|built| &built.unit);
        let precedence = precedence(stack, unit);
        let name = unit
            .map(|unit| unit.name.clone())
            .or(variant)
            .unwrap_or_else(|| name_in(stack).to_owned());
        let claims = namesakes.get(&name.to_ascii_lowercase()).into_iter().flatten();
        let is_shared = claims.filter(|&&claim| claim <= precedence).count() > 1;
        let unit = built.map(|Assembled { mut unit, coverage, warnings }| {
            findings.about(&stack.id).warnings.extend(warnings);
            // Results tell units apart by name.
            if is_shared {
                unit.name.clone_from(&unit.id);
            }
            if stack.has_files() {
                report.by_mount = report.by_mount.plus(coverage);
            } else if let Some(stock) = in_stock(stack) {
                unit.unmodelled.extend_from_slice(&stock.unmodelled);
            }
            Arc::new(unit)
        });
        match &unit {
            Ok(unit) if unit.is_squad => report.squads += 1,
            Ok(unit) if stack.has_files() => report.units.push(Arc::clone(unit)),
            Err(why) if precedence != Precedence::Unlisted => {
                let (id, kind) = (stack.id.clone(), unit_kind(stack.kind));
                report.failures.push(Failure { id, kind, why: why.clone() });
            }
            _ => {}
        }
        catalogue.units.put(&stack.id, Some(&name), precedence, unit);
    }
}

/// Whether it is a copy that was made for a story or a test, or that the game never draws.
fn is_special(id: &str, unit: Option<&Unit>) -> bool {
    let has_tag = |tag: &&str| unit.is_some_and(|unit| unit.has_tag(tag));
    ["BLACKLISTED", "test", "unit_flashpoint"].iter().any(has_tag) || holds_any(id, "_fp_ _test")
}

/// What a unit whose files do not load is likely to be called: `AS7-D` in `mechdef_atlas_AS7-D`.
fn name_in(stack: &Stack) -> &str {
    let suffix = built_in::suffix(&stack.id);
    suffix.rsplit('_').next().filter(|_| stack.kind == Kind::Mech).unwrap_or(suffix)
}
