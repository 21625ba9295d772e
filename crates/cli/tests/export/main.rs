//! `export` never writes to a file that it reads.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;

fn size_matters(divisor: u32) -> String {
    format!(r#"{{ "Name": "SizeMatters", "Settings": {{ "TonnageDivisor": {divisor} }} }}"#)
}

#[test]
fn a_file_that_a_value_is_taken_from_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let theirs = folder.path().join("theirs/SizeMatters/mod.json");
    fs::create_dir_all(theirs.parent().unwrap()).unwrap();
    fs::write(&theirs, size_matters(20)).unwrap();
    fs::write(folder.path().join("mod.json"), size_matters(15)).unwrap();
    let export_to = |out: &str| {
        let set = "SizeMatters.TonnageDivisor=@theirs/SizeMatters/mod.json";
        let arguments = [
            "export",
            "--mod",
            "mod.json",
            "--set",
            set,
            "--set",
            "SizeMatters.ModifierCap=3",
            "--out",
            out,
        ];
        cargo_bin_cmd!("lancesim").current_dir(&folder).args(arguments).assert()
    };

    export_to("theirs").code(2);
    assert_eq!(fs::read_to_string(&theirs).unwrap(), size_matters(20));

    export_to("new").success();
    let copy = fs::read_to_string(folder.path().join("new/SizeMatters/mod.json")).unwrap();
    assert!(copy.contains(r#""TonnageDivisor": 20"#), "{copy}");
}
