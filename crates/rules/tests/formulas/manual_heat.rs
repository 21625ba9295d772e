//! The manual of CBT Behaviors Enhanced on heat and piloting.

use lancesim_rules::heat::{self, AmmoRisk, Hazard};
use lancesim_rules::{Chance, Heat, Tons, check, fall, movement, stability};

use crate::{assert_close, documented, guts, number, piloting, rows};

/// `heat_scale.csv` holds the manual's figures with its signs: percent, modifier and metres.
#[test]
fn every_row_of_the_heat_scale_holds_up_to_the_next() {
    let (settings, rows) = (documented(""), rows(include_str!("heat_scale.csv")));
    assert_eq!(rows.len(), 36);
    let hazards = [
        (Hazard::Shutdown, "shutdown"),
        (Hazard::Explosion, "explosion"),
        (Hazard::VolatileExplosion, "explosion"),
        (Hazard::PilotInjury, "pilot_injury"),
        (Hazard::SystemFailure, "system_failure"),
    ];
    for heat in (0..=150).map(Heat) {
        let row = rows.iter().rfind(|row| number(row, "heat") <= f64::from(heat.0));
        let figure = |column| row.map_or(0.0, |row| number(row, column));
        for (hazard, column) in hazards {
            let check = hazard.check(&settings, heat, 0.0);
            let certain = row.is_some_and(|row| row[column] == "certain");
            assert_eq!(check.is_certain(), certain, "{hazard} at {heat}");
            if !certain {
                assert_close(check.threshold, figure(column) / 100.0);
            }
        }
        assert_eq!(f64::from(heat::aim_penalty(&settings, heat)), -figure("aim"), "at {heat}");
        assert_eq!(movement::heat_penalty(&settings, heat).0, -figure("walk"), "at {heat}");
    }
}

#[test]
fn skill_4_turns_a_roll_of_23_into_43_which_is_short_of_60() {
    let settings = documented("");
    let bonus = check::guts_bonus(&settings, guts(&settings, 4));
    let check = Hazard::Shutdown.check(&settings, Heat(66), bonus);
    assert_close(0.23 + check.bonus, 0.43);
    assert_close(check.threshold, 0.6);
    assert_close(check.failure().0, 0.4);
}

#[test]
fn guts_helps_against_130_percent_but_not_against_auto() {
    let failure = |heat| Hazard::Shutdown.check(&documented(""), Heat(heat), 0.5).failure().0;
    assert_close(failure(149), 0.8);
    assert_eq!((failure(150), failure(54)), (1.0, 0.0));
}

#[test]
fn the_ai_stops_below_the_first_row_that_it_refuses() {
    let limit = |acceptable, ammo| heat::ai_limit(&documented(""), 0.0, Chance(acceptable), ammo).0;
    // Shutdown passes 60 % at 78 heat, and 100 % is still short of the certain row at 150.
    assert_eq!([0.6, 0.05, 1.0].map(|risk| limit(risk, AmmoRisk::None)), [77, 41, 149]);
    assert_eq!(limit(1.0, AmmoRisk::Regular), 134);

    let settings = documented("CBTBE.Heat.MaxHeat=140");
    let limit = |acceptable, ammo| heat::ai_limit(&settings, 0.25, Chance(acceptable), ammo).0;
    // With a bonus of 25 points, the 80 % row at 105 heat is 55 %, or 79.75 % over two rolls.
    assert_eq!([AmmoRisk::Regular, AmmoRisk::Volatile].map(|ammo| limit(0.75, ammo)), [113, 104]);
    assert_eq!(limit(1.0, AmmoRisk::None), 140);
}

#[test]
fn the_stability_check_adds_piloting_over_40() {
    let settings = documented("");
    let check = |rating| check::stability(&settings, piloting(&settings, rating));
    assert_close(check(0).failure().0, 0.3);
    assert_close(check(5).bonus, 0.125);
    assert_close(check(10).failure().0, 0.05);
    assert!(stability::forces_check(&settings, 1.0) && !stability::forces_check(&settings, 0.0));
}

#[test]
fn a_wolverine_with_piloting_5_falls_for_25_and_17() {
    let settings = documented("");
    let skill = piloting(&settings, 5);
    assert_eq!(fall::damage(&settings, Tons(55.0), skill), 42.0);
    assert_eq!(fall::clusters(&settings, Tons(55.0), skill).collect::<Vec<_>>(), [25.0, 17.0]);
    // Two broken actuators leave 3 points: 55 - floor(8.25).
    assert_eq!(fall::damage(&settings, Tons(55.0), skill.with_malus(-2)), 47.0);
    assert_eq!(fall::damage(&settings, Tons(55.0), skill.with_malus(-9)), 55.0);
}
