//! What the terminal says.

use crate::desk::{Desk, number};

#[test]
fn a_run_opens_with_who_won_and_how_surely() {
    let desk = Desk::plain();
    let printed = desk.run("run duel.toml --set lance.Blue.doctrine.fire=none --out out");
    let red = &desk.csv("out/summary.csv")[1];
    let [wins, low] = ["win_rate", "win_rate_low"].map(|column| 100.0 * number(red, column));
    assert!(
        printed.contains(&format!("Red won {wins:.1} % of 100 duels (95 % interval {low:.1} to ")),
        "{printed}"
    );
    assert!(printed.contains("Blue won 0 %"), "{printed}");
}

#[test]
fn a_comparison_says_what_changed_and_what_did_not() {
    let desk = Desk::new(["Blue", "Red"], 0);
    let printed = desk.run("compare duel.toml --vs lance.Blue.doctrine.fire=none --out out");
    for words in [
        "the score of Blue falls from",
        "For the score of Blue with",
        "Score of Blue: down from",
        "No measurable change:",
        "Pairing:",
    ] {
        assert!(printed.contains(words), "{words}: {printed}");
    }
    let printed = desk.run("compare duel.toml --vs SizeMatters.TonnageDivisor=10 --set SizeMatters.TonnageDivisor=10 --out same");
    assert!(printed.contains("every difference is exactly 0"), "{printed}");
}

#[test]
fn a_sweep_of_one_key_is_plotted_and_coloured_only_on_request() {
    let desk = Desk::plain();
    let plain = desk.run("sweep duel.toml --vary field.distance=200,210,220 --duels 20 --out out");
    assert_eq!((plain.matches('●').count(), plain.contains('\x1b')), (3, false), "{plain}");
    let has_colour = |variables: &[&str]| {
        let output = desk
            .command("report out")
            .envs(variables.iter().map(|name| (name, "1")))
            .output()
            .unwrap();
        output.stdout.contains(&0x1b)
    };
    assert!(has_colour(&["CLICOLOR_FORCE"]));
    assert!(!has_colour(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_sweep_that_leaves_the_score_alone_leads_with_what_moves() {
    let desk = Desk::with(include_str!("../../../../scenarios/exact-shutdown.toml"));
    let printed =
        desk.run("sweep duel.toml --vary CBTBE.Heat.Shutdown.shift=-10,30 --duels 200 --out out");
    assert!(printed.contains("shift, the number of shutdowns per duel runs from"), "{printed}");
    assert!(printed.contains("stays at 50.0 %") && printed.matches('●').count() == 2, "{printed}");
}

#[test]
fn a_shard_says_that_it_is_not_the_whole() {
    let desk = Desk::plain();
    let printed = desk.run("run duel.toml --shard 1/2 --out out");
    for text in [printed, desk.read("out/report.html"), desk.read("out/summary.md")] {
        assert!(text.contains("shard 1/2"), "{text}");
    }
}
