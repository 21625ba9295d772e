//! Options that choose the rules, over what a scenario says.

use std::path::PathBuf;

use clap::ValueHint;
use lancesim_input::{Changes, Override};
use lancesim_rules::Ruleset;

use super::by_name;
use crate::failure::Result;
use crate::globs;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Rules")]
pub(crate) struct RulesOptions {
    /// Follow the mods' manuals or their code [default: shipped with a mod.json, else documented]
    #[arg(long, value_parser = by_name::<Ruleset>(), ignore_case = true)]
    pub(crate) ruleset: Option<Ruleset>,
    /// Read the settings of this mod.json; repeat for each mod
    #[arg(long = "mod", value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(crate) mods: Vec<PathBuf>,
    /// Read units from this game or Mods folder; later folders patch earlier ones
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub(crate) data: Vec<PathBuf>,
    /// Change one setting; `lancesim list keys` names them
    #[arg(long, value_name = "KEY=VALUE")]
    pub(crate) set: Vec<String>,
}

impl RulesOptions {
    /// The names of the options that were given.
    pub(crate) fn given(&self) -> impl Iterator<Item = &'static str> + use<> {
        let options = [
            ("--ruleset", self.ruleset.is_some()),
            ("--mod", !self.mods.is_empty()),
            ("--data", !self.data.is_empty()),
            ("--set", !self.set.is_empty()),
        ];
        options.into_iter().filter_map(|(name, is_given)| is_given.then_some(name))
    }

    pub(crate) fn changes(&self) -> Result<Changes> {
        let set = self.set.iter().map(|text| Override::parse(text, "--set"));
        let (mods, data) = (globs::expand(&self.mods)?, globs::expand(&self.data)?);
        let mut changes = Changes::setting(set.collect::<lancesim_input::Result<Vec<_>>>()?);
        changes.ruleset = self.ruleset;
        Ok(Changes { mods, data, ..changes })
    }
}
