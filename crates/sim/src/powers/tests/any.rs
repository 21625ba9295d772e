//! Whatever the definitions, duels end, and one leaves nothing behind for the next.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::matchup_of;
use crate::{Arena, DuelRunner, replay};

/// Each row is one field, or some that go together, with the values to try.
#[rustfmt::skip]
const POWER: [&[&str]; 10] = [
    &["", "Type kAuto", "Type kToggle"],
    &["", "Target kFoe", "Target kAny", "Target kLocation", "Target kPosition", "Target kDeadOrAliveFriend kMyPet"],
    &["", "EffectArea kMap; EntsAffected kAny kDeadFoe", "EffectArea kCone; Arc 2; MaxTargetsHit 2"],
    &["", "", "InterruptTime 5", "TimeToActivate 5", "EnduranceCost 20"],
    &["", "RechargeTime 20", "NumCharges 2; DestroyOnLimit kTrue", "UsageTime 20; Lifetime 40"],
    &["", "NumAllowed 3", "StackingUsage kTrue"],
    &["", "", "ModesRequired kHot", "ModesDisallowed kHot", "GroupMembership kOne"],
    &["", "CastableAfterDeath kTrue; CastThroughHold kTrue; CastThroughStun kTrue"],
    &["", "", "ActivateRequires rand 0.5 <", "HighlightEval heat range <", "BuyRequires rand 0.5 <"],
    &["", "Accuracy 0.5; AttackTypes kFire_Attack"],
];

#[rustfmt::skip]
const CHANGE: [&[&str]; 4] = [
    &[
        "Attrib Heat; Magnitude 1e6", "Attrib Heat; Aspect kStr; Magnitude -3", "Attrib Instability; Magnitude 90",
        "Attrib Instability; Magnitude -90", "Attrib Damage all; Magnitude 30", "Attrib Damage; Magnitude heat 9 -",
        "Attrib Damage; Aspect kStr; Magnitude 1e6", "Attrib Evasion; Magnitude 1e6", "Attrib Guard; Magnitude 9",
        "Attrib Initiative; Magnitude -1e6", "Attrib WalkSpeed; Aspect kStr; Magnitude 1e6",
        "Attrib MaxStability; Magnitude -1e6", "Attrib Weapon.ShotsWhenFired; Magnitude -9",
        "Attrib RechargeTime; Aspect kStr; Magnitude 1e6", "Attrib SetMode kHot", "Attrib SetMode kDisable_All",
        "Attrib ClearMode kHot", "Attrib GrantPower @P0", "Attrib GrantPower @P2", "Attrib RevokePower @P1",
        "Attrib DropToggles", "Attrib Spawn LCT-1V @P2",
    ],
    &["", "Target kSelf"],
    &["", "", "Duration 20", "Delay 10", "Duration 20; Period 5", "Duration 1e6; Delay 1e6"],
    &["", "Chance 0.5", "Requires heat 9 >", "StackType kReplace", "StackType kExtend"],
];

fn one_of_each(rows: &[&'static [&'static str]]) -> impl Strategy<Value = String> + use<> {
    let picks: Vec<_> = rows.iter().map(|&row| select(row)).collect();
    picks.prop_map(|fields| fields.join(";"))
}

/// The inside of a power, which may chain into the `next`.
fn power(next: &'static str) -> impl Strategy<Value = String> {
    let changes = prop::collection::vec(one_of_each(&CHANGE), 1..4);
    (one_of_each(&POWER), select(vec!["NULL", next]), changes).prop_map(
        |(fields, chain, changes)| {
            let changes: String =
                changes.iter().map(|it| format!("AttribMod {{ {it} }};")).collect();
            format!("{fields}; ChainIntoPower {chain}; {changes}")
        },
    )
}

proptest! {
    #![proptest_config(Config {
        cases: 150,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_three_powers(first in power("@P1"), second in power("@P2"), third in power("NULL")) {
        let definitions =
            format!("Power @P0 {{ {first} }}; Power @P1 {{ {second} }}; Power @P2 {{ {third} }}");
        let lances = [
            "units = ['JR7-D', 'BULLDOG'], powers = ['P0', 'P1']",
            "units = ['HBK-4P', 'Light_Building'], powers = ['P1', 'P2']",
        ];
        let mut matchup = matchup_of(&definitions, lances);
        matchup.max_rounds = 4;
        let arena = Arena::new(&matchup);
        let mut player = DuelRunner::new(&arena);
        player.play(1, 1);
        prop_assert_eq!(player.play(1, 2), &replay(&arena, 1, 2).record);
    }
}
