//! Rule tests that read as stories: these units, these rolls, these events.

mod ammo;
mod anti_missile;
mod area;
mod choices;
mod corrections;
mod critical_hits;
mod damage;
mod dice;
mod gear;
mod heat;
mod initiative;
mod melee;
mod movement;
mod piloting;
mod pilots;
mod shooting;
mod styles;
mod terrain;
mod weapons;

use std::ops::{Deref, DerefMut};

use lancesim_input::{Changes, Override, Scenario};
use lancesim_rules::hit_location::{self, Table};
use lancesim_rules::{Location, Side};

pub(crate) use self::dice::{Script, ScriptedShots};
use crate::dice::Purpose;
use crate::duel::{Log, Unit};
use crate::set::PartId;
use crate::{Arena, Counter, DuelRunner, Event, UnitId};

/// The first three units on the field.
pub(crate) const A: UnitId = UnitId(0);
pub(crate) const B: UnitId = UnitId(1);
pub(crate) const C: UnitId = UnitId(2);

/// A roll that hits, fails a check, or finds a crit or cover.
pub(crate) const LOW: f64 = 0.0;

pub(crate) struct Story {
    pub(crate) arena: &'static Arena,
    runner: DuelRunner<'static>,
}

impl Deref for Story {
    type Target = DuelRunner<'static>;

    fn deref(&self) -> &Self::Target {
        &self.runner
    }
}

impl DerefMut for Story {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.runner
    }
}

impl Story {
    /// Deploys a scenario and begins its first round. Rolls that the test does not script are high:
    /// shots miss unless a streak helps them, checks pass, and there is no crit or cover. Unless the
    /// scenario names them, the field is open and the style is the veteran's.
    pub(crate) fn new(scenario: &str) -> Self {
        let usual =
            [("terrain", "field.terrain=open"), ("style", "lance.*.doctrine.style=veteran")];
        let unnamed = usual.into_iter().filter(|(word, _)| !scenario.contains(word));
        let changes = Changes::setting(unnamed.map(|it| Override::parse(it.1, "--set").unwrap()));
        let read =
            Scenario::from_text(scenario, &changes).unwrap_or_else(|error| panic!("{error}"));
        let matchup = read.baseline().matchup.clone();
        let arena: &Arena = Box::leak(Box::new(Arena::new(&matchup)));
        let mut story = Self { arena, runner: DuelRunner::new(arena) };
        story.duel.dice.script = Some(Script::default());
        story.deploy();
        story.duel.round = 1;
        story
    }

    /// Unit `a` holds its ground and fires everything at `b`, which does nothing. `more` is TOML.
    pub(crate) fn shooting(a: &str, b: &str, distance: u32, more: &str) -> Self {
        Self::duel(a, r#"movement = "hold", fire = "all", melee = false"#, b, distance, more)
    }

    /// A gunner under the shipped rules fires at a dummy. `keys` are the lines of `[set]`, and `more` is TOML.
    pub(crate) fn armed(distance: u32, keys: &str, more: &str) -> Self {
        Self::shooting(
            "gunner",
            "dummy",
            distance,
            &format!("{SHIPPED}\n[set]\n{keys}\n{PLAIN}\n{more}"),
        )
    }

    /// Puts a unit so far along the field from the second, and to its side.
    pub(crate) fn put_near_second(&mut self, id: UnitId, x: f32, y: f32) -> &mut Self {
        self.unit_mut(id).position = self.unit(B).position + crate::Point { x, y };
        self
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
        self.duel.dice.script.get_or_insert_default().push(purpose, rolls);
        self
    }

    /// Scripts the next shots or blows: a roll to hit and one for the location.
    pub(crate) fn shots(&mut self, shots: &[(f64, f64)]) -> &mut Self {
        self.duel.dice.script.get_or_insert_default().push_shots(shots);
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
        let weights = hit_location::mech(self.duel.settings, table, side).0;
        let before: i32 = weights[..location.index()].iter().sum();
        (f64::from(before) + 0.5) / f64::from(weights.iter().sum::<i32>())
    }

    /// Scripts a critical hit on the part of this name in a location of a unit.
    pub(crate) fn crits(&mut self, id: UnitId, location: Location, name: &str) -> &mut Self {
        let unit_type = self.unit(id).unit_type;
        let slots = &unit_type.parts.slots[location];
        let named = |part: &PartId| {
            unit_type
                .unit
                .parts
                .get(part.index())
                .is_some_and(|mounted| mounted.part.name.contains(name))
        };
        let slot =
            slots.iter().position(named).unwrap_or_else(|| panic!("no {name} in the {location}"));
        self.rolls(Purpose::Crit, &[LOW, (slot as f64 + 0.5) / slots.len() as f64])
    }

    /// Plays one activation, and returns its events.
    pub(crate) fn activate(&mut self, id: UnitId) -> Vec<Event> {
        self.tell(|story| story.runner.activate(id))
    }

    /// Plays a whole round, scripts included, and returns its events.
    pub(crate) fn round(&mut self) -> Vec<Event> {
        let events = self.tell(|story| {
            story.play_round();
        });
        self.duel.round += 1;
        events
    }

    pub(crate) fn tell(&mut self, play: impl FnOnce(&mut Self)) -> Vec<Event> {
        self.duel.log = Some(Box::default());
        play(self);
        let Log { steps, events } = *self.duel.log.take().unwrap_or_default();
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

/// A small pack of our own, with IRTweaks, TisButAScratch, a pilot and a mech with critical effects.
pub(crate) const MODS: &str =
    concat!("rules.data = ['", env!("CARGO_MANIFEST_DIR"), "/tests/Mods']");
pub(crate) const SHIPPED: &str = r#"rules.ruleset = "shipped""#;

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
