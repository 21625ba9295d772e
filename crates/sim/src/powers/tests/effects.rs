//! What an `AttribMod` does, and for how long.

use lancesim_rules::{Heat, Location, Stat};

use super::{FIRING, flasks, heat, story, story_of};
use crate::dice::Purpose;
use crate::story::{A, B, Story, each};
use crate::{Event, UnitId};

fn gunnery<const N: usize>(power: &str, change: &str) -> [f64; N] {
    let definition =
        format!("Power @P {{ {power}; AttribMod {{ Attrib Gunnery; Magnitude 1; {change} }} }}");
    story(&definition, &["P"]).after_rounds(|story| story.stat(A, Stat::Gunnery))
}

#[test]
fn a_change_waits_for_its_delay_and_lasts_for_its_duration() {
    assert_eq!(gunnery("NumCharges 1", "Duration 20"), [6.0, 6.0, 5.0]);
    assert_eq!(gunnery("NumCharges 1", "Delay 10; Duration 10"), [5.0, 6.0, 5.0]);
    assert_eq!(gunnery("Type kAuto", "Delay 20"), [5.0, 5.0, 6.0, 6.0]);
    assert_eq!(gunnery("Type kAuto", "Requires round 2 =="), [5.0, 6.0, 5.0]);
}

#[test]
fn a_second_use_stacks_replaces_extends_or_is_ignored() {
    let twice = |stack: &str| gunnery("NumCharges 2", &format!("Duration 30; StackType {stack}"));
    assert_eq!(twice("kStack"), [6.0, 7.0, 7.0, 6.0, 5.0, 5.0, 5.0]);
    assert_eq!(twice("kReplace"), [6.0, 6.0, 6.0, 6.0, 5.0, 5.0, 5.0]);
    assert_eq!(twice("kExtend"), [6.0, 6.0, 6.0, 6.0, 6.0, 6.0, 5.0]);
    assert_eq!(twice("kIgnore"), [6.0, 6.0, 6.0, 5.0, 5.0, 5.0, 5.0]);
}

#[test]
fn repeating_changes_stack_in_the_same_ways() {
    let twice = |stack: &str| {
        let change = format!("Attrib Heat; Magnitude 1; Period 10; Duration 30; StackType {stack}");
        story(&format!("Power @P {{ NumCharges 2; AttribMod {{ {change} }} }}"), &["P"])
            .heat_by_round(A)
    };
    assert_eq!(twice("kStack"), [1, 3, 5, 6, 6, 6]);
    assert_eq!(twice("kReplace"), [1, 3, 4, 5, 5, 5]);
    assert_eq!(twice("kExtend"), [1, 2, 3, 4, 5, 6]);
    assert_eq!(twice("kIgnore"), [1, 2, 3, 3, 3, 3]);
}

#[test]
fn sums_come_before_products_whatever_their_order() {
    let definition = "Power @P { Type kAuto
        AttribMod { Attrib WalkSpeed; Aspect kStr; Magnitude 0.5 }
        AttribMod { Attrib WalkSpeed; Magnitude 30 } }";
    assert_eq!(story(definition, &["P"]).stat(A, Stat::WalkSpeed), (120.0 + 30.0) * 1.5);
}

#[test]
fn a_chance_is_rolled_at_each_use() {
    let mut story =
        story("Power @P { AttribMod { Attrib Heat; Magnitude 1; Chance 0.25 } }", &["P"]);
    assert_eq!(story.rolls(Purpose::Power, &[0.24, 0.26, 0.0]).heat_by_round(A), [1, 1, 2]);
}

#[test]
fn strength_on_heat_multiplies_what_the_unit_has() {
    let mut story =
        story("Power @P { AttribMod { Attrib Heat; Aspect kStr; Magnitude -0.5 } }", &["P"]);
    story.unit_mut(A).heat = Heat(40);
    assert_eq!(story.heat_by_round(A), [20, 10]);
}

#[test]
fn damage_strength_resistance_and_guard_scale_a_weapons_hit() {
    let damage = |own: &str, foes: &str| {
        let auto =
            |name, change| format!("Power @{name} {{ Type kAuto; AttribMod {{ {change} }} }};");
        let shooter = format!("units = [\"gunner\"], powers = [\"Own\"], {FIRING}");
        let mut story =
            story_of(&(auto("Own", own) + &auto("Foes", foes)), [&shooter, &flasks(1, &["Foes"])]);
        each!(story.hits(&[Location::CenterTorso]).activate(A), Event::Damaged { armor, .. } => armor)
            [0]
    };
    let (stronger, tougher) =
        ("Attrib Damage; Aspect kStr; Magnitude 1", "Attrib Damage; Aspect kRes; Magnitude 0.25");
    assert_eq!(damage(stronger, tougher), 10.0 * 2.0 * 0.75);
    assert_eq!(
        damage("Attrib Weapon.DamagePerShot; Magnitude 5", "Attrib Guard; Magnitude 1"),
        15.0 * 0.8
    );
}

