//! The numbers of a duel's units and of a unit's guns, bins, parts and locations, and sets of them.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

macro_rules! ids {
    ($($(#[$meta:meta])* $visibility:vis $Id:ident;)+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        $visibility struct $Id(pub(crate) u8);

        impl $Id {
            #[inline]
            $visibility fn index(self) -> usize {
                usize::from(self.0)
            }
        }
    )+};
}

ids! {
    /// A unit's place among those of its duel, in order of arrival.
    pub UnitId;
    /// A part's place in [`Unit::parts`](lancesim_rules::Unit::parts).
    pub(crate) PartId;
    /// A weapon's place among its unit's weapons.
    pub(crate) GunId;
    /// One of the places in a unit that hold rounds.
    pub(crate) BinId;
    /// A [`Location::index`](lancesim_rules::Location::index), which every kind of unit uses.
    pub(crate) LocationId;
}

macro_rules! sets {
    ($($Set:ident of $Id:ident in $Bits:ty;)+) => {$(
        /// Iterates from its lowest member.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub(crate) struct $Set(pub(crate) $Bits);

        impl $Set {
            pub(crate) const NONE: Self = Self(0);

            #[inline]
            pub(crate) fn of(member: $Id) -> Self {
                Self(1 << member.0)
            }

            #[inline]
            pub(crate) fn is_empty(self) -> bool {
                self == Self::NONE
            }

            #[inline]
            pub(crate) fn contains(self, member: $Id) -> bool {
                !(self & Self::of(member)).is_empty()
            }
        }

        impl Iterator for $Set {
            type Item = $Id;

            #[inline]
            fn next(&mut self) -> Option<$Id> {
                // Few sets have a member past the first word, and one word is quicker to search.
                if let low @ 1.. = self.0 as u64 {
                    self.0 ^= (low & low.wrapping_neg()) as $Bits;
                    return Some($Id(low.trailing_zeros() as u8));
                }
                let first = (self.0 != 0).then(|| $Id(self.0.trailing_zeros() as u8))?;
                self.0 &= self.0 - 1;
                Some(first)
            }
        }

        impl FromIterator<$Id> for $Set {
            #[inline]
            fn from_iter<I: IntoIterator<Item = $Id>>(members: I) -> Self {
                members.into_iter().fold(Self::NONE, |set, member| set | Self::of(member))
            }
        }

        impl BitAnd for $Set {
            type Output = Self;

            #[inline]
            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl BitOr for $Set {
            type Output = Self;

            #[inline]
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl Sub for $Set {
            type Output = Self;

            #[inline]
            fn sub(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }

        impl BitOrAssign for $Set {
            #[inline]
            fn bitor_assign(&mut self, other: Self) {
                *self = *self | other;
            }
        }

        impl SubAssign for $Set {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    )+};
}

sets! {
    UnitSet of UnitId in u128;
    GunSet of GunId in u64;
    BinSet of BinId in u64;
    LocationSet of LocationId in u8;
}

impl UnitSet {
    #[inline]
    pub(crate) fn insert(&mut self, unit: UnitId) {
        *self |= Self::of(unit);
    }

    #[inline]
    pub(crate) fn remove(&mut self, unit: UnitId) {
        *self -= Self::of(unit);
    }
}

impl GunSet {
    pub(crate) const ALL: Self = Self(u64::MAX);
}

impl From<lancesim_rules::Location> for LocationId {
    #[inline]
    fn from(location: lancesim_rules::Location) -> Self {
        Self(location.index() as u8)
    }
}
