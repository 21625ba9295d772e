//! Applies a map file's `Overrides` to a build.

use crate::data::{JsonPath, follow};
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
        let route = route(build, path)?;
        let Some((&last, holder)) = route.split_last().filter(|_| value.is_none()) else {
            match (change, value.zip(follow(build, &route))) {
                (Change::Merge, Some((patch, target))) => merge(target, patch),
                (_, Some((value, target))) => target.replace(value.clone()),
                (_, None) => return Err(path.error("the whole build cannot be removed")),
            }
            continue;
        };
        let holder = follow(build, holder).map(|holder| &mut holder.content);
        if let Some(Content::Array(children) | Content::Object(children)) = holder {
            children.remove(last);
        }
    }
    Ok(())
}

/// The way to the one value that a path selects.
fn route(build: &mut Node, path: &Node) -> Result<Vec<usize>> {
    let text = path.text()?;
    let found = JsonPath::parse(text).and_then(|path| path.select(build));
    let mut found = found.ok_or_else(|| {
        path.error("this JSONPath cannot be followed")
            .help("use `$`, `.Key`, `[0]`, `[*]` and `[?(@.Name == 'x')]`")
    })?;
    // The search ignores case, and Mission Control does not.
    let is_miscased = |name: &str| {
        !text.contains(name) && text.to_ascii_lowercase().contains(&name.to_ascii_lowercase())
    };
    found.retain(|route| {
        !(1..=route.len())
            .any(|n| follow(build, &route[..n]).is_some_and(|it| is_miscased(it.name())))
    });
    match found.len() {
        1 => Ok(found.remove(0)),
        0 => Err(path
            .error("this path matches nothing, so the game would not load the map")
            .help("check its names against common.jsonc, and that the map is for this build")),
        count => {
            Err(path.error(format!("this path matches {count} places")).help("make it name one"))
        }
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
        assert!(overridden("Chunks[0].tags", "Remove", "null").is_err());
    }
}
