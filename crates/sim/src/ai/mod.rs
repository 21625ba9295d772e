//! The AI: whom a unit attacks, where it moves and what it fires.
//!
//! Each decision lists its candidates, scores them and chooses one. What is legal comes from the
//! duel. The odds come from a [`Plan`], which can be another matchup's.

mod anti_missile;
mod batteries;
mod blows;
mod cuts;
mod effects;
mod facing;
mod fire;
mod gear;
mod heat_price;
mod held_options;
mod moves;
mod odds;
mod plan;
mod simple;
mod summary;
mod tactics;
mod target;
mod weights;
mod worth;

use lancesim_rules::heat::AmmoRisk;
use lancesim_rules::melee::Attack;
use lancesim_rules::movement::Gait;
use lancesim_rules::{Ground, MoveDoctrine, Named, Style};

pub(crate) use plan::Plan;
pub use weights::AiWeights;

use self::blows::BlowEstimate;
use self::heat_price::HeatPrice;
use self::plan::GroundOdds;
use self::summary::KnownUnit;
use self::tactics::Tactics;
use self::target::Target;
use crate::compiled::OptionId;
use crate::duel::{Circle, Duel, Move, Salvo, Unit};
use crate::set::{GunId, UnitSet};
use crate::{Point, UnitId};

/// What a unit does after its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Fire,
    Brace,
    Strike(Attack),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Decision {
    pub(crate) step: Move,
    pub(crate) action: Action,
}

/// What an encounter asks of a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Orders {
    /// A circle to go to and stay in.
    pub(crate) post: Option<Circle>,
    /// While any of these is a living foe, it attacks only those.
    pub(crate) preferred_targets: UnitSet,
}

/// One worker's AI, for both sides.
pub(crate) struct Ai<'a> {
    plan: &'a Plan,
    /// By [`UnitId`].
    known: Vec<KnownUnit<'a>>,
    /// The style of this duel, for units of mixed style.
    drawn: Style,
}

/// What one unit knows as it decides.
struct Mind<'d> {
    duel: &'d Duel<'d>,
    plan: &'d Plan,
    /// Of this duel's field.
    grounds: &'d [GroundOdds; Ground::ALL.len()],
    known: &'d [KnownUnit<'d>],
    id: UnitId,
    unit: &'d Unit<'d>,
    own: &'d KnownUnit<'d>,
    tactics: &'d Tactics,
    weights: &'d AiWeights,
    /// From 1 down: how much it minds danger and heat, after so long without an attack.
    wariness: f32,
    /// From 1 down: how much it minds danger, after so many attacks that have not ended the fight.
    restraint: f32,
}

impl<'a> Ai<'a> {
    pub(crate) fn new(plan: &'a Plan) -> Self {
        Self { plan, known: Vec::new(), drawn: Style::Veteran }
    }

    /// Units of mixed style play the one `drawn`. Returns the style that the duel counts for.
    pub(crate) fn begin_duel(&mut self, drawn: Style) -> Option<Style> {
        self.known.clear();
        self.drawn = drawn;
        self.plan.style.map(|style| style.fixed().unwrap_or(drawn))
    }

    /// Takes in the units that have arrived, and what has become of this one. The others' summaries
    /// wait until they act, as many die first.
    #[inline]
    fn observe(&mut self, duel: &Duel, id: UnitId) {
        if self.known.len() < duel.units.len() {
            self.meet_arrivals(duel);
        }
        self.known[id.index()].update(self.plan, duel, duel.unit(id));
    }

    #[inline(never)]
    fn meet_arrivals(&mut self, duel: &Duel) {
        let (tactics, arrivals) = (&self.plan.tactics, &duel.units[self.known.len()..]);
        let known = |it: &Unit| {
            KnownUnit::new(
                self.plan,
                &tactics[it.lance][it.member],
                self.drawn,
                duel.field.number > 0,
            )
        };
        self.known.extend(arrivals.iter().map(known));
    }

    #[inline]
    fn mind<'d>(&'d self, duel: &'d Duel, id: UnitId) -> Mind<'d> {
        let (unit, own) = (duel.unit(id), &self.known[id.index()]);
        let (tactics, weights) = (own.tactics, &own.manner.weights);
        let waited = own.idle_activations as f32 / weights.patience;
        let wariness = 1.0 / (1.0 + waited * waited * waited);
        let fought = own.attacks as f32 / weights.long_fight;
        let restraint = wariness / (1.0 + fought * fought * fought * fought);
        Mind {
            duel,
            plan: self.plan,
            grounds: &self.plan.grounds[duel.field.number],
            known: &self.known,
            id,
            unit,
            own,
            tactics,
            weights,
            wariness,
            restraint,
        }
    }

    /// Where the unit moves, and what it means to do there.
    pub(crate) fn decide(&mut self, duel: &Duel, id: UnitId, orders: &Orders) -> Decision {
        self.observe(duel, id);
        self.known[id.index()].note_attacks(duel.unit(id));
        let mind = self.mind(duel, id);
        let Some(target) = mind.choose_target(orders) else {
            return Decision { step: mind.go_to_post(orders), action: Action::Fire };
        };
        match mind.tactics.doctrine.movement {
            MoveDoctrine::Auto => mind.best_move(&target, orders),
            MoveDoctrine::Hold => mind.hold(&target),
            MoveDoctrine::Close => mind.close_in(&target),
        }
    }

