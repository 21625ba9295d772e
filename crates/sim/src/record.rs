//! What one duel came to, in integers.

use std::ops::{Index, IndexMut};

use lancesim_rules::melee::Attack;
use lancesim_rules::{Named, Style, named_enum};

named_enum! {
    /// What set off an explosion.
    pub enum ExplosionCause {
        /// The explosion table, or a system failure.
        Heat = "heat",
        Crit = "crit",
    }
}

named_enum! {
    /// Why a mech fell.
    pub enum Knockdown {
        StabilityBar = "stability_bar",
        PilotingCheck = "piloting_check",
        LegLoss = "leg_loss",
        Run = "run",
        Jump = "jump",
        Shutdown = "shutdown",
        OwnFire = "own_fire",
    }
}

named_enum! {
    /// The attack that a kill is credited to. A power's damage counts as a weapon's.
    pub enum Means {
        Weapon = "weapon",
        Charge = "charge",
        Dfa = "dfa",
        Kick = "kick",
        Punch = "punch",
        PhysicalWeapon = "physical_weapon",
    }
}

impl From<Attack> for Means {
    fn from(attack: Attack) -> Self {
        Self::ALL[1 + attack as usize]
    }
}

named_enum! {
    /// What failed when a unit died.
    pub enum Failure {
        /// Or the cockpit.
        Head = "head",
        CenterTorso = "center_torso",
        Legs = "legs",
        Engine = "engine",
        Pilot = "pilot",
        /// Of a unit that is not a mech.
        Structure = "structure",
        Ejection = "ejection",
        /// Too severe to fight on with.
        Wounds = "wounds",
        Bleeding = "bleeding",
    }
}

named_enum! {
    /// What began a unit's death.
    pub enum Cause {
        Weapon = "weapon",
        Melee = "melee",
        CritExplosion = "crit_explosion",
        HeatExplosion = "heat_explosion",
        Fall = "fall",
        Heat = "heat",
        OwnCharge = "own_charge",
        OwnDfa = "own_dfa",
        Breach = "breach",
        /// A jam or a failure of its own.
        OwnGear = "own_gear",
        /// Another unit's blast, or burning ground.
        Surroundings = "surroundings",
    }
}

named_enum! {
    /// The side of a standing target that an attack came from, or that the target was prone.
    pub enum Aspect {
        Front = "front",
        Side = "side",
        Rear = "rear",
        Prone = "prone",
    }
}

/// Something counted for each unit. A total, such as all knockdowns, is the sum of its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counter {
    Activations,
    /// Projectiles, not blows.
    Shots,
    Hits,
    /// Armour and structure that its attacks removed, in [`Counts::PER_DAMAGE`]ths of a point.
    DamageDealt,
    /// Armour and structure lost to attacks, falls and explosions, in the same unit.
    DamageTaken,
    /// The most heat that it kept after sinking.
    PeakHeat,
    Shutdowns,
    PilotInjuries,
    SystemFailures,
    HullBreaches,
    Jams,
    /// By its own anti-missile fire.
    MissilesShotDown,
    /// Attacks that were not melee.
    RangedAttacks,
    /// The sum of their ranges, in whole metres.
    RangedMetres,
    /// Melee included.
    Attacks(Aspect),
    AmmoExplosions(ExplosionCause),
    Knockdowns(Knockdown),
    MeleeAttacks(Attack),
    Kills(Means),
    Deaths(Failure),
    KilledBy(Cause),
}

impl Counter {
    pub(crate) const COUNT: usize = Self::KilledBy(Cause::Weapon).index() + Cause::ALL.len();

