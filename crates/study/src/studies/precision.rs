//! `--precision`: plays until the intervals are narrow enough.

use lancesim_input::{Diagnostic, Result, Scenario};
use lancesim_sim::tally::{Detail, Row, Tally};

use super::measure::{Measure, in_option};
use super::values::number;
use crate::decimal::tidy;
use crate::estimate::Differences;
use crate::{Estimate, Estimates, Request, Runner, Stop, Width};

/// A score's margin above this is more likely a percentage without its sign.
const WIDEST_SCORE: f64 = 0.05;

/// How narrow some intervals must be. With none, all the duels that are asked for get played.
#[derive(Clone, Debug, Default)]
pub struct Precision(Vec<Wanted>);

#[derive(Clone, Debug)]
struct Wanted {
    measure: Measure,
    margin: f64,
    label: String,
}

/// Requests of one scenario that stop together. If any has a baseline, differences are what count.
pub(super) struct StopGroup<'a> {
    /// An index into the scenarios that the precision was made for.
    pub(super) scenario: usize,
    /// Their duels are the most that will be played.
    pub(super) requests: Vec<Request<'a>>,
}

impl Precision {
    /// The most duels to play, unless another number is given.
    pub const CAP: u64 = 100_000_000;

    /// From options that read `[[SCENARIO:]LANCE.METRIC=]P`.
    pub fn new(options: &[String], scenarios: &[Scenario]) -> Result<Self> {
        let mut wanted = Vec::new();
        for text in options {
            wanted.extend(parse(text, scenarios).map_err(in_option("--precision", text))?);
        }
        let uncovered = |&index: &usize| wanted.iter().all(|one| one.measure.scenario != index);
        match (0..scenarios.len()).find(uncovered).filter(|_| !wanted.is_empty()) {
            Some(index) => {
                let name = scenarios[index].name();
                Err(Diagnostic::error(format!("no --precision says when `{name}` should stop"))
                    .help("add one with no metric, which is for every scenario's first lance"))
            }
            None => Ok(Self(wanted)),
        }
    }

    pub(super) fn detail(&self) -> Detail {
        self.0.iter().map(|wanted| wanted.measure.detail()).max().unwrap_or(Detail::Summary)
    }

    /// A tally for each request of each group, and why they stopped if a precision was asked for.
    pub(super) fn play(
        &self,
        runner: &Runner,
        groups: Vec<StopGroup>,
    ) -> (Vec<Tally>, Option<Stop>) {
        if self.0.is_empty() {
            let requests: Vec<_> = groups.into_iter().flat_map(|group| group.requests).collect();
            return (runner.play(&requests), None);
        }
        let blank = |group: &StopGroup| vec![Tally::default(); group.requests.len()];
        let mut tallies: Vec<_> = groups.iter().map(blank).collect();
        let mut going: Vec<_> = (0..groups.len()).collect();
        let mut played = 0;
        while !going.is_empty() && !runner.interrupted() {
            let boundary = next_boundary(played);
            let requests = going.iter().flat_map(|&index| &groups[index].requests);
            let batches: Vec<_> = requests.map(|all| batch(all, played, boundary)).collect();
            let mut answers = runner.play(&batches).into_iter();
            for &index in &going {
                tallies[index]
                    .iter_mut()
                    .zip(&mut answers)
                    .for_each(|(sum, more)| sum.merge(&more));
            }
            played = boundary;
            let needs = |index: usize| self.duels_needed(&groups[index], &tallies[index]);
            going.retain(|&index| needs(index) > played);
            runner.expect((0..groups.len()).map(|i| needs(i) * tallies[i].len() as u64).sum());
        }
        let stop = (!runner.interrupted()).then(|| self.stop(&groups, &tallies));
        (tallies.concat(), stop)
    }

    /// A forecast for each request. It is the duels already played if those are enough.
    fn duels_needed(&self, group: &StopGroup, tallies: &[Tally]) -> u64 {
        let played = tallies.iter().map(Tally::duels).max().unwrap_or(0);
        let cap = group.requests.iter().map(|all| all.duels.end - all.duels.start).max();
        let wanted = self.0.iter().filter(|wanted| wanted.measure.scenario == group.scenario);
        let excess = |wanted: &Wanted| wanted.widest(tallies).map_or(2.0, |w| w.got / w.wanted);
        let excess = wanted.map(excess).fold(1.0, f64::max);
        ((played as f64 * excess * excess).ceil() as u64).min(cap.unwrap_or(0))
    }

