//! One member of a lance, compiled: its parts, slots, guns and bins, by number.

use std::sync::Arc;

use lancesim_rules::critical::{self, Actuators};
use lancesim_rules::hit_location::Table;
use lancesim_rules::melee::Weight;
use lancesim_rules::outfit::{self, Plating, WeaponStats};
use lancesim_rules::{
    ByLocation, Effect, Explosion, Location, Member, Mounted, Named, Pilot, Settings, Side, Stats,
    System, Unit, UnitKind, Weapon, WeaponCategory, hit_location, size,
};

use super::{Arena, FittedEffect, LocationTable, Profile, UnitOdds};
use crate::ai::Temper;
use crate::duel::Condition;
use crate::set::{bits, bits_where};

/// Stands in an empty critical slot. It counts as a part that is already destroyed.
const NO_PART: u8 = u8::MAX;

/// Feeds every gun that needs no ammunition, so that firing does not have to ask.
pub(crate) const UNLIMITED_BIN: usize = 0;

/// What a unit loses with one part.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Loss {
    pub(crate) dissipation: f64,
    pub(crate) jump_jets: u32,
    pub(crate) guns: u64,
    pub(crate) bins: u64,
    pub(crate) actuators: Actuators,
    pub(crate) system: Option<System>,
    pub(crate) has_effects: bool,
    pub(crate) unbalances: bool,
    pub(crate) can_explode: bool,
}

/// What effects cannot change about a weapon.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mount {
    pub(crate) part: u8,
    pub(crate) location: Location,
    pub(crate) category: WeaponCategory,
    /// The bins that feed it, lowest first.
    pub(crate) bins: u64,
    pub(crate) clusters: bool,
    pub(crate) takes_size_modifier: bool,
    pub(crate) impairs: i32,
}

pub(crate) struct Blueprint {
    pub(crate) lance: usize,
    pub(crate) member: usize,
    pub(crate) kind: UnitKind,
    pub(crate) odds: UnitOdds,
    /// Its row and column in the size tables.
    pub(super) size_class: u32,
    pub(crate) unit: Arc<Unit>,
    pub(crate) pilot: Pilot,
    pub(crate) temper: Temper,
    /// Of the undamaged unit, as is its condition.
    pub(crate) profile: Profile,
    pub(crate) condition: Condition,
    pub(crate) plating: Plating,
    pub(crate) melee_weight: Weight,
    /// By table and then side, for a unit that is not a mech.
    pub(crate) hit_tables: Vec<[LocationTable; 4]>,

    /// By part, as is the next.
    pub(crate) losses: Vec<Loss>,
    pub(crate) crits_to_destroy: [u8; 256],
    pub(crate) parts_in: ByLocation<Vec<u8>>,
    /// The part in each critical slot.
    pub(crate) slots: ByLocation<Vec<u8>>,
    pub(crate) case_parts: Vec<usize>,
    pub(crate) actuators: Actuators,
    pub(crate) jump_jets: u32,

    /// By gun.
    pub(super) mounts: Vec<(Mount, WeaponStats)>,
    /// The guns that can fire after a blow.
    pub(crate) support_guns: u64,
    /// By bin: its part, and its rounds. After the unlimited bin, which has no part, come
    /// guns' own rounds, which are therefore used first.
    pub(crate) bin_parts: Vec<u8>,
    pub(crate) rounds: [u32; 64],
    /// The bins that can explode, and those of them that are volatile.
    pub(crate) explosive_bins: u64,
    pub(crate) volatile_bins: u64,

    pub(super) bare_stats: Stats,
    /// Each with the part that it is lost with, if any.
    pub(super) effects: Vec<(Option<u8>, FittedEffect)>,
}

fn numbered(unit: &Unit) -> impl Iterator<Item = (u8, &Mounted)> + Clone {
    (0..NO_PART).zip(&unit.parts)
}

fn weapons(unit: &Unit) -> impl Iterator<Item = (u8, Location, &Weapon)> + Clone {
    numbered(unit)
        .filter_map(|(part, mounted)| Some((part, mounted.location, mounted.part.weapon.as_ref()?)))
}

