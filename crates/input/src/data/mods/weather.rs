//! EnvironmentalDesignMasks: each biome draws a mood, and the mod's own moods name a design mask.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::modtek::Mod;
use super::{named, settings_of};
use crate::Source;
use crate::data::findings::Findings;
use crate::data::folders;
use crate::data::format::{MOST, Name};
use crate::tree::{Node, Number};

const NAME: &str = "EnvironmentalDesignMasks";

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(in crate::data) struct Moods {
    /// By biome, then mood.
    biome_moods: BTreeMap<String, BTreeMap<String, Number<0, MOST>>>,
    #[serde(skip)]
    pub(in crate::data) with_masks: Vec<Mood>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Mood {
    pub(crate) name: String,
    /// The id of its design mask.
    pub(crate) mask: String,
}

#[derive(Deserialize)]
struct MoodFile {
    #[serde(rename = "ID")]
    id: String,
    #[serde(rename = "designMask")]
    mask: Name,
}

impl Moods {
    pub(in crate::data) fn read(mods: &[Mod], findings: &mut Findings) -> Self {
        const INSTEAD: &str = "until then, this weather does nothing";
        let mut moods: Self =
            settings_of(NAME, &["settings.json"], mods, findings).unwrap_or_default();
        let folder = named(NAME, mods).and_then(|it| folders::resolve(it.folder(), "customMoods"));
        let files =
            folder.and_then(|it| findings.general.recover(folders::json_files(&it), INSTEAD));
        for path in files.unwrap_or_default() {
            let source = Source::read(path).inspect(|it| findings.digests.push(it.digest()));
            let file = source.and_then(|source| Node::json(&source)?.read());
            if let Some(MoodFile { id, mask }) = findings.general.recover(file, INSTEAD) {
                moods.with_masks.extend(mask.0.map(|mask| Mood { name: id, mask }));
            }
        }
        moods
    }

    /// Each mood of a biome with its chance. The name may lack the game's season.
    pub(in crate::data) fn of(&self, biome: &str) -> Vec<(Option<&Mood>, f64)> {
        let is_its = |name: &String| name.to_lowercase().starts_with(&biome.to_lowercase());
        let own = || self.biome_moods.iter().filter(|it| is_its(it.0)).flat_map(|it| it.1);
        let whole: f64 = own().map(|(_, weight)| weight.0).sum();
        if whole == 0.0 {
            return vec![(None, 1.0)];
        }
        let mood = |name: &String| self.with_masks.iter().find(|mood| mood.name == *name);
        own().map(|(name, weight)| (mood(name), weight.0 / whole)).collect()
    }
}