    fn stop(&self, groups: &[StopGroup], tallies: &[Vec<Tally>]) -> Stop {
        let mut stop = Stop { reached: true, widths: Vec::new() };
        for wanted in &self.0 {
            let own =
                groups.iter().zip(tallies).filter(|c| c.0.scenario == wanted.measure.scenario);
            let widths: Vec<_> = own.map(|(_, tallies)| wanted.widest(tallies)).collect();
            stop.reached &= widths.iter().all(|w| w.as_ref().is_some_and(|w| w.got <= w.wanted));
            stop.widths.extend(widths.into_iter().flatten().max_by(|a, b| a.got.total_cmp(&b.got)));
        }
        stop
    }
}

impl Wanted {
    /// None while the metric has no value, as `hits_per_shot` has none before a shot.
    fn widest(&self, tallies: &[Tally]) -> Option<Width> {
        let is_paired = |tally: &Tally| tally.whole().and_then(Row::pairing).is_some();
        let of_difference = tallies.iter().any(is_paired);
        let width = |tally: &Tally| {
            let (row, metric) = (self.measure.row(tally)?, &self.measure.metric);
            let estimate = if row.cell(metric).is_none() {
                // A point of a sweep at which nobody has a power has no count of its uses to narrow.
                Estimate::default()
            } else if of_difference {
                row.difference(metric)?.estimate()
            } else {
                row.estimate(metric)?
            };
            let (metric, duels) = (self.label.clone(), tally.duels());
            Some(Width {
                metric,
                of_difference,
                wanted: self.margin,
                got: estimate.margin(),
                duels,
            })
        };
        let judged = tallies.iter().filter(|tally| is_paired(tally) == of_difference);
        let widths = judged.map(width).collect::<Option<Vec<_>>>()?;
        widths.into_iter().max_by(|a, b| a.got.total_cmp(&b.got))
    }
}

fn parse(text: &str, scenarios: &[Scenario]) -> Result<Vec<Wanted>> {
    let (name, amount) = text.rsplit_once('=').map_or((None, text), |(a, b)| (Some(a), b));
    let percent = amount.trim().strip_suffix('%');
    let margin = percent.map_or_else(|| number(amount), |n| number(n).map(|n| tidy(n / 100.0)))?;
    if margin <= 0.0 {
        return Err(Diagnostic::error("a precision must be above 0").help("try 0.002 or 0.2%"));
    }
    if name.is_none() && margin > WIDEST_SCORE {
        let error = Diagnostic::error(format!("±{margin} is too wide to say much of a score"));
        return Err(error.help(format!(
            "a score runs from 0 to 1: give at most {WIDEST_SCORE}, as in 0.002 or 0.2%"
        )));
    }
    let score = |(index, one): (usize, &Scenario)| Measure::score(index, &one.baseline().matchup);
    let measures = match name {
        Some(name) => Measure::find(name, scenarios)?,
        None => scenarios.iter().enumerate().map(score).collect(),
    };
    let wanted = |measure: Measure| {
        if percent.is_some() && !measure.share {
            return Err(Diagnostic::error("only a rate or a score can be a percentage")
                .help(format!("give the margin in {}, as in 0.01", measure.metric)));
        }
        Ok(Wanted { label: measure.label(scenarios), measure, margin })
    };
    measures.into_iter().map(wanted).collect()
}

/// The intervals are looked at after 1,000 duels, 1,200, 1,500 and so on, ten times to a decade.
fn next_boundary(played: u64) -> u64 {
    let decades = (2..).map(|power| 10u64.pow(power));
    let mut boundaries =
        decades.flat_map(|unit| [10, 12, 15, 20, 25, 30, 40, 50, 60, 80].map(|n| n * unit));
    boundaries.find(|&boundary| boundary > played).expect("there is no last boundary")
}

/// The duels of a request after the first `played`, up to the boundary.
fn batch<'a>(all: &Request<'a>, played: u64, boundary: u64) -> Request<'a> {
    let [start, end] = [played, boundary].map(|duels| (all.duels.start + duels).min(all.duels.end));
    Request { duels: start..end, ..all.clone() }
}
