use lancesim_input::{Resolved, Result};

use crate::duel_with;

fn load(files: &[(&str, &str)]) -> Result<Resolved> {
    duel_with(files, &[])
}

#[test]
fn an_include_brings_powers_or_fields_and_a_shared_file_counts_once() {
    let duel = load(&[
        ("main.powers", "Include gear\\a.powers\nInclude \"shared set.powers\"\nInclude gone.PFX"),
        ("gear/a.powers", "Include \"../shared set.powers\"\nPower A.B.A {\nInclude slow.txt\n}"),
        ("shared set.powers", "Power A.B.Shared {\nInclude gear/slow.txt\n}"),
        ("gear/slow.txt", "RechargeTime 70"),
    ]);
    let duel = duel.unwrap();
    for key in ["power.A.RechargeTime", "power.Shared.RechargeTime"] {
        assert_eq!(duel.powers().key(key).unwrap().value, Some(70.0));
    }
    assert_eq!(duel.inputs.len(), 1 + 4, "the scenario and its powers files");
}

#[test]
fn a_cycle_is_refused_where_it_closes() {
    let error = load(&[("a.powers", "Include b.powers"), ("b.powers", "\nInclude ./a.powers")]);
    let error = error.unwrap_err();
    assert!(error.brief().starts_with("b.powers:2: `./a.powers`"), "{error}");
    assert!(error.message().contains("cycle"));
}

#[test]
fn a_missing_file_or_one_outside_the_tree_is_refused() {
    let error = load(&[("pack/a.powers", "Include ../b.powers"), ("b.powers", "")]).unwrap_err();
    assert!(error.message().contains("outside the folder"), "{error}");
    let error = load(&[("a.powers", "Include b.powers")]).unwrap_err();
    assert!(error.brief().starts_with("a.powers:1: `b.powers` is not a file"), "{error}");
}

#[test]
fn includes_that_multiply_are_bounded() {
    let name = |level: usize| format!("{level}.powers");
    let mut files = vec![(name(0), format!("Power A.B.C {{\nInclude {}\n}}", name(1)))];
    files.extend((1..10).map(|at| (name(at), format!("Include {}\n", name(at + 1)).repeat(10))));
    files.push((name(10), String::new()));
    let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    assert!(load(&files).unwrap_err().message().contains("over the limit"));
}
