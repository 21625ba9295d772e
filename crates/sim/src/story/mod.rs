//! Rule tests that read as stories: these units, these rolls, these events.

mod ammo;
mod damage;
mod dice;
mod heat;
mod initiative;
mod melee;
mod movement;
mod piloting;
mod shooting;

use lancesim_rules::hit_location::{self, Table};
use lancesim_rules::{Location, Side};

use self::dice::ScriptedDice;
use crate::dice::Purpose;
use crate::duel::{Duel, Unit};
use crate::hooks::Scripts;
use crate::observer::Recorder;
use crate::{Arena, Counter, Event, UnitId};

/// The first two units on the field.
pub(crate) const A: UnitId = UnitId(0);
pub(crate) const B: UnitId = UnitId(1);

/// A roll that hits, fails a check, or finds a crit or cover.
pub(crate) const LOW: f64 = 0.0;

pub(crate) struct Story {
    pub(crate) duel: Duel<'static, ScriptedDice, Recorder>,
    scripts: Scripts<'static>,
}

impl Story {
    /// Deploys a scenario and begins its first round. Rolls that the test does not script are high:
    /// shots miss unless a streak helps them, checks pass, and there is no crit or cover.
    pub(crate) fn new(scenario: &str) -> Self {
        let matchup = lancesim_input::matchup(scenario).unwrap_or_else(|error| panic!("{error}"));
        let arena: &Arena = Box::leak(Box::new(Arena::new(&matchup)));
        let mut story = Self {
            duel: Duel::new(arena, ScriptedDice::default(), Recorder::default()),
            scripts: Scripts::new(arena),
        };
        story.duel.begin(&mut story.scripts);
        story.duel.round = 1;
        story
    }

    /// Unit `a` holds its ground and fires everything at `b`, which does nothing. `more` is TOML.
    pub(crate) fn shooting(a: &str, b: &str, distance: u32, more: &str) -> Self {
        Self::duel(a, r#"movement = "hold", fire = "all", melee = false"#, b, distance, more)
    }

    /// Unit `a` follows this doctrine against `b`, which does nothing.
    pub(crate) fn duel(a: &str, doctrine: &str, b: &str, distance: u32, more: &str) -> Self {
        Self::new(&format!(
            r#"field = {{ distance = {distance} }}
            lance = [
                {{ name = "A", units = ["{a}"], doctrine = {{ {doctrine} }} }},
                {{ name = "B", units = ["{b}"], doctrine = {{ movement = "hold", fire = "none" }} }},
            ]
            {more}"#
        ))
    }

    /// Scripts the next rolls for a purpose, each from 0 to 1.
    pub(crate) fn rolls(&mut self, purpose: Purpose, rolls: &[f64]) -> &mut Self {
        self.duel.dice.push(purpose, rolls);
        self
    }

    /// Scripts the next shots or blows: a roll to hit and one for the location.
    pub(crate) fn shots(&mut self, shots: &[(f64, f64)]) -> &mut Self {
        self.duel.dice.push_shots(shots);
        self
    }

    /// Scripts the next shots to hit these locations of a standing mech, from the front.
    pub(crate) fn hits(&mut self, locations: &[Location]) -> &mut Self {
        let shots: Vec<_> = locations
            .iter()
            .map(|&location| (LOW, self.roll_for(Table::Standard, Side::Front, location)))
            .collect();
        self.shots(&shots)
    }

    /// The roll that lands on a location of a mech.
    pub(crate) fn roll_for(&self, table: Table, side: Side, location: Location) -> f64 {
        let weights = hit_location::mech(&self.duel.arena.rules.settings, table, side).0;
        let before: i32 = weights[..location.index()].iter().sum();
        (f64::from(before) + 0.5) / f64::from(weights.iter().sum::<i32>())
    }

    /// Scripts a critical hit on the part of this name in a location of a unit.
    pub(crate) fn crits(&mut self, id: UnitId, location: Location, name: &str) -> &mut Self {
        let blueprint = self.unit(id).blueprint;
        let slots = &blueprint.slots[location];
        let named = |&part: &u8| {
            blueprint
                .unit
                .parts
                .get(usize::from(part))
                .is_some_and(|mounted| mounted.part.name.contains(name))
        };
        let slot =
            slots.iter().position(named).unwrap_or_else(|| panic!("no {name} in the {location}"));
        self.rolls(Purpose::Crit, &[LOW, (slot as f64 + 0.5) / slots.len() as f64])
    }

    /// Plays one activation, and returns its events.
    pub(crate) fn activate(&mut self, id: UnitId) -> Vec<Event> {
        let level = self.duel.arena.level;
        self.tell(|story| {
            crate::lanes::with_lanes!(level, lanes => story.duel.activate(lanes, id, &mut story.scripts))
        })
    }

    /// Plays a whole round, hooks included, and returns its events.
    pub(crate) fn round(&mut self) -> Vec<Event> {
        let events = self.tell(|story| {
            story.duel.play_round(&mut story.scripts);
        });
        self.duel.round += 1;
        events
    }

    fn tell(&mut self, play: impl FnOnce(&mut Self)) -> Vec<Event> {
        self.duel.observer = Recorder::default();
        play(self);
        let Recorder { steps, events } = std::mem::take(&mut self.duel.observer);
        steps.into_iter().flat_map(|step| step.events).chain(events).collect()
    }

    pub(crate) fn unit(&self, id: UnitId) -> &Unit<'static> {
        self.duel.unit(id)
    }

    pub(crate) fn unit_mut(&mut self, id: UnitId) -> &mut Unit<'static> {
        self.duel.unit_mut(id)
    }

    pub(crate) fn count(&self, id: UnitId, counter: Counter) -> u32 {
        self.unit(id).counts[counter]
    }

    /// The front armour and the structure of a location.
    pub(crate) fn left(&self, id: UnitId, location: Location) -> (f32, f32) {
        (self.unit(id).armor[0][location.index()], self.unit(id).structure[location])
    }

    pub(crate) fn strip_armor(&mut self, id: UnitId) -> &mut Self {
        self.unit_mut(id).armor = [[0.0; 8]; 2];
        self
    }
}

/// Collects something from each event that fits a pattern.
macro_rules! each {
    ($events:expr, $pattern:pat => $value:expr) => {
        $events
            .iter()
            .filter_map(|event| if let $pattern = event.clone() { Some($value) } else { None })
            .collect::<Vec<_>>()
    };
}
pub(crate) use each;

/// A mech with round numbers, a gun that does 10 damage and no heat, and a mech that carries only that.
pub(crate) const PLAIN: &str = r#"
[weapon.gun]
base = "MediumLaser"
damage = 10
heat = 0
accuracy = 0

[unit.dummy]
base = "HBK-4P"
dissipation = 30
equipment = {}

[unit.gunner]
base = "dummy"
equipment = { center_torso = ["gun"] }
"#;
