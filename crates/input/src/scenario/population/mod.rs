//! A scenario's `[population]`: who can be drawn, and on which fields.

mod census;
mod pack_lances;

use lancesim_rules::{Biome, Bout, Field, Named, UnitKind, Weighted, named_enum};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(super) use census::Census;

use super::field::FieldTable;
use crate::catalogue::Catalogue;

/// The names of the two lances that a population fills.
pub(super) const LANCES: [&str; 2] = ["A", "B"];

/// In place of lances: each duel draws a fight from the whole pack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct PopulationTable {
    /// pack draws the data's own lances, and is equal_tons where there are none; any draws four
    /// units a side, each as often as the next.
    lances: LanceSource,
    /// The pack's lances that are drawn have one of these tags.
    lance_tags: Vec<String>,
    /// The difficulty of the pack's lances, or [low, high]. Default: all from 1 up.
    #[schemars(inner(range(min = 1, max = 1000)))]
    difficulty: Option<[u32; 2]>,
    /// The factions that field the pack's lances, equally often. Default: those that hold star
    /// systems, each as often as it holds them.
    factions: Vec<String>,
    /// The kinds of unit. Default: mechs for equal_tons, and otherwise vehicles too.
    kinds: Vec<UnitKind>,
    /// Units never drawn, as tags, names or patterns.
    except: Vec<String>,
    /// Whether each duel draws the pack's weather.
    weather: bool,
    /// The classes that also meet at equal tonnage: true, false, or a list.
    #[schemars(extend("allOrNone" = true))]
    pub(super) bouts: Vec<Bout>,
}

named_enum! {
    enum LanceSource {
        Pack = "pack",
        EqualTons = "equal_tons",
        Any = "any",
    }
}

impl Default for PopulationTable {
    fn default() -> Self {
        let roles = ["battle", "fire", "support", "cavalry", "recon"];
        Self {
            lances: LanceSource::Pack,
            lance_tags: roles.map(|role| format!("lance_type_{role}")).into(),
            difficulty: None,
            factions: Vec::new(),
            kinds: Vec::new(),
            except: Vec::new(),
            weather: true,
            bouts: Bout::ALL.to_vec(),
        }
    }
}

impl PopulationTable {
    /// The scenario's field in each biome, or in the `only` one. The error is a message.
    pub(super) fn fields(
        &self,
        table: &FieldTable,
        only: Option<Biome>,
        catalogue: &Catalogue,
    ) -> Result<Weighted<Field>, String> {
        let mut fields = Vec::<(Field, f64)>::new();
        for climate in catalogue.world.climates(only) {
            let mut field = table.in_biome(climate.biome).field()?;
            field.masks.clone_from(&catalogue.masks.played);
            if let Some(mood) = climate.mood.filter(|_| self.weather)
                && let Some(mask) = catalogue.masks.weather(mood)
            {
                field = field.under(&mood.name, mask);
            }
            // Each climate keeps its place, so that variants with and without weather meet the same biomes.
            fields.push((field, climate.weight));
        }
        Weighted::new(fields).ok_or_else(|| "no biome can be drawn".to_owned())
    }
}
