//! The files that hold mods' settings, most of them a `mod.json`: reading, linting and export.

mod edit;
mod export;
mod homes;
mod lint;
mod names;
mod optional;
mod reader;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use lancesim_rules::settings::{Key, Owner, Value, ValueError};
use lancesim_rules::{Ruleset, Settings};

pub use export::{Change, Export, ExportedFile, export};
pub use homes::Home;
pub(crate) use homes::{HOMES, MOD_JSON, is_same_mod};
pub(crate) use lint::odd_values;
pub(crate) use names::manual_alias;
pub use names::manual_only;

use crate::tree::Node;
use crate::{Place, Result, Source, Warnings};

const DROPS_ALL: &str =
    "in the game, one value of the wrong type makes the mod drop all its settings";

/// Whether a folder holds the `mod.json` of one of the two mods.
pub fn is_simulated_mod(folder: &Path) -> bool {
    let is_ours = |source| {
        Node::json(&source).is_ok_and(|root| Home::of_file(&root).is_some_and(Home::is_required))
    };
    Source::read(folder.join(MOD_JSON)).is_ok_and(is_ours)
}

/// One mod's settings as its file gives them, checked but not yet applied.
#[derive(Clone, Debug)]
pub struct ModFile {
    source: Source,
    name: String,
    home: Home,
    entries: Vec<Entry>,
    misplaced: Vec<Misplaced>,
    contents: optional::Contents,
}

/// A value that the file gives a key.
#[derive(Clone, Debug)]
struct Entry {
    key: &'static Key,
    value: Value,
    place: Place,
    /// The name that it was written under, if only the manual has that name.
    manual_name: Option<&'static str>,
}

impl Entry {
    fn read(key: &'static Key, member: &Node, manual_name: Option<&'static str>) -> Result<Self> {
        let value = member.renamed(names::path(key.name())).setting(key.kind())?;
        let place = member.source().at(member.name_span().start..member.span().end);
        Ok(Self { key, value, place, manual_name })
    }

    fn apply(&self, settings: &mut Settings) -> Result<()> {
        self.key.set(settings, &self.value).map_err(|cause| {
            let error = self.place.error(format!("`{}` {cause}", names::path(self.key.name())));
            match cause {
                ValueError::Threshold(row) if row.trim().parse::<i32>().is_err() => {
                    error.help(DROPS_ALL)
                }
                _ => error
                    .help(format!("correct the value. {}", self.key.help().trim_end_matches('.'))),
            }
        })
    }
}

/// A known key or block that stands where the mod does not look for it.
#[derive(Clone, Debug)]
struct Misplaced {
    name: String,
    place: Place,
    outside_settings: bool,
    /// The path under `Settings` where it would count.
    home: &'static str,
    entries: Vec<Entry>,
}

/// The value that a key ends up with.
#[derive(Clone, Debug)]
pub struct InEffect {
    pub key: &'static Key,
    pub value: Value,
    pub origin: Origin,
}

/// Where a value in effect comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// This line of the file.
    Line(usize),
    /// The mod's code, as the file leaves the key out.
    Fallback,
    /// The manual, as the file leaves the key out.
    Manual,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => f.pad(&format!("line {line}")),
            Self::Fallback => f.pad("the mod's fallback"),
            Self::Manual => f.pad("the manual's default"),
        }
    }
}

impl ModFile {
    /// Checks every value, and warns of what no ruleset would use.
    pub fn read(source: &Source, warnings: &mut Warnings) -> Result<Self> {
        let root = Node::json(source)?;
        let name = root.get("Name");
        let Some(home) = Home::of_file(&root) else {
            let error = match name {
                Some(name) => source.error(
                    name.span(),
                    format!("`Name` is {}, which is no mod that lancesim plays", name.describe()),
                ),
                None => source.error(root.span(), "this is no mod.json: it has no `Name`"),
            };
            return Err(error
                .help("give the mod.json of `CBTBehaviorsEnhanced` or of `SizeMatters`")
                .help("the settings of other mods are read too, if `lancesim list keys` has them")
                .help("a modpack's units and weapons are read with --data"));
        };
        Self::of(home, source, warnings)
    }

