//! Who fights, where, and under which rules.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::encounter::Encounter;
use crate::power::Powers;
use crate::{Chance, Doctrine, Draw, Metres, Pilot, Settings, Unit, named_enum};

/// Everything that decides a duel, but for its dice. Readers keep it within [`limits`](crate::limits).
#[derive(Clone, Debug, PartialEq)]
pub struct Matchup {
    pub settings: Settings,
    pub field: Field,
    pub max_rounds: u32,
    /// The teams' names. Every team is hostile to every other, unless an encounter says otherwise.
    pub teams: Vec<String>,
    pub lances: Vec<Lance>,
    /// Without one, every lance starts on the field and the last team standing wins.
    pub encounter: Option<Arc<Encounter>>,
    /// The definitions behind the members' powers, if any member has one.
    pub powers: Option<Arc<Powers>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lance {
    pub name: String,
    /// An index into [`Matchup::teams`].
    pub team: usize,
    /// Everyone who can appear in this lance. Results have rows for each.
    pub members: Vec<Member>,
    pub roster: Roster,
}

/// Which of a lance's members take the field.
#[derive(Clone, Debug, PartialEq)]
pub enum Roster {
    /// These indices into [`Lance::members`], in every duel.
    Listed(Vec<usize>),
    Drawn(Arc<Draw>),
}

impl Roster {
    /// How many units take the field.
    pub fn size(&self) -> usize {
        match self {
            Self::Listed(members) => members.len(),
            Self::Drawn(draw) => draw.size(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    /// Its name in results, which no other member of the lance has.
    pub label: String,
    pub unit: Arc<Unit>,
    pub pilot: Pilot,
    pub doctrine: Doctrine,
    /// The powers that it starts with, as indices into [`Matchup::powers`].
    pub powers: Vec<usize>,
}

impl Member {
    /// The unit under its own name, with the default pilot and doctrine.
    pub fn new(unit: Arc<Unit>) -> Self {
        Self {
            label: unit.name.clone(),
            unit,
            pilot: Pilot::default(),
            doctrine: Doctrine::default(),
            powers: Vec::new(),
        }
    }
}

/// A flat square on which everyone sees everyone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Field {
    /// Metres between the teams at the start; [low, high] draws one for each duel.
    pub distance: [Metres; 2],
    /// Metres along each side of the square field.
    #[schemars(range(min = 1))]
    pub size: Metres,
    /// Changes how well heat is sunk.
    pub biome: Biome,
    /// Chance that a move ends in cover.
    pub cover: Chance,
}

impl Default for Field {
    fn default() -> Self {
        Self {
            distance: [Metres(500.0); 2],
            size: Metres(800.0),
            biome: Biome::Lowlands,
            cover: Chance::NEVER,
        }
    }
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
    }
}

impl Biome {
    pub(crate) fn heat_sinking(self) -> f64 {
        match self {
            Self::Lunar => 0.65,
            Self::Martian => 0.75,
            Self::Desert | Self::Badlands => 0.85,
            Self::Lowlands | Self::Highlands => 1.0,
            Self::Tundra => 1.1,
            Self::Polar => 1.2,
        }
    }
}
