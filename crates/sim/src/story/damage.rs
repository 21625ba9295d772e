//! Armour, structure, transfer, critical hits, injuries and deaths.

use lancesim_rules::Location::{self, *};

use super::{A, B, LOW, PLAIN, Story, each};
use crate::dice::Purpose;
use crate::{Cause, Counter, Event, Failure, Knockdown, Means};

/// The target has 20 armour and 30 structure everywhere.
fn hit_for(damage: u32, target_equipment: &str) -> Story {
    let more = format!(
        r#"[weapon.big]
        base = "gun"
        damage = {damage}
        [unit.own]
        base = "dummy"
        equipment = {{ center_torso = ["big"] }}
        [unit.target]
        base = "dummy"
        equipment = {{ {target_equipment} }}
        {PLAIN}"#
    );
    let mut story = Story::shooting("own", "target", 100, &more);
    (story.unit_mut(B).armor, story.unit_mut(B).structure.0) = ([[20.0; 8]; 2], [30.0; 8]);
    story
}

fn deaths(events: &[Event]) -> Vec<(Failure, Cause)> {
    each!(events, Event::Died { failure, cause, .. } => (failure, cause))
}

/// Hits an exposed location for 1, with a critical hit on the named part.
fn crit(story: &mut Story, location: Location, part: &str) -> Vec<Event> {
    story.strip_armor(B).hits(&[location]).crits(B, location, part).activate(A)
}

#[test]
fn damage_strips_armour_then_structure_then_the_next_locations_armour() {
    let mut story = hit_for(75, "");
    let events = story.hits(&[LeftArm]).activate(A);
    assert_eq!([story.left(B, LeftArm), story.left(B, LeftTorso)], [(0.0, 0.0), (0.0, 25.0)]);
    assert_eq!(each!(events, Event::CritRoll { .. } => ()), [], "transferred damage rolls no crit");
}

#[test]
fn a_side_torso_takes_its_arm_and_injures_the_pilot() {
    let mut story = hit_for(50, "");
    story.hits(&[RightTorso]).activate(A);
    assert_eq!([story.left(B, RightArm), story.left(B, CenterTorso)], [(0.0, 0.0), (20.0, 30.0)]);
    assert_eq!(story.unit(B).injuries, 1);
}

#[test]
fn the_head_passes_nothing_on_and_the_kill_is_credited() {
    let mut story = hit_for(500, "");
    assert_eq!(deaths(&story.hits(&[Head]).activate(A)), [(Failure::Head, Cause::Weapon)]);
    assert_eq!(story.left(B, CenterTorso), (20.0, 30.0));
    assert_eq!(story.count(A, Counter::Kills(Means::Weapon)), 1);
}

#[test]
fn one_leg_fells_a_mech_and_two_kill_it() {
    let mut story = hit_for(50, "");
    story.unit_mut(B).armor[0][CenterTorso.index()] = 500.0;
    story.hits(&[LeftLeg]).activate(A);
    assert_eq!(story.count(B, Counter::Knockdowns(Knockdown::LegLoss)), 1);
    story.activate(B);
    assert_eq!(story.unit(B).instability, 26.0, "a fifth of the bar never recovers");
    assert_eq!(deaths(&story.hits(&[RightLeg]).activate(A)), [(Failure::Legs, Cause::Weapon)]);
}

#[test]
fn a_pilot_with_guts_five_dies_of_the_fourth_injury() {
    let mut story = hit_for(1, "");
    let outcomes = [0; 4].map(|_| deaths(&story.hits(&[Head]).activate(A)));
    assert_eq!(outcomes, [vec![], vec![], vec![], vec![(Failure::Pilot, Cause::Weapon)]]);
}

#[test]
fn many_head_hits_in_one_attack_are_one_injury() {
    let mut story = Story::shooting("HBK-4P", "AS7-D", 80, "");
    story.unit_mut(B).armor[0][Head.index()] = 500.0;
    story.hits(&[Head; 4]).activate(A);
    assert_eq!(story.unit(B).injuries, 1);
}

