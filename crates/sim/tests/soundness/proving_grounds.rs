//! Matchups that between them give every rule a chance to act.

use lancesim_rules::Matchup;

use crate::{ARMED, ARSENAL, MODS, matchup};

const SCENARIO: &str = r#"
max_rounds = 15
field = { distance = [150, 600], cover = 0.3 }
# Low enough that no modifier of a blow is lost to the cap of 95 %.
set."Game.PilotingConstants.PilotingBaseFloor" = 0.4

[[lance]]
name = "Blue"
units = ["JR7-D", "GRF-1N", "GHR-5H", "HGN-733"]
pilot = { piloting = 3, guts = 4 }

[[lance]]
name = "Red"
units = ["FS9-H", "HBK-4G", "CPLT-C1", "STK-3F"]
pilot = { piloting = 7, guts = 7, tactics = 9 }

[unit.axeman]
base = "GHR-5H"
extra_equipment = { right_arm = ["Hatchet"] }
stats = { GuardLevelBonus = 2 }

[unit.brawler]
base = "GRF-1N"
extra_equipment = { right_arm = ["Hatchet", "SmallLaser"], left_leg = ["SmallLaser"] }
stats = { CBTBE_Kick_Extra_Hits_Count = 1, CBTBE_Punch_Target_Damage_Multi = 2, WalkHeatMod = 4 }

[unit.limper]
base = "SDR-5V"
stats = { CBTBE_ActuatorDamage_Malus = -2 }

# It loses actuators long before it loses limbs.
[unit.bare]
base = "axeman"
armor = 0
structure = 400

[unit.racer]
base = "BULLDOG"
class = "heavy"
armor = 1500
stats = { EvasivePipsGainedAdditional = 8 }

[unit.post]
base = "Heavy_Laser"
tags = []
armor = 900

[unit.light-post]
base = "post"
tons = 30
tags = ["unit_light"]

[unit.medium-post]
base = "post"
tons = 50
tags = ["unit_medium"]

[unit.heavy-post]
base = "post"
tons = 70
tags = ["unit_heavy"]

[unit.torch]
base = "FS9-H"
tags = ["head"]
extra_equipment = { left_torso = ["kicker", "hot"], right_torso = ["AC20 ammo"] }

[unit.hulk]
base = "BULLDOG"
armor = 10
structure = 500

[unit.hollow]
base = "AWS-8Q"
armor = 20
equipment = { right_arm = ["PPC"] }

[weapon.kicker]
base = "MediumLaser"
self_knockdown = 0.4
self_instability = 60

[item.hot]
base = "AC20 ammo"
per_round = { damage = 1, heat = 200 }

[weapon.PPC]
tags = ["IgnoreSizeMatters"]
ranges = { min = 90, short = 180, medium = 270, long = 360, max = 540 }
"#;

const BRAWLERS: &str = r#"lance.Blue.units=["axeman","brawler","limper","bare"]"#;
const TURRETS: &str =
    r#"lance.Red.units=["post","light-post","medium-post","heavy-post","Heavy_Building"]"#;
const VEHICLES: &str = r#"lance.Red.units=["racer","GALLEON","STRIKER","BULLDOG","DEMOLISHER"]"#;
const RACERS: &str = r#"lance.Red.units=["racer","racer"]"#;

pub(crate) fn all() -> Vec<Matchup> {
    let hot = "lance.Blue.doctrine.fire=all lance.Red.doctrine.fire=all field.biome=lunar";
    let mut grounds = vec![
        String::new(),
        BRAWLERS.to_owned(),
        format!("{hot} {BRAWLERS} lance.Blue.doctrine.movement=close"),
        format!("{hot} Quirks.shutdown_falls=true Quirks.skill_table=true"),
        // By default a jump onto a mech leaves the attacker unsteady whatever its flags say.
        format!(
            "{BRAWLERS} lance.Blue.doctrine.melee=dfa lance.Blue.doctrine.caution=0 \
             Game.ResolutionConstants.StabilityDumpDFA=0 CBTBE.Melee.AI.EvasionPipLostUtility=0 \
             CBTBE.Melee.DFA.AttackerInstabilityPerTargetTon=0 CBTBE.Melee.DFA.TargetDamagePerAttackerTon=4"
        ),
        "field.terrain.hills=0.3".to_owned(),
        TURRETS.to_owned(),
        VEHICLES.to_owned(),
        format!("{VEHICLES} lance.Red.doctrine.movement=close"),
    ];
    for attack in ["charge", "dfa", "kick", "punch", "physical_weapon"] {
        // With no guns to speak of, the one attack that is allowed is the best there is.
        let only = format!(
            "{BRAWLERS} lance.Blue.doctrine.melee={attack} lance.Blue.doctrine.caution=0 \
             weapon.MediumLaser.damage=1 weapon.PPC.damage=1 weapon.LargeLaser.damage=1"
        );
        grounds.extend(["", TURRETS, RACERS].map(|enemy| format!("{only} {enemy}")));
    }
    grounds.push(format!(
        "{BRAWLERS} lance.Blue.doctrine.movement=close lance.Red.units=[\"bare\",\"bare\"]"
    ));
    grounds.iter().map(|changes| matchup(SCENARIO, changes)).collect()
}

