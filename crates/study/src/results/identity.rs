//! Whether two runs had the same inputs, and if not, what changed.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::Results;

/// Something that decides the results: an option with its value, or a file with its hash.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Input {
    File { file: String, sha256: String },
    Value { name: String, value: String },
}

impl Input {
    pub fn value(name: impl Into<String>, value: impl ToString) -> Self {
        Self::Value { name: name.into(), value: value.to_string() }
    }

    fn parts(&self) -> (&str, &str) {
        match self {
            Self::File { file, sha256 } => (file, sha256),
            Self::Value { name, value } => (name, value),
        }
    }

    /// A sentence for each difference between two lists. There is none only if they are equal.
    pub fn changes(before: &[Self], after: &[Self]) -> Vec<String> {
        let (old, new) = (by_name(before), by_name(after));
        let mut changes = Vec::new();
        for input in after.iter().chain(before) {
            let name = input.parts().0;
            let change = match (input, old.get(name), new.get(name)) {
                (_, was, is) if was == is => continue,
                (Self::File { .. }, None, _) => format!("{name} was not read before"),
                (Self::File { .. }, _, None) => format!("{name} is no longer read"),
                (Self::File { .. }, ..) => format!("{name} has changed"),
                (_, was, is) => format!("{name} was {}, and is now {}", listed(was), listed(is)),
            };
            if !changes.contains(&change) {
                changes.push(change);
            }
        }
        if changes.is_empty() && before != after {
            changes.push("the files are given in another order".to_owned());
        }
        changes
    }
}

fn by_name(inputs: &[Input]) -> HashMap<&str, Vec<&str>> {
    let mut values = HashMap::<_, Vec<_>>::new();
    for (name, value) in inputs.iter().map(Input::parts) {
        values.entry(name).or_default().push(value);
    }
    values
}

fn listed(values: Option<&Vec<&str>>) -> String {
    values.map_or("not set".to_owned(), |values| format!("`{}`", values.join("` and `")))
}

impl Results {
    /// All that decides what happens in each duel, but not how many are played.
    pub fn identity(&self) -> Vec<Input> {
        let mut identity = vec![
            Input::value("the version of lancesim", &self.version),
            Input::value("the command", &self.command),
        ];
        identity.extend(self.inputs.iter().cloned());
        for setup in &self.scenarios {
            let of = |what: &str| format!("{what} of {}", setup.name);
            identity.push(Input::value(of("the seed"), setup.seed));
            identity.push(Input::value(of("the ruleset"), setup.ruleset));
            // The files' hashes cover these, but cannot say which setting was edited.
            identity.extend(
                setup.changed.iter().map(|change| Input::value(of(&change.key), &change.to)),
            );
        }
        identity
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(name: &str, hash: &str) -> Input {
        Input::File { file: name.to_owned(), sha256: hash.to_owned() }
    }

    #[test]
    fn each_change_is_named_once() {
        let before = [file("a.toml", "1"), file("b.json", "2"), Input::value("the seed", 1)];
        let after =
            [file("a.toml", "9"), Input::value("the seed", 2), Input::value("--set", "x=1")];
        let expected = [
            "a.toml has changed",
            "the seed was `1`, and is now `2`",
            "--set was not set, and is now `x=1`",
            "b.json is no longer read",
        ];
        assert_eq!(Input::changes(&before, &after), expected);
        assert!(Input::changes(&before, &before).is_empty());
    }

    #[test]
    fn another_order_is_a_change() {
        let (a, b) = (file("a", "1"), file("b", "2"));
        assert_eq!(Input::changes(&[a.clone(), b.clone()], &[b, a]).len(), 1);
    }
}
