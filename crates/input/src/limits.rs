//! The largest input that is read. Each limit is far above real use, and is checked before the
//! work that it bounds. The limits of a duel are in [`lancesim_rules::limits`].

/// Bytes in any one file.
pub const FILE_BYTES: u64 = 16 << 20;
/// Bytes in a scenario.
pub const SCENARIO_BYTES: u64 = 1 << 20;
/// Brackets or blocks inside one another.
pub const NESTING: usize = 64;
/// Variants in one scenario or command.
pub const VARIANTS: usize = 1_000;
/// Duels of one variant.
pub const DUELS: u64 = 1_000_000_000_000;
/// Weapons, items and units that one scenario defines.
pub const DEFINITIONS: usize = 1_000;
/// Keys that one scenario or variant sets.
pub const KEYS: usize = 1_000;
/// Bytes in a name or a key.
pub const NAME_BYTES: usize = 200;
/// Files or folders in one list of a scenario.
pub const PATHS: usize = 1_000;
/// Items in one list or table of a scenario.
pub const ITEMS: usize = 5_000;
