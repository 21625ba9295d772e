//! When triggers fire, and in what order.

use lancesim_sim::Outcome;

use crate::*;

const ROUNDS: &str = "max_rounds = 6\n";

fn chunk(name: &str) -> String {
    format!("[[chunk]]\nname = '{name}'\nlate = true\n")
}

fn set(target: &str) -> String {
    format!("{{ type = 'SetStatus', target = '{target}' }},")
}

fn woken(target: &str) -> String {
    format!("{{ type = 'EncounterObjectMatchesState', target = '{target}', status = 'Active' }},")
}

#[test]
fn each_fires_once_in_the_order_of_its_message_and_then_of_the_file() {
    let script = [
        ("end", "OnRoundEnd"),
        ("phase", "OnPhaseBegin"),
        ("round_b", "OnRoundBegin"),
        ("round_a", "OnRoundBegin"),
        ("contact", "OnFirstContact"),
        ("lance", "OnLanceSpawned"),
        ("intro", "OnEncounterIntroComplete"),
        ("begin", "OnEncounterBegin"),
        ("player", "OnPlayerLanceSpawned"),
        ("scene", "BeforeSceneManipulation"),
    ];
    let script = script.map(|(name, on)| trigger(name, on, "", "")).concat();
    assert_eq!(
        firings(&first_duel(&[ROUNDS, IDLE, &script])).join(" "),
        "0:scene 0:player 0:begin 0:intro 0:lance 0:contact 1:round_b 1:round_a 1:phase 1:end"
    );
}

#[test]
fn a_change_of_state_is_heard_at_once_and_a_dialogue_afterwards() {
    let results = format!("{{ type = 'Dialogue', dialogue = 'talk' }}, {}{}", set("a"), set("b"));
    let script = [
        chunk("a") + &chunk("b") + "[[dialogue]]\nname = 'talk'\n",
        trigger(
            "talked",
            "OnDialogueComplete",
            "{ type = 'DialogueMatches', dialogue = 'talk' }",
            "",
        ),
        trigger("heard_b", "OnEncounterStateChanged", &woken("b"), ""),
        trigger("first", "OnRoundBegin", "", &results),
        trigger("second", "OnRoundBegin", "", ""),
        trigger("heard_a", "OnEncounterStateChanged", &woken("a"), ""),
        trigger("chunk_b", "OnChunkActivated", &woken("b"), ""),
    ];
    assert_eq!(
        firings(&first_duel(&[ROUNDS, IDLE, &script.concat()])),
        ["1:first", "1:heard_a", "1:heard_b", "1:chunk_b", "1:second", "1:talked"]
    );
}

#[test]
fn all_conditionals_must_pass_unless_any_will_do() {
    let rounds = "{ type = 'Round', operation = 'GreaterThan', round = 1 },
        { type = 'RoundConditional', operation = 'Equals', round = 4 }";
    let any = trigger("any", "OnRoundBegin", rounds, "") + "succeed_on = 'Any'\n";
    let all = trigger("all", "OnRoundBegin", rounds, "");
    assert_eq!(firings(&first_duel(&[ROUNDS, IDLE, &any, &all])), ["2:any", "4:all"]);
}

#[test]
fn a_list_of_statuses_latches_and_a_single_status_does_not() {
    let timers = "[[objective]]\nname = 'a'\ntype = 'Timer'\nthen = 'Succeed'\nprimary = false
        [[objective]]\nname = 'b'\ntype = 'Timer'\nthen = 'Succeed'\nprimary = false\narrives = 3\n";
    let (a, b) = ("objective = 'a', status = 'InProgress'", "objective = 'b', status = 'Success'");
    let listed = format!("{{ type = 'ObjectiveStatuses', statuses = [{{ {a} }}, {{ {b} }}] }}");
    let single =
        format!("{{ type = 'ObjectiveStatus', {a} }}, {{ type = 'ObjectiveStatus', {b} }}");
    let script = trigger("listed", "OnRoundBegin", &listed, "")
        + &trigger("single", "OnRoundBegin", &single, "");
    assert_eq!(firings(&first_duel(&[ROUNDS, IDLE, timers, &script])), ["4:listed"]);
}

fn delayed(delay: &str) -> Vec<String> {
    let results = format!("{{ type = 'Delay', {delay}, results = [{}] }}", set("done"));
    let start = trigger(
        "start",
        "OnRoundBegin",
        "{ type = 'Round', operation = 'Equals', round = 2 }",
        &results,
    );
    let heard = ["done", "skipped"]
        .map(|it| chunk(it) + &trigger(it, "OnEncounterStateChanged", &woken(it), ""));
    firings(&first_duel(&[ROUNDS, IDLE, &start, &heard.concat()]))
}

#[test]
fn a_delay_counts_the_beginnings_after_it_and_the_first_clock_wins() {
    assert_eq!(delayed("rounds = 2"), ["2:start", "4:done"]);
    assert_eq!(delayed("time = 0.5, rounds = 2"), ["2:start", "2:done"]);
    // Five phases a round, though these units act in three.
    assert_eq!(delayed("phases = 5, rounds = 3"), ["2:start", "2:done"]);
    assert_eq!(delayed("phases = 6, rounds = 3"), ["2:start", "3:done"]);
}