/// The same for the rules of the mods that a pack may have, which are all on.
pub(crate) fn with_mods() -> Vec<Matchup> {
    let on = "PanicSystem.Enabled PanicSystem.VehiclesCanPanic CAE.Enabled CAE.StoodUpPilotingRoll ExpandedInitiative.Enabled \
        IRTweaks.Fixes.SpawnProtection IRTweaks.Fixes.PainTolerance CBTBE.Features.BiomeBreaches";
    let all = format!(
        "{} Quirks.heat_cap_ignored=false CAC.ExternalHeatLimit=60 PanicSystem.BaseEjectionResist=30 \
         lance.Red.pilot=pilot_tough lance.Blue.units=[\"torch\",\"torch\",\"brawler\",\"HGN-733\"]",
        on.split_whitespace().map(|key| format!("{key}=true")).collect::<Vec<_>>().join(" ")
    );
    let hot = "lance.*.doctrine.fire=all PanicSystem.Enabled=false unit.JR7-D.dissipation=5 lance.Red.units=[\"JR7-D\",\"JR7-D\",\"torch\"]";
    let recoil = ["SelfKnockdown", "SelfInstability"].map(|kind| {
        let key = format!("IRTweaks.Combat.OnWeaponFireOpts.{kind}");
        format!("{key}TonnageBonusThreshold=30 {key}TonnageBonusFactor=0.04")
    });
    let skill = "SkillBasedInit.Enabled=true";
    let grounds = [
        "field.biome=martian".to_owned(),
        "lance.Red.units=[\"hollow\",\"hollow\"] PanicSystem.MechHealthForCrit=100 PanicSystem.BaseEjectionResist=75".to_owned(),
        format!("{hot} field.biome=lunar {skill}"),
        format!("{VEHICLES} {skill}"),
        "lance.Red.units=[\"hulk\",\"hulk\"] PanicSystem.MinimumDamagePercentageRequired=100 \
         PanicSystem.MinimumVehicleStructureDamageRequired=30 PanicSystem.BaseVehicleEjectionResist=20".to_owned(),
        TURRETS.to_owned(),
        format!("{TURRETS} {skill} lance.Blue.units=[\"torch\",\"GRF-1N\",\"HGN-733\"]"),
        format!("{} lance.Blue.doctrine.movement=hold IRTweaks.Combat.SpawnProtection.ApplyGuard=true field.distance=100", recoil.join(" ")),
        "lance.Red.doctrine.movement=close TisButAScratch.missionKillSeverityThreshold=20 TisButAScratch.debilSeverityThreshold=2".to_owned(),
        "TisButAScratch.debilIncapacitates=true TisButAScratch.debilSeverityThreshold=2 TisButAScratch.minBloodBank=9".to_owned(),
    ];
    grounds
        .iter()
        .map(|changes| matchup(&format!("{MODS}\n{SCENARIO}"), &format!("{all} {changes}")))
        .collect()
}

/// The same for the weapons and gear of packs.
pub(crate) fn with_arsenal() -> Vec<Matchup> {
    let scenario = format!(
        r#"max_rounds = 12
        rules.ruleset = "shipped"
        lance = [{{ name = "Blue", units = {ARMED:?} }}, {{ name = "Red", units = {ARMED:?} }}]
        {ARSENAL}"#
    );
    let grounds = [
        "",
        "lance.*.doctrine.style=game lance.*.doctrine.fire=all Game.ToHit.ToHitMediumRange=3 Game.ToHit.ToHitLongRange=6 CAE.Enabled=true",
        r#"lance.Blue.units=["bombard","tank"] lance.Red.units=["Heavy_Laser","Heavy_Building","tank"] field.distance=250"#,
        r#"lance.Blue.units=["Heavy_Building"] lance.Red.units=["bombard"] field.distance=250"#,
    ];
    grounds.iter().map(|changes| matchup(&scenario, changes)).collect()
}
