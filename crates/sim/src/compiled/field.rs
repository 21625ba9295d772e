//! The fields that a matchup's duels are fought on.

use std::sync::Arc;

use lancesim_rules::{Field, Ground, Matchup, Named};

use super::{CompiledGround, Map};

pub(crate) struct CompiledField {
    pub(crate) field: Field,
    /// By [`Ground`].
    pub(crate) grounds: Vec<CompiledGround>,
    /// None for an open field.
    pub(crate) map: Option<Arc<Map>>,
}

impl CompiledField {
    /// The matchup's own, then those of its population.
    pub(super) fn all(matchup: &Matchup) -> Vec<Self> {
        let drawn = matchup.population.iter().flat_map(|it| it.fields.items());
        let mut all = Vec::<Self>::new();
        for field in [&matchup.field].into_iter().chain(drawn) {
            let map = match all.iter().find(|it| it.field.terrain == field.terrain) {
                Some(alike) => alike.map.clone(),
                None => field.terrain.as_ref().map(Map::new).map(Arc::new),
            };
            let grounds = Ground::ALL.iter().map(|&it| CompiledGround::new(it, &field.masks[it]));
            all.push(Self { field: field.clone(), grounds: grounds.collect(), map });
        }
        all
    }
}
