//! Values against a number: curves with their bands, or scattered points.

use lancesim_study::Estimate;
use lancesim_study::decimal::{significant, trimmed};
use maud::{Markup, html};

use super::axis::{Axis, Frame};
use super::{Colour, Drawing, NARROWEST, across, label, px, tip};
use crate::text::printable;

const HEIGHT: f64 = 240.0;
/// Between the frame and the name of a guide.
const GUIDE_GAP: f64 = 6.0;
/// More dots than this on a curve would hide it.
const MOST_DOTS: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Join {
    /// Dots, a line through them and a band.
    Line,
    /// Dots, each with a whisker.
    Apart,
    /// A line alone.
    Trend,
}

pub(crate) struct Curve {
    pub colour: Colour,
    pub join: Join,
    pub points: Vec<(f64, Estimate)>,
}

#[derive(Default)]
pub(crate) struct Curves {
    pub x_title: String,
    pub y_title: String,
    pub curves: Vec<Curve>,
    /// The vertical axis covers these as well.
    pub y_covers: Vec<f64>,
    /// Horizontal lines, each with a short name in the margin.
    pub guides: Vec<(f64, String)>,
    pub shaded_across: Option<[f64; 2]>,
    pub shaded_upright: Option<[f64; 2]>,
    pub callouts: Vec<Callout>,
}

/// A point's name, set off above or below the crowd.
pub(crate) struct Callout {
    pub x: f64,
    pub y: f64,
    pub name: String,
    pub is_above: bool,
}

impl Curves {
    pub(crate) fn draw(&self) -> Drawing {
        let points = || self.curves.iter().flat_map(|curve| &curve.points);
        let xs = || {
            points()
                .map(|point| point.0)
                .chain(self.shaded_upright.into_iter().flatten())
                .filter(|x| x.is_finite())
        };
        let (low, high) =
            (xs().reduce(f64::min).unwrap_or(0.0), xs().reduce(f64::max).unwrap_or(0.0));
        let margin = (high - low) * 0.025;
        let x = Axis::between(
            low - margin,
            high + margin,
            if xs().all(|x| x.fract() == 0.0) { 1.0 } else { 0.0 },
        );
        let ys = points()
            .flat_map(|point| point.1.ends())
            .chain(self.guides.iter().map(|guide| guide.0));
        let ys =
            ys.chain(self.y_covers.iter().copied()).chain(self.shaded_across.into_iter().flatten());
        let frame = Frame::new(Axis::over(ys, 0.0), &self.y_title, HEIGHT);
        let guide_names = label::widest(self.guides.iter().map(|guide| guide.1.as_str()));
        let (right, mut y) = (x.overhang().max(guide_names + GUIDE_GAP), frame.bottom + 3.0);
        let width = NARROWEST - frame.left - right;
        let marks = html! {
            (frame.marks)
            g class=(Colour::Series(6)) {
                @if let Some([low, high]) = self.shaded_across.map(|ends| ends.map(|end| frame.y(end))) {
                    rect.band width="100%" y=(px(high)) height=(px(low - high)) {}
                }
            }
            @if let Some([low, high]) = self.shaded_upright.map(|ends| ends.map(|end| x.share(end))) {
                g class=(Colour::Series(1)) {
                    rect.band x=(across(low)) width=(across(high - low)) y=(px(frame.top)) height=(HEIGHT) {}
                    @for end in [low, high] { line.guide x1=(across(end)) x2=(across(end)) y1=(px(frame.top)) y2=(px(frame.bottom)) {} }
                }
            }
            @for (value, _) in &self.guides { line.guide x2="100%" y1=(px(frame.y(*value))) y2=(px(frame.y(*value))) {} }
            @for curve in &self.curves { (curve.draw(&x, &frame)) }
            (self.names(&x, &frame, width))
            (x.under(&self.x_title, width, &mut y))
        };
        Drawing { left: frame.left, right, height: y + 2.0, marks }
    }

    /// No two names share a height, so they cannot meet at any width.
    fn names(&self, x: &Axis, frame: &Frame, width: f64) -> Markup {
        /// How far a name stands from its point: a share of the width, and pixels up or down.
        const ASIDE: f64 = 0.03;
        const RISE: f64 = 30.0;
        let spread = |wanted: Vec<f64>| label::spread(&wanted, frame.top + 4.0, frame.bottom + 2.0);
        let for_guides = spread(self.guides.iter().map(|guide| frame.y(guide.0) + 4.0).collect());
        let wanted =
            |callout: &Callout| frame.y(callout.y) + if callout.is_above { -RISE } else { RISE };
        let for_callouts = spread(self.callouts.iter().map(wanted).collect());
        html! {
            @for ((_, name), y) in self.guides.iter().zip(for_guides) {
                text.soft x="100%" dx=(GUIDE_GAP) y=(px(y)) { (printable(name)) }
            }
            @for (callout, y) in self.callouts.iter().zip(for_callouts) {
                @let at = x.share(callout.x);
                // Most clouds of points rise to the right, which leaves the other two corners free.
                @let goes_right = at < if callout.is_above { 0.25 } else { 0.75 };
                @let (end, anchor, room) =
                    if goes_right { (at + ASIDE, "start", 1.0 - at) } else { (at - ASIDE, "end", at) };
                line.base x1=(across(at)) y1=(px(frame.y(callout.y))) x2=(across(end)) y2=(px(y - 4.0)) {}
                text.halo x=(across(end)) y=(px(y)) text-anchor=(anchor) {
                    (label::shortened(&callout.name, (room - ASIDE) * width))
                }
            }
        }
    }
}

impl Curve {
    fn draw(&self, x: &Axis, frame: &Frame) -> Markup {
        let path = |end: fn(&Estimate) -> f64| {
            let place = move |(at, estimate): &(f64, Estimate)| {
                format!("{},{}", trimmed(x.share(*at) * 100.0, 2), px(frame.y(end(estimate))))
            };
            self.points.iter().map(place)
        };
        let has_dots =
            self.join == Join::Apart || self.join == Join::Line && self.points.len() <= MOST_DOTS;
        let height = px(frame.bottom);
        html! {
            g class=(self.colour) {
                @if self.join != Join::Apart {
                    // A line's points cannot be given in percent, so they are stretched instead.
                    svg width="100%" height=(height) viewBox={ "0 0 100 " (height) } preserveAspectRatio="none" overflow="visible" {
                        @if self.points.iter().any(|(_, estimate)| estimate.low < estimate.high) {
                            polygon.band points=(path(|estimate| estimate.low).chain(path(|estimate| estimate.high).rev()).collect::<Vec<_>>().join(" ")) {}
                        }
                        polyline.stroke points=(path(|estimate| estimate.value).collect::<Vec<_>>().join(" ")) {}
                    }
                }
                @for (at, estimate) in self.points.iter().filter(|_| has_dots) {
                    @let cx = across(x.share(*at));
                    @if self.join == Join::Apart || self.points.len() == 1 {
                        line.stroke opacity=".4" x1=(cx) x2=(cx) y1=(px(frame.y(estimate.low))) y2=(px(frame.y(estimate.high))) {}
                    }
                    circle.dot cx=(cx) cy=(px(frame.y(estimate.value))) r="3.5" {
                        (tip(&format!("{}: {}", trimmed(*at, 6), significant(estimate.value, 3))))
                    }
                }
            }
        }
    }
}
