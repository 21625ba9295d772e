//! Input as people type it gives the clean result, or a message that names the cause.

use crate::Folder;

const LANCES: &str = "[[lance]]\nunits = 'PNT-9R'\n[[lance]]\nunits = 'JR7-D'\n";

#[track_caller]
fn assert_refused(file: &str, text: &str, cause: &str) {
    let folder = Folder::new();
    folder.write(file, text);
    let said = folder.run(&format!("check {file}"), 2);
    assert!(said.contains(cause), "{text}\n{said}");
}

#[test]
fn a_slip_in_a_scenario_is_named() {
    for (line, cause) in [
        ("duels = 100.000", "thousands separator"),
        ("duels = 1.000.000", "thousands separator"),
        ("duels = 100 000", "thousands separator"),
        ("duels = 100'000 # Swiss", "thousands separator"),
        ("duels = 100\u{202f}000", "thousands separator"),
        ("max_rounds = 1.000", "thousands separator"),
        ("field.distance = [400, 1.200]", "thousands separator"),
        ("set.SizeMatters.ModifierCap = 1.000", "thousands separator"),
        ("field.cover = .25", "write 0.25"),
        ("weapon.PPC = { accuracy = -.5 }", "write -0.5"),
        ("field.size = 900.", "write 900.0"),
        ("weapon.PPC.accuracy = \u{2212}1", "typographic minus"),
        ("set.CBTBE.Heat.Movement = { 15 = \u{2013}1 }", "typographic minus"),
        ("name = “Mine”", "straight quotes"),
        ("name = \"Mine”", "straight quotes"),
        ("name = „Mine“", "straight quotes"),
        ("set.“field.cover” = 1", "straight quotes"),
    ] {
        assert_refused("s.toml", &format!("{line}\n{LANCES}"), cause);
    }
}

#[test]
fn a_field_of_the_scenario_below_a_header_is_named() {
    for (more, cause) in [
        ("max_rounds = 5", "`max_rounds` stands below `[[lance]]`"),
        ("field.cover = 0.5", "`field` stands below `[[lance]]`"),
        ("[field]\nseed = 5", "`seed` stands below `[field]`"),
        ("[set]\nduels = 5", "`duels` stands below `[set]`"),
        ("[unit.JR7-D]\nduels = 5", "`duels` stands below `[unit.JR7-D]`"),
        ("[[region]]\nname = 'r'\nformat = 1", "`format` stands below `[[region]]`"),
    ] {
        assert_refused("s.toml", &format!("{LANCES}{more}"), cause);
    }
}

#[test]
fn a_slip_in_another_file_is_named() {
    let power = |line| format!("Power A.B.C {{\nAttribMod {{\nAttrib Heat\n{line}\n}}\n}}");
    assert_refused("my.powers", &power("Magnitude \u{2212}15"), "typographic minus");
    assert_refused("my.powers", "Power A.B.C {\nDisplayName “Cold air”\n}", "straight quotes");
    assert_refused("my.powers", "Power A.B.C {\nDisplayName \"Cold air”\n}", "straight quote");
    assert_refused("mod.json", &crate::mod_json("\"42\": \u{2212}1"), "typographic minus");
}

#[test]
fn a_value_on_the_command_line_is_read_or_named() {
    let folder = Folder::new();
    let check = |set: &str, status| folder.run(&format!("check oven.toml --set {set}"), status);
    assert_eq!(check("CBTBE.Heat.shift=\u{2212}2", 0), check("CBTBE.Heat.shift=-2", 0));
    assert!(check("max_rounds=1.000", 2).contains("thousands separator"));
    assert!(check("lance.*.team=“A”", 2).contains("straight quotes"));
}
