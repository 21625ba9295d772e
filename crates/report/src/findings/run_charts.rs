//! The charts of a run.

use lancesim_sim::tally::{self, Tally};
use lancesim_study::{Estimate, Estimates, RoundRow, round_rows};

use super::ScenarioResults;
use super::metric_words::part_in_words;
use super::metrics::{MISHAPS, Mishap, figure, slug};
use crate::chart::{self, Bars, Chart, Colour, Curve, Curves, Join, Row, Share};
use crate::document::Part;
use crate::figure::{Figure, Scale};
use crate::words::{as_label, counted, only_if};

/// Bars in a chart of units, shared among the lances.
const MOST_UNITS: usize = 24;
/// Rounds that fewer of the duels reach say little, and would stretch the charts.
const LEAST_RUNNING: f64 = 0.005;

pub(super) fn all(scenario: &ScenarioResults, tally: &Tally) -> Vec<Part> {
    let mut rounds = round_rows(tally);
    rounds.retain(|round| round.duels_running as f64 >= LEAST_RUNNING * tally.duels() as f64);
    let causes = [
        ("killed_by", "Causes of death", "What began each death.", "deaths"),
        ("deaths", "What failed", "The same deaths, by what was lost.", "deaths"),
        ("knockdowns", "Causes of knockdown", "Why mechs fell.", "knockdowns"),
    ]
    .map(|(total, title, note, unit)| causes(tally, total, title, note, unit));
    vec![
        Part::Charts(vec![win_shares(scenario, &[("", tally)])]),
        Part::Charts(vec![survival(scenario, &rounds), heat(scenario, &rounds), lengths(tally)]),
        Part::Charts(MISHAPS.iter().map(|mishap| by_unit(scenario, tally, mishap)).collect()),
        Part::Charts(causes.into()),
    ]
}

pub(super) fn lance_legend(scenario: &ScenarioResults) -> Vec<(Colour, String)> {
    let lances = scenario.setup.lances.iter().enumerate();
    lances.map(|(index, lance)| (Colour::Series(index), lance.name.clone())).collect()
}

/// A bar for each named tally.
pub(super) fn win_shares(scenario: &ScenarioResults, tallies: &[(&str, &Tally)]) -> Chart {
    let teams = scenario.teams();
    let mut sides: Vec<(Colour, &str, Option<&str>)> = teams
        .iter()
        .map(|team| (Colour::Series(team.index), team.name, Some(team.lance)))
        .collect();
    // Between two teams, draws go in the middle, so that each team's share starts at an end.
    sides.insert(if teams.len() == 2 { 1 } else { teams.len() }, (Colour::Neutral, "Draw", None));
    let parts = |tally: &Tally| -> Vec<Share> {
        let share = |&(colour, name, lance): &(Colour, &str, Option<&str>)| {
            let found = match lance {
                Some(lance) => figure(tally.lance(lance)?, "win_rate")?,
                None => figure(tally.whole()?, "draw_rate")?,
            };
            Some(Share {
                colour,
                share: found.estimate.value / 100.0,
                figure: found.bare(),
                tip: format!("{name}: {}", found.full()),
            })
        };
        sides.iter().filter_map(share).collect()
    };
    let rows: Vec<_> =
        tallies.iter().map(|(name, tally)| ((*name).to_owned(), parts(tally))).collect();
    let legend = sides.iter().map(|&(colour, name, _)| (colour, name.to_owned())).collect();
    Chart::new("win-shares", "Who wins", "", chart::shares(&rows, "% of duels")).with_legend(legend)
}

fn by_unit(scenario: &ScenarioResults, tally: &Tally, mishap: &Mishap) -> Chart {
    let lances: Vec<&str> = tally.lances().filter_map(tally::Row::lance).collect();
    let most = (MOST_UNITS / lances.len().max(1)).max(2);
    let mut note = format!("How often each unit has {}.", mishap.one);
    let mut rows = Vec::new();
    let mut is_cut = false;
    for (index, lance) in lances.into_iter().enumerate() {
        let bar = |unit: &tally::Row| {
            Some(
                figure(unit, mishap.rate)?
                    .bar(scenario.setup.title(unit.unit()?), Colour::Series(index)),
            )
        };
        let mut bars: Vec<_> = tally.units(lance).filter_map(bar).collect();
        if bars.len() > most {
            bars.sort_by(|a, b| b.estimate.value.total_cmp(&a.estimate.value));
            bars.truncate(most);
            is_cut = true;
        }
        rows.push(Row::Heading(lance.to_owned()));
        rows.extend(bars.into_iter().map(Row::Bar));
    }
    if is_cut {
        note += &format!(" Only a lance's {most} highest are shown.");
    }
    let bars = Bars { rows, unit: "% of its duels".to_owned(), base: 0.0, as_dots: false };
    Chart::new(&slug(mishap.rate), mishap.title, note, bars.draw())
}

