//! One module for each command, with its arguments, help and `execute`.

mod calc;
mod check;
mod compare;
mod completions;
mod export;
mod init;
mod list;
mod matrix;
mod merge;
mod replay;
mod report;
mod review;
mod run;
mod sensitivity;
mod show;
mod survey;
mod sweep;
mod tune;

use crate::console::Console;
use crate::failure::Result;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    Survey(survey::Args),
    Review(review::Args),
    Init(init::Args),
    Run(run::Args),
    Compare(compare::Args),
    Sweep(sweep::Args),
    Sensitivity(sensitivity::Args),
    Tune(tune::Args),
    Matrix(matrix::Args),
    Export(export::Args),
    Replay(replay::Args),
    Calc(calc::Args),
    Check(check::Args),
    List(list::Args),
    Show(show::Args),
    Merge(merge::Args),
    Report(report::Args),
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn execute(self, console: &Console) -> Result {
        match self {
            Self::Survey(args) => args.execute(console),
            Self::Review(args) => args.execute(console),
            Self::Init(args) => args.execute(console),
            Self::Run(args) => args.execute(console),
            Self::Compare(args) => args.execute(console),
            Self::Sweep(args) => args.execute(console),
            Self::Sensitivity(args) => args.execute(console),
            Self::Tune(args) => args.execute(console),
            Self::Matrix(args) => args.execute(console),
            Self::Export(args) => args.execute(console),
            Self::Replay(args) => args.execute(console),
            Self::Calc(args) => args.execute(console),
            Self::Check(args) => args.execute(console),
            Self::List(args) => args.execute(console),
            Self::Show(args) => args.execute(console),
            Self::Merge(args) => args.execute(console),
            Self::Report(args) => args.execute(console),
            Self::Completions(args) => args.execute(console),
        }
    }
}
