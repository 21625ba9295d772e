//! How far a unit moves, and what moving costs in heat.

use crate::{Heat, Metres, Settings, Stat, Stats, Unit, heat, limits, named_enum, rounding};

named_enum! {
    pub enum Gait {
        Stay = "stay",
        Walk = "walk",
        Run = "run",
        Jump = "jump",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Speeds {
    pub walk: Metres,
    pub run: Metres,
}

fn distance(metres: f64) -> f64 {
    metres.clamp(0.0, limits::METRES)
}

/// What heat takes from a walk, before the minimum move and rounding.
pub fn heat_penalty(settings: &Settings, heat: Heat) -> Metres {
    // The sum turns -0 into 0.
    Metres(f64::from(settings.heat.movement.at(heat)) * settings.movement.heat_move_penalty + 0.0)
}

/// The speeds of a mech on two legs.
#[inline]
pub fn mech(settings: &Settings, stats: &Stats, heat_penalty: Metres) -> Speeds {
    let movement = &settings.movement;
    let cool = distance(stats[Stat::WalkSpeed]);
    let walk = if cool == 0.0 {
        0.0
    } else {
        (cool - heat_penalty.0).max(movement.minimum_move.min(cool))
    };
    let multiplier = (movement.run_multiplier + stats[Stat::RunMultiMod]).max(0.0);
    if settings.quirks.move_unrounded {
        return Speeds { walk: Metres(walk), run: Metres(distance(walk * multiplier)) };
    }
    let points = rounding::up(walk / movement.metres_per_hex);
    Speeds {
        walk: Metres(points * movement.metres_per_hex),
        run: Metres(distance(rounding::up(points * multiplier) * movement.metres_per_hex)),
    }
}

pub(crate) fn vehicle(stats: &Stats) -> Speeds {
    Speeds {
        walk: Metres(distance(stats[Stat::WalkSpeed])),
        run: Metres(distance(stats[Stat::RunSpeed])),
    }
}

/// The walk of a mech on one leg, which cannot run.
pub fn one_legged(settings: &Settings) -> Metres {
    let movement = &settings.movement;
    Metres(if settings.quirks.legged_minimum_move {
        movement.minimum_move
    } else {
        movement.metres_per_hex
    })
}

/// The share of its walk that a mech keeps after standing up.
#[inline]
pub fn share_after_standing(settings: &Settings, piloting: i32) -> f64 {
    (0.25 + f64::from(piloting) / settings.game_piloting.divisor).clamp(0.0, 1.0)
}

/// The jump with `working` of the unit's `mounted` jets.
#[inline]
pub fn jump(settings: &Settings, unit: &Unit, stats: &Stats, working: u32, mounted: u32) -> Metres {
    let table = &settings.game_movement.jump_table;
    let metres = match unit.jump {
        Some(Metres(whole)) if mounted == 0 => whole,
        Some(Metres(whole)) => whole * f64::from(working) / f64::from(mounted),
        None if working == 0 => 0.0,
        None => table[(working as usize).min(table.len() - 1)],
    };
    Metres(distance(metres * stats.factor(Stat::JumpDistanceMultiplier)))
}

/// The heat of a mech's move.
#[inline]
pub fn heat(settings: &Settings, stats: &Stats, gait: Gait, moved: Metres) -> Heat {
    let game = &settings.game_heat;
    let with_stats = |base: f64, added: Stat, multiplier: Stat| {
        if settings.heat.movement_heat_stats {
            (base + stats[added]) * stats[multiplier]
        } else {
            base
        }
    };
    let amount = match gait {
        Gait::Stay => 0.0,
        Gait::Walk => with_stats(game.walk, Stat::WalkHeatMod, Stat::WalkHeatMult),
        Gait::Run => with_stats(game.run, Stat::SprintHeatMod, Stat::SprintHeatMult),
        Gait::Jump => {
            let by_distance = game.jump_per_unit * rounding::up(moved.0 / game.jump_unit);
            (by_distance * stats.factor(Stat::JumpHeat)).max(game.jump_min)
        }
    };
    heat::generated(settings, amount)
}
