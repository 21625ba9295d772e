//! What mods' settings hold besides single values. These come from files, and are no keys.

use crate::injury::Wound;
use crate::{Effect, Stat, WeaponStat};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lists {
    /// IRTweaks gives these to a mech that braces, until it next acts.
    pub on_bracing: Vec<Effect>,
    /// TisButAScratch draws from these.
    pub wounds: Vec<Wound>,
    /// By the steps in which a pilot loses blood: what each brings.
    pub on_losing_blood: Vec<Vec<Effect>>,
    /// MechEngineer sorts the effects on these, as [`Operation::fold`](crate::Operation::fold) says.
    pub ordered_stats: Vec<Stat>,
    pub ordered_weapon_stats: Vec<WeaponStat>,
}
