//! The layout of a scenario file.

use std::path::PathBuf;

use lancesim_rules::Named;

use super::lance::LanceSpec;
use crate::armoury::Sort;
use crate::fields::{VENUE, Venue};
use crate::tree::{Content, Node};
use crate::{Changes, Diagnostic, Override, Result, Source, Variant, encounter, limits};

/// The version of the format that this release writes, and the newest that it reads.
pub(super) const FORMAT: u32 = 1;

pub(super) const FIELDS: [&str; 13] = [
    "format",
    "name",
    "duels",
    "seed",
    "max_rounds",
    "rules",
    "set",
    "field",
    "lance",
    "variant",
    "weapon",
    "item",
    "unit",
];
pub(super) const DUELS: u64 = 100_000;
pub(super) const SEED: u64 = 1;

/// A scenario as written, before any name in it is looked up.
#[derive(Debug)]
pub(super) struct File {
    pub(super) source: Source,
    pub(super) root: Node,
    pub(super) name: String,
    pub(super) duels: u64,
    pub(super) seed: u64,
    pub(super) venue: Venue,
    pub(super) rules: Changes,
    pub(super) powers: Vec<PathBuf>,
    /// Those of its data folders that the command line replaces with others.
    pub(super) dropped_data: Vec<Node>,
    pub(super) definitions: Vec<(Sort, Node)>,
    pub(super) lances: Vec<LanceSpec>,
    pub(super) variants: Vec<Variant>,
}

impl File {
    /// `data` are the command line's folders, which replace the file's.
    pub(super) fn parse(source: &Source, data: &[PathBuf]) -> Result<Self> {
        let root = Node::toml(source)?;
        // First, as a newer file would otherwise be refused for its new fields.
        root.get("format").map(check_format).transpose()?;
        root.table()?.iter().try_for_each(refuse_misplaced)?;
        root.only(&[&FIELDS, encounter::FIELDS].concat())?;
        let mut venue = Venue::default();
        for leaf in
            ["max_rounds", "field"].iter().filter_map(|name| root.get(name)).flat_map(Node::leaves)
        {
            VENUE.set(&mut venue, &leaf)?;
        }
        let mut dropped_data = Vec::new();
        let (mut rules, mut powers) = (Changes::default(), Vec::new());
        if let Some(table) = root.get("rules") {
            table.only(&["ruleset", "mods", "data", "powers"])?;
            (rules, powers) = (changes(table, data.is_empty())?, paths(table, "powers")?);
            for folder in table
                .get("data")
                .filter(|_| !data.is_empty())
                .map(Node::list)
                .iter()
                .flat_map(|it| it.iter())
            {
                let own = folder.path()?.canonicalize().ok();
                if own.is_none() || data.iter().all(|given| given.canonicalize().ok() != own) {
                    dropped_data.push(folder.clone());
                }
            }
        }
        rules.set = root.get("set").map(Override::from_table).transpose()?.unwrap_or_default();
        let stem = source.path().file_stem().unwrap_or_default().to_string_lossy();
        Ok(Self {
            name: root.get("name").map_or(Ok(&*stem), Node::label)?.to_owned(),
            duels: root.get("duels").map_or(Ok(DUELS), |duels| duels.whole(1..=limits::DUELS))?,
            seed: root.get("seed").map_or(Ok(SEED), |seed| seed.whole(0..=u64::MAX))?,
            definitions: definitions(&root)?,
            lances: lances(&root)?,
            variants: variants(&root)?,
            source: source.clone(),
            venue,
            rules,
            powers,
            dropped_data,
            root,
        })
    }
}

/// In TOML a line belongs to the last `[header]` above it, so a field of the whole scenario that is
/// added at the end of the file lands in some table.
fn refuse_misplaced(node: &Node) -> Result<()> {
    let (Content::Array(inside) | Content::Object(inside)) = &node.content else { return Ok(()) };
    let is_header = node.is_object() && node.written().starts_with('[');
    let is_of_scenario = |field: &&Node| {
        let names: &[_] = match (node.is_named("set"), field.is_dotted()) {
            (true, _) => &["format", "name", "duels", "seed", "rules"],
            (false, true) => &["field", "rules"],
            (false, false) if field.is_object() => &[],
            (false, false) => &["format", "duels", "seed", "max_rounds"],
        };
        names.iter().any(|name| field.is_named(name))
    };
    if let Some(field) = inside.iter().find(is_of_scenario).filter(|_| is_header) {
        let (name, header) = (field.name(), node.written().lines().next().unwrap_or_default());
        let message =
            format!("`{name}` stands below `{header}`, which makes it part of that table");
        return Err(field.name_place().error(message).help("move it above the first `[header]`"));
    }
    inside.iter().try_for_each(refuse_misplaced)
}

