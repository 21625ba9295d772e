//! How objectives are settled, and how they decide the encounter.

use lancesim_sim::{Outcome, Point, Snapshot};

use crate::*;

const WON: Outcome = Outcome::Won(0);
const LOST: Outcome = Outcome::Won(1);
const MARCH: &str = "[[lance]]\nname = 'Us'\nunits = ['HBK-4P', 'JR7-D']\n";
const HILL: &str = "[[region]]\nname = 'Hill'\nposition = [300, 300]\nradius = 50\n";

fn objective(kind: &str, rest: &str) -> String {
    format!("[[objective]]\nname = '{kind}'\ntype = '{kind}'\n{}\n", rest.replace("; ", "\n"))
}

fn ending(parts: &[&str]) -> (Outcome, u32) {
    let record = first_duel(parts).record;
    (record.outcome, record.rounds)
}

fn is_on_hill(unit: &Snapshot) -> bool {
    let Point { x, y } = unit.position;
    (x - 300.0).hypot(y - 300.0) <= 50.0
}

#[test]
fn a_timer_counts_its_laps_and_ends_as_told() {
    let timed = |rest| ending(&[IDLE, &objective("Timer", rest)]);
    assert_eq!(timed("duration = 3"), (WON, 3));
    assert_eq!(timed("duration = 2; repeat = 2; then = 'FailObjective'"), (LOST, 6));
    assert_eq!(timed("duration = 10; duration_type = 'Phases'"), (WON, 2));
    assert_eq!(timed("duration = 11; duration_type = 'Phases'"), (WON, 3));
    assert_eq!(timed("duration = 1; then = 'Failed'; primary = false"), (Outcome::Timeout, 30));
    assert_eq!(ending(&[MARCH, &objective("Timer", "then = 'Failed'")]), (LOST, 1));
}

#[test]
fn a_round_has_the_phases_of_the_packs_initiative() {
    for (owner, phases) in [("ExpandedInitiative", 10), ("SkillBasedInit", 30)] {
        let set = format!("set.'{owner}.Enabled' = true");
        for (duration, rounds) in [(phases, 1), (phases + 1, 2)] {
            let timer =
                objective("Timer", &format!("duration = {duration}; duration_type = 'Phases'"));
            assert_eq!(ending(&[&set, IDLE, &timer]), (WON, rounds), "{owner}");
        }
    }
}

#[test]
fn a_primary_objective_that_never_starts_blocks_victory_until_it_is_put_aside() {
    let blocked = objective("Timer", "")
        + &objective("Generic", "")
        + "[[chunk]]\nname = 'side'\nlate = true\nchildren = ['Generic']\n";
    assert_eq!(ending(&[IDLE, &blocked]).0, Outcome::Timeout);
    let ignore = trigger("t", "OnRoundBegin", "", "{ type = 'IgnoreChunks', targets = ['side'] }");
    assert_eq!(ending(&[IDLE, &blocked, &ignore]), (WON, 1));
    let conflict = "[[chunk]]\nname = 'main'\narrives = 4\nconflicts_with = ['side']\n";
    assert_eq!(ending(&[IDLE, &blocked, conflict]), (WON, 4));
}

#[test]
fn the_ai_marches_to_a_region_and_holds_it_for_the_time_asked() {
    for (count, duration) in [(1, 0), (2, 0), (2, 3)] {
        let rest = format!("region = 'Hill'; count = {count}; duration = {duration}");
        let duel = first_duel(&[MARCH, HILL, &objective("OccupyRegion", &rest)]);
        let enough = |units: &[Snapshot]| units.iter().filter(|it| is_on_hill(it)).count() >= count;
        let arrival = duel.steps.iter().find(|step| enough(&step.units)).unwrap().round;
        // The round of arrival counts as the first.
        assert_eq!((duel.record.outcome, duel.record.rounds), (WON, arrival + duration.max(1) - 1));
    }
}

#[test]
fn an_opposing_unit_keeps_a_region_from_being_held() {
    let squatter = "doctrine = { fire = 'none' }\n[[lance]]\nname = 'Them'\nunits = ['AS7-D']
        position = [300, 300]\ndoctrine = { movement = 'hold', fire = 'none' }\n";
    let outcome = |rest| ending(&[MARCH, squatter, HILL, &objective("OccupyRegion", rest)]).0;
    assert_eq!(outcome("region = 'Hill'"), WON);
    assert_eq!(outcome("region = 'Hill'; opposing_tags = 'Them'"), Outcome::Timeout);
}

