//! The encounter as it is put together, and the names that its parts call each other by.

use std::collections::{HashMap, HashSet};

use lancesim_rules::encounter::{
    Action, Condition, Encounter, MOST_STEPS, MOST_TAGS, MOST_TRIGGERS, Message, ObjectId, Offset,
    ScriptId, Tags, Trigger,
};
use lancesim_rules::{Lance, named_enum};

use super::fields::within_limit;
use super::teams::Teams;
use crate::tree::{Node, unknown_name};
use crate::{Diagnostic, Result, Severity, Warnings};

named_enum! {
    /// The sort of object that a reference must name.
    pub(super) enum ObjectClass {
        Chunk = "chunk",
        Spawner = "lance or spawner",
        Objective = "objective",
        Region = "region",
        Dialogue = "dialogue",
        Other = "object",
    }
}

/// What is known of an object before its properties are read.
pub(super) struct Entry<'a> {
    pub(super) class: ObjectClass,
    /// Its name as written, which other objects may share.
    pub(super) name: &'a Node,
    pub(super) guid: Option<&'a str>,
    pub(super) chunk: Option<ObjectId>,
}

pub(super) struct Builder<'a> {
    pub(super) encounter: Encounter,
    pub(super) teams: Teams,
    pub(super) lances: &'a [Lance],
    /// By [`ObjectId`].
    pub(super) entries: Vec<Entry<'a>>,
    /// Where each trigger was written.
    pub(super) trigger_sources: Vec<&'a Node>,
    /// Each tag that picks units, where it first does.
    pub(super) selectors: Vec<(Tags, &'a Node)>,
    /// The map's coordinates of the field's middle.
    pub(super) middle: Offset,
    /// The most buildings that results can put up, and the team of the first.
    pub(super) buildings: Option<(usize, usize)>,
    /// The objects are defined elsewhere, so references cannot be checked.
    pub(super) is_fragment: bool,
    pub(super) warnings: Warnings,
    by_guid: HashMap<&'a str, ObjectId>,
    by_name: HashMap<String, Vec<ObjectId>>,
    /// Each label in use, with the last number put after it.
    labels: HashMap<(Option<ObjectClass>, String), usize>,
    steps: usize,
}

impl<'a> Builder<'a> {
    pub(super) fn new(teams: Teams, lances: &'a [Lance]) -> Self {
        Self {
            encounter: Encounter::default(),
            teams,
            lances,
            entries: Vec::new(),
            trigger_sources: Vec::new(),
            selectors: Vec::new(),
            middle: Offset::default(),
            buildings: None,
            is_fragment: false,
            warnings: Warnings::default(),
            by_guid: HashMap::new(),
            by_name: HashMap::new(),
            labels: HashMap::new(),
            steps: 0,
        }
    }

    /// A fault that the game passes over: a warning in a build, and an error anywhere else.
    pub(super) fn tolerate(&mut self, value: &Node, fault: Diagnostic, then: &str) -> Result<()> {
        let fault = fault.at(&value.place());
        if !value.in_build() {
            return Err(fault);
        }
        self.warnings.push(fault.with_severity(Severity::Warning).help(then));
        within_limit(&self.warnings, value)
    }

    /// Tolerates a `Type` that is none of the `known`, and gives nothing in its place.
    pub(super) fn unknown_type<T>(
        &mut self,
        kind: &Node,
        of: &str,
        known: &[&str],
        then: &str,
    ) -> Result<Option<T>> {
        let name = kind.text()?;
        let fault = Diagnostic::error(format!("unknown type of {of} `{name}`"));
        self.tolerate(kind, unknown_name(fault, name, known), then).map(|()| None)
    }

    /// Makes the last of `entries` known by its GUID, its name and its label.
    pub(super) fn index_last(&mut self, label: &str) -> Result<()> {
        let id = ObjectId(self.entries.len() - 1);
        let Entry { name, guid, .. } = self.entries[id.0];
        for known_as in HashSet::from([name.text()?.to_lowercase(), label.to_lowercase()]) {
            self.by_name.entry(known_as).or_default().push(id);
        }
        match guid {
            Some(guid) if *self.by_guid.entry(guid).or_insert(id) != id => {
                let fault = Diagnostic::error(format!("an earlier object has the GUID `{guid}`"));
                self.tolerate(name, fault, "whatever names it gets the earlier one")
            }
            _ => Ok(()),
        }
    }

    /// A name for results that no other object of the class has, or with no class no other trigger.
    pub(super) fn label(&mut self, class: Option<ObjectClass>, name: &str) -> String {
        let mut label = name.to_owned();
        while let Some(number) = self.labels.get_mut(&(class, label.to_lowercase())) {
            *number += 1;
            label = format!("{label}#{number}");
        }
        self.labels.insert((class, label.to_lowercase()), 1);
        label
    }

