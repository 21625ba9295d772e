//! Options that several commands share.

mod count;
mod play;
mod rules;

pub(crate) use count::parse_count;
pub(crate) use play::PlayOptions;
pub(crate) use rules::RulesOptions;

#[derive(Debug, clap::Args)]
pub(crate) struct FormatOption {
    /// What goes to standard output
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub(crate) format: Format,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    #[default]
    Table,
    Csv,
    Json,
}
