//! What would not do what it seems to is warned of.

use crate::Folder;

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
