//! IRTweaks in a pack: the stats by which a weapon shakes its own mech. Its keys are read by [`crate::mod_json`].

use super::modtek::Mod;
use super::named;
use crate::tree::Node;

/// The names that the pack gives those for a fall and for instability.
#[derive(Default)]
pub(in crate::data) struct RecoilStats(pub [Option<String>; 2]);

impl RecoilStats {
    pub(super) fn read(mods: &[Mod]) -> Self {
        let root = named("IRTweaks", mods).and_then(|it| Node::json(&it.source).ok());
        let options = root.as_ref().and_then(|it| it.at("Settings.Combat.OnWeaponFireOpts"));
        let name = |key| Some(options?.get(key)?.as_str()?.to_owned());
        Self(["SelfKnockdownCheckStatName", "SelfInstabilityStatName"].map(name))
    }
}
