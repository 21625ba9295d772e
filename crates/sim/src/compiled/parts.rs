//! A unit's parts, slots, guns and bins by number, and what is left of them after damage.

use lancesim_rules::critical::{self, Actuators};
use lancesim_rules::melee::Attack;
use lancesim_rules::{
    ByLocation, Explosion, Location, Mounted, Named, Settings, System, Unit, Weapon, outfit,
};

use super::bins::{Bins, MOST_BINS};
use super::{Load, Stale};
use crate::set::{BinSet, GunId, GunSet, PartId};

/// Stands in an empty critical slot. It counts as a part that is already destroyed.
pub(super) const NO_PART: PartId = PartId(u8::MAX);

/// What a unit loses with one part.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Loss {
    pub(crate) dissipation: f64,
    pub(crate) jump_jets: u32,
    pub(crate) guns: GunSet,
    pub(crate) bins: BinSet,
    pub(crate) actuators: Actuators,
    pub(crate) system: Option<System>,
    pub(crate) has_effects: bool,
    /// A pack's critical effects replace the rules of its system and its actuators.
    pub(crate) has_critical_effects: bool,
    pub(crate) can_explode: bool,
    /// What the loss puts out of date, besides what its effects and its system do.
    pub(crate) stale: Stale,
}

#[derive(Clone, Debug)]
pub(crate) struct Gun {
    pub(crate) part: PartId,
    pub(crate) location: Location,
    /// Those of all its loads.
    pub(crate) bins: BinSet,
    /// Itself, and the other weapons with its id.
    pub(crate) alike: GunSet,
}

pub(crate) struct Parts {
    /// By part.
    pub(crate) losses: Vec<Loss>,
    pub(crate) in_location: ByLocation<Vec<PartId>>,
    /// The part in each critical slot that a hit can draw.
    pub(crate) slots: ByLocation<Vec<PartId>>,
    pub(crate) cases: Vec<PartId>,
    /// Each part that has critical effects of its own, with the first part of its group.
    pub(crate) critical: Vec<(PartId, PartId)>,
    pub(crate) actuators: Actuators,
    pub(crate) guns: Vec<Gun>,
    pub(crate) loads: Vec<Load>,
    /// By melee attack: the guns that can fire after it.
    pub(crate) after_blow: [GunSet; Attack::ALL.len()],
    /// Those whose fire can shake or fell their own mech.
    pub(crate) recoiling_guns: GunSet,
    /// Those that shoot at missiles in some mode.
    pub(crate) anti_missile_guns: GunSet,
    /// Those that carry one volley of their own rounds.
    pub(crate) one_shot_guns: GunSet,
    pub(crate) bins: Bins,
    /// Those that are no gun's own.
    pub(crate) shared_bins: BinSet,
    pub(crate) explosive_bins: BinSet,
    /// Those of the explosive bins that heat rolls for a second time.
    pub(crate) volatile_bins: BinSet,
    pub(crate) undamaged: PartDamage,
}

/// What is left of a unit's parts.
#[derive(Clone, Debug)]
pub(crate) struct PartDamage {
    pub(crate) lost_dissipation: f64,
    pub(crate) jump_jets: u32,
    pub(crate) lost_guns: GunSet,
    pub(crate) damaged_guns: GunSet,
    /// Those that are jammed or cooling down.
    pub(crate) resting_guns: GunSet,
    /// Guns' own rounds, and the bins that a round has been drawn from.
    pub(crate) opened_bins: BinSet,
    /// Those that hold a round.
    pub(crate) loaded_bins: BinSet,
    pub(crate) destroyed_actuators: Actuators,
    /// Those of them that have the built-in penalties.
    pub(crate) hindering_actuators: Actuators,
    pub(crate) engine_hits: u8,
    pub(crate) gyro_hits: u8,
    pub(crate) lost_life_support: bool,
    pub(crate) lost_leg: bool,
    /// By bin.
    pub(crate) rounds: [u32; MOST_BINS],
    /// By part: the critical hits that it can still take. A destroyed part has none.
    pub(crate) crits_left: [u8; 256],
}

impl PartDamage {
    #[inline]
    pub(crate) fn works(&self, part: PartId) -> bool {
        self.crits_left[part.index()] > 0
    }

    /// Whether any of these bins holds a round.
    #[inline]
    pub(crate) fn can_feed(&self, bins: BinSet) -> bool {
        !(bins & self.loaded_bins).is_empty()
    }

    pub(crate) fn rounds_in(&self, bins: BinSet) -> u32 {
        bins.fold(0, |total, bin| self.rounds[bin.index()].saturating_add(total))
    }
}

pub(crate) fn numbered(unit: &Unit) -> impl Iterator<Item = (PartId, &Mounted)> + Clone {
    (0..NO_PART.0).map(PartId).zip(&unit.parts)
}

pub(super) fn weapons(unit: &Unit) -> impl Iterator<Item = (GunId, PartId, Location, &Weapon)> {
    let weapons = numbered(unit).filter_map(|(part, mounted)| {
        Some((part, mounted.location, mounted.part.weapon.as_ref()?))
    });
    (0..).zip(weapons).map(|(gun, (part, location, weapon))| (GunId(gun), part, location, weapon))
}

