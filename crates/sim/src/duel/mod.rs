//! One duel in progress: its state, and the rules that change it. Each file adds one mechanic to [`Duel`].
//!
//! Nothing here makes a choice. A move or an attack is carried out as it is given.

mod activation;
mod ammo;
mod anti_missile;
mod area;
mod armour;
mod auras;
mod battlefield;
mod breach;
mod checks;
mod critical;
mod critical_effects;
mod damage;
mod explosion;
mod flight;
mod gear;
mod heat;
mod hills;
mod hits;
mod initiative;
mod injury;
mod jams;
mod log;
mod melee;
mod movement;
mod panic;
mod pending_damage;
mod probe;
mod roster;
mod script;
mod shooting;
mod sight;
mod stability;
mod status;
mod switches;
mod unit;
mod volley;

use lancesim_rules::{Matchup, Rosters, Settings, limits};

pub(crate) use battlefield::{Battlefield, Circle};
pub(crate) use log::Log;
pub(crate) use movement::Move;
pub(crate) use script::{Happening, Occurrence};
pub(crate) use shooting::Salvo;
pub(crate) use unit::{Arrival, Revisions, Unit};

use self::activation::Activation;
use self::auras::Auras;
use self::gear::Carriers;
use crate::compiled::{CompiledMatchup, Tables};
use crate::dice::{Dice, Purpose};
use crate::set::UnitSet;
use crate::{Counter, DuelRecord, Outcome, RoundRecord, UnitId};

/// Keys the dice of whatever happens outside an activation.
const NOBODY_ACTS: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Team {
    /// Its living units on the field.
    pub(crate) units: UnitSet,
    /// The living units that it fights.
    pub(crate) foes: UnitSet,
    /// How many of its units are not buildings.
    pub(crate) fighters: u32,
    /// The teams that it fights, as bits.
    hostile_to: u8,
    /// What the streak breaker takes off its rolls.
    streak: f64,
}

pub(crate) struct Duel<'a> {
    compiled: &'a CompiledMatchup,
    pub(crate) matchup: &'a Matchup,
    pub(crate) rules: &'a Tables,
    pub(crate) settings: &'a Settings,
    pub(crate) dice: Dice,
    /// Kept only for a replay.
    pub(crate) log: Option<Box<Log>>,
    pub(crate) field: Battlefield<'a>,
    /// By [`UnitId`], the dead included.
    pub(crate) units: Vec<Unit<'a>>,
    pub(crate) teams: [Team; limits::TEAMS],
    pub(crate) alive: UnitSet,
    carriers: Carriers,
    auras: Auras<'a>,
    /// From 1; 0 while the units deploy.
    pub(crate) round: u32,
    /// The one that is being played.
    pub(crate) phase: i32,
    activation: Activation,
    /// Decides which team opens the first round.
    opener: u32,
    /// Some two units are hostile to each other.
    contested: bool,
    pub(crate) injuries_disabled: bool,
    /// All of this duel's, in order. A script keeps count of those that it has seen.
    pub(crate) happenings: Vec<Happening>,
    /// By lance.
    arrivals: Vec<u32>,
    /// Those that a population drew for this duel.
    pub(crate) rosters: Option<Rosters>,
    pub(crate) record: DuelRecord,
}

impl<'a> Duel<'a> {
    pub(crate) fn new(compiled: &'a CompiledMatchup, extra_metrics: usize) -> Self {
        Self {
            compiled,
            matchup: &compiled.matchup,
            rules: &compiled.rules,
            settings: &compiled.rules.settings,
            dice: Dice::default(),
            log: None,
            field: Battlefield::new(compiled, 0),
            rosters: None,
            units: Vec::new(),
            teams: Default::default(),
            alive: UnitSet::NONE,
            carriers: Carriers::default(),
            auras: Auras::default(),
            round: 0,
            phase: 0,
            activation: Activation::default(),
            opener: 0,
            contested: false,
            injuries_disabled: false,
            happenings: Vec::new(),
            arrivals: vec![0; compiled.members.len()],
            record: DuelRecord { extras: vec![0; extra_metrics], ..DuelRecord::default() },
        }
    }

    /// Empties the field. Its lists keep their room from the duels before.
    pub(crate) fn begin(&mut self) {
        self.round = 0;
        self.injuries_disabled = false;
        self.happenings.clear();
        self.carriers = Carriers::default();
        self.auras.clear();
        self.record.by_round.clear();
        self.record.extras.fill(0);
        self.open_round();
        self.dice.begin_turn(0, NOBODY_ACTS);
        if let Some(population) = &self.matchup.population {
            let drawn =
                population.fields.index(self.dice.pair_for(Purpose::Setup, 0)[0].fraction());
            self.field = Battlefield::new(self.compiled, 1 + drawn);
        }
        self.field.lay_out(&mut self.dice);
        self.clear_roster();
    }

    /// Completes `record`.
    pub(crate) fn end(&mut self, outcome: Outcome) {
        self.record.by_round.truncate(self.round as usize * self.arrivals.len());
        self.end_step();
        (self.record.outcome, self.record.rounds) = (outcome, self.round);
        self.record.units.clear();
        self.record.units.extend(self.units.iter().map(Unit::record));
    }

    /// Counts who is left. Whatever happens from now on counts for the next round.
    pub(crate) fn close_round(&mut self) {
        for id in self.alive {
            let (is_mech, heat) = (self.unit(id).is_mech(), self.unit(id).heat);
            let lance = self.this_round(id);
            lance.units_alive += 1;
            lance.mechs_alive += u32::from(is_mech);
            lance.heat += heat.0 as u32;
        }
        self.open_round();
    }

    fn open_round(&mut self) {
        self.record.by_round.extend(self.arrivals.iter().map(|_| RoundRecord::default()));
    }

    fn this_round(&mut self, id: UnitId) -> &mut RoundRecord {
        let first = self.record.by_round.len() - self.arrivals.len();
        &mut self.record.by_round[first + self.units[id.index()].lance]
    }

    /// The outcome once no two living units are hostile.
    #[inline]
    pub(crate) fn last_standing(&self) -> Option<Outcome> {
        let standing = || self.teams.iter().position(|team| !team.units.is_empty());
        (!self.contested).then(|| standing().map_or(Outcome::Mutual, Outcome::Won))
    }

    #[inline]
    pub(crate) fn unit(&self, id: UnitId) -> &Unit<'a> {
        &self.units[id.index()]
    }

    #[inline]
    pub(crate) fn unit_mut(&mut self, id: UnitId) -> &mut Unit<'a> {
        &mut self.units[id.index()]
    }

    #[inline]
    fn count(&mut self, id: UnitId, counter: Counter) {
        self.unit_mut(id).counts[counter] += 1;
    }
}
