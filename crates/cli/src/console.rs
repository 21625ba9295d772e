//! Results go to standard output; progress, warnings and errors to standard error.
//!
//! Nothing else prints, since `println!` panics when its reader has gone.

use std::fmt::Display;
use std::io::{ErrorKind, Write};

use anstream::adapter::strip_str;
use anstyle::{AnsiColor, Style};

use crate::failure::{Failure, Result};

const ERROR: Style = AnsiColor::BrightRed.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();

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

    /// Shows every warning and note, and under `--strict` fails for a warning. Call it before
    /// doing any work.
    pub(crate) fn warn(&self, warnings: impl IntoIterator<Item = impl Display>) -> Result {
        let mut count = 0;
        for warning in warnings {
            let message = warning.to_string();
            if has_label(&message, "note") {
                self.note(message);
            } else {
                self.labelled(WARNING, "warning", &message);
                count += 1;
            }
        }
        match count {
            1 if self.strict => Err(Failure::bad_input("--strict makes this warning an error")),
            2.. if self.strict => {
                Err(Failure::bad_input(format!("--strict makes these {count} warnings errors")))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn fail(&self, failure: &Failure) {
        if let Failure::BadInput(message) | Failure::Failed(message) = failure {
            self.labelled(ERROR, "error", message);
        }
    }

    fn labelled(&self, style: Style, label: &str, message: &str) {
        if has_label(message, label) {
            self.note(message);
        } else {
            self.note(format_args!("{style}{label}{style:#}: {message}"));
        }
    }
}

/// A rendered diagnostic begins with its own label, which may be in colour.
fn has_label(message: &str, label: &str) -> bool {
    strip_str(message).to_string().starts_with(&format!("{label}: "))
}
