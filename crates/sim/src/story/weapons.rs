//! Ammunition, Streaks, jams, armour multipliers and the effects of a hit.

use lancesim_rules::Location::*;
use lancesim_rules::{Heat, Stat};

use super::{A, B, C, LOW, Story, each};
use crate::dice::Purpose;
use crate::{Counter, Event};

const MISS: (f64, f64) = (0.999, 0.5);
const HIT: (f64, f64) = (LOW, 0.5);

fn volleys(events: &[Event]) -> Vec<(u32, i32)> {
    each!(events, Event::Volley { shots, heat, .. } => (shots, heat.0))
}

fn rounds(story: &Story) -> Vec<u32> {
    story.unit(A).parts.rounds[1..3].to_vec()
}

#[test]
fn the_worst_protected_bin_goes_first_and_a_short_volley_is_cooler() {
    let keys = r#"weapon.gun = { shots = 20, heat = 18, ammo = "LRM" }
        unit.gunner = { armor = { left_arm = 80, right_arm = 30 }, extra_equipment = { left_arm = ["five"], right_arm = ["seven"] } }"#;
    let bins = r#"[item]
        five = { ammo = "LRM", rounds = 5 }
        seven = { ammo = "LRM", rounds = 7 }"#;
    assert_eq!(volleys(&Story::armed(200, keys, bins).activate(A)), [(12, 11)]);
    let mut story = Story::armed(200, &keys.replace("shots = 20", "shots = 4"), bins);
    story.activate(A);
    assert_eq!(rounds(&story), [5, 3]);
    story.unit_mut(A).armor[0][LeftArm.index()] = 0.0;
    story.activate(A);
    assert_eq!(rounds(&story), [4, 0], "it keeps to its bin until that is empty");
}

#[test]
fn another_kind_of_round_never_makes_up_a_shortfall() {
    let keys = r#"weapon.gun = { shots = 6, ammo = "SRM" }
        unit.gunner.extra_equipment.head = ["plain", "hot"]
        unit.dummy.stats.CACIncomingHeatMult = 1
        lance.A.doctrine.ammunition = "hot""#;
    let bins = r#"[item]
        plain = { ammo = "SRM", rounds = 50 }
        hot = { ammo = "SRM", rounds = 4, ammunition.heat_damage = 1.5 }"#;
    let events = Story::armed(200, keys, bins).shots(&[HIT; 4]).activate(A);
    assert_eq!(
        each!(events, Event::Volley { shots, loading, .. } => (shots, loading)),
        [(4, "hot".to_owned())]
    );
    assert_eq!(each!(events, Event::Heated { added, .. } => added), [Heat(8)]);
}

#[test]
fn only_the_mode_without_a_forbidden_range_fires_close_in() {
    let keys = "weapon.gun.mode = { long = { is_base = true, damage = 140, forbidden_range = 185 }, short.damage = 115 }";
    for (range, lost) in [(150, 125.0), (200, 150.0)] {
        let mut story = Story::armed(range, keys, "");
        story.hits(&[CenterTorso]).activate(A);
        assert_eq!(story.unit(B).damage_taken, lost);
    }
}

#[test]
fn a_streak_pays_only_for_what_hits() {
    let streak = r#"weapon.gun = { shots = 6, heat = 15, streak = true, internal_ammo = 20, jam_chance = 1 }"#;
    let locked = format!("{streak}\n'weapon.gun.one_roll' = true");
    for (keys, shots, heat, left) in [
        (&*locked, &[HIT, MISS, MISS][..], 15, 14),
        (&locked, &[MISS, HIT, HIT], 0, 20),
        (streak, &[HIT, MISS, HIT, HIT, MISS, HIT], 10, 16),
    ] {
        let mut story = Story::armed(200, keys, "");
        assert_eq!(volleys(&story.shots(shots).activate(A)), [(6, heat)]);
        assert_eq!((rounds(&story)[0], story.count(A, Counter::Hits)), (left, 20 - left));
        assert_eq!(story.count(A, Counter::Jams), u32::from(left < 20));
    }
}

