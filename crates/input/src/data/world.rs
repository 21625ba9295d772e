//! Where a pack's fights are, and whose: what its star systems and its mods say of a population.

use std::collections::BTreeMap;

use lancesim_rules::{Biome, Named, Unit};
use serde::Deserialize;

use super::Kind;
use super::findings::Findings;
use super::format::{List, Name};
use super::index::Index;
use super::library::Library;
use super::mods::modtek::Mod;
use super::mods::rarity::Rarity;
use super::mods::weather::{Mood, Moods};

#[derive(Debug, Default)]
pub(crate) struct World {
    /// By the game's name, such as `lowlandsSpring`. Each star system has 1 to share out.
    biomes: BTreeMap<String, f64>,
    /// By faction: the star systems that it holds.
    pub(crate) owners: BTreeMap<String, f64>,
    pub(super) moods: Moods,
    rarity: Rarity,
}

/// A biome under one weather, with how often it is fought in.
pub(crate) struct Climate<'a> {
    pub(crate) biome: Biome,
    /// None for weather that has no mask.
    pub(crate) mood: Option<&'a Mood>,
    pub(crate) weight: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct StarSystem {
    supported_biomes: List<String>,
    #[serde(rename = "ownerID", alias = "Owner")]
    owner: Name,
}

/// The one that is played for a biome of the game's.
fn biome_of(name: &str) -> Option<Biome> {
    Biome::ALL.iter().copied().find(|biome| name.to_lowercase().starts_with(biome.name()))
}

impl World {
    pub(super) fn read(library: &Library, mods: &[Mod], findings: &mut Findings) -> Self {
        let (moods, rarity) = (Moods::read(mods, findings), Rarity::read(mods, findings));
        let mut world = Self { moods, rarity, ..Self::default() };
        let systems = Index::read(library, &[Kind::StarSystem], findings, |root, _, _| root.read());
        for (_, StarSystem { supported_biomes: biomes, owner }) in systems.sound() {
            for biome in biomes.iter() {
                *world.biomes.entry(biome.trim().into()).or_default() += 1.0 / biomes.len() as f64;
            }
            owner
                .get()
                .into_iter()
                .for_each(|it| *world.owners.entry(it.into()).or_default() += 1.0);
        }
        world
    }

    /// Those of one biome, or of all. Without star systems, every biome is as common as the next.
    pub(crate) fn climates(&self, only: Option<Biome>) -> Vec<Climate<'_>> {
        let is_wanted = |name: &str| only.is_none() || biome_of(name) == only;
        let of_systems = self.biomes.iter().map(|(name, weight)| (name.as_str(), *weight));
        let mut places = Vec::from_iter(of_systems.filter(|it| is_wanted(it.0)));
        if places.is_empty() {
            places
                .extend(Biome::ALL.iter().map(|it| (it.name(), 1.0)).filter(|it| is_wanted(it.0)));
        }
        let mut climates = Vec::<Climate>::new();
        for (name, weight) in places {
            let biome = biome_of(name).unwrap_or(Biome::Lowlands);
            for (mood, share) in self.moods.of(name) {
                match climates.iter_mut().find(|it| (it.biome, it.mood) == (biome, mood)) {
                    Some(known) => known.weight += weight * share,
                    None => climates.push(Climate { biome, mood, weight: weight * share }),
                }
            }
        }
        climates
    }

    /// The game's biomes that are played as the lowlands, for want of their own.
    pub(crate) fn unplayed_biomes(&self) -> impl Iterator<Item = &String> {
        self.biomes.keys().filter(|name| biome_of(name).is_none())
    }

    /// How often a lance's slot draws it, against the others that fit.
    pub(crate) fn weight_of(&self, unit: &Unit) -> f64 {
        self.rarity.weight_of(unit)
    }
}
