//! Bad scenarios get the line, the cause and what to do.

use crate::*;

#[track_caller]
fn assert_refused(text: &str, line: usize, words: &[&str]) {
    let error = matchup(text).expect_err(text);
    assert_says(&error, words);
    assert_eq!(error.line(), Some(line), "{error:?}");
}

#[test]
fn faults_in_a_lance() {
    let refusals: [(_, _, &[_]); 10] = [
        ("units = ['HBK-4X']", 5, &["no unit called `HBK-4X`", "`HBK-4G` or `HBK-4P`"]),
        ("units = []", 5, &["`B` has no units", "draw"]),
        ("", 3, &["`B` has no units"]),
        ("unit = ['JR7-D']", 5, &["did you mean `units`"]),
        ("units = ['JR7-D']\ndraw = { count = 1 }", 6, &["both `units` and `draw`"]),
        ("units = ['JR7-D']\npilot = { guts = 0 }", 6, &["from 1 to 20"]),
        ("units = ['JR7-D']\ndoctrine = { fire = 'some' }", 6, &["`auto`, `all` or `none`"]),
        ("units = ['JR7-D']\nteam = 'Lance 1'", 3, &["nobody to fight"]),
        ("units = ['JR7-D']\npowers = ['Bulwork']", 6, &["Bulwark"]),
        ("units = [{ unit = 'JR7-D', count = 128 }]", 3, &["over 128 units"]),
    ];
    for (lance, line, words) in refusals {
        assert_refused(
            &format!("[[lance]]\nunits = ['JR7-D']\n[[lance]]\nname = 'B'\n{lance}"),
            line,
            words,
        );
    }
}

#[test]
fn faults_in_the_rest() {
    let refusals: [(_, _, &[_]); 19] = [
        ("format = 2\nnew_in_2 = true", 2, &["format 2", "newer lancesim"]),
        ("duel = 5", 2, &["did you mean `duels`"]),
        ("duels = 0", 2, &["whole number from 1"]),
        ("max_rounds = 1001", 2, &["from 1 to 1000"]),
        ("seed = 1\nSeed = 2", 3, &["given twice"]),
        ("[field]\ncover = nan", 3, &["must be a number"]),
        ("[field]\ncover = '0.5'", 3, &["remove the quotes"]),
        ("[field]\ndistance = 900", 3, &["raise `field.size`"]),
        ("[set]\n'SizeMatters.TonnageDivisor' = 0", 3, &["must be from 0.001"]),
        ("[rules]\nmods = ['nowhere/mod.json']", 3, &["nothing at `nowhere"]),
        ("[[variant]]\nname = 'Baseline'", 3, &["is taken"]),
        ("[[variant]]\nset = { 'field.covr' = 1 }", 3, &["did you mean `field.cover`"]),
        ("[weapon.x]\nbase = 'y'\n[weapon.y]\nbase = 'x'", 4, &["never reach the catalogue"]),
        ("[weapon.PCC]\nheat = 1", 2, &["no range"]),
        ("[weapon.PPC]\nbase = 'AC20'", 2, &["in the catalogue already"]),
        ("[item.x]\nvolatile = true", 2, &["no `ammo`"]),
        ("[unit.x]\ntons = 50", 2, &["no structure in `head`"]),
        (
            "[unit.x]\nbase = 'JR7-D'\nequipment = { turret = ['PPC'] }",
            4,
            &["a mech has no location `turret`"],
        ),
        (
            "[unit.x]\nbase = 'JR7-D'\nstats = { CBTBE_Kik_Attack_Mod = 1 }",
            4,
            &["`CBTBE_Kick_Attack_Mod`"],
        ),
    ];
    for (more, line, words) in refusals {
        assert_refused(&format!("{DUEL}{more}"), line, words);
    }
}

#[test]
fn a_decimal_comma_is_named_wherever_it_stands() {
    let lines = [
        "field.cover = 0,25",
        "field.cover = 0,25   # a comment",
        "duels = 1,000,000",
        "field = { cover = 0,25 }",
        "field = { cover = 0,25, size = 900 }",
        "field = { size = 900, cover = 0,5}",
        "field.cover = '0,25'",
        "field.distance = [400,5, 700]",
        "field.distance = [400,5]",
        "set = { 'CBTBE.Heat.Shutdown' = { 42 = 0,1, 54 = 0,3 } }",
        "weapon.PPC.accuracy = -1,5",
        "weapon.PPC.ranges = [0, 90,5, 180, 270]",
    ];
    for line in lines {
        assert_refused(&format!("{DUEL}{line}\r\n"), 2, &["decimal point"]);
    }
}

#[test]
fn a_windows_path_in_double_quotes_is_named_whether_or_not_it_parses() {
    for path in [
        r"C:\Users\me\mod.json",
        r"Mods\SizeMatters\mod.json",
        r"mods\new\test.json",
        r"D:\backup\",
        r"mods\xtra",
    ] {
        assert_refused(
            &format!("{DUEL}rules.mods = [\"{path}\"]\n"),
            2,
            &["Windows path", "single quotes"],
        );
    }
}

#[test]
fn characters_from_a_word_processor_are_named() {
    assert_refused(&format!("{DUEL}seed\u{a0}= 1"), 2, &["no-break space"]);
    assert_refused(&format!("{DUEL}name = \u{201c}Mine\u{201d}"), 2, &["straight quotes"]);
}

#[test]
fn input_past_a_limit_is_refused() {
    let repeated =
        |times, piece: &dyn Fn(usize) -> String| (0..times).map(piece).collect::<String>();
    assert_refused(&format!("{DUEL}x = {}", "[".repeat(100_000)), 2, &["nested more than 64"]);
    assert_refused(
        &format!("{DUEL}x = {}{}", "[".repeat(70), "]".repeat(70)),
        2,
        &["nested more than 64"],
    );
    assert_refused(
        &format!("lance = [{{ units = [{}] }}]", "'JR7-D',".repeat(129)),
        1,
        &["over 128 units"],
    );
    assert_refused(&repeated(9, &|_| "[[lance]]\nunits = 'JR7-D'\n".into()), 17, &["over 8 teams"]);
    assert_refused(&(DUEL.to_owned() + &"[[variant]]\n".repeat(1_001)), 1_002, &["1000 variants"]);
    assert_refused(
        &(DUEL.to_owned() + &repeated(1_001, &|n| format!("[item.i{n}]\n"))),
        1_002,
        &["1000 definitions"],
    );
    assert_refused(
        &format!("{DUEL}unit.JR7-D.equipment.head = [{}]", "'PPC',".repeat(65)),
        2,
        &["over 64 weapons"],
    );
}
