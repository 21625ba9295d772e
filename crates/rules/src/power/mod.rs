//! Pilot abilities and activatable gear, with every name resolved to an index.

mod attrib;
mod expression;
mod target;

pub use attrib::{
    Aspect, AttackType, Attrib, AttribMod, Recipient, Spread, StackType, Strength, Ticks,
};
pub use expression::{Expression, Facts, Gauge, Operator, Reading, StackError, Term, Who};
pub use target::{Area, Relation, TargetType, Targets, turn};

use crate::{Chance, Lance, Metres, named_enum};

/// Modes, and likewise groups, in all the definitions of one matchup.
pub const MOST_FLAGS: usize = u128::BITS as usize;
/// Powers that one unit holds at a time, copies included.
pub const MOST_HELD: usize = 64;
/// Lasting and pending effects on one unit.
pub const MOST_EFFECTS: usize = 1_000;

/// The definitions that a matchup's members refer to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Powers {
    pub all: Vec<Power>,
    /// The names of the modes, by [`Flag`].
    pub modes: Vec<String>,
    /// By lance, then by [`Attrib::Spawn`]'s index: the member that the pet is in that lance.
    pub pets: Vec<Vec<Option<usize>>>,
}

impl Powers {
    /// For each lance, the powers that its units can come to use, in order of definition.
    pub fn in_reach(&self, lances: &[Lance]) -> Vec<Vec<usize>> {
        let carried = |lance: &Lance| -> Vec<usize> {
            lance.members.iter().flat_map(|member| &member.powers).copied().collect()
        };
        let in_play = self.reachable(lances.iter().flat_map(carried));
        let outgoing = in_play
            .iter()
            .map(|&index| &self.all[index])
            .filter(|power| power.affected.take_others());
        let for_anyone: Vec<usize> = (outgoing.flat_map(|power| &power.mods))
            .filter_map(|change| match (change.attrib, change.recipient) {
                (Attrib::Grant(granted), Recipient::Target) => Some(granted),
                _ => None,
            })
            .collect();
        let of_lance = |lance| self.reachable(for_anyone.iter().copied().chain(carried(lance)));
        lances.iter().map(of_lance).collect()
    }

    /// These powers and all that they can grant or chain into.
    fn reachable(&self, from: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let mut reached = vec![false; self.all.len()];
        let mut waiting: Vec<usize> = from.into_iter().collect();
        while let Some(index) = waiting.pop() {
            if !std::mem::replace(&mut reached[index], true) {
                let power = &self.all[index];
                waiting.extend(power.chain);
                waiting.extend(power.mods.iter().filter_map(|change| match change.attrib {
                    Attrib::Grant(granted) => Some(granted),
                    _ => None,
                }));
            }
        }
        (0..reached.len()).filter(|&index| reached[index]).collect()
    }
}

/// A length of time. A round is ten seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Seconds(pub f64);

impl Seconds {
    const ROUND_MILLIS: u64 = 10_000;

    /// Whole rounds, any part of one counting as one.
    #[inline]
    pub fn rounds(self) -> u32 {
        self.millis().div_ceil(Self::ROUND_MILLIS).min(u64::from(u16::MAX)) as u32
    }

    /// As [`rounds`](Self::rounds), for a limit where 0 means none.
    pub fn limit(self) -> Option<u32> {
        Some(self.rounds()).filter(|&rounds| rounds > 0)
    }

    #[inline]
    fn millis(self) -> u64 {
        (self.0 * 1000.0 + 0.5) as u64
    }
}

/// A mode or a group, below [`MOST_FLAGS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flag(pub u8);

impl Flag {
    /// The mode that stops every power.
    pub const DISABLE_ALL: Self = Self(0);
    /// The mode that stops every toggle.
    pub const DISABLE_TOGGLE: Self = Self(1);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flags(u128);

impl Flags {
    #[inline]
    pub fn with(self, flag: Flag) -> Self {
        Self(self.0 | 1 << flag.0)
    }

