//! JSONPath in Newtonsoft's dialect, in which merge instructions and map files are written.

use std::cell::Cell;
use std::cmp::Ordering;

use regex_lite::{Regex, RegexBuilder};

use crate::limits::NESTING;
use crate::tree::{Content, Node};

/// Values that one path may look at. Filters within filters multiply the work.
const MOST_VISITS: usize = 1_000_000;
/// Bytes in a path.
const LONGEST: usize = 10_000;

/// The way to a value: which member or item to take at each level.
pub(crate) type Route = Vec<usize>;
type Found<'n> = Vec<(Route, &'n Node)>;

pub(crate) struct JsonPath(Vec<Step>);

enum Step {
    Keys(Vec<String>),
    AnyKey,
    /// Negative indices count from the end.
    Indices(Vec<i64>),
    /// From, up to, and stride.
    Slice([Option<i64>; 3]),
    /// The value itself and everything under it.
    Descend,
    /// The value itself, if it passes. Each test is joined to all that follow it, whatever the
    /// operators, so `a && b || c` is `a && (b || c)`.
    Filter(Vec<(Test, Join)>),
}

const EVERY_ITEM: Step = Step::Slice([None; 3]);

#[derive(Clone, Copy, PartialEq)]
enum Join {
    And,
    Or,
    End,
}

enum Test {
    Exists(Operand),
    Matches(Operand, Regex),
    /// With the orderings that pass, and whether `1` differs from `'1'`.
    Compares([Operand; 2], &'static [Option<Ordering>], bool),
}

enum Operand {
    Here(Vec<Step>),
    FromRoot(Vec<Step>),
    Literal(Node),
}

const LESS: Option<Ordering> = Some(Ordering::Less);
const EQUAL: Option<Ordering> = Some(Ordering::Equal);
const GREATER: Option<Ordering> = Some(Ordering::Greater);
const OPERATORS: [(&str, &[Option<Ordering>]); 9] = [
    ("===", &[EQUAL]),
    ("!==", &[LESS, GREATER, None]),
    ("==", &[EQUAL]),
    ("!=", &[LESS, GREATER, None]),
    ("<>", &[LESS, GREATER, None]),
    ("<=", &[LESS, EQUAL]),
    (">=", &[GREATER, EQUAL]),
    ("<", &[LESS]),
    (">", &[GREATER]),
];

impl JsonPath {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let mut rest = Cursor(Some(text.trim()).filter(|text| text.len() <= LONGEST)?);
        // `$type` is a key.
        if rest.0 == "$" || rest.0.starts_with("$.") || rest.0.starts_with("$[") {
            rest.eat("$");
        }
        rest.steps(0).filter(|_| rest.0.is_empty()).map(Self)
    }

    /// The routes to the values that it selects, in the order of the file, unless that takes too long.
    pub(crate) fn select(&self, root: &Node) -> Option<Vec<Route>> {
        select(&self.0, root)
    }

    /// If it ends in a key: the routes to the blocks that would hold it, and that key.
    pub(super) fn holders(&self, root: &Node) -> Option<(Vec<Route>, &str)> {
        let (Step::Keys(keys), before) = self.0.split_last()? else { return None };
        let [key] = &keys[..] else { return None };
        Some((select(before, root)?, key))
    }
}

fn select(steps: &[Step], root: &Node) -> Option<Vec<Route>> {
    let search = Search { root, visits: Cell::new(0) };
    let routes = search.along(steps, root).into_iter().map(|(route, _)| route).collect();
    (search.visits.get() <= MOST_VISITS).then_some(routes)
}

struct Search<'n> {
    root: &'n Node,
    visits: Cell<usize>,
}

impl<'n> Search<'n> {
    fn visit(&self) -> bool {
        self.visits.replace(self.visits.get() + 1) < MOST_VISITS
    }

