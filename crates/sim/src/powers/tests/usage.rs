//! When a power can be used, what it costs, and what stops it.

use lancesim_rules::{Heat, Location, Stat};

use super::{FIRING, flasks, heat, story, story_of};
use crate::dice::Purpose;
use crate::story::{A, B, Story, each};
use crate::{Event, Outcome};

const SHARP: &str = "AttribMod { Attrib Gunnery; Magnitude 1 }";

fn gunnery(story: &Story) -> f64 {
    story.stat(A, Stat::Gunnery)
}

/// The heat by round of a unit whose one power has these fields and adds 1 heat.
fn heats<const N: usize>(fields: &str) -> [i32; N] {
    story(&format!("Power @P {{ {fields}; {} }}", heat(1)), &["P"]).heat_by_round(A)
}

#[test]
fn recharge_period_charges_and_lifetime_space_and_limit_uses() {
    assert_eq!(heats(""), [1, 2, 3, 4]);
    assert_eq!(heats("RechargeTime 25"), [1, 1, 1, 2]);
    assert_eq!(heats("ActivatePeriod 20"), [1, 1, 2, 2]);
    assert_eq!(heats("NumCharges 2"), [1, 2, 2, 2]);
    assert_eq!(heats("Lifetime 90; LifetimeInGame 30"), [1, 2, 3, 3]);
    assert_eq!(heats("EnduranceCost 5; ActivateRequires round 2 >"), [0, 0, 6, 12]);
    assert_eq!(heats("HighlightEval uses 3 <"), [1, 2, 3, 3]);
}

#[test]
fn an_auto_power_pulses_by_its_period() {
    assert_eq!(heats("Type kAuto"), [1, 2, 3, 4]);
    assert_eq!(heats("Type kAuto; ActivatePeriod 30; EnduranceCost 2"), [3, 3, 3, 6]);
    assert_eq!(heats("Type kAuto; NumCharges 3"), [1, 2, 3, 3]);
}

#[test]
fn a_toggle_costs_each_round_and_stops_when_unwanted_or_spent() {
    assert_eq!(heats("Type kToggle; EnduranceCost 5; ActivatePeriod 20"), [6, 11, 17, 22]);
    assert_eq!(heats("Type kToggle; UsageTime 20"), [1, 2, 2, 2]);
    assert_eq!(heats("Type kToggle; RechargeTime 20; HighlightEval round 2 !="), [1, 1, 1, 2, 3]);
    let mut story = story(&format!("Power @P {{ Type kToggle; UsageTime 20; {SHARP} }}"), &["P"]);
    assert_eq!(story.after_rounds(gunnery), [6.0, 6.0, 5.0]);
}

#[test]
fn a_random_condition_is_rolled_once_an_activation() {
    for fields in ["Type kClick", "Type kToggle", "Type kAuto", "Target kFoe; EntsAffected kNone"] {
        let change = "AttribMod { Attrib Heat; Target kSelf; Magnitude 1 }";
        let definition = format!("Power @P {{ {fields}; ActivateRequires rand 0.3 <; {change} }}");
        let mut story = story_of(&definition, [&flasks(1, &["P"]), &flasks(3, &[])]);
        story.rolls(Purpose::Power, &[0.5, 0.2, 0.2, 0.5, 0.2]);
        assert_eq!(story.heat_by_round(A), [0, 1, 2, 2, 3], "{fields}");
    }
}

#[test]
fn the_preferred_power_takes_the_one_attack() {
    let power = |name, preference, amount| {
        format!(
            "Power @{name} {{ TimeToActivate 1; PreferenceMultiplier {preference}; {} }};",
            heat(amount)
        )
    };
    let mut story = story(&(power("Low", 1, 1) + &power("High", 2, 10)), &["Low", "High"]);
    assert_eq!(story.heat_by_round(A), [10, 20]);
}

#[test]
fn a_wind_up_lands_next_time_unless_the_caster_is_damaged() {
    let definition = format!("Power @P {{ InterruptTime 1; NumCharges 1; {} }}", heat(7));
    let after = |hits: &[Location]| {
        let mut story =
            story_of(&definition, [&flasks(1, &["P"]), &format!("units = [\"gunner\"], {FIRING}")]);
        story.activate(A);
        let at_once = story.unit(A).heat.0;
        story.hits(hits).activate(B);
        story.duel.round += 1;
        story.activate(A);
        [at_once, story.unit(A).heat.0]
    };
    assert_eq!([after(&[]), after(&[Location::LeftArm])], [[0, 7], [0, 0]]);
}

