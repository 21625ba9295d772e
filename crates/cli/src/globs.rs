//! Expands patterns in file arguments, which Windows shells leave to the program.

use std::path::{Path, PathBuf};

use crate::failure::{Failure, Result};

/// The paths in the order given, each pattern replaced by its matches in alphabetical order.
pub(crate) fn expand(arguments: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for argument in arguments {
        match pattern(argument) {
            Some(pattern) => paths.extend(matches(pattern)?),
            None => paths.push(argument.clone()),
        }
    }
    Ok(paths)
}

/// A path that exists is meant as it stands, even in a folder called `[WIP] Mods`.
fn pattern(argument: &Path) -> Option<&str> {
    argument.to_str().filter(|text| text.contains(['*', '?']) && !argument.exists())
}

fn matches(pattern: &str) -> Result<Vec<PathBuf>> {
    // Brackets are common in folder names and are not wildcards on Windows.
    let literal_brackets: String = pattern
        .chars()
        .map(|c| if matches!(c, '[' | ']') { format!("[{c}]") } else { c.to_string() })
        .collect();
    let options = glob::MatchOptions {
        case_sensitive: !cfg!(windows),
        require_literal_leading_dot: true,
        ..glob::MatchOptions::new()
    };
    let found = glob::glob_with(&literal_brackets, options)
        .map_err(|error| Failure::bad_input(format!("`{pattern}` is no pattern: {}", error.msg)))?;
    let paths = found.collect::<Result<Vec<_>, _>>().map_err(Failure::bad_input)?;
    if paths.is_empty() {
        return Err(Failure::bad_input(format!("no file matches `{pattern}`")));
    }
    Ok(paths)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_gives_its_matches_in_order_even_under_brackets() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("[WIP] pack");
        std::fs::create_dir(&folder).unwrap();
        for name in ["b.toml", "a.toml", "c.json"] {
            std::fs::write(folder.join(name), "").unwrap();
        }
        let found = expand(&[folder.join("*.toml")]).unwrap();
        assert_eq!(found, [folder.join("a.toml"), folder.join("b.toml")]);
        assert!(matches!(expand(&[folder.join("*.csv")]), Err(Failure::BadInput(_))));
    }
}
