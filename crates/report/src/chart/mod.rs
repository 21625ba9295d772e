//! Charts as SVG that fits any width.
//!
//! Marks are placed across in percent and down in pixels, so a chart stretches while its text
//! keeps its size. Labels are laid out for the [narrowest](NARROWEST) screen, and only gain room.

mod axis;
mod bars;
mod columns;
mod curves;
mod heat_map;
mod label;
mod shares;

use std::fmt;

use lancesim_study::decimal::trimmed;
use maud::{Markup, PreEscaped, html};

pub(crate) use self::bars::{Bar, Bars, Row};
pub(crate) use self::columns::columns;
pub(crate) use self::curves::{Callout, Curve, Curves, Join};
pub(crate) use self::heat_map::{GridAxis, HeatMap, Tile};
pub(crate) use self::shares::{Share, shares};
use crate::page::THEME;
use crate::text::printable;

pub(crate) const STYLE: &str = include_str!("../assets/chart.css");

/// The least width of a chart, in pixels.
const NARROWEST: f64 = 330.0;
/// The height of a line of text.
const LINE: f64 = 15.0;

const FILE_WIDTH: f64 = 640.0;
const FILE_MARGIN: f64 = 20.0;
const FILE_STYLE: &str = ".paper { fill: var(--card); } .title { font-size: 16px; }";

/// Displays as the CSS class that sets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Colour {
    Series(usize),
    Neutral,
}

impl Colour {
    /// How many series the theme tells apart.
    pub(crate) const SERIES: usize = 8;
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Series(index) => write!(f, "s{}", index % Self::SERIES),
            Self::Neutral => f.write_str("neutral"),
        }
    }
}

/// Marks in a frame, with margins in pixels for the labels that hang outside it.
pub(crate) struct Drawing {
    left: f64,
    right: f64,
    height: f64,
    marks: Markup,
}

pub(crate) struct Chart {
    /// The stem of its file.
    pub name: String,
    pub title: String,
    /// How to read it.
    pub note: String,
    pub legend: Vec<(Colour, String)>,
    pub drawing: Drawing,
}

impl Chart {
    pub(crate) fn new(
        name: &str,
        title: impl Into<String>,
        note: impl Into<String>,
        drawing: Drawing,
    ) -> Self {
        let (title, note) = (title.into(), note.into());
        Self { name: name.to_owned(), title, note, legend: Vec::new(), drawing }
    }

    pub(crate) fn with_legend(self, legend: Vec<(Colour, String)>) -> Self {
        Self { legend, ..self }
    }

    /// The chart within a page.
    pub(crate) fn figure(&self) -> Markup {
        let Drawing { left, right, height, marks } = &self.drawing;
        html! {
            figure.card data-chart=(self.name) {
                figcaption { h3 { (self.title) } p.note { (self.note) } }
                @if !self.legend.is_empty() {
                    ul.legend { @for (colour, name) in &self.legend { li class=(colour) { (name) } } }
                }
                div style={ "padding:0 " (px(*right)) "px 0 " (px(*left)) "px" } {
                    svg.plot width="100%" height=(px(*height)) role="img" aria-label=(self.title) { (marks) }
                }
            }
        }
    }

    /// The chart as a file of its own, which says in its `footer` where it came from.
    pub(crate) fn svg(&self, footer: &str) -> String {
        const TITLE_SCALE: f64 = 1.5;
        let Drawing { left, right, height, marks } = &self.drawing;
        let width = FILE_WIDTH - 2.0 * FILE_MARGIN;
        let mut y = FILE_MARGIN;
        let paragraph = |y: &mut f64, text: &str, class: &str, scale: f64| {
            let lines = label::wrapped(text, width / scale).into_iter().map(|line| {
                *y += LINE * scale;
                (*y - LINE / 3.0, line)
            });
            html! { @for (y, line) in lines { text class=(class) x=(FILE_MARGIN) y=(px(y)) { (line) } } }
        };
        let title = paragraph(&mut y, &self.title, "title strong", TITLE_SCALE);
        let note = paragraph(&mut y, &self.note, "soft", 1.0);
        let (legend, legend_height) = self.legend_marks(y + LINE / 2.0, width);
        let top = y + legend_height + LINE;
        y = top + height + LINE / 2.0;
        let footer = paragraph(&mut y, footer, "soft", 1.0);
        let full_height = px(y + FILE_MARGIN / 2.0);
        let file = html! {
            svg.plot xmlns="http://www.w3.org/2000/svg" width=(FILE_WIDTH) height=(full_height)
                viewBox={ "0 0 " (FILE_WIDTH) " " (full_height) } role="img" {
                title { (printable(&self.title)) }
                style { (PreEscaped(THEME)) (PreEscaped(STYLE)) (FILE_STYLE) }
                rect.paper width="100%" height="100%" rx="10" {}
                (title) (note) (legend)
                svg.plot x=(px(FILE_MARGIN + left)) y=(px(top)) width=(px(width - left - right)) height=(px(*height)) { (marks) }
                (footer)
            }
        };
        file.into_string() + "\n"
    }

    fn legend_marks(&self, top: f64, width: f64) -> (Markup, f64) {
        const SWATCH: f64 = 16.0;
        let (mut x, mut rows) = (width, 0.0);
        let entries = self.legend.iter().map(|(colour, name)| {
            let name = label::shortened(name, width - SWATCH);
            let needed = SWATCH + label::width(&name);
            if x + needed > width {
                (x, rows) = (0.0, rows + 1.0);
            }
            x += needed + SWATCH;
            (colour, name, FILE_MARGIN + x - needed - SWATCH, top + rows * (LINE + 2.0))
        });
        let marks = html! {
            @for (colour, name, x, y) in entries {
                rect class={ "fill " (colour) } x=(px(x)) y=(px(y - 10.0)) width="11" height="11" rx="3" {}
                text x=(px(x + SWATCH)) y=(px(y)) { (name) }
            }
        };
        (marks, rows * (LINE + 2.0) + LINE / 3.0)
    }
}

fn px(pixels: f64) -> String {
    trimmed(pixels, 1)
}

/// A share of the frame's width.
fn across(share: f64) -> String {
    trimmed(share * 100.0, 2) + "%"
}

/// What the pointer shows over a mark.
fn tip(text: &str) -> Markup {
    html! { title { (printable(text)) } }
}
