//! Results go to standard output; progress, warnings and errors to standard error.
//!
//! Nothing else prints, since `println!` panics when its reader has gone.

use std::borrow::Borrow;
use std::fmt::Display;
use std::io::{ErrorKind, Write};

use anstream::adapter::strip_str;
use anstyle::{AnsiColor, Style};
use lancesim_input::{Diagnostic, Warnings};

use crate::failure::{Failure, Result};

const ERROR: Style = AnsiColor::BrightRed.on_default().bold();

#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Messages")]
pub(crate) struct Console {
    /// Treat warnings as errors
    #[arg(long, global = true)]
    pub(crate) strict: bool,
    /// Show no progress or timing
    #[arg(long, short, global = true)]
    pub(crate) quiet: bool,
}

impl Console {
    /// Writes to standard output, adding no newline. Colour is dropped for pipes and `NO_COLOR`.
    pub(crate) fn print(&self, text: impl Display) -> Result {
        let mut stdout = anstream::stdout().lock();
        match stdout.write_all(text.to_string().as_bytes()).and_then(|()| stdout.flush()) {
            // A reader such as `head` has all that it wants.
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(Failure::failed(format!("cannot write to standard output: {error}")))
            }
            _ => Ok(()),
        }
    }

    /// A line on standard error that `--quiet` leaves out.
    pub(crate) fn status(&self, line: impl Display) {
        if !self.quiet {
            self.note(line);
        }
    }

    /// A line on standard error.
    pub(crate) fn note(&self, line: impl Display) {
        // There is nowhere left to report that standard error has failed.
        let _ = writeln!(anstream::stderr().lock(), "{}", line.to_string().trim_end());
    }

    /// Shows warnings and notes, abridged, and under `--strict` fails for a warning. Call it before
    /// doing any work.
    pub(crate) fn warn(&self, all: impl IntoIterator<Item = impl Borrow<Diagnostic>>) -> Result {
        let warnings = Warnings::from_iter(all.into_iter().map(|it| it.borrow().clone()));
        self.warn_as(&warnings, Warnings::abridged)
    }

    pub(crate) fn warn_as(
        &self,
        warnings: &Warnings,
        word: fn(&Warnings) -> Vec<String>,
    ) -> Result {
        word(warnings).iter().for_each(|message| self.note(message));
        match warnings.count() {
            1 if self.strict => Err(Failure::bad_input("--strict makes this warning an error")),
            count @ 2.. if self.strict => {
                Err(Failure::bad_input(format!("--strict makes these {count} warnings errors")))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn fail(&self, failure: &Failure) {
        let (Failure::BadInput(message) | Failure::Failed(message)) = failure else { return };
        // A rendered diagnostic begins with its own label, which may be in colour.
        if strip_str(message).to_string().starts_with("error: ") {
            self.note(message);
        } else {
            self.note(format_args!("{ERROR}error{ERROR:#}: {message}"));
        }
    }
}
