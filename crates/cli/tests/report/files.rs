//! The files of each command.

use std::fs;

use crate::desk::{Desk, FORMULA, KINDS, SCRIPT, number};

const DIFFERENCES: &str = "lance,unit,metric,duels,baseline,difference,ci_low,ci_high,p_adjusted";

fn summary_header() -> String {
    let metrics = "score win_rate draw_rate rounds kills deaths shutdowns ammo_explosions knockdowns \
                   shutdown_rate ammo_explosion_rate knockdown_rate";
    let columns: String =
        metrics.split(' ').map(|name| format!(",{name},{name}_low,{name}_high")).collect();
    format!("scenario,variant,ruleset,lance,duels{columns}")
}

fn promised_headers() -> Vec<(&'static str, String)> {
    let rounds = "scenario,variant,lance,round,duels_running,units_alive,mean_heat,shutdowns,ammo_explosions,knockdowns,deaths";
    vec![
        ("run/summary.csv", summary_header()),
        (
            "run/metrics.csv",
            "scenario,variant,lance,unit,metric,duels,estimate,ci_low,ci_high".into(),
        ),
        ("run/rounds.csv", rounds.into()),
        ("compare/differences.csv", format!("scenario,variant,{DIFFERENCES}")),
        ("grid/sweep.csv", summary_header() + ",field.distance,CBTBE.Heat.shift"),
        ("sensitivity/sensitivity.csv", format!("scenario,key,from,to,{DIFFERENCES}")),
        ("tune/tuned.csv", "key,value,same_rules_low,same_rules_high".into()),
        ("tune/goals.csv", "goal,target,estimate,ci_low,ci_high,met".into()),
        ("matrix/matrix.csv", "a,b,duels,score,ci_low,ci_high,draws".into()),
        ("matrix/ratings.csv", "name,tons,rating,ci_low,ci_high,above_trend".into()),
    ]
}

#[test]
fn every_command_keeps_its_columns_and_names_as_text_and_can_be_reported_again() {
    let desk = Desk::new([SCRIPT, FORMULA], 1);
    for (folder, command) in KINDS {
        let printed = desk.run(&format!("{command} --duels 20 --out {folder}"));
        assert!(printed.contains("documented rules"), "{printed}");
        let written: Vec<(String, String)> =
            desk.files(folder).into_iter().map(|name| (desk.read(&name), name)).collect();
        for kind in ["report.html", "summary.md", ".svg", ".csv"] {
            assert!(written.iter().any(|(_, name)| name.ends_with(kind)), "{folder} has no {kind}");
        }
        for (text, name) in &written {
            if name.ends_with(".csv") {
                let cells = desk.csv(name).into_iter().flat_map(|record| record.into_values());
                assert_eq!(cells.filter(|cell| cell.starts_with('=')).count(), 0, "{name}");
            } else {
                assert!(!text.contains(SCRIPT) && text.contains("&lt;script&gt;"), "{name}");
                assert!(text.contains("documented") && !text.contains("NaN"), "{name}");
            }
            fs::remove_file(desk.path(name)).unwrap();
        }
        assert_eq!(desk.run(&format!("report {folder}")), printed);
        for (text, name) in &written {
            assert!(desk.read(name) == *text, "{name} differs when it is made from run.json");
        }
    }
    for (name, header) in promised_headers() {
        assert_eq!(desk.read(name).lines().next().unwrap(), header, "{name}");
    }
    let lances: Vec<String> =
        desk.csv("run/summary.csv").iter().map(|row| row["lance"].clone()).collect();
    assert_eq!(lances, [SCRIPT, "'=1+1"]);
}

