//! The worked examples of CustomAmmoCategories' and CustomActivatableEquipment's rules for weapons and gear.

use lancesim_rules::firing::{self, Loading, Split, Volley};
use lancesim_rules::outfit::WeaponStats;
use lancesim_rules::sight::LineOfFire;
use lancesim_rules::to_hit::{self, Attacker, Between, Defender, RangedOdds, Ratings, WeaponAim};
use lancesim_rules::{
    Area, ByPips, Carried, Chance, Curve, Heat, Location, Metres, RangeShift, Ranges, Ruleset,
    Settings, Side, Special, Switch, Tons, Unit, UnitKind, Variation, Weapon, WeaponStat, area,
    hit, hit_location, jam,
};

use crate::{settings, stats};

fn shipped() -> Settings {
    Settings::new(Ruleset::Shipped)
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 0.005, "{found} is not {expected}");
}

/// With gear that multiplies one stat.
fn volley(weapon: &Weapon, layer: &Variation, (stat, factor): (WeaponStat, f64)) -> Volley {
    let mut geared = WeaponStats::new(weapon);
    geared[stat] *= factor;
    Volley::new(&shipped(), &Loading { weapon, mode: None, ammunition: Some(layer) }, &geared)
}

const NO_GEAR: (WeaponStat, f64) = (WeaponStat::Damage, 1.0);

fn ranges(metres: [f64; 5]) -> Ranges {
    let [min, short, medium, long, max] = metres.map(Metres);
    Ranges { min, short, medium, long, max }
}

#[test]
fn gear_scales_what_ammunition_adds_only_by_the_alternate_sum() {
    let weak = Variation { damage: -20.0, ..Variation::default() };
    for (gear_scales, damage) in [(vec![], 46.0), (vec![Carried::Damage], 44.0)] {
        let weapon = Weapon { damage: 60.0, gear_scales, ..Weapon::default() };
        assert_eq!(volley(&weapon, &weak, (WeaponStat::Damage, 1.1)).damage(), damage);
    }
}

#[test]
fn gear_scales_the_heat_of_a_mode_and_a_weapon_without_heat_makes_none() {
    let twice = Variation { shots: 1.0, heat: 8.0, ..Variation::default() };
    let ultra =
        volley(&Weapon { heat: 8.0, ..Weapon::default() }, &twice, (WeaponStat::Heat, 1.15));
    assert_eq!(ultra.shots(), 2);
    assert_near(ultra.stats[WeaponStat::Heat], 18.4);
    assert_eq!(volley(&Weapon::default(), &twice, NO_GEAR).stats[WeaponStat::Heat], 0.0);
}

#[test]
fn ammunition_moves_ranges_and_amounts_round_to_even() {
    let atm = Weapon {
        damage: 8.0,
        ranges: ranges([120.0, 200.0, 400.0, 600.0, 600.0]),
        ..Weapon::default()
    };
    let shift = RangeShift { min: -120.0, max: -180.0, ..RangeShift::default() };
    let high =
        volley(&atm, &Variation { damage: 4.0, ranges: shift, ..Variation::default() }, NO_GEAR);
    assert_eq!(
        (high.damage(), high.stats.ranges().min, high.stats.ranges().max),
        (12.0, Metres(0.0), Metres(420.0))
    );
    for (heat_damage, whole) in [(1.5, 2.0), (2.5, 2.0), (2.6, 3.0)] {
        let inferno = volley(&atm, &Variation { heat_damage, ..Variation::default() }, NO_GEAR);
        assert_eq!(inferno.each(WeaponStat::HeatDamage), whole);
    }
}

#[test]
fn cluster_rounds_are_eleven_pellets_that_share_one_shot() {
    let cannon = Weapon { damage: 60.0, instability: 15.0, ..Weapon::default() };
    let cluster = Variation {
        projectiles: 10.0,
        instability: -12.0,
        crit_multiplier: 0.5,
        ..Variation::default()
    };
    let pellets = volley(&cannon, &cluster, NO_GEAR);
    assert_eq!((pellets.rolls(), firing::rounds_for(&pellets.special, pellets.shots())), (11, 1));
    assert_near(pellets.each(WeaponStat::Damage), 5.45);
    assert_near(pellets.each(WeaponStat::Instability), 0.27);
    assert_eq!(pellets.stats[WeaponStat::CritMultiplier], 1.5);
    let whole = Special { whole_pellets: Some(true), ..Special::default() };
    assert_eq!(volley(&Weapon { special: whole, ..cannon }, &cluster, NO_GEAR).damage(), 660.0);
}

