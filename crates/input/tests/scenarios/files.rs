//! Scenarios as people save them, and the files that are kept with the code.

use crate::*;

fn open(path: PathBuf) -> Result<Scenario, Diagnostic> {
    Ok(Scenario::load(&[path], &Changes::default(), &[])?.remove(0))
}

#[test]
fn every_way_of_saving_gives_the_same_matchup_and_digest() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("Mes scénarios [new]");
    let text = FORMAT_1.replace("Lights", "Légers 軽");
    let crlf = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let saved: [Vec<u8>; 3] = [
        crlf.clone().into(),
        crlf.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        crlf.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let clean = load(&text);
    assert_eq!(clean.baseline().matchup.lances[0].name, "Légers 軽");
    for bytes in saved {
        let scenario = open(write(&folder, "scenario.toml", bytes)).unwrap();
        assert_eq!(scenario.baseline().matchup, clean.baseline().matchup);
        assert_eq!(scenario.baseline().digest(), clean.baseline().digest());
    }
}

#[test]
fn a_file_in_a_windows_code_page_is_refused_at_the_first_letter_that_is_not_utf_8() {
    let folder = tempfile::tempdir().unwrap();
    let error =
        open(write(folder.path(), "s.toml", [DUEL.as_bytes(), b"name = 'L\xe9gers'"].concat()))
            .unwrap_err();
    assert_says(&error, &["save it as UTF-8"]);
    assert_eq!(error.brief(), "s.toml:2: this file is not UTF-8 text");
}

#[test]
fn a_file_over_the_limit_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("huge.toml");
    std::fs::File::create(&path).unwrap().set_len((1 << 20) + 1).unwrap();
    assert_says(&open(path).unwrap_err(), &["over the limit of 1 MiB"]);
}

#[test]
fn every_line_that_the_starter_offers_works() {
    let starter = lancesim_input::starter::STARTER;
    let offered = |line: &str| line.starts_with("# [") || line.split(' ').nth(2) == Some("=");
    let lines = starter.lines().filter(|line| {
        !["# mods", "# data", "units = [\"FS9"].iter().any(|start| line.starts_with(start))
    });
    let all: Vec<_> = lines
        .map(|line| line.strip_prefix("# ").filter(|_| offered(line)).unwrap_or(line))
        .collect();
    let all = load(&all.join("\n"));
    assert_eq!(all.baseline().overrides.len(), 2);
    assert!(all.baseline().armoury().unit("hatchetback").is_ok());
    assert_eq!(messages(load(starter).baseline()), [""; 0]);
}

#[test]
fn the_committed_schema_is_current() {
    let committed = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/scenario.schema.json");
    let is_current = std::fs::read_to_string(committed).unwrap() == lancesim_input::schema();
    assert!(
        is_current,
        "copy in the scenario.schema.json that `lancesim init DIR --schema` writes"
    );
}
