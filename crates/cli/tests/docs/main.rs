//! What the repository says and shows is what the program does. `BLESS=1 cargo test` rewrites what is stale.

mod commands;
mod examples;

use std::path::{Path, PathBuf};
use std::process::Output;

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn blessing() -> bool {
    std::env::var_os("BLESS").is_some()
}

fn lancesim(folder: &Path, arguments: &[String]) -> Output {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_lancesim"));
    command.current_dir(folder).args(arguments).env("NO_COLOR", "1").output().unwrap()
}
