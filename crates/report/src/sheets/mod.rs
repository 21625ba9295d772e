//! The CSV files. Their names and columns are promised to scripts: add columns only at the end.

mod pack;

use lancesim_rules::Named;
use lancesim_sim::tally::{Metric, Row};
use lancesim_study::{
    Case, Contrast, DifferenceRow, Estimate, Estimates, Findings, Matrix, Results, Sweep, Tuning,
    decimal, round_rows,
};

use crate::{Cell, row, table};

/// Beyond these, digits are the noise of floating point.
const SIGNIFICANT_DIGITS: usize = 12;

/// A table whose rows are made as they are written, since a sweep can have millions.
pub(crate) struct CsvFile<'a> {
    pub name: &'static str,
    /// What each row is of.
    pub holds: &'static str,
    columns: Vec<String>,
    rows: Box<dyn Iterator<Item = Vec<Cell>> + 'a>,
}

impl<'a> CsvFile<'a> {
    fn new(name: &'static str, header: &str, rows: impl Iterator<Item = Vec<Cell>> + 'a) -> Self {
        Self {
            name,
            holds: holds(name),
            columns: header.split(',').map(str::to_owned).collect(),
            rows: Box::new(rows),
        }
    }

    pub(crate) fn csv(self) -> String {
        table::csv(&self.columns, self.rows)
    }

    pub(crate) fn json(self) -> String {
        table::json(&self.columns, self.rows)
    }
}

/// Every sheet of the results. The first is the one that answers the command.
pub(crate) fn all(results: &Results) -> Vec<CsvFile<'_>> {
    let mut sheets = match &results.findings {
        None => Vec::new(),
        Some(Findings::Compare(comparison)) => vec![differences(&comparison.contrasts)],
        Some(Findings::Sweep(grid)) => vec![sweep(&results.cases, grid)],
        Some(Findings::Sensitivity(study)) => vec![sensitivity(&study.nudges)],
        Some(Findings::Tune(tuning)) => vec![tuned(tuning), goals(tuning)],
        Some(Findings::Matrix(table)) => vec![ratings(table), matrix(table)],
        Some(Findings::Survey(survey)) => return pack::of_survey(results, survey),
        Some(Findings::Review(review)) => return pack::of_review(review),
    };
    if sheets.is_empty() || !results.cases.is_empty() {
        sheets.extend([summary(&results.cases), metrics(&results.cases)]);
    }
    if results.cases.iter().any(|case| case.tally.styles().len() > 0) {
        sheets.push(styles(&results.cases));
    }
    if results.findings.is_none()
        || results.cases.iter().any(|case| !case.tally.rounds().is_empty())
    {
        sheets.push(rounds(&results.cases));
    }
    sheets
}

fn holds(name: &str) -> &'static str {
    match name.trim_end_matches(".csv") {
        "summary" => "each lance's main figures",
        "metrics" => "every metric, of duels, lances and units",
        "styles" => "the score and the mishaps in each style of play",
        "rounds" => "each lance, round by round",
        "differences" => "every difference from the baseline",
        "sweep" => "each lance at every point",
        "sensitivity" => "every setting's effects",
        "tuned" => "the values that were found",
        "goals" => "each goal, and how near it came",
        "ratings" => "every entrant's rating",
        "matrix" => "every pairing",
        "units" => "every unit's rating and mishaps",
        "classes" => "class against class, and the mishaps of each group of mechs",
        "changes" => "every unit that the change touches",
        other => unreachable!("there is no {other}.csv"),
    }
}

fn number(value: f64) -> Cell {
    format!("{value:.*e}", SIGNIFICANT_DIGITS - 1).parse::<f64>().ok().into()
}

fn interval(estimate: Estimate) -> [Cell; 3] {
    [estimate.value, estimate.low, estimate.high].map(number)
}

/// A row with an estimate's three cells in its middle.
fn with_interval<const A: usize, const B: usize>(
    before: [Cell; A],
    estimate: Estimate,
    after: [Cell; B],
) -> Vec<Cell> {
    before.into_iter().chain(interval(estimate)).chain(after).collect()
}

