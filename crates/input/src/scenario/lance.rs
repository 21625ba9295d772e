//! A `[[lance]]` as written, and the keys that change it.

use lancesim_rules::limits;
use lancesim_rules::settings::{Kind, Value};

use super::format::{Crew, DrawTable, UnitEntry};
use crate::bounds::SIGNED;
use crate::catalogue::Catalogue;
use crate::keys::{Owner, head};
use crate::tree::Node;
use crate::{Diagnostic, KeyValue, Place, Result, encounter};

const ROSTERS: [&str; 3] = ["units", "draw", "lance"];
pub(super) const CREW_FIELDS: [&str; 3] = ["pilot", "doctrine", "powers"];

#[derive(Clone, Debug)]
pub(super) struct LanceSpec {
    pub(super) name: String,
    pub(super) place: Place,
    pub(super) team: Option<String>,
    pub(super) roster: RosterSpec,
    pub(super) crew: CrewSpec,
    /// The fields that keys have set, each under its dotted name.
    keyed: Vec<Node>,
}

#[derive(Clone, Debug)]
pub(super) enum RosterSpec {
    Listed(Vec<Entry>),
    Drawn(DrawTable, Place),
    /// The id of a lance in the game's data.
    Game(Node),
    Population,
}

/// One item of `units`.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) unit: Node,
    pub(super) count: usize,
    pub(super) label: Option<String>,
    pub(super) crew: CrewSpec,
}

/// What a lance or one of its units says of pilot, doctrine and powers.
#[derive(Clone, Debug, Default)]
pub(super) struct CrewSpec {
    edits: Vec<Node>,
    pub(super) powers: Vec<Node>,
}

fn names_pilot(edit: &Node) -> bool {
    edit.is_named("pilot") || edit.is_named("pilot.base")
}

/// Whether two edits decide some value in common. One that names a pilot decides every skill.
fn overlap(one: &Node, other: &Node) -> bool {
    let of_pilot = |edit: &Node| head(edit.name()).eq_ignore_ascii_case("pilot");
    one.is_named(other.name())
        || names_pilot(one) && of_pilot(other)
        || names_pilot(other) && of_pilot(one)
}

impl CrewSpec {
    fn set(&mut self, node: &Node) {
        if node.is_named("powers") {
            self.powers = if node.is_none() { Vec::new() } else { node.list().into_owned() };
            return;
        }
        let mut edits = node.leaves();
        // A named pilot replaces every skill, so it goes before the skills written beside it.
        edits.sort_by_key(|edit| !names_pilot(edit));
        self.edits.extend(edits);
    }

    pub(super) fn sets_acceptable_heat(&self) -> bool {
        self.edits.iter().any(|edit| edit.is_named("doctrine.acceptable_heat"))
    }

    pub(super) fn unmodelled_pilots(&self, catalogue: &Catalogue) -> Vec<Diagnostic> {
        let ids = self.edits.iter().filter(|edit| names_pilot(edit)).filter_map(Node::as_str);
        ids.flat_map(|id| catalogue.pilot_unmodelled(id)).map(Diagnostic::not_modelled).collect()
    }

    pub(super) fn apply(&self, mut crew: Crew, catalogue: &Catalogue) -> Result<Crew> {
        for edit in &self.edits {
            if names_pilot(edit) {
                let id = edit
                    .as_str()
                    .ok_or_else(|| edit.must_be("a table of skills, or the id of a pilot"))?;
                crew.pilot = catalogue.pilot(id).map_err(|error| from_data(error.into(), edit))?;
            } else {
                let file = crew.pilot.file.take();
                Owner::Lance.field_of(edit)?.set(&mut crew, edit)?;
                crew.pilot.file = file;
            }
        }
        Ok(crew)
    }
}

/// Places an error about a pilot or a lance that was named by its id.
pub(super) fn from_data(error: Diagnostic, id: &Node) -> Diagnostic {
    match error.path() {
        Some(_) => error,
        None => error.at(&id.place()).help("ids come from the folders of `[rules] data` or --data"),
    }
}

impl LanceSpec {
    pub(super) fn read(table: &Node, name: String) -> Result<Self> {
        let mut known: Vec<_> = Owner::Lance.field_names().into_iter().map(head).collect();
        known.dedup();
        let fields = table.only(&[&["name"], &known[..]].concat())?;
        let is_among = |field: &Node, names: &[&str]| names.iter().any(|name| field.is_named(name));
        match fields.iter().filter(|field| is_among(field, &ROSTERS)).collect::<Vec<_>>()[..] {
            [] => return Err(empty(&table.place(), &name)),
            [first, second, ..] => {
                let message =
                    format!("this lance has both `{}` and `{}`", first.name(), second.name());
                return Err(second
                    .name_place()
                    .error(message)
                    .help("keep one, or make two lances of one `team`"));
            }
            [_] => {}
        }
        let (roster, crew) = (RosterSpec::Listed(Vec::new()), CrewSpec::default());
        let mut lance =
            Self { name, place: table.place(), team: None, roster, crew, keyed: Vec::new() };
        for field in fields
            .iter()
            .filter(|field| !field.is_named("name") && !is_among(field, encounter::LANCE_FIELDS))
        {
            lance.set(field)?;
        }
        Ok(lance)
    }

    pub(super) fn of_population(name: &str, place: Place) -> Self {
        let (roster, crew) = (RosterSpec::Population, CrewSpec::default());
        Self { name: name.to_owned(), place, team: None, roster, crew, keyed: Vec::new() }
    }

