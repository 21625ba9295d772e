use crate::{calc, csv_lines};

#[test]
fn heat_gives_the_manuals_figures_or_the_games() {
    assert_eq!(
        csv_lines("heat --guts 4 --heat 66,150"),
        [
            "heat,shutdown,ammo_explosion,pilot_injury,system_failure,aim,walk_penalty_m",
            "66,0.4,0,0,0,3,120",
            "150,1,1,0.6,0.4,7,270",
        ]
    );
    assert_eq!(csv_lines("heat --guts 4 --heat 66 --ruleset shipped")[1], "66,0.5,0,0,0,3,48");
}

#[test]
fn the_heat_table_has_a_row_wherever_a_figure_changes() {
    let every: Vec<_> = (0..=150).map(|heat| heat.to_string()).collect();
    for ruleset in ["documented", "shipped"] {
        let table = csv_lines(&format!("heat --ruleset {ruleset}"));
        let all = csv_lines(&format!("heat --ruleset {ruleset} --heat {}", every.join(",")));
        let figures = |row: &str| row.split_once(',').unwrap().1.to_owned();
        for pair in all[1..].windows(2).filter(|pair| figures(&pair[0]) != figures(&pair[1])) {
            assert!(table.contains(&pair[1]), "{ruleset} lacks {}", pair[1]);
        }
    }
}

#[test]
fn only_the_default_ruleset_says_where_the_game_differs() {
    let stderr = |rest| calc(&format!("size --attacker-tons 50 --target-tons {rest}")).stderr;
    assert!(stderr("70").contains("attacker_tons 50, target_tons 70: modifier is -2, not -1"));
    assert_eq!(["50", "70 --ruleset documented", "70 --ruleset shipped"].map(stderr), [""; 3]);
}

#[test]
fn size_is_a_grid_for_people_and_a_list_for_programs() {
    assert_eq!(csv_lines("size").len(), 1 + 17 * 17);
    let wiki = |format| {
        calc(&format!("size --attacker-tons 20,100 --target-tons 20,50 --format {format}"))
    };
    assert!(wiki("markdown").stdout.contains("| 20 | 0 | -2 |\n| 100 | +5 | +3 |"));
    assert!(wiki("mediawiki").stdout.contains("(ruleset: documented)\n\n{| class=\"wikitable\""));
}

#[test]
fn melee_counts_the_move_the_pips_and_extra_hits() {
    // Piloting 4 starts at 100 %. Six pips leave two (+4), or three against a jump (+6).
    let line = "melee --target-tons 70 --hexes 3 --piloting 4 --evasion 6 \
                --attacker-stat CBTBE_Kick_Extra_Hits_Count=1 --set Game.RollCorrection=false";
    assert_eq!(
        csv_lines(line)[1..],
        [
            "charge,75,38,140,53,0.7,52.5",
            "dfa,100,50,105,70,0.55,55",
            "kick,50,25,0,0,0.85,85",
            "punch,25,25,0,0,0.75,18.75",
            "physical_weapon,100,50,0,0,0.75,75",
        ]
    );
}

#[test]
fn the_manuals_spelling_of_a_stat_works_only_under_documented() {
    let line = "melee --format csv --attacker-stat CBTBE_Charge_Target_Damage_Mult=2 --ruleset";
    assert!(calc(&format!("{line} documented")).stdout.contains("charge,50,"));
    let shipped = calc(&format!("{line} shipped"));
    assert!(shipped.stdout.contains("charge,25,") && shipped.stderr.contains("only the manual"));
}

#[test]
fn the_manuals_examples() {
    assert_eq!(csv_lines("fall --tons 55 --piloting 5"), ["damage,clusters", "42,25+17"]);
    assert_eq!(
        csv_lines("move --walk 120 --stat CBTBE_RunMultiMod=0.6"),
        ["walk_m,run_m", "120,264"]
    );
    assert_eq!(
        csv_lines("incoming-heat --weapon flamer --count 6 --target-tons 20,100"),
        ["target_tons,count,heat,shutdown", "20,6,57,0.3", "100,6,45,0.1"]
    );
    assert_eq!(
        csv_lines("incoming-heat --count 6 --target-tons 20 --sinking 10")[1],
        "20,6,47,0.1"
    );
}

#[test]
fn bad_input_names_its_cause() {
    for (line, cause) in [
        ("size --attacker-tons NaN", "from 1 to"),
        ("size --set SizeMatters.TonnageDivisor=0", "TonnageDivisor"),
        ("fall --malus 1", "-100..=0"),
        ("ai-heat --acceptable 60", "from 0 to 10"),
        ("move --stat CBTBE_RunMultiMd=1", "CBTBE_RunMultiMod"),
        ("incoming-heat --weapon Flammer", "Flamer"),
        ("incoming-heat --weapon PPC", "does not heat"),
    ] {
        let run = calc(line);
        assert_eq!((run.status, run.stdout.as_str()), (Some(2), ""), "{line}");
        assert!(run.stderr.contains(cause), "{line}: {}", run.stderr);
    }
}
