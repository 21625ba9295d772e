use super::parse::SyntaxError;
use super::*;
use crate::limits::NESTING;

fn numbers(node: &Node) -> Vec<f64> {
    node.items().iter().filter_map(Node::as_f64).collect()
}

fn error(text: &str) -> (&str, SyntaxError) {
    let error = parse(text).unwrap_err();
    (&text[error.span.range()], error)
}

#[test]
fn reads_what_packs_write() {
    let text =
        "// note\r\n{ \"a\": [1,, 2 3,], /* b */ \"B\": 0.\n \"c\": \"3\", d: 3.0, e: 05, } }x";
    let root = parse(text).unwrap();
    assert_eq!(numbers(root.get("A").unwrap()), [1.0, 2.0, 3.0]);
    let whole = |key| root.get(key).and_then(Node::as_i64);
    assert_eq!(["b", "c", "d", "e"].map(whole), [Some(0), Some(3), Some(3), Some(5)]);
    assert_eq!(&text[root.get("c").unwrap().span.range()], "\"3\"");
}

#[test]
fn the_later_of_two_keys_counts() {
    let root = parse(r#"{"a": 1, "b": 2, "A": 3}"#).unwrap();
    let pairs: Vec<_> = root.members().map(|m| (m.key.to_string(), m.node.as_i64())).collect();
    assert_eq!(pairs, [("b".to_owned(), Some(2)), ("A".to_owned(), Some(3))]);
    assert_eq!(root.get("a").unwrap().as_i64(), Some(3));
}

#[test]
fn only_finite_numbers_are_numbers() {
    let root = parse(r#"[NaN, "inf", 1e999, "1,5", 2.5]"#).unwrap();
    assert_eq!(numbers(&root), [2.5]);
    assert_eq!(root.items()[4].as_i64(), None);
}

#[test]
fn a_patch_merges_objects_and_replaces_lists() {
    let mut base = parse_from(r#"{"o": {"x": 1, "y": 2}, "l": [1, 2], "n": 7}"#, 1).unwrap();
    base.merge(parse_from(r#"{"O": {"y": 5, "z": 6}, "l": [9], "n": null}"#, 2).unwrap());
    let found = |path| base.at(path).map(|node| (node.as_i64().unwrap(), node.span.origin));
    assert_eq!(["o.x", "o.y", "o.z", "n"].map(found), [(1, 1), (5, 2), (6, 2), (7, 1)].map(Some));
    assert_eq!(numbers(base.get("l").unwrap()), [9.0]);
}

#[test]
fn deep_nesting_is_refused_where_it_passes_the_limit() {
    assert_eq!(parse(&"[".repeat(100_000)).unwrap_err().span.start as usize, NESTING);
    assert!(parse(&("[".repeat(NESTING) + &"]".repeat(NESTING))).is_ok());
}

#[test]
fn errors_name_their_cause() {
    let (at, conflict) = error("{\n<<<<<<< HEAD\n}");
    assert_eq!((at, conflict.message.contains("conflict")), ("<<<<<<<", true));
    let (at, comma) = error(r#"{"a": 0,5, "b": 1}"#);
    assert_eq!((at, comma.help.contains("point")), ("5", true));
    assert_eq!(error("[1.2.3]").0, "1.2.3");
    assert_eq!(error(r#"{"a": [1"#).0, "[");
    assert!(error("{“a”: 1}").1.help.contains("straight"));
    assert!(error(" ").1.message.contains("no JSON"));
}
