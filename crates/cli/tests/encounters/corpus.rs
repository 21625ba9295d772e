//! The real builds, played by a lance that is far stronger than its enemies.

use crate::*;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const DUELS: u32 = 10_000;
const LANCES: &str = r#"
[[lance]]
name = "Strong"
units = ["AS7-D", "HGN-733", "STK-3F", "AWS-8Q"]
pilot = { gunnery = 10, piloting = 10, guts = 10, tactics = 10 }
[[lance]]
name = "Weak"
units = ["LCT-1V", "COM-2D", "SDR-5V", "LCT-1M"]
pilot = { gunnery = 2, piloting = 2, guts = 2, tactics = 2 }
"#;

fn play(build: &str, map: &str, more: &str) -> Played {
    let is_own = ["SoloDuel", "DuoDuel", "Blackout"].contains(&build);
    let pack = if is_own { "mission-control" } else { "bta-light/MissionControl" };
    let folder = format!("{ROOT}/target/corpus/{pack}/contractTypeBuilds/{build}");
    let contract = format!("[contract]\nbuild = '{folder}'\nmap = '{map}.jsonc'\n{more}\n");
    let played = Played::new(&load(&[&contract, LANCES]), DUELS);
    println!("{build} {more}: {} won, {} timed out", played.wins, played.timeouts);
    played
}

#[test]
#[ignore = "needs the corpus"]
fn the_manuals_trigger_finishes_its_region() {
    let path = format!("{ROOT}/../shared/manuals/mission-control-triggers.txt");
    let manual = std::fs::read_to_string(path).unwrap();
    contracts::finishes_its_region(&manual[manual.find('{').unwrap()..]);
}

#[test]
#[ignore = "needs the corpus"]
fn a_strong_lance_wins_the_duels() {
    for build in ["SoloDuel", "DuoDuel"] {
        assert!(play(build, "story6_polarfrozen_openarea", "").wins >= 0.9, "{build}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn blackout_is_won_and_branches_as_its_file_says() {
    let played = play("Blackout", "story2_badlandsparched", "");
    assert!(played.wins >= 0.9, "{played:?}");
    let chunk = |name| played.get(&format!("chunk_rate.Chunk_Stage_{name}"));
    let branches = |of: f64, shares: &[(&str, f64)]| {
        for &(name, share) in shares {
            let rate = played.get(&format!("chunk_rate.Chunk_Stage_{name}")) / of;
            println!("{name}: {rate}");
            assert_rate(rate, share, of * f64::from(DUELS));
        }
    };
    let first = played.get("trigger_rate.Trigger_Enable_Chunk_1x");
    branches(first, &["1a_Signs_Of_Attack", "1b_Trap", "1c_Ambush"].map(|it| (it, 1.0 / 3.0)));
    let second = played.get("trigger_rate.Trigger_Enable_Chunk_3x");
    branches(second, &[("3a_Trap", 0.5), ("3b_Incoming_Attack", 0.5)]);
    // Whether or not the delay is skipped, the turrets turn hostile half the time.
    branches(chunk("3a_Trap"), &[("Post_3a_Enemy_Turrets", 0.5)]);
    assert!(chunk("Post_3a_Friendly_Turrets") > 0.0);
}

#[test]
#[ignore = "needs the corpus"]
fn blackouts_contract_leaves_one_ending() {
    let played = play("Blackout", "story2_badlandsparched", "file = 'Blackout_DugInDeep.json'");
    assert!(played.wins >= 0.9, "{played:?}");
    let reached = played.get("trigger_rate.Trigger_Enable_Chunk_3x");
    assert_eq!(played.get("chunk_rate.Chunk_Stage_3b_Incoming_Attack"), reached);
}

#[test]
#[ignore = "needs the corpus"]
fn the_modpacks_builds_have_wins_and_few_timeouts() {
    for (build, map) in [
        ("BattleRoyal_V2", "kos_mapArena_deathValley_aDes"),
        ("Warzone_V2", "kos_mapArena_canyon_aDes"),
        ("DefenceInDepth", "kos_mapGeneral_barterTown_aDes"),
        ("OrganizedRetreat", "kos_mapGeneral_bluffs_vHigh"),
    ] {
        let played = play(build, map, "");
        assert!(played.wins > 0.0 && played.timeouts < 0.1, "{build}: {played:?}");
    }
}
