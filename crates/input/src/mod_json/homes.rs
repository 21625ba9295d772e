//! Which file of which mod holds each owner's keys.

use lancesim_rules::settings::Owner;

use super::names;
use crate::tree::Node;

pub(crate) const MOD_JSON: &str = "mod.json";
const CUSTOM_AMMO: &str = "CustomAmmoCategories";

#[derive(Clone, Copy, Debug)]
pub struct Home {
    pub owner: Owner,
    pub(crate) mod_name: &'static str,
    pub(crate) file: &'static str,
}

/// Of one owner's, today's comes first.
pub(crate) const HOMES: [Home; 12] = [
    Home::new(Owner::Cbtbe, "CBTBehaviorsEnhanced", MOD_JSON),
    Home::new(Owner::Cbtbe, "CBTBehaviors", MOD_JSON),
    Home::new(Owner::SizeMatters, "SizeMatters", MOD_JSON),
    Home::new(Owner::CustomAmmo, CUSTOM_AMMO, "CustomAmmoCategoriesSettings.json"),
    Home::new(Owner::AttackMod, CUSTOM_AMMO, "AIM_settings.json"),
    Home::new(Owner::WeaponRealizer, CUSTOM_AMMO, "WeaponRealizerSettings.json"),
    Home::new(Owner::Activatable, "CustomActivatableEquipment", MOD_JSON),
    Home::new(Owner::Tweaks, "IRTweaks", MOD_JSON),
    Home::new(Owner::ExpandedInitiative, "ExpandedInitiative", MOD_JSON),
    Home::new(Owner::SkillInitiative, "SkillBasedInit", MOD_JSON),
    Home::new(Owner::Panic, "PanicSystem", MOD_JSON),
    Home::new(Owner::Injuries, "TisButAScratch", "settings.json"),
];

/// Whether two names are one mod's. Some have gained or lost their spaces.
pub(crate) fn is_same_mod(one: &str, other: &str) -> bool {
    let letters =
        |name| str::bytes(name).filter(|it| *it != b' ').map(|it| it.to_ascii_lowercase());
    letters(one).eq(letters(other))
}

impl Home {
    const fn new(owner: Owner, mod_name: &'static str, file: &'static str) -> Self {
        Self { owner, mod_name, file }
    }

    /// Those of the mod with this `Name`.
    pub(crate) fn of_mod(name: &str) -> impl Iterator<Item = Self> {
        HOMES.into_iter().filter(move |home| is_same_mod(home.mod_name, name))
    }

    /// Tells a file by its `Name`, or else by its keys, since users rename their copies.
    pub(super) fn of_file(root: &Node) -> Option<Self> {
        if let Some(name) = root.get("Name") {
            return Self::of_mod(name.as_str()?).find(|home| home.file == MOD_JSON);
        }
        let held = |home: &Self| {
            names::keys(home.owner).filter(|key| root.at(names::path(key.name())).is_some()).count()
        };
        let own_files = HOMES.into_iter().filter(|home| home.file != MOD_JSON && held(home) > 0);
        // The file of CustomAmmoCategories repeats some of AIM's keys, so one key of its own decides.
        own_files.min_by_key(|home| home.owner)
    }

    /// One of the two mods that every duel is played under. A fault in their files ends a command.
    pub(crate) fn is_required(self) -> bool {
        self.owner.switch().is_none()
    }

    /// The path in the file of the block that holds the keys.
    pub(super) fn block(self) -> Option<&'static str> {
        (self.file == MOD_JSON).then_some("Settings")
    }
}
