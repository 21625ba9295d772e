//! The mods that are read, a file for each. Together they say how all other files are to be taken.

pub(super) mod activatable;
pub(super) mod advanced_merge;
pub(super) mod cbtbe;
pub(super) mod clever_girl;
pub(super) mod combat;
pub(super) mod critical_effects;
pub(super) mod custom_ammo;
pub(super) mod custom_components;
pub(super) mod json_path;
pub(super) mod mech_engineer;
pub(super) mod mod_utils;
pub(super) mod modtek;
pub(super) mod rarity;
pub(super) mod role_player;
pub(super) mod tweaks;
pub(super) mod weather;

use lancesim_rules::{Ruleset, Settings};
use serde::de::DeserializeOwned;

use self::cbtbe::ActuatorCategories;
use self::critical_effects::EffectsById;
use self::custom_components::Components;
use self::mech_engineer::Engineer;
use self::mod_utils::ModUtils;
use self::modtek::Mod;
use self::tweaks::RecoilStats;
use super::findings::Findings;
use super::format::is_any;
use super::game::weapon_categories::WeaponCategories;
use super::library::Library;
use super::{Kind, folders};
use crate::Source;
use crate::mod_json::MOD_JSON;
use crate::tree::{Node, keys_of, noting_misspelt};

pub(super) struct Pack {
    pub ruleset: Ruleset,
    pub engineer: Engineer,
    pub utils: Option<ModUtils>,
    pub components: Components,
    pub actuators: ActuatorCategories,
    pub critical_effects: EffectsById,
    pub weapon_categories: WeaponCategories,
    pub recoil_stats: RecoilStats,
}

impl Pack {
    /// A faulty entry is left out with a warning.
    pub(super) fn read(
        mods: &[Mod],
        library: &Library,
        settings: &Settings,
        findings: &mut Findings,
    ) -> Self {
        findings.digests.extend(mods.iter().map(|it| it.source.digest()));
        let mut components = Components::default();
        if let Some(old) = settings_of::<Node>("CustomComponents", &[], mods, findings) {
            components.add(
                Kind::Defaults,
                &[old.get("Defaults"), old.get("TaggedDefaults")],
                &mut findings.general,
            );
            components.add(Kind::Categories, &[old.get("Categories")], &mut findings.general);
        }
        for stack in
            library.stacks().filter(|it| it.kind.is_settings() && it.kind != Kind::Constants)
        {
            let (_, from) = stack.read(|root, from| {
                components.add(
                    stack.kind,
                    &[root.get("Settings").or(Some(root))],
                    &mut from.warnings,
                );
                Ok(())
            });
            findings.record(stack, from);
        }
        Self {
            ruleset: settings.ruleset,
            engineer: settings_of("MechEngineer", &["Settings.json"], mods, findings)
                .unwrap_or_default(),
            utils: settings_of("IRBTModUtils", &[], mods, findings),
            components,
            actuators: ActuatorCategories::new(mods, settings),
            critical_effects: EffectsById::read(library, settings.ruleset, findings),
            weapon_categories: WeaponCategories::read(mods, findings),
            recoil_stats: RecoilStats::read(mods),
        }
    }
}

fn named<'a>(name: &str, mods: &'a [Mod]) -> Option<&'a Mod> {
    mods.iter().rfind(|it| it.name.eq_ignore_ascii_case(name))
}

/// The `Settings` in a mod's `mod.json`, under those of its `files`. Nothing if it is not there.
fn settings_of<T: DeserializeOwned>(
    name: &str,
    files: &[&str],
    mods: &[Mod],
    findings: &mut Findings,
) -> Option<T> {
    const INSTEAD: &str = "until then, the mod's own defaults hold";
    let one = named(name, mods)?;
    let own_files = files.iter().filter_map(|file| folders::resolve(one.folder(), file));
    let own_files = own_files
        .map(Source::read)
        .map(|source| Node::json(&source.inspect(|it| findings.digests.push(it.digest()))?));
    let listed = Node::json(&one.source).ok()?.get("Settings").filter(|it| !it.is_null()).cloned();
    let mut merged = Node::empty_object();
    for block in listed.map(Ok).into_iter().chain(own_files) {
        let block = block.and_then(|block| block.table().map(drop).map(|()| block));
        findings.general.recover(block, INSTEAD).into_iter().for_each(|block| merged.merge(block));
    }
    let (settings, misspelt) = noting_misspelt(|| merged.read_leniently(&mut findings.general));
    findings.general.extend(misspelt);
    let is_unread =
        |it: &&Node| !is_any(it.name(), keys_of::<T>()) && combat::bears_on_combat(it.name(), it);
    let unread = merged.members().filter(is_unread).map(|it| it.name().to_owned());
    findings
        .unread_settings
        .insert(format!("{name}/{}", files.first().unwrap_or(&MOD_JSON)), unread.collect());
    findings.general.recover(settings, INSTEAD)
}
