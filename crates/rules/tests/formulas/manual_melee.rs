//! The manual of CBT Behaviors Enhanced on melee. 50 t strikes 70 t throughout.

use lancesim_rules::Actuator::{self, *};
use lancesim_rules::Location::{self, *};
use lancesim_rules::critical::Actuators;
use lancesim_rules::hit_location::{self, Table};
use lancesim_rules::melee::Attack::{self, *};
use lancesim_rules::melee::{self, Limb, Spec};
use lancesim_rules::{Metres, Named, Side, Stats, Tons, Unit, UnitKind};

use crate::{Melee, PLAIN, documented, stats};

#[test]
fn each_attack_at_the_defaults() {
    let blow = |attack| Melee { hexes: 3, ..PLAIN }.blow(&documented(""), attack);
    assert_eq!(blow(Charge), [75.0, 38.0, 140.0, 53.0]);
    assert_eq!(blow(Dfa), [100.0, 50.0, 105.0, 70.0]);
    assert_eq!(blow(Kick), [50.0, 25.0, 0.0, 0.0]);
    assert_eq!(blow(Punch), [25.0, 25.0, 0.0, 0.0]);
    assert_eq!(blow(PhysicalWeapon), [100.0, 50.0, 0.0, 0.0]);
}

#[test]
fn a_charge_adds_before_it_multiplies_by_hexes() {
    let attacker_stats = "CBTBE_Charge_Target_Damage_Mod=4 CBTBE_Charge_Target_Damage_Multi=1.1";
    let settings = documented("CBTBE.Melee.Charge.MultiplyAttackerSelfDamageByHexesMoved=true");
    // (25 + 4) x 1.1 x 3 is 95.7.
    let blow = Melee { hexes: 3, attacker_stats, ..PLAIN }.blow(&settings, Charge);
    assert_eq!((blow[0], blow[2]), (96.0, 420.0));
    assert_eq!([24.0, 25.0, 72.0].map(|metres| melee::hexes(&settings, Metres(metres))), [1, 2, 3]);
}

#[test]
fn death_from_above_rounds_up_before_its_modifiers_too() {
    let settings = documented("CBTBE.Melee.DFA.TargetDamagePerAttackerTon=0.25");
    let attacker_stats = "CBTBE_DFA_Target_Damage_Multi=2";
    // The ceiling of 12.5, doubled.
    assert_eq!(Melee { attacker_stats, ..PLAIN }.blow(&settings, Dfa)[0], 26.0);
}

/// Every `_Mod`, `_Multi` and `_Reduction_Multi` of the manual's list changes its own amount only.
#[test]
fn each_stat_of_damage_and_instability_does_what_its_name_says() {
    let settings = documented("");
    let names = ["Charge", "DFA", "Kick", "Punch", "Physical_Weapon"];
    let amounts =
        ["Target_Damage", "Target_Instability", "Attacker_Damage", "Attacker_Instability"];
    let even = Melee { tons: [40.0, 80.0], ..PLAIN };
    for (&attack, name) in Attack::ALL.iter().zip(names) {
        let plain = even.blow(&settings, attack);
        for (index, amount) in amounts.iter().enumerate().filter(|(index, _)| plain[*index] > 0.0) {
            let check = |attacker_stats: &str, target_stats: &str, value| {
                let mut expected = plain;
                expected[index] = value;
                let found = Melee { attacker_stats, target_stats, ..even }.blow(&settings, attack);
                assert_eq!(found, expected, "{attacker_stats}{target_stats}");
            };
            check(&format!("CBTBE_{name}_{amount}_Mod=7"), "", plain[index] + 7.0);
            check(&format!("CBTBE_{name}_{amount}_Multi=3"), "", plain[index] * 3.0);
            // Whoever suffers an amount reduces it with the stat named for the target.
            let reduction = format!("CBTBE_{name}_{}_Reduction_Multi=0.5", amounts[index % 2]);
            let (own, theirs) = if index < 2 { ("", &*reduction) } else { (&*reduction, "") };
            check(own, theirs, plain[index] / 2.0);
        }
        let modifier = |own: &str| Spec::new(&settings, attack, &stats(own)).modifier;
        let base = if attack == Kick { -2 } else { 0 };
        assert_eq!(modifier(&format!("CBTBE_{name}_Attack_Mod=3")), base + 3);
    }
}