    fn along(&self, steps: &'n [Step], start: &'n Node) -> Found<'n> {
        steps.iter().fold(vec![(Route::new(), start)], |found, step| {
            let mut next = Vec::new();
            found.into_iter().for_each(|(route, node)| self.follow(step, route, node, &mut next));
            next.sort_by(|a, b| a.0.cmp(&b.0));
            next.dedup_by(|a, b| a.0 == b.0);
            next
        })
    }

    fn follow(&self, step: &'n Step, route: Route, node: &'n Node, found: &mut Found<'n>) {
        if let Step::Filter(tests) = step {
            let decides = |(test, join): &'n (Test, Join)| {
                let passes = self.visit() && self.passes(test, node);
                (*join == Join::End || passes == (*join == Join::Or)).then_some(passes)
            };
            return found
                .extend((tests.iter().find_map(decides) == Some(true)).then_some((route, node)));
        }
        let (members, length) = (node.written_members(), node.items().len() as i64);
        let absolute = |index: i64| if index < 0 { index + length } else { index };
        let keyed = match step {
            Step::Keys(keys) => keys
                .iter()
                .filter_map(|key| members.iter().rposition(|it| it.is_named(key)))
                .collect(),
            _ => Vec::new(),
        };
        let children = members.iter().chain(node.items());
        for (place, child) in children.enumerate().take_while(|_| self.visit()) {
            let index = place as i64;
            let is_selected = match *step {
                Step::Keys(_) => keyed.contains(&place),
                Step::AnyKey => node.is_object(),
                Step::Descend | Step::Filter(_) => true,
                _ if !node.is_array() => false,
                Step::Indices(ref indices) => indices.iter().any(|&it| absolute(it) == index),
                Step::Slice([from, to, Some(stride @ ..0)]) => {
                    let first = from.map_or(length, absolute).min(length - 1);
                    (to.map_or(-1, absolute) + 1..=first).contains(&index)
                        && (first - index) % stride == 0
                }
                Step::Slice([from, to, stride]) => {
                    let first = from.map_or(0, absolute).max(0);
                    (first..to.map_or(length, absolute)).contains(&index)
                        && (index - first) % stride.unwrap_or(1) == 0
                }
            };
            if is_selected {
                let route = [route.as_slice(), &[place]].concat();
                match step {
                    Step::Descend => self.follow(step, route, child, found),
                    _ => found.push((route, child)),
                }
            }
        }
        found.extend(matches!(step, Step::Descend).then_some((route, node)));
    }

    fn passes(&self, test: &'n Test, node: &'n Node) -> bool {
        let values = |operand: &'n Operand| match operand {
            Operand::Here(steps) => self.along(steps, node),
            Operand::FromRoot(steps) => self.along(steps, self.root),
            Operand::Literal(value) => vec![(Route::new(), value)],
        };
        match test {
            Test::Exists(operand) => !values(operand).is_empty(),
            Test::Matches(operand, pattern) => {
                values(operand).iter().filter_map(|it| it.1.as_str()).any(|it| pattern.is_match(it))
            }
            Test::Compares([left, right], passing, is_strict) => {
                let (left, right) = (values(left), values(right));
                let pairs = left.iter().flat_map(|a| right.iter().map(move |b| (a.1, b.1)));
                pairs
                    .take_while(|_| self.visit())
                    .any(|(a, b)| passing.contains(&compare(a, b, *is_strict)))
            }
        }
    }
}

fn compare(a: &Node, b: &Node, is_strict: bool) -> Option<Ordering> {
    match (&a.content, &b.content) {
        (a, b) if is_strict && std::mem::discriminant(a) != std::mem::discriminant(b) => None,
        (Content::Text(_), Content::Text(_)) => Some(a.as_str()?.cmp(b.as_str()?)),
        (Content::Null, Content::Null) => EQUAL,
        (Content::Bool(_), _) | (_, Content::Bool(_)) => Some(a.as_bool()?.cmp(&b.as_bool()?)),
        _ => a.as_f64()?.partial_cmp(&b.as_f64()?),
    }
}

struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    fn eat(&mut self, token: &str) -> bool {
        let rest = self.0.trim_start().strip_prefix(token);
        rest.map(|rest| self.0 = rest).is_some()
    }

    /// The text up to any of the `ends`.
    fn word(&mut self, ends: &str) -> &'a str {
        let end = self.0.find(|letter| ends.contains(letter)).unwrap_or(self.0.len());
        let word;
        (word, self.0) = self.0.split_at(end);
        word.trim()
    }

    /// The text up to the `end`, as written, which a backslash does not let end it.
    fn until(&mut self, end: char) -> Option<&'a str> {
        let mut is_escaped = false;
        let ends = |letter| {
            let was_escaped = is_escaped;
            is_escaped = !was_escaped && letter == '\\';
            !was_escaped && letter == end
        };
        let text;
        (text, self.0) = self.0.split_once(ends)?;
        Some(text)
    }

    /// Text in either kind of quotes, with JSON's escapes.
    fn quoted(&mut self) -> Option<Node> {
        let quote = ['\'', '"'].into_iter().find(|quote| self.eat(&quote.to_string()))?;
        literal(&format!("{quote}{}{quote}", self.until(quote)?))
    }

    /// `depth` counts the filters that it is within.
    fn steps(&mut self, depth: usize) -> Option<Vec<Step>> {
        let ends = if depth == 0 { ".[(" } else { ".[()]=!<>&|" };
        let mut steps = Vec::new();
        loop {
            let descends = self.eat("..");
            let needs_more = descends || self.eat(".");
            steps.extend(descends.then_some(Step::Descend));
            if let Some((_, close)) = [("[", "]"), ("(", ")")].into_iter().find(|it| self.eat(it.0))
            {
                let step = self.bracketed(depth).filter(|_| self.eat(close))?;
                steps.extend((matches!(step, Step::Filter(_)) && !descends).then_some(EVERY_ITEM));
                steps.push(step);
                continue;
            }
            steps.push(match self.word(ends) {
                "" => return (!needs_more && steps.len() <= NESTING).then_some(steps),
                "*" => Step::AnyKey,
                key => Step::Keys(vec![key.to_owned()]),
            });
        }
    }

    fn bracketed(&mut self, depth: usize) -> Option<Step> {
        if self.eat("*") {
            return Some(EVERY_ITEM);
        }
        if self.eat("?(") && depth < NESTING {
            let mut tests = Vec::new();
            while tests.last().is_none_or(|(_, join)| *join != Join::End) {
                let test = self.test(depth + 1)?;
                let joins = [("&&", Join::And), ("||", Join::Or), (")", Join::End)];
                tests.push((test, joins.into_iter().find(|it| self.eat(it.0))?.1));
            }
            return Some(Step::Filter(tests));
        }
        if self.0.trim_start().starts_with(['\'', '"']) {
            let mut keys = Vec::new();
            while keys.is_empty() || self.eat(",") {
                keys.push(self.quoted()?.as_str()?.to_owned());
            }
            return Some(Step::Keys(keys));
        }
        let index = |text: &str| text.trim().parse::<i32>().ok().map(i64::from);
        let text = self.word("])");
        if !text.contains(':') {
            return text.split(',').map(index).collect::<Option<_>>().map(Step::Indices);
        }
        let mut bounds = [None; 3];
        for (place, bound) in text.split(':').enumerate().filter(|it| !it.1.trim().is_empty()) {
            *bounds.get_mut(place)? = Some(index(bound)?);
        }
        (bounds[2] != Some(0)).then_some(Step::Slice(bounds))
    }

    fn test(&mut self, depth: usize) -> Option<Test> {
        let left = self.operand(depth)?;
        if self.eat("=~") {
            let pattern = self.eat("/").then(|| self.until('/'))??;
            let flags = self.word("&|)");
            let mut pattern = RegexBuilder::new(pattern);
            pattern.case_insensitive(flags.contains('i')).multi_line(flags.contains('m'));
            let pattern = pattern.dot_matches_new_line(flags.contains('s')).build().ok()?;
            return Some(Test::Matches(left, pattern));
        }
        Some(match OPERATORS.into_iter().find(|(sign, _)| self.eat(sign)) {
            Some((sign, passing)) => {
                Test::Compares([left, self.operand(depth)?], passing, sign.len() == 3)
            }
            None => Test::Exists(left),
        })
    }

    fn operand(&mut self, depth: usize) -> Option<Operand> {
        if self.eat("@") {
            self.steps(depth).map(Operand::Here)
        } else if self.eat("$") {
            self.steps(depth).map(Operand::FromRoot)
        } else {
            self.quoted().or_else(|| literal(self.word("=!<>&|)"))).map(Operand::Literal)
        }
    }
}

