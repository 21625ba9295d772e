//! No setting is decoration: each, changed alone, changes how some duel goes.

use std::sync::{Arc, LazyLock};

use lancesim_rules::settings::{Key, Role, Value};
use lancesim_rules::{Matchup, Named, Stat};
use lancesim_sim::{Arena, DuelRecord, DuelRunner};

use crate::{SEED, proving_grounds};

const DUELS: u64 = 100;

/// These change nothing but what the AI plans. Every other key must act with its plans frozen.
const PLANNING: [&str; 6] = [
    "CAE.AI",
    "CBTBE.Melee.AI.",
    "CBTBE.Melee.Charge.SelfCTKillVirtDamageMulti",
    "CBTBE.Heat.MaxHeat",
    "Quirks.ai_heat_row_start",
    "ForceAlwaysInvalidForAI",
];
/// These act as a modpack is read, and are tested with its reader.
const READING: &str = "CBTBE.CustomCategories.";
/// It needs an encounter, and is tested with a unit's arrival.
const REINFORCING: &str = "IRTweaks.Combat.SpawnProtection.ApplyToReinforcements";

static GROUNDS: LazyLock<Vec<(Matchup, Vec<DuelRecord>)>> = LazyLock::new(|| {
    let with_records = |matchup| {
        let arena = Arena::new(&matchup);
        let mut player = DuelRunner::new(&arena);
        (matchup, (1..=DUELS).map(|duel| player.play(SEED, duel).clone()).collect())
    };
    [proving_grounds::with_arsenal(), proving_grounds::with_mods(), proving_grounds::all()]
        .concat()
        .into_iter()
        .map(with_records)
        .collect()
});

fn goes_otherwise(arena: &Arena, records: &[DuelRecord]) -> bool {
    let mut player = DuelRunner::new(arena);
    (1..).zip(records).any(|(duel, record)| player.play(SEED, duel) != record)
}

/// Values far enough from this one to change a rule. The key refuses those out of its bounds.
fn other_values(value: &Value) -> Vec<Value> {
    let changes: [fn(f64) -> f64; 3] =
        [|n| n.abs() * 2.0 + 3.0, |n| (n / 5.0).trunc(), |n| n + 0.5];
    let each = |change: fn(f64) -> f64| match value {
        Value::Number(number) => Value::Number(change(*number)),
        Value::Numbers(numbers) => Value::Numbers(numbers.iter().copied().map(change).collect()),
        Value::Table(rows) => {
            Value::Table(rows.iter().map(|(name, n)| (name.clone(), change(*n))).collect())
        }
        other => other.clone(),
    };
    match value {
        Value::None => vec![Value::Number(1.0), Value::Number(60.0)],
        Value::Bool(on) => vec![Value::Bool(!on)],
        Value::Texts(_) => vec![Value::Texts(Vec::new())],
        Value::Text(_) => vec![Value::Text("head".to_owned())],
        _ => changes.map(each).into(),
    }
}

fn key_acts(key: &Key) -> bool {
    let plans = PLANNING.iter().any(|part| key.name().contains(part));
    GROUNDS.iter().filter(|it| it.0.settings.overruling(key).is_none()).any(
        |(baseline, records)| {
            other_values(&key.get(&baseline.settings)).iter().any(|value| {
                let mut changed = baseline.clone();
                key.set(&mut changed.settings, value).is_ok() && changed != *baseline && {
                    let planner = if plans { &changed } else { baseline };
                    goes_otherwise(&Arena::with_fixed_ai(&changed, planner), records)
                }
            })
        },
    )
}

#[test]
fn every_key_changes_a_duel() {
    let keys = Key::all().filter(|k| {
        k.role() == Role::Modelled && !k.name().starts_with(READING) && k.name() != REINFORCING
    });
    let idle: Vec<_> = keys.filter(|key| !key_acts(key)).map(Key::name).collect();
    assert!(idle.is_empty(), "{idle:#?}");
}

/// This is also the proof that two runs differ only by what is changed.
#[test]
fn keys_that_claim_no_effect_have_none() {
    for (baseline, records) in GROUNDS.iter() {
        let mut changed = baseline.clone();
        for key in Key::all().filter(|key| key.role() != Role::Modelled) {
            let value = other_values(&key.get(&baseline.settings)).remove(0);
            key.set(&mut changed.settings, &value).unwrap();
        }
        assert!(!goes_otherwise(&Arena::new(&changed), records));
    }
}

fn stat_acts(stat: Stat) -> bool {
    GROUNDS.iter().any(|(baseline, records)| {
        [9.0, 2.0, -3.0].into_iter().any(|value| {
            let mut changed = baseline.clone();
            for member in changed.lances.iter_mut().flat_map(|lance| &mut lance.members) {
                Arc::make_mut(&mut member.unit).stats.push((stat, value));
            }
            goes_otherwise(&Arena::new(&changed), records)
        })
    })
}

#[test]
fn every_stat_changes_a_duel() {
    // Tactics acts through the pilot's traits. The stat is there for powers to read.
    let stats = Stat::ALL.iter().filter(|&&stat| stat != Stat::Tactics);
    let idle: Vec<_> = stats.filter(|&&stat| !stat_acts(stat)).collect();
    assert!(idle.is_empty(), "{idle:#?}");
}
