//! The largest input that is read. Each limit is far above real use, and is checked before the
//! work that it bounds. The limits of a duel are in [`lancesim_rules::limits`].

/// Bytes in any one file.
pub(crate) const FILE_BYTES: u64 = 16 << 20;
/// Bytes in a scenario.
pub(crate) const SCENARIO_BYTES: u64 = 1 << 20;
/// Brackets or blocks inside one another.
pub(crate) const NESTING: usize = 64;
/// Variants in one scenario or command.
pub(crate) const VARIANTS: usize = 1_000;
/// Duels of one variant.
pub(crate) const DUELS: u64 = 1_000_000_000_000;
/// Weapons, items and units that one scenario defines.
pub(crate) const DEFINITIONS: usize = 1_000;
/// Keys that one scenario or variant sets.
pub(crate) const KEYS: usize = 1_000;
/// Bytes in a name or a key.
pub(crate) const NAME_BYTES: usize = 200;
/// Files or folders in one list of a scenario.
pub(crate) const PATHS: usize = 1_000;
/// Items in one list or table of a scenario.
pub(crate) const ITEMS: usize = 5_000;
