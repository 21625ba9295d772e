//! The names that a command's files can have, so that a folder can be checked before the first duel.

/// For each command, its tables and its charts, whose names here lack the numbers that they can hold.
const NAMES: [(&str, &str, &str); 8] = [
    (
        "run",
        "summary metrics styles rounds",
        "win-shares survival heat length shutdown-rate ammo-explosion-rate knockdown-rate \
         killed-by deaths knockdowns classes shutdowns ammo-explosions",
    ),
    (
        "compare",
        "summary metrics styles rounds differences",
        "win-shares difference-score difference-shutdowns difference-ammo-explosions \
         difference-knockdowns difference-classes",
    ),
    (
        "sweep",
        "summary metrics styles rounds sweep",
        "score rounds shutdowns ammo-explosions knockdowns extra",
    ),
    (
        "sensitivity",
        "summary metrics styles sensitivity",
        "effect-score effect-shutdowns effect-ammo-explosions effect-knockdowns",
    ),
    ("tune", "summary metrics styles rounds tuned goals", "goal-key"),
    ("matrix", "ratings matrix", "ratings above-trend win-matrix"),
    ("survey", "units classes", "ratings above-trend classes shutdowns ammo-explosions knockdowns"),
    (
        "review",
        "changes classes",
        "changes difference-classes difference-shutdowns difference-ammo-explosions \
         difference-knockdowns",
    ),
];

/// Whether [`files`](crate::files) can give a file of this name for the results of `command`.
pub fn may_write(command: &str, name: &str) -> bool {
    let Some((_, tables, charts)) = NAMES.iter().find(|names| names.0 == command) else {
        return true;
    };
    let (list, stem) = match name.strip_prefix("charts/") {
        Some(chart) => {
            let without_numbers = |stem: &str| {
                let words = stem.split('-').filter(|word| word.parse::<u64>().is_err());
                words.collect::<Vec<_>>().join("-")
            };
            (charts, chart.strip_suffix(".svg").map(without_numbers))
        }
        None => (tables, name.strip_suffix(".csv").map(str::to_owned)),
    };
    ["report.html", "summary.md"].contains(&name)
        || list.split(' ').any(|it| stem.as_deref() == Some(it))
}