#[test]
fn shutdown_holds_and_lying_prone_stuns() {
    let used = |fields: &str, prone: bool| {
        let mut story = story(&format!("Power @P {{ {fields}; {} }}", heat(1)), &["P"]);
        (story.unit_mut(A).prone, story.unit_mut(A).shut_down) = (prone, !prone);
        let events = story.activate(A);
        let first = events.iter().find_map(|event| match event {
            Event::Note { .. } => Some(true),
            Event::StoodUp { .. } | Event::Restarted { .. } => Some(false),
            _ => None,
        });
        first == Some(true)
    };
    assert_eq!(
        [used("CastThroughHold kTrue", false), used("CastThroughStun kTrue", true)],
        [true; 2]
    );
    assert_eq!(
        [used("CastThroughStun kTrue", false), used("CastThroughHold kTrue", true)],
        [false; 2]
    );
}

#[test]
fn a_shutdown_drops_a_toggle_that_does_not_ignore_it() {
    let after_shutdown = |fields: &str| {
        let mut story = story(&format!("Power @P {{ Type kToggle; {fields}; {SHARP} }}"), &["P"]);
        story.unit_mut(A).heat = Heat(150);
        story.activate(A);
        assert!(story.unit(A).shut_down);
        gunnery(&story)
    };
    assert_eq!([after_shutdown(""), after_shutdown("ToggleIgnoreHold kTrue")], [5.0, 6.0]);
}

#[test]
fn one_power_of_a_group_is_on_and_a_click_displaces_it() {
    let definitions = format!(
        "Power @Low {{ Type kToggle; GroupMembership kStance; {SHARP} }}
        Power @High {{ Type kToggle; GroupMembership kStance; PreferenceMultiplier 2
            HighlightEval round 1 >; AttribMod {{ Attrib Gunnery; Magnitude 3 }} }}
        Power @Click {{ GroupMembership kStance; PreferenceMultiplier 0; HighlightEval round 3 == }}"
    );
    let mut story = story(&definitions, &["Low", "High", "Click"]);
    assert_eq!(story.after_rounds(gunnery), [6.0, 8.0, 6.0, 8.0]);
}

#[test]
fn modes_allow_and_stop_powers() {
    let with_mode = |mode: &str, fields: &str| {
        let definitions = format!(
            "Power @Switch {{ HighlightEval round 2 ==; AttribMod {{ Attrib SetMode {mode}; Duration 20 }} }}
            Power @P {{ {fields}; {SHARP} }}"
        );
        story(&definitions, &["Switch", "P"]).after_rounds(gunnery)
    };
    assert_eq!(with_mode("kHot", "Type kAuto; ModesRequired kHot"), [5.0, 6.0, 6.0, 5.0]);
    assert_eq!(with_mode("kHot", "Type kAuto; ActivateRequires kHot"), [5.0, 6.0, 6.0, 5.0]);
    assert_eq!(with_mode("kHot", "Type kAuto; ModesDisallowed kHot"), [6.0, 5.0, 5.0, 6.0]);
    assert_eq!(with_mode("kDisable_All", "Type kAuto"), [6.0, 5.0, 5.0, 6.0]);
    assert_eq!(with_mode("kDisable_Toggle", "Type kToggle"), [6.0, 5.0, 5.0, 6.0]);
    assert_eq!(with_mode("kDisable_Toggle", "Type kAuto"), [6.0; 4]);
}

#[test]
fn a_clicks_mode_stays_until_cleared() {
    let definitions = format!(
        "Power @On {{ NumCharges 1; AttribMod {{ Attrib SetMode kHot }} }}
        Power @Off {{ HighlightEval round 3 ==; AttribMod {{ Attrib ClearMode kHot }} }}
        Power @P {{ ModesRequired kHot; {} }}",
        heat(1)
    );
    assert_eq!(story(&definitions, &["On", "Off", "P"]).heat_by_round(A), [1, 2, 2, 2]);
}

