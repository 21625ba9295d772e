//! How one unit's doctrine reads the plan.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};
use lancesim_rules::check::{self, Skill};
use lancesim_rules::heat::{self, AmmoRisk, Hazard};
use lancesim_rules::movement::Gait;
use lancesim_rules::{
    Doctrine, FireDoctrine, Heat, Member, MoveDoctrine, Named, Stat, UnitKind, evasion, movement,
    outfit,
};

use super::lanes::Lanes;
use super::plan::{USUAL_GUNNERY, USUAL_PIPS};
use super::{Outlook, Plan};
use crate::compiled::UnitOdds;

// What the AI thinks each mishap costs, in points of damage.
const COST_OF_INJURY: f32 = 40.0;
const COST_OF_SYSTEM_FAILURE: f32 = 40.0;
const COST_OF_EXPLOSION: f32 = 250.0;
/// Besides the attack that it loses.
const COST_OF_SHUTDOWN: f32 = 40.0;
/// The share of its firepower that an attack lands.
const USUAL_ACCURACY: f32 = 0.6;
/// The share of its firepower that a point of aim penalty costs, over the rounds that it lasts.
const COST_OF_AIM: f32 = 0.1;
/// For each metre that heat takes from its walk.
const COST_OF_SLOWING: f32 = 0.3;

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
    pub(super) from_flank: f32,
    pub(super) from_rear: f32,
    pub(super) may_brace: bool,
    /// By a total of modifiers, from [`Self::LOWEST_MODIFIER`]: the chance to hit
    /// inside minimum range, at medium range and at long range, after each gait.
    chances: Box<[[[f32; 4]; 3]; Self::MODIFIERS]>,
    /// By the same: the chance at medium range after walking, and that of a blow.
    usual_chances: [f32; Self::MODIFIERS],
    blow_chances: [f32; Self::MODIFIERS],
    /// What an enemy's size and defences are added to, for its threat.
    pub(super) usual_modifier: i32,
    guts_bonus: f64,
    /// By heat after sinking, in the plan's scale: what that costs, without ammunition and with it.
    pub(super) heat_costs: Box<[[f32; 256]; 2]>,
}

impl Temper {
    const LOWEST_MODIFIER: i32 = -24;
    const MODIFIERS: usize = 64;

    pub(crate) fn new(plan: &Plan, member: &Member, in_baseline: Option<&Member>) -> Self {
        let (tables, doctrine) = (&plan.odds, &member.doctrine);
        let settings = &tables.settings;
        let stats = |member: &Member| outfit::stats(settings, &member.unit, &member.pilot);
        let limited = in_baseline.unwrap_or(member);
        let guts = Skill::guts(settings, &limited.pilot, &stats(limited));
        let (limits, bonus) = (&limited.doctrine, check::guts_bonus(settings, guts));
        let heat_limit = |ammo| match doctrine.fire {
            FireDoctrine::All => Heat(i32::MAX / 2),
            _ => limits
                .heat_limit
                .unwrap_or_else(|| heat::ai_limit(settings, bonus, limits.acceptable_heat, ammo)),
        };
        let odds = UnitOdds::new(settings, &member.unit);
        let piloting = stats(member).whole(Stat::Piloting);
        let shown_chances = &tables.ranged[USUAL_GUNNERY];
        let modifier = |row: usize| row as i32 + Self::LOWEST_MODIFIER;
        let bands = [
            settings.to_hit.minimum_range,
            settings.to_hit.medium_range,
            settings.to_hit.long_range,
        ];
        let by_gait = |modifier: i32| {
            odds.moving.map(|moving| tables.real_chance(shown_chances.at(modifier + moving)))
        };
        let mut chances: Box<[[[f32; 4]; 3]; Self::MODIFIERS]> =
            Box::new(std::array::from_fn(|row| bands.map(|band| by_gait(modifier(row) + band))));
        // The last row stands for a shot that cannot be made.
        chances[Self::MODIFIERS - 1] = [[0.0; 4]; 3];
        let attacks = doctrine.melee.iter().filter(|_| doctrine.fire != FireDoctrine::None);
        Self {
            doctrine: doctrine.clone(),
            odds,
            heat_limits: std::array::from_fn(|ammo| heat_limit(AmmoRisk::ALL[ammo])),
            melee: attacks.fold(0, |bits, &attack| bits | 1 << attack as u8),
            caution: doctrine.caution as f32,
            pull: doctrine.pull as f32,
            from_flank: 1.0 + doctrine.flank_bonus as f32,
            from_rear: 1.0 + doctrine.rear_bonus as f32,
            may_brace: member.unit.kind == UnitKind::Mech && doctrine.fire != FireDoctrine::All,
            usual_chances: chances.map(|[_, medium, _]| medium[Gait::Walk as usize]),
            chances,
            blow_chances: std::array::from_fn(|row| {
                tables.real_chance(tables.blow_chance(piloting, UnitKind::Mech, modifier(row)))
            }),
            usual_modifier: evasion::modifier(&tables.settings, USUAL_PIPS),
            guts_bonus: bonus,
            heat_costs: Box::new([[0.0; 256]; 2]),
        }
    }

