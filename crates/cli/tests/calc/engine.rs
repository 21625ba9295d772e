//! `calc melee` adds up the modifiers of a blow as the engine does.

use lancesim_sim::{Arena, Event, replay};

use crate::csv_lines;

const SET: [&str; 4] = [
    "CBTBE.Melee.AI.EvasionPipLostUtility = 0",
    "Game.RollCorrection = false",
    "Game.PilotingConstants.PilotingBaseFloor = 0.5",
    "Game.ToHit.ToHitLight = 1",
];

/// An unarmed 55 t mech that may make one kind of attack, and a 20 t one that waits for it.
fn scenario(attack: &str) -> String {
    format!(
        r#"max_rounds = 1
        field.distance = 130
        unit.attacker = {{ base = "GRF-1N", jump = 150, equipment.right_arm = ["Hatchet"], stats.AccuracyModifier = 1 }}
        unit.target = {{ base = "LCT-1V", stats.ToHitThisActorMelee = -2 }}
        [set]
        {}
        [[lance]]
        units = ["attacker"]
        pilot.piloting = 7
        doctrine = {{ melee = ["{attack}"], caution = 0 }}
        [[lance]]
        units = ["target"]
        pilot.piloting = 4
        doctrine = {{ movement = "hold", fire = "none" }}"#,
        SET.join("\n")
    )
}

#[test]
fn the_engine_rolls_against_the_chance_that_calc_gives() {
    let set = SET.map(|pair| pair.replace(' ', "")).join(" --set ");
    let lines = csv_lines(&format!(
        "melee --attacker-tons 55 --target-tons 20 --piloting 7 --target-piloting 4 --set {set} \
         --attacker-stat AccuracyModifier=1 --target-stat ToHitThisActorMelee=-2"
    ));
    assert_eq!(lines.len(), 6);
    for row in lines[1..].iter().map(|line| line.split(',').collect::<Vec<_>>()) {
        let arena = Arena::new(&lancesim_input::matchup(&scenario(row[0])).unwrap());
        let mut events = replay(&arena, 1, 1).steps.into_iter().flat_map(|step| step.events);
        let shown = events.find_map(|event| match event {
            Event::Blow { shown, .. } => Some(shown.to_string()),
            _ => None,
        });
        assert_eq!(shown.as_deref(), Some(row[5]), "{}", row[0]);
    }
}
