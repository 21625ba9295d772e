//! `matrix`: a round robin, with ratings.

mod entrants;
mod ratings;
mod schedule;

use lancesim_input::{Diagnostic, Result, Scenario, Warnings};
use lancesim_rules::UnitKind;
use lancesim_sim::tally::{Detail, Tally};

use crate::estimate::timeout_share;
use crate::{
    Estimate, Estimates, Findings, Matrix, NamedMatchup, Pairing, Rating, Request, Results, Runner,
    Sources, Trend,
};
use entrants::Entrants;
use ratings::Meeting;

/// Unless told otherwise, a round robin plays about this many duels in all.
const USUAL_DUELS: u64 = 2_000_000;
const FEWEST_USUAL_DUELS: u64 = 200;

/// Checked pairings, ready to play. With several scenarios, each pairing meets in all of them.
pub struct MatrixPlan {
    by_scenario: Vec<Entrants>,
    tons: Vec<f64>,
    pairs: Vec<(usize, usize)>,
    /// Each entrant is one unit, and not a lance.
    is_of_units: bool,
    /// Its warnings are about the entrants, in place of those about the scenarios' own lances.
    pub sources: Sources,
}

impl MatrixPlan {
    /// `units` are patterns of names; with none, the scenario's lances enter. A pattern matches
    /// only these `kinds`, but a unit that is named in full enters whatever it is. No unit enters
    /// that has a tag, a name or a pattern of `except`.
    pub fn new(
        scenarios: &[Scenario],
        units: &[String],
        kinds: &[UnitKind],
        except: &[String],
        most_pairings: usize,
    ) -> Result<Self> {
        let mut warnings = Warnings::default();
        let entered = |scenario| Entrants::new(scenario, units, (kinds, except), &mut warnings);
        let by_scenario = scenarios.iter().map(entered).collect::<Result<Vec<_>>>()?;
        if let Some(odd) =
            by_scenario.iter().position(|entered| !entered.names().eq(by_scenario[0].names()))
        {
            let (first, odd) = (scenarios[0].name(), scenarios[odd].name());
            let error = Diagnostic::error(format!("`{first}` and `{odd}` have different entrants"));
            let help = "choose units that both have with --units, or rate one scenario at a time";
            return Err(error.help(help));
        }
        let tons: Vec<_> = by_scenario[0].lances.iter().map(entrants::tons).collect();
        let sources = Sources { warnings, ..Sources::of_baselines(scenarios) };
        let (pairs, is_of_units) = (schedule::pairs(&tons, most_pairings), !units.is_empty());
        Ok(Self { pairs, is_of_units, by_scenario, tons, sources })
    }

    /// Units that matched a pattern, but are of another kind.
    pub fn left_out(&self) -> usize {
        self.by_scenario[0].left_out
    }

    /// For each pairing. A scenario's own number is meant for one matchup, not for thousands.
    pub fn usual_duels(&self) -> u64 {
        let share = USUAL_DUELS / self.pairs.len() as u64;
        let unit = 10u64.pow(share.max(1).ilog10());
        (share / unit * unit).max(FEWEST_USUAL_DUELS)
    }

