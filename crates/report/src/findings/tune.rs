//! The values that a search found, and how near they come to each goal.

use lancesim_study::{Case, GoalFlaw, GoalOutcome, Results, Trial, TunedKey, Tuning};

use super::metric_words::of_lance;
use super::metrics::{self, WHAT_BRACKETS_ARE};
use super::population::{self, Of};
use super::{NOTHING_PLAYED, WHY_NOTHING_DIFFERS, styles, thinned, timeouts};
use crate::chart::{Bar, Bars, Callout, Chart, Colour, Curve, Curves, Join, Row};
use crate::document::{Block, Card, Part, Section};
use crate::figure::{Figure, Scale};
use crate::words::{counted, listed, only_if};
use crate::{Table, row};

const MOST_CHARTS: usize = 12;
const MOST_TRIALS_DRAWN: usize = 200;
const MOST_BARS: usize = 30;

const TRIAL: Colour = Colour::Series(0);
const ANSWER: Colour = Colour::Series(1);

struct ShownGoal<'a> {
    index: usize,
    outcome: &'a GoalOutcome,
    scale: Scale,
}

pub(super) fn section<'a>(results: &'a Results, tuning: &'a Tuning) -> Section {
    let heading = super::title(results);
    if tuning.keys.is_empty() || tuning.goals.is_empty() {
        return Section { heading, finding: vec![NOTHING_PLAYED.to_owned()], parts: Vec::new() };
    }
    let goal = |(index, outcome): (usize, &'a GoalOutcome)| ShownGoal {
        index,
        outcome,
        scale: metrics::scale(results, &outcome.metric),
    };
    let goals: Vec<_> = tuning.goals.iter().enumerate().map(goal).collect();
    let keys = 0..tuning.keys.len();
    let charts = goals.iter().flat_map(|goal| keys.clone().map(|key| goal.response(tuning, key)));
    let mut parts = vec![Part::Charts(charts.take(MOST_CHARTS).collect())];
    let all = goals.len() * tuning.keys.len();
    if all > MOST_CHARTS {
        parts.push(Part::Omission(format!(
            "Only the first {MOST_CHARTS} of the {all} pairs of a goal and a key are drawn; run.json has every trial."
        )));
    }
    let differs = |file: &&String| tuning.lines.get(*file).is_none_or(|it| it[0] != it[1]);
    let changed = tuning.exported.iter().filter(differs);
    parts.insert(0, Part::Cards(changed.map(|file| to_ship(tuning, file)).collect()));
    parts.insert(0, Part::Cards(vec![values(tuning), outcomes(&goals)]));
    let mut populations = results.scenarios.iter().filter(|it| it.population.is_some()).peekable();
    let has_lances = populations.peek().is_none();
    for setup in populations {
        let tuned = results.cases.iter().rfind(|case| case.scenario == setup.name);
        let cards = tuned.into_iter().flat_map(|it| {
            Of::Tally(&it.tally).cards(setup).into_iter().chain(population::by_style(&it.tally))
        });
        parts.push(Part::Cards(
            cards.map(|it| Card { title: it.title + ", as tuned", ..it }).collect(),
        ));
    }
    let named = |case: &'a Case| {
        let scenario = only_if(results.scenarios.len() > 1, format!("{}: ", case.scenario));
        (scenario + &case.variant, &case.tally)
    };
    let by_style =
        styles::brief_card("By style of play", "Variant", results.cases.iter().map(named));
    parts.extend(by_style.filter(|_| has_lances).map(|card| Part::Cards(vec![card])));
    let finding = timeouts(results.cases.iter())
        .into_iter()
        .chain(
            unmoved(results, tuning)
                .map_or_else(|| styles::on_goals(results, tuning), |it| vec![it]),
        )
        .chain(finding(tuning, &goals));
    Section { heading, finding: finding.collect(), parts }
}

