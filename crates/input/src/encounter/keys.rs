//! Keys that change an encounter, such as `region.Hill.radius` and `lance.Reserve.arrives`.

use lancesim_rules::Lance;

use super::fields::loosely_equal;
use super::{FIELDS, LANCE_FIELDS};
use crate::tree::{Content, Dialect, Node};
use crate::{Diagnostic, Result};

/// Whether a key, split at its dots, belongs to the encounter.
pub(crate) fn owns_key<S: AsRef<str>>(key: &[S]) -> bool {
    let among = |names: &[&str], part: &S| names.iter().any(|it| loosely_equal(it, part.as_ref()));
    match key {
        [lance, _, field, ..] if among(&["lance"], lance) => among(LANCE_FIELDS, field),
        [first, ..] => among(FIELDS, first),
        [] => false,
    }
}

/// Puts a value into a scenario. An item of a list goes by its name, or by its place from 1.
pub(super) fn set(
    scenario: &mut Node,
    key: &[String],
    value: &Node,
    lances: &[Lance],
) -> Result<()> {
    let mut node = scenario;
    for (depth, part) in key.iter().enumerate() {
        let owner = depth.checked_sub(1).map_or("scenario", |before| &key[before]);
        let is_lance = depth == 1 && owner.eq_ignore_ascii_case("lance");
        let is_table =
            depth == 0 && ["contract", "encounter"].iter().any(|it| loosely_equal(it, part));
        if depth == 0 && !is_table && node.get(part).is_none() {
            return Err(Diagnostic::error(format!("the scenario has no `[[{part}]]`")));
        }
        let written =
            node.written_members().iter().find(|member| loosely_equal(member.name(), part));
        if written.is_none() {
            node.set(part, value.with(Content::Object(Vec::new())));
        }
        node = match &mut node.content {
            Content::Object(members) => {
                let member = members.iter_mut().find(|member| loosely_equal(member.name(), part));
                member.ok_or_else(|| no_part(owner, part))?
            }
            Content::Array(items) => {
                let name = |(index, item): (usize, &Node)| match lances.get(index) {
                    Some(lance) if is_lance => lance.name.clone(),
                    _ => item.get("name").and_then(Node::as_str).unwrap_or_default().to_owned(),
                };
                let names: Vec<_> = items.iter().enumerate().map(name).collect();
                let named = names.iter().position(|name| name.eq_ignore_ascii_case(part));
                let index = named.or_else(|| part.parse::<usize>().ok()?.checked_sub(1));
                let item = index.and_then(|index| items.get_mut(index));
                item.ok_or_else(|| no_part(owner, part).suggest(part, &names))?
            }
            _ => return Err(no_part(owner, part)),
        };
    }
    let is_list = value.dialect == Dialect::Bare && value.written().contains([',', '[']);
    node.replace(if is_list {
        value.with(Content::Array(value.list().into()))
    } else {
        value.clone()
    });
    Ok(())
}

/// A member of a table, or the item of a list that has this name or this place from 1.
pub(crate) fn child<'a>(node: &'a Node, name: &str) -> Option<&'a Node> {
    let is_it = |item: &&Node| {
        item.get("name").and_then(Node::as_str).is_some_and(|own| own.eq_ignore_ascii_case(name))
    };
    let by_place = || node.items().get(name.parse::<usize>().ok()?.checked_sub(1)?);
    node.get(name).or_else(|| node.items().iter().find(is_it)).or_else(by_place)
}

fn no_part(owner: &str, part: &str) -> Diagnostic {
    Diagnostic::error(format!("`{owner}` has no `{part}`"))
}
