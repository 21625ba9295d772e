//! Lance definitions, whose slots name a unit or ask for one by its tags.

use std::sync::{Arc, OnceLock};

use lancesim_rules::{Named, Unit, UnitKind};

use super::field::{Field, is_any};
use crate::catalogue::{Catalogue, LanceDef, LanceSlot};
use crate::{Diagnostic, Place, Result};

/// A lance as written. Matching tags against every unit is slow, so it waits until it is named.
#[derive(Debug)]
pub(crate) struct LanceQuery {
    id: String,
    slots: Vec<Slot>,
    resolved: OnceLock<Result<LanceDef>>,
}

#[derive(Debug)]
struct Slot {
    place: Place,
    /// Nothing if it goes by tags, as with the pilot.
    unit: Option<String>,
    pilot: Option<String>,
    kind: Option<UnitKind>,
    tags: Vec<String>,
    excluded: Vec<String>,
}

impl LanceQuery {
    pub(super) fn read(root: Field, id: &str) -> Result<Self> {
        let mut slots = Vec::new();
        for slot in root.need("LanceUnits")?.items() {
            let unit = slot.need("unitId")?;
            // The game's mark for a slot that is left empty.
            if unit.text()?.to_ascii_lowercase().ends_with("def_none") {
                continue;
            }
            let by_tags = |id: &&str| is_any(id, &["Tagged", "pilotDef_InheritLance"]);
            slots.push(Slot {
                place: unit.place(),
                unit: Some(unit.text()?).filter(|id| !by_tags(id)).map(String::from),
                pilot: slot.name("pilotId")?.filter(|id| !by_tags(id)).map(String::from),
                kind: slot.name("unitType")?.and_then(UnitKind::named),
                tags: slot.names("unitTagSet.items")?,
                excluded: slot.names("excludedUnitTagSet.items")?,
            });
        }
        if slots.is_empty() {
            return Err(root.error("this lance has no units"));
        }
        Ok(Self { id: id.to_owned(), slots, resolved: OnceLock::new() })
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
    fn resolve(&self, catalogue: &Catalogue, unmodelled: &mut Vec<String>) -> Result<LanceSlot> {
        let here = |error| Diagnostic::from(error).or_at(&self.place);
        let units = match &self.unit {
            Some(id) => vec![catalogue.unit(id).map_err(here)?],
            None => self.candidates(catalogue, unmodelled)?,
        };
        let pilot = self.pilot.as_ref().map(|id| catalogue.pilot(id)).transpose().map_err(here)?;
        match &self.pilot {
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
        let (open, tags): (Vec<_>, Vec<_>) = self.tags.iter().partition(|tag| tag.starts_with('{'));
        unmodelled.extend(open.iter().map(|tag| format!("the tag {tag}, which any unit meets")));
        let fits = |unit: &&Arc<Unit>| {
            tags.iter().all(|tag| unit.has_tag(tag))
                && !self.excluded.iter().any(|tag| unit.has_tag(tag))
        };
        let mut units: Vec<_> = catalogue.drawable().filter(fits).cloned().collect();
        // Some of the game's own slots say `Mech` and ask for `unit_vehicle`.
        let is_of_kind = |unit: &Arc<Unit>| Some(unit.kind) == self.kind;
        if units.iter().any(is_of_kind) {
            units.retain(is_of_kind);
        }
        if units.is_empty() {
            let tags = self.tags.join(", ");
            return Err(self
                .place
                .error(format!("no unit that loads fits this slot's tags: {tags}")));
        }
        Ok(units)
    }
}
