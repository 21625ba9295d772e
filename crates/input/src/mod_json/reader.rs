//! Walks a `mod.json`, sorting its keys into those that count, those in the wrong place, and the
//! dead.

use std::collections::HashSet;

use lancesim_rules::settings::{Key, Kind, Owner, Value};
use lancesim_rules::{Named, Ruleset, Settings, Stat};

use super::{DROPS_ALL, Entry, Misplaced, names};
use crate::tree::Node;
use crate::{Diagnostic, Result, Source, Span, Warnings};

/// The worst real file earns 25. Each costs a search of the text for its line.
const MOST_WARNINGS: usize = 200;

pub(super) fn read(
    source: &Source,
    owner: Owner,
    root: &Node,
    warnings: &mut Warnings,
) -> Result<(Vec<Entry>, Vec<Misplaced>)> {
    let mut reader = Reader::new(source, owner);
    reader.root(root)?;
    warnings.extend(reader.warnings);
    if reader.unshown > 0 {
        let message = format!("this file has {} more warnings", reader.unshown);
        warnings.push(Diagnostic::warning(message).in_file(source.path()));
    }
    Ok((reader.entries, reader.misplaced))
}

struct Reader<'a> {
    source: &'a Source,
    owner: Owner,
    paths: Vec<&'static str>,
    /// Each value is tried on these, so that a bad one is refused as the file is read.
    trial: Settings,
    entries: Vec<Entry>,
    misplaced: Vec<Misplaced>,
    warnings: Vec<Diagnostic>,
    unshown: usize,
}

impl<'a> Reader<'a> {
    fn new(source: &'a Source, owner: Owner) -> Self {
        Self {
            source,
            owner,
            paths: names::paths(owner),
            trial: Settings::new(Ruleset::Documented),
            entries: Vec::new(),
            misplaced: Vec::new(),
            warnings: Vec::new(),
            unshown: 0,
        }
    }

    fn root(&mut self, root: &Node) -> Result<()> {
        if let Some(enabled) = root.get("Enabled").filter(|node| node.as_bool() == Some(false)) {
            let message = "the game does not load this mod, but its settings are played here";
            self.warn(enabled.span(), message, |w| w.help("set `Enabled` to true"));
        }
        self.repeats(root);
        match root.get("Settings") {
            Some(settings) => self.block("", settings)?,
            None => {
                self.warn(root.span(), "there is no `Settings` block, so nothing is set", |w| {
                    w.help("put the mod's settings in a block called `Settings`")
                })
            }
        }
        for member in root.members() {
            if let Some(home) = self.home(member.name()) {
                self.read_misplaced(member, home, true);
            }
        }
        self.text_after(root);
        Ok(())
    }

    /// One `}` too many ends the file early, and takes every later setting with it.
    fn text_after(&mut self, root: &Node) {
        let rest = &self.source.text()[root.span().end..];
        let is_key = |line: &str| line.trim_start_matches([' ', '\t', ',']).starts_with('"');
        if rest.lines().any(is_key) {
            let last_brace = root.span().end - 1..root.span().end;
            self.warn(last_brace, "this brace ends the file, so what follows is not read", |w| {
                w.help("look for one `}` too many above it")
            });
        }
    }

    fn block(&mut self, path: &str, block: &Node) -> Result<()> {
        block.table().map_err(|error| error.help(DROPS_ALL))?;
        self.repeats(block);
        block.members().try_for_each(|member| self.member(path, member))
    }