/// The sentence that goes before a verdict which the varied keys had no part in.
fn unmoved(results: &Results, tuning: &Tuning) -> Option<String> {
    // The cases are the baseline and the answer of each scenario.
    let is_alike = |pair: &[Case]| matches!(pair, [before, after] if before.tally == after.tally);
    let is_flat = tuning.trials.iter().all(|trial| {
        tuning
            .trials
            .iter()
            .all(|other| trial.duels != other.duels || trial.estimates == other.estimates)
    });
    let has_choice = tuning.keys.iter().any(|key| key.searched[0] != key.searched[1]);
    (has_choice && is_flat && !results.cases.is_empty() && results.cases.chunks(2).all(is_alike)).then(|| {
        format!("Nothing was tuned. The values gave the baseline's very figures: {WHY_NOTHING_DIFFERS}.")
    })
}

fn finding(tuning: &Tuning, goals: &[ShownGoal]) -> Vec<String> {
    let answer = listed(tuning.keys.iter().map(|key| format!("{} = {}", key.key, key.value)));
    let missed: Vec<&ShownGoal> = goals.iter().filter(|goal| !goal.outcome.met).collect();
    let shown = missed.first().copied().unwrap_or(&goals[0]);
    let gives = format!("{} at {}", shown.subject(), shown.estimate().explained());
    let mut sentences = vec![match (missed.len(), goals.len()) {
        (0, 1) => format!("The goal is met by {answer}, with {gives}."),
        (0, count) => format!("All {count} goals are met by {answer}, with {gives}."),
        (missed, count) => {
            let opening = if count == 1 {
                "The goal was missed".to_owned()
            } else {
                format!("The search missed {missed} of {count} goals")
            };
            format!(
                "{opening}. The nearest is {answer}, with {gives} where {} was wanted.",
                shown.band()
            )
        }
    }];
    sentences.extend(tuning.goals.iter().filter_map(|outcome| {
        let why = match outcome.flaw? {
            GoalFlaw::TooRare => {
                "too few such events were seen to tell it from luck; try more --duels"
            }
            GoalFlaw::TimedOut => "only the time-outs bring the score there",
        };
        Some(format!("{} does not count as met: {why}.", outcome.goal))
    }));
    let tried = format!("{} of rules", counted(tuning.trials.len() as u64, "set"));
    let scope =
        if tuning.exhaustive { "all that the ranges hold" } else { "not all that the ranges hold" };
    sentences.push(format!(
        "The search tried {tried}, {scope}, in {}.",
        counted(tuning.search_duels, "duel")
    ));
    sentences.push(match tuning.confirmation {
        Some(fresh) => format!(
            "The figures come from {} on fresh dice (seed {}).",
            counted(fresh.duels, "more duel"),
            fresh.seed
        ),
        None => "The answer was not confirmed on fresh dice.".to_owned(),
    });
    let doubtful = tuning.goals.iter().filter(|goal| goal.flaw.is_none() && goal.is_in_doubt());
    let doubtful: Vec<_> = doubtful.map(|goal| &goal.goal).collect();
    if !doubtful.is_empty() {
        sentences.push(format!(
            "More duels could change the verdict on {}: its interval crosses an end of the goal.",
            listed(&doubtful)
        ));
    }
    sentences
}

fn values(tuning: &Tuning) -> Card {
    let range = |[low, high]: &[String; 2]| {
        if low == high { low.clone() } else { format!("{low} to {high}") }
    };
    let rows = tuning.keys.iter().map(|it| {
        row![&it.key, &it.baseline, &it.value, range(&it.same_rules), range(&it.searched)]
    });
    let table = Table::of("Key,Before,Value,Same rules,Searched", rows);
    Card::new(if tuning.is_met() { "Values" } else { "Nearest values" }, [Block::Table(table)])
}

fn to_ship(tuning: &Tuning, file: &String) -> Card {
    let mut blocks = vec![Block::Files(vec![(
        file.clone(),
        "the tuned file, in the results' folder".to_owned(),
    )])];
    for (heading, lines) in
        ["Before:", "After:"].into_iter().zip(tuning.lines.get(file).into_iter().flatten())
    {
        if !lines.is_empty() {
            blocks.extend([Block::Text(heading.to_owned()), Block::Lines(lines.clone())]);
        }
    }
    Card::new("To ship", blocks)
}