    pub(crate) fn of(home: Home, source: &Source, warnings: &mut Warnings) -> Result<Self> {
        let root = Node::json(source)?;
        let own_name = root.get("Name").and_then(Node::as_str).filter(|_| home.is_required());
        let name = own_name.unwrap_or(home.mod_name).trim().to_owned();
        let (entries, misplaced, contents) = if home.is_required() {
            warnings.extend(source.encoding_warning());
            let (entries, misplaced) = reader::read(source, home.owner, &root, warnings)?;
            (entries, misplaced, Default::default())
        } else {
            let (entries, contents) = optional::read(home, &root, warnings);
            (entries, Vec::new(), contents)
        };
        Ok(Self { source: source.clone(), name, home, entries, misplaced, contents })
    }

    /// Where it lies in a `Mods` folder.
    pub fn path_in_mods(&self) -> String {
        format!("{}/{}", self.name, self.home.file)
    }

    /// The combat keys that it sets, and that are not read.
    pub fn unread(&self) -> &[String] {
        &self.contents.unread
    }

    pub(crate) fn source(&self) -> &Source {
        &self.source
    }

    /// The mod's `Name`, as the file spells it.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn owner(&self) -> Owner {
        self.home.owner
    }

    /// The value that the file itself gives the key.
    pub(crate) fn value(&self, key: &Key) -> Option<Value> {
        self.entry(key, Ruleset::Documented).map(|entry| entry.value.clone())
    }

    /// Lays the file over `settings`, and warns of what does not do what it seems to.
    ///
    /// Under `shipped`, the keys that it leaves out take the values in the mod's code.
    pub fn apply(&self, settings: &mut Settings, warnings: &mut Warnings) -> Result<()> {
        let owner = self.owner();
        // What AIM's file leaves out stays as that of CustomAmmoCategories has it.
        if self.falls_back(settings.ruleset) && owner != Owner::AttackMod {
            settings.fall_back(owner);
        }
        settings.enable(owner);
        let (lists, own) = (Arc::make_mut(&mut settings.lists), self.contents.lists.clone());
        match owner {
            Owner::Tweaks => lists.on_bracing = own.on_bracing,
            Owner::Injuries => {
                (lists.wounds, lists.on_losing_blood) = (own.wounds, own.on_losing_blood)
            }
            _ => {}
        }
        for entry in self.counted(settings.ruleset) {
            entry.apply(settings)?;
        }
        if self.home.is_required() {
            warnings.extend(lint::warnings(self, settings));
        }
        Ok(())
    }

    /// Only the two required mods have a manual to take a default from.
    fn falls_back(&self, ruleset: Ruleset) -> bool {
        ruleset == Ruleset::Shipped || !self.home.is_required()
    }

    /// Every key of the mod, with the value that it has under this file alone.
    pub fn values_in_effect(&self, ruleset: Ruleset) -> Result<Vec<InEffect>> {
        let settings = self.settings(ruleset)?;
        let shipped = self.falls_back(ruleset);
        let left_out = if shipped { Origin::Fallback } else { Origin::Manual };
        let line = |entry: &Entry| Origin::Line(self.source.line_of(entry.place.span.start));
        let keys = names::keys(self.owner()).filter(|key| !(shipped && manual_only(key.name())));
        let in_effect = |key: &'static Key| InEffect {
            key,
            value: key.get(&settings),
            origin: self.entry(key, ruleset).map_or(left_out, line),
        };
        Ok(keys.map(in_effect).collect())
    }

    /// A ruleset's defaults under this file alone.
    fn settings(&self, ruleset: Ruleset) -> Result<Settings> {
        let mut settings = Settings::new(ruleset);
        self.apply(&mut settings, &mut Warnings::default())?;
        Ok(settings)
    }

    /// The entries that a ruleset uses. The mod's own names come last, so that they win.
    fn counted(&self, ruleset: Ruleset) -> impl Iterator<Item = &Entry> {
        let documented = ruleset == Ruleset::Documented;
        let manual = self.entries.iter().filter(move |e| documented && e.manual_name.is_some());
        manual.chain(self.entries.iter().filter(|entry| entry.manual_name.is_none()))
    }

    fn entry(&self, key: &Key, ruleset: Ruleset) -> Option<&Entry> {
        self.counted(ruleset).filter(|entry| entry.key.name() == key.name()).last()
    }
}
