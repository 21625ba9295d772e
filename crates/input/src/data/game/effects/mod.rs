//! Turns a part's `statusEffects` into what the simulator can do, and names the rest.

mod sorting;
mod status_effect;
mod sticky;

use lancesim_rules::{
    Aura, Effect, EffectTarget, Lasting, Location, Operation, Ruleset, Stat, WeaponFilter,
    WeaponStat,
};

use self::status_effect::{Duration, SWITCHED, StatusEffect, Targeting};
pub(super) use self::sticky::STICKY;
use super::statistic::LocalStat;
use crate::data::format::{List, Name, Reference, Signed, is_any};
use crate::data::mods::activatable;
use crate::data::mods::tweaks::RecoilStats;
use crate::tree::{Node, Placed};
use crate::{Result, Warnings};

/// The type of an effect that does nothing.
const FOR_SHOW: &str = "VFXEffect";

#[derive(Clone, Copy)]
pub(in crate::data) struct LocalEffect {
    /// Where the part is mounted, unless the stat names a location.
    pub location: Option<Location>,
    pub stat: LocalStat,
    pub operation: Operation,
    pub value: f64,
}

/// How many stat effects there are, by what becomes of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    pub modelled: usize,
    /// They would bear on a duel, but are not simulated.
    pub unmodelled: usize,
    /// They are for sensors, morale, transport or the campaign.
    pub outside_a_duel: usize,
}

impl Coverage {
    /// The share of combat effects that are modelled, if there are any.
    pub fn share(self) -> Option<f64> {
        let all = self.modelled + self.unmodelled;
        (all > 0).then(|| self.modelled as f64 / all as f64)
    }

    pub(in crate::data) fn plus(self, other: Self) -> Self {
        Self {
            modelled: self.modelled + other.modelled,
            unmodelled: self.unmodelled + other.unmodelled,
            outside_a_duel: self.outside_a_duel + other.outside_a_duel,
        }
    }
}

#[derive(Default)]
pub(in crate::data) struct Effects {
    pub general: Vec<Effect>,
    /// `CruiseSpeed` and `FlankSpeed`, as the walk and run that they are to a vehicle.
    pub on_vehicles: Vec<Effect>,
    pub local: Vec<LocalEffect>,
    /// MechEngineer adds these two up over a mech's jets.
    pub jump_heat: Option<f64>,
    pub jump_capacity: f64,
    /// What a hit leaves on its target.
    pub on_hit: Vec<Lasting>,
    pub auras: Vec<Aura>,
    /// Those that a part lets its pilot use.
    pub abilities: Vec<Reference>,
    /// Changes to the stats that its auras take their range from.
    on_ranges: Vec<(String, Operation, f64)>,
    /// What firing it adds to the stats of [`RecoilStats`].
    pub recoil: [f64; 2],
    pub unmodelled: Vec<String>,
    pub coverage: Coverage,
}

impl Effects {
    pub(in crate::data) fn read(
        part: &Node,
        ruleset: Ruleset,
        recoil_stats: &RecoilStats,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let list = part.get("statusEffects").map(Node::read::<List<Placed<StatusEffect>>>);
        let (list, range_stats) =
            (list.transpose()?.unwrap_or_default(), activatable::range_stats(part));
        let is_ability = |it: &&StatusEffect| it.effect_type.is("ActiveAbility");
        let abilities = list.iter().map(|it| &it.value).filter(is_ability);
        let abilities =
            abilities.filter_map(|it| it.active_ability_effect_data.ability_name.clone());
        let mut effects = Self { abilities: abilities.collect(), ..Self::default() };
        for Placed { value: effect, place } in list.iter().filter(|it| !is_ability(&&it.value)) {
            if effect.targeting_data.effect_trigger_type.is("OnActivation")
                && effects.abilities.is_empty()
            {
                // Only using an ability sets it off, and the part has none.
                effects.coverage.outside_a_duel += 1;
                continue;
            }
            if let Some(name) = effect.stat_name().filter(|name| is_any(name, &range_stats)) {
                let change =
                    effect.statistic_data.change(None, warnings).map_err(|it| it.or_at(place))?;
                effects
                    .on_ranges
                    .extend(change.map(|(operation, by)| (name.to_owned(), operation, by)));
                continue;
            }
            let is_it = |stat: &Option<String>| {
                effect
                    .stat_name()
                    .zip(stat.as_ref())
                    .is_some_and(|(name, stat)| is_any(name, &[stat]))
            };
            match recoil_stats
                .0
                .iter()
                .position(is_it)
                .filter(|_| effect.targeting_data.effect_trigger_type.is("OnWeaponFire"))
            {
                Some(stat) => {
                    let change = effect
                        .statistic_data
                        .change(None, warnings)
                        .map_err(|it| it.or_at(place))?;
                    effects.recoil[stat] = change
                        .map_or(0.0, |(operation, by)| operation.apply(effects.recoil[stat], by));
                    effects.coverage.modelled += 1;
                }
                None => effects.take(effect, ruleset, warnings).map_err(|it| it.or_at(place))?,
            }
        }
        Ok(effects)
    }

    /// The value of a stat that an aura takes its range from.
    pub(in crate::data) fn range_of(&self, stat: &str, start: f64) -> f64 {
        let changes = self.on_ranges.iter().filter(|it| it.0.eq_ignore_ascii_case(stat));
        changes.fold(start, |range, &(_, operation, by)| operation.apply(range, by))
    }

