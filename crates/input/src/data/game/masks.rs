//! The `DesignMaskDef` files of the kinds of ground and the biomes that a field can have.

use std::collections::BTreeMap;
use std::sync::Arc;

use lancesim_rules::{
    Biome, DesignMask, DesignMasks, Drive, Field, Ground, Matchup, Named, Ruleset, WeightClass,
};
use serde::Deserialize;

use super::effects::{Effects, STICKY};
use crate::bounds::AMOUNT;
use crate::data::Kind;
use crate::data::findings::Findings;
use crate::data::format::{Maybe, holds_any, is_any, is_set};
use crate::data::index::Index;
use crate::data::library::Library;
use crate::data::mods::weather::Mood;
use crate::data::report::grouped;
use crate::tree::{Node, keys_of};
use crate::{Result, Warnings};

/// Marks of keys for looks, sounds and sensors, for fires, which only weapons start, and for the
/// costs of drives that a unit names as not modelled.
const IDLE: &str = "description audio vfx hideinui signature sensor visibilityheight canburn \
    canexplode custommovecost";
const SINKING: &str = "heatSinkMultiplier";
const INSTABILITY: &str = "ReceivedInstabilityMultiplier";

/// What a mask is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::data) enum Subject {
    Ground(Ground),
    Biome(Biome),
    Weather,
}

/// The game has a mask for each season of the lowlands and the highlands, and spring's is read.
pub(in crate::data) const MASKS: [(&str, Subject); 13] = [
    ("DesignMaskForest", Subject::Ground(Ground::Forest)),
    ("DesignMaskWater", Subject::Ground(Ground::Water)),
    ("DesignMaskRough", Subject::Ground(Ground::Rough)),
    ("DesignMaskRoad", Subject::Ground(Ground::Road)),
    ("DesignMaskBiomeLowlandsSpring", Subject::Biome(Biome::Lowlands)),
    ("DesignMaskBiomeHighlandsSpring", Subject::Biome(Biome::Highlands)),
    ("DesignMaskBiomeDesertParched", Subject::Biome(Biome::Desert)),
    ("DesignMaskBiomeBadlandsParched", Subject::Biome(Biome::Badlands)),
    ("DesignMaskBiomeMartianVacuum", Subject::Biome(Biome::Martian)),
    ("DesignMaskBiomeLunarVacuum", Subject::Biome(Biome::Lunar)),
    ("DesignMaskBiomeTundraFrozen", Subject::Biome(Biome::Tundra)),
    ("DesignMaskBiomePolarFrozen", Subject::Biome(Biome::Polar)),
    ("DesignMaskBiomeJungleTropical", Subject::Biome(Biome::Jungle)),
];

impl Subject {
    pub(in crate::data) fn of(id: &str) -> Option<Self> {
        MASKS.iter().find(|mask| mask.0.eq_ignore_ascii_case(id)).map(|mask| mask.1)
    }

    fn is_on(self, field: &Field) -> bool {
        let terrain = field.terrain.unwrap_or_default();
        match self {
            Self::Biome(biome) => biome == field.biome,
            Self::Weather => field.weather.is_some(),
            Self::Ground(Ground::Open) => true,
            Self::Ground(Ground::Forest) => field.cover.0 > 0.0,
            Self::Ground(Ground::Water) => terrain.water > 0.0,
            Self::Ground(Ground::Rough) => terrain.rough > 0.0,
            Self::Ground(Ground::Road) => terrain.road > 0.0,
        }
    }
}

type Factor = Maybe<0, 1000>;
type Modifier = Maybe<-100, 100>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct MaskDef {
    move_cost_sprint_multiplier: Factor,
    grants_guarded: Option<bool>,
    targetability_modifier: Modifier,
    melee_targetability_modifier: Modifier,
    to_hit_from_modifier: Modifier,
    heat_sink_multiplier: Factor,
    heat_per_turn: Maybe<-1000, 1000>,
    stability_damage_multiplier: Factor,
    visibility_multiplier: Factor,
}

/// The key for the cost of a metre, such as `moveCostMechlight`.
pub(in crate::data) fn cost_key(drive: Drive, class: WeightClass) -> String {
    format!("moveCost{}{class}", if drive == Drive::Legs { "Mech" } else { drive.name() })
}

/// The data's masks, over the built-in ones.
#[derive(Debug, Default)]
pub(crate) struct Masks {
    pub(crate) played: Arc<DesignMasks>,
    /// By id in lower case.
    weathers: BTreeMap<String, DesignMask>,
    /// What each does in the game but not here.
    unmodelled: Vec<(String, Subject, Vec<String>)>,
}

