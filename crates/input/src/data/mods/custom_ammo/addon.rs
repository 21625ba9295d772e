//! The `WeaponAddonDef` files of attachments such as Artemis IV, which a part names in `Custom.AddonReference`.

use std::sync::Arc;

use lancesim_rules::{Location, Ruleset, Unit, Variation, Weapon};
use serde::Deserialize;

use super::Layer;
use crate::data::format::{Fitting, List, Reference, is_any};
use crate::data::game::gear::Gear;
use crate::data::index::Index;
use crate::data::key_reader::KeyReader;
use crate::loadout::is_fed;
use crate::tree::Node;
use crate::{Result, Warnings};

/// Its part attaches to one weapon that any of the addons fits.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(in crate::data) struct AddonReference {
    weapon_addon_ids: List<Reference>,
    weapon_addon_id: Option<Reference>,
    installed_location_only: Option<bool>,
    /// It goes to every weapon that fits.
    not_targetable: Option<bool>,
}

impl AddonReference {
    pub(in crate::data) fn addons(&self) -> impl Iterator<Item = &Reference> {
        self.weapon_addon_ids.iter().chain(&self.weapon_addon_id).filter(|it| !it.value.is_empty())
    }
}

pub(in crate::data) struct Addon {
    /// A weapon needs them all.
    tags: Vec<String>,
    modes: Vec<Layer>,
}

impl Addon {
    pub(crate) fn read(root: &Node, ruleset: Ruleset, warnings: &mut Warnings) -> Result<Self> {
        let keys = KeyReader::new(root)?;
        let modes = Layer::modes(&keys.list("modes"), ruleset, warnings)?;
        Ok(Self { tags: keys.texts("targetComponentTags")?, modes })
    }

    fn fits(&self, weapon: &Weapon) -> bool {
        self.tags.iter().all(|tag| is_any(tag, &weapon.tags))
    }

    /// A mode with the id of one of the weapon's own adds to that, and any other is one more.
    fn add_to(&self, weapon: &mut Weapon) {
        if weapon.each_mode().any(|mode| mode.is_none()) {
            let unmarked = Variation {
                name: String::new(),
                is_base: true,
                ..Variation::named(Variation::BASE)
            };
            weapon.modes.insert(0, unmarked);
        }
        for Layer { variation: mode, .. } in &self.modes {
            match weapon.modes.iter_mut().find(|own| own.id.eq_ignore_ascii_case(&mode.id)) {
                Some(own) => own.add(mode),
                None => weapon.modes.push(mode.clone()),
            }
        }
    }
}

/// Gives each attachment's modes to one weapon. The unit's first parts are those of the load-out,
/// which starts with those `listed` in its files.
pub(in crate::data) fn attach(
    unit: &mut Unit,
    loadout: &[(Location, &Gear)],
    listed: &[&Fitting],
    addons: &Index<Addon>,
) -> Result<()> {
    // Each with the attachment that it has. A weapon takes one of each.
    let mut taken = Vec::new();
    for (own, (mount, attachment)) in loadout.iter().enumerate() {
        let reference = attachment.custom.addon_reference.first();
        let Some(reference) = reference.filter(|it| it.addons().next().is_some()) else {
            continue;
        };
        let mut fits = Vec::new();
        for named in reference.addons() {
            let addon = addons.need(named)?;
            for (place, (location, gear)) in loadout.iter().enumerate() {
                let in_reach = location == mount || reference.installed_location_only != Some(true);
                let is_free = !taken.contains(&(place, &attachment.part.id));
                let is_it = in_reach && is_free && gear.part.weapon.iter().any(|it| addon.fits(it));
                fits.extend(is_it.then_some((place, addon)));
            }
        }
        // A launcher that has only the attachment's ammunition is the one that was meant.
        let is_fed_as_it_is =
            |place: usize| unit.parts[place].part.weapon.iter().all(|it| is_fed(unit, it));
        let aimed_at = listed.get(own).and_then(|it| it.target_component_guid.get());
        let is_aimed_at = |place: usize| {
            listed.get(place).zip(aimed_at).is_some_and(|(it, guid)| it.local_guid.is(guid))
        };
        fits.sort_by_key(|&(place, _)| {
            (!is_aimed_at(place), loadout[place].0 != *mount, is_fed_as_it_is(place), place)
        });
        fits.truncate(if reference.not_targetable == Some(true) { usize::MAX } else { 1 });
        if fits.is_empty() {
            unit.unmodelled.push("an attachment that fits none of its weapons".into());
        }
        for (place, addon) in fits {
            taken.push((place, &attachment.part.id));
            let part = Arc::make_mut(&mut unit.parts[place].part);
            part.weapon.iter_mut().for_each(|weapon| addon.add_to(weapon));
            part.unmodelled.extend(addon.modes.iter().flat_map(|it| &it.unmodelled).cloned());
        }
    }
    Ok(())
}
