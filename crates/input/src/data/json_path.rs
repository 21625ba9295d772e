//! The JSONPath that merge instructions use: keys, indices, slices, wildcards and filters.

use std::cmp::Ordering;

use crate::json::{Json, Node};
use crate::limits::NESTING;

/// The way to a value: which member or item to take at each level.
pub(super) type Route = Vec<usize>;

#[derive(Debug)]
pub(super) struct JsonPath(Vec<Step>);

#[derive(Debug)]
enum Step {
    Key(String),
    /// From an index up to another. Negative ones count from the end.
    Slice(i64, Option<i64>),
    All,
    /// The value itself and everything under it.
    Descend,
    /// Children that pass all the tests of any one group.
    Filter(Vec<Vec<Test>>),
}

#[derive(Debug)]
struct Test {
    keys: Vec<String>,
    /// The orderings against the value that pass. Without it, the keys need only be there.
    against: Option<(&'static [Option<Ordering>], Json<'static>)>,
}

const LESS: Option<Ordering> = Some(Ordering::Less);
const EQUAL: Option<Ordering> = Some(Ordering::Equal);
const GREATER: Option<Ordering> = Some(Ordering::Greater);
const OPERATORS: [(&str, &[Option<Ordering>]); 6] = [
    ("==", &[EQUAL]),
    ("!=", &[LESS, GREATER, None]),
    ("<=", &[LESS, EQUAL]),
    (">=", &[GREATER, EQUAL]),
    ("<", &[LESS]),
    (">", &[GREATER]),
];

impl JsonPath {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let mut rest = Cursor(text.trim());
        rest.eat("$");
        let mut steps = Vec::new();
        while !rest.0.is_empty() {
            if rest.eat("..") {
                steps.push(Step::Descend);
            }
            rest.eat(".");
            steps.push(if rest.eat("[") {
                rest.bracketed().filter(|_| rest.eat("]"))?
            } else if rest.eat("*") {
                Step::All
            } else {
                Step::Key(rest.word(".[")?.to_owned())
            });
        }
        (steps.len() <= NESTING).then_some(Self(steps))
    }

    /// The routes to the values that it selects, in the order of the file.
    pub(super) fn select(&self, root: &Node) -> Vec<Route> {
        select(&self.0, root)
    }

    /// If it ends in a key: the routes to the blocks that would hold it, and that key.
    pub(super) fn holders(&self, root: &Node) -> Option<(Vec<Route>, &str)> {
        let (Step::Key(key), before) = self.0.split_last()? else { return None };
        Some((select(before, root), key))
    }
}

fn select(steps: &[Step], root: &Node) -> Vec<Route> {
    let mut found = vec![(Route::new(), root)];
    for step in steps {
        let mut next = Vec::new();
        for (route, node) in found {
            step.follow(route, node, &mut next);
        }
        next.sort_by(|a, b| a.0.cmp(&b.0));
        next.dedup_by(|a, b| a.0 == b.0);
        found = next;
    }
    found.into_iter().map(|(route, _)| route).collect()
}

impl Step {
    fn follow<'n, 'a>(
        &self,
        route: Route,
        node: &'n Node<'a>,
        found: &mut Vec<(Route, &'n Node<'a>)>,
    ) {
        let members = node.written_members();
        let length = node.items().len() as i64;
        let absolute = |index: i64| if index < 0 { index + length } else { index };
        let keyed = match self {
            Self::Key(key) => members.iter().rposition(|member| member.is(key)),
            _ => None,
        };
        for (place, child) in members.iter().map(|it| &it.node).chain(node.items()).enumerate() {
            let is_selected = match self {
                Self::Key(_) => keyed == Some(place),
                Self::Slice(from, to) => {
                    node.is_array()
                        && (absolute(*from)..to.map_or(length, absolute)).contains(&(place as i64))
                }
                Self::All | Self::Descend => true,
                Self::Filter(groups) => {
                    groups.iter().any(|tests| tests.iter().all(|test| test.passes(child)))
                }
            };
            if is_selected {
                let route = [route.as_slice(), &[place]].concat();
                match self {
                    Self::Descend => self.follow(route, child, found),
                    _ => found.push((route, child)),
                }
            }
        }
        if matches!(self, Self::Descend) {
            found.push((route, node));
        }
    }
}

