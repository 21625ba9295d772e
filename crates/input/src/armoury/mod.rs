//! The catalogue as one scenario sees it: with its own definitions, and with its keys applied.

mod effects;
pub(crate) mod format;
mod idle;
mod inner;
pub(crate) mod part;
pub(crate) mod unit;

use std::collections::BTreeMap;
use std::sync::Arc;

use lancesim_rules::{Named, Part, Ruleset, Unit, named_enum};

pub use effects::parse_stat;

use crate::catalogue::{Catalogue, LookupError};
use crate::tree::Node;
use crate::{Diagnostic, Place, Result, Warnings, limits, suggest};

named_enum! {
    /// The section of a scenario that a definition is in.
    pub(crate) enum Section {
        Weapon = "weapon",
        Item = "item",
        Unit = "unit",
    }
}

/// What a definition is found by: whether it is a unit, and its id in lower case.
type Id = (bool, String);

fn id(section: Section, name: &str) -> Id {
    (section == Section::Unit, name.trim().to_lowercase())
}

/// A new thing, or changes to one in the catalogue.
#[derive(Clone, Debug)]
struct Definition {
    section: Section,
    name: String,
    place: Place,
    is_new: bool,
    base: Option<Node>,
    edits: Vec<Node>,
    /// Where it was changed in the hope of changing the duel.
    changed_at: Option<Place>,
}

/// Every unit, weapon and item that can be named.
#[derive(Clone, Debug)]
pub struct Armoury {
    catalogue: Arc<Catalogue>,
    ruleset: Ruleset,
    definitions: BTreeMap<Id, Definition>,
    parts: BTreeMap<Id, Arc<Part>>,
    units: BTreeMap<Id, Arc<Unit>>,
}

impl Armoury {
    /// Takes a scenario's definitions. Nothing can be looked up before [`Armoury::build`].
    pub(crate) fn new(
        catalogue: Arc<Catalogue>,
        ruleset: Ruleset,
        tables: &[(Section, Node)],
    ) -> Result<Self> {
        let (definitions, parts, units) = Default::default();
        let mut armoury = Self { catalogue, ruleset, definitions, parts, units };
        for (section, definition) in tables {
            armoury.declare(*section, definition)?;
        }
        Ok(armoury)
    }

    fn declare(&mut self, section: Section, table: &Node) -> Result<()> {
        let (name, place) = (table.name().trim(), table.name_place());
        let mut base = table.get("base").cloned();
        let known = match self.catalogue_id(section, name) {
            Ok(known) => Some(known),
            Err(error) if error.is_unknown() || base.is_some() => None,
            Err(error) => return Err(Diagnostic::from(error).or_at(&place)),
        };
        if known.is_some()
            && let Some(base) = base.take()
            && self.catalogue_id(section, base.text()?).ok() != known
        {
            return Err(place
                .error(format!("`{name}` is in the catalogue already, so it cannot have a base"))
                .help("give yours another name, or leave out `base` to change the catalogue's"));
        }
        let fields = table.table()?.iter().filter(|field| !field.is_named("base"));
        let definition = Definition {
            section,
            name: name.to_owned(),
            is_new: known.is_none(),
            base,
            edits: fields.cloned().collect(),
            changed_at: known.as_ref().map(|_| place.clone()),
            place: place.clone(),
        };
        match self.definitions.insert(known.unwrap_or_else(|| id(section, name)), definition) {
            Some(_) => Err(place.error(format!("`{name}` is defined twice")).help("join the two")),
            None => Ok(()),
        }
    }

    /// Notes a key such as `weapon.PPC.heat`. The node is named for the field.
    pub(crate) fn change(&mut self, section: Section, name: &str, edit: Node) -> Result<()> {
        let place = edit.name_place();
        let id = self.identify(section, name).map_err(|error| error.or_at(&place))?;
        let definition = self.definitions.entry(id).or_insert_with(|| Definition {
            section,
            name: name.to_owned(),
            place: place.clone(),
            is_new: false,
            base: None,
            edits: Vec::new(),
            changed_at: None,
        });
        definition.changed_at = Some(place);
        match (edit.is_named("base"), definition.is_new) {
            (true, true) => definition.base = Some(edit),
            (true, false) => {
                return Err(edit.error(format!("`{name}` is the catalogue's, so it has no base")));
            }
            (false, _) => definition.edits.push(edit),
        }
        Ok(())
    }

    /// Makes every definition, parts first, each after its base.
    pub(crate) fn build(&mut self, warnings: &mut Warnings) -> Result<()> {
        (self.parts, self.units) = Default::default();
        let ids: Vec<Id> = self.definitions.keys().cloned().collect();
        ids.iter().try_for_each(|id| self.make(id, 0, warnings))
    }

    fn make(&mut self, id: &Id, depth: usize, warnings: &mut Warnings) -> Result<()> {
        let done = self.parts.contains_key(id) || self.units.contains_key(id);
        let Some(definition) = self.definitions.get(id).filter(|_| !done).cloned() else {
            return Ok(());
        };
        if depth > limits::NESTING {
            let message = format!("the bases of `{}` never reach the catalogue", definition.name);
            return Err(definition
                .place
                .error(message)
                .help("check that no base leads back to it"));
        }
        let base = match &definition.base {
            Some(base) => {
                let name = base.text()?;
                let base_id = self
                    .identify(definition.section, name)
                    .map_err(|error| error.or_at(&base.place()))?;
                self.make(&base_id, depth + 1, warnings)?;
                Some(name)
            }
            None => Some(definition.name.as_str()).filter(|_| !definition.is_new),
        };
        if definition.section == Section::Unit {
            let base = base.map(|name| self.unit(name)).transpose()?;
            let unit = unit::make(&definition, base.as_deref(), self, warnings)?;
            self.units.insert(id.clone(), Arc::new(unit));
        } else {
            let base = base.map(|name| self.part(name)).transpose()?;
            let part = part::make(&definition, base.as_deref(), self.ruleset, warnings)?;
            part::check_ranges(&definition, &part)?;
            self.parts.insert(id.clone(), Arc::new(part));
        }
        Ok(())
    }

