//! Who fights, where, and under which rules.

use std::sync::Arc;

use crate::encounter::Encounter;
use crate::power::Powers;
use crate::{Behaviour, Doctrine, Draw, Field, Pilot, Settings, Unit};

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
    pub behaviour: Behaviour,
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
            behaviour: Behaviour::default(),
            powers: Vec::new(),
        }
    }
}
