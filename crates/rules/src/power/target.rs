//! Whom a power can be aimed at, and the ground that it covers.

use std::f64::consts::TAU;
use std::ops::BitOr;

use crate::named_enum;

/// What one unit is to a caster. Several can hold at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Relation(u16);

impl Relation {
    pub const NONE: Self = Self(0);
    /// Nothing else holds with this.
    pub const CASTER: Self = Self(1);
    pub const LANCE: Self = Self(1 << 1);
    pub const TEAM: Self = Self(1 << 2);
    pub const FOE: Self = Self(1 << 3);
    /// A player is a unit that is neither a pet nor a building; a hero is one on the first team.
    pub const HERO: Self = Self(1 << 4);
    pub const VILLAIN: Self = Self(1 << 5);
    pub const FRIENDLY_PLAYER: Self = Self(1 << 6);
    pub const HOSTILE_PLAYER: Self = Self(1 << 7);
    /// Not a player.
    pub const NPC: Self = Self(1 << 8);
    /// Spawned by the caster, or by one of its pets.
    pub const PET: Self = Self(1 << 9);
    pub const CREATION: Self = Self(1 << 10);
    pub const OWNER: Self = Self(1 << 11);
    pub const CREATOR: Self = Self(1 << 12);

    #[inline]
    pub fn when(self, holds: bool) -> Self {
        if holds { self } else { Self::NONE }
    }
}

impl BitOr for Relation {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

named_enum! {
    pub enum TargetType {
        None = "kNone",
        Caster = "kCaster",
        Player = "kPlayer",
        PlayerHero = "kPlayerHero",
        PlayerVillain = "kPlayerVillain",
        DeadPlayer = "kDeadPlayer",
        DeadPlayerFriend = "kDeadPlayerFriend",
        DeadPlayerFoe = "kDeadPlayerFoe",
        Teammate = "kTeammate",
        DeadTeammate = "kDeadTeammate",
        DeadOrAliveTeammate = "kDeadOrAliveTeammate",
        Villain = "kVillain",
        DeadVillain = "kDeadVillain",
        Npc = "kNPC",
        Enemy = "kEnemy",
        DeadOrAliveFriend = "kDeadOrAliveFriend",
        DeadFriend = "kDeadFriend",
        Friend = "kFriend",
        DeadOrAliveFoe = "kDeadOrAliveFoe",
        DeadFoe = "kDeadFoe",
        Foe = "kFoe",
        Location = "kLocation",
        Teleport = "kTeleport",
        Any = "kAny",
        DeadOrAliveMyPet = "kDeadOrAliveMyPet",
        DeadMyPet = "kDeadMyPet",
        MyPet = "kMyPet",
        MyOwner = "kMyOwner",
        MyCreator = "kMyCreator",
        MyCreation = "kMyCreation",
        DeadMyCreation = "kDeadMyCreation",
        DeadOrAliveMyCreation = "kDeadOrAliveMyCreation",
        Leaguemate = "kLeaguemate",
        DeadLeaguemate = "kDeadLeaguemate",
        DeadOrAliveLeaguemate = "kDeadOrAliveLeaguemate",
        Position = "kPosition",
    }
}

impl TargetType {
    /// The relations that it takes among the living, and among the dead.
    fn relations(self) -> (Relation, Relation) {
        use Relation as R;
        let (living, dead) = (|with| (with, R::NONE), |with| (R::NONE, with));
        let either = |with| (with, with);
        let player = R::HERO | R::VILLAIN;
        match self {
            Self::None | Self::Location | Self::Teleport | Self::Position => either(R::NONE),
            Self::Caster => either(R::CASTER),
            Self::Any => living(R::CASTER | player | R::NPC),
            Self::Player => living(player),
            Self::PlayerHero => living(R::HERO),
            Self::PlayerVillain => living(R::VILLAIN),
            Self::DeadPlayer => dead(player | R::CASTER),
            Self::DeadPlayerFriend => dead(R::FRIENDLY_PLAYER),
            Self::DeadPlayerFoe => dead(R::HOSTILE_PLAYER),
            Self::Npc => living(R::NPC),
            Self::Teammate => living(R::LANCE),
            Self::DeadTeammate => dead(R::LANCE),
            Self::DeadOrAliveTeammate => either(R::LANCE),
            Self::Friend | Self::Leaguemate => living(R::TEAM),
            Self::DeadFriend | Self::DeadLeaguemate => dead(R::TEAM),
            Self::DeadOrAliveFriend | Self::DeadOrAliveLeaguemate => either(R::TEAM),
            Self::Foe | Self::Villain | Self::Enemy => living(R::FOE),
            Self::DeadFoe => dead(R::FOE),
            Self::DeadVillain => dead(R::FOE | R::CASTER),
            Self::DeadOrAliveFoe => either(R::FOE),
            Self::MyPet => living(R::PET),
            Self::DeadMyPet => dead(R::PET),
            Self::DeadOrAliveMyPet => either(R::PET),
            Self::MyCreation => living(R::CREATION),
            Self::DeadMyCreation => dead(R::CREATION),
            Self::DeadOrAliveMyCreation => either(R::CREATION),
            Self::MyOwner => living(R::OWNER),
            Self::MyCreator => living(R::CREATOR),
        }
    }
}

/// A list of target types.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Targets {
    living: Relation,
    dead: Relation,
    /// The ground that a unit stands on.
    pub location: bool,
    /// A spot at a fixed distance and bearing from the caster.
    pub position: bool,
}

