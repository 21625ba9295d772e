//! The scenario that `lancesim init` writes.

use std::path::{Path, PathBuf};

use lancesim_rules::Ruleset;

use crate::{Changes, Diagnostic, Result, Scenario, data};

/// A commented scenario that runs as it is.
pub const STARTER: &str = include_str!("scenario.toml");

/// The starter for an installation: its folders, its rules, and a population.
///
/// The scenario is to be saved in `folder`, which need not exist yet.
pub fn for_game(game: &Path, folder: &Path) -> Result<String> {
    let data = data::find_folders(game)?;
    let paths = data.iter().map(|found| quoted(&seen_from(folder, found)?));
    let line = format!("data = [{}]", paths.collect::<Result<Vec<_>>>()?.join(", "));
    let options = Changes { ruleset: Some(Ruleset::Shipped), data, ..Changes::default() };
    Scenario::from_text("[population]", &options)
        .map_err(|error| error.help("`lancesim check` on the folder says what loads"))?;
    Ok(include_str!("population.toml").replace("data = []", &line))
}

/// Relative if it lies within the scenario's folder, so that the two can move together.
fn seen_from(folder: &Path, path: &Path) -> Result<PathBuf> {
    let absolute = |path: &Path| {
        std::path::absolute(path).map_err(|cause| {
            Diagnostic::error(format!("cannot tell where this is: {cause}")).in_file(path)
        })
    };
    let (folder, path) = (absolute(folder)?, absolute(path)?);
    Ok(path.strip_prefix(&folder).map_or(path.clone(), |within| Path::new(".").join(within)))
}

fn quoted(path: &Path) -> Result<String> {
    let text = path.to_str().ok_or_else(|| {
        Diagnostic::error("a scenario cannot hold this path, which is not Unicode")
            .in_file(path)
            .help("rename the folder")
    })?;
    Ok(toml::Value::from(text).to_string())
}
