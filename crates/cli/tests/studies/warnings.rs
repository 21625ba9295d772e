//! What would not do what it seems to is warned of.

use crate::{Folder, mod_json};

fn with_duel(first_units: &str) -> Folder {
    let folder = Folder::new();
    let lances =
        format!("[{{ name = 'A', units = {first_units} }}, {{ name = 'B', units = 'JR7-D' }}]");
    folder.write("duel.toml", &format!("duels = 2\nlance = {lances}"));
    folder
}

#[test]
fn every_study_warns_of_a_key_that_a_units_own_pilot_overrules() {
    let (own, key) = ("{ unit = 'HBK-4P', pilot = { gunnery = 7 } }", "lance.A.pilot.gunnery");
    // Alone, the unit leaves the key nothing to change.
    for units in [format!("[{own}]"), format!("[{own}, 'JR7-D']")] {
        let folder = with_duel(&units);
        for line in [
            format!("sensitivity duel.toml --keys {key}"),
            format!("compare duel.toml --vs {key}=2"),
            format!("sweep duel.toml --vary {key}=2,3"),
            format!("tune duel.toml --vary {key}=2..3 --goal A.score=0.5"),
        ] {
            let said = folder.run(&format!("{line} --strict"), 2);
            assert_eq!(said.matches("keeps its own `pilot.gunnery`").count(), 1, "{line}\n{said}");
        }
    }
}

#[test]
fn a_key_whose_every_nudge_is_refused_is_warned_of() {
    let keys =
        "--set weapon.MediumLaser.ranges=[0,90,90,90,90] --keys weapon.MediumLaser.ranges.long";
    let said = with_duel("'HBK-4P'").run(&format!("sensitivity duel.toml {keys} --strict"), 2);
    assert!(said.contains("cannot be nudged: the ranges"), "{said}");
}

#[test]
fn an_option_that_does_nothing_is_warned_of() {
    let folder = with_duel("'HBK-4P'");
    folder.write("mod.json", &mod_json(r#""66": 0.6"#));
    folder
        .write("data/weapon/gun.json", r#"{ "Damage": 5, "MaxRange": 90, "Category": "Energy" }"#);
    folder.write(
        "my.powers",
        "Power Gear.Cooling.Flush {\nAttribMod {\nAttrib Heat\nMagnitude -15\n}\n}",
    );
    let matrix = "matrix duel.toml --units HBK-4P,JR7-D";
    for (line, option, idle) in [
        ("matrix duel.toml", "--kind vehicle", "--kind"),
        (matrix, "--kind vehicle", "--kind"),
        ("matrix duel.toml --set field.cover=1", "--fixed-ai", "--fixed-ai"),
        (matrix, "--set lance.B.pilot.guts=9", "`lance.B.pilot.guts`"),
        (matrix, "--set lance.A.units=JR7-D", "`lance.A.units`"),
        ("replay duel.toml", "--fixed-ai", "--fixed-ai"),
        ("check my.powers", "--set CBTBE.Heat.shift=5", "--set"),
        ("check my.powers", "--ruleset shipped", "--ruleset"),
        ("list metrics", "--scenario duel.toml", "--scenario"),
        ("list stats", "--mod mod.json", "--mod"),
        ("export --mod mod.json --out copy", "--data data", "--data"),
    ] {
        assert!(!folder.run(line, 0).contains("changes nothing"), "{line}");
        let said = folder.run(&format!("{line} {option} --strict"), 2);
        assert!(said.contains(&format!("{idle} changes nothing here")), "{line}\n{said}");
    }
    for line in [
        "matrix duel.toml --units HBK-* --kind mech",
        "matrix duel.toml --set CBTBE.Heat.shift=5 --fixed-ai",
        &format!("{matrix} --set lance.A.pilot.guts=9 --set lance.*.doctrine.melee=false"),
        "replay duel.toml --vs CBTBE.Heat.shift=5 --fixed-ai",
    ] {
        folder.run(&format!("{line} --strict"), 0);
    }
}
