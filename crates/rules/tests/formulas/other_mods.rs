//! Worked examples for the mods that packs play besides the two.

use lancesim_rules::Location::*;
use lancesim_rules::injury::{self, BodyPart, Harm, Wound};
use lancesim_rules::outfit::{self, Plating};
use lancesim_rules::panic::{self, Nerve, Plight};
use lancesim_rules::stability::{self, Recoil};
use lancesim_rules::to_hit::{self, RollCorrection};
use lancesim_rules::{
    ByLocation, Chance, Heat, Operation, Pilot, Ruleset, Settings, ThroughArmor, Tons, Unit,
    UnitKind, critical, heat, initiative,
};

use crate::{assert_close, documented, guts, piloting, settings, stats};

fn shipped(changes: &str) -> Settings {
    settings(Ruleset::Shipped, changes)
}

fn mech(tons: f64) -> Unit {
    Unit::new("mech", UnitKind::Mech, Tons(tons))
}

#[test]
fn a_shown_75_hits_by_the_strength_of_the_correction() {
    let hits = |strength| {
        let settings = shipped(&format!("AIM.RollCorrectionStrength={strength}"));
        (RollCorrection::new(&settings).real_chance(Chance(0.75)).0 * 1000.0).round()
    };
    assert_eq!([0.0, 0.5, 1.0].map(hits), [750.0, 797.0, 840.0]);
}

#[test]
fn aim_sets_the_steps_and_the_limits_of_the_chance() {
    let shown = |changes, base| to_hit::shown_chance(&shipped(changes), base, 0).0;
    assert_eq!([shown("", 0.776), shown("AIM.HitChanceStep=0.05", 0.776)], [0.776, 0.8]);
    let wide = "AIM.MinFinalHitChance=0.01 AIM.MaxFinalHitChance=0.99";
    assert_eq!([shown(wide, -1.0), shown(wide, 2.0), shown("", 2.0)], [0.01, 0.99, 0.95]);
}

#[test]
fn the_streak_breaker_follows_its_threshold_and_divider() {
    let gain = |changes| to_hit::streak_gain(&shipped(changes), Chance(0.75));
    assert_close(gain(""), 0.05);
    assert_close(gain("AIM.MissStreakBreakerThreshold=0.55 AIM.MissStreakBreakerDivider=2"), 0.1);
    assert_eq!(
        [gain("AIM.MissStreakBreakerDivider=0"), gain("AIM.MissStreakBreakerDivider=-0.2")],
        [0.0, 0.2]
    );
}

#[test]
fn guard_does_not_lessen_instability_and_a_multiplier_counts_twice() {
    assert_eq!(20.0 * stability::share_of_hit(&shipped(""), 0.8, 0.5), 5.0);
    assert_eq!(20.0 * stability::share_of_hit(&documented(""), 0.8, 0.5), 8.0);
}

#[test]
fn a_critical_hit_through_armour_and_on_bare_structure() {
    let weapon = ThroughArmor { multiplier: 2.0, shards: 0.5, thickness: 80.0 };
    assert_close(
        critical::chance_through_armor(&shipped(""), 60.0 / 80.0, [40.0, 100.0], &weapon).0,
        0.325,
    );
    let pack = shipped("Game.ResolutionConstants.MinCritChance=10");
    assert_eq!([0.9, 0.25].map(|left| critical::chance(&pack, left, 1.0).0), [0.5, 0.75]);
}

#[test]
fn a_hot_target_takes_less_heat_and_a_cap_can_cut_it() {
    assert_eq!(heat::of_hits(&shipped(""), &stats(""), Heat(75), 15.0), 7.0);
    let taken = |changes| heat::inflicted(&shipped(changes), Heat(70), Heat(10), 40.0);
    assert_eq!(taken("CAC.ExternalHeatLimit=85 Quirks.heat_cap_ignored=false"), Heat(25));
    assert_eq!(taken("CAC.ExternalHeatLimit=85"), Heat(40));
}

