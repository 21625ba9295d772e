//! Where results go without `--out`.

use std::path::PathBuf;

use lancesim_input::Digest;
use lancesim_study::Results;

use super::arguments::Arguments;

/// Keeps whole paths well within the 260 characters that Windows allows.
const LONGEST_NAME: usize = 60;

/// `results/<scenario>/<command>-<hash>`, so that no run replaces a different one.
pub(super) fn default_folder(results: &Results, arguments: &Arguments) -> PathBuf {
    let duels: Vec<_> = results.scenarios.iter().map(|setup| setup.duels).collect();
    let inputs = serde_json::json!([results.identity(), duels, arguments.stopping()]);
    let hash = Digest::of([inputs.to_string()]).to_string();
    let mut scenario = legal_name(results.scenarios.first().map_or("", |setup| &setup.name));
    if results.scenarios.len() > 1 {
        scenario += &format!("-and-{}-more", results.scenarios.len() - 1);
    }
    let mut run = format!("{}-{}", results.command, &hash[..10]);
    if let Some(shard) = results.shard {
        run += &format!("-shard-{}-of-{}", shard.index, shard.count);
    }
    ["results", &scenario, &run].iter().collect()
}

/// A folder's name, made from any text, that Windows accepts too.
fn legal_name(text: &str) -> String {
    let words: Vec<_> = text
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
        .collect();
    let name: String = words.join("-").chars().take(LONGEST_NAME).collect();
    let upper = name.to_uppercase();
    let is_port = (upper.starts_with("COM") || upper.starts_with("LPT"))
        && upper.chars().count() == 4
        && upper.ends_with(char::is_numeric);
    match upper.as_str() {
        "" => "scenario".to_owned(),
        device if is_port || ["CON", "PRN", "AUX", "NUL"].contains(&device) => name + "_",
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_becomes_one_that_windows_accepts() {
        for (text, name) in [
            ("lights-vs-heavies", "lights-vs-heavies"),
            ("What if: 3 v 2?", "What-if-3-v-2"),
            ("../../up", "up"),
            ("Légers 軽量.", "Légers-軽量"),
            ("con", "con_"),
            ("LPT1", "LPT1_"),
            ("<>", "scenario"),
        ] {
            assert_eq!(legal_name(text), name);
        }
    }
}
