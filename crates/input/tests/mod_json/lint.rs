use crate::{cbtbe, shipped, size_matters};

fn warning(settings: &str, subject: &str) -> String {
    shipped(&cbtbe(settings)).warning(subject)
}

#[test]
fn a_dead_key_names_what_replaced_it() {
    let dead = warning(r#""Piloting": {"FallingDamagePerTenTons": 5}"#, "dead key");
    assert!(dead.contains("`FallDamagePerTon`"));
    let dead = shipped(&size_matters(r#""TonnageCap": 100"#)).warning("dead key");
    assert!(dead.contains("`TonnageCapMax`"));
}

#[test]
fn a_mistyped_key_gets_a_suggestion() {
    let unknown = warning(r#""Move": {"RunMutli": 2}"#, "no setting");
    assert!(unknown.contains("`Move.RunMulti`"));
}

#[test]
fn a_dotted_key_is_not_a_path() {
    let loaded = shipped(&cbtbe(r#""Move.RunMulti": 2"#));
    assert_eq!(loaded.settings.movement.run_multiplier, 1.5);
    assert!(loaded.warning("Move.RunMulti").contains("dots"));
}

#[test]
fn a_block_outside_settings_does_nothing() {
    let loaded = shipped(
        r#"{"Name": "CBTBehaviors", "Settings": {},
            "Piloting": {"FallDamagePerTon": 0.5, "StabilityCheck": 0.3},
            "Move": {"HeatMovePenalty": 24}}"#,
    );
    assert_eq!(loaded.settings.piloting.fall_damage_per_ton, 1.0);
    assert_eq!(
        loaded.warning("`Piloting`"),
        "`Piloting` is outside `Settings`, so the game ignores it: `FallDamagePerTon` of 0.5 does \
         nothing (1 applies)\nmove it to `Settings.Piloting`"
    );
    assert!(loaded.warning("`Move`").contains("heat will make mechs faster"));
}

#[test]
fn a_block_in_the_wrong_place_is_shown_its_home() {
    let misplaced = warning(r#""AI": {"EvasionPipLostUtility": 40}"#, "wrong block");
    assert!(misplaced.contains("of 40 does nothing (5 applies)"));
    assert!(misplaced.contains("`Settings.Melee.AI`"));
}

#[test]
fn tables_that_get_easier_are_found() {
    let easier = |table: &str| warning(&format!(r#""Heat": {{{table}}}"#), "gets easier");
    assert!(easier(r#""Shutdown": {"42": 0.3, "54": 0.1}"#).contains("0.1 at heat 54"));
    assert!(easier(r#""Explosion": {"42": -1, "54": 0.9}"#).contains("-1 at heat 42"));
    assert!(easier(r#""Firing": {"24": -1, "39": -2}"#).contains("penalties are positive"));
    assert!(easier(r#""Movement": {"15": -2, "30": -1}"#).contains("-1 at heat 30"));
    let sound = r#""Heat": {"Shutdown": {"42": 1.3, "54": -1}, "Movement": {"15": 0, "30": -1}}"#;
    assert!(shipped(&cbtbe(sound)).warnings.is_empty());
}

#[test]
fn heat_that_speeds_a_mech_is_found_from_either_sign() {
    assert!(warning(r#""Move": {"HeatMovePenalty": 24}"#, "faster").contains("adds 24 m"));
    assert!(warning(r#""Heat": {"Movement": {"15": 2}}"#, "faster").contains("adds 48 m"));
    let both = r#""Heat": {"Movement": {"15": 2}}, "Move": {"HeatMovePenalty": 24}"#;
    assert!(shipped(&cbtbe(both)).warnings.is_empty());
}

#[test]
fn nothing_is_dropped_in_silence() {
    assert!(warning(r#""Debug": true, "debug": false"#, "twice").contains("later"));
    shipped(r#"{"Name": "SizeMatters", "Setings": {}}"#).warning("no `Settings`");
    shipped(r#"{"Name": "SizeMatters", "Enabled": false, "Settings": {}}"#).warning("not load");
    shipped(&(size_matters("") + ",\n\"TonnageDivisor\": 15}}")).warning("ends the file");
    shipped(&size_matters(r#""StatisticsToAddPerTon": {"Luck": 1}"#)).warning("`Luck`");
    shipped(&size_matters(r#""TonnageCapMin": 200"#)).warning("above `TonnageCapMax` of 150");
}

#[test]
fn warnings_have_a_limit() {
    let keys: String = (0..250).map(|n| format!("\"a.{n}\": 1,")).collect();
    assert!(warning(&keys, "more warnings").contains("50 more"));
}
