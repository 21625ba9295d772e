//! A wide stretch of ground, of which each duel is fought on its own part.
//!
//! It is the same for every seed, so the maps add no error of their own to a result. Its edges join.
//! A change of share only grows or shrinks the patches, so variants still meet much the same ground.

use std::sync::LazyLock;

use fearless_simd::i32x16;
use fearless_simd::prelude::*;
use lancesim_rules::{Ground, Terrain};
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use crate::lanes::{Floats, LANES, Lanes};

/// Metres along the side of a cell, which is the game's hex.
pub(crate) const CELL: f32 = 24.0;
/// Cells along each side, so that a coordinate wraps as a byte does.
pub(crate) const SIDE: usize = 256;

/// Every cell, in the order in which a kind of ground takes them as its share grows.
type Spread = Vec<u16>;

/// Roads, water, forest and rough. Each has first call on a cell over those after it.
static SPREADS: LazyLock<[Spread; 4]> = LazyLock::new(|| {
    // A band along one contour of broad swells winds as a road does.
    let road = swells(0, 32).into_iter().map(|height| (height - 0.75).abs()).collect();
    [road, swells(1, 16), swells(2, 8), swells(3, 8)].map(lowest_first)
});

pub(crate) struct Map(Box<[Ground; SIDE * SIDE]>);

impl Map {
    pub(super) fn new(terrain: &Terrain) -> Self {
        let mut cells = Box::new([Ground::Open; SIDE * SIDE]);
        let shares = [terrain.road, terrain.water, terrain.forest, terrain.rough];
        let grounds = [Ground::Road, Ground::Water, Ground::Forest, Ground::Rough];
        for ((ground, share), spread) in grounds.into_iter().zip(shares).zip(&*SPREADS) {
            let mut wanted = (share * cells.len() as f64).round() as usize;
            for &cell in spread {
                if wanted == 0 {
                    break;
                }
                let cell = &mut cells[usize::from(cell)];
                if *cell == Ground::Open {
                    (*cell, wanted) = (ground, wanted - 1);
                }
            }
        }
        Self(cells)
    }

    #[inline]
    pub(crate) fn at(&self, column: u8, row: u8) -> Ground {
        self.0[usize::from(row) * SIDE + usize::from(column)]
    }

    #[inline(always)]
    pub(crate) fn at_each<L: Lanes>(&self, columns: Floats<L>, rows: Floats<L>) -> [Ground; LANES] {
        let [columns, rows] = [columns.to_int::<i32x16<L>>(), rows.to_int()];
        let cells = ((rows & 255) << 8 | columns & 255).to_array();
        let mut grounds = [Ground::Open; LANES];
        for lane in 0..LANES {
            grounds[lane] = self.0[usize::from(cells[lane] as u16)];
        }
        grounds
    }
}

/// By cell: smooth noise from 0 to 1.5, in swells this many cells wide with ripples half as wide.
fn swells(seed: u64, width: usize) -> Vec<f32> {
    let mut random = SplitMix64::seed_from_u64(seed);
    let mut heights = vec![0.0; SIDE * SIDE];
    for (width, weight) in [(width, 1.0), (width / 2, 0.5)] {
        let knots = SIDE / width;
        let at_knots: Vec<_> =
            (0..knots * knots).map(|_| random.next_u32() as f32 / u32::MAX as f32).collect();
        let knot = |column: usize, row: usize| at_knots[row % knots * knots + column % knots];
        let blend = |from: f32, to: f32, cell: usize| {
            let along = (cell % width) as f32 / width as f32;
            from + (to - from) * along * along * (3.0 - 2.0 * along)
        };
        for (row, cells) in heights.chunks_mut(SIDE).enumerate() {
            let down =
                |column| blend(knot(column, row / width), knot(column, row / width + 1), row);
            for (patch, cells) in cells.chunks_mut(width).enumerate() {
                let (from, to) = (down(patch), down(patch + 1));
                cells
                    .iter_mut()
                    .zip(0..)
                    .for_each(|(it, column)| *it += weight * blend(from, to, column));
            }
        }
    }
    heights
}

fn lowest_first(heights: Vec<f32>) -> Spread {
    let ranked =
        heights.iter().zip(0..).map(|(height, cell)| ((height * 40_000.0) as u32) << 16 | cell);
    let mut ranked: Vec<u32> = ranked.collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|ranked| ranked as u16).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_ground_has_its_share_and_lies_in_patches() {
        let terrain = Terrain { forest: 0.25, water: 0.125, rough: 0.5, road: 0.0625, hills: 0.0 };
        let cells = Map::new(&terrain).0;
        let share = |ground| cells.iter().filter(|&&it| it == ground).count() as f64 / 65_536.0;
        let grounds = [Ground::Forest, Ground::Water, Ground::Rough, Ground::Road, Ground::Open];
        assert_eq!(grounds.map(share), [0.25, 0.125, 0.5, 0.0625, 0.0625]);
        // Scattered cell by cell, a forest cell's neighbour would be forest a quarter of the time.
        let in_a_row = cells.windows(2).filter(|pair| pair == &[Ground::Forest; 2]).count();
        assert!(in_a_row as f64 / 16_384.0 > 0.7, "{in_a_row}");
    }
}
