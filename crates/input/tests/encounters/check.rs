use lancesim_input::{Result, Warnings, encounter};
use serde_json::{Value, json};

/// A duel, with an inactive chunk `wave` that holds the dialogue `bark`.
fn build(triggers: Value) -> Value {
    let spawner = |name, team| {
        json!({"Name": name, "Type": "Spawner", "SubType": "SimpleLance", "Guid": name,
               "Team": team, "SpawnPointGuids": ["point"]})
    };
    json!({"Key": "Test", "Triggers": triggers, "Chunks": [
        {"Name": "Start", "Guid": "start", "Children": [spawner("us", "Player1"), spawner("them", "Target"),
            {"Name": "Kill", "Type": "Objective", "SubType": "DestroyLance", "Guid": "kill",
             "LanceToDestroyGuid": "them"}]},
        {"Name": "Wave", "Guid": "wave", "StartingStatus": "Inactive", "Children": [
            {"Name": "Bark", "Type": "Dialogue", "SubType": "Simple", "Guid": "bark"}]},
    ]})
}

fn trigger(name: &str, on: &str, conditionals: Value, results: Value) -> Value {
    json!({"Name": name, "TriggerOn": on, "Conditionals": conditionals, "Results": results})
}

fn findings(build: &Value) -> Result<Vec<String>> {
    let mut warnings = Warnings::default();
    encounter::check_text(&format!("{build:#}"), None, &mut warnings)?;
    Ok(warnings.iter().map(|warning| warning.message().to_owned()).collect())
}

fn findings_for(on: &str, conditionals: Value, results: Value) -> Vec<String> {
    findings(&build(json!([trigger("T", on, conditionals, results)]))).unwrap()
}

fn state_is(guid: &str) -> Value {
    json!({"Type": "EncounterObjectMatchesStateConditional", "Guid": guid, "Status": "Active"})
}

#[test]
fn a_sound_build_has_no_findings_whatever_the_order_of_its_triggers() {
    let heard = json!([{"Type": "DialogueMatches", "DialogueGuid": "bark"}]);
    let play = json!([{"Type": "Dialogue", "DialogueGuid": "bark"}]);
    let wake = json!([{"Type": "SetState", "EncounterGuid": "wave"}]);
    let triggers = json!([
        trigger("Third", "OnDialogueComplete", heard, json!([])),
        trigger("Second", "OnEncounterStateChanged", json!([state_is("wave")]), play),
        trigger("First", "OnRoundBegin", json!([]), wake),
    ]);
    assert_eq!(findings(&build(triggers)).unwrap(), [""; 0]);
}

#[test]
fn unknown_types_and_messages_are_reported() {
    assert_eq!(
        findings_for("OnSunrise", json!([{"Type": "EvaluateStat"}]), json!([{"Type": "setstate"}])),
        [
            "unknown type of result `setstate`",
            "`OnSunrise` is not a message that lancesim raises",
            "unknown type of conditional `EvaluateStat`",
        ]
    );
    let mut build = build(json!([]));
    build["Chunks"][1]["Children"][0]["SubType"] = "Decision".into();
    assert_eq!(findings(&build).unwrap(), ["unknown type `Dialogue/Decision`"]);
}

#[test]
fn guids_that_name_nothing_or_the_wrong_thing_are_reported() {
    let results = json!([
        {"Type": "SetStatus", "EncounterGuid": "Wave"},
        {"Type": "CompleteObjective", "ObjectiveGuid": "bark"},
    ]);
    assert_eq!(
        findings_for("OnRoundBegin", json!([]), results),
        ["no object has the GUID `Wave`", "`bark` is the GUID of `Bark`, which is no objective"]
    );
}

#[test]
fn a_trigger_that_can_never_fire_is_told_why() {
    let failed = json!({"Type": "ObjectiveStatus", "Guid": "kill", "Status": "Failed"});
    let heard = json!({"Type": "DialogueMatches", "DialogueGuid": "bark"});
    let changed = "OnEncounterStateChanged";
    for (on, conditionals, reason) in [
        (
            "OnRoundBegin",
            json!([state_is("wave")]),
            format!("a conditional passes only on `{changed}`"),
        ),
        (changed, json!([state_is("wave")]), "nothing sets `Wave` to `Active`".into()),
        (
            changed,
            json!([state_is("wave"), state_is("start")]),
            "its conditionals ask two things of one message".into(),
        ),
        ("OnObjectiveUpdated", json!([failed]), "`Kill` never reaches `Failed`".into()),
        ("OnDialogueComplete", json!([heard]), "nothing plays `Bark`".into()),
    ] {
        // It would wake the chunk that it waits for, which must not count.
        let wake = json!([{"Type": "SetStatus", "EncounterGuid": "wave"}]);
        let expected = format!("the trigger `T` can never fire: {reason}");
        assert_eq!(findings_for(on, conditionals, wake), [expected]);
    }
}

