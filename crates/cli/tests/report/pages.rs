//! Reports and replays in a real browser.

use serde_json::json;

use crate::chromium::Chromium;
use crate::desk::{Desk, FORMULA, KINDS, Record, SCRIPT, number};

const LAYOUT: &str = include_str!("layout.js");
const NOTHING: [&str; 0] = [];

/// Opens a page and checks it wide and narrow, light and dark.
pub(crate) fn inspect(chromium: &mut Chromium, desk: &Desk, name: &str) {
    chromium.open(&desk.path(name));
    let mut backgrounds = Vec::new();
    for (width, scheme) in [(400, "dark"), (1280, "light")] {
        chromium.set_screen(width, scheme);
        assert_eq!(chromium.evaluate(LAYOUT), json!([]), "{name} at {width} pixels");
        backgrounds.push(
            chromium
                .evaluate("getComputedStyle(document.documentElement).getPropertyValue('--card')"),
        );
    }
    assert_ne!(backgrounds[0], backgrounds[1], "{name} does not follow the colour scheme");
    assert_eq!(chromium.complaints(), NOTHING, "{name}");
}

/// Each text must be its record's value, rounded to the decimals that it shows.
fn assert_shows(texts: &[String], records: &[&Record], column: &str, factor: f64) {
    assert!(
        !texts.is_empty() && texts.len() == records.len(),
        "{texts:?} for {} rows",
        records.len()
    );
    for (text, record) in texts.iter().zip(records) {
        let digits = text.split(' ').next().unwrap();
        let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        let error = digits.parse::<f64>().unwrap() - factor * number(record, column);
        assert!(
            error.abs() <= 0.500_001 * 0.1f64.powi(decimals as i32),
            "{text} for {column} of {record:?}"
        );
    }
}

fn check_figures(chromium: &mut Chromium, desk: &Desk, kind: &str) {
    let mut check = |selector: &str,
                     file: &str,
                     wanted: &dyn Fn(&Record) -> bool,
                     column: &str,
                     factor: f64| {
        let records = desk.csv(&format!("{kind}/{file}"));
        let records: Vec<&Record> = records.iter().filter(|record| wanted(record)).collect();
        assert_shows(&chromium.texts(selector), &records, column, factor);
    };
    let first_lance = |record: &Record| record["lance"] == SCRIPT;
    let score = |record: &Record| first_lance(record) && record["metric"] == "score";
    match kind {
        "run" => {
            check(
                "section:first-child tr:first-child td.number:nth-last-child(-n+2):nth-child(-n+3)",
                "summary.csv",
                &|_| true,
                "win_rate",
                100.0,
            );
            let fell = |record: &Record| {
                record["metric"] == "knockdown_rate" && !record["unit"].is_empty()
            };
            check("[data-chart=knockdown-rate] .figure", "metrics.csv", &fell, "estimate", 100.0);
        }
        "compare" => check(
            "[data-chart=difference-score] .figure",
            "differences.csv",
            &score,
            "difference",
            100.0,
        ),
        "curve" | "words" => {
            check("td.number:nth-child(2)", "sweep.csv", &first_lance, "score", 100.0)
        }
        "grid" => check("[data-chart=score] .figure", "sweep.csv", &first_lance, "score", 100.0),
        "sensitivity" => check(
            "[data-chart=effect-score] .figure",
            "sensitivity.csv",
            &score,
            "difference",
            100.0,
        ),
        "tune" => check("td[data-name=After]", "goals.csv", &|_| true, "estimate", 100.0),
        "matrix" => check("td[data-name=Rating]", "ratings.csv", &|_| true, "rating", 1.0),
        _ => panic!("the figures of {kind} are not checked"),
    }
}

