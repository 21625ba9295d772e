//! The `field` table as written, and the field that it makes once the defaults are filled in.

use lancesim_rules::{Biome, Chance, Field, Metres, Terrain, named_enum};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::schema::Or;

const DISTANCE_ON_TERRAIN: [Metres; 2] = [Metres(400.0), Metres(600.0)];
/// Shares such as 0.1, 0.2 and 0.7 add up to a little over 1.
const ROUNDING: f64 = 1e-9;

/// A square, on which each duel has its own ground.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct FieldTable {
    /// Metres between the teams at the start; [low, high] draws one for each duel. Default:
    /// [400, 600], or 500 on an open field.
    #[schemars(with = "[Metres; 2]")]
    distance: Option<[Metres; 2]>,
    /// Metres along each side of the square field.
    #[schemars(range(min = 1))]
    size: Metres,
    /// Changes how well heat is sunk, and gives the terrain's shares.
    biome: Biome,
    /// A table of shares; or open, which is flat and bare with exact starting places; or biome,
    /// which has the biome's shares.
    #[schemars(with = "Or<Preset, Shares>")]
    terrain: TerrainTable,
    /// The share of forest. On an open field, the chance that a move ends in forest.
    #[schemars(with = "Chance")]
    cover: Option<Chance>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(untagged)]
enum TerrainTable {
    Preset(Preset),
    Shares(Shares),
}

named_enum! {
    enum Preset {
        Open = "open",
        Biome = "biome",
    }
}

/// One that is not given is the biome's.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
struct Shares {
    /// The share of the field that is forest. Default: the biome's.
    #[schemars(with = "Chance")]
    forest: Option<f64>,
    /// The share that is water. Default: the biome's.
    #[schemars(with = "Chance")]
    water: Option<f64>,
    /// The share that is rough. Default: the biome's.
    #[schemars(with = "Chance")]
    rough: Option<f64>,
    /// The share that is road. Default: the biome's.
    #[schemars(with = "Chance")]
    road: Option<f64>,
    /// The share under hills, which stand on any ground. Default: the biome's.
    #[schemars(with = "f64", range(max = Terrain::MOST_HILLS))]
    hills: Option<f64>,
}

impl Default for FieldTable {
    fn default() -> Self {
        let Field { size, biome, .. } = Field::default();
        let terrain = TerrainTable::Preset(Preset::Biome);
        Self { distance: None, size, biome, terrain, cover: None }
    }
}

impl FieldTable {
    /// Every value as it is played, for keys to read.
    pub(super) fn of(field: &Field) -> Self {
        let terrain = field.terrain.map_or(TerrainTable::Preset(Preset::Open), |it| {
            let [forest, water, rough, road, hills] =
                [it.forest, it.water, it.rough, it.road, it.hills].map(Some);
            TerrainTable::Shares(Shares { forest, water, rough, road, hills })
        });
        let &Field { distance, size, biome, cover, .. } = field;
        Self { distance: Some(distance), size, biome, terrain, cover: Some(cover) }
    }

    pub(super) fn in_biome(&self, biome: Biome) -> Self {
        Self { biome, ..self.clone() }
    }

    /// Lets `cover` give the share of forest.
    pub(super) fn forget_forest(&mut self) {
        if let TerrainTable::Shares(shares) = &mut self.terrain {
            shares.forest = None;
        }
    }

    /// The error is a message.
    pub(super) fn field(&self) -> Result<Field, String> {
        let terrain = match self.terrain {
            TerrainTable::Preset(Preset::Open) => None,
            TerrainTable::Preset(Preset::Biome) => Some(self.filled(Shares::default())?),
            TerrainTable::Shares(shares) => Some(self.filled(shares)?),
        };
        let (open, size) = (Field::default(), self.size);
        let usual = if terrain.is_some() { DISTANCE_ON_TERRAIN } else { open.distance };
        Ok(Field {
            distance: self.distance.unwrap_or(usual.map(|end| Metres(end.0.min(size.0)))),
            cover: terrain.map(|it| Chance(it.forest)).or(self.cover).unwrap_or(open.cover),
            biome: self.biome,
            size,
            terrain,
            ..open
        })
    }

    /// The biome's shares stand for those not given, and shrink together if there is no room.
    fn filled(&self, shares: Shares) -> Result<Terrain, String> {
        let usual = self.biome.terrain();
        let grounds = [
            match (shares.forest, self.cover) {
                (None, Some(cover)) => ("cover", Some(cover.0), usual.forest),
                _ => ("terrain.forest", shares.forest, usual.forest),
            },
            ("terrain.water", shares.water, usual.water),
            ("terrain.rough", shares.rough, usual.rough),
            ("terrain.road", shares.road, usual.road),
        ];
        let room = 1.0 - grounds.iter().filter_map(|ground| ground.1).sum::<f64>();
        if room < -ROUNDING {
            let given = grounds.map(|(key, share, _)| Some(format!("`field.{key}` = {}", share?)));
            let given: Vec<_> = given.into_iter().flatten().collect();
            return Err(format!("{} add up to over the whole field", given.join(" and ")));
        }
        let wanted: f64 = grounds.iter().filter(|it| it.1.is_none()).map(|it| it.2).sum();
        let scale = if wanted > room.max(0.0) { room.max(0.0) / wanted } else { 1.0 };
        let [forest, water, rough, road] = grounds.map(|it| it.1.unwrap_or(it.2 * scale));
        Ok(Terrain { forest, water, rough, road, hills: shares.hills.unwrap_or(usual.hills) })
    }
}
