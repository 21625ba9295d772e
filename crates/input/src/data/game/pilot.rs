//! Pilot definitions, and those of their abilities and traits.

use std::sync::Arc;

use lancesim_rules::{
    Effect, Heat, Metres, Operation, Pilot, PilotFile, Probe, Ruleset, Stat, limits,
};
use serde::Deserialize;

use super::effects::Effects;
use crate::data::format::{List, Maybe, Name, Tags, holds_any};
use crate::data::index::Index;
use crate::data::key_reader::KeyReader;
use crate::data::mods::mod_utils::ModUtils;
use crate::tree::Node;
use crate::{Result, Warnings};

/// The `Health` of the game's own pilots, which its `DefaultMaxInjuries` stands for.
const USUAL_HEALTH: f64 = 3.0;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct PilotDef {
    ability_def_names: List<String>,
    pilot_tags: Option<Tags>,
    health: Maybe<0, 1000>,
    bonus_health: Maybe<-1000, 1000>,
}

pub(in crate::data) struct Ability {
    /// Its effects and what of them is not modelled, unless a pilot has to use it.
    passive: Option<(Vec<Effect>, Vec<String>)>,
    pub probe: Option<Probe>,
}

impl Ability {
    pub(in crate::data) fn read(
        root: &Node,
        ruleset: Ruleset,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let time: Name =
            root.get("ActivationTime").map(Node::read).transpose()?.unwrap_or_default();
        let effects =
            time.is("Passive").then(|| Effects::held(root.get("EffectData"), ruleset, warnings));
        let keys = KeyReader::new(root)?;
        let is_ping =
            keys.text("Targeting")?.is_some_and(|it| it.eq_ignore_ascii_case("ActiveProbe"));
        let probe = || {
            Ok(Probe {
                range: Metres(keys.sum("FloatParam1")?.clamp(0.0, limits::METRES)),
                heat: Heat(keys.sum("FloatParam2")?.clamp(0.0, limits::HEAT.into()) as i32),
                cooldown: keys.sum("ActivationCooldown")?.clamp(0.0, limits::ROUNDS.into()) as u32,
            })
        };
        let probe: Result<_> = is_ping.then(probe).transpose();
        Ok(Self { passive: effects.transpose()?.map(Effects::on_bearer), probe: probe? })
    }
}

/// A pilot, and what is not modelled of it.
pub(in crate::data) fn read(
    root: &Node,
    utils: &ModUtils,
    abilities: &Index<Ability>,
) -> Result<(Pilot, Vec<String>)> {
    let most = f64::from(limits::SKILL);
    let rating = |skill: &str| -> Result<u8> {
        let base = root.require(&format!("Base{skill}"))?.number(0.0..=most)?;
        let bonus = root.get(&format!("Bonus{skill}")).filter(|it| !it.is_null());
        Ok((base + bonus.map_or(Ok(0.0), |it| it.number(-base..=most - base))?) as u8)
    };
    let def: PilotDef = root.read()?;
    let names = &*def.ability_def_names;
    let health = def.health.or(USUAL_HEALTH) + def.bonus_health.or(0.0) - USUAL_HEALTH;
    let (mut effects, mut unmodelled) =
        (vec![Effect::on(Stat::BonusHealth, Operation::Add, health)], Vec::new());
    let has_traits = abilities.sound().any(|(id, _)| is_trait(id));
    for name in names {
        match abilities.get(name) {
            Some(Ok(Ability { passive: Some((own, notes)), .. })) => {
                effects.extend_from_slice(own);
                unmodelled.extend(
                    notes.iter().map(|note| format!("{note}, of the pilot's ability {name}")),
                );
            }
            None if is_trait(name) && !has_traits => {}
            _ => unmodelled.push(format!("the pilot's ability {name}")),
        }
    }
    let [guts_ability_bonus, piloting_ability_bonus] = utils.bonuses(names);
    let tags = def.pilot_tags.unwrap_or_default().items;
    let pilot = Pilot {
        gunnery: rating("Gunnery")?,
        piloting: rating("Piloting")?,
        guts: rating("Guts")?,
        tactics: rating("Tactics")?,
        guts_ability_bonus,
        piloting_ability_bonus,
        file: Some(Arc::new(PilotFile { names: [names, &*tags].concat(), effects, has_traits })),
    };
    Ok((pilot, unmodelled))
}

fn is_trait(id: &str) -> bool {
    holds_any(id, "traitdef")
}