impl Masks {
    pub(in crate::data) fn read(
        library: &Library,
        moods: &[Mood],
        ruleset: Ruleset,
        findings: &mut Findings,
    ) -> Self {
        let index = Index::read(library, &[Kind::DesignMask], findings, |root, stack, from| {
            let read = |subject| read(root, subject, ruleset, &mut from.warnings);
            let is_weather = moods.iter().any(|mood| mood.mask.eq_ignore_ascii_case(&stack.id));
            Subject::of(&stack.id).or(is_weather.then_some(Subject::Weather)).map(read).transpose()
        });
        let (mut played, mut weathers, mut unmodelled) =
            <(DesignMasks, BTreeMap<_, _>, Vec<_>)>::default();
        let of_moods = moods.iter().map(|mood| (mood.mask.as_str(), Subject::Weather));
        for (id, subject) in MASKS.into_iter().chain(of_moods) {
            let Some(Ok(Some((mask, notes)))) = index.get(id) else {
                findings.bear_on_all(id, Some("until then, the base game's mask holds"));
                continue;
            };
            findings.bear_on_all(id, None);
            match subject {
                Subject::Ground(ground) => played.grounds[ground as usize] = mask.clone(),
                Subject::Biome(biome) => played.biome_sinking[biome as usize] = mask.sinking,
                Subject::Weather => _ = weathers.insert(id.to_lowercase(), mask.clone()),
            }
            unmodelled.push((id.to_owned(), subject, notes.clone()));
        }
        Self { played: Arc::new(played), weathers, unmodelled }
    }

    pub(crate) fn weather(&self, mood: &Mood) -> Option<&DesignMask> {
        self.weathers.get(&mood.mask.to_lowercase())
    }

    /// Each thing that is not modelled, once, with its masks: those of a matchup's fields, or else all.
    pub(crate) fn unmodelled(&self, matchup: Option<&Matchup>) -> Vec<String> {
        let is_played = |subject: Subject, matchup: &Matchup| match &matchup.population {
            Some(population) => population.fields.items().iter().any(|it| subject.is_on(it)),
            None => subject.is_on(&matchup.field),
        };
        let used = self.unmodelled.iter().filter(|it| matchup.is_none_or(|of| is_played(it.1, of)));
        grouped(used.flat_map(|(id, _, notes)| notes.iter().map(|it| (it.as_str(), id.as_str()))))
    }
}

/// A mask, and what is not modelled of it. Of a biome's, only the heat sinking is played.
fn read(
    root: &Node,
    subject: Subject,
    ruleset: Ruleset,
    warnings: &mut Warnings,
) -> Result<(DesignMask, Vec<String>)> {
    let (def, is_ground): (MaskDef, _) = (root.read()?, matches!(subject, Subject::Ground(_)));
    let (sticky, mut notes) = Effects::sticky(root, is_ground, ruleset, warnings)?;
    let mut whole = |key: &str, number: Option<f64>| {
        let number = number.unwrap_or(0.0);
        notes.extend((number.fract() != 0.0).then(|| format!("the fraction in a mask's {key}")));
        number.round() as i32
    };
    let mut mask = DesignMask {
        run_cost: def.move_cost_sprint_multiplier.or(1.0),
        cover: def.grants_guarded.unwrap_or(false),
        against_shots: whole("targetabilityModifier", def.targetability_modifier.get()),
        against_blows: whole("meleeTargetabilityModifier", def.melee_targetability_modifier.get()),
        aim: whole("toHitFromModifier", def.to_hit_from_modifier.get()),
        sinking: def.heat_sink_multiplier.or(1.0),
        heat: whole("heatPerTurn", def.heat_per_turn.get()),
        instability: def.stability_damage_multiplier.or(1.0),
        sight_cost: def.visibility_multiplier.or(1.0),
        sticky,
        ..DesignMask::default()
    };
    let mut known = Vec::from_iter(keys_of::<MaskDef>().iter().map(|&key| key.to_owned()));
    for &drive in Drive::ALL {
        for &class in WeightClass::ALL {
            let key = cost_key(drive, class);
            if let Some(cost) = root.get(&key).filter(|it| !it.is_null()) {
                mask.move_cost[drive as usize][class as usize] = cost.number(AMOUNT)?;
            }
            known.push(key);
        }
    }
    known.retain(|key| match subject {
        Subject::Ground(_) => true,
        Subject::Biome(_) => key == SINKING,
        Subject::Weather => !holds_any(key, "movecost guarded"),
    });
    if subject == Subject::Weather {
        // It is on everyone all the time, so it need be no status.
        mask.instability *= lasting_instability(root);
        notes.retain(|note| !note.starts_with(INSTABILITY));
    }
    let custom = root.get("Custom").into_iter().flat_map(Node::members);
    for member in root.members().filter(|it| !it.is_named("Custom")).chain(custom) {
        let key = member.name();
        let acts = match member.as_f64() {
            Some(factor) if holds_any(key, "multiplier movecost") => factor != 1.0,
            _ => is_set(member),
        };
        if acts && !is_any(key, &known) && !is_any(key, &STICKY) && !holds_any(key, IDLE) {
            notes.push(format!("mask's {key}"));
        }
    }
    Ok((mask, notes))
}

/// What a mask's sticky effects multiply instability by.
fn lasting_instability(mask: &Node) -> f64 {
    let lists = STICKY.iter().filter_map(|key| mask.get(key)).map(Node::list);
    let factor = |effect: Node| {
        let part = |name: &str| effect.get("statisticData")?.get(name);
        let is = |name: &str, text: &str| part(name).and_then(Node::as_str) == Some(text);
        let factor = part("modValue")?.as_f64().filter(|it| AMOUNT.contains(it));
        factor.filter(|_| is("statName", INSTABILITY) && is("operation", "Float_Multiply"))
    };
    lists.flat_map(|list| list.into_owned()).filter_map(factor).product()
}