    /// Its place in [`Counts`]. The parts of one total are neighbours.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        const ATTACKS: usize = 14;
        const EXPLOSIONS: usize = ATTACKS + Aspect::ALL.len();
        const KNOCKDOWNS: usize = EXPLOSIONS + ExplosionCause::ALL.len();
        const MELEE: usize = KNOCKDOWNS + Knockdown::ALL.len();
        const KILLS: usize = MELEE + Attack::ALL.len();
        const DEATHS: usize = KILLS + Means::ALL.len();
        const KILLED_BY: usize = DEATHS + Failure::ALL.len();
        match self {
            Self::Activations => 0,
            Self::Shots => 1,
            Self::Hits => 2,
            Self::DamageDealt => 3,
            Self::DamageTaken => 4,
            Self::PeakHeat => 5,
            Self::Shutdowns => 6,
            Self::PilotInjuries => 7,
            Self::SystemFailures => 8,
            Self::RangedAttacks => 9,
            Self::RangedMetres => 10,
            Self::HullBreaches => 11,
            Self::Jams => 12,
            Self::MissilesShotDown => 13,
            Self::Attacks(aspect) => ATTACKS + aspect as usize,
            Self::AmmoExplosions(set_off_by) => EXPLOSIONS + set_off_by as usize,
            Self::Knockdowns(knockdown) => KNOCKDOWNS + knockdown as usize,
            Self::MeleeAttacks(attack) => MELEE + attack as usize,
            Self::Kills(means) => KILLS + means as usize,
            Self::Deaths(failure) => DEATHS + failure as usize,
            Self::KilledBy(cause) => KILLED_BY + cause as usize,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts(pub(crate) [u32; Counter::COUNT]);

impl Counts {
    /// Damage is counted in tenths of a point.
    pub const PER_DAMAGE: u32 = 10;

    /// The sum of a counter's parts, as in `counts.total(Counter::Knockdowns)`.
    #[inline]
    pub fn total<Part: Named>(&self, counter: impl Fn(Part) -> Counter) -> u32 {
        Part::ALL.iter().map(|&part| self[counter(part)]).sum()
    }
}

impl Default for Counts {
    fn default() -> Self {
        Self([0; Counter::COUNT])
    }
}

impl Index<Counter> for Counts {
    type Output = u32;

    #[inline]
    fn index(&self, counter: Counter) -> &u32 {
        &self.0[counter.index()]
    }
}

impl IndexMut<Counter> for Counts {
    #[inline]
    fn index_mut(&mut self, counter: Counter) -> &mut u32 {
        &mut self.0[counter.index()]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    /// By this team, an index into the matchup's teams.
    Won(usize),
    #[default]
    Timeout,
    /// Nobody is left.
    Mutual,
}

impl Outcome {
    /// Two for the team's win, and one for a draw.
    #[inline]
    pub(crate) fn half_points(self, team: usize) -> u32 {
        match self {
            Self::Won(winner) => 2 * u32::from(winner == team),
            Self::Timeout | Self::Mutual => 1,
        }
    }
}

/// One unit that took the field. A member can appear more than once, or not at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnitRecord {
    pub lance: usize,
    pub member: usize,
    pub counts: Counts,
}

/// One lance in one round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RoundRecord {
    /// As the round ends, as are the next two.
    pub units_alive: u32,
    pub mechs_alive: u32,
    /// Of its living mechs together.
    pub heat: u32,
    pub shutdowns: u32,
    pub ammo_explosions: u32,
    pub knockdowns: u32,
    pub deaths: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DuelRecord {
    pub outcome: Outcome,
    /// The style drawn for this duel if any unit's is mixed, or else the one that all units have, if any.
    pub style: Option<Style>,
    /// Rounds begun.
    pub rounds: u32,
    pub units: Vec<UnitRecord>,
    /// Every lance in round 1, then every lance in round 2, and so on.
    pub by_round: Vec<RoundRecord>,
    /// A count for each of the arena's [`ExtraMetric`]s.
    pub extras: Vec<u32>,
}

/// A metric that an encounter, a power or a population adds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExtraMetric {
    pub name: String,
    /// The lance that it describes, if not the whole duel.
    pub lance: Option<usize>,
    pub kind: ExtraKind,
}

impl ExtraMetric {
    pub fn new(name: impl Into<String>, lance: Option<usize>, kind: ExtraKind) -> Self {
        Self { name: name.into(), lance, kind }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExtraKind {
    /// The count is 0 or 1.
    Rate,
    Mean,
    /// The count over that of the extra metric with this index.
    Ratio(usize),
    /// As `Ratio`, where the count is never the greater.
    Share(usize),
    /// What others are taken over. It is no metric itself.
    Base,
}
