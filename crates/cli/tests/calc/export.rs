use std::fs;

use tempfile::TempDir;

use crate::lancesim_in;

const INPUT: &str = "Mods/CBTBehaviorsEnhanced/mod.json";
const TEXT: &str = r#"{ "Name": "CBTBehaviorsEnhanced", "Settings": {
    "Heat": { "Shutdown": { "42": 0.1, "66": 0.6, "150": -1 } } // ours
} }"#;

fn pack() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join(INPUT).parent().unwrap()).unwrap();
    fs::write(folder.path().join(INPUT), TEXT).unwrap();
    folder
}

#[test]
fn the_copy_gives_the_answers_of_the_overrides() {
    let pack = pack();
    let run = |line: String| lancesim_in(pack.path(), &line);
    let set = "--set CBTBE.Heat.Shutdown.shift=3 --set cbtbe.heat.shutdown.scale=0.5";
    assert_eq!(run(format!("export --mod {INPUT} {set} --out new")).status, Some(0));

    let copy = "new/CBTBehaviorsEnhanced/mod.json";
    let expected =
        TEXT.replace(r#""42": 0.1, "66": 0.6, "150""#, r#""45": 0.05, "69": 0.3, "153""#);
    assert_eq!(fs::read_to_string(pack.path().join(copy)).unwrap(), expected);
    let heat = |rules: String| run(format!("calc heat --mod {rules}")).stdout;
    assert_eq!(heat(copy.to_owned()), heat(format!("{INPUT} {set}")));
    assert_ne!(heat(copy.to_owned()), heat(INPUT.to_owned()));
}

#[test]
fn what_cannot_be_exported_is_named_and_stops_a_strict_export() {
    let pack = pack();
    let line = format!("export --mod {INPUT} --set weapon.PPC.heat=30 --out new --strict");
    let run = lancesim_in(pack.path(), &line);
    assert_eq!(run.status, Some(2));
    assert!(run.stderr.contains("`weapon.PPC.heat` is not exported"));
    assert!(!pack.path().join("new").exists());
}

#[test]
fn it_does_not_write_over_its_input() {
    let pack = pack();
    let run = lancesim_in(
        pack.path(),
        &format!("export --mod {INPUT} --set CBTBE.Heat.shift=3 --out Mods"),
    );
    assert_eq!(run.status, Some(2));
    assert_eq!(fs::read_to_string(pack.path().join(INPUT)).unwrap(), TEXT);
}
