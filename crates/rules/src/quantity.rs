//! Numbers with a unit, so that one cannot be passed for another.

use std::fmt;

macro_rules! quantity {
    ($(#[$meta:meta])* $Name:ident($Number:ty)) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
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
    Heat(i32)
}
quantity!(Tons(f64));
quantity!(Metres(f64));
quantity! {
    /// A probability, from 0 to 1.
    Chance(f64)
}

impl Chance {
    pub const NEVER: Self = Self(0.0);
    pub(crate) const ALWAYS: Self = Self(1.0);

    /// The chance that at least one of two independent tries comes up.
    pub fn twice(self) -> Self {
        Self(1.0 - (1.0 - self.0) * (1.0 - self.0))
    }
}
