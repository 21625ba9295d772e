//! Where a duel is fought.

use std::ops::Index;
use std::sync::Arc;

use crate::{Chance, Drive, Effect, Metres, Named, Operation, Stat, WeightClass, named_enum};

/// Keeps a line of sight finite in weather that blinds.
const LEAST_SIGHT: f64 = 0.01;

/// A square, on which each duel has its own ground.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// Metres between the teams at the start; [low, high] draws one for each duel.
    pub distance: [Metres; 2],
    /// Metres along each side of the square field.
    pub size: Metres,
    /// Changes how well heat is sunk.
    pub biome: Biome,
    /// Without any, the field is flat and open, everyone sees everyone, and starting places are exact.
    pub terrain: Option<Terrain>,
    /// On an open field: that a move ends in forest. With terrain it is the share of forest.
    pub cover: Chance,
    pub masks: Arc<DesignMasks>,
    /// The name of the weather that the masks include.
    pub weather: Option<String>,
}

impl Default for Field {
    /// An open one.
    fn default() -> Self {
        Self {
            distance: [Metres(500.0); 2],
            size: Metres(800.0),
            biome: Biome::Lowlands,
            terrain: None,
            cover: Chance::NEVER,
            masks: Arc::default(),
            weather: None,
        }
    }
}

impl Field {
    /// What multiplies all heat sinking here, before the ground under a mech does.
    pub fn heat_sinking(&self) -> f64 {
        self.masks.biome_sinking[self.biome as usize]
    }

    /// This field under a weather, whose heat sinking replaces the biome's. The rest of its mask
    /// joins that of every ground, and its `sight_cost` multiplies how far a unit sees.
    pub fn under(&self, name: &str, weather: &DesignMask) -> Self {
        let mut masks = DesignMasks::clone(&self.masks);
        masks.biome_sinking[self.biome as usize] = weather.sinking;
        for ground in &mut masks.grounds {
            ground.against_shots += weather.against_shots;
            ground.against_blows += weather.against_blows;
            ground.aim += weather.aim;
            ground.heat += weather.heat;
            ground.instability *= weather.instability;
            ground.sight_cost /= weather.sight_cost.max(LEAST_SIGHT);
        }
        Self { masks: Arc::new(masks), weather: Some(name.to_owned()), ..self.clone() }
    }
}

/// Shares of the field. The first four add up to 1 at most. Hills stand on any ground but water.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Terrain {
    pub forest: f64,
    pub water: f64,
    pub rough: f64,
    pub road: f64,
    pub hills: f64,
}

impl Terrain {
    /// Past this, hills would mostly stand on each other.
    pub const MOST_HILLS: f64 = 0.5;
}

named_enum! {
    pub enum Biome {
        Lowlands = "lowlands",
        Highlands = "highlands",
        Desert = "desert",
        Badlands = "badlands",
        Martian = "martian",
        Lunar = "lunar",
        Tundra = "tundra",
        Polar = "polar",
        Jungle = "jungle",
    }
}

impl Biome {
    /// An assumption: the game's maps are not among its data files.
    pub fn terrain(self) -> Terrain {
        let [forest, water, rough, road, hills] = match self {
            Self::Lowlands => [0.25, 0.08, 0.08, 0.04, 0.08],
            Self::Highlands => [0.25, 0.04, 0.12, 0.03, 0.15],
            Self::Desert => [0.08, 0.02, 0.15, 0.03, 0.10],
            Self::Badlands => [0.08, 0.02, 0.20, 0.03, 0.15],
            Self::Martian => [0.08, 0.0, 0.20, 0.02, 0.12],
            Self::Lunar => [0.0, 0.0, 0.25, 0.02, 0.15],
            Self::Tundra => [0.20, 0.08, 0.12, 0.03, 0.10],
            Self::Polar => [0.10, 0.12, 0.12, 0.02, 0.10],
            Self::Jungle => [0.45, 0.10, 0.05, 0.02, 0.10],
        };
        Terrain { forest, water, rough, road, hills }
    }
}

named_enum! {
    /// What a unit stands on.
    pub enum Ground {
        Open = "open",
        Forest = "forest",
        Water = "water",
        Rough = "rough",
        Road = "road",
    }
}

/// What one kind of ground does, as the game's `DesignMaskDef` gives it.
#[derive(Clone, Debug, PartialEq)]
pub struct DesignMask {
    /// The cost of a metre, by [`Drive`] and then [`WeightClass`].
    pub move_cost: [[f64; WeightClass::ALL.len()]; Drive::ALL.len()],
    /// Multiplies that cost for a run.
    pub run_cost: f64,
    /// It gives a level of guard.
    pub cover: bool,
    /// The to-hit modifier of shots at a unit there.
    pub against_shots: i32,
    /// The to-hit modifier of blows at a unit there.
    pub against_blows: i32,
    /// The to-hit modifier of attacks made from there.
    pub aim: i32,
    /// Multiplies heat sinking.
    pub sinking: f64,
    /// Gained in every activation that ends there.
    pub heat: i32,
    /// Multiplies the instability that a mech there takes.
    pub instability: f64,
    /// What each metre of a line of sight through it counts for.
    pub sight_cost: f64,
    pub sticky: Option<StickyEffect>,
}

/// What a move through some ground leaves on a unit. It does not stack with itself.
#[derive(Clone, Debug, PartialEq)]
pub struct StickyEffect {
    pub effects: Vec<Effect>,
    /// The moves that it lasts, counting the one that gave it.
    pub moves: u32,
}

impl Default for DesignMask {
    /// Open ground.
    fn default() -> Self {
        Self {
            move_cost: [[1.0; _]; _],
            run_cost: 1.0,
            cover: false,
            against_shots: 0,
            against_blows: 0,
            aim: 0,
            sinking: 1.0,
            heat: 0,
            instability: 1.0,
            sight_cost: 1.0,
            sticky: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct DesignMasks {
    /// By [`Ground`].
    pub grounds: [DesignMask; Ground::ALL.len()],
    /// By [`Biome`]: what multiplies heat sinking.
    pub biome_sinking: [f64; Biome::ALL.len()],
}

impl Default for DesignMasks {
    /// The base game's.
    fn default() -> Self {
        let costing = |costs: [f64; 3]| DesignMask {
            move_cost: costs.map(|cost| [cost; _]),
            ..DesignMask::default()
        };
        let unbalancing = vec![Effect::on(Stat::InstabilityTaken, Operation::Multiply, 1.5)];
        let sticky = Some(StickyEffect { effects: unbalancing, moves: 2 });
        Self {
            grounds: [
                DesignMask::default(),
                DesignMask {
                    run_cost: 1.5,
                    cover: true,
                    sight_cost: 2.0,
                    ..costing([1.25, 1.5, 2.0])
                },
                DesignMask { sinking: 1.5, ..costing([1.5, 3.0, 3.0]) },
                DesignMask { against_blows: 4, sticky, ..costing([1.25, 2.0, 2.0]) },
                costing([0.95, 0.75, 0.5]),
            ],
            biome_sinking: [1.0, 1.0, 0.85, 0.85, 0.75, 0.65, 1.1, 1.2, 1.1],
        }
    }
}

impl Index<Ground> for DesignMasks {
    type Output = DesignMask;

    #[inline]
    fn index(&self, ground: Ground) -> &DesignMask {
        &self.grounds[ground as usize]
    }
}
