//! The exact odds of a jam, a Streak and anti-missile fire, on the range of `arithmetic`.

use lancesim_sim::{Counter, Counts};

use crate::arithmetic::{RANGE, assert_mean};
use crate::matchup;

fn count(counter: Counter) -> impl Fn(&Counts) -> u32 {
    move |counts| counts[counter]
}

#[test]
fn a_jam_and_its_clearing() {
    // At Gunnery 4 it jams at 0.15 + (1 - 4) x 0.01, and clears at 4 in 9 as each later activation ends.
    let (jams, clears, rounds) = (0.12, 4.0 / 9.0, 8);
    let (mut ready, mut volleys) = (1.0, 0.0);
    for _ in 0..rounds {
        volleys += ready;
        ready = ready * (1.0 - jams) + (1.0 - ready) * clears;
    }
    let changes =
        "weapon.gun.jam_chance=0.15 weapon.gun.jam_gunnery=1 weapon.gun.jam_per_gunnery=0.01";
    let matchup = matchup(RANGE, &format!("max_rounds={rounds} {changes}"));
    assert_mean(&matchup, 0, volleys, count(Counter::Shots));
    assert_mean(&matchup, 0, volleys * jams, count(Counter::Jams));
}

#[test]
fn a_streak() {
    let streak = "weapon.gun.shots=6 weapon.gun.heat=45 weapon.gun.streak=true weapon.gun.accuracy=5 CAC.Enabled=true \
        AIM.RollCorrectionStrength=0 AIM.MissStreakBreakerDivider=0";
    // It hits 60 % of the time, and then keeps 45 heat less the 30 that it sinks.
    let locked = matchup(RANGE, &format!("{streak} weapon.gun.one_roll=true"));
    assert_mean(&locked, 0, 0.6, |counts| u32::from(counts[Counter::Hits] == 6));
    assert_mean(&locked, 0, 0.6 * 6.0, count(Counter::Shots));
    assert_mean(&locked, 0, 0.6 * 15.0, count(Counter::PeakHeat));
    let each_alone = matchup(RANGE, streak);
    assert_mean(&each_alone, 0, 0.6_f64.powi(6), |counts| u32::from(counts[Counter::Shots] == 6));
}

#[test]
fn anti_missile_fire_against_an_lrm_20() {
    let scenario = format!(
        "{RANGE}equipment.head = ['ams']
        [weapon.ams]
        ranges = [0, 100, 100, 100, 100]
        ams = true
        shots = 20
        ams_chance = 0.25"
    );
    let lrm = "weapon.gun.shots=20 weapon.gun.category=missile";
    // No shot is wasted, so each of the 20 kills at 25 %, and a missile that is left hits at 85 %.
    let thrifty = matchup(&scenario, &format!("{lrm} CAC.AMSDefaultInterceptedTrace=0"));
    assert_mean(&thrifty, 1, 5.0, count(Counter::MissilesShotDown));
    assert_mean(&thrifty, 0, 15.0 * 0.85, count(Counter::Hits));
    // By shots left: the kills to come, where each kill wastes two more.
    let mut kills = [0.0; 21];
    for left in 1..=20_usize {
        kills[left] = 0.25 * (1.0 + kills[left.saturating_sub(3)]) + 0.75 * kills[left - 1];
    }
    assert_mean(&matchup(&scenario, lrm), 1, kills[20], count(Counter::MissilesShotDown));
}