#[test]
fn the_crit_chance_is_a_half_or_the_share_of_structure_lost() {
    let chance = |structure| {
        let mut story = hit_for(1, "");
        // A Hunchback's centre torso has 80.
        story.strip_armor(B).unit_mut(B).structure[CenterTorso] = structure;
        each!(story.hits(&[CenterTorso]).activate(A), Event::CritRoll { chance, .. } => chance.0)
    };
    assert_eq!([chance(80.0), chance(21.0)], [[0.5], [0.75]]);
}

#[test]
fn an_empty_slot_wastes_the_crit() {
    let mut story = hit_for(1, "");
    let events = story.strip_armor(B).hits(&[LeftTorso]).rolls(Purpose::Crit, &[LOW]).activate(A);
    assert_eq!(each!(events, Event::CritRoll { part, .. } => part), [None]);
}

#[test]
fn a_weapon_is_damaged_by_one_crit_and_destroyed_by_two() {
    let mut story = hit_for(1, r#"left_torso = ["gun"]"#);
    let destroyed = [0; 2].map(|_| each!(crit(&mut story, LeftTorso, "gun"), Event::PartHit { destroyed, .. } => destroyed));
    assert_eq!(destroyed, [[false], [true]]);
    story.activate(B);
    assert_eq!(story.unit(B).profile.usable_options(&story.unit(B).parts).count(), 0);
}

#[test]
fn each_engine_hit_costs_fifteen_sinking_and_the_third_kills() {
    let mut story = hit_for(1, "");
    for left in [15, 0] {
        crit(&mut story, CenterTorso, "engine");
        assert_eq!(each!(story.activate(B), Event::SankHeat { sinking, .. } => sinking.0), [left]);
    }
    assert_eq!(
        deaths(&crit(&mut story, CenterTorso, "engine")),
        [(Failure::Engine, Cause::Weapon)]
    );
}

#[test]
fn gyro_hits_halve_the_unsteady_threshold_and_then_remove_it() {
    let mut story = hit_for(1, "");
    let thresholds = [0; 2].map(|_| {
        crit(&mut story, CenterTorso, "gyro");
        story.unit(B).profile.bar.unsteady
    });
    // Piloting 5 is unsteady from 61 % of 130.
    assert_eq!(thresholds, [39.65, 0.0]);
    assert!(story.unit(B).unsteady);
}

#[test]
fn a_cockpit_crit_kills() {
    assert_eq!(
        deaths(&crit(&mut hit_for(1, ""), Head, "cockpit")),
        [(Failure::Head, Cause::Weapon)]
    );
}

#[test]
fn a_shoulder_crit_spoils_that_arms_aim() {
    let more = format!(
        r#"set = {{ "lance.B.doctrine.fire" = "all" }}
        [unit.target]
        base = "dummy"
        equipment = {{ left_arm = ["gun"], right_arm = ["gun"], head = ["gun"] }}
        {PLAIN}"#
    );
    let mut story = Story::shooting("gunner", "target", 100, &more);
    crit(&mut story, LeftArm, "upper arm");
    crit(&mut story, RightArm, "shoulder");
    let mut penalties = each!(story.activate(B), Event::Volley { modifiers, shown, .. } => (modifiers.actuators, shown.0));
    penalties.sort_by_key(|volley| volley.0);
    // Arms are 1 easier to begin with.
    assert_eq!(penalties, [(0, 0.9), (1, 0.9), (4, 0.75)]);
}

#[test]
fn a_parts_effects_are_lost_with_it() {
    let mut story = hit_for(50, r#"right_arm = ["Hatchet"]"#);
    let has_hatchet = |story: &Story| {
        story.duel.unit(B).profile.stats.is_on(lancesim_rules::Stat::HasPhysicalWeapon)
    };
    assert!(has_hatchet(&story));
    story.hits(&[RightArm]).activate(A);
    assert!(!has_hatchet(&story));
}

#[test]
fn a_vehicle_dies_with_any_location() {
    let mut story = Story::shooting("HBK-4G", "BULLDOG", 100, "");
    let events = story.strip_armor(B).shots(&[(LOW, LOW); 4]).activate(A);
    assert_eq!(each!(events, Event::LocationDestroyed { location, .. } => location), [Turret]);
    assert_eq!(deaths(&events), [(Failure::Structure, Cause::Weapon)]);
}
