//! The rules and the units in force, whoever is to fight.

mod file_rules;
mod files;
mod hidden;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lancesim_rules::settings::Key;
use lancesim_rules::{Ruleset, Settings};

use file_rules::FileRules;
pub(crate) use files::Files;

use crate::armoury::{Armoury, Section};
use crate::keys::Target;
use crate::keys::settings::KeyedSettings;
use crate::mod_json::{self, ModFile};
use crate::powers::Library;
use crate::tree::Node;
use crate::{Changes, Digest, Override, Result, Source, Warnings, data};

/// A file or folder that was read, under a name that holds no folder of this computer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    pub name: String,
    pub digest: Digest,
    /// All that was read for it, so that no output takes its place.
    pub paths: Vec<PathBuf>,
}

impl Input {
    pub(crate) fn of(source: &Source) -> Self {
        let name = source.path().file_name().map(Path::new).unwrap_or(source.path());
        let paths = vec![source.path().to_owned()];
        Self { name: name.display().to_string(), digest: source.digest(), paths }
    }
}

/// What a command with no scenario works from.
#[derive(Clone, Debug)]
pub struct Rulebook {
    pub settings: Settings,
    /// Nobody chose the ruleset.
    pub ruleset_is_default: bool,
    /// The files in force, one for each mod at most.
    pub mod_files: Vec<ModFile>,
    pub armoury: Arc<Armoury>,
    pub powers: Library,
    pub warnings: Warnings,
    pub inputs: Vec<Input>,
}

impl Rulebook {
    pub fn load(options: &Changes) -> Result<Self> {
        let mut warnings = Warnings::default();
        let request = Request {
            ruleset: default_ruleset([options]),
            layers: [options, &Changes::default(), &Changes::default()],
            definitions: &[],
            powers: &Library::load(&[], &mut warnings)?,
            files: &Files::default(),
        };
        let rules = Rules::new(&request, None, &mut warnings)?;
        for set in &options.set {
            if matches!(
                set.target,
                Target::Conditions | Target::Lance { .. } | Target::Encounter(_)
            ) {
                warnings.push(
                    set.node
                        .name_place()
                        .warning(format!("`{}` only acts on a scenario", set.key())),
                );
            }
        }
        Ok(rules.book(rules.layered.adjusted()?, options.ruleset.is_none(), warnings))
    }
}

/// Someone who gives a real `mod.json` or `Mods` folder is asking about their game.
pub(crate) fn default_ruleset<'a>(everything: impl IntoIterator<Item = &'a Changes>) -> Ruleset {
    let is_real = |changes: &Changes| {
        !changes.mods.is_empty()
            || changes.set.iter().any(|set| set.file().is_some())
            || changes.data.iter().any(|folder| data::is_mods_folder(folder))
    };
    if everything.into_iter().any(is_real) { Ruleset::Shipped } else { Ruleset::Documented }
}

/// All that decides a set of [`Rules`].
pub(crate) struct Request<'a> {
    /// Unless a layer chooses one.
    pub(crate) ruleset: Ruleset,
    /// The scenario's changes, the command line's, and a variant's.
    pub(crate) layers: [&'a Changes; 3],
    pub(crate) definitions: &'a [(Section, Node)],
    pub(crate) powers: &'a Library,
    pub(crate) files: &'a Files,
}

impl<'a> Request<'a> {
    pub(crate) fn overrides(&self) -> impl Iterator<Item = &'a Override> + use<'a> {
        self.layers.into_iter().flat_map(|layer| &layer.set)
    }
}

/// The settings, units and powers under every layer.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub(crate) file_rules: Arc<FileRules>,
    pub(crate) layered: KeyedSettings,
    pub(crate) armoury: Arc<Armoury>,
    pub(crate) powers: Library,
    /// The files of values written `@FILE`.
    pub(crate) quoted: Vec<Input>,
}

