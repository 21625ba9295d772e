//! Turns the events of one step into lines.

use lancesim_rules::Heat;
use lancesim_sim::{Event, ExplosionCause, Failure, Luck, UnitId};

use super::cast::Cast;
use super::phrases::{
    amount, blow, fall, from, going, heating, hits, meaning, outcome, place, standing_on,
    what_began, what_failed,
};
use super::{Line, Mark, Tone, rolls};

/// Depths of what a unit does, of each weapon that it fires, and of what comes of that.
const ACTION: usize = 1;
const WEAPON: usize = 2;
const EFFECT: usize = 3;

/// Enough rolls to fill a line of a terminal.
const ROLLS_PER_LINE: usize = 4;

pub(super) struct Narrator<'a> {
    cast: &'a Cast<'a>,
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

    fn name(&self, unit: UnitId) -> String {
        self.cast.name(unit.index())
    }

    fn part(&self, unit: UnitId, part: usize) -> String {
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

    fn consequence(&self, event: &Event) -> (Tone, String) {
        use Tone::{Blow, Death, Detail, Plain};
        let (tone, unit, text) = match *event {
            Event::Arrived { unit, .. } => {
                return (Plain, format!("{} takes the field.", self.cast.full_name(unit.index())));
            }
            Event::Damaged {
                unit,
                location,
                rear,
                armor,
                structure,
                armor_left,
                structure_left,
                ..
            } => {
                let layer = |name: &str, lost: f32, left: f32| {
                    (lost > 0.0).then(|| format!("{} {name} ({} left)", amount(lost), amount(left)))
                };
                let armour = layer(if rear { "rear armour" } else { "armour" }, armor, armor_left);
                let lost: Vec<String> = armour
                    .into_iter()
                    .chain(layer("structure", structure, structure_left))
                    .collect();
                let lost = if lost.is_empty() { "nothing".to_owned() } else { lost.join(" and ") };
                (Plain, unit, format!(", {}: loses {lost}.", place(location)))
            }
            Event::LocationDestroyed { unit, location, .. } => {
                (Blow, unit, format!(" loses its {}.", place(location)))
            }
            Event::CritRoll { unit, location, chance, roll, part, .. } => {
                let result = match part {
                    Some(_) => "a critical hit",
                    None if roll.0 < chance.0 => "a critical hit, but on an empty or spent slot",
                    None => "no critical hit",
                };
                let (roll, chance) = (rolls::roll(roll), rolls::points(chance.0));
                (
                    Detail,
                    unit,
                    format!(
                        ", {}: crit roll {roll}, needs under {chance}: {result}.",
                        place(location)
                    ),
                )
            }
            Event::PartHit { unit, part, destroyed, .. } => (
                Blow,
                unit,
                format!(
                    ": {} is {}.",
                    self.part(unit, part),
                    if destroyed { "destroyed" } else { "damaged" }
                ),
            ),
            Event::Exploded { unit, part, damage, set_off_by, .. } => {
                let set_off_by =
                    if set_off_by == ExplosionCause::Heat { "heat" } else { "a critical hit" };
                (
                    Blow,
                    unit,
                    format!(
                        ": {set_off_by} sets off {} for {} damage!",
                        self.part(unit, part),
                        amount(damage)
                    ),
                )
            }
            Event::Contained { unit, location, .. } => {
                (Plain, unit, format!(": CASE stops the explosion at the {}.", place(location)))
            }
            Event::OutOfAmmo { unit, part, .. } => {
                (Plain, unit, format!(": {} is out of ammunition.", self.part(unit, part)))
            }
            Event::Withheld { unit, shots, .. } => {
                (Detail, unit, format!(" holds back {shots} for want of a lock."))
            }
            Event::CaughtInArea { unit, damage } => {
                (Plain, unit, format!(" takes {} area damage.", amount(damage)))
            }
            Event::Affected { unit, ref effects } => (
                Plain,
                unit,
                format!(
                    " is left with {}.",
                    Vec::from_iter(effects.iter().map(ToString::to_string)).join(" and ")
                ),
            ),
            Event::LitFire { unit, part } => {
                (Plain, unit, format!(": {} sets the ground alight.", self.part(unit, part)))
            }
            Event::Burned { unit } => (Blow, unit, " is on burning ground.".to_owned()),
            Event::Instability { unit, added, total, full, .. } => (
                Plain,
                unit,
                format!(
                    " takes {} instability ({} of {}).",
                    amount(added),
                    amount(total),
                    amount(full)
                ),
            ),
            Event::BecameUnsteady { unit, .. } => (Blow, unit, " is unsteady.".to_owned()),
            Event::EvasionStripped { unit, pips_left, .. } => {
                (Plain, unit, format!(" loses evasion ({pips_left} left)."))
            }
            Event::Checked { unit, test, check, roll, passed, .. } => {
                let (tone, verb) = if passed { (Detail, "passes") } else { (Blow, "fails") };
                (
                    tone,
                    unit,
                    format!(" {verb} the {}: {}.", rolls::test(test), rolls::check(check, roll)),
                )
            }
            Event::Chanced { unit, luck, chance, roll } => {
                let happens = roll.0 < chance.0;
                let (roll, chance) = (rolls::roll(roll), rolls::points(chance.0));
                let tone = if happens
                    == matches!(luck, Luck::ResistInjury | Luck::Standing | Luck::Unjam(_))
                {
                    Detail
                } else {
                    Blow
                };
                let part = match luck {
                    Luck::Jam(part)
                    | Luck::Unjam(part)
                    | Luck::GearFailure(part)
                    | Luck::Blast(part) => self.part(unit, part) + " ",
                    _ => String::new(),
                };
                (
                    tone,
                    unit,
                    format!(
                        ": {part}{} (roll {roll}, under {chance} {}).",
                        outcome(luck, happens),
                        meaning(luck)
                    ),
                )
            }
            Event::Wounded { unit, ref wound, severity, bleeds } => (
                Blow,
                unit,
                format!(
                    ": {wound}, of severity {severity}{}.",
                    if bleeds { ", bleeding" } else { "" }
                ),
            ),
            Event::Bled { unit, left } => {
                (Blow, unit, format!(": the pilot bleeds ({:.0} % left).", left * 100.0))
            }
            Event::TestedNerve { unit, needed, roll } => {
                let (tone, verb) = if roll < needed { (Blow, "fails") } else { (Detail, "passes") };
                (
                    tone,
                    unit,
                    format!(" {verb} the test against panic: rolls {roll}, needs {needed}."),
                )
            }
            Event::NerveChanged { unit, nerve } => {
                (Plain, unit, format!(": the pilot is now {nerve}."))
            }
            Event::Fell { unit, reason, damage, .. } => {
                (Blow, unit, format!(" falls {}, for {} damage!", fall(reason), amount(damage)))
            }
            Event::Injured { unit, injuries, health, .. } => {
                (Blow, unit, format!(": the pilot is injured ({injuries} of {health})."))
            }
            Event::Heated { unit, added: Heat(added), total, .. } => (
                Plain,
                unit,
                format!(
                    " {} {} heat (now {total}).",
                    if added < 0 { "sheds" } else { "takes" },
                    added.abs()
                ),
            ),
            Event::ShutDown { unit, .. } => (Blow, unit, " shuts down!".to_owned()),
            Event::Died { unit, failure, cause, killer, .. } => {
                let is_whole =
                    matches!(failure, Failure::Ejection | Failure::Wounds | Failure::Bleeding);
                let fate = if is_whole { "out of the fight" } else { "destroyed" };
                let credit = killer
                    .map_or(String::new(), |killer| format!(" A kill for {}.", self.name(killer)));
                (
                    Death,
                    unit,
                    format!(" is {fate}: {} {}.{credit}", what_failed(failure), what_began(cause)),
                )
            }
            Event::Note { unit: Some(unit), ref text, .. } => (Plain, unit, format!(" {text}")),
            Event::Note { unit: None, ref text, .. } => return (Plain, text.clone()),
            _ => return (Plain, format!("{event:?}")),
        };
        (tone, self.name(unit) + &text)
    }
}