    #[inline]
    pub fn has(self, flag: Flag) -> bool {
        self.0 >> flag.0 & 1 == 1
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

named_enum! {
    #[derive(Default)]
    pub enum PowerType {
        /// On whenever it can be.
        Auto = "kAuto",
        /// On while the AI wants it.
        Toggle = "kToggle",
        #[default]
        Click = "kClick",
    }
}

named_enum! {
    /// The order in which toggles are dropped.
    #[derive(Default)]
    pub enum Droppable {
        /// Besides the number asked for.
        Always = "kAlways",
        First = "kFirst",
        #[default]
        Sometimes = "kSometimes",
        Last = "kLast",
        Never = "kNever",
    }
}

/// How much use a power has in it, and how far further grants can raise that. A time or a
/// maximum of 0 is no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    pub charges: Option<u32>,
    pub most_charges: u32,
    pub time: Seconds,
    pub most_time: Seconds,
    pub lifetime: Seconds,
    pub most_lifetime: Seconds,
    pub lifetime_in_game: Seconds,
    pub most_lifetime_in_game: Seconds,
    pub destroy_on_limit: bool,
    /// A further grant adds to the copy already held.
    pub stacks: bool,
    pub copies: u32,
}

impl Usage {
    /// The rounds that it is held for. All of a duel is time in the game.
    pub fn life(&self) -> Option<u32> {
        [self.lifetime, self.lifetime_in_game].into_iter().filter_map(Seconds::limit).min()
    }

    pub fn most_life(&self) -> Option<u32> {
        let limits = [self.most_lifetime, self.most_lifetime_in_game];
        limits.into_iter().filter_map(Seconds::limit).min()
    }
}

/// What a power works in spite of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Despite {
    pub shutdown: bool,
    pub prone: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Power {
    /// `Category.Set.Name`.
    pub name: String,
    /// Its name in replays.
    pub title: String,
    pub kind: PowerType,
    pub buy_requires: Option<Expression>,
    pub activate_requires: Option<Expression>,
    pub target_requires: Option<Expression>,
    /// When the AI wants it.
    pub highlight: Option<Expression>,
    pub preference: f64,
    pub modes_required: Flags,
    pub modes_disallowed: Flags,
    pub groups: Flags,
    pub starts_despite: Despite,
    pub stays_despite: Despite,
    pub after_death: bool,
    pub near_ground: bool,
    pub target_near_ground: bool,
    pub droppable: Droppable,
    pub time_to_activate: Seconds,
    pub interrupt_time: Seconds,
    pub recharge: Seconds,
    pub period: Seconds,
    pub heat_cost: f64,
    pub usage: Usage,
    pub target: Targets,
    pub affected: Targets,
    pub auto_hit: Targets,
    /// Anywhere, if none.
    pub range: Option<Metres>,
    pub accuracy: Chance,
    pub attack_types: Vec<AttackType>,
    pub area: Area,
    pub radius: Metres,
    /// The whole width of a cone, in radians.
    pub arc: f64,
    /// Along the field's two axes, as is the size.
    pub box_offset: [f64; 2],
    pub box_size: [f64; 2],
    /// Where [`TargetType::Position`] lies: this far off, and this many radians left of ahead.
    pub position_distance: Metres,
    pub position_yaw: f64,
    /// All, if 0.
    pub most_targets: u32,
    pub ignores_strength: bool,
    pub strengths_disallowed: Vec<Strength>,
    pub chain: Option<usize>,
    pub mods: Vec<AttribMod>,
}

impl Power {
    /// A click on its caster that always hits and does nothing.
    pub fn new(name: impl Into<String>) -> Self {
        let mut power = Self { name: name.into(), ..Self::default() };
        power.title = power.short_name().replace('_', " ");
        power.preference = 1.0;
        power.accuracy = Chance::ALWAYS;
        power.target = Targets::of([TargetType::Caster]);
        power.affected = power.target;
        power
    }

    /// The last part of its name.
    pub fn short_name(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }

    #[inline]
    pub fn takes_attack(&self) -> bool {
        self.time_to_activate.0 > 0.0
    }

    #[inline]
    pub fn winds_up(&self) -> bool {
        self.interrupt_time.0 > 0.0
    }

    /// The `harmless` modes never stop it.
    #[inline]
    pub fn suits_modes(&self, modes: Flags, harmless: Flags) -> bool {
        let against = Flags(modes.0 & !harmless.0);
        let disabled = against.has(Flag::DISABLE_ALL)
            || (self.kind == PowerType::Toggle && against.has(Flag::DISABLE_TOGGLE));
        !disabled
            && !self.modes_disallowed.meets(against)
            && (self.modes_required.is_empty() || self.modes_required.meets(modes))
    }

    #[inline]
    pub fn heeds(&self, strength: Strength) -> bool {
        !self.ignores_strength && !self.strengths_disallowed.contains(&strength)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn part_of_a_round_counts_as_a_round() {
        let rounds = [0.0, 0.5, 10.0, 10.25, 40.0].map(|seconds| Seconds(seconds).rounds());
        assert_eq!(rounds, [0, 1, 1, 2, 4]);
        // 100 x 1.1 is a hair over 110 in binary.
        assert_eq!(Seconds(100.0 * 1.1).rounds(), 11);
    }
}
