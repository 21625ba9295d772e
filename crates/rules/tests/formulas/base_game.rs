//! The base game's formulas, against figures worked from its constants.

use lancesim_rules::movement::{self, Gait};
use lancesim_rules::stability::{Bar, Recovery};
use lancesim_rules::{Biome, Chance, Heat, Metres, Tons, Unit, UnitKind, evasion, heat, to_hit};

use crate::{documented, stats};

#[test]
fn modifiers_cost_five_points_each_and_half_that_past_ten() {
    let settings = documented("");
    let shown = |gunnery, modifier| {
        (to_hit::shown_chance(&settings, to_hit::ranged_base(&settings, gunnery), modifier).0
            * 100.0)
            .round() as i32
    };
    assert_eq!([-9, -1, 0, 1, 10, 12, 40].map(|m| shown(4, m)), [95, 90, 85, 80, 35, 30, 5]);
    // 87.5 % is a tie, which goes up.
    assert_eq!([4, 5, 6].map(|gunnery| shown(gunnery, 0)), [85, 90, 90]);
}

#[test]
fn roll_correction_bends_the_shown_chance() {
    let real = |shown: f64| {
        (to_hit::RollCorrection::new(&documented("")).real_chance(Chance(shown / 100.0)).0 * 1000.0)
            .round()
    };
    assert_eq!(
        [5.0, 15.0, 25.0, 35.0, 50.0, 65.0, 75.0, 85.0, 95.0].map(real),
        [29.0, 87.0, 160.0, 258.0, 500.0, 742.0, 840.0, 913.0, 971.0]
    );
}

#[test]
fn pips_come_from_distance_and_a_vehicle_gets_half() {
    let (settings, own) = (documented(""), stats("MaxEvasivePips=6"));
    let pips = |kind, gait, moved| evasion::pips(&settings, kind, &own, gait, Metres(moved));
    assert_eq!(
        [70.0, 71.0, 161.0, 999.0].map(|m| pips(UnitKind::Mech, Gait::Run, m)),
        [0, 1, 4, 6]
    );
    assert_eq!([60.0, 120.0, 240.0].map(|m| pips(UnitKind::Mech, Gait::Jump, m)), [1, 3, 6]);
    assert_eq!(pips(UnitKind::Vehicle, Gait::Run, 140.0), 1);
    assert_eq!([0, 1, 6, 8].map(|pips| evasion::modifier(&settings, pips)), [0, 2, 12, 16]);
}

#[test]
fn bracing_and_cover_each_give_a_level_of_guard() {
    let (settings, own) = (documented(""), stats(""));
    let share = |kind, braced, covered| {
        evasion::guard_share(&settings, evasion::guard_level(kind, &own, braced, covered))
    };
    assert_eq!(share(UnitKind::Mech, false, false), 1.0);
    assert_eq!(share(UnitKind::Mech, false, true), 0.8);
    assert_eq!(share(UnitKind::Mech, true, true), 0.6);
    assert_eq!(share(UnitKind::Vehicle, true, true), 0.8);
}

#[test]
fn stability_recovers_in_whole_levels() {
    use Recovery::*;
    let (settings, own) = (documented(""), stats("MaxStability=130 UnsteadyThreshold=40"));
    let bar = Bar::new(&settings, &own, 0, false);
    // Levels are 26 points, and 100 rounds down to three of them.
    let left =
        [Ran, Jumped, Walked, Stayed, Braced].map(|r| bar.recover(100.0, r.amount(&settings)));
    assert_eq!(left, [100.0, 78.0, 52.0, 26.0, 0.0]);
    assert_eq!(
        [0, 1, 2].map(|hits| Bar::new(&settings, &own, hits, false).unsteady),
        [52.0, 26.0, 0.0]
    );
    assert_eq!(Bar::new(&settings, &own, 0, true).recover(100.0, Braced.amount(&settings)), 26.0);
}

#[test]
fn jumps_follow_the_table_and_cost_a_heat_for_six_metres() {
    let (settings, own) = (documented(""), stats(""));
    let mech = Unit::new("mech", UnitKind::Mech, Tons(50.0));
    let jump = |jets| movement::jump(&settings, &mech, &own, jets, 8).0;
    assert_eq!([0, 1, 2, 7, 8].map(jump), [0.0, 60.0, 90.0, 240.0, 255.0]);
    let heat = |metres| movement::heat(&settings, &own, Gait::Jump, Metres(metres)).0;
    assert_eq!([10.0, 120.0, 121.0].map(heat), [5, 20, 21]);
}

#[test]
fn the_biome_scales_sinking() {
    let share = |biome| lancesim_rules::Field { biome, ..Default::default() }.heat_sinking();
    let sunk = |biome| heat::sunk(&documented(""), share(biome), 60.0);
    assert_eq!([Biome::Lunar, Biome::Lowlands, Biome::Polar].map(sunk), [39, 60, 72].map(Heat));
}