impl Targets {
    pub const FOES: Self =
        Self { living: Relation::FOE, dead: Relation::NONE, location: false, position: false };

    pub fn of(types: impl IntoIterator<Item = TargetType>) -> Self {
        types.into_iter().fold(Self::default(), |set, kind| {
            let (living, dead) = kind.relations();
            Self {
                living: set.living | living,
                dead: set.dead | dead,
                location: set.location
                    || matches!(kind, TargetType::Location | TargetType::Teleport),
                position: set.position || kind == TargetType::Position,
            }
        })
    }

    #[inline]
    pub fn take(self, relation: Relation, alive: bool) -> bool {
        (if alive { self.living } else { self.dead }).0 & relation.0 != 0
    }

    /// Whether any unit but the caster can be among them.
    #[inline]
    pub fn take_others(self) -> bool {
        (self.living | self.dead).0 & !Relation::CASTER.0 != 0
    }

    #[inline]
    pub fn take_dead(self) -> bool {
        self.dead != Relation::NONE
    }

    pub fn overlap(self, other: Self) -> bool {
        self.take(other.living, true) || self.take(other.dead, false)
    }
}

named_enum! {
    #[derive(Default)]
    pub enum Area {
        #[default]
        Character = "kCharacter",
        Cone = "kCone",
        Sphere = "kSphere",
        Location = "kLocation",
        Volume = "kVolume",
        NamedVolume = "kNamedVolume",
        Map = "kMap",
        Room = "kRoom",
        Touch = "kTouch",
        Box = "kBox",
    }
}

/// The cosine and sine of an angle within a full turn of 0. The series needs only arithmetic,
/// which unlike the platform's `cos` gives the same bits everywhere.
pub fn turn(radians: f64) -> [f64; 2] {
    let angle = radians.clamp(-TAU, TAU);
    let (mut sum, mut term) = ([0.0, 0.0], [1.0, 0.0]);
    for power in 1..=48 {
        sum = [sum[0] + term[0], sum[1] + term[1]];
        term = [-term[1], term[0]].map(|part| part * angle / f64::from(power));
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_series_agrees_with_the_library() {
        for angle in [-6.0, -1.0, 0.0, 0.3, 1.57, 3.0, 6.2_f64] {
            let [cos, sin] = turn(angle);
            assert!((cos - angle.cos()).abs() < 1e-12 && (sin - angle.sin()).abs() < 1e-12);
        }
    }
}
