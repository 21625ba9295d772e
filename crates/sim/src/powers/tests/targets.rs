//! Whom a power reaches.

use super::{flasks, heat, story_of};
use crate::dice::Purpose;
use crate::duel::Circle;
use crate::story::{A, Story};
use crate::{Point, UnitId};

const NOBODY: [usize; 0] = [];

/// The caster and a lancemate, then four foes.
const PLACES: [(f32, f32); 6] =
    [(0.0, 0.0), (10.0, 0.0), (100.0, 0.0), (100.0, 90.0), (200.0, 0.0), (-150.0, 0.0)];

fn field(fields: &str) -> Story {
    let definition = format!("Power @P {{ {fields}; {} }}", heat(8));
    let mut story = story_of(&definition, [&flasks(2, &["P"]), &flasks(4, &[])]);
    story.place(&PLACES);
    story
}

fn warmed(story: &Story) -> Vec<usize> {
    (0..PLACES.len()).filter(|&unit| story.heats()[unit] > 0).collect()
}

fn reached(fields: &str) -> Vec<usize> {
    let mut story = field(fields);
    story.activate(A);
    warmed(&story)
}

#[test]
fn a_single_target_is_the_nearest_that_will_do() {
    assert_eq!(reached(""), [0]);
    assert_eq!(reached("Target kFoe"), [2]);
    assert_eq!(reached("Target kTeammate"), [1]);
    assert_eq!(reached("Target kFoe; Range 99"), NOBODY);
    assert_eq!(reached("Target kFoe; TargetRequires range 140 >"), [5]);
    assert_eq!(reached("Target kDeadFoe"), NOBODY);
}

#[test]
fn target_types_sort_the_field() {
    let on_the_map = |types: &str| reached(&format!("EffectArea kMap; EntsAffected {types}"));
    assert_eq!(on_the_map("kAny"), [0, 1, 2, 3, 4, 5]);
    assert_eq!(on_the_map("kPlayer"), [1, 2, 3, 4, 5]);
    assert_eq!(on_the_map("kCaster kFriend"), [0, 1]);
    assert_eq!(on_the_map("kPlayerHero"), [1]);
    assert_eq!(on_the_map("kPlayerVillain"), [2, 3, 4, 5]);
    assert_eq!(on_the_map("kMyPet kNPC kMyOwner"), NOBODY);
}

#[test]
fn each_area_covers_its_ground() {
    let at_a_foe = |area: &str| reached(&format!("Target kFoe; EffectArea {area}"));
    assert_eq!(at_a_foe("kSphere; Radius 90"), [2, 3]);
    assert_eq!(at_a_foe("kSphere; Radius 90; EntsAffected kAny"), [1, 2, 3]);
    assert_eq!(at_a_foe("kMap; MaxTargetsHit 3"), [2, 3, 5]);
    // The second foe is 0.733 radians off the axis.
    assert_eq!(at_a_foe("kCone; Arc 1.4; Range 300"), [2, 4]);
    assert_eq!(at_a_foe("kCone; Arc 1.5; Radius 150"), [2, 3]);
    assert_eq!(at_a_foe("kBox; BoxOffset 50 0 0; BoxSize 100 9 20"), [2, 4]);
    assert_eq!(at_a_foe("kLocation"), [2]);
    assert_eq!(reached("EffectArea kTouch; EntsAffected kPlayer"), [1]);
    assert_eq!(reached("Target kPosition; PositionDistance 150; PositionYaw 3.14"), [5]);
}

#[test]
fn a_volume_is_the_region_that_the_caster_is_in() {
    let mut story = field("EffectArea kVolume; EntsAffected kFoe");
    let region = |x, radius| Circle { centre: Point { x, y: 0.0 }, radius };
    story.duel.field.regions = vec![region(-80.0, 90.0), region(150.0, 60.0)];
    story.activate(A);
    assert_eq!(warmed(&story), [5]);
}

#[test]
fn a_spot_stays_put_during_a_wind_up_and_a_target_is_followed() {
    let after_moving = |target: &str| {
        let mut story = field(&format!("Target {target}; InterruptTime 5; NumCharges 1"));
        story.round();
        story.unit_mut(UnitId(2)).position.y = -50.0;
        story.round();
        warmed(&story)
    };
    assert_eq!([after_moving("kLocation"), after_moving("kFoe")], [vec![], vec![2]]);
}

#[test]
fn the_best_defence_comes_off_the_chance_to_hit() {
    let is_hit = |fields: &str, roll: f64| {
        let definitions = format!(
            "Power @P {{ Target kFoe; Accuracy 0.8; {fields}; {} }}
            Power @Shield {{ Type kAuto
                AttribMod {{ Attrib kFire_Attack; Magnitude 0.3 }}
                AttribMod {{ Attrib kRanged_Attack; Magnitude 0.1 }} }}",
            heat(8)
        );
        let mut story = story_of(&definitions, [&flasks(1, &["P"]), &flasks(1, &["Shield"])]);
        story.rolls(Purpose::Power, &[roll]).activate(A);
        story.heats()[1] > 0
    };
    for (fields, chance) in [
        ("AttackTypes kCold_Attack", 0.8),
        ("AttackTypes kRanged_Attack", 0.7),
        ("AttackTypes kRanged_Attack kFire_Attack", 0.5),
    ] {
        assert_eq!([is_hit(fields, chance - 0.01), is_hit(fields, chance + 0.01)], [true, false]);
    }
    assert!(is_hit("AttackTypes kFire_Attack; EntsAutoHit kFoe", 0.99));
}
