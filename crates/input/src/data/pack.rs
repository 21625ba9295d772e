//! What a pack's framework mods say about how all its other files are to be read.

use std::collections::HashMap;

use lancesim_rules::settings::Categories;
use lancesim_rules::{Actuator, Ruleset, Settings};

use super::customs::Customs;
use super::defaults::{CategoryDefaults, Defaults};
use super::engineer::Engineer;
use super::field::{self, Field, is_any};
use super::library::Library;
use super::modtek::Mod;
use super::skills::Skills;
use super::{Kind, folders};
use crate::{Digest, Result, Source};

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
    pub(super) digests: Vec<Digest>,
}

impl Pack {
    /// A fault in one of these files is an error, as every mech needs them.
    pub(super) fn read(mods: &[Mod], library: &Library, settings: &Settings) -> Result<Self> {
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
            digests: Vec::new(),
        };
        for one in mods {
            pack.digests.push(one.source.digest());
            field::with_file(&one.source, |root| match one.name.to_ascii_lowercase().as_str() {
                "irbtmodutils" => pack.skills.read(root),
                "mechengineer" => pack.read_engineer(one, root),
                "customcomponents" => {
                    let entries =
                        root.list("Settings.Defaults").chain(root.list("Settings.TaggedDefaults"));
                    pack.defaults.add(CategoryDefaults::read_all(entries)?);
                    root.list("Settings.Categories").try_for_each(|it| pack.read_category(it))
                }
                _ if one.is_cbtbe() && are_usual => pack.read_actuators(root),
                _ => Ok(()),
            })?;
        }
        let kinds = [Kind::Categories, Kind::Defaults, Kind::UnitTypes];
        for stack in library.stacks().filter(|stack| kinds.contains(&stack.kind)) {
            let reading = stack.read(|root, _| {
                let mut entries = root.get("Settings").unwrap_or(root).items();
                match stack.kind {
                    Kind::Categories => entries.try_for_each(|it| pack.read_category(it)),
                    Kind::UnitTypes => entries.try_for_each(|it| pack.defaults.add_unit_type(it)),
                    _ => CategoryDefaults::read_all(entries).map(|all| pack.defaults.add(all)),
                }
            });
            reading.value?;
            pack.digests.push(reading.digest);
        }
        Ok(pack)
    }

    /// The actuators that a part of these categories serves as.
    pub(super) fn actuators(&self, categories: &[impl AsRef<str>]) -> Vec<Actuator> {
        let rows = ACTUATOR_KEYS.iter().zip(&self.actuators);
        let fitting = rows.filter(|(_, names)| names.iter().any(|name| is_any(name, categories)));
        fitting.map(|(&(_, actuator), _)| actuator).collect()
    }

    fn read_engineer(&mut self, engineer: &Mod, root: Field) -> Result<()> {
        root.get("Settings").map(|settings| self.engineer.read(settings)).transpose()?;
        if let Some(path) = folders::resolve(engineer.folder(), "Settings.json") {
            let source = Source::read_lossy(path)?;
            self.digests.push(source.digest());
            field::with_file(&source, |settings| self.engineer.read(settings))?;
        }
        Ok(())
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

    fn read_category(&mut self, entry: Field) -> Result<()> {
        if let Some(customs) = entry.get("DefaultCustoms") {
            let name = entry.need("Name")?.text()?.to_ascii_lowercase();
            self.category_customs.insert(name, Customs::read(customs)?);
        }
        Ok(())
    }
}

fn actuator_categories(of: &Categories) -> [Vec<String>; 8] {
    let Categories {
        shoulder, upper_arm, lower_arm, hand, hip, upper_leg, lower_leg, foot, ..
    } = of;
    [shoulder, upper_arm, lower_arm, hand, hip, upper_leg, lower_leg, foot].map(Vec::clone)
}
