//! The ground of one duel: how far it reaches, what is where, and what a move costs.

use std::ops::{Add, Mul};

use fearless_simd::prelude::*;
use lancesim_rules::movement::Gait;
use lancesim_rules::sight::HILL_RADIUS;
use lancesim_rules::{Field, Ground, Heat};

use super::Unit;
use super::hills::Hills;
use crate::Point;
use crate::compiled::{CompiledField, CompiledGround, CompiledMatchup, Map, map};
use crate::dice::{Dice, Die, Purpose};
use crate::lanes::{Floats, LANES, Lanes};

/// Metres from the middle, along each axis, within which hills stand.
const HILL_COUNTRY: f32 = 2_000.0;
/// The furthest that a unit starts from its place in line, along each axis.
const SCATTER: f32 = 50.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Circle {
    pub(crate) centre: Point,
    pub(crate) radius: f32,
}

/// Burning ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Fire {
    pub(super) patch: Circle,
    /// To a unit that ends a move there.
    pub(super) heat: Heat,
    pub(super) last_round: u32,
}

pub(crate) struct Battlefield<'a> {
    /// An index into the matchup's compiled fields.
    pub(crate) number: usize,
    pub(crate) conditions: &'a Field,
    /// By [`Ground`].
    grounds: &'a [CompiledGround],
    /// None for an open field.
    map: Option<&'a Map>,
    /// The cell of the map under the field's middle, and the cells in a metre along the field's x.
    origin: Point,
    along_x: Point,
    pub(crate) hills: Hills,
    /// Its corner furthest along both axes. Its middle is at 0, 0.
    pub(crate) corner: Point,
    /// Between the teams' lines.
    pub(super) starting_distance: f32,
    /// An encounter's active regions.
    pub(crate) regions: Vec<Circle>,
    fires: Vec<Fire>,
}

/// From -1 to 1.
fn either_way(die: Die) -> f32 {
    (2.0 * die.fraction() - 1.0) as f32
}

impl<'a> Battlefield<'a> {
    pub(super) fn new(compiled: &'a CompiledMatchup, number: usize) -> Self {
        let CompiledField { field, grounds, map } = &compiled.fields[number];
        Self {
            number,
            conditions: field,
            grounds,
            map: map.as_deref(),
            origin: Point::default(),
            along_x: Point::default(),
            hills: Hills::default(),
            corner: compiled.corner,
            starting_distance: 0.0,
            regions: Vec::new(),
            fires: Vec::new(),
        }
    }

    /// Draws what differs from duel to duel.
    pub(super) fn lay_out(&mut self, dice: &mut Dice) {
        self.fires.clear();
        let [near, far] = self.conditions.distance;
        self.starting_distance =
            (near.0 + (far.0 - near.0) * dice.roll(Purpose::Setup).fraction()) as f32;
        let Some(terrain) = &self.conditions.terrain else { return };
        // Whole turns of the map keep every place on the largest field above 0.
        let cell = |die: Die| ((die.fraction() + 16.0) * map::SIDE as f64) as f32;
        let ([x, y], [turn, reverse]) = (dice.pair(Purpose::Terrain), dice.pair(Purpose::Terrain));
        self.origin = Point { x: cell(x), y: cell(y) };
        // The half-angle formulas give a direction without sines, which differ between platforms.
        let half = either_way(turn);
        let scale = 1f32.copysign(either_way(reverse)) / (map::CELL * (1.0 + half * half));
        self.along_x = Point { x: 1.0 - half * half, y: 2.0 * half } * scale;

        let corner = self.corner.within(Point { x: HILL_COUNTRY, y: HILL_COUNTRY });
        let each = std::f32::consts::PI * HILL_RADIUS * HILL_RADIUS;
        let hills = terrain.hills * f64::from(4.0 * corner.x * corner.y / each);
        self.hills.clear();
        for _ in 0..(hills + dice.roll(Purpose::Terrain).fraction()) as u32 {
            let [x, y] = dice.pair(Purpose::Terrain).map(either_way);
            let middle = Point { x: x * corner.x, y: y * corner.y };
            if self.ground_at(middle) != Ground::Water {
                self.hills.add(middle);
            }
        }
    }

    pub(super) fn add_fire(&mut self, fire: Fire) {
        if !self.fires.contains(&fire) {
            self.fires.push(fire);
        }
    }

    pub(super) fn put_out_fires(&mut self, ended_round: u32) {
        self.fires.retain(|fire| fire.last_round > ended_round);
    }

    #[inline]
    pub(crate) fn is_burning(&self) -> bool {
        !self.fires.is_empty()
    }

