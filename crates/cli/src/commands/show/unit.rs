//! A unit as the simulator understands it: undamaged, cool, and before its pilot's traits.

use std::collections::BTreeMap;

use lancesim_report::{Table, row};
use lancesim_rules::firing::{self, Loading};
use lancesim_rules::outfit::{self, Plating};
use lancesim_rules::{Location, Mounted, Named, Settings, Stat, Unit, UnitKind, WeaponStat, size};

use super::features;
use super::sheet::Sheet;
use super::tables::{self, tidy};

pub(super) fn sheet(unit: &Unit, settings: &Settings) -> Sheet {
    let mounted = grouped(unit);
    Sheet {
        records: vec![
            ("unit", tables::units([unit], settings)),
            ("in_play", in_play(unit, settings)),
        ],
        tables: vec![
            ("locations", locations(unit, settings)),
            ("weapons", weapons(settings, unit, &mounted)),
            ("firing_options", firing_options(settings, unit, &mounted)),
            ("equipment", equipment(&mounted)),
            ("effects", effects(&mounted)),
            ("unmodelled", unmodelled(unit)),
        ],
    }
}

/// Each distinct part of each location, with how many of it there are.
fn grouped(unit: &Unit) -> Vec<(&Mounted, usize)> {
    let mut groups: Vec<(&Mounted, usize)> = Vec::new();
    for mounted in &unit.parts {
        match groups.iter_mut().find(|(known, _)| *known == mounted) {
            Some((_, count)) => *count += 1,
            None => groups.push((mounted, 1)),
        }
    }
    groups.sort_by_key(|(mounted, _)| mounted.location);
    groups
}

/// What the ruleset makes of it.
fn in_play(unit: &Unit, settings: &Settings) -> Table {
    const COLUMNS: &str = "ruleset,walk_m,run_m,phase,size_tons,stability,punching_arm,tags,drive";
    let stats = outfit::geared_stats(settings, unit);
    let speeds = outfit::speeds(settings, unit, &stats);
    let is_mech = unit.kind == UnitKind::Mech;
    Table::of(
        COLUMNS,
        [row![
            settings.ruleset.name(),
            tidy(speeds.walk.0),
            tidy(speeds.run.0),
            lancesim_rules::initiative::phase(settings, &stats),
            size::tonnage(settings, unit).0,
            is_mech.then_some(tidy(stats[Stat::MaxStability])),
            is_mech.then_some(if unit.punches_with_left_arm { "left" } else { "right" }),
            tables::words(&unit.tags),
            unit.drive.name(),
        ]],
    )
}

/// After the game's multipliers.
fn locations(unit: &Unit, settings: &Settings) -> Table {
    let plating = Plating::new(settings, unit);
    let present = unit.kind.locations().iter().copied().filter(|&at| unit.structure[at] > 0.0);
    Table::of(
        "location,armor,rear_armor,structure",
        present.map(|at: Location| {
            let rear = at.is_torso().then_some(plating.rear_armor[at]);
            row![at.name(), plating.armor[at], rear, plating.structure[at]]
        }),
    )
}

/// With the effects of the unit's gear, each in the first way that it can fire.
fn weapons(settings: &Settings, unit: &Unit, mounted: &[(&Mounted, usize)]) -> Table {
    const COLUMNS: &str =
        "location,count,name,damage,shots,heat,instability,accuracy,min_m,max_m,ammo";
    Table::of(
        COLUMNS,
        mounted.iter().filter_map(|&(Mounted { location, part }, count)| {
            let weapon = part.weapon.as_ref()?;
            let unfed = Loading { weapon, mode: weapon.each_mode().next()?, ammunition: None };
            let loading = firing::loadings_on(unit, weapon).first().copied().unwrap_or(unfed);
            let stats =
                loading.stats(settings, &outfit::geared_weapon(settings, unit, weapon, *location));
            let amount = |stat| tidy(stats.amount(stat));
            Some(row![
                location.name(),
                count,
                &part.name,
                amount(WeaponStat::Damage),
                stats.whole(WeaponStat::Shots),
                amount(WeaponStat::Heat),
                amount(WeaponStat::Instability),
                (stats[WeaponStat::Accuracy] + loading.special().direct_accuracy).round() as i32,
                amount(WeaponStat::MinRange),
                amount(WeaponStat::MaxRange),
                loading.category(),
            ])
        }),
    )
}

/// Each pair of a mode and a kind of ammunition that it carries.
fn firing_options(settings: &Settings, unit: &Unit, mounted: &[(&Mounted, usize)]) -> Table {
    let weapons = mounted.iter().filter_map(|(it, _)| Some((it, it.part.weapon.as_ref()?)));
    let rows = weapons.flat_map(|(Mounted { location, part }, weapon)| {
        let geared = outfit::geared_weapon(settings, unit, weapon, *location);
        firing::loadings_on(unit, weapon).into_iter().map(move |loading| {
            [
                row![location.name(), &part.name].into(),
                features::option(settings, &loading, &geared),
            ]
            .concat()
        })
    });
    Table::of(&format!("location,name,{}", features::OPTION_COLUMNS), rows)
}

fn equipment(mounted: &[(&Mounted, usize)]) -> Table {
    Table::of(
        "location,count,id,slots,does",
        mounted.iter().map(|&(Mounted { location, part }, count)| {
            // A standard actuator's id says it all.
            let does = tables::does(part).filter(|does| *does != part.id);
            row![location.name(), count, &part.id, part.slots, does]
        }),
    )
}

fn effects(mounted: &[(&Mounted, usize)]) -> Table {
    let rows = mounted.iter().flat_map(|&(Mounted { part, .. }, count)| {
        part.effects.iter().map(move |it| row![it.to_string(), count, &part.id])
    });
    Table::of("effect,count,from", rows)
}

fn unmodelled(unit: &Unit) -> Table {
    let own = unit.unmodelled.iter().map(|note| (note, &unit.id));
    let of_parts =
        unit.parts.iter().flat_map(|it| it.part.unmodelled.iter().map(|note| (note, &it.part.id)));
    let mut sources = BTreeMap::<_, Vec<_>>::new();
    for (note, id) in own.chain(of_parts) {
        let ids = sources.entry(note).or_default();
        ids.extend((!ids.contains(&id)).then_some(id));
    }
    Table::of("effect,from", sources.iter().map(|(&note, ids)| row![note, tables::words(ids)]))
}