#[test]
fn toggles_drop_in_their_order() {
    let toggle = |name: &str, bit: u32| {
        format!(
            "Power @{name} {{ Type kToggle; RechargeTime 99; ToggleDroppable {name}
            AttribMod {{ Attrib BonusHealth; Magnitude {bit} }} }};"
        )
    };
    let names = ["Never", "Last", "Sometimes", "First", "Always"];
    let toggles: String =
        names.iter().zip([1, 2, 4, 8, 16]).map(|(name, bit)| toggle(name, bit)).collect();
    let definitions = toggles
        + "Power @Jam { Target kFoe; HighlightEval round 1 >; AttribMod { Attrib DropToggles } }";
    let mut story = story_of(&definitions, [&flasks(1, &names), &flasks(1, &["Jam"])]);
    let base = story.stat(A, Stat::BonusHealth);
    let on = story.after_rounds(|story| story.stat(A, Stat::BonusHealth) - base);
    assert_eq!(on, [31.0, 7.0, 3.0, 1.0, 1.0]);
}

#[test]
fn a_chain_uses_a_power_that_is_not_owned() {
    let definitions = format!(
        "Power @First {{ RechargeTime 20; ChainIntoPower @Second; {} }}
        Power @Second {{ Target kFoe; EnduranceCost 2; {} }}",
        heat(1),
        heat(40)
    );
    let mut story = story(&definitions, &["First"]);
    // Fifty tons take 87.5 % of others' heat.
    assert_eq!(story.after_rounds(Story::heats), [[3, 35], [3, 35]]);
    assert_eq!([story.metric("power_uses"), story.metric("power_uses.Second")], [2, 1]);
}

#[test]
fn grants_stack_or_make_copies_up_to_their_limits() {
    let uses_of_four_grants = |fields: &str| {
        let definitions = format!(
            "Power @Depot {{ NumCharges 4; AttribMod {{ Attrib GrantPower @Pod }} }}
            Power @Pod {{ NumCharges 1; HighlightEval round 4 >; {fields} }}"
        );
        story(&definitions, &["Depot"]).after_rounds::<_, 9>(|story| story.metric("power_uses.Pod"))
            [8]
    };
    let fields = [
        "",
        "NumAllowed 2",
        "StackingUsage kTrue",
        "StackingUsage kTrue; MaxNumCharges 3",
        "BuyRequires tonnage 60 >",
    ];
    assert_eq!(fields.map(uses_of_four_grants), [1, 2, 4, 3, 0]);
}

#[test]
fn a_spent_power_is_lost_only_if_destroyed_on_its_limit() {
    let owned = |fields: &str| {
        let definitions = format!(
            "Power @Pod {{ NumCharges 2; {fields} }}; Power @P {{ Type kAuto; ActivateRequires @Pod; {SHARP} }}"
        );
        story(&definitions, &["Pod", "P"]).after_rounds(gunnery)
    };
    assert_eq!([owned(""), owned("DestroyOnLimit kTrue")], [[6.0, 6.0], [6.0, 5.0]]);
}

#[test]
fn a_cycle_of_grants_is_bounded_by_the_moments_of_an_activation() {
    let swap = |own, other| {
        format!(
            "Power @{own} {{ AttribMod {{ Attrib GrantPower @{other} }}; AttribMod {{ Attrib RevokePower @{own} }} }};"
        )
    };
    let mut story = story(&(swap("Tick", "Tock") + &swap("Tock", "Tick")), &["Tick"]);
    assert_eq!(story.after_rounds(|story| story.metric("power_uses")), [2, 4, 6]);
}

#[test]
fn a_dying_unit_can_take_its_killer_with_it() {
    let definition =
        "Power @Meltdown { CastableAfterDeath kTrue; ActivateRequires alive !; Target kFoe
        AttribMod { Attrib Damage center_torso; Magnitude 500 } }";
    let mut story = story_of(
        definition,
        [&format!("units = [\"gunner\"], {FIRING}"), &flasks(1, &["Meltdown"])],
    );
    story.strip_armor(B).unit_mut(B).structure[Location::CenterTorso] = 1.0;
    let events = story.hits(&[Location::CenterTorso]).activate(A);
    assert_eq!(
        each!(events, Event::Died { unit, killer, .. } => (unit, killer)),
        [(B, Some(A)), (A, Some(B))]
    );
    assert_eq!(story.duel.last_standing(), Some(Outcome::Mutual));
}
