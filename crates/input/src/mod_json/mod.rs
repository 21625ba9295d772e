//! The `mod.json` files of CBT Behaviors Enhanced and Size Matters: reading, linting and export.

mod edit;
mod export;
mod lint;
mod names;
mod reader;

use std::fmt;
use std::path::Path;

use lancesim_rules::settings::{Key, Owner, Value, ValueError};
use lancesim_rules::{Ruleset, Settings};

pub use export::{Change, Export, ExportedFile, export};
pub(crate) use lint::odd_values;
pub(crate) use names::manual_alias;
pub use names::manual_only;

use crate::tree::Node;
use crate::{Place, Result, Source, Warnings};

/// Each mod's `Name`, today's first.
const NAMES: [(&str, Owner); 3] = [
    ("CBTBehaviorsEnhanced", Owner::Cbtbe),
    ("SizeMatters", Owner::SizeMatters),
    ("CBTBehaviors", Owner::Cbtbe),
];

const DROPS_ALL: &str =
    "in the game, one value of the wrong type makes the mod drop all its settings";

/// Whether a folder holds the `mod.json` of one of the two mods.
pub fn is_simulated_mod(folder: &Path) -> bool {
    let is_ours = |source| Node::json(&source).is_ok_and(|root| owner_of(&root).is_some());
    Source::read(folder.join("mod.json")).is_ok_and(is_ours)
}

/// Which of the two mods a parsed `mod.json` belongs to, if either.
fn owner_of(root: &Node) -> Option<Owner> {
    owner_named(root.get("Name")?.as_str()?.trim())
}

/// Which of the two mods has this `Name`, if either.
pub(crate) fn owner_named(name: &str) -> Option<Owner> {
    NAMES.iter().find(|known| known.0.eq_ignore_ascii_case(name)).map(|known| known.1)
}

/// One mod's settings as its file gives them, checked but not yet applied.
#[derive(Clone, Debug)]
pub struct ModFile {
    source: Source,
    name: String,
    owner: Owner,
    entries: Vec<Entry>,
    misplaced: Vec<Misplaced>,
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
        let Some(owner) = owner_of(&root) else {
            let error = match name {
                Some(name) => source.error(
                    name.span(),
                    format!("`Name` is {}, which is no mod that lancesim plays", name.describe()),
                ),
                None => source.error(root.span(), "this is no mod.json: it has no `Name`"),
            };
            return Err(error
                .help("give the mod.json of `CBTBehaviorsEnhanced` or of `SizeMatters`")
                .help("a modpack's units and weapons are read with --data"));
        };
        let name = name.and_then(Node::as_str).unwrap_or_default().trim().to_owned();
        warnings.extend(source.encoding_warning());
        let (entries, misplaced) = reader::read(source, owner, &root, warnings)?;
        Ok(Self { source: source.clone(), name, owner, entries, misplaced })
    }

    pub(crate) fn source(&self) -> &Source {
        &self.source
    }

    /// The mod's `Name`, as the file spells it.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn owner(&self) -> Owner {
        self.owner
    }

    /// The value that the file itself gives the key.
    pub(crate) fn value(&self, key: &Key) -> Option<Value> {
        self.entry(key, Ruleset::Documented).map(|entry| entry.value.clone())
    }

    /// Lays the file over `settings`, and warns of what does not do what it seems to.
    ///
    /// Under `shipped`, the keys that it leaves out take the values in the mod's code.
    pub fn apply(&self, settings: &mut Settings, warnings: &mut Warnings) -> Result<()> {
        if settings.ruleset == Ruleset::Shipped {
            settings.fall_back(self.owner);
        }
        for entry in self.counted(settings.ruleset) {
            entry.apply(settings)?;
        }
        warnings.extend(lint::warnings(self, settings));
        Ok(())
    }

    /// Every key of the mod, with the value that it has under this file alone.
    pub fn values_in_effect(&self, ruleset: Ruleset) -> Result<Vec<InEffect>> {
        let settings = self.settings(ruleset)?;
        let shipped = ruleset == Ruleset::Shipped;
        let left_out = if shipped { Origin::Fallback } else { Origin::Manual };
        let line = |entry: &Entry| Origin::Line(self.source.line_of(entry.place.span.start));
        let keys = names::keys(self.owner).filter(|key| !(shipped && manual_only(key.name())));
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
