use lancesim_rules::power::{Expression, Facts, Gauge, Reading, Who};
use lancesim_rules::{Stat, WeightClass};

use crate::{file, last_power, load};

/// A caster and a target, as far as these tests ask.
#[derive(Clone, Copy, Default)]
struct Pair {
    classes: [u8; 2],
    to_hit: [f64; 2],
    caster_owns: Option<usize>,
}

impl Facts for Pair {
    fn read(&mut self, who: Who, reading: Reading) -> f64 {
        match reading {
            Reading::Gauge(Gauge::Archetype) => self.classes[who as usize].into(),
            Reading::Stat(Stat::Accuracy) => self.to_hit[who as usize],
            Reading::Owns(power) => (who == Who::Source && self.caster_owns == Some(power)).into(),
            other => panic!("{other:?} was not expected"),
        }
    }

    fn rand(&mut self) -> f64 {
        0.25
    }
}

fn holds(expression: &Option<Expression>, mut pair: Pair) -> bool {
    expression.as_ref().unwrap().holds(&mut pair)
}

fn of_classes(caster: WeightClass, target: WeightClass) -> Pair {
    Pair { classes: [caster as u8, target as u8], ..Pair::default() }
}

#[test]
fn the_manuals_first_example_is_a_class_or_a_power() {
    let example = "BuyRequires Inherent.Inherent.Brawl $archetype @Class_Mastermind == ||";
    let text = |line: &str| format!("Power Inherent.Inherent.Brawl {{}}\n{}", file(line));
    let (library, warnings) = load(&text(example));
    assert!(warnings[0].message().contains("`@Class_Mastermind` is no weight class"));
    let brawler = Pair { caster_owns: library.find("Brawl").ok(), ..Pair::default() };
    let assault = of_classes(WeightClass::Assault, WeightClass::Light);

    let requires = last_power(&text(example)).buy_requires;
    assert!(holds(&requires, brawler) && !holds(&requires, assault));
    let requires = last_power(&text(&example.replace("Mastermind", "Assault"))).buy_requires;
    assert!(holds(&requires, brawler) && holds(&requires, assault));
    assert!(!holds(&requires, of_classes(WeightClass::Heavy, WeightClass::Assault)));
}

#[test]
fn the_manuals_second_example_is_about_the_target() {
    use WeightClass::*;
    let requires = last_power(&file("TargetRequires $archetype @Class_Blaster !=")).target_requires;
    assert!([Light, Assault].into_iter().all(|class| holds(&requires, of_classes(Light, class))));
    let requires = last_power(&file("TargetRequires $archetype @Class_Light !=")).target_requires;
    assert!(holds(&requires, of_classes(Light, Heavy)));
    assert!(!holds(&requires, of_classes(Heavy, Light)));
}

#[test]
fn the_manuals_third_example_reads_the_casters_stat() {
    let highlight = last_power(&file("HighlightEval cur.ToHit source> 12 <")).highlight;
    assert!(holds(&highlight, Pair { to_hit: [11.0, 99.0], ..Pair::default() }));
    assert!(!holds(&highlight, Pair { to_hit: [12.0, 0.0], ..Pair::default() }));
}

#[test]
fn operators_take_their_values_in_order() {
    let deepest = format!("{}{}", "1 ".repeat(16), "+ ".repeat(15));
    for (text, expected) in [
        ("7 2 -", 5.0),
        ("7 2 /", 3.5),
        ("7 2 %", 1.0),
        ("7 0 /", 0.0),
        ("1 2 3 * +", 7.0),
        ("4 9 min 2 max negate", -4.0),
        ("2 2 <= 2 2 < +", 1.0),
        ("3 2 >= 3 3 > && !", 1.0),
        ("0 -5 || kTrue AND", 1.0),
        ("rand 4 *", 1.0),
        ("1e300 1e300 *", 1e6),
        ("1e300 1e300 * 0 *", 0.0),
        ("ToHit target> ToHit -", 3.0),
        (&deepest, 16.0),
    ] {
        let expression = last_power(&file(&format!("HighlightEval {text}"))).highlight.unwrap();
        let mut pair = Pair { to_hit: [2.0, 5.0], ..Pair::default() };
        assert_eq!(expression.value(&mut pair), expected, "{text}");
    }
}

#[test]
fn a_power_that_does_not_exist_warns_and_is_never_owned() {
    let text = file("ActivateRequires Pilot.Guts.Bulwork source>");
    let warning = load(&text).1[0].to_string();
    assert!(warning.contains("did you mean `Pilot.Guts.Bulwark`"), "{warning}");
    assert!(!holds(&last_power(&text).activate_requires, Pair::default()));
}
