//! Options that several commands share.

mod count;
mod play;
mod rules;
mod study;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use lancesim_input::Diagnostic;
use lancesim_rules::Named;

pub(crate) use count::parse_count;
pub(crate) use lancesim_report::Format;
pub(crate) use play::{PlayOptions, hidden};
pub(crate) use rules::RulesOptions;
pub(crate) use study::{ExceptOption, FixedAiOption, PrecisionOption};

#[derive(Debug, clap::Args)]
pub(crate) struct FormatOption {
    /// What goes to standard output
    #[arg(long, value_parser = by_name::<Format>(), default_value = "table", ignore_case = true)]
    pub(crate) format: Format,
}

/// The warning for an option that was given where it does nothing.
pub(crate) fn idle(option: &str, why: &str) -> Diagnostic {
    Diagnostic::warning(format!("{option} changes nothing here")).help(why)
}

/// Reads an enum by its names, which help and completions then list.
pub(crate) fn by_name<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::ALL.iter().map(|value| value.name()))
        .try_map(|name| T::named(&name).ok_or("no such name"))
}