#[test]
#[ignore = "needs a browser"]
fn every_report_and_chart_is_legible_silent_and_true_to_its_csv() {
    let mut chromium = Chromium::start();
    let desk = Desk::new([SCRIPT, FORMULA], 12);
    for (kind, command) in KINDS {
        desk.run(&format!("{command} --out {kind}"));
        inspect(&mut chromium, &desk, &format!("{kind}/report.html"));
        assert_eq!(chromium.texts("h1"), [format!("{SCRIPT} v {FORMULA}")]);
        assert_eq!(chromium.texts("script").len(), usize::from(kind == "matrix"));
        check_figures(&mut chromium, &desk, kind);
        for chart in desk.files(kind).iter().filter(|name| name.ends_with(".svg")) {
            inspect(&mut chromium, &desk, chart);
            assert_eq!(chromium.texts("script, parsererror"), NOTHING, "{chart}");
        }
    }
}

#[test]
#[ignore = "needs a browser"]
fn long_names_overlap_nothing() {
    let mut chromium = Chromium::start();
    let desk = Desk::new(
        ["The Second Lance of the Fourth Company, on loan from the Davion Guards", &"W".repeat(60)],
        2,
    );
    for (kind, command) in KINDS {
        desk.run(&format!("{command} --duels 30 --out {kind}"));
        inspect(&mut chromium, &desk, &format!("{kind}/report.html"));
    }
    desk.run("replay duel.toml --out watch");
    inspect(&mut chromium, &desk, "watch/replay.html");
}

#[test]
#[ignore = "needs a browser"]
fn a_replay_steps_from_deployment_to_the_end() {
    let desk = Desk::new([SCRIPT, FORMULA], 0);
    let told: serde_json::Value =
        serde_json::from_str(&desk.run("replay duel.toml --out watch --format json")).unwrap();
    let (ending, lines) = told.as_array().unwrap().split_last().unwrap();
    let lines_of = |step: u64| -> Vec<&str> {
        lines
            .iter()
            .filter(|line| line["step"] == step)
            .map(|line| line["text"].as_str().unwrap())
            .collect()
    };
    let chromium = &mut Chromium::start();
    inspect(chromium, &desk, "watch/replay.html");
    assert_eq!(chromium.texts(".unit h3")[0], format!("1 · Jenner JR7-D, of {SCRIPT}"));
    let places = "[...document.querySelectorAll('#field [data-unit]')].map((g) => g.dataset.unit + g.getAttribute('transform')).sort()";
    let (deployed, whole) =
        (chromium.evaluate(places), chromium.texts("[data-gauge=armour] output"));
    assert_eq!(deployed.as_array().unwrap().len(), 4);

    for step in 1..ending["step"].as_u64().unwrap() {
        if step % 2 == 0 {
            chromium.press("ArrowRight");
        } else {
            chromium.evaluate("document.getElementById('next').click()");
        }
        assert_eq!(chromium.texts(".step.current p"), lines_of(step));
    }
    assert_eq!(chromium.evaluate("document.getElementById('next').disabled"), true);
    assert_ne!(chromium.evaluate(places), deployed);
    assert_ne!(chromium.texts("[data-gauge=armour] output"), whole);
    desk.run("run duel.toml --duels 1 --out run");
    let deaths: f64 = desk.csv("run/summary.csv").iter().map(|lance| number(lance, "deaths")).sum();
    assert_eq!(chromium.texts(".unit.dead").len() as f64, deaths);

    for (key, position) in [
        ("Home", "Deployment, step 0 "),
        ("ArrowDown", "Round 1, step 1 "),
        ("ArrowDown", "Round 2, "),
        ("ArrowLeft", "Round 1, "),
        ("Home", "Deployment"),
    ] {
        chromium.press(key);
        assert!(chromium.texts("#position")[0].starts_with(position), "{key}");
    }
    assert_eq!(
        (chromium.evaluate(places), chromium.texts("[data-gauge=armour] output")),
        (deployed, whole)
    );
    assert_eq!(chromium.complaints(), NOTHING);
}

#[test]
fn a_chart_that_leaves_trials_out_says_so() {
    let desk = Desk::plain();
    let vary = "--vary field.distance=100..500:2";
    desk.run(&format!("tune duel.toml {vary} --goal *.rounds=0..100 --duels 2 --out out"));
    assert!(desk.read("out/report.html").contains("200 of the 201 trials are drawn."));
}