/// A setting's value, which is a number wherever it reads as one.
fn setting(value: &str) -> Cell {
    let number = value.parse::<f64>().ok().filter(|number| number.is_finite());
    number.map_or_else(|| value.into(), Cell::from)
}

fn summary(cases: &[Case]) -> CsvFile<'_> {
    let measures =
        Metric::SUMMARY.map(|metric| format!(",{metric},{metric}_low,{metric}_high")).concat();
    let header = format!("scenario,variant,ruleset,lance,duels{measures}");
    CsvFile::new("summary.csv", &header, cases.iter().flat_map(summary_rows))
}

fn summary_rows(case: &Case) -> impl Iterator<Item = Vec<Cell>> {
    case.tally.lances().map(move |lance| {
        let measure = |metric: &str| {
            // A lance has no `rounds` or `draw_rate` of its own.
            let row = if lance.cell(metric).is_some() { Some(lance) } else { case.tally.whole() };
            row.and_then(|row| row.estimate(metric)).map_or([Cell::EMPTY; 3], interval)
        };
        let Case { scenario, variant, ruleset, .. } = case;
        let names = row![scenario, variant, ruleset.to_string(), lance.lance(), lance.duels()];
        names.into_iter().chain(Metric::SUMMARY.into_iter().flat_map(measure)).collect()
    })
}

fn sweep<'a>(cases: &'a [Case], grid: &'a Sweep) -> CsvFile<'a> {
    let rows = cases.iter().enumerate().flat_map(move |(index, case)| {
        summary_rows(case).map(move |row| {
            row.into_iter().chain(grid.values(index).into_iter().map(setting)).collect()
        })
    });
    let mut columns = summary(&[]).columns;
    columns.extend(grid.axes.iter().map(|axis| axis.key.clone()));
    CsvFile { columns, ..CsvFile::new("sweep.csv", "", rows) }
}

fn metrics(cases: &[Case]) -> CsvFile<'_> {
    let rows = cases.iter().flat_map(|Case { scenario, variant, tally, .. }| {
        tally.rows().iter().flat_map(move |it| {
            it.estimates().map(move |(metric, estimate)| {
                let names =
                    row![scenario, variant, it.lance(), it.unit(), metric.name(), it.duels()];
                with_interval(names, estimate, [])
            })
        })
    });
    let header = "scenario,variant,lance,unit,metric,duels,estimate,ci_low,ci_high";
    CsvFile::new("metrics.csv", header, rows)
}

fn styles(cases: &[Case]) -> CsvFile<'_> {
    let rows = cases.iter().flat_map(|case| {
        let styles = case.tally.styles().map(|(style, tally)| (Some(style), tally));
        [(None, &case.tally)].into_iter().chain(styles).flat_map(move |(style, tally)| {
            let line = move |it: &Row, metric: &str| {
                // A total is listed only where the styles can stand beside it.
                let split = case.tally.styles().next().map_or(tally, |(_, split)| split);
                split.row(it.lance())?.cell(metric)?;
                let style_name = style.map_or("all", Named::name);
                let names =
                    row![&case.scenario, &case.variant, style_name, it.lance(), metric, it.duels()];
                let difference = case.difference(style, it.lance(), metric);
                Some(with_interval(
                    names,
                    it.estimate(metric)?,
                    difference.map_or([Cell::EMPTY; 3], interval),
                ))
            };
            let groups = tally.whole().into_iter().chain(tally.lances());
            groups.flat_map(move |it| {
                Metric::BY_STYLE.into_iter().filter_map(move |metric| line(it, metric))
            })
        })
    });
    let header = "scenario,variant,style,lance,metric,duels,estimate,ci_low,ci_high,difference,difference_low,difference_high";
    CsvFile::new("styles.csv", header, rows)
}

