//! Bars that split a whole into its parts.

use maud::html;

use super::axis::Axis;
use super::{Colour, Drawing, NARROWEST, across, label, px, tip};

const THICKNESS: f64 = 26.0;

pub(crate) struct Share {
    pub colour: Colour,
    /// From 0 to 1.
    pub share: f64,
    pub figure: String,
    pub tip: String,
}

/// A bar for each named row. A part too narrow for its figure has it in its tip alone.
pub(crate) fn shares(rows: &[(String, Vec<Share>)], unit: &str) -> Drawing {
    let axis = Axis::between(0.0, 100.0, 0.0);
    let margin = axis.overhang();
    let width = NARROWEST - 2.0 * margin;
    let mut y = 0.0;
    let mut marks = Vec::new();
    for (name, parts) in rows {
        marks.push(label::block(&label::wrapped(name, width), "", "0", 0.0, "start", &mut y));
        let mut start = 0.0;
        for Share { colour, share, figure, tip: text } in parts {
            marks.push(html! {
                g class=(colour) {
                    (tip(text))
                    rect.dot x=(across(start)) y=(px(y + 2.0)) width=(across(*share)) height=(THICKNESS) rx="3" {}
                    @if label::width(figure) * 1.2 < share * width {
                        text.strong.figure.on-fill x=(across(start + share / 2.0)) y=(px(y + THICKNESS / 2.0 + 6.0)) text-anchor="middle" { (figure) }
                    }
                }
            });
            start += share;
        }
        y += THICKNESS + 8.0;
    }
    y -= 6.0;
    marks.push(axis.under(unit, width, &mut y));
    Drawing {
        left: margin,
        right: margin,
        height: y + 2.0,
        marks: html! { @for mark in marks { (mark) } },
    }
}
