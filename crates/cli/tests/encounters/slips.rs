//! A scenario's own script is read strictly.

use lancesim_input::{Changes, Scenario};

use crate::*;

#[test]
fn a_slip_is_an_error_that_points_at_it_and_offers_the_fix() {
    let result = |result| trigger("t", "OnRoundBegin", "", result);
    for (script, message, help) in [
        (trigger("t", "OnRoundBegins", "", ""), "is not a message", "`OnRoundBegin`"),
        (result("{ type = 'SetStatos' }"), "unknown type of result", "`SetStatus`"),
        (result("{ type = 'SetStatus', target = 'Then' }"), "no object has the name", "`Them`"),
        (result("{ type = 'SetStatus', targat = 'Them' }"), "`target` is missing", "`targat`"),
        (
            result("{ type = 'SetTeamByTag', tags = 'Us', team = 'Employee' }"),
            "no team",
            "`Employer`",
        ),
        ("[[region]]\nname = 'r'\nradios = 5".into(), "`radios` is not a key", "`radius`"),
        (
            "[[objective]]\nname = 'o'\ntype = 'DestroyLanse'".into(),
            "unknown type",
            "`DestroyLance`",
        ),
        ("[contract]\nbuld = 'x'".into(), "`buld` is not a key", "`build`"),
    ] {
        let error = lancesim_input::matchup(&[IDLE, &script].concat()).unwrap_err();
        assert!(error.message().contains(message), "{error}");
        assert!(error.help_lines().concat().contains(help), "{error}");
        assert!(error.line().unwrap() > IDLE.lines().count(), "{error}");
    }
}

#[test]
fn what_can_have_no_effect_is_a_warning() {
    for (script, expected) in [
        ("late = true", "nothing brings in `Them`"),
        ("[[region]]\nname = 'r'\nposition = [500, 0]", "`r` is 100 m off the field"),
        (
            "[[objective]]\nname = 'o'\ntype = 'DestroyXUnits'\ntags = 'Then'",
            "no unit ever has the tag `Then`",
        ),
        ("[[objective]]\nname = 'o'\ntype = 'Generic'", "nothing completes `o`"),
    ] {
        let scenario = Scenario::from_text(&[IDLE, script].concat(), &Changes::default()).unwrap();
        let warnings = &scenario.baseline().warnings;
        assert!(
            warnings.iter().any(|it| it.message().contains(expected)),
            "{script}: {warnings:?}"
        );
    }
}

#[test]
fn more_units_than_the_field_holds_are_refused() {
    let spawners: String =
        (0..64).map(|n| format!("[[spawner]]\nname = 's{n}'\nlance = 'Us'\n")).collect();
    let error = lancesim_input::matchup(&[IDLE, &spawners].concat()).unwrap_err();
    assert_eq!(error.message(), "this encounter can bring 129 units, buildings included");
}
