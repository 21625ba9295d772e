//! `replay.html`: the field from above, each unit's state and the log, a step at a time.

use lancesim_rules::outfit::Plating;
use lancesim_rules::{Location, Named, UnitKind, heat};
use lancesim_sim::{Event, Snapshot};
use maud::{Markup, PreEscaped, html};
use serde_json::{Map, Value, json};

use super::phrases::place;
use super::{DICE, Mark, Story, ground, round_name};
use crate::chart::Colour;
use crate::page::{Page, chips};

impl Story<'_> {
    /// The whole of `replay.html`.
    pub fn html(&self) -> String {
        let (title, ending) = (self.title(), self.ending());
        let styles = &[include_str!("../assets/replay.css")];
        let facts: Vec<String> = [ending.clone()].into_iter().chain(self.conditions()).collect();
        // In a script element only `<` can end the data early.
        let data = self.data().to_string().replace('<', "\\u003c");
        let (marks, last) = (self.marks(), self.steps.len().saturating_sub(1));
        Page { command: "replay", title: &title, description: &ending, styles }.around(html! {
            (chips(&facts))
            nav.controls aria-label="Steps" {
                button #previous-round title="Up arrow" { "« Round" }
                button #previous title="Left arrow" { "‹ Step" }
                button #play { "Play" }
                button #next title="Right arrow" { "Step ›" }
                button #next-round title="Down arrow" { "Round »" }
                .track {
                    input #slider type="range" min="0" max=(last) aria-label="Step";
                    #marks {
                        @for (number, (step, mark, words)) in marks.iter().enumerate() {
                            button class={ "mark-" (mark) } value=(number) title=(words) tabindex="-1"
                                style={ "left:" (100 * step / last.max(1)) "%" } { (mark.symbol()) }
                        }
                    }
                }
                select #jump aria-label="Jump to" {
                    option value="" { "Jump to…" }
                    @for (number, (_, _, words)) in marks.iter().enumerate() { option value=(number) { (words) } }
                }
                output #position {}
            }
            .stage {
                .card {
                    svg #field role="img" aria-label="The field from above" {}
                    .under-field.note {
                        .key {
                            (ground::key(self.replay))
                            @for mark in Mark::ALL { span { b class={ "mark-" (mark) } { (mark.symbol()) } (mark) } }
                        }
                        label { input #zoom type="checkbox" checked; " Zoom to the fight" }
                    }
                }
                .card.log-card { (self.log()) }
            }
            .units { @for unit in 0..self.replay.units.len() { (self.card(unit)) } }
            p.note {
                (DICE) " North is up, and squares are 100 m. A dotted line is the move, and a solid one the attack. A location fades as it loses armour, is outlined once its structure is damaged, "
                "and is dotted when lost. The arrow keys, Home and End step through the duel."
            }
            script #duel type="application/json" { (PreEscaped(data)) }
            script { (PreEscaped(include_str!("../assets/replay.js"))) }
            (ground::drawing(self.replay))
            script type="module" { (PreEscaped(include_str!("../assets/replay-marks.js"))) }
        })
    }

    /// In the order of the log: the step of each, and its words in a list.
    fn marks(&self) -> Vec<(usize, Mark, String)> {
        let steps = self.steps.iter().zip(&self.replay.steps).enumerate();
        let marks = steps.flat_map(|(index, (lines, step))| {
            lines.iter().filter_map(|line| line.mark).map(move |(mark, unit)| {
                (
                    index,
                    mark,
                    format!("{}: {mark}, {}", round_name(step.round), self.cast.full_title(unit)),
                )
            })
        });
        marks.collect()
    }

    fn log(&self) -> Markup {
        let steps = &self.replay.steps;
        html! {
            #log {
                @for (index, lines) in self.steps.iter().enumerate() {
                    @if index == 0 || steps[index - 1].round != steps[index].round {
                        h3 { (round_name(steps[index].round)) }
                    }
                    .step id={ "step-" (index) } {
                        @for line in lines {
                            p class=(line.tone) style={ "--depth:" (line.depth) } data-mark=[line.mark.map(|it| it.0)]
                                data-unit=[line.mark.map(|it| it.1)] data-symbol=[line.mark.map(|it| it.0.symbol())] { (line.text) }
                         }
                    }
                }
                h3 { (self.ending()) }
            }
        }
    }

    fn card(&self, unit: usize) -> Markup {
        let kind = self.cast.member(unit).unit.kind;
        let whole = &self.replay.units[unit].plating;
        let gauges = ["Armour", "Structure", "Heat", "Instability"];
        let gauges = if kind == UnitKind::Mech { &gauges[..] } else { &gauges[..2] };
        html! {
            .card.unit {
                h3 title=(self.cast.describe(unit)) { (unit + 1) " · " (self.cast.full_title(unit)) }
                svg.doll viewBox="-1 -1 74 92" {
                    @for &location in kind.locations().iter().filter(|&&location| whole.structure[location] > 0.0) {
                        @let [x, y, width, height] = outline(location);
                        rect x=(x) y=(y) width=(width) height=(height) rx="3"
                            data-slot=(location.index()) data-name=(place(location)) { title {} }
                    }
                }
                div {
                    @for gauge in gauges { .gauge data-gauge=(gauge.to_lowercase()) { (gauge) output {} i {} } }
                }
                p.status {}
            }
        }
    }

    fn data(&self) -> Value {
        let unit = |(index, unit): (usize, &lancesim_sim::ReplayUnit)| {
            let (armour, structure) = layers(&unit.plating);
            json!({ "name": self.cast.full_title(index), "armour": armour, "structure": structure })
        };
        let mut before: &[Snapshot] = &[];
        let mut steps = Vec::new();
        for step in &self.replay.steps {
            let changed = step
                .units
                .iter()
                .enumerate()
                .filter(|&(index, unit)| before.get(index) != Some(unit));
            let changed: Map<String, Value> =
                changed.map(|(index, unit)| (index.to_string(), state(unit))).collect();
            steps.push(json!({
                "round": step.round,
                "name": round_name(step.round),
                "active": step.events.iter().find_map(active),
                "attacks": step.events.iter().filter_map(attack).collect::<Vec<_>>(),
                "changed": changed,
                "regions": Vec::from_iter(step.regions.iter().map(|(at, radius)| [at.x, at.y, *radius].map(tenths))),
            }));
            before = &step.units;
        }
        json!({
            "corner": [self.replay.corner.x, self.replay.corner.y],
            "most_heat": heat::ceiling(&self.matchup.settings).0,
            "units": self.replay.units.iter().enumerate().map(unit).collect::<Vec<_>>(),
            "steps": steps,
        })
    }
}