    fn catalogue_id(&self, section: Section, name: &str) -> Result<Id, LookupError> {
        match section {
            Section::Unit => self.catalogue.unit(name).map(|unit| id(section, &unit.id)),
            _ => self.catalogue.part(name).map(|part| id(section, &part.id)),
        }
    }

    fn identify(&self, section: Section, name: &str) -> Result<Id> {
        let own = id(section, name);
        if self.definitions.contains_key(&own) {
            return Ok(own);
        }
        self.catalogue_id(section, name).map_err(|error| {
            let ours = self
                .definitions
                .iter()
                .filter(|(id, definition)| definition.is_new && id.0 == own.0);
            let nearest = suggest::nearest(name, ours.map(|(_, definition)| &definition.name));
            let listing = if section == Section::Item {
                "items".to_owned()
            } else {
                format!("{}s", section.name())
            };
            match (error.is_unknown(), Diagnostic::from(error)) {
                (true, error) if !nearest.is_empty() => {
                    error.help(format!("this scenario defines {}", suggest::either(nearest)))
                }
                (true, error) => {
                    error.help(format!("`lancesim list {listing}` shows what can be named"))
                }
                (false, error) => error,
            }
        })
    }

    /// The game's own things, before the scenario changed any.
    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    pub(crate) fn shared_catalogue(&self) -> &Arc<Catalogue> {
        &self.catalogue
    }

    /// A unit by its variant, its id, or its name in the scenario.
    pub fn unit(&self, name: &str) -> Result<Arc<Unit>> {
        let id = self.identify(Section::Unit, name)?;
        match self.units.get(&id) {
            Some(unit) => Ok(Arc::clone(unit)),
            None => Ok(self.refitted(&self.catalogue.unit(name)?)),
        }
    }

    /// A weapon or item by its short name, its id, or its name in the scenario.
    pub fn part(&self, name: &str) -> Result<Arc<Part>> {
        let id = self.identify(Section::Item, name)?;
        match self.parts.get(&id) {
            Some(part) => Ok(Arc::clone(part)),
            None => Ok(self.catalogue.part(name)?),
        }
    }

    /// The catalogue's units, then the scenario's.
    pub fn units(&self) -> Vec<Arc<Unit>> {
        self.with_own(self.catalogue.units())
    }

    /// The units that a `draw` or a pattern can select.
    pub(crate) fn drawable(&self) -> Vec<Arc<Unit>> {
        self.with_own(self.catalogue.drawable())
    }

    fn with_own<'a>(&self, units: impl Iterator<Item = &'a Arc<Unit>>) -> Vec<Arc<Unit>> {
        let own = self.units.iter().filter(|(id, _)| self.definitions[*id].is_new);
        units.map(|unit| self.current(unit)).chain(own.map(|(_, unit)| Arc::clone(unit))).collect()
    }

    /// The catalogue's weapons and items, then the scenario's.
    pub fn parts(&self) -> Vec<Arc<Part>> {
        let current = |part: &'_ Arc<Part>| {
            Arc::clone(self.parts.get(&id(Section::Item, &part.id)).unwrap_or(part))
        };
        let own = self.parts.iter().filter(|(id, _)| self.definitions[*id].is_new);
        self.catalogue.parts().map(current).chain(own.map(|(_, part)| Arc::clone(part))).collect()
    }

    /// A unit of the catalogue as the scenario leaves it.
    fn current(&self, unit: &Arc<Unit>) -> Arc<Unit> {
        self.units.get(&id(Section::Unit, &unit.id)).cloned().unwrap_or_else(|| self.refitted(unit))
    }

    /// The unit with each part that the scenario changes.
    fn refitted(&self, unit: &Arc<Unit>) -> Arc<Unit> {
        let mut unit = Arc::clone(unit);
        for (id, changed) in self.parts.iter().filter(|(id, _)| !self.definitions[*id].is_new) {
            for index in 0..unit.parts.len() {
                let mounted = &unit.parts[index].part;
                if mounted.id == changed.id {
                    // Game data adapts a part to its unit, so the edits go onto the unit's own copy.
                    let edited = part::make(
                        &self.definitions[id],
                        Some(mounted),
                        self.ruleset,
                        &mut Warnings::default(),
                    );
                    let edited = edited.map_or_else(|_| Arc::clone(changed), Arc::new);
                    Arc::make_mut(&mut unit).parts[index].part = edited;
                }
            }
        }
        unit
    }

    /// Whether the scenario defines or changes this unit, or one of its parts.
    pub(crate) fn has_changed(&self, unit: &Unit) -> bool {
        let has_part =
            |part: &Arc<Part>| unit.parts.iter().any(|mounted| mounted.part.id == part.id);
        self.units.contains_key(&id(Section::Unit, &unit.id)) || self.parts.values().any(has_part)
    }
}
