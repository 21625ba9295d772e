//! CustomActivatableEquipment: a part's `Auras`, and its `Custom.ActivatableComponent`.

use lancesim_rules::{
    Area, Aura, Blast, Chance, GearUse, Heat, Metres, Named, Part, Ruleset, Stat, Switch, When,
    limits,
};

use crate::data::format::{Tags, is_any};
use crate::data::game::effects::Effects;
use crate::data::key_reader::KeyReader;
use crate::tree::Node;
use crate::{Result, Warnings};

/// Marks of an aura's keys for looks, and for the stealth that only hides a unit from sight.
const IDLE_IN_AURA: &str = "id name reticle vfx sfx floatie spin hide notshow isnegative ispositive stealth \
    minefield removeonsensorlock";
/// Marks of a switch's keys for looks, the mech bay, and when in its turn a player may press the button.
const IDLE_IN_SWITCH: &str = "button message sound vfx sfx hide unique safeactivation canactivate tonnage \
    offlinestatus";
/// Marks of a blast's keys for looks, and of those that name stats.
const IDLE_IN_BLAST: &str = "vfx sfx sound actorstat";

/// The stats that a part's auras take their range from.
pub(in crate::data) fn range_stats(root: &Node) -> Vec<String> {
    let auras = root.get("Auras").map(Node::items).unwrap_or_default();
    auras
        .iter()
        .filter_map(|it| it.get("RangeStatistic")?.as_str())
        .filter(|it| !it.is_empty())
        .map(String::from)
        .collect()
}

/// Gives a part its auras, its switch and its blast. `effects` are those of its own file.
pub(in crate::data) fn read(
    root: &Node,
    part: &mut Part,
    effects: &mut Effects,
    ruleset: Ruleset,
    warnings: &mut Warnings,
) -> Result<()> {
    for block in KeyReader::new(root)?.list("Auras").iter().filter(|it| !it.is_null()) {
        add_aura(block, part, effects, ruleset, warnings)?;
    }
    let block = root.at("Custom.ActivatableComponent").filter(|it| !it.is_null()).map(Node::list);
    let Some(block) = block.as_deref().and_then(<[Node]>::first) else { return Ok(()) };
    let keys = KeyReader::new(block)?;
    let mut while_in = |key| {
        let own = Effects::lasting(keys.node(key), ruleset, warnings)?;
        effects.coverage = effects.coverage.plus(own.coverage);
        part.unmodelled.extend(own.unmodelled);
        Result::<_>::Ok(own.on_hit)
    };
    let (on, off) = (while_in("statusEffects")?, while_in("offlineStatusEffects")?);
    let tags: Option<Tags> = root.get("ComponentTags").map(Node::read).transpose()?.flatten();
    let is_tagged =
        |it: &GearUse| tags.iter().any(|tags| is_any(&format!("cae_ai_{it}"), &tags.items));
    let switch = Switch {
        on,
        off: off.into_iter().flat_map(|it| it.effects).collect(),
        game_uses: GearUse::ALL.iter().copied().filter(is_tagged).collect(),
        ..switch(&keys)?
    };
    if keys.is_on("ExplodeOnDamage")? {
        part.blast =
            keys.node("Explosion").map(|it| blast(it, &mut part.unmodelled)).transpose()?;
    }
    keys.skip(&["Explosion"]);
    part.unmodelled.extend(keys.unread(IDLE_IN_SWITCH, "switch"));
    fit(part, switch);
    Ok(())
}

fn add_aura(
    block: &Node,
    part: &mut Part,
    of_part: &mut Effects,
    ruleset: Ruleset,
    warnings: &mut Warnings,
) -> Result<()> {
    let keys = KeyReader::new(block)?;
    let effects = Effects::of_aura(keys.node("statusEffects"), ruleset, warnings)?;
    of_part.coverage = of_part.coverage.plus(effects.coverage);
    part.unmodelled.extend(effects.unmodelled);
    if effects.auras.is_empty() {
        return Ok(());
    }
    let range = keys.sum("Range")?;
    let range = keys.text("RangeStatistic")?.map_or(range, |stat| of_part.range_of(stat, range));
    let mut stats = |key| {
        let tags = keys.texts(key)?;
        let unknown = tags.iter().filter(|tag| Stat::of_encounter_tag(tag).is_none());
        part.unmodelled.extend(unknown.map(|tag| format!("an aura that needs the tag {tag}")));
        Result::<Option<Vec<_>>>::Ok(tags.iter().map(|tag| Stat::of_encounter_tag(tag)).collect())
    };
    let (Some(needs), Some(carrier_needs)) = (stats("neededTags")?, stats("neededOwnerTags")?)
    else {
        return Ok(());
    };
    let state =
        keys.node("State").map(|it| it.choice(&["Persistent", "Online", "Offline"])).transpose()?;
    let shared = Aura {
        range: Metres(range.clamp(0.0, limits::METRES)),
        includes_carrier: keys.is_on("ApplySelf")?,
        when: When::ALL[state.unwrap_or(0)],
        needs,
        carrier_needs,
        ..Aura::default()
    };
    part.auras.extend(effects.auras.into_iter().map(
        |Aura { name, effects, reaches, stacks, .. }| Aura {
            name,
            effects,
            reaches,
            stacks,
            ..shared.clone()
        },
    ));
    part.unmodelled.extend(keys.unread(IDLE_IN_AURA, "aura"));
    Ok(())
}

