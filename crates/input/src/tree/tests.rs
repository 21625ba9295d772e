use serde::Deserialize;

use super::*;
use crate::limits::NESTING;
use crate::{Result, Warnings};

fn parse(text: &str) -> Result<Node> {
    Node::json(&Source::from_text("a.json", text))
}

fn numbers(node: &Node) -> Vec<f64> {
    node.items().iter().filter_map(Node::as_f64).collect()
}

/// The text that the error marks, then its message and help.
fn error(text: &str) -> (&str, String) {
    let shown = parse(text).unwrap_err().to_string();
    let lines: Vec<_> = shown.lines().collect();
    let marks = lines.iter().position(|line| line.contains('^')).unwrap_or_default();
    let marked = lines[marks.max(1) - 1].chars().zip(lines[marks].chars()).filter(|it| it.1 == '^');
    let marked: String = marked.map(|it| it.0).collect();
    (&text[text.find(&marked).unwrap()..][..marked.len()], shown)
}

#[test]
fn a_node_stays_small_since_a_pack_has_millions() {
    assert!(size_of::<Node>() <= 80, "{}", size_of::<Node>());
}

#[test]
fn reads_what_packs_write() {
    let text =
        "// note\r\n{ \"a\": [1,, 2 3,], /* b */ \"B\": 0.\n \"c\": \"3\", d: 3.0, e: 05, } }x";
    let root = parse(text).unwrap();
    assert_eq!(numbers(root.get("A").unwrap()), [1.0, 2.0, 3.0]);
    let whole = |key| root.get(key).and_then(Node::as_whole);
    assert_eq!(["b", "c", "d", "e"].map(whole), [Some(0), Some(3), Some(3), Some(5)]);
    assert_eq!(&text[root.get("c").unwrap().span()], "\"3\"");
}

#[test]
fn the_later_of_two_keys_counts() {
    let root = parse(r#"{"a": 1, "b": 2, "A": 3}"#).unwrap();
    let pairs: Vec<_> = root.members().map(|m| (m.name().to_owned(), m.as_whole())).collect();
    assert_eq!(pairs, [("b".to_owned(), Some(2)), ("A".to_owned(), Some(3))]);
    assert_eq!(root.get("a").unwrap().as_whole(), Some(3));
}

#[test]
fn only_finite_numbers_are_numbers() {
    let root = parse(r#"[NaN, "inf", 1e999, "1,5", 2.5]"#).unwrap();
    assert_eq!(numbers(&root), [2.5]);
    assert_eq!(root.items()[4].as_whole::<i32>(), None);
}

#[test]
fn a_patch_merges_objects_and_replaces_lists() {
    let mut base = parse(r#"{"o": {"x": 1, "y": 2}, "l": [1, 2], "n": 7}"#).unwrap();
    base.merge(
        Node::json(&Source::from_text("b.json", r#"{"O": {"y": 5, "z": 6}, "l": [9], "n": null}"#))
            .unwrap(),
    );
    let found = |path| {
        base.at(path)
            .map(|node| (node.as_whole().unwrap(), 1 + u8::from(node.source().path() == "b.json")))
    };
    assert_eq!(["o.x", "o.y", "o.z", "n"].map(found), [(1, 1), (5, 2), (6, 2), (7, 1)].map(Some));
    assert_eq!(numbers(base.get("l").unwrap()), [9.0]);
}

#[test]
fn deep_nesting_is_refused_where_it_passes_the_limit() {
    assert!(
        parse(&"[".repeat(100_000))
            .unwrap_err()
            .to_string()
            .contains(&format!("a.json:1:{}", NESTING + 1))
    );
    assert!(parse(&("[".repeat(NESTING) + &"]".repeat(NESTING))).is_ok());
}

#[test]
fn errors_name_their_cause() {
    let (at, conflict) = error("{\n<<<<<<< HEAD\n}");
    assert_eq!((at, conflict.contains("conflict")), ("<<<<<<<", true));
    let (at, comma) = error(r#"{"a": 0,5, "b": 1}"#);
    assert_eq!((at, comma.contains("point")), ("5", true));
    assert_eq!(error("[1.2.3]").0, "1.2.3");
    assert_eq!(error(r#"{"a": [1"#).0, "[");
    assert!(error("{“a”: 1}").1.contains("straight"));
    assert!(error(" ").1.contains("no JSON"));
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
struct Gun {
    damage: Placed<Number<0, 100>>,
    shots: Option<Whole<1, 9>>,
    #[serde(default)]
    modes: Vec<Mode>,
}

#[derive(Debug, PartialEq, Deserialize)]
enum Mode {
    Single,
    Double,
}

#[test]
fn a_struct_is_read_loosely_and_keeps_its_places() {
    let text = r#"{"damage": 1, "DAMAGE": "7.5", "Shots": null, "modes": "double"}"#;
    let gun: Gun = parse(text).unwrap().read().unwrap();
    assert_eq!((gun.damage.value.0, &text[gun.damage.place.span]), (7.5, "\"7.5\""));
    assert!(gun.shots.is_none());
    assert_eq!(gun.modes, [Mode::Double]);
}

#[test]
fn a_fault_has_its_line_and_advice() {
    for (members, line, expected) in [
        ("Damage: 101", 2, "`Damage` must be from 0 to 100, not `101`"),
        ("Damage: 1,\nShots: 0", 3, "`Shots` must be a whole number from 1 to 9"),
        ("Damage: [1]", 2, "`Damage` must be a number, not a list"),
        ("Damage: 1,\nShotz: 1", 3, "did you mean `Shots`?"),
        ("Shots: 1", 1, "`Damage` is missing"),
    ] {
        let error = parse(&format!("{{\n{members}}}")).unwrap().read::<Gun>().unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
        assert_eq!(error.line(), Some(line), "{error}");
    }
}

#[test]
fn a_bad_entry_can_become_a_warning() {
    let root = parse("{Damage: 1, Modes: [\n'Triple',\n'Single']}").unwrap();
    let mut warnings = Warnings::default();
    let modes = root.get("Modes").unwrap().items().iter();
    let modes = modes.filter_map(|mode| warnings.recover(mode.read::<Mode>(), "left out"));
    assert_eq!(Vec::from_iter(modes), [Mode::Single]);
    assert!(warnings[0].message().contains("must be `Single` or `Double`"), "{warnings:?}");
    assert_eq!(warnings[0].line(), Some(2));
}
