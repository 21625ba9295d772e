//! The powers, modes, groups and pets that definitions refer to by name.

use std::collections::HashMap;

use lancesim_rules::power::{Flag, MOST_FLAGS};

use super::lines::{Line, Word};
use crate::{Diagnostic, Result};

/// A unit that a power spawns.
#[derive(Clone, Debug)]
pub(super) struct Pet {
    pub(super) unit: Word,
    pub(super) powers: Vec<usize>,
}

/// Names that each stand for one bit.
#[derive(Default)]
pub(super) struct FlagNames(pub(super) Vec<String>);

impl FlagNames {
    pub(super) fn find(&self, word: &Word) -> Option<Flag> {
        self.0.iter().position(|name| word.is(name)).map(|index| Flag(index as u8))
    }

    pub(super) fn add(&mut self, word: &Word) -> Result<Flag> {
        if let Some(known) = self.find(word) {
            return Ok(known);
        }
        if !is_name(word.text()) {
            return Err(word.error("is not a name").help("use letters, digits and `_`"));
        }
        if self.0.len() == MOST_FLAGS {
            return Err(word.error(format!("is over the limit of {MOST_FLAGS} modes or groups")));
        }
        self.0.push(word.text().to_owned());
        Ok(Flag((self.0.len() - 1) as u8))
    }
}

pub(super) struct Names {
    /// By the name in lower case.
    indices: HashMap<String, usize>,
    powers: Vec<String>,
    pub(super) modes: FlagNames,
    /// The modes that some power sets.
    pub(super) modes_set: Vec<Flag>,
    pub(super) groups: FlagNames,
    pub(super) pets: Vec<Pet>,
    warnings: Vec<Diagnostic>,
}

impl Names {
    /// More would only bury the first.
    const MOST_WARNINGS: usize = 200;

    /// Learns the names first, so that a definition can refer to one further down.
    pub(super) fn of(definitions: &[&Line]) -> Result<Self> {
        let powers: Vec<_> =
            definitions.iter().map(|line| line.values[0].text().to_owned()).collect();
        let mut names = Self {
            indices: powers.iter().map(|name| name.to_ascii_lowercase()).zip(0..).collect(),
            powers,
            modes: FlagNames(vec!["kDisable_All".into(), "kDisable_Toggle".into()]),
            modes_set: Vec::new(),
            groups: FlagNames::default(),
            pets: Vec::new(),
            warnings: Vec::new(),
        };
        definitions.iter().try_for_each(|definition| names.learn_modes(definition))?;
        Ok(names)
    }

    fn learn_modes(&mut self, line: &Line) -> Result<()> {
        if line.key.is("ModesRequired") || line.key.is("ModesDisallowed") {
            line.values.iter().try_for_each(|mode| self.modes.add(mode).map(drop))?;
        }
        if let [action, mode] = &line.values[..]
            && line.key.is("Attrib")
            && action.means("kSetMode")
        {
            let mode = self.modes.add(mode)?;
            if !self.modes_set.contains(&mode) {
                self.modes_set.push(mode);
            }
        }
        line.block.iter().flatten().try_for_each(|inner| self.learn_modes(inner))
    }

    pub(super) fn find_power(&self, word: &Word) -> Option<usize> {
        self.indices.get(&word.text().to_ascii_lowercase()).copied()
    }

    pub(super) fn power(&self, word: &Word) -> Result<usize> {
        let unknown = || word.error("is not a power").suggest(word.text(), &self.powers);
        self.find_power(word).ok_or_else(unknown)
    }

    pub(super) fn warn_of_power(&mut self, word: &Word) {
        if self.warnings.len() < Self::MOST_WARNINGS {
            let warning = word.warning("is not a power, so no unit can own it");
            self.warnings.push(warning.suggest(word.text(), &self.powers));
        }
    }

    /// A mode that a power depends on. The `kDisable_` ones are commonly listed just in case.
    pub(super) fn mode(&mut self, word: &Word) -> Result<Flag> {
        let mode = self.modes.add(word)?;
        let is_stock = word.text().to_ascii_lowercase().starts_with("kdisable_");
        if !is_stock && !self.modes_set.contains(&mode) {
            let set = self.modes_set.iter().map(|mode| self.modes.0[usize::from(mode.0)].clone());
            let set: Vec<_> = set.collect();
            self.warn(|| word.warning("is a mode that no power sets").suggest(word.text(), set));
        }
        Ok(mode)
    }

    pub(super) fn warn(&mut self, warning: impl FnOnce() -> Diagnostic) {
        if self.warnings.len() < Self::MOST_WARNINGS {
            self.warnings.push(warning());
        }
    }

    pub(super) fn take_warnings(&mut self) -> Vec<Diagnostic> {
        if self.warnings.len() == Self::MOST_WARNINGS {
            let most = Self::MOST_WARNINGS;
            let message = format!("only the first {most} warnings about powers are shown");
            self.warnings.push(Diagnostic::warning(message));
        }
        std::mem::take(&mut self.warnings)
    }
}

pub(super) fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-' | '\''))
}
