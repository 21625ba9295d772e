//! Numbers with a unit, so that one cannot be passed for another. A scenario may give each from 0
//! to its `most`.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::limits;

macro_rules! quantity {
    ($(#[$meta:meta])* $Name:ident($Number:ty), most = $most:expr) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize, JsonSchema)]
        $(#[$meta])*
        #[schemars(inline, extend("maximum" = $most))]
        pub struct $Name(pub $Number);

        impl fmt::Display for $Name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

quantity! {
    /// Heat on the game's scale, three times the tabletop's.
    #[derive(Eq, Ord, Hash)]
    Heat(i32), most = limits::HEAT
}
quantity!(Tons(f64), most = limits::TONS);
quantity! {
    #[schemars(extend("format" = "metres"))]
    Metres(f64), most = limits::METRES
}
quantity! {
    /// A probability, from 0 to 1.
    Chance(f64), most = 1
}

impl Chance {
    pub const NEVER: Self = Self(0.0);
    pub(crate) const ALWAYS: Self = Self(1.0);

    /// The chance that at least one of two independent tries comes up.
    pub fn twice(self) -> Self {
        Self(1.0 - (1.0 - self.0) * (1.0 - self.0))
    }
}
