//! `lancesim init`.

use std::path::{MAIN_SEPARATOR, PathBuf};

use clap::ValueHint;
use lancesim_input::starter;
use lancesim_report::{File, command_line};

use crate::console::Console;
use crate::failure::{Failure, Result};
use crate::output::{Folder, Overwrite};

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
    /// Write a scenario for the whole pack in this installation or Mods folder
    #[arg(long, value_name = "GAME_DIR", value_hint = ValueHint::DirPath)]
    from: Option<PathBuf>,
    /// Also write scenario.schema.json, with which an editor completes and checks scenarios
    #[arg(long)]
    schema: bool,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Args {
    pub(crate) fn execute(self, console: &Console) -> Result {
        let shown = |name| {
            let path = self.folder.join(name);
            let path = path.strip_prefix(".").unwrap_or(&path).display().to_string();
            path.replace(MAIN_SEPARATOR, "/")
        };
        let mut text = match &self.from {
            Some(game) => starter::for_game(game, &self.folder)?,
            None => starter::STARTER.to_owned(),
        };
        let folder = Folder::claim(console, &self.folder, self.overwrite, [])?;
        let only_schema = self.schema && self.from.is_none() && self.folder.join(SCENARIO).exists();
        if !only_schema {
            folder.check([SCENARIO])?;
        }
        if self.schema {
            folder.check_and_write(&[File::new(SCHEMA, lancesim_input::schema())])?;
            let directive = format!("#:schema ./{SCHEMA}");
            if only_schema {
                return console.print(format_args!(
                    "Wrote {}. To use it, begin a scenario with:\n  {directive}\n",
                    shown(SCHEMA)
                ));
            }
            text = format!("{directive}\n{text}");
        }
        // The starter is the user's from now on, edited or not.
        folder.write_unrecorded(SCENARIO, text.as_bytes()).map_err(Failure::Failed)?;
        let path = shown(SCENARIO);
        let command = command_line("run", std::slice::from_ref(&path));
        console.print(format_args!("Wrote {path}. To play it:\n  {command}\n"))
    }
}
