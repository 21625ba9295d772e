//! Labelled rows, each a bar or a dot with its interval.

use lancesim_study::Estimate;
use maud::{Markup, html};

use super::axis::Axis;
use super::{Colour, Drawing, LINE, NARROWEST, across, label, px, tip};

/// Longer labels go above their bars instead of beside them.
const WIDEST_BESIDE: f64 = 125.0;
const ROW: f64 = 22.0;
/// Bold text is this much wider.
const BOLD: f64 = 1.15;

pub(crate) enum Row {
    Heading(String),
    Bar(Bar),
}

pub(crate) struct Bar {
    pub label: String,
    pub colour: Colour,
    pub estimate: Estimate,
    /// The value in words, at the row's end.
    pub figure: String,
    /// The value with its interval, for the pointer.
    pub tip: String,
    /// It may be noise, and is drawn faint or hollow.
    pub is_doubtful: bool,
}

pub(crate) struct Bars {
    pub rows: Vec<Row>,
    pub unit: String,
    /// Bars start here, and dots are judged against it.
    pub base: f64,
    pub as_dots: bool,
}

impl Bars {
    pub(crate) fn draw(&self) -> Drawing {
        let bars = || {
            self.rows
                .iter()
                .filter_map(|row| if let Row::Bar(bar) = row { Some(bar) } else { None })
        };
        let axis = Axis::over(bars().flat_map(|bar| bar.estimate.ends()).chain([self.base]), 0.0);
        let widest = label::widest(bars().map(|bar| bar.label.as_str()));
        let is_beside = widest <= WIDEST_BESIDE;
        let left = if is_beside { widest + 10.0 } else { 0.0 }.max(axis.overhang());
        let right =
            (label::widest(bars().map(|bar| bar.figure.as_str())) + 12.0).max(axis.overhang());
        let width = NARROWEST - left - right;
        let ticks = axis.ticks_across(width);

        let mut y = 0.0;
        let mut marks = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            let bar = match row {
                Row::Bar(bar) => bar,
                Row::Heading(text) => {
                    y += if y == 0.0 { 0.0 } else { 8.0 };
                    marks.push(label::flush_left(text, NARROWEST / BOLD, "strong", left, &mut y));
                    y += 3.0;
                    continue;
                }
            };
            let row_top = y;
            let name_at = |y: &mut _| label::flush_left(&bar.label, NARROWEST, "", left, y);
            let name = if is_beside {
                name_at(&mut (y + (ROW - LINE) / 2.0))
            } else {
                y += 2.0;
                name_at(&mut y)
            };
            let (top, bottom, middle) = (px(y), px(y + ROW), y + ROW / 2.0);
            marks.push(html! {
                g class={ "row " (bar.colour) } {
                    (tip(&format!("{}: {}", bar.label, bar.tip)))
                    // A stripe ties a label to the bar under it. It takes two to span both margins.
                    @if !is_beside && index % 2 == 1 {
                        @for x in [-left - 4.0, right + 4.0] {
                            rect.stripe x=(px(x)) y=(px(row_top)) width="100%" height=(px(y + ROW - row_top)) {}
                        }
                    }
                    (name)
                    @for (value, _) in &ticks {
                        @let x = across(axis.share(*value));
                        line.grid x1=(x) x2=(x) y1=(top) y2=(bottom) {}
                    }
                    @let base = across(axis.share(self.base));
                    line.base x1=(base) x2=(base) y1=(top) y2=(bottom) {}
                    (self.mark(bar, &axis, middle))
                    text.figure.soft[bar.is_doubtful] x="100%" dx=(px(right)) y=(px(middle + 4.0)) text-anchor="end" { (bar.figure) }
                }
            });
            y += ROW;
        }
        marks.push(axis.under(&self.unit, width, &mut y));
        Drawing { left, right, height: y + 2.0, marks: html! { @for mark in marks { (mark) } } }
    }

    fn mark(&self, bar: &Bar, axis: &Axis, middle: f64) -> Markup {
        let [low, value, high] = bar.estimate.ends().map(|end| axis.share(end));
        let (base, y) = (axis.share(self.base), px(middle));
        html! {
            @if self.as_dots {
                line.stroke x1=(across(low)) x2=(across(high)) y1=(y) y2=(y) {}
                circle class=(if bar.is_doubtful { "hollow" } else { "dot" }) cx=(across(value)) cy=(y)
                    r=(if bar.is_doubtful { 4 } else { 5 }) {}
            } @else {
                rect class=(if bar.is_doubtful { "band" } else { "fill" }) x=(across(value.min(base))) y=(px(middle - 7.0))
                    width=(across((value - base).abs())) height="14" rx="2" {}
                line.whisker x1=(across(low)) x2=(across(high)) y1=(y) y2=(y) {}
            }
        }
    }
}
