//! The AI: whom a unit attacks, where it moves and what it fires.
//!
//! It knows what is legal from the duel's rules, but takes its odds from a [`Plan`], which can be
//! another matchup's. Its estimates are only estimates; nothing here decides what a roll does.

mod candidates;
mod fire;
mod lanes;
mod melee;
mod moves;
mod outlook;
mod plan;
mod simple;
mod target;
mod temper;

use lancesim_rules::melee::Attack;
use lancesim_rules::movement::Gait;
use lancesim_rules::{MoveDoctrine, to_hit};

pub(crate) use plan::Plan;

use self::lanes::with_lanes;
use self::melee::{Fists, MeleeGuesses};
use self::outlook::Outlook;
use self::temper::Temper;
use crate::compiled::{Profile, Tables};
use crate::duel::{Circle, Duel, Move, Team, Unit};
use crate::set::UnitSet;
use crate::{Point, UnitId};

/// What a unit does after its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Fire,
    Brace,
    Strike(Attack),
}

#[derive(Clone, Copy, Debug)]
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

/// What the AI made of a unit when it last acted.
struct View<'a> {
    temper: &'a Temper,
    outlook: Outlook,
    fists: Fists,
    guesses: MeleeGuesses,
}

/// One worker's AI, for both sides.
pub(crate) struct Ai<'a> {
    plan: &'a Plan,
    views: Vec<View<'a>>,
}

/// A walk and a run in metres, with how exposed each leaves a unit.
struct Stride {
    walk: f32,
    run: f32,
    walk_exposure: f32,
    run_exposure: f32,
}

/// What one unit knows as it decides.
struct Mind<'d> {
    rules: &'d Tables,
    plan: &'d Plan,
    units: &'d [Unit<'d>],
    views: &'d [View<'d>],
    corner: Point,
    unit: &'d Unit<'d>,
    view: &'d View<'d>,
    team: &'d Team,
    profile: &'d Profile<'d>,
    temper: &'d Temper,
    stride: Stride,
    orders: &'d Orders,
}

impl<'a> Ai<'a> {
    pub(crate) fn new(plan: &'a Plan) -> Self {
        Self { plan, views: Vec::new() }
    }

    pub(crate) fn begin_duel(&mut self) {
        self.views.clear();
    }

    /// Takes in what has become of a unit.
    pub(crate) fn observe(&mut self, duel: &Duel, id: UnitId) {
        let plan = self.plan;
        let view = |unit: &Unit, profile: &Profile, parts| {
            let temper = &plan.tempers[unit.lance][unit.member];
            let sinking = duel.field.sinking(duel.settings, profile.dissipation);
            View {
                temper,
                outlook: Outlook::new(
                    plan,
                    duel.rules,
                    temper,
                    unit.unit_type,
                    (profile, parts),
                    sinking,
                ),
                fists: Fists::new(plan, duel.settings, unit),
                guesses: MeleeGuesses::new(plan, duel.settings, temper, unit),
            }
        };
        for unit in &duel.units[self.views.len()..] {
            self.views.push(view(unit, &unit.unit_type.profile, &unit.unit_type.parts.undamaged));
        }
        let unit = duel.unit(id);
        self.views[id.index()] = view(unit, &unit.profile, &unit.parts);
    }

    pub(crate) fn decide(&mut self, duel: &Duel, id: UnitId, orders: &Orders) -> Decision {
        self.observe(duel, id);
        let (unit, view, plan) = (duel.unit(id), &self.views[id.index()], self.plan);
        let [_, walk, run, _] = unit.reach(duel.rules);
        let exposure = |moved| plan.exposure(unit.pips_for(duel.rules, Gait::Walk, moved));
        let mind = Mind {
            rules: duel.rules,
            plan,
            units: &duel.units,
            views: &self.views,
            corner: duel.field.corner,
            unit,
            view,
            team: &duel.teams[unit.team],
            profile: &unit.profile,
            temper: view.temper,
            stride: Stride {
                walk,
                run,
                walk_exposure: exposure(walk),
                run_exposure: exposure(run),
            },
            orders,
        };
        with_lanes!(plan.level, lanes => match mind.choose_target(lanes) {
            Some(target) if mind.temper.doctrine.movement == MoveDoctrine::Auto => mind.best_move(lanes, target),
            _ => mind.decide_simply(lanes),
        })
    }

    /// A unit with nothing to fire loses nothing by bracing, but it cannot after a run.
    pub(crate) fn braces_when_idle(&self, duel: &Duel, id: UnitId) -> bool {
        let unit = duel.unit(id);
        unit.is_mech() && unit.gait != Gait::Run && !self.views[id.index()].temper.holds()
    }
}

impl Mind<'_> {
    /// How far it can go by each gait.
    #[inline(always)]
    fn reach(&self) -> [f32; 4] {
        self.unit.reach(self.rules)
    }

    /// A move that ends this far from its target, facing it.
    fn step(&self, gait: Gait, to: Point, length: f32, target: UnitId, range: f32) -> Move {
        let facing = to.toward(self.units[target.index()].position, range, self.unit.facing);
        Move { gait, to, length, facing, target: Some(target), onto_target: false }
    }

    /// The modifier of a shot at a unit, but for its evasion and its being down.
    fn against_shots(&self, unit: &Unit) -> i32 {
        let odds = &self.plan.tempers[unit.lance][unit.member].odds;
        let (attacker, weapon, shot) = Default::default();
        to_hit::of_shot(&self.plan.odds.settings, &attacker, &unit.as_defender(odds), &weapon, shot)
            .target
    }
}

fn bits(set: u64) -> impl Iterator<Item = usize> {
    crate::set::GunSet(set).map(|bit| bit.index())
}
