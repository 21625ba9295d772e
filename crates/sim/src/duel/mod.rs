//! One duel in progress. Each file here adds one mechanic to [`Duel`].

mod activation;
mod aim;
mod ammo;
mod condition;
mod critical;
mod damage;
mod harm;
mod heat;
mod initiative;
mod melee;
mod movement;
mod refit;
mod roster;
mod script;
mod shooting;
mod stability;
mod unit;
mod volley;

use arrayvec::ArrayVec;
use lancesim_rules::limits;

pub(crate) use aim::{Aim, ByGun};
pub(crate) use condition::Condition;
pub(crate) use movement::Move;
pub(crate) use script::{Happening, Occurrence};
pub(crate) use unit::{Orders, Post, Unit, Wear};

use self::initiative::Phases;
use self::refit::{CurrentProfile, Refit};
use self::shooting::Volleys;
use crate::arena::Profile;
use crate::dice::Dice;
use crate::hooks::Hooks;
use crate::observer::Observer;
use crate::set::UnitSet;
use crate::{Arena, Counter, DuelRecord, Event, Outcome, Point, RoundRecord, UnitId};

/// Keys the dice of whatever happens outside an activation.
const NOBODY_ACTS: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(crate) struct Team {
    /// Those on the field and alive, as are its foes.
    pub(crate) units: UnitSet,
    pub(crate) foes: UnitSet,
    /// The same foes, for the loops that run most.
    pub(crate) foe_list: ArrayVec<UnitId, { limits::UNITS }>,
    /// How many of its units are not buildings.
    pub(crate) fighters: u32,
    /// The teams that it fights, as bits.
    hostile_to: u8,
    /// The streak breaker's help, in its steps.
    streak: i32,
}

pub(crate) struct Duel<'a, D, O> {
    pub(crate) arena: &'a Arena,
    pub(crate) dice: D,
    pub(crate) observer: O,
    /// By [`UnitId`], the dead included.
    pub(crate) units: Vec<Unit<'a>>,
    refits: Vec<Refit<'a>>,
    volleys: Volleys,
    phases: Phases,
    pub(crate) teams: [Team; limits::TEAMS],
    pub(crate) alive: UnitSet,
    /// From 1; 0 while the units deploy.
    pub(crate) round: u32,
    /// The one that is being played.
    pub(crate) phase: i32,
    /// The circles of an encounter's active regions.
    pub(crate) regions: Vec<Post>,
    /// The field's corner furthest along both axes.
    pub(crate) corner: Point,
    /// Between the teams' lines.
    distance: f32,
    /// Decides which team opens the first round.
    opener: u32,
    /// Some two units are hostile to each other.
    contested: bool,
    pub(crate) injuries_disabled: bool,
    /// All of this duel's, in order. A hook keeps count of those that it has seen.
    pub(crate) happenings: Vec<Happening>,
    /// By lance.
    arrivals: Vec<u32>,
    pub(crate) record: DuelRecord,
}

impl<'a, D: Dice, O: Observer> Duel<'a, D, O> {
    pub(crate) fn new(arena: &'a Arena, dice: D, observer: O) -> Self {
        let lances = arena.blueprints.len();
        Self {
            arena,
            dice,
            observer,
            units: Vec::new(),
            refits: Vec::new(),
            volleys: Volleys::default(),
            phases: Phases::default(),
            teams: Default::default(),
            alive: UnitSet::default(),
            round: 0,
            phase: 0,
            regions: Vec::new(),
            corner: Point::default(),
            distance: 0.0,
            opener: 0,
            contested: false,
            injuries_disabled: false,
            happenings: Vec::new(),
            arrivals: vec![0; lances],
            record: DuelRecord {
                extras: vec![0; arena.extra_metrics().len()],
                ..DuelRecord::default()
            },
        }
    }

    /// Plays a whole duel into `record`. Its lists keep their room from the duels before.
    pub(crate) fn play(&mut self, hooks: &mut impl Hooks<D, O>) {
        self.begin(hooks);
        let mut outcome = hooks.verdict(self);
        // Even a duel that is over at once has a round, so that its units are counted.
        while self.round == 0 || (outcome.is_none() && self.round < self.arena.matchup().max_rounds)
        {
            self.round += 1;
            outcome = outcome.or_else(|| self.play_round(hooks));
            self.close_round();
            self.open_round();
        }
        self.record.by_round.truncate(self.round as usize * self.arrivals.len());
        self.end_step();
        self.record.outcome = outcome.unwrap_or(Outcome::Timeout);
        self.record.rounds = self.round;
        self.record.units.clear();
        self.record.units.extend(self.units.iter().map(Unit::record));
    }

    pub(crate) fn begin(&mut self, hooks: &mut impl Hooks<D, O>) {
        self.round = 0;
        self.injuries_disabled = false;
        self.happenings.clear();
        self.record.by_round.clear();
        self.open_round();
        self.record.extras.fill(0);
        self.dice.begin_turn(0, NOBODY_ACTS);
        self.clear_field();
        if !hooks.deploy(self) {
            self.line_up();
        }
        hooks.duel_begins(self);
        self.end_step();
    }

    /// Whatever happens from now on counts for the next round to be played.
    #[inline]
    fn open_round(&mut self) {
        self.record.by_round.extend(self.arrivals.iter().map(|_| RoundRecord::default()));
    }

    #[inline]
    fn this_round(&mut self, id: UnitId) -> &mut RoundRecord {
        let first = self.record.by_round.len() - self.arrivals.len();
        &mut self.record.by_round[first + self.units[id.index()].blueprint.lance]
    }

    #[inline]
    fn close_round(&mut self) {
        for id in self.alive {
            let (is_mech, heat) = (self.unit(id).is_mech(), self.unit(id).heat);
            let lance = self.this_round(id);
            lance.units_alive += 1;
            lance.mechs_alive += u32::from(is_mech);
            lance.heat += heat.0 as u32;
        }
    }

    /// The outcome once no two living units are hostile.
    #[inline]
    pub(crate) fn last_standing(&self) -> Option<Outcome> {
        if self.contested {
            return None;
        }
        Some(
            self.teams
                .iter()
                .position(|team| !team.units.is_empty())
                .map_or(Outcome::Mutual, Outcome::Won),
        )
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
    pub(crate) fn profile(&self, id: UnitId) -> &Profile {
        &self.unit(id).profile
    }

    #[inline]
    fn count(&mut self, id: UnitId, counter: Counter) {
        self.unit_mut(id).counts[counter] += 1;
    }

    /// The event is built only if somebody listens.
    #[inline]
    pub(crate) fn tell(&mut self, event: impl FnOnce(&Self) -> Event) {
        if O::LISTENS {
            let event = event(self);
            self.observer.hear(event);
        }
    }

    #[inline]
    fn end_step(&mut self) {
        self.observer.end_step(self.round, self.units.iter().map(Unit::snapshot));
    }
}
