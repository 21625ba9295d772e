//! What changes the damage of a hit: range, luck, overheating and what it meets.

use crate::{Curve, Heat, Metres, Ranges, Settings, Special};

/// Draws after which a varying damage is taken to be the usual one.
const MOST_DRAWS: usize = 9;

/// What its range multiplies a hit by.
pub fn falloff(special: &Special, ranges: Ranges, range: Metres) -> f64 {
    let (far, is_reversed) = (special.falloff, special.falloff_reversed == Some(true));
    if far <= 0.0 {
        return 1.0;
    }
    let [start, end] =
        if is_reversed { [ranges.min, ranges.medium] } else { [ranges.medium, ranges.max] };
    let [start, end] =
        [special.falloff_start.unwrap_or(start).0, special.falloff_end.unwrap_or(end).0];
    let along = ((range.0 - start) / (end - start).max(0.001)).max(0.0);
    let curve = special.falloff_curve.unwrap_or(Curve::Quadratic);
    let (least, most) = (far.min(1.0), far.max(1.0));
    match is_reversed {
        true => least + curve.of(along.min(1.0)) * (most - least),
        false => (most - curve.of(along) * (most - least)).max(0.0),
    }
}

/// What luck adds to the damage of a weapon whose damage strays by up to `variance`. `uniform` gives
/// two rolls from 0 to 1.
pub fn variance(settings: &Settings, variance: f64, mut uniform: impl FnMut() -> [f64; 2]) -> f64 {
    let deviation = variance * settings.realizer.deviation_percent / 100.0;
    // The Box-Muller transform, by functions that give the same on every platform.
    let normal = |[size, turn]: [f64; 2]| {
        (-2.0 * libm::log(1.0 - size)).sqrt() * libm::cos(std::f64::consts::TAU * turn)
    };
    let mut draws = (0..MOST_DRAWS).map(|_| deviation * normal(uniform()));
    draws.find(|strayed| strayed.abs() <= variance).unwrap_or(0.0)
}

/// The heat above which weapons and gear take a mech to be overheated.
pub fn overheated_above(settings: &Settings) -> f64 {
    settings.game_heat.overheat_level * f64::from(settings.heat.max_heat)
}

/// What a weapon's `overheated_multiplier` comes to between mechs of these heats.
pub fn overheating(settings: &Settings, multiplier: f64, attacker: Heat, target: Heat) -> f64 {
    let heat = if multiplier < 0.0 { attacker } else { target };
    let counts = settings.realizer.overheating && f64::from(heat.0) > overheated_above(settings);
    if counts { multiplier.abs() } else { 1.0 }
}

/// What a `factor` from the three rules above comes to for damage, heat and instability.
pub fn factors(special: &Special, factor: f64) -> [f32; 3] {
    let varies = [
        special.varies_damage != Some(false),
        special.varies_heat == Some(true),
        special.varies_instability == Some(true),
    ];
    varies.map(|does| if does { factor as f32 } else { 1.0 })
}

/// What a hit of this damage takes from so much armour and the structure behind it, together.
pub fn against_armor(special: &Special, damage: f32, armor: f32) -> f32 {
    let [on_armor, on_structure] =
        [special.armor_multiplier, special.structure_multiplier].map(|it| it as f32);
    match armor {
        ..=0.0 => damage * on_structure,
        _ if damage * on_armor <= armor => damage * on_armor,
        _ => armor + (damage - armor / on_armor) * on_structure,
    }
}