#[test]
fn a_part_of_a_round_above_a_tenth_costs_a_whole_one() {
    let sparing = Special { shots_per_round: 10.0, ..Special::default() };
    assert_eq!(
        [1, 2, 10, 11, 12].map(|shots| firing::rounds_for(&sparing, shots)),
        [0, 1, 1, 1, 2]
    );
    assert_eq!(firing::shots_from(&sparing, 1, 30), 11);
}

#[test]
fn a_short_volley_gives_back_heat() {
    assert_eq!(firing::heat_of_short_volley(&shipped(), Heat(18), 12, 20), Heat(11));
    assert_eq!(firing::heat_of_short_volley(&shipped(), Heat(15), 4, 6), Heat(10));
}

#[test]
fn artemis_gathers_hits_further() {
    let mut weights = hit_location::Weights::default();
    weights[Location::LeftTorso] = 14;
    let around = hit_location::clustered(&shipped(), weights, Location::LeftTorso, Side::Front);
    let first = around[Location::LeftTorso];
    assert_eq!((first, hit_location::gathered(first, 1.25)), (112, 252.0));
}

#[test]
fn a_neighbour_draws_projectiles_that_spread() {
    let [target, neighbour] = [0.0, 40.0].map(|distance| firing::weight_of_stray(120.0, distance));
    assert_eq!(target / (target + neighbour), 0.6);
}

#[test]
fn a_shell_bursts_only_past_its_least_distance() {
    let shell = Special {
        shells: Some(true),
        burst_after: Some(Metres(300.0)),
        unburst_share: 0.6,
        ..Special::default()
    };
    let at = |range| Split::unburst(&shell, Metres(range)).unwrap_or(Split::of(&shell, 10));
    assert_eq!(
        [400.0, 200.0].map(at).map(|it| (it.rolls, 40.0 * it.share)),
        [(10, 4.0), (1, 24.0)]
    );
}

#[test]
fn a_capacitor_jams_less_for_a_better_gunner() {
    let special = Special {
        jam_chance: 0.15,
        jam_gunnery: Some(1.0),
        jam_per_gunnery: 0.01,
        ..Special::default()
    };
    let ppc = volley(&Weapon::default(), &Variation { special, ..Variation::default() }, NO_GEAR);
    assert_near(jam::Risk::new(&ppc.special, &ppc.stats).chance(&stats("Gunnery=4")).0, 0.12);
    assert_near(1.0 / jam::clearing(4).0, 2.25);
}

#[test]
fn fall_off_follows_its_four_formulas() {
    let (start, end) = (Some(Metres(155.0)), Some(Metres(450.0)));
    let split = Special {
        falloff: 0.3,
        falloff_curve: Some(Curve::Linear),
        falloff_start: start,
        falloff_end: end,
        ..Special::default()
    };
    let bands = ranges([100.0, 200.0, 300.0, 400.0, 500.0]);
    for (range, damage) in [(100.0, 45.0), (302.5, 29.25), (600.0, 0.0)] {
        assert_near(45.0 * hit::falloff(&split, bands, Metres(range)), damage);
    }
    // Halfway along, the square is a quarter.
    for (falloff, reversed, range, factor) in [
        (0.2, false, 400.0, 0.8),
        (2.0, false, 400.0, 1.75),
        (0.2, true, 200.0, 0.4),
        (2.0, true, 200.0, 1.25),
        (2.0, true, 450.0, 2.0),
    ] {
        let special = Special { falloff, falloff_reversed: Some(reversed), ..Special::default() };
        assert_near(hit::falloff(&special, bands, Metres(range)), factor);
    }
}

#[test]
fn variance_is_normal_and_is_drawn_again_outside_its_limit() {
    // These rolls lie one and two deviations out.
    let [one, two] = [0.5, 2.0].map(|half_square: f64| 1.0 - (-half_square).exp());
    let strayed = |rolls: &[[f64; 2]]| {
        let mut rolls = rolls.iter().copied().cycle();
        hit::variance(&shipped(), 10.0, || rolls.next().unwrap())
    };
    assert_near(strayed(&[[one, 0.0]]), 7.5);
    assert_near(strayed(&[[two, 0.0], [one, 0.5]]), -7.5);
    assert_eq!(strayed(&[[two, 0.0]]), 0.0);
}

#[test]
fn a_flamer_does_more_to_an_overheated_mech() {
    let rules = settings(Ruleset::Shipped, "Game.Heat.OverheatLevel=0.7");
    let damage = |multiplier, own, theirs| {
        5.0 * hit::overheating(&rules, multiplier, Heat(own), Heat(theirs))
    };
    assert_eq!([damage(1.2, 0, 106), damage(1.2, 106, 105), damage(-1.2, 106, 0)], [6.0, 5.0, 6.0]);
}