    /// As a key asks, with a node that is named for the field.
    pub(super) fn set_by_key(&mut self, node: &Node) -> Result<()> {
        let is_of_crew = CREW_FIELDS.iter().any(|it| head(node.name()).eq_ignore_ascii_case(it));
        if matches!(self.roster, RosterSpec::Population) && !is_of_crew {
            let error = node.error(format!("a population's lances have no `{}`", node.name()));
            return Err(error.help("keys can give them a pilot, a doctrine and powers"));
        }
        self.keyed.extend(node.leaves());
        self.set(node)
    }

    /// Sets the field that the node is named for.
    fn set(&mut self, node: &Node) -> Result<()> {
        match node.name().to_ascii_lowercase().as_str() {
            "team" => self.team = Some(node.label()?.to_owned()),
            "units" => self.roster = RosterSpec::Listed(self.entries(node)?),
            "lance" => self.roster = RosterSpec::Game(node.clone()),
            name if head(name) == "draw" => {
                let mut table = match &self.roster {
                    RosterSpec::Drawn(table, _) if name != "draw" => table.clone(),
                    _ => DrawTable::default(),
                };
                for leaf in node.leaves() {
                    Owner::Lance.field_of(&leaf)?.set(&mut table, &leaf)?;
                }
                self.roster = RosterSpec::Drawn(table, node.place());
            }
            _ => self.crew.set(node),
        }
        Ok(())
    }

    fn entries(&self, list: &Node) -> Result<Vec<Entry>> {
        let items = list.list();
        if items.is_empty() {
            return Err(empty(&list.place(), &self.name));
        }
        if let Some(extra) = items.get(limits::UNITS) {
            return Err(too_many_units(&extra.place()));
        }
        items.iter().map(Entry::read).collect()
    }

    fn listed(&self) -> &[Entry] {
        if let RosterSpec::Listed(entries) = &self.roster { entries } else { &[] }
    }

    /// A warning for each unit whose own pilot or doctrine wins over a key that sets the lance's.
    pub(super) fn overruled_keys(&self) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for key in &self.keyed {
            for entry in self.listed() {
                let Some(own) = entry.crew.edits.iter().find(|own| overlap(own, key)) else {
                    continue;
                };
                let unit = entry.label.clone().unwrap_or_else(|| entry.unit.to_string());
                let message = format!(
                    "`{unit}` keeps its own `{}`, whatever `lance.{}.{}` is",
                    own.name(),
                    self.name,
                    key.name()
                );
                let help = "for the key to reach this unit, take that out of its table in `units`";
                warnings.push(key.name_place().warning(message).help(help));
            }
        }
        warnings
    }

    /// A note for each ability that the pilots named by id have in the game but not here.
    pub(super) fn unmodelled_pilots(&self, catalogue: &Catalogue) -> Vec<Diagnostic> {
        let crews = self.listed().iter().map(|entry| &entry.crew).chain([&self.crew]);
        crews.flat_map(|crew| crew.unmodelled_pilots(catalogue)).collect()
    }

    /// The value of a key of the lance itself, which a unit's own pilot or doctrine may override.
    pub(super) fn reading(&self, field: &str, catalogue: &Catalogue) -> Option<KeyValue> {
        let name = field.to_ascii_lowercase();
        let text = |text: &str| {
            Some(KeyValue::new(&name, Kind::Text, SIGNED, Value::Text(text.to_owned())))
        };
        let texts = |texts: Vec<String>| {
            Some(KeyValue::new(&name, Kind::Texts, SIGNED, Value::Texts(texts)))
        };
        match (name.as_str(), &self.roster) {
            ("team", _) => text(self.team.as_ref().unwrap_or(&self.name)),
            ("powers", _) => texts(self.crew.powers.iter().map(Node::to_string).collect()),
            ("pilot" | "pilot.base", _) => text(
                self.crew
                    .edits
                    .iter()
                    .rfind(|edit| names_pilot(edit))
                    .and_then(Node::as_str)
                    .unwrap_or_default(),
            ),
            ("units", RosterSpec::Listed(entries)) => texts(
                entries
                    .iter()
                    .flat_map(|entry| vec![entry.unit.to_string(); entry.count])
                    .collect(),
            ),
            ("units", _) => texts(Vec::new()),
            ("lance", RosterSpec::Game(id)) => text(id.as_str()?),
            ("lance", _) => text(""),
            (name, RosterSpec::Drawn(table, _)) if head(name) == "draw" => {
                Owner::Lance.find(name)?.get(table)
            }
            (name, _) if head(name) == "draw" => {
                Owner::Lance.find(name)?.get(&DrawTable::default())
            }
            (name, _) => {
                Owner::Lance.find(name)?.get(&self.crew.apply(Crew::default(), catalogue).ok()?)
            }
        }
    }
}

impl Entry {
    fn read(item: &Node) -> Result<Self> {
        let mut entry =
            Self { unit: item.clone(), count: 1, label: None, crew: CrewSpec::default() };
        if item.is_object() {
            let UnitEntry { unit, name, count, pilot, doctrine, powers } = item.read()?;
            (entry.unit, entry.label) = (unit, name);
            entry.count = count.map_or(1, |count| count.0 as usize);
            [pilot, doctrine, powers].iter().flatten().for_each(|field| entry.crew.set(field));
        }
        entry.unit.text()?;
        Ok(entry)
    }
}

fn empty(place: &Place, name: &str) -> Diagnostic {
    let error = place.error(format!("the lance `{name}` has no units"));
    error.help("list some, as in units = [\"HBK-4P\"], or draw them, as in draw = { count = 4 }")
}

pub(super) fn too_many_units(place: &Place) -> Diagnostic {
    place.error(format!("this makes over {} units in one duel", limits::UNITS)).help("field fewer")
}
