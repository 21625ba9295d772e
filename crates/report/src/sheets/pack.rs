//! The CSV files of a survey and of a review.

use lancesim_rules::Named;
use lancesim_study::{Estimates, RatedUnit, Results, Review, ReviewedUnit, Survey};

use super::{CsvFile, interval, number, with_interval};
use crate::findings::{Reasons, is_of_population};
use crate::{Cell, row};

const OF_A_UNIT: [&str; 5] =
    ["survival_rate", "damage_dealt", "shutdowns", "ammo_explosions", "knockdowns"];
const OF_A_CHANGE: [&str; 4] = ["deaths", "shutdowns", "ammo_explosions", "knockdowns"];

pub(super) fn of_survey<'a>(results: &'a Results, survey: &'a Survey) -> Vec<CsvFile<'a>> {
    let played = || results.cases.iter().zip(&results.scenarios);
    let units = played().flat_map(move |(case, setup)| {
        let reasons = Reasons::new(survey, &case.tally);
        let mut units = Vec::from_iter(&survey.units);
        let rating = |unit: &RatedUnit| unit.rating.map_or(f64::MIN, |it| it.value);
        units.sort_by(|a, b| rating(b).total_cmp(&rating(a)));
        units.into_iter().map(move |unit| {
            let own = reasons.row(unit);
            let names = row![
                &unit.id,
                &unit.name,
                unit.kind.name(),
                unit.tons,
                own.map_or(0, |it| it.duels())
            ];
            let above_trend = survey.above_trend(unit).map(|it| number(it.value));
            let more = row![
                above_trend,
                unit.unmodelled.len(),
                unit.class.name(),
                setup.title(&unit.name)
            ];
            let means = OF_A_UNIT.map(|metric| {
                own.and_then(|it| it.estimate(metric)).map(|it| number(it.value)).into()
            });
            let cells = names.into_iter().chain(unit.rating.map_or([Cell::EMPTY; 3], interval));
            cells.chain(more).chain(means).chain([reasons.of_rating(unit).into()]).collect()
        })
    });
    let header = format!(
        "id,name,kind,tons,duels,rating,ci_low,ci_high,above_trend,unmodelled,class,title,{},reason",
        OF_A_UNIT.join(",")
    );
    let groups = played().flat_map(|(case, _)| {
        let styles = case.tally.styles().map(|(style, tally)| (style.name(), tally));
        [("all", &case.tally)].into_iter().chain(styles).flat_map(|(style, tally)| {
            let all = tally.whole().into_iter().flat_map(Estimates::estimates);
            all.filter(|it| is_of_population(it.0.name())).filter_map(move |(metric, estimate)| {
                let (group, metric) = metric.name().split_once('.')?;
                Some(with_interval(row![group, style, metric], estimate, []))
            })
        })
    });
    vec![
        CsvFile::new("units.csv", &header, units),
        CsvFile::new("classes.csv", "group,style,metric,estimate,ci_low,ci_high", groups),
    ]
}

pub(super) fn of_review(review: &Review) -> Vec<CsvFile<'_>> {
    let unit = |unit: &ReviewedUnit| {
        let score = unit.score();
        let names = row![
            &unit.id,
            &unit.name,
            score.map_or(0, |it| it.duels),
            score.map(|it| number(it.baseline))
        ];
        let more = row![
            score.and_then(|it| it.p_adjusted).map(number),
            unit.fate.name(),
            unit.unmodelled,
            &unit.title
        ];
        let own = OF_A_CHANGE.into_iter().flat_map(|metric| match unit.difference(metric) {
            Some(row) => with_interval([number(row.baseline)], row.difference, []),
            None => vec![Cell::EMPTY; 4],
        });
        let cells =
            names.into_iter().chain(score.map_or([Cell::EMPTY; 3], |it| interval(it.difference)));
        cells.chain(more).chain(own).collect()
    };
    let own =
        OF_A_CHANGE.map(|it| format!(",{it}_baseline,{it}_difference,{it}_low,{it}_high")).concat();
    let header = format!(
        "id,name,duels,baseline,difference,ci_low,ci_high,p_adjusted,change,unmodelled,title{own}"
    );
    let groups = review
        .classes
        .iter()
        .flat_map(|it| &it.differences)
        .filter(|it| is_of_population(&it.metric));
    let groups = groups.filter_map(|row| {
        let (group, metric) = row.metric.split_once('.')?;
        Some(with_interval(
            row![group, metric, number(row.baseline)],
            row.difference,
            row![row.p_adjusted.map(number)],
        ))
    });
    let classes = CsvFile::new(
        "classes.csv",
        "group,metric,baseline,difference,ci_low,ci_high,p_adjusted",
        groups,
    );
    let changes = CsvFile::new("changes.csv", &header, review.units.iter().map(unit));
    [changes].into_iter().chain(review.classes.is_some().then_some(classes)).collect()
}