    /// Reads a list that no part has as its own. `adapt` can change each effect first.
    fn of_list(
        list: Option<&Node>,
        ruleset: Ruleset,
        warnings: &mut Warnings,
        adapt: impl Fn(&mut StatusEffect),
    ) -> Result<Self> {
        let mut effects = Self::default();
        for node in list.map(Node::list).unwrap_or_default().iter().filter(|it| !it.is_null()) {
            let mut effect: StatusEffect = node.read()?;
            adapt(&mut effect);
            effects.take(&effect, ruleset, warnings).map_err(|it| it.or_at(&node.place()))?;
        }
        Ok(effects)
    }

    /// Those of a mode or of ammunition, of which only the effects of a hit are played. The game applies
    /// the passive effects of parts, and ammunition is none.
    pub(in crate::data) fn of_hits(
        list: Option<&Node>,
        is_ammunition: bool,
        ruleset: Ruleset,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let mut effects = Self::of_list(list, ruleset, warnings, |effect| {
            if is_ammunition && effect.targeting_data.effect_trigger_type.is("Passive") {
                effect.effect_type = Some(FOR_SHOW).into();
            }
        })?;
        let has_others =
            !(effects.general.is_empty() && effects.auras.is_empty() && effects.local.is_empty());
        effects.unmodelled.extend(has_others.then(|| "passive effects of a mode".to_owned()));
        Ok(effects)
    }

    /// Those of a switch, each with its time, as `on_hit`.
    pub(in crate::data) fn lasting(
        list: Option<&Node>,
        ruleset: Ruleset,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let mut effects = Self::of_list(list, ruleset, warnings, |effect| {
            let Targeting { effect_trigger_type: trigger, effect_target_type: target, .. } =
                &mut effect.targeting_data;
            if target.0.is_none() || target.is("Creator") {
                *trigger = Some(SWITCHED).into();
                effect.duration_data.use_activations_of_target = Some(true);
            }
        })?;
        let on_others = std::mem::take(&mut effects.auras);
        effects
            .unmodelled
            .extend(on_others.first().map(|_| "a switch's effects on other units".to_owned()));
        Ok(effects)
    }

    /// Those of one of a part's `Auras`, as `auras` that have yet to be given their range.
    pub(in crate::data) fn of_aura(
        list: Option<&Node>,
        ruleset: Ruleset,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let mut effects = Self::of_list(list, ruleset, warnings, |it| {
            it.duration_data.duration = Signed::default()
        })?;
        let has_others =
            !(effects.general.is_empty() && effects.on_hit.is_empty() && effects.local.is_empty());
        effects.unmodelled.extend(
            has_others.then(|| "an aura's effects that reach neither friends nor foes".to_owned()),
        );
        Ok(effects)
    }

    /// Those that hold for as long as whatever has them: an ability, a wound or a critical hit.
    pub(in crate::data) fn held(
        list: Option<&Node>,
        ruleset: Ruleset,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        Self::of_list(list, ruleset, warnings, |effect| {
            let trigger = &mut effect.targeting_data.effect_trigger_type;
            if trigger.is("OnActivation") {
                *trigger = Name::default();
            }
            effect.duration_data = Duration::default();
        })
    }

    /// `general`, as they are on a part that is mounted there, with those that depend on that.
    pub(in crate::data) fn mounted_at(&self, general: &[Effect], mount: Location) -> Vec<Effect> {
        let mut effects = general.to_vec();
        if Location::VEHICLE.contains(&mount) && !self.on_vehicles.is_empty() {
            // Packs give such a part a mech's speed stats too, which a vehicle does not have.
            let speeds = [Stat::WalkSpeed, Stat::RunSpeed].map(EffectTarget::Unit);
            effects.retain(|effect| !speeds.contains(&effect.target));
            effects.extend_from_slice(&self.on_vehicles);
        }
        effects.extend(self.local.iter().filter(|it| it.stat == LocalStat::Accuracy).map(
            |effect| {
                let filter = WeaponFilter {
                    location: effect.location.or(Some(mount)),
                    ..WeaponFilter::default()
                };
                let target = EffectTarget::Weapons(filter, WeaponStat::Accuracy);
                Effect { target, operation: effect.operation, value: effect.value }
            },
        ));
        effects
    }

    /// Of those that no part has: the ones that need none, and notes of all the rest.
    pub(in crate::data) fn on_bearer(mut self) -> (Vec<Effect>, Vec<String>) {
        let needs_part = !self.local.is_empty()
            || self.jump_heat.is_some()
            || self.jump_capacity != 0.0
            || !self.on_hit.is_empty();
        self.unmodelled.extend(
            self.auras.first().map(|_| "effects on other units, without a part".to_owned()),
        );
        self.unmodelled.extend(
            needs_part.then(|| "a location, jump jets or a hit, without a part".to_owned()),
        );
        self.unmodelled.extend(
            (!self.on_vehicles.is_empty()).then(|| "a vehicle's speed, without a part".to_owned()),
        );
        (self.general, self.unmodelled)
    }
}

/// [`Effects::on_bearer`] of a list in a mod's settings.
pub(crate) fn effects_on_bearer(
    list: Option<&Node>,
    warnings: &mut Warnings,
) -> Result<(Vec<Effect>, Vec<String>)> {
    Ok(Effects::held(list, Ruleset::Shipped, warnings)?.on_bearer())
}
