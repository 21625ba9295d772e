//! A grid of tiles, blue above a middle value and orange below it.

use lancesim_study::decimal::{significant, trimmed};
use maud::{Markup, html};

use super::{Colour, Drawing, LINE, NARROWEST, across, label, px, tip};

const WIDEST_ROW_NAME: f64 = 120.0;
/// The strongest tint on which a figure can still be read.
const STRONGEST: f64 = 0.75;
pub(crate) struct GridAxis {
    pub title: String,
    pub names: Vec<String>,
}

pub(crate) struct Tile {
    pub row: usize,
    pub column: usize,
    pub value: f64,
    pub tip: String,
}

pub(crate) struct HeatMap {
    pub rows: GridAxis,
    pub columns: GridAxis,
    pub tiles: Vec<Tile>,
    /// The value that has no tint.
    pub middle: f64,
    pub unit: String,
}

impl HeatMap {
    pub(crate) fn draw(&self) -> Drawing {
        let (rows, columns) = (self.rows.names.len() as f64, self.columns.names.len() as f64);
        let left =
            label::widest(self.rows.names.iter().map(String::as_str)).min(WIDEST_ROW_NAME) + 8.0;
        let width = NARROWEST - left;
        let tall = (360.0 / rows).clamp(LINE, 34.0).round();
        let reach =
            self.tiles.iter().map(|tile| (tile.value - self.middle).abs()).fold(0.0, f64::max);
        let with_digits =
            |digits| self.tiles.iter().map(|tile| significant(tile.value, digits)).collect();
        let fits = |figures: &Vec<String>| {
            label::widest(figures.iter().map(String::as_str)) + 2.0 <= width / columns
        };
        let figures = [3, 2].into_iter().map(with_digits).find(fits).unwrap_or_default();

        let mut y = 0.0;
        let title = label::flush_left(&self.rows.title, NARROWEST, "soft unit", left, &mut y);
        let top = y + 6.0;
        y = top + tall * rows + 3.0;
        let marks = html! {
            (title)
            @for (row, name) in self.rows.names.iter().enumerate() {
                text x="-8" y=(px(top + tall * (row as f64 + 0.5) + 4.0)) text-anchor="end" { (label::shortened(name, WIDEST_ROW_NAME)) }
            }
            svg y=(px(top)) width="100%" height=(px(tall * rows)) viewBox={ "0 0 " (columns) " " (rows) }
                preserveAspectRatio="none" shape-rendering="crispEdges" {
                @for tile in &self.tiles {
                    @let (colour, tint) = self.tint(tile.value, reach);
                    path class={ "fill " (colour) } d={ "M" (tile.column) " " (tile.row) "h1v1h-1" } opacity=(tint) {
                        (tip(&tile.tip))
                    }
                }
            }
            rect.grid y=(px(top)) width="100%" height=(px(tall * rows)) fill="none" {}
            @for (tile, figure) in self.tiles.iter().zip(&figures) {
                text.figure x=(across((tile.column as f64 + 0.5) / columns)) y=(px(top + tall * (tile.row as f64 + 0.5) + 4.0))
                    text-anchor="middle" pointer-events="none" { (figure) }
            }
            (self.column_names(width, &mut y))
            (label::centred(&self.columns.title, width, &mut y))
            (self.key(reach, width, &mut y))
        };
        Drawing { left, right: 0.0, height: y + 2.0, marks }
    }

    fn tint(&self, value: f64, reach: f64) -> (Colour, String) {
        let strength = if reach > 0.0 { (value - self.middle).abs() / reach } else { 0.0 };
        (Colour::Series(usize::from(value < self.middle)), trimmed(strength * STRONGEST, 2))
    }

    /// Numbers are thinned until they fit. Words are wrapped, since none can be guessed from its neighbours.
    fn column_names(&self, width: f64, y: &mut f64) -> Markup {
        let names = &self.columns.names;
        let room = width / names.len() as f64;
        let needed = label::widest(names.iter().map(String::as_str)) + 6.0;
        let are_numbers = names.iter().all(|name| name.parse::<f64>().is_ok());
        let every = (if are_numbers { needed } else { needed.min(40.0) } / room).ceil() as usize;
        let top = *y;
        let blocks = names
            .iter()
            .enumerate()
            .skip(every / 2)
            .step_by(every)
            .filter(|(index, _)| index + every / 2 < names.len());
        let blocks = blocks.map(|(index, name)| {
            let (mut bottom, x) = (top, across((index as f64 + 0.5) / names.len() as f64));
            let lines = &label::wrapped(name, room * every as f64 - 4.0);
            let block = label::block(lines, "", &x, 0.0, "middle", &mut bottom);
            *y = y.max(bottom + 3.0);
            block
        });
        html! { @for block in blocks { (block) } }
    }

    /// What the tints mean, from the least value to the greatest.
    fn key(&self, reach: f64, width: f64, y: &mut f64) -> Markup {
        const STEPS: u8 = 20;
        let values = || self.tiles.iter().map(|tile| tile.value).chain([self.middle]);
        let (low, high) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
        let top = *y + 12.0;
        *y = top + 13.0;
        html! {
            g shape-rendering="crispEdges" {
                @for step in (0..STEPS).map(f64::from) {
                    @let (colour, tint) = self.tint(low + (high - low) * step / f64::from(STEPS - 1), reach);
                    rect class={ "fill " (colour) } opacity=(tint) x=(across(step / f64::from(STEPS))) y=(px(top))
                        width=(across(1.0 / f64::from(STEPS))) height="10" {}
                }
            }
            (label::block(&[significant(low, 3)], "soft", "0", 0.0, "start", &mut y.clone()))
            (label::block(&[significant(high, 3)], "soft", "100%", 0.0, "end", y))
            (label::centred(&self.unit, width, y))
        }
    }
}
