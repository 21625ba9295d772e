//! MechEngineer's settings, and its formulas for engines and jump jets.

use lancesim_rules::{Metres, Named, Settings, Tons};

use super::Kind;
use super::field::{Field, is_any};
use crate::Warnings;
use crate::bounds::{AMOUNT, METRES};

/// Engine rating for each heat sink that an engine holds.
const RATING_PER_SINK: f64 = 25.0;
/// More jets than any mech mounts.
const MOST_JETS: u8 = 40;

#[derive(Clone)]
pub(super) struct Engineer {
    metres_per_point: f64,
    jump_metres_per_point: Option<f64>,
    added_walk: f64,
    added_run: f64,
    run_multiplier: f64,
    whole_points: bool,
    free_sinks: f64,
    /// What a mech with no engine sinks.
    pub(super) fallback_dissipation: f64,
    /// Heat of one jet over its whole distance.
    pub(super) jet_heat: f64,
    least_jump_heat: f64,
    /// The chassis tag of mechs whose engines hold no heat sinks.
    pub(super) protomech_tag: Option<String>,
    /// Known only from the mod's own settings.
    crits: Option<Crits>,
}

#[derive(Clone)]
struct Crits {
    per_slot: f64,
    component_types: Vec<String>,
}

impl Default for Engineer {
    fn default() -> Self {
        Self {
            metres_per_point: 24.0,
            jump_metres_per_point: None,
            added_walk: 24.0,
            added_run: 60.0,
            run_multiplier: 1.5,
            whole_points: false,
            free_sinks: 10.0,
            fallback_dissipation: 30.0,
            jet_heat: 3.0,
            least_jump_heat: 9.0,
            protomech_tag: None,
            crits: None,
        }
    }
}

impl Engineer {
    /// Lays a block of the mod's settings over these.
    pub(super) fn read(&mut self, settings: Field, warnings: &mut Warnings) {
        const INSTEAD: &str = "until then, the mod's own default holds";
        let mut number = |key: &str, bounds| {
            warnings.recover(settings.maybe_number(key, bounds), INSTEAD).flatten()
        };
        let numbers = [
            ("MovementPointDistanceMultiplier", &mut self.metres_per_point, 1.0..=1000.0),
            ("AdditionalWalkSpeed", &mut self.added_walk, METRES),
            ("AdditionalRunSpeed", &mut self.added_run, METRES),
            ("RunMultiplier", &mut self.run_multiplier, 0.0..=100.0),
            ("EngineMissingFallbackHeatSinkCapacity", &mut self.fallback_dissipation, AMOUNT),
            ("JumpJetDefaultJumpHeat", &mut self.jet_heat, 0.01..=1000.0),
            ("MinimJumpHeat", &mut self.least_jump_heat, 0.0..=1000.0),
        ];
        for (key, value, bounds) in numbers {
            *value = number(&format!("Engine.{key}"), bounds).unwrap_or(*value);
        }
        for key in ["Engine.MinimumHeatSinksOnMech", "Engine.HeatSinksMaximumFreeCount"] {
            self.free_sinks = number(key, 0.0..=1000.0).unwrap_or(self.free_sinks);
        }
        let jump = number("Engine.JumpJetMovementPointDistanceMultiplier", 1.0..=1000.0);
        self.jump_metres_per_point = jump.or(self.jump_metres_per_point);
        let per_slot =
            number("CriticalEffects.DefaultMaxCritsPerSlots", 0.0..=100.0).unwrap_or(0.5);
        let rounds = settings.flag_or("Engine.CBTWalkAndRunMPRounding", self.whole_points);
        self.whole_points = warnings.recover(rounds, INSTEAD).unwrap_or(self.whole_points);
        let tag = warnings.recover(settings.name("Engine.ProtoMechEngineTag"), INSTEAD).flatten();
        self.protomech_tag = tag.map(String::from).or(self.protomech_tag.take());
        if let Some(block) = settings.get("CriticalEffects") {
            let key = "DefaultMaxCritsComponentTypes";
            let types = block.get(key).and_then(|_| warnings.recover(block.names(key), INSTEAD));
            let usual = || ["Weapon", "AmmunitionBox", "JumpJet", "Upgrade"].map(Into::into).into();
            self.crits = Some(Crits { per_slot, component_types: types.unwrap_or_else(usual) });
        }
    }

    /// The walk and the sprint.
    pub(super) fn speeds(&self, rating: f64, tons: Tons) -> [Metres; 2] {
        let mut walk = rating / tons.0;
        let mut run = walk * self.run_multiplier;
        if self.whole_points {
            walk = walk.floor();
            run = (walk * self.run_multiplier).ceil();
        }
        [(self.added_walk, walk), (self.added_run, run)]
            .map(|(added, points)| Metres(added + whole_metres(points * self.metres_per_point)))
    }

    pub(super) fn jump(&self, capacity: f64) -> Metres {
        Metres(whole_metres(capacity * self.jump_metres_per_point.unwrap_or(self.metres_per_point)))
    }

    /// The heat sinks that an engine holds before any heat block.
    pub(super) fn internal_sinks(&self, rating: f64) -> f64 {
        (rating / RATING_PER_SINK).floor().min(self.free_sinks)
    }

    /// The critical hits that destroy a part with no rules of its own, if more than one.
    pub(super) fn crits(&self, kind: Kind, slots: u16) -> Option<u8> {
        let crits = self.crits.as_ref()?;
        let applies = is_any(kind.name().trim_end_matches("Def"), &crits.component_types);
        Some((f64::from(slots) * crits.per_slot + 1.0) as u8).filter(|&hits| applies && hits > 1)
    }

    /// Restates what the mod replaces in the game's own terms.
    pub(super) fn apply(&self, settings: &mut Settings) {
        let jumps = (0..=MOST_JETS).map(|jets| self.jump(jets.into()).0);
        settings.game_movement.jump_table = jumps.collect();
        settings.game_heat.jump_unit = self.jump(1.0).0 / self.jet_heat;
        settings.game_heat.jump_per_unit = 1.0;
        settings.game_heat.jump_min = self.least_jump_heat;
        if self.crits.is_some() {
            settings.game.weapon_crits = 1;
        }
    }
}

/// Rounds down, but not a product such as 5.000 that fell a hair short.
fn whole_metres(metres: f64) -> f64 {
    (metres + 1e-6).floor()
}