fn check_format(node: &Node) -> Result<()> {
    let format = node.whole(1..=u32::MAX)?;
    if format > FORMAT {
        let message =
            format!("this scenario is of format {format}, and this lancesim reads up to {FORMAT}");
        return Err(node.error(message).help("install a newer lancesim"));
    }
    Ok(())
}

fn paths(table: &Node, field: &str) -> Result<Vec<PathBuf>> {
    let list = table.get(field).map(Node::list).unwrap_or_default();
    if let Some(extra) = list.get(limits::PATHS) {
        return Err(extra
            .error(format!("`{field}` has over {} paths", limits::PATHS))
            .help("give fewer"));
    }
    list.iter().map(|item| item.existing(item.path()?)).collect()
}

fn changes(table: &Node, with_data: bool) -> Result<Changes> {
    Ok(Changes {
        round_robin: false,
        ruleset: table.get("ruleset").map(Node::read).transpose()?,
        mods: paths(table, "mods")?,
        data: if with_data { paths(table, "data")? } else { Vec::new() },
        set: table.get("set").map(Override::from_table).transpose()?.unwrap_or_default(),
    })
}

fn definitions(root: &Node) -> Result<Vec<(Sort, Node)>> {
    let mut all = Vec::new();
    for &sort in Sort::ALL {
        for definition in root.get(sort.name()).map(Node::table).transpose()?.unwrap_or_default() {
            if !definition.is_object()
                || definition.name().trim().is_empty()
                || definition.name().contains(char::is_control)
            {
                let error = definition.name_place().error(format!("this {sort} needs a name"));
                return Err(error.help(format!("begin it with `[{sort}.NAME]`")));
            }
            all.push((sort, definition.clone()));
        }
    }
    match all.get(limits::DEFINITIONS) {
        Some((_, extra)) => Err(too_many(extra, limits::DEFINITIONS, "definitions")),
        None => Ok(all),
    }
}

fn too_many(extra: &Node, most: usize, what: &str) -> Diagnostic {
    extra.error(format!("a scenario can have {most} {what} at most")).help("split it into several")
}

fn lances(root: &Node) -> Result<Vec<LanceSpec>> {
    let tables = root.get("lance").map(Node::list).unwrap_or_default();
    if tables.is_empty() {
        let error = Diagnostic::error("this scenario has no lance").in_file(root.source().path());
        return Err(error.help("add two, each as `[[lance]]` and then `units = [\"HBK-4P\"]`; `lancesim init` writes a starter"));
    }
    if let Some(extra) = tables.get(lancesim_rules::limits::UNITS) {
        return Err(too_many(extra, lancesim_rules::limits::UNITS, "lances"));
    }
    let names = names(&tables, "Lance", "*")?;
    tables.iter().zip(names).map(|(table, name)| LanceSpec::read(table, name)).collect()
}

fn variants(root: &Node) -> Result<Vec<Variant>> {
    let tables = root.get("variant").map(Node::list).unwrap_or_default();
    if let Some(extra) = tables.get(limits::VARIANTS) {
        return Err(too_many(extra, limits::VARIANTS, "variants"));
    }
    let variant = |(table, name): (&Node, String)| {
        table.only(&["name", "set", "ruleset", "mods", "data"])?;
        Ok(Variant { name, changes: changes(table, true)? })
    };
    tables.iter().zip(names(&tables, "variant", "baseline")?).map(variant).collect()
}

/// The name of each table, which results and keys must be able to tell apart.
fn names(tables: &[Node], unnamed: &str, reserved: &str) -> Result<Vec<String>> {
    let (mut names, mut taken) =
        (Vec::new(), std::collections::HashSet::from([reserved.to_owned()]));
    for (number, table) in (1..).zip(tables) {
        table.table()?;
        let given = table.get("name");
        let name = given
            .map(Node::label)
            .transpose()?
            .map_or(format!("{unnamed} {number}"), str::to_owned);
        if !taken.insert(name.to_lowercase()) {
            let error = given.unwrap_or(table).error(format!("the name `{name}` is taken"));
            return Err(error.help(format!("give this {} another `name`", table.name())));
        }
        names.push(name);
    }
    Ok(names)
}
