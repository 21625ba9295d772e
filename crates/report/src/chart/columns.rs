//! A histogram.

use maud::html;

use super::axis::{Axis, Frame};
use super::{Colour, Drawing, NARROWEST, across, px, tip};

const HEIGHT: f64 = 268.0;
/// Of the room that each column has.
const FILLED: f64 = 0.86;

/// A column for each whole number in `counts`, which ascend, with its height and its tip.
pub(crate) fn columns(counts: &[(f64, f64, String)], x_title: &str, y_title: &str) -> Drawing {
    let end = |column: Option<&(f64, f64, String)>| column.map_or(1.0, |column| column.0);
    let x = Axis::between(end(counts.first()) - 0.6, end(counts.last()) + 0.6, 1.0);
    let frame = Frame::new(
        Axis::over(counts.iter().map(|column| column.1).chain([0.0]), 0.0),
        y_title,
        HEIGHT,
    );
    let (right, mut y) = (x.overhang(), frame.bottom + 3.0);
    let marks = html! {
        (frame.marks)
        g class=(Colour::Neutral) {
            @for (at, height, text) in counts {
                @let (from, to, top) = (x.share(at - FILLED / 2.0), x.share(at + FILLED / 2.0), frame.y(*height));
                rect.fill x=(across(from)) width=(across(to - from)) y=(px(top)) height=(px(frame.bottom - top)) { (tip(text)) }
            }
        }
        (x.under(x_title, NARROWEST - frame.left - right, &mut y))
    };
    Drawing { left: frame.left, right, height: y + 2.0, marks }
}
