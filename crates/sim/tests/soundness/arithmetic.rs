//! Small duels whose exact answer is worked out here, from the manuals' numbers and none of the
//! engine's. The simulation must land inside a 99.99 % interval of it.

use std::collections::{BTreeMap, HashMap};

use lancesim_rules::Location::{self, *};
use lancesim_rules::Matchup;
use lancesim_sim::{Arena, Counter, Counts, DuelRunner, Event, ExplosionCause, Knockdown, replay};

use crate::{SEED, matchup};

const DUELS: u64 = 60_000;
/// Standard errors in a two-sided 99.99 % interval.
const Z: f64 = 3.8906;

const SHUTDOWN: [(i32, f64); 9] = [
    (42, 0.1),
    (54, 0.3),
    (66, 0.6),
    (78, 0.8),
    (90, 0.9),
    (102, 1.0),
    (114, 1.1),
    (126, 1.2),
    (138, 1.3),
];
const GUTS_1: f64 = 0.05;

/// A shooter with Gunnery 4 (85 %) and a harmless gun, and a target that only stands there.
pub(crate) const RANGE: &str = r#"
max_rounds = 1
field = { distance = 150, terrain = "open" }

[set]
"Game.RollCorrection" = false
"Game.StreakBreaker" = false
"SizeMatters.TonnageDivisor" = 1000
"CBTBE.Heat.SystemFailures.scale" = 0

[[lance]]
name = "Shooter"
units = ["shooter"]
pilot = { gunnery = 4, piloting = 3, guts = 1 }
doctrine = { movement = "hold", fire = "all", melee = false }

[[lance]]
name = "Target"
units = ["target"]
pilot = { piloting = 1 }
doctrine = { movement = "hold", fire = "none", melee = false }

[weapon.gun]
base = "MediumLaser"
damage = 0
heat = 0
accuracy = 0

[weapon.shove]
base = "gun"
instability = 450

[weapon.burst]
base = "gun"
shots = 3
accuracy = 7
instability = 1

[item.bin]
base = "MG ammo"

[unit.shooter]
base = "HBK-4P"
dissipation = 30
equipment = { right_torso = ["gun"] }

[unit.shover]
base = "JR7-D"
equipment = { right_torso = ["shove"] }

[unit.target]
base = "AWS-8Q"
stability = 1000
"#;

const NO_INJURY: &str = "CBTBE.Heat.PilotInjury.scale=0";
const NO_SHUTDOWN: &str = "CBTBE.Heat.Shutdown={500=0}";

/// The mean over many duels of something that the first unit of a lance counts.
#[track_caller]
pub(crate) fn assert_mean(
    matchup: &Matchup,
    lance: usize,
    exact: f64,
    measure: impl Fn(&Counts) -> u32,
) {
    let arena = Arena::new(matchup);
    let mut player = DuelRunner::new(&arena);
    let (mut sum, mut squares) = (0.0, 0.0);
    for duel in 1..=DUELS {
        let unit = player.play(SEED, duel).units.iter().find(|unit| unit.lance == lance);
        let value = f64::from(measure(&unit.unwrap().counts));
        (sum, squares) = (sum + value, squares + value * value);
    }
    let (mean, duels) = (sum / DUELS as f64, DUELS as f64);
    let margin = Z * ((squares / duels - mean * mean) / duels).sqrt();
    assert!((mean - exact).abs() <= margin, "{mean} ± {margin:.4} misses {exact}");
}

fn any(counter: Counter) -> impl Fn(&Counts) -> u32 {
    move |counts| counts[counter].min(1)
}

#[test]
fn the_exact_shutdown_scenario() {
    let matchup = matchup(include_str!("../../../../scenarios/exact-shutdown.toml"), "");
    assert_mean(&matchup, 0, 1.0 - 0.95 * 0.45, any(Counter::Shutdowns));
}

