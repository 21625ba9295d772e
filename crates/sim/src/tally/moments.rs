//! The sums from which a ratio and its variance follow.
//!
//! Each duel gives a count `y` over a base `x`, and a metric is Σy / Σx. For a mean the base is 1,
//! or the number of times that a drawn unit appeared.

/// One duel's count and base.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Sample {
    pub(super) y: i64,
    pub(super) x: i64,
}

fn product(a: i64, b: i64) -> i128 {
    i128::from(a) * i128::from(b)
}

macro_rules! sums {
    ($(#[$meta:meta])* $Name:ident[$count:literal] { $($(#[$field_meta:meta])* $field:ident),+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $Name {
            $($(#[$field_meta])* pub $field: i128,)+
        }

        impl $Name {
            pub(super) fn merge(&mut self, other: &Self) {
                $(self.$field = self.$field.saturating_add(other.$field);)+
            }

            pub(super) fn from_array([$($field),+]: [i128; $count]) -> Self {
                Self { $($field),+ }
            }

            pub(super) fn to_array(self) -> [i128; $count] {
                [$(self.$field),+]
            }
        }
    };
}

sums! {
    /// Sums over duels of the count, the base and their products.
    Moments[5] { y, yy, x, xx, xy }
}

impl Moments {
    #[inline]
    pub(super) fn add(&mut self, Sample { y, x }: Sample) {
        self.y += i128::from(y);
        self.yy += product(y, y);
        self.x += i128::from(x);
        self.xx += product(x, x);
        self.xy += product(x, y);
    }
}

sums! {
    /// Sums over duels of `dy` and `dx`, a variant's count and base less its baseline's, and of
    /// their products with each other and with the variant's `y` and `x`.
    Shift[10] {
        /// In which the count or the base differed.
        duels,
        dy, dy_dy, y_dy, x_dy, dx, dx_dx, dy_dx, y_dx, x_dx
    }
}

impl Shift {
    #[inline]
    pub(super) fn add(&mut self, Sample { y, x }: Sample, baseline: Sample) {
        let (dy, dx) = (y - baseline.y, x - baseline.x);
        self.duels += 1;
        self.dy += i128::from(dy);
        self.dy_dy += product(dy, dy);
        self.y_dy += product(y, dy);
        self.x_dy += product(x, dy);
        if dx != 0 {
            self.dx += i128::from(dx);
            self.dx_dx += product(dx, dx);
            self.dy_dx += product(dy, dx);
            self.y_dx += product(y, dx);
            self.x_dx += product(x, dx);
        }
    }

    /// The baseline's sums over the same duels as the variant's.
    pub fn baseline(&self, variant: &Moments) -> Moments {
        Moments {
            y: variant.y - self.dy,
            yy: variant.yy - 2 * self.y_dy + self.dy_dy,
            x: variant.x - self.dx,
            xx: variant.xx - 2 * self.x_dx + self.dx_dx,
            xy: variant.xy - self.x_dy - self.y_dx + self.dy_dx,
        }
    }
}
