//! Turns the events of one step into lines.

use lancesim_sim::{Event, UnitId};

use super::cast::Cast;
use super::phrases::{blow, from, going, heating, hits, place, standing_on};
use super::{Line, Mark, Tone, rolls};

/// Depths of what a unit does, of each weapon that it fires, and of what comes of that.
const ACTION: usize = 1;
const WEAPON: usize = 2;
const EFFECT: usize = 3;

/// Enough rolls to fill a line of a terminal.
const ROLLS_PER_LINE: usize = 4;

pub(super) struct Narrator<'a> {
    pub(super) cast: &'a Cast<'a>,
    lines: Vec<Line>,
    /// Where the consequences of the last action go.
    depth: usize,
    /// Rolls on the last line, if it lists a volley's.
    rolls_listed: usize,
}

impl<'a> Narrator<'a> {
    pub(super) fn tell(cast: &'a Cast<'a>, events: &[Event]) -> Vec<Line> {
        let mut narrator = Self { cast, lines: Vec::new(), depth: 0, rolls_listed: 0 };
        for (index, event) in events.iter().enumerate() {
            if !narrator.action(event, &events[index + 1..]) {
                let (tone, text) = narrator.consequence(event);
                narrator.write(narrator.depth, tone, text);
                narrator.lines.last_mut().expect("it was just written").mark = Mark::of(event);
            }
        }
        narrator.lines
    }

    fn write(&mut self, depth: usize, tone: Tone, text: String) {
        self.lines.push(Line { depth, tone, text, mark: None });
        self.rolls_listed = 0;
    }

    pub(super) fn name(&self, unit: UnitId) -> String {
        self.cast.name(unit.index())
    }

    pub(super) fn part(&self, unit: UnitId, part: usize) -> String {
        let mounted = self.cast.part(unit.index(), part);
        format!("{} ({})", mounted.part.name, place(mounted.location))
    }

    /// A weapon, with its mode and ammunition.
    fn loaded(&self, unit: UnitId, part: usize, loading: &str) -> String {
        let name = &self.cast.part(unit.index(), part).part.name;
        if loading.is_empty() { name.clone() } else { format!("{name} [{loading}]") }
    }

    /// Tells what the active unit chose to do. Returns whether the event was such a thing.
    fn action(&mut self, event: &Event, later: &[Event]) -> bool {
        let (depth, text) = match *event {
            Event::Activated { unit, phase, .. } => {
                (0, format!("{}, phase {phase}", self.cast.full_name(unit.index())))
            }
            Event::Restarted { .. } => (ACTION, "Restarts.".to_owned()),
            Event::StoodUp { .. } => (ACTION, "Stands up.".to_owned()),
            Event::Braced { .. } => (ACTION, "Braces.".to_owned()),
            Event::Moved {
                gait,
                distance,
                target,
                range,
                pips,
                in_cover,
                ground,
                on_hill,
                heat,
                ..
            } => {
                let mut clauses = vec![going(gait, distance)];
                clauses.extend(
                    target.map(|target| format!("{range:.0} m from {}", self.name(target))),
                );
                clauses.extend(on_hill.then(|| "on a hill".to_owned()));
                clauses.extend(standing_on(ground).map(str::to_owned));
                clauses.extend(in_cover.then(|| "in cover".to_owned()));
                clauses.extend((pips != 0).then(|| format!("{pips} evasion")));
                (ACTION, format!("{}{}.", clauses.join(", "), heating(heat)))
            }
            Event::OpenedFire { target, range, side, guard, called_shot, .. } => {
                let called = if called_shot { ", calling its shots" } else { "" };
                let guard = if guard == 0 {
                    String::new()
                } else {
                    format!(", against guard level {guard}")
                };
                (
                    ACTION,
                    format!(
                        "Fires at {} {} at {range:.0} m{called}{guard}.",
                        self.name(target),
                        from(side)
                    ),
                )
            }
            Event::Volley {
                unit,
                part,
                ref loading,
                stray,
                shots,
                base,
                ref modifiers,
                shown,
                heat,
            } => {
                let stray = stray.map(|it| format!(", straying to {}", self.name(it)));
                let weapon = self.loaded(unit, part, loading) + &stray.unwrap_or_default();
                let odds = rolls::odds(shown, base, modifiers);
                (WEAPON, format!("{weapon}: {odds}{}{}", heating(heat), hits(shots, later)))
            }
            Event::Blow { target, attack, side, hexes, base, ref modifiers, shown, .. } => {
                let odds = rolls::odds(shown, base, modifiers);
                (
                    ACTION,
                    format!("{} {}: {odds}", blow(attack, &self.name(target), hexes), from(side)),
                )
            }
            Event::Shot { roll, streak, hit, location, .. } => {
                let result = match location {
                    _ if !hit => "misses".to_owned(),
                    Some(location) => format!("hits {}", place(location)),
                    None => "hits".to_owned(),
                };
                self.list_roll(&format!("{} {result}", rolls::shot(roll, streak)));
                return true;
            }
            Event::Switched { unit, part, is_on } => (
                ACTION,
                format!(
                    "{} switches {} {}.",
                    self.name(unit),
                    if is_on { "on" } else { "off" },
                    self.part(unit, part)
                ),
            ),
            Event::Pinged { unit, part, ref foes } => {
                let foes = Vec::from_iter(foes.iter().map(|&foe| self.name(foe))).join(", ");
                (
                    ACTION,
                    format!(
                        "Pings with {}, which spoils the aim of {foes}.",
                        self.part(unit, part)
                    ),
                )
            }
            Event::Intercepted { unit, part, ref loading, shots, kills } => {
                let system = self.loaded(unit, part, loading);
                (
                    WEAPON,
                    format!(
                        "{}: {system} fires {shots} times, and shoots down {kills}.",
                        self.name(unit)
                    ),
                )
            }
            Event::SankHeat { before, sinking, after, .. } => {
                (ACTION, format!("Sinks up to {sinking} heat: {before} to {after}."))
            }
            _ => return false,
        };
        self.write(depth, if depth == 0 { Tone::Heading } else { Tone::Plain }, text);
        self.depth = (depth + 1).min(EFFECT);
        true
    }

    fn list_roll(&mut self, roll: &str) {
        match self.lines.last_mut() {
            Some(line) if (1..ROLLS_PER_LINE).contains(&self.rolls_listed) => {
                line.text += &format!(", {roll}")
            }
            _ => self.write(self.depth, Tone::Detail, format!("Roll {roll}")),
        }
        self.rolls_listed += 1;
    }
}