/// The mean volleys and shutdowns in 12 rounds of a mech that makes 55 heat and sinks 30, by a
/// Markov chain over its heat and whether it is running.
fn oven(restart_is_checked: bool, checked_again: bool) -> (f64, f64) {
    let risk = |heat: i32| {
        let row = SHUTDOWN.iter().rfind(|row| row.0 <= heat).map_or(0.0, |row| row.1);
        if heat >= 150 { 1.0 } else { (row - GUTS_1).clamp(0.0, 1.0) }
    };
    let (mut states, mut volleys, mut shutdowns) = (BTreeMap::from([((0, true), 1.0)]), 0.0, 0.0);
    for _ in 0..12 {
        for ((heat, running), chance) in std::mem::take(&mut states) {
            let heat = (heat + if running { 55 } else { 0 } - 30).clamp(0, 150);
            let stays_down = if !running && restart_is_checked { risk(heat) } else { 0.0 };
            let goes_down = if running || checked_again { risk(heat) } else { 0.0 };
            let ends_up = (1.0 - stays_down) * (1.0 - goes_down);
            volleys += if running { chance } else { 0.0 };
            shutdowns += chance * (1.0 - stays_down) * goes_down;
            *states.entry((heat, true)).or_default() += chance * ends_up;
            *states.entry((heat, false)).or_default() += chance * (1.0 - ends_up);
        }
    }
    (volleys, shutdowns)
}

#[test]
fn shutting_down_and_restarting() {
    for (switch, (volleys, shutdowns)) in [
        ("", oven(false, false)),
        ("CBTBE.Features.StartupChecks=true", oven(true, false)),
        ("Quirks.restart_rolls_shutdown=true", oven(true, true)),
    ] {
        let matchup =
            matchup(RANGE, &format!("max_rounds=12 weapon.gun.heat=55 {NO_INJURY} {switch}"));
        assert_mean(&matchup, 0, volleys, |counts| counts[Counter::Shots]);
        assert_mean(&matchup, 0, shutdowns, |counts| counts[Counter::Shutdowns]);
    }
}

/// Three shots at 85 %, each of 10 damage less the fifth that cover takes. Scattered starts stay within 180 m.
#[test]
fn shots_at_a_mech_in_forest() {
    let changes = "max_rounds=3 field.distance=80 weapon.gun.damage=10";
    let matchup = matchup(&all_of("forest"), changes);
    assert_mean(&matchup, 1, 3.0 * 0.85 * 80.0, |counts| counts[Counter::DamageTaken]);
}

/// It makes 75 heat and sinks 45, so it ends at 30, 60 and 90, where the table has 0, 30 and 90 %.
#[test]
fn shutting_down_in_water() {
    let changes = format!("max_rounds=3 field.distance=80 weapon.gun.heat=75 {NO_INJURY}");
    let exact = 1.0 - (1.0 - (0.3 - GUTS_1)) * (1.0 - (0.9 - GUTS_1));
    assert_mean(&matchup(&all_of("water"), &changes), 0, exact, any(Counter::Shutdowns));
}

