//! The parts of a unit that can be hit, and the sides that it can be hit from.

use std::ops::{Index, IndexMut};

use crate::{Named, named_enum};

named_enum! {
    pub enum Location {
        Head = "head",
        LeftArm = "left_arm",
        RightArm = "right_arm",
        LeftLeg = "left_leg",
        RightLeg = "right_leg",
        LeftTorso = "left_torso",
        RightTorso = "right_torso",
        CenterTorso = "center_torso",
        Turret = "turret",
        Front = "front",
        Left = "left",
        Right = "right",
        Rear = "rear",
        /// The one location of a turret or a building.
        Structure = "structure",
    }
}

named_enum! {
    /// The quadrant of the target that an attack comes from.
    pub enum Side {
        Front = "front",
        Left = "left",
        Right = "right",
        Rear = "rear",
    }
}

use Location::*;

impl Location {
    /// In the order of their [`index`](Self::index).
    pub const MECH: [Self; 8] =
        [Head, LeftArm, RightArm, LeftLeg, RightLeg, LeftTorso, RightTorso, CenterTorso];
    pub const VEHICLE: [Self; 5] = [Turret, Front, Left, Right, Rear];

    /// Its place, below 8, among one unit's locations. Each kind's main body has the last.
    #[inline]
    pub const fn index(self) -> usize {
        match self {
            Head | Turret => 0,
            LeftArm | Left => 1,
            RightArm | Right => 2,
            LeftLeg | Rear => 3,
            RightLeg => 4,
            LeftTorso => 5,
            RightTorso => 6,
            CenterTorso | Front | Structure => 7,
        }
    }

    /// The name in the game's files.
    pub fn game_name(self) -> &'static str {
        match self {
            Head => "Head",
            LeftArm => "LeftArm",
            RightArm => "RightArm",
            LeftLeg => "LeftLeg",
            RightLeg => "RightLeg",
            LeftTorso => "LeftTorso",
            RightTorso => "RightTorso",
            CenterTorso => "CenterTorso",
            Turret => "Turret",
            Front => "Front",
            Left => "Left",
            Right => "Right",
            Rear => "Rear",
            Structure => "Structure",
        }
    }

    /// Reads our name or the game's, in any case. `CenterTorsoRear` is the centre torso.
    pub fn from_any_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase().replace('_', "").replace("torsorear", "torso");
        Self::ALL.iter().copied().find(|location| location.game_name().eq_ignore_ascii_case(&name))
    }

    /// Only a mech's torsos have rear armour.
    #[inline]
    pub fn is_torso(self) -> bool {
        matches!(self, LeftTorso | RightTorso | CenterTorso)
    }

    #[inline]
    pub fn is_arm(self) -> bool {
        matches!(self, LeftArm | RightArm)
    }

    #[inline]
    pub fn is_leg(self) -> bool {
        matches!(self, LeftLeg | RightLeg)
    }

    /// Where damage goes once this location is destroyed.
    #[inline]
    pub fn inward(self) -> Option<Self> {
        match self {
            LeftArm | LeftLeg => Some(LeftTorso),
            RightArm | RightLeg => Some(RightTorso),
            LeftTorso | RightTorso => Some(CenterTorso),
            _ => None,
        }
    }

    /// The arm that falls off with this side torso.
    #[inline]
    pub fn carried_arm(self) -> Option<Self> {
        match self {
            LeftTorso => Some(LeftArm),
            RightTorso => Some(RightArm),
            _ => None,
        }
    }
}

/// A value for each location of one unit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ByLocation<T>(pub [T; 8]);

impl<T> Index<Location> for ByLocation<T> {
    type Output = T;

    #[inline]
    fn index(&self, location: Location) -> &T {
        &self.0[location.index()]
    }
}

impl<T> IndexMut<Location> for ByLocation<T> {
    #[inline]
    fn index_mut(&mut self, location: Location) -> &mut T {
        &mut self.0[location.index()]
    }
}

impl<T: Default> FromIterator<(Location, T)> for ByLocation<T> {
    fn from_iter<I: IntoIterator<Item = (Location, T)>>(rows: I) -> Self {
        let mut values = Self::default();
        for (location, value) in rows {
            values[location] = value;
        }
        values
    }
}
