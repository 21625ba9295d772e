//! Attachments such as Artemis IV, each of which gives one weapon another base mode.

use std::sync::Arc;

use lancesim_rules::{Location, Unit};

use super::field::{Field, is_any};
use super::gear::Gear;
use super::index::Index;
use super::weapon::Mode;
use crate::Result;
use crate::loadout::is_fed;

/// A `WeaponAddonDef` of CustomAmmoCategories.
pub(super) struct Addon {
    /// A weapon needs them all.
    tags: Vec<String>,
    modes: Vec<Mode>,
}

impl Addon {
    pub(super) fn read(root: Field) -> Result<Self> {
        let modes = root.list("modes").map(Mode::read).collect::<Result<_>>()?;
        Ok(Self { tags: root.names("targetComponentTags")?, modes })
    }

    /// A mode with the id of the weapon's own adds to that; otherwise the addon must bring a base mode.
    fn mode_for(&self, gear: &Gear) -> Option<&Mode> {
        let weapon = gear.part.weapon.as_ref()?;
        let own = gear.mode.as_deref();
        let mode = self.modes.iter().find(|it| it.id.eq_ignore_ascii_case(own.unwrap_or("BASE")));
        mode.or(self.modes.iter().find(|it| it.is_base && own.is_none()))
            .filter(|_| self.tags.iter().all(|tag| is_any(tag, &weapon.tags)))
    }
}

/// The unit's first parts are those of the load-out, in its order.
pub(super) fn attach(
    unit: &mut Unit,
    loadout: &[(Location, &Gear)],
    addons: &Index<Addon>,
) -> Result<()> {
    let mut is_taken = vec![false; loadout.len()];
    for (mount, attachment) in loadout.iter().filter(|(_, it)| !it.customs.addons.is_empty()) {
        let mut fits = Vec::new();
        for named in &attachment.customs.addons {
            let addon = addons.need(&named.id, &named.place)?;
            for (place, (location, gear)) in loadout.iter().enumerate() {
                let in_reach = location == mount || !attachment.customs.addons_stay_local;
                let mode = addon.mode_for(gear).filter(|_| in_reach && !is_taken[place]);
                fits.extend(mode.map(|mode| (place, mode)));
            }
        }
        // A launcher that has only the attachment's ammunition is the one that was meant.
        let is_fed_as_it_is =
            |place: usize| unit.parts[place].part.weapon.iter().all(|it| is_fed(unit, it));
        let Some((place, mode)) =
            fits.into_iter().min_by_key(|&(place, _)| (is_fed_as_it_is(place), place))
        else {
            unit.unmodelled.push("an attachment that fits none of its weapons".into());
            continue;
        };
        is_taken[place] = true;
        let part = Arc::make_mut(&mut unit.parts[place].part);
        part.weapon.iter_mut().for_each(|weapon| mode.apply(weapon));
        part.unmodelled.extend_from_slice(&mode.unmodelled);
    }
    Ok(())
}
