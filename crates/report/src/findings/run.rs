//! What happened over the duels of one scenario.

use lancesim_sim::tally::{Row, Tally};
use lancesim_study::decimal::significant;
use lancesim_study::{Setup, mostly_timed_out};

use super::metric_words::{in_words, is_of_population};
use super::metrics::{self, MISHAPS, WHAT_BRACKETS_ARE, figure};
use super::notable::notable;
use super::{ScenarioResults, run_charts, styles};
use crate::document::{Block, Card, Part, Section};
use crate::figure::Figure;
use crate::words::{as_label, counted, listed, only_if};
use crate::{Cell, Table, row};

/// A longer table of units is a detail.
const MOST_UNITS_SHOWN: usize = 24;
/// A table of more units than this belongs in the CSV alone.
const MOST_UNITS_LISTED: usize = 300;

pub(super) fn section(scenario: &ScenarioResults) -> Option<Section> {
    let (_, case) = scenario.cases.first()?;
    let tally = &case.tally;
    let mut parts = run_charts::all(scenario, tally);
    let cards = [
        extras(tally),
        Some(lances(tally)),
        styles::card("By style of play", scenario, tally),
        units(scenario.setup, tally),
    ];
    parts.push(Part::Cards(cards.into_iter().flatten().collect()));
    let notable = notable(scenario.results, case).map(|duels| Card::new("Notable duels", [duels]));
    parts.extend(notable.map(|card| Part::Cards(vec![card])));
    Some(scenario.section(finding(scenario, tally)?, parts))
}

fn finding(scenario: &ScenarioResults, tally: &Tally) -> Option<Vec<String>> {
    let (whole, teams) = (tally.whole()?, scenario.teams());
    let mut wins: Vec<(&str, Figure)> = teams
        .iter()
        .filter_map(|team| Some((team.name, figure(tally.lance(team.lance)?, "win_rate")?)))
        .collect();
    wins.sort_by(|a, b| b.1.estimate.value.total_cmp(&a.1.estimate.value));
    let ((leader, lead), others) = wins.split_first()?;
    let mut clauses = vec![format!(
        "{leader} won {} of {} (95 % interval {})",
        lead.value(),
        counted(tally.duels(), "duel"),
        lead.interval()
    )];
    clauses.extend(others.iter().map(|(name, wins)| format!("{name} won {}", wins.value())));
    let draws = figure(whole, "draw_rate")?;
    let draws = if draws.estimate.value == 0.0 {
        "none was".to_owned()
    } else {
        format!("{} were", draws.value())
    };
    let mut sentences = vec![format!("{}; {draws} drawn.", listed(&clauses))];

    let score = figure(tally.lance(teams.first()?.lance)?, "score")?.estimate;
    if teams.len() == 2
        && mostly_timed_out(tally).is_none()
        && score.low <= 50.0
        && 50.0 <= score.high
    {
        sentences.push("Neither side is measurably ahead.".to_owned());
    }
    let mishaps = MISHAPS.iter().filter_map(|mishap| {
        let rate = figure(whole, mishap.rate)?;
        Some(format!(
            "{} had {}",
            if rate.estimate.value == 0.0 {
                "none".to_owned()
            } else {
                rate.rounded(1).to_string()
            },
            mishap.one
        ))
    });
    let rounds = significant(figure(whole, "rounds")?.estimate.value, 3);
    sentences.push(format!("Duels lasted {rounds} rounds on average; {}.", listed(mishaps)));
    Some(sentences)
}

fn lances(tally: &Tally) -> Card {
    let mut table =
        Table::new(["Per duel"].into_iter().chain(tally.lances().filter_map(Row::lance)));
    let outcomes =
        [("Wins", "win_rate"), ("Score", "score"), ("Kills", "kills"), ("Deaths", "deaths")];
    let attacks = [
        ("Damage dealt", "damage_dealt"),
        ("Shots that hit", "hits_per_shot"),
        ("Melee attacks", "melee_attacks"),
    ];
    let mishaps = MISHAPS.iter().map(|mishap| (mishap.title, mishap.mean));
    for (name, metric) in outcomes.into_iter().chain(attacks).chain(mishaps) {
        let figures = tally.lances().map(|lance| figure(lance, metric).into());
        table.push([name.into()].into_iter().chain(figures));
    }
    Card::new("Lances", [Block::Table(table), Block::Note(WHAT_BRACKETS_ARE.to_owned())])
}

pub(super) fn extras(tally: &Tally) -> Option<Card> {
    let mut table = Table::new(["What", "Lance", "Estimate"]);
    for (row, metric, figure) in metrics::extras(tally).filter(|it| !is_of_population(it.1.name()))
    {
        table.push(row![as_label(&in_words(metric.name())), row.lance(), figure]);
    }
    (!table.is_empty()).then(|| Card::new("Encounter and powers", [Block::Table(table)]))
}

pub(super) fn units(setup: &Setup, tally: &Tally) -> Option<Card> {
    const COLUMNS: [(&str, &str, usize); 7] = [
        ("Survived", "survival_rate", 1),
        ("Kills", "kills", 2),
        ("Damage", "damage_dealt", 0),
        ("Peak heat", "peak_heat", 0),
        ("Shut down", "shutdown_rate", 1),
        ("Exploded", "ammo_explosion_rate", 1),
        ("Fell", "knockdown_rate", 1),
    ];
    let units: Vec<_> =
        tally.lances().filter_map(Row::lance).flat_map(|it| tally.units(it)).collect();
    let mut table = Table::new(["Lance", "Unit"].into_iter().chain(COLUMNS.map(|column| column.0)));
    for unit in units.iter().take(MOST_UNITS_LISTED) {
        let figures = COLUMNS.map(|(_, metric, decimals)| {
            Cell::from(figure(unit, metric).map(|figure| figure.rounded(decimals)))
        });
        table.push(
            row![unit.lance(), unit.unit().map(|it| setup.title(it))].into_iter().chain(figures),
        );
    }
    let rest = only_if(units.len() > MOST_UNITS_LISTED, format!(", and all {} units", units.len()));
    let note = format!("For each appearance of the unit. metrics.csv has the intervals{rest}.");
    let card = Card::new("Units", [Block::Table(table), Block::Note(note)]);
    (!units.is_empty()).then_some(Card { is_detail: units.len() > MOST_UNITS_SHOWN, ..card })
}
