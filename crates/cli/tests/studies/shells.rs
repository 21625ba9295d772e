//! Options as people and their shells really type them.

use assert_cmd::cargo::cargo_bin_cmd;

use crate::{FIGHT, Folder};

#[test]
fn a_separator_within_a_number_is_named() {
    let folder = Folder::new();
    let said = folder.run("sweep fight.toml --vary field.distance=200,1,000", 2);
    assert!(said.contains("`1,000` looks like a thousands separator"), "{said}");
    let said = folder.run("sweep oven.toml --vary CBTBE.Heat.Shutdown.scale=0,75,1,25 --strict", 2);
    assert!(said.contains("decimal commas"), "{said}");
}

#[test]
fn kept_quotes_and_a_unicode_minus_give_the_files_of_the_clean_command() {
    let folder = Folder::new();
    folder.write("my oven.toml", crate::OVEN);
    for (clean, typed) in [
        (
            "tune oven.toml --vary CBTBE.Heat.shift=-4..-2 --goal *.shutdowns=0..2x",
            "tune 'oven.toml' --vary “CBTBE.Heat.shift=−4..−2” --goal '*.shutdowns=0..2x'",
        ),
        (
            "compare oven.toml --set CBTBE.Heat.shift=-4 --vs CBTBE.Heat.shift=-9 --precision *.shutdowns=0.5",
            "compare oven.toml --set='CBTBE.Heat.shift=–4' --vs ‘CBTBE.Heat.shift=−9’ --precision '*.shutdowns=0.5'",
        ),
        ("matrix fight.toml --units HBK-*", "matrix fight.toml --units 'HBK-*'"),
    ] {
        folder.run(&format!("{clean} --duels 50 --out clean"), 0);
        folder.run(&format!("{typed} --duels 50 --out typed"), 0);
        assert_eq!(folder.read("typed/run.json"), folder.read("clean/run.json"), "{typed}");
    }
    assert_eq!(folder.run("calc fall --malus −2", 0), folder.run("calc fall --malus -2", 0));
    folder.run("run 'my oven.toml' --duels 1", 0);
    folder.run("sweep oven.toml --vary CBTBE.Heat.shift='1,2' --duels 1", 0);
}

#[test]
fn a_printed_command_runs_whatever_the_names_begin_with() {
    let folder = Folder::new();
    let variant =
        |name| format!("[[variant]]\nname = '{name}'\nset = {{ 'field.distance' = 90 }}\n");
    let scenario = FIGHT.replace("'A'", "'-A'") + &variant("-10 heat") + &variant("−5 heat");
    folder.write("-fight.toml", &scenario);
    folder.run("compare ./-fight.toml --precision=-A.score=0.5 --duels 20 --out out", 0);
    let page = folder.read("out/report.html").replace("&quot;", "\"");
    let commands =
        page.split("<code>lancesim ").skip(1).map(|rest| rest.split_once("</code>").unwrap().0);
    let mut said = String::new();
    for command in commands {
        let mut program = cargo_bin_cmd!("lancesim");
        let ran =
            program.current_dir(&folder.0).args(shlex::split(command).unwrap()).assert().success();
        said += &String::from_utf8_lossy(&ran.get_output().stdout[..])
            .lines()
            .take(3)
            .collect::<String>();
    }
    assert!(said.contains("-10 heat") && said.contains("−5 heat"), "{said}");
}

#[test]
fn a_round_robin_takes_more_lances_and_units_than_one_duel() {
    let folder = Folder::new();
    let lance = "[[lance]]\nunits = [{ unit = 'JR7-D', count = 15 }]\n";
    folder.write("nine.toml", &format!("duels = 1\n{}", lance.repeat(9)));
    folder.run("matrix nine.toml --out out", 0);
    assert_eq!(folder.rows("out/matrix.csv").len(), 9 * 8 / 2);
    folder.run("run nine.toml", 2);
}

#[test]
fn an_entrant_brings_its_own_pets_to_either_seat() {
    let folder = Folder::new();
    folder.write(
        "my.powers",
        "Power Pets.Heavy.Call {\nNumCharges 1\nAttribMod {\nAttrib Spawn AS7-D\n}\n}",
    );
    let lance = |name, powers| {
        format!("[[lance]]\nname = '{name}'\nunits = 'LCT-1V'\npowers = [{powers}]\n")
    };
    let [owner, first, second] = [lance("Owner", "'Call'"), lance("A", ""), lance("B", "")];
    let head = "duels = 20\nrules.powers = ['my.powers']\n";
    folder.write("last.toml", &format!("{head}{first}{second}{owner}"));
    folder.run("matrix last.toml --out out", 0);
    let mut owners = folder.rows("out/matrix.csv");
    owners.retain(|pairing| pairing["b"] == "Owner");
    assert_eq!(owners.len(), 2);
    assert!(owners.iter().all(|it| it["score"].parse::<f64>().unwrap() < 0.2), "{owners:?}");
    folder.write("first.toml", &format!("{head}{owner}{first}"));
    folder.run("matrix first.toml --units JR7-D,HBK-4G", 0);
}
