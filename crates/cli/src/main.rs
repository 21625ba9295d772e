//! The `lancesim` program: arguments, progress and exit status.

mod commands;
mod console;
mod failure;
mod globs;
mod options;
mod output;
mod session;
mod typed;
mod welcome;

use std::process::ExitCode;

use clap::Parser;

use commands::Command;
use console::Console;

/// A pack's compiled units are built on one thread and dropped on another. The system's allocator
/// keeps such memory for the first thread, so that a study's would grow with the cores.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A Monte Carlo balance simulator for BattleTech under CBT Behaviors Enhanced and Size Matters
#[derive(Debug, Parser)]
#[command(
    name = "lancesim",
    bin_name = "lancesim",
    version,
    after_help = "\
Example:
  lancesim survey --data \"C:/Games/BATTLETECH\"
  lancesim init
  lancesim run scenario.toml

Exit status: 0 done, 1 the run failed, 2 bad input or usage, 3 a goal or a limit was missed, 130 interrupted"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    console: Console,
}

fn main() -> ExitCode {
    let Cli { command, console } = Cli::parse_from(typed::words());
    match command.map_or_else(|| welcome::greet(&console), |command| command.execute(&console)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            console.fail(&failure);
            failure.exit_code()
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_command_has_an_example_in_its_help() {
        Cli::command().debug_assert();
        for command in Cli::command().get_subcommands() {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let example = format!("lancesim {}", command.get_name());
            assert!(help.contains(&example), "no `{example}` in its help");
        }
    }
}
