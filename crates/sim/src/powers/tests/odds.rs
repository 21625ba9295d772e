//! Powers over many duels with real dice.

use super::matchup_of;
use crate::{Arena, Counter, DuelRunner, replay};

const DUELS: u64 = 40_000;

/// Without powers, the oven ends its three activations at 25, 50 and 75 heat.
fn shutdown_rate(powers: &str) -> f64 {
    let oven = include_str!("../../../../../scenarios/exact-shutdown.toml");
    let scenario =
        oven.replace("units = [\"oven\"]", &format!("units = [\"oven\"]\npowers = [{powers}]"));
    let arena = Arena::new(&lancesim_input::matchup(&scenario).unwrap());
    let mut player = DuelRunner::new(&arena);
    let shut_down = |&duel: &u64| player.play(1, duel).units[0].counts[Counter::Shutdowns] > 0;
    (1..=DUELS).filter(shut_down).count() as f64 / DUELS as f64
}

fn assert_near(found: f64, exact: f64) {
    let error = (exact * (1.0 - exact) / DUELS as f64).sqrt();
    assert!((found - exact).abs() <= 4.0 * error, "{found} is not {exact}");
}

#[test]
fn coolant_vent_keeps_a_mech_that_fires_everything_from_shutting_down() {
    assert_near(shutdown_rate(""), 1.0 - 0.95 * 0.45);
    // It vents from 80 in the second round, and ends at 25, 0 and 33: all below the first threshold.
    assert_eq!(shutdown_rate("'Coolant_Vent'"), 0.0);
}

#[test]
fn a_coolant_pod_gives_the_exact_shutdown_rate() {
    // The pod goes in the second round, for 25, 30 and 55 heat. Only the last is rolled for:
    // the row from 54 is 0.3, less 0.05 for Guts 1.
    assert_near(shutdown_rate("'Coolant_Pod'"), 0.25);
}

#[test]
fn a_reused_player_and_a_replay_agree_with_a_fresh_player() {
    let definitions =
        "Power @Call { RechargeTime 50; AttribMod { Attrib Spawn LCT-1V; Duration 20 } }
        Power @Jam { Type kToggle; Target kFoe; Range 300; Accuracy 0.7; EnduranceCost 3
            AttribMod { Attrib ToHit; Magnitude 1 }
            AttribMod { Attrib Damage; Magnitude 2; Period 5; Duration 20 } }";
    let all = "Coolant_Vent Bulwark Sure_Footing Sensor_Lock Master_Tactician MASC TSM Coolant_Pod Artillery_Strike";
    let all: Vec<_> = all.split(' ').collect();
    let lances = [
        format!("units = ['JR7-D', 'HBK-4P', 'TDR-5S'], powers = {all:?}"),
        "units = ['FS9-H', 'CN9-A', 'BULLDOG'], powers = ['Call', 'Jam']".to_owned(),
    ];
    let arena = Arena::new(&matchup_of(definitions, [&lances[0], &lances[1]]));
    let mut reused = DuelRunner::new(&arena);
    for duel in 1..=100 {
        let record = reused.play(3, duel).clone();
        assert_eq!(&record, DuelRunner::new(&arena).play(3, duel));
        assert_eq!(record, replay(&arena, 3, duel).record);
    }
}
