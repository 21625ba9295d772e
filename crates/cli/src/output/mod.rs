//! Every file that lancesim writes goes through [`Folder`], which loses none of the user's.

mod folder;
mod origin;
mod results;

pub(crate) use folder::Folder;
pub(crate) use results::{check_results, publish, read_results, read_stored, results_file};

pub(crate) const RESULTS: &str = "run.json";
pub(crate) const CHECKPOINT: &str = "checkpoint.json";

/// Whether the user's files may be replaced.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub(crate) struct Overwrite {
    /// Replace files that lancesim did not write or that were edited since, but never an input
    #[arg(long = "overwrite", id = "overwrite")]
    pub(crate) is_allowed: bool,
}
