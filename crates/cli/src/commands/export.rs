//! `lancesim export`.

use std::path::PathBuf;

use clap::ValueHint;
use lancesim_input::mod_json::{self, Export, ModFile};
use lancesim_input::{Override, Rulebook, Source, Warnings};
use lancesim_report::{File, Table, row};

use crate::console::Console;
use crate::failure::Result;
use crate::options::{FormatOption, RulesOptions, idle};
use crate::output::{Folder, Overwrite};

/// Write a copy of a mod.json, or of another settings file, with your changes
#[derive(Debug, clap::Args)]
#[command(
    mut_arg("mods", |arg| arg.required_unless_present("data")),
    after_help = "\
Example:
  lancesim export --mod mod.json --set SizeMatters.TonnageDivisor=20 --out tuned"
)]
pub(crate) struct Args {
    /// Where to write; each copy goes into DIR/<mod's name>
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    output: FormatOption,
    #[command(flatten)]
    rules: RulesOptions,
}

impl Args {
    pub(crate) fn execute(self, console: &Console) -> Result {
        let changes = self.rules.changes()?;
        let rules = Rulebook::load(&changes)?;
        // The rulebook has their warnings already.
        let read = |path| ModFile::read(&Source::read(path)?, &mut Warnings::default());
        let mut files =
            changes.mods.iter().map(read).collect::<lancesim_input::Result<Vec<_>>>()?;
        let given: Vec<_> = files.iter().map(ModFile::owner).collect();
        files.extend(rules.mod_files.iter().filter(|file| !given.contains(&file.owner())).cloned());
        let overrides: Vec<_> = changes.set.iter().map(Override::key).collect();
        let mut export = mod_json::export(&files, &rules.settings, &overrides)?;
        export.files.retain(|file| file.is_named || given.contains(&file.owner));
        let uses_data = export.files.iter().any(|file| !given.contains(&file.owner));
        let data = (!changes.data.is_empty() && !uses_data)
            .then(|| idle("--data", "none of its mods' files holds a key of --set"));
        console.warn(rules.warnings.iter().chain(export.warnings.iter()).chain(&data))?;

        let inputs = rules.inputs.into_iter().flat_map(|input| input.paths);
        let copies = copies(&export);
        Folder::claim(console, &self.out, self.overwrite, inputs)?.check_and_write(&copies)?;
        let mut table = Table::new(["key", "from", "to"]);
        for change in export.files.iter().flat_map(|file| &file.changes) {
            table.push(row![change.key.name(), change.from.to_string(), change.to.to_string()]);
        }
        console.print(table.render(self.output.format))?;
        let ruleset = rules.settings.ruleset;
        for path in copies.iter().map(|copy| self.out.join(&copy.name)) {
            console
                .status(format!("Wrote {}, checked under the {ruleset} ruleset", path.display()));
        }
        Ok(())
    }
}

pub(super) fn copies(export: &Export) -> Vec<File> {
    let files = export.files.iter();
    files.map(|file| File::new(file.path.clone(), file.text.clone())).collect()
}
