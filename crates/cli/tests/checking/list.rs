use crate::*;

fn names(arguments: &[&str]) -> Vec<String> {
    let folder = Folder::with(&[("s.toml", &format!("{DUEL}[unit.oven]\nbase = 'HBK-4P'"))]);
    let csv = folder.output(&[&["list", "--format", "csv"], arguments].concat());
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    reader.records().map(|row| row.unwrap()[0].to_owned()).collect()
}

#[test]
fn a_pattern_or_a_piece_of_a_name_narrows_any_topic() {
    assert_eq!(names(&["units", "hbk-*"]), ["HBK-4G", "HBK-4P"]);
    assert_eq!(names(&["units", "oven", "--scenario", "s.toml"]), ["oven"]);
    assert_eq!(names(&["weapons", "AC20"]), ["AC20", "UAC20"]);
    assert_eq!(names(&["items", "AC20"]), ["AC20 ammo"]);
    assert_eq!(names(&["keys", "tonnagediv"]), ["SizeMatters.TonnageDivisor"]);
    assert_eq!(names(&["metrics", "shutdown_*"]), ["shutdown_rate"]);
    assert_eq!(names(&["stats", "RunMulti"]), ["CBTBE_RunMultiMod"]);
    assert_eq!(names(&["powers", "bulwark"]).len(), 1);
    assert_eq!(names(&["pilots", "--data", &fixture_mods()]), ["pilot_wader"]);
    assert_eq!(names(&["lances", "--data", &fixture_mods()]), ["lancedef_marsh"]);
}

#[test]
fn an_empty_list_says_whether_the_pattern_or_the_data_is_at_fault() {
    let folder =
        Folder::with(&[("s.toml", &format!("{DUEL}[rules]\ndata = ['{}']", fixture_mods()))]);
    assert_holds(&folder.run(&["list", "pilots"]).stderr, &["There are none."]);
    let unfit = folder.run(&["list", "pilots", "nobody", "--scenario", "s.toml"]);
    assert_holds(&unfit.stderr, &["No name fits."]);
}

#[test]
fn keys_and_quirks_show_the_values_in_force() {
    let folder = Folder::with(&[]);
    let set = [
        "--set",
        "SizeMatters.TonnageDivisor=20",
        "--set",
        "Quirks.skill_table=true",
        "--format",
        "csv",
    ];
    let list = |topic| folder.output(&[&["list", topic], &set[..]].concat());
    assert_holds(&list("keys"), &["\nSizeMatters.TonnageDivisor,20,a number,"]);
    assert_holds(
        &list("quirks"),
        &["\nQuirks.skill_table,false,true,true,", "\nQuirks.shutdown_falls,false,false,false,"],
    );
}
