//! Skill checks: a roll plus a bonus against a threshold.

use crate::{Chance, Pilot, Settings, Stat, Stats};

/// The threshold that no roll passes.
pub(crate) const CERTAIN: f64 = -1.0;

/// Fails when roll + bonus is below the threshold.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Check {
    pub threshold: f64,
    pub bonus: f64,
}

impl Check {
    #[inline]
    pub fn is_certain(self) -> bool {
        self.threshold == CERTAIN
    }

    #[inline]
    pub fn failure(self) -> Chance {
        if self.is_certain() {
            return Chance::ALWAYS;
        }
        Chance((self.threshold - self.bonus).clamp(0.0, 1.0))
    }
}

/// A pilot's rating in one skill, and what checks count it as.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Skill {
    pub rating: i32,
    /// The skill table's, with what abilities add.
    pub(crate) modifier: i32,
    points: i32,
}

impl Skill {
    pub fn guts(settings: &Settings, pilot: &Pilot, stats: &Stats) -> Self {
        let table = &settings.game.guts_modifiers;
        Self::new(settings, stats.whole(Stat::Guts), table, pilot.guts_ability_bonus)
    }

    pub fn piloting(settings: &Settings, pilot: &Pilot, stats: &Stats) -> Self {
        let table = &settings.game.piloting_modifiers;
        Self::new(settings, stats.whole(Stat::Piloting), table, pilot.piloting_ability_bonus)
    }

    fn new(settings: &Settings, rating: i32, table: &[i32], ability_bonus: i32) -> Self {
        let modifier = table_modifier(table, rating) + ability_bonus;
        Self {
            rating,
            modifier,
            points: if settings.quirks.skill_table { modifier } else { rating },
        }
    }

    /// The skill after an actuator malus, which is 0 or less.
    #[inline]
    pub fn with_malus(self, malus: i32) -> Self {
        Self { rating: (self.rating + malus).max(0), points: (self.points + malus).max(0), ..self }
    }

    #[inline]
    pub(crate) fn points(self) -> f64 {
        f64::from(self.points)
    }
}

pub(crate) fn table_modifier(table: &[i32], rating: i32) -> i32 {
    usize::try_from(rating - 1).ok().and_then(|row| table.get(row)).copied().unwrap_or(0)
}

#[inline]
pub fn guts_bonus(settings: &Settings, guts: Skill) -> f64 {
    guts.points() * settings.cbtbe.bonus_per_guts
}

/// The check for a fall after running, jumping or shutting down.
#[inline]
pub fn piloting(settings: &Settings, piloting: Skill, threshold: f64) -> Check {
    Check { threshold, bonus: piloting.points() * settings.cbtbe.bonus_per_piloting }
}

/// The check that an unsteady mech makes when it is hit.
#[inline]
pub fn stability(settings: &Settings, skill: Skill) -> Check {
    let threshold = settings.piloting.stability_check;
    if settings.quirks.stability_bonus_per_point {
        return piloting(settings, skill, threshold);
    }
    Check { threshold, bonus: skill.points() / settings.game_piloting.divisor }
}
