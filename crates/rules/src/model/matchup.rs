//! Who fights, where, and under which rules.

use std::sync::Arc;

use crate::encounter::Encounter;
use crate::power::Powers;
use crate::{Behaviour, Doctrine, Draw, Field, Pilot, Population, Settings, Unit};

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
    /// With one, `field` is only what the AI prepares for, and each duel draws its own.
    pub population: Option<Arc<Population>>,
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

impl Lance {
    /// Each once, in the order of the members.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        let mut seen = std::collections::HashSet::new();
        self.members.iter().map(|member| member.label.as_str()).filter(move |it| seen.insert(*it))
    }
}

/// Which of a lance's members take the field.
#[derive(Clone, Debug, PartialEq)]
pub enum Roster {
    /// These indices into [`Lance::members`], in every duel.
    Listed(Vec<usize>),
    Drawn(Arc<Draw>),
    /// Whom the population draws, which is this many at most.
    Population(usize),
}

impl Roster {
    /// How many units take the field.
    pub fn size(&self) -> usize {
        match self {
            Self::Listed(members) => members.len(),
            Self::Drawn(draw) => draw.size(),
            Self::Population(size) => *size,
        }
    }

    pub fn is_drawn(&self) -> bool {
        !matches!(self, Self::Listed(_))
    }
}

#[derive(Clone, Debug)]
pub struct Member {
    /// Its name in results. Only the same unit under another pilot shares it, and then a row too.
    pub label: String,
    pub unit: Arc<Unit>,
    pub pilot: Pilot,
    pub doctrine: Doctrine,
    pub behaviour: Behaviour,
    /// The powers that it starts with, as indices into [`Matchup::powers`].
    pub powers: Vec<usize>,
}

impl PartialEq for Member {
    /// A shared unit is not gone through part by part, as a lance can hold thousands.
    fn eq(&self, other: &Self) -> bool {
        let Self { label, unit, pilot, doctrine, behaviour, powers } = self;
        (label, pilot, doctrine, behaviour, powers)
            == (&other.label, &other.pilot, &other.doctrine, &other.behaviour, &other.powers)
            && (Arc::ptr_eq(unit, &other.unit) || *unit == other.unit)
    }
}

impl Member {
    /// What a page calls it. A name that a scenario gave it stands as it is.
    pub fn title(&self) -> String {
        let is_units =
            [&self.unit.name, &self.unit.id].iter().any(|it| self.label.starts_with(*it));
        if is_units { self.unit.title(&self.label) } else { self.label.clone() }
    }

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
