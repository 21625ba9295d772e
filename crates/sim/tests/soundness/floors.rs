//! Each folder of the engine uses only those below it.

use std::path::Path;

/// From the lowest.
const FOLDERS: [&str; 7] = ["compiled", "duel", "ai", "encounter", "powers", "runner", "tally"];

/// The code in a folder, without its tests.
fn source(folder: &Path) -> String {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let code = paths.filter(|path| path.file_stem().unwrap() != "tests").map(|path| {
        if path.is_dir() {
            return source(&path);
        }
        let text = std::fs::read_to_string(path).unwrap();
        text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned()
    });
    code.collect()
}

#[test]
fn no_folder_names_one_above_it() {
    let source_of =
        |folder| source(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder));
    for (floor, folder) in FOLDERS.into_iter().enumerate() {
        let code = source_of(folder);
        for above in &FOLDERS[floor + 1..] {
            assert!(!code.contains(&format!("{above}::")), "{folder} uses {above}");
        }
    }
    assert!(source_of("runner").contains("duel::"), "the search finds nothing");
    for folder in ["compiled", "duel"] {
        assert!(
            !source_of(folder).contains(" AI") && !source_of(folder).contains("Arena"),
            "{folder}"
        );
    }
}
