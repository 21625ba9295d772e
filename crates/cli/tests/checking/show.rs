use crate::*;

fn folder() -> Folder {
    let cautious = DUEL.replace("name = 'A'", "name = 'A'\ndoctrine = { caution = 0.25 }");
    let objective =
        "[[objective]]\nname = 'Kill'\ntype = 'DestroyXUnits'\ntags = 'unit_mech'\ncount = 2";
    Folder::with(&[("s.toml", &format!("field.size = 900\n{cautious}{objective}"))])
}

#[test]
fn a_key_has_its_value_in_the_scenario() {
    let folder = folder();
    for (typed, key, value) in [
        ("lance.a.doctrine.caution", "lance.A.doctrine.caution", "0.25"),
        ("lance.B.pilot.guts", "lance.B.pilot.guts", "5"),
        ("unit.HBK-4P.tons", "unit.HBK-4P.tons", "50"),
        ("field.size", "field.size", "900"),
        ("cbtbe.heat.shutdown.54", "CBTBE.Heat.Shutdown.54", "0.3"),
        ("objective.Kill.count", "objective.Kill.count", "2"),
    ] {
        let csv = folder.output(&["show", typed, "--scenario", "s.toml", "--format", "csv"]);
        assert_holds(&csv, &[&format!(",key,{key}\n"), &format!(",value,{value}\n")]);
    }
}

#[test]
fn with_no_scenario_a_lances_key_is_described_for_any_lance() {
    let csv = folder().output(&["show", "lance.Blue.doctrine.caution", "--format", "csv"]);
    assert_holds(&csv, &[",key,lance.NAME.doctrine.caution\n", ",takes,a number\n"]);
    assert!(!csv.contains("1,value,"), "{csv}");
}

#[test]
fn a_key_of_a_lance_that_the_scenario_lacks_is_refused() {
    let outcome = folder().run(&["show", "lance.C.doctrine.caution", "--scenario", "s.toml"]);
    assert_eq!(outcome.status, 2);
    assert_holds(&outcome.stderr, &["`C`"]);
}