#[test]
fn a_dropship_takes_those_inside_off_the_field() {
    let exit = objective("OccupyRegion", "region = 'Hill'; dropship = true");
    let duel = first_duel(&[MARCH, HILL, &exit]);
    assert_eq!(duel.record.outcome, WON);
    assert!(duel.steps.last().unwrap().units.iter().all(|unit| !unit.alive));
}

#[test]
fn destroying_some_units_wins_with_others_left() {
    let duel = first_duel(&[HUNT, &objective("DestroyXUnits", "tags = 'COM-2D'")]);
    let alive: Vec<_> = duel.steps.last().unwrap().units.iter().map(|unit| unit.alive).collect();
    assert_eq!((duel.record.outcome, alive), (WON, vec![true, true, true, false]));
}

#[test]
fn a_defence_succeeds_in_its_time_and_fails_with_its_buildings() {
    let build = "{ type = 'SetUnitsInRegionToBeTaggedObjectiveTargets', region = 'Hill',
        team = 'Employer', count = 3, tags = ['base'] }";
    let base = HILL.to_owned() + &trigger("build", "OnEncounterBegin", "", build);
    let defend = |rest| objective("DefendXUnits", rest) + "tags = 'base'\n";
    assert_eq!(ending(&[IDLE, &base, &defend("duration = 4")]), (WON, 4));

    let raid = "doctrine = { fire = 'none' }\n[[lance]]\nunits = ['AS7-D']\n";
    let duel = first_duel(&[MARCH, raid, &base, &defend("count = 2")]);
    let units = &duel.steps.last().unwrap().units;
    assert_eq!(duel.record.outcome, LOST);
    assert!(units[3..].iter().all(is_on_hill));
    assert_eq!(units[3..].iter().filter(|building| building.alive).count(), 1);
    // The raider went for the buildings, and the defenders went to them.
    assert!(units[..2].iter().all(|unit| unit.alive && unit.position.x > -100.0));
}

#[test]
fn the_last_side_standing_waits_for_a_lance_that_is_on_its_way() {
    let reserve =
        |when| format!("[[lance]]\nname = 'Reserve'\nteam = 'Them'\nunits = ['LCT-1V']\n{when}\n");
    let arrivals = |parts: &[&str]| first_duel(parts).units.len();
    assert_eq!(arrivals(&[HUNT, &reserve("arrives = 25")]), 5);
    assert_eq!(arrivals(&[HUNT, &reserve("late = true")]), 4);
    let round = "{ type = 'Round', operation = 'Equals', round = 25 }";
    let call = trigger("call", "OnRoundBegin", round, "{ type = 'SetStatus', target = 'Reserve' }");
    assert_eq!(arrivals(&[HUNT, &reserve("late = true"), &call]), 5);
}

#[test]
fn losing_the_players_lance_loses_the_mission() {
    let lances = HUNT.to_owned() + "[encounter]\nplayer = 'Them'\n";
    assert_eq!(ending(&[&lances, &objective("Generic", "")]).0, Outcome::Won(0));
}

#[test]
fn an_encounter_that_does_nothing_plays_as_a_plain_duel() {
    let lances = "lance = [{ units = ['HBK-4P', 'JR7-D'] }, { units = ['TDR-5S', 'COM-2D'] }]\n";
    let idle = trigger("t", "OnRoundBegin", "", "");
    let (plain, scripted) = (Arena::new(&load(&[lances])), Arena::new(&load(&[lances, &idle])));
    let (mut plain, mut scripted) = (DuelRunner::new(&plain), DuelRunner::new(&scripted));
    for duel in 1..=100 {
        let (plain, scripted) = (plain.play(1, duel), scripted.play(1, duel));
        assert_eq!((plain.outcome, &plain.units), (scripted.outcome, &scripted.units));
    }
}

#[test]
fn teams_that_have_no_units_favour_neither_side() {
    let lances = "lance = [{ units = ['HBK-4G'] }, { units = ['HBK-4G'] }]\n";
    let idle = "[encounter]\nneutral = ['NeutralToAll', 'World']\n";
    let (plain, scripted) = (first_duel(&[lances]), first_duel(&[lances, idle]));
    assert_eq!(plain.steps[0].units, scripted.steps[0].units);
    assert_rate(
        Played::new(&load(&[lances, idle]), 20_000).wins,
        Played::new(&load(&[lances]), 20_000).wins,
        10_000.0,
    );
}
