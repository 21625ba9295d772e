//! The words of a replay for places, moves, blows and causes.

use lancesim_rules::melee::Attack;
use lancesim_rules::movement::Gait;
use lancesim_rules::{Ground, Heat, Location, Metres, Named, Side};
use lancesim_sim::{Cause, Event, Failure, Knockdown, Luck};
use lancesim_study::decimal::trimmed;

pub(super) fn amount(points: f32) -> String {
    trimmed(points.into(), 1)
}

pub(super) fn place(location: Location) -> String {
    match location {
        Location::Left | Location::Right => format!("{location} side"),
        _ => location.name().replace('_', " ").replace("center", "centre"),
    }
}

pub(super) fn going(gait: Gait, distance: Metres) -> String {
    match gait {
        Gait::Stay => "Stays put".to_owned(),
        Gait::Walk => format!("Walks {distance:.0} m"),
        Gait::Run => format!("Runs {distance:.0} m"),
        Gait::Jump => format!("Jumps {distance:.0} m"),
    }
}

pub(super) fn heating(Heat(heat): Heat) -> String {
    if heat == 0 { String::new() } else { format!(", {heat:+} heat") }
}

pub(super) fn from(side: Side) -> String {
    format!("from the {side}")
}

/// How many of a volley's projectiles hit, if it has several.
pub(super) fn hits(shots: u32, later: &[Event]) -> String {
    if shots == 1 {
        return String::new();
    }
    let own = later
        .iter()
        .take_while(|event| !matches!(event, Event::Volley { .. } | Event::Blow { .. }));
    let hits = own.filter(|event| matches!(event, Event::Shot { hit: true, .. })).count();
    format!("; {hits} of {shots} hit")
}

pub(super) fn blow(attack: Attack, target: &str, hexes: u32) -> String {
    match attack {
        Attack::Charge if hexes == 1 => format!("Charges 1 hex into {target}"),
        Attack::Charge => format!("Charges {hexes} hexes into {target}"),
        Attack::Dfa => format!("Drops on {target} (death from above)"),
        Attack::Kick => format!("Kicks {target}"),
        Attack::Punch => format!("Punches {target}"),
        Attack::PhysicalWeapon => format!("Swings its physical weapon at {target}"),
    }
}

pub(super) fn fall(reason: Knockdown) -> &'static str {
    match reason {
        Knockdown::StabilityBar => "with its stability bar full",
        Knockdown::PilotingCheck => "after the failed piloting check",
        Knockdown::LegLoss => "on losing a leg",
        Knockdown::Run => "while running",
        Knockdown::Jump => "on landing",
        Knockdown::Shutdown => "as it shuts down",
        Knockdown::OwnFire => "from the recoil of its own fire",
    }
}

pub(super) fn outcome(luck: Luck, happens: bool) -> String {
    let [yes, no] = match luck {
        Luck::ResistInjury => ["the pilot shrugs off an injury", "the pilot cannot shrug it off"],
        Luck::Standing => ["it finds its feet", "it fails to stand"],
        Luck::OwnFire => ["its own fire throws it off balance", "it rides the recoil"],
        Luck::Ejection => ["the pilot ejects", "the pilot stays aboard"],
        Luck::Jam(_) => ["jams", "does not jam"],
        Luck::Unjam(_) => ["is cleared of its jam", "stays jammed"],
        Luck::GearFailure(_) => ["fails", "holds"],
        Luck::Blast(_) => ["blows up", "does not blow up"],
        Luck::Breach(at) => {
            return format!(
                "the {} {}",
                place(at),
                if happens { "is breached" } else { "stays sealed" }
            );
        }
    };
    if happens { yes } else { no }.to_owned()
}

pub(super) fn meaning(luck: Luck) -> &'static str {
    match luck {
        Luck::ResistInjury => "resists",
        Luck::Standing => "stands",
        Luck::OwnFire => "falls",
        Luck::Breach(_) => "breaches",
        Luck::Ejection => "ejects",
        Luck::Jam(_) => "jams",
        Luck::Unjam(_) => "clears",
        Luck::GearFailure(_) => "fails",
        Luck::Blast(_) => "blows up",
    }
}

pub(super) fn what_failed(failure: Failure) -> &'static str {
    match failure {
        Failure::Head => "head or cockpit lost",
        Failure::CenterTorso => "centre torso lost",
        Failure::Legs => "both legs lost",
        Failure::Engine => "engine lost",
        Failure::Pilot => "pilot lost",
        Failure::Structure => "structure lost",
        Failure::Ejection => "the pilot ejects, owing",
        Failure::Wounds => "the pilot is too badly wounded, owing",
        Failure::Bleeding => "the pilot has bled out, owing",
    }
}

pub(super) fn what_began(cause: Cause) -> &'static str {
    match cause {
        Cause::Weapon => "to weapons fire",
        Cause::Melee => "to a melee blow",
        Cause::CritExplosion => "to an explosion from a critical hit",
        Cause::HeatExplosion => "to an explosion from heat",
        Cause::Fall => "to a fall",
        Cause::Heat => "to heat",
        Cause::OwnCharge => "to its own charge",
        Cause::OwnDfa => "to its own death from above",
        Cause::Breach => "to a hull breach",
        Cause::OwnGear => "to a jam or a failure of its own gear",
        Cause::Surroundings => "to a blast or a fire around it",
    }
}

pub(super) fn standing_on(ground: Ground) -> Option<&'static str> {
    match ground {
        Ground::Open => None,
        Ground::Forest => Some("in forest"),
        Ground::Water => Some("in water"),
        Ground::Rough => Some("on rough ground"),
        Ground::Road => Some("on a road"),
    }
}