fn literal(text: &str) -> Option<Node> {
    Node::json(&crate::Source::from_text("", text)).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn selects_what_each_form_names() {
        let text = r#"{"a": [{"id": "x", "n": 1}, {"id": "y", "n": 2}, {"id": "z's", "l": [7]}],
            "t": ["p", "q"], "$k": 2}"#;
        let root = literal(text).unwrap();
        let cases: &[(&str, &[&[usize]])] = &[
            ("$", &[&[]]),
            ("$k", &[&[2]]),
            ("A[1].n", &[&[0, 1, 1]]),
            ("a(1)", &[&[0, 1]]),
            ("$['a'][-1]", &[&[0, 2]]),
            ("['t', '$k']", &[&[1], &[2]]),
            ("a[0, 2]", &[&[0, 0], &[0, 2]]),
            ("a[-2:]", &[&[0, 1], &[0, 2]]),
            ("a[::2]", &[&[0, 0], &[0, 2]]),
            ("a[:0:-1]", &[&[0, 1], &[0, 2]]),
            ("t[*]", &[&[1, 0], &[1, 1]]),
            ("a[0].*", &[&[0, 0, 0], &[0, 0, 1]]),
            ("$..n", &[&[0, 0, 1], &[0, 1, 1]]),
            ("$..[?(@.n > 1)]", &[&[0, 1]]),
            ("a[?(@.id== 'y')].n", &[&[0, 1, 1]]),
            ("a[?(@id == 'y')]", &[&[0, 1]]),
            ("a[?('y' <> @['id'])]", &[&[0, 0], &[0, 2]]),
            (r"a[?(@.id == 'z\'s')]", &[&[0, 2]]),
            (r"a[?(@.id =~ /^[XY]\/?$/i)]", &[&[0, 0], &[0, 1]]),
            ("a[?(@.n == $['$k'])]", &[&[0, 1]]),
            ("a[?(@.n == '2')]", &[&[0, 1]]),
            ("a[?(@.n === '2')]", &[]),
            ("a[?(@.l[?(@ >= 7)])]", &[&[0, 2]]),
            ("a[?(@.id == 'z\\'s' || @.n && @.n < 2)]", &[&[0, 0], &[0, 2]]),
            ("a[?(@.n && @.n < 2 || @.l)]", &[&[0, 0]]),
            ("t[?(@ != 'p')]", &[&[1, 1]]),
            ("a[7]", &[]),
        ];
        for (path, expected) in cases {
            assert_eq!(
                JsonPath::parse(path).expect(path).select(&root).unwrap(),
                *expected,
                "{path}"
            );
        }
    }

    #[test]
    fn refuses_what_it_cannot_follow() {
        for path in ["a[?(@.id =~ /(/)]", "a[1", "a[1,]", "a[::0]", "a..", "a[?(@.n == )]"] {
            assert!(JsonPath::parse(path).is_none(), "{path}");
        }
        let root = literal("[[1, 2, 3], [4, 5, 6]]").unwrap();
        let endless = format!("$..{}{}", "[?($..".repeat(30) + "*", ")]".repeat(30));
        assert!(JsonPath::parse(&endless).unwrap().select(&root).is_none());
    }
}