#[test]
fn resistance_cuts_a_foes_change_to_a_stat() {
    let definitions =
        "Power @Slow { Type kAuto; Target kFoe; AttribMod { Attrib WalkSpeed; Magnitude -40 } }
        Power @Tough { Type kAuto; AttribMod { Attrib WalkSpeed; Aspect kRes; Magnitude 0.75 } }";
    let mut story = story_of(definitions, [&flasks(1, &["Slow"]), &flasks(1, &["Tough"])]);
    assert_eq!(story.after_rounds(|story| story.stat(B, Stat::WalkSpeed)), [110.0]);
}

#[test]
fn strengths_scale_a_power_unless_it_refuses_them() {
    let heats = |fields: &str| {
        let definitions = format!(
            "Power @Quick {{ Type kAuto; AttribMod {{ Attrib RechargeTime; Aspect kStr; Magnitude -0.5 }} }}
            Power @P {{ RechargeTime 40; {fields}; {} }}",
            heat(1)
        );
        story(&definitions, &["Quick", "P"]).heat_by_round(A)
    };
    assert_eq!([heats(""), heats("StrengthsDisallowed kRange")], [[1, 1, 2]; 2]);
    assert_eq!(
        [heats("IgnoreStrength kTrue"), heats("StrengthsDisallowed kRechargeTime")],
        [[1, 1, 1]; 2]
    );
}

#[test]
fn an_aura_follows_who_is_near_and_ends_with_its_caster() {
    let definition = "Power @P { Type kAuto; EffectArea kSphere; Radius 50; EntsAffected kTeammate
        AttribMod { Attrib Gunnery; Magnitude 1 } }";
    let mut story = story_of(definition, [&flasks(2, &["P"]), &flasks(1, &[])]);
    let mate = |story: &Story| story.stat(UnitId(1), Stat::Gunnery);
    assert_eq!(mate(&story), 6.0);
    assert_eq!(story.place(&[(0.0, 0.0), (0.0, 51.0)]).after_rounds(mate), [5.0]);
    assert_eq!(story.place(&[(0.0, 0.0), (0.0, 49.0)]).after_rounds(mate), [6.0, 6.0]);
    story.duel.add_damage(
        A,
        lancesim_rules::fall::Clusters::new(999.0, 999.0),
        Some(Location::Head),
        A,
    );
    assert_eq!(story.after_rounds(mate), [5.0]);
}

#[test]
fn a_timed_effect_runs_out_after_its_caster_dies() {
    let definition =
        "Power @P { Target kFoe; AttribMod { Attrib Gunnery; Magnitude -1; Duration 20 } }";
    let mut story = story_of(definition, [&flasks(2, &["P"]), &flasks(1, &[])]);
    story.round();
    story.duel.add_damage(
        A,
        lancesim_rules::fall::Clusters::new(999.0, 999.0),
        Some(Location::Head),
        A,
    );
    assert_eq!(story.after_rounds(|story| story.stat(UnitId(2), Stat::Gunnery)), [4.0, 5.0]);
}

#[test]
fn a_pet_answers_to_its_owner_and_leaves_when_its_time_is_up() {
    let definitions = format!(
        "Power @Call {{ NumCharges 1; AttribMod {{ Attrib Spawn dummy @Nuzzle; Duration 20 }} }}
        Power @Nuzzle {{ Target kMyOwner; {} }}",
        heat(8)
    );
    let mut story = story(&definitions, &["Call"]);
    let states = story.after_rounds(|story| (story.unit(A).heat.0, story.unit(UnitId(2)).alive));
    assert_eq!(states, [(0, true), (7, true), (14, true), (14, false)]);
}

#[test]
fn pets_that_spawn_pets_stop_at_the_fields_limit() {
    let definition =
        "Power @Breed { AttribMod { Attrib Spawn Light_Building @Breed; Magnitude 9 } }";
    let mut story = story(definition, &["Breed"]);
    assert_eq!(
        story.after_rounds::<_, 3>(|story| story.duel.units.len())[2],
        lancesim_rules::limits::UNITS
    );
    assert!(story.metric("power_overflows") > 0);
}

#[test]
fn a_powers_damage_takes_the_global_multiplier_as_any_attack_does() {
    let definition = "Power @P { Target kFoe; AttribMod { Attrib Damage; Magnitude 10 } }";
    let taken = |multiplier| {
        let lances = [&*flasks(1, &["P"]), &flasks(1, &[])];
        let set =
            format!("set.\"Game.CombatValueMultipliers.GlobalDamageMultiplier\" = {multiplier}");
        let mut story =
            super::with_scenario(definition, lances, |rest| Story::new(&format!("{set}\n{rest}")));
        crate::story::each!(story.round(), crate::Event::Damaged { armor, .. } => armor)
    };
    assert_eq!([1.0, 1.5].map(taken), [[10.0], [15.0]]);
}
