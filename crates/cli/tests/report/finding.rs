//! A reader's jobs in a real browser, on a desktop and on a phone.

use serde_json::json;

use crate::chromium::Chromium;
use crate::desk::{Desk, number};
use crate::pages::inspect;

const WIDTHS: [u32; 2] = [1280, 390];

/// Sets a control as a reader would.
fn enter(chromium: &mut Chromium, selector: &str, value: &str) {
    chromium.evaluate(&format!(
        "{{ const control = document.querySelector({}); control.value = {};
        for (const type of ['input', 'change']) control.dispatchEvent(new Event(type)); }}",
        json!(selector),
        json!(value)
    ));
}

/// Whether all of it is on the screen, with nothing over it.
fn is_in_view(chromium: &mut Chromium, selector: &str) -> bool {
    let script = format!(
        "{{ const it = document.querySelector({}), box = it.getBoundingClientRect();
        [box.top + 2, box.bottom - 2].every((y) => it.contains(document.elementFromPoint((box.left + box.right) / 2, y))) }}",
        json!(selector)
    );
    chromium.evaluate(&script) == true
}

/// The cells of the one row that a search of a page's last long table leaves.
fn search(chromium: &mut Chromium, words: &str) -> Vec<String> {
    chromium.evaluate("[...document.querySelectorAll('.index')].pop().id = 'last'");
    enter(chromium, "#last input", words);
    let row = "#last tbody tr:not([hidden])";
    assert_eq!(chromium.texts(row).len(), 1, "{words}");
    chromium.evaluate("document.getElementById('last').scrollIntoView()");
    assert!(is_in_view(chromium, row), "{words}");
    chromium.texts(&format!("{row} td"))
}

fn leading_number(cell: &str) -> f64 {
    cell.split([' ', '\u{a0}']).next().unwrap().parse().unwrap()
}

#[test]
#[ignore = "needs a browser"]
fn one_pairing_is_found_in_a_matrix_of_every_stock_mech() {
    let (desk, mut chromium) = (Desk::plain(), Chromium::start());
    desk.run("matrix duel.toml --units * --duels 10 --out out");
    assert_eq!(desk.csv("out/ratings.csv").len(), 77);
    let is_it = |name: &String| name == "HBK-4P" || name == "CN9-AL";
    let pairings = desk.csv("out/matrix.csv");
    let pairing = pairings.iter().find(|it| is_it(&it["a"]) && is_it(&it["b"])).unwrap();
    for width in WIDTHS {
        chromium.set_screen(width, "light");
        chromium.open(&desk.path("out/report.html"));
        let cells = search(&mut chromium, "centurion cn9-al Hunchback HBK-4P");
        assert!(cells[0].ends_with(&pairing["a"]) && cells[1].ends_with(&pairing["b"]));
        assert!((leading_number(&cells[2]) - 100.0 * number(pairing, "score")).abs() < 0.51);
        assert!(chromium.complaints().is_empty());
    }
}

#[test]
#[ignore = "needs a browser and the corpus"]
fn one_unit_is_found_in_a_survey_of_a_whole_pack_which_also_sorts_and_filters() {
    let (desk, mut chromium) = (Desk::plain(), Chromium::start());
    let mut survey = desk.command("survey --duels 6000 --out out");
    for folder in ["game-1.0", "bta-light"] {
        let corpus = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/corpus");
        survey.arg("--data").arg(format!("{corpus}/{folder}"));
    }
    survey.assert().success();
    let units = desk.csv("out/units.csv");
    let unit = units.iter().find(|it| it["name"] == "UM-R60L").unwrap();
    for width in WIDTHS {
        chromium.set_screen(width, "dark");
        chromium.open(&desk.path("out/report.html"));
        let cells = search(&mut chromium, "urbanmech um-r60l");
        assert!((leading_number(&cells[4]) - 100.0 * number(unit, "above_trend")).abs() < 0.51);

        enter(&mut chromium, "#last input", "");
        enter(&mut chromium, "#last select[aria-label=Kind]", "vehicle");
        enter(&mut chromium, "#last .order", "1 -1");
        let tons = chromium.texts("#last tbody tr:not([hidden]) td:nth-child(2)");
        assert_eq!(tons.len(), units.iter().filter(|it| it["kind"] == "vehicle").count());
        assert!(tons.iter().map(|it| -leading_number(it)).is_sorted());
        assert!(chromium.complaints().is_empty());
    }
}

#[test]
#[ignore = "needs a browser"]
fn the_pages_of_a_whole_pack_are_legible() {
    let (desk, mut chromium) = (Desk::with("[population]"), Chromium::start());
    desk.write("change/Weapon_PPC_PPC_0-STOCK.json", r#"{ "Damage": 55 }"#);
    let compare = "compare duel.toml --vs CBTBE.Heat.shift=-9";
    for command in ["survey", "review --vs-data change", "run duel.toml", compare] {
        desk.run(&format!("{command} --duels 400 --out out"));
        inspect(&mut chromium, &desk, "out/report.html");
    }
}

#[test]
#[ignore = "needs a browser"]
fn a_replay_shows_its_objective_and_jumps_to_the_first_death() {
    let desk = Desk::with(include_str!("../../../../scenarios/hold-the-ridge.toml"));
    let told = desk.run("replay duel.toml --find deaths --out out");
    let task =
        "have 1 of the units tagged Holders in Ridge (radius 90 m, in the middle) for 4 rounds";
    assert!(told.split("\nRound 1").next().unwrap().contains(task), "{told}");
    let first_death = told.lines().find(|line| line.contains(" is destroyed: ")).unwrap().trim();

    let mut chromium = Chromium::start();
    for width in WIDTHS {
        chromium.set_screen(width, "light");
        chromium.open(&desk.path("out/replay.html"));
        chromium.evaluate(&format!(
            "[...document.querySelectorAll('#step-0 p')].find((it) => it.textContent.includes({})).id = 'task'",
            json!(task)
        ));
        assert!(is_in_view(&mut chromium, "#task"), "at {width} pixels");
        assert_eq!(chromium.texts("#field .region").len(), 1);

        let death = chromium.evaluate("document.querySelector('#marks .mark-death').value");
        enter(&mut chromium, "#jump", death.as_str().unwrap());
        let line = ".step.current [data-mark=death]";
        assert_eq!(chromium.texts(line)[0], first_death);
        assert!(!chromium.texts("#field .mark-death").is_empty());
        for part in [line, "#field", "#next"] {
            assert!(is_in_view(&mut chromium, part), "{part} at {width} pixels");
        }
        assert!(chromium.complaints().is_empty());
    }
}