impl Rules {
    /// A variant shares with its `baseline` all that it leaves alone, and repeats none of its warnings.
    pub(crate) fn new(
        request: &Request,
        baseline: Option<&Self>,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let variant = request.layers[2];
        let (mut rules, sets): (Self, Vec<_>) =
            match baseline.filter(|_| FileRules::survives(variant)) {
                Some(baseline) => (baseline.clone(), variant.set.iter().collect()),
                None => (Self::before_keys(request, warnings)?, request.overrides().collect()),
            };
        let mut rearmed = false;
        for set in &sets {
            match &set.target {
                Target::Setting(_) => {
                    let quoted = set_setting(&mut rules.layered, set, request.files, warnings)?;
                    rules.quoted.extend(quoted.filter(|input| !rules.quoted.contains(input)));
                }
                Target::Defined { section, name, field } => {
                    Arc::make_mut(&mut rules.armoury).change(
                        *section,
                        name,
                        set.node.renamed(field),
                    )?;
                    rearmed = true;
                }
                Target::Power => {
                    let at_key = |error: crate::Diagnostic| error.or_at(&set.node.name_place());
                    rules.powers.key(set.key()).map_err(at_key)?;
                    rules
                        .powers
                        .set(set.key(), set.node.finite()?)
                        .map_err(|error| error.or_at(&set.node.place()))?;
                }
                Target::Conditions | Target::Lance { .. } | Target::Encounter(_) => {}
            }
        }
        if rearmed {
            Arc::make_mut(&mut rules.armoury).build(warnings)?;
        }
        let set_at = |key: &Key| {
            let names_it = |set: &&&Override| set.target.setting_key() == Some(key.name());
            sets.iter().rfind(names_it).map(|set| set.node.place())
        };
        warnings.extend(mod_json::odd_values(&rules.layered.settings, set_at));
        hidden::warn(request, &rules, baseline, warnings)?;
        Ok(rules)
    }

    fn before_keys(request: &Request, warnings: &mut Warnings) -> Result<Self> {
        let chosen = request.layers.iter().rev().find_map(|layer| layer.ruleset);
        let ruleset = chosen.unwrap_or(request.ruleset);
        let file_rules = FileRules::load(request, ruleset)?;
        warnings.extend(file_rules.warnings.iter().cloned());
        let mut armoury =
            Armoury::new(Arc::clone(&file_rules.catalogue), ruleset, request.definitions)?;
        armoury.build(warnings)?;
        Ok(Self {
            layered: KeyedSettings::new(file_rules.settings.clone()),
            file_rules: Arc::new(file_rules),
            armoury: Arc::new(armoury),
            powers: request.powers.clone(),
            quoted: Vec::new(),
        })
    }

    /// Whether these rules were built on `other`'s, so that its warnings hold for them too.
    pub(crate) fn builds_on(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.file_rules, &other.file_rules)
    }

    pub(crate) fn book(
        &self,
        settings: Settings,
        ruleset_is_default: bool,
        warnings: Warnings,
    ) -> Rulebook {
        Rulebook {
            settings,
            ruleset_is_default,
            mod_files: self.file_rules.mod_files.clone(),
            armoury: Arc::clone(&self.armoury),
            powers: self.powers.clone(),
            warnings,
            inputs: [&self.file_rules.inputs[..], &self.quoted].concat(),
        }
    }
}

/// Gives back the file that the value came from, if it was written `@FILE`.
fn set_setting(
    layered: &mut KeyedSettings,
    set: &Override,
    files: &Files,
    warnings: &mut Warnings,
) -> Result<Option<Input>> {
    let Target::Setting(setting) = &set.target else { return Ok(None) };
    let quoted = set.file().map(|path| files.mod_file(&set.node.existing(path?)?)).transpose()?;
    let file = quoted.as_ref().map(|quoted| &quoted.file);
    layered.set(setting, &set.node, file, warnings)?;
    Ok(file.map(|file| Input {
        name: format!("@{}", file.path_in_mods()),
        ..Input::of(file.source())
    }))
}