    /// Heat costs a well-armed unit more, so this waits for its outlook.
    pub(crate) fn price_heat(&mut self, plan: &Plan, undamaged: &Outlook) {
        let firepower = undamaged.sustained_damage();
        let cost = |heat, explosion: f32| {
            let kept = Heat(heat).min(plan.odds.heat_ceiling);
            let (row, hazards) = (plan.odds.heat(kept), plan.odds.hazards(kept));
            let chance = |hazard| hazards.check(hazard, self.guts_bonus).failure().0 as f32;
            let cost = chance(Hazard::Shutdown) * (COST_OF_SHUTDOWN + firepower * USUAL_ACCURACY)
                + chance(Hazard::Explosion) * explosion
                + chance(Hazard::PilotInjury) * COST_OF_INJURY
                + chance(Hazard::SystemFailure) * COST_OF_SYSTEM_FAILURE
                + row.aim_penalty as f32 * COST_OF_AIM * firepower
                + movement::heat_penalty(&plan.odds.settings, Heat(heat)).0 as f32
                    * COST_OF_SLOWING;
            cost * self.doctrine.heat_caution as f32
        };
        let heat = |row: usize| (row as f32 / plan.heat_scale).ceil() as i32;
        *self.heat_costs = [0.0, COST_OF_EXPLOSION]
            .map(|explosion| std::array::from_fn(|row| cost(heat(row), explosion)));
    }

    #[inline]
    pub(super) fn holds(&self) -> bool {
        self.doctrine.movement == MoveDoctrine::Hold
    }

    #[inline(always)]
    fn row(modifier: i32) -> usize {
        (modifier - Self::LOWEST_MODIFIER).clamp(0, Self::MODIFIERS as i32 - 1) as usize
    }

    #[inline(always)]
    pub(super) fn chances(&self, modifier: i32) -> &[[f32; 4]; 3] {
        &self.chances[Self::row(modifier)]
    }

    /// The chance to hit at medium range after walking.
    #[inline(always)]
    pub(super) fn chance(&self, modifier: i32) -> f32 {
        self.usual_chances[Self::row(modifier)]
    }

    /// The chance of each of the five attacks, from its modifier.
    #[inline(always)]
    pub(super) fn blow_chances<L: Lanes>(&self, lanes: L, modifiers: i32x8<L>) -> f32x8<L> {
        let rows =
            (modifiers - Self::LOWEST_MODIFIER).max(0).min(Self::MODIFIERS as i32 - 1).to_array();
        let at = |lane: usize| self.blow_chances[rows[lane] as usize % Self::MODIFIERS];
        lanes.floats([at(0), at(1), at(2), at(3), at(4), 0.0, 0.0, 0.0])
    }
}
