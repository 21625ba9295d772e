//! A small build of our own, with a map and a contract, laid out as the mod lays them out.

use lancesim_input::{Changes, Scenario};
use lancesim_sim::{Outcome, Point};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::*;

const LANCES: &str = r#"
[[lance]]
name = "Us"
units = ["AS7-D", "AWS-8Q"]
[[lance]]
name = "Them"
units = ["LCT-1V", "COM-2D", "SDR-5V"]
"#;

fn spawner(name: &str, team: &str, points: &[&str]) -> Value {
    json!({"Name": name, "Type": "Spawner", "SubType": "SimpleLance", "Guid": format!("guid-{name}"),
           "Team": team, "SpawnPointGuids": points})
}

fn chunk(name: &str, start: &str, children: Value) -> Value {
    json!({"Name": name, "Guid": format!("guid-{name}"), "StartingStatus": start,
           "ControlledByContract": name != "Main", "Children": children})
}

fn common() -> Value {
    let destroy = |lance: &str| {
        json!({"Name": "Destroy", "Type": "Objective", "SubType": "DestroyLance",
               "Guid": format!("kill-{lance}"), "LanceToDestroyGuid": format!("guid-{lance}")})
    };
    let boundary = json!({"Name": "Edge", "Type": "Region", "SubType": "Boundary"});
    let swap = json!({"Name": "S", "Type": "SwapPlacement", "SubType": "EncounterStructure",
                      "TargetGuid1": "guid-Player", "TargetGuid2": "guid-Enemy"});
    let safety = json!({"Name": "N", "Type": "CombatState", "SubType": "DisablePilotDeath", "DisableInjuries": true});
    let (player, enemy) =
        (spawner("Player", "Player1", &["p", "q"]), spawner("Enemy", "Target", &["e", "f"]));
    json!({"Key": "Test", "Chunks": [
        chunk("Main", "Active", json!([player, enemy, destroy("Enemy"), boundary])),
        chunk("Swap", "Active", json!([swap, safety])),
        chunk("Left", "Inactive", json!([spawner("L", "Target", &["l"]), destroy("L")])),
        chunk("Right", "Inactive", json!([])),
    ], "Triggers": [{"Name": "Pick", "TriggerOn": "OnRoundBegin", "Results": [
        {"Type": "SetStatusAtRandom", "EncounterGuids": ["guid-Left", "guid-Right"]}]}]})
}

fn map() -> Value {
    let place = |name: &str, x: i32, z: i32, mut value: Value| {
        value["Position"] = json!({"Type": "World", "Value": {"x": x, "y": 99, "z": z}});
        let path = format!("Chunks[?(@.Name == 'Main')].Children[?(@.Name == '{name}')]");
        json!({"Path": path, "Action": "ObjectMerge", "Value": value})
    };
    let turned = json!({"Rotation": {"x": 0, "y": 90, "z": 0},
                        "SpawnPointPositions": {"p": {"x": 0, "y": 0, "z": 30}}});
    json!({"Overrides": [
        place("Edge", 1000, 2000, json!({"Width": 600, "Length": 1000})),
        place("Player", 900, 1800, turned),
        place("Enemy", 1100, 2300, json!({})),
    ]})
}

/// Loads a scenario with these lines in its `[contract]`.
fn contract(lines: &str) -> lancesim_input::Result<Scenario> {
    contract_starting(&json!("Inactive"), lines)
}

