//! Warnings where a scenario is not played as it reads, or as the game would play it.

use std::collections::{BTreeSet, HashSet};

use lancesim_rules::firing::{self, Loading};
use lancesim_rules::{Doctrine, Lance, Matchup, Member, Mounted, Ruleset, Unit};

use super::file::File;
use crate::armoury::Armoury;
use crate::loadout::is_fed;
use crate::rulebook::default_ruleset;
use crate::tree::Node;
use crate::{Changes, Diagnostic, Severity, Warnings, data};

/// Names the scenario's own data folders that `--data` replaces, and what goes with them.
pub(super) fn dropped_data(file: &File, options: &Changes, default: Ruleset) -> Option<Diagnostic> {
    let folders: Vec<_> = file.dropped_data.iter().map(|folder| format!("`{folder}`")).collect();
    let mut message = format!(
        "--data drops this scenario's {}, so units and settings come from --data or the built-in ones",
        folders.join(" and ")
    );
    let held_mods = |folder: &Node| folder.path().is_ok_and(|path| data::is_mods_folder(&path));
    if takes_default(file, options)
        && default == Ruleset::Documented
        && file.dropped_data.iter().any(held_mods)
    {
        message += ", and the ruleset is `documented` in place of `shipped`";
    }
    let help = "to patch the scenario's data, give its folders with --data too, or use --vs-data";
    Some(file.dropped_data.first()?.warning(message).help(help))
}

/// Says so if the baseline would have another ruleset when played alone.
pub(super) fn moved_ruleset(
    file: &File,
    options: &Changes,
    default: Ruleset,
) -> Option<Diagnostic> {
    let alone = default_ruleset([&file.rules, options]);
    (takes_default(file, options) && alone != default).then(|| {
        let message = format!(
            "the baseline plays the `{default}` ruleset in place of `{alone}`, since a variant or \
             another scenario names a mod.json or a Mods folder"
        );
        let note = Diagnostic::warning(message).with_severity(Severity::Note);
        note.in_file(file.source.path()).help("choose one with --ruleset")
    })
}

fn takes_default(file: &File, options: &Changes) -> bool {
    file.rules.ruleset.or(options.ruleset).is_none()
}

/// Of who is on the field.
pub(super) fn warn<'a>(
    matchup: &Matchup,
    members: impl Iterator<Item = &'a Member>,
    armoury: &Armoury,
    warnings: &mut Warnings,
) {
    let mut seen = HashSet::new();
    let units: Vec<&Unit> =
        members.map(|member| &*member.unit).filter(|unit| seen.insert(&unit.id)).collect();
    for squad in units.iter().filter(|unit| unit.is_squad) {
        let message = format!(
            "`{}` is a battle armour squad, which is played as if it were one mech",
            squad.name
        );
        warnings.push(
            Diagnostic::warning(message)
                .help("its results say little of how it fights in the game"),
        );
    }
    let is_drawn = |lance: &Lance| lance.roster.is_drawn();
    let findings = &armoury.catalogue().findings;
    warnings.extend(findings.for_units(&units, matchup.lances.iter().any(is_drawn)));
    let of_masks = armoury.catalogue().masks.unmodelled(Some(matchup));
    let unmodelled = data::unmodelled(units.iter().copied()).into_iter().chain(of_masks);
    warnings.extend(unmodelled.map(Diagnostic::not_modelled));
    for unit in units.iter().filter(|unit| armoury.has_changed(unit)) {
        warnings.extend(unfed_weapons(unit));
    }
    matchup.lances.iter().for_each(|lance| warnings.extend(idle_holds(lance)));
    armoury.warn_of_idle_changes(units.into_iter(), warnings);
}

/// For each name in a doctrine's `modes` or `ammunition` that none of the lance's weapons has.
fn idle_holds(lance: &Lance) -> Vec<Diagnostic> {
    let (mut wanted, mut found) = (BTreeSet::new(), BTreeSet::new());
    for member in &lance.members {
        let Doctrine { modes, ammunition, .. } = &member.doctrine;
        let names = modes
            .iter()
            .map(|it| ("mode", it))
            .chain(ammunition.iter().map(|it| ("ammunition", it)));
        for (sort, name) in names {
            let weapons = member.unit.parts.iter().filter_map(|it| it.part.weapon.as_ref());
            let fits = |it: Loading| match sort {
                "mode" => it.is_in_mode(name),
                _ => it.ammunition.is_some_and(|kind| kind.is_called(name)),
            };
            wanted.insert((sort, name));
            found.extend(
                weapons
                    .flat_map(|it| firing::loadings_on(&member.unit, it))
                    .any(fits)
                    .then_some((sort, name)),
            );
        }
    }
    let warn = |(sort, name): &(&str, &String)| {
        let message = format!(
            "no weapon of `{}` can fire with the {sort} `{name}`, so holding it to that changes nothing",
            lance.name
        );
        Diagnostic::warning(message).help("`lancesim show UNIT` lists its firing options")
    };
    wanted.difference(&found).map(warn).collect()
}

fn unfed_weapons(unit: &Unit) -> impl Iterator<Item = Diagnostic> {
    unit.parts.iter().filter_map(|Mounted { part, .. }| {
        let ammo = part.weapon.as_ref().filter(|weapon| !is_fed(unit, weapon))?.ammo.as_ref()?;
        let message =
            format!("`{}` has no {ammo} ammunition, so its {} never fires", unit.name, part.name);
        Some(Diagnostic::warning(message).help("add a bin to its `equipment`"))
    })
}
