//! Warns of changes to units and parts that can change no duel.

use std::collections::BTreeSet;

use lancesim_rules::{Settings, Unit};

use super::{Armoury, Section, id, part, unit};
use crate::tree::Node;
use crate::{Diagnostic, Warnings};

impl Armoury {
    /// A warning for each field that is given here and so stays as it is in `variant`, where what
    /// the definition starts from has another value.
    pub(crate) fn edits_that_hide(&self, variant: &Self, settings: &Settings) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for definition in self.definitions.values().filter(|_| !std::ptr::eq(self, variant)) {
            let base = definition.base.as_ref().and_then(Node::as_str);
            for edit in definition.edits.iter().flat_map(Node::leaves) {
                // With no name, of the catalogue's own before the scenario changed it.
                let read = |armoury: &Self, name: Option<&str>| {
                    let (catalogue, own) = (&armoury.catalogue, &definition.name);
                    let reading = if definition.section == Section::Unit {
                        let unit =
                            name.map_or(catalogue.unit(own).ok(), |it| armoury.unit(it).ok());
                        unit::read(&*unit?, edit.name(), settings)
                    } else {
                        let part =
                            name.map_or(catalogue.part(own).ok(), |it| armoury.part(it).ok());
                        part::read(&*part?, edit.name())
                    };
                    reading.map(|reading| reading.value)
                };
                if let (Some(from), Some(to)) = (read(self, base), read(variant, base))
                    && from != to
                    && read(self, Some(&definition.name)) == read(variant, Some(&definition.name))
                {
                    let key = format!("{}.{}.{}", definition.section, definition.name, edit.name());
                    let what = base.map_or("it".to_owned(), |base| format!("that of `{base}`"));
                    let message = format!(
                        "`{key}` stays {edit}, though a variant changes {what} from {from} to {to}"
                    );
                    let help = "remove it to let the change through";
                    warnings.push(edit.name_place().warning(message).help(help));
                }
            }
        }
        warnings
    }

    /// Warns of each change to something that none of these units is, carries or derives from.
    pub(crate) fn warn_of_idle_changes<'a>(
        &self,
        fielded: impl Iterator<Item = &'a Unit>,
        warnings: &mut Warnings,
    ) {
        if self.definitions.values().all(|definition| definition.changed_at.is_none()) {
            return;
        }
        let mut waiting = Vec::new();
        for unit in fielded {
            waiting.push(id(Section::Unit, &unit.id));
            waiting.extend(unit.parts.iter().map(|mounted| id(Section::Item, &mounted.part.id)));
        }
        let mut used = BTreeSet::new();
        while let Some(id) = waiting.pop() {
            let definition = self.definitions.get(&id).filter(|_| used.insert(id.clone()));
            let base = definition.and_then(|definition| {
                self.identify(definition.section, definition.base.as_ref()?.as_str()?).ok()
            });
            waiting.extend(base);
        }
        for (_, definition) in self.definitions.iter().filter(|(id, _)| !used.contains(*id)) {
            let message =
                format!("no lance has `{}`, so changing it changes nothing", definition.name);
            warnings.extend(definition.changed_at.as_ref().map(|place| place.warning(message)));
        }
    }
}
