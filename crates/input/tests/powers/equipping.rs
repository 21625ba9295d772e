use lancesim_input::catalogue::Catalogue;
use lancesim_input::powers::Library;
use lancesim_input::{Result, Warnings};
use lancesim_rules::{Field, Lance, Matchup, Member, Roster, Ruleset, Settings};

use crate::{file, load};

/// One lance of a Jenner and an Atlas, both given these powers.
fn equip(library: &Library, powers: &[&str]) -> Result<(Matchup, Warnings)> {
    let catalogue = Catalogue::stock();
    let unit = |name: &str| Ok(catalogue.unit(name)?.clone());
    let member = |name| Member {
        powers: powers.iter().map(|power| library.find(power).unwrap()).collect(),
        ..Member::new(unit(name).unwrap())
    };
    let members = vec![member("JR7-D"), member("AS7-D")];
    let mut matchup = Matchup {
        settings: Settings::new(Ruleset::Documented),
        field: Field::default(),
        max_rounds: 1,
        teams: vec!["Blue".into()],
        lances: vec![Lance {
            name: "Blue".into(),
            team: 0,
            members,
            roster: Roster::Listed(vec![0, 1]),
        }],
        encounter: None,
        powers: None,
    };
    let mut warnings = Warnings::default();
    library.equip(&mut matchup, &unit, &mut warnings)?;
    Ok((matchup, warnings))
}

#[test]
fn a_unit_that_may_not_carry_a_power_loses_it_and_what_needed_it() {
    let text =
        file("BuyRequires $archetype @Class_Assault ==") + "Power A.B.D { BuyRequires A.B.C }";
    let (matchup, warnings) = equip(&load(&text).0, &["D", "C", "Bulwark"]).unwrap();
    let carried: Vec<_> = matchup.lances[0].members.iter().map(|it| it.powers.len()).collect();
    assert_eq!(carried, [1, 3]);
    assert_eq!(warnings[0].message(), "`A.B.C` is left off JR7-D in `Blue` by its `BuyRequires`");
    assert_eq!(warnings.len(), 2);
}

#[test]
fn a_matchup_in_which_nobody_has_a_power_has_none() {
    assert_eq!(equip(&load("").0, &[]).unwrap().0.powers, None);
}

#[test]
fn pets_join_the_lance_but_not_the_roster() {
    let text = file("AttribMod { Attrib Spawn LCT-1V A.B.D }")
        + "Power A.B.D { AttribMod { Attrib Spawn LCT-1V } }";
    let (matchup, _) = equip(&load(&text).0, &["C"]).unwrap();
    let lance = &matchup.lances[0];
    let labels: Vec<_> = lance.members.iter().map(|member| member.label.as_str()).collect();
    assert_eq!(labels, ["JR7-D", "AS7-D", "LCT-1V (pet)", "LCT-1V (pet 2)"]);
    assert_eq!(lance.roster.size(), 2);
}

#[test]
fn an_unknown_pet_is_an_error_at_its_line() {
    let error = equip(&load(&file("AttribMod {;Attrib Spawn LCT-9Z;}")).0, &["C"]).unwrap_err();
    assert_eq!(error.line(), Some(3));
}
