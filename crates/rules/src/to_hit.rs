//! The chance to hit: modifiers, the shown chance, and the game's bent dice.

use crate::movement::Gait;
use crate::{Chance, Metres, Ranges, Settings, Unit, UnitKind, rounding};

macro_rules! modifiers {
    ($($field:ident = $name:literal,)+) => {
        /// Everything that makes one attack harder (positive) or easier.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct Modifiers {
            $(pub $field: i32,)+
        }

        impl Modifiers {
            #[inline]
            pub fn total(&self) -> i32 {
                0 $(+ self.$field)+
            }

            /// Those that are not 0, in a player's words.
            pub fn named(&self) -> impl Iterator<Item = (&'static str, i32)> + use<> {
                [$(($name, self.$field)),+].into_iter().filter(|row| row.1 != 0)
            }
        }
    };
}

modifiers! {
    attack = "attack",
    range = "range",
    weapon = "weapon",
    weapon_damaged = "damaged weapon",
    refire = "refire",
    actuators = "actuators",
    gear = "gear",
    movement = "own move",
    stood_up = "stood up",
    heat = "heat",
    impaired = "sensors impaired",
    piloting = "piloting difference",
    size = "size",
    evasion = "evasion",
    target = "target",
    target_down = "target down",
}

const LEAST_PERCENT: i32 = 5;
pub const MOST_PERCENT: i32 = 95;

/// The chance before modifiers of a shot.
pub fn ranged_base(settings: &Settings, gunnery: i32) -> f64 {
    settings.to_hit.base_floor + f64::from(gunnery) / settings.to_hit.gunnery_divisor
}

/// The chance before modifiers of a blow.
pub fn melee_base(settings: &Settings, piloting: i32) -> f64 {
    settings.game_piloting.base_floor + f64::from(piloting) / settings.game_piloting.divisor
}

/// The chance that a total of modifiers takes away.
fn penalty(settings: &Settings, modifier: i32) -> f64 {
    let to_hit = &settings.to_hit;
    if modifier < 0 {
        let allowed = settings.resolution.allow_negative_modifier;
        return if allowed { f64::from(modifier) * to_hit.step_values[0] } else { 0.0 };
    }
    let mut left = modifier;
    let mut lost = 0.0;
    for (&threshold, value) in to_hit.step_thresholds.iter().zip(&to_hit.step_values).rev() {
        lost += f64::from((left - threshold).max(0)) * value;
        left = left.min(threshold);
    }
    lost
}

/// The chance that the game shows, in percent.
pub fn shown_percent(settings: &Settings, base: f64, modifier: i32) -> i32 {
    let step = f64::from(settings.game.hit_chance_step);
    let percent = rounding::nearest((base - penalty(settings, modifier)) * 100.0 / step) * step;
    (percent as i32).clamp(LEAST_PERCENT, MOST_PERCENT)
}

/// What the game turns a uniform roll into before comparing it with the shown chance.
pub fn corrected_roll(roll: f64) -> f64 {
    let bend = 1.6 * roll - 0.8;
    (roll + bend * bend * bend + 0.5) / 2.0
}

/// How often a corrected roll comes under the shown chance.
pub fn corrected_chance(shown: Chance) -> Chance {
    let (mut hits, mut misses) = (0.0, 1.0);
    for _ in 0..f64::MANTISSA_DIGITS {
        let roll = (hits + misses) / 2.0;
        *(if corrected_roll(roll) <= shown.0 { &mut hits } else { &mut misses }) = roll;
    }
    Chance(hits)
}

/// How often a shown chance hits, without the streak breaker's help.
pub fn real_chance(settings: &Settings, shown_percent: i32) -> Chance {
    let shown = Chance(f64::from(shown_percent) / 100.0);
    if settings.game.roll_correction { corrected_chance(shown) } else { shown }
}

/// The streak breaker counts in fifths of a percent.
pub const STREAK_STEPS_PER_PERCENT: i32 = 5;

/// What a miss adds to its team's streak, in those steps.
#[inline]
pub fn streak_gain(settings: &Settings, shown_percent: i32) -> i32 {
    if settings.game.streak_breaker { (shown_percent - 50).max(0) } else { 0 }
}

/// The modifiers inside minimum, short, medium, long and maximum range.
pub fn range_modifiers(settings: &Settings) -> [i32; 5] {
    let to_hit = &settings.to_hit;
    [
        to_hit.minimum_range,
        to_hit.short_range,
        to_hit.medium_range,
        to_hit.long_range,
        to_hit.maximum_range,
    ]
}

/// Where each band of [`range_modifiers`] ends, never before the one before it.
#[inline]
pub fn band_ends(ranges: Ranges) -> [Metres; 5] {
    let mut reached = 0.0;
    [ranges.min, ranges.short, ranges.medium, ranges.long, ranges.max].map(|Metres(end)| {
        reached = end.max(reached);
        Metres(reached.min(ranges.max.0))
    })
}

/// The modifier for the attacker's own move.
pub fn movement_modifier(settings: &Settings, unit: &Unit, gait: Gait) -> i32 {
    let to_hit = &settings.to_hit;
    let any_move = match unit.kind {
        UnitKind::Mech => {
            [to_hit.light_moved, to_hit.medium_moved, to_hit.heavy_moved, to_hit.assault_moved]
                [unit.class as usize]
        }
        _ => to_hit.vehicle_moved,
    };
    match gait {
        Gait::Stay => 0,
        Gait::Walk => any_move,
        Gait::Run => any_move + to_hit.ran,
        Gait::Jump => any_move + settings.cbtbe.to_hit_self_jumped,
    }
}

/// The modifier for the target's kind and class.
pub fn class_modifier(settings: &Settings, target: &Unit) -> i32 {
    let to_hit = &settings.to_hit;
    let by_class = match target.kind {
        UnitKind::Mech => [to_hit.light, to_hit.medium, to_hit.heavy, to_hit.assault],
        UnitKind::Vehicle => [
            to_hit.light_vehicle,
            to_hit.medium_vehicle,
            to_hit.heavy_vehicle,
            to_hit.assault_vehicle,
        ],
        UnitKind::Turret => {
            [to_hit.light_turret, to_hit.medium_turret, to_hit.heavy_turret, to_hit.assault_turret]
        }
        UnitKind::Building => [0; 4],
    };
    by_class[target.class as usize]
}

/// The modifier of a shot at a mech that is prone, shut down or both.
#[inline]
pub fn ranged_down_modifier(settings: &Settings, prone: bool, shut_down: bool) -> i32 {
    i32::from(prone) * settings.to_hit.prone + i32::from(shut_down) * settings.to_hit.shut_down
}
