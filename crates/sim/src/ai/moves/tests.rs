use lancesim_rules::Heat;

use fearless_simd::prelude::*;

use super::*;
use crate::compiled::OptionId;
use crate::duel::Move;
use crate::lanes::with_lanes;
use crate::story::{A, B, PLAIN, Story};
use crate::{Arena, DuelRunner};

fn legal_places(candidates: &Candidates) -> impl Iterator<Item = usize> + use<> {
    let legal = candidates.places.legal;
    (0..Scores::BRACE).filter(move |place| legal >> place & 1 == 1)
}

/// The chance that the scoring gives each battery from each place in its reach.
pub(in crate::ai) fn expected_shots(
    mind: &Mind,
    target: &Target,
    candidates: &Candidates,
) -> Vec<(Move, OptionId, f32)> {
    let mut shots = Vec::new();
    for battery in mind.own.summary.batteries.iter() {
        let option = mind.unit.profile.option(battery.option);
        for place in legal_places(candidates) {
            let (can_fire, chances) = with_lanes!(mind.plan.level, lanes => {
                let vantage = mind.vantage(lanes, target, candidates, &candidates.places);
                let (can_fire, chances) = mind.chances_from(lanes, &mind.bare_odds(target), &vantage, option);
                (can_fire.to_bitmask(), chances.to_array())
            });
            if can_fire >> place & 1 == 1 {
                let step = mind.decision(target, candidates, Choice::Fire(place)).step;
                shots.push((step, battery.option, chances[place]));
            }
        }
    }
    shots
}

fn story(unit: &str, doctrine: &str, distance: u32) -> Story {
    Story::duel(unit, doctrine, "dummy", distance, PLAIN)
}

fn listed(story: &mut Story) -> (Vec<Move>, Vec<Attack>) {
    story.in_mind(|mind, target| {
        let candidates = mind.list_moves(target, &Orders::default());
        let step = |place| mind.decision(target, &candidates, Choice::Fire(place)).step;
        let attacks = candidates.blows.iter().map(|blow| blow.estimate.spec.attack);
        (legal_places(&candidates).map(step).collect(), attacks.collect())
    })
}

fn scored(story: &mut Story) -> Scores {
    story.in_mind(|mind, target| {
        mind.score_moves(target, &Orders::default(), &mind.list_moves(target, &Orders::default()))
    })
}

#[test]
fn listed_moves_are_within_reach_and_on_the_field() {
    // A Griffin walks 140 m, which rounds up to 6 points of 24 m. It runs 9, and jumps 180 m.
    let mut story = story("GRF-1N", "", 700);
    let (from, (moves, _)) = (story.unit(A).position, listed(&mut story));
    for &gait in Gait::ALL {
        let lengths = moves.iter().filter(|step| step.gait == gait).map(|step| step.length);
        assert_eq!(lengths.reduce(f32::max), Some([0.0, 144.0, 216.0, 180.0][gait as usize]));
    }
    for step in moves {
        assert!((from.distance(step.to) - step.length).abs() < 0.02, "{step:?}");
        assert!(step.to.x.abs() <= 400.0 && step.to.y.abs() <= 400.0, "{step:?}");
    }
}

#[test]
fn an_unsteady_mech_without_jets_lists_only_walks_and_the_blows_that_those_reach() {
    let mut story = story("gunner", "", 100);
    assert_eq!(listed(&mut story).1, [Attack::Charge, Attack::Kick, Attack::Punch]);
    story.unit_mut(A).unsteady = true;
    let (moves, blows) = listed(&mut story);
    assert!(moves.iter().all(|step| step.gait <= Gait::Walk), "{moves:?}");
    assert_eq!(blows, [Attack::Kick, Attack::Punch]);
}

#[test]
fn staying_scores_its_expected_damage_less_the_pull_and_the_cost_of_heat() {
    // The gun does 10, at a shown 90 % within 180 m and 70 % beyond. Its best range is 160 m.
    let staying = |distance, heat| {
        let more = format!("set.\"Game.RollCorrection\" = false\n{PLAIN}");
        let mut story = Story::duel("gunner", "pull = 0.1", "dummy", distance, &more);
        story.unit_mut(A).heat = Heat(heat);
        scored(&mut story).0[0]
    };
    assert!((staying(100, 0) - 9.0).abs() < 1e-3);
    assert!((staying(200, 0) - (7.0 - 0.1 * 40.0)).abs() < 1e-3);
    assert!(staying(100, 90) < 0.0);
}

#[test]
fn caution_lowers_a_score_only_where_a_foe_can_shoot() {
    let cost = |distance| {
        let [bold, cautious] = [0, 1].map(|caution| {
            let mut story = Story::new(&format!(
                r#"field.distance = {distance}
                lance = [{{ units = ["gunner"], doctrine.caution = {caution} }}, {{ units = ["gunner"], doctrine.movement = "hold" }}]
                {PLAIN}"#
            ));
            story.unit_mut(B).pips = 0;
            scored(&mut story).0[0]
        });
        bold - cautious
    };
    assert!(cost(100) > 5.0 && cost(100) < 10.0, "{}", cost(100));
    assert_eq!(cost(700), 0.0);
}

#[test]
fn the_highest_score_is_chosen_and_a_tie_goes_to_the_first() {
    let choice = |fire: [f32; 8], brace, kick| {
        let scores = [&fire[..], &fire, &[brace, ILLEGAL, kick], &[ILLEGAL; 3]].concat();
        choose::best(&Scores(scores.try_into().unwrap()))
    };
    let fire = [-3.0, ILLEGAL, 2.0, 1.0, ILLEGAL, 2.0, 0.0, 0.0];
    assert_eq!(choice(fire, 2.0, 2.0), Choice::Fire(2));
    assert_eq!(choice(fire, 2.5, ILLEGAL), Choice::Brace);
    assert_eq!(choice(fire, 2.5, 3.0), Choice::Strike(1));
}

#[test]
fn the_oldest_processors_play_the_same_duels_as_this_one() {
    let scenario = r#"field.cover = 0.25
        lance = [{ name = "A", draw = { count = 4 } }, { name = "B", draw = { count = 4 } }]"#;
    let matchup = lancesim_input::matchup(scenario).unwrap();
    let (best, mut oldest) = (Arena::new(&matchup), Arena::new(&matchup));
    oldest.plan.level = fearless_simd::Level::baseline();
    let (mut best, mut oldest) = (DuelRunner::new(&best), DuelRunner::new(&oldest));
    for duel in 1..=300 {
        assert_eq!(best.play(1, duel), oldest.play(1, duel));
    }
}
