//! One kind of ground, ready to play on.

use lancesim_rules::{DesignMask, Ground};

use super::status::Stacking;
use super::{Duration, FittedEffect, Status};
use crate::set::GunSet;

/// Keeps a move finite over ground that costs nothing.
const LEAST_COST: f64 = 0.01;

pub(crate) struct CompiledGround {
    pub(crate) kind: Ground,
    pub(crate) mask: DesignMask,
    /// Of a metre: by drive and class, then for a walk and for a run.
    pub(crate) move_costs: [[[f32; 2]; 4]; 3],
    /// What a move through it leaves on a unit.
    pub(crate) status: Option<Status>,
}

impl CompiledGround {
    pub(super) fn new(kind: Ground, mask: &DesignMask) -> Self {
        let status = mask.sticky.as_ref().map(|sticky| Status {
            effects: sticky
                .effects
                .iter()
                .map(|it| FittedEffect::new(it, |_| GunSet::ALL))
                .collect(),
            duration: Duration::Moves(sticky.moves),
            stacking: Some(Stacking { name: kind.to_string().into(), limit: 1 }),
        });
        let by_gait =
            |cost: f64| [cost, cost * mask.run_cost].map(|cost| cost.max(LEAST_COST) as f32);
        let move_costs = mask.move_cost.map(|by_class| by_class.map(by_gait));
        Self { kind, mask: mask.clone(), move_costs, status }
    }
}
