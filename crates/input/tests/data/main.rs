//! The built-in catalogue, and the game's and modpacks' files.

mod stock;
