//! Keys, as `[set]` and the command line give them.

use lancesim_input::keys::listing;
use lancesim_rules::settings::{Key, Kind};

use crate::*;

fn in_force(resolved: &Resolved, key: &str) -> String {
    Key::named(key).unwrap().get(&resolved.matchup.settings).to_string()
}

const SHUTDOWN: &str = "CBTBE.Heat.Shutdown";

#[test]
fn rows_come_first_then_scale_then_shift_in_whatever_order_they_are_given() {
    let set = [
        "cbtbe.heat.shutdown.SHIFT=5",
        "CBTBE.Heat.Shutdown.scale=0.3",
        "CBTBE.Heat.Shutdown=10:0.1 20:0.5 40:-1",
        "CBTBE.Heat.Shutdown.30=0.9",
        "CBTBE.Heat.Shutdown.20=none",
    ];
    assert_eq!(in_force(&under(&duel_and(""), &set), SHUTDOWN), "15:0.03 35:0.27 45:-1");
}

#[test]
fn a_later_shift_replaces_an_earlier_one_and_adds_to_that_of_all_tables() {
    let scenario = duel_and("[set]\n'CBTBE.Heat.SystemFailures.shift' = 100");
    let resolved = under(&scenario, &["CBTBE.Heat.SystemFailures.shift=2", "CBTBE.Heat.shift=-10"]);
    assert_eq!(in_force(&resolved, "CBTBE.Heat.SystemFailures"), "100:0.3 124:0.6");
    assert_eq!(in_force(&resolved, "CBTBE.Heat.PilotInjury"), "74:0.3 107:0.6 131:0.8");
    assert_eq!(resolved.changed_settings().len(), 6);
}

#[test]
fn a_dotted_key_is_a_row_and_a_table_is_the_whole_table() {
    let table = |set: &str| in_force(duel_and(set).baseline(), "CBTBE.Heat.SystemFailures");
    assert_eq!(table("[set]\nCBTBE.Heat.SystemFailures.50 = 0.1"), "50:0.1 108:0.3 132:0.6");
    assert_eq!(table("[set]\nCBTBE.Heat.SystemFailures = { 50 = 0.1 }"), "50:0.1");
    assert_eq!(table("[set.CBTBE.Heat]\nSystemFailures = { 50 = 0.1 }"), "50:0.1");
    assert_eq!(table("[set.CBTBE.Heat.SystemFailures]\n50 = 0.1"), "50:0.1");
}

#[test]
fn every_setting_takes_its_own_value_back_as_it_is_shown() {
    let scenario = duel_and("");
    let set = Key::all()
        .map(|key| format!("{}={}", key.name(), key.get(&scenario.baseline().matchup.settings)));
    let set: Vec<_> = set.collect();
    let resolved = under(&scenario, &set.iter().map(String::as_str).collect::<Vec<_>>());
    assert_eq!(scenario.baseline().differences(&resolved), []);
}

#[test]
fn every_listed_number_can_be_read_and_set() {
    let (scenario, population) = (load(FORMAT_1), load("[population]"));
    let stand_ins = [
        ("lance.NAME.draw", "lance.Heavies.draw"),
        ("lance.NAME", "lance.Lights"),
        ("weapon.NAME", "weapon.heater"),
        ("item.NAME", "item.inferno-bin"),
        ("unit.NAME", "unit.oven"),
        ("power.NAME.FIELD", "power.Bulwark.AttribMod.1.Magnitude"),
        ("LOCATION", "left_torso"),
        ("STAT", "CBTBE_Punch_Attack_Mod"),
        ("HEAT", "45"),
    ];
    let numbers = [Kind::Integer, Kind::Number, Kind::OptionalInteger, Kind::OptionalNumber];
    for listed in listing().into_iter().filter(|key| numbers.contains(&key.kind)) {
        let name =
            stand_ins.iter().fold(listed.name, |name, (general, own)| name.replace(general, own));
        let is_of_population = name.starts_with("population.");
        let scenario = if is_of_population { &population } else { &scenario };
        let reading = scenario.baseline().key(&name).unwrap();
        let wanted = match reading.value {
            // Its short range ends where its medium does, and its long range at its maximum.
            Value::Number(now)
                if name.ends_with("ranges.short") || name.ends_with("ranges.long") =>
            {
                now - 1.0
            }
            Value::Number(now) => [now + 1.0, now - 1.0, now / 2.0]
                .into_iter()
                .find(|it| reading.bounds.contains(it))
                .unwrap(),
            Value::Numbers(range) => range[0] + 5.0,
            _ => reading.bounds.start().max(1.0),
        };
        let set = [format!("{name}={wanted}"), "lance.Heavies.draw.total_tons=none".into()];
        let set = set.iter().rev().skip(is_of_population.into());
        let set: Vec<_> = set.map(String::as_str).collect();
        assert_eq!(
            under(scenario, &set).key(&name).unwrap().value,
            Value::Number(wanted),
            "{name}"
        );
    }
}

#[test]
fn the_quick_way_to_a_matchup_gives_the_same_one() {
    let scenario = load(FORMAT_1);
    let set =
        ["CBTBE.Heat.shift=3", "unit.oven.walk=90", "lance.Heavies.pilot.guts=2", "max_rounds=9"];
    assert_eq!(
        scenario.matchup(&changes(&set).unwrap().set).unwrap(),
        under(&scenario, &set).matchup
    );
}

#[test]
fn differences_name_each_key_with_both_values() {
    let scenario = duel_and("field.terrain = 'open'");
    let variant = under(
        &scenario,
        &["sizematters.tonnagedivisor=20", "lance.a.PILOT.guts=7", "field.cover=0"],
    );
    let found = scenario.baseline().differences(&variant);
    let found: Vec<_> =
        found.iter().map(|it| format!("{} {} {}", it.key, it.from, it.to)).collect();
    assert_eq!(found, ["SizeMatters.TonnageDivisor 15 20", "lance.A.pilot.guts 5 7"]);
}

#[test]
fn a_bad_key_or_value_is_refused_with_its_cause() {
    let refusals: [(_, &[_]); 14] = [
        ("SizeMatters.TonageDivisor=5", &["did you mean `SizeMatters.TonnageDivisor`"]),
        ("FallDamagePerTon=5", &["did you mean `CBTBE.Piloting.FallDamagePerTon`"]),
        ("SizeMatters.TonnageDivisor", &["KEY=VALUE"]),
        ("SizeMatters.TonnageDivisor=0", &["must be from 0.001"]),
        ("SizeMatters.TonnageDivisor=NaN", &["must be a number"]),
        ("SizeMatters.TonnageDivisor=1,5", &["decimal point"]),
        ("field.distance=400,5", &["decimal comma"]),
        ("CBTBE.Heat.Shutdown=42:0,1", &["decimal point"]),
        ("CBTBE.Piloting.FallDamageClusterDivisor=0.0001", &["must be from 1 "]),
        ("CBTBE.Heat.Shutdown.shift=-42", &["moves row 42", "to 0"]),
        ("CBTBE.Heat.Firing.scale=2", &["steps, not chances"]),
        ("lance.C.pilot.guts=2", &["no lance called `C`"]),
        ("lance.A.pilot.gutz=2", &["did you mean `pilot.guts`"]),
        ("weapon.PCC.heat=2", &["`PPC`"]),
    ];
    let scenario = duel_and("");
    for (set, words) in refusals {
        assert_says(
            &changes(&[set]).and_then(|changes| scenario.resolve(&changes)).unwrap_err(),
            words,
        );
    }
}
