//! What the AI believes about the rules, and how each unit's doctrine reads them.

use lancesim_rules::check::{self, Skill};
use lancesim_rules::heat::{self, AmmoRisk, Hazard};
use lancesim_rules::{
    Doctrine, Field, FireDoctrine, Heat, Member, MoveDoctrine, Named, Stat, evasion, limits, outfit,
};
use wide::f32x4;

use super::Outlook;
use crate::arena::{Tables, UnitOdds};

/// The modifier of an ordinary shot, before evasion: the attacker has walked.
const USUAL_MODIFIER: i32 = 1;
/// Pips that an ordinary target has. Threats are measured against it.
const USUAL_PIPS: i32 = 2;
const USUAL_GUNNERY: usize = 5;

// What the AI thinks each mishap costs, in points of damage.
const COST_OF_INJURY: f32 = 40.0;
const COST_OF_SYSTEM_FAILURE: f32 = 40.0;
const COST_OF_EXPLOSION: f32 = 250.0;
/// Besides the attack that it loses.
const COST_OF_SHUTDOWN: f32 = 40.0;
/// The share of its firepower that an attack lands.
const USUAL_ACCURACY: f32 = 0.6;
/// The share of its firepower that a point of aim penalty costs.
const COST_OF_AIM: f32 = 0.05;

pub(crate) struct Plan {
    pub(crate) odds: Tables,
    /// By a unit's pips: how often it is hit, next to an ordinary target.
    exposure: [f32; evasion::MOST_PIPS as usize + 1],
    /// The share of damage that a unit expects to take after a move, given the chance of cover.
    pub(super) share_after_move: f32,
}

impl Plan {
    pub(crate) fn new(odds: Tables, field: &Field) -> Self {
        let hit = |pips| {
            odds.real_chance(odds.ranged[USUAL_GUNNERY].at(USUAL_MODIFIER + odds.evasion(pips)))
        };
        let ([open, covered, ..], cover) = (odds.guard_shares, field.cover.0 as f32);
        Self {
            exposure: std::array::from_fn(|pips| hit(pips as i32) / hit(USUAL_PIPS)),
            share_after_move: open + (covered - open) * cover,
            odds,
        }
    }

    #[inline]
    pub(super) fn exposure(&self, pips: i32) -> f32 {
        self.exposure[pips as usize % self.exposure.len()]
    }
}

/// One unit's doctrine, worked out against the plan.
pub(crate) struct Temper {
    pub(crate) doctrine: Doctrine,
    pub(crate) odds: UnitOdds,
    /// By [`AmmoRisk`].
    pub(crate) heat_limits: [Heat; AmmoRisk::ALL.len()],
    /// The attacks that its doctrine allows, as bits.
    pub(super) melee: u8,
    /// The doctrine's weights, as the scoring wants them.
    pub(super) caution: f32,
    pub(super) pull: f32,
    pub(super) flank_bonus: f32,
    pub(super) rear_bonus: f32,
    /// By a total of modifiers, from [`Self::LOWEST_MODIFIER`]: the chance to hit after each gait.
    chances: Box<[f32x4; 64]>,
    /// What an enemy's size and defences are added to, for its threat.
    pub(super) usual_modifier: i32,
    guts_bonus: f64,
    /// By heat after sinking: what that costs, without ammunition and with it.
    pub(super) heat_costs: [Vec<f32>; 2],
}

impl Temper {
    const LOWEST_MODIFIER: i32 = -16;

    pub(crate) fn new(
        plan: &Plan,
        member: &Member,
        in_baseline: Option<&Member>,
        size_class: usize,
    ) -> Self {
        let (tables, doctrine) = (&plan.odds, &member.doctrine);
        let settings = &tables.settings;
        let guts_bonus = |member: &Member| {
            let stats = outfit::stats(settings, &member.unit, &member.pilot);
            check::guts_bonus(settings, Skill::guts(settings, &member.pilot, &stats))
        };
        let limited = in_baseline.unwrap_or(member);
        let (limits, bonus) = (&limited.doctrine, guts_bonus(limited));
        let heat_limit = |ammo| match doctrine.fire {
            FireDoctrine::All => Heat(i32::MAX / 2),
            _ => limits
                .heat_limit
                .unwrap_or_else(|| heat::ai_limit(settings, bonus, limits.acceptable_heat, ammo)),
        };
        let odds = UnitOdds::new(settings, &member.unit, size_class);
        let gunnery = outfit::stats(settings, &member.unit, &member.pilot).whole(Stat::Gunnery);
        let percents = &tables.ranged[gunnery.clamp(0, limits::SKILL.into()) as usize];
        let by_gait = |row: usize| {
            let modifier = row as i32 + Self::LOWEST_MODIFIER;
            f32x4::from(
                odds.moving.map(|moving| tables.real_chance(percents.at(modifier + moving))),
            )
        };
        let attacks = doctrine.melee.iter().filter(|_| doctrine.fire != FireDoctrine::None);
        Self {
            doctrine: doctrine.clone(),
            odds,
            heat_limits: std::array::from_fn(|ammo| heat_limit(AmmoRisk::ALL[ammo])),
            melee: attacks.fold(0, |bits, &attack| bits | 1 << attack as u8),
            caution: doctrine.caution as f32,
            pull: doctrine.pull as f32,
            flank_bonus: doctrine.flank_bonus as f32,
            rear_bonus: doctrine.rear_bonus as f32,
            chances: Box::new(std::array::from_fn(by_gait)),
            usual_modifier: tables.evasion(USUAL_PIPS),
            guts_bonus: bonus,
            heat_costs: Default::default(),
        }
    }

    /// Heat costs a well-armed unit more, so this waits for its outlook.
    pub(crate) fn price_heat(&mut self, plan: &Plan, undamaged: &Outlook) {
        let firepower = undamaged.sustained_damage();
        let cost = |heat, explosion: f32| {
            let row = plan.odds.heat(Heat(heat).min(plan.odds.heat_ceiling));
            let chance = |hazard| row.check(hazard, self.guts_bonus).failure().0 as f32;
            let cost = chance(Hazard::Shutdown) * (COST_OF_SHUTDOWN + firepower * USUAL_ACCURACY)
                + chance(Hazard::Explosion) * explosion
                + chance(Hazard::PilotInjury) * COST_OF_INJURY
                + chance(Hazard::SystemFailure) * COST_OF_SYSTEM_FAILURE
                + row.aim_penalty as f32 * COST_OF_AIM * firepower;
            cost * self.doctrine.heat_caution as f32
        };
        let hottest = plan.odds.hottest().0;
        self.heat_costs = [0.0, COST_OF_EXPLOSION]
            .map(|explosion| (0..=hottest).map(|heat| cost(heat, explosion)).collect());
    }

    #[inline]
    pub(super) fn holds(&self) -> bool {
        self.doctrine.movement == MoveDoctrine::Hold
    }

    /// The chance to hit after staying, walking, running and jumping.
    #[inline]
    pub(super) fn chances(&self, modifier: i32) -> &f32x4 {
        &self.chances[(modifier - Self::LOWEST_MODIFIER).clamp(0, 63) as usize]
    }

    /// The chance to hit after walking.
    #[inline]
    pub(super) fn chance(&self, modifier: i32) -> f32 {
        self.chances(modifier).as_array()[1]
    }
}
