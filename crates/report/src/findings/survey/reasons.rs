//! What the data shows of why a unit stands out.

use std::collections::BTreeMap;

use lancesim_rules::UnitKind;
use lancesim_sim::tally::{Row, Tally};
use lancesim_study::decimal::significant;
use lancesim_study::{Estimates, RatedUnit, Survey, Trend};

use crate::findings::metric_words::part_in_words;

/// A trait is named only if it is this many standard deviations from what is usual.
const UNUSUAL: f64 = 0.75;

/// Something that helps or harms a unit.
struct Trait {
    name: &'static str,
    /// 1 if more is better, and otherwise -1.
    way: f64,
    /// A smaller gap from the usual explains nothing, however rare it is.
    least_gap: f64,
    of: fn(&RatedUnit, &Row) -> Option<f64>,
}

fn mean(row: &Row, metric: &str) -> Option<f64> {
    Some(row.estimate(metric)?.value)
}

const fn good(name: &'static str, of: fn(&RatedUnit, &Row) -> Option<f64>) -> Trait {
    Trait { name, way: 1.0, least_gap: 1.0, of }
}

const fn bad(name: &'static str, of: fn(&RatedUnit, &Row) -> Option<f64>) -> Trait {
    Trait { name, way: -1.0, least_gap: 0.2, of }
}

const TRAITS: [Trait; 9] = [
    good("damage a turn", |_, row| {
        Some(mean(row, "damage_dealt")? / mean(row, "activations")?.max(1.0))
    }),
    good("armour", |unit, _| Some(unit.figures.armor)),
    good("structure", |unit, _| Some(unit.figures.structure)),
    good("m of walk", |unit, _| Some(unit.figures.walk_m)),
    good("% of shots hit", |_, row| Some(100.0 * mean(row, "hits_per_shot")?)),
    bad("shutdowns", |_, row| mean(row, "shutdowns")),
    bad("ammo explosions", |_, row| mean(row, "ammo_explosions")),
    bad("knockdowns", |_, row| mean(row, "knockdowns")),
    bad("jams", |_, row| mean(row, "jams")),
];

pub(crate) struct Reasons<'a> {
    rows: BTreeMap<&'a str, Row>,
    survey: &'a Survey,
    /// By kind, then trait: what is usual for a tonnage, and the standard deviation about that.
    usual: BTreeMap<UnitKind, [(Trend, f64); TRAITS.len()]>,
}

impl<'a> Reasons<'a> {
    pub(crate) fn new(survey: &'a Survey, tally: &'a Tally) -> Self {
        let rows = tally.units_of_all_lances();
        let usual = survey.trends.keys().map(|&kind| {
            let usual = TRAITS.each_ref().map(|one| {
                let units = survey.units.iter().filter(|unit| unit.kind == kind);
                let pairs = Vec::from_iter(
                    units.filter_map(|it| Some((it.tons, (one.of)(it, rows.get(&*it.name)?)?))),
                );
                let trend = Trend::fit(pairs.iter().copied());
                let squares: f64 =
                    pairs.iter().map(|&(tons, value)| (value - trend.at(tons)).powi(2)).sum();
                (trend, (squares / pairs.len() as f64).sqrt())
            });
            (kind, usual)
        });
        Self { usual: usual.collect(), rows, survey }
    }

    /// Over both lances.
    pub(crate) fn row(&self, unit: &RatedUnit) -> Option<&Row> {
        self.rows.get(&*unit.name)
    }

    /// The two traits that are furthest from the usual, on the side that its rating is.
    pub(crate) fn of_rating(&self, unit: &RatedUnit) -> Option<String> {
        let (row, way) = (self.row(unit)?, self.survey.above_trend(unit)?.value.signum());
        let unusual =
            TRAITS.iter().zip(self.usual.get(&unit.kind)?).filter_map(|(one, (trend, spread))| {
                let (value, usual) = ((one.of)(unit, row)?, trend.at(unit.tons).max(0.0));
                let gap = way * one.way * (value - usual);
                let [value, usual] =
                    [value, usual].map(|it| significant(it, if it < 100.0 { 2 } else { 3 }));
                (gap > one.least_gap.max(UNUSUAL * spread))
                    .then(|| (gap / spread, format!("{value} {} (usual {usual})", one.name)))
            });
        let mut unusual = Vec::from_iter(unusual);
        unusual.sort_by(|a, b| b.0.total_cmp(&a.0));
        let words = Vec::from_iter(unusual.into_iter().take(2).map(|it| it.1)).join("; ");
        Some(if words.is_empty() { "no one figure stands out".to_owned() } else { words })
    }

    /// For one of the three mishaps, by its metric.
    pub(super) fn of_mishap(&self, unit: &RatedUnit, mishap: &str) -> Option<String> {
        let (row, figures) = (self.row(unit)?, unit.figures);
        let share =
            |part: &str| Some(100.0 * mean(row, &format!("{mishap}.{part}"))? / mean(row, mishap)?);
        Some(match mishap {
            "shutdowns" => format!(
                "its weapons make {:.0} heat, and it sinks {:.0}",
                figures.weapon_heat, figures.dissipation
            ),
            "ammo_explosions" => {
                let heat = share("heat")?;
                let (share, cause) =
                    if heat > 50.0 { (heat, "heat") } else { (100.0 - heat, "critical hits") };
                format!(
                    "{share:.0} % from {cause}, with {}",
                    crate::counted(figures.ammo_bins as u64, "bin")
                )
            }
            _ => {
                let causes = ["stability_bar", "piloting_check", "leg_loss"]
                    .map(|it| Some((share(it)?, it)));
                let (share, cause) =
                    causes.into_iter().flatten().max_by(|a, b| a.0.total_cmp(&b.0))?;
                format!(
                    "{share:.0} % from {}, in {:.0} turns",
                    part_in_words(cause),
                    mean(row, "activations")?
                )
            }
        })
    }
}
