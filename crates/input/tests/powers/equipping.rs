use lancesim_input::{Diagnostic, Result, Severity};
use lancesim_rules::Matchup;

use crate::{duel_with, file};

/// The matchup, and its warnings without the notes.
fn equip(text: &str, powers: &[&str]) -> Result<(Matchup, Vec<Diagnostic>)> {
    let duel = duel_with(&[("test.powers", text)], powers)?;
    let warnings = duel.warnings.into_iter().filter(|it| it.severity() == Severity::Warning);
    Ok((duel.matchup, warnings.collect()))
}

#[test]
fn a_unit_that_may_not_carry_a_power_loses_it_and_what_needed_it() {
    let text =
        file("BuyRequires $archetype @Class_Assault ==") + "Power A.B.D { BuyRequires A.B.C }";
    let (matchup, warnings) = equip(&text, &["D", "C", "Bulwark"]).unwrap();
    let carried: Vec<_> = matchup.lances[0].members.iter().map(|it| it.powers.len()).collect();
    assert_eq!(carried, [1, 3]);
    assert_eq!(warnings[0].message(), "`A.B.C` is left off JR7-D in `Blue` by its `BuyRequires`");
    assert_eq!(warnings.len(), 2);
}

#[test]
fn a_matchup_in_which_nobody_has_a_power_has_none() {
    assert_eq!(equip("", &[]).unwrap().0.powers, None);
}

#[test]
fn pets_join_the_lance_but_not_the_roster() {
    let text = file("AttribMod { Attrib Spawn LCT-1V A.B.D }")
        + "Power A.B.D { AttribMod { Attrib Spawn LCT-1V } }";
    let (matchup, _) = equip(&text, &["C"]).unwrap();
    let lance = &matchup.lances[0];
    let labels: Vec<_> = lance.members.iter().map(|member| member.label.as_str()).collect();
    assert_eq!(labels, ["JR7-D", "AS7-D", "LCT-1V (pet)", "LCT-1V (pet 2)"]);
    assert_eq!(lance.roster.size(), 2);
}

#[test]
fn an_unknown_pet_is_an_error_at_its_line() {
    let error = equip(&file("AttribMod {;Attrib Spawn LCT-9Z;}"), &["C"]).unwrap_err();
    assert_eq!(error.line(), Some(3));
}