#[test]
fn a_primary_objective_that_never_starts_is_reported() {
    let mut build = build(json!([]));
    build["Chunks"][0]["StartingStatus"] = "Inactive".into();
    assert_eq!(
        findings(&build).unwrap(),
        ["nothing completes `Kill`, so the mission cannot be won"]
    );
}

#[test]
fn a_misspelt_key_is_reported_and_a_note_is_not() {
    let results =
        json!([{"Type": "SetStatus", "EncounterGuid": "wave", "status": "Finished", "Why": 1}]);
    assert_eq!(
        findings_for("OnRoundBegin", json!([]), results),
        ["Mission Control ignores `status`"]
    );
}

#[test]
fn too_many_triggers_are_refused() {
    let one = |number| trigger(&format!("T{number}"), "OnRoundBegin", json!([]), json!([]));
    let error = findings(&build((0..5_001).map(one).collect())).unwrap_err();
    assert_eq!(error.message(), "an encounter can have at most 5000 triggers");
}

#[test]
fn no_value_of_the_wrong_type_makes_the_reader_panic() {
    fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
        let members = value.as_object().into_iter().flatten().map(|(key, it)| (key.clone(), it));
        let items = value.as_array().into_iter().flatten().enumerate();
        for (key, inner) in members.chain(items.map(|(index, it)| (index.to_string(), it))) {
            pointers(inner, format!("{at}/{key}"), all);
        }
        all.push(at);
    }
    let delay = json!([{"Type": "Delay", "Rounds": 1, "Results": [], "SkipIf": {"TriggerOn": "OnRoundEnd"}}]);
    let sound = build(json!([trigger("T", "OnRoundBegin", json!([state_is("wave")]), delay)]));
    let mut all = Vec::new();
    pointers(&sound, String::new(), &mut all);
    for (pointer, wrong) in all
        .iter()
        .flat_map(|it| [json!([[]]), json!(-1e300), json!({}), json!("")].map(|wrong| (it, wrong)))
    {
        let mut broken = sound.clone();
        *broken.pointer_mut(pointer).unwrap() = wrong;
        if let Err(error) = findings(&broken) {
            assert!(error.line().is_some(), "{pointer}: {error}");
        }
    }
}

#[test]
fn a_build_that_is_all_faults_is_refused() {
    let results = vec![json!({"Type": "Unheard"}); 501];
    let error = findings(&build(json!([trigger("T", "OnRoundBegin", json!([]), results.into())])));
    assert_eq!(error.unwrap_err().message(), "there are more than 500 faults up to here");
}

/// A build's folder that holds one map.
fn folder_with_a_map() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("common.jsonc"), build(json!([])).to_string()).unwrap();
    std::fs::write(folder.path().join("hills.jsonc"), r#"{"Overrides": []}"#).unwrap();
    folder
}

#[test]
fn the_twin_that_macos_leaves_beside_a_map_is_no_map() {
    let folder = folder_with_a_map();
    std::fs::write(folder.path().join("._hills.jsonc"), [0, 5, 22, 7]).unwrap();
    let summary = encounter::check(folder.path(), &mut Warnings::default()).unwrap();
    assert!(summary.ends_with("and 1 map"), "{summary}");
}

#[cfg(unix)]
#[test]
fn a_map_that_cannot_be_read_fails_the_check() {
    let folder = folder_with_a_map();
    let link = folder.path().join("lake.jsonc");
    std::os::unix::fs::symlink("moved.jsonc", &link).unwrap();
    let error = encounter::check(folder.path(), &mut Warnings::default()).unwrap_err();
    assert_eq!(error.path(), Some(&*link));
}

#[test]
fn a_contract_is_told_from_a_map_by_its_list_of_chunks() {
    let folder = folder_with_a_map();
    std::fs::write(folder.path().join("raid.json"), r#"{"chunkList": []}"#).unwrap();
    let is_contract = |name| encounter::is_contract(&folder.path().join(name));
    assert_eq!(["raid.json", "hills.jsonc", "gone.json"].map(is_contract), [true, false, false]);
}

#[test]
fn a_number_in_a_script_may_stand_in_quotes() {
    let plain = include_str!("../../../../scenarios/hold-the-ridge.toml");
    let quoted = plain.replace("radius = 90", "radius = \"90\"");
    assert_ne!(plain, quoted);
    let [plain, quoted] = [plain, &quoted].map(|text| lancesim_input::matchup(text).unwrap());
    assert_eq!(plain.encounter, quoted.encounter);
}