impl Test {
    fn passes(&self, node: &Node) -> bool {
        let Some(found) = self.keys.iter().try_fold(node, |node, key| node.get(key)) else {
            return false;
        };
        self.against.as_ref().is_none_or(|(passing, value)| {
            passing.contains(&match value {
                Json::Number(value) => found.as_f64().and_then(|found| found.partial_cmp(value)),
                Json::Text(value) => found.as_str().map(|found| found.cmp(value)),
                Json::Bool(value) => found.as_bool().map(|found| found.cmp(value)),
                _ => found.is_null().then_some(Ordering::Equal),
            })
        })
    }
}

struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    fn eat(&mut self, token: &str) -> bool {
        let rest = self.0.trim_start().strip_prefix(token);
        rest.map(|rest| self.0 = rest).is_some()
    }

    /// The text up to any of the `ends`, if there is some.
    fn word(&mut self, ends: &str) -> Option<&'a str> {
        let end = self.0.find(|letter| ends.contains(letter)).unwrap_or(self.0.len());
        let word;
        (word, self.0) = self.0.split_at(end);
        Some(word.trim()).filter(|word| !word.is_empty())
    }

    fn quoted(&mut self) -> Option<String> {
        let quote = ["'", "\""].into_iter().find(|quote| self.eat(quote))?;
        let text;
        (text, self.0) = self.0.split_once(quote)?;
        Some(text.to_owned())
    }

    fn bracketed(&mut self) -> Option<Step> {
        if self.eat("*") {
            return Some(Step::All);
        }
        if self.eat("?(") {
            let mut groups = vec![vec![self.test()?]];
            while !self.eat(")") {
                if self.eat("||") {
                    groups.push(Vec::new());
                } else if !self.eat("&&") {
                    return None;
                }
                groups.last_mut()?.push(self.test()?);
            }
            return Some(Step::Filter(groups));
        }
        if let Some(key) = self.quoted() {
            return Some(Step::Key(key));
        }
        let index = |text: &str| text.trim().parse::<i32>().ok().map(i64::from);
        let text = self.word("]")?;
        Some(match text.split_once(':') {
            Some((from, to)) => Step::Slice(
                if from.is_empty() { 0 } else { index(from)? },
                if to.is_empty() { None } else { Some(index(to)?) },
            ),
            None => Step::Slice(index(text)?, Some(index(text)? + 1).filter(|&to| to != 0)),
        })
    }

    fn test(&mut self) -> Option<Test> {
        self.eat("@").then_some(())?;
        let mut keys = Vec::new();
        loop {
            if self.eat(".") {
                keys.push(self.word(".[=!<>&|)")?.to_owned());
            } else if self.eat("[") {
                keys.push(self.quoted().filter(|_| self.eat("]"))?);
            } else {
                break;
            }
        }
        let Some((_, passing)) = OPERATORS.into_iter().find(|(sign, _)| self.eat(sign)) else {
            return Some(Test { keys, against: None });
        };
        let value = match self.quoted() {
            Some(text) => Json::Text(text.into()),
            None => crate::json::parse(self.word("&|)")?).ok()?.into_owned().value,
        };
        Some(Test { keys, against: Some((passing, value)) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn selects_what_each_form_names() {
        let text =
            r#"{"a": [{"id": "x", "n": 1}, {"id": "y", "n": 2}, {"id": "z"}], "t": ["p", "q"]}"#;
        let root = crate::json::parse(text).unwrap();
        let cases: [(&str, &[&[usize]]); 10] = [
            ("$", &[&[]]),
            ("A[1].n", &[&[0, 1, 1]]),
            ("$['a'][-1]", &[&[0, 2]]),
            ("a[-2:]", &[&[0, 1], &[0, 2]]),
            ("t[*]", &[&[1, 0], &[1, 1]]),
            ("$..n", &[&[0, 0, 1], &[0, 1, 1]]),
            ("a[?(@.id== 'y')].n", &[&[0, 1, 1]]),
            ("a[?(@.n && @.n < 2 || @.id == 'z')]", &[&[0, 0], &[0, 2]]),
            ("t[?(@ != 'p')]", &[&[1, 1]]),
            ("a[7]", &[]),
        ];
        for (path, expected) in cases {
            assert_eq!(JsonPath::parse(path).unwrap().select(&root), expected, "{path}");
        }
    }

    #[test]
    fn refuses_what_it_cannot_follow() {
        for path in ["a[?(@.id =~ /x/)]", "a[1", "a[1,2]", "a..", "a[?(@.n == )]"] {
            assert!(JsonPath::parse(path).is_none(), "{path}");
        }
    }
}
