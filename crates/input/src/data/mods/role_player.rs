//! RolePlayer: its `settings.json` gives units with a tag a behaviour file of their own.

use std::collections::HashMap;

use serde::Deserialize;

use super::modtek::Mod;
use super::{named, settings_of};
use crate::Source;
use crate::data::findings::Findings;
use crate::data::folders;
use crate::data::format::{List, Name, Reference};
use crate::data::game::behaviour::Scope;
use crate::tree::Node;

const NAME: &str = "RolePlayer";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct RolePlayer {
    behaviour_directory: Name,
    allow_multi_match: Option<bool>,
    behaviours: List<Role>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Role {
    role_tag: String,
    behaviour_file: Reference,
}

#[derive(Debug, Default)]
pub(in crate::data) struct Tagged {
    /// By tag in lower case.
    scopes: HashMap<String, Scope>,
    matches_several: bool,
}

impl Tagged {
    /// `listed` gives a file that a manifest lists too, with any patches, by its id.
    pub(in crate::data) fn read(
        mods: &[Mod],
        findings: &mut Findings,
        listed: impl Fn(&str, &mut Findings) -> Option<Scope>,
    ) -> Self {
        let settings = settings_of::<RolePlayer>(NAME, &["settings.json"], mods, findings);
        let Some((own, settings)) = named(NAME, mods).zip(settings) else { return Self::default() };
        let folder = settings.behaviour_directory.get().unwrap_or("Behaviours");
        let mut scopes = HashMap::new();
        for Role { role_tag, behaviour_file: Reference { value: id, place } } in
            &*settings.behaviours
        {
            let file = format!("{folder}/{id}.json");
            let Some(path) = folders::resolve(own.folder(), &file) else {
                let message = format!("there is no `{file}`, so the tag `{role_tag}` does nothing");
                findings.unrelated.push(place.warning(message));
                continue;
            };
            scopes.entry(role_tag.to_ascii_lowercase()).or_insert_with(|| {
                listed(id, findings).unwrap_or_else(|| {
                    let source =
                        Source::read(path).inspect(|it| findings.digests.push(it.digest()));
                    let root = source.and_then(|source| Node::json(&source));
                    let scope = root.and_then(|root| Scope::read(&root, &mut findings.general));
                    let instead = "until then, this file is left out";
                    findings.general.recover(scope, instead).unwrap_or_default()
                })
            });
        }
        Self { scopes, matches_several: settings.allow_multi_match.unwrap_or(false) }
    }

    /// Those that count for a unit with these tags, in the order in which they are asked.
    pub(in crate::data) fn scopes(&self, tags: &[String]) -> Vec<&Scope> {
        let most = if self.matches_several { usize::MAX } else { 1 };
        tags.iter().filter_map(|tag| self.scopes.get(tag)).take(most).collect()
    }
}