#[test]
fn a_skip_listens_from_the_start_and_until_the_delay_is_over() {
    let skipping = |round| {
        let when = format!("{{ type = 'Round', operation = 'Equals', round = {round} }}");
        let skip = format!("skip_if = {{ on = 'OnRoundEnd', conditionals = [{when}] }}");
        delayed(&format!("rounds = 2, {skip}, results_if_skipped = [{}]", set("skipped")))
    };
    assert_eq!(skipping(1), ["1:start/SkipIf", "1:skipped", "2:start"]);
    assert_eq!(skipping(3), ["2:start", "3:start/SkipIf", "3:skipped"]);
    assert_eq!(skipping(4), ["2:start", "4:done", "4:start/SkipIf"]);
}

#[test]
fn deaths_are_heard_one_by_one_and_then_as_a_lance() {
    let alive = |count| {
        format!(
            "{{ type = 'SeeWhoIsAlive', tags = 'Prey', operation = 'Equals', count = {count} }}"
        )
    };
    let script = [
        trigger(
            "lance",
            "OnLanceDestroyed",
            "{ type = 'WhoDied', tags = ['Prey', 'unit_mech'] }",
            "",
        ),
        trigger("none_left", "OnUnitDestroyed", &alive(0), ""),
        trigger("one_left", "OnUnitDestroyed", &alive(1), ""),
        trigger("ours", "OnUnitDestroyed", "{ type = 'WhoDied', tags = 'Player 1' }", ""),
    ];
    let duel = first_duel(&[HUNT, &script.concat()]);
    let names: Vec<_> =
        firings(&duel).iter().map(|it| it.split(':').nth(1).unwrap().to_owned()).collect();
    assert_eq!(names, ["one_left", "none_left", "lance"]);
    assert_eq!(duel.record.outcome, Outcome::Won(0));
}

#[test]
fn our_own_messages_are_raised_in_the_duels_that_have_their_events() {
    use lancesim_sim::{Counter, Counts};
    let lances = "lance = [{ units = ['JR7-D', 'TDR-5S', 'CPLT-C1'], doctrine = { fire = 'all' } },
        { units = ['HBK-4G', 'STK-3F'], doctrine = { fire = 'all' } }]\n";
    let script = ["OnShutdown", "OnKnockdown", "OnAmmoExplosion"].map(|on| trigger(on, on, "", ""));
    let arena = Arena::new(&load(&[lances, &script.concat()]));
    let counters: [fn(&Counts) -> u32; 3] = [
        |counts| counts[Counter::Shutdowns],
        |counts| counts.total(Counter::Knockdowns),
        |counts| counts.total(Counter::AmmoExplosions),
    ];
    let (mut player, mut seen) = (DuelRunner::new(&arena), [0; 3]);
    for duel in 1..=200 {
        let record = player.play(1, duel);
        for (index, counter) in counters.iter().enumerate() {
            let happened = record.units.iter().any(|unit| counter(&unit.counts) > 0);
            assert_eq!(record.extras[2 * index] == 1, happened, "duel {duel}, message {index}");
            seen[index] += u32::from(happened);
        }
    }
    assert!(!seen.contains(&0), "{seen:?}");
}

#[test]
fn a_long_ring_of_triggers_ends_on_a_small_stack() {
    const LINKS: usize = 1_500;
    let link = |number: usize| {
        let (own, next) = (format!("c{number}"), format!("c{}", (number + 1) % LINKS));
        chunk(&own)
            + &trigger(&own, "OnEncounterStateChanged", &woken(&own), &(set(&next) + &set(&own)))
    };
    let ring: String = (0..LINKS).map(link).collect();
    let matchup = load(&[ROUNDS, IDLE, &ring, &trigger("start", "OnRoundBegin", "", &set("c0"))]);
    let small = std::thread::Builder::new().stack_size(256 << 10);
    let played = small.spawn(move || Played::new(&matchup, 1)).unwrap().join().unwrap();
    assert_eq!(played.extras.len(), 3 * LINKS + 2);
    assert!(played.extras.iter().all(|(_, value)| *value == 1.0));
}

#[test]
fn chunks_and_dialogues_that_set_each_other_off_come_to_rest() {
    let script = "[[dialogue]]\nname = 'echo'\non = 'OnDialogueComplete'
        [[chunk]]\nname = 'a'\non_active_execute = [
            { type = 'SetChunkStateAtRandom', targets = ['a'], status = 'Inactive' },
            { type = 'SetChunkStateAtRandom', targets = ['a'] },
            { type = 'Dialogue', dialogue = 'echo' }]\n";
    let again =
        trigger("again", "OnDialogueComplete", "", "{ type = 'ExecuteGameLogic', chunk = 'a' }");
    let notes = notes(&first_duel(&[ROUNDS, IDLE, script, &again]));
    // From the chunk, from its own trigger, and from the chunk run again.
    assert_eq!(notes.iter().filter(|note| note.contains("echo plays")).count(), 3);
}