fn outcomes(goals: &[ShownGoal]) -> Card {
    let rows = goals.iter().map(|goal| {
        let before = Figure::new(goal.outcome.baseline, goal.scale).value();
        let verdict = if goal.outcome.met { "met" } else { "missed" };
        row![&goal.outcome.goal, goal.band(), before, goal.estimate(), verdict]
    });
    let table = Table::of("Goal,Wanted,Before,After,Result", rows);
    Card::new("Goals", [Block::Table(table), Block::Note(WHAT_BRACKETS_ARE.to_owned())])
}

impl ShownGoal<'_> {
    fn estimate(&self) -> Figure {
        Figure::new(self.outcome.estimate, self.scale)
    }

    fn band(&self) -> String {
        let [low, high] = self.outcome.band.map(|end| self.scale.exact(end));
        if low == high { low } else { format!("{low} to {high}") }
    }

    fn subject(&self) -> String {
        of_lance(self.outcome.lance.as_deref(), &self.outcome.metric)
            + &self.outcome.style.map(|style| format!(" in the {style} style")).unwrap_or_default()
    }

    /// The trials against one key, with the goal and the values that give the answer's rules.
    fn response(&self, tuning: &Tuning, key: usize) -> Chart {
        let TunedKey { key: name, value, same_rules, .. } = &tuning.keys[key];
        let number = |text: &str| text.parse::<f64>().ok().filter(|x| x.is_finite());
        let trial = |trial: &Trial| {
            let figure = Figure::new(*trial.estimates.get(self.index)?, self.scale);
            Some((trial.values.get(key)?.clone(), figure))
        };
        let trials: Vec<(String, Figure)> = tuning.trials.iter().filter_map(trial).collect();
        let unit = self.subject() + if self.scale == Scale::Percent { ", %" } else { "" };
        let file = format!("goal-{}-key-{}", self.index + 1, key + 1);
        let title = format!("Goal: {}", self.outcome.goal);
        let band = self.outcome.band.map(|end| self.scale.apply(end));

        let left_out = |most: usize| {
            only_if(
                trials.len() > most,
                format!(" {most} of the {} trials are drawn.", trials.len()),
            )
        };

        let Some(answer) = number(value) else {
            let bar = |(tried, figure): &(String, Figure)| -> Bar {
                figure.bar(tried, if tried == value { ANSWER } else { TRIAL })
            };
            let rows = thinned(&trials, MOST_BARS).into_iter().map(bar).map(Row::Bar).collect();
            let bars = Bars { rows, unit, base: f64::midpoint(band[0], band[1]), as_dots: true };
            let note = format!(
                "Trials by {name}. The line is the middle of the goal.{}",
                left_out(MOST_BARS)
            );
            return Chart::new(&file, title, note, bars.draw());
        };
        let points = thinned(&trials, MOST_TRIALS_DRAWN)
            .into_iter()
            .filter_map(|(tried, figure)| Some((number(tried)?, figure.estimate)));
        let found = self.estimate().estimate;
        let curves = Curves {
            x_title: name.clone(),
            y_title: unit,
            curves: vec![
                Curve { colour: TRIAL, join: Join::Apart, points: points.collect() },
                Curve { colour: ANSWER, join: Join::Apart, points: vec![(answer, found)] },
            ],
            guides: vec![(f64::midpoint(band[0], band[1]), "goal".to_owned())],
            shaded_across: Some(band),
            shaded_upright: number(&same_rules[0]).zip(number(&same_rules[1])).map(Into::into),
            callouts: vec![Callout {
                x: answer,
                y: found.value,
                name: value.clone(),
                is_above: true,
            }],
            ..Curves::default()
        };
        let others =
            if tuning.keys.len() > 1 { " The other keys differ from trial to trial." } else { "" };
        let note = format!(
            "Each dot is a trial, with its 95 % interval. Values between the upright dashes give the same rules as the one named.{others}{}",
            left_out(MOST_TRIALS_DRAWN)
        );
        Chart::new(&file, title, note, curves.draw())
    }
}
