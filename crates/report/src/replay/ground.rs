//! The terrain of a replay, drawn in metres with north up the y axis.

use std::fmt::Write;

use lancesim_rules::sight::HILL_RADIUS;
use lancesim_rules::{Ground, Named};
use lancesim_sim::Replay;
use maud::{Markup, html};

/// In cells. It is empty if the field has none of that ground.
fn outline(replay: &Replay, ground: Ground) -> String {
    let mut path = String::new();
    for (row, cells) in replay.ground.iter().enumerate() {
        let mut column = 0;
        for run in cells.chunk_by(PartialEq::eq) {
            if run[0] == ground {
                _ = write!(path, "M{column} {row}h{0}v1h-{0}z", run.len());
            }
            column += run.len();
        }
    }
    path
}

fn outlines(replay: &Replay) -> impl Iterator<Item = (Ground, String)> {
    let grounds = Ground::ALL.iter().filter(|&&it| it != Ground::Open);
    grounds.map(|&it| (it, outline(replay, it))).filter(|it| !it.1.is_empty())
}

/// The script lays it under the units.
pub(super) fn drawing(replay: &Replay) -> Markup {
    let (rows, columns) = (replay.ground.len(), replay.ground.first().map_or(0, Vec::len));
    let (right, top) = (replay.corner.x, replay.corner.y);
    html! {
        template #terrain { svg { g.terrain {
            svg x=(-right) y=(-top) width=(2.0 * right) height=(2.0 * top) viewBox={ "0 0 " (columns) " " (rows) } preserveAspectRatio="none" {
                @for (ground, path) in outlines(replay) { path class=(ground) d=(path) {} }
            }
            @for hill in &replay.hills { circle.hill cx=(hill.x.round()) cy=(hill.y.round()) r=(HILL_RADIUS) {} }
        } } }
    }
}

/// Of what this field has.
pub(super) fn key(replay: &Replay) -> Markup {
    let has_regions = replay.steps.iter().any(|step| !step.regions.is_empty());
    let others = [(!replay.hills.is_empty()).then_some("hill"), has_regions.then_some("region")];
    let names = outlines(replay).map(|it| it.0.name()).chain(others.into_iter().flatten());
    html! { @for name in names { span { i class=(name) {} (name) } } }
}
