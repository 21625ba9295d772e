//! The largest matchup that can be played. Each limit is far above real use.

/// Units in one duel, late arrivals included.
pub const UNITS: usize = 128;
pub const TEAMS: usize = 8;
pub const ROUNDS: u32 = 1_000;

/// Parts on one unit, its actuators, engine and cockpit included.
pub const PARTS: usize = 250;
pub const WEAPONS: usize = 64;
/// Ammunition bins on one unit. A weapon that carries its own rounds counts as one.
pub const AMMO_BINS: usize = 60;
/// Critical slots of one part.
pub const SLOTS: u16 = 10_000;
/// Shots in one weapon's volley, and projectiles in one shot.
pub const SHOTS: u32 = 250;
/// Projectiles in one weapon's volley.
pub const ROLLS: u32 = 2_500;
/// Pairs of a mode and a kind of ammunition, over all of a unit's weapons.
pub const FIRING_OPTIONS: usize = 1_000;
/// Hits that one fall or blow is split into.
pub(crate) const CLUSTERS: u32 = 10_000;

/// Packs field dropships as vehicles.
pub const TONS: f64 = 1_000_000.0;
pub const METRES: f64 = 100_000.0;
/// The highest threshold of a heat table.
pub const HEAT: i32 = 1_000;
/// The highest rating in a skill.
pub const SKILL: u8 = 20;
/// Any other amount: armour, damage, heat of a weapon, a stat.
pub const AMOUNT: f64 = 1_000_000.0;
