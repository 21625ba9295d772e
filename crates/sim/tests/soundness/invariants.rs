//! What holds in every duel of any legal scenario.

use lancesim_input::catalogue::Catalogue;
use lancesim_rules::melee::Attack;
use lancesim_rules::settings::{Key, Value};
use lancesim_rules::{Heat, Matchup, Named, Unit, UnitKind, heat};
use lancesim_sim::{
    Arena, Counter, Counts, DuelRunner, Event, Luck, Outcome, Replay, RoundRecord, Snapshot,
    UnitId, replay,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::{ARMED, ARSENAL, MODS, SEED, matchup};

const DUELS: u64 = 4;

fn unit_name() -> impl Strategy<Value = String> {
    let stock = Catalogue::stock().units().map(|unit| unit.id.clone()).collect::<Vec<_>>();
    prop_oneof![4 => select(stock), 2 => select(&ARMED[..]).prop_map(str::to_owned), 1 => select(&["axeman", "flyer", "HBK-4G"][..]).prop_map(str::to_owned)]
}

prop_compose! {
    fn lance()(
        units in prop::collection::vec(unit_name(), 1..=5),
        skills in [1..=10, 1..=10, 1..=10, 1..=10],
        movement in select(&["auto", "auto", "close", "hold"][..]),
        fire in select(&["auto", "auto", "all", "all", "none"][..]),
        target in select(&["best", "nearest", "weakest"][..]),
        melee in prop::bool::weighted(0.8),
    ) -> String {
        let [gunnery, piloting, guts, tactics] = skills;
        format!(
            "units = {units:?}
             pilot = {{ gunnery = {gunnery}, piloting = {piloting}, guts = {guts}, tactics = {tactics} }}
             doctrine = {{ movement = {movement:?}, fire = {fire:?}, target = {target:?}, melee = {melee} }}"
        )
    }
}

prop_compose! {
    fn scenario()(
        lances in prop::collection::vec(lance(), 2..=4),
        teams in 2..=4_usize,
        ruleset in select(&["documented", "shipped"][..]),
        biome in select(&["lowlands", "lunar", "polar"][..]),
        terrain in select(&["\"open\"", "{}", "{ hills = 0.5 }"][..]),
        is_modded in any::<bool>(),
        (max_rounds, distance, cover) in (1..=30, 20..=700, 0.0..1.0),
    ) -> String {
        let lance = |(index, body)| {
            format!("[[lance]]\nname = \"L{index}\"\nteam = \"T{}\"\n{body}\n", index % teams)
        };
        let switches = ["PanicSystem.Enabled", "SkillBasedInit.Enabled", "CAE.Enabled", "CAE.StoodUpPilotingRoll", "CBTBE.Features.BiomeBreaches"];
        let mods = format!("{MODS}\n{}", switches.map(|key| format!("set.'{key}' = true\n")).concat());
        let mods = if is_modded { &mods } else { "" };
        format!(
            "max_rounds = {max_rounds}
             {mods}
             rules.ruleset = {ruleset:?}
             field = {{ distance = {distance}, biome = {biome:?}, cover = {cover:.2}, terrain = {terrain} }}
             [unit]
             axeman = {{ base = \"GHR-5H\", extra_equipment.right_arm = [\"Hatchet\"] }}
             flyer = {{ base = \"STRIKER\", stats.CUPathingUnaffected = true }}
             {}
             {ARSENAL}",
            lances.iter().enumerate().map(lance).collect::<String>()
        )
    }
}

/// Flips a switch, or scales a key's numbers. A value that the key refuses changes nothing.
fn disturb(matchup: &mut Matchup, key: Index, factor: f64) {
    let key = key.get(&Key::all().collect::<Vec<_>>()).to_owned();
    let value = match key.get(&matchup.settings) {
        Value::Bool(on) => Value::Bool(!on),
        Value::Number(number) => Value::Number(number * factor),
        Value::Numbers(list) => Value::Numbers(list.iter().map(|n| n * factor).collect()),
        Value::Table(rows) => Value::Table(rows.into_iter().map(|r| (r.0, r.1 * factor)).collect()),
        other => other,
    };
    let _ = key.set(&mut matchup.settings, &value);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(SEED),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_duel_keeps_the_invariants(
        scenario in scenario(),
        changes in prop::collection::vec(
            (any::<Index>(), select(&[-1.0, 0.0, 0.5, 2.0, 10.0][..])),
            0..40,
        ),
    ) {
        let mut matchup = matchup(&scenario, "");
        changes.into_iter().for_each(|(key, factor)| disturb(&mut matchup, key, factor));
        let arena = Arena::new(&matchup);
        let mut player = DuelRunner::new(&arena);
        for number in 1..=DUELS {
            let duel = Duel { matchup: &matchup, replay: replay(&arena, SEED, number) };
            assert_eq!(player.play(SEED, number), &duel.replay.record);
            duel.ends();
            duel.parts_sum_to_totals();
            duel.deaths_match_kills();
            duel.amounts_stay_in_bounds();
            duel.only_the_able_act();
            duel.jammed_guns_are_silent();
            duel.targets_are_within_the_firing_arc();
        }
    }
}

const ENCOUNTERS: [&str; 2] = [
    include_str!("../../../../scenarios/reinforcements.toml"),
    include_str!("../../../../scenarios/hold-the-ridge.toml"),
];
const POWERS: [&str; 6] = [
    "Pilot.Guts.Coolant_Vent",
    "Pilot.Tactics.Sensor_Lock",
    "Gear.Movement.MASC",
    "Gear.Myomer.TSM",
    "Gear.Cooling.Coolant_Pod",
    "Support.Artillery.Artillery_Strike",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(SEED),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn packs_weapons_keep_them_in_encounters_and_with_powers(
        encounter in select(&ENCOUNTERS[..]),
        units in prop::collection::vec(select(&ARMED[..]), 2..=4),
        powers in prop::sample::subsequence(&POWERS[..], 0..=3),
    ) {
        let changes = format!("lance.*.units={units:?} lance.*.powers={powers:?}").replace(", ", ",");
        let matchup = matchup(&format!("{encounter}\n{ARSENAL}"), &changes);
        let arena = Arena::new(&matchup);
        let mut player = DuelRunner::new(&arena);
        for number in 1..=DUELS {
            let duel = Duel { matchup: &matchup, replay: replay(&arena, SEED, number) };
            assert_eq!(player.play(SEED, number), &duel.replay.record);
            duel.parts_sum_to_totals();
            duel.deaths_match_kills();
            duel.amounts_stay_in_bounds();
            duel.only_the_able_act();
            duel.jammed_guns_are_silent();
        }
    }
}

struct Duel<'a> {
    matchup: &'a Matchup,
    replay: Replay,
}

impl Duel<'_> {
    fn unit(&self, index: usize) -> &Unit {
        let unit = &self.replay.units[index];
        &self.matchup.lances[unit.lance].members[unit.member].unit
    }

    fn events(&self) -> impl Iterator<Item = &Event> {
        self.replay.steps.iter().flat_map(|step| &step.events)
    }

    fn at_end(&self) -> &[Snapshot] {
        &self.replay.steps.last().unwrap().units
    }

    fn total(&self, count: impl Fn(&Counts) -> u32) -> u32 {
        self.replay.record.units.iter().map(|unit| count(&unit.counts)).sum()
    }

    fn ends(&self) {
        let record = &self.replay.record;
        assert!(record.rounds <= self.matchup.max_rounds);
        let mut teams: Vec<_> = self.at_end().iter().filter(|u| u.alive).map(|u| u.team).collect();
        teams.sort_unstable();
        teams.dedup();
        match record.outcome {
            Outcome::Won(team) => assert_eq!(teams, [team]),
            Outcome::Mutual => assert_eq!(teams, [0; 0]),
            Outcome::Timeout => {
                assert!(teams.len() > 1 && record.rounds == self.matchup.max_rounds)
            }
        }
    }

    /// Units, rounds and events each give the same totals.
    fn parts_sum_to_totals(&self) {
        let agree = |by_unit: fn(&Counts) -> u32,
                     by_round: fn(&RoundRecord) -> u32,
                     told: fn(&Event) -> bool| {
            let total = self.total(by_unit);
            assert_eq!(total, self.replay.record.by_round.iter().map(by_round).sum::<u32>());
            assert_eq!(total as usize, self.events().filter(|event| told(event)).count());
        };
        agree(|c| c[Counter::Shutdowns], |r| r.shutdowns, |e| matches!(e, Event::ShutDown { .. }));
        agree(
            |c| c.total(Counter::Knockdowns),
            |r| r.knockdowns,
            |e| matches!(e, Event::Fell { .. }),
        );
        agree(|c| c.total(Counter::Deaths), |r| r.deaths, |e| matches!(e, Event::Died { .. }));
        let explosions = self.replay.record.by_round.iter().map(|round| round.ammo_explosions);
        assert_eq!(self.total(|c| c.total(Counter::AmmoExplosions)), explosions.sum::<u32>());
        let rolls = self.events().filter(|event| matches!(event, Event::Shot { .. })).count();
        let withheld =
            |event: &Event| if let Event::Withheld { shots, .. } = event { *shots } else { 0 };
        assert_eq!(
            self.total(|c| c[Counter::Shots] + c.total(Counter::MeleeAttacks)),
            rolls as u32 - self.events().map(withheld).sum::<u32>()
        );
        let kills =
            |event: &Event| if let Event::Intercepted { kills, .. } = event { *kills } else { 0 };
        assert_eq!(
            self.total(|c| c[Counter::MissilesShotDown]),
            self.events().map(kills).sum::<u32>()
        );

        for (unit, end) in self.replay.record.units.iter().zip(self.at_end()) {
            assert_eq!(unit.counts.total(Counter::Deaths), u32::from(!end.alive));
            assert_eq!(unit.counts.total(Counter::KilledBy), u32::from(!end.alive));
            assert!(unit.counts[Counter::Hits] <= unit.counts[Counter::Shots]);
        }
    }

    fn deaths_match_kills(&self) {
        let mut kills = vec![0; self.replay.units.len()];
        let mut self_inflicted = 0;
        for event in self.events() {
            let Event::Died { unit, killer, .. } = event else { continue };
            let team = |unit: &UnitId| self.at_end()[unit.index()].team;
            assert_ne!(killer.as_ref().map(team), Some(team(unit)));
            *killer.map_or(&mut self_inflicted, |killer| &mut kills[killer.index()]) += 1;
        }
        let counted = self.replay.record.units.iter().map(|unit| unit.counts.total(Counter::Kills));
        assert_eq!(counted.collect::<Vec<_>>(), kills);
        let deaths = self.total(|counts| counts.total(Counter::Deaths));
        assert_eq!(deaths, kills.iter().sum::<u32>() + self_inflicted);
    }

    fn amounts_stay_in_bounds(&self) {
        let points = |unit: &Snapshot| {
            [unit.plating.armor.0, unit.plating.rear_armor.0, unit.plating.structure.0].concat()
        };
        for pair in self.replay.steps.windows(2) {
            for (index, (before, now)) in pair[0].units.iter().zip(&pair[1].units).enumerate() {
                let mut layers = points(now).into_iter().zip(points(before));
                assert!(layers.all(|(now, before)| (0.0..=before).contains(&now)), "{now:?}");
                // Rounds are unsigned, so one too many spent would show as a gain.
                assert!(now.ammo <= before.ammo && now.heat >= Heat(0) && now.pips >= 0, "{now:?}");
                assert!((0.0..=now.full_instability).contains(&now.instability), "{now:?}");
                assert!(before.alive || !now.alive);
                assert!(now.position.x.abs() <= self.replay.corner.x + 0.01, "{now:?}");
                assert!(now.position.y.abs() <= self.replay.corner.y + 0.01, "{now:?}");
                if self.unit(index).kind != UnitKind::Mech {
                    assert_eq!((now.heat, now.instability, now.prone), (Heat(0), 0.0, false));
                }
            }
        }
        let kept = Heat(0)..=heat::ceiling(&self.matchup.settings);
        for event in self.events() {
            if let Event::SankHeat { after, .. } = event {
                assert!(kept.contains(after), "{event:?}");
            }
        }
    }

    fn targets_are_within_the_firing_arc(&self) {
        let edge = (self.matchup.settings.to_hit.firing_arc as f32).to_radians().cos();
        for step in &self.replay.steps {
            for event in &step.events {
                let Event::OpenedFire { unit, target, .. } = event else { continue };
                let [from, to] = [unit, target].map(|it| &step.units[it.index()]);
                let (x, y) = (to.position.x - from.position.x, to.position.y - from.position.y);
                let ahead = x * from.facing.x + y * from.facing.y;
                let turns = self.unit(unit.index()).kind == UnitKind::Turret;
                assert!(turns || ahead >= x.hypot(y) * edge - 0.1, "{event:?} {from:?}");
            }
        }
    }

    fn jammed_guns_are_silent(&self) {
        let (mut jammed, mut jams) = (Vec::new(), 0);
        for event in self.events() {
            match *event {
                Event::Chanced { unit, luck: Luck::Jam(part), chance, roll }
                    if roll.0 < chance.0 =>
                {
                    jams += 1;
                    jammed.push((unit, part));
                }
                Event::Chanced { unit, luck: Luck::Unjam(part), chance, roll }
                    if roll.0 < chance.0 =>
                {
                    jammed.retain(|it| *it != (unit, part));
                }
                // A jam that does harm does not stop the gun.
                Event::PartHit { unit, part, .. } => jammed.retain(|it| *it != (unit, part)),
                Event::Volley { unit, part, .. } | Event::Intercepted { unit, part, .. } => {
                    assert!(!jammed.contains(&(unit, part)), "{event:?}");
                }
                _ => {}
            }
        }
        assert_eq!(self.total(|counts| counts[Counter::Jams]), jams);
    }

    fn only_the_able_act(&self) {
        let mut dead = vec![false; self.replay.units.len()];
        for event in self.events() {
            let actor = match *event {
                Event::Died { unit, .. } => {
                    dead[unit.index()] = true;
                    continue;
                }
                Event::Blow { unit, target, attack, .. } => {
                    let kind = self.unit(unit.index()).kind;
                    let may = kind == UnitKind::Mech
                        || (kind, attack) == (UnitKind::Vehicle, Attack::Charge);
                    assert!(may, "a {kind} made a {}", attack.name());
                    assert!(!dead[target.index()] && self.unit(target.index()).id != "flyer");
                    unit
                }
                Event::OpenedFire { unit, target, .. } => {
                    assert!(!dead[target.index()], "{event:?}");
                    unit
                }
                Event::Activated { unit, .. }
                | Event::Moved { unit, .. }
                | Event::Volley { unit, .. }
                | Event::Braced { unit, .. }
                | Event::Restarted { unit, .. }
                | Event::StoodUp { unit, .. } => unit,
                _ => continue,
            };
            assert!(!dead[actor.index()], "{event:?}");
            assert_ne!(self.unit(actor.index()).kind, UnitKind::Building);
        }
    }
}
