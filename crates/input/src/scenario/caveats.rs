//! Warnings about who is on the field: what the game would do with them that is not done here.

use std::collections::HashSet;

use lancesim_rules::{Biome, Matchup, Member, Mounted, Unit};

use crate::armoury::Armoury;
use crate::loadout::is_fed;
use crate::{Diagnostic, Warnings, data};

pub(super) fn warn<'a>(
    matchup: &Matchup,
    members: impl Iterator<Item = &'a Member>,
    armoury: &Armoury,
    warnings: &mut Warnings,
) {
    let mut seen = HashSet::new();
    let units: Vec<&Unit> =
        members.map(|member| &*member.unit).filter(|unit| seen.insert(&unit.id)).collect();
    let biome = matchup.field.biome;
    if matchup.settings.cbtbe.biome_breaches && matches!(biome, Biome::Lunar | Biome::Martian) {
        let message =
            format!("the hull breaches of `CBTBE.Features.BiomeBreaches` on a {biome} field");
        warnings.push(
            Diagnostic::not_modelled(message)
                .help("in the game, units there would lose locations sooner"),
        );
    }
    let unmodelled = data::unmodelled(units.iter().copied()).into_iter();
    warnings.extend(unmodelled.map(Diagnostic::not_modelled));
    for unit in units.iter().filter(|unit| armoury.has_changed(unit)) {
        warnings.extend(unfed_weapons(unit));
    }
    armoury.warn_of_idle_changes(units.into_iter(), warnings);
}

fn unfed_weapons(unit: &Unit) -> impl Iterator<Item = Diagnostic> {
    unit.parts.iter().filter_map(|Mounted { part, .. }| {
        let ammo = part.weapon.as_ref().filter(|weapon| !is_fed(unit, weapon))?.ammo.as_ref()?;
        let message =
            format!("`{}` has no {ammo} ammunition, so its {} never fires", unit.name, part.name);
        Some(Diagnostic::warning(message).help("add a bin to its `equipment`"))
    })
}