#[test]
fn the_summary_agrees_with_the_metrics_and_with_arithmetic() {
    let desk = Desk::plain();
    let printed = desk.run("run duel.toml --out out --format csv");
    assert_eq!(printed, desk.read("out/summary.csv"));
    let (summary, metrics) = (desk.csv("out/summary.csv"), desk.csv("out/metrics.csv"));
    for (lance, metric) in [("Red", "knockdowns"), ("Blue", "score"), ("", "rounds")] {
        let long = metrics
            .iter()
            .find(|row| [&row["lance"], &row["unit"], &row["metric"]] == [lance, "", metric])
            .unwrap();
        let wide = &summary[usize::from(lance == "Red")];
        let ends = ["", "_low", "_high"].map(|end| &wide[&format!("{metric}{end}")]);
        assert_eq!(ends, ["estimate", "ci_low", "ci_high"].map(|column| &long[column]));
    }
    let shares = number(&summary[0], "win_rate")
        + number(&summary[1], "win_rate")
        + number(&summary[0], "draw_rate");
    assert!((shares - 1.0).abs() < 1e-9);

    let rounds = desk.csv("out/rounds.csv");
    let own = rounds.iter().filter(|row| row["lance"] == "Blue");
    let deaths: f64 = own.map(|row| number(row, "deaths") * number(row, "duels_running")).sum();
    assert!((deaths / 100.0 - number(&summary[0], "deaths")).abs() < 1e-9);
}

#[test]
fn a_sweep_names_the_values_of_each_row() {
    let desk = Desk::plain();
    desk.run(
        "sweep duel.toml --vary field.distance=200,600 --vary CBTBE.Heat.shift=-10,0 --out grid",
    );
    desk.run("run duel.toml --set field.distance=600 --set CBTBE.Heat.shift=-10 --out one");
    let grid = desk.csv("grid/sweep.csv");
    let point = grid
        .iter()
        .find(|row| row["field.distance"] == "600" && row["CBTBE.Heat.shift"] == "-10")
        .unwrap();
    let alone = &desk.csv("one/summary.csv")[0];
    assert_eq!([&point["rounds"], &point["kills"]], [&alone["rounds"], &alone["kills"]]);
}

#[test]
fn the_report_of_a_large_and_long_fight_is_under_a_megabyte() {
    let lance = |number| format!("[[lance]]\nname = 'L{number}'\ndraw = {{ count = 4 }}\n");
    let desk = Desk::with(&(1..=8).map(lance).collect::<String>());
    desk.run("run duel.toml --duels 60 --out out");
    assert!(desk.read("out/report.html").len() < 1_000_000);
}

#[test]
fn a_report_needs_results_and_replaces_no_others() {
    let desk = Desk::plain();
    assert!(desk.refuse("report .", 2).contains("no run.json"));
    desk.run("run duel.toml --duels 10 --out one");
    desk.run("run duel.toml --duels 20 --out two");
    assert!(desk.refuse("report one --out two", 2).contains("another run"));
    desk.run("report one/run.json --out copy");
    assert_eq!(desk.read("copy/report.html"), desk.read("one/report.html"));
}

#[test]
fn a_page_says_what_it_leaves_out() {
    let page = |desk: &Desk, line: &str| {
        desk.run(&format!("{line} --duels 4 --out out"));
        desk.read("out/report.html")
    };
    let tune = |goals: usize| {
        let keys = "--vary field.cover=0,1 --vary field.distance=200,300";
        let goals: String =
            (0..goals).map(|n| format!(" --goal *.rounds=0..{}", 500 + n)).collect();
        page(&Desk::plain(), &format!("tune duel.toml {keys}{goals}"))
    };
    assert!(tune(7).contains("Only the first 12 of the 14 pairs"));
    assert!(!tune(6).contains("Only the first"));

    // One metric for each of its two objectives, and two for each trigger that fires.
    let ridge = include_str!("../../../../scenarios/hold-the-ridge.toml");
    let trigger =
        |name| format!("[[trigger]]\nname = '{name}'\non = 'OnRoundBegin'\nresults = []\n");
    let ridge = [ridge.split_once("[[trigger]]").unwrap().0, &trigger("X"), &trigger("Y")].concat();
    let sweep = "sweep duel.toml --vary field.cover=0,1";
    assert!(!page(&Desk::with(&ridge), sweep).contains("Only the first"));
    let more = Desk::with(&(ridge + &trigger("Z")));
    assert!(page(&more, sweep).contains("Only the first 6 of the 8 metrics"));
    assert!(more.read("out/metrics.csv").contains("trigger_rate.Z"));

    let compare = |variants| page(&Desk::new(["Blue", "Red"], variants), "compare duel.toml");
    assert_eq!([20, 21].map(|n| compare(n).contains("With over 20 variants")), [false, true]);
}
