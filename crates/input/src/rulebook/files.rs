//! Reads each `mod.json` and each set of data folders once, however many variants use it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use lancesim_rules::settings::Categories;
use lancesim_rules::{Ruleset, Settings};

use crate::catalogue::Catalogue;
use crate::data::GameData;
use crate::mod_json::{Home, ModFile};
use crate::{Result, Source, Warnings};

#[derive(Debug, Default)]
pub(crate) struct Files {
    mods: Mutex<HashMap<PathBuf, Arc<Mod>>>,
    data: Mutex<Vec<(DataKey, Arc<Data>)>>,
}

/// All that decides what data folders give.
type DataKey = (Vec<PathBuf>, Ruleset, Categories);

#[derive(Debug)]
pub(super) struct Mod {
    pub(super) file: ModFile,
    pub(super) warnings: Warnings,
}

impl Mod {
    pub(super) fn read(source: &Source) -> Result<Arc<Self>> {
        let mut warnings = Warnings::default();
        Ok(Arc::new(Self { file: ModFile::read(source, &mut warnings)?, warnings }))
    }

    pub(super) fn of(home: Home, source: &Source) -> Result<Arc<Self>> {
        let mut warnings = Warnings::default();
        Ok(Arc::new(Self { file: ModFile::of(home, source, &mut warnings)?, warnings }))
    }
}

#[derive(Debug)]
pub(super) struct Data {
    pub(super) game: GameData,
    pub(super) catalogue: Arc<Catalogue>,
}

impl Files {
    /// A mod's folder stands for the `mod.json` in it.
    pub(super) fn mod_file(&self, path: &Path) -> Result<Arc<Mod>> {
        let mut read = self.mods.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(found) = read.get(path) {
            return Ok(Arc::clone(found));
        }
        let file = if path.is_dir() { path.join("mod.json") } else { path.to_owned() };
        let fresh = Mod::read(&Source::read(file)?)?;
        read.insert(path.to_owned(), Arc::clone(&fresh));
        Ok(fresh)
    }

    pub(super) fn data(&self, folders: &[PathBuf], settings: &Settings) -> Result<Arc<Data>> {
        let key = (folders.to_vec(), settings.ruleset, settings.categories.clone());
        let read = || self.data.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, found)) = read().iter().find(|entry| entry.0 == key) {
            return Ok(Arc::clone(found));
        }
        // Loading runs on the thread pool, whose workers may come here, so no lock is held.
        let game = GameData::load(folders, settings)?;
        let fresh = Arc::new(Data { catalogue: Arc::new(game.catalogue.clone()), game });
        read().push((key, Arc::clone(&fresh)));
        Ok(fresh)
    }
}
