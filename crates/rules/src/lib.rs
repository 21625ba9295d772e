//! The rules of a duel: settings, the things that fight, and one pure module per mechanic.
//!
//! Each formula is written once, here. The engine's tables, its AI and `lancesim calc` all call it.
//!
//! ```
//! use lancesim_rules::{Ruleset, Settings, Tons, size};
//!
//! let modifier = |ruleset| size::modifier(&Settings::new(ruleset), Tons(50.0), Tons(70.0));
//! assert_eq!(modifier(Ruleset::Documented), -1);
//! assert_eq!(modifier(Ruleset::Shipped), -2);
//! ```

// The schema of the list of stats is one long macro call.
#![recursion_limit = "512"]

pub mod area;
pub mod breach;
pub mod check;
pub mod critical;
pub mod encounter;
pub mod evasion;
pub mod fall;
mod figures;
pub mod firing;
pub mod heat;
pub mod hit;
pub mod hit_location;
pub mod initiative;
pub mod injury;
pub mod jam;
pub mod limits;
pub mod melee;
mod model;
pub mod movement;
mod named;
pub mod outfit;
pub mod panic;
pub mod power;
pub mod probe;
mod quantity;
mod rounding;
pub mod settings;
pub mod sight;
pub mod size;
pub mod stability;
pub mod to_hit;

pub use figures::Figures;
pub use model::*;
pub use named::Named;
// For `named_enum!` in other crates.
pub use quantity::{Chance, Heat, Metres, Tons};
pub use settings::{Ruleset, Settings};
#[doc(hidden)]
pub use {schemars, serde};
