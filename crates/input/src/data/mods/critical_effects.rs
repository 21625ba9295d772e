//! MechEngineer's critical effects: the `MEStatusEffects` files that define them, and the blocks by
//! which a part names them.

use std::collections::HashMap;

use lancesim_rules::{CriticalEffect, CriticalEffects, Fatal, Location, Ruleset, System};
use serde::Deserialize;

use crate::data::Kind;
use crate::data::findings::Findings;
use crate::data::format::{List, Name, holds_any};
use crate::data::game::effects::Effects;
use crate::data::index::Index;
use crate::data::library::Library;

/// By id in lower case.
pub(in crate::data) struct EffectsById(HashMap<String, Effects>);

impl EffectsById {
    pub(super) fn read(library: &Library, ruleset: Ruleset, findings: &mut Findings) -> Self {
        let files = Index::read(library, &[Kind::CriticalEffects], findings, |root, _, from| {
            let mut all = Vec::new();
            for entry in
                root.get("Settings").unwrap_or(root).list().iter().filter(|it| !it.is_null())
            {
                let id =
                    entry.require("Description").and_then(|it| it.require("Id")?.read::<String>());
                let read = id.and_then(|id| {
                    Ok((
                        id.to_ascii_lowercase(),
                        Effects::held(Some(entry), ruleset, &mut from.warnings)?,
                    ))
                });
                all.extend(from.warnings.recover(read, "until then, this effect is left out"));
            }
            Ok(all)
        });
        files.entries.iter().for_each(|(stack, ..)| findings.bear_on_all(&stack.id, None));
        Self(files.entries.into_iter().flat_map(|it| it.2).flatten().collect())
    }
}

/// A `CriticalEffects` block of a part's `Custom`, or one for a kind of unit.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(in crate::data) struct CriticalBlock {
    pub unit_types: List<String>,
    linked_statistic_name: Name,
    death_method: Name,
    #[serde(rename = "PenalizedEffectIDs")]
    damaged: List<List<String>>,
    #[serde(rename = "OnDestroyedEffectIDs")]
    destroyed: List<String>,
    #[serde(rename = "OnDestroyedDisableEffectIds")]
    ends: List<String>,
}

impl CriticalBlock {
    /// The system whose count of critical hits the part shares.
    pub(crate) fn system(&self) -> Option<System> {
        match self.linked_statistic_name.get()? {
            name if holds_any(name, "engine") || self.death_method.is("EngineDestroyed") => {
                Some(System::Engine)
            }
            name if holds_any(name, "lifesupport") => Some(System::LifeSupport),
            name => holds_any(name, "sensors").then_some(System::Sensors),
        }
    }

    /// Those of a part that is mounted there. Where the data defines no effect at all, the built-in
    /// rules hold. Otherwise an id that it lacks does nothing, as in the mod.
    pub(crate) fn at(
        &self,
        mount: Location,
        defined: &EffectsById,
        unmodelled: &mut Vec<String>,
    ) -> Option<CriticalEffects> {
        if defined.0.is_empty() {
            unmodelled.push(
                "a part's own CriticalEffects, which no MEStatusEffects file defines".to_owned(),
            );
            return None;
        }
        let scoped = |id: &str| id.to_ascii_lowercase().replace("{location}", mount.game_name());
        let mut effects = |ids: &List<String>| {
            let mut all = Vec::new();
            for (id, own) in
                ids.iter().filter_map(|id| Some((id, defined.0.get(&id.to_ascii_lowercase())?)))
            {
                unmodelled.extend(
                    own.unmodelled.iter().map(|note| format!("{note} after a critical hit")),
                );
                all.extend(
                    own.mounted_at(&own.general, mount)
                        .into_iter()
                        .map(|effect| CriticalEffect { id: scoped(id), effect }),
                );
            }
            all
        };
        Some(CriticalEffects {
            group: self
                .linked_statistic_name
                .get()
                .filter(|name| !name.contains("{uid}"))
                .map(scoped),
            damaged: self.damaged.iter().map(&mut effects).collect(),
            destroyed: effects(&self.destroyed),
            ends: self.ends.iter().map(|id| scoped(id)).collect(),
            fatal: self.death_method.get().filter(|_| !self.death_method.is("NOT_SET")).map(
                |method| {
                    if holds_any(method, "engine") { Fatal::Engine } else { Fatal::Pilot }
                },
            ),
        })
    }
}