/// The same, where the contract file gives its one chunk this state.
fn contract_starting(state: &Value, lines: &str) -> lancesim_input::Result<Scenario> {
    let folder = TempDir::new().unwrap();
    let enabled = json!({"chunkList": [{"encounterChunk": {"EncounterObjectGuid": "guid-Right"},
        "enableChunkFromContract": true, "controlledByContractChunkGroupList": [state]}]});
    for (path, text) in [
        ("contractTypeBuilds/Test/common.jsonc", format!("// A build\n{:#}", common())),
        ("contractTypeBuilds/Test/maps/plain.jsonc", map().to_string()),
        ("overrides/contracts/test/Only_Right.json", enabled.to_string()),
        (
            "scenario.toml",
            format!("[contract]\nbuild = 'contractTypeBuilds\\Test'\n{lines}\n{LANCES}"),
        ),
    ] {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    Ok(Scenario::load(&[folder.path().join("scenario.toml")], &Changes::default(), &[])?.remove(0))
}

fn matchup(lines: &str) -> Matchup {
    contract(lines).unwrap().baseline().matchup.clone()
}

#[test]
fn a_map_sets_the_field_and_the_spawn_points() {
    let start = |lines| {
        let duel = replay(&Arena::new(&matchup(lines)), 1, 1);
        assert_eq!(duel.corner, Point { x: 300.0, y: 500.0 });
        duel.steps[0].units[0].position
    };
    // 30 m ahead of a spawner that faces east, and then of one that faces north.
    assert_eq!(
        start("map = 'plain.jsonc'\nchunks = { Swap = false }"),
        Point { x: -70.0, y: -200.0 }
    );
    assert_eq!(start("map = 'maps/plain.jsonc'"), Point { x: 100.0, y: 330.0 });
}

#[test]
fn spawners_take_their_listed_or_usual_lance_up_to_their_points() {
    let lances = |lines| {
        let duel = replay(&Arena::new(&matchup(lines)), 1, 1);
        duel.units[..4].iter().map(|unit| (unit.lance, unit.member)).collect::<Vec<_>>()
    };
    assert_eq!(lances(""), [(0, 0), (0, 1), (1, 0), (1, 1)]);
    assert_eq!(
        lances("spawners = { guid-Enemy = 'us', player = 'Them' }"),
        [(1, 0), (1, 1), (0, 0), (0, 1)]
    );
    let scenario = contract("").unwrap();
    assert_eq!(scenario.baseline().matchup.max_rounds, 100);
    let warnings = &scenario.baseline().warnings;
    assert!(warnings.iter().any(|it| it.message().starts_with("only the first 2 of the 3 units")));
    assert!(
        contract("spawners = { Enemi = 'Us' }").unwrap_err().help_lines()[0].contains("`Enemy`")
    );
}

#[test]
fn a_contract_file_switches_off_the_chunks_that_it_does_not_list() {
    let free = Played::new(&matchup(""), 400);
    assert_rate(free.get("chunk_rate.Right"), 0.5, 400.0);
    // Where the other branch is taken, its objective never starts.
    assert!(free.wins > 0.0 && free.wins <= free.get("objective_rate.Left/Destroy"));
    assert!((free.get("chunk_rate.Left") + free.get("chunk_rate.Right") - 1.0).abs() < 1e-9);
    let bound = Played::new(&matchup("file = 'Only_Right.json'\n[field]\nterrain = 'open'"), 50);
    assert_eq!((bound.get("chunk_rate.Right"), bound.wins), (1.0, 1.0));
}

#[test]
fn a_chunks_state_that_a_contract_file_misspells_is_warned_of() {
    let is_warned_of = |state: Value| {
        let scenario = contract_starting(&state, "file = 'Only_Right.json'").unwrap();
        let mut warnings = scenario.baseline().warnings.iter();
        warnings.any(|it| it.message().contains("controlledByContractChunkGroupList"))
    };
    assert_eq!([json!("Inactve"), json!("inactive"), json!(1)].map(is_warned_of), [true; 3]);
    assert_eq!([json!("Inactive"), json!("AlliesChunkGroup")].map(is_warned_of), [false; 2]);
}

#[test]
fn injuries_can_be_switched_off() {
    let injuries = |lines| -> u32 {
        let arena = Arena::new(&matchup(lines));
        let units = (1..=20).flat_map(|duel| DuelRunner::new(&arena).play(1, duel).units.clone());
        units.map(|unit| unit.counts[lancesim_sim::Counter::PilotInjuries]).sum()
    };
    assert_eq!(injuries(""), 0);
    assert!(injuries("chunks = { Swap = false }") > 0);
}

/// A scenario with the region and objective that the manual's trigger names, and that trigger.
pub(crate) fn finishes_its_region(trigger: &str) {
    let folder = TempDir::new().unwrap();
    let scenario = "encounter = { file = 'trigger.json' }
        lance = [{ units = ['JR7-D'] }]
        [[region]]\nname = 'Zone'\nguid = 'e7e9f35b-7ed8-404e-9dae-69be61de2dd3'\nposition = [300, 0]
        [[objective]]\nname = 'Reach'\nguid = '786166e2-22ea-45c1-9786-68df31958bd8'
        type = 'OccupyRegion'\nregion = 'Zone'";
    std::fs::write(folder.path().join("trigger.json"), trigger).unwrap();
    std::fs::write(folder.path().join("s.toml"), scenario).unwrap();
    let scenario =
        Scenario::load(&[folder.path().join("s.toml")], &Changes::default(), &[]).unwrap();
    let duel = replay(&Arena::new(&scenario[0].baseline().matchup), 1, 1);
    let (notes, round) = (notes(&duel), duel.record.rounds);
    assert_eq!(duel.record.outcome, Outcome::Won(0));
    assert_eq!(notes.len(), 4, "{notes:?}");
    assert!(notes[0].starts_with("0: Objective Reach is active. Primary: "));
    assert_eq!(notes[1], format!("{round}: Objective Reach has succeeded."));
    assert_eq!(notes[3], format!("{round}: Region Zone is now Finished."));
}

#[test]
fn a_trigger_file_in_the_games_form_finishes_a_region() {
    let trigger = json!({"Name": "Close", "TriggerOn": "OnObjectiveUpdated", "Description": "Tidies up",
        "Conditionals": [{"Type": "ObjectiveStatusConditional", "Status": "Success",
                          "Guid": "786166e2-22ea-45c1-9786-68df31958bd8"}],
        "Results": [{"Type": "SetState", "State": "Finished",
                     "EncounterGuid": "e7e9f35b-7ed8-404e-9dae-69be61de2dd3"}]});
    finishes_its_region(&trigger.to_string());
}
