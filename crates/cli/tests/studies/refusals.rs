use crate::{Folder, mod_json};

#[test]
fn a_study_that_cannot_be_played_is_refused_with_its_cause_and_writes_nothing() {
    let folder = Folder::new();
    let lances = "lance = [{ units = ['JR7-D'] }, { draw = { count = 2, total_tons = [5, 30] } }]";
    folder.write("unfit.toml", lances);
    let grid = "--vary field.distance=1..400:1 --vary field.cover=0..1:0.001";
    for (line, cause) in [
        ("compare oven.toml --vs SizeMatters.TonageDivisor=20", "SizeMatters.TonnageDivisor"),
        ("compare oven.toml", "nothing to compare with"),
        ("compare unfit.toml --vs-quirks", "total tonnage"),
        ("sweep oven.toml --vary CBTBE.Heat.Shutdwon.shift=1..3", "CBTBE.Heat.Shutdown"),
        ("sweep oven.toml --vary field.distance=400..100", "the range is empty"),
        (&format!("sweep oven.toml {grid}"), "400400 points"),
        ("run oven.toml --precision 0.5", "too wide"),
        ("run oven.toml --precision 0.01 --shard 1/2", "--shard"),
        ("tune oven.toml --vary field.cover=0..1 --goal Ovn.score=0.5", "`Oven`"),
        ("tune oven.toml --vary field.cover=0..1 --goal *.rounds=2 --shard 1/2", "--shard"),
        ("matrix oven.toml --units ZZZ*", "ZZZ*"),
    ] {
        let said = folder.run(line, 2);
        assert!(said.contains(cause), "{line}\n{said}");
    }
    assert!(!folder.path("results").exists());
}

#[test]
fn tune_will_not_export_over_its_input() {
    let (folder, original) = (Folder::new(), mod_json(r#""66": 0.6"#));
    let file = "Mods/CBTBehaviorsEnhanced/mod.json";
    folder.write(file, &original);
    let search = "--vary CBTBE.Heat.Shutdown.66=0..1 --goal *.shutdowns=0.5x";
    let said = folder.run(&format!("tune oven.toml --mod {file} {search} --out Mods"), 2);
    assert!(said.contains("overwrite"), "{said}");
    assert_eq!(folder.read(file), original);
}
