//! The keys and values that a sweep went through.

use serde::{Deserialize, Serialize};

/// The grid of a sweep. The results have a case for each point of each scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sweep {
    pub fixed_ai: bool,
    pub axes: Vec<Axis>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    pub key: String,
    pub values: Vec<String>,
}

impl Sweep {
    /// Points in each scenario.
    pub fn points(&self) -> usize {
        self.axes.iter().map(|axis| axis.values.len()).product()
    }

    /// The value of each key in the case with this index. Cases run through one scenario's points
    /// before the next one's, and the last key changes fastest.
    pub fn values(&self, case: usize) -> Vec<&str> {
        let indices = self.axes.iter().zip(self.indices(case));
        indices.map(|(axis, index)| axis.values[index].as_str()).collect()
    }

    /// Where each of [`values`](Self::values) stands in its axis.
    pub(crate) fn indices(&self, case: usize) -> impl Iterator<Item = usize> {
        self.axes.iter().scan(self.points(), move |stride, axis| {
            *stride /= axis.values.len();
            Some(case / *stride % axis.values.len())
        })
    }
}
