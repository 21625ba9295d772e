//! Scenario files and keys, through the crate's public face.

mod lances;

use lancesim_input::matchup;
