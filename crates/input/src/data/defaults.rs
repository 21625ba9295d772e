//! CustomComponents' defaults: the parts that a mech has unless its files name others.

use std::collections::HashMap;

use lancesim_rules::Location;

use super::field::{Field, is_any};
use crate::{Place, Result, Warnings};

pub(super) const LEFT_OUT: &str = "until then, this entry is left out";

/// A part that a file puts at a location.
#[derive(Clone)]
pub(super) struct Fitting {
    /// The game also takes `None`, and groups such as `Arms`.
    pub(super) location: Option<Location>,
    pub(super) id: String,
    pub(super) place: Place,
}

impl Fitting {
    pub(super) fn read(location: Option<Location>, id: Field) -> Result<Self> {
        Ok(Self { location, id: id.text()?.to_owned(), place: id.place() })
    }
}

/// The default parts of one category.
#[derive(Clone)]
pub(super) struct CategoryDefaults {
    pub(super) category: String,
    usual: Vec<Fitting>,
    /// Each for a unit type, or in older packs a tag. The first that fits is used.
    special: Vec<(String, Vec<Fitting>)>,
}

impl CategoryDefaults {
    /// Reads entries that each list their `Defaults`, or in older packs are one default each.
    pub(super) fn read_all<'a>(
        entries: impl Iterator<Item = Field<'a>>,
        warnings: &mut Warnings,
    ) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for entry in entries {
            let names = || Ok((entry.block()?.need("CategoryID")?.text()?, entry.name("Tag")?));
            let Some((category, tag)) = warnings.recover(names(), LEFT_OUT) else { continue };
            let known = all.iter().position(|it| it.category.eq_ignore_ascii_case(category));
            let place = known.unwrap_or_else(|| {
                all.push(Self {
                    category: category.into(),
                    usual: Vec::new(),
                    special: Vec::new(),
                });
                all.len() - 1
            });
            let defaults = &mut all[place];
            match tag {
                Some(tag) => defaults.special.push((tag.to_owned(), fittings(entry, warnings))),
                None => defaults.usual.extend(fittings(entry, warnings)),
            }
            for special in entry.list("UnitTypes") {
                let name = special.need("UnitType").and_then(Field::text);
                if let Some(name) = warnings.recover(name, LEFT_OUT) {
                    defaults.special.push((name.into(), fittings(special, warnings)));
                }
            }
        }
        all
    }
}

fn fittings(entry: Field, warnings: &mut Warnings) -> Vec<Fitting> {
    let alone = entry.get("DefID").map(|_| entry);
    let read = |it: Field| {
        Fitting::read(
            it.get("Location").map(Field::location).transpose()?.flatten(),
            it.need("DefID")?,
        )
    };
    entry
        .list("Defaults")
        .chain(alone)
        .filter_map(|it| warnings.recover(read(it), LEFT_OUT))
        .collect()
}

/// The tags that make a unit of some type.
pub(super) struct UnitType {
    all: Vec<String>,
    any: Vec<String>,
    none: Vec<String>,
}

#[derive(Default)]
pub(super) struct Defaults {
    categories: Vec<CategoryDefaults>,
    /// By name in lower case.
    unit_types: HashMap<String, UnitType>,
}

impl Defaults {
    /// A category's later defaults replace its earlier ones.
    pub(super) fn add(&mut self, categories: Vec<CategoryDefaults>) {
        let names: Vec<_> = categories.iter().map(|new| &new.category).collect();
        self.categories.retain(|old| !is_any(&old.category, &names));
        self.categories.extend(categories);
    }

    pub(super) fn add_unit_type(&mut self, entry: Field) -> Result<()> {
        let unit_type = UnitType {
            all: entry.names("RequiredTags")?,
            any: entry.names("AnyTags")?,
            none: entry.names("ForbiddenTags")?,
        };
        self.unit_types.insert(entry.need("Name")?.text()?.to_ascii_lowercase(), unit_type);
        Ok(())
    }

    /// Each category with its parts for a mech of these tags, whose chassis may have its `own`.
    pub(super) fn of<'a>(
        &'a self,
        own: &'a [CategoryDefaults],
        tags: &'a [String],
    ) -> impl Iterator<Item = (&'a str, &'a [Fitting])> {
        let is_own =
            |category: &str| own.iter().any(|it| it.category.eq_ignore_ascii_case(category));
        let general = self.categories.iter().filter(move |it| !is_own(&it.category));
        own.iter().chain(general).map(|defaults| {
            let special = defaults.special.iter().find(|(name, _)| self.is_of_type(name, tags));
            (defaults.category.as_str(), special.map_or(&*defaults.usual, |(_, parts)| parts))
        })
    }

    fn is_of_type(&self, name: &str, tags: &[String]) -> bool {
        let has = |tag: &String| is_any(tag, tags);
        match self.unit_types.get(&name.to_ascii_lowercase()) {
            Some(UnitType { all, any, none }) => {
                all.iter().all(has)
                    && (any.is_empty() || any.iter().any(has))
                    && !none.iter().any(has)
            }
            None => is_any(name, tags),
        }
    }
}