fn rounds(cases: &[Case]) -> CsvFile<'_> {
    let rows = cases.iter().flat_map(|case| {
        round_rows(&case.tally).into_iter().map(move |round| {
            let names =
                row![&case.scenario, &case.variant, round.lance, round.round, round.duels_running];
            let state = [number(round.units_alive), round.mean_heat.map(number).into()];
            let events = [round.shutdowns, round.ammo_explosions, round.knockdowns, round.deaths]
                .map(number);
            names.into_iter().chain(state).chain(events).collect()
        })
    });
    let header = "scenario,variant,lance,round,duels_running,units_alive,mean_heat,shutdowns,ammo_explosions,knockdowns,deaths";
    CsvFile::new("rounds.csv", header, rows)
}

const DIFFERENCE_COLUMNS: &str =
    "lance,unit,metric,duels,baseline,difference,ci_low,ci_high,p_adjusted";

fn difference_rows(contrast: &Contrast, names: Vec<Cell>) -> impl Iterator<Item = Vec<Cell>> {
    contrast.differences.iter().map(move |row| {
        let DifferenceRow { lance, unit, metric, duels, baseline, difference, p_adjusted, .. } =
            row;
        let what = row![lance.as_ref(), unit.as_ref(), metric, *duels, number(*baseline)];
        let found = interval(*difference).into_iter().chain([p_adjusted.map(number).into()]);
        names.iter().cloned().chain(what).chain(found).collect()
    })
}

fn differences(contrasts: &[Contrast]) -> CsvFile<'_> {
    let rows = contrasts.iter().flat_map(|contrast| {
        difference_rows(contrast, row![&contrast.scenario, &contrast.variant].into())
    });
    CsvFile::new("differences.csv", &format!("scenario,variant,{DIFFERENCE_COLUMNS}"), rows)
}

fn sensitivity(nudges: &[Contrast]) -> CsvFile<'_> {
    let rows = nudges.iter().flat_map(|nudge| {
        let change = nudge.changes.first();
        let (from, to) =
            (change.map(|change| setting(&change.from)), change.map(|change| setting(&change.to)));
        difference_rows(
            nudge,
            row![&nudge.scenario, change.map(|change| &change.key), from, to].into(),
        )
    });
    CsvFile::new("sensitivity.csv", &format!("scenario,key,from,to,{DIFFERENCE_COLUMNS}"), rows)
}

fn tuned(tuning: &Tuning) -> CsvFile<'_> {
    let rows = tuning.keys.iter().map(|key| {
        let [low, high] = &key.same_rules;
        row![&key.key, setting(&key.value), setting(low), setting(high)].into()
    });
    CsvFile::new("tuned.csv", "key,value,same_rules_low,same_rules_high", rows)
}

fn goals(tuning: &Tuning) -> CsvFile<'_> {
    let rows = tuning.goals.iter().map(|goal| {
        let [low, high] = goal.band.map(|end| decimal::trimmed(end, 9));
        let target = goal.target.map_or_else(|| format!("{low}..{high}").into(), number);
        with_interval(row![&goal.goal, target], goal.estimate, row![goal.met])
    });
    CsvFile::new("goals.csv", "goal,target,estimate,ci_low,ci_high,met", rows)
}

fn matrix(matrix: &Matrix) -> CsvFile<'_> {
    let rows = matrix.pairings.iter().map(|pairing| {
        let name = |index: usize| matrix.ratings.get(index).map(|rating| &rating.name);
        with_interval(
            row![name(pairing.a), name(pairing.b), pairing.duels],
            pairing.score,
            row![pairing.draws],
        )
    });
    CsvFile::new("matrix.csv", "a,b,duels,score,ci_low,ci_high,draws", rows)
}

fn ratings(matrix: &Matrix) -> CsvFile<'_> {
    let rows = matrix.ratings.iter().map(|it| {
        with_interval(row![&it.name, number(it.tons)], it.rating, [number(it.above_trend)])
    });
    CsvFile::new("ratings.csv", "name,tons,rating,ci_low,ci_high,above_trend", rows)
}
