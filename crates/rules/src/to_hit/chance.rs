//! From a total of modifiers to the shown chance, and the game's bent dice.

use crate::{Chance, Settings, rounding};

/// The chance before modifiers of a shot.
pub fn ranged_base(settings: &Settings, gunnery: i32) -> f64 {
    let bonus = settings.attack_mod.shot_bonus * f64::from(settings.custom_ammo.enabled);
    settings.to_hit.base_floor + f64::from(gunnery) / settings.to_hit.gunnery_divisor + bonus
}

/// The chance before modifiers of a blow.
pub fn melee_base(settings: &Settings, piloting: i32) -> f64 {
    let bonus = settings.attack_mod.blow_bonus * f64::from(settings.custom_ammo.enabled);
    settings.game_piloting.base_floor + f64::from(piloting) / settings.game_piloting.divisor + bonus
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

/// The chance that the game shows.
pub fn shown_chance(settings: &Settings, base: f64, modifier: i32) -> Chance {
    // In billionths, so that 0.775 - 0.05 is the same number however it was summed.
    const PARTS: f64 = 1e9;
    let modded = &settings.attack_mod;
    let (step, least, most) = match settings.custom_ammo.enabled {
        true => (modded.chance_step, modded.least_chance, modded.most_chance),
        false => (f64::from(settings.game.hit_chance_step) / 100.0, 0.05, 0.95),
    };
    let exact = base - penalty(settings, modifier);
    let stepped = if step * PARTS >= 1.0 { rounding::nearest(exact / step) * step } else { exact };
    Chance(rounding::nearest(stepped.min(most).max(least) * PARTS) / PARTS)
}

/// How the game bends attack rolls, so that good chances are better and poor ones worse than shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RollCorrection {
    /// The share of a roll that comes from the curve.
    bent: f64,
}

impl RollCorrection {
    pub fn new(settings: &Settings) -> Self {
        let strength =
            if settings.custom_ammo.enabled { settings.attack_mod.roll_correction } else { 1.0 };
        Self { bent: strength * f64::from(settings.game.roll_correction) / 2.0 }
    }

    pub fn is_on(self) -> bool {
        self.bent > 0.0
    }

    /// What a uniform roll becomes. It hits if that is under the shown chance.
    #[inline]
    pub fn roll(self, roll: f64) -> f64 {
        let bend = 1.6 * roll - 0.8;
        roll + self.bent * (bend * bend * bend + 0.5 - roll)
    }

    /// How often a shown chance hits, without the streak breaker's help.
    pub fn real_chance(self, shown: Chance) -> Chance {
        if !self.is_on() {
            return shown;
        }
        let (mut hits, mut misses) = (0.0, 1.0);
        for _ in 0..40 {
            let roll = (hits + misses) / 2.0;
            *(if self.roll(roll) <= shown.0 { &mut hits } else { &mut misses }) = roll;
        }
        Chance(hits)
    }
}

/// What a miss at this chance takes off its team's rolls, until one hits.
pub fn streak_gain(settings: &Settings, shown: Chance) -> f64 {
    let (threshold, divider) = match settings.custom_ammo.enabled {
        true => (settings.attack_mod.streak_threshold, settings.attack_mod.streak_divider),
        false => (0.5, 5.0),
    };
    match divider {
        _ if !settings.game.streak_breaker || shown.0 <= threshold => 0.0,
        ..=0.0 => 0.0 - divider,
        _ => (shown.0 - threshold) / divider,
    }
}
