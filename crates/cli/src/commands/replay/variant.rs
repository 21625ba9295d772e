//! Which variant of a scenario to replay.

use std::path::PathBuf;

use clap::ValueHint;
use lancesim_input::{Changes, Diagnostic, Override, Scenario, suggest};
use lancesim_study::BASELINE;

use crate::failure::Result;
use crate::session::portable;
use crate::{globs, typed};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Variant")]
pub(super) struct VariantOptions {
    /// Play this [[variant]] of the scenario [default: baseline]
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, conflicts_with_all = ["vs", "vs_mod", "vs_data"])]
    variant: Option<String>,
    /// Play a study's variant with this setting; all --vs options make one variant
    #[arg(long, value_name = "KEY=VALUE")]
    vs: Vec<String>,
    /// Play a study's variant with this mod.json
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    vs_mod: Vec<PathBuf>,
    /// Play a study's variant with this data folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    vs_data: Vec<PathBuf>,
    /// The AI plans with the baseline's rules, as in a study with --fixed-ai
    #[arg(long)]
    pub(super) fixed_ai: bool,
}

impl VariantOptions {
    /// What the `--vs` options change, if there are any.
    pub(super) fn changes(&self) -> Result<Option<Changes>> {
        let set = self.vs.iter().map(|text| Override::parse(text, "--vs"));
        let set = set.collect::<lancesim_input::Result<_>>()?;
        let (mods, data) = (globs::expand(&self.vs_mod)?, globs::expand(&self.vs_data)?);
        let changes = Changes { mods, data, set, ..Changes::default() };
        Ok((!self.typed_name().is_empty()).then_some(changes))
    }

    fn typed_name(&self) -> String {
        let paths = self.vs_mod.iter().chain(&self.vs_data).map(|path| portable(path));
        paths.chain(self.vs.iter().cloned()).collect::<Vec<_>>().join(", ")
    }

    /// The variant's name, and what it changes unless it is the baseline.
    pub(super) fn choose(
        &self,
        scenario: &Scenario,
        typed: Option<Changes>,
    ) -> Result<(String, Option<Changes>)> {
        if typed.is_some() {
            return Ok((self.typed_name(), typed));
        }
        let wanted = self.variant.as_deref().unwrap_or(BASELINE);
        let variants = scenario.variants();
        // The command line has been cleaned, and the scenario's names have not.
        let is_wanted = |name: &str| name.to_lowercase() == wanted.to_lowercase();
        let exact = variants.iter().find(|variant| is_wanted(&variant.name));
        if let Some(variant) =
            exact.or(variants.iter().find(|it| is_wanted(&typed::cleaned(&it.name))))
        {
            return Ok((variant.name.clone(), Some(variant.changes.clone())));
        }
        if wanted.eq_ignore_ascii_case(BASELINE) {
            return Ok((BASELINE.to_owned(), None));
        }
        let help = if wanted.contains('=') {
            format!("to replay what `compare --vs` played, give --vs {wanted}")
        } else {
            format!(
                "choose {}",
                suggest::either(
                    [BASELINE]
                        .into_iter()
                        .chain(variants.iter().map(|variant| variant.name.as_str()))
                )
            )
        };
        Err(Diagnostic::error(format!("{} has no variant `{wanted}`", scenario.path().display()))
            .help(help)
            .into())
    }
}
