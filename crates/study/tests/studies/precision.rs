use lancesim_study::{Precision, Runner, Stop, play_baselines};

use crate::{GUNNERY, OVEN, assert_refused, blank, scenario, strings};

fn play(precision: &[&str], cap: u64) -> (u64, Stop) {
    let scenarios = [scenario("oven", OVEN)];
    let precision = Precision::new(&strings(precision), &scenarios).unwrap();
    let mut results = blank(&scenarios, cap);
    play_baselines(&scenarios, &Runner::default(), &precision, &mut results);
    (results.cases[0].tally.duels(), results.stop.unwrap())
}

#[test]
fn it_stops_at_the_first_boundary_past_what_the_variance_needs_on_any_thread_count() {
    // 1.96^2 x 0.5725 x 0.4275 / 0.0165^2 is 3,453.
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| play(&["oven.SHUTDOWN_RATE=1.65%"], 100_000))
    };
    let (duels, stop) = on(1);
    assert_eq!((duels, stop.reached, &*stop.widths[0].metric), (4_000, true, "Oven.shutdown_rate"));
    assert_eq!(on(3), (duels, stop));
}

#[test]
fn it_says_when_the_duels_ran_out_first() {
    let (duels, stop) = play(&["*.rounds=1", "*.shutdowns=0.001"], 1_234);
    assert_eq!((duels, stop.reached), (1_234, false));
    assert!(stop.widths[0].got < 1.0 && stop.widths[1].got > 0.001);
}

#[test]
fn an_event_that_has_not_come_up_does_not_pass_for_certainty() {
    // With none in n duels the rate can still be 3.84 / n, which is 0.0005 at n = 7,680.
    assert_eq!(play(&["*.ammo_explosion_rate=0.0005"], 100_000).0, 8_000);
}

#[test]
fn each_mistake_is_named() {
    let scenarios = [scenario("oven", OVEN), scenario("guns", GUNNERY)];
    for (text, cause) in [
        ("0.2", "too wide"),
        ("0", "above 0"),
        ("0,01", "decimal comma"),
        ("Ovn.score=0.01", "no lance is called `Ovn`"),
        ("Oven.scroe=0.01", "`score`"),
        ("score=0.01", "write `Oven.score`"),
        ("Oven.rounds=0.01", "write `*.rounds`"),
        ("*.shutdowns=1%", "only a rate or a score"),
        ("stove:*.rounds=1", "no scenario is called `stove`"),
        ("Oven.score=0.01", "when `guns` should stop"),
    ] {
        assert_refused(Precision::new(&strings(&[text]), &scenarios), cause);
    }
}