/// One place that holds rounds.
struct Bin<'a> {
    part: u8,
    rounds: u32,
    /// None for a gun's own rounds.
    shared: Option<&'a lancesim_rules::AmmoBin>,
}

fn bins(unit: &Unit) -> Vec<Bin<'_>> {
    let own = weapons(unit).map(|(part, _, weapon)| Bin {
        part,
        rounds: weapon.internal_ammo,
        shared: None,
    });
    let shared = numbered(unit).filter_map(|(part, mounted)| {
        mounted.part.ammo.as_ref().map(|ammo| Bin { part, rounds: ammo.rounds, shared: Some(ammo) })
    });
    let unlimited = Bin { part: NO_PART, rounds: u32::MAX, shared: None };
    [unlimited].into_iter().chain(own).chain(shared).filter(|bin| bin.rounds > 0).take(64).collect()
}

fn mount(
    settings: &Settings,
    bins: &[Bin],
    (part, location, weapon): (u8, Location, &Weapon),
) -> Mount {
    let feeds = |bin: &Bin| match bin.shared {
        Some(ammo) => weapon
            .ammo
            .as_ref()
            .is_some_and(|category| category.eq_ignore_ascii_case(&ammo.category)),
        None => bin.part == part,
    };
    let unlimited = weapon.ammo.is_none() && weapon.internal_ammo == 0;
    Mount {
        part,
        location,
        category: weapon.category,
        bins: if unlimited { 1 << UNLIMITED_BIN } else { bits_where(bins.iter().map(feeds)) },
        clusters: weapon.clusters,
        takes_size_modifier: size::applies_to(settings, weapon),
        impairs: weapon.impairs,
    }
}

fn loss(unit: &Unit, bins: &[Bin], (number, Mounted { location, part }): (u8, &Mounted)) -> Loss {
    let actuators = part.actuators.iter().map(|&actuator| Actuators::one(*location, actuator));
    Loss {
        dissipation: part.dissipation,
        jump_jets: part.jump_jets.into(),
        guns: part
            .weapon
            .as_ref()
            .map_or(0, |_| bits_where(weapons(unit).map(|gun| gun.0 == number))),
        bins: bits_where(bins.iter().map(|bin| bin.part == number)),
        actuators: actuators.fold(Actuators::default(), Actuators::with),
        system: part.system,
        unbalances: location.is_leg() || part.system == Some(System::Gyro),
        can_explode: part.ammo.is_some() || part.explosion != Explosion::default(),
        has_effects: !part.effects.is_empty(),
    }
}

fn fit(unit: &Unit, effect: &Effect) -> FittedEffect {
    FittedEffect::new(effect, |filter| {
        bits_where(weapons(unit).map(|(_, location, weapon)| filter.matches(weapon, location)))
    })
}

