//! `lancesim init`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::ValueHint;
use lancesim_input::starter;

use crate::console::Console;
use crate::failure::{Failure, Result};

const SCENARIO: &str = "scenario.toml";
const SCHEMA: &str = "scenario.schema.json";

/// Write scenario.toml, a commented starter that runs
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  lancesim init\n  lancesim init study --from \"C:/Games/BATTLETECH\""
)]
pub(crate) struct Args {
    /// The folder to write in, which is made if need be
    #[arg(value_name = "DIR", default_value = ".", value_hint = ValueHint::DirPath)]
    folder: PathBuf,
    /// Use the units and settings of this installation or Mods folder
    #[arg(long, value_name = "GAME_DIR", value_hint = ValueHint::DirPath)]
    from: Option<PathBuf>,
    /// Also write scenario.schema.json, with which an editor completes and checks scenarios
    #[arg(long)]
    schema: bool,
}

impl Args {
    pub(crate) fn execute(self, console: &Console) -> Result {
        let within = |name| {
            let path = self.folder.join(name);
            path.strip_prefix(".").map_or(path.clone(), Path::to_owned)
        };
        let path = within(SCENARIO);
        let is_taken = path.symlink_metadata().is_ok();
        let only_schema = self.schema && self.from.is_none();
        if is_taken && !only_schema {
            let path = path.display();
            return Err(Failure::bad_input(format!(
                "{path} is there already; rename it, or name another folder"
            )));
        }
        let mut text = match &self.from {
            Some(game) => starter::for_game(game, &self.folder)?,
            None => starter::STARTER.to_owned(),
        };
        if self.schema {
            self.write(&within(SCHEMA), &lancesim_input::schema())?;
            let directive = format!("#:schema ./{SCHEMA}");
            if is_taken {
                let schema = within(SCHEMA);
                return console.print(format_args!(
                    "Wrote {}. To use it, begin a scenario with:\n  {directive}\n",
                    schema.display()
                ));
            }
            text = format!("{directive}\n{text}");
        }
        self.write(&path, &text)?;
        let path = path.display().to_string();
        let quote = if path.contains(' ') { "\"" } else { "" };
        console
            .print(format_args!("Wrote {path}. To play it:\n  lancesim run {quote}{path}{quote}\n"))
    }

    /// Whole or not at all.
    fn write(&self, path: &Path, text: &str) -> Result {
        let create = |path: &Path| std::fs::File::create_new(path);
        let written = std::fs::create_dir_all(&self.folder).and_then(|()| {
            let mut file = tempfile::Builder::new().make_in(&self.folder, create)?;
            file.write_all(text.as_bytes())?;
            Ok(file.persist(path)?)
        });
        written
            .map(drop)
            .map_err(|cause| Failure::failed(format!("cannot write {}: {cause}", path.display())))
    }
}