/// All but its effects and its uses.
fn switch(keys: &KeyReader) -> Result<Switch> {
    let heat = |key| keys.positive(key).map(|it| it.map(|it| Heat(it.ceil() as i32)));
    let chance = |key| keys.sum(key).map(|it| Chance(it.clamp(0.0, 1.0)));
    let amount = |key| keys.sum(key).map(|it| it.max(0.0));
    let among = keys.locations("FailCritLocations")?;
    Ok(Switch {
        starts_on: keys.is_on("ActiveByDefault")?,
        manual: keys.flag("CanNotBeActivatedManualy")? == Some(false),
        off_on_fall: keys.is_on("SwitchOffOnFall")?,
        on_at_heat: heat("AutoActivateOnHeat")?,
        off_below_heat: heat("AutoDeactivateOnHeat")?,
        on_at_overheat: keys.positive("AutoActivateOnOverheatLevel")?,
        off_below_overheat: keys.positive("AutoDeactivateOverheatLevel")?,
        on_incoming_heat: heat("AutoActivateOnIncomingHeat")?,
        charges: match keys.sum("ChargesCount")? {
            0.0 => None,
            ..0.0 => Some(limits::AMOUNT as u32),
            count => Some(count as u32),
        },
        fail_chance: chance("FailFlatChance")?,
        fail_per_round: chance("FailChancePerTurn")?,
        fail_per_use: chance("FailChancePerActivation")?,
        fail_per_piloting: chance("FailPilotingMult")?,
        fail_piloting: keys.number("FailPilotingBase")?.unwrap_or(Switch::default().fail_piloting),
        safe_rounds: amount("FailRoundsStart")? as u32,
        fails_at_end: keys.is_on("FailCheckOnActivationEnd")?,
        harmful_failures: Chance(keys.factor("UnsafeFailChance")?.min(1.0)),
        fail_locations: keys.locations("FailDamageLocations")?,
        fail_structure: amount("FailISDamage")?,
        fail_armor: amount("FailArmorDamage")?,
        fail_crits: keys.is_on("FailCrit")?,
        fail_crit_among: if keys.is_on("FailCritComponents")? { among } else { Vec::new() },
        fail_crits_itself: keys.is_on("SelfCrit")?,
        fail_instability: amount("FailStabDamage")?,
        ..Switch::default()
    })
}

fn blast(block: &Node, unmodelled: &mut Vec<String>) -> Result<Blast> {
    let keys = KeyReader::new(block)?;
    let amount = |key| keys.sum(key).map(|it| it.max(0.0));
    let area = Area {
        range: Metres(amount("Range")?.min(limits::METRES)),
        damage: amount("Damage")?,
        heat: amount("Heat")?,
        instability: amount("Stability")?,
        curve: None,
    };
    let by_stats =
        keys.text("DamageActorStat")?.is_some_and(|it| Stat::named(it) == Some(Stat::BlastDamage));
    let blast = Blast { chance: Chance(amount("Chance")?.min(1.0)), by_stats, area };
    unmodelled.extend(keys.unread(IDLE_IN_BLAST, "blast"));
    Ok(blast)
}

/// A switch that never changes leaves only the effects and the auras of its one state.
fn fit(part: &mut Part, switch: Switch) {
    let is_on = switch.starts_on;
    if if is_on { switch.can_go_off() || !switch.off.is_empty() } else { switch.can_come_on() } {
        part.switch = Some(switch);
        return;
    }
    let on = switch.on.into_iter().flat_map(|it| it.effects).collect();
    part.effects.extend(if is_on { on } else { switch.off });
    part.auras.retain(|aura| aura.when != if is_on { When::Off } else { When::On });
    part.auras.iter_mut().for_each(|aura| aura.when = When::Always);
}
