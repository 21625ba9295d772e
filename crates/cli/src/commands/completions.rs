//! `lancesim completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::Cli;
use crate::console::Console;
use crate::failure::Result;

/// Print a completion script for a shell
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  lancesim completions bash > ~/.local/share/bash-completion/completions/lancesim
  lancesim completions powershell | Out-String | Invoke-Expression")]
pub(crate) struct Args {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Args {
    pub(crate) fn execute(self, console: &Console) -> Result {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "lancesim", &mut script);
        console.print(String::from_utf8_lossy(&script))
    }
}
