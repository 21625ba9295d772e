//! Pilots under the mods of a pack: abilities, bracing, initiative, wounds, bleeding and panic.

use lancesim_rules::Location::*;
use lancesim_rules::Stat;
use lancesim_rules::panic::Nerve;

use super::{A, B, LOW, MODS, PLAIN, Story, each};
use crate::dice::Purpose;
use crate::{Counter, Event, Failure, Knockdown, Means};

const HIGH: f64 = 0.999;

/// A gunner against a dummy, under the small pack and these keys.
fn under(keys: &str) -> Story {
    Story::shooting("gunner", "dummy", 100, &format!("{MODS}\nset = {{ {keys} }}\n{PLAIN}"))
}

fn deaths(events: &[Event]) -> Vec<Failure> {
    each!(events, Event::Died { failure, .. } => failure)
}

#[test]
fn a_pilot_from_the_data_has_its_own_abilities_and_no_trait_for_its_ratings() {
    let story = under(
        "'lance.B.pilot' = 'pilot_tough', 'lance.B.pilot.guts' = 10, 'ExpandedInitiative.Enabled' = true",
    );
    let profile = &story.unit(B).profile;
    // Piloting 6 would bring a seventh pip, and 50 t act in phase 5.
    assert_eq!((profile.defence.health, profile.stats[Stat::MaxPips], profile.phase), (8, 6.0, 3));
}

#[test]
fn bracing_has_the_packs_effects_until_the_mech_next_acts() {
    let mut story = under("'Game.ResolutionConstants.NormalBlowDamageMultiplier' = 1");
    let lost = |story: &mut Story| each!(story.hits(&[LeftLeg]).activate(A), Event::Damaged { armor, .. } => armor);
    story.duel.brace(B);
    assert_eq!(lost(&mut story), [8.0]);
    story.activate(B);
    assert_eq!(lost(&mut story), [10.0]);
}

#[test]
fn units_start_braced_and_evasive_until_they_act() {
    let mut story = under(
        "'IRTweaks.Fixes.SpawnProtection' = true, 'IRTweaks.Combat.SpawnProtection.EvasionPips' = 8",
    );
    assert_eq!((story.unit(B).braced, story.unit(B).pips), (true, 8));
    story.activate(B);
    assert_eq!((story.unit(B).braced, story.unit(B).pips), (false, 0));
}

#[test]
fn a_pilot_can_resist_an_injury() {
    // A modifier of 2 gives 20 %, less 2 x 5 for the 5 damage that the armour takes.
    let injuries = |roll| {
        let mut story = under("'IRTweaks.Fixes.PainTolerance' = true, 'weapon.gun.damage' = 5");
        story.hits(&[Head]).rolls(Purpose::Resistance, &[roll]).activate(A);
        story.unit(B).injuries
    };
    assert_eq!([0.099, 0.101].map(injuries), [0, 1]);
}

#[test]
fn a_wound_has_its_effects_and_severities_of_4_end_the_fight() {
    let mut story = under("'weapon.gun.damage' = 1, 'lance.B.pilot.guts' = 10");
    let mut wound =
        |rolls: [f64; 2]| deaths(&story.hits(&[Head]).rolls(Purpose::Wound, &rolls).activate(A));
    assert_eq!([wound([LOW, LOW]), wound([HIGH, HIGH])], [[], []]);
    assert_eq!(wound([0.5, LOW]), [Failure::Wounds]);
    assert_eq!(story.unit(B).profile.stats[Stat::Accuracy], 2.0);
}

#[test]
fn guts_4_bleeds_out_in_four_activations_at_a_rate_of_1_8() {
    let mut story = under("'lance.B.pilot.guts' = 4, 'unit.dummy.stats.BleedingRateMulti' = 0.9");
    story.hits(&[Head]).activate(A);
    let mut walks = Vec::new();
    for _ in 0..3 {
        assert_eq!(deaths(&story.activate(B)), []);
        walks.push(story.unit(B).profile.stats[Stat::WalkSpeed]);
    }
    assert_eq!(
        (walks, deaths(&story.activate(B))),
        (vec![120.0, 60.0, 60.0], vec![Failure::Bleeding])
    );
    assert_eq!(story.count(A, Counter::Kills(Means::Weapon)), 1);
}