    /// What the unit fires from where it stands, on its own or `after` a blow.
    #[inline]
    pub(crate) fn choose_salvo(
        &mut self,
        duel: &Duel,
        id: UnitId,
        target: UnitId,
        after: Option<Attack>,
        salvo: &mut Salvo,
    ) {
        self.known[id.index()].update(self.plan, duel, duel.unit(id));
        let mind = self.mind(duel, id);
        mind.choose_salvo(&mind.target(target), after, salvo);
    }

    /// For a unit that has nothing to fire at the target that it moved for.
    pub(crate) fn choose_other_target(
        &self,
        duel: &Duel,
        id: UnitId,
        orders: &Orders,
    ) -> Option<UnitId> {
        self.mind(duel, id).choose_other_target(orders)
    }

    /// The switches that the unit throws before it moves, each with the state that it wants.
    pub(crate) fn choose_switches(&mut self, duel: &Duel, id: UnitId) -> Vec<(usize, bool)> {
        self.observe(duel, id);
        self.mind(duel, id).choose_switches()
    }

    /// What one of its anti-missile systems is to fire until the unit next acts.
    pub(crate) fn choose_anti_missile(
        &self,
        duel: &Duel,
        id: UnitId,
        gun: GunId,
    ) -> Option<OptionId> {
        self.mind(duel, id).choose_anti_missile(gun).map(|best| best.0)
    }

    /// Whether a ping is better than this salvo at its target.
    #[inline]
    pub(crate) fn pings(&self, duel: &Duel, id: UnitId, target: UnitId, salvo: &Salvo) -> bool {
        duel.ready_probe(id).is_some_and(|(_, probe)| {
            let mind = self.mind(duel, id);
            mind.prefers_ping(&probe, &mind.target(target), salvo)
        })
    }

    /// A unit with nothing to fire loses nothing by bracing, but it cannot after a run.
    pub(crate) fn braces_when_idle(&self, duel: &Duel, id: UnitId) -> bool {
        let unit = duel.unit(id);
        unit.is_mech() && unit.gait != Gait::Run && !self.known[id.index()].tactics.holds()
    }
}

impl<'d> Mind<'d> {
    #[inline]
    fn allies(&self) -> UnitSet {
        self.duel.teams[self.unit.team].units - UnitSet::of(self.id)
    }

    /// The melee attacks that it can make, if they are within reach.
    #[inline]
    fn blows(&self) -> &'d [BlowEstimate] {
        self.own.blows(self.plan, self.duel, self.unit)
    }

    /// Of its armour and structure, roughly.
    #[inline]
    fn points_left(&self, id: UnitId) -> f32 {
        (self.known[id.index()].tactics.points - self.duel.unit(id).damage_taken).max(1.0)
    }

    /// The most heat that it keeps after sinking.
    #[inline]
    fn heat_limit(&self) -> i32 {
        self.own.manner.heat_limits[self.own.summary.ammo_risk as usize].0
    }

    #[inline]
    fn heat_price(&self) -> &HeatPrice {
        &self.own.heat_prices[usize::from(self.own.summary.ammo_risk != AmmoRisk::None)]
    }

    /// What multiplies the cost of heat. A unit with little left has little to lose.
    #[inline]
    fn heat_weight(&self) -> f32 {
        let lost = self.unit.damage_taken / self.tactics.points;
        self.weights.heat_caution * self.wariness / (1.0 + self.weights.desperation * 2.0 * lost)
    }

    /// Of keeping this much after sinking.
    #[inline]
    fn cost_of_heat(&self, kept: f32) -> f32 {
        self.heat_price().costs[usize::from((kept * self.plan.heat_scale) as u8)]
    }

    /// By gait: the share of a move planned to there that the ground lets it make.
    #[inline]
    fn paces(&self, toward: Point) -> [f32; 4] {
        let (field, unit) = (&self.duel.field, self.unit);
        let halfway = field.ground_at((unit.position + toward) * 0.5);
        [1.0, field.pace(unit, Gait::Walk, halfway), field.pace(unit, Gait::Run, halfway), 1.0]
    }

    /// By gait: how far it can go over open ground.
    #[inline]
    fn reach(&self) -> [f32; 4] {
        self.unit.reach(self.duel.rules)
    }

    /// A move that ends facing its target.
    #[inline]
    fn step(&self, gait: Gait, to: Point, length: f32, target: &Target) -> Move {
        let at = target.unit.position;
        let facing = to.toward(at, to.distance(at), self.unit.facing);
        Move { gait, to, length, facing, target: Some(target.id), onto_target: false }
    }
}

#[cfg(test)]
impl crate::story::Story {
    /// Calls `read` with the first unit's mind, and the second unit as its target.
    fn in_mind<T>(&mut self, read: impl FnOnce(&Mind, &Target) -> T) -> T {
        let (crate::DuelRunner { ai, duel, .. }, id) = (&mut **self, crate::story::A);
        ai.observe(duel, id);
        let mind = ai.mind(duel, id);
        read(&mind, &mind.target(crate::story::B))
    }
}