fn active(event: &Event) -> Option<usize> {
    match event {
        Event::Activated { unit, .. } => Some(unit.index()),
        _ => None,
    }
}

fn attack(event: &Event) -> Option<[usize; 2]> {
    match event {
        Event::OpenedFire { unit, target, .. } | Event::Blow { unit, target, .. } => {
            Some([unit.index(), target.index()])
        }
        _ => None,
    }
}

fn tenths(value: f32) -> f64 {
    (f64::from(value) * 10.0).round() / 10.0
}

/// Armour, front and rear together, and structure, by location.
fn layers(plating: &Plating) -> ([f64; 8], [f64; 8]) {
    let armour =
        std::array::from_fn(|slot| tenths(plating.armor.0[slot] + plating.rear_armor.0[slot]));
    (armour, plating.structure.0.map(tenths))
}

fn state(unit: &Snapshot) -> Value {
    let (armour, structure) = layers(&unit.plating);
    let states = [
        (unit.shut_down, "shut down".to_owned()),
        (unit.prone, "prone".to_owned()),
        (unit.unsteady, "unsteady".to_owned()),
        (unit.braced, "braced".to_owned()),
        (unit.in_cover, "in cover".to_owned()),
        (unit.pips > 0, format!("{} evasion", unit.pips)),
        (unit.injuries > 0, format!("pilot injuries: {}", unit.injuries)),
        (unit.ammo > 0, format!("{} ammo", unit.ammo)),
    ];
    let states: Vec<String> =
        states.into_iter().filter_map(|(holds, state)| holds.then_some(state)).collect();
    json!({
        "colour": Colour::Series(unit.team).to_string(),
        "x": tenths(unit.position.x),
        "y": tenths(unit.position.y),
        "facing": unit.facing.y.atan2(unit.facing.x).to_degrees().round() as i32,
        "armour": armour,
        "structure": structure,
        "heat": unit.heat.0,
        "instability": [tenths(unit.instability), tenths(unit.full_instability)],
        "alive": unit.alive,
        "status": if unit.alive { states.join(" · ") } else { "out of action".to_owned() },
    })
}

/// Where a location sits in a unit's diagram, as x, y, width and height. The unit's left is on the left.
fn outline(location: Location) -> [u8; 4] {
    match location {
        Location::Head => [29, 0, 14, 12],
        Location::LeftArm => [0, 15, 10, 38],
        Location::LeftTorso => [13, 13, 12, 32],
        Location::CenterTorso => [28, 15, 16, 36],
        Location::RightTorso => [47, 13, 12, 32],
        Location::RightArm => [62, 15, 10, 38],
        Location::LeftLeg => [16, 54, 16, 36],
        Location::RightLeg => [40, 54, 16, 36],
        Location::Front => [20, 6, 32, 20],
        Location::Left => [5, 6, 12, 78],
        Location::Turret => [20, 29, 32, 32],
        Location::Right => [55, 6, 12, 78],
        Location::Rear => [20, 64, 32, 20],
        Location::Structure => [8, 17, 56, 56],
    }
}