impl Parts {
    pub(super) fn new(settings: &Settings, unit: &Unit) -> Self {
        let bins = Bins::of(unit);
        let mut crits_left = [0; 256];
        let mut in_location = ByLocation::<Vec<PartId>>::default();
        let mut slots = in_location.clone();
        for (id, Mounted { location, part }) in numbered(unit) {
            crits_left[id.index()] = critical::hits_to_destroy(settings, part);
            in_location[*location].push(id);
            slots[*location].extend(std::iter::repeat_n(id, part.slots.into()));
        }
        let with_empty_slots = slots.0.iter_mut().filter(|_| !critical::is_by_hit(settings));
        for (filled, least) in with_empty_slots.zip(critical::slots(settings).0) {
            filled.resize(filled.len().max(least as usize).max(1), NO_PART);
        }

        let losses: Vec<_> = numbered(unit).map(|part| loss(unit, &bins, part)).collect();
        let id_of = |part: PartId| &unit.parts[part.index()].part.id;
        let loads = Load::all(unit, &bins);
        let gun = |(gun, part, location, _)| Gun {
            part,
            location,
            bins: loads
                .iter()
                .filter(|it| it.gun == gun)
                .fold(BinSet::NONE, |all, it| all | it.bins),
            alike: weapons(unit).filter(|it| id_of(it.1) == id_of(part)).map(|it| it.0).collect(),
        };
        let explosive_bins = bins.those(|bin| {
            let own = || unit.parts[bin.part.index()].part.explosion;
            bin.shared(unit).is_some_and(|ammo| ammo.per_round.damage + own().damage > 0.0)
        });
        Self {
            actuators: losses.iter().fold(Actuators::default(), |all, it| all.with(it.actuators)),
            losses,
            in_location,
            slots,
            cases: numbered(unit).filter(|it| it.1.part.case.is_some()).map(|it| it.0).collect(),
            guns: weapons(unit).map(gun).collect(),
            after_blow: std::array::from_fn(|attack| {
                weapons(unit)
                    .filter(|it| Attack::ALL[attack].lets_fire(settings, it.3, it.2))
                    .map(|it| it.0)
                    .collect()
            }),
            recoiling_guns: weapons(unit)
                .filter(|it| it.3.self_knockdown + it.3.self_instability > 0.0)
                .map(|it| it.0)
                .collect(),
            critical: critical_groups(unit),
            anti_missile_guns: weapons(unit)
                .filter(|it| {
                    it.3.special.is_ams() || it.3.modes.iter().any(|it| it.special.is_ams())
                })
                .map(|it| it.0)
                .collect(),
            one_shot_guns: weapons(unit)
                .filter(|it| (1..=it.3.shots).contains(&it.3.internal_ammo))
                .map(|it| it.0)
                .collect(),
            shared_bins: bins.those(|bin| bin.shared(unit).is_some()),
            explosive_bins,
            volatile_bins: explosive_bins
                & bins.those(|bin| bin.shared(unit).is_some_and(|ammo| ammo.volatile)),
            undamaged: PartDamage {
                lost_dissipation: 0.0,
                jump_jets: outfit::jump_jets(unit),
                lost_guns: GunSet::NONE,
                damaged_guns: GunSet::NONE,
                resting_guns: GunSet::NONE,
                // A gun's own rounds come first among those in use.
                opened_bins: bins.those(|bin| bin.shared(unit).is_none()),
                loaded_bins: bins.those(|_| true),
                destroyed_actuators: Actuators::default(),
                hindering_actuators: Actuators::default(),
                engine_hits: 0,
                gyro_hits: 0,
                lost_life_support: false,
                lost_leg: false,
                rounds: std::array::from_fn(|bin| bins.0.get(bin).map_or(0, |bin| bin.rounds)),
                crits_left,
            },
            loads,
            bins,
        }
    }
}

fn critical_groups(unit: &Unit) -> Vec<(PartId, PartId)> {
    let all =
        numbered(unit).filter_map(|(id, it)| Some((id, &it.part.critical_effects.as_ref()?.group)));
    let first_of = |group: &Option<String>| all.clone().find(|it| group.is_some() && it.1 == group);
    all.clone().map(|(id, group)| (id, first_of(group).map_or(id, |first| first.0))).collect()
}

fn loss(unit: &Unit, bins: &Bins, (id, Mounted { location, part }): (PartId, &Mounted)) -> Loss {
    let actuators = part.actuators.iter().map(|&actuator| Actuators::one(*location, actuator));
    let as_gun = |_| weapons(unit).filter(|gun| gun.1 == id).map(|gun| gun.0).collect();
    let of_limb = if location.is_leg() { Stale::BALANCE } else { Stale::GUN_DAMAGE };
    Loss {
        dissipation: part.dissipation,
        jump_jets: part.jump_jets.into(),
        guns: part.weapon.as_ref().map_or(GunSet::NONE, as_gun),
        bins: bins.those(|bin| bin.part == id),
        actuators: actuators.fold(Actuators::default(), Actuators::with),
        system: part.system.filter(|_| part.critical_effects.is_none()),
        has_critical_effects: part.critical_effects.is_some(),
        can_explode: part.ammo.is_some()
            || part.explosion != Explosion::default()
            || part.weapon.iter().any(|it| it.per_round != Explosion::default()),
        stale: Stale::HEAT.when(part.dissipation != 0.0)
            | Stale::JUMP.when(part.jump_jets > 0)
            | of_limb.when(!part.actuators.is_empty()),
        has_effects: !part.effects.is_empty(),
    }
}