fn rounds_fired_in(story: &mut Story) -> Vec<u32> {
    (1..=7).filter(|_| !volleys(&story.activate(A)).is_empty()).collect()
}

#[test]
fn a_cooldown_of_two_fires_in_every_third_round() {
    assert_eq!(rounds_fired_in(&mut Story::armed(200, "weapon.gun.cooldown = 2", "")), [1, 4, 7]);
}

#[test]
fn a_jam_lasts_until_a_later_activation_clears_it() {
    let rolls = [LOW, 0.9, LOW];
    let mut story = Story::armed(200, "weapon.gun.jam_chance = 0.2", "");
    assert_eq!(rounds_fired_in(story.rolls(Purpose::Jam, &rolls)), [1, 4, 5, 6, 7]);
    let mut story = Story::armed(200, "weapon.gun = { jam_chance = 0.2, jam_lasts = true }", "");
    assert_eq!(rounds_fired_in(story.rolls(Purpose::Jam, &rolls)), [1]);
}

#[test]
fn a_harmful_jam_is_a_critical_hit_instead() {
    for (harm, destroyed) in [("jam_damages", false), ("jam_destroys", true)] {
        let mut story =
            Story::armed(200, &format!("weapon.gun = {{ jam_chance = 0.2, {harm} = true }}"), "");
        let events = story.rolls(Purpose::Jam, &[LOW]).activate(A);
        assert_eq!(each!(events, Event::PartHit { destroyed, .. } => destroyed), [destroyed]);
        assert_eq!(volleys(&story.activate(A)).is_empty(), destroyed);
    }
}

#[test]
fn armour_multipliers_and_piercing_decide_where_damage_goes() {
    let sabot = "damage = 60, armor_multiplier = 0.75, structure_multiplier = 1.75";
    let piercing = "damage = 40, piercing = 15";
    for (gun, target, armor, lost) in [
        (sabot, "", 30, (30.0, 35.0)),
        (piercing, "", 100, (40.0, 15.0)),
        (piercing, "CACAPDamageMult = 2", 100, (40.0, 30.0)),
        (piercing, "CACAPProtection = true", 100, (40.0, 0.0)),
    ] {
        let keys = format!(
            "weapon.gun = {{ {gun} }}\nunit.dummy = {{ armor = {armor}, stats = {{ {target} }} }}"
        );
        let mut story = Story::armed(200, &keys, "");
        let before = story.left(B, CenterTorso);
        story.hits(&[CenterTorso]).activate(A);
        let after = story.left(B, CenterTorso);
        assert_eq!((before.0 - after.0, before.1 - after.1), lost, "{gun} {target}");
    }
}

#[test]
fn two_tags_and_a_narc_make_three_and_help_only_later_attacks() {
    let keys = r#"unit.gunner.equipment.center_torso = ["painter", "painter", "pod"]"#;
    let guns = r#"[weapon]
        painter = { base = "gun", on_hit = { name = "tag", add.ToHitThisActor = -1, duration = 2 } }
        pod = { base = "gun", on_hit = { name = "narc", add.ToHitThisActor = -2, duration = 3 } }"#;
    let mut story = Story::armed(200, keys, guns);
    let events = story.hits(&[CenterTorso; 3]).activate(A);
    assert_eq!(each!(events, Event::Volley { modifiers, .. } => modifiers.target), [0; 3]);
    let mut marks = vec![story.unit(B).profile.stats[Stat::ToHitThisUnit]];
    for _ in 0..3 {
        story.activate(B);
        marks.push(story.unit(B).profile.stats[Stat::ToHitThisUnit]);
    }
    assert_eq!(marks, [-3.0, -3.0, -2.0, 0.0]);
}

#[test]
fn acid_stacks_four_times_and_reaches_the_same_attacks_later_weapons() {
    let keys = r#"unit.gunner.equipment.center_torso = ["gun", "gun", "gun", "gun", "gun"]
        weapon.gun.on_hit = { add.DamageReductionMultiplierAll = 0.05, stacks = 4 }"#;
    let mut story = Story::armed(200, keys, "");
    story.hits(&[CenterTorso; 5]).activate(A);
    assert!((story.unit(B).profile.stats[Stat::DamageTaken] - 1.2).abs() < 1e-9);
    assert!((story.unit(B).damage_taken - (10.0 + 10.5 + 11.0 + 11.5 + 12.0)).abs() < 1e-3);
}

