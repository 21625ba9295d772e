//! A row as files hold it. Metrics go by name, so that later versions can add and reorder them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Cell, Metric, MetricKind, Moments, Pairing, Row, Shift};

/// Far above any real sum, and low enough that a few can be added without overflow.
const LARGEST_SUM: u128 = 1 << 120;

#[derive(Serialize, Deserialize)]
pub(super) struct StoredRow {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    lance: Option<Arc<str>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    unit: Option<Arc<str>>,
    duels: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pairing: Option<Pairing>,
    /// The metrics that are not built in, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    extras: Vec<(String, MetricKind)>,
    /// The fields of [`Moments`], or the first two where the base was 1 in every duel.
    sums: BTreeMap<String, Vec<i128>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    shifts: BTreeMap<String, [i128; 10]>,
}

fn per_duel(y: i128, yy: i128, duels: u64) -> Moments {
    Moments { y, yy, x: duels.into(), xx: duels.into(), xy: y }
}

impl From<Row> for StoredRow {
    fn from(Row { lance, unit, duels, pairing, cells }: Row) -> Self {
        let (mut extras, mut sums, mut shifts) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
        for Cell { metric, moments, shift } in cells {
            let name = metric.name().to_owned();
            if !metric.is_built_in() {
                extras.push((name.clone(), metric.kind()));
            }
            shifts.extend(shift.map(|shift| (name.clone(), shift.to_array())));
            let short = moments == per_duel(moments.y, moments.yy, duels);
            sums.insert(name, moments.to_array()[..if short { 2 } else { 5 }].to_vec());
        }
        Self { lance, unit, duels, pairing, extras, sums, shifts }
    }
}

impl TryFrom<StoredRow> for Row {
    type Error = String;

    fn try_from(stored: StoredRow) -> Result<Self, String> {
        let StoredRow { lance, unit, duels, pairing, extras, mut sums, shifts } = stored;
        let mut numbers = sums.values().flatten().chain(shifts.values().flatten());
        if numbers.any(|sum| sum.unsigned_abs() > LARGEST_SUM) {
            return Err("a sum is larger than any run could give".to_owned());
        }
        // A later version may have built in a name that was an extra metric's.
        let built_in = Metric::built_in()
            .filter(|metric| extras.iter().all(|(name, _)| name != metric.name()));
        let mut cells = Vec::with_capacity(sums.len());
        for metric in built_in.chain(extras.iter().map(|(name, kind)| Metric::extra(name, *kind))) {
            let moments = match sums.remove(metric.name()).as_deref() {
                None => continue,
                Some(&[y, yy]) => per_duel(y, yy, duels),
                Some(&[y, yy, x, xx, xy]) => Moments::from_array([y, yy, x, xx, xy]),
                Some(_) => return Err(format!("`{metric}` needs 2 or 5 sums")),
            };
            let shift = shifts.get(metric.name()).map(|&sums| Box::new(Shift::from_array(sums)));
            cells.push(Cell { metric, moments, shift });
        }
        match sums.keys().next() {
            Some(name) => Err(format!("this version of lancesim has no metric `{name}`")),
            None => Ok(Self { lance, unit, duels, pairing, cells }),
        }
    }
}