    /// The object with this GUID or, where `by_name` allows it, this name.
    pub(super) fn look_up(
        &self,
        text: &str,
        class: ObjectClass,
        by_name: bool,
    ) -> Result<ObjectId> {
        let fits = |id: &ObjectId| class == ObjectClass::Other || self.entries[id.0].class == class;
        let name = |id: &ObjectId| self.encounter[*id].name.as_str();
        if let Some(id) = self.by_guid.get(text) {
            let message = || format!("`{text}` is the GUID of `{}`, which is no {class}", name(id));
            return if fits(id) { Ok(*id) } else { Err(Diagnostic::error(message())) };
        }
        if !by_name {
            return Err(Diagnostic::error(format!("no {class} has the GUID `{text}`")));
        }
        let named = self.by_name.get(&text.to_lowercase()).into_iter().flatten().copied();
        match named.filter(fits).collect::<Vec<_>>()[..] {
            [id] => Ok(id),
            [] => Err(Diagnostic::error(format!("no {class} has the name or GUID `{text}`"))
                .suggest(text, self.encounter.ids().filter(fits).map(|id| name(&id)))),
            ref several => {
                let message = format!("{} objects have the name `{text}`", several.len());
                Err(Diagnostic::error(message).help("use a GUID, or rename one of them"))
            }
        }
    }

    /// The object that a value names. In a build, one that names nothing is a warning.
    pub(super) fn object(&mut self, value: &Node, class: ObjectClass) -> Result<Option<ObjectId>> {
        self.step(value)?;
        match self.look_up(value.text()?, class, !value.in_build()) {
            Ok(id) => Ok(Some(id)),
            Err(_) if self.is_fragment => Ok(None),
            Err(fault) => self.tolerate(value, fault, "this has no effect").map(|()| None),
        }
    }

    /// Those of a list of objects that exist.
    pub(super) fn objects(&mut self, list: &Node, class: ObjectClass) -> Result<Vec<ObjectId>> {
        let found = list.each()?.iter().map(|item| self.object(item, class));
        found.filter_map(Result::transpose).collect()
    }

    pub(super) fn tag(&mut self, name: &str, source: &Node) -> Result<Tags> {
        let tags = &mut self.encounter.tags;
        let index = tags.iter().position(|tag| tag.eq_ignore_ascii_case(name));
        if index.is_none() && tags.len() == MOST_TAGS {
            return Err(source.error(format!("an encounter can use at most {MOST_TAGS} tags")));
        }
        Ok(Tags::single(index.unwrap_or_else(|| {
            tags.push(name.to_owned());
            tags.len() - 1
        })))
    }

    /// Tags that units are given.
    pub(super) fn tags(&mut self, list: Option<&Node>) -> Result<Tags> {
        let items = list.map_or(Ok(&[][..]), Node::each)?;
        items.iter().try_fold(Tags::NONE, |all, item| Ok(all | self.tag(item.text()?, item)?))
    }

    /// Tags that pick units.
    pub(super) fn selector(&mut self, list: Option<&'a Node>) -> Result<Tags> {
        for item in list.map_or(Ok(&[][..]), Node::each)? {
            let tag = self.tag(item.text()?, item)?;
            if self.selectors.iter().all(|&(known, _)| known != tag) {
                self.selectors.push((tag, item));
            }
        }
        self.tags(list)
    }

    /// Counts one more conditional, result or reference against the limit.
    pub(super) fn step(&mut self, source: &Node) -> Result<()> {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            let what = "conditionals, results and references";
            return Err(source.error(format!("an encounter can have at most {MOST_STEPS} {what}")));
        }
        Ok(())
    }

    pub(super) fn script(&mut self, actions: Vec<Action>) -> ScriptId {
        self.encounter.scripts.push(actions);
        ScriptId(self.encounter.scripts.len() - 1)
    }

    pub(super) fn add_trigger(&mut self, trigger: Trigger, source: &'a Node) -> Result<()> {
        if self.encounter.triggers.len() == MOST_TRIGGERS {
            let message = format!("an encounter can have at most {MOST_TRIGGERS} triggers");
            return Err(source.error(message));
        }
        self.encounter.triggers.push(trigger);
        self.trigger_sources.push(source);
        Ok(())
    }

    /// Adds a trigger that a property of an object stands for.
    pub(super) fn imply(
        &mut self,
        (on, condition): (Option<Message>, Condition),
        action: Action,
        source: &'a Node,
    ) -> Result<()> {
        let (conditions, script) = (vec![condition], self.script(vec![action]));
        self.add_trigger(Trigger { name: None, on, needs_any: false, conditions, script }, source)
    }
}
