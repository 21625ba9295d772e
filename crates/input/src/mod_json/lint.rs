//! Settings that are read without fault, yet do not do what they seem to.

use lancesim_rules::settings::{Key, Kind, Value};
use lancesim_rules::{Heat, Ruleset, Settings, movement};

use super::{Entry, Misplaced, ModFile, names};
use crate::{Diagnostic, Place};

const MOVEMENT: &str = "CBTBE.Heat.Movement";
const MOVE_PENALTY: &str = "CBTBE.Move.HeatMovePenalty";

/// `settings` are those in force with the file applied.
pub(super) fn warnings(file: &ModFile, settings: &Settings) -> Vec<Diagnostic> {
    let set_at = |key: &Key| Some(file.entry(key, settings.ruleset)?.place.clone());
    let mut found: Vec<_> = file
        .misplaced
        .iter()
        .map(|key_or_block| misplaced_warning(key_or_block, settings))
        .collect();
    found.extend(file.entries.iter().filter_map(|entry| manual_name(file, entry, settings)));
    found.extend(odd_values(settings, set_at));
    found.sort_by_key(Diagnostic::line);
    found
}

/// Checks the keys for which `set_at` gives a place, in a file or on the command line.
pub(crate) fn odd_values(
    settings: &Settings,
    set_at: impl Fn(&Key) -> Option<Place>,
) -> Vec<Diagnostic> {
    let either = |names: [&str; 2]| names.into_iter().find_map(|name| set_at(Key::named(name)?));
    let tables = Key::all().filter(|key| matches!(key.kind(), Kind::HeatChances | Kind::HeatSteps));
    let mut found: Vec<_> =
        tables.filter_map(|key| easing_table(key, &set_at(key)?, settings)).collect();
    if let Some(place) = either([MOVE_PENALTY, MOVEMENT]) {
        found.extend(faster_when_hot(settings).map(|fault| {
            let help = "make the steps of `Heat.Movement` and `Move.HeatMovePenalty` both negative";
            place.warning(format!("heat makes mechs faster: {fault}")).help(help)
        }));
    }
    if let Some(place) = either(["SizeMatters.TonnageCapMin", "SizeMatters.TonnageCapMax"]) {
        found.extend(crossed_caps(&place, settings));
    }
    found.extend(Key::all().filter_map(|key| {
        let (place, other) = (set_at(key)?, settings.overruling(key)?);
        let message = format!("`{}` does nothing, as `{}` decides here", key.name(), other.name());
        Some(place.warning(message).help(format!(
            "that is {}. {}",
            other.get(settings),
            other.help().trim_end_matches('.')
        )))
    }));
    found
}

fn misplaced_warning(key_or_block: &Misplaced, settings: &Settings) -> Diagnostic {
    let Misplaced { name, home, .. } = key_or_block;
    let mut moved = settings.clone();
    let mut lost = Vec::new();
    for Entry { key, value, .. } in &key_or_block.entries {
        if key.set(&mut moved, value).is_ok() && key.get(&moved) != key.get(settings) {
            let (leaf, in_effect) = (names::leaf(key.name()), key.get(settings));
            lost.push(format!("`{leaf}` of {value} does nothing ({in_effect} applies)"));
        }
    }
    let place =
        if key_or_block.outside_settings { "outside `Settings`" } else { "in the wrong block" };
    let mut message = format!("`{name}` is {place}, so the game ignores it");
    if !lost.is_empty() {
        message = format!("{message}: {}", lost.join("; "));
    }
    let warning = key_or_block.place.warning(message).help(format!("move it to `Settings.{home}`"));
    match (faster_when_hot(settings), faster_when_hot(&moved)) {
        (None, Some(fault)) => warning
            .help(format!("change a sign as you do, or heat will make mechs faster: {fault}")),
        _ => warning,
    }
}

fn manual_name(file: &ModFile, entry: &Entry, settings: &Settings) -> Option<Diagnostic> {
    let (name, real) = (names::path(entry.manual_name?), names::path(entry.key.name()));
    if settings.ruleset == Ruleset::Shipped {
        let message = format!("only the manual has `{name}`: the game ignores it");
        return Some(entry.place.warning(message).help(match name {
            "TonnageMulti" => "version 0.2.0 dropped it; divide `TonnageDivisor` by it".to_owned(),
            "Piloting.SkillMulti" => format!(
                "`{real}` and `SkillChecks.ModPerPointOfPiloting` replaced it in March 2021"
            ),
            _ => format!("the mod reads `{real}`"),
        }));
    }
    let winner = file.entry(entry.key, settings.ruleset)?;
    (winner.value != entry.value).then(|| {
        let message = format!("`{name}` is the manual's name for `{real}`, whose value counts");
        entry.place.warning(message).help("delete it")
    })
}

/// The first place where a heat table asks less of a hotter mech.
fn easing_table(key: &Key, place: &Place, settings: &Settings) -> Option<Diagnostic> {
    let path = names::path(key.name());
    let Value::Table(rows) = key.get(settings) else { return None };
    let severity = |value: f64| match key.kind() {
        Kind::HeatChances if value == -1.0 => f64::INFINITY,
        // A wrong sign here has a warning of its own.
        Kind::HeatSteps if key.name() == MOVEMENT => value.abs(),
        _ => value,
    };
    let (heat, first) = rows.first()?;
    let (fault, help) = if severity(*first) < 0.0 {
        let help = match key.kind() {
            Kind::HeatChances => "only exactly -1 means certain; other chances are 0 or more",
            _ => "penalties are positive here, though the manual's table prints them negative",
        };
        (format!("from 0 to {first} at heat {heat}"), help)
    } else {
        let pair = rows.windows(2).find(|pair| severity(pair[1].1) < severity(pair[0].1))?;
        let ((cooler, harder), (hotter, easier)) = (&pair[0], &pair[1]);
        let fault = format!("from {harder} at heat {cooler} to {easier} at heat {hotter}");
        (fault, "check both rows; each holds from its own heat up to the next row's")
    };
    Some(place.warning(format!("`{path}` gets easier as heat rises, {fault}")).help(help))
}

/// In words, the first row at which heat lengthens a walk.
fn faster_when_hot(settings: &Settings) -> Option<String> {
    let gain = |heat: Heat| -movement::heat_penalty(settings, heat).0;
    let (heat, steps) = settings.heat.movement.rows().iter().find(|row| gain(row.0) > 0.0)?;
    let (per_step, gain) = (settings.movement.heat_move_penalty, gain(*heat));
    Some(format!(
        "at heat {heat}, a step of {steps} with a `HeatMovePenalty` of {per_step} adds {gain} m"
    ))
}

fn crossed_caps(place: &Place, settings: &Settings) -> Option<Diagnostic> {
    let (least, most) = settings.size.min_tons.zip(settings.size.max_tons)?;
    (least > most).then(|| {
        let message = format!("`TonnageCapMin` of {least} is above `TonnageCapMax` of {most}");
        place.warning(message).help("swap them; as it is, all units weigh the same here")
    })
}