#[test]
fn a_units_own_amounts_per_ton_replace_the_defaults() {
    let attacker_stats = "CBTBE_Physical_Weapon_Target_Damage_Per_Attacker_Ton=0.3 \
                          CBTBE_Physical_Weapon_Target_Instability_Per_Attacker_Ton=0.1 \
                          CBTBE_Punch_Target_Damage_Per_Attacker_Ton=1.1";
    let blow = |attack| Melee { attacker_stats, ..PLAIN }.blow(&documented(""), attack);
    assert_eq!(blow(PhysicalWeapon)[..2], [15.0, 5.0]);
    assert_eq!(blow(Punch)[0], 55.0);
}

#[test]
fn clusters_and_extra_hits() {
    let hits = |changes, attack, own, damage| -> Vec<f64> {
        let settings = documented(changes);
        Spec::new(&settings, attack, &stats(own)).target_hits(&settings, damage).collect()
    };
    assert_eq!(hits("", Charge, "", 60.0), [25.0, 25.0, 10.0]);
    assert_eq!(hits("CBTBE.Melee.DFA.DamageClusterDivisor=40", Dfa, "", 60.0), [40.0, 20.0]);
    for (attack, extra) in [
        (Kick, "CBTBE_Kick_Extra_Hits_Count=2.9"),
        (Punch, "CBTBE_Punch_Extra_Hits_Count=2"),
        (PhysicalWeapon, "CBTBE_Physical_Weapon_Extra_Hits_Count=2"),
    ] {
        assert_eq!(hits("", attack, "", 60.0), [60.0]);
        assert_eq!(hits("", attack, extra, 60.0), [60.0; 3]);
        assert_eq!(
            hits("CBTBE.Melee.ExtraHitsAverageAllDamage=true", attack, extra, 60.0),
            [20.0; 3]
        );
    }
}

/// The to-hit modifier and strength with these actuators broken on both sides.
fn with_broken(attack: Attack, actuators: &[Actuator]) -> Option<(i32, f64)> {
    let (settings, mech) = (documented(""), Unit::new("mech", UnitKind::Mech, Tons(50.0)));
    let each = Location::MECH.iter().flat_map(|&limb| actuators.iter().map(move |&a| (limb, a)));
    let broken = each.fold(Actuators::default(), |all, (l, a)| all.with(Actuators::one(l, a)));
    let limb = Limb::best(&settings, attack, (&mech, &Stats::default()), broken)?;
    Some((limb.modifier(&settings, attack), limb.strength(&settings, attack)))
}

#[test]
fn every_row_of_the_table_of_actuators() {
    assert_eq!(with_broken(Kick, &[Hip]), None);
    assert_eq!(with_broken(Kick, &[UpperLeg]), Some((2, 0.5)));
    assert_eq!(with_broken(Kick, &[LowerLeg]), Some((2, 0.5)));
    assert_eq!(with_broken(Kick, &[UpperLeg, LowerLeg]), Some((4, 0.25)));
    assert_eq!(with_broken(Kick, &[Foot]), Some((1, 1.0)));
    for (attack, each) in [(Punch, 0.5), (PhysicalWeapon, 1.0)] {
        assert_eq!(with_broken(attack, &[Shoulder]), None);
        assert_eq!(with_broken(attack, &[UpperArm]), Some((2, each)));
        assert_eq!(with_broken(attack, &[LowerArm]), Some((2, each)));
        assert_eq!(with_broken(attack, &[UpperArm, LowerArm]), Some((4, each * each)));
    }
    assert_eq!(with_broken(Punch, &[Hand]), Some((1, 1.0)));
    assert_eq!(with_broken(PhysicalWeapon, &[Hand]), None);
    // A quarter of 50 and of 25, rounded up.
    let kick = Melee { broken_actuators: 2, ..PLAIN }.blow(&documented(""), Kick);
    assert_eq!(kick[..2], [13.0, 7.0]);
}

