//! Warnings about who is on the field: what the game would do with them that is not done here.

use std::collections::HashSet;

use lancesim_rules::{Biome, Matchup, Member, Unit, Weapon};

use crate::armoury::Armoury;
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
    let parts = || unit.parts.iter().map(|mounted| &mounted.part);
    let has_bin = move |wanted: &str| {
        parts().flat_map(|part| &part.ammo).any(|bin| bin.category.eq_ignore_ascii_case(wanted))
    };
    parts().filter_map(move |part| {
        let Some(Weapon { ammo: Some(ammo), internal_ammo: 0, .. }) = &part.weapon else {
            return None;
        };
        let message =
            format!("`{}` has no {ammo} ammunition, so its {} never fires", unit.name, part.name);
        (!has_bin(ammo)).then(|| Diagnostic::warning(message).help("add a bin to its `equipment`"))
    })
}
