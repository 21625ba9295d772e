//! `lancesim survey`, on the built-in units.

use crate::desk::Desk;

#[test]
fn every_unit_is_rated_unless_it_is_left_out_and_the_files_can_be_made_again() {
    let desk = Desk::plain();
    let printed = desk.run("survey --duels 1000 --except HBK-* --except unit_assault --out out");
    for words in ["Strongest mechs", "Class against class", "By biome", "named by --except"] {
        assert!(printed.contains(words), "no `{words}` in {printed}");
    }
    let header = "id,name,kind,tons,duels,rating,ci_low,ci_high,above_trend,unmodelled,";
    let units = desk.read("out/units.csv");
    assert!(units.starts_with(header) && units.contains(",LCT-1V,mech,20,"));
    assert!(units.contains(",vehicle,") && !units.contains("HBK-") && !units.contains("AS7-D"));
    assert_eq!(desk.run("report out --out again"), printed);
    assert_eq!(desk.read("again/units.csv"), units);
}

#[test]
fn a_matrix_leaves_units_out_the_same_way() {
    let desk = Desk::plain();
    desk.run("matrix duel.toml --units HBK-*,AWS-*,LCT-1V --except unit_assault --duels 2 --out m");
    let mut names = Vec::from_iter(desk.csv("m/ratings.csv").iter().map(|it| it["name"].clone()));
    names.sort();
    assert_eq!(names, ["HBK-4G", "HBK-4P", "LCT-1V"]);
}

#[test]
fn with_no_arguments_the_program_finds_the_game_and_says_what_to_type() {
    let desk = Desk::plain();
    let greeting = || {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_lancesim"));
        let home = command.env("HOME", desk.path("home")).env("USERPROFILE", desk.path("home"));
        String::from_utf8(home.assert().success().get_output().stdout.clone()).unwrap()
    };
    assert!(greeting().contains("lancesim survey --data "));
    let data = "home/GOG Games/BATTLETECH/BattleTech_Data/StreamingAssets/data";
    desk.write(&format!("{data}/weapon/Weapon_PPC_PPC_0-STOCK.json"), "{}");
    assert!(greeting().contains("BattleTech is installed in "));
}