#[test]
fn a_pilot_goes_a_step_for_each_failed_test_and_ejects_once_stressed() {
    let mut story = under("'PanicSystem.Enabled' = true, 'PanicSystem.BaseEjectionResist' = 0");
    story.unit_mut(B).armor[0][CenterTorso.index()] = 0.0;
    let mut hit = |roll| story.hits(&[CenterTorso]).rolls(Purpose::Panic, &[roll]).activate(A);
    let nerves = |events: Vec<Event>| each!(events, Event::NerveChanged { nerve, .. } => nerve);
    assert_eq!(
        [nerves(hit(HIGH)), nerves(hit(0.05)), nerves(hit(0.05))],
        [vec![], vec![Nerve::Unsettled], vec![Nerve::Stressed]]
    );
    assert_eq!(
        [Stat::Accuracy, Stat::ToHitThisUnit].map(|it| story.unit(B).profile.stats[it]),
        [1.0, -1.0]
    );
    let events = story.hits(&[CenterTorso]).rolls(Purpose::Panic, &[0.05, LOW]).activate(A);
    assert_eq!(deaths(&events), [Failure::Ejection]);
}

#[test]
fn damage_to_an_arm_frightens_nobody() {
    let mut story = under("'PanicSystem.Enabled' = true");
    story.unit_mut(B).armor[0][LeftArm.index()] = 0.0;
    let events = story.hits(&[LeftArm]).rolls(Purpose::Panic, &[LOW]).activate(A);
    assert_eq!(each!(events, Event::NerveChanged { nerve, .. } => nerve), []);
}

#[test]
fn a_mech_that_fails_to_stand_loses_its_activation() {
    let shots = |roll| {
        let mut story = under("'CAE.Enabled' = true, 'CAE.StoodUpPilotingRoll' = true");
        story.unit_mut(A).prone = true;
        story.rolls(Purpose::Footing, &[roll]).activate(A);
        (story.unit(A).prone, story.count(A, Counter::Shots))
    };
    assert_eq!([0.49, 0.51].map(shots), [(false, 1), (true, 0)]);
}

#[test]
fn a_weapons_recoil_can_fell_its_own_mech() {
    let falls = |roll| {
        let mut story = Story::shooting("HBK-4G", "dummy", 100, &format!("{MODS}\n{PLAIN}"));
        each!(story.rolls(Purpose::Footing, &[roll]).activate(A), Event::Fell { reason, .. } => reason)
    };
    assert_eq!([0.49, 0.51].map(falls), [vec![Knockdown::OwnFire], vec![]]);
}

#[test]
fn a_roll_decides_who_goes_first_under_skill_based_initiative() {
    let order = |rolls: [f64; 4]| {
        let mut story = under("'SkillBasedInit.Enabled' = true");
        each!(story.rolls(Purpose::Initiative, &rolls).round(), Event::Activated { unit, phase } => (unit, phase))
    };
    // Initiative 19 is phase 12, and the roll is from 1 to 7.
    assert_eq!(order([LOW, LOW, HIGH, LOW]), [(A, 13), (B, 19)]);
    assert_eq!(order([HIGH, LOW, 0.5, LOW]), [(B, 16), (A, 19)]);
}

#[test]
fn a_reinforcement_is_protected_only_if_the_pack_says_so() {
    let pips = [false, true].map(|on| {
        let mut story = under(&format!("'IRTweaks.Fixes.SpawnProtection' = true, 'IRTweaks.Combat.SpawnProtection.ApplyToReinforcements' = {on}"));
        let (position, facing) = (crate::Point::default(), story.unit(A).facing);
        let id = story.duel.spawn(crate::duel::Arrival { lance: 0, member: 0, team: 0, position, facing });
        story.unit(id.unwrap()).pips
    });
    assert_eq!(pips, [0, 6]);
}
