//! Dice in words, on a scale of 0 to 100.

use lancesim_rules::Chance;
use lancesim_rules::check::Check;
use lancesim_rules::to_hit::Modifiers;
use lancesim_sim::{Knockdown, Roll, Test};
use lancesim_study::decimal::trimmed;

/// Rounded down, so that a roll just under its threshold is not shown as equal to it. The
/// game's correction bends the furthest rolls a little past the ends of the scale.
pub(super) fn roll(Roll(roll): Roll) -> String {
    format!("{:.1}", (roll.clamp(0.0, 1.0) * 1000.0).floor() / 10.0)
}

pub(super) fn points(share: f64) -> String {
    trimmed(share * 100.0, 2)
}

pub(super) fn odds(shown: Chance, base: Chance, modifiers: &Modifiers) -> String {
    let listed: String =
        modifiers.named().map(|(name, value)| format!(", {name} {value:+}")).collect();
    format!("{} % to hit (base {} %{listed})", points(shown.0), points(base.0))
}

pub(super) fn shot(rolled: Roll, streak: f64) -> String {
    if streak > 0.0 {
        format!("{} - {} streak", roll(rolled), points(streak))
    } else {
        roll(rolled)
    }
}

pub(super) fn test(test: Test) -> String {
    match test {
        Test::Heat(hazard) => format!("heat check against {hazard}"),
        Test::Restart => "check to restart".to_owned(),
        Test::Piloting(Knockdown::Run) => "piloting check for running on damaged legs".to_owned(),
        Test::Piloting(Knockdown::Jump) => "piloting check for landing on damaged legs".to_owned(),
        Test::Piloting(Knockdown::Shutdown) => "piloting check for shutting down".to_owned(),
        Test::Piloting(_) => "piloting check for a hit while unsteady".to_owned(),
    }
}

pub(super) fn check(check: Check, rolled: Roll) -> String {
    if check.is_certain() {
        return "no roll can pass".to_owned();
    }
    format!(
        "rolls {} + {} bonus, needs {}",
        roll(rolled),
        points(check.bonus),
        points(check.threshold)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_hit_is_shown_under_its_chance() {
        assert_eq!(roll(Roll(0.549_99)), "54.9");
        assert_eq!([-0.012, 1.012].map(|it| roll(Roll(it))), ["0.0", "100.0"]);
        assert_eq!(shot(Roll(0.5712), 0.04), "57.1 - 4 streak");
    }

    #[test]
    fn odds_list_each_modifier_that_counts() {
        let modifiers = Modifiers { range: 2, size: -1, ..Modifiers::default() };
        assert_eq!(
            odds(Chance(0.75), Chance(0.775), &modifiers),
            "75 % to hit (base 77.5 %, range +2, size -1)"
        );
    }

    #[test]
    fn a_check_shows_roll_bonus_and_threshold() {
        assert_eq!(
            check(Check { threshold: 0.3, bonus: 0.25 }, Roll(0.125)),
            "rolls 12.5 + 25 bonus, needs 30"
        );
        assert_eq!(check(Check { threshold: -1.0, bonus: 0.25 }, Roll(0.9)), "no roll can pass");
    }
}
