//! Reads a block key by key, and then names the keys that were left.

use std::cell::RefCell;

use lancesim_rules::{Location, Named};

use super::format::{self, holds_any, is_any, is_set};
use crate::Result;
use crate::bounds::SIGNED;
use crate::tree::Node;

pub(super) struct KeyReader<'a> {
    block: &'a Node,
    asked: RefCell<Vec<&'a str>>,
}

impl<'a> KeyReader<'a> {
    pub(super) fn new(block: &'a Node) -> Result<Self> {
        block.table()?;
        Ok(Self { block, asked: RefCell::default() })
    }

    /// Notes keys that something else reads.
    pub(super) fn skip(&self, keys: &[&'a str]) {
        self.asked.borrow_mut().extend(keys);
    }

    /// Nothing for a key that is null, empty or the game's `NotSet`.
    pub(super) fn node(&self, key: &'a str) -> Option<&'a Node> {
        self.skip(&[key]);
        let is_blank =
            |it: &Node| it.is_null() || it.as_str().is_some_and(|it| is_any(it, &["", "NotSet"]));
        self.block.get(key).filter(|it| !is_blank(it))
    }

    pub(super) fn number(&self, key: &'a str) -> Result<Option<f64>> {
        self.node(key).map(|it| it.number(SIGNED)).transpose()
    }

    /// 0 if it is left out.
    pub(super) fn sum(&self, key: &'a str) -> Result<f64> {
        Ok(self.number(key)?.unwrap_or(0.0))
    }

    /// 1 if it is left out.
    pub(super) fn factor(&self, key: &'a str) -> Result<f64> {
        Ok(self.number(key)?.unwrap_or(1.0).clamp(0.0, 1000.0))
    }

    /// Nothing unless it is above 0.
    pub(super) fn positive(&self, key: &'a str) -> Result<Option<f64>> {
        Ok(self.number(key)?.filter(|&it| it > 0.0))
    }

    pub(super) fn flag(&self, key: &'a str) -> Result<Option<bool>> {
        self.node(key).map(Node::boolean).transpose()
    }

    pub(super) fn is_on(&self, key: &'a str) -> Result<bool> {
        Ok(self.flag(key)? == Some(true))
    }

    pub(super) fn text(&self, key: &'a str) -> Result<Option<&'a str>> {
        self.node(key).map(Node::text).transpose()
    }

    /// The value of the same name, whatever its case and its underscores.
    pub(super) fn choice<T: Named>(&self, key: &'a str) -> Result<Option<T>> {
        let names = Vec::from_iter(T::ALL.iter().map(|it| it.name().replace('_', "")));
        self.node(key).map(|it| Ok(T::ALL[it.choice(&names)?])).transpose()
    }

    pub(super) fn list(&self, key: &'a str) -> Vec<Node> {
        self.node(key).map(|it| it.list().into_owned()).unwrap_or_default()
    }

    pub(super) fn texts(&self, key: &'a str) -> Result<Vec<String>> {
        self.list(key).iter().map(|it| Ok(it.text()?.to_owned())).collect()
    }

    pub(super) fn locations(&self, key: &'a str) -> Result<Vec<Location>> {
        let mounts =
            self.list(key).iter().map(Node::read::<format::Mount>).collect::<Result<Vec<_>>>()?;
        Ok(mounts.into_iter().filter_map(|it| it.0).collect())
    }

    /// Names each key that acts and was not asked for, as the `owner`'s. One that holds an `idle` word
    /// does not act, nor does a multiplier of 1.
    pub(super) fn unread(&self, idle: &str, owner: &str) -> Vec<String> {
        let acts =
            |it: &&Node| is_set(it) && (it.as_f64() != Some(1.0) || !holds_any(it.name(), "mult"));
        let unread =
            format::unread(self.block, &self.asked.borrow(), idle).into_iter().filter(acts);
        unread.map(|it| format!("{owner}'s {}", it.name())).collect()
    }
}
