//! A JSON value that remembers where it was written.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

/// A stretch of bytes in one of several files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    /// The number given to [`read`](super::read), which survives a merge.
    pub(crate) origin: u32,
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Node<'a> {
    pub(crate) value: Json<'a>,
    pub(crate) span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Json<'a> {
    Null,
    Bool(bool),
    Number(f64),
    Text(Cow<'a, str>),
    Array(Vec<Node<'a>>),
    /// Every member as written, repeated keys included.
    Object(Vec<Member<'a>>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Member<'a> {
    pub(crate) key: Cow<'a, str>,
    pub(crate) key_span: Span,
    pub(crate) node: Node<'a>,
}

impl Member<'_> {
    pub(crate) fn is(&self, key: &str) -> bool {
        self.key.eq_ignore_ascii_case(key)
    }
}

impl<'a> Node<'a> {
    /// The members of an object as written, repeated keys included. Other values have none.
    pub(crate) fn written_members(&self) -> &[Member<'a>] {
        match &self.value {
            Json::Object(members) => members,
            _ => &[],
        }
    }

    /// The members that count, in the order of the file.
    pub(crate) fn members(&self) -> impl Iterator<Item = &Member<'a>> {
        let written = self.written_members();
        let last = last_places(written);
        let counts = move |place, member: &Member| last[&member.key.to_ascii_lowercase()] == place;
        written.iter().enumerate().filter(move |(place, m)| counts(*place, m)).map(|(_, m)| m)
    }

    pub(crate) fn member(&self, key: &str) -> Option<&Member<'a>> {
        self.written_members().iter().rfind(|member| member.is(key))
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        self.member(key).map(|member| &member.node)
    }

    pub(crate) fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let Json::Object(members) = &mut self.value else { return None };
        members.iter_mut().rfind(|member| member.is(key)).map(|member| &mut member.node)
    }

    /// The value at a path of keys, such as `Description.Id`.
    pub(crate) fn at(&self, path: &str) -> Option<&Self> {
        path.split('.').try_fold(self, |node, key| node.get(key))
    }

    /// The items of an array. Other values have none.
    pub(crate) fn items(&self) -> &[Self] {
        match &self.value {
            Json::Array(items) => items,
            _ => &[],
        }
    }

    pub(crate) fn is_null(&self) -> bool {
        matches!(self.value, Json::Null)
    }

    pub(crate) fn is_object(&self) -> bool {
        matches!(self.value, Json::Object(_))
    }

    pub(crate) fn is_array(&self) -> bool {
        matches!(self.value, Json::Array(_))
    }

    pub(crate) fn as_str(&self) -> Option<&str> {
        match &self.value {
            Json::Text(text) => Some(text),
            _ => None,
        }
    }

    /// A finite number, in quotes or not.
    pub(crate) fn as_f64(&self) -> Option<f64> {
        let number = match &self.value {
            Json::Number(number) => Some(*number),
            Json::Text(text) => text.trim().parse().ok(),
            _ => None,
        };
        number.filter(|number| number.is_finite())
    }

    /// A whole number, written as `3`, `3.0` or `"3"`.
    pub(crate) fn as_i64(&self) -> Option<i64> {
        self.as_f64().filter(|&number| number as i64 as f64 == number).map(|number| number as i64)
    }

    /// A truth value, in quotes or not.
    pub(crate) fn as_bool(&self) -> Option<bool> {
        match &self.value {
            Json::Bool(value) => Some(*value),
            Json::Text(text) if text.trim().eq_ignore_ascii_case("true") => Some(true),
            Json::Text(text) if text.trim().eq_ignore_ascii_case("false") => Some(false),
            _ => None,
        }
    }

    /// A few words for what was found, to end a message such as "must be a number, not ...".
    pub(crate) fn describe(&self) -> String {
        match &self.value {
            Json::Null => "`null`".to_owned(),
            Json::Bool(value) => format!("`{value}`"),
            Json::Number(number) => format!("`{number}`"),
            Json::Text(text) if text.len() <= 60 => format!("the text {text:?}"),
            Json::Text(_) => "text".to_owned(),
            Json::Array(_) => "a list".to_owned(),
            Json::Object(_) => "a block in braces".to_owned(),
        }
    }

    /// Gives an object's key a value, adding the key if need be. Other values are left alone.
    pub(crate) fn set(&mut self, key: impl Into<Cow<'a, str>>, node: Self) {
        let key = key.into();
        if let Some(old) = self.get_mut(&key) {
            *old = node;
        } else if let Json::Object(members) = &mut self.value {
            members.push(Member { key, key_span: node.span, node });
        }
    }

    /// Lays a patch over this value as ModTek does: objects merge key by key, `null` changes
    /// nothing, and any other value, a list too, replaces the old one.
    pub(crate) fn merge(&mut self, patch: Self) {
        match (&mut self.value, patch.value) {
            (_, Json::Null) => {}
            (Json::Object(members), Json::Object(changes)) => merge_members(members, changes),
            (_, value) => *self = Self { value, span: patch.span },
        }
    }

    /// The same tree, no longer borrowing the text.
    pub(crate) fn into_owned(self) -> Node<'static> {
        let own = |text: Cow<str>| Cow::Owned(text.into_owned());
        let own_member = |Member { key, key_span, node }| Member {
            key: own(key),
            key_span,
            node: node.into_owned(),
        };
        let value = match self.value {
            Json::Null => Json::Null,
            Json::Bool(value) => Json::Bool(value),
            Json::Number(number) => Json::Number(number),
            Json::Text(text) => Json::Text(own(text)),
            Json::Array(items) => Json::Array(items.into_iter().map(Self::into_owned).collect()),
            Json::Object(members) => Json::Object(members.into_iter().map(own_member).collect()),
        };
        Node { value, span: self.span }
    }
}

/// Where each key, in lower case, is last written.
fn last_places(members: &[Member]) -> HashMap<String, usize> {
    members.iter().enumerate().map(|(place, m)| (m.key.to_ascii_lowercase(), place)).collect()
}

fn merge_members<'a>(members: &mut Vec<Member<'a>>, changes: Vec<Member<'a>>) {
    let (places, counting) = (last_places(members), last_places(&changes));
    for (place, change) in changes.into_iter().enumerate() {
        let key = change.key.to_ascii_lowercase();
        if counting[&key] != place {
            continue;
        }
        match places.get(&key) {
            Some(&old) => members[old].node.merge(change.node),
            None => members.push(change),
        }
    }
}
