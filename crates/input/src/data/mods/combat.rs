//! Which of a pack's mods, and which of their keys, can change a fight, and how much of each is played.

use lancesim_rules::named_enum;

use super::modtek::Mod;
use crate::data::format::{holds_any, is_set};
use crate::mod_json::is_same_mod;
use crate::tree::Node;

named_enum! {
    pub(in crate::data) enum Extent {
        Modelled = "modelled",
        Partly = "partly modelled",
        NotRead = "not read",
    }
}

use Extent::*;

/// Each with what is left out of it. `docs/modpacks.md` has the same table, with what is read.
const COMBAT_MODS: [(&str, Extent, &str); 32] = [
    ("CBTBehaviorsEnhanced", Modelled, ""),
    ("CBTBehaviors", Modelled, ""),
    ("SizeMatters", Modelled, ""),
    ("ExpandedInitiative", Modelled, ""),
    ("CustomComponents", Modelled, ""),
    ("IRBTModUtils", Modelled, ""),
    ("MechEngineer", Partly, "armoured parts, and the engine of a mech that has none"),
    ("CustomAmmoCategories", Partly, "mines, smoke and forest fires"),
    ("CustomActivatableEquipment", Partly, "repairs, injectors and gear that is set off by hand"),
    ("CustomUnits", Partly, "four legs, squads, hovercraft and their hit tables"),
    ("IRTweaks", Partly, "called shots, damage by skill, and to-hit by stats"),
    (
        "SkillBasedInit",
        Partly,
        "reserving, pilots' tags in melee, and the settings of version 2 and later",
    ),
    ("PanicSystem", Partly, "resolve"),
    ("TisButAScratch", Partly, "feedback, and injuries to crews"),
    ("CleverGirl", Partly, "artillery strikes on the ground"),
    ("RolePlayer", Partly, "moods, and variables other than those for heat and melee"),
    ("Abilifier", Partly, "abilities that a pilot has to use"),
    ("EnvironmentalDesignMasks", Partly, "weather outside a population"),
    ("MechAffinity", NotRead, "pilots' quirks and affinities"),
    ("LowVisibility", NotRead, "sensors, ECM and stealth"),
    ("CustomStatisticEffects", NotRead, "effects that reach only some parts"),
    ("StrategicOperations", NotRead, "strafing, swarming and resupply"),
    ("ScalingAIDifficulty", NotRead, "bonuses for the AI after a player's wins"),
    ("FieldRepairs", NotRead, "units that start damaged"),
    ("ConcreteJungle", NotRead, "ambushes in towns"),
    ("MonsterMashup", NotRead, "giant units"),
    ("VehicleEvasivePipsGainiedAdditionalFix", NotRead, "extra evasion of vehicles"),
    ("EvasivePipsGainedAdditionalRestorer", NotRead, "extra evasion"),
    ("AbilityRealizer", NotRead, "the abilities of the AI's pilots"),
    ("StabilePiloting", NotRead, "instability by Piloting"),
    ("PilotQuirks", NotRead, "pilots' quirks"),
    ("PilotFatigue", NotRead, "tired pilots"),
];

/// Mods with code for the campaign, looks or speed, or for choosing who fights and where.
const OTHER_MODS: &str = "BTAdvancedBackgrounds BTAdvancedCore BTRandomStartByDifficultyMenu \
    BattletechPerformanceFix BiggerDrops CollateralDamage ColourfulFlashPoints CommanderPortraitLoader \
    ContractLanceRandomizer CustomFilters CustomLocalSettings CustomLocalization CustomPilotDecorator \
    CustomPrewarm CustomSalvage CustomShops CustomUnitDecorator CustomVoices DisorderlyWithdrawal \
    DropCostPerMech DropCostsEnhanced DynamicShops ExtendedConversations FYLS FastWorkOrderMover \
    FlashpointEnabler GlobalDifficulty HideCareerModeDays InnerSphereMap IttyBittyLivingSpace \
    JwNetOverride JwTweaks LewdableTanks LoanSharks LogoReplacement LootMagnet LostInSpace MapRandomizer \
    MechSprayPaint MissionControl ModTek MonthlyMoraleReset MonthlyTechAdjustment NavigationComputer \
    NewSaveFolder OnePointArmorStep PerformanceFixes PilotHealthPopup QuietDarius RarityTiedSpawner \
    RepairBays ResultOrientedItems SearchAndRescue SkipIntro SoldiersPiratesAssassinsMercs SystemRenamer \
    Timeline TrainingMissions VMMWSGC WarTechIIC";

#[derive(Clone, Debug)]
pub(in crate::data) struct CombatMod {
    pub name: String,
    pub extent: Extent,
    pub left_out: &'static str,
}

/// Those that can change a fight other than through their data, the best modelled first.
pub(in crate::data) fn combat_mods(mods: &[Mod]) -> Vec<CombatMod> {
    let sort = |it: &Mod| {
        let is_it = |name: &str| is_same_mod(name, &it.name);
        let (extent, left_out) = match COMBAT_MODS.iter().find(|row| is_it(row.0)) {
            Some(&(_, extent, left_out)) => (extent, left_out),
            None if !it.has_code() || OTHER_MODS.split_ascii_whitespace().any(is_it) => {
                return None;
            }
            None => (NotRead, "whatever its code does, which is not known"),
        };
        Some(CombatMod { name: it.name.clone(), extent, left_out })
    };
    let mut all: Vec<_> = mods.iter().filter_map(sort).collect();
    all.sort_by(|a, b| (a.extent, &a.name).cmp(&(b.extent, &b.name)));
    all.dedup_by(|a, b| a.name == b.name);
    all
}

/// Marks of keys that act in a fight.
const COMBAT: &str = "combat. hit crit crichance heat damage dmg armor accuracy jam burn fire mine ams aoe melee \
    injur panic eject initiative evas stab knock fall jump ammo explo variance bleed resolve shot \
    penalty bonus brace spawnprotection sensorlock c3 aura elevation shutdown support cockpit torso";
/// Marks of those among them that are for looks, logs, the mech bay and the campaign. The last are
/// read with the pack's parts.
const IDLE: &str = "show color colour string format floatie log tooltip descr phrase spam vfx fx scalex \
    scaley scalez offset message template display hud label marker preview panel icon trottle trees \
    minimap cost mechlab simbleed storage font width height paperdoll cheevon callout suffix \
    recovery salvage destroyedparts panicstates maximizer maxarmormaxes cheat manualeject healtime \
    checkstatname instabilitystatname armorstructurechanges componentexplosions heatsinkcapacitystat";

/// Whether a key of some mod's settings, at this path, is set and can change a fight.
pub(crate) fn bears_on_combat(path: &str, value: &Node) -> bool {
    let is_off = value.get("Enabled").is_some_and(|it| it.as_bool() == Some(false));
    is_set(value) && !is_off && holds_any(path, COMBAT) && !holds_any(path, IDLE)
}
