//! What results do to the field.

use lancesim_sim::Outcome;

use crate::*;

const ROUNDS: &str = "max_rounds = 2\n";

#[test]
fn random_results_are_even_and_the_same_whenever_they_are_reached() {
    let chunks =
        ["a", "b", "c", "d"].map(|name| format!("[[chunk]]\nname = '{name}'\nlate = true\n"));
    let results = "{ type = 'SetStateAtRandom', targets = ['a', 'b', 'c'] },
        { type = 'TriggerResultAtRandom', results = [
            { type = 'SetState', target = 'd', state = 'Active' }, { type = 'CameraFocus' }] }";
    let played = |on| {
        Played::new(&load(&[ROUNDS, IDLE, &chunks.concat(), &trigger("t", on, "", results)]), 3_000)
    };
    let (early, late) = (played("OnEncounterBegin"), played("OnRoundEnd"));
    for (chunk, expected) in [("a", 1.0 / 3.0), ("b", 1.0 / 3.0), ("c", 1.0 / 3.0), ("d", 0.5)] {
        let metric = format!("chunk_rate.{chunk}");
        assert_rate(early.get(&metric), expected, 3_000.0);
        assert_eq!(early.get(&metric), late.get(&metric));
    }
    assert_eq!([early.get("trigger_round.t"), late.get("trigger_round.t")], [0.0, 1.0]);
}

#[test]
fn evasion_is_set_and_changed_by_tag_and_never_negative() {
    let results = "{ type = 'SetLanceEvasionTicksByTag', tags = 'Us', amount = 3 },
        { type = 'ModifyUnitEvasionTicksByTag', tags = ['Us', 'JR7-D'], amount = 1 },
        { type = 'ModifyLanceEvasionTicksByTag', tags = 'Them', amount = -2 }";
    let duel = first_duel(&[ROUNDS, IDLE, &trigger("t", "OnEncounterBegin", "", results)]);
    assert_eq!(duel.steps[0].units.iter().map(|unit| unit.pips).collect::<Vec<_>>(), [3, 4, 0]);
}

#[test]
fn a_phase_is_set_for_one_round() {
    let results =
        "{ type = 'SetTemporaryUnitPhaseInitiativeByTag', tags = 'Them', initiative = 1 }";
    let duel = first_duel(&[ROUNDS, IDLE, &trigger("t", "OnEncounterBegin", "", results)]);
    let order = duel.steps.iter().flat_map(|step| &step.events).filter_map(|event| match event {
        Event::Activated { unit, .. } => Some(unit.index()),
        _ => None,
    });
    // The Atlas first, and then back behind the Jenner and the Hunchback.
    assert_eq!(order.collect::<Vec<_>>(), [2, 1, 0, 1, 0, 2]);
}

#[test]
fn a_neutral_lance_is_left_alone_until_it_changes_sides() {
    let lances = HUNT.replace("'Them'", "").replace("\"Them\"", "'NeutralToAll'");
    let goal = "[[objective]]\nname = 'kill'\ntype = 'DestroyLance'\nlance = 'Prey'\n";
    let round = "{ type = 'Round', operation = 'Equals', round = 5 }";
    let turn = "{ type = 'SetTeamByLanceSpawnerGuid', lance = 'Prey', team = 'Target' }";
    let duel = first_duel(&[&lances, goal, &trigger("t", "OnRoundBegin", round, turn)]);
    let fires = |event: &Event| matches!(event, Event::OpenedFire { .. });
    let first_shot = duel.steps.iter().find(|step| step.events.iter().any(fires)).unwrap();
    assert_eq!((first_shot.round, duel.record.outcome), (5, Outcome::Won(0)));
}

#[test]
fn allies_share_a_win() {
    let third = "[[lance]]\nname = 'Friends'\nunits = ['LCT-1V']\n[encounter]\nallies = ['Friends', 'Us']\n";
    let matchup = load(&[HUNT, third]);
    assert_eq!(matchup.lances[2].team, matchup.lances[0].team);
    assert_eq!(Played::new(&matchup, 20).wins, 1.0);
}

#[test]
fn only_buildings_change_team_by_tag() {
    let region = "[[region]]\nname = 'yard'\n";
    let results = "{ type = 'TagUnitsInRegion', region = 'yard', tags = 'x', count = 2 },
        { type = 'TagUnitsInRegion', region = 'yard', tags = 'y' },
        { type = 'SetTeamByTag', tags = 'y', team = 'Them' },
        { type = 'SetTeamByTag', tags = 'Us', team = 'Them', apply_tags = 'z' }";
    let tagged = "{ type = 'SeeWhoIsAlive', tags = 'z', operation = 'Equals', count = 2 }";
    let script =
        trigger("t", "OnEncounterBegin", "", results) + &trigger("u", "OnRoundBegin", tagged, "");
    let duel = first_duel(&[ROUNDS, IDLE, region, &script]);
    assert_eq!(duel.steps[0].units.iter().map(|it| it.team).collect::<Vec<_>>(), [0, 0, 1, 1, 1]);
    assert_eq!(firings(&duel), ["0:t", "1:u"]);
}

#[test]
fn a_retreat_loses() {
    let retreat = trigger("t", "OnRoundEnd", "", "{ type = 'EndCombatRetreat' }");
    let record = first_duel(&[IDLE, &retreat]).record;
    assert_eq!((record.outcome, record.rounds), (Outcome::Won(1), 1));
}

#[test]
fn each_spawner_draws_its_own_roster() {
    let lances = "lance = [{ units = ['AS7-D'] }, { name = 'Wave', draw = { count = 4 } }]\n";
    let spawners = "spawner = [{ name = 'a', lance = 'Wave' }, { name = 'b', lance = 'Wave' }]\n";
    let members: Vec<_> =
        first_duel(&[lances, spawners]).units.iter().map(|it| it.member).collect();
    assert_eq!(members.len(), 9);
    assert_ne!(members[..4], members[4..8]);
}