#[test]
fn a_flamer_does_35_to_a_vehicle_at_200_percent() {
    let pack = shipped("WeaponRealizer.heatDamagePercentApplicationToVehicle=200");
    assert_eq!(5.0 + 15.0 * heat::as_damage(&pack, UnitKind::Vehicle), 35.0);
}

#[test]
fn mech_engineer_adds_multiplies_subtracts_and_divides_but_never_past_a_set() {
    use Operation::*;
    let changes = [(Divide, 2.0), (Subtract, 4.0), (Multiply, 3.0), (Add, 6.0)];
    assert_eq!(Operation::fold(10.0, changes.into_iter(), true), (16.0 * 3.0 - 4.0) / 2.0);
    assert_eq!(Operation::fold(10.0, changes.into_iter(), false), 9.0);
    let reset = [(Add, 5.0), (Set, 1.0), (Multiply, 3.0), (Add, 1.0)];
    assert_eq!(Operation::fold(10.0, reset.into_iter(), true), 6.0);
}

#[test]
fn guts_6_with_an_ability_resists_a_fall_54_times_in_100() {
    let pack = shipped("IRTweaks.Enabled=true IRTweaks.Combat.PainTolerance.ResistPerGuts=15");
    let pilot = Pilot { guts_ability_bonus: 1, ..Pilot::default() };
    let skill = lancesim_rules::check::Skill::guts(&pack, &pilot, &stats("Guts=6"));
    let resists = |harm| injury::resistance(&pack, skill, harm).0;
    assert_close(resists(Harm::Fall), 0.54);
    assert_close(resists(Harm::SideTorso), 0.5);
    assert_close(resists(Harm::Explosion { was_full: true }), 0.59);
    // 7 x 0.5 rounds down to 3, of 5 points each.
    assert_close(resists(Harm::HeadHit { damage: 7.0, armor_held: true }), 0.45);
    assert_close(resists(Harm::HeadHit { damage: 7.0, armor_held: false }), 0.25);
    // A quarter of the way from 42 to 150.
    assert_close(resists(Harm::Heat(Heat(69))), 0.35);
    assert_eq!(injury::resistance(&shipped(""), guts(&pack, 10), Harm::Fall), Chance::NEVER);
}

#[test]
fn guts_4_has_6_blood_and_a_second_bleed_multiplies_the_rate() {
    let pack = shipped(
        "TisButAScratch.factorBloodBankMult=1 TisButAScratch.baseBloodBankAdd=2 \
         TisButAScratch.minBloodBank=3 TisButAScratch.additiveBleedingFactor=0.75",
    );
    assert_eq!(["Guts=4", "Guts=0"].map(|it| injury::blood(&pack, &stats(it))), [6.0, 3.0]);
    let wound = Wound {
        name: String::new(),
        part: BodyPart::Torso,
        severity: 2,
        is_burn: false,
        bleeds: true,
        effects: Vec::new(),
    };
    assert_eq!([0.0, 2.0].map(|rate| injury::bleeding_after(&pack, rate, &wound)), [2.0, 3.5]);
}

