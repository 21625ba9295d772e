//! Lance definitions, whose slots name a unit or ask for one by its tags.

use std::sync::{Arc, OnceLock};

use lancesim_rules::{Named, Pilot, Unit, UnitKind};

use serde::Deserialize;

use crate::catalogue::{Catalogue, LanceDef, LanceSlot};
use crate::data::format::{Name, Reference, Tags, is_any};
use crate::tree::Node;
use crate::{Diagnostic, Result};

/// A lance as written. Matching tags against every unit is slow, so it waits until it is named.
#[derive(Debug)]
pub(crate) struct LanceQuery {
    pub(crate) id: String,
    pub(crate) tags: Vec<String>,
    /// 0 if no contract draws it by its difficulty.
    pub(crate) difficulty: u32,
    pub(crate) slots: Vec<Slot>,
    resolved: OnceLock<Result<LanceDef>>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Slot {
    unit_id: Reference,
    pilot_id: Name,
    unit_type: Name,
    #[serde(default)]
    unit_tag_set: Tags,
    #[serde(default)]
    excluded_unit_tag_set: Tags,
    #[serde(default)]
    pilot_tag_set: Tags,
    #[serde(default)]
    excluded_pilot_tag_set: Tags,
}

/// Whether it names a unit or a pilot, and does not leave that to tags.
fn is_id(id: &&str) -> bool {
    !is_any(id, &["Tagged", "pilotDef_InheritLance"])
}

impl LanceQuery {
    pub(in crate::data) fn read(root: &Node, id: &str) -> Result<Self> {
        let mut slots: Vec<Slot> = root.require("LanceUnits")?.read()?;
        // The game's mark for a slot that is left empty.
        slots.retain(|slot| !slot.unit_id.value.to_ascii_lowercase().ends_with("def_none"));
        if slots.is_empty() {
            return Err(root.error("this lance has no units"));
        }
        let tags: Option<Tags> = root.get("LanceTags").map_or(Ok(None), Node::read)?;
        Ok(Self {
            id: id.to_owned(),
            tags: tags.unwrap_or_default().items.to_vec(),
            difficulty: root.get("Difficulty").and_then(Node::as_whole).unwrap_or(0),
            slots,
            resolved: OnceLock::new(),
        })
    }

    pub(crate) fn resolve(&self, catalogue: &Catalogue) -> &Result<LanceDef> {
        self.resolved.get_or_init(|| {
            let mut unmodelled = Vec::new();
            let slots = self.slots.iter().map(|slot| slot.resolve(catalogue, &mut unmodelled));
            let slots = slots.collect::<Result<_>>()?;
            unmodelled.sort();
            unmodelled.dedup();
            Ok(LanceDef { id: self.id.clone(), slots, unmodelled })
        })
    }
}

impl Slot {
    /// Equal for slots that draw from the same units and pilots.
    pub(crate) fn query(&self) -> impl std::hash::Hash + Eq {
        let tags = [
            &self.unit_tag_set,
            &self.excluded_unit_tag_set,
            &self.pilot_tag_set,
            &self.excluded_pilot_tag_set,
        ];
        (&self.unit_id.value, self.unit_type.get(), self.pilot_id.get(), tags.map(|it| &*it.items))
    }

    /// Those that it can hold for any faction.
    pub(crate) fn units(&self, catalogue: &Catalogue) -> Result<Vec<Arc<Unit>>> {
        self.resolve(catalogue, &mut Vec::new()).map(|slot| slot.units)
    }

    pub(crate) fn asks_for_faction(&self) -> bool {
        self.unit_tag_set.items.iter().any(|tag| tag.eq_ignore_ascii_case("{CUR_TEAM.faction}"))
    }

    /// The ids of the pilots that it can draw. None if it leaves that to the contract.
    pub(crate) fn pilots<'a>(&'a self, catalogue: &'a Catalogue) -> Vec<&'a str> {
        if let Some(id) = self.pilot_id.get().filter(is_id) {
            return vec![id];
        }
        let (wanted, unwanted) = (&self.pilot_tag_set.items, &self.excluded_pilot_tag_set.items);
        let fits = |pilot: &Pilot| {
            !wanted.is_empty()
                && wanted.iter().all(|tag| pilot.has(tag))
                && !unwanted.iter().any(|tag| pilot.has(tag))
        };
        catalogue.pilots().filter(|it| fits(&it.1)).map(|it| it.0).collect()
    }

    fn resolve(&self, catalogue: &Catalogue, unmodelled: &mut Vec<String>) -> Result<LanceSlot> {
        let here = |error| Diagnostic::from(error).or_at(&self.unit_id.place);
        let units = match Some(&*self.unit_id.value).filter(is_id) {
            Some(id) => vec![catalogue.unit(id).map_err(here)?],
            None => self.candidates(catalogue, unmodelled)?,
        };
        let pilot_id = self.pilot_id.get().filter(is_id);
        let pilot = pilot_id.map(|id| catalogue.pilot(id)).transpose().map_err(here)?;
        match pilot_id {
            Some(id) => unmodelled.extend_from_slice(catalogue.pilot_unmodelled(id)),
            None => unmodelled.push("pilots picked by tag; the lance's own pilot is used".into()),
        }
        Ok(LanceSlot { units, pilot })
    }

    fn candidates(
        &self,
        catalogue: &Catalogue,
        unmodelled: &mut Vec<String>,
    ) -> Result<Vec<Arc<Unit>>> {
        // The game fills in a tag such as `{CUR_TEAM.faction}` from the contract.
        let (open, tags): (Vec<_>, Vec<_>) =
            self.unit_tag_set.items.iter().partition(|tag| tag.starts_with('{'));
        unmodelled.extend(open.iter().map(|tag| format!("the tag {tag}, which any unit meets")));
        let fits = |unit: &&Arc<Unit>| {
            tags.iter().all(|tag| unit.has_tag(tag))
                && !self.excluded_unit_tag_set.items.iter().any(|tag| unit.has_tag(tag))
        };
        let mut units: Vec<_> = catalogue.drawable().filter(fits).cloned().collect();
        // Some of the game's own slots say `Mech` and ask for `unit_vehicle`.
        let is_of_kind =
            |unit: &Arc<Unit>| Some(unit.kind) == self.unit_type.get().and_then(UnitKind::named);
        if units.iter().any(is_of_kind) {
            units.retain(is_of_kind);
        }
        if units.is_empty() {
            let tags = self.unit_tag_set.items.join(", ");
            return Err(self
                .unit_id
                .place
                .error(format!("no unit that loads fits this slot's tags: {tags}")));
        }
        Ok(units)
    }
}