/// The parts of a total that occurred, for each lance.
fn causes(tally: &Tally, total: &str, title: &str, note: &str, unit: &str) -> Chart {
    let parts = |row: &tally::Row| -> Vec<(String, Figure)> {
        let part = |(metric, estimate): (&tally::Metric, _)| {
            let part = metric.name().strip_prefix(total)?.strip_prefix('.')?;
            Some((as_label(&part_in_words(part)), Figure::new(estimate, Scale::Plain)))
        };
        row.estimates().filter_map(part).collect()
    };
    let mut rows = Vec::new();
    for (index, lance) in tally.lances().enumerate() {
        let mut seen = parts(lance);
        seen.retain(|(_, figure)| figure.estimate.value > 0.0);
        seen.sort_by(|a, b| b.1.estimate.value.total_cmp(&a.1.estimate.value));
        let name = lance.lance().unwrap_or_default();
        rows.push(Row::Heading(format!("{name}{}", only_if(seen.is_empty(), ": none seen"))));
        let bars = seen.into_iter().map(|(part, figure)| figure.bar(part, Colour::Series(index)));
        rows.extend(bars.map(Row::Bar));
    }
    let bars = Bars { rows, unit: format!("a lance's {unit} per duel"), base: 0.0, as_dots: false };
    Chart::new(&slug(total), title, note, bars.draw())
}

fn by_round(
    scenario: &ScenarioResults,
    rounds: &[RoundRow],
    value: fn(&RoundRow) -> Option<f64>,
) -> Vec<Curve> {
    let curve = |(index, lance): (usize, &lancesim_study::LanceSetup)| {
        let own = rounds.iter().filter(|round| round.lance == lance.name);
        let points =
            own.filter_map(|round| Some((round.round as f64, Estimate::exact(value(round)?))));
        Curve { colour: Colour::Series(index), join: Join::Line, points: points.collect() }
    };
    scenario.setup.lances.iter().enumerate().map(curve).collect()
}

fn survival(scenario: &ScenarioResults, rounds: &[RoundRow]) -> Chart {
    let mut curves = by_round(scenario, rounds, |round| Some(round.units_surviving));
    for (curve, first) in curves.iter_mut().zip(rounds.iter().filter(|round| round.round == 1)) {
        curve.points.insert(0, (0.0, Estimate::exact(first.units_alive + first.deaths)));
    }
    let curves = Curves {
        x_title: "round".to_owned(),
        y_title: "units alive as the round ends".to_owned(),
        curves,
        y_covers: vec![0.0],
        ..Curves::default()
    };
    let note = "The mean of all duels, ended or not.";
    Chart::new("survival", "Survival by round", note, curves.draw())
        .with_legend(lance_legend(scenario))
}

fn heat(scenario: &ScenarioResults, rounds: &[RoundRow]) -> Chart {
    let guide = |(key, heat): &(String, i32)| {
        let risk = match key.rsplit('.').next().unwrap_or(key) {
            "Shutdown" => "shutdown",
            "Explosion" => "ammo",
            "PilotInjury" => "injury",
            "SystemFailures" => "failure",
            "Firing" => "aim",
            "Movement" => "speed",
            other => other,
        };
        (f64::from(*heat), risk.to_owned())
    };
    let curves = Curves {
        x_title: "round".to_owned(),
        y_title: "mean heat of a living mech".to_owned(),
        curves: by_round(scenario, rounds, |round| round.mean_heat),
        y_covers: vec![0.0],
        guides: scenario.setup.heat_thresholds.iter().map(guide).collect(),
        ..Curves::default()
    };
    let note = "Dashes mark where each risk or penalty starts.";
    Chart::new("heat", "Heat by round", note, curves.draw()).with_legend(lance_legend(scenario))
}

fn lengths(tally: &Tally) -> Chart {
    let column = |(rounds, length): (u32, &tally::Length)| {
        let tip = format!("{}: {}", counted(rounds.into(), "round"), counted(length.duels, "duel"));
        (f64::from(rounds), 100.0 * length.duels as f64 / tally.duels() as f64, tip)
    };
    let seen = (1..).zip(tally.lengths()).filter(|(_, length)| length.duels > 0);
    let drawing = chart::columns(&seen.map(column).collect::<Vec<_>>(), "rounds", "% of duels");
    Chart::new("length", "Length of duels", "How many rounds they lasted.", drawing)
}
