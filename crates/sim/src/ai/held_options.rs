//! The firing options that a unit never considers.

use lancesim_rules::{Behaviour, Doctrine};

use crate::compiled::{OptionId, UnitType};

/// Each gun's options.
fn by_gun(of: &UnitType) -> impl Iterator<Item = Vec<OptionId>> {
    let mut ids = (0..).map(OptionId);
    let guns = of.parts.loads.chunk_by(|a, b| a.gun == b.gun);
    guns.map(move |loads| ids.by_ref().take(loads.len()).collect())
}

/// Those that its doctrine's `modes` and `ammunition` rule out.
pub(super) fn by_doctrine(doctrine: &Doctrine, of: &UnitType) -> Vec<OptionId> {
    let by_mode =
        |id: &OptionId| doctrine.modes.iter().any(|name| of.loading(*id).is_in_mode(name));
    let by_ammunition = |id: &OptionId| {
        let kind = of.loading(*id).ammunition;
        doctrine.ammunition.iter().any(|name| kind.is_some_and(|kind| kind.is_called(name)))
    };
    let mut held = Vec::new();
    for mut options in by_gun(of) {
        for is_wanted in [&by_mode as &dyn Fn(&OptionId) -> bool, &by_ammunition] {
            if options.iter().any(is_wanted) {
                held.extend(options.extract_if(.., |id| !is_wanted(id)));
            }
        }
    }
    held
}

/// Those that CleverGirl skips for a unit with too many: all but each gun's starting mode and that
/// with most shots.
pub(super) fn by_clever_girl(behaviour: &Behaviour, of: &UnitType) -> Vec<OptionId> {
    let shots = |id: &OptionId| of.profile.option(*id).shots;
    let skipped = by_gun(of).flat_map(|options| {
        let most = options.iter().map(shots).max().unwrap_or(0);
        let of_base = options.iter().filter(|&&id| of.load(id).is_base).map(shots).max();
        let is_tried =
            move |id: &OptionId| of.load(*id).is_base || shots(id) == most && Some(most) > of_base;
        options.into_iter().filter(move |id| !is_tried(id))
    });
    skipped.filter(|_| of.parts.loads.len() as f64 > behaviour.most_pairs).collect()
}
