//! Applies a map file's `Overrides` to a build.

use crate::tree::{Content, Node};
use crate::{Result, Warnings};

/// Each is a search through the build, so their number is bounded.
const MOST_OVERRIDES: usize = 5_000;

#[derive(Clone, Copy)]
enum Change {
    Merge,
    Replace,
    Remove,
}

const CHANGES: [(&str, Change); 3] =
    [("ObjectMerge", Change::Merge), ("Replace", Change::Replace), ("Remove", Change::Remove)];

/// A step of the part of JSONPath that map files use.
#[derive(Debug, PartialEq)]
enum Step<'a> {
    Key(&'a str),
    Index(usize),
    Every,
    /// The items whose key has this text.
    Where(&'a str, &'a str),
}

pub(super) fn apply(build: &mut Node, map: &Node, warnings: &mut Warnings) -> Result<()> {
    let overrides = map.fields()?.need("Overrides")?;
    let entries = overrides.each()?;
    if entries.len() > MOST_OVERRIDES {
        return Err(overrides.error(format!("a map can have at most {MOST_OVERRIDES} overrides")));
    }
    for entry in entries {
        let entry = entry.fields()?;
        let (path, action) = (entry.need("Path")?, entry.need("Action")?);
        let Some(change) = action.find(&CHANGES) else {
            let name = action.text()?;
            let message = format!("`{name}` is not an action, so this override is skipped");
            let warning = action.place().warning(message);
            warnings.push(warning.help("use `ObjectMerge`, `Replace` or `Remove`"));
            continue;
        };
        let value = match change {
            Change::Merge => Some(entry.need("Value")?.fields()?.value),
            Change::Replace => Some(entry.need("Value")?),
            Change::Remove => None,
        };
        let steps = parse_path(path.text()?).ok_or_else(|| {
            path.error("this path is not of a form that lancesim reads")
                .help("use `$`, `.Key`, `[0]`, `[*]` and `[?(@.Name == 'x')]`")
        })?;
        let mut found = Vec::new();
        select(build, &steps, &mut found);
        if found.is_empty() {
            return Err(path
                .error("this path matches nothing, so the game would not load the map")
                .help("check its names against common.jsonc, and that the map is for this build"));
        }
        if found.len() > 1 {
            let message = format!("this path matches {} places", found.len());
            return Err(path.error(message).help("make it name one"));
        }
        match (change, value, found.remove(0)) {
            (Change::Merge, Some(patch), target) => merge(target, patch),
            (_, Some(value), target) => target.replace(value.clone()),
            (_, None, target) => {
                target.content = Content::Null;
                drop_nulls(build);
            }
        }
    }
    Ok(())
}

fn parse_path(path: &str) -> Option<Vec<Step<'_>>> {
    let mut rest = path.trim().trim_start_matches('$');
    let mut steps = Vec::new();
    while !rest.is_empty() && steps.len() < crate::limits::NESTING {
        let (step, after) = if let Some(filter) = rest.strip_prefix("[?(@.") {
            let (key, filter) = filter.split_once("==")?;
            let (text, after) = filter.trim_start().strip_prefix('\'')?.split_once('\'')?;
            (Step::Where(key.trim(), text), after.trim_start().strip_prefix(")]")?)
        } else if let Some(index) = rest.strip_prefix('[') {
            let (index, after) = index.split_once(']')?;
            (if index == "*" { Step::Every } else { Step::Index(index.parse().ok()?) }, after)
        } else {
            let key = rest.strip_prefix('.').unwrap_or(rest);
            let (key, after) = key.split_at(key.find(['.', '[']).unwrap_or(key.len()));
            (Some(key).filter(|key| !key.is_empty()).map(Step::Key)?, after)
        };
        steps.push(step);
        rest = after;
    }
    rest.is_empty().then_some(steps)
}

fn select<'t>(node: &'t mut Node, steps: &[Step], found: &mut Vec<&'t mut Node>) {
    let Some((step, rest)) = steps.split_first() else { return found.push(node) };
    match (step, &mut node.content) {
        (Step::Key(key), Content::Object(members)) => {
            if let Some(member) = members.iter_mut().rfind(|member| member.name() == *key) {
                select(member, rest, found);
            }
        }
        (_, Content::Array(items)) => {
            for (index, item) in items.iter_mut().enumerate() {
                let chosen = match *step {
                    Step::Key(_) => false,
                    Step::Index(wanted) => index == wanted,
                    Step::Every => true,
                    Step::Where(key, text) => item.get(key).and_then(Node::as_str) == Some(text),
                };
                if chosen {
                    select(item, rest, found);
                }
            }
        }
        _ => {}
    }
}

/// As Json.NET merges: blocks key by key, lists end to end, and `null` changes nothing.
fn merge(target: &mut Node, patch: &Node) {
    match (&mut target.content, &patch.content) {
        (_, Content::Null) => {}
        (Content::Array(items), Content::Array(more)) => items.extend_from_slice(more),
        (Content::Object(members), Content::Object(changes)) => {
            let before = members.len();
            for change in changes {
                match members[..before].iter_mut().rfind(|member| member.name() == change.name()) {
                    Some(member) => merge(member, change),
                    None => members.push(change.clone()),
                }
            }
        }
        _ => target.replace(patch.clone()),
    }
}

fn drop_nulls(node: &mut Node) {
    if let Content::Array(children) | Content::Object(children) = &mut node.content {
        children.retain(|child| !child.is_null());
        children.iter_mut().for_each(drop_nulls);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Source;
    use crate::tree::Dialect;

    const BUILD: &str = r#"{"Chunks": [{"Name": "a.b", "Tags": ["x"], "N": 1}, {"Name": "c"}]}"#;

    fn overridden(path: &str, action: &str, value: &str) -> Result<Node> {
        let map = format!(
            r#"{{"Overrides": [{{"Path": "{path}", "Action": "{action}", "Value": {value}}}]}}"#
        );
        let mut build = Node::json_in(&Source::from_text("common", BUILD), Dialect::Build)?;
        let map = Node::json_in(&Source::from_text("map", map), Dialect::Build)?;
        apply(&mut build, &map, &mut Warnings::default())?;
        Ok(build.get("Chunks").unwrap().clone())
    }

    #[test]
    fn merging_joins_lists_and_skips_null() {
        let patch = r#"{"Tags": ["y"], "N": null, "New": 2}"#;
        let chunks = overridden("Chunks[?(@.Name == 'a.b')]", "ObjectMerge", patch).unwrap();
        let chunk = &chunks.items()[0];
        assert_eq!(chunk.get("Tags").unwrap().items().len(), 2);
        assert_eq!([chunk.get("N"), chunk.get("New")].map(|n| n?.as_whole()), [Some(1), Some(2)]);
    }

    #[test]
    fn replacing_and_removing() {
        let chunks = overridden("$.Chunks[0].Tags", "Replace", "[]").unwrap();
        assert_eq!(chunks.items()[0].get("Tags").unwrap().items().len(), 0);
        let chunks = overridden("Chunks[?(@.Name=='a.b')]", "Remove", "null").unwrap();
        let names: Vec<_> = chunks.items().iter().map(|c| c.get("Name")?.as_str()).collect();
        assert_eq!(names, [Some("c")]);
    }

    #[test]
    fn a_path_that_matches_nothing_is_an_error() {
        let error = overridden("Chunks[?(@.Name == 'z')]", "Remove", "null").unwrap_err();
        assert!(error.message().contains("matches nothing"), "{error}");
    }
}
