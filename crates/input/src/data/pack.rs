//! What a pack's framework mods say about how all its other files are to be read.

use std::collections::HashMap;

use lancesim_rules::settings::Categories;
use lancesim_rules::{Actuator, Ruleset, Settings};

use super::customs::Customs;
use super::defaults::{CategoryDefaults, Defaults, LEFT_OUT};
use super::engineer::Engineer;
use super::field::{self, Field, is_any};
use super::findings::Findings;
use super::library::{Library, Provenance};
use super::modtek::Mod;
use super::skills::Skills;
use super::{Kind, folders};
use crate::{Result, Source, Warnings};

const ACTUATOR_KEYS: [(&str, Actuator); 8] = [
    ("ShoulderActuatorCategoryId", Actuator::Shoulder),
    ("UpperArmActuatorCategoryId", Actuator::UpperArm),
    ("LowerArmActuatorCategoryId", Actuator::LowerArm),
    ("HandActuatorCategoryId", Actuator::Hand),
    ("HipActuatorCategoryId", Actuator::Hip),
    ("UpperLegActuatorCategoryId", Actuator::UpperLeg),
    ("LowerLegActuatorCategoryId", Actuator::LowerLeg),
    ("FootActuatorCategoryId", Actuator::Foot),
];

pub(super) struct Pack {
    pub(super) ruleset: Ruleset,
    pub(super) engineer: Engineer,
    pub(super) skills: Skills,
    pub(super) defaults: Defaults,
    /// What every part of a category has, by the category's name in lower case.
    pub(super) category_customs: HashMap<String, Customs>,
    /// The categories of each of [`ACTUATOR_KEYS`].
    actuators: [Vec<String>; 8],
}

impl Pack {
    /// A faulty entry is left out with a warning.
    pub(super) fn read(
        mods: &[Mod],
        library: &Library,
        settings: &Settings,
        findings: &mut Findings,
    ) -> Self {
        let actuators = actuator_categories(&settings.categories);
        // Categories that the user changed come before the pack's.
        let are_usual = settings.categories == Settings::new(settings.ruleset).categories;
        let mut pack = Self {
            ruleset: settings.ruleset,
            engineer: Engineer::default(),
            skills: Skills::default(),
            defaults: Defaults::default(),
            category_customs: HashMap::new(),
            actuators,
        };
        for one in mods {
            findings.digests.push(one.source.digest());
            let read = field::with_file(&one.source, |root| {
                let warnings = &mut findings.general;
                match one.name.to_ascii_lowercase().as_str() {
                    "irbtmodutils" => pack.skills.read(root, warnings),
                    "mechengineer" => pack.read_engineer(one, root, findings)?,
                    "customcomponents" => {
                        let entries = root
                            .list("Settings.Defaults")
                            .chain(root.list("Settings.TaggedDefaults"));
                        pack.defaults.add(CategoryDefaults::read_all(entries, warnings));
                        root.list("Settings.Categories")
                            .for_each(|it| pack.read_category(it, warnings));
                    }
                    _ if one.is_cbtbe() && are_usual => pack.read_actuators(root)?,
                    _ => {}
                }
                Ok(())
            });
            findings.general.recover(read, "until then, the mod's own defaults hold");
        }
        for stack in
            library.stacks().filter(|it| it.kind.is_settings() && it.kind != Kind::Constants)
        {
            let (_, from) = stack.read(|root, Provenance { warnings, .. }| {
                let is_empty = root.node.is_object() && root.children().next().is_none();
                let entries = root.get("Settings").unwrap_or(root).items().filter(|_| !is_empty);
                match stack.kind {
                    Kind::Categories => entries.for_each(|it| pack.read_category(it, warnings)),
                    Kind::UnitTypes => entries.for_each(|it| {
                        _ = warnings.recover(pack.defaults.add_unit_type(it), LEFT_OUT)
                    }),
                    _ => pack.defaults.add(CategoryDefaults::read_all(entries, warnings)),
                }
                Ok(())
            });
            findings.record(stack, from);
        }
        pack
    }

    /// The actuators that a part of these categories serves as.
    pub(super) fn actuators(&self, categories: &[impl AsRef<str>]) -> Vec<Actuator> {
        let rows = ACTUATOR_KEYS.iter().zip(&self.actuators);
        let fitting = rows.filter(|(_, names)| names.iter().any(|name| is_any(name, categories)));
        fitting.map(|(&(_, actuator), _)| actuator).collect()
    }

    fn read_engineer(
        &mut self,
        engineer: &Mod,
        root: Field,
        findings: &mut Findings,
    ) -> Result<()> {
        root.get("Settings")
            .inspect(|&settings| self.engineer.read(settings, &mut findings.general));
        let Some(path) = folders::resolve(engineer.folder(), "Settings.json") else {
            return Ok(());
        };
        let source = Source::read(path)?;
        findings.digests.push(source.digest());
        field::with_file(&source, |settings| {
            self.engineer.read(settings, &mut findings.general);
            Ok(())
        })
    }

    fn read_actuators(&mut self, root: Field) -> Result<()> {
        let Some(block) = root.get("Settings.CustomCategories") else { return Ok(()) };
        for ((key, _), names) in ACTUATOR_KEYS.iter().zip(&mut self.actuators) {
            if block.get(key).is_some() {
                *names = block.names(key)?;
            }
        }
        Ok(())
    }

    fn read_category(&mut self, entry: Field, warnings: &mut Warnings) {
        let read = || {
            let name = entry.block()?.need("Name")?.text()?.to_ascii_lowercase();
            entry
                .get("DefaultCustoms")
                .map(|customs| Ok((name, Customs::read(customs)?)))
                .transpose()
        };
        self.category_customs.extend(warnings.recover(read(), LEFT_OUT).flatten());
    }
}

fn actuator_categories(of: &Categories) -> [Vec<String>; 8] {
    let Categories {
        shoulder, upper_arm, lower_arm, hand, hip, upper_leg, lower_leg, foot, ..
    } = of;
    [shoulder, upper_arm, lower_arm, hand, hip, upper_leg, lower_leg, foot].map(Vec::clone)
}
