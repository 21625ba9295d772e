//! The layout of a scenario file.

use std::mem::take;
use std::path::PathBuf;
use std::sync::Arc;

use lancesim_rules::{Named, Ruleset};

use super::format::{DUELS, FORMAT, RulesTable, SEED, ScenarioTable, VariantTable};
use super::lance::LanceSpec;
use super::population::LANCES;
use super::schema::INLINED;
use crate::armoury::Section;
use crate::keys::Shape;
use crate::tree::{Content, Node};
use crate::{Changes, Diagnostic, Override, Result, Source, Variant, limits};

/// A scenario as written, before any name in it is looked up.
#[derive(Debug)]
pub(super) struct File {
    pub(super) source: Source,
    pub(super) root: Arc<Node>,
    pub(super) name: String,
    pub(super) duels: u64,
    pub(super) seed: u64,
    pub(super) rules: Changes,
    pub(super) powers: Vec<PathBuf>,
    /// Those of its data folders that the command line replaces with others.
    pub(super) dropped_data: Vec<Node>,
    pub(super) definitions: Vec<(Section, Node)>,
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
        root.only(&Vec::from_iter(Shape(&INLINED).members().into_iter().map(|member| member.0)))?;
        let table: ScenarioTable = root.read()?;
        let RulesTable { ruleset, mods, data: mut folders, powers } = table.rules;
        let mut dropped_data = if data.is_empty() { Vec::new() } else { take(&mut folders) };
        let given: Vec<_> = data.iter().flat_map(|folder| folder.canonicalize()).collect();
        let is_given = |folder: PathBuf| folder.canonicalize().is_ok_and(|it| given.contains(&it));
        dropped_data.retain(|folder| !folder.path().is_ok_and(is_given));
        let stem = source.path().file_stem().unwrap_or_default().to_string_lossy();
        Ok(Self {
            name: table.name.unwrap_or(stem.into()),
            duels: table.duels.map_or(DUELS, |duels| duels.0 as u64),
            seed: table.seed.unwrap_or(SEED),
            rules: changes(ruleset, &mods, &folders, table.set)?,
            powers: paths(&powers)?,
            definitions: definitions([table.weapon, table.item, table.unit])?,
            lances: match root.get("population") {
                Some(population) => of_population(population, &root)?,
                None => lances(&table.lance, source)?,
            },
            variants: variants(&table.variant)?,
            source: source.clone(),
            dropped_data,
            root: Arc::new(root),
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

fn paths(list: &[Node]) -> Result<Vec<PathBuf>> {
    if let Some(extra) = list.get(limits::PATHS) {
        let message = format!("`{}` has over {} paths", extra.name(), limits::PATHS);
        return Err(extra.error(message).help("give fewer"));
    }
    list.iter().map(|item| item.existing(item.path()?)).collect()
}

fn changes(
    ruleset: Option<Ruleset>,
    mods: &[Node],
    data: &[Node],
    set: Option<Node>,
) -> Result<Changes> {
    let set = set.map_or(Ok(Vec::new()), |table| Override::from_table(&table))?;
    Ok(Changes { ruleset, mods: paths(mods)?, data: paths(data)?, set, ..Changes::default() })
}

/// `tables` are in the order of [`Section::ALL`].
fn definitions(tables: [Option<Node>; 3]) -> Result<Vec<(Section, Node)>> {
    let mut all = Vec::new();
    for (&section, table) in Section::ALL.iter().zip(&tables) {
        for definition in table.as_ref().map_or(Ok(&[][..]), Node::table)? {
            if !definition.is_object()
                || definition.name().trim().is_empty()
                || definition.name().contains(char::is_control)
            {
                let error = definition.name_place().error(format!("this {section} needs a name"));
                return Err(error.help(format!("begin it with `[{section}.NAME]`")));
            }
            all.push((section, definition.clone()));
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

fn lances(tables: &[Node], source: &Source) -> Result<Vec<LanceSpec>> {
    if tables.is_empty() {
        let error = Diagnostic::error("this scenario has no lance").in_file(source.path());
        return Err(error.help("add two, each as `[[lance]]` and then `units = [\"HBK-4P\"]`, or a `[population]`; `lancesim init` writes a starter"));
    }
    if let Some(extra) = tables.get(lancesim_rules::limits::UNITS) {
        return Err(too_many(extra, lancesim_rules::limits::UNITS, "lances"));
    }
    let names = names(tables, "Lance", "*")?;
    tables.iter().zip(names).map(|(table, name)| LanceSpec::read(table, name)).collect()
}

fn of_population(population: &Node, root: &Node) -> Result<Vec<LanceSpec>> {
    population.table()?;
    if let Some(lance) = root.get("lance") {
        let error = lance.name_place().error("a `[population]` takes the place of lances");
        return Err(error.help(
            "keep one; its lances are A and B, which keys such as `lance.*.doctrine.style` reach",
        ));
    }
    Ok(LANCES.map(|name| LanceSpec::of_population(name, population.place())).into())
}

fn variants(tables: &[Node]) -> Result<Vec<Variant>> {
    if let Some(extra) = tables.get(limits::VARIANTS) {
        return Err(too_many(extra, limits::VARIANTS, "variants"));
    }
    let variant = |(table, name): (&Node, String)| {
        let VariantTable { ruleset, mods, data, set, .. } = table.read()?;
        Ok(Variant { name, changes: changes(ruleset, &mods, &data, set)? })
    };
    tables.iter().zip(names(tables, "variant", "baseline")?).map(variant).collect()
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
