//! The game's and a modpack's own files.
//!
//! Folders become a library of definitions, each a stack of patches. Those are read in
//! parallel, and units are assembled from them. A definition that is broken keeps its
//! error, which then stops only what needs it. `game` has the game's formats, and `mods` a file
//! for each mod that is read.

mod assembly;
mod built_in;
mod edits;
mod findings;
mod folders;
mod format;
mod game;
mod index;
mod key_reader;
mod kind;
mod library;
mod load;
mod mods;
mod report;
mod world;

use std::fmt;
use std::path::{Path, PathBuf};

use lancesim_rules::Settings;
use lancesim_rules::settings::Owner;

pub use edits::{ChangedFile, Edit, FileEdits};
pub(crate) use folders::find_folders;
pub use folders::{data_folders, is_copy_of, is_installation};
pub use report::{DataReport, Failure, notes, unmodelled};

pub(crate) use findings::Findings;
pub(crate) use game::behaviour::Behaviours;
pub(crate) use game::effects::effects_on_bearer;
pub(crate) use game::lance::{LanceQuery, Slot};
pub(crate) use game::masks::Masks;
use kind::Kind;
use library::{Entry, Layering, Library};
pub(crate) use mods::advanced_merge::follow;
pub(crate) use mods::cbtbe::as_the_manual_spells;
pub(crate) use mods::combat::bears_on_combat;
pub(crate) use mods::json_path::JsonPath;
use mods::modtek;
pub(crate) use world::World;

use crate::catalogue::Catalogue;
use crate::mod_json::Home;
use crate::{Digest, Result, Source, Warnings};

/// Everything in some data folders.
pub struct GameData {
    /// The data's units, parts, pilots and lances, over the built-in ones.
    pub catalogue: Catalogue,
    /// The files that hold keys, where the data has them.
    pub mod_files: Vec<(Home, Source)>,
    /// Those whose mods the data has, with or without a file.
    owners: Vec<Owner>,
    /// Of all that was read, wherever it lies.
    pub digest: Digest,
    /// Those that may bear on any unit. [`GameData::report`] has the rest.
    pub warnings: Warnings,
    constants: game::constants::Constants,
    /// Only if the data has engines.
    engineer: Option<mods::mech_engineer::Engineer>,
    utils: Option<mods::mod_utils::ModUtils>,
    report: DataReport,
    library: Library,
}

impl GameData {
    /// Reads game folders, `Mods` folders and single mods; later ones patch earlier ones.
    ///
    /// Of the settings, only the ruleset and `CBTBE.CustomCategories` count.
    pub fn load(folders: &[PathBuf], settings: &Settings) -> Result<Self> {
        let (mut library, mut mods, mut findings) =
            (Library::new(), Vec::new(), Findings::default());
        for given in folders {
            folders::must_be_folder(given)?;
            for folder in data_folders(given) {
                let mod_files: Vec<_> =
                    folders::mod_files(&folder, &mut findings.general).collect();
                if mod_files.is_empty() {
                    if !library.add(Entry::unlisted(&folder, Layering::ByContent)?, &mut findings) {
                        return Err(folders::nothing_in(&folder));
                    }
                    continue;
                }
                let mut more = modtek::load(mod_files, &mods, &mut findings)?;
                let entries = more.iter().flat_map(|it| it.entries(&mut findings)).collect();
                library.add(entries, &mut findings);
                mods.append(&mut more);
            }
        }
        Ok(load::load(library, &mods, settings, findings))
    }

    /// Reads files that are in memory, each named as in the game's folder: `mech/mechdef_x.json`.
    pub fn from_sources(files: impl IntoIterator<Item = Source>, settings: &Settings) -> Self {
        let (mut library, mut findings) = (Library::new(), Findings::default());
        library.add(files.into_iter().map(Entry::text).collect(), &mut findings);
        load::load(library, &[], settings, findings)
    }

    /// Sets the game's constants, the skill table and what MechEngineer replaces, and switches its mods on.
    pub fn apply(&self, settings: &mut Settings) {
        self.owners.iter().for_each(|&owner| settings.enable(owner));
        if self.engineer.is_some() {
            settings.game_heat.internal_sinks = 0.0;
        }
        for (key, value) in &self.constants.values {
            key.set(settings, value).expect("each value was tried when it was read");
        }
        if let Some(engineer) = &self.engineer {
            engineer.apply(settings);
        }
        self.utils.iter().for_each(|utils| utils.apply(settings));
    }

    /// Everything that `lancesim check` says of the data.
    pub fn report(&self) -> DataReport {
        self.report.completed(&self.catalogue)
    }
}

impl fmt::Debug for GameData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameData").field("digest", &self.digest).finish_non_exhaustive()
    }
}

/// Whether the folder is a mod or holds any, as the root of a modded game does.
pub(crate) fn is_mods_folder(folder: &Path) -> bool {
    data_folders(folder).iter().any(|folder| folders::holds_mods(folder))
}
