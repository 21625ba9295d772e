//! Reads the settings of a mod that a pack may or may not have. A faulty value is left out with a
//! warning, and a key that is not read is only listed.

use lancesim_rules::injury::{BodyPart, Wound};
use lancesim_rules::settings::{Key, Lists, Owner};
use lancesim_rules::{Effect, Ruleset, Settings};
use serde::Deserialize;

use super::homes::Home;
use super::{Entry, names};
use crate::data::{bears_on_combat, effects_on_bearer};
use crate::tree::{Node, Whole};
use crate::{Result, Warnings};

const INSTEAD: &str = "until then, the mod's own default holds";

#[derive(Clone, Debug, Default)]
pub(super) struct Contents {
    pub(super) lists: Lists,
    /// The combat keys that are set and not read, and the effects that are not modelled.
    pub(super) unread: Vec<String>,
}

pub(super) fn read(home: Home, root: &Node, warnings: &mut Warnings) -> (Vec<Entry>, Contents) {
    let mut reader =
        Reader { owner: home.owner, entries: Vec::new(), contents: Contents::default(), warnings };
    if let Some(block) =
        home.block().map_or(Some(root), |name| root.get(name)).filter(|it| !it.is_null())
    {
        reader.block("", block);
    }
    reader.contents.unread.dedup();
    (reader.entries, reader.contents)
}

struct Reader<'w> {
    owner: Owner,
    entries: Vec<Entry>,
    contents: Contents,
    warnings: &'w mut Warnings,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct WoundDef {
    injury_name: Option<String>,
    injury_loc: BodyPart,
    severity: Option<Whole<0, 1000>>,
    could_be_thermal: Option<bool>,
    /// What it heals into once the bleeding stops.
    #[serde(rename = "injuryID_Post")]
    later: Option<String>,
}

impl Reader<'_> {
    fn block(&mut self, path: &str, block: &Node) {
        self.warnings.recover(block.table(), INSTEAD);
        let known = names::paths(self.owner);
        for member in block.members() {
            let path = format!("{path}{}", member.name());
            if let Some(key) = self.key(&path) {
                let entry = entry(key, member);
                self.entries.extend(self.warnings.recover(entry, INSTEAD));
            } else if member.is_null() {
                continue;
            } else if known.iter().any(|block| block.eq_ignore_ascii_case(&path)) {
                self.block(&format!("{path}."), member);
            } else if !self.list(&path, member) {
                self.warnings.extend(member.misspelt(known.iter().map(|it| names::leaf(it))));
                self.contents.unread.extend(bears_on_combat(&path, member).then_some(path));
            }
        }
    }

    /// CustomAmmoCategories has AIM's keys for the flanks too. AIM's file is laid over its own.
    fn key(&self, path: &str) -> Option<&'static Key> {
        let is_flank =
            self.owner == Owner::CustomAmmo && path.to_ascii_lowercase().starts_with("tohit");
        let owner = if is_flank { Owner::AttackMod } else { self.owner };
        names::keys(owner).find(|key| names::path(key.name()).eq_ignore_ascii_case(path))
    }

    /// Returns whether the member is one of the [`Lists`].
    fn list(&mut self, path: &str, member: &Node) -> bool {
        const LEFT_OUT: &str = "until then, this entry is left out";
        let entries = member.list();
        let entries = entries.iter().filter(|it| !it.is_null());
        match (self.owner, path.to_ascii_lowercase().as_str()) {
            (Owner::Tweaks, "abilities.braceeffectconfig") => {
                let effects = self.effects(member);
                self.contents.lists.on_bracing =
                    self.warnings.recover(effects, LEFT_OUT).unwrap_or_default();
            }
            (Owner::Injuries, "injuryeffectslist") => {
                for entry in entries {
                    let wound = self.wound(entry);
                    self.contents.lists.wounds.extend(self.warnings.recover(wound, LEFT_OUT));
                }
            }
            (Owner::Injuries, "bleedingeffects") => {
                let mut steps = Vec::new();
                for entry in entries {
                    let level =
                        entry.require("bleedingEffectLvl").and_then(Node::read::<Whole<0, 1000>>);
                    let step = level.and_then(|level| Ok((level.0, self.effects(entry)?)));
                    steps.extend(self.warnings.recover(step, LEFT_OUT));
                }
                steps.sort_by_key(|step| step.0);
                self.contents.lists.on_losing_blood =
                    steps.into_iter().map(|step| step.1).collect();
            }
            _ => return false,
        }
        true
    }

    fn effects(&mut self, holder: &Node) -> Result<Vec<Effect>> {
        holder.table()?;
        let (effects, unmodelled) = effects_on_bearer(holder.get("effectDataJO"), self.warnings)?;
        self.contents.unread.extend(unmodelled.iter().map(|note| format!("an effect on {note}")));
        Ok(effects)
    }

    fn wound(&mut self, entry: &Node) -> Result<Wound> {
        let def: WoundDef = entry.read()?;
        Ok(Wound {
            name: def.injury_name.unwrap_or_else(|| def.injury_loc.to_string()),
            part: def.injury_loc,
            severity: def.severity.map_or(1, |it| it.0 as i32),
            is_burn: def.could_be_thermal == Some(true),
            bleeds: def.later.is_some_and(|id| !id.is_empty()),
            effects: self.effects(entry)?,
        })
    }
}

fn entry(key: &'static Key, member: &Node) -> Result<Entry> {
    let entry = Entry::read(key, member, None)?;
    entry.apply(&mut Settings::new(Ruleset::Shipped))?;
    Ok(entry)
}
