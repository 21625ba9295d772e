//! Why a command did not finish, and the exit status that says so.

use std::fmt::Display;
use std::process::ExitCode;

use lancesim_input::Diagnostic;

pub(crate) type Result<T = (), E = Failure> = std::result::Result<T, E>;

/// The exit status after Ctrl-C.
pub(crate) const INTERRUPTED: u8 = 130;

#[derive(Debug)]
pub(crate) enum Failure {
    /// The user can put it right by changing a file or an option.
    BadInput(String),
    /// The input was sound, but the work could not be done.
    Failed(String),
    /// The results, which have been printed, say which goal of `tune` or which limit of `review` it was.
    GoalMissed,
    /// By Ctrl-C. What was kept has been said already.
    Interrupted,
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::BadInput(diagnostic.styled())
    }
}

impl Failure {
    pub(crate) fn bad_input(message: impl Display) -> Self {
        Self::BadInput(message.to_string())
    }

    pub(crate) fn failed(message: impl Display) -> Self {
        Self::Failed(message.to_string())
    }

    pub(crate) fn exit_code(&self) -> ExitCode {
        ExitCode::from(match self {
            Self::Failed(_) => 1,
            Self::BadInput(_) => 2,
            Self::GoalMissed => 3,
            Self::Interrupted => INTERRUPTED,
        })
    }
}
