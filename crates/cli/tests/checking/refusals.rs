use crate::*;

#[test]
fn bad_input_exits_with_2_and_its_line_before_any_file_is_touched() {
    let faults: [(_, &[_]); 5] = [
        (DUEL.replace("HBK-4P", "HBK-4X"), &["s.toml:3:", "did you mean `HBK-4G` or `HBK-4P`?"]),
        (
            format!("{DUEL}[set]\n'SizeMatters.TonnageDivisor' = 0"),
            &["s.toml:8:", "must be from 0.001"],
        ),
        (format!("{DUEL}[field]\ncover = nan"), &["s.toml:8:", "write a number"]),
        (DUEL.replace("'AWS-8Q'", ""), &["s.toml:6:", "has no units", "list some"]),
        (
            DUEL.replace("'AWS-8Q'", &"'AWS-8Q',".repeat(1_000_000)),
            &["s.toml", "over the limit of 1 MiB"],
        ),
    ];
    for (text, words) in faults {
        let folder = Folder::with(&[("s.toml", &text)]);
        let outcome = folder.run(&["run", "s.toml"]);
        assert_eq!((outcome.status, outcome.stdout.as_str()), (2, ""));
        assert_holds(&outcome.stderr, words);
        assert_eq!(std::fs::read_dir(folder.0.path()).unwrap().count(), 1);
    }
}

#[test]
fn a_scenario_of_format_1_plays() {
    let scenario = workspace().join("crates/input/tests/scenarios/format-1.toml");
    let output =
        Folder::with(&[]).output(&["compare", &scenario.to_string_lossy(), "--duels", "20"]);
    assert_holds(&output, &["divisor 10", "as shipped"]);
}