#[test]
fn a_stressed_pilot_who_scores_92_fails_under_61_and_ejects_under_17() {
    let (pack, pilot) = (shipped(""), Pilot::default());
    let mut rear_armor = ByLocation([0.0; 8]);
    [LeftTorso, RightTorso, CenterTorso].into_iter().for_each(|at| rear_armor[at] = 20.0);
    let whole =
        Plating { armor: ByLocation([80.0; 8]), rear_armor, structure: ByLocation([60.0; 8]) };
    let mut now = whole;
    (now.armor[CenterTorso], now.structure[CenterTorso]) = (0.0, 30.0);
    for lost in [LeftTorso, LeftArm, RightLeg] {
        (now.armor[lost], now.rear_armor[lost], now.structure[lost]) = (0.0, 0.0, 0.0);
    }
    let score = Plight {
        kind: UnitKind::Mech,
        now,
        whole: &whole,
        stats: &stats("Guts=5"),
        health: 1.0,
        blood: 1.0,
        bleeding: 0.0,
        unsteady: false,
        has_fallen: false,
        weaponless: false,
        overheated: false,
        shut_down: false,
        heat_taken: 0.0,
        allies_lost: 0.0,
    }
    .score(&pack);
    assert_eq!((score.round(), panic::needed(&pack, &pilot, Nerve::Stressed, score)), (92.0, 61));
    let ejects = |nerve| panic::ejection(&pack, &pilot, UnitKind::Mech, nerve, score).0;
    assert_eq!([ejects(Nerve::Unsettled), ejects(Nerve::Stressed)], [0.0, 16.0 / 99.0]);
}

fn phase(settings: &Settings, unit: &Unit) -> i32 {
    initiative::phase(settings, &outfit::stats(settings, unit, &Pilot::default()))
}

#[test]
fn expanded_initiative_goes_by_tonnage() {
    let pack = shipped("ExpandedInitiative.Enabled=true");
    let tons = [19.0, 20.0, 25.0, 35.0, 45.0, 55.0, 65.0, 75.0, 90.0, 100.0, 105.0];
    assert_eq!(tons.map(|tons| phase(&pack, &mech(tons))), [1, 2, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
    assert_eq!(
        ["BaseInitiative=-1", "BaseInitiative=12"].map(|it| initiative::phase(&pack, &stats(it))),
        [1, 10]
    );
}

#[test]
fn fifty_tons_with_skills_of_5_and_a_roll_of_4_has_initiative_15_or_8_if_prone() {
    let pack = shipped("SkillBasedInit.Enabled=true");
    let rolled = phase(&pack, &mech(50.0)) + 4;
    let prone = initiative::handicap(&pack, piloting(&pack, 5), [true, false, false]);
    assert_eq!([31 - rolled, 31 - rolled - prone], [15, 8]);
    assert_eq!(
        [1, 5, 10].map(|rating| initiative::roll(piloting(&pack, rating))),
        [3..=9, 1..=7, 0..=4]
    );
    // The usual is 5 points of rating a ton, and 7 is 1.4 times that.
    assert_eq!(phase(&pack, &Unit { engine_rating: Some(350.0), ..mech(50.0) }) + 4, rolled - 4);
}

#[test]
fn piloting_5_with_a_bonus_stands_70_times_in_100() {
    let (pack, own) = (
        shipped("CAE.Enabled=true CAE.StoodUpPilotingRoll=true"),
        stats("Piloting=5 CAEStoodUpRollMod=0.2"),
    );
    assert_close(stability::standing(&pack, &own, 0, false).unwrap().0, 0.7);
    assert_close(stability::standing(&pack, &own, 2, true).unwrap().0, 0.4);
    assert_eq!(stability::standing(&shipped("CAE.Enabled=true"), &own, 0, false), None);
}

#[test]
fn weight_and_piloting_lessen_recoil() {
    let keys = [
        "PilotingFactor=0.01",
        "TonnageFactor=0.01",
        "TonnageBonusFactor=0.05",
        "BracedFactor=100",
    ];
    let keys = keys.map(|key| format!("IRTweaks.Combat.OnWeaponFireOpts.SelfKnockdown{key}"));
    let pack = shipped(&format!("IRTweaks.Enabled=true {}", keys.join(" ")));
    let falls = |tons, braced| {
        Recoil { fall: 1.5, instability: 0.0 }.felt(&pack, &mech(tons), 5, braced).fall
    };
    assert_close(falls(50.0, false), 0.95);
    assert_close(falls(105.0, false), 0.15);
    assert_eq!(falls(50.0, true), 0.0);
}
