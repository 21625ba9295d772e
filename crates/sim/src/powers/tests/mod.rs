//! Powers played with scripted dice.

mod any;
mod built_in;
mod effects;
mod odds;
mod targets;
mod usage;

use std::io::Write;

use lancesim_rules::{Matchup, Stat};

use crate::story::{PLAIN, Story};
use crate::{Point, UnitId};

const IDLE: &str = r#"doctrine = { movement = "hold", fire = "none", melee = false }"#;
const FIRING: &str = r#"doctrine = { movement = "hold", fire = "all", melee = false }"#;

/// Units that sink no heat, so that what a power adds can be read off them.
const FLASK: &str = "[unit.flask]\nbase = \"dummy\"\ndissipation = 0\n";

/// Calls `read` with a scenario of two lances 100 m apart, given as the insides of their tables.
/// In the definitions, `;` stands for a line break and `@` for `Test.Set.`.
fn with_scenario<T>(definitions: &str, lances: [&str; 2], read: impl FnOnce(&str) -> T) -> T {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    let definitions = definitions.replace(';', "\n").replace('@', "Test.Set.");
    file.write_all(definitions.as_bytes()).unwrap();
    let ([a, b], path) = (lances, file.path().display());
    read(&format!(
        "rules = {{ powers = ['{path}'] }}\nfield = {{ distance = 100 }}
        lance = [{{ name = \"A\", {a} }}, {{ name = \"B\", {b} }}]\n{PLAIN}\n{FLASK}"
    ))
}

fn story_of(definitions: &str, lances: [&str; 2]) -> Story {
    with_scenario(definitions, lances, Story::new)
}

fn matchup_of(definitions: &str, lances: [&str; 2]) -> Matchup {
    with_scenario(definitions, lances, |scenario| lancesim_input::matchup(scenario).unwrap())
}

/// An idle lance of so many flasks, the first of which has these powers.
fn flasks(count: usize, powers: &[&str]) -> String {
    let rest = ", \"flask\"".repeat(count - 1);
    format!("units = [{{ unit = \"flask\", powers = {powers:?} }}{rest}], {IDLE}")
}

/// A flask with these powers against one with none.
fn story(definitions: &str, powers: &[&str]) -> Story {
    story_of(definitions, [&flasks(1, powers), &flasks(1, &[])])
}

/// An effect that adds heat.
fn heat(amount: i32) -> String {
    format!("AttribMod {{ Attrib Heat; Magnitude {amount} }}")
}

impl Story {
    /// What `read` finds after each of the next rounds.
    fn after_rounds<T, const N: usize>(&mut self, read: impl Fn(&Self) -> T) -> [T; N] {
        std::array::from_fn(|_| {
            self.round();
            read(self)
        })
    }

    fn heat_by_round<const N: usize>(&mut self, unit: UnitId) -> [i32; N] {
        self.after_rounds(|story| story.unit(unit).heat.0)
    }

    fn heats(&self) -> Vec<i32> {
        self.duel.units.iter().map(|unit| unit.heat.0).collect()
    }

    fn stat(&self, unit: UnitId, stat: Stat) -> f64 {
        self.duel.unit(unit).profile.stats[stat]
    }

    /// The first metric of this name.
    fn metric(&self, name: &str) -> u32 {
        let place = self.arena.extra_metrics().iter().position(|it| it.name == name);
        self.duel.record.extras[place.unwrap_or_else(|| panic!("there is no metric {name}"))]
    }

    fn place(&mut self, positions: &[(f32, f32)]) -> &mut Self {
        for (unit, &(x, y)) in self.duel.units.iter_mut().zip(positions) {
            unit.position = Point { x, y };
        }
        self
    }
}
