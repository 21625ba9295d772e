use lancesim_input::Warnings;
use lancesim_input::powers::Library;

use crate::{file, load};

fn assert_refused(text: &str, line: usize, expected: &str) {
    let error = Library::from_text(text, &mut Warnings::default()).expect_err(text);
    assert_eq!(error.line(), Some(line), "{error}");
    assert!(error.to_string().contains(expected), "{error}");
}

#[test]
fn errors_in_a_power_show_the_line_and_the_word() {
    for (body, line, expected) in [
        ("Type kAuto;RechargTime 4", 3, "`RechargTime` is not a field of a power"),
        ("RechargTime 4", 2, "did you mean `RechargeTime`"),
        ("Name \"D\"", 2, "`D` does not match"),
        ("Type kSometimes", 2, "`kSometimes` is not a type"),
        ("Range far", 2, "`far` is not a number"),
        ("Range NaN", 2, "`NaN` is not a number"),
        ("Range -5", 2, "not `-5`"),
        ("Arc 90", 2, "radians"),
        ("Accuracy 0,5", 2, "decimal point"),
        ("Range = 5", 2, "only a space"),
        ("NumCharges 1.5", 2, "whole number"),
        ("Range 5;range 6", 3, "`range` is given twice"),
        ("IconName a.tga Type kAuto", 2, "`Type` is one value too many"),
        ("AIGroups kA Type kAuto", 2, "`Type` is a key"),
        ("Tradeable maybe", 2, "`maybe` is neither"),
        ("DisplayName \"open", 2, "not closed"),
        ("Target kFoe kFiend", 2, "`kFiend` is not a target type"),
        ("ChainIntoPower X.Y.Z", 2, "`X.Y.Z` is not a power"),
        ("HighlightEval haet 5 >", 2, "`haet` is not a word"),
        ("HighlightEval cur.Gunery source>", 2, "`cur.Gunery` is not a stat"),
        ("HighlightEval 1.2.3", 2, "`1.2.3` is not a word"),
        ("HighlightEval heat > 5", 2, "`>` needs two values"),
        ("HighlightEval heat 5 6 >", 2, "`heat` is never used"),
        ("HighlightEval 5 source>", 2, "`source>` must follow"),
        ("AttribMod", 2, "needs a block"),
        ("AttribMod {;Magnitude 1;}", 2, "needs an `Attrib`"),
        ("AttribMod {;Attrib Heat;}", 2, "needs a `Magnitude`"),
        ("AttribMod { Attrib Heat Magnitude 1 }", 2, "a line of its own"),
        ("AttribMod {;Attrib HeatSinkCapcity;}", 3, "did you mean `HeatSinkCapacity`"),
        ("AttribMod {;Attrib Heat;Scale 1;}", 4, "`Scale` is not a field"),
        ("AttribMod {;Attrib Heat;Magnitude 1;Chance 50;}", 5, "from 0 to 1"),
        ("AttribMod {;Attrib Damage tail;Magnitude 1;}", 3, "`tail` is not a location"),
        ("AttribMod {;Attrib Accuracy;Magnitude 1;}", 3, "needs `Aspect kStr`"),
        ("AttribMod {;Attrib GrantPower;}", 3, "`GrantPower` needs a value"),
    ] {
        assert_refused(&file(body), line, expected);
    }
}

#[test]
fn errors_between_powers_show_the_line_and_the_word() {
    for (text, line, expected) in [
        ("\nRange 5", 2, "`Range` cannot stand outside"),
        ("Power Vent {}", 1, "`Vent` is not the full name"),
        ("Power A.B.C", 1, "needs a block"),
        ("Power A.B.C {\nRange 5\n", 1, "`{` is never closed"),
        ("Power A.B.C {}\n}", 2, "`}` closes nothing"),
        ("Power A.B.C {}\nPower a.b.c {}", 2, "`a.b.c` is defined twice"),
    ] {
        assert_refused(text, line, expected);
    }
}

#[test]
fn chains_that_loop_or_run_on_are_refused() {
    let link =
        |from: usize, to: usize| format!("Power A.B.P{from} {{ ChainIntoPower A.B.P{to} }}\n");
    assert_refused(&link(0, 0), 1, "cycle");
    assert_refused(&[link(0, 1), link(1, 2), link(2, 1)].concat(), 2, "cycle");
    let chain = |length: usize| {
        let links: String = (0..length).map(|from| link(from, from + 1)).collect();
        format!("{links}Power A.B.P{length} {{}}")
    };
    load(&chain(32));
    assert_refused(&chain(33), 1, "over 32 powers");
}

#[test]
fn input_past_a_limit_is_refused() {
    assert_refused(&"x {".repeat(100_000), 1, "nested blocks");
    assert_refused(&file(&format!("HighlightEval {}", "1 ".repeat(17))), 2, "limit of 16");
    let modes: String = (0..200).map(|mode| format!(" kMode{mode}")).collect();
    assert_refused(&file(&format!("ModesDisallowed{modes}")), 2, "limit of 128");
}

#[test]
fn what_loads_but_cannot_work_is_a_warning() {
    for (body, expected) in [
        ("EffectArea kSphere", "no `Radius`"),
        ("NumCharges 0", "never used"),
        ("AttribMod {;Attrib Guard;Magnitude 1;}", "needs a `Duration`"),
        ("Target kFoe;Range 0", "no other unit is in range"),
        ("ModesRequired kNowhere", "no power sets"),
        ("Type kAuto;TimeToActivate 1", "no effect on an auto"),
        ("EntsAffected kFoe;AttribMod {;Attrib Heat;Magnitude 1;}", "affects nobody"),
        ("AttribMod {;Attrib Heat;Magnitude 1;Duration 30;}", "without a `Period`"),
    ] {
        let (_, warnings) = load(&file(body));
        assert!(matches!(&*warnings, [only] if only.message().contains(expected)), "{warnings:?}");
    }
}