impl Blueprint {
    /// `in_baseline` is the member whose heat limits the AI keeps to, where it has one.
    pub(super) fn new(
        arena: &Arena,
        lance: usize,
        member: usize,
        size_class: u32,
        in_baseline: Option<&Member>,
    ) -> Self {
        let settings = &arena.rules.settings;
        let listed = &arena.matchup.lances[lance].members[member];
        let Member { unit, pilot, .. } = listed;
        let bins = bins(unit);
        let losses: Vec<_> = numbered(unit).map(|part| loss(unit, &bins, part)).collect();

        let mut crits_to_destroy = [0; 256];
        let mut parts_in = ByLocation::<Vec<u8>>::default();
        let mut slots = ByLocation::<Vec<u8>>::default();
        for (number, Mounted { location, part }) in numbered(unit) {
            crits_to_destroy[usize::from(number)] = critical::hits_to_destroy(settings, part);
            parts_in[*location].push(number);
            slots[*location].extend(std::iter::repeat_n(number, part.slots.into()));
        }
        for (filled, least) in slots.0.iter_mut().zip(critical::slots(settings).0) {
            filled.resize(filled.len().max(least as usize).max(1), NO_PART);
        }

        let rounds = std::array::from_fn(|bin| bins.get(bin).map_or(0, |bin| bin.rounds));
        let explosive = |bin: &Bin| {
            let own = || unit.parts[usize::from(bin.part)].part.explosion;
            bin.shared.is_some_and(|ammo| ammo.per_round.damage + own().damage > 0.0)
        };
        let explosive_bins = bits_where(bins.iter().map(explosive));

        let traits = outfit::traits(settings, pilot);
        let of_parts = numbered(unit).flat_map(|(part, mounted)| {
            mounted.part.effects.iter().map(move |effect| (Some(part), effect))
        });
        let effects = traits.iter().map(|effect| (None, effect)).chain(of_parts);
        let own_tables = Table::ALL.into_iter().filter(|_| unit.kind != UnitKind::Mech);
        let by_side = |table| {
            std::array::from_fn(|side| {
                LocationTable::new(hit_location::other(settings, unit, table, Side::ALL[side]))
            })
        };

        let mut blueprint = Self {
            lance,
            member,
            kind: unit.kind,
            odds: UnitOdds::new(settings, unit),
            size_class,
            unit: Arc::clone(unit),
            pilot: pilot.clone(),
            temper: Temper::new(&arena.plan, listed, in_baseline),
            profile: Profile::default(),
            condition: Condition::default(),
            plating: Plating::new(settings, unit),
            melee_weight: Weight::of(settings, unit),
            hit_tables: own_tables.map(by_side).collect(),
            actuators: losses
                .iter()
                .fold(Actuators::default(), |all, loss| all.with(loss.actuators)),
            losses,
            crits_to_destroy,
            case_parts: (0..unit.parts.len())
                .filter(|&part| unit.parts[part].part.case.is_some())
                .collect(),
            parts_in,
            slots,
            jump_jets: outfit::jump_jets(unit),
            mounts: weapons(unit)
                .map(|gun| (mount(settings, &bins, gun), WeaponStats::new(gun.2)))
                .collect(),
            support_guns: bits_where(weapons(unit).map(|gun| gun.2.fires_in_melee)),
            bin_parts: bins.iter().map(|bin| bin.part).collect(),
            rounds,
            explosive_bins,
            volatile_bins: explosive_bins
                & bits_where(bins.iter().map(|bin| bin.shared.is_some_and(|ammo| ammo.volatile))),
            bare_stats: outfit::bare_stats(settings, unit, pilot),
            effects: effects.map(|(part, effect)| (part, fit(unit, effect))).collect(),
        };
        let mut profile = Profile::default();
        profile.derive(arena, &blueprint, &crits_to_destroy, &[]);
        blueprint.profile = profile;
        blueprint.condition = Condition::undamaged(arena, &blueprint);
        blueprint.temper.price_heat(&arena.plan, &blueprint.condition.outlook);
        blueprint
    }

    /// Its own effects, each with whether it still holds: one is lost with its part.
    pub(crate) fn effects_holding(
        &self,
        crits_left: &[u8; 256],
    ) -> impl Iterator<Item = (&FittedEffect, bool)> + Clone {
        let works = |part: u8| crits_left[usize::from(part)] > 0;
        self.effects.iter().map(move |(part, effect)| (effect, part.is_none_or(works)))
    }

    /// The location that this unit has at a [`Location::index`].
    #[inline]
    pub(crate) fn location(&self, index: usize) -> Location {
        if self.kind == UnitKind::Mech {
            return Location::MECH[index];
        }
        let mut locations = self.kind.locations().iter().copied();
        locations.find(|location| location.index() == index).unwrap_or(Location::Structure)
    }

    /// Every bin, the unlimited one included.
    pub(crate) fn all_bins(&self) -> u64 {
        u64::MAX >> (64 - self.bin_parts.len())
    }

    /// The rounds in one part, given those in every bin.
    pub(crate) fn rounds_in(&self, part: u8, rounds: &[u32; 64]) -> u32 {
        bits(self.losses[usize::from(part)].bins).map(|bin| rounds[bin]).sum()
    }
}