    /// Fills in the findings. The results' scenarios give the seeds and duels. The AI plans with
    /// the settings of `fixed_ai`, which has a scenario for each of those.
    pub fn play(&self, runner: &Runner, fixed_ai: Option<&[Scenario]>, results: &mut Results) {
        let by_scenario = self.by_scenario.iter().enumerate();
        let legs = by_scenario
            .flat_map(|(index, it)| it.seatings.iter().map(move |&seats| (index, seats)));
        let legs: Vec<_> = legs.collect();
        let mut requests = Vec::new();
        for &(a, b) in &self.pairs {
            for &(index, seating) in &legs {
                let (entered, setup) = (&self.by_scenario[index], &results.scenarios[index]);
                let (first, second) = if seating[0] == 0 { (a, b) } else { (b, a) };
                let name = format!("{:?} {first} v {second}", setup.name);
                let ai = fixed_ai.map(|scenarios| {
                    let settings = &scenarios[index].baseline().matchup.settings;
                    NamedMatchup::lazy(format!("{name}, planned"), move || {
                        entered.duel([a, b], seating, Some(settings))
                    })
                });
                // The ratings' intervals count on each pairing having dice of its own.
                let seed = setup.seed.wrapping_add((requests.len() as u64) << 32);
                let subject = NamedMatchup::lazy(name, move || entered.duel([a, b], seating, None));
                let duels = setup.duels.div_ceil(entered.seatings.len() as u64);
                let alone = Request::new(subject, seed, duels);
                requests.push(Request { ai, detail: Detail::Totals, ..alone });
            }
        }
        let tallies = runner.play(&requests);
        let seats: Vec<_> = legs.iter().map(|&(_, [seat, _])| seat).collect();
        let played = self.pairs.iter().zip(tallies.chunks(legs.len()));
        let pairings = played.filter_map(|(&(a, b), tallies)| pairing(a, b, tallies, &seats));
        let timed_out = tallies
            .chunks(legs.len())
            .filter(|legs| legs.iter().map(timeout_share).sum::<f64>() > legs.len() as f64 / 2.0);
        let matrix = self.rate(pairings.collect(), timed_out.count(), fixed_ai.is_some());
        results.findings = Some(Findings::Matrix(matrix));
    }

    fn rate(&self, mut pairings: Vec<Pairing>, timed_out: usize, fixed_ai: bool) -> Matrix {
        let entrants = &self.by_scenario[0].lances;
        let sampled = pairings.len() < schedule::all_pairs(entrants.len());
        let meeting = |&Pairing { a, b, duels, score, .. }: &Pairing| Meeting {
            a,
            b,
            duels: duels as f64,
            score: score.value,
        };
        let meetings: Vec<_> = pairings.iter().map(meeting).collect();
        let fitted = ratings::fit(entrants.len(), &meetings, sampled);
        let points = self.tons.iter().zip(&fitted).map(|(&tons, rating)| (tons, rating.value));
        let trend = Trend::fit(points);

        let mut order: Vec<_> = (0..entrants.len()).collect();
        order.sort_by(|&a, &b| fitted[b].value.total_cmp(&fitted[a].value));
        let mut rank = vec![0; order.len()];
        order.iter().enumerate().for_each(|(place, &entrant)| rank[entrant] = place);
        for pairing in &mut pairings {
            (pairing.a, pairing.b) = (rank[pairing.a], rank[pairing.b]);
        }
        let rating = |entrant: usize| Rating {
            name: entrants[entrant].name.clone(),
            title: self.is_of_units.then(|| entrants[entrant].members[0].title()),
            tons: self.tons[entrant],
            rating: fitted[entrant],
            above_trend: fitted[entrant].value - trend.at(self.tons[entrant]),
        };
        let ratings = order.into_iter().map(rating).collect();
        Matrix { fixed_ai, ratings, pairings, sampled, timed_out, trend }
    }
}

/// From its tally in each scenario and seating, where `a` played the lance that `seats` gives.
/// None if an interruption left it unplayed.
fn pairing(a: usize, b: usize, tallies: &[Tally], seats: &[usize]) -> Option<Pairing> {
    let score = |(tally, &seat): (&Tally, _)| tally.lances().nth(seat)?.estimate("score");
    let scores = tallies.iter().zip(seats).map(score).collect::<Option<Vec<_>>>()?;
    let duels: u64 = tallies.iter().map(Tally::duels).sum();
    let points =
        scores.iter().zip(tallies).map(|(score, tally)| score.value * tally.duels() as f64);
    let score = match scores[..] {
        [only] => only,
        _ => Estimate::wilson(points.sum::<f64>() / duels as f64, duels as f64),
    };
    let drawn = tallies.iter().filter_map(|it| Some(it.whole()?.cell("draw_rate")?.moments().y));
    Some(Pairing { a, b, duels, score, draws: Some(drawn.sum::<i128>() as u64) })
}
