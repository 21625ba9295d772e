//! Critical hits under CustomAmmoCategories, a pack's own critical effects, and hull breaches.

use lancesim_rules::Location::{self, *};
use lancesim_rules::Stat;

use super::{A, B, LOW, MODS, PLAIN, SHIPPED, Story, each};
use crate::dice::Purpose;
use crate::{Cause, Event, Failure, Luck};

fn chances(events: &[Event]) -> Vec<f64> {
    each!(events, Event::CritRoll { chance, .. } => (chance.0 * 1000.0).round() / 1000.0)
}

#[test]
fn each_hit_past_armour_rolls_by_what_was_there_before_it() {
    let mut story = Story::shooting(
        "gunner",
        "dummy",
        100,
        &format!("{SHIPPED}\nset.'weapon.gun.shots' = 6\n{PLAIN}"),
    );
    story.unit_mut(B).armor[0][LeftTorso.index()] = 15.0;
    // The first is stopped and the second breaks the armour. The others meet 55, 45, 35 and 25 of 60.
    assert_eq!(chances(&story.hits(&[LeftTorso; 6]).activate(A)), [0.1, 0.5, 0.5, 0.5, 0.583]);
}

#[test]
fn a_piercing_weapon_rolls_though_armour_stops_it() {
    let mut story = Story::shooting("HBK-4G", "dummy", 100, &format!("{MODS}\n{PLAIN}"));
    assert_eq!(chances(&story.hits(&[LeftTorso, LeftTorso]).activate(A)), [0.2]);
}

#[test]
fn an_empty_location_passes_a_critical_hit_inward() {
    let lands = |passes| {
        let more = format!("{SHIPPED}\nset.'CAC.CritLocationTransfer' = {passes}\n{PLAIN}");
        let mut story = Story::shooting("gunner", "dummy", 100, &more);
        let events =
            story.strip_armor(B).hits(&[LeftTorso]).rolls(Purpose::Crit, &[LOW, LOW]).activate(A);
        each!(events, Event::PartHit { part, .. } => story.unit(B).unit_type.unit.parts[part].location)
    };
    assert_eq!([lands(true), lands(false)], [vec![CenterTorso], vec![]]);
}

#[test]
fn a_vehicles_ammunition_explodes() {
    let more = format!(
        "{SHIPPED}\nunit.tank = {{ base = 'BULLDOG', equipment.front = ['AC20 ammo'] }}\n{PLAIN}"
    );
    let mut story = Story::shooting("gunner", "tank", 100, &more);
    let events = story.strip_armor(B).shots(&[(LOW, 0.99)]).crits(B, Front, "ammo").activate(A);
    assert_eq!(
        each!(events, Event::Died { failure, cause, .. } => (failure, cause)),
        [(Failure::Structure, Cause::CritExplosion)]
    );
}

fn against_the_packs_mech() -> Story {
    let mut story = Story::shooting("gunner", "HBK-4G", 100, &format!("{MODS}\n{PLAIN}"));
    story.strip_armor(B);
    story
}

fn after_crit(story: &mut Story, at: Location, part: &str, stat: Stat) -> f64 {
    story.hits(&[at]).crits(B, at, part).activate(A);
    story.unit(B).profile.stats[stat]
}

#[test]
fn a_destroyed_hip_replaces_the_penalties_of_its_own_leg() {
    let mut story = against_the_packs_mech();
    let hits = [(LeftLeg, "own_foot"), (RightLeg, "own_foot"), (LeftLeg, "own_hip")];
    assert_eq!(
        hits.map(|(at, part)| after_crit(&mut story, at, part, Stat::ActuatorMalus)),
        [-1.0, -2.0, -5.0]
    );
    assert_eq!(story.unit(B).profile.piloting.rating, 0);
}

#[test]
fn linked_parts_share_a_count_whose_steps_replace_each_other_and_whose_last_kills() {
    let mut story = against_the_packs_mech();
    let whole = story.unit(B).profile.dissipation;
    for (at, lost) in [(LeftTorso, 10.0), (CenterTorso, 12.0)] {
        assert_eq!(after_crit(&mut story, at, "own_engine", Stat::HeatSinkCapacity), whole - lost);
        assert_eq!(story.unit(B).profile.dissipation, whole - lost);
    }
    let events = story.hits(&[CenterTorso]).crits(B, CenterTorso, "own_engine").activate(A);
    assert_eq!(each!(events, Event::Died { failure, .. } => failure), [Failure::Engine]);
}

#[test]
fn a_lost_location_counts_a_hit_for_each_slot_of_a_linked_part() {
    let mut story = against_the_packs_mech();
    let whole = story.unit(B).profile.dissipation;
    story.unit_mut(B).structure[LeftTorso] = 10.0;
    story.hits(&[LeftTorso]).activate(A);
    assert_eq!((story.unit(B).alive, story.unit(B).profile.dissipation), (true, whole - 12.0));
}

fn on_the_moon(at: Location, gear: &str) -> (Story, Vec<Event>) {
    let more = format!(
        "{SHIPPED}\nset = {{ 'field.biome' = 'lunar', 'CBTBE.Features.BiomeBreaches' = true, 'weapon.gun.damage' = 1 }}
        item.seal = {{ stats.CBTBE_HullBreachImmunity = true }}
        unit.target = {{ base = 'dummy', equipment.left_torso = ['AC20 ammo', {gear}] }}\n{PLAIN}"
    );
    let mut story = Story::shooting("gunner", "target", 100, &more);
    let events = story.strip_armor(B).hits(&[at]).rolls(Purpose::Breach, &[0.169]).activate(A);
    (story, events)
}

#[test]
fn a_breach_stops_every_part_there_and_sets_off_nothing() {
    let (story, events) = on_the_moon(LeftTorso, "");
    assert_eq!(each!(events, Event::Chanced { luck, .. } => luck), [Luck::Breach(LeftTorso)]);
    assert_eq!((story.unit(B).alive, story.unit(B).parts.loaded_bins.count()), (true, 1));
    for (at, failure) in [(Head, Failure::Pilot), (CenterTorso, Failure::Engine)] {
        let deaths =
            each!(on_the_moon(at, "").1, Event::Died { failure, cause, .. } => (failure, cause));
        assert_eq!(deaths, [(failure, Cause::Breach)]);
    }
}

#[test]
fn a_sealed_location_and_a_leg_do_not_roll() {
    for (at, gear) in [(LeftTorso, "'seal'"), (LeftLeg, "")] {
        assert_eq!(each!(on_the_moon(at, gear).1, Event::Chanced { luck, .. } => luck), []);
    }
}
