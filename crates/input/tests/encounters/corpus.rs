use std::path::Path;

use lancesim_input::{Warnings, encounter};

#[test]
#[ignore = "needs the corpus"]
fn every_real_build_loads_with_every_map() {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/corpus");
    let (own, bta) = ("mission-control", "bta-light/MissionControl");
    // The counts were taken from the files by other means.
    for (pack, build, spawners, objectives, triggers, maps) in [
        (own, "SoloDuel", 2, "1 objective", 0, 9),
        (own, "DuoDuel", 2, "1 objective", 0, 9),
        (own, "Blackout", 7, "8 objectives", 14 + 1, 7),
        (bta, "BattleRoyal_V2", 6, "5 objectives", 30, 14),
        (bta, "Warzone_V2", 14, "11 objectives", 15, 9),
        (bta, "DefenceInDepth", 18, "19 objectives", 14, 8),
        (bta, "OrganizedRetreat", 10, "13 objectives", 14, 8),
    ] {
        let mut warnings = Warnings::default();
        let folder = corpus.join(pack).join("contractTypeBuilds").join(build);
        let summary = encounter::check(&folder, &mut warnings).unwrap();
        let holds = format!("{spawners} spawners, {objectives}, {triggers} triggers");
        assert_eq!(summary, format!("a contract build with {holds}, and {maps} maps"));
        let found = |text| warnings.iter().any(|warning| warning.message().contains(text));
        match build {
            // Two of its maps cut a base out, and with it the cue for a lance.
            "DefenceInDepth" => assert!(found("`Trigger_Spawn_Employer_Lance_01` can never fire")),
            "OrganizedRetreat" => assert!(found("no lance or spawner has the GUID `b60da416")),
            _ => assert!(warnings.is_empty(), "{build}: {warnings:?}"),
        }
    }
}
