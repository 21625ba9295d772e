use lancesim_sim::tally::Detail;

use super::*;
use crate::Checkpoint;
use crate::estimate::Differences;

fn subject(name: &str, gunnery: u8) -> NamedMatchup<'static> {
    let scenario = format!(
        r#"lance = [
            {{ name = "A", units = ["JR7-D"], pilot = {{ gunnery = {gunnery} }} }},
            {{ name = "B", draw = {{ count = 2, class = "light" }} }},
        ]"#
    );
    NamedMatchup::new(name, lancesim_input::matchup(&scenario).unwrap())
}

/// A baseline, a variant that changes nothing, and one that does.
fn comparison(duels: u64) -> [Request<'static>; 3] {
    let baseline = Request::new(subject("baseline", 5), 1, duels);
    let paired =
        |subject| Request { subject, baseline: Some(baseline.subject.clone()), ..baseline.clone() };
    [baseline.clone(), paired(subject("same", 5)), paired(subject("better", 10))]
}

fn through_a_file(journal: Journal) -> Journal {
    let stored = Checkpoint::new(0, Vec::new(), journal).to_json();
    Checkpoint::from_json(&stored).unwrap().journal
}

#[test]
fn requests_give_the_same_tallies_together_as_alone() {
    let requests = comparison(300);
    let together = Runner::default().play(&requests);
    let alone = requests.map(|request| Runner::default().play(&[request]).remove(0));
    assert_eq!(together, alone);
    let score = |tally: &Tally| tally.lance("A").unwrap().difference("damage_dealt").unwrap();
    assert_eq!(score(&together[1]).estimate(), Default::default());
    assert!(score(&together[2]).low > 0.0);
}

#[test]
fn a_journal_spares_the_duels_that_it_has() {
    let first = Runner::default();
    first.play(&comparison(100));
    let second = Runner::new(None, through_a_file(first.journal()));
    assert_eq!(second.play(&comparison(250)), Runner::default().play(&comparison(250)));
    assert_eq!(second.progress(), Progress { total: 750, recalled: 300, played: 450 });
}

#[test]
fn a_journal_answers_no_other_seed_detail_or_duels() {
    let request = Request::new(subject("baseline", 5), 1, 50);
    let runner = Runner::default();
    runner.play(std::slice::from_ref(&request));
    runner.play(&[
        Request { seed: 2, ..request.clone() },
        Request { detail: Detail::Summary, ..request.clone() },
        Request { duels: 2..100, ..request.clone() },
        Request { duels: 1..50, ..request },
    ]);
    assert_eq!(runner.progress().recalled, 0);
}

#[test]
fn shards_add_up_to_the_whole_even_if_some_are_empty() {
    let mut sums = vec![Tally::default(); 3];
    for index in 1..=7 {
        let runner = Runner::new(format!("{index}/7").parse().ok(), Journal::default());
        sums.iter_mut().zip(runner.play(&comparison(5))).for_each(|(sum, part)| sum.merge(&part));
        assert!(!runner.interrupted());
    }
    assert_eq!(sums, Runner::default().play(&comparison(5)));
}

#[test]
fn an_interrupted_run_keeps_its_first_duels_with_no_gap() {
    let runner = Runner::default();
    let partial = std::thread::scope(|scope| {
        scope.spawn(|| {
            while runner.journal().longest() == 0 {
                std::thread::yield_now();
            }
            runner.interrupt();
        });
        runner.play(&comparison(lancesim_input::Scenario::MOST_DUELS))
    });
    assert!(runner.interrupted());
    assert_eq!(partial, Runner::default().play(&comparison(partial[0].duels())));
}
