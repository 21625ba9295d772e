//! `WeaponCategory.json`, which says whose weapons can fire after a blow.

use serde::Deserialize;

use crate::Source;
use crate::data::findings::Findings;
use crate::data::format::{List, Name};
use crate::data::mods::modtek::Mod;
use crate::tree::Node;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct File {
    enumeration_value_list: List<Category>,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Category {
    name: Name,
    can_use_in_melee: Option<bool>,
}

pub(in crate::data) struct WeaponCategories(Vec<Category>);

impl WeaponCategories {
    pub(in crate::data) fn read(mods: &[Mod], findings: &mut Findings) -> Self {
        let mut all = Vec::new();
        for path in mods.iter().flat_map(|it| it.addenda("BattleTech.WeaponCategoryEnumeration")) {
            let file = Source::read(path).and_then(|source| {
                findings.digests.push(source.digest());
                Node::json(&source)?.read_leniently::<File>(&mut findings.general)
            });
            let file = findings
                .general
                .recover(file, "until then, only support weapons fire after a blow");
            all.extend(file.iter().flat_map(|it| it.enumeration_value_list.iter().cloned()));
        }
        Self(all)
    }

    /// Nothing if the pack does not say.
    pub(super) fn fires_in_melee(&self, category: &str) -> Option<bool> {
        self.0.iter().rfind(|it| it.name.is(category))?.can_use_in_melee
    }
}
