//! The places in a unit that hold rounds.

use lancesim_rules::firing::Loading;
use lancesim_rules::{AmmoBin, Unit, Variation};

use super::parts::{NO_PART, numbered, weapons};
use crate::set::{BinId, BinSet, PartId};

/// Feeds every gun that needs no ammunition, so that firing does not have to ask.
pub(crate) const UNLIMITED_BIN: BinId = BinId(0);

pub(super) const MOST_BINS: usize = u64::BITS as usize;

#[derive(Clone, Copy)]
pub(super) struct Bin {
    pub(super) part: PartId,
    pub(super) rounds: u32,
    holder: Holder,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holder {
    /// A weapon's `internal_ammo`, or one of its `internal_bins`.
    Gun(Option<usize>),
    Shared,
}

impl Bin {
    /// None for a gun's own rounds.
    pub(super) fn shared<'u>(&self, unit: &'u Unit) -> Option<&'u AmmoBin> {
        self.described(unit).filter(|_| self.holder == Holder::Shared)
    }

    fn described<'u>(&self, unit: &'u Unit) -> Option<&'u AmmoBin> {
        let part = &unit.parts.get(self.part.index())?.part;
        match self.holder {
            Holder::Gun(place) => part.weapon.as_ref()?.internal_bins.get(place?),
            Holder::Shared => part.ammo.as_ref(),
        }
    }
}

/// Guns' own rounds come before shared ones, and so go first.
pub(crate) struct Bins(pub(super) Vec<Bin>);

impl Bins {
    pub(super) fn of(unit: &Unit) -> Self {
        let unlimited = Bin { part: NO_PART, rounds: u32::MAX, holder: Holder::Gun(None) };
        let own = weapons(unit).flat_map(|(_, part, _, weapon)| {
            let further =
                weapon.internal_bins.iter().enumerate().map(|(place, it)| (Some(place), it.rounds));
            let all = [(None, weapon.internal_ammo)].into_iter().chain(further);
            all.map(move |(place, rounds)| Bin { part, rounds, holder: Holder::Gun(place) })
        });
        let shared = numbered(unit).filter_map(|(part, mounted)| {
            Some(Bin { part, rounds: mounted.part.ammo.as_ref()?.rounds, holder: Holder::Shared })
        });
        let all = [unlimited].into_iter().chain(own).chain(shared);
        Self(all.filter(|bin| bin.rounds > 0).take(MOST_BINS).collect())
    }

    /// The part that holds it.
    #[inline]
    pub(crate) fn part(&self, bin: BinId) -> PartId {
        self.0[bin.index()].part
    }

    pub(super) fn those(&self, fits: impl Fn(&Bin) -> bool) -> BinSet {
        (0..).zip(&self.0).filter(|(_, bin)| fits(bin)).map(|(id, _)| BinId(id)).collect()
    }

    pub(super) fn kind<'u>(&self, unit: &'u Unit, bin: BinId) -> Option<&'u Variation> {
        let bin = &self.0[bin.index()];
        let own = || Some(&unit.parts.get(bin.part.index())?.part.weapon.as_ref()?.internal_kind);
        bin.described(unit).map(|it| &it.ammunition).or_else(own)
    }

    /// Those that the weapon of this part fires from.
    pub(super) fn feeding(&self, unit: &Unit, part: PartId, loading: &Loading) -> BinSet {
        if loading.ammunition.is_none() {
            return BinSet::of(UNLIMITED_BIN);
        }
        self.those(|bin| {
            (bin.holder == Holder::Shared || bin.part == part)
                && bin
                    .described(unit)
                    .map_or(loading.fires_own_rounds(), |it| loading.fires_from(it))
        })
    }
}
