//! Behaviour variables, RolePlayer and CleverGirl.

use lancesim_rules::Behaviour;
use serde_json::json;
use tempfile::TempDir;

use crate::{folder, played, said};

const HEAT: &str = "Float_AcceptableHeatLevel";
const MELEE: &str = "Float_MeleeDamageRatioCap";

fn scope(variables: &[(&str, f64)]) -> String {
    let rows =
        variables.iter().map(|(k, v)| json!({"k": k, "v": {"type": "Float", "floatVal": v}}));
    json!({ "behaviorVariables": Vec::from_iter(rows) }).to_string()
}

fn mods(matches_several: bool) -> TempDir {
    let manifest = json!([{"Type": "BehaviorVariableScope", "Path": "Old"}]);
    let roles = ["cool", "warm", "rash"].map(|it| json!({"roleTag": it, "behaviourFile": it}));
    let clever = json!({"Name": "CleverGirl", "Settings":
        {"Weights": {"PunchbotDamageMulti": 3}, "AttemptReducingOverheatSolutions": true}});
    let settings = json!({"allowMultiMatch": matches_several, "behaviours": roles});
    folder(&[
        ("Girl/mod.json", &clever.to_string()),
        ("Role/mod.json", &json!({"Name": "RolePlayer", "Manifest": manifest}).to_string()),
        ("Role/settings.json", &settings.to_string()),
        ("Role/global.json", &scope(&[(HEAT, 1.5)])),
        ("Role/Old/global.json", &scope(&[(HEAT, 0.65), (MELEE, 1.7)])),
        ("Role/Old/global_def.json", &scope(&[(HEAT, 0.1)])),
        ("Role/Old/role_brawler.json", &scope(&[(HEAT, 0.6), (MELEE, 20.0)])),
        ("Role/Behaviours/cool.json", &scope(&[(HEAT, 0.2)])),
        ("Role/Behaviours/warm.json", &scope(&[(HEAT, 0.4)])),
        ("Role/Behaviours/rash.json", &scope(&[(MELEE, 0.3)])),
    ])
}

/// Of the first lance, whose table holds `lance`.
fn behaviours(lance: &str, mods: &TempDir) -> Vec<Behaviour> {
    let text = format!(
        "lance = [{{ {lance} }}, {{ units = ['JR7-D'] }}]
        unit.a = {{ base = 'JR7-D', tags = [] }}
        unit.b = {{ base = 'JR7-D', tags = ['unit_role_brawler'] }}
        unit.c = {{ base = 'JR7-D', tags = ['unit_role_brawler', 'warm', 'cool', 'rash'] }}"
    );
    let duel = played(&text, &[mods.path()]).matchup;
    duel.lances[0].members.iter().map(|member| member.behaviour).collect()
}

#[test]
fn tags_come_before_the_role_and_that_before_the_global_scope() {
    for (several, cap) in [(true, 0.3), (false, 20.0)] {
        for lance in ["units = ['a', 'b', 'c']", "draw = { count = 2, from = ['a', 'b', 'c'] }"] {
            let found = behaviours(lance, &mods(several));
            assert_eq!((found[0].punchbot_ratio, found[0].splits_groups), (3.0, true));
            let found = found.iter().map(|it| (it.acceptable_heat.unwrap(), it.melee_ratio));
            assert_eq!(Vec::from_iter(found), [(0.65, 1.7), (0.6, 20.0), (0.4, cap)]);
        }
    }
}

#[test]
fn a_doctrine_that_gives_the_acceptable_heat_wins_even_with_the_default() {
    let heats = |lance: &str| {
        Vec::from_iter(behaviours(lance, &mods(true)).iter().map(|it| it.acceptable_heat))
    };
    let given = "doctrine = { acceptable_heat = 0.6 }";
    assert_eq!(heats(&format!("units = ['a', {{ unit = 'b', {given} }}]")), [Some(0.65), None]);
    assert_eq!(heats(&format!("draw = {{ count = 1, from = ['a', 'c'] }}, {given}")), [None; 2]);
}

#[test]
fn a_faulty_or_misspelt_variable_is_left_out_with_a_warning() {
    let global = scope(&[(HEAT, -1.0), ("Float_HeatToDamageRato", 9.0), (MELEE, 4.0)]);
    let data = folder(&[("behaviorVariables/global.json", &global)]);
    let duel = played("lance = [{ units = 'JR7-D' }, { units = 'JR7-D' }]", &[data.path()]);
    let expected = Behaviour { melee_ratio: 4.0, ..Behaviour::default() };
    assert_eq!(duel.matchup.lances[0].members[0].behaviour, expected);
    for fault in ["`floatVal` must be from 0", "no key `Float_HeatToDamageRato`"] {
        assert!(said(&duel).iter().any(|it| it.contains(fault)), "{:?}", said(&duel));
    }
}
