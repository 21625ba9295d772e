//! Who fights.

use lancesim_rules::melee::Attack;
use lancesim_rules::{Biome, Chance, Metres, Roster, Ruleset};

use crate::*;

#[test]
fn only_the_lances_are_required() {
    let scenario = load("[[lance]]\nunits = ['jr7-d']\n[[lance]]\nunits = ['mechdef_atlas_AS7-D']");
    let duel = &scenario.baseline().matchup;
    assert_eq!((scenario.name(), scenario.duels(), scenario.seed()), ("scenario", 100_000, 1));
    assert_eq!((duel.max_rounds, duel.settings.ruleset), (30, Ruleset::Documented));
    assert_eq!(duel.teams, ["Lance 1", "Lance 2"]);
    assert_eq!(duel.lances[1].members[0].label, "AS7-D");
}

#[test]
fn a_scenario_of_format_1_means_what_it_always_did() {
    let scenario = load(FORMAT_1);
    assert_eq!((scenario.name(), scenario.duels(), scenario.seed()), ("Format 1", 2_000, 7));
    let (baseline, duel) = (scenario.baseline(), &scenario.baseline().matchup);
    assert_eq!(messages(baseline), [""; 0]);
    assert_eq!(duel.field.distance, [Metres(400.0), Metres(700.0)]);
    assert_eq!(
        (duel.max_rounds, duel.field.biome, duel.field.cover),
        (25, Biome::Desert, Chance(0.25))
    );
    assert_eq!(duel.settings.size.tonnage_divisor, 20.0);

    let lights = &duel.lances[0].members;
    let labels: Vec<_> = lights.iter().map(|member| &member.label).collect();
    assert_eq!(labels, ["JR7-D", "oven", "PNT-9R", "Escort", "Escort #2"]);
    assert_eq!(lights[0].doctrine.melee, [Attack::Dfa, Attack::Kick]);
    assert_eq!(lights[0].powers.len(), 1);
    assert!(matches!(&duel.lances[1].roster, Roster::Drawn(draw) if draw.size() == 3));

    let variants =
        scenario.variants().iter().map(|variant| scenario.resolve(&variant.changes).unwrap());
    let rules =
        |it: Resolved| (it.matchup.settings.ruleset, it.matchup.settings.size.tonnage_divisor);
    assert_eq!(
        variants.map(rules).collect::<Vec<_>>(),
        [(Ruleset::Documented, 10.0), (Ruleset::Shipped, 20.0)]
    );
}

#[test]
fn a_unit_has_its_lances_pilot_and_doctrine_under_its_own() {
    let resolved =
        under(&load(FORMAT_1), &["lance.lights.pilot.guts=9", "lance.*.doctrine.caution=2"]);
    let [lights, heavies] = &resolved.matchup.lances[..] else { panic!() };
    let (jenner, panther) = (&lights.members[0], &lights.members[2]);
    assert_eq!((jenner.pilot.gunnery, jenner.pilot.guts), (6, 9));
    assert_eq!((panther.pilot.gunnery, panther.pilot.guts), (6, 7));
    assert_eq!((panther.doctrine.melee.len(), panther.doctrine.acceptable_heat), (0, Chance(0.4)));
    assert_eq!((jenner.doctrine.caution, heavies.members[0].doctrine.caution), (2.0, 2.0));
}

#[test]
fn a_key_that_a_units_own_crew_overrules_is_warned_of() {
    let scenario = load(FORMAT_1);
    let warned = |set: &[&str]| messages(&under(&scenario, set)).join("\n");
    let guts = "`PNT-9R` keeps its own `pilot.guts`, whatever `lance.Lights.pilot.guts` is";
    assert_eq!(warned(&["lance.lights.pilot.guts=9"]), guts);
    assert_eq!(warned(&["lance.*.pilot={ guts = 9, tactics = 2 }"]), guts);
    assert!(warned(&["lance.Lights.doctrine.melee=true"]).contains("its own `doctrine.melee`"));
    assert_eq!(warned(&["lance.Lights.pilot.gunnery=9", "lance.Heavies.pilot.guts=9"]), "");
    assert_eq!(warned(&["lance.Lights.pilot.guts=9", "lance.Lights.units=PNT-9R"]), "");
}

#[test]
fn a_units_named_pilot_overrules_a_key_for_any_skill() {
    let text =
        "lance = [{ units = [{ unit = 'HRN-1', pilot = 'pilot_wader' }] }, { units = 'HRN-1' }]";
    let options =
        Changes { data: vec![data_folder()], ..changes(&["lance.*.pilot.guts=2"]).unwrap() };
    let scenario = Scenario::from_text(text, &options).unwrap();
    let mut warned = messages(scenario.baseline());
    warned.retain(|message| message.contains("keeps its own"));
    assert_eq!(warned, ["`HRN-1` keeps its own `pilot`, whatever `lance.Lance 1.pilot.guts` is"]);
}

#[test]
fn lances_of_one_team_are_allies() {
    let lance =
        |name, team| format!("[[lance]]\nname = '{name}'\nteam = '{team}'\nunits = ['JR7-D']\n");
    let duel = matchup(&[lance("A", "Us"), lance("B", "Them"), lance("C", "us")].concat()).unwrap();
    assert_eq!(duel.lances.iter().map(|lance| lance.team).collect::<Vec<_>>(), [0, 1, 0]);
}

#[test]
fn a_key_replaces_the_units_however_a_shell_leaves_the_list() {
    for list in ["JR7-D,AS7-D", "JR7-D AS7-D", "[JR7-D, AS7-D]", r#"["JR7-D", "AS7-D"]"#] {
        let resolved = under(&duel_and(""), &[&format!("lance.A.units={list}")]);
        assert_eq!(shown(&resolved, "lance.A.units"), "JR7-D AS7-D");
        assert_eq!(resolved.matchup.lances[0].members.len(), 2);
    }
}

#[test]
fn pilots_and_lances_come_from_data_by_id() {
    let text = "lance = [{ lance = 'lancedef_marsh' }, { units = ['HRN-1'], pilot = { guts = 1, base = 'pilot_wader' } }]";
    let options = Changes { data: vec![data_folder()], ..Changes::default() };
    let scenario = Scenario::from_text(text, &options).unwrap();
    let (catalogue, lances) =
        (scenario.baseline().armoury().catalogue(), &scenario.baseline().matchup.lances);
    assert_eq!(lances[0].roster.size(), catalogue.lance("lancedef_marsh").unwrap().slots.len());
    let wader = catalogue.pilot("pilot_wader").unwrap();
    assert_eq!(lances[1].members[0].pilot, lancesim_rules::Pilot { guts: 1, ..wader });
}

#[test]
fn a_matrix_gets_members_by_pattern_with_the_first_lances_pilot() {
    let scenario = load(FORMAT_1);
    let (members, _) = scenario.members(Some("hbk-*, oven")).unwrap();
    let found: Vec<_> =
        members.iter().map(|member| (member.label.as_str(), member.pilot.gunnery)).collect();
    assert_eq!(found, [("HBK-4G", 6), ("HBK-4P", 6), ("oven", 6)]);
    assert_eq!(duel_and("").members(None).unwrap().0.len(), 77);
}
