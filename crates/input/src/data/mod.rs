//! The definitions in a game or modpack folder.
