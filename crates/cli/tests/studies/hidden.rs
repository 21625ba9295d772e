//! A change that is covered up, dropped or unsound is named.

use crate::{Folder, mod_json};

const LANCES: &str = "lance = [{ name = 'A', units = 'PNT-9R' }, { name = 'B', units = 'JR7-D' }]";

fn divisor(value: u32) -> String {
    format!(r#"{{ "Name": "SizeMatters", "Settings": {{ "TonnageDivisor": {value} }} }}"#)
}

/// `duel.toml` with more lines, beside two files of Size Matters, a pack and a patch for the PPC.
fn duel_and(more: &str) -> Folder {
    let folder = Folder::new();
    folder.write("duel.toml", &format!("duels = 2\n{LANCES}\n{more}"));
    folder.write("five.json", &divisor(5));
    folder.write("ten.json", &divisor(10));
    folder.write("Mods/SizeMatters/mod.json", &divisor(7));
    folder.write("patch/weapon/Weapon_PPC_PPC_0-STOCK.json", r#"{ "Damage": 99 }"#);
    folder
}

#[test]
fn what_hides_a_change_is_named() {
    let set = "[set]\n'SizeMatters.TonnageDivisor' = 15";
    let stays = "`SizeMatters.TonnageDivisor` stays 15, though";
    for (more, line, expected) in [
        (set, "compare --mod ten.json --vs-mod five.json", "a variant changes it from 10 to 5"),
        (set, "compare --vs-data Mods", stays),
        (set, "run --mod ten.json", "the command line's files change it from 15 to 10"),
        ("", "compare --set SizeMatters.TonnageDivisor=15 --vs-mod five.json", stays),
        ("", "compare --mod ten.json --vs-data Mods", "mod.json of SizeMatters is not played"),
        ("rules.mods = 'ten.json'", "run --data Mods", "mod.json of SizeMatters is not played"),
        ("weapon.PPC.damage = 60", "compare --vs-data patch", "`weapon.PPC.damage` stays 60"),
        ("", "compare --set weapon.PPC.damage=60 --vs-data patch", "from 50 to 99"),
        (
            "weapon.big = { base = 'PPC', heat = 1 }",
            "compare --vs weapon.PPC.heat=2",
            "`weapon.big.heat` stays 1, though a variant changes that of `PPC`",
        ),
    ] {
        let said = duel_and(more).run(&format!("{line} duel.toml --strict"), 2);
        assert!(said.contains(expected), "{line}\n{said}");
    }
}

#[test]
fn a_key_that_is_meant_to_win_draws_no_warning() {
    for (more, line) in [
        ("", "run --mod ten.json --set SizeMatters.TonnageDivisor=15"),
        ("set.SizeMatters.TonnageDivisor = 15", "compare --vs SizeMatters.TonnageDivisor=5"),
        ("set.SizeMatters.TonnageDivisor = 10", "run --mod ten.json"),
        ("set.SizeMatters.ModifierCap = 2", "compare --mod ten.json --vs-mod five.json"),
        ("weapon.PPC.heat = 1", "compare --vs-data patch"),
        ("", "run --mod ten.json --data Mods"),
    ] {
        let said = duel_and(more).run(&format!("{line} duel.toml"), 0);
        assert!(!said.contains("TonnageDivisor` stays") && !said.contains("weapon.PPC"), "{said}");
        assert!(!said.contains("not played"), "{line}\n{said}");
    }
}

#[test]
fn data_that_the_command_line_drops_is_named() {
    let folder = duel_and("rules.data = 'Mods'");
    let said = folder.run("run duel.toml --data patch --strict", 2);
    assert!(said.contains("--data drops this scenario's `Mods`"), "{said}");
    assert!(said.contains("`documented` in place of `shipped`"), "{said}");
    assert!(!folder.run("run duel.toml --data ./Mods --data patch", 0).contains("drops"));
}

#[test]
fn a_baseline_that_moves_to_shipped_says_so() {
    let moved = "the baseline plays the `shipped` ruleset in place of `documented`";
    let folder = duel_and("[[variant]]\nset.field.cover = 1");
    folder.write("real.toml", &format!("duels = 2\n{LANCES}\nrules.mods = 'ten.json'"));
    for line in [
        "compare duel.toml --vs-mod five.json",
        "compare duel.toml --vs-data Mods",
        "compare duel.toml --vs SizeMatters.TonnageDivisor=@five.json",
        "sweep duel.toml --vary SizeMatters.TonnageDivisor=@five.json,@ten.json",
        "run duel.toml real.toml",
    ] {
        assert!(folder.run(line, 0).contains(moved), "{line}");
        assert!(!folder.run(&format!("{line} --ruleset shipped"), 0).contains(moved), "{line}");
    }
}

#[test]
fn a_key_gets_the_checks_of_a_file() {
    for (key, value, expected) in [
        ("CBTBE.Move.HeatMovePenalty", "24", "heat makes mechs faster"),
        ("CBTBE.Heat.Shutdown.42", "10", "gets easier as heat rises"),
        ("SizeMatters.TonnageCapMin", "9000", "is above `TonnageCapMax`"),
    ] {
        let folder = duel_and("");
        folder.write("set.toml", &format!("{LANCES}\n[set]\n'{key}' = {value}"));
        folder.write("cbtbe.json", &mod_json(r#""42": 0.1, "54": 0.3"#));
        for line in [
            "check set.toml".to_owned(),
            format!("run duel.toml --set {key}={value}"),
            format!("compare duel.toml --vs {key}={value}"),
            format!("sweep duel.toml --vary {key}=0,{value}"),
            format!("export --mod cbtbe.json --mod ten.json --out new --set {key}={value}"),
        ] {
            let said = folder.run(&format!("{line} --ruleset shipped --strict"), 2);
            assert!(said.contains(expected), "{line}\n{said}");
        }
    }
}
