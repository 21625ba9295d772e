//! MechEngineer: `Settings.json`, the blocks that it adds to a part's `Custom`, and its formulas
//! for engines and jump jets.

use std::sync::Arc;

use lancesim_rules::{Case, Explosion, Metres, Named, Settings, Stat, System, Tons, limits};
use serde::Deserialize;

use crate::data::Kind;
use crate::data::format::{Amount, Maybe, Name, Reference, is_any};

/// Engine rating for each heat sink that an engine holds.
const RATING_PER_SINK: f64 = 25.0;
/// More jets than any mech mounts.
const MOST_JETS: u8 = 40;

/// What is left out has the value in the mod's code.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
pub(in crate::data) struct Engineer {
    pub engine: Engine,
    critical_effects: Option<CritSettings>,
    accuracy_effects: Feature,
    ordered_status_effects: Ordering,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Feature {
    enabled: Option<bool>,
}

#[derive(Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Ordering {
    enabled: bool,
    /// Null stands for all.
    filter_statistics: Option<Vec<String>>,
}

impl Default for Ordering {
    fn default() -> Self {
        Self { enabled: true, filter_statistics: Some(vec![Stat::HeatSinkCapacity.to_string()]) }
    }
}

impl Ordering {
    fn stats<S: Named>(&self) -> Vec<S> {
        let is_listed = |stat: &S| {
            self.filter_statistics.as_ref().is_none_or(|names| is_any(stat.name(), names))
        };
        S::ALL.iter().copied().filter(|stat| self.enabled && is_listed(stat)).collect()
    }
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(in crate::data) struct Engine {
    movement_point_distance_multiplier: Maybe<1, 1000>,
    jump_jet_movement_point_distance_multiplier: Maybe<1, 1000>,
    additional_walk_speed: Maybe<0, { limits::METRES as i64 }>,
    additional_run_speed: Maybe<0, { limits::METRES as i64 }>,
    run_multiplier: Maybe<0, 100>,
    #[serde(rename = "CBTWalkAndRunMPRounding")]
    rounds_points: Option<bool>,
    heat_sinks_maximum_free_count: Maybe<0, 1000>,
    /// The older name of the count of free heat sinks.
    minimum_heat_sinks_on_mech: Maybe<0, 1000>,
    engine_missing_fallback_heat_sink_capacity: Amount,
    jump_jet_default_jump_heat: Maybe<0, 1000>,
    minim_jump_heat: Maybe<0, 1000>,
    /// The chassis tag of mechs whose engines hold no heat sinks.
    pub proto_mech_engine_tag: Name,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct CritSettings {
    default_max_crits_per_slots: Maybe<0, 100>,
    default_max_crits_component_types: Option<Vec<String>>,
}

impl Engine {
    fn metres_per_point(&self) -> f64 {
        self.movement_point_distance_multiplier.or(24.0)
    }

    /// The walk and the sprint.
    pub(crate) fn speeds(&self, rating: f64, tons: Tons) -> [Metres; 2] {
        let multiplier = self.run_multiplier.or(1.5);
        let mut walk = rating / tons.0;
        let mut run = walk * multiplier;
        if self.rounds_points == Some(true) {
            walk = walk.floor();
            run = (walk * multiplier).ceil();
        }
        [(self.additional_walk_speed.or(24.0), walk), (self.additional_run_speed.or(60.0), run)]
            .map(|(added, points)| Metres(added + whole_metres(points * self.metres_per_point())))
    }

    pub(crate) fn jump(&self, capacity: f64) -> Metres {
        let each = self.jump_jet_movement_point_distance_multiplier.or(self.metres_per_point());
        Metres(whole_metres(capacity * each))
    }

    /// Of one jet over its whole distance. It is divided by, so it is never quite 0.
    pub(crate) fn jet_heat(&self) -> f64 {
        self.jump_jet_default_jump_heat.or(3.0).max(0.01)
    }

    /// The heat sinks that an engine holds before any heat block.
    pub(crate) fn internal_sinks(&self, rating: f64) -> f64 {
        let most = self.heat_sinks_maximum_free_count.or(self.minimum_heat_sinks_on_mech.or(10.0));
        (rating / RATING_PER_SINK).floor().min(most)
    }

    /// What a mech with no engine sinks.
    pub(crate) fn fallback_dissipation(&self) -> f64 {
        self.engine_missing_fallback_heat_sink_capacity.or(30.0)
    }
}

impl Engineer {
    /// The critical hits that destroy a part with no rules of its own, if more than one.
    pub(crate) fn crits(&self, kind: Kind, slots: u16) -> Option<u8> {
        let crits = self.critical_effects.as_ref()?;
        let types = crits.default_max_crits_component_types.as_ref();
        let applies = types
            .map_or(kind != Kind::HeatSink, |it| is_any(kind.name().trim_end_matches("Def"), it));
        let hits = f64::from(slots) * crits.default_max_crits_per_slots.or(0.5) + 1.0;
        Some(hits as u8).filter(|&hits| applies && hits > 1)
    }

    /// Restates what the mod replaces in the game's own terms.
    pub(crate) fn apply(&self, settings: &mut Settings) {
        let engine = &self.engine;
        settings.game_movement.jump_table =
            (0..=MOST_JETS).map(|jets| engine.jump(jets.into()).0).collect();
        settings.game_heat.jump_unit = engine.jump(1.0).0 / engine.jet_heat();
        settings.game_heat.jump_per_unit = 1.0;
        settings.game_heat.jump_min = engine.minim_jump_heat.or(9.0);
        if self.critical_effects.is_some() {
            settings.game.weapon_crits = 1;
        }
        // An arm's actuators give its weapons their bonus instead.
        if self.accuracy_effects.enabled != Some(false) {
            settings.to_hit.arm_mounted = 0;
        }
        let (lists, ordering) = (Arc::make_mut(&mut settings.lists), &self.ordered_status_effects);
        (lists.ordered_stats, lists.ordered_weapon_stats) = (ordering.stats(), ordering.stats());
    }
}

/// Rounds down, but not a product such as 5.000 that fell a hair short.
fn whole_metres(metres: f64) -> f64 {
    (metres + 1e-6).floor()
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(in crate::data) struct CaseBlock {
    maximum_damage: Amount,
    all_locations: Option<bool>,
}

impl CaseBlock {
    pub(crate) fn case(&self) -> Case {
        Case {
            max_damage: self.maximum_damage.get(),
            all_locations: self.all_locations == Some(true),
        }
    }
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(in crate::data) struct ComponentExplosion {
    explosion_damage: Amount,
    heat_damage: Amount,
    stability_damage: Amount,
    explosion_damage_per_ammo: Amount,
    heat_damage_per_ammo: Amount,
    stability_damage_per_ammo: Amount,
}

impl ComponentExplosion {
    /// What it does itself, and what each round in it adds.
    pub(crate) fn own_and_per_round(&self) -> [Explosion; 2] {
        [
            [self.explosion_damage, self.heat_damage, self.stability_damage],
            [
                self.explosion_damage_per_ammo,
                self.heat_damage_per_ammo,
                self.stability_damage_per_ammo,
            ],
        ]
        .map(|amounts| amounts.map(|it| it.or(0.0)))
        .map(|[damage, heat, instability]| Explosion { damage, heat, instability })
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(in crate::data) struct Cooling {
    /// The type of the engine's heat sinks.
    pub heat_sink_def_id: Option<Reference>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(in crate::data) struct ArmorStructureChanges {
    pub armor_factor: Maybe<0, 1000>,
    pub structure_factor: Maybe<0, 1000>,
}

/// The system that the parts of one of the mod's categories make up.
pub(in crate::data) fn system_of(category: &str) -> Option<System> {
    Some(match category.to_ascii_lowercase().as_str() {
        "enginepart" | "enginecore" | "engineshield" | "engineslots" | "engineheatblock" => {
            System::Engine
        }
        "gyro" => System::Gyro,
        "cockpit" => System::Cockpit,
        "sensors" | "sensorsa" | "sensorsb" => System::Sensors,
        "lifesupport" | "lifesupporta" | "lifesupportb" => System::LifeSupport,
        _ => return None,
    })
}