#[test]
fn every_row_of_the_hit_tables() {
    let order = [LeftLeg, LeftArm, LeftTorso, CenterTorso, RightTorso, RightArm, RightLeg, Head];
    let weights = |table, side| {
        let weights = hit_location::mech(&documented(""), table, side);
        order.map(|location| weights[location])
    };
    for &side in Side::ALL {
        assert_eq!(weights(Table::Kick, side), [50, 0, 0, 0, 0, 0, 50, 0]);
        assert_eq!(weights(Table::Prone, side), [8, 8, 16, 32, 16, 8, 8, 1]);
    }
    assert_eq!(weights(Table::Punch, Side::Front), [0, 17, 17, 16, 17, 17, 0, 16]);
    assert_eq!(weights(Table::Punch, Side::Rear), [0, 17, 17, 16, 17, 17, 0, 16]);
    assert_eq!(weights(Table::Punch, Side::Left), [0, 34, 34, 16, 0, 0, 0, 16]);
    assert_eq!(weights(Table::Punch, Side::Right), [0, 0, 0, 16, 34, 34, 0, 16]);
    assert_eq!(weights(Table::Standard, Side::Front), [8, 10, 14, 16, 14, 10, 8, 1]);
    assert_eq!(weights(Table::Standard, Side::Rear), [5, 4, 14, 16, 14, 4, 5, 0]);
    assert_eq!(weights(Table::Standard, Side::Left), [28, 28, 28, 4, 0, 0, 0, 1]);
    assert_eq!(weights(Table::Standard, Side::Right), [0, 0, 0, 4, 28, 28, 28, 1]);
}

#[test]
fn each_attack_rolls_on_its_own_table() {
    let table =
        |attack: Attack, own: &str| attack.table(&documented(""), &stats(own), Side::Left, false).0;
    let tables = [Charge, Dfa, Kick, Punch, PhysicalWeapon].map(|attack| table(attack, ""));
    assert_eq!(tables, [Table::Standard, Table::Punch, Table::Kick, Table::Punch, Table::Standard]);
    let named =
        |word| table(PhysicalWeapon, &format!("CBTBE_Physical_Weapon_Location_Table={word}"));
    assert_eq!(
        ["PUNCH", "KICK", "STANDARD"].map(named),
        [Table::Punch, Table::Kick, Table::Standard]
    );
    assert_eq!(
        Dfa.table(&documented(""), &Stats::default(), Side::Front, true),
        (Table::Standard, Side::Rear)
    );
    let on_prone =
        |attack: Attack| attack.table(&documented(""), &Stats::default(), Side::Front, true).0;
    assert_eq!(
        [Kick, Punch, PhysicalWeapon].map(on_prone),
        [Table::Kick, Table::Punch, Table::Prone]
    );
    assert_eq!([Dfa, Charge].map(Attack::own_table), [Table::Kick, Table::Standard]);
}

#[test]
fn a_physical_weapon_needs_its_stat_and_brings_its_own_flags() {
    let settings = documented("");
    let open = |own| PhysicalWeapon.is_open_to(&settings, UnitKind::Mech, &stats(own));
    assert!(open("CBTBE_Punch_Is_Physical_Weapon=true") && !open(""));
    let flags = |name: &str| {
        let own = stats(&format!("CBTBE_Physical_Weapon_Unsteady_{name}=true"));
        let spec = Spec::new(&settings, PhysicalWeapon, &own);
        [spec.unsteadies_attacker_on_hit, spec.unsteadies_attacker_on_miss, spec.unsteadies_target]
    };
    assert_eq!(flags("Attacker_On_Hit"), [true, false, false]);
    assert_eq!(flags("Attacker_On_Miss"), [false, true, false]);
    assert_eq!(flags("Target_On_Hit"), [false, false, true]);
}

#[test]
fn a_prone_target_is_two_easier_and_a_vehicle_loses_four_pips() {
    let settings = documented("Game.ToHit.ToHitProneTargetBonusMelee=0");
    assert_eq!(melee::down_modifier(&settings, true, false), -2);
    assert_eq!(Spec::new(&settings, Dfa, &Stats::default()).vehicle_pips_removed, 4);
}
