//! A value that changes in steps as heat rises.

use std::collections::BTreeMap;

use crate::Heat;

/// Rows in order of rising threshold. A row holds from its threshold up to the next row's.
#[derive(Clone, Debug, PartialEq)]
pub struct HeatTable<T>(Vec<(Heat, T)>);

impl<T: Copy + Default> HeatTable<T> {
    /// Of two rows with one threshold, the later counts.
    pub(super) fn new(rows: &[(i32, T)]) -> Self {
        let sorted: BTreeMap<_, _> =
            rows.iter().map(|&(heat, value)| (Heat(heat), value)).collect();
        Self(sorted.into_iter().collect())
    }

    pub fn rows(&self) -> &[(Heat, T)] {
        &self.0
    }

    /// How many thresholds this heat has reached.
    pub fn rows_reached(&self, heat: Heat) -> usize {
        self.0.partition_point(|row| row.0 <= heat)
    }

    /// The value at this heat; zero below the first row.
    pub fn at(&self, heat: Heat) -> T {
        self.0[..self.rows_reached(heat)].last().map_or_else(T::default, |row| row.1)
    }
}
