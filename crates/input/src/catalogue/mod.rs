//! Everything that a scenario can name: the built-in units and parts, and any from data folders.
//!
//! ```
//! use lancesim_input::catalogue::Catalogue;
//!
//! let hunchback = Catalogue::stock().unit("hbk-4p").unwrap();
//! assert_eq!(hunchback.id, "mechdef_hunchback_HBK-4P");
//! ```

mod name_index;
mod stock;

use std::sync::{Arc, LazyLock};

use lancesim_rules::{Part, Pilot, Unit, UnitKind};

pub use name_index::LookupError;
pub(crate) use name_index::{NameIndex, Precedence};

use crate::data::{Behaviours, Findings, LanceQuery, Masks, World};

/// Names ignore case. An id comes before a short name, and a unit of the data before a built-in one.
#[derive(Clone, Debug)]
pub struct Catalogue {
    pub(crate) units: NameIndex<Arc<Unit>>,
    pub(crate) parts: NameIndex<Arc<Part>>,
    /// Each with what is not modelled of it.
    pub(crate) pilots: NameIndex<(Pilot, Vec<String>)>,
    pub(crate) lances: NameIndex<Arc<LanceQuery>>,
    pub(crate) masks: Arc<Masks>,
    pub(crate) world: Arc<World>,
    pub(crate) behaviours: Arc<Behaviours>,
    pub(crate) findings: Arc<Findings>,
}

/// One of the game's lances.
#[derive(Clone, Debug, PartialEq)]
pub struct LanceDef {
    pub id: String,
    pub slots: Vec<LanceSlot>,
    /// What the game would do with it that is not done here, each in a few words.
    pub unmodelled: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LanceSlot {
    /// The one unit that the slot names, or all that its tags select. Never empty.
    pub units: Vec<Arc<Unit>>,
    /// The pilot that the slot names, if it names one.
    pub pilot: Option<Pilot>,
}

impl Catalogue {
    /// The base game's units and parts.
    pub fn stock() -> &'static Self {
        static STOCK: LazyLock<Catalogue> = LazyLock::new(stock::catalogue);
        &STOCK
    }

    pub(crate) fn empty() -> Self {
        Self {
            units: NameIndex::new("unit"),
            parts: NameIndex::new("weapon or item"),
            pilots: NameIndex::new("pilot"),
            lances: NameIndex::new("lance"),
            masks: Arc::default(),
            world: Arc::default(),
            behaviours: Arc::default(),
            findings: Arc::default(),
        }
    }

    /// A unit by its variant or id.
    pub fn unit(&self, name: &str) -> Result<Arc<Unit>, LookupError> {
        self.units.find(name).cloned()
    }

    /// A weapon or item by its short name or id.
    pub fn part(&self, name: &str) -> Result<Arc<Part>, LookupError> {
        self.parts.find(name).cloned()
    }

    pub fn pilot(&self, id: &str) -> Result<Pilot, LookupError> {
        self.pilots.find(id).map(|(pilot, _)| pilot.clone())
    }

    /// What that pilot does in the game but not here, each in a few words.
    pub fn pilot_unmodelled(&self, id: &str) -> &[String] {
        self.pilots.get(id).map_or(&[], |(_, unmodelled)| unmodelled)
    }

    pub fn lance(&self, id: &str) -> Result<&LanceDef, LookupError> {
        self.lances.find(id)?.resolve(self).as_ref().map_err(LookupError::broken)
    }

    /// Every unit that loads, in the order of their ids.
    pub fn units(&self) -> impl Iterator<Item = &Arc<Unit>> {
        self.units.values()
    }

    /// The units that the game could field at random: no buildings, and none that it blacklists.
    pub(crate) fn drawable(&self) -> impl Iterator<Item = &Arc<Unit>> {
        self.units().filter(|unit| unit.kind != UnitKind::Building && !unit.has_tag("BLACKLISTED"))
    }

    /// Every weapon and item that loads, in the order of their ids.
    pub fn parts(&self) -> impl Iterator<Item = &Arc<Part>> {
        self.parts.values()
    }

    /// Every pilot that loads, with its id.
    pub fn pilots(&self) -> impl Iterator<Item = (&str, Pilot)> {
        self.pilots.listed().map(|(id, (pilot, _))| (id, pilot.clone()))
    }

    /// The id of every lance whose own file loads.
    pub fn lance_ids(&self) -> impl Iterator<Item = &str> {
        self.lances.listed().map(|(id, _)| id)
    }

    pub(crate) fn add_unit(&mut self, unit: Arc<Unit>) {
        self.units.put(&unit.id, Some(&unit.name), Precedence::First, Ok(Arc::clone(&unit)));
    }

    pub(crate) fn add_part(&mut self, part: Arc<Part>) {
        self.parts.put(&part.id, Some(&part.name), Precedence::First, Ok(Arc::clone(&part)));
    }
}
