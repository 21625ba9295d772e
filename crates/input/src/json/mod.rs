//! JSON as the game and its mods write it.
