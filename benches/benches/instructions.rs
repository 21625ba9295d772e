//! Instructions for each activation, counted by callgrind, which a noisy machine cannot disturb.
//!
//! The program runs itself under valgrind for a short and a long run. The difference leaves out start-up.

use std::process::{Command, ExitCode};

use lancesim_benches::{benchmark, play};

const SHORT_RUN: u64 = 200;
const LONG_RUN: u64 = 2_200;

/// The instructions and the activations of a run.
fn count(ruleset: &str, duels: u64) -> Result<[f64; 2], Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let run = Command::new("valgrind")
        .current_dir(&folder)
        .args(["--tool=callgrind", "--callgrind-out-file=counts"])
        .arg(std::env::current_exe()?)
        .args(["play", ruleset, &duels.to_string()])
        .output()?;
    let counts = std::fs::read_to_string(folder.path().join("counts"))?;
    let total = counts
        .lines()
        .find_map(|line| line.strip_prefix("summary: "))
        .ok_or("callgrind wrote no total")?;
    Ok([total.parse()?, String::from_utf8(run.stdout)?.trim().parse()?])
}

fn print_counts() -> Result<(), Box<dyn std::error::Error>> {
    for ruleset in ["documented", "shipped"] {
        let (short, long) = (count(ruleset, SHORT_RUN)?, count(ruleset, LONG_RUN)?);
        println!(
            "{ruleset:<12}{:>6.0} instructions an activation",
            (long[0] - short[0]) / (long[1] - short[1])
        );
    }
    Ok(())
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [word, ruleset, duels] = arguments.as_slice()
        && word == "play"
    {
        let arena = benchmark(&format!("[rules]\nruleset = {ruleset:?}"));
        println!(
            "{}",
            play(&arena, 1..1 + duels.parse::<u64>().expect("a number of duels")).activations
        );
    } else if let Err(error) = print_counts() {
        eprintln!("cannot count instructions: {error}. This benchmark needs valgrind.");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