    /// That of the hottest fire there, for a unit that ends its move there.
    pub(crate) fn heat_at(&self, unit: &Unit, place: Point) -> Heat {
        let fires = self.fires.iter().filter(|_| !unit.profile.defence.flying);
        let here = fires.filter(|it| it.patch.centre.distance(place) <= it.patch.radius);
        here.map(|fire| fire.heat).max().unwrap_or_default()
    }

    /// Flat and bare, with everyone in sight.
    #[inline]
    pub(crate) fn is_open(&self) -> bool {
        self.map.is_none()
    }

    /// Where a unit starts, given its place in line. `key` tells it from the others.
    pub(super) fn scatter(&self, place: Point, dice: &Dice, key: u32) -> Point {
        let [x, y] = dice.pair_for(Purpose::Terrain, key).map(either_way);
        // Teams that start near each other must not change sides.
        let most = SCATTER.min(self.starting_distance / 4.0);
        if self.is_open() { place } else { place + Point { x, y } * most }
    }

    /// The column and the row of the map, before they wrap.
    #[inline(always)]
    fn cell<T>(&self, [x, y]: [T; 2]) -> [T; 2]
    where
        T: Copy + Add<Output = T> + Add<f32, Output = T> + Mul<f32, Output = T>,
    {
        let (origin, along_x, along_y) = (self.origin, self.along_x, self.along_x.left());
        [x * along_x.x + origin.x + y * along_y.x, x * along_x.y + origin.y + y * along_y.y]
    }

    /// No water lies on a hill.
    #[inline]
    pub(crate) fn ground_at(&self, place: Point) -> Ground {
        let Some(map) = self.map else { return Ground::Open };
        let [column, row] = self.cell([place.x, place.y]);
        match map.at(column as i32 as u8, row as i32 as u8) {
            Ground::Water if self.hills.is_under(place) => Ground::Open,
            ground => ground,
        }
    }

    /// [`Self::ground_at`] for many places.
    #[inline(always)]
    pub(crate) fn grounds_at<L: Lanes>(&self, lanes: L, places: [Floats<L>; 2]) -> [Ground; LANES] {
        let Some(map) = self.map else { return [Ground::Open; LANES] };
        let [columns, rows] = self.cell(places);
        let mut grounds = map.at_each(columns, rows);
        if grounds.iter().fold(false, |any, &it| any | (it == Ground::Water)) {
            let mut on_hills = self.hills.are_under(lanes, places).to_bitmask();
            while on_hills != 0 {
                let ground = &mut grounds[on_hills.trailing_zeros() as usize % LANES];
                *ground = if *ground == Ground::Water { Ground::Open } else { *ground };
                on_hills &= on_hills - 1;
            }
        }
        grounds
    }

    /// For drawing: rows from south to north, each from west to east.
    pub(crate) fn in_cells(&self) -> Vec<Vec<Ground>> {
        const MOST_CELLS: f32 = 200.0;
        let middles = |half: f32| {
            let cells = (4.0 * half / map::CELL).ceil().min(MOST_CELLS);
            (0..cells as u32).map(move |cell| half * ((2 * cell + 1) as f32 / cells - 1.0))
        };
        let row = |y| middles(self.corner.x).map(|x| self.ground_at(Point { x, y })).collect();
        middles(self.corner.y).map(row).collect()
    }

    #[inline]
    pub(crate) fn ground(&self, kind: Ground) -> &'a CompiledGround {
        &self.grounds[kind as usize]
    }

    /// What a move ends on. On an open field that is forest by chance.
    #[inline]
    pub(super) fn ground_after_move(&self, to: Point, dice: &mut Dice) -> Ground {
        if self.is_open() && self.conditions.cover.0 > 0.0 {
            let finds_cover = dice.roll(Purpose::Cover).is_under(self.conditions.cover);
            return [Ground::Open, Ground::Forest][usize::from(finds_cover)];
        }
        self.ground_at(to)
    }

    /// The share of a planned move that gets made. The ground where it starts and that `halfway`
    /// along the plan count equally.
    #[inline(always)]
    pub(crate) fn pace(&self, unit: &Unit, gait: Gait, halfway: Ground) -> f32 {
        if self.is_open() || gait == Gait::Jump || unit.profile.defence.flying {
            return 1.0;
        }
        let (drive, class) =
            (unit.unit_type.unit.drive as usize, unit.unit_type.unit.class as usize);
        let cost = |ground: &CompiledGround| {
            ground.move_costs[drive][class][usize::from(gait == Gait::Run)]
        };
        2.0 / (cost(unit.ground) + cost(self.ground(halfway)))
    }
}
