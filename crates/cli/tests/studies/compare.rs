use crate::{Folder, mod_json};

#[test]
fn an_edited_mod_json_is_a_variant_and_its_differing_key_is_named() {
    let folder = Folder::new();
    folder.write("old/mod.json", &mod_json(r#""66": 0.6, "150": -1"#));
    folder.write("new/mod.json", &mod_json(r#""66": 0.8, "150": -1"#));
    let line = "compare oven.toml --mod old/mod.json --vs-mod new/mod.json --duels 2000 --out out";
    assert!(folder.run(line, 0).contains("CBTBE.Heat.Shutdown"));
    let rows = folder.rows("out/differences.csv");
    let row = rows.iter().find(|row| row["metric"] == "shutdown_rate").unwrap();
    assert_eq!(row["variant"], "new/mod.json");
    assert!((row["difference"].parse::<f64>().unwrap() - 0.2).abs() < 0.03, "{row:?}");
}

#[test]
fn a_table_from_a_mod_json_in_a_sweep_means_the_shipped_ruleset() {
    let folder = Folder::new();
    folder.write("never.json", &mod_json(r#""150": -1"#));
    folder.write("always.json", &mod_json(r#""66": -1, "150": -1"#));
    let vary = "--vary CBTBE.Heat.Shutdown=@never.json,@always.json";
    folder.run(&format!("sweep oven.toml {vary} --duels 50 --out out"), 0);
    let rows = folder.rows("out/sweep.csv");
    let ovens = rows.iter().filter(|row| row["lance"] == "Oven");
    let found: Vec<_> = ovens.map(|row| [&*row["ruleset"], &*row["shutdown_rate"]]).collect();
    assert_eq!(found, [["shipped", "0"], ["shipped", "1"]]);
}

#[test]
fn a_precision_gives_the_same_bytes_on_any_thread_count() {
    for command in ["run", "compare --vs weapon.heater.heat=60", "sweep --vary field.cover=0,1"] {
        let folder = Folder::new();
        let [one, three] = [1, 3].map(|threads| {
            let options = format!("--threads {threads} --out out{threads}");
            folder.run(&format!("{command} oven.toml --precision *.shutdowns=0.02 {options}"), 0);
            folder.read(&format!("out{threads}/run.json"))
        });
        assert!(one == three, "{command}");
        let stored: serde_json::Value = serde_json::from_str(&one).unwrap();
        assert_eq!(stored["stop"]["reached"], true, "{command}");
    }
}

#[test]
fn merged_shards_of_a_sensitivity_give_the_same_ranking_as_one_run() {
    let folder = Folder::new();
    let line = "sensitivity oven.toml --keys CBTBE.Heat.Shutdown.* --duels 500";
    for options in ["--out whole", "--out a --shard 1/2", "--out b --shard 2/2"] {
        folder.run(&format!("{line} {options}"), 0);
    }
    folder.run("merge a b --out merged", 0);
    assert!(folder.rows("whole/sensitivity.csv").len() > 20);
    assert_eq!(folder.read("merged/sensitivity.csv"), folder.read("whole/sensitivity.csv"));
}

#[test]
fn a_matrix_with_a_fixed_ai_hides_the_set_option_from_it() {
    let folder = Folder::new();
    folder.write("open.toml", "lance = [{ units = ['JR7-D'] }, { units = ['JR7-D'] }]");
    let line =
        "matrix open.toml --units HBK-4?,AWS-8Q --duels 100 --set CBTBE.Heat.Shutdown.shift=-30";
    folder.run(&format!("{line} --out free"), 0);
    folder.run(&format!("{line} --out fixed --fixed-ai"), 0);
    assert_eq!(folder.rows("fixed/ratings.csv").len(), 3);
    assert_ne!(folder.read("free/matrix.csv"), folder.read("fixed/matrix.csv"));
}

#[test]
fn a_drawn_units_difference_counts_the_duels_in_which_it_took_the_field() {
    let folder = Folder::new();
    let lances = "{ name = 'A', draw = { count = 1, class = 'light' } }, { units = ['JR7-D'] }";
    folder.write("drawn.toml", &format!("lance = [{lances}]"));
    folder.run("compare drawn.toml --vs field.cover=1 --duels 200 --out out", 0);
    let rows = folder.rows("out/differences.csv");
    let units = rows.iter().filter(|row| row["lance"] == "A" && row["metric"] == "survival_rate");
    // One unit is drawn for each duel.
    assert_eq!(units.map(|row| row["duels"].parse::<u64>().unwrap()).sum::<u64>(), 200);
}
