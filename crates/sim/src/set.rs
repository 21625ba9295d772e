//! Sets of small numbers, as bits.

use std::ops::{BitAnd, BitOr, Sub};

use crate::UnitId;

/// Some of a duel's units. Iterates in order of arrival.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct UnitSet(u128);

impl UnitSet {
    #[inline]
    pub(crate) fn of(unit: UnitId) -> Self {
        Self(1 << unit.0)
    }

    /// The units whose bits are set among the eight with this index.
    #[inline]
    pub(crate) fn of_eight(index: usize, bits: u64) -> Self {
        Self(u128::from(bits) << (8 * index))
    }

    /// Its lowest bits are the eight units with this index.
    #[inline]
    pub(crate) fn eight(self, index: usize) -> u64 {
        (self.0 >> (8 * index)) as u64
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(crate) fn contains(self, unit: UnitId) -> bool {
        !(self & Self::of(unit)).is_empty()
    }

    #[inline]
    pub(crate) fn insert(&mut self, unit: UnitId) {
        *self = *self | Self::of(unit);
    }

    #[inline]
    pub(crate) fn remove(&mut self, unit: UnitId) {
        *self = *self - Self::of(unit);
    }
}

impl Iterator for UnitSet {
    type Item = UnitId;

    #[inline]
    fn next(&mut self) -> Option<UnitId> {
        let first = (self.0 != 0).then(|| UnitId(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}

impl BitAnd for UnitSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for UnitSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for UnitSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// The places of the bits that are set, lowest first. Guns and ammunition bins are kept this way.
#[inline]
pub(crate) fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(first)
    })
}

/// The set of the places at which `flags` are true.
#[inline]
pub(crate) fn bits_where(flags: impl IntoIterator<Item = bool>) -> u64 {
    flags.into_iter().enumerate().fold(0, |set, (place, flag)| set | u64::from(flag) << place)
}
