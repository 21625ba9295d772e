//! One unit with one pilot, compiled. It does not know its lance or how it is played.

use std::sync::Arc;

use lancesim_rules::critical::Actuators;
use lancesim_rules::firing::Loading;
use lancesim_rules::hit_location::{self, Table};
use lancesim_rules::melee::{Attack, Limb, Weight};
use lancesim_rules::outfit::{self, Plating};
use lancesim_rules::{
    Effect, Location, Named, Pilot, Settings, Side, Special, Stats, Unit, UnitKind, Weapon,
};

use super::own_effects::OwnEffects;
use super::parts::{Parts, numbered, weapons};
use super::{
    Duration, FittedEffect, Gear, Load, LocationTable, OptionId, PartDamage, Profile, Status,
    UnitOdds,
};
use crate::set::{GunId, LocationId, PartId};

pub(crate) struct UnitType {
    pub(crate) unit: Arc<Unit>,
    pub(crate) pilot: Pilot,
    pub(crate) odds: UnitOdds,
    pub(crate) plating: Plating,
    pub(crate) melee_weight: Weight,
    /// By table and then side. A mech has none, as all mechs share theirs.
    pub(crate) hit_tables: Vec<[LocationTable; 4]>,
    pub(crate) parts: Parts,
    pub(crate) gear: Gear,
    pub(crate) bare_stats: Stats,
    /// Those of its pilot's traits, then those of its parts.
    pub(crate) statuses: Vec<Status>,
    pub(super) effects: OwnEffects,
    /// While it is undamaged.
    pub(crate) profile: Profile<'static>,
}

impl UnitType {
    pub(super) fn new(settings: &Settings, unit: &Arc<Unit>, pilot: &Pilot) -> Self {
        let status = |duration, effects: &[Effect]| {
            Status::new(duration, effects.iter().map(|effect| fit(unit, effect)).collect())
        };
        let of_parts = numbered(unit)
            .filter(|(_, mounted)| !mounted.part.effects.is_empty())
            .map(|(id, mounted)| status(Duration::WhileWorking(id), &mounted.part.effects));
        let traits = status(Duration::Always, &outfit::traits(settings, pilot));
        let own_tables = Table::ALL.into_iter().filter(|_| unit.kind != UnitKind::Mech);
        let by_side = |table| {
            std::array::from_fn(|side| {
                LocationTable::new(hit_location::other(settings, unit, table, Side::ALL[side]))
            })
        };
        let statuses = Vec::from_iter([traits].into_iter().chain(of_parts));
        let mut unit_type = Self {
            unit: Arc::clone(unit),
            pilot: pilot.clone(),
            odds: UnitOdds::new(settings, unit),
            plating: Plating::new(settings, unit),
            melee_weight: Weight::of(settings, unit),
            hit_tables: own_tables.map(by_side).collect(),
            parts: Parts::new(settings, unit),
            gear: Gear::new(unit),
            bare_stats: outfit::bare_stats(settings, unit, pilot),
            effects: OwnEffects::new(&statuses),
            statuses,
            profile: Profile::default(),
        };
        unit_type.profile = Profile::new(settings, &unit_type, &unit_type.parts.undamaged, &[]);
        unit_type
    }

    pub(crate) fn fit(&self, effect: &Effect) -> FittedEffect {
        let guns = (0..).map(GunId).zip(&self.parts.guns);
        fit_to(guns.map(|(id, gun)| (id, gun.location, self.weapon(id))), effect)
    }

    #[inline]
    pub(crate) fn part_of(&self, gun: GunId) -> PartId {
        self.parts.guns[gun.index()].part
    }

    pub(crate) fn weapon(&self, gun: GunId) -> &Weapon {
        let mounted = &self.unit.parts[self.part_of(gun).index()];
        mounted.part.weapon.as_ref().expect("a gun is a part with a weapon")
    }

    #[inline]
    pub(crate) fn load(&self, option: OptionId) -> &Load {
        &self.parts.loads[usize::from(option.0)]
    }

    pub(crate) fn loading(&self, option: OptionId) -> Loading<'_> {
        self.load(option).loading(&self.unit, &self.parts.bins)
    }

    pub(crate) fn special(&self, option: OptionId) -> &Special {
        self.load(option).special()
    }

    /// The mode and the ammunition of an option, as a replay names them.
    pub(crate) fn name_of(&self, option: OptionId) -> String {
        let loading = self.loading(option);
        loading.name(&lancesim_rules::firing::loadings_on(&self.unit, loading.weapon))
    }

    /// The limb that would strike, if it has one that can.
    #[inline]
    pub(crate) fn limb(
        &self,
        settings: &Settings,
        (stats, damage): (&Stats, &PartDamage),
        attack: Attack,
    ) -> Option<Limb> {
        let broken = Actuators::ALL.without(self.parts.actuators).with(damage.destroyed_actuators);
        Limb::best(settings, attack, (&self.unit, stats), broken)
    }

    /// What this kind of unit calls a location.
    pub(crate) fn location(&self, id: LocationId) -> Location {
        if self.unit.kind == UnitKind::Mech {
            return Location::MECH[id.index()];
        }
        let mut locations = self.unit.kind.locations().iter().copied();
        locations.find(|location| location.index() == id.index()).unwrap_or(Location::Structure)
    }
}

pub(super) fn fit(unit: &Unit, effect: &Effect) -> FittedEffect {
    fit_to(weapons(unit).map(|(gun, _, at, weapon)| (gun, at, weapon)), effect)
}

fn fit_to<'w>(
    guns: impl Iterator<Item = (GunId, Location, &'w Weapon)>,
    effect: &Effect,
) -> FittedEffect {
    FittedEffect::new(effect, |filter| {
        guns.filter(|&(_, at, weapon)| filter.matches(weapon, at)).map(|gun| gun.0).collect()
    })
}
