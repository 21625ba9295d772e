//! Ratings against tonnage, as a round robin and a survey both draw them.

use lancesim_study::decimal::trimmed;
use lancesim_study::{Estimate, Trend};

use super::thinned;
use crate::chart::{Bars, Callout, Chart, Colour, Curve, Curves, Join, Row};
use crate::figure::{Figure, Scale};
use crate::words::only_if;

/// On each side of the trend.
const NAMED: usize = 3;
const MOST_BARS: usize = 6;
const MOST_DOTS: usize = 1500;
/// Past this many, their intervals would be one smear.
const MOST_WITH_INTERVALS: usize = 300;

pub(super) struct Rated<'a> {
    pub title: &'a str,
    pub tons: f64,
    pub rating: Estimate,
    /// With the rating's own interval.
    pub above_trend: Estimate,
}

pub(super) struct Ratings<'a> {
    /// The furthest above the trend first.
    pub all: Vec<Rated<'a>>,
    trend: &'a Trend,
    scale: Scale,
    /// What a rating is measured in.
    unit: &'static str,
}

impl<'a> Ratings<'a> {
    pub(super) fn new(
        mut all: Vec<Rated<'a>>,
        trend: &'a Trend,
        scale: Scale,
        unit: &'static str,
    ) -> Self {
        all.sort_by(|a, b| b.above_trend.value.total_cmp(&a.above_trend.value));
        Self { all, trend, scale, unit }
    }

    pub(super) fn charts(&self) -> Vec<Chart> {
        vec![self.against_tonnage(), self.off_trend()]
    }

    /// The furthest above the trend and the furthest below, at most `most` of each.
    fn outliers(&self, most: usize) -> Vec<&Rated<'a>> {
        let is_outer =
            |&(index, _): &(usize, &Rated)| index < most || index + most >= self.all.len();
        self.all.iter().enumerate().filter(is_outer).map(|it| it.1).collect()
    }

    fn against_tonnage(&self) -> Chart {
        const TREND_STEPS: u8 = 40;
        let tons = || self.all.iter().map(|one| one.tons);
        let (lightest, heaviest) =
            (tons().fold(f64::MAX, f64::min), tons().fold(f64::MIN, f64::max));
        let steps = (0..=TREND_STEPS).map(|step| {
            lightest + (heaviest - lightest) * f64::from(step) / f64::from(TREND_STEPS)
        });
        let trend =
            steps.map(|tons| (tons, Estimate::exact(self.scale.apply(self.trend.at(tons)))));
        let named = self.outliers(NAMED);
        let dots = |colour, some: &[&Rated]| {
            let shown = |it: Estimate| {
                if some.len() > MOST_WITH_INTERVALS { Estimate::exact(it.value) } else { it }
            };
            let points = some
                .iter()
                .map(|one| (one.tons, Figure::new(shown(one.rating), self.scale).estimate));
            Curve { colour, join: Join::Apart, points: points.collect() }
        };
        let callout = |one: &&Rated| Callout {
            x: one.tons,
            y: self.scale.apply(one.rating.value),
            name: one.title.to_owned(),
            is_above: one.above_trend.value > 0.0,
        };
        let curves = Curves {
            x_title: "tons".to_owned(),
            y_title: self.unit.to_owned(),
            curves: vec![
                dots(Colour::Series(0), &thinned(&self.all, MOST_DOTS)),
                Curve { colour: Colour::Neutral, join: Join::Trend, points: trend.collect() },
                dots(Colour::Series(1), &named),
            ],
            callouts: named.iter().map(callout).collect(),
            ..Curves::default()
        };
        let cut = only_if(
            self.all.len() > MOST_DOTS,
            format!(" {MOST_DOTS} evenly spaced ranks are drawn."),
        );
        let note = format!("The line is the trend. Those furthest from it are named.{cut}");
        Chart::new("ratings", "Rating against tonnage", note, curves.draw())
    }

    fn off_trend(&self) -> Chart {
        let bar = |one: &Rated| {
            let gap = Figure::difference(one.above_trend, self.scale);
            let label = format!("{}, {} t", one.title, trimmed(one.tons, 0));
            Row::Bar(gap.bar(label, Colour::Series(usize::from(one.above_trend.value < 0.0))))
        };
        let rows = self.outliers(MOST_BARS).into_iter().map(bar).collect();
        let bars = Bars {
            rows,
            unit: format!("{} above the trend", self.unit),
            base: 0.0,
            as_dots: false,
        };
        let note = "With each rating's 95 % interval.";
        Chart::new("above-trend", "Strongest and weakest for their tonnage", note, bars.draw())
    }
}
