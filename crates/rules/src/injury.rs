//! Injuries: resisting them under IRTweaks, and wounds and bleeding under TisButAScratch.

use crate::check::Skill;
use crate::{Chance, Effect, Heat, Settings, Stat, Stats, heat, named_enum, outfit, rounding};

/// What hurts a pilot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Harm {
    HeadHit { damage: f32, armor_held: bool },
    SideTorso,
    Explosion { was_full: bool },
    Fall,
    Heat(Heat),
}

/// That a pilot shrugs it off.
pub fn resistance(settings: &Settings, guts: Skill, harm: Harm) -> Chance {
    let of = &settings.tweaks;
    let penalty = match harm {
        _ if !(of.enabled && of.pain_tolerance) => return Chance::NEVER,
        Harm::HeadHit { damage, armor_held: true } => {
            rounding::down(f64::from(damage) * of.armored_head_share) * of.head_penalty
        }
        Harm::HeadHit { damage, .. } => f64::from(damage) * of.head_penalty,
        Harm::SideTorso => of.side_torso_penalty,
        Harm::Explosion { was_full } => f64::from(was_full) * of.explosion_penalty,
        Harm::Fall => of.fall_penalty,
        Harm::Heat(Heat(heat)) => {
            let (Heat(low), Heat(high)) = (heat::overheat_level(settings), heat::ceiling(settings));
            rounding::down(
                100.0 * f64::from(heat - low) / f64::from((high - low).max(1)) * of.heat_penalty,
            )
        }
    };
    Chance(((f64::from(guts.modifier) * of.resist_per_guts - penalty) / 100.0).clamp(0.0, 1.0))
}

named_enum! {
    pub enum BodyPart {
        Head = "Head",
        LeftArm = "ArmL",
        RightArm = "ArmR",
        Torso = "Torso",
        LeftLeg = "LegL",
        RightLeg = "LegR",
    }
}

/// One entry of TisButAScratch's list.
#[derive(Clone, Debug, PartialEq)]
pub struct Wound {
    pub name: String,
    pub part: BodyPart,
    pub severity: i32,
    pub is_burn: bool,
    pub bleeds: bool,
    pub effects: Vec<Effect>,
}

impl Wound {
    /// Heat only burns, and a fall never does.
    pub fn can_come_from(&self, harm: Harm, stats: &Stats) -> bool {
        let fits = match harm {
            Harm::Heat(_) => self.is_burn,
            Harm::Fall => !self.is_burn,
            _ => true,
        };
        fits && !(self.bleeds && stats.is_on(Stat::NeverBleeds))
    }
}

/// Whether wounds of these severities, by [`BodyPart`], put a pilot out of the fight.
pub fn is_out(settings: &Settings, severities: &[i32]) -> bool {
    let of = &settings.injuries;
    let reaches = |severity: i32, limit: i32| limit > 0 && severity >= limit;
    reaches(severities.iter().sum(), of.severity_limit)
        || of.part_limit_counts && severities.iter().any(|&own| reaches(own, of.part_limit))
}

/// What a pilot starts with.
pub fn blood(settings: &Settings, stats: &Stats) -> f64 {
    let of = &settings.injuries;
    let points =
        if of.blood_by_guts { stats[Stat::Guts] } else { outfit::health(settings, stats).into() };
    (points * of.blood_per_point + of.extra_blood).max(of.least_blood)
}

/// The blood lost in each activation, before life support, after one more wound that bleeds.
pub fn bleeding_after(settings: &Settings, rate: f64, wound: &Wound) -> f64 {
    match settings.injuries.further_bleeding {
        _ if rate == 0.0 => wound.severity.into(),
        further if further < 0.0 => rate - further,
        further if further < 1.0 => rate * (1.0 + further),
        _ => rate,
    }
}

/// How many of the steps of blood loss a pilot with this share left has reached.
pub fn steps_of_blood_loss(settings: &Settings, share_left: f64) -> usize {
    let steps = settings.lists.on_losing_blood.len()
        * usize::from(settings.injuries.blood_loss_has_effects);
    (rounding::down((1.0 - share_left) * (steps + 1) as f64) as usize).min(steps)
}