    fn member(&mut self, block: &str, member: &Node) -> Result<()> {
        let path = format!("{block}{}{}", if block.is_empty() { "" } else { "." }, member.name());
        let name = format!("{}.{path}", self.owner);
        let known = self.paths.iter().copied().find(|known| known.eq_ignore_ascii_case(&path));
        if member.name().contains('.') {
            self.warn(member.name_span(), format!("the game ignores `{}`", member.name()), |w| {
                w.help("a key cannot have dots in it; write each part as a block of its own")
            });
        } else if let Some((manual_name, key)) = names::manual_name(&name) {
            self.entry(key, member, Some(manual_name))?;
        } else if let Some(key) = Key::named(&name) {
            self.entry(key, member, None)?;
        } else if let Some(block) = known {
            self.block(block, member)?;
        } else if let Some(fate) = names::fate(self.owner, &path) {
            let message = format!("`{path}` is a dead key: the game ignores it");
            self.warn(member.name_span(), message, |w| w.help(fate));
        } else if let Some(home) = self.home(member.name()) {
            self.read_misplaced(member, home, false);
        } else {
            let message = format!("`{path}` is no setting of this mod: the game ignores it");
            let known = self.paths.clone();
            self.warn(member.name_span(), message, |w| w.suggest(&path, known));
        }
        Ok(())
    }

    fn entry(
        &mut self,
        key: &'static Key,
        member: &Node,
        manual_name: Option<&'static str>,
    ) -> Result<()> {
        let path = names::path(key.name());
        let entry = Entry::read(key, member, manual_name).map_err(|error| error.help(DROPS_ALL))?;
        if matches!(&entry.value, Value::Texts(names) if names.is_empty())
            || matches!(&entry.value, Value::Table(rows) if rows.is_empty() && key.kind() != Kind::Table)
        {
            let message = format!("`{path}` is empty, which the mod treats as leaving it out");
            self.warn(member.name_span(), message, |w| match key.kind() {
                Kind::Texts => w.help("name a category, or delete the key"),
                _ => w.help("to switch a table off, give it one row with a value of 0"),
            });
            return Ok(());
        }
        if key.kind() == Kind::Texts && !member.is_array() {
            let message = format!("`{path}` is one name, where the mod now needs a list");
            self.warn(member.span(), message, |w| {
                w.help("put it in square brackets, or the mod will drop all its settings")
            });
        }
        self.repeats(member);
        if key.kind() == Kind::Table {
            self.unknown_stats(member);
        }
        entry.apply(&mut self.trial)?;
        self.entries.push(entry);
        Ok(())
    }

    fn unknown_stats(&mut self, table: &Node) {
        for row in table.members().filter(|row| Stat::named(row.name()).is_none()) {
            let message =
                format!("the stat `{}` is not modelled, so it does nothing here", row.name());
            let known = Stat::ALL.iter().map(|stat| stat.name());
            self.warn(row.name_span(), message, |w| w.suggest(row.name(), known));
        }
    }

    /// The one place where a key or block of this name would count.
    fn home(&self, name: &str) -> Option<&'static str> {
        let mut homes = self.paths.iter().filter(|p| names::leaf(p).eq_ignore_ascii_case(name));
        homes.next().copied().filter(|_| homes.next().is_none())
    }

    /// Reads it as if it stood at home. The game never does, so nothing in it is an error.
    fn read_misplaced(&mut self, member: &Node, home: &'static str, outside_settings: bool) {
        let mut at_home = Self::new(self.source, self.owner);
        let _ = at_home.member(home.rsplit_once('.').map_or("", |parts| parts.0), member);
        self.misplaced.push(Misplaced {
            name: member.name().to_string(),
            place: self.source.at(member.name_span()),
            outside_settings,
            home,
            entries: at_home.entries,
        });
    }

    fn repeats(&mut self, node: &Node) {
        let mut seen = HashSet::new();
        for member in node.written_members() {
            if !seen.insert(member.name().to_ascii_lowercase()) {
                let message =
                    format!("`{}` is written twice; only the later counts", member.name());
                self.warn(member.name_span(), message, |w| w.help("delete one of them"));
            }
        }
    }

    fn warn(
        &mut self,
        span: Span,
        message: impl Into<String>,
        with_help: impl FnOnce(Diagnostic) -> Diagnostic,
    ) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(with_help(self.source.warning(span, message)));
        } else {
            self.unshown += 1;
        }
    }
}
