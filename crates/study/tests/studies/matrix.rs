use lancesim_input::Scenario;
use lancesim_rules::UnitKind;
use lancesim_study::{Findings, Matrix, MatrixPlan, Runner};

use crate::{assert_near, assert_refused, blank, scenario, strings};

const LANCES: &str = r#"
    lance = [
        { name = "Scout", units = ["LCT-1V"] },
        { name = "Twin A", units = ["HBK-4P"] },
        { name = "Twin B", units = ["HBK-4P"] },
        { name = "Drawn", draw = { count = 2, from = ["JR7-D", "TDR-5S"] } },
    ]
"#;

fn plan(scenarios: &[Scenario], units: &[&str], most: usize) -> lancesim_input::Result<MatrixPlan> {
    MatrixPlan::new(scenarios, &strings(units), &[UnitKind::Mech], &[], most)
}

fn matrix(scenarios: &[Scenario], units: &[&str], most_pairings: usize, duels: u64) -> Matrix {
    let mut results = blank(scenarios, duels);
    plan(scenarios, units, most_pairings).unwrap().play(&Runner::default(), None, &mut results);
    let Some(Findings::Matrix(matrix)) = results.findings else { panic!("no matrix") };
    matrix
}

#[test]
fn lances_are_rated_in_order_of_strength_and_twins_alike() {
    let matrix = matrix(&[scenario("lances", LANCES)], &[], 5_000, 400);
    let tons: Vec<_> = matrix.ratings.iter().map(|rating| rating.tons).collect();
    assert_eq!(tons, [100.0, 50.0, 50.0, 20.0]);
    assert_eq!((matrix.pairings.len(), matrix.sampled), (6, false));
    let twins = matrix.pairings.iter().find(|p| p.a.min(p.b) == 1 && p.a.max(p.b) == 2).unwrap();
    assert_near(twins.score, 0.5);
    assert_near(matrix.ratings[1].rating, matrix.ratings[2].rating.value);
}

#[test]
fn a_sample_of_pairings_rates_every_stock_mech_and_weight_tells() {
    let matrix = matrix(&[scenario("lances", LANCES)], &["*"], 400, 4);
    assert_eq!((matrix.ratings.len(), matrix.pairings.len(), matrix.sampled), (77, 385, true));
    assert!(matrix.trend.at(100.0) > matrix.trend.at(25.0) + 200.0, "{:?}", matrix.trend);
    for class in [0.0..40.0, 40.0..60.0, 60.0..80.0, 80.0..101.0] {
        let of_class = matrix.ratings.iter().filter(|rating| class.contains(&rating.tons));
        let above = Vec::from_iter(of_class.map(|rating| rating.above_trend));
        assert!((above.iter().sum::<f64>() / above.len() as f64).abs() < 30.0, "{class:?}");
    }
}

#[test]
fn each_pairing_meets_in_every_scenario() {
    let desert = format!("field.biome = 'desert'\n{LANCES}");
    let scenarios = [scenario("plain", LANCES), scenario("desert", &desert)];
    let matrix = matrix(&scenarios, &["HBK-4P", "hbk-4?", "BULLDOG"], 5_000, 5);
    let mut names: Vec<_> = matrix.ratings.iter().map(|rating| rating.name.as_str()).collect();
    names.sort_unstable();
    assert_eq!(names, ["BULLDOG", "HBK-4G", "HBK-4P"]);
    assert!(matrix.pairings.iter().all(|pairing| pairing.duels == 10));
}

#[test]
fn too_few_entrants_are_refused() {
    assert_refused(plan(&[scenario("lances", LANCES)], &["HBK-4P"], 5_000), "needs two entrants");
}