#[test]
fn armour_multipliers_split_a_hit() {
    let special =
        Special { armor_multiplier: 0.75, structure_multiplier: 1.75, ..Special::default() };
    assert_eq!(
        [30.0, 45.0, 0.0].map(|armor| hit::against_armor(&special, 60.0, armor)),
        [30.0 + 35.0, 45.0, 105.0]
    );
}

#[test]
fn an_arrow_iv_lands_forty_metres_off() {
    let rules = settings(
        Ruleset::Shipped,
        "CAC.DefaultAoEDamageMult.Vehicle.Range=0.8 CAC.DefaultAoEDamageMult.Vehicle.Damage=0.9",
    );
    let arrow = Area { range: Metres(120.0), ..Area::default() };
    let share = |kind| area::share(&rules, &arrow, kind, Metres(40.0));
    let spread = area::spread(&rules, &Unit::new("mech", UnitKind::Mech, Tons(50.0)), Side::Front);
    for (at, damage) in
        [(Location::LeftTorso, 10.0), (Location::RightLeg, 5.0), (Location::Head, 0.0)]
    {
        assert_near(75.0 * share(UnitKind::Mech) * f64::from(spread[at]), damage);
    }
    assert_near(10.0 * share(UnitKind::Mech), 6.67);
    assert_near(75.0 * share(UnitKind::Vehicle), 39.375);
}

#[test]
fn a_network_lends_its_nearest_range_but_no_penalty_for_minimum_range() {
    let cases = [(600.0, 300.0), (600.0, 50.0), (100.0, 300.0)];
    assert_eq!(
        cases.map(|(own, friends)| to_hit::networked_range(own, friends, 180.0)),
        [300.0, 180.0, 100.0]
    );
}

fn modifiers(attacker: &str, target: &str, line: LineOfFire, aim: WeaponAim) -> to_hit::Modifiers {
    let attacker = Attacker { ratings: Ratings::new(&stats(attacker)), ..Attacker::default() };
    let defender = Defender { ratings: Ratings::new(&stats(target)), ..Defender::default() };
    RangedOdds::new(&shipped(), &attacker, &defender, Between { line, ..Between::default() })
        .modifiers(&aim, 0, false)
}

#[test]
fn a_probe_sees_through_a_shield_but_not_through_jamming() {
    let ecm = |own, theirs| modifiers(own, theirs, LineOfFire::Clear, WeaponAim::default()).ecm;
    assert_eq!(ecm("LV_ECM_JAMMED=1 LV_PROBE_CARRIER=2", "LV_ECM_SHIELD=3"), 2);
    assert_eq!(ecm("LV_ECM_JAMMED=1 LV_PROBE_CARRIER=2", "LV_ECM_SHIELD=3 LV_PROBE_PING=4"), 1);
}

#[test]
fn a_direct_fire_modifier_is_lost_over_a_hill() {
    let weapon = |line| modifiers("", "", line, WeaponAim::default().with_direct(-3.0)).weapon;
    assert_eq!([LineOfFire::Clear, LineOfFire::Blocked].map(weapon), [-3, 0]);
}

#[test]
fn pips_multiply_damage_by_their_power() {
    let factor =
        |pips| firing::factors_by_pips(ByPips { damage: 1.0, ..ByPips::default() }, pips).damage;
    assert_eq!([0, 3].map(factor), [1.0, 3.0]);
}

#[test]
fn heat_switches_with_a_gap() {
    let tsm =
        Switch { on_at_heat: Some(Heat(30)), off_below_heat: Some(Heat(20)), ..Switch::default() };
    let steps = [(29, false), (30, false), (20, true), (19, true)];
    assert_eq!(
        steps.map(|(heat, was_on)| tsm.is_on_at(&shipped(), Heat(heat), was_on)),
        [false, true, true, false]
    );
}

#[test]
fn masc_fails_more_with_each_round_on() {
    let (tenth, by_pilot) = (Chance(0.1), Chance(0.02));
    let masc = Switch {
        fail_chance: tenth,
        fail_per_round: tenth,
        fail_per_piloting: by_pilot,
        ..Switch::default()
    };
    let mut stored = 0.0;
    for (is_on, chance) in [(true, 0.06), (true, 0.16), (true, 0.26), (false, 0.36), (true, 0.26)] {
        assert_near(masc.failure(stored, 7).0, chance);
        stored = masc.stored_after_round(stored, is_on);
    }
}