#[test]
fn an_inferno_costs_its_target_cooling_in_its_last_activation_too() {
    let mut story =
        Story::armed(200, "weapon.gun.on_hit = { add.HeatSinkCapacity = -6, duration = 2 }", "");
    story.hits(&[CenterTorso]).activate(A);
    let sinking =
        [0; 3].map(|_| each!(story.activate(B), Event::SankHeat { sinking, .. } => sinking.0)[0]);
    assert_eq!(sinking, [24, 24, 30]);
}

#[test]
fn a_status_can_go_by_the_attackers_activations_or_by_rounds() {
    let marked = |story: &Story| story.unit(B).profile.stats[Stat::ToHitThisUnit] < 0.0;
    let story = |clock| {
        let keys = format!(
            "weapon.gun.on_hit = {{ add.ToHitThisActor = -1, duration = 2, clock = '{clock}' }}"
        );
        let mut story = Story::armed(200, &keys, "");
        story.hits(&[CenterTorso]).activate(A);
        [B, B].into_iter().for_each(|id| _ = story.activate(id));
        assert!(marked(&story));
        story
    };
    let mut by_attacker = story("attackers_activations");
    by_attacker.activate(A);
    assert!(!marked(&by_attacker));
    let mut by_rounds = story("rounds");
    assert_eq!([0; 2].map(|_| (by_rounds.round(), marked(&by_rounds)).1), [true, false]);
}

#[test]
fn a_projectile_that_spreads_is_rolled_against_the_unit_that_it_picks() {
    let keys = "weapon.gun = { shots = 2, spread = 120 }\nlance.B.units = ['dummy', 'dummy']\nlance.A.doctrine.target = 'nearest'";
    let mut story = Story::armed(200, keys, "");
    story.put_near_second(A, -200.0, 0.0).put_near_second(C, 0.0, 40.0).unit_mut(C).pips = 2;
    let events = story.rolls(Purpose::Stray, &[0.59, 0.61]).shots(&[HIT; 2]).activate(A);
    let rolled =
        each!(events, Event::Volley { stray, modifiers, .. } => (stray, modifiers.evasion > 0));
    assert_eq!(rolled, [(None, false), (Some(C), true)]);
    assert_eq!([B, C].map(|id| story.unit(id).damage_taken), [10.0; 2]);
}

#[test]
fn a_shell_and_a_fading_beam_do_their_damage_by_range() {
    let shell =
        "damage = 40, projectiles = 10, shells = true, burst_after = 300, unburst_share = 0.6";
    let beam = "damage = 45, falloff = 0.3, falloff_curve = 'linear', falloff_start = 155, falloff_end = 450";
    for (gun, range, rolls, damage) in
        [(shell, 400, 10, 40.0), (shell, 200, 1, 24.0), (beam, 450, 1, 13.5)]
    {
        let mut story = Story::armed(
            range,
            &format!("weapon.gun = {{ {gun}, ranges = [0, 500, 500, 500, 500] }}"),
            "",
        );
        assert_eq!(volleys(&story.shots(&[HIT; 10]).activate(A))[0].0, rolls);
        assert!((story.unit(B).damage_taken - damage).abs() < 1e-3, "{gun}");
    }
}

#[test]
fn a_weapon_can_go_by_its_targets_tags_and_its_own_pips() {
    let keys = "weapon.gun = { accuracy_by_tag.prey = -2, by_pips.damage = 1 }\nunit.dummy.tags = ['Prey']";
    let mut story = Story::armed(200, keys, "");
    story.unit_mut(A).pips = 3;
    let events =
        story.hits(&[CenterTorso]).tell(|it| it.duel.shoot(A, B, &[crate::compiled::OptionId(0)]));
    assert_eq!(each!(events, Event::Volley { modifiers, .. } => modifiers.weapon), [-2]);
    assert_eq!(story.unit(B).damage_taken, 30.0);
}
