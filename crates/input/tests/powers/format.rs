use lancesim_input::{Changes, Override, Rulebook};
use lancesim_rules::Metres;
use lancesim_rules::power::{Area, AttackType, Despite, PowerType, Recipient, Seconds, StackType};

use crate::{BUILT_IN, EVERY_FIELD, file, last_power, load};

#[test]
fn a_definition_with_every_field_loads() {
    let (library, warnings) = load(EVERY_FIELD);
    assert_eq!(*warnings, []);
    let power = library.powers().last().unwrap();
    assert_eq!((power.title.as_str(), power.kind), ("The kitchen sink", PowerType::Toggle));
    assert_eq!(power.attack_types, [AttackType::Smashing, AttackType::Ranged, AttackType::Toxic]);
    assert_eq!((power.area, power.range, power.arc), (Area::Cone, Some(Metres(120.0)), 1.5));
    assert_eq!((power.box_offset, power.box_size), ([5.0, -10.0], [40.0, 60.0]));
    assert_eq!((power.recharge.rounds(), power.period), (4, Seconds(20.0)));
    assert_eq!((power.usage.life(), power.usage.most_life()), (Some(10), Some(30)));
    assert_eq!(power.starts_despite, Despite { shutdown: true, prone: false });
    assert_eq!(power.stays_despite, Despite { shutdown: false, prone: true });
    assert_eq!(power.chain, library.find("Coolant_Pod").ok());
    let change = &power.mods[0];
    assert_eq!((change.recipient, change.stack), (Recipient::Caster, StackType::Extend));
    assert_eq!((change.chance.constant(), change.delay), (Some(0.5), Seconds(10.0)));
}

fn first_words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.lines().filter_map(|line| line.trim().split([' ', '/']).next());
    words.filter(|word| word.starts_with(char::is_uppercase))
}

#[test]
#[ignore = "needs the corpus"]
fn that_definition_has_every_field_of_the_manual() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/manuals/power-defs.txt");
    let manual = std::fs::read_to_string(path).unwrap();
    let block = &manual[manual.find("\n{").unwrap()..manual.find("{...}").unwrap()];
    let ours: Vec<_> = first_words(EVERY_FIELD).collect();
    assert!(first_words(block).count() > 100);
    assert_eq!(first_words(block).find(|field| !ours.contains(field)), None);
}

#[test]
fn the_docs_name_every_field() {
    let docs = include_str!("../../../../docs/powers.md");
    let fields = first_words(EVERY_FIELD).filter(|&word| word != "Power" && word != "Activate");
    let missing: Vec<_> = fields.filter(|field| !docs.contains(&format!("`{field}`"))).collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn layout_and_case_do_not_matter() {
    let tidy =
        file("Type kToggle;EntsAffected kFoe, kCaster;AttribMod {;Attrib Heat;Magnitude 5;}");
    let untidy = [
        tidy.replace('\n', "\r\n"),
        tidy.replace('\n', "\r"),
        tidy.replace('\n', " // note\n\n"),
        tidy.replace(' ', "\t\u{a0}"),
        tidy.replace(" {\n", "\n{"),
        tidy.replace(", ", " "),
        tidy.replace("kToggle", "\"toggle\"").replace("Heat", "KHEAT").replace("Type", "tYPE"),
        tidy.replace("5\n}\n}\n", "5.0}}"),
    ];
    for text in untidy {
        assert_eq!(last_power(&text), last_power(&tidy), "{text}");
    }
}

#[test]
fn the_built_in_set_is_clean_and_can_be_replaced() {
    let (stock, warnings) = load("");
    assert_eq!((stock.powers().len(), warnings.len()), (9, 0));
    let (changed, _) = load(&BUILT_IN.replace("RechargeTime 40", "RechargeTime 20"));
    assert_eq!(changed.powers().len(), 9);
    assert_eq!(changed.key("power.Coolant_Vent.RechargeTime").unwrap().value, Some(20.0));
}

#[test]
fn a_shown_definition_reads_back_the_same() {
    let (library, _) = load(EVERY_FIELD);
    let shown: String =
        (0..library.powers().len()).map(|index| library.definition(index)).collect();
    assert_eq!(load(&shown).0.powers(), library.powers());
}

#[test]
fn keys_change_a_power_and_keep_to_their_bounds() {
    let (stock, _) = load("");
    let set = |name: &str, value: f64| {
        let set = Override::new(name, &value.to_string(), "--set")?;
        Rulebook::load(&Changes::setting([set])).map(|book| book.powers)
    };
    let changed = set("POWER.pilot.guts.coolant_vent.attribmod.2.magnitude", 5.0).unwrap();
    let key = |library: &lancesim_input::powers::Library| {
        library.key("power.Coolant_Vent.AttribMod.2.Magnitude").unwrap()
    };
    assert_eq!((key(&stock).value, key(&changed).value), (Some(8.0), Some(5.0)));
    assert_eq!(key(&stock).name, "power.Pilot.Guts.Coolant_Vent.AttribMod.2.Magnitude");
    assert!(stock.keys().contains(&key(&stock)));

    for (name, value, expected) in [
        ("power.Coolant_Vent.RechargeTime", -1.0, "must be from 0"),
        ("power.Coolant_Vent.RechargeTime", f64::NAN, "must be a number"),
        ("power.Coolant_Pod.NumCharges", 1.5, "whole number"),
        ("power.MASC.AttribMod.2.Magnitude", -5.0, "cannot be negative"),
        ("power.MASC.AttribMod.3.Magnitude", 1.0, "not a number of the power"),
        ("power.MASC.Recharge", 1.0, "did you mean `RechargeTime`"),
        ("power.MASK.Range", 1.0, "Gear.Movement.MASC"),
        ("power.Range", 1.0, "not the key"),
    ] {
        let error = set(name, value).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_short_name_that_fits_two_powers_is_refused() {
    let (library, _) = load("Power Mine.Gear.MASC {}");
    let error = library.find("masc").unwrap_err().to_string();
    assert!(error.contains("`Gear.Movement.MASC` or `Mine.Gear.MASC`"), "{error}");
}
