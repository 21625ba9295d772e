//! A type of mech, vehicle, turret or building.

use std::sync::Arc;

use crate::{ByLocation, Location, Metres, Part, Stat, Tons, named_enum};

named_enum! {
    pub enum UnitKind {
        Mech = "mech",
        Vehicle = "vehicle",
        Turret = "turret",
        Building = "building",
    }
}

impl UnitKind {
    pub fn locations(self) -> &'static [Location] {
        match self {
            Self::Mech => &Location::MECH,
            Self::Vehicle => &Location::VEHICLE,
            Self::Turret | Self::Building => &[Location::Structure],
        }
    }
}

named_enum! {
    /// How a unit moves, which decides what each kind of ground costs it.
    pub enum Drive {
        Legs = "legs",
        Tracked = "tracked",
        Wheeled = "wheeled",
    }
}

named_enum! {
    pub enum WeightClass {
        Light = "light",
        Medium = "medium",
        Heavy = "heavy",
        Assault = "assault",
    }
}

impl WeightClass {
    pub fn of(tons: Tons) -> Self {
        match tons.0 {
            ..40.0 => Self::Light,
            ..60.0 => Self::Medium,
            ..80.0 => Self::Heavy,
            _ => Self::Assault,
        }
    }

    /// The size of a stock mech's stability bar.
    pub fn stability(self) -> f64 {
        [100.0, 130.0, 160.0, 200.0][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mounted {
    pub location: Location,
    pub part: Arc<Part>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Unit {
    /// The game's id, or the scenario's.
    pub id: String,
    /// The short name that results use, such as `HBK-4P`.
    pub name: String,
    /// What players call its chassis, such as `Hunchback`. Empty if that is not known.
    pub family: String,
    pub kind: UnitKind,
    pub tons: Tons,
    pub class: WeightClass,
    pub tags: Vec<String>,
    pub drive: Drive,
    pub walk: Metres,
    /// A vehicle's sprint. A mech's run comes from its walk.
    pub sprint: Metres,
    /// The jump with every jet working, where the game's table does not decide it.
    pub jump: Option<Metres>,
    pub stability: f64,
    /// Heat that the chassis sinks, besides the built-in sinks and the parts.
    pub chassis_dissipation: f64,
    /// Replaces the sum of built-in sinks, chassis and parts. Losing a part still lowers it.
    pub dissipation: Option<f64>,
    /// Before the game's multipliers, as are the two below.
    pub armor: ByLocation<f64>,
    pub rear_armor: ByLocation<f64>,
    /// Above 0 in every location of its kind, but for the turret of a vehicle that has none.
    pub structure: ByLocation<f64>,
    pub punches_with_left_arm: bool,
    /// Where its data gives it an engine.
    pub engine_rating: Option<f64>,
    /// Battle armour, which its files make a mech and which is played as one.
    pub is_squad: bool,
    /// Everything mounted. A mech needs its [internals](crate::critical::standard_internals) listed too.
    pub parts: Vec<Mounted>,
    /// Stats that it sets outright, before its parts' effects.
    pub stats: Vec<(Stat, f64)>,
    /// What the unit itself does in the game but not here. Its parts have their own lists.
    pub unmodelled: Vec<String>,
}

impl Unit {
    /// A bare unit that cannot move and has no armour, structure or parts.
    pub fn new(id: impl Into<String>, kind: UnitKind, tons: Tons) -> Self {
        let (id, class) = (id.into(), WeightClass::of(tons));
        Self {
            name: id.clone(),
            family: String::new(),
            id,
            kind,
            tons,
            class,
            tags: Vec::new(),
            drive: if kind == UnitKind::Mech { Drive::Legs } else { Drive::Tracked },
            walk: Metres(0.0),
            sprint: Metres(0.0),
            jump: None,
            stability: class.stability(),
            chassis_dissipation: 0.0,
            dissipation: None,
            armor: ByLocation::default(),
            rear_armor: ByLocation::default(),
            structure: ByLocation::default(),
            punches_with_left_arm: false,
            engine_rating: None,
            is_squad: false,
            parts: Vec::new(),
            stats: Vec::new(),
            unmodelled: Vec::new(),
        }
    }

    /// What a page calls it, where results call it `label`: `Hunchback HBK-4P`.
    pub fn title(&self, label: &str) -> String {
        let letters = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
        let (family, is_variant) = (&self.family, self.kind == UnitKind::Mech && label != self.id);
        match (letters(family), letters(label)) {
            (family, _) if family.is_empty() => label.to_owned(),
            (same, name) if same == name => family.clone(),
            (start, name) if is_variant && name.starts_with(&start) => label.to_owned(),
            _ if is_variant => format!("{family} {label}"),
            _ => format!("{family} ({label})"),
        }
    }

    /// Without its names and its notes of what is not modelled, which cannot change a duel.
    pub fn as_played(&self) -> Self {
        let bare = |Mounted { location, part }: &Mounted| Mounted {
            location: *location,
            part: Arc::new(Part {
                name: String::new(),
                unmodelled: Vec::new(),
                ..Part::clone(part)
            }),
        };
        let (name, family, unmodelled) = Default::default();
        Self {
            name,
            family,
            unmodelled,
            parts: self.parts.iter().map(bare).collect(),
            ..self.clone()
        }
    }

    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own.eq_ignore_ascii_case(tag))
    }

    /// The class that the mods read from a turret's tags.
    pub(crate) fn tagged_class(&self) -> Option<WeightClass> {
        use WeightClass::*;
        let tags = [("unit_light", Light), ("unit_medium", Medium), ("unit_heavy", Heavy)];
        tags.into_iter().find(|(tag, _)| self.has_tag(tag)).map(|(_, class)| class)
    }
}
