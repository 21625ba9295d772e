//! Turns a part's `statusEffects` into what the simulator can do, and names the rest.

use lancesim_rules::{
    Aura, Clock, Effect, EffectTarget, Lasting, Location, Metres, Operation, Reach, Ruleset, Stat,
    StickyEffect, WeaponFilter, WeaponStat, limits,
};
use serde::Deserialize;

use super::statistic::{Changed, LocalStat, Statistic};
use crate::data::format::{List, Name, Reference, Signed, holds_any, is_any};
use crate::data::mods::tweaks::RecoilStats;
use crate::data::mods::{activatable, cbtbe};
use crate::tree::{Node, Placed};
use crate::{Result, Warnings};

/// Marks of stats for sensors, morale, transport, looks, the mech bay and the campaign, and for
/// orders that no duel gives. CBT Behaviors Enhanced ignores the last.
const OUTSIDE_A_DUEL: &str = "sensor signature morale resolve eject recovery salvage \
    battlearmor firingports torsomount representation animation jumpjetcount precisionstrike \
    multitarget deferresets movemultiplier";
/// The type of an effect that does nothing.
const FOR_SHOW: &str = "VFXEffect";
/// Stands for the trigger of an effect that a switch gives.
const SWITCHED: &str = "Switched";
/// The keys of a design mask that hold effects.
pub(super) const STICKY: [&str; 2] = ["stickyEffect", "additionalStickyEffects"];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct StatusEffect {
    effect_type: Name,
    targeting_data: Targeting,
    duration_data: Duration,
    statistic_data: Statistic,
    #[serde(rename = "Description")]
    description: Description,
    active_ability_effect_data: ActiveAbility,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Description {
    id: Name,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct ActiveAbility {
    ability_name: Option<Reference>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Targeting {
    effect_trigger_type: Name,
    effect_target_type: Name,
    range: Signed,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Duration {
    duration: Signed,
    ticks_on_activations: Option<bool>,
    use_activations_of_target: Option<bool>,
    ticks_on_end_of_round: Option<bool>,
    ticks_on_movements: Option<bool>,
    stack_limit: Signed,
}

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

/// Why an effect is not modelled, in words that follow its stat's name.
type Refusal = &'static str;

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

    fn take(
        &mut self,
        effect: &StatusEffect,
        ruleset: Ruleset,
        warnings: &mut Warnings,
    ) -> Result<()> {
        let sort = &effect.effect_type;
        match effect.stat_name() {
            Some(name) => match self.add(effect, name, ruleset, warnings)? {
                Some(why) if !effect.statistic_data.is_idle() => self.refuse(name, why),
                _ => self.coverage.modelled += 1,
            },
            None if sort.is(FOR_SHOW) || sort.is("FloatieEffect") => {}
            None => {
                let sort = sort.get().filter(|_| !sort.is("StatisticEffect"));
                self.unmodelled.push(sort.unwrap_or("an effect with no statName").into());
            }
        }
        Ok(())
    }

    /// What a design mask leaves on a unit, if it is one of the ground, and what of that is not modelled.
    pub(super) fn sticky(
        mask: &Node,
        is_ground: bool,
        ruleset: Ruleset,
        warnings: &mut Warnings,
    ) -> Result<(Option<StickyEffect>, Vec<String>)> {
        let (mut all, mut moves) = (Self::default(), None);
        let lists = STICKY.iter().filter_map(|key| mask.get(key)).map(Node::list);
        for node in lists.flat_map(|list| list.into_owned()).filter(|it| !it.is_null()) {
            let StatusEffect { effect_type, duration_data: lasts, statistic_data, .. } =
                node.read()?;
            // It holds for the unit that passes through, whatever it says of triggers and targets.
            let effect = StatusEffect { effect_type, statistic_data, ..StatusEffect::default() };
            let Some(name) = effect.stat_name() else {
                let sort =
                    effect.effect_type.get().filter(|it| !holds_any(it, "statistic vfx floatie"));
                all.unmodelled.extend(sort.map(|sort| format!("{sort} from a mask")));
                continue;
            };
            let mut own = Self::default();
            own.add(&effect, name, ruleset, warnings).map_err(|it| it.or_at(&node.place()))?;
            let is_for_all = |effect: &Effect| match &effect.target {
                EffectTarget::Unit(_) => true,
                EffectTarget::Weapons(filter, _) => *filter == WeaponFilter::default(),
            };
            let count = lasts.duration.get().filter(|_| lasts.ticks_on_movements == Some(true));
            let count = count.filter(|&count| is_ground && count >= 1.0).map(|count| count as u32);
            match own.general.pop().filter(is_for_all).zip(count) {
                Some((effect, count)) if *moves.get_or_insert(count) == count => {
                    all.general.push(effect);
                    if lasts.stack_limit.or(1.0) != 1.0 {
                        all.refuse(name, " from a mask, more than once at a time");
                    }
                }
                _ => all.refuse(name, " from a mask"),
            }
        }
        all.unmodelled.dedup();
        Ok((moves.map(|moves| StickyEffect { effects: all.general, moves }), all.unmodelled))
    }

    fn refuse(&mut self, name: &str, why: Refusal) {
        if holds_any(name, OUTSIDE_A_DUEL) {
            self.coverage.outside_a_duel += 1;
        } else {
            self.coverage.unmodelled += 1;
            self.unmodelled.push(format!("{name}{why}"));
        }
    }

    fn add(
        &mut self,
        effect: &StatusEffect,
        name: &str,
        ruleset: Ruleset,
        warnings: &mut Warnings,
    ) -> Result<Option<Refusal>> {
        let data = &effect.statistic_data;
        let bearer = match effect.bearer() {
            Ok(bearer) => bearer,
            Err(why) => return Ok(Some(why)),
        };
        let Some(changed) = Changed::of(data, name, ruleset) else {
            let is_on_melee = data.target_collection.is("Weapon") && data.filter().is_none();
            return Ok(Some(match is_on_melee {
                _ if cbtbe::is_misspelt(name) => ", which the mod does not define",
                true => " of the game's own melee attacks",
                false => "",
            }));
        };
        let Some((operation, value)) = data.change(Some(&changed), warnings)? else {
            return Ok(Some(" with that operation"));
        };
        let (adds, added) = (operation.is_sum(), operation.apply(0.0, value));
        match changed {
            _ if bearer != Bearer::Own => {
                return Ok(self.add_for(bearer, effect, changed, (operation, value)));
            }
            Changed::Unit(Stat::JumpHeat) if adds => *self.jump_heat.get_or_insert(0.0) += added,
            Changed::JumpCapacity if adds => self.jump_capacity += added,
            Changed::JumpCapacity => return Ok(Some(" with that operation")),
            Changed::Unit(stat) => self.general.push(Effect::on(stat, operation, value)),
            Changed::Vehicle(stat) => self.on_vehicles.push(Effect::on(stat, operation, value)),
            Changed::Weapons(filter, stat) => {
                let target = EffectTarget::Weapons(filter, stat);
                self.general.push(Effect { target, operation, value });
            }
            Changed::Local(location, stat) => {
                self.local.push(LocalEffect { location, stat, operation, value });
            }
        }
        Ok(None)
    }

    /// For an effect that is not its own unit's for good.
    fn add_for(
        &mut self,
        bearer: Bearer,
        effect: &StatusEffect,
        changed: Changed,
        (operation, value): (Operation, f64),
    ) -> Option<Refusal> {
        let target = match changed {
            // Replays show what a hit does to aim apart from what gear does.
            Changed::Unit(Stat::Accuracy) if bearer == Bearer::Hit => {
                EffectTarget::Unit(Stat::Impairment)
            }
            Changed::Unit(stat) => EffectTarget::Unit(stat),
            Changed::Weapons(filter, stat) => EffectTarget::Weapons(filter, stat),
            _ => return Some(" for a time, or on other units"),
        };
        let lasts = &effect.duration_data;
        let name =
            effect.description.id.get().or(effect.stat_name()).unwrap_or_default().to_owned();
        let (effects, stacks) = (
            vec![Effect { target, operation, value }],
            lasts.stack_limit.or(0.0).clamp(0.0, 1000.0) as u32,
        );
        if let Bearer::Around(reaches) = bearer {
            let range = Metres(effect.targeting_data.range.or(0.0).clamp(0.0, limits::METRES));
            self.auras.push(Aura {
                name,
                effects,
                stacks,
                reaches,
                range,
                includes_carrier: true,
                ..Aura::default()
            });
        } else {
            let duration = lasts.duration.or(0.0).clamp(1.0, limits::ROUNDS.into()) as u32;
            self.on_hit.push(Lasting { name, effects, stacks, duration, clock: lasts.clock() });
        }
        None
    }
}

/// Who gets an effect.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bearer {
    Own,
    /// Its own unit, while a switch says so.
    Switched,
    Hit,
    Around(Reach),
}

impl Duration {
    fn clock(&self) -> Clock {
        let flags = [
            self.ticks_on_activations,
            self.use_activations_of_target,
            self.ticks_on_end_of_round,
            self.ticks_on_movements,
        ];
        match flags.map(|it| it == Some(true)) {
            _ if self.duration.or(0.0) < 1.0 => Clock::None,
            [true, true, ..] => Clock::Activations,
            [true, ..] => Clock::AttackersActivations,
            [.., true, _] => Clock::Rounds,
            [.., true] => Clock::Moves,
            _ => Clock::None,
        }
    }
}

/// [`Effects::on_bearer`] of a list in a mod's settings.
pub(crate) fn effects_on_bearer(
    list: Option<&Node>,
    warnings: &mut Warnings,
) -> Result<(Vec<Effect>, Vec<String>)> {
    Ok(Effects::held(list, Ruleset::Shipped, warnings)?.on_bearer())
}

impl StatusEffect {
    fn bearer(&self) -> std::result::Result<Bearer, Refusal> {
        let Targeting { effect_trigger_type: trigger, effect_target_type: target, .. } =
            &self.targeting_data;
        Ok(match () {
            _ if trigger.is(SWITCHED) => Bearer::Switched,
            _ if trigger.is("OnHit") && target.is("Creator") => {
                return Err(" on the attacker after a hit");
            }
            _ if trigger.is("OnHit") => Bearer::Hit,
            _ if trigger.0.is_some() && !trigger.is("Passive") => return Err(" when triggered"),
            _ if self.duration_data.duration.or(-1.0) > 0.0 => return Err(" for a time"),
            _ if target.0.is_none() || target.is("Creator") => Bearer::Own,
            _ if target.is("AllLanceMates") => Bearer::Around(Reach::Lance),
            _ if target.is("AlliesWithinRange") => Bearer::Around(Reach::Friends),
            _ if target.is("EnemiesWithinRange") => Bearer::Around(Reach::Foes),
            _ => return Err(" on other units"),
        })
    }

    /// The stat of a `StatisticEffect`. Other effects often carry a blank `statisticData`.
    fn stat_name(&self) -> Option<&str> {
        let is_statistic = self.effect_type.0.is_none() || self.effect_type.is("StatisticEffect");
        self.statistic_data.stat_name.get().filter(|_| is_statistic)
    }
}
