//! What the files give, before any key is set: the ruleset's defaults, then data, then `mod.json`.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use lancesim_rules::settings::Owner;
use lancesim_rules::{Ruleset, Settings};

use super::files::{Data, Files, Mod};
use super::{Input, Request};
use crate::catalogue::Catalogue;
use crate::data::{DataReport, GameData};
use crate::keys::settings::KeyedSettings;
use crate::mod_json::ModFile;
use crate::{Changes, Diagnostic, Override, Result, Source, Warnings};

#[derive(Debug)]
pub(crate) struct FileRules {
    pub(super) settings: Settings,
    pub(super) catalogue: Arc<Catalogue>,
    data: Option<Arc<Data>>,
    mods_in_data: Vec<Arc<Mod>>,
    pub(crate) mod_files: Vec<ModFile>,
    pub(crate) inputs: Vec<Input>,
    pub(crate) warnings: Warnings,
}

impl FileRules {
    /// Whether a variant with these changes can keep the baseline's.
    pub(super) fn survives(changes: &Changes) -> bool {
        let Changes { ruleset, mods, data, set, .. } = changes;
        ruleset.is_none()
            && mods.is_empty()
            && data.is_empty()
            && !set.iter().any(decides_actuators)
    }

    pub(super) fn load(request: &Request, ruleset: Ruleset) -> Result<Self> {
        static STOCK: LazyLock<Arc<Catalogue>> =
            LazyLock::new(|| Arc::new(Catalogue::stock().clone()));
        let mut rules = Self {
            settings: Settings::new(ruleset),
            catalogue: Arc::clone(&STOCK),
            data: None,
            mods_in_data: Vec::new(),
            mod_files: Vec::new(),
            inputs: Vec::new(),
            warnings: Warnings::default(),
        };
        let mut mods = Vec::new();
        for layer in request.layers {
            mods.extend(one_for_each_mod(&layer.mods, request.files)?);
        }
        let given: Vec<_> = mods.iter().map(|one| one.file.owner()).collect();
        let folders: Vec<_> = request.layers.iter().flat_map(|layer| layer.data.clone()).collect();
        if !folders.is_empty() {
            let data =
                request.files.data(&folders, &settings_for_data(request, ruleset, &mods)?)?;
            data.game.apply(&mut rules.settings);
            rules.catalogue = Arc::clone(&data.catalogue);
            rules.inputs.push(Input {
                name: "data".into(),
                digest: data.game.digest,
                paths: folders,
            });
            rules.warnings.extend(data.game.warnings.iter().cloned());
            let found = data.game.mod_files.iter().map(|(home, source)| Mod::of(*home, source));
            rules.mods_in_data = found.collect::<Result<_>>()?;
            mods.splice(..0, rules.mods_in_data.iter().cloned());
            rules.data = Some(data);
        }
        for Mod { file, warnings } in in_force(&mods) {
            let mut warnings = warnings.clone();
            file.apply(&mut rules.settings, &mut warnings)?;
            let is_the_packs = !given.contains(&file.owner());
            rules.warnings.extend(warnings.into_iter().map(|it| it.in_background(is_the_packs)));
            let of_this_mod = mods.iter().filter(|other| other.file.owner() == file.owner());
            rules.inputs.push(Input {
                paths: of_this_mod.map(|other| other.file.source().path().to_owned()).collect(),
                name: file.path_in_mods(),
                digest: file.source().digest(),
            });
            rules.mod_files.push(file.clone());
        }
        Ok(rules)
    }

    /// The last `mod.json` of this mod in the data folders, whether or not it is in force.
    pub(super) fn mod_file_in_data(&self, owner: Owner) -> Option<&Source> {
        self.mods_in_data.iter().rfind(|one| one.file.owner() == owner).map(|one| one.file.source())
    }

    pub(crate) fn game_data(&self) -> Option<&GameData> {
        self.data.as_ref().map(|data| &data.game)
    }

    pub(crate) fn data_report(&self) -> Option<DataReport> {
        self.game_data().map(GameData::report)
    }
}

/// The last file of each mod, in an order that does not depend on how they were given.
fn in_force(mods: &[Arc<Mod>]) -> impl Iterator<Item = &Mod> {
    let by_owner: std::collections::BTreeMap<_, _> =
        mods.iter().map(|one| (one.file.owner(), &**one)).collect();
    by_owner.into_values()
}

fn one_for_each_mod(paths: &[PathBuf], files: &Files) -> Result<Vec<Arc<Mod>>> {
    let mut mods: Vec<Arc<Mod>> = Vec::new();
    for path in paths {
        let next = files.mod_file(path)?;
        if let Some(first) = mods.iter().find(|first| first.file.owner() == next.file.owner()) {
            let error =
                Diagnostic::error(format!("this is a second mod.json of {}", next.file.name()));
            let help = format!(
                "the first is {}; to compare the two, use --vs-mod",
                first.file.source().path().display()
            );
            return Err(error.in_file(path).help(help));
        }
        mods.push(next);
    }
    Ok(mods)
}

fn decides_actuators(set: &Override) -> bool {
    set.target.setting_key().is_some_and(|key| key.starts_with("CBTBE.CustomCategories."))
}

/// Which parts are actuators must be known before the data is read.
fn settings_for_data(request: &Request, ruleset: Ruleset, mods: &[Arc<Mod>]) -> Result<Settings> {
    let (mut layered, mut unheard) =
        (KeyedSettings::new(Settings::new(ruleset)), Warnings::default());
    for one in in_force(mods) {
        one.file.apply(&mut layered.settings, &mut unheard)?;
    }
    for set in request.overrides().filter(|set| decides_actuators(set)) {
        super::set_setting(&mut layered, set, request.files, &mut unheard)?;
    }
    Ok(layered.settings)
}
