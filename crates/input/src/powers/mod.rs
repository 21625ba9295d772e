//! Powers files: pilot abilities and activatable gear, as `docs/powers.md` describes them.

mod attrib;
mod definition;
mod equip;
mod expression;
mod include;
mod inert;
mod keys;
mod lines;
mod names;
mod numbers;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lancesim_rules::power::{Power, Powers};

use self::include::Reader;
pub use self::keys::PowerKey;
use self::lines::Line;
use self::names::{Names, Pet};
use crate::words::counted;
use crate::{Diagnostic, Result, Source, Warnings, suggest};

/// The definitions that every scenario can use.
const BUILT_IN: &str = include_str!("built_in.powers");

const MOST_POWERS: usize = 2_000;
/// Powers that one use can chain through.
const LONGEST_CHAIN: usize = 32;

/// The built-in powers and those of some files. Clones share the definitions.
#[derive(Clone, Debug)]
pub struct Library {
    powers: Arc<Powers>,
    pets: Arc<[Pet]>,
    /// The `Power` line of each.
    definitions: Arc<[Line]>,
    sources: Arc<[Source]>,
}

impl Library {
    /// A file's definition replaces a built-in one of the same name.
    pub fn load(files: &[PathBuf], warnings: &mut Warnings) -> Result<Self> {
        let mut reader = Reader::default();
        let mut lines = Vec::new();
        for file in files {
            lines.extend(reader.file(file)?);
        }
        Self::build(&lines, reader.sources, warnings)
    }

    /// As [`Library::load`] for one file's text. It reads no file, so it cannot include one.
    pub fn from_text(text: &str, warnings: &mut Warnings) -> Result<Self> {
        let source = Source::from_text("text.powers", text);
        Self::build(&Reader::default().text(&source)?, vec![source], warnings)
    }

    fn build(own: &[Line], sources: Vec<Source>, warnings: &mut Warnings) -> Result<Self> {
        let built_in = lines::parse(&Source::from_text("built_in.powers", BUILT_IN))?;
        let definitions = merge(&built_in, own)?;
        let mut names = Names::of(&definitions)?;
        let all = definitions.iter().map(|line| definition::read(line, &mut names));
        let all = all.collect::<Result<Vec<_>>>()?;
        refuse_endless_chains(&all, &definitions)?;
        warnings.extend(names.take_warnings());
        Ok(Self {
            powers: Arc::new(Powers { all, modes: names.modes.0, pets: Vec::new() }),
            pets: names.pets.into(),
            definitions: definitions.into_iter().cloned().collect(),
            sources: sources.into(),
        })
    }

    /// The files read, included ones too.
    pub(crate) fn sources(&self) -> &[Source] {
        &self.sources
    }

    pub fn powers(&self) -> &[Power] {
        &self.powers.all
    }

    /// The index of a power, by its full name or the last part of it, in any case.
    pub fn find(&self, name: &str) -> Result<usize> {
        let all = self.powers();
        let fits = |&index: &usize| {
            [&all[index].name, all[index].short_name()]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(name))
        };
        match (0..all.len()).filter(fits).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            [] => {
                let error = Diagnostic::error(format!("there is no power called `{name}`"));
                let help = suggest::did_you_mean(name, all.iter().map(|power| &power.name));
                Err(error.help(help.unwrap_or_else(|| {
                    "see `lancesim list powers`, or name its file in `powers` under `[rules]`"
                        .into()
                })))
            }
            ref several => {
                let names = suggest::either(several.iter().map(|&index| &all[index].name));
                let error = Diagnostic::error(format!("more than one power is called `{name}`"));
                Err(error.help(format!("write {names}")))
            }
        }
    }

    /// The `DisplayShortHelp` of the power with this index.
    pub fn description(&self, index: usize) -> &str {
        let mut lines = self.definitions[index].block.iter().flatten();
        let help = lines.find(|line| line.key.is("DisplayShortHelp"));
        help.and_then(|line| line.values.first()).map_or("", |word| word.text())
    }

    /// The definition of the power with this index, as a file would hold it.
    pub fn definition(&self, index: usize) -> String {
        let mut text = String::new();
        self.definitions[index].write(0, &mut text);
        text
    }
}

/// Checks a powers file, and says what it holds.
pub fn check(path: &Path, warnings: &mut Warnings) -> Result<String> {
    let mut reader = Reader::default();
    let lines = reader.file(path)?;
    Library::build(&lines, reader.sources, warnings)?;
    if lines.is_empty() {
        warnings.push(Diagnostic::warning("this file defines no power").in_file(path));
    }
    Ok(counted(lines.len(), "power"))
}

fn merge<'a>(built_in: &'a [Line], own: &'a [Line]) -> Result<Vec<&'a Line>> {
    let mut merged: Vec<&Line> = Vec::new();
    let mut places: HashMap<String, (usize, bool)> = HashMap::new();
    for (count, line) in built_in.iter().chain(own).enumerate() {
        let name = definition::name(line)?;
        let is_own = count >= built_in.len();
        let place = places.entry(name.text().to_ascii_lowercase()).or_insert((merged.len(), false));
        if std::mem::replace(&mut place.1, is_own) {
            let first = merged[place.0].key.location();
            return Err(name.error("is defined twice").help(format!("the first is at {first}")));
        }
        match merged.get_mut(place.0) {
            Some(replaced) => *replaced = line,
            None => merged.push(line),
        }
        if merged.len() > MOST_POWERS {
            return Err(name.error(format!("is over the limit of {MOST_POWERS} powers")));
        }
    }
    Ok(merged)
}

fn refuse_endless_chains(all: &[Power], definitions: &[&Line]) -> Result<()> {
    let onward = |start: usize| {
        std::iter::successors(all[start].chain, |&next| all[next].chain).take(LONGEST_CHAIN + 1)
    };
    let cycle = (0..all.len()).find(|&start| onward(start).any(|next| next == start));
    let too_long = || (0..all.len()).find(|&start| onward(start).count() > LONGEST_CHAIN);
    let Some(start) = cycle.or_else(too_long) else { return Ok(()) };
    let mut lines = definitions[start].block.iter().flatten();
    let link = lines.find_map(|line| line.values.first().filter(|_| line.key.is("ChainIntoPower")));
    Err(link.expect("a chain has a line").error(match cycle {
        Some(_) => format!("chains back into `{}`, a cycle that would never end", all[start].name),
        None => format!("starts a chain of over {LONGEST_CHAIN} powers"),
    }))
}
