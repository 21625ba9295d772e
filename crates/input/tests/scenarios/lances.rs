use crate::*;

#[test]
fn the_exact_scenario_has_an_oven_with_one_weapon() {
    matchup(include_str!("../../../../scenarios/benchmark.toml")).unwrap();
    let duel = matchup(include_str!("../../../../scenarios/exact-shutdown.toml")).unwrap();
    let oven = &duel.lances[0].members[0];
    let weapons: Vec<_> = oven.unit.parts.iter().flat_map(|it| &it.part.weapon).collect();
    assert_eq!((weapons.len(), weapons[0].heat, oven.pilot.guts), (1, 55.0, 1));
}
