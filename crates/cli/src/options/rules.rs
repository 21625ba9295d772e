//! Options that choose the rules, over what a scenario says.

use std::path::PathBuf;

use clap::ValueHint;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use lancesim_rules::{Named, Ruleset};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Rules")]
pub(crate) struct RulesOptions {
    /// Follow the mods' manuals or their code [default: shipped with a mod.json, else documented]
    #[arg(long, value_parser = ruleset_parser(), ignore_case = true)]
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

fn ruleset_parser() -> impl TypedValueParser<Value = Ruleset> {
    PossibleValuesParser::new(Ruleset::ALL.iter().map(|ruleset| ruleset.name()))
        .try_map(|name| Ruleset::named(&name).ok_or("no such ruleset"))
}
