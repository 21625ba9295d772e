//! One duel, told in words and drawn on a page.

mod cast;
mod consequences;
mod ground;
mod narrator;
mod page;
mod phrases;
mod rolls;

use std::collections::BTreeSet;

use anstyle::{AnsiColor, Style};
use lancesim_rules::{Matchup, named_enum};
use lancesim_sim::{Event, Outcome, Replay};

use self::cast::Cast;
use self::narrator::Narrator;
use crate::words::{counted, listed};
use crate::{Format, Table, row, text};

/// Which duel a replay shows.
#[derive(Clone, Copy, Debug)]
pub struct DuelName<'a> {
    pub scenario: &'a str,
    pub variant: &'a str,
    pub seed: u64,
    pub duel: u64,
}

named_enum! {
    /// How much a line should stand out.
    enum Tone {
        /// Names the unit whose activation follows.
        Heading = "heading",
        Plain = "plain",
        /// Dice and arithmetic.
        Detail = "detail",
        /// Something broke, fell or shut down.
        Blow = "blow",
        Death = "death",
    }
}

named_enum! {
    /// What a reader looks for, the gravest last.
    enum Mark {
        Shutdown = "shutdown",
        Fall = "fall",
        Explosion = "explosion",
        Death = "death",
    }
}

impl Mark {
    fn of(event: &Event) -> Option<(Self, usize)> {
        let (mark, unit) = match event {
            Event::ShutDown { unit } => (Self::Shutdown, unit),
            Event::Fell { unit, .. } => (Self::Fall, unit),
            Event::Exploded { unit, .. } => (Self::Explosion, unit),
            Event::Died { unit, .. } => (Self::Death, unit),
            _ => return None,
        };
        Some((mark, unit.index()))
    }

    fn symbol(self) -> char {
        ['■', '▼', '✱', '✕'][self as usize]
    }
}

impl Tone {
    fn style(self) -> Style {
        match self {
            Self::Heading => Style::new().bold(),
            Self::Plain => Style::new(),
            Self::Detail => Style::new().dimmed(),
            Self::Blow => AnsiColor::Yellow.on_default(),
            Self::Death => AnsiColor::Red.on_default().bold(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Line {
    depth: usize,
    tone: Tone,
    text: String,
    /// What befell whom, if it is a thing to jump to.
    mark: Option<(Mark, usize)>,
}

/// A duel in words that a player can read, with every roll and what it had to beat.
pub struct Story<'a> {
    name: DuelName<'a>,
    matchup: &'a Matchup,
    replay: &'a Replay,
    cast: Cast<'a>,
    /// The lines of each of the replay's steps.
    steps: Vec<Vec<Line>>,
}

const DICE: &str = "Rolls run from 0 to 100. An attack hits on a roll under its chance, and a positive \
                    modifier lowers that chance. An attack's roll is shown as the game bends it, toward the \
                    middle, and a streak of misses is taken off it. A check passes when roll + bonus reaches its threshold.";

impl<'a> Story<'a> {
    /// `replay` must have been played in an arena made from `matchup`.
    pub fn new(name: DuelName<'a>, matchup: &'a Matchup, replay: &'a Replay) -> Self {
        let cast = Cast::new(matchup, replay);
        let steps = replay.steps.iter().map(|step| Narrator::tell(&cast, &step.events)).collect();
        Self { name, matchup, replay, cast, steps }
    }

    /// The log for standard output: styled text, or a row for each line.
    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Table => self.styled(),
            Format::Csv | Format::Json => self.table().render(format),
        }
    }

    fn title(&self) -> String {
        format!("{}, duel {}", self.name.scenario, self.name.duel)
    }

    fn conditions(&self) -> [String; 6] {
        let (DuelName { variant, seed, .. }, settings, field) =
            (self.name, &self.matchup.settings, &self.replay.field);
        [
            variant.to_owned(),
            format!("{} rules", settings.ruleset),
            format!("seed {seed}"),
            field
                .weather
                .as_ref()
                .map_or(field.biome.to_string(), |it| format!("{} ({it})", field.biome)),
            if field.terrain.is_some() { "with terrain" } else { "open field" }.to_owned(),
            self.styles(),
        ]
    }

    /// The style that the units played in, or each lance's if they differed.
    fn styles(&self) -> String {
        let lances = &self.matchup.lances;
        let played = |lance: Option<usize>| {
            let units =
                self.replay.units.iter().filter(|unit| lance.is_none_or(|it| it == unit.lance));
            let doctrines =
                units.map(|unit| lances[unit.lance].members[unit.member].doctrine.style);
            doctrines
                .filter_map(|it| it.fixed().or(self.replay.record.style))
                .collect::<BTreeSet<_>>()
        };
        if played(None).len() == 1 {
            return format!("{} style", listed(played(None)));
        }
        let fielded = (0..lances.len()).filter(|&lance| !played(Some(lance)).is_empty());
        listed(fielded.map(|lance| {
            format!("{} in {} style", lances[lance].name, listed(played(Some(lance))))
        }))
    }

    fn ending(&self) -> String {
        let rounds = counted(self.replay.record.rounds.into(), "round");
        match self.replay.record.outcome {
            Outcome::Won(team) => {
                format!("Victory for {} after {rounds}.", self.matchup.teams[team])
            }
            Outcome::Timeout => format!("A draw: time ran out after {rounds}."),
            Outcome::Mutual => format!("A draw: nobody is left after {rounds}."),
        }
    }

    fn styled(&self) -> String {
        let mut out = String::new();
        let mut write = |depth: usize, tone: Tone, words: &str| {
            let (style, indent) = (tone.style(), "  ".repeat(depth));
            out += &format!("{indent}{style}{}{style:#}\n", text::printable(words));
        };
        write(0, Tone::Heading, &format!("{} ({})", self.title(), self.conditions().join(", ")));
        write(0, Tone::Detail, DICE);
        for (index, lance) in self.matchup.lances.iter().enumerate() {
            write(0, Tone::Plain, "");
            write(0, Tone::Heading, &lance.name);
            for unit in self.cast.of_lance(index) {
                write(
                    1,
                    Tone::Plain,
                    &format!("{}: {}", self.cast.title(unit), self.cast.describe(unit)),
                );
            }
        }
        let mut round = None;
        for (step, lines) in self.replay.steps.iter().zip(&self.steps) {
            if !lines.is_empty() && round.replace(step.round) != Some(step.round) {
                write(0, Tone::Plain, "");
                write(0, Tone::Heading, &round_name(step.round));
            }
            lines.iter().for_each(|line| write(line.depth + 1, line.tone, &line.text));
        }
        write(0, Tone::Plain, "");
        write(0, Tone::Heading, &self.ending());
        let last = self.replay.steps.last().map_or(&[][..], |step| &step.units);
        for (unit, state) in last.iter().enumerate() {
            write(1, Tone::Plain, &self.cast.fate(unit, state));
        }
        out
    }

    fn table(&self) -> Table {
        let mut table = Table::new(["ruleset", "duel", "round", "step", "text"]);
        let (ruleset, duel) = (self.matchup.settings.ruleset.to_string(), self.name.duel);
        for (index, (step, lines)) in self.replay.steps.iter().zip(&self.steps).enumerate() {
            lines
                .iter()
                .for_each(|line| table.push(row![&ruleset, duel, step.round, index, &line.text]));
        }
        table.push(row![
            &ruleset,
            duel,
            self.replay.record.rounds,
            self.steps.len(),
            self.ending()
        ]);
        table
    }
}

fn round_name(round: u32) -> String {
    if round == 0 { "Deployment".to_owned() } else { format!("Round {round}") }
}
