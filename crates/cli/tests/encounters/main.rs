//! Encounters, from a scenario's text to what happens on the field.

mod commands;
mod contracts;
mod corpus;
mod objectives;
mod results;
mod slips;
mod triggers;

use lancesim_rules::Matchup;
use lancesim_sim::{Arena, DuelRunner, Event, ExtraKind, Outcome, Replay, replay};

/// Two lances that stand still and never fire, so that only the script does anything.
const IDLE: &str = r#"
[[lance]]
name = "Us"
units = ["HBK-4P", "JR7-D"]
doctrine = { movement = "hold", fire = "none" }
[[lance]]
name = "Them"
units = ["AS7-D"]
doctrine = { movement = "hold", fire = "none" }
"#;

/// The first lance kills the two of the second, which do not fight back.
const HUNT: &str = r#"
[[lance]]
name = "Us"
units = ["HBK-4P", "AWS-8Q"]
[[lance]]
name = "Prey"
team = "Them"
units = ["LCT-1V", "COM-2D"]
doctrine = { movement = "hold", fire = "none" }
"#;

fn load(parts: &[&str]) -> Matchup {
    lancesim_input::matchup(&parts.concat()).unwrap()
}

fn first_duel(parts: &[&str]) -> Replay {
    replay(&Arena::new(&load(parts)), 1, 1)
}

/// What the script did, each line after its round.
fn notes(replay: &Replay) -> Vec<String> {
    let events = replay.steps.iter().flat_map(|step| step.events.iter().map(|it| (step.round, it)));
    let notes = events.filter_map(|(round, event)| match event {
        Event::Note { text, .. } => Some(format!("{round}: {text}")),
        _ => None,
    });
    notes.collect()
}

/// The triggers that fired, in order, as `ROUND:NAME`.
fn firings(replay: &Replay) -> Vec<String> {
    let firing = |note: String| {
        let (round, rest) = note.split_once(": Trigger ")?;
        Some(format!("{round}:{}", rest.split_once(" fires")?.0))
    };
    notes(replay).into_iter().filter_map(firing).collect()
}

fn trigger(name: &str, on: &str, conditionals: &str, results: &str) -> String {
    let head = format!("[[trigger]]\nname = '{name}'\non = '{on}'\n");
    format!("{head}conditionals = [{conditionals}]\nresults = [{results}]\n")
}

/// Means over many duels.
#[derive(Debug)]
struct Played {
    wins: f64,
    timeouts: f64,
    extras: Vec<(String, f64)>,
}

impl Played {
    fn new(matchup: &Matchup, duels: u32) -> Self {
        let arena = Arena::new(matchup);
        let (mut player, metrics) = (DuelRunner::new(&arena), arena.extra_metrics());
        let (mut wins, mut timeouts, mut sums) = (0, 0, vec![0; metrics.len()]);
        for duel in 1..=duels {
            let record = player.play(1, duel.into());
            wins += u32::from(record.outcome == Outcome::Won(matchup.lances[0].team));
            timeouts += u32::from(record.outcome == Outcome::Timeout);
            sums.iter_mut().zip(&record.extras).for_each(|(sum, count)| *sum += count);
        }
        let share = |count: u32, of: u32| f64::from(count) / f64::from(of);
        let extras = metrics.iter().zip(&sums).map(|(metric, &sum)| {
            let of = if let ExtraKind::Ratio(other) = metric.kind { sums[other] } else { duels };
            (metric.name.clone(), share(sum, of))
        });
        Self {
            wins: share(wins, duels),
            timeouts: share(timeouts, duels),
            extras: extras.collect(),
        }
    }

    fn get(&self, metric: &str) -> f64 {
        let found = self.extras.iter().find(|(name, _)| name == metric);
        found.unwrap_or_else(|| panic!("no {metric} in {self:?}")).1
    }
}

/// Within four standard errors.
#[track_caller]
fn assert_rate(found: f64, expected: f64, trials: f64) {
    let margin = 4.0 * (expected * (1.0 - expected) / trials).sqrt();
    assert!((found - expected).abs() <= margin, "{found} is not {expected} ± {margin}");
}
