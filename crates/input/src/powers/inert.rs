//! The fields that are accepted with no effect. Their values are still checked, so that a second
//! key typed on the same line cannot pass unseen.

use super::lines::Line;
use crate::Result;

#[rustfmt::skip]
const ONE_VALUE: [&str; 34] = [
    "DisplayShortHelp", "DisplayHelp", "DisplayTargetHelp", "DisplayTargetShortHelp",
    "DisplayAttackerAttack", "DisplayAttackerAttackFloater", "DisplayAttackerHit",
    "DisplayVictimHit", "DisplayConfirm", "FloatRewarded", "DisplayPowerDefenseFloat", "IconName",
    "RewardFallback", "AIReport", "RangeSecondary", "InsightCost", "IdeaCost", "TimeToConfirm",
    "TargetVisibility", "ShowInInventory", "MaxBoosts", "HighlightIcon", "TravelSuppression",
    "PointValue", "PointMultiplier", "ForceLevelBought", "ServerTrayPriority", "PositionCenter",
    "PositionHeight", "VisualFX", "SelfConfirm", "DontSetStance", "InstanceLocked", "FaceTarget",
];

#[rustfmt::skip]
const SWITCHES: [&str; 21] = [
    "CastThroughSleep", "CastThroughTerrorize", "ToggleIgnoreSleep", "ShootThroughUntouchable",
    "InterruptLikeSleep", "TargetsThroughVisionPhase", "ShowBuffIcon", "ShowInManage",
    "ShowInInfo", "Deletable", "Tradeable", "DoNotSave", "ProcMainTargetOnly",
    "AnimMainTargetOnly", "IsEnvironmentHit", "ShuffleTargets", "RefreshesOnActivePlayerChange",
    "PowerRedirector", "Cancelable", "IgnoreToggleMaxDistance", "AbusiveBuff",
];

#[rustfmt::skip]
const LISTS: [&str; 7] = [
    "RewardRequires", "AuctionRequires", "ConfirmRequires", "TargetSecondary", "BoostsAllowed",
    "AIGroups", "HighlightRing",
];

pub(super) fn names() -> impl Iterator<Item = &'static str> + Clone {
    ONE_VALUE.into_iter().chain(SWITCHES).chain(LISTS)
}

/// Checks the line of one of these fields, given the names of all fields.
pub(super) fn check(
    name: &str,
    line: &Line,
    fields: impl Iterator<Item = &'static str> + Clone,
) -> Result<()> {
    if ONE_VALUE.contains(&name) {
        return line.value().map(drop);
    }
    if SWITCHES.contains(&name) {
        return line.flag().map(drop);
    }
    // `Range` is also a word of expressions.
    let mut bare = line.values.iter().filter(|word| !word.quoted && !word.is("Range"));
    match bare.find(|word| fields.clone().any(|field| word.is(field))) {
        Some(key) => Err(key.error("is a key, and needs a line of its own")),
        None => Ok(()),
    }
}