fn all_of(ground: &str) -> String {
    RANGE.replace(r#""open""#, &format!("{{ {ground} = 1, hills = 0 }}"))
}

#[test]
fn a_fall_on_shutting_down() {
    let changes = "weapon.gun.heat=100 Quirks.shutdown_falls=true";
    // 70 heat shuts down at 60 %; Piloting 3 then takes 15 points off 75 %.
    let exact = (0.6 - GUTS_1) * (0.75 - 0.15);
    assert_mean(&matchup(RANGE, changes), 0, exact, any(Counter::Knockdowns(Knockdown::Shutdown)));
}

/// The shooter ends its activations at 35, 70 and 105 heat, where the table has 0, 30 and 80 %.
fn heat_explosion(volatile: bool, rolls: i32) {
    let changes = format!(
        "max_rounds=3 weapon.gun.heat=65 unit.shooter.extra_equipment.left_torso=bin \
         item.bin.volatile={volatile} {NO_INJURY} {NO_SHUTDOWN}"
    );
    let exact = 1.0 - ((1.0 - (0.3 - GUTS_1)) * (1.0 - (0.8 - GUTS_1))).powi(rolls);
    assert_mean(
        &matchup(RANGE, &changes),
        0,
        exact,
        any(Counter::AmmoExplosions(ExplosionCause::Heat)),
    );
}

#[test]
fn heat_sets_off_ordinary_ammunition() {
    heat_explosion(false, 1);
}

#[test]
fn heat_rolls_twice_for_volatile_ammunition() {
    heat_explosion(true, 2);
}

#[test]
fn heat_injures_the_pilot_who_dies_at_the_third() {
    let matchup = matchup(RANGE, &format!("max_rounds=5 weapon.gun.heat=75 {NO_SHUTDOWN}"));
    // The table at 45, 90, 135, 180 and 225 heat.
    let mut by_injuries = [1.0, 0.0, 0.0, 0.0];
    for risk in [0.0, 0.3 - GUTS_1, 0.6 - GUTS_1, 0.8 - GUTS_1, 0.8 - GUTS_1] {
        for injuries in (0..3).rev() {
            by_injuries[injuries + 1] += by_injuries[injuries] * risk;
            by_injuries[injuries] *= 1.0 - risk;
        }
    }
    let mean = by_injuries[1] + 2.0 * by_injuries[2] + 3.0 * by_injuries[3];
    assert_mean(&matchup, 0, mean, |counts| counts[Counter::PilotInjuries]);
    assert_mean(&matchup, 0, by_injuries[3], |counts| counts.total(Counter::Deaths));
}

#[test]
fn an_unsteady_mech_rolls_once_for_each_weapon_that_hits() {
    // The light shover acts first. Then come a burst of three shots at 50 % each, and the gun.
    let changes = r#"lance.Shooter.units=["shover","shooter"]
                     unit.shooter.extra_equipment.left_torso=burst"#;
    let falls = any(Counter::Knockdowns(Knockdown::PilotingCheck));
    let fails = 0.3 - 1.0 / 40.0;
    let (by_burst, by_gun) = ((1.0 - 0.5_f64.powi(3)) * fails, 0.85 * fails);
    assert_mean(&matchup(RANGE, changes), 1, 0.85 * by_burst, &falls);

    let every_weapon =
        matchup(RANGE, &format!("{changes} Quirks.stability_check_every_weapon=true"));
    assert_mean(&every_weapon, 1, 0.85 * (1.0 - (1.0 - by_burst) * (1.0 - by_gun)), &falls);
}

#[test]
fn a_run_on_a_damaged_leg_ends_in_a_fall() {
    let changes = "max_rounds=2 field.distance=700 lance.Shooter.doctrine.movement=close \
                   unit.shooter.stats.CBTBE_ActuatorDamage_Malus=-1";
    // Piloting 3 less 1 takes 10 points off 30 %, in each of two runs.
    let exact = 1.0 - 0.8 * 0.8;
    assert_mean(&matchup(RANGE, changes), 0, exact, any(Counter::Knockdowns(Knockdown::Run)));
}

/// The share of rolls that the game's correction leaves at or under `shown`.
fn corrected(shown: f64) -> f64 {
    const STEPS: u32 = 100_000;
    let rolls = (0..STEPS).map(|step| (f64::from(step) + 0.5) / f64::from(STEPS));
    let hits = rolls.filter(|roll| (roll + (1.6 * roll - 0.8).powi(3) + 0.5) / 2.0 <= shown);
    hits.count() as f64 / f64::from(STEPS)
}

#[test]
fn size_changes_the_hit_rate() {
    for (changes, exact) in [
        // 80 t heavier is +5, and 20 t lighter is -1, or -2 when rounded down.
        ("unit.shooter.tons=100 unit.target.tons=20", 0.6),
        ("unit.shooter.tons=100 unit.target.tons=20 Game.RollCorrection=true", corrected(0.6)),
        ("unit.target.tons=70", 0.9),
        ("unit.target.tons=70 Quirks.size_rounds_down=true", 0.95),
        ("unit.target.tons=70 weapon.gun.tags=IgnoreSizeMatters", 0.85),
    ] {
        let matchup = matchup(RANGE, &format!("SizeMatters.TonnageDivisor=15 {changes}"));
        assert_mean(&matchup, 0, exact, |counts| counts[Counter::Hits]);
    }
}

#[test]
fn each_miss_helps_the_next_shot() {
    /// At a shown 70 %, a miss adds a fifth of the 20 points over even.
    fn hits(shots: u32, streak: f64) -> f64 {
        let Some(left) = shots.checked_sub(1) else { return 0.0 };
        let chance = corrected(0.7 + streak);
        chance * (1.0 + hits(left, 0.0)) + (1.0 - chance) * hits(left, streak + 0.04)
    }
    let changes = "weapon.gun.shots=4 weapon.gun.accuracy=3 Game.RollCorrection=true \
                   Game.StreakBreaker=true";
    assert_mean(&matchup(RANGE, changes), 0, hits(4, 0.0), |counts| counts[Counter::Hits]);
}

/// Where the hits of each volley land, in order.
fn volleys(changes: &str, duels: u64) -> Vec<Vec<Location>> {
    let arena = Arena::new(&matchup(RANGE, changes));
    let landed = |event: &Event| match event {
        Event::Shot { location, .. } => *location,
        _ => None,
    };
    let steps = |duel| replay(&arena, SEED, duel).steps;
    (1..=duels)
        .map(|d| steps(d).iter().flat_map(|s| &s.events).filter_map(landed).collect())
        .collect()
}

#[track_caller]
fn assert_spread(hits: impl IntoIterator<Item = Location>, weights: &[(Location, u32)]) {
    let mut found = HashMap::new();
    hits.into_iter().for_each(|location| *found.entry(location).or_insert(0.0) += 1.0);
    assert_eq!(found.len(), weights.len(), "{found:?}");
    let (hits, total): (f64, u32) = (found.values().sum(), weights.iter().map(|row| row.1).sum());
    for &(location, weight) in weights {
        let (share, exact) = (found[&location] / hits, f64::from(weight) / f64::from(total));
        let margin = Z * (exact * (1.0 - exact) / hits).sqrt();
        assert!(
            (share - exact).abs() <= margin,
            "{location}: {share} ± {margin:.4} misses {exact}"
        );
    }
}

#[test]
fn hits_follow_the_front_tables() {
    let hits = |changes| volleys(&format!("weapon.gun.shots=250 {changes}"), 800).concat();
    let limbs = [(LeftArm, 10), (RightArm, 10), (LeftLeg, 8), (RightLeg, 8)];
    let body = [(Head, 1), (CenterTorso, 16), (LeftTorso, 14), (RightTorso, 14)];
    assert_spread(hits(""), &[limbs, body].concat());
    let vehicle = [(Turret, 5), (Front, 20), (Left, 16), (Right, 16)];
    assert_spread(hits("lance.Target.units=BULLDOG"), &vehicle);
}

#[test]
fn clustered_hits_gather_around_the_first() {
    let volleys = volleys("weapon.gun.shots=200 weapon.gun.clusters=true", 1_500);
    let after_left_torso = volleys.iter().filter(|hits| hits[0] == LeftTorso);
    // Eight times its own weight, four times its neighbours', and never the head.
    let near = [(LeftTorso, 14 * 8), (CenterTorso, 16 * 4), (LeftArm, 10 * 4)];
    let far = [(RightTorso, 14), (RightArm, 10), (LeftLeg, 8), (RightLeg, 8)];
    assert_spread(
        after_left_torso.flat_map(|hits| hits[1..].to_vec()),
        &[&near[..], &far].concat(),
    );
}

const CUSTOM_AMMO: &str = "CAC.Enabled=true unit.target.armor=0 weapon.gun.damage=1";
/// Its share of the front table.
const SIDE_TORSO: f64 = 14.0 / 81.0;

#[test]
fn half_strength_correction() {
    // 0.25 x ((1.6 r - 0.8)^3 + 0.5) + 0.75 r is 0.75 at r = 0.7973.
    let matchup = matchup(RANGE, "CAC.Enabled=true Game.RollCorrection=true weapon.gun.accuracy=2");
    assert_mean(&matchup, 0, 0.7973, |counts| counts[Counter::Hits]);
}

#[test]
fn a_critical_hit_draws_only_filled_slots() {
    let scenario = format!("{RANGE}equipment.left_torso = ['bin', 'gun']");
    // The left torso is hit, half of such hits are critical, and the bin fills one slot of two.
    let exact = 0.85 * SIDE_TORSO * 0.5 * 0.5;
    assert_mean(
        &matchup(&scenario, CUSTOM_AMMO),
        1,
        exact,
        any(Counter::AmmoExplosions(ExplosionCause::Crit)),
    );
}

#[test]
fn each_location_that_loses_structure_on_the_moon_rolls_once_for_a_breach() {
    // Two sure hits, on one of two locations each.
    let changes = format!(
        "{CUSTOM_AMMO} AIM.MaxFinalHitChance=1 AIM.CritChanceMin=0 weapon.gun.crit_multiplier=0 weapon.gun.shots=2 weapon.gun.accuracy=-9 \
         field.biome=lunar CBTBE.Features.BiomeBreaches=true Game.HitTables.HitMechLocationFromFront={{left_arm=1,left_torso=1}}"
    );
    let of_two: f64 = 1.0 - 0.83 * 0.83;
    assert_eq!((of_two * 100.0).round(), 31.0);
    assert_mean(
        &matchup(RANGE, &changes),
        1,
        0.5 * 0.17 + 0.5 * of_two,
        any(Counter::HullBreaches),
    );
}

#[test]
fn an_ejection() {
    // The target has no weapon, which alone scores 60, and any hit but on an arm calls for a test.
    let zeroed = [
        "CenterTorsoMaxModifier",
        "SideTorsoMaxModifier",
        "HeadMaxModifier",
        "LeggedMaxModifier",
        "GutsEjectionResistPerPoint",
        "MinimumDamagePercentageRequired",
    ];
    let changes = format!(
        "max_rounds=3 weapon.gun.damage=1 Game.HitTables.HitMechLocationFromFront={{center_torso=1}} PanicSystem.Enabled=true {} \
         PanicSystem.WeaponlessModifier=60 PanicSystem.BaseEjectionResist=10 PanicSystem.StressedToHitModifier=0 PanicSystem.PanickedToHitModifier=0",
        zeroed.map(|key| format!("PanicSystem.{key}=0")).join(" ")
    );
    let (mut states, mut ejected) = ([1.0, 0.0, 0.0, 0.0], 0.0);
    for _ in 0..3 {
        // By state: the rolls of 1 to 99 under 60, 60, 60 x 0.66 and 60 x 0.5.
        for (state, failing) in [59.0, 59.0, 39.0, 29.0].into_iter().enumerate().rev() {
            let each_roll = states[state] * 0.85 / 99.0;
            let stays = if state >= 2 { 1.0 - 49.0 / 99.0 } else { 1.0 };
            states[state] -= each_roll * failing;
            states[3] += each_roll * stays;
            states[(state + 1).min(3)] += each_roll * (failing - 1.0) * stays;
            ejected += each_roll * failing * (1.0 - stays);
        }
    }
    let matchup = matchup(&format!("{RANGE}equipment = {{}}"), &changes);
    assert_mean(&matchup, 1, ejected, any(Counter::Deaths(lancesim_sim::Failure::Ejection)));
}
